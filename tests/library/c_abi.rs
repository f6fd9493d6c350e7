//! The C functions give what the Rust methods give. `tests/c` has the rest, from C itself.

#![allow(unsafe_code)]

use std::ptr;

use geolect::{
    GridModel, LatLon, Post, Unplaced,
    ffi::{geolect_status::*, *},
};

const TEXTS: [&str; 4] = ["fog on the bridge", "唐人街的饺子", "torch 🗽", "good morning"];

fn invented_posts() -> impl Iterator<Item = Post> {
    (0..120).map(|n| Post {
        text: TEXTS[n % 4].to_owned(),
        location: LatLon::new(40.6 + 0.05 * (n % 4) as f64, -74.0 + 1e-4 * n as f64).unwrap(),
        author: Some(format!("author {}", n % 50)),
    })
}

fn train_through_c() -> Box<geolect_grid_model> {
    let mut corpus = geolect_corpus_new();
    for Post { text, location, author } in invented_posts() {
        let author = author.as_deref().unwrap().into();
        let post = geolect_post { text: text.as_str().into(), location: location.into(), author };
        assert_eq!(geolect_corpus_push(Some(&mut corpus), Some(&post), None), GEOLECT_OK);
    }
    let mut model = ptr::null_mut();
    assert_eq!(geolect_grid_model_train(Some(&corpus), None, Some(&mut model), None), GEOLECT_OK);
    // SAFETY: a call that works hands over a box.
    unsafe { Box::from_raw(model) }
}

#[test]
fn training_and_locating_through_c_change_nothing() {
    let (in_rust, in_c) =
        (GridModel::trainer().train(invented_posts()).unwrap(), train_through_c());
    let mut len = 0;
    let bytes = geolect_grid_model_bytes(Some(&in_c), Some(&mut len));
    // SAFETY: the bytes live as long as the model.
    assert_eq!(unsafe { std::slice::from_raw_parts(bytes, len) }, in_rust.as_bytes());

    for text in TEXTS.into_iter().chain(["", "qwerty", &TEXTS.join(" ").repeat(3)]) {
        let mut actual = geolect_estimate::default();
        let status = geolect_grid_model_locate(Some(&in_c), text.into(), Some(&mut actual), None);
        let expected = match in_rust.locate(text) {
            Ok(estimate) => (GEOLECT_OK, estimate.into()),
            Err(Unplaced::TooUncertain(estimate)) => (GEOLECT_TOO_UNCERTAIN, estimate.into()),
            Err(Unplaced::NoEvidence) => (GEOLECT_NO_EVIDENCE, geolect_estimate::default()),
            Err(_) => (GEOLECT_ELSEWHERE, geolect_estimate::default()),
        };
        // As text, since NaN is not equal to itself.
        assert_eq!(format!("{:?}", (status, actual)), format!("{expected:?}"), "{text}");
    }
}

/// As a number, the same limit would refuse an answer that rests on a large place.
#[test]
fn the_default_limit_stands_for_the_default_rules() {
    let mut places = geolect::Gazetteer::new();
    let mut moor = geolect::Place::new("Farnwick Moor", LatLon::new(40.7, -74.0).unwrap());
    moor.extent_km = Some(60.0);
    places.push(&moor).unwrap();
    let in_rust = GridModel::trainer().gazetteer(&places).train(invented_posts()).unwrap();
    let (text, limit) = ("Fire in Farnwick Moor", in_rust.default_max_error_km());
    assert!(in_rust.locate(text).is_ok() && in_rust.locate_within(text, limit).is_err());

    let (in_c, mut out) = (geolect_grid_model::from(in_rust), geolect_estimate::default());
    let mut status =
        |km| geolect_grid_model_locate_within(Some(&in_c), text.into(), km, Some(&mut out), None);
    assert_eq!([status(limit), status(limit.next_down())], [GEOLECT_OK, GEOLECT_TOO_UNCERTAIN]);
}
