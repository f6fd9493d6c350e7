//! Edits a sound model, repairs its length and checksum, loads it, and asks it everything.
#![no_main]

use geolect::{GridModel, PaperOptions, PlaceName, TagTranslator, TranslationMethod};
use geolect_fuzz::{LOCATORS, TRANSLATORS, check_answer};

const LENGTH_AT: usize = 12;
const CHECKSUM_AT: usize = 20;
const HEADER_LEN: usize = 24;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else { return };
    let choice = usize::from(choice);
    let sound = if choice & 2 == 0 {
        LOCATORS[choice & 1].as_bytes()
    } else {
        TRANSLATORS[choice & 1].as_bytes()
    };
    let file = repaired(edited(sound.to_vec(), edits));
    if let Ok(model) = GridModel::from_bytes(file.clone()) {
        query_locator(&model);
    }
    if let Ok(translator) = TagTranslator::from_bytes(file) {
        query_translator(&translator);
    }
});

/// Each edit is a place, a number of bytes to remove, a number to put in, and those bytes. Most
/// edits remove as many as they put in, since a shifted file seldom decodes.
fn edited(mut file: Vec<u8>, mut edits: &[u8]) -> Vec<u8> {
    while let Some((&[low, middle, high, lengths], rest)) = edits.split_first_chunk() {
        let (new, rest) = rest.split_at(rest.len().min(1 + usize::from(lengths & 7)));
        let start = u32::from_le_bytes([low, middle, high, 0]) as usize % (file.len() + 1);
        let removed = if lengths < 0xE0 { new.len() } else { usize::from(lengths >> 3 & 3) * 4 };
        file.splice(start..file.len().min(start + removed), new.iter().copied());
        edits = rest;
    }
    file
}

fn repaired(mut file: Vec<u8>) -> Vec<u8> {
    if let Some(payload_len) = file.len().checked_sub(HEADER_LEN) {
        file[LENGTH_AT..CHECKSUM_AT].copy_from_slice(&(payload_len as u64).to_le_bytes());
        let checksum = crc32fast::hash(&[&file[..CHECKSUM_AT], &file[HEADER_LEN..]].concat());
        file[CHECKSUM_AT..HEADER_LEN].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}

fn query_locator(model: &GridModel) {
    let posts = include_str!("../../../examples/data/posts.csv");
    posts.lines().step_by(4).for_each(|line| check_answer(model, line));
    let text = "hot dog on the boardwalk at the park";
    model.explain(text);
    model.local_terms();
    if let Ok(census) = model.census(&[text]) {
        census.relative();
        census.count(&[]);
    }
    if let Ok(region) = model.posterior(text).region(0.9) {
        region.outline();
    }
}

fn query_translator(translator: &TagTranslator) {
    let names = ["女王頭", "龍山寺", "台北", "unknown"].map(PlaceName::from);
    let Ok(target) = translator.target("en".parse().unwrap(), &names) else { return };
    let _ = target.confident_pairs(1);
    for method in [TranslationMethod::Ranked, TranslationMethod::Paper(PaperOptions::default())] {
        if let Ok(target) = target.clone().with_method(method) {
            target.translate_batch(&names, 1).unwrap();
        }
    }
}
