//! Small models of every kind, made from the bundled samples when a target starts.

use std::sync::LazyLock;

use geolect::{
    BigramOptions, Estimate, GridModel, Hierarchy, Method, PhotoSet, TagTranslator,
    io::{Content, ReadOptions, Reader},
};

/// One of each method. They are small, so that an edit is likely to hit what matters.
pub static LOCATORS: LazyLock<[GridModel; 2]> = LazyLock::new(|| {
    let posts =
        reader(include_bytes!("../../examples/data/posts.csv"), Content::Posts).posts().unwrap();
    let mut bigram = BigramOptions::default();
    (bigram.grid, bigram.keep_punctuation, bigram.keep_links) = (3, true, true);
    [Method::Adaptive, Method::Bigram(bigram)].map(|method| {
        GridModel::trainer().method(method).cells(20).max_size(200_000).train(&posts).unwrap()
    })
});

/// A whole one, and one cut down to English.
pub static TRANSLATORS: LazyLock<[TagTranslator; 2]> = LazyLock::new(|| {
    let (mut photos, mut hierarchy) = (PhotoSet::new(), Hierarchy::new());
    let mut rows = reader(include_bytes!("../../examples/data/photos.csv"), Content::Photos);
    while let Some(row) = rows.next_row().unwrap() {
        photos.push(row.list(), row.location, row.author).unwrap();
    }
    let mut rows = reader(include_bytes!("../../examples/data/hierarchy.csv"), Content::Hierarchy);
    while let Some(row) = rows.next_row().unwrap() {
        hierarchy.add(row.text, row.parent);
    }
    let whole = TagTranslator::miner().hierarchy(hierarchy).mine_set(photos).unwrap();
    let english = whole.target("en".parse().unwrap(), &[]).unwrap().cut_down(1).unwrap();
    [whole, english]
});

fn reader(file: &'static [u8], content: Content) -> Reader {
    Reader::new("sample", file, content, &ReadOptions::default()).unwrap()
}

/// Any model gives any text a finite answer, or none.
pub fn check_answer(model: &GridModel, text: &str) {
    if let Ok(Estimate { location, expected_error_km, radius_km, .. }) =
        model.locate_within(text, f64::INFINITY)
    {
        assert!(location.lat().abs() <= 90.0 && location.lon().abs() <= 180.0);
        assert!([expected_error_km, radius_km].iter().all(|km| km.is_finite() && *km >= 0.0));
    }
}
