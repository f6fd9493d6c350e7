//! What is stored for one tag: a row of 32 bytes, and a record. Both are part of the model format.
//!
//! | Offset in the row | Type | Meaning |
//! |---|---|---|
//! | 0 | `u64` | key |
//! | 8 | 4 bytes | ISO 15924 script code (`Hrkt` if it has any kana), or zeros if it has no letter |
//! | 12 | `u32` | photos |
//! | 16 | `u32` | owners |
//! | 20 | `u32` | the [`Square`] at the centre of its photos, or `0xFFFFFFFF` |
//! | 24 | `u32` | the root mean square distance of its photos from there, in metres |
//! | 28 | `u32` | where its record starts in the records |
//!
//! In a record, a *number* is an unsigned LEB128 of up to 32 bits, and a *section* is a number and
//! then that many bytes. A record is four sections, each a run of items:
//!
//! 1. Spellings: each a section of UTF-8, the most used first.
//! 2. Stored translations: the language and the text (sections of UTF-8), and a square or
//!    `0xFFFFFFFF` (a number). Then 0 for a gazetteer's entry, or 1 and four numbers for a mined
//!    one: confidence in millionths, photos, owners, and distance in metres plus 1 (0 if unknown).
//! 3. Squares: each with its photos, as two `u32`, in order of square.
//! 4. Pairs: the number `4 × other tag + 2 × repeated + adjacent`. If repeated, the photos and the
//!    owners that have both tags follow, and otherwise both are 1. Each pair is stored under both
//!    its tags, in the order that [`LEADING_PAIRS`] describes.
//!
//! A cut-down translator has no squares and no pairs. A malformed item ends its section.

use std::iter;

use super::square::{Square, TagFootprint};
use crate::{
    Evidence, GazetteerEntry, Language, Source,
    names::{Key, Script},
};

/// A tag's place in the table. Mining numbers the most used tags first.
pub type TagId = u32;

/// A tag's pairs are in no order, unless it has more than this. Then, from version 2 on, the
/// strongest of each script come first, so that a name on every photo is as quick to rank as any.
pub const LEADING_PAIRS: usize = 1024;

/// The part of a tag that has a fixed size.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhotoTag {
    pub id: TagId,
    pub key: Key,
    pub script: Script,
    pub photos: u32,
    pub owners: u32,
    pub centre: Option<Square>,
    /// The root mean square distance of its photos from their centre.
    pub spread_m: u32,
    pub record_start: u32,
}

impl PhotoTag {
    pub(super) const BYTES: usize = 32;

    #[inline]
    pub(super) fn read(id: TagId, bytes: &[u8; Self::BYTES]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        Self {
            id,
            key: Key(u64::from_le_bytes(bytes.as_chunks().0[0])),
            script: Script(bytes.as_chunks().0[2]),
            photos: word(3),
            owners: word(4),
            centre: Square::from_number(word(5)),
            spread_m: word(6),
            record_start: word(7),
        }
    }

    pub(super) fn put(&self, out: &mut Vec<u8>) {
        out.extend(self.key.0.to_le_bytes());
        out.extend(self.script.0);
        let centre = Square::to_number(self.centre);
        for word in [self.photos, self.owners, centre, self.spread_m, self.record_start] {
            out.extend(word.to_le_bytes());
        }
    }

    pub fn spread_km(&self) -> f64 {
        f64::from(self.spread_m) / 1000.0
    }
}

/// What a tag shares with another.
#[derive(Clone, Copy, Debug, Default)]
pub struct TagPair {
    pub other: TagId,
    pub photos: u32,
    pub owners: u32,
    /// Whether the two were ever typed one after the other.
    pub adjacent: bool,
}

impl TagPair {
    #[inline]
    fn read(reader: &mut RecordReader<'_>) -> Option<Self> {
        let head = reader.number()?;
        let (photos, owners) =
            if head & 2 == 0 { (1, 1) } else { (reader.number()?, reader.number()?) };
        Some(Self { other: head >> 2, photos, owners, adjacent: head & 1 != 0 })
    }
}

/// A tag that shares photos with another, and what they share.
pub type Partner = (PhotoTag, TagPair);

/// Encodes a tag's pairs. Most are seen once, and then take no bytes for their counts.
#[derive(Default)]
pub struct PairWriter {
    room: Vec<u8>,
    len: usize,
}

impl PairWriter {
    /// Starts again, with room for so many pairs.
    pub fn start(&mut self, pairs: usize) {
        // Three numbers of five bytes each, and the eight that the last one writes.
        self.room.resize(self.room.len().max(15 * pairs + 8), 0);
        self.len = 0;
    }

    /// The counts are always written, and kept only if needed, since a branch would be guessed wrong.
    #[inline]
    pub fn put(&mut self, pair: TagPair) {
        let repeated = pair.photos > 1;
        let head = pair.other << 2 | u32::from(repeated) << 1 | u32::from(pair.adjacent);
        let counts = self.write(self.len, head);
        let end = if pair.photos < 0x80 {
            self.room[counts..][..2].copy_from_slice(&[pair.photos as u8, pair.owners as u8]);
            counts + 2 * usize::from(repeated)
        } else {
            let owners = self.write(counts, pair.photos);
            self.write(owners, pair.owners)
        };
        self.len = end;
    }

    #[inline]
    fn write(&mut self, at: usize, number: u32) -> usize {
        let (bytes, len) = encode(number);
        self.room[at..][..bytes.len()].copy_from_slice(&bytes);
        at + len
    }

    pub fn bytes(&self) -> &[u8] {
        &self.room[..self.len]
    }
}

/// A translation that needs no ranking: a gazetteer's, or one kept when a translator was cut down.
#[derive(Clone, Copy, Debug)]
pub struct StoredName<'a> {
    pub language: &'a str,
    /// Empty for a place that has no confident answer.
    pub text: &'a str,
    pub cell: Option<Square>,
    /// The ranker's confidence and evidence, unless it is a gazetteer's.
    pub mined: Option<(f64, Evidence)>,
}

/// Confidences are stored in millionths.
const CONFIDENCE_STEPS: f64 = 1e6;

impl<'a> From<&'a GazetteerEntry> for StoredName<'a> {
    fn from(entry: &'a GazetteerEntry) -> Self {
        Self {
            language: entry.language.as_str(),
            text: entry.translation.trim(),
            cell: entry.location.map(Square::at),
            mined: None,
        }
    }
}

impl<'a> StoredName<'a> {
    pub fn source(&self) -> Source {
        if self.mined.is_some() { Source::Photos } else { Source::Gazetteer }
    }

    pub fn suits(&self, language: &Language) -> bool {
        self.language == language.as_str()
            || self.language.parse().is_ok_and(|own| language.accepts(&own, self.text))
    }

    pub(super) fn put(&self, out: &mut Vec<u8>) {
        put_section(out, self.language.as_bytes());
        put_section(out, self.text.as_bytes());
        put_number(out, Square::to_number(self.cell));
        put_number(out, self.mined.is_some().into());
        if let Some((confidence, Evidence { photos, owners, distance_km })) = self.mined {
            let confidence = (confidence * CONFIDENCE_STEPS).ceil() as u32;
            let metres = distance_km.map_or(0, |km| (km * 1000.0).round() as u32 + 1);
            [confidence, photos, owners, metres].into_iter().for_each(|n| put_number(out, n));
        }
    }

    fn read(reader: &mut RecordReader<'a>) -> Option<Self> {
        let (language, text) = (reader.text()?, reader.text()?);
        let cell = Square::from_number(reader.number()?);
        let mut mined = None;
        if reader.number()? != 0 {
            let confidence = (f64::from(reader.number()?) / CONFIDENCE_STEPS).min(1.0);
            let (photos, owners) = (reader.number()?, reader.number()?);
            let distance_km = reader.number()?.checked_sub(1).map(|m| f64::from(m) / 1000.0);
            mined = Some((confidence, Evidence { photos, owners, distance_km }));
        }
        Some(Self { language, text, cell, mined })
    }
}

/// The part of a tag that varies in size: four sections.
#[derive(Clone, Copy)]
pub struct TagRecord<'a> {
    spellings: RecordReader<'a>,
    translations: RecordReader<'a>,
    pub footprint: TagFootprint<'a>,
    pairs: RecordReader<'a>,
}

impl<'a> TagRecord<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Self {
        let mut reader = RecordReader(bytes);
        let [spellings, translations, cells, pairs] =
            [(); 4].map(|()| RecordReader(reader.section().unwrap_or_default()));
        Self { spellings, translations, footprint: TagFootprint(cells.0.as_chunks().0), pairs }
    }

    /// The best-written form of each set of letters, the most used first.
    pub fn spellings(mut self) -> impl Iterator<Item = &'a str> {
        iter::from_fn(move || self.spellings.text())
    }

    pub fn translations(mut self) -> impl Iterator<Item = StoredName<'a>> {
        iter::from_fn(move || StoredName::read(&mut self.translations))
    }

    pub fn pairs(mut self) -> impl Iterator<Item = TagPair> + 'a {
        iter::from_fn(move || TagPair::read(&mut self.pairs))
    }
}

/// A number in LEB128: its bytes, and how many of them are used. It has no branch.
#[inline]
fn encode(number: u32) -> ([u8; 8], usize) {
    let len = (number | 1).ilog2() as usize / 7 + 1;
    let groups = (0..5).fold(0, |all, at| all | (u64::from(number) >> (7 * at) & 0x7f) << (8 * at));
    let continued = 0x80_8080_8080 & ((1 << (8 * (len - 1))) - 1);
    ((groups | continued).to_le_bytes(), len)
}

fn put_number(out: &mut Vec<u8>, number: u32) {
    let (bytes, len) = encode(number);
    out.extend_from_slice(&bytes[..len]);
}

/// The table's own limit keeps a section's length within 32 bits.
pub fn put_section(out: &mut Vec<u8>, section: &[u8]) {
    put_number(out, section.len() as u32);
    out.extend_from_slice(section);
}

/// Each read gives `None` if the bytes run out.
#[derive(Clone, Copy, Default)]
struct RecordReader<'a>(&'a [u8]);

impl<'a> RecordReader<'a> {
    #[inline]
    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *self.0.split_off_first()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn section(&mut self) -> Option<&'a [u8]> {
        let len = self.number()? as usize;
        self.0.split_off(..len)
    }

    fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.section()?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The examples of DWARF 5, table 7.7.
    #[test]
    fn numbers_are_leb128() {
        for (number, bytes) in
            [(2, &[2][..]), (127, &[127]), (128, &[0x80, 1]), (12857, &[0xb9, 100])]
        {
            let mut out = Vec::new();
            put_number(&mut out, number);
            assert_eq!((&out[..], RecordReader(bytes).number()), (bytes, Some(number)));
        }
    }
}
