//! The parts of a place's name that people use for the whole.

use std::ops::Range;

use super::{Case, Gap, PlaceKind, Spelling, Token, table::NameForm};

/// Words that say what a place is, and are often left out.
const GENERIC: &str = "county city town village state province district region governorate \
    prefecture parish borough municipality department division oblast township station cdp gemeente \
    landkreis kreis kanton bahnhof provincia estado departamento область край город محافظة مدينة \
    ولاية منطقة استان 市 区 县 省 镇 乡 州 都 府 町 站 駅";
const STREET: &str = "street avenue road boulevard drive lane place parkway highway expressway \
    turnpike route way court terrace strasse straat laan weg gasse rue via calle ulica улица \
    проспект شارع 路 街 道 弄";
/// Words that end the name of an institution.
const INSTITUTION: &str = "square park center beach university hospital school college hotel \
    church bridge airport club";
const DIRECTION: &str = "north south east west";
const OF: &str = "of de do da di del van von";

/// Each kind of word, as sorted keys of their usual spellings.
pub(super) struct GenericWords([Vec<u64>; 5]);

#[derive(Clone, Copy)]
enum WordClass {
    Generic,
    Street,
    Institution,
    Direction,
    Of,
}

/// A name, as its tokens and the usual spelling of each.
pub(super) struct SplitName<'a> {
    pub tokens: &'a [Token],
    pub usual: &'a [Spelling],
    pub kind: PlaceKind,
    /// Whether the place is a street that can be named with one that crosses it.
    pub has_line: bool,
}

impl GenericWords {
    pub fn new() -> Self {
        Self([GENERIC, STREET, INSTITUTION, DIRECTION, OF].map(|list| {
            let mut keys: Vec<u64> = list.split(' ').map(|word| Spelling::of(word).key()).collect();
            keys.sort_unstable();
            keys
        }))
    }

    /// Calls `each` with the tokens of every short form of `name`.
    pub fn shorten(&self, name: &SplitName<'_>, mut each: impl FnMut(Range<usize>, NameForm)) {
        let (tokens, len) = (name.tokens, name.tokens.len());
        let is = |at: usize, word: WordClass| {
            self.0[word as usize].binary_search(&name.usual[at].key()).is_ok()
        };
        if len < 2 {
            return;
        }
        // "Frankfurt (Oder)" is Frankfurt, and "Biel/Bienne" is either.
        let is_cut =
            |&at: &usize| matches!(tokens[at].gap, Gap::OpeningBracket | Gap::Slash | Gap::Comma);
        if let Some(cut) = (1..len).find(is_cut) {
            each(0..cut, NameForm::Alternate);
            if tokens[cut].gap == Gap::Slash {
                each(cut..(cut + 1..len).find(is_cut).unwrap_or(len), NameForm::Alternate);
            }
            return;
        }
        // A census writes "Hoboken city" for Hoboken, and "Kansas City city" for Kansas City.
        if is(len - 1, WordClass::Generic)
            && tokens[len - 1].case == Case::Lower
            && tokens[0].is_capitalised()
            || tokens[len - 1].spelling == Spelling::of("cdp")
        {
            return each(0..len - 1, NameForm::Main);
        }
        let is_spare = |at: usize| {
            use PlaceKind::*;
            let has_title = matches!(name.kind, Region | County | District | Station)
                || (tokens[at].case == Case::Lone && name.kind != Country);
            (has_title && is(at, WordClass::Generic))
                || (name.has_line && is(at, WordClass::Street))
        };
        let short = if is_spare(len - 1) {
            usize::from(name.has_line && len > 2 && is(0, WordClass::Direction))..len - 1
        } else if is_spare(0) && tokens[0].case != Case::Lone {
            1 + usize::from(len > 2 && is(1, WordClass::Of))..len
        } else if name.kind.is_site() && tokens[0].is_capitalised() {
            // A map lists an institution by its parts and addresses, and people name the whole: "Mercy
            // Hospital" for Mercy Hospital East Wing, and "Parkchester" for Parkchester 12 Union Avenue.
            let is_end = |&at: &usize| {
                (at > 1 && is(at - 1, WordClass::Institution) && !is(at, WordClass::Institution))
                    || tokens[at].case == Case::Digits
            };
            let Some(end) = (1..len - 1).find(is_end) else { return };
            0..end
        } else {
            return;
        };
        each(short, NameForm::Shortened);
    }
}
