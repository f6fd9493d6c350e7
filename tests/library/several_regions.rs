//! One model for places that lie far apart.

use std::sync::LazyLock;

use geolect::{BigramOptions, Bounds, GridModel, Method, Post, Unplaced};

use crate::{
    allocations::allocated_by,
    town::{Town, assert_answers_are_finite, at, places},
};

const CORNERS: [(f64, f64); 3] = [(52.0, 4.0), (40.7, -74.0), (-16.8, 179.95)];

/// All three towns use the same local words, and each post also has its own town's greeting.
fn posts(town: usize, authors: usize, skipped: usize) -> Vec<Post> {
    let posts = Town::at(CORNERS[town].0, CORNERS[town].1).posts(skipped + authors, 1);
    let greet = |post: Post| Post {
        text: format!("{} {}", ["hoi", "howdy", "bula"][town], post.text),
        author: post.author.map(|author| format!("{author} of {town}")),
        ..post
    };
    posts.into_iter().skip(skipped).map(greet).collect()
}

fn train(posts: impl IntoIterator<Item = Post>) -> GridModel {
    GridModel::trainer().cells(32).train(posts).unwrap()
}

static MERGED: LazyLock<GridModel> =
    LazyLock::new(|| train((0..3).flat_map(|town| posts(town, 900 - 100 * town, 0))));

#[test]
fn each_region_answers_as_its_own_model_would() {
    assert_eq!(MERGED.info().regions.len(), 3);
    for (town, region) in MERGED.info().regions.iter().enumerate() {
        let own = train(posts(town, 900 - 100 * town, 0));
        assert_eq!(
            (region.bounds, region.max_error_km),
            (own.info().region, own.default_max_error_km())
        );
        for Post { text, .. } in posts(town, 50, 900) {
            let [merged, own] = [&*MERGED, &own]
                .map(|model| model.locate_within(&text, 4.0).ok().map(|it| it.location));
            assert_eq!(merged, own, "{text}");
        }
    }
}

#[test]
fn a_post_whose_region_is_in_doubt_is_not_placed_and_its_guess_lies_in_one() {
    let Err(Unplaced::TooUncertain(guess)) = MERGED.locate("district0spot0 district0spot1") else {
        panic!("placed")
    };
    assert!(MERGED.info().regions.iter().any(|region| region.bounds.contains(guess.location)));
    assert!(guess.expected_error_km > 1000.0 && guess.radius_km > 5000.0, "{guess:?}");
}

#[test]
fn posteriors_explanations_and_batches_work_on_several_regions() {
    let text = "bula district0spot0 district0spot1";
    assert_answers_are_finite(&MERGED, text);
    let fiji = &MERGED.info().regions[2];
    assert!(MERGED.posterior(text).values()[fiji.cells.clone()].iter().sum::<f64>() > 0.9);
    assert!(MERGED.posterior(text).region(0.9).unwrap().contains(at(-16.79, 179.96)));
    let greeting = MERGED.explain(text).terms.into_iter().find(|term| term.text == "bula");
    assert!(greeting.unwrap().lift > 1.5);
    assert!(
        MERGED.local_terms()[fiji.cells.clone()].concat().iter().any(|term| term.contains("bula"))
    );

    let texts = [text, "district0spot0", "hoi common1", "zzyzx"];
    let batch = MERGED.locate_batch(&texts, geolect::Limits::default(), 1).unwrap();
    assert_eq!(batch, texts.map(|text| MERGED.locate(text)));
    assert_eq!(allocated_by(|| MERGED.locate(text)).1, 0);
}

#[test]
fn a_few_far_off_posts_change_nothing_for_the_others() {
    let alone = train(posts(0, 400, 0));
    for far in [5, 26] {
        let model = train(posts(0, 400, 0).into_iter().chain(posts(1, far, 0)));
        assert_eq!(model.info().regions[0].max_error_km, alone.default_max_error_km());
        for Post { text, .. } in posts(0, 50, 400) {
            assert_eq!(model.locate(&text).is_ok(), alone.locate(&text).is_ok(), "{far}: {text}");
        }
    }
}

#[test]
fn thinly_scattered_posts_are_all_kept() {
    let spread = |(n, post): (usize, Post)| Post {
        location: at(30.0 + 20.0 * (n as f64 * 0.618).fract(), 20.0 * (n as f64 * 0.377).fract()),
        ..post
    };
    let model = train(posts(0, 200, 0).into_iter().enumerate().map(spread));
    assert_eq!((model.info().posts, model.info().regions.len()), (200, 1));
}

#[test]
fn several_regions_share_a_size_limit() {
    let all = (0..3).flat_map(|town| posts(town, 700, 0));
    let model = GridModel::trainer().max_size(80_000).train(all).unwrap();
    assert!(model.as_bytes().len() <= 80_000);
    let estimate = model.locate("bula district0spot0 district0spot1").unwrap();
    assert!(estimate.location.distance_km(at(-16.7875, 179.9625)) < 3.0, "{estimate:?}");
}

#[test]
fn bounds_choose_the_region_and_the_part_of_it() {
    let text = "district0spot0 district0spot1";
    let new_york = MERGED.within("-75,40,-73,41".parse().unwrap()).unwrap();
    assert!(new_york.locate(text).unwrap().location.distance_km(at(40.7125, -73.9875)) < 2.0);

    let north: Bounds = "4,52.06,4.1,52.1".parse().unwrap();
    let bigram = GridModel::trainer().method(Method::Bigram(BigramOptions::default()));
    for whole in [MERGED.clone(), bigram.train(posts(0, 900, 0)).unwrap()] {
        let part = whole.within(north).unwrap();
        assert!(north.contains(part.locate_within(text, f64::INFINITY).unwrap().location));
        assert!(north.contains(part.constant_guess()));
        assert!(
            part.posterior(text).probability_in_box("3.9,52.03,4.2,52.2".parse().unwrap()).unwrap()
                > 0.99
        );
        let refusal = whole.within("10,10,11,11".parse().unwrap()).unwrap_err();
        assert!(refusal.to_string().contains("holds no cell"), "{refusal}");
    }
}

/// Twelve authors in each of `count` towns, which are 2° apart.
fn small_towns(count: usize) -> Vec<Post> {
    let town = |town: usize| {
        let (lat, lon) = ((town / 90) as f64 * 2.0 - 30.0, (town % 90) as f64 * 2.0);
        places(&[(&format!("town{town}"), lat, lon)], 12)
    };
    (0..count).flat_map(town).collect()
}

#[test]
fn hundreds_of_towns_each_get_a_region_and_thousands_are_refused() {
    let posts = small_towns(300);
    let model = GridModel::trainer().atlas(false).train(&posts).unwrap();
    assert_eq!(model.info().regions.len(), 300);
    for Post { text, location, .. } in posts.iter().step_by(12) {
        let answer = model.locate_within(text, f64::INFINITY).unwrap();
        assert!(answer.location.distance_km(*location) < 1.0, "{text}: {answer:?}");
    }
    let refusal = GridModel::trainer().train(small_towns(2100)).unwrap_err().to_string();
    assert!(refusal.contains("2100 separate regions"), "{refusal}");
}
