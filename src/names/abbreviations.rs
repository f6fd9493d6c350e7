//! The short forms of words in names, so that "W 14 St" is West 14th Street.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{Case, Gap, Spelling, Token, tokens::is_ordinal_ending};

/// Spellings of one word, parted by commas. A name of several words is keyed by the first spelling of
/// each. A saved model says how many of these it was made with, so a new one goes last.
const SAME_WORDS: &str = "\
    street st saint sint sankt, avenue ave av, road rd, boulevard blvd bd, drive dr, lane ln, \
    place pl, parkway pkwy, highway hwy, expressway expy, turnpike tpke, route rte, strasse str, \
    ulica ul, улица ул, square sq, park pk, center centre ctr, beach bch, university univ, \
    hospital hosp, heights hts, mount mt, fort ft, point pt, harbor harbour, sainte ste, \
    township twp, station stn, north n, south s, east e, west w, gardens garden gdns, \
    1 first, 2 second, 3 third, 4 fourth, 5 fifth, 6 sixth, 7 seventh, 8 eighth, 9 ninth, \
    10 tenth, 11 eleventh, 12 twelfth, \
    northwest nw, northeast ne, southwest sw, southeast se, junior jr, court ct, terrace ter terr, \
    circle cir, trail trl, crescent cres, freeway fwy, plaza plz pza piazza, county co, \
    mountain mtn, international intl, national natl, avenue avenida avda, rue rua r, calle c, \
    carrera cra, praça pça, chemin ch, impasse imp, faubourg fbg, santa sta, santo sto, \
    place platz plac, aleja al, проспект пр просп, переулок пер, площадь пл, бульвар бул, \
    вулиця вул, caddesi cd cad, sokak sk sok sokağı, jalan jl jln";

/// The first so many entries of [`SAME_WORDS`].
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Abbreviations(u16);

/// By a word's key, the number of its entry and that entry's first spelling.
static USUAL: LazyLock<HashMap<u64, (u16, Spelling)>> = LazyLock::new(|| {
    let mut usual = HashMap::new();
    for (number, entry) in (0..).zip(SAME_WORDS.split(", ")) {
        let mut words = entry.split(' ').map(Spelling::of);
        let first = words.next().unwrap_or_default();
        usual.extend(words.map(|word| (word.key(), (number, first))));
    }
    usual
});

/// A bit for each word that stands for another, by its key. Most other words are ruled out by one read.
pub(crate) struct ShortWords([u64; 64]);

impl ShortWords {
    pub fn get() -> &'static Self {
        static WORDS: LazyLock<ShortWords> = LazyLock::new(|| {
            let mut bits = [0; 64];
            USUAL.keys().for_each(|key| bits[(key >> 58) as usize] |= 1 << (key >> 52 & 63));
            ShortWords(bits)
        });
        &WORDS
    }

    /// Whether the token's [usual](Abbreviations::usual) spelling may differ from its own.
    #[inline(always)]
    pub fn may_have(&self, token: &Token) -> bool {
        let key = token.spelling.key();
        (self.0[(key >> 58) as usize] >> (key >> 52 & 63) & 1 == 1) | (token.case == Case::Digits)
    }
}

impl Abbreviations {
    pub const OF_FORMAT_2: Self = Self(46);

    pub fn all() -> Self {
        Self(SAME_WORDS.split(", ").count() as u16)
    }

    /// A token of `text` with its abbreviation spelt out, or its ordinal as a number.
    #[inline]
    pub fn usual(self, token: &Token, text: &str) -> Spelling {
        match token.case {
            _ if !ShortWords::get().may_have(token) => token.spelling,
            Case::Lone | Case::Caseless => token.spelling,
            Case::Digits => {
                let word = &text[token.start..token.end];
                let halves = word.split_at_checked(word.len().saturating_sub(2));
                let ordinal = halves.filter(|(_, ending)| is_ordinal_ending(ending));
                ordinal.map_or(token.spelling, |(number, _)| Spelling::of(number))
            }
            // The s of "Hell's" is not South.
            _ if token.gap == Gap::Apostrophe => token.spelling,
            _ => match USUAL.get(&token.spelling.key()) {
                Some(&(number, usual)) if number < self.0 => usual,
                _ => token.spelling,
            },
        }
    }
}
