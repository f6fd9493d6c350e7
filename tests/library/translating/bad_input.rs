use geolect::{AnswerStatus, Error, Language, PhotoSet};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

#[test]
fn each_name_that_is_not_translated_says_why() {
    let target = namesakes().with(2, "貓空|纜車").into("en");
    assert_eq!(target.translate("九份").status, AnswerStatus::UnknownName);
    assert_eq!(target.translate(" ! ").status, AnswerStatus::UnknownName);
    assert_eq!(target.translate("貓空").status, AnswerStatus::NoCandidate);
    assert_eq!(target.translate("剝皮寮").status, AnswerStatus::TooUncertain);
}

#[test]
fn a_cycle_in_the_hierarchy_is_spelt_out() {
    let mine = |names| TagTranslator::miner().hierarchy(nested(names)).mine(namesakes().0);
    let message = mine(&["萬華", "台北", "台灣", "臺北"]).unwrap_err().to_string();
    assert!(message.contains("cycle") && message.contains("台北 lies in 台灣"), "{message}");
    assert!(!message.contains("萬華"), "{message}");
    assert!(mine(&["臺北", "台北", "台灣"]).is_ok());
}

#[test]
fn a_region_may_lie_in_one_of_its_own_name() {
    let mut luxembourg = nested(&["Luxembourg", "Canton", "Luxembourg"]);
    luxembourg.add("Luxembourg", None);
    let hierarchies = [
        (nested(&["New York", "New York"]), 1),
        (nested(&["New York", "New York County", "New York", "United States"]), 3),
        (luxembourg, 2),
    ];
    for (hierarchy, regions) in hierarchies {
        let translator = TagTranslator::miner().hierarchy(hierarchy).mine(namesakes().0).unwrap();
        assert_eq!(translator.info().regions, regions);
    }
}

#[test]
fn a_region_may_have_several_parents() {
    let mut hierarchy = nested(&["中央区", "東京", "日本"]);
    hierarchy.add("中央区", Some("大阪"));
    hierarchy.add("大阪", Some("日本"));
    assert_eq!(
        TagTranslator::miner().hierarchy(hierarchy).mine(namesakes().0).unwrap().info().regions,
        4
    );
}

#[test]
fn a_malformed_or_unknown_language_is_refused_by_name() {
    for tag in ["", "e", "en_US", "english", "en--US", "zh-Hant-", "日本語"] {
        let message = tag.parse::<Language>().unwrap_err().to_string();
        assert!(message.contains(&format!("{tag:?} is not a BCP 47 tag")), "{message}");
    }
    for tag in ["jp", "en-Wxyz"] {
        let message = namesakes().mine().target(tag.parse().unwrap(), &[]).unwrap_err().to_string();
        assert!(message.contains(tag), "{message}");
    }
}

#[test]
fn a_minimum_confidence_must_be_a_probability() {
    for minimum in [-0.1, 1.1, f64::NAN] {
        assert!(namesakes().into("en").with_min_confidence(minimum).is_err());
    }
}

#[test]
fn nothing_to_mine_is_an_error() {
    assert!(matches!(
        TagTranslator::miner().mine(photos().with(3, " |").0),
        Err(Error::TooLittleData(_))
    ));
}

#[test]
fn a_photo_may_have_a_thousand_tags_and_no_more() {
    let tags = |count| (0..count).map(|number| format!("tag {number}"));
    let mut photos = PhotoSet::new();
    let refusal = photos.push(tags(1001), None, None).unwrap_err();
    assert_eq!(refusal.to_string(), "too many tags on one photo: the limit is 1000");
    photos.push(tags(1000), None, None).unwrap();
    let translator = TagTranslator::miner().mine_set(photos).unwrap();
    // In so long a list, a tag is paired only with the four on each side.
    assert_eq!((translator.info().photos, translator.info().pairs), (1, 4 * 1000 - 10));
}

#[test]
fn a_tag_on_every_photo_takes_room_in_proportion_to_the_photos() {
    let bytes = |count: usize| {
        let add = |photos: Photos, number| photos.with(1, &format!("台灣|place {number}"));
        (0..count).fold(photos(), add).mine().info().bytes
    };
    assert!(bytes(10_000) < 11 * bytes(1000));
}

#[test]
fn mining_can_be_cancelled() {
    let miner = TagTranslator::miner().on_progress(|_| std::ops::ControlFlow::Break(()));
    assert!(matches!(miner.mine(namesakes().0), Err(Error::Cancelled)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tags_get_confidences_between_0_and_1(
        tags in prop::collection::vec(
            "[a-z ]{0,90}|[a-hñ0-9 ]{1,9}|[一-乾々ヶのっゃー]{1,70}|[ぁ-ヿ]{1,9}|[가-낗]{1,40}|\\PC{0,12}|[ﷺ㍿🌴h]{1,70}",
            2..6,
        ),
        language in prop::sample::select(vec!["en", "ja", "ko", "zh-Hans", "de"]),
    ) {
        let target = photos().with(2, &format!("{}|tag", tags.join("|"))).into(language);
        for candidate in tags.iter().flat_map(|tag| target.candidates(tag, None)) {
            prop_assert!((0.0..=1.0).contains(&candidate.confidence.unwrap()), "{candidate:?}");
        }
    }
}
