//! Finds the runs of a text's words that are names in the table.

use std::ops::Range;

use super::{
    Findings, PlaceFinder, affixes::plain_forms, crossing, language::is_english, usage::Usage,
};
use crate::{
    lanes::set_bits,
    names::{
        Case, Gap, ShortWords, Spelling, Token,
        table::{MAX_WORDS, NameEntry, NameForm, NameShape, Namesakes, Record},
    },
    text::{Words, hash},
};

/// A name is looked for at each end of a hashtag, if it has this many letters and leaves two.
const MIN_LETTERS_IN_TAG: usize = 5;
const MAX_TAG_LETTERS: usize = 40;
/// Only a place this prominent, a town of about 30,000, is looked for with an ending or inside a word.
const PROMINENT: f32 = 17.0;

/// A run of tokens that is a name in the table.
#[derive(Clone, Debug)]
pub(crate) struct NameMatch {
    pub tokens: Range<usize>,
    /// Its bytes in the text.
    pub span: Range<usize>,
    pub name: Spelling,
    pub namesakes: Namesakes,
    pub written_form: WrittenForm,
    /// The most prominent place that it can mean. For a crossing, the record is the crossing's.
    pub entry: NameEntry,
    pub record: Record,
    /// For a crossing, the second street.
    pub crossed: Option<u32>,
    /// The ending or prefix that was cut off, if any.
    pub affix: Spelling,
    /// That of its whole spelling.
    pub usage: Usage,
    /// Whether it is so common a word that only a crossing can make a street of it.
    pub is_plain_word: bool,
}

/// How a match is written, in the ways that its key leaves out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WrittenForm {
    may_be_one_word: bool,
    may_be_code: bool,
    is_punctuated: bool,
}

impl WrittenForm {
    /// Whether a name that is written so can be this one.
    #[inline]
    pub fn suits(self, entry: NameEntry) -> bool {
        let has_shape = match entry.shape() {
            NameShape::Punctuated => true,
            NameShape::Words => !self.is_punctuated,
            NameShape::OneWord | NameShape::Capitals => !self.is_punctuated && self.may_be_one_word,
        };
        has_shape && (self.may_be_code || entry.form() != NameForm::Code)
    }
}

/// Replaces the tokens and the matches of `found`.
#[inline(never)]
pub fn find_matches(finder: &PlaceFinder<'_>, text: &str, words: &Words, found: &mut Findings) {
    Token::read(text, words, &mut found.tokens);
    found.matches.clear();
    let (tokens, matches) = (&found.tokens[..], &mut found.matches);
    let mut search = NameSearch { finder, text, tokens, matches, covered: 0, had_lead: false };
    let short_words = ShortWords::get();
    for (block, own) in tokens.chunks(64).enumerate() {
        // Without branches, so that the reads of the filter overlap. Most tokens go no further.
        let [mut names, mut beginnings, mut short, mut others, mut joined, mut lower] = [0u64; 6];
        for (bit, token) in own.iter().enumerate() {
            let (is_name, begins) = finder.table.may_be_or_begin(token.spelling);
            names |= u64::from(is_name) << bit;
            beginnings |= u64::from(begins) << bit;
            if token.case == Case::Lone {
                continue;
            }
            short |= u64::from(short_words.may_have(token)) << bit;
            lower |= u64::from(token.case == Case::Lower) << bit;
            others |= u64::from(may_hide_name(token)) << bit;
            joined |= u64::from(token.gap <= Gap::Apostrophe) << bit;
        }
        for bit in set_bits(names) {
            finder.weights.usage.prefetch(own[bit].spelling);
            finder.table.prefetch(own[bit].spelling);
        }
        // Most words that begin some name are not followed by its second word.
        for bit in set_bits(beginnings & !short & !(short >> 1) & (lower | !(others >> 1))) {
            let pair = own.get(bit + 1).map(|next| own[bit].spelling.then(next.spelling));
            let goes_on =
                pair.is_some_and(|pair| finder.table.may_be_or_begin(pair) != (false, false));
            beginnings ^= u64::from(!goes_on) << bit;
        }
        // What lies past the block is taken as joined to it.
        beginnings |= short | joined >> 1 | u64::from(own.len() == 64) << 63;
        for bit in set_bits(names | beginnings | others) {
            search.look_at(
                64 * block + bit,
                [names, beginnings, others].map(|mask| mask >> bit & 1 == 1),
            );
        }
    }
    if finder.table.has_crossings() {
        crossing::add_crossings(&finder.table, tokens, matches);
    }
    found.is_english = !matches.is_empty() && is_english(tokens);
}

/// Whether a token could be a name with an ending, or a hashtag with a name in it.
#[inline(always)]
fn may_hide_name(token: &Token) -> bool {
    let is_ascii = token.end - token.start == token.spelling.len();
    let is_name_like = (token.case == Case::Capitalised)
        | (token.case == Case::Caseless)
        | ((token.case != Case::Lone) & (token.in_hashtag | !is_ascii));
    (token.spelling.len() > 3) & is_name_like
}

struct NameSearch<'a> {
    finder: &'a PlaceFinder<'a>,
    text: &'a str,
    tokens: &'a [Token],
    matches: &'a mut Vec<NameMatch>,
    /// The end of the last token of any prominent match so far.
    covered: usize,
    /// Whether some part of a word is a name, or may begin one.
    had_lead: bool,
}

impl NameSearch<'_> {
    #[inline(always)]
    fn look_at(&mut self, first: usize, [is_name, begins, may_hide_name]: [bool; 3]) {
        let token = &self.tokens[first];
        if is_name {
            self.add(first..first + 1, token.spelling, Spelling::default());
        }
        if begins {
            let usual = self.finder.table.abbreviations.usual(token, self.text);
            self.extend(
                first..first + 1,
                usual,
                Spelling::default(),
                self.finder.table.may_be_or_begin(usual).1,
            );
        }
        if may_hide_name && self.covered <= first {
            self.look_inside(first);
        }
    }

    /// Looks for a name with an affix, or in a hashtag.
    #[inline]
    fn look_inside(&mut self, at: usize) {
        let Token { start, end, in_hashtag, .. } = self.tokens[at];
        let key = hash(&self.text.as_bytes()[start..end]) ^ u64::from(in_hashtag);
        if self.finder.dead_ends.is_some_and(|known| known.has(key)) {
            return;
        }
        self.had_lead = false;
        self.inflected(at..at + 1, Spelling::default());
        if in_hashtag && self.covered <= at {
            self.cut_tag(at);
        }
        if let Some(known) = self.finder.dead_ends.filter(|_| !self.had_lead) {
            known.add(key);
        }
    }

    /// Tries each longer run than `run`, which is spelt `spelling`, while some name `begins` with it.
    #[inline]
    fn extend(
        &mut self,
        run: Range<usize>,
        mut spelling: Spelling,
        affix: Spelling,
        mut begins: bool,
    ) {
        let table = &self.finder.table;
        for next in run.end..self.tokens.len().min(run.start + MAX_WORDS) {
            let token = &self.tokens[next];
            // A name may have as one word what the text has as two: "McAllen", "Hell's".
            if !begins && (token.gap > Gap::Apostrophe || token.case == Case::Lone) {
                return;
            }
            let (before, began) = (spelling, begins);
            spelling = spelling.then(table.abbreviations.usual(token, self.text));
            let is_name;
            (is_name, begins) = table.may_be_or_begin(spelling);
            if is_name {
                self.add(run.start..next + 1, spelling, affix);
            } else if began
                && !begins
                && token.gap <= Gap::Space
                && may_hide_name(token)
                && self.tokens[run.start].case != Case::Lower
            {
                self.inflected(run.start..next + 1, before);
            }
        }
    }

    /// Tries the last token of `run` without its affixes. The others are spelt `before`.
    #[inline(never)]
    fn inflected(&mut self, run: Range<usize>, before: Spelling) {
        /// A word of this level in lower case is not a name. Without capitals, names are of any level.
        const COMMON: u8 = 2;
        let token = &self.tokens[run.end - 1];
        let usage = self.finder.weights.usage.of(token.spelling);
        let is_known = usage.lower >= COMMON || usage.is_name_of_other();
        if run.len() == 1 && token.case != Case::Caseless && is_known {
            return;
        }
        plain_forms(
            &self.text[token.start..token.end],
            token.spelling,
            self.finder.weights.affixes,
            |plain, affix| {
                let spelling = before.then(plain);
                let (is_name, begins) = self.finder.table.may_be_or_begin(spelling);
                self.had_lead |= begins;
                if is_name && self.is_lead(spelling) {
                    self.add(run.clone(), spelling, affix);
                }
                if begins && self.tokens.get(run.end).is_some_and(|next| next.gap <= Gap::Space) {
                    self.extend(run.clone(), spelling, affix, true);
                }
            },
        );
    }

    /// Whether a part of a word, which passed the table's filter, is in fact a name.
    fn is_lead(&mut self, part: Spelling) -> bool {
        let is_name = self.finder.table.namesakes(part).is_some();
        self.had_lead |= is_name;
        is_name
    }

    /// Takes the longest name that begins a hashtag without capitals, and the longest that ends it.
    #[inline(never)]
    fn cut_tag(&mut self, at: usize) {
        let start = self.tokens[at].start;
        let tag = &self.text[start..self.tokens[at].end];
        if tag.len() > MAX_TAG_LETTERS || !tag.is_ascii() {
            return;
        }
        // The spelling of each beginning, from which that of each ending follows.
        let mut heads = [Spelling::default(); MAX_TAG_LETTERS + 1];
        for (len, letter) in tag.chars().enumerate() {
            heads[len + 1] = heads[len];
            heads[len + 1].push(letter);
        }
        for is_head in [true, false] {
            for len in (MIN_LETTERS_IN_TAG..tag.len().saturating_sub(1)).rev() {
                let (part, rest) = if is_head {
                    (0..len, len..tag.len())
                } else {
                    (tag.len() - len..tag.len(), 0..tag.len() - len)
                };
                let [name, affix] =
                    [&part, &rest].map(|part| heads[part.end].after(heads[part.start]));
                let is_name = self.finder.table.may_be_or_begin(name).0 && self.is_lead(name);
                if is_name && let Some(found) = self.add(at..at + 1, name, affix) {
                    found.span = start + part.start..start + part.end;
                    break;
                }
            }
        }
    }

    /// Adds the run as a match if it is a name, unless it is plainly an ordinary word here.
    #[inline(never)]
    fn add(
        &mut self,
        run: Range<usize>,
        name: Spelling,
        affix: Spelling,
    ) -> Option<&mut NameMatch> {
        let PlaceFinder { table, weights, .. } = self.finder;
        let (tokens, usage) = (&self.tokens[run.clone()], weights.usage.of(name));
        let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
        let is_word = tokens.len() == 1 && first.gap != Gap::Comma;
        // A place must be the more prominent, the commoner its name is as a word.
        let least_prominence = match (first.case, usage.lower) {
            (Case::Lower, 6..) if is_word && !first.in_hashtag => return None,
            (Case::Lower, level @ 1..) if tokens.len() == 1 => 9.0 + 2.4 * f32::from(level.min(5)),
            (Case::Capitalised | Case::Upper, 6..) if tokens.len() == 1 => 19.0,
            _ => 0.0,
        };
        let namesakes = table.namesakes(name)?;
        let written_form = written_form(tokens, usage);
        let entry = table.entries(namesakes).find(|&entry| written_form.suits(entry))?;
        let record = table.record(entry.place())?;
        // A user's place is trusted when its name is the whole text, whatever else the word may mean.
        let is_typed =
            record.is_local && run.len() == self.tokens.len() && first.case != Case::Lower;
        let usage = if is_typed { Usage::default() } else { usage };
        let is_plain_word = !is_typed && record.expected_prominence() < least_prominence;
        let is_prominent = record.prominence() >= PROMINENT || record.is_local;
        if (is_plain_word && !table.has_crossings())
            || (affix.len() > 0
                && (!is_prominent
                    || entry.shape() == NameShape::Capitals && first.case != Case::Caseless))
        {
            return None;
        }
        // "Frankfurt (Oder)" ends with its bracket, and "U.S." with its full stop.
        let is_closed = match self.text.as_bytes().get(last.end) {
            Some(b')') => tokens[1..].iter().any(|token| token.gap == Gap::OpeningBracket),
            Some(b'.') => self.text[last.start..last.end].contains('.'),
            _ => false,
        };
        let end = last.end + usize::from(is_closed);
        self.covered = self.covered.max(if is_prominent || run.len() > 1 { run.end } else { 0 });
        let (span, crossed) = (first.start..end, None);
        self.matches.push(NameMatch {
            tokens: run,
            span,
            name,
            namesakes,
            written_form,
            entry,
            record,
            crossed,
            affix,
            usage,
            is_plain_word,
        });
        self.matches.last_mut()
    }
}

fn written_form(tokens: &[Token], usage: Usage) -> WrittenForm {
    let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
    let is_after_abbreviation = |pair: &[Token]| {
        matches!((pair[1].gap, pair[0].spelling.len()), (Gap::Stop, ..=4) | (Gap::Slash, 1))
    };
    let has_space = tokens[1..].iter().any(|token| token.gap >= Gap::Space);
    let is_possessive =
        tokens.len() > 1 && last.gap == Gap::Apostrophe && last.spelling == Spelling::of("s");
    WrittenForm {
        may_be_one_word: !is_possessive
            && (!has_space || (first.is_capitalised() && last.is_capitalised())),
        // "Austin, tx" and "austin tx" are in Texas, but not every "in" is Indiana.
        may_be_code: tokens.len() == 1
            && (first.case == Case::Upper
                || (first.spelling.len() == 2 && (first.gap == Gap::Comma || usage.lower < 4))),
        is_punctuated: tokens
            .windows(2)
            .any(|pair| pair[1].gap > Gap::Dash && !is_after_abbreviation(pair)),
    }
}
