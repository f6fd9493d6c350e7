//! Locates sentences with the built-in model. Then trains on the invented samples beside this file,
//! locates some posts and translates some names.
//!
//!     cargo run --features io --example quickstart

use geolect::{
    GridModel, TagTranslator,
    io::{Content, ReadOptions, Reader},
};

fn main() -> geolect::Result<()> {
    let world = GridModel::world();
    for text in
        ["No power in Hoboken since last night", "Greetings from Paris, Texas", "пожар в Москве"]
    {
        match world.locate(text).map(|estimate| estimate.place) {
            Ok(Some(place)) => {
                println!("{text}\n    {} at {:.2}", world.name_of(&place), place.location)
            }
            _ => println!("{text}\n    names no place"),
        }
    }

    let open = |name: &str, content| {
        let path = format!("{}/examples/data/{name}", env!("CARGO_MANIFEST_DIR"));
        Reader::open([path], content, &ReadOptions::default())
    };

    let model = GridModel::trainer().train(open("posts.csv", Content::Posts)?.posts()?)?;
    println!("\nTrained on {} invented posts from New York.\n", model.info().posts);
    for text in [
        "hot dog on the boardwalk",
        "rowing on the lake in Central Park",
        "唐人街的饺子",
        "is it Friday yet",
        "qwerty",
    ] {
        match model.locate(text) {
            Ok(estimate) => {
                println!("{text}\n    {:.3} within {:.1} km", estimate.location, estimate.radius_km)
            }
            Err(unplaced) => println!("{text}\n    {unplaced}"),
        }
    }

    let photos = open("photos.csv", Content::Photos)?.photos()?;
    println!("\nMined {} invented photos.\n", photos.len());
    let english = TagTranslator::miner().mine_set(photos)?.target("en".parse()?, &[])?;
    for name in ["女王頭", "十分車站", "清水寺", "경복궁", "月球"] {
        let answer = english.translate(name);
        match (answer.translation(), answer.best.as_ref().and_then(|best| best.confidence)) {
            (Some(text), Some(confidence)) => {
                println!("{name}\n    {text} (confidence {confidence:.2})")
            }
            _ => println!("{name}\n    {}", answer.status.as_str().replace('_', " ")),
        }
    }
    Ok(())
}
