//! The built-in atlas, and the model that is made from it.

use geolect::{GridModel, PlaceKind, Post, Unplaced};

use super::{at, gazetteer, town};
use crate::allocations::allocated_by;

#[test]
fn a_text_is_placed_where_it_is_about() {
    let world = GridModel::world();
    for (text, name, lat, lon) in [
        ("No power in Hoboken since last night", "Hoboken", 40.74, -74.03),
        ("Greetings from Paris, Texas", "Paris", 33.66, -95.56),
        ("Springfield, IL is flooded", "Springfield", 39.80, -89.64),
        ("Wildfire near Athens, Greece", "Athens", 37.98, 23.73),
        ("Landed at NYC this morning", "New York City", 40.71, -74.01),
        ("Hochwasser in Köln", "Köln", 50.94, 6.96),
        ("пожар в Москве", "Moscow", 55.75, 37.62),
        ("東京で地震がありました", "Tokyo", 35.69, 139.69),
    ] {
        let estimate = world.locate(text).unwrap();
        assert_eq!(world.name_of(&estimate.place.unwrap()), name);
        assert!(estimate.location.distance_km(at(lat, lon)) < 5.0, "{text}");
    }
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
fn a_query_allocates_nothing() {
    let world = GridModel::world();
    let (answer, bytes) =
        allocated_by(|| world.locate("#KeralaFloods: rain in Kochi, India, and в Москве"));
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
