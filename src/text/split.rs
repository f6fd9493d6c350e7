//! The one tokeniser. Terms and the keys of names both come from its words.
//!
//! Most words are ASCII, and are found 64 bytes at a time. A run that has any other character is
//! folded a character at a time. The few texts where that would be wrong, as when an accent is a
//! character of its own, are first folded whole.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{
    LINK, Rules, SIMPLE_FORMS, Word, WordShape,
    character::{Folded, Folding, LetterRole, MAX_BYTES, fold_with_origins, ideograph},
    escape,
};
use crate::reuse::{Reused, buffers};

const BLOCK: usize = 64;

/// The words of one text, in order.
#[derive(Default)]
pub(crate) struct Words {
    /// The text, then the same with ASCII in lower case, then the words that needed folding. Each
    /// part is followed by a block of padding.
    bytes: Vec<u8>,
    words: Vec<StoredWord>,
}

buffers!(Words, bytes);

/// A [`Word`], with its place in [`Words::bytes`].
#[derive(Clone, Copy)]
struct StoredWord {
    at: usize,
    len: usize,
    span: (usize, usize),
    shape: WordShape,
    hashtag: bool,
    capitalised: bool,
}

impl Words {
    pub fn of(rules: Rules, text: &str) -> Reused<Self> {
        let mut words = Reused::<Self>::default();
        words.read(rules, text, false);
        words
    }

    /// As [`Self::of`], with each ASCII punctuation mark as a word too.
    pub fn with_marks(rules: Rules, text: &str) -> Reused<Self> {
        let mut words = Reused::<Self>::default();
        words.read(rules, text, true);
        words
    }

    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Replaces the words with those of `text`.
    pub fn read(&mut self, rules: Rules, text: &str, keeps_marks: bool) {
        if self.scan(rules, text, keeps_marks, false).is_none() {
            self.fold_then_scan(rules, text, keeps_marks);
        }
    }

    /// Each link is one word, [`LINK`].
    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Word<'_>> {
        self.words.iter().map(|word| self.word(word))
    }

    /// The words that have some of these bytes of the text.
    pub fn overlapping(&self, span: Range<usize>) -> impl Iterator<Item = Word<'_>> {
        let first = self.words.partition_point(|word| word.span.1 <= span.start);
        let words = self.words[first..].iter().take_while(move |word| word.span.0 < span.end);
        words.map(|word| self.word(word))
    }

    #[inline(always)]
    fn word(&self, stored: &StoredWord) -> Word<'_> {
        let &StoredWord { at, len, span, shape, hashtag, capitalised } = stored;
        Word { padded: &self.bytes[at..], len, span, shape, hashtag, capitalised }
    }

    #[cold]
    fn fold_then_scan(&mut self, rules: Rules, text: &str, keeps_marks: bool) {
        let Folding { folded, origins } = &*fold_with_origins(rules, text);
        self.scan(rules, folded, keeps_marks, true);
        for word in &mut self.words {
            word.span = (origins[word.span.0].0, origins[word.span.1 - 1].1);
            if !matches!(word.shape, WordShape::Mention | WordShape::Link) {
                word.shape = WordShape::Other;
            }
        }
    }

    /// `None` if the text must be folded first.
    #[inline(never)]
    fn scan(&mut self, rules: Rules, text: &str, keeps_marks: bool, is_folded: bool) -> Option<()> {
        let lower = text.len() + BLOCK;
        // Every character that folds to more bytes than it has, has at least two.
        let room = 2 * lower + LINK.len() + text.len() * MAX_BYTES / 2 + BLOCK;
        if self.bytes.len() < room {
            self.bytes.resize(room, b' ');
        }
        self.bytes[..text.len()].copy_from_slice(text.as_bytes());
        self.bytes[text.len()..][..BLOCK].fill(b' ');
        self.bytes[2 * lower..][..LINK.len()].copy_from_slice(LINK.as_bytes());
        self.words.clear();
        let (Self { bytes, words }, tail) = (self, 2 * lower + LINK.len());
        let mut scan =
            Scan { rules, text, keeps_marks, is_folded, bytes, words, lower, tail, gap: 0 };
        dispatch!(Level::new(), simd => scan.blocks(simd))
    }
}

struct Scan<'a> {
    rules: Rules,
    text: &'a str,
    keeps_marks: bool,
    is_folded: bool,
    bytes: &'a mut [u8],
    words: &'a mut Vec<StoredWord>,
    /// Where the text in lower case starts in `bytes`.
    lower: usize,
    /// Where the next folded word goes in `bytes`.
    tail: usize,
    /// Where the text that has given no word or mark starts.
    gap: usize,
}

impl Scan<'_> {
    #[inline(always)]
    fn blocks<S: Simd>(&mut self, simd: S) -> Option<()> {
        // A block always starts with a word or in a gap.
        let mut base = 0;
        while base < self.text.len() {
            let masks = BlockMasks::read(simd, self.bytes, base, self.lower);
            let (letters, mut next) = (masks.letters, base + BLOCK);
            let (mut starts, mut ends) = (letters & !(letters << 1), !letters & (letters << 1));
            while starts != 0 {
                let (bit, end_bit) = (starts.trailing_zeros(), ends.trailing_zeros());
                let (start, end) = (base + bit as usize, base + end_bit as usize);
                let (first, after) = (starts & starts.wrapping_neg(), ends & ends.wrapping_neg());
                let own = after.wrapping_sub(first);
                if after == 0 && bit > 0 {
                    next = start;
                    break;
                }
                if after == 0 || (masks.unusual & own) | (masks.link_marks & after) != 0 {
                    let done = self.unusual_run(start)?;
                    next = next.max(done);
                    let passed =
                        1u64.unbounded_shl((done - base).min(BLOCK) as u32).wrapping_sub(1);
                    (starts, ends) = (starts & !passed, ends & !(passed << 1 | 1));
                    continue;
                }
                (starts, ends) = (starts ^ first, ends ^ after);
                let (capitals, is_mention) = (masks.capitals & own, masks.mentions & first != 0);
                let shape = match capitals {
                    _ if is_mention => WordShape::Mention,
                    _ if masks.digits & own != 0 => WordShape::Other,
                    0 => WordShape::Lower,
                    _ if capitals == first => WordShape::Capitalised,
                    _ if capitals == own => WordShape::Upper,
                    _ => WordShape::Other,
                };
                let (start, hashtag) =
                    (start - usize::from(is_mention), masks.hashtags & first != 0);
                self.pass_gap(start - usize::from(hashtag), end);
                self.words.push(StoredWord {
                    at: self.lower + start,
                    len: end - start,
                    span: (start, end),
                    shape,
                    hashtag,
                    capitalised: capitals & first != 0,
                });
            }
            base = next;
        }
        self.pass_gap(self.text.len(), self.text.len());
        Some(())
    }

    /// Takes the marks of the gap that ends at `end`. The next gap starts at `next`.
    #[inline(always)]
    fn pass_gap(&mut self, end: usize, next: usize) {
        if self.keeps_marks {
            for at in self.gap..end {
                self.push_mark(self.bytes[at], (at, at + 1));
            }
            self.gap = next;
        }
    }

    #[inline(always)]
    fn push_mark(&mut self, mark: u8, span: (usize, usize)) {
        if self.keeps_marks && mark.is_ascii_punctuation() {
            self.bytes[self.tail] = mark;
            self.push_folded(self.tail, 1, span, WordShape::Other);
        }
    }

    #[inline(always)]
    fn push_folded(&mut self, at: usize, len: usize, span: (usize, usize), shape: WordShape) {
        self.words.push(StoredWord { at, len, span, shape, hashtag: false, capitalised: false });
        self.tail = self.tail.max(at + len);
    }

    /// Takes an escape, a link, or a run that is very long or is not all ASCII. Returns where it ends.
    #[inline(never)]
    fn unusual_run(&mut self, start: usize) -> Option<usize> {
        let text = self.text.as_bytes();
        let ampersand = start.saturating_sub(if text[..start].ends_with(b"#") { 2 } else { 1 });
        if self.rules != Rules::First
            && let Some((len, mark)) = escape(&text[ampersand..])
        {
            self.pass_gap(ampersand, ampersand + len);
            self.push_mark(mark, (ampersand, ampersand + len));
            return Some(ampersand + len);
        }
        let mut at = start;
        while let Some(letter) = self.text[at..].chars().next().filter(|&letter| is_in_run(letter))
        {
            if let Some(code) = ideograph(&text[at..]) {
                at = self.ideographs(at, code)?;
                continue;
            }
            let (folded, end) = (self.fold(letter, at)?, at + letter.len_utf8());
            if folded.role() == LetterRole::Letter {
                at = self.word(at)?;
                continue;
            }
            self.pass_gap(at, end);
            at = match folded.role() {
                LetterRole::Lone => {
                    self.bytes[self.tail..][..8].copy_from_slice(&folded.padded());
                    self.push_folded(self.tail, folded.len(), (at, end), WordShape::Other);
                    self.extend_last(end, false)?
                }
                LetterRole::Gap => {
                    let marks = folded.padded().into_iter().take(folded.len());
                    marks.for_each(|mark| self.push_mark(mark, (at, end)));
                    end
                }
                // It may part `@` or `#` from its word, which folding would join.
                _ if at == start && !self.is_folded && at > 0 && text[at - 1] != b' ' => {
                    return None;
                }
                _ => end,
            };
        }
        Some(at)
    }

    /// `None` if the character cannot be folded alone, or folds to a part of a mention, a hashtag, a
    /// link or an escape, which are looked for in the text as it is.
    #[inline(always)]
    fn fold(&self, letter: char, at: usize) -> Option<Folded> {
        let folded = Folded::of(self.rules, letter);
        let (before, after) = self.text.as_bytes().split_at(at);
        let is_syntax = match folded.padded()[0] {
            _ if letter.is_ascii() => false,
            b'@' | b'#' | b'&' | b'/' | b';' => true,
            b':' => after.get(letter.len_utf8()) == Some(&b'/'),
            b'.' => before.last().is_some_and(|&byte| byte | 0x20 == b'w' || !byte.is_ascii()),
            _ => false,
        };
        (self.is_folded || !(is_syntax || folded.needs_context())).then_some(folded)
    }

    /// Takes the ideograph at `at`, and those that follow it.
    #[inline(always)]
    fn ideographs(&mut self, mut at: usize, first: u16) -> Option<usize> {
        self.pass_gap(at, at);
        let mut next = Some(first);
        while let Some(written) = next {
            let simple = SIMPLE_FORMS.replacement(written.into()).unwrap_or(written);
            let code = if self.rules == Rules::First { written } else { simple };
            let utf8 =
                [0xe0 | (code >> 12) as u8, 0x80 | (code >> 6) as u8 & 63, 0x80 | code as u8 & 63];
            self.bytes[self.tail..][..3].copy_from_slice(&utf8);
            self.push_folded(self.tail, 3, (at, at + 3), WordShape::Ideograph(simple));
            at += 3;
            next = ideograph(&self.text.as_bytes()[at..]);
        }
        self.extend_last(at, false)
    }

    /// Takes the word or the link that starts with the letter at `start`.
    fn word(&mut self, start: usize) -> Option<usize> {
        let (text, count, gap) = (self.text.as_bytes(), self.words.len(), self.gap);
        let sign = start.checked_sub(1).map(|before| text[before]);
        let (is_mention, hashtag) = (sign == Some(b'@'), sign == Some(b'#'));
        self.pass_gap(start - usize::from(is_mention || hashtag), start);
        self.bytes[self.tail] = b'@';
        let (signs, capitalised) = (usize::from(is_mention), text[start].is_ascii_uppercase());
        let shape = if is_mention { WordShape::Mention } else { WordShape::Other };
        let (at, span) = (self.tail, (start - signs, start));
        self.words.push(StoredWord { at, len: signs, span, shape, hashtag, capitalised });
        self.tail += signs;
        let end = self.extend_last(start, true)?;

        let is_www = &self.bytes[at + signs..self.tail] == b"www" && text.get(end) == Some(&b'.');
        if !is_www && !text[end..].starts_with(b"://") {
            return Some(end);
        }
        let end = self.link_end(end)?;
        self.words.truncate(count);
        self.gap = gap;
        self.pass_gap(start, end);
        self.push_folded(2 * self.lower, LINK.len(), (start, end), WordShape::Link);
        Some(end)
    }

    /// Adds to the last word the marks from `at`, and the letters too if it `takes_letters`.
    #[inline(always)]
    fn extend_last(&mut self, mut at: usize, takes_letters: bool) -> Option<usize> {
        let (first, mut end, mut last_class) = (self.tail, at, 0);
        for letter in self.text[at..].chars().take_while(|&letter| is_in_run(letter)) {
            let folded = self.fold(letter, at)?;
            let is_misordered = (1..last_class).contains(&folded.combining_class());
            match folded.role() {
                LetterRole::Mark if is_misordered && !self.is_folded => return None,
                LetterRole::Mark if self.bytes[self.tail - 1] == b'_' => at += letter.len_utf8(),
                LetterRole::Invisible => at += letter.len_utf8(),
                LetterRole::Gap | LetterRole::Lone => break,
                LetterRole::Letter if !takes_letters => break,
                LetterRole::Letter | LetterRole::Mark => {
                    self.bytes[self.tail..][..8].copy_from_slice(&folded.padded());
                    (self.tail, at) = (self.tail + folded.len(), at + letter.len_utf8());
                    (end, last_class) = (at, folded.combining_class());
                }
            }
        }
        let word = self.words.last_mut()?;
        (word.len, word.span.1, self.gap) = (word.len + self.tail - first, end, at);
        Some(at)
    }

    /// A link goes on from `at` to the next space, or character that folds to one or stands alone.
    fn link_end(&self, mut at: usize) -> Option<usize> {
        loop {
            let is_plain = |&&byte: &&u8| (b'!'..0x80).contains(&byte) && byte != b'&';
            at += self.text.as_bytes()[at..].iter().take_while(is_plain).count();
            let rest = &self.text[at..];
            let Some(letter) = rest.chars().next().filter(|&letter| letter > ' ') else {
                return Some(at);
            };
            let folded = self.fold(letter, at)?;
            let escaped = escape(rest.as_bytes()).filter(|_| self.rules != Rules::First);
            let has_space = folded.padded()[..folded.len()].contains(&b' ');
            if folded.role() == LetterRole::Lone
                || has_space
                || escaped.is_some_and(|it| it.1 == b' ')
            {
                return Some(at);
            }
            at += letter.len_utf8();
        }
    }
}

/// Whether [`BlockMasks::letters`] has a bit for it.
#[inline(always)]
fn is_in_run(letter: char) -> bool {
    !letter.is_ascii() || letter.is_ascii_alphanumeric() || letter == '_'
}

/// A bit for each byte of one block.
struct BlockMasks {
    /// Letters, digits, underscores, and all that is not ASCII.
    letters: u64,
    capitals: u64,
    /// Digits and underscores.
    digits: u64,
    /// The bytes after `@`, and after `#`.
    mentions: u64,
    hashtags: u64,
    /// Those that are not ASCII, or may be in an escape.
    unusual: u64,
    /// Those that may end the first word of a link.
    link_marks: u64,
}

impl BlockMasks {
    /// Also copies the block at `base` in lower case, to `lower` bytes further on.
    #[inline(always)]
    fn read<S: Simd>(simd: S, text: &mut [u8], base: usize, lower: usize) -> Self {
        let before = |back: usize| base.checked_sub(back).map(|at| text[at]);
        let (last, second_last) = (before(1), before(2));
        let bytes = u8x64::from_slice(simd, &text[base..][..BLOCK]);
        let capitals = (bytes - b'A').simd_lt(26);
        let small = capitals.select(bytes | 0x20, bytes);
        small.store_slice(&mut text[lower + base..][..BLOCK]);

        let digits = ((bytes - b'0').simd_lt(10) | bytes.simd_eq(b'_')).to_bitmask();
        let high = bytes.simd_ge(0x80).to_bitmask();
        let hashtags = bytes.simd_eq(b'#').to_bitmask() << 1 | u64::from(last == Some(b'#'));
        let ampersands = bytes.simd_eq(b'&').to_bitmask() << 1 | u64::from(last == Some(b'&'));
        let numbered = hashtags & (ampersands << 1 | u64::from(second_last == Some(b'&')));
        let www = bytes.simd_eq(b'.').to_bitmask() & small.simd_eq(b'w').to_bitmask() << 1;
        // A colon in the last byte is taken to have its slash.
        let slashes = bytes.simd_eq(b'/').to_bitmask() >> 1 | 1 << 63;
        Self {
            letters: (small - b'a').simd_lt(26).to_bitmask() | digits | high,
            capitals: capitals.to_bitmask(),
            digits,
            mentions: bytes.simd_eq(b'@').to_bitmask() << 1 | u64::from(last == Some(b'@')),
            hashtags,
            unusual: high | ampersands | numbered,
            link_marks: bytes.simd_eq(b':').to_bitmask() & slashes | www,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<(String, &str)> {
        let words = Words::of(Rules::CURRENT, text);
        words.iter().map(|word| (word.text().to_owned(), &text[word.span()])).collect()
    }

    /// The folded forms are those of Unicode's NFKC and of its CaseFolding.txt.
    #[test]
    fn words_are_folded_and_keep_their_places_in_the_text() {
        let found =
            split("Stra\u{df}e, \u{fb01}ve CAFE\u{301} #Tag @Me 東京 https://a.example/b ok");
        let expected = [
            ("strasse", "Straße"),
            ("five", "\u{fb01}ve"),
            ("caf\u{e9}", "CAFE\u{301}"),
            ("tag", "Tag"),
            ("@me", "@Me"),
            ("东", "東"),
            ("京", "京"),
            (LINK, "https://a.example/b"),
            ("ok", "ok"),
        ];
        assert_eq!(found, expected.map(|(folded, written)| (folded.to_owned(), written)));
    }

    #[test]
    fn the_edges_of_blocks_change_no_word() {
        let text = "x&amp;y #Tag @me www.a.example naïve 東京 http://b.example z";
        for spaces in 0..=2 * BLOCK {
            assert_eq!(split(&(" ".repeat(spaces) + text)), split(text), "after {spaces} spaces");
        }
    }
}
