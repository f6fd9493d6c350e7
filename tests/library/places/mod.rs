//! Place names as evidence. The gazetteers are invented.

mod limits;
mod matching;
mod own;
mod streets;
mod with_posts;
#[cfg(feature = "atlas")]
mod world;

use geolect::{Gazetteer, GridModel, LatLon, Place, PlaceKind, Post, Trainer};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};

fn at(lat: f64, lon: f64) -> LatLon {
    LatLon::new(lat, lon).unwrap()
}

fn town(name: &str, position: LatLon, population: u64) -> Place {
    let mut place = Place::new(name, position);
    (place.kind, place.population) = (PlaceKind::Town, population);
    place
}

fn gazetteer(places: impl IntoIterator<Item = Place>) -> Gazetteer {
    let mut gazetteer = Gazetteer::new();
    for place in places {
        assert!(gazetteer.push(&place).unwrap());
    }
    gazetteer
}

fn train(trainer: Trainer<'_>) -> geolect::Result<GridModel> {
    trainer.atlas(false).train(Vec::<Post>::new())
}

fn model_of(places: impl IntoIterator<Item = Place>) -> GridModel {
    train(GridModel::trainer().gazetteer(&gazetteer(places))).unwrap()
}

/// The name of the likeliest place, and the words that name it.
fn likeliest<'a>(model: &GridModel, text: &'a str) -> Option<(String, &'a str)> {
    let place = model.explain(text).places.first()?.place;
    Some((model.name_of(&place).into_owned(), &text[place.span()]))
}

/// The words of each place that a text names.
fn listed<'a>(model: &GridModel, text: &'a str) -> Vec<&'a str> {
    model.places(text).iter().map(|place| &text[place.span()]).collect()
}

/// A different pronounceable name for each number.
fn invented(number: u32) -> String {
    let syllables = ["ka", "lo", "mi", "ru", "zen", "tor", "vel", "dun", "bra", "fi"];
    let digits = number.to_string();
    digits.bytes().fold("Q".to_owned(), |name, digit| name + syllables[usize::from(digit - b'0')])
}

/// The same `cases` in every run.
fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig::with_cases(cases);
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..config }
}
