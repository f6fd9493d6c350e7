//! Names that are composed, on invented maps.

use geolect::{AnswerStatus, GazetteerEntry};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{gazetteer::entry, *};

fn composer(from: &str, to: &str) -> Target {
    world(to).with_names_in(from.parse().unwrap()).with_sources(&[Source::Composed]).unwrap()
}

/// Every pair of syllables but the last, in a frame on each side. A `*` stands for the two.
fn pairs(syllables: &[(&str, &str)], frames: [&str; 2], to: &str) -> Vec<GazetteerEntry> {
    let mut entries = Vec::new();
    for (first, second) in syllables.iter().flat_map(|a| syllables.iter().map(move |b| (a, b))) {
        let mut letters = first.1.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        let stem: String = capital.chain(letters).chain(second.1.chars()).collect();
        let name = frames[0].replace('*', &[first.0, second.0].concat());
        entries.push(entry(&name, to, &frames[1].replace('*', &stem), None));
    }
    entries.pop();
    entries
}

const CYRILLIC: [(&str, &str); 7] = [
    ("ха", "cha"),
    ("шо", "scho"),
    ("ву", "wu"),
    ("ле", "le"),
    ("ми", "mi"),
    ("цу", "zu"),
    ("жа", "scha"),
];
const HAN: [(&str, &str); 7] = [
    ("安", "an"),
    ("宁", "ning"),
    ("福", "fu"),
    ("泰", "tai"),
    ("华", "hua"),
    ("林", "lin"),
    ("康", "kang"),
];

#[test]
fn accents_are_left_out_where_the_map_leaves_them_out() {
    let words =
        [("Đo", "Do"), ("Bì", "Bi"), ("Lộ", "Lo"), ("Hà", "Ha"), ("Mỹ", "My"), ("Tứ", "Tu")];
    let known = words.iter().flat_map(|a| words.iter().map(move |b| (a, b))).map(|(a, b)| {
        entry(&format!("Xã {} {}", a.0, b.0), "en", &format!("{} {} Commune", a.1, b.1), None)
    });
    let target = composer("vi", "en").with_gazetteer(known.skip(1));
    assert_eq!(target.translate("Xã Đo Đo").best.unwrap().text, "Do Do Commune");
}

/// The expected spellings are those of each language's standard.
#[test]
fn without_pairs_a_name_is_spelt_by_its_languages_standard() {
    for (from, name, to, expected) in [
        ("zh", "白云路", "en", "Baiyun Road"),
        ("zh", "长安街", "en", "Chang'an Street"),
        ("zh", "白云", "ru", "Байюнь"),
        ("yue", "大安街", "en", "Tai On Street"),
        ("ja", "さっぽろ駅", "en", "Sapporo Station"),
        ("ja", "しんじゅく", "ru", "Синдзюку"),
        ("ko", "왕십리로", "en", "Wangsimni-ro"),
        ("ru", "улица Юбилейная", "en", "Yubileynaya Street"),
        ("uk", "Згурівка", "en", "Zghurivka"),
        ("bg", "Търговище", "en", "Targovishte"),
        ("sr", "Ћуприја", "de", "Ćuprija"),
        ("el", "Λευκάδα", "en", "Lefkada"),
        ("hy", "Երևան", "en", "Yerevan"),
        ("ka", "ქუთაისი", "en", "Kutaisi"),
        ("hi", "रामनगर", "en", "Ramnagar"),
        ("hi", "जबलपुर", "en", "Jabalpur"),
        ("hi", "पटना", "en", "Patna"),
    ] {
        assert_eq!(composer(from, to).translate(name).best.unwrap().text, expected);
    }
}

#[cfg(feature = "atlas")]
#[test]
fn the_position_tells_how_han_characters_are_read() {
    let english = world("en").with_sources(&[Source::Composed]).unwrap();
    for (position, expected) in
        [((35.7, 139.7), "Ueno"), ((31.2, 121.5), "Shangye"), ((22.3, 114.2), "Sheung Ye")]
    {
        assert_eq!(english.translate_at("上野", at(position)).best.unwrap().text, expected);
    }
}

#[test]
fn a_map_teaches_its_generic_words() {
    let english = composer("zh", "en").with_gazetteer(pairs(&HAN, ["*路", "* Rd."], "en"));
    assert_eq!(translation(&english, "白云路").unwrap(), "Baiyun Rd.");
    let french = composer("zh", "fr").with_gazetteer(pairs(&HAN, ["*路", "Rue *"], "fr"));
    assert_eq!(french.translate("白云路").best.unwrap().text, "Rue Baiyun");
}

#[test]
fn a_map_teaches_its_spelling_and_word_order() {
    let german =
        composer("ru", "de").with_gazetteer(pairs(&CYRILLIC, ["улица *", "* Straße"], "de"));
    assert_eq!(translation(&german, "улица Жажа").unwrap(), "Schascha Straße");
}

#[test]
fn spelling_is_learnt_between_any_two_scripts() {
    let syllables = [
        ("κα", "ка"),
        ("λο", "ло"),
        ("μι", "ми"),
        ("νε", "не"),
        ("ρα", "ра"),
        ("το", "то"),
        ("δι", "ди"),
    ];
    let russian = composer("el", "ru").with_gazetteer(pairs(&syllables, ["*", "*"], "ru"));
    assert_eq!(translation(&russian, "Διδι").unwrap(), "Диди");
}

#[test]
fn a_known_name_is_used_again_inside_a_longer_one() {
    let english = composer("yue", "en").with_gazetteer([entry("九龍", "en", "Kowloon", None)]);
    assert_eq!(english.translate("九龍公園").best.unwrap().text, "Kowloon Park");
}

#[test]
fn junk_among_the_pairs_does_not_spoil_the_rest() {
    let junk = [
        ("ми ми", "+7 495 555 0100"),
        ("Хаву", "Zum Goldenen Hirschen"),
        ("Шоле", "сарай"),
        ("!", "?"),
    ];
    let junk = junk.map(|(name, translation)| entry(name, "de", translation, None));
    let german = composer("ru", "de").with_gazetteer(junk).with_gazetteer(pairs(
        &CYRILLIC,
        ["*", "*"],
        "de",
    ));
    assert_eq!(translation(&german, "Жажа").unwrap(), "Schascha");
}

#[test]
fn a_few_pairs_are_too_few_to_judge_a_spelling() {
    let few = pairs(&CYRILLIC, ["*", "*"], "pl").into_iter().take(4);
    let answer = composer("ru", "pl").with_gazetteer(few).translate("Хаха");
    assert_eq!(answer.status, AnswerStatus::TooUncertain);
}

#[test]
fn the_order_of_the_pairs_changes_nothing() {
    let known = pairs(&HAN, ["*路", "* Road"], "en");
    let answer = |known: Vec<_>| composer("zh", "en").with_gazetteer(known).translate("白云路");
    assert_eq!(answer(known.iter().rev().cloned().collect()), answer(known));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_pairs_give_confidences_between_0_and_1(
        known in prop::collection::vec(("[山田ヶ々ーッんゃ서울로абві'ाकเก (;/）1-]{1,9}|\\PC{1,60}", "[a-eA-E ŌЖ'(.-]{1,12}|\\PC{1,99}"), 0..120),
        to in prop::sample::select(&["en", "ru", "ja"][..]),
    ) {
        let (asked, given) = known.split_at(known.len() / 4);
        let target = world(to).with_gazetteer(given.iter().map(|(name, text)| entry(name, to, text, None)));
        for (name, text) in asked {
            for found in target.candidates(name, None).into_iter().chain(target.candidates(text, None)) {
                prop_assert!((0.0..=1.0).contains(&found.confidence.unwrap()), "{:?}", found);
            }
        }
    }
}

#[test]
fn a_name_that_is_one_generic_word_is_not_cut_before_a_shorter_one() {
    let best = composer("zh", "en").translate("火车站").best.unwrap();
    assert_eq!(best.text, "Railway Station");
}
