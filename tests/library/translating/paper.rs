//! Lee, Lee and Hwang (2014).

use geolect::{GoldName, PaperOptions, PlaceName, TranslationMethod};

use super::*;

const FB: PaperOptions = PaperOptions::FB;
const SB: PaperOptions = PaperOptions::SB;

fn using(target: &Target, options: PaperOptions) -> Target {
    target.clone().with_method(TranslationMethod::Paper(options)).unwrap()
}

fn scores(target: &Target, options: PaperOptions, name: &str) -> Vec<String> {
    let candidates = using(target, options).candidates(name, None);
    candidates.iter().map(|found| format!("{} {:.1}", found.text, found.score)).collect()
}

fn table_2() -> Target {
    photos()
        .with(1, "女王頭|Taipei|The Queen's Head|food")
        .with(1, "愛河|love river|food|park|dog")
        .with(1, "野柳|女王頭|Yehliu|Taipei|food")
        .with(1, "台北|東北角|女王頭|The Queen's Head|Taipei|restaurant")
        .with(1, "淡水河|Taipei|Tamsui river|dog|food")
        .into("en")
}

#[test]
fn fb_gives_the_counts_of_table_3() {
    assert_eq!(
        scores(&table_2(), FB, "女王頭")[..3],
        ["Taipei 3.0", "The Queen's Head 2.0", "food 2.0"]
    );
}

#[test]
fn sb_gives_the_scores_of_table_3() {
    // The table leaves out the first two, which each score log10(2/1).
    let mut scores = scores(&table_2(), SB, "女王頭");
    scores[..2].sort();
    assert_eq!(
        scores,
        ["Yehliu 0.3", "restaurant 0.3", "The Queen's Head 0.0", "food -0.6", "Taipei -0.9"]
    );
}

#[test]
fn scores_are_finite_when_every_photo_has_the_name() {
    let target = photos().with(3, "台北|Taipei").with(1, "台北|food").into("en");
    assert_eq!(scores(&target, SB, "台北"), ["food 0.0", "Taipei -1.4"]);
}

/// "Taiwan" is on every photo, and "food" at two places that are `apart`.
fn island(apart: (f64, f64)) -> Target {
    let photos = photos()
        .with_at(6, "台灣|Taiwan", LUKANG)
        .with_at(4, "台北|Taipei|Taiwan", TAIPEI)
        .with_at(1, "台北|Taiwan", TAIPEI)
        .with_at(3, "女王頭|Taiwan|food|Queen's Head", TAIPEI)
        .with_at(1, "女王頭|Taiwan|food", TAIPEI)
        .with_at(1, "女王頭|Taiwan", TAIPEI)
        .with_at(2, "愛河|Taiwan|food|Love River", apart);
    let translator =
        TagTranslator::miner().hierarchy(nested(&["台北", "台灣"])).mine(photos.0).unwrap();
    let map_names = ["女王頭", "愛河"].map(PlaceName::from);
    translator.target("en".parse().unwrap(), &map_names).unwrap()
}

#[test]
fn each_part_can_be_switched_alone() {
    let target = island(KAOHSIUNG);
    let answer = |options| translation(&using(&target, options), "女王頭").unwrap();
    assert_eq!(answer(FB), "Taiwan");
    assert_eq!(answer(FB.with_hierarchy(true)), "food");
    assert_eq!(answer(FB.with_pruning(true)), "Queen's Head");
    assert_eq!(answer(SB), "Queen's Head");
}

#[test]
fn a_region_is_barred_only_from_its_ancestors_translations() {
    let target = island(KAOHSIUNG);
    assert_eq!(scores(&target, FB, "台北"), ["Taiwan 5.0", "Taipei 4.0"]);
    assert_eq!(scores(&target, FB.with_hierarchy(true), "台北"), ["Taipei 4.0"]);
}

#[test]
fn the_whole_method_ranks_upper_regions_by_fb_and_does_not_prune_them() {
    let target = island(KAOHSIUNG);
    assert_eq!(scores(&target, PaperOptions::default(), "台灣"), ["Taiwan 6.0"]);
    // 3 log10(13/3)
    assert_eq!(scores(&target, PaperOptions::default(), "女王頭"), ["Queen's Head 1.9"]);
}

#[test]
fn places_within_the_tolerance_are_no_distant_pair() {
    let target = island((TAIPEI.0 + 0.01, TAIPEI.1));
    let mut options = FB.with_pruning(true);
    assert_eq!(scores(&target, options, "女王頭").len(), 3);
    options.tolerance_km = 0.5;
    assert_eq!(scores(&target, options, "女王頭"), ["Queen's Head 3.0"]);
}

#[test]
fn pruning_looks_only_at_the_maps_names() {
    let photos = photos().with_at(2, "女王頭|food", TAIPEI).with_at(2, "愛河|food", KAOHSIUNG);
    let target = photos.mine().target("en".parse().unwrap(), &["女王頭".into()]).unwrap();
    assert_eq!(scores(&target, FB.with_pruning(true), "女王頭"), ["food 2.0"]);
}

#[test]
fn evaluation_has_the_rows_of_tables_5_and_6() {
    let gold = |name: &str, accepted: &[&str]| GoldName {
        place: name.into(),
        accepted: accepted.iter().map(|&text| text.into()).collect(),
    };
    let gold = [
        gold("台北", &["Taipei"]),
        gold("女王頭", &["queens head"]),
        gold("愛河", &["Ai River", "Love River"]),
        gold("台灣", &[]),
    ];
    let evaluation = island(KAOHSIUNG).evaluate(&gold).unwrap();
    let labels: Vec<&str> = evaluation.methods.iter().map(|row| row.label.as_str()).collect();
    assert_eq!(
        labels.join(", "),
        "sound alone, gazetteer alone, FB, FB + PN, SB, SB + PN, \
         FB, FB + PN, SB, SB + PN, FB + SB + PN, ranked, best guess, ranked, gazetteer, name, \
         atlas, photos, composed, all sources"
    );
    // FB puts the right names 2nd, 3rd and 1st, and answers the name that has no translation.
    let fb = evaluation.methods[2].figures;
    let expected = [1.0 / 4.0, 1.0 / 3.0, 2.0 / 7.0, (1.0 / 2.0 + 1.0 / 3.0 + 1.0) / 3.0];
    for (actual, expected) in [fb.precision, fb.recall, fb.f1, fb.mrr].into_iter().zip(expected) {
        assert!((actual - expected).abs() < 1e-12, "{fb:?}");
    }
    assert_eq!(evaluation.methods[10].figures.recall, 1.0);
    assert_eq!(evaluation.curve[0].figures.answered, 4);
}
