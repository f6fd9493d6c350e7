//! Where a set of posts is from. The expected shares are those of the invented posts' true positions.

use std::sync::LazyLock;

#[cfg(feature = "atlas")]
use geolect::CountBy;
use geolect::{Area, BigramOptions, Bounds, Census, Error, GridModel, Method, Post, Share};

use crate::town::{Town, at, sample_model};

static MODEL: LazyLock<GridModel> = LazyLock::new(|| train(Method::Adaptive, town(3000, 0)));

/// Posts by so many authors, after the `skipped` ones. Two in three say nothing of place.
fn town(authors: usize, skipped: usize) -> Vec<Post> {
    let mut posts = Town::at(52.0, 4.0).posts(skipped + authors, 1).split_off(skipped);
    for (_, post) in posts.iter_mut().enumerate().filter(|(number, _)| number % 3 > 0) {
        let common: Vec<_> = post.text.split(' ').filter(|word| word.starts_with('c')).collect();
        post.text = common.join(" ");
    }
    posts
}

fn train(method: Method, posts: impl IntoIterator<Item = Post>) -> GridModel {
    GridModel::trainer().method(method).cells(64).atlas(false).train(posts).unwrap()
}

fn ring([south, west, north, east]: [f64; 4]) -> Vec<geolect::LatLon> {
    vec![at(south, west), at(south, east), at(north, east), at(north, west)]
}

fn area(edges: [f64; 4]) -> Area {
    Area::new("box", &[vec![ring(edges)]]).unwrap()
}

const SOUTH_WEST: [f64; 4] = [51.9, 3.9, 52.05, 4.05];
const ALL: [f64; 4] = [51.0, 3.0, 53.0, 5.0];

/// New authors' posts, all of those in the town's south-western quarter and a sixth of the others. Also
/// returns that quarter's true share.
fn event() -> (Vec<String>, f64) {
    let quarter = Bounds::from_west_south_east_north(3.9, 51.9, 4.05, 52.05).unwrap();
    let posts = town(6000, 3000).into_iter().enumerate();
    let kept = posts.filter(|(n, post)| quarter.contains(post.location) || n / 3 % 6 == 0);
    let (texts, inside): (Vec<_>, Vec<_>) =
        kept.map(|(_, post)| (post.text, f64::from(quarter.contains(post.location)))).unzip();
    (texts, inside.iter().sum::<f64>() / inside.len() as f64)
}

fn share(census: &Census, edges: [f64; 4]) -> Share {
    census.count(&[area(edges)]).areas[0]
}

#[track_caller]
fn assert_holds(share: Share, truth: f64, within: f64) {
    assert!((share.low..=share.high).contains(&truth), "{truth} is outside {share:?}");
    assert!((share.share - truth).abs() < within, "{truth} is far from {share:?}");
}

#[test]
fn a_local_event_is_found_where_adding_up_posteriors_gives_back_the_prior() {
    let (texts, truth) = event();
    let counted = share(&MODEL.census(&texts).unwrap(), SOUTH_WEST);
    assert_holds(counted, truth, 0.06);
    assert!(counted.high - counted.low < 0.35, "{counted:?}");

    let quarter = Bounds::from_west_south_east_north(3.9, 51.9, 4.05, 52.05).unwrap();
    let each = texts.iter().take(300).map(|text| MODEL.posterior(text).probability_in_box(quarter));
    assert!(each.map(Result::unwrap).sum::<f64>() / 300.0 < truth - 0.2);
}

#[test]
fn the_interval_holds_when_all_posts_are_from_one_area() {
    let quarter = Bounds::from_west_south_east_north(3.9, 51.9, 4.05, 52.05).unwrap();
    let posts = town(6000, 3000).into_iter().filter(|post| quarter.contains(post.location));
    let census = MODEL.census(&posts.map(|post| post.text).collect::<Vec<_>>()).unwrap();
    let counts = census.count(&[area(SOUTH_WEST)]);
    assert_eq!((counts.areas[0].high, counts.outside.low), (1.0, 0.0));
    assert!(counts.areas[0].low > 0.7, "{counts:?}");
}

#[test]
fn the_surface_and_its_ratios_show_the_event() {
    let (texts, truth) = event();
    let census = MODEL.census(&texts).unwrap();
    let (surface, quarter) =
        (census.surface(), Bounds::from_west_south_east_north(3.9, 51.9, 4.05, 52.05).unwrap());
    assert!((surface.values().iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert!((surface.probability_in_box(quarter).unwrap() - truth).abs() < 0.15);
    let ratio = |lat, lon| census.relative()[MODEL.cells().cell_at(at(lat, lon)).unwrap().index()];
    assert!(ratio(52.02, 4.02) > Some(1.5) && ratio(52.08, 4.08) < Some(0.8));
}

#[test]
fn the_bigram_method_counts_too() {
    let (texts, truth) = event();
    let model = train(Method::Bigram(BigramOptions::default()), town(3000, 0));
    let counted = share(&model.census(&texts).unwrap(), SOUTH_WEST).share;
    // It overshoots, but less than half as far as the training posts' quarter is from the truth.
    assert!((counted - truth).abs() < (truth - 0.25) / 2.0, "{counted} for {truth}");
}

#[test]
fn holes_overlaps_and_what_is_left_add_up() {
    let census = MODEL.census(&event().0).unwrap();
    let holed = Area::new("holed", &[vec![ring(ALL), ring(SOUTH_WEST)]]).unwrap();
    let twice = Area::new("twice", &[vec![ring(SOUTH_WEST)], vec![ring(SOUTH_WEST)]]).unwrap();
    let far = area([0.0, 0.0, 1.0, 1.0]);
    let counts = census.count(&[holed, twice, area(SOUTH_WEST), far]);
    let [holed, twice, hole, far] = counts.areas[..] else { panic!() };
    assert!((holed.share + hole.share - 1.0).abs() < 1e-9 && twice == hole);
    assert!((holed.posts + hole.posts - census.posts() as f64).abs() < 1e-6);
    assert_eq!((far.share, far.low, counts.outside.share), (0.0, 0.0, 0.0));
    assert!((census.count(&[area(SOUTH_WEST)]).outside.share - holed.share).abs() < 1e-9);
}

#[test]
fn areas_may_cross_the_antimeridian_or_hold_a_pole() {
    // A degree square at the equator is 111.2 km a side, and a cap of one degree is a disc of that radius.
    let km2 = 111.195_f64.powi(2);
    let is_near = |area: Area, expected: f64| (area.area_km2() / expected - 1.0).abs() < 1e-3;
    assert!(is_near(area([-0.5, 179.5, 0.5, -179.5]), km2));
    assert!(is_near(area([-0.5, -180.0, 0.5, 30.0]), 210.0 * km2));
    assert!(is_near(area([-0.5, -180.0, 0.5, 180.0]), 360.0 * km2));
    // d3 writes an island with a corner on each side of the cut.
    let island =
        [(-0.5, 179.5), (-0.5, 180.0), (-0.5, -180.0), (-0.5, -179.5), (0.5, -179.5), (0.5, 179.5)];
    assert!(is_near(
        Area::new("", &[vec![island.map(|(lat, lon)| at(lat, lon)).into()]]).unwrap(),
        km2
    ));
    let cap = vec![at(-89.0, 0.0), at(-89.0, 120.0), at(-89.0, -120.0)];
    assert!(is_near(Area::new("cap", &[vec![cap]]).unwrap(), std::f64::consts::PI * km2));
}

#[test]
fn a_ring_that_crosses_itself_keeps_both_loops() {
    let bow_tie = vec![at(0.0, 0.0), at(0.0, 1.0), at(1.0, 0.0), at(1.0, 1.0)];
    let (bow_tie, square) = (Area::new("", &[vec![bow_tie]]).unwrap(), area([0.0, 0.0, 1.0, 1.0]));
    assert!(bow_tie.was_repaired() && !square.was_repaired());
    assert!((bow_tie.area_km2() / square.area_km2() - 0.5).abs() < 1e-3);
    assert!(!area([10.0, 170.0, 20.0, -170.0]).was_repaired());
}

#[test]
fn a_scribble_is_refused_by_name() {
    let corners = (0..50_000).map(|n| at(f64::from(n).sin(), f64::from(n * 7).cos()));
    let refusal = Area::new("scribble", &[vec![corners.collect()]]).unwrap_err();
    assert!(refusal.to_string().contains("\"scribble\" is too tangled"));
}

#[test]
fn a_valid_ring_may_be_any_length() {
    // A saw of 100,000 teeth, each a tenth of a degree high, on a box of a degree.
    let teeth = (0..=200_000).map(|n| at(0.5 + 0.1 * f64::from(n % 2), 1.0 - f64::from(n) / 2e5));
    let ring = [at(-0.5, 0.0), at(-0.5, 1.0)].into_iter().chain(teeth).collect();
    let saw = Area::new("saw", &[vec![ring]]).unwrap();
    assert!((saw.area_km2() / area([-0.5, 0.0, 0.5, 1.0]).area_km2() - 1.05).abs() < 1e-3);
    assert!(!saw.was_repaired());
}

#[test]
fn several_regions_share_the_posts_across_the_antimeridian() {
    let greeted = |corner: (f64, f64), greeting: &'static str, authors| {
        let posts = Town::at(corner.0, corner.1).posts(authors, 1).into_iter();
        posts.map(move |post| Post {
            text: format!("{greeting} {}", post.text),
            author: post.author.map(|author| format!("{author}{greeting}")),
            ..post
        })
    };
    let [dutch, fijian] = [((52.0, 4.0), "hoi"), ((-16.8, 179.95), "bula")];
    let posts = |counts: [usize; 2]| {
        greeted(dutch.0, dutch.1, counts[0]).chain(greeted(fijian.0, fijian.1, counts[1]))
    };
    let model = train(Method::Adaptive, posts([600, 600]));
    let census =
        model.census(&posts([100, 400]).map(|post| post.text).collect::<Vec<_>>()).unwrap();
    assert_eq!(model.info().regions.len(), 2);
    assert_holds(share(&census, [-17.0, 179.0, -16.0, -179.0]), 0.8, 0.02);
    assert_holds(share(&census, [-17.0, 179.0, -16.0, 180.0]), 0.4, 0.08);
}

#[test]
fn a_long_stream_gives_one_result_however_it_is_split() {
    let (texts, _) = event();
    let stream: Vec<_> = texts.iter().cycle().take(40_000).collect();
    let count = |threads, part| {
        let mut counter = MODEL.counter(threads).unwrap();
        stream.chunks(part).for_each(|texts| counter.add(texts));
        share(&counter.finish().unwrap(), SOUTH_WEST)
    };
    let whole = count(1, stream.len());
    assert_eq!(whole, count(2, 777));
    // It is too long to be kept whole, and repeats one set, so its share is that set's.
    let once = share(&MODEL.census(&texts).unwrap(), SOUTH_WEST);
    assert!((whole.share - once.share).abs() < 0.03, "{whole:?} against {once:?}");
}

#[test]
fn fewer_posts_get_a_wider_interval() {
    let (texts, _) = event();
    // The upper end also depends on the shift, and stops at 1.
    let width = |posts| {
        let counted = share(&MODEL.census(&texts[..posts]).unwrap(), SOUTH_WEST);
        counted.share - counted.low
    };
    assert!(width(20) > 2.0 * width(2000));
}

#[test]
fn a_model_of_format_1_counts_with_wide_intervals() {
    let old = GridModel::from_bytes(include_bytes!("../fixtures/adaptive-1.geolect")).unwrap();
    let texts = ["hot dog on the boardwalk", "Home run at Yankee Stadium"].repeat(500);
    let coney_island = share(&old.census(&texts).unwrap(), [40.5, -74.1, 40.62, -73.9]);
    assert_holds(coney_island, 0.5, 0.1);
    assert!(coney_island.high - coney_island.low > 0.4);
}

#[test]
fn a_set_with_no_usable_post_is_refused_with_the_cause() {
    let refusal = |texts: &[&str]| match sample_model().census(texts) {
        Err(Error::TooLittleData(reason)) => reason,
        other => panic!("{other:?}"),
    };
    assert!(refusal(&[]).contains("no post to count"));
    assert!(refusal(&["", "qwerty"]).contains("2 have no term"));
}

#[cfg(feature = "atlas")]
#[test]
fn posts_from_elsewhere_are_left_out_and_silent_ones_follow_the_others() {
    let texts = ["hot dog on the boardwalk", "Sunset in Tokyo, Japan", "qwerty"].repeat(40);
    let census = sample_model().census(&texts).unwrap();
    assert_eq!((census.posts(), census.elsewhere(), census.informative()), (80, 40, 40.0));
    assert!(share(&census, [40.5, -74.1, 40.62, -73.9]).posts > 70.0);
}

#[cfg(feature = "atlas")]
#[test]
fn the_world_counts_a_town_in_its_country_and_a_country_in_itself() {
    let texts = ["Flooding in Rotterdam", "Flooding in Antwerp", "Earthquake in Chile", "so tired"];
    let census = GridModel::world().census(&texts.repeat(50)).unwrap();
    // The first two are 80 km apart, and the last is far thinner than a disc of its size.
    let areas = [[51.6, 3.0, 53.5, 7.0], [49.5, 2.5, 51.5, 6.4], [-56.0, -74.0, -17.0, -69.0]];
    for counted in census.count(&areas.map(area)).areas {
        assert_eq!((counted.posts, counted.share, counted.interval()), (50.0, 1.0 / 3.0, None));
    }
    assert_eq!((census.posts(), census.unplaced(), census.places().len()), (150, 50, 3));
}

#[cfg(feature = "atlas")]
#[test]
fn a_place_is_not_counted_in_an_area_that_holds_only_its_middle() {
    let world = GridModel::world();
    for name in ["the United States", "Texas", "Germany", "the Sahara", "Chicago"] {
        let text = format!("Floods in {name}");
        let place = world.locate(&text).unwrap().place.unwrap();
        let (lat, lon) = place.location.into();
        // The radius, which holds the place, is in kilometres, and a degree is over a hundred.
        let [part, whole] = [place.radius_km / 1500.0, place.radius_km / 60.0].map(|half| {
            area([(lat - half).max(-90.0), lon - half, (lat + half).min(90.0), lon + half])
        });
        let census = world.census(&[text]).unwrap();
        let (in_part, in_whole) = (census.count(&[part]), census.count(&[whole]));
        assert_eq!(
            (in_part.areas[0].posts, in_part.outside.posts, in_part.too_large),
            (0.0, 1.0, 1)
        );
        assert_eq!((in_whole.areas[0].posts, in_whole.too_large), (1.0, 0), "{name}");
    }
}

#[cfg(feature = "atlas")]
fn rows(census: &Census, by: CountBy) -> Vec<String> {
    let breakdown = census.count_by(by).unwrap();
    let rows = breakdown.places.iter().zip(&breakdown.counts.areas);
    let row = |(place, share): (&geolect::CountedPlace, &Share)| {
        format!("{} {} {:.0}", place.name, place.country.as_deref().unwrap_or("-"), share.posts)
    };
    rows.map(row).collect()
}

#[cfg(feature = "atlas")]
#[test]
fn the_world_counts_through_its_hierarchy() {
    let places = ["Houston", "Houston", "Texas", "Denver", "the United States", "Israel", "Africa"];
    let mut texts = places.map(|name| format!("Floods in {name}")).to_vec();
    texts.push("I love pizza".into());
    let census = GridModel::world().census(&texts).unwrap();
    assert_eq!(rows(&census, CountBy::Country), ["United States US 5", "Israel IL 1"]);
    assert_eq!(rows(&census, CountBy::State), ["Texas US 3", "Colorado US 1"]);
    assert_eq!(rows(&census, CountBy::Place)[..2], ["Houston US 2", "Africa - 1"]);
    let states = census.count_by(CountBy::State).unwrap().counts;
    assert_eq!(
        (states.areas[0].share, states.outside.posts, states.too_large),
        (3.0 / 7.0, 3.0, 3)
    );

    let only_a_country = GridModel::world().census(&[&texts[4]]).unwrap();
    assert!(only_a_country.surface().values().iter().all(|&share| share == 0.0));
}

#[cfg(feature = "atlas")]
#[test]
fn a_place_that_the_atlas_puts_in_no_country_is_counted_in_none() {
    let census = GridModel::world().census(&["Shelling in the Golan Heights"]).unwrap();
    assert_eq!(rows(&census, CountBy::Place), ["Golan Heights - 1"]);
    assert!(rows(&census, CountBy::Country).is_empty());
}

#[cfg(feature = "atlas")]
#[test]
fn namesakes_in_one_country_are_told_apart() {
    let texts = ["Rain in Portland, Maine", "Rain in Portland, Oregon", "Rain in Boston"];
    let mut rows = rows(&GridModel::world().census(&texts).unwrap(), CountBy::Place);
    rows.sort();
    assert_eq!(rows, ["Boston US 1", "Portland, Maine US 1", "Portland, Oregon US 1"]);
}

#[cfg(feature = "atlas")]
#[test]
fn a_trained_model_counts_through_the_atlas_too() {
    // Most of the invented town lies in the North Sea, off South Holland.
    let census = MODEL.census(&event().0).unwrap();
    assert_eq!(rows(&census, CountBy::State), [format!("South Holland NL {}", census.posts())]);
    let towns = census.count_by(CountBy::Place).unwrap().counts;
    let all: f64 = towns.areas.iter().chain([&towns.outside]).map(|it| it.share).sum();
    assert!((all - 1.0).abs() < 1e-3 && towns.areas[0].interval().is_some());
}

#[test]
fn a_gazetteer_alone_counts_a_place_whole_or_not_at_all() {
    let (mut gazetteer, mut place) =
        (geolect::Gazetteer::new(), geolect::Place::new("Farnwick", at(51.0, -1.0)));
    (place.kind, place.population, place.extent_km) = (geolect::PlaceKind::Town, 90_000, Some(5.0));
    gazetteer.push(&place).unwrap();
    let model = GridModel::trainer().gazetteer(&gazetteer).atlas(false).train([] as [Post; 0]);
    let census = model.unwrap().census(&["Fire in Farnwick"]).unwrap();
    assert_eq!(share(&census, [50.0, -2.0, 52.0, 0.0]).share, 1.0);
    #[cfg(feature = "atlas")]
    assert_eq!(rows(&census, CountBy::State), ["England GB 1"]);
    // 2.2 by 1.4 km, of a disc of 5 km. Only its name can say that this is all of the town.
    let small = ring([50.99, -1.01, 51.01, -0.99]);
    let areas = ["Centre", "FARNWICK"].map(|name| Area::new(name, &[vec![small.clone()]]).unwrap());
    assert_eq!(
        census.count(&areas).areas.iter().map(|it| it.posts).collect::<Vec<_>>(),
        [0.0, 1.0]
    );
}
