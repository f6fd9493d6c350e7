//! Refits everything in `data/places`, and prints figures with each set left out.
//!
//! The arguments are the folder that `tools/atlas/fetch` fills, and a folder of marked texts, whose
//! format `tools/README.md` gives.

mod choices;
mod invent;
mod labels;
mod recogniser;
mod sets;
mod words;

use std::{env, error::Error, fs, path::Path};

use geolect::{
    GridModel,
    maintenance::{
        Affixes, Features, PlaceWeights, Random, Recogniser, WordUsage, recogniser as shape,
    },
};

use crate::{invent::Inventor, sets::Sets};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HEADER: &str = "# Fitted by tools/places.\n";

fn main() -> Result<()> {
    let folders: Vec<_> = env::args_os().skip(1).collect();
    let [sources, data] = &folders[..] else {
        return Err("give the folder of the atlas's sources, and that of the marked texts".into());
    };
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/places");
    let (world, sets) = (GridModel::world(), Sets::read(Path::new(data))?);
    let mut inventor = Inventor::new(&sets.spans, Random::new(1))?;

    let vocabulary = words::Vocabulary::read(Path::new(sources))?;
    let usage = vocabulary.table(sets.spans.iter());
    let affixes = labels::affixes(&world, &sets.spans, &usage, &mut inventor)?;
    let examples =
        labels::examples(&world, &sets.spans, &vocabulary, Affixes(&affixes), &mut inventor)?;
    let rows = recogniser::fit(&examples);
    let mut weights = weights_with(&usage, Affixes(&affixes), &rows)?;
    choices::fit(&world, &sets, &mut inventor, &mut weights)?;

    fs::write(output.join("words.bin"), &usage)?;
    fs::write(output.join("affixes.bin"), affixes)?;
    fs::write(output.join("recogniser.bin"), &rows)?;
    fs::write(output.join("resolver.txt"), HEADER.to_owned() + &weights.resolver.to_text())?;
    fs::write(output.join("confidence.txt"), HEADER.to_owned() + &weights.confidence.to_text())?;
    fs::write(output.join("subject.txt"), HEADER.to_owned() + &weights.subject.to_text())?;
    Ok(())
}

/// Rows for finding matches, which needs no recogniser.
static NO_ROWS: [u8; shape::ROWS * shape::WIDTH] = [0; _];

fn weights_with<'a>(
    usage: &'a [u8],
    affixes: Affixes<'a>,
    rows: &'a [u8],
) -> Result<PlaceWeights<'a>> {
    Ok(PlaceWeights {
        usage: WordUsage::new(usage).ok_or("the table of words has the wrong size")?,
        affixes,
        recogniser: Recogniser::new(rows).ok_or("the recogniser has the wrong size")?,
        resolver: Default::default(),
        confidence: Default::default(),
        subject: Default::default(),
    })
}
