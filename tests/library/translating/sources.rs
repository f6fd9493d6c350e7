//! What the sources say together.

use geolect::GoldName;

use super::*;

#[test]
fn sources_that_agree_raise_the_confidence() {
    let all = with_all_sources(&photos().with(1, "동해시장|Donghae Market|2019").mine(), "en");
    let confidence = |sources: &[Source]| {
        let best = all.clone().with_sources(sources).unwrap().translate("동해시장").best.unwrap();
        assert_eq!((best.text.as_str(), best.source), ("Donghae Market", sources[0]));
        best.confidence.unwrap()
    };
    let both = confidence(&[Source::Photos, Source::Composed]);
    assert!(both > confidence(&[Source::Photos]) && both > confidence(&[Source::Composed]));
    assert!(all.with_sources(&[]).is_err());
}

#[test]
fn an_evaluation_shows_each_source_apart() {
    let gold =
        [("晴灣 / Sunny Cove", "Sunny Cove"), ("달빛로", "Dalbit-ro"), ("愛河", "Love River")];
    let gold =
        gold.map(|(name, right)| GoldName { place: name.into(), accepted: vec![right.into()] });
    let evaluation = with_all_sources(&namesakes().mine(), "en").evaluate(&gold).unwrap();
    let rows = evaluation.methods.iter().filter(|row| row.group == "By source");
    let answered: Vec<_> = rows.map(|row| (row.label.as_str(), row.figures.answered)).collect();
    let expected = [
        ("gazetteer", 0),
        ("name", 1),
        ("atlas", 0),
        ("photos", 1),
        ("composed", 2),
        ("all sources", 3),
    ];
    assert_eq!(answered, expected);
}
