//! Is this run of words a place here?
//!
//! A match has a few dozen sparse features, and each is hashed to a row of numbers. The rows are summed,
//! rectified, and summed again into two scores: that the match is a place, and that it only points to
//! one, as in "Haitian" or "Toronto Police". Cues such as "in", titles and endings are features like any
//! other, so they need no lists.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, i8x16, i16x8, prelude::*, u64x2};

use super::{Findings, Mention, NameMatch, PlaceFinder, referent::CITY, usage::Usage};
use crate::{
    learn::softmax,
    names::{Case, Gap, Spelling, Token},
};

/// The number of rows.
pub const ROWS: usize = 49_152;
/// The numbers in a row.
pub const WIDTH: usize = 8;
/// The sums that are not rectified.
pub const LINEAR: usize = 2;
/// Twice the weight of each sum in the two scores. Fitting these too gains nothing.
pub const OUTPUTS: [[i8; WIDTH]; 2] = [[2, 0, 2, -2, 2, -2, 1, -2], [0, 2, -1, -2, 1, 1, 2, -2]];
/// A stored number is this many times a weight.
pub const STEPS_PER_UNIT: f32 = 64.0;
/// The features of a match.
pub const FEATURES: usize = 33;
/// The first so many tell which name it is. Fitting often hides them, so that unseen names do well too.
pub const NAME_FEATURES: usize = 2;

/// A match that is less likely than this to be a place, or to point to one, is no mention.
const NEGLIGIBLE: f32 = 0.04;
/// For a local place that is smaller than this, a town of 50,000, the features hide its kind and size.
const WELL_KNOWN_SIZE: f32 = 11.0;

/// The rows, a signed byte for each number.
#[derive(Clone, Copy)]
pub struct Recogniser<'a>(&'a [[u8; WIDTH]; ROWS]);

impl<'a> Recogniser<'a> {
    /// `None` unless there are just enough bytes.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks() else { return None };
        rows.try_into().ok().map(Self)
    }

    /// The probabilities that the match is a place, and that it only points to one.
    #[inline]
    pub fn probabilities(self, rows: &[u16; FEATURES]) -> [f32; 2] {
        let mut sums = dispatch!(Level::baseline(), simd => {
            let mut sums = i16x8::splat(simd, 0);
            for &row in rows {
                let row = u64::from_ne_bytes(self.0[usize::from(row).min(ROWS - 1)]);
                let bytes: i8x16<_> = u64x2::from_slice(simd, &[row, 0]).bitcast();
                // Each byte twice over, and then the sign in place of one.
                sums += bytes.zip_low(bytes).bitcast::<i16x8<_>>() >> 8;
            }
            sums.to_array()
        });
        sums[LINEAR..].iter_mut().for_each(|sum| *sum = (*sum).max(0));
        let mut scores = OUTPUTS.map(|weights| {
            let terms =
                sums.iter().zip(weights).map(|(&sum, weight)| i32::from(sum) * i32::from(weight));
            terms.sum::<i32>() as f32 / (2.0 * STEPS_PER_UNIT)
        });
        softmax(&mut scores, |score| score, 0.0);
        scores
    }
}

/// Makes mentions of the likeliest matches that do not overlap.
#[inline(never)]
pub(super) fn recognise(finder: &PlaceFinder<'_>, found: &mut Findings) {
    for at in 0..found.matches.len() {
        let [place, pointer] =
            finder.weights.recogniser.probabilities(&feature_rows(finder, found, at));
        if place + pointer < NEGLIGIBLE {
            continue;
        }
        // A pointer counts for less, so that "Toronto" does not displace "Toronto Islands".
        let merit = |mention: &Mention| mention.place + 0.5 * mention.pointer;
        let (new, start) = (Mention::new(at, place, pointer), found.matches[at].span.start);
        let overlaps = |old: &&Mention| found.matches[old.found].span.end > start;
        let rivals = found.mentions.iter().rev().take_while(overlaps);
        if rivals.clone().all(|old| merit(old) < merit(&new)) {
            found.mentions.truncate(found.mentions.len() - rivals.count());
            found.mentions.push(new);
        }
    }
}

/// The row of each feature of one match.
#[inline]
pub(crate) fn feature_rows(
    finder: &PlaceFinder<'_>,
    found: &Findings,
    at: usize,
) -> [u16; FEATURES] {
    let (own, tokens) = (&found.matches[at], &found.tokens[..]);
    let (first, last) = (&tokens[own.tokens.start], &tokens[own.tokens.end - 1]);
    let neighbour = |at: usize| tokens.get(at).map_or(Neighbour::EDGE, Neighbour::of);
    let [before, second_before] = [1, 2].map(|back| neighbour(own.tokens.start.wrapping_sub(back)));
    let [after, second_after] = [0, 1].map(|on| neighbour(own.tokens.end + on));
    let [left, right] = [own.tokens.start.wrapping_sub(1), own.tokens.end].map(|at| {
        tokens.get(at).map_or(Usage::default(), |token| finder.weights.usage.of(token.spelling))
    });

    let record = &own.record;
    let is_obscure = record.is_local && record.ln_population < WELL_KNOWN_SIZE;
    let known = |value: u8| if is_obscure { u8::MAX } else { value };
    let (kind, size) = (known(record.kind as u8), known(record.size() as u8));
    let (renown, coarse_size) =
        (known((2.0 * record.ln_names) as u8), known((record.prominence() / 3.0) as u8));
    let (form, has_affix) = (own.entry.form() as u8, u8::from(own.affix.len() > 0));
    let (gap, case) = (first.gap as u8, first.case as u8 * 8 + last.case as u8);
    let (words, letters) = (own.tokens.len().min(4) as u8, own.name.len().min(12) as u8);
    let is_phrase = u8::from(words > 1 && first.case != Case::Lone);
    let Usage { lower, capital, class } = own.usage;
    let (style, small_word) = surroundings(tokens, own);
    let opens = u8::from(first.gap >= Gap::Stop || first.gap == Gap::Quote);
    let written =
        if has_affix == 1 { finder.weights.usage.of(last.spelling) } else { Usage::default() };
    let is_tag_of_words =
        first.in_hashtag && own.affix.len() > 3 && finder.weights.usage.of(own.affix).lower > 0;
    let [touches_before, touches_after] =
        [gap, after.gap].map(|gap| u8::from(gap <= Gap::Space as u8));
    let AdjacentMatches { previous, next, overlap } = AdjacentMatches::of(&found.matches, at);

    let values: [u64; FEATURES] = [
        own.name.key(),
        own.name.key() ^ pack([case, opens]),
        before.key ^ pack([touches_before]),
        after.key ^ pack([touches_after]),
        before.key ^ second_before.key.rotate_left(21),
        after.key ^ second_after.key.rotate_left(21),
        second_before.key,
        second_after.key,
        own.affix.key() ^ small_word.rotate_left(21),
        small_word ^ pack([form, has_affix]),
        pack([kind, size]),
        pack([
            found.is_english.into(),
            u8::from(tokens.len() > 7),
            form,
            has_affix,
            u8::from(letters < 4),
        ]),
        pack([form, own.entry.shape() as u8, has_affix, case, coarse_size]),
        pack([renown, size / 2]),
        pack([case, style, opens]),
        pack([words, letters, case]),
        pack([lower, capital, case, is_phrase]),
        pack([coarse_size, lower, capital, is_phrase, first.case as u8 / 4]),
        pack([class, coarse_size, kind]),
        pack([own.namesakes.len().ilog2() as u8, coarse_size]),
        own.affix.key(),
        pack([has_affix, written.lower, written.capital, written.class, u8::from(is_tag_of_words)]),
        pack([
            own.affix.len().min(6) as u8,
            letters,
            form,
            words.min(2),
            last.gap.min(Gap::Dash) as u8 * is_phrase,
        ]),
        pack([overlap, words, u8::from(first.case == Case::Lone), coarse_size / 2]),
        pack([previous, gap, known(record.kind.level().unwrap_or(4) as u8), form]),
        pack([next, after.gap, is_obscure.into()]),
        pack([gap, after.gap, before.case / 8, after.case / 8]),
        pack([
            before.case,
            left.lower / 2,
            left.capital / 2,
            touches_before,
            style,
            u8::from(before.gap >= Gap::Stop as u8),
        ]),
        pack([after.case, right.lower / 2, right.capital / 2, touches_after, style]),
        pack([
            second_before.case,
            before.case,
            first.case as u8,
            after.case,
            second_after.case,
            touches_before,
            touches_after,
        ]),
        pack([left.class, before.case, gap, class]),
        pack([right.class, after.case, after.gap, class]),
        pack([
            first.in_hashtag.into(),
            has_affix,
            u8::from(first.gap == Gap::Joined),
            u8::from(after.gap == 0),
            first.case as u8,
        ]),
    ];
    std::array::from_fn(|feature| row(feature, values[feature]))
}

#[inline(always)]
fn pack<const N: usize>(parts: [u8; N]) -> u64 {
    parts.into_iter().fold(0, |packed, part| packed << 8 | u64::from(part))
}

/// Each group of features has rows of its own, so that a word which fitting never saw does not read the
/// strong weights of a common feature. These are the groups' first features and first rows.
const GROUPS: [(usize, usize); 5] =
    [(0, 0), (NAME_FEATURES, 11_000), (4, 25_000), (10, 39_000), (FEATURES, ROWS)];

/// For each feature, an arbitrary salt, the number of rows in its group, and the first of them.
const HASHING: [[u64; 3]; FEATURES] = {
    let (mut hashing, mut feature, mut group) = ([[0; 3]; FEATURES], 0, 0);
    while feature < FEATURES {
        group += (GROUPS[group + 1].0 == feature) as usize;
        let (first, end) = (GROUPS[group].1 as u64, GROUPS[group + 1].1 as u64);
        let salt = (feature as u64 + 1).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (hashing[feature], feature) = ([salt, end - first, first], feature + 1);
    }
    hashing
};

/// Multiplicative hashing.
#[inline(always)]
fn row(feature: usize, value: u64) -> u16 {
    let [salt, rows, first] = HASHING[feature];
    let hash = (value ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    (first + ((hash * rows) >> 32)) as u16
}

/// A token near a match.
#[derive(Clone, Copy)]
struct Neighbour {
    key: u64,
    case: u8,
    gap: u8,
}

impl Neighbour {
    /// What lies past either end of the text.
    const EDGE: Self = Self { key: 0, case: 8, gap: Gap::Start as u8 };

    /// All numbers are one word.
    #[inline(always)]
    fn of(token: &Token) -> Self {
        let key = if token.case == Case::Digits { 1 << 40 } else { token.spelling.key() };
        Self { key, case: token.case as u8, gap: token.gap as u8 }
    }
}

/// Two things about the words around a match. The first is how many have a capital and how many long ones
/// have none, since in a headline a capital says nothing. The second is a short word in lower case, which
/// hints at the language.
#[inline(always)]
fn surroundings(tokens: &[Token], own: &NameMatch) -> (u8, u64) {
    const REACH: usize = 5;
    let before = &tokens[own.tokens.start.saturating_sub(REACH)..own.tokens.start];
    let (mut capitals, mut long, mut small_word) = (0, 0, Spelling::default());
    let after = &tokens[own.tokens.end..tokens.len().min(own.tokens.end + REACH)];
    after.iter().rev().chain(before).for_each(|token| {
        let (is_lower, len) = (token.case == Case::Lower, token.spelling.len());
        capitals += u8::from(token.is_capitalised() & (token.gap < Gap::Stop));
        long += u8::from(is_lower & (len > 3));
        small_word =
            select_unpredictable(is_lower & matches!(len, 2 | 3), token.spelling, small_word);
    });
    (3 * capitals.div_ceil(2).min(2) + long.div_ceil(2).min(2), small_word.key())
}

/// The other matches next to one.
#[derive(Default)]
struct AdjacentMatches {
    /// For those that end just before it and start just after it: 0 for none, then 1 for a small place, 2
    /// for a city, 3 for a county, 4 for a state and 5 for a country.
    previous: u8,
    next: u8,
    /// 1 if a longer name holds it, and 2 if a prominent name crosses it.
    overlap: u8,
}

impl AdjacentMatches {
    #[inline(always)]
    fn of(matches: &[NameMatch], at: usize) -> Self {
        const REACH: usize = 5;
        let (own, mut beside) = (&matches[at].tokens, Self::default());
        for other in &matches[at.saturating_sub(REACH)..matches.len().min(at + REACH + 1)] {
            let (theirs, is_city) = (&other.tokens, other.record.prominence() >= CITY);
            let rank = other
                .record
                .kind
                .level()
                .map_or(1 + u8::from(is_city), |level| 6 - level.max(1) as u8);
            if theirs.end == own.start {
                beside.previous = beside.previous.max(rank);
            } else if theirs.start == own.end {
                beside.next = beside.next.max(rank);
            } else if theirs.start <= own.start && own.end <= theirs.end && theirs != own {
                beside.overlap |= 1;
            } else if theirs.start < own.end
                && own.start < theirs.end
                && (theirs.start < own.start || own.end < theirs.end)
                && is_city
            {
                beside.overlap |= 2;
            }
        }
        beside
    }
}
