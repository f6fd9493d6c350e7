//! The one key of a name: a hash of its folded letters, run together, so that `#TomsRiver` is Toms
//! River and "Hafnarfjordur" is Hafnarfjörður. Saved models hold these hashes, so they may not change.

use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::letters::Letter;
use crate::text::unescaped;

/// The vowels that German writes with an e after them where it has no umlaut.
const UMLAUTS: [(&str, &str); 3] = [("ä", "ae"), ("ö", "oe"), ("ü", "ue")];
/// Other ways in which one name is written differently. U+093C is the nukta of Hindi.
const RESPELLINGS: [&[(&str, &str)]; 5] = [
    &UMLAUTS,
    &[("straße", "str"), ("strasse", "str"), ("straat", "str")],
    &[("str.", "strasse")],
    &[("の", "ノ"), ("\u{93c}", "")],
    &[("ノ", "の")],
];
/// A name is tried with and without each of its first so many spelt-out umlauts.
const MAX_UMLAUTS: usize = 3;

/// What spellings share if they differ only in case, accents, spaces, punctuation or the forms of
/// Han characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    /// `None` if there is no letter or digit.
    pub fn of(name: &str) -> Option<Self> {
        let spelling = Spelling::of(name);
        (spelling.len() > 0).then(|| Self(spelling.key()))
    }

    /// The key that a tag is filed under. A nukta cannot be put back into a name that was asked without it,
    /// so it is left out here, and a name that has one finds the tag by its respelling.
    pub(crate) fn of_tag(name: &str) -> Option<Self> {
        if name.is_ascii()
            || !name.contains(|letter| matches!(letter, '\u{93c}' | '\u{958}'..='\u{95f}'))
        {
            return Self::of(name);
        }
        Self::of(&name.nfd().filter(|&letter| letter != '\u{93c}').collect::<String>())
    }

    /// The keys of the name's [`respellings`].
    pub fn of_respellings(name: &str) -> impl Iterator<Item = Self> {
        respellings(name).filter_map(|name| Self::of(&name))
    }

    /// The keys of the names whose umlauts `name` may spell out. Only such a name's own
    /// respellings tell whether it does, since Yuen is not Yun.
    pub fn contracted(name: &str) -> impl Iterator<Item = Self> {
        let is_pair =
            |pair: &[u8]| UMLAUTS.iter().any(|it| it.1.as_bytes().eq_ignore_ascii_case(pair));
        let pairs = (1..name.len()).filter(|&at| is_pair(&name.as_bytes()[at - 1..=at]));
        let places: SmallVec<[usize; MAX_UMLAUTS]> = pairs.take(MAX_UMLAUTS).collect();
        (1..1 << places.len()).map(move |dropped: usize| {
            let is_dropped =
                |at| places.iter().zip(0..).any(|(&e, bit)| e == at && dropped >> bit & 1 == 1);
            let mut spelling = Spelling::default();
            name.char_indices().filter(|it| !is_dropped(it.0)).for_each(|it| spelling.push(it.1));
            Self(spelling.key())
        })
    }
}

/// Other usual spellings of a name, such as "koeln" for Köln and "hauptstr" for Hauptstraße. They cannot
/// share its key, since "Koln" is Köln too. So both are listed, or both are looked up.
pub fn respellings(name: &str) -> impl Iterator<Item = String> + use<> {
    let has_str = || name.as_bytes().windows(3).any(|three| three.eq_ignore_ascii_case(b"str"));
    let may_have_one = !name.is_ascii() || has_str();
    let lower = if may_have_one { name.to_lowercase().nfc().collect() } else { String::new() };
    RESPELLINGS.into_iter().filter_map(move |pairs| {
        let applies = pairs.iter().any(|(from, _)| lower.contains(from));
        applies.then(|| pairs.iter().fold(lower.clone(), |name, (from, to)| name.replace(from, to)))
    })
}

/// A polynomial hash of some letters, Σ letterᵢ · BASEⁿ⁻ⁱ, from which that of two spellings joined
/// follows in one step. So trying each run of a post's words costs nothing for each letter.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Spelling {
    sum: u64,
    len: u32,
}

/// Arbitrary odd constants.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
const FINISH: u64 = 0xd6e8_feb8_6659_fd93;

/// No word of a name is longer.
const POWERS: [u64; 256] = {
    let (mut powers, mut len) = ([1u64; 256], 1);
    while len < powers.len() {
        powers[len] = powers[len - 1].wrapping_mul(BASE);
        len += 1;
    }
    powers
};

impl Spelling {
    /// The letters of `text` as written, with no abbreviation spelt out.
    pub fn of(text: &str) -> Self {
        let mut spelling = Self::default();
        unescaped(text).for_each(|letter| spelling.push(letter));
        spelling
    }

    /// The first `len` of some small ASCII letters, which have eight bytes or more after them.
    #[inline(always)]
    pub fn of_ascii(padded: &[u8], len: usize) -> Self {
        // Eight letters at a time, since a branch on each would be mispredicted at every word's end.
        let eight = |at: usize| {
            let len = (len - at).min(8);
            let bytes = padded[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
            let from_last = bytes.unbounded_shl(64 - 8 * len as u32).to_be_bytes();
            let terms = from_last
                .iter()
                .zip(POWERS)
                .map(|(&letter, power)| power.wrapping_mul(letter.into()));
            Self { sum: terms.fold(0, u64::wrapping_add), len: len as u32 }
        };
        (8..len).step_by(8).fold(eight(0), |spelling, at| spelling.then(eight(at)))
    }

    /// One letter that is already folded.
    #[inline(always)]
    pub fn of_unit(unit: u16) -> Self {
        Self { sum: unit.into(), len: 1 }
    }

    #[inline(always)]
    pub fn push(&mut self, letter: char) {
        *self = Letter::of(letter).units().fold(*self, |sum, unit| sum.then(Self::of_unit(unit)));
    }

    /// These letters, then those of `next`.
    #[inline(always)]
    pub fn then(self, next: Self) -> Self {
        let sum = self.sum.wrapping_mul(POWERS[next.len as usize % POWERS.len()]);
        Self { sum: sum.wrapping_add(next.sum), len: self.len.wrapping_add(next.len) }
    }

    /// What is left without `prefix`, which these letters begin with.
    #[inline]
    pub fn after(self, prefix: Self) -> Self {
        let len = self.len - prefix.len;
        Self { sum: self.sum.wrapping_sub(prefix.then(Self { sum: 0, len }).sum), len }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len as usize
    }

    /// A hash whose bits are all well mixed.
    #[inline(always)]
    pub fn key(self) -> u64 {
        let product = u128::from(self.sum ^ BASE) * u128::from(FINISH);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(BASE)
    }
}

impl PartialEq for Spelling {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.sum == other.sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spelling_is_the_polynomial_of_its_letters() {
        let letters = b"llanfairpwllgwyngyll        ";
        for len in 1..=20 {
            let horner =
                |sum: u64, &letter: &u8| sum.wrapping_mul(BASE).wrapping_add(letter.into());
            let sum = letters[..len].iter().fold(0, horner);
            assert_eq!(Spelling::of_ascii(letters, len).sum, sum);
            assert_eq!(Spelling::of(str::from_utf8(&letters[..len]).unwrap()).sum, sum);
        }
    }

    #[test]
    fn spellings_join_and_part_as_their_texts_do() {
        let [toms, river, whole] = ["Tom's", "RÍVER", "toms river"].map(Spelling::of);
        assert_eq!((toms.then(river), whole.after(toms)), (whole, river));
        assert_ne!(river.then(toms), whole);
    }
}
