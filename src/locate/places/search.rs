//! Finds the runs of a text's words that are names in the table.

use std::ops::Range;

use super::matches::{Match, Matches, Reading, keep};
use crate::{
    lanes::set_bits,
    names::place_table::{
        Case, Gap, MAX_WORDS, Namesakes, PlaceTable, Role, Spelling, Token, Tongue, plain_forms,
    },
};

/// A name is looked for at each end of a hashtag, if it has this many letters and leaves two.
const MIN_LETTERS_IN_TAG: usize = 5;
const MAX_TAG_LETTERS: usize = 40;

struct Search<'a, 's> {
    table: &'s PlaceTable<&'a [u8]>,
    tokens: &'s [Token],
    matches: &'s mut Matches<'a>,
    /// The end of the last word of any match so far.
    covered: usize,
}

/// Each name once, in no order.
#[inline(never)]
pub(super) fn find<'a>(
    table: &PlaceTable<&'a [u8]>,
    text: &str,
    tokens: &[Token],
    tongue: Tongue,
    matches: &mut Matches<'a>,
) {
    let mut search = Search { table, tokens, matches, covered: 0 };
    let is_english = tongue == Tongue::ENGLISH;
    for start in (0..tokens.len()).step_by(64) {
        // Without branches, so that the reads of the filter overlap.
        let (mut worth_a_look, mut may_go_on, mut joined) = (0u64, 0u64, 0u64);
        let (block, mut before) = (&tokens[start..], &tokens[start.saturating_sub(1)]);
        for (bit, token) in block.iter().take(64).enumerate() {
            let before = std::mem::replace(&mut before, token);
            // One character is never a name, and most begin one.
            if token.case == Case::Lone && token.written.len() == 1 {
                may_go_on |= 1 << bit;
                continue;
            }
            let (is_name, begins) = table.may_be_or_begin(token.written);
            let is_name = is_name & !(token.is_common & (token.case == Case::Lower));
            worth_a_look |=
                u64::from(is_name | may_hide_name(text, before, token, is_english)) << bit;
            may_go_on |= u64::from(begins | (token.usual != token.written)) << bit;
            joined |= u64::from(is_one_word(before, token)) << bit;
        }
        // Many words begin a name, and few pairs do. What lies past the block is taken as joined.
        let joins_next = joined >> 1 | 1 << 63;
        let next_joins_third = joins_next >> 1 | 1 << 63;
        for bit in set_bits((may_go_on | joins_next) & !worth_a_look) {
            if let Some([first, second, ..]) = block.get(bit..) {
                let (is_name, begins) = table.may_be_or_begin(first.usual.then(second.usual));
                worth_a_look |=
                    (u64::from(is_name | begins) | (next_joins_third >> bit & 1)) << bit;
            }
        }
        set_bits(worth_a_look).for_each(|bit| search.look_at(start + bit, text, is_english));
    }
}

/// Whether a name might have as one word what the text has as these two: "McAllen", "Hell's".
#[inline(always)]
fn is_one_word(first: &Token, second: &Token) -> bool {
    let has_case =
        |token: &Token| matches!(token.case, Case::Lower | Case::Capitalised | Case::Upper);
    (second.gap <= Gap::Apostrophe) & has_case(first) & has_case(second)
}

/// Whether a word could be a name with an ending, or a hashtag with a name in it.
#[inline(always)]
fn may_hide_name(text: &str, before: &Token, token: &Token, is_english: bool) -> bool {
    let is_tag = token.word_gap == Gap::Hashtag;
    let is_name_like = token.is_capitalised()
        | (token.case == Case::Caseless)
        | ((token.case == Case::Lower) & (before.role == Role::Cue));
    // English has only "Texan" and "Syrians".
    let may_be_inflected =
        !is_english | matches!(text.as_bytes()[token.end - 1], b'n' | b's' | 0x80..);
    (token.written.len() > 3)
        & (token.role == Role::None)
        & (token.word_gap != Gap::Mention)
        & (is_tag | (is_name_like & may_be_inflected))
}

impl<'a> Search<'a, '_> {
    fn look_at(&mut self, first: usize, text: &str, is_english: bool) {
        let token = &self.tokens[first];
        self.runs_from(first, token.written, token.usual, Reading::AsWritten);
        if self.covered > first
            || !may_hide_name(text, &self.tokens[first.saturating_sub(1)], token, is_english)
        {
            return;
        }
        let word = &text[token.start..token.end];
        plain_forms(word, token.written, |plain| {
            self.runs_from(first, plain, plain, Reading::Inflected)
        });
        if token.word_gap == Gap::Hashtag
            && self.covered <= first
            && word.len() <= MAX_TAG_LETTERS
            && word.is_ascii()
        {
            self.cut_tag(first, word);
        }
    }

    /// Tries the word at `first`, and each longer run that some name begins with.
    #[inline]
    fn runs_from(&mut self, first: usize, alone: Spelling, mut run: Spelling, reading: Reading) {
        let token = &self.tokens[first];
        let is_name =
            self.table.may_be_or_begin(alone).0 && !(token.is_common && token.case == Case::Lower);
        let mut longest = is_name
            .then(|| self.table.namesakes(alone))
            .flatten()
            .map(|namesakes| (alone, namesakes, first + 1));
        let mut begins = self.table.may_be_or_begin(run).1;
        for next in first + 1..self.tokens.len().min(first + MAX_WORDS) {
            let (before, token) = (&self.tokens[next - 1], &self.tokens[next]);
            let goes_on = match token.gap {
                _ if is_one_word(before, token) => true,
                Gap::Joined | Gap::Apostrophe | Gap::Space => begins,
                Gap::Stop => begins && before.written.len() <= 4,
                _ => false,
            };
            if !goes_on {
                break;
            }
            run = run.then(token.usual);
            let is_name;
            (is_name, begins) = self.table.may_be_or_begin(run);
            if is_name
                && let Some(namesakes) = self.table.namesakes(run)
                && let Some((name, namesakes, end)) = longest.replace((run, namesakes, next + 1))
            {
                self.add(name, namesakes, first..end, reading, true);
            }
        }
        if let Some((name, namesakes, end)) = longest {
            self.add(name, namesakes, first..end, reading, self.covered >= end);
        }
    }

    /// Takes the longest name that begins the tag, and the longest that ends it.
    fn cut_tag(&mut self, at: usize, tag: &str) {
        // The spelling of each beginning, from which that of each ending follows.
        let mut heads = [Spelling::default(); MAX_TAG_LETTERS + 1];
        for (len, byte) in tag.bytes().enumerate() {
            heads[len + 1] = heads[len];
            heads[len + 1].push(byte.to_ascii_lowercase().into());
        }
        let lengths = || (MIN_LETTERS_IN_TAG..tag.len().saturating_sub(1)).rev();
        let look_up = |part: Range<usize>| {
            let name = heads[part.end].after(heads[part.start]);
            self.table
                .may_be_or_begin(name)
                .0
                .then(|| self.table.namesakes(name))?
                .map(|namesakes| (name, namesakes, part))
        };
        let ends = [
            lengths().find_map(|len| look_up(0..len)),
            lengths().find_map(|len| look_up(tag.len() - len..tag.len())),
        ];
        let start = self.tokens[at].start;
        for (name, namesakes, part) in ends.into_iter().flatten() {
            if let Some(found) = Match::new(
                self.table,
                self.tokens,
                name,
                namesakes,
                at..at + 1,
                Reading::Cut,
                false,
            ) {
                keep(self.matches, Match { span: start + part.start..start + part.end, ..found });
            }
        }
    }

    fn add(
        &mut self,
        name: Spelling,
        namesakes: Namesakes<'a>,
        words: Range<usize>,
        reading: Reading,
        is_inside_longer: bool,
    ) {
        if let Some(found) =
            Match::new(self.table, self.tokens, name, namesakes, words, reading, is_inside_longer)
        {
            self.covered = self.covered.max(found.words.end);
            keep(self.matches, found);
        }
    }
}
