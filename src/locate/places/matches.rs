//! A run of a text's words that is a name in the table.

use std::ops::Range;

use smallvec::SmallVec;

use crate::names::place_table::{
    Case, Entry, Gap, NameForm, Namesakes, PlaceTable, Spelling, Token,
};

/// Of a text with more names, the most promising are kept.
const MAX_MATCHES: usize = 16;

pub(super) type Matches<'a> = SmallVec<[Match<'a>; MAX_MATCHES]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    AsWritten,
    /// With an ending or a prefix taken off.
    Inflected,
    /// Cut from a hashtag that has no capitals to part it.
    Cut,
}

#[derive(Clone, Debug)]
pub(super) struct Match<'a> {
    pub name: Spelling,
    pub namesakes: Namesakes<'a>,
    pub words: Range<usize>,
    pub span: Range<usize>,
    pub reading: Reading,
    pub is_inside_longer: bool,
    /// How often the text has the name again.
    pub repeats: u32,
    /// A rough log odds that the words are a name here, before the place's own fame.
    pub promise: f32,
}

impl<'a> Match<'a> {
    /// `None` for what is plainly an ordinary word here, such as "in" for Indiana.
    pub fn new(
        table: &PlaceTable<&[u8]>,
        tokens: &[Token],
        name: Spelling,
        namesakes: Namesakes<'a>,
        words: Range<usize>,
        reading: Reading,
        is_inside_longer: bool,
    ) -> Option<Self> {
        let best: Entry = namesakes.iter().next()?;
        let (first, last) = (&tokens[words.start], &tokens[words.end - 1]);
        let has_space =
            tokens[words.start + 1..words.end].iter().any(|token| token.gap >= Gap::Space);
        if has_space
            && namesakes.iter().all(Entry::is_one_word)
            && !(first.is_capitalised() && last.is_capitalised())
        {
            return None;
        }
        let level = f32::from(best.commonness().lower);
        let is_plain_word =
            words.len() == 1 && first.case == Case::Lower && first.gap != Gap::Hashtag;
        let is_code_in_lower_case = best.is_code() && first.case != Case::Upper;
        let is_street = best.form() == NameForm::Shortened && table.has_crossings();
        // The word is far commoner than any of its places is famous.
        let is_outshone = || {
            level >= 5.0
                || (level >= 3.0
                    && table
                        .record(best.place())
                        .is_some_and(|record| record.fame() < 4.0 * level + 2.0))
        };
        if ((is_plain_word || is_code_in_lower_case) && !is_street && is_outshone())
            || (is_code_in_lower_case
                && (reading != Reading::AsWritten
                    || words.len() > 1
                    || (level >= 3.0 && is_plain_word)))
        {
            return None;
        }
        let ordinary = if first.is_capitalised() || words.len() > 1 { 0.4 } else { 0.8 } * level;
        let promise = 0.4 * name.len().min(10) as f32 - ordinary
            + if first.is_capitalised() { 1.0 } else { 0.0 }
            + if matches!(first.case, Case::Caseless | Case::Lone) { 2.0 } else { 0.0 }
            - if is_inside_longer { 4.0 } else { 0.0 }
            - if reading == Reading::AsWritten { 0.0 } else { 2.0 };
        Some(Self {
            name,
            namesakes,
            words,
            span: first.start..last.end,
            reading,
            is_inside_longer,
            repeats: 0,
            promise,
        })
    }
}

/// Adds a match, or counts it as a repeat. Where there is no room, the less promising one goes.
pub(super) fn keep<'a>(matches: &mut Matches<'a>, mut new: Match<'a>) {
    let rival = match matches.iter().position(|old| old.name == new.name) {
        Some(same) => {
            matches[same].repeats += 1;
            new.repeats = matches[same].repeats;
            same
        }
        None if matches.len() < MAX_MATCHES => return matches.push(new),
        None => (0..MAX_MATCHES)
            .min_by(|&a, &b| matches[a].promise.total_cmp(&matches[b].promise))
            .unwrap_or(0),
    };
    if new.promise > matches[rival].promise {
        matches[rival] = new;
    }
}
