//! Names beside words.

use geolect::{GridModel, Limits, NamedPlace, Place, Post, Selection};
use proptest::{prelude::*, sample::select};

use super::{at, gazetteer, invented, model_of, seeded, town};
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

/// Towns and bare names: a third among the posts, and the others up to 50 km beyond them.
fn many_places() -> impl Iterator<Item = Place> {
    (0..60).map(|number| {
        let step = if number % 3 == 0 { 0.01 } else { 0.06 };
        let position =
            at(52.005 + step * f64::from(number / 8), 4.005 + step * f64::from(number % 8));
        match invented(100 + number) {
            name if number % 2 == 0 => town(&name, position, 300 * u64::from(number)),
            name => Place::new(name, position),
        }
    })
}

/// If names `mislead`, every other post names a place that has nothing to do with where it is.
fn with_many_places(mislead: bool) -> GridModel {
    let places = gazetteer(many_places());
    let mut posts = Town::at(52.0, 4.0).posts(1500, 1);
    for (post, number) in posts.iter_mut().step_by(2).zip(0..).filter(|_| mislead) {
        post.text += &format!(" in {}", invented(100 + number % 20 * 3));
    }
    GridModel::trainer().atlas(false).cells(64).gazetteer(&places).train(posts).unwrap()
}

/// A text that names one of those places, perhaps beside words that the posts use.
fn naming_text() -> impl Strategy<Value = String> {
    let forms =
        vec!["_", "Flooding in _", "no power in _ since last night", "#_", "_ is cold today"];
    let words = vec!["", " common1", " common0 common7", " qwxz zzyx", " 🌧"];
    (100..160_u32, select(forms), select(words), any::<bool>()).prop_map(
        |(number, form, words, is_lower)| {
            let text = form.replace('_', &invented(number)) + words;
            if is_lower { text.to_lowercase() } else { text }
        },
    )
}

#[test]
fn a_model_with_posts_finds_every_name_that_it_finds_without_them() {
    let (with_posts, without) = ([false, true].map(with_many_places), model_of(many_places()));
    let name =
        |model: &GridModel, place: NamedPlace| (model.name_of(&place).into_owned(), place.span());
    let all = |model, text: &str| -> Vec<_> {
        GridModel::places(model, text).into_iter().map(|place| name(model, place)).collect()
    };
    proptest!(seeded(1000), |(text in naming_text(), mislead in 0..2_usize)| {
        let with = &with_posts[mislead];
        prop_assert_eq!(all(with, &text), all(&without, &text));
        let expected = without.locate(&text).ok().and_then(|estimate| estimate.place);
        prop_assume!(expected.is_some());
        let answer = with.locate(&text);
        let found = answer.ok().and_then(|estimate| estimate.place).map(|place| name(with, place));
        prop_assert_eq!(found, expected.map(|place| name(&without, place)), "{:?}", answer);
    });
}

#[test]
fn a_looser_limit_on_the_error_never_places_fewer_posts() {
    for model in [with_many_places(false), with_many_places(true), model_of(many_places())] {
        let own = model.default_max_error_km();
        let mut limits =
            [0.0, 0.5, 2.0, 10.0, own.next_down(), own, own.next_up(), 1e5, f64::INFINITY];
        limits.sort_by(f64::total_cmp);
        proptest!(seeded(300), |(text in naming_text(), words in "( district[0-9]spot0)?")| {
            let text = text + &words;
            let placed = limits.map(|km| model.locate_within(&text, km).is_ok());
            prop_assert!(placed.is_sorted() && !placed[0], "{:?}", placed);
        });
    }
}

#[test]
fn an_evaluation_scores_the_answers_that_locate_gives() {
    let model = with_many_places(true);
    let posts: Vec<_> = (many_places().zip(0..))
        .map(|(place, district)| Post {
            text: format!("Flooding in {} district{}spot0", place.name, district % 20),
            location: place.position,
            author: None,
        })
        .collect();
    let evaluation = model.evaluate(&posts).unwrap();
    let selection = Selection::new(&model, &evaluation);
    let mean_km = |limits: Limits| {
        let error = |post: &Post| {
            Some(model.locate_within(&post.text, limits).ok()?.location.distance_km(post.location))
        };
        let errors: Vec<f64> = posts.iter().filter_map(error).collect();
        errors.iter().sum::<f64>() / errors.len() as f64
    };
    let (by_default, unlimited) = (mean_km(Limits::default()), mean_km(f64::INFINITY.into()));
    assert!(by_default < unlimited - 0.01, "no name stood in for the words");
    for (scored, mean) in [
        (evaluation.placed().unwrap(), by_default),
        (&selection.cut(None).unwrap().errors, by_default),
        (&selection.cut(f64::INFINITY).unwrap().errors, unlimited),
    ] {
        assert!((scored.mean_km() - mean).abs() < 1e-3, "{} km, not {mean}", scored.mean_km());
    }
}
