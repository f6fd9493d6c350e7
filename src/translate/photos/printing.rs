//! Makes a tag fit to print. Sites strip tags of their capitals and spaces, and people add stress marks.

use unicode_normalization::UnicodeNormalization;

use crate::names::Script;
use crate::translate::spelling::{Profile, is_filler, word_starts};

/// `name` is what `tag` translates, and `language` the target's code.
pub fn ready_to_print(tag: &str, form: &Profile, name: &Profile, language: &str) -> String {
    let (mut text, mut last) = (String::with_capacity(tag.len()), ' ');
    for letter in tag.nfc() {
        // No Cyrillic vowel is written with an acute, but to show where the stress falls.
        if !(letter == '\u{301}' && ('\u{400}'..'\u{530}').contains(&last)) {
            text.push(letter);
        }
        last = letter;
    }
    // "incense" is as good as "Incense", and was never a name.
    if text.contains(char::is_uppercase) || form.form.is_common_word {
        return text;
    }
    if !text.contains(' ') && form.script == Script::LATIN {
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
