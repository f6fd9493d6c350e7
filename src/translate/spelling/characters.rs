//! What a Han character may sound like and mean in a name.

use std::sync::{LazyLock, OnceLock};

use super::{
    english::stem_sense,
    generic_words,
    sound::{Sounds, sounds_of},
};
use crate::{
    names::{
        Romanised,
        han::{self, Column, Family},
    },
    sort::SortCompact,
    text::SIMPLE_FORMS,
    translate::composed::kanji_readings,
};

/// The languages that a character is tried in.
const COLUMNS: [Column; 4] =
    [Column::Mandarin, Column::Cantonese, Column::Japanese, Column::Korean];
pub const LANGUAGES: usize = COLUMNS.len();
pub const JAPANESE_COLUMN: usize = Column::Japanese as usize;

pub struct Character {
    pub readings: [Vec<Sounds>; LANGUAGES],
    pub senses: Vec<u32>,
}

pub fn character(form: char) -> Option<&'static Character> {
    static PARSED: LazyLock<Vec<OnceLock<Box<Character>>>> =
        LazyLock::new(|| (0..han::family_count()).map(|_| OnceLock::new()).collect());
    han::family(form)
        .map(|family| &**PARSED[family.number].get_or_init(|| Box::new(parse(form, family))))
}

fn parse(form: char, family: &Family) -> Character {
    let readings = COLUMNS.map(|column| {
        // Hong Kong's "tsz" has a vowel that is not written.
        let listed = family.column(column).map(|it| sounds_of(&it.replace("tsz", "tsi")));
        // A Japanese syllable may lose its u before the next, as "hoku" does in Hokkaido.
        let short = family.column(column).filter(|it| column == Column::Japanese && it.len() > 3);
        let short = short.filter_map(|it| it.strip_suffix('u')).map(sounds_of);
        let mut readings: Vec<Sounds> = listed.chain(short).collect();
        // Unihan gives a Japanese word whole. A name has its stem, or a voiced form, or another word.
        let in_names = [true, false].into_iter().filter(|_| column == Column::Japanese);
        for (kana, _) in in_names.flat_map(|first| kanji_readings(SIMPLE_FORMS.of(form), first)) {
            let latin = Romanised::new(&kana.chars().collect::<Vec<_>>()).latin;
            readings.push(sounds_of(str::from_utf8(&latin).unwrap_or("")));
        }
        readings.retain(|sounds| !sounds.is_empty());
        readings.sort_compact_by(Ord::cmp);
        readings.dedup();
        readings
    });
    let senses_of = |word| generic_words::senses_of(word).chain([stem_sense(word)]);
    Character { readings, senses: family.column(Column::Meanings).flat_map(senses_of).collect() }
}
