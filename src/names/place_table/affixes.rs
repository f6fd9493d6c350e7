//! Undoes the commonest changes that grammar makes to a name: "u Zagrebu", "в Москве", "بالرياض".
//!
//! The rules are not tied to a language. A wrong guess seldom spells a place, and the network knows
//! which matches were guessed.

use std::sync::LazyLock;

use super::{
    Spelling,
    letters::{Letter, units},
};
use crate::lanes::set_bits;

/// `written>plain`, with `-` on the side of the stem. A rule without `>` only removes.
const RULES: &str = "\
    -s -u -u>a -u>o -a -e -e>a -i -i>a -y>a -om -om>a -em -ie -ie>a -oj>a -ou>a -ci>ka -ze>ha \
    -n -an -ian -er -se -ssa -sta -lla -ban -ben -on -en -da -de -ta -te -dan -den \
    -а -я>ь -е -е>а -е>о -у -у>а -ю>я -ы>а -и>а -и>я -и>ь -і -і>а -і>я -ом -ем -ой>а -ей>я \
    -ου>ος -ο>ος -ας>α -ης>η -ي -ية -ي>ا -ية>ا -ية>يا \
    -에 -에서 -의 -은 -는 -이 -가 -을 -를 -로 -으로 -시 \
    و- ب- ل- ف- وب- ول- لل-ال ولل-ال ال- ב- ל- מ- ו-";

/// Shorter stems spell too many places by chance. Three letters make a word in Arabic and Hebrew.
const MIN_STEM: usize = 4;
const MIN_STEM_AFTER_PREFIX: usize = 3;

struct Rule {
    written: Spelling,
    plain: Spelling,
    is_prefix: bool,
    /// The written letters, of which there are at most four.
    units: u64,
}

struct Parsed {
    rules: Vec<Rule>,
    /// By the low byte of a word's last letter, and of its first, a bit for each rule that may apply.
    by_edge: Vec<[[u64; 2]; 256]>,
}

/// Each rule's written and plain affix, and whether they are prefixes.
fn rules() -> impl Iterator<Item = (&'static str, &'static str, bool)> {
    RULES.split(' ').map(|rule| match rule.strip_prefix('-') {
        Some(ending) => ending
            .split_once('>')
            .map_or((ending, "", false), |(written, plain)| (written, plain, false)),
        None => {
            rule.split_once('-').map_or((rule, "", true), |(written, plain)| (written, plain, true))
        }
    })
}

static PARSED: LazyLock<Parsed> = LazyLock::new(|| {
    let mut parsed = Parsed { rules: Vec::new(), by_edge: vec![[[0; 2]; 256]; 2] };
    for (number, (written, plain, is_prefix)) in rules().enumerate() {
        let edge = if is_prefix { units(written).next() } else { units(written).last() };
        parsed.by_edge[usize::from(is_prefix)][usize::from(edge.unwrap_or(0) as u8)]
            [number / 64] |= 1 << (number % 64);
        parsed.rules.push(Rule {
            written: Spelling::of(written),
            plain: Spelling::of(plain),
            is_prefix,
            units: units(written).fold(0, shift_in),
        });
    }
    parsed
});

/// Keeps the last four letters, the last lowest.
#[inline(always)]
fn shift_in(units: u64, unit: u16) -> u64 {
    units << 16 | u64::from(unit)
}

/// Calls `each` with every plain spelling that `word`, which is spelt `written`, could be a form of.
pub(crate) fn plain_forms(word: &str, written: Spelling, mut each: impl FnMut(Spelling)) {
    let (mut head, mut tail, mut len) = (0, 0, 0);
    if let (Some(first), Some(last), true) =
        (word.as_bytes().first_chunk::<4>(), word.as_bytes().last_chunk(), word.is_ascii())
    {
        [head, tail] = [first, last]
            .map(|four| four.map(|byte| u16::from(byte | 0x20)).into_iter().fold(0, shift_in));
    } else {
        for letter in word.chars() {
            for unit in Letter::of(letter).units() {
                (tail, len) = (shift_in(tail, unit), len + 1);
                head = if len <= 4 { tail } else { head };
            }
        }
    }
    let Parsed { rules, by_edge } = &*PARSED;
    let (last, first) =
        (by_edge[0][usize::from(tail as u8)], by_edge[1][usize::from((head >> 48) as u8)]);
    let numbers =
        set_bits(first[0] | last[0]).chain(set_bits(first[1] | last[1]).map(|bit| 64 + bit));
    for rule in numbers.map(|number| &rules[number]) {
        let (stem, spare_bits) =
            (written.len().saturating_sub(rule.written.len()), 64 - 16 * rule.written.len());
        if rule.is_prefix && stem >= MIN_STEM_AFTER_PREFIX && head >> spare_bits == rule.units {
            each(rule.plain.then(written.after(rule.written)));
        } else if !rule.is_prefix && stem >= MIN_STEM && (tail ^ rule.units) << spare_bits == 0 {
            each(written.before(rule.written).then(rule.plain));
        }
    }
}

/// The reverse: calls `each` with the parts of every form of a lower-case `word` in its own script.
pub(super) fn written_forms(word: &str, mut each: impl FnMut([&str; 2])) {
    static TEXTS: LazyLock<Vec<(&str, &str, bool)>> = LazyLock::new(|| rules().collect());
    let block = |text: &str| text.chars().next_back().map(|letter| (letter as u32 >> 8).min(0xac));
    let script = block(word).map(|block| if block == 1 { 0 } else { block });
    for &(written, plain, is_prefix) in TEXTS.iter().filter(|rule| block(rule.0) == script) {
        if is_prefix && let Some(stem) = word.strip_prefix(plain) {
            each([written, stem]);
        } else if !is_prefix && let Some(stem) = word.strip_suffix(plain) {
            each([stem, written]);
        }
    }
}
