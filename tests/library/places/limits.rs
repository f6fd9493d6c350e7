//! Bad input, and limits on size.

use geolect::{Gazetteer, GridModel, Place};

use super::{at, gazetteer, invented, likeliest, model_of, town, train};

fn scattered(number: u32) -> geolect::LatLon {
    at(45.0 + f64::from(number / 300) * 0.02, 5.0 + f64::from(number % 300) * 0.03)
}

#[test]
fn a_place_without_a_usable_name_is_not_added() {
    let mut places = Gazetteer::new();
    for name in [String::new(), " \t".into(), "x".repeat(Gazetteer::MAX_NAME_BYTES + 1)] {
        assert!(!places.push(&Place::new(name, at(51.0, -1.0))).unwrap());
    }
    assert!(places.is_empty());
}

#[test]
fn a_gazetteer_with_nothing_inside_the_bounds_is_refused() {
    let places = gazetteer([town("Farnwick", at(51.0, -1.0), 900)]);
    let error = train(GridModel::trainer().gazetteer(&places).bounds("4,50,6,52".parse().unwrap()))
        .unwrap_err();
    assert!(error.to_string().contains("inside `bounds`"), "{error}");
}

#[test]
fn of_a_hundred_thousand_namesakes_the_largest_is_meant() {
    // Far enough apart not to be merged.
    let position = |number: u32| at(f64::from(number / 300) * 0.15, f64::from(number % 300) * 0.2);
    let place =
        |number| town("Farnwick", position(number), if number == 77_777 { 5_000_000 } else { 10 });
    let model = model_of((0..100_000).map(place));
    let likeliest = model.explain("Flooding in Farnwick").places[0].place;
    assert!(likeliest.location.distance_km(position(77_777)) < 0.01);
    assert_eq!(model.places_above(&"Flooding in Farnwick. ".repeat(5000), 0.0).len(), 5000);
}

#[test]
fn a_megabyte_of_names_is_read_to_its_end() {
    let model = model_of((100..3000).map(|number| town(&invented(number), scattered(number), 900)));
    let text: String =
        (0..70_000).map(|number| format!("in {}, ", invented(100 + number % 2900))).collect();
    assert!(text.len() > 1_000_000);
    let places = model.places_above(&text, 0.0);
    assert!(places.len() > 69_000 && places.last().unwrap().span().end == text.len() - 2);
    assert!((1..=12).contains(&model.explain(&text).places.len()));
}

/// The table of ordinary words holds only hashes, so a few of these pass for such words.
#[test]
fn each_of_thirty_thousand_names_is_found_when_it_is_typed() {
    let numbers = 100..30_100;
    let model =
        model_of(numbers.clone().map(|number| Place::new(invented(number), scattered(number))));
    let missed: Vec<_> = numbers.map(invented).filter(|name| model.locate(name).is_err()).collect();
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_size_limit_keeps_the_best_known_places() {
    let places = gazetteer(
        (100..20_000).map(|number| town(&invented(number), scattered(number), number.into())),
    );
    let model = train(GridModel::trainer().gazetteer(&places).max_size(200_000)).unwrap();
    assert!((150_000..=200_000).contains(&model.as_bytes().len()), "{}", model.as_bytes().len());
    assert!(likeliest(&model, &invented(19_000)).is_some());
    assert_eq!(likeliest(&model, &invented(150)), None);
}
