//! Undoes the commonest changes that grammar makes to a name: "u Zagrebu", "в Москве", "بالرياض".
//!
//! The rules are not tied to a language. A wrong guess seldom spells a place, and the network knows
//! which matches were guessed.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{Spelling, letters::units};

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
const MAX_LETTERS: usize = 32;

struct Rule {
    written: SmallVec<[u16; 8]>,
    plain: Spelling,
    is_prefix: bool,
    /// The letter at the word's edge, to pass over most rules quickly.
    edge: u16,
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

static PARSED: LazyLock<SmallVec<[Rule; 96]>> = LazyLock::new(|| {
    let parse = |(written, plain, is_prefix)| {
        let written: SmallVec<[u16; 8]> = units(written).collect();
        let edge = if is_prefix { written[0] } else { written[written.len() - 1] };
        Rule { written, plain: Spelling::of(plain), is_prefix, edge }
    };
    let mut parsed: SmallVec<[Rule; 96]> = rules().map(parse).collect();
    crate::sort::SortCompact::sort_compact_by_key(&mut parsed[..], |rule| {
        (rule.is_prefix, rule.edge)
    });
    parsed
});

/// Calls `each` with every plain spelling that `word` could be a form of.
pub(crate) fn plain_forms(word: &str, mut each: impl FnMut(Spelling)) {
    let (mut letters, mut len) = ([0; MAX_LETTERS], 0);
    for (slot, unit) in letters.iter_mut().zip(units(word)) {
        (*slot, len) = (unit, len + 1);
    }
    if len <= MIN_STEM_AFTER_PREFIX || len == MAX_LETTERS {
        return;
    }
    let (letters, parsed) = (&letters[..len], &PARSED[..]);
    let spell = |stem: &[u16]| stem.iter().copied().collect::<Spelling>();
    for edge in [(false, letters[len - 1]), (true, letters[0])] {
        let first = parsed.partition_point(|rule| (rule.is_prefix, rule.edge) < edge);
        for rule in parsed[first..].iter().take_while(|rule| (rule.is_prefix, rule.edge) == edge) {
            let stem = len.saturating_sub(rule.written.len());
            if rule.is_prefix && stem >= MIN_STEM_AFTER_PREFIX && letters.starts_with(&rule.written)
            {
                each(rule.plain.then(spell(&letters[len - stem..])));
            } else if !rule.is_prefix && stem >= MIN_STEM && letters.ends_with(&rule.written) {
                each(spell(&letters[..stem]).then(rule.plain));
            }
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
