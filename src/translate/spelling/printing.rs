//! Makes a tag fit to print. Sites strip tags of their capitals and spaces, and people add stress marks.

use unicode_normalization::UnicodeNormalization;

use super::{
    english::{self, EnglishKind},
    generic_words::{WordRole, entries_of},
    language::HEAD_FIRST,
    profile::TagProfile,
};
use crate::names::Script;

/// `own` is the tag's profile, `name` is that of what it translates, and `language` the target's code.
pub fn ready_to_print(tag: &str, own: &TagProfile, name: &TagProfile, language: &str) -> String {
    let (mut text, mut last) = (String::with_capacity(tag.len()), ' ');
    for letter in tag.nfc() {
        // No Cyrillic vowel is written with an acute, but to show where the stress falls.
        if !(letter == '\u{301}' && ('\u{400}'..'\u{530}').contains(&last)) {
            text.push(letter);
        }
        last = letter;
    }
    // "incense" is as good as "Incense", and was never a name.
    if text.contains(char::is_uppercase) || own.form.is_common_word {
        return text;
    }
    if !text.contains(' ') && own.script == Script::LATIN {
        let starts = word_starts(&text, language, name.form.is_place_like);
        starts.into_iter().rev().for_each(|start| text.insert(start, ' '));
    }
    // Languages in Cyrillic give only the first word of a name its capital for sure.
    let mut printed = String::with_capacity(text.len());
    for (at, word) in text.split_inclusive([' ', '-']).enumerate() {
        let is_small = at > 0 && (is_filler(word) || word >= "Ͱ");
        let mut letters = word.chars();
        match letters.next().filter(|&first| !is_small && !('ა'..='ჿ').contains(&first)) {
            Some(first) => printed.extend(first.to_uppercase().chain(letters)),
            None => printed.push_str(word),
        }
    }
    printed
}

/// A generic word shorter than this ends or starts many proper names.
const MIN_GENERIC: usize = 4;
/// What is left beside it must be long enough to be a name.
const MIN_REST: usize = 4;

fn is_filler(word: &str) -> bool {
    entries_of(word).iter().any(|entry| entry.role == WordRole::Filler)
}

/// Where the words of `tag`, which is in lower case, start, but for the first. `has_generic`
/// says that the name which it translates has a generic word, as Cambridge and Newport have not.
fn word_starts(tag: &str, language: &str, has_generic: bool) -> Vec<usize> {
    let is_english = language == "en";
    let is_generic = |word: &str| {
        let suits = |role: WordRole| matches!(role, WordRole::Head | WordRole::Rank);
        word.len() >= MIN_GENERIC
            && (word.is_ascii() || !is_english)
            && entries_of(word).iter().any(|one| suits(one.role) && (one.is_english || !is_english))
    };
    if !tag.chars().all(char::is_lowercase) || english::is_english_word(tag) {
        return Vec::new();
    }
    let mut starts = Vec::new();
    if is_english && tag.is_ascii() {
        // Short words are found anywhere, so they count only between long ones.
        let words = english::words(tag.as_bytes());
        let is_sure = |word: &english::EnglishWord| {
            let is_inside = word.letters.start > 0 && word.letters.end < tag.len();
            word.letters.len() >= MIN_GENERIC
                || (word.kind == EnglishKind::Joining && is_inside)
                || (word.kind == EnglishKind::Common && word.letters.len() > 2)
        };
        let covered: usize =
            words.iter().filter(|word| is_sure(word)).map(|word| word.letters.len()).sum();
        let is_named = has_generic
            || words.iter().any(|word| {
                word.kind == EnglishKind::Joining || is_generic(&tag[word.letters.clone()])
            });
        if covered == tag.len() && is_named {
            return words.iter().rev().skip(1).map(|word| word.letters.start).collect();
        }
        let mut cuts = MIN_REST..tag.len();
        starts.extend(cuts.find(|&at| has_generic && is_generic(&tag[at..])));
    }
    if (is_english || HEAD_FIRST.contains(&language)) && starts.is_empty() {
        let is_head = |&at: &usize| {
            tag.get(..at).is_some_and(is_generic)
                && (has_generic || (is_english && tag[at..].starts_with("of")))
        };
        starts.extend((1..=tag.len().saturating_sub(MIN_REST)).rfind(is_head));
        let joining = match language {
            "en" => &["of"][..],
            "fr" => &["du", "de"],
            "it" => &["della", "del", "di"],
            _ => &["de"],
        };
        let after = |&start: &usize| {
            let word = joining.iter().find(|word| tag[start..].starts_with(**word))?;
            Some(start + word.len()).filter(|end| end + MIN_REST <= tag.len())
        };
        let end = starts.first().and_then(after);
        starts.extend(end);
    }
    starts
}
