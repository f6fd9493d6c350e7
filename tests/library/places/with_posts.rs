//! Names beside words.

use geolect::{GridModel, Post};

use super::{at, gazetteer, town};
use crate::town::Town;

/// In one corner of the town, people write of "Quellbridge", which is also a town 40 km away.
fn model() -> GridModel {
    let corner = |post: Post| match post.location.distance_km(at(52.0, 4.0)) {
        ..2.0 => Post { text: format!("Sunny day in Quellbridge, {}", post.text), ..post },
        _ => post,
    };
    let posts = Town::at(52.0, 4.0).posts(1500, 1).into_iter().map(corner);
    let places = gazetteer([
        town("Quellbridge", at(52.4, 4.0), 30_000),
        town("Thistlemere", at(52.4, 4.5), 30_000),
    ]);
    GridModel::trainer().atlas(false).cells(64).gazetteer(&places).train(posts).unwrap()
}

#[test]
fn a_place_with_no_posts_is_found_by_name_unless_the_posts_use_that_name_for_a_spot() {
    let model = model();
    let far = model.locate("No power in Thistlemere since last night").unwrap();
    assert!(far.location.distance_km(at(52.4, 4.5)) < 0.1);
    assert_eq!(model.name_of(&far.place.unwrap()), "Thistlemere");
    let posterior = model.posterior("No power in Thistlemere since last night");
    assert!(posterior.probability_in_circle(at(52.4, 4.5), 5.0).unwrap() > 0.4);

    let near =
        model.locate_within("No power in Quellbridge since last night", f64::INFINITY).unwrap();
    assert!(near.location.distance_km(at(52.0, 4.0)) < 3.0, "{near:?}");
}
