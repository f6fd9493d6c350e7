//! The built-in atlas, and the model that is made from it.

use geolect::{GridModel, Limits, Place, PlaceKind, Post, Unplaced};

use super::{at, gazetteer, town};
use crate::allocations::allocated_by;

#[test]
fn a_text_is_placed_where_it_is_about() {
    let world = GridModel::world();
    for (text, name, lat, lon) in [
        ("No power in Hoboken since last night", "Hoboken", 40.74, -74.03),
        ("Greetings from Paris, Texas", "Paris", 33.66, -95.56),
        ("Paris, Texas", "Paris", 33.66, -95.56),
        ("Snow in London, Ontario", "London", 42.98, -81.23),
        ("Stockholm is cold today", "Stockholm", 59.33, 18.07),
        ("Springfield, IL is flooded", "Springfield", 39.80, -89.64),
        ("Wildfire near Athens, Greece", "Athens", 37.98, 23.73),
        ("Landed at NYC this morning", "New York City", 40.71, -74.01),
        ("Oslo is cold today", "Oslo", 59.91, 10.75),
        ("Earthquake in Venice", "Venice", 45.44, 12.33),
        ("Wildfire near Paradise, California", "Paradise", 39.76, -121.62),
        ("Hafnarfjordur", "Hafnarfjörður", 64.07, -21.94),
        ("Hochwasser in Köln", "Cologne", 50.94, 6.96),
        ("Rain in Mullingar", "Mullingar", 53.52, -7.34),
        ("Rain in Witbank", "Emalahleni", -25.87, 29.23),
        ("пожар в Москве", "Moscow", 55.75, 37.62),
        ("横浜で地震がありました", "Yokohama", 35.44, 139.64),
    ] {
        let estimate = world.locate(text).unwrap();
        assert_eq!(world.name_of(&estimate.place.unwrap()), name);
        assert!(estimate.location.distance_km(at(lat, lon)) < 5.0, "{text}");
    }
}

#[test]
fn a_town_with_its_state_has_a_towns_radius() {
    for text in ["Paris, Texas", "London, Ontario", "Portland, ME", "Ocean City Maryland"] {
        assert!(GridModel::world().locate(text).unwrap().radius_km < 30.0, "{text}");
    }
}

#[test]
fn a_limit_on_the_error_places_no_text_that_is_not_about_its_place() {
    let world = GridModel::world();
    for text in ["Nice to meet you", "Paris Hilton has a new show"] {
        assert!(world.locate_within(text, 50.0).is_err(), "{text}");
    }
    assert!(world.locate_within("Flooding in Rotterdam", 50.0).is_ok());
}

#[test]
fn a_local_name_with_a_far_city_after_it_is_elsewhere() {
    let places = gazetteer([
        town("Soho", at(40.723, -74.0), 20_000),
        town("Farnwick", at(40.8, -73.9), 900),
    ]);
    let model = GridModel::trainer().gazetteer(&places).train(Vec::<Post>::new()).unwrap();
    assert!(model.locate("Sunny flat in Soho").is_ok());
    let Err(Unplaced::Elsewhere(Some(far))) = model.locate("Sunny flat in Soho, London") else {
        panic!("not elsewhere")
    };
    assert_eq!(model.name_of(&far), "London");
}

#[test]
fn the_atlas_adds_no_town_beyond_the_gazetteers_places() {
    let mut park = Place::new("Prospect Park", at(40.66, -73.97));
    park.kind = PlaceKind::Park;
    let places = gazetteer([park, town("Farnwick", at(40.85, -74.0), 900)]);
    let model = GridModel::trainer().gazetteer(&places).train(Vec::<Post>::new()).unwrap();
    // New Jersey has a town of that name, 17 km from Farnwick.
    let estimate = model.locate_within("Steps from Prospect Park", f64::INFINITY).unwrap();
    assert!(estimate.location.distance_km(at(40.66, -73.97)) < 0.1, "{estimate:?}");
}

#[test]
fn a_far_name_that_the_regions_own_posts_use_tells_of_no_other_origin() {
    let with = |post: Post, words: &str| Post { text: format!("{} {words}", post.text), ..post };
    let mut munich = crate::town::Town::at(48.1, 11.5);
    let posts = munich.posts(600, 1).into_iter().map(|post| with(post, "in Istanbul"));
    let model = GridModel::trainer().train(posts).unwrap();
    let mut far = |words| {
        let posts =
            munich.posts(50, 1).into_iter().map(|post| model.locate(&with(post, words).text));
        posts.filter(|answer| matches!(answer, Err(Unplaced::Elsewhere(Some(_))))).count()
    };
    assert_eq!((far("in Istanbul"), far("in Buenos Aires")), (0, 50));
}

#[test]
fn towns_among_the_posts_take_no_ground_from_wide_cells() {
    // The whole of the Netherlands in a few cells, each of which has many of the atlas's towns.
    let posts = (0..900).map(|n| Post {
        text: format!("row{} column{}", n / 300, n % 30 / 10),
        location: at(51.3 + f64::from(n / 30) * 0.04, 4.6 + f64::from(n % 30) * 0.06),
        author: Some(n.to_string()),
    });
    let model = GridModel::trainer().cells(9).train(posts).unwrap();
    assert!(model.prior().values().iter().all(|&value| value > 0.0));
}

#[test]
fn a_country_is_an_answer_with_a_countrys_radius() {
    let estimate = GridModel::world().locate("Floods in Kenya").unwrap();
    assert_eq!(estimate.place.unwrap().kind, PlaceKind::Country);
    for (lat, lon) in [(-4.05, 39.67), (-0.09, 34.77)] {
        assert!(estimate.location.distance_km(at(lat, lon)) < estimate.radius_km);
    }
    assert!(estimate.radius_km < 3000.0);
}

#[test]
fn ordinary_words_and_people_are_not_places() {
    for text in
        ["Reading a nice book in the bath", "Paris Hilton has a new show", "is it Friday yet", ""]
    {
        assert!(GridModel::world().locate(text).is_err(), "{text}");
    }
}

#[test]
fn a_query_allocates_nothing_once_the_threads_buffers_have_grown() {
    let query = || GridModel::world().locate("#KeralaFloods: rain in Kochi, India, and в Москве");
    query().unwrap();
    let (answer, bytes) = allocated_by(query);
    assert!(answer.is_ok());
    assert_eq!(bytes, 0);
}

#[test]
fn a_model_takes_its_region_and_famous_far_places_from_the_atlas() {
    let mut farnwick = town("Farnwick", at(52.0, 5.0), 900);
    farnwick.alternate_names.push("Фарнвик".into());
    let places = gazetteer([farnwick]);
    let trainer =
        || GridModel::trainer().gazetteer(&places).bounds("4.2,51.8,5.3,52.5".parse().unwrap());
    let model = trainer().train(Vec::<Post>::new()).unwrap();
    assert!(
        model.locate("Grote brand in Gouda").unwrap().location.distance_km(at(52.02, 4.71)) < 2.0
    );
    let Err(Unplaced::Elsewhere(Some(far))) = model.locate("Earthquake in Istanbul") else {
        panic!("not elsewhere")
    };
    assert_eq!(model.name_of(&far), "Istanbul");
    assert!(model.locate("пожар в Фарнвик").unwrap().location.distance_km(at(52.0, 5.0)) < 0.01);
    // The country's middle is outside the bounds, but the region is in it.
    assert!(!matches!(model.locate("Storm in the Netherlands"), Err(Unplaced::Elsewhere(_))));
    assert!(model.as_bytes().len() < 500_000);

    let bare = trainer().atlas(false).train(Vec::<Post>::new()).unwrap();
    assert_eq!(bare.locate("Grote brand in Gouda"), Err(Unplaced::NoEvidence));
}

#[test]
fn positions_that_are_swapped_throughout_are_refused_unless_the_bounds_agree() {
    let in_antarctica = crate::town::Town::at(-74.0, 40.7).posts(60, 1);
    let refusal = GridModel::trainer().train(&in_antarctica).unwrap_err().to_string();
    assert!(refusal.contains("swapped"), "{refusal}");
    let bounds = "40,-75,41,-73".parse().unwrap();
    assert_eq!(GridModel::trainer().bounds(bounds).train(&in_antarctica).unwrap().info().posts, 60);
}

#[test]
fn every_place_is_listed_with_its_facts() {
    let (world, text) = (GridModel::world(), "Flying from London to Tokyo, then Texas and Kenya");
    let facts: Vec<_> = (world.places(text).iter())
        .map(|place| (place, world.details(place)))
        .map(|(place, it)| (place.span(), place.kind, it.country, it.state, it.geonames_id))
        .collect();
    let expected = [
        (12..18, PlaceKind::Town, Some("GB"), Some("England"), Some(2_643_743)),
        (22..27, PlaceKind::Town, Some("JP"), Some("Tokyo"), Some(1_850_147)),
        (34..39, PlaceKind::Region, Some("US"), Some("Texas"), Some(4_736_286)),
        (44..49, PlaceKind::Country, Some("KE"), None, Some(192_950)),
    ];
    assert_eq!(facts, expected);
}

#[test]
fn a_batch_lists_each_texts_places_in_order() {
    let world = GridModel::world();
    let texts = ["Flying from London to Tokyo", "", "Snow in Oslo"].repeat(400);
    let one_by_one = (texts.iter().enumerate())
        .flat_map(|(index, text)| world.places(text).into_iter().map(move |place| (index, place)));
    let batch = world.places_batch(&texts, Limits::MIN_CONFIDENCE, 2).unwrap();
    assert!(batch.len() == 1200 && batch.into_iter().eq(one_by_one));
}

#[test]
fn a_state_has_a_states_radius() {
    let estimate = GridModel::world().locate("Hawaii, USA").unwrap();
    assert_eq!(estimate.place.unwrap().kind, PlaceKind::Region);
    assert!(estimate.location.distance_km(at(21.31, -157.86)) < estimate.radius_km, "{estimate:?}");
    assert!(estimate.radius_km < 700.0, "{estimate:?}");
}

#[test]
fn a_state_is_the_answer_where_its_town_is_unknown() {
    let world = GridModel::world();
    for (text, state) in [
        ("Flooding in Quellbridge, Ohio", "Ohio"),
        ("Tornado near Farnwick, TX", "Texas"),
        ("Flooding in Yokohama, Nebraska", "Nebraska"),
    ] {
        let place = world.locate(text).unwrap().place.unwrap();
        assert_eq!((place.kind, &*world.name_of(&place)), (PlaceKind::Region, state), "{text}");
    }
}

#[test]
fn a_link_a_retweet_mark_or_an_emoji_changes_no_answer() {
    let world = GridModel::world();
    let answer = |text: &str| {
        let listed: Vec<_> = world.places(text).iter().map(|place| place.location).collect();
        (world.locate(text).ok().map(|it| (it.location, it.radius_km)), listed)
    };
    for text in [
        "Oslo is cold today",
        "Earthquake in Venice",
        "Wildfire near Paradise, California",
        "Flying from London to Tokyo",
        "Springfield",
        "Nice to meet you",
        "東京で地震がありました",
    ] {
        for form in
            ["_ https://t.co/Paris1", "http://example.com/a _", "RT @denver: _", "_ 😱", "🔥 _"]
        {
            let changed = form.replace('_', text);
            assert_eq!(answer(&changed), answer(text), "{changed}");
        }
    }
}

#[test]
fn a_place_below_the_least_confidence_is_only_a_best_guess() {
    let (world, text) = (GridModel::world(), "Flooding in Springfield");
    let confidence = world.locate_within(text, f64::INFINITY).unwrap().place.unwrap().confidence;
    let mut limits = Limits::default();
    limits.min_confidence = Some(confidence);
    let estimate = world.locate_within(text, limits).unwrap();
    limits.min_confidence = Some(confidence.next_up());
    assert_eq!(world.locate_within(text, limits), Err(Unplaced::TooUncertain(estimate)));
    assert_eq!([0.0, 0.99].map(|least| world.places_above(text, least).len()), [1, 0]);
}

#[test]
fn a_gazetteers_place_lies_in_the_state_that_it_states_or_else_in_that_at_its_position() {
    // Both positions are in Kansas.
    let mut stated = town("Farnwick", at(38.5, -94.7), 900);
    (stated.country, stated.state) = (Some("United States".into()), Some("MO".into()));
    let places = gazetteer([stated, town("Quellbridge", at(38.5, -95.2), 900)]);
    let model = GridModel::trainer().gazetteer(&places).train(Vec::<Post>::new()).unwrap();
    for (text, state, code) in
        [("Fire in Farnwick", "Missouri", "US-MO"), ("Fire in Quellbridge", "Kansas", "US-KS")]
    {
        let it = model.details(&model.places(text)[0]);
        assert_eq!((it.country, it.state, it.state_code), (Some("US"), Some(state), Some(code)));
        assert_eq!(it.geonames_id, None);
    }
}
