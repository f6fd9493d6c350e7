//! Finds the words of a tag that has lost its spaces, where that can be known.

use super::{
    english::{self, Kind},
    glossary::{Role, entries_of},
    language::HEAD_FIRST,
};

/// A generic word shorter than this ends or starts many proper names.
const MIN_GENERIC: usize = 4;
/// What is left beside it must be long enough to be a name.
const MIN_REST: usize = 4;

pub fn is_filler(word: &str) -> bool {
    entries_of(word).iter().any(|entry| entry.role == Role::Filler)
}

/// Where the words of `tag`, which is in lower case, start, but for the first. `has_generic`
/// says that the name which it translates has a generic word, as Cambridge and Newport have not.
pub fn word_starts(tag: &str, language: &str, has_generic: bool) -> Vec<usize> {
    let is_english = language == "en";
    let is_generic = |word: &str| {
        let suits = |role: Role| matches!(role, Role::Head | Role::Rank);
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
        let is_sure = |word: &english::Word| {
            let is_inside = word.letters.start > 0 && word.letters.end < tag.len();
            word.letters.len() >= MIN_GENERIC
                || (word.kind == Kind::Joining && is_inside)
                || (word.kind == Kind::Common && word.letters.len() > 2)
        };
        let covered: usize =
            words.iter().filter(|word| is_sure(word)).map(|word| word.letters.len()).sum();
        let is_named = has_generic
            || words
                .iter()
                .any(|word| word.kind == Kind::Joining || is_generic(&tag[word.letters.clone()]));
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
