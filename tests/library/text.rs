//! Equivalent spellings give the same answer, and no text gives a bad one.

use geolect::{GridModel, Post};
use proptest::{prelude::*, test_runner::RngSeed};
use unicode_normalization::UnicodeNormalization;

use crate::town::{assert_answers_are_finite, places, sample_model};

const WORDS: &[&str] = &[
    "Straße",
    "İstanbul",
    "ısparta",
    "café",
    "Việt",
    "Όλυμπος",
    "Москва́",
    "йошкар",
    "서울역",
    "がっこう",
    "東京",
    "ＡＢＣ",
    "ﬁnland",
    "ｶﾞｲﾄﾞ",
    "नई",
    "दिल्ली",
    "ঢাকা",
    "กรุงเทพ",
    "น้ำ",
    "القاهرة",
    "🗽",
    "@someone",
    "#Ærø",
    "x²",
    "harbour",
    "llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogochandthensomemoreletters",
];

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A model that knows each of [`WORDS`], in a place of its own.
fn polyglot() -> &'static GridModel {
    static MODEL: std::sync::LazyLock<GridModel> = std::sync::LazyLock::new(|| {
        let words: Vec<_> = WORDS
            .iter()
            .zip(0..)
            .map(|(&word, n)| (word, 50.0 + f64::from(n / 5), f64::from(n % 5)))
            .collect();
        GridModel::trainer().train(places(&words, 4)).unwrap()
    });
    &MODEL
}

fn forms(text: &str) -> [String; 6] {
    let wide = |letter: char| {
        if letter.is_ascii_graphic() {
            char::from_u32(letter as u32 + 0xfee0).unwrap()
        } else {
            letter
        }
    };
    let joined = text.chars().flat_map(|letter| [letter, '\u{200d}']).collect();
    [
        text.nfc().collect(),
        text.nfd().collect(),
        text.nfkd().collect(),
        text.to_uppercase(),
        text.chars().map(wide).collect(),
        joined,
    ]
}

#[test]
fn every_form_of_a_word_is_found_in_its_place() {
    for (word, n) in WORDS.iter().zip(0..) {
        for form in forms(word) {
            let location = polyglot().locate_within(&form, f64::INFINITY).unwrap().location;
            let home = crate::town::at(50.0 + f64::from(n / 5), f64::from(n % 5));
            let top = polyglot().posterior(&form).top_cells(1)[0].0.centre();
            assert!(top.distance_km(home) < 5.0, "{form} is at {location}");
        }
    }
}

#[test]
fn variant_spellings_in_a_post_are_one_word() {
    let spellings = [
        ("龙阳", "龍陽"),
        ("کاشان", "كاشان"),
        ("القاهرة", "القَاهِـــره"),
        ("أسوان", "اسوان"),
        ("יְרוּשָׁלַיִם", "ירושלים"),
        ("市ヶ谷", "市ケ谷"),
        ("Кам'янець", "Камʼянець"),
        ("fish & chips", "fish &amp;amp; chips"),
        ("Legoland™", "Legoland"),
    ];
    let flag = |code: &str| {
        let letters =
            code.bytes().chain([0x7f]).filter_map(|c| char::from_u32(0xe0000 + u32::from(c)));
        String::from_iter(['🏴'].into_iter().chain(letters))
    };
    let flags = [flag("gbsct"), flag("gbwls")];
    let texts = spellings.iter().map(|pair| pair.0).chain(flags.iter().map(String::as_str));
    let homes: Vec<_> = texts.zip(0..).map(|(text, n)| (text, 50.0, f64::from(n))).collect();
    let model = GridModel::trainer().train(places(&homes, 4)).unwrap();
    for (text, lat, lon) in homes {
        let found = model.posterior(text).top_cells(1)[0].0.centre();
        assert!(found.distance_km(crate::town::at(lat, lon)) < 5.0, "{text} is at {found}");
    }
    for (usual, variant) in spellings {
        let answer = |text| model.locate_within(text, f64::INFINITY).unwrap();
        assert_eq!(answer(variant), answer(usual), "{variant}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn equivalent_forms_of_a_text_give_the_same_answer(
        parts in prop::collection::vec((prop::sample::select(WORDS), "[ ,.!\n…’]{0,2}|[\\PC&&[^\u{345}\\p{Greek}]]{1,3}"), 0..30),
    ) {
        let text: String = parts.iter().flat_map(|(word, gap)| [word, gap.as_str()]).collect();
        for form in forms(&text) {
            prop_assert_eq!(polyglot().locate(&form), polyglot().locate(&text), "{:?} against {:?}", form, text);
        }
    }

    #[test]
    fn any_text_gives_a_finite_answer_or_none(text in "(?s)(.|\\pM|bridge |the |http://|www\\.|[@#]){0,200}") {
        assert_answers_are_finite(sample_model(), &text);
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn any_posts_train_or_are_refused(
        rows in prop::collection::vec(("(?s)(.|[ab ]){0,12}", -90.0..=90.0, -180.0..=180.0, prop::option::of(0..40u8)), 0..80),
        shrink in prop::sample::select(&[1.0, 1e-3, 1e-9][..]),
    ) {
        let posts = rows.iter().map(|(text, lat, lon, author)| Post {
            text: text.clone(),
            location: crate::town::at(lat * shrink, lon * shrink),
            author: author.map(|author| author.to_string()),
        });
        match GridModel::trainer().train(posts) {
            Ok(model) => rows.iter().for_each(|row| assert_answers_are_finite(&model, &row.0)),
            Err(error) => prop_assert!(matches!(error, geolect::Error::TooLittleData(_)), "{}", error),
        }
    }
}
