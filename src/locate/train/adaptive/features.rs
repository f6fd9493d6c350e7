//! What the weighting network is told about a term. Nothing here depends on the post that the term is in, so
//! the weighting network's answer can be stored.

use fearless_simd::{f32x4, f32x8, f32x16, prelude::*};

use super::{
    postings::{Postings, Term},
    tally::TermSummary,
};
use crate::lanes::{Block, BlockPair, ln};

/// Each feature's rough mean, and one over its standard deviation, in the order of [`features`]. They only
/// bring the network's inputs to about ±2, and its first layer makes up for any error in them.
pub(super) const MEANS: [Block; 2] = [
    Block([3.5, 0.3, 0.6, 0.5, 0.35, 0.3, 3.0, 1.5, 4.5, 2.2, 1.5, 0.3, 0.15, 2.0, 0.2, 0.1]),
    Block([
        0.12, 0.3, 0.02, 40.0, 25.0, 45.0, 180.0, 0.15, 0.15, 0.1, 6.0, 0.15, 0.3, 0.8, 0.05, 0.0,
    ]),
];
pub(super) const SCALES: [Block; 2] = [
    Block([0.5, 2.5, 0.8, 1.2, 2.0, 3.0, 1.5, 0.7, 1.2, 2.5, 0.6, 1.5, 3.0, 0.4, 2.0, 3.0]),
    Block([3.0, 3.0, 3.0, 0.12, 0.04, 0.07, 0.018, 3.0, 3.0, 3.0, 0.35, 3.0, 2.2, 2.5, 3.0, 3.0]),
];

/// Keeps the logarithm of a lift finite where no two authors are near each other.
const LIFT_FLOOR: f32 = 0.3;
/// One author shows no lift. Such a term ranks as one with a slight lift does.
const LONE_RANK: f32 = 0.15;

/// How a term is spelled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TermShape {
    bytes: u8,
    is_prefix: bool,
    is_pair: bool,
    is_ascii: bool,
    has_digit: bool,
    pub has_mention: bool,
}

impl TermShape {
    pub fn of_word(word: &str) -> Self {
        Self {
            bytes: word.len().min(20) as u8,
            is_ascii: word.is_ascii(),
            has_digit: word.bytes().any(|byte| byte.is_ascii_digit()),
            has_mention: word.starts_with('@'),
            ..Self::default()
        }
    }

    /// `words` has the shape of each word of the vocabulary.
    #[inline]
    pub fn of(term: Term, words: &[Self], postings: &Postings) -> Self {
        match term {
            Term::Prefix(_) => {
                Self { is_prefix: true, ..Self::of_word(postings.spelling(term)[0]) }
            }
            Term::Word(word) => words[word as usize],
            Term::Pair(first, second) => {
                let (first, second) = (words[first as usize], words[second as usize]);
                Self {
                    bytes: first.bytes + second.bytes,
                    is_prefix: false,
                    is_pair: true,
                    is_ascii: first.is_ascii & second.is_ascii,
                    has_digit: first.has_digit | second.has_digit,
                    has_mention: first.has_mention | second.has_mention,
                }
            }
        }
    }
}

/// Statistics of a shorter term inside this one: a word's prefix, or one of a pair's words. With these
/// the network can tell a name from a chance pairing, and avoid counting a word twice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Constituent {
    authors: f32,
    narrow_lift: f32,
    wide_lift: f32,
    capitalised: f32,
}

impl Constituent {
    pub const NONE: Self =
        Self { authors: 0.0, narrow_lift: 1.0, wide_lift: 1.0, capitalised: 0.0 };

    #[inline(always)]
    pub fn of<S: Simd>(simd: S, summary: &TermSummary) -> Self {
        let (lifts, authors) = (lifts(simd, summary), summary.authors());
        Self {
            authors,
            narrow_lift: lifts[1],
            wide_lift: lifts[3],
            capitalised: summary.style[2] / authors.max(1.0),
        }
    }
}

/// For each kernel, how much nearer two of the term's authors are than chance.
#[inline(always)]
fn lifts<S: Simd>(simd: S, summary: &TermSummary) -> f32x4<S> {
    let pairs = summary.authors() * (summary.authors() - 1.0);
    if pairs < 1.0 {
        return f32x4::splat(simd, 1.0);
    }
    f32x4::load_array(simd, summary.nearness).max(0.0).mul_add(pairs.recip(), LIFT_FLOOR)
}

/// A post keeps the terms that rank highest.
#[inline(always)]
pub(super) fn rank<S: Simd>(simd: S, summary: &TermSummary) -> f32 {
    if summary.authors() < 1.5 {
        return LONE_RANK;
    }
    let lifts = lifts(simd, summary).max(1.0);
    (lifts[0] * lifts[1] * lifts[2] * lifts[3]).ln() / 4.0
}

#[inline(always)]
pub(super) fn features<S: Simd>(
    simd: S,
    summary: &TermSummary,
    shape: TermShape,
    constituents: [Constituent; 2],
) -> BlockPair {
    let authors = summary.authors();
    let style = f32x8::load_array(simd, summary.style) * authors.recip();
    let lifts = lifts(simd, summary);
    // The rarer word of a pair first, since it usually says more than their order does.
    let swapped =
        constituents[1].authors > 0.0 && constituents[1].authors < constituents[0].authors;
    let (rarer, commoner) =
        (constituents[usize::from(swapped)], constituents[usize::from(!swapped)]);
    let logged = [
        authors,
        style[1],
        lifts[0],
        lifts[1],
        lifts[2],
        lifts[3],
        (summary.self_nearness[1] / authors).max(1.0),
        ((summary.nearness[0] + summary.self_nearness[0]) / (authors * authors)).max(1.0),
        (summary.self_nearness[0] / authors).max(1.0),
        (summary.self_nearness[2] / authors).max(1.0),
        (rarer.authors / authors).max(1.0),
        rarer.narrow_lift,
        rarer.wide_lift,
        (commoner.authors / authors).max(1.0),
        commoner.narrow_lift,
        commoner.wide_lift,
    ];
    let flag = |flag: bool| f32::from(u8::from(flag));
    let plain = [
        authors.recip(),
        style[2],
        style[3],
        style[4],
        style[5],
        style[6],
        style[7],
        rarer.capitalised,
        commoner.capitalised,
        flag(swapped),
        shape.bytes.into(),
        flag(shape.is_prefix),
        flag(shape.is_pair),
        flag(shape.is_ascii),
        flag(shape.has_digit),
        flag(shape.has_mention),
    ];
    let (logged, plain) = (ln(f32x16::load_array(simd, logged)), f32x16::load_array(simd, plain));
    BlockPair::new(logged, plain)
}
