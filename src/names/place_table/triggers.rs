//! The quick test that spares most posts the search for names.
//!
//! A model's words are already split and hashed, so the test is on those keys. Whatever the search
//! forgives (accents, "St", endings) must then be listed here in advance.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::{
    Case, Commonness, Filter, NameForm, Side, Spelling, Tongue,
    affixes::written_forms,
    index::Variant,
    letters::{is_latin, plain_text},
    lexicon::{LEXICON, ORDINALS, SAME_WORDS},
};
use crate::{
    PlaceKind,
    text::{PREFIX_CHARS, Rules, hash, pair_key, prefix_key, split},
};

/// With more names than this, nearly every post has one, and the test would only add to its time.
const MAX_NAMES: usize = 300_000;
/// A post tries about 30 keys, so from one in 7 to one in 60 is searched in vain. A filter gets fewer
/// bits for each key as it outgrows the processor's cache.
const BITS_PER_KEY: RangeInclusive<usize> = 16..=40;
const WANTED_BITS: usize = 2 << 20;
/// A place's name is listed with every ending if it has about a thousand people.
const INFLECTED_FAME: f32 = 10.0;

/// Whether a post may name a place, from the keys of its words in order, and of its hashtags' prefixes.
#[inline(always)]
pub(crate) fn may_name(triggers: Filter<'_>, words: &[u64], tags: &[u64]) -> bool {
    let (mut found, mut previous) = (false, 0);
    for &key in words {
        found |= triggers.may_hold(key) | triggers.may_hold(pair_key(previous, key));
        previous = key;
    }
    found || tags.iter().any(|&key| triggers.may_hold(key))
}

/// The keys so far, and room to work.
#[derive(Default)]
pub(super) struct Triggers {
    keys: Vec<u64>,
    words: String,
    plain: String,
}

impl Triggers {
    /// `None` if there are too many names for a test to be of use.
    pub fn for_names(names: usize) -> Option<Self> {
        (names <= MAX_NAMES).then(Self::default)
    }

    pub fn add(&mut self, variant: &Variant<'_>) {
        if !is_worth_a_search(variant) {
            return;
        }
        let is_local =
            variant.record.side == Side::Inside && variant.record.kind <= PlaceKind::Neighbourhood;
        plain_text(variant.text, &mut self.plain);
        for text in
            [variant.text].into_iter().chain((self.plain != variant.text).then_some(&*self.plain))
        {
            split_into(text, &mut self.words);
            add_keys(&self.words, variant, is_local, &mut self.keys);
        }
    }

    pub fn finish(self) -> Vec<u8> {
        let bits =
            (WANTED_BITS / (self.keys.len() + 1)).clamp(*BITS_PER_KEY.start(), *BITS_PER_KEY.end());
        Filter::build(self.keys, bits)
    }
}

/// An ordinary word is searched for only where the place outshines it.
fn is_worth_a_search(variant: &Variant<'_>) -> bool {
    /// Where a script has capitals, a name that is as common without one is common as something else.
    const OUTSIDE_MARGIN: f32 = 12.0;
    let is_cased = !matches!(variant.tokens[0].case, Case::Caseless | Case::Lone);
    let Commonness { lower, capital } = variant.commonness;
    let is_far = variant.record.side == Side::Outside && is_cased && lower > 0 && lower >= capital;
    let is_word_too = variant.is_code() && lower > 2;
    !is_word_too && variant.promise() >= if is_far { OUTSIDE_MARGIN } else { -2.0 }
}

/// Replaces `out` with the words of `text` as a model sees them, with a space after each.
fn split_into(text: &str, out: &mut String) {
    out.clear();
    dispatch!(Level::new(), simd => split(simd, Rules::CURRENT, text, |word| {
        out.push_str(word.text());
        out.push(' ');
    }));
}

fn add_keys(words: &str, variant: &Variant<'_>, is_local: bool, keys: &mut Vec<u64>) {
    let mut each = words.split_terminator(' ');
    let Some(first) = each.next() else { return };
    let second = each.next();
    if is_local {
        // A hashtag is searched if it begins as a town's name does.
        let letters = words.chars().filter(|&letter| letter != ' ');
        keys.push(prefix_key(&letters.take(PREFIX_CHARS).collect::<String>()));
    }
    let mut add_first = |key: u64| match second {
        None => keys.push(key),
        Some(second) if variant.record.side == Side::Outside => {
            keys.push(pair_key(key, hash(second.as_bytes())))
        }
        Some(second) => same_words(second, |same| keys.push(pair_key(key, same))),
    };
    if second.is_some() && variant.record.side != Side::Outside {
        same_words(first, &mut add_first);
    } else {
        add_first(hash(first.as_bytes()));
    }
    let is_inflected = is_local
        && variant.record.fame() >= INFLECTED_FAME
        && variant.record.tongue != Tongue::ENGLISH;
    let is_own_name = variant.form == NameForm::Main || !is_latin(first);
    if is_inflected && is_own_name && (second.is_none() || !first.is_ascii()) {
        written_forms(first, |parts| add_first(joined(&parts)));
    }
    if second.is_some() && variant.tokens[0].case != Case::Lone {
        // As a hashtag, and "Hell's Kitchen" for Hells Kitchen.
        keys.push(joined(&words.split(' ').collect::<SmallVec<[&str; 8]>>()));
        keys.extend(
            first.strip_suffix('s').map(|owner| pair_key(hash(owner.as_bytes()), hash(b"s"))),
        );
    }
}

fn joined(parts: &[&str]) -> u64 {
    let mut bytes = SmallVec::<[u8; 64]>::new();
    parts.iter().for_each(|part| bytes.extend_from_slice(part.as_bytes()));
    hash(&bytes)
}

/// The keys of `word` and of each word that the search takes for it.
fn same_words(word: &str, mut each: impl FnMut(u64)) {
    each(hash(word.as_bytes()));
    if !word.starts_with(|first: char| first.is_ascii_digit())
        && LEXICON.get(Spelling::of(word)).usual.len() == 0
    {
        return;
    }
    let digits = word.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let number = digits
        .parse::<usize>()
        .ok()
        .or_else(|| Some(1 + ORDINALS.split(' ').position(|name| name == word)?));
    if let Some(number) = number {
        let digits = number.to_string();
        ["", "st", "nd", "rd", "th"]
            .into_iter()
            .for_each(|ending| each(joined(&[&digits, ending])));
        ORDINALS
            .split(' ')
            .nth(number.wrapping_sub(1))
            .into_iter()
            .for_each(|name| each(hash(name.as_bytes())));
    } else if let Some((_, same)) = SAME_WORDS
        .iter()
        .find(|(_, same)| same.contains(word) && same.split(' ').any(|one| one == word))
    {
        same.split(' ').for_each(|one| each(hash(one.as_bytes())));
    }
}
