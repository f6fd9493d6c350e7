//! Writes the atlas. It is public only for `tools/atlas`, and may change in any release.

use std::fmt::Write;

use bincode::Options;

pub use super::{LANGUAGES, page::AtlasName};
use super::{PLACES_PER_PAGE, Stored, codec};
pub use crate::names::place_table::{Commonness, NameForm};
use crate::{
    LatLon, PlaceKind,
    format::Table,
    names::place_table::{Drafts, OrdinaryWords, Record, Side, Spelling, Tongue},
};

/// A place for the atlas.
pub struct AtlasRow<'a> {
    /// The name that answers show.
    pub name: &'a str,
    /// Its names, and for each whether every model should know it.
    pub names: Vec<(AtlasName<'a>, bool)>,
    /// Whether every model should know the place.
    pub is_well_known: bool,
    /// What it is.
    pub kind: PlaceKind,
    /// Its centre.
    pub position: LatLon,
    /// How many live there.
    pub population: u64,
    /// Its radius, unless that is the usual one for its kind and population.
    pub extent_km: Option<f32>,
    /// How much it is written about for its size, on the scale of ln(1 + the number of its names).
    pub renown: f32,
    /// Its country's ISO 3166 code.
    pub country: &'a str,
    /// Its country's main language.
    pub language: Option<&'a str>,
    /// The rows of its country and its state.
    pub parents: [Option<usize>; 2],
}

/// What two names share if the atlas cannot tell them apart.
pub fn name_key(name: &str) -> u64 {
    Spelling::of(name).key()
}

/// The bytes of an atlas. All of `words` judge its own names, and those that pass `is_kept` are
/// stored, to judge the names in users' gazetteers.
pub fn atlas(
    rows: &[AtlasRow<'_>],
    words: &[(&str, Commonness)],
    is_kept: impl Fn(Commonness) -> bool,
) -> Vec<u8> {
    let mut drafts = Drafts::default();
    let mut well_known = String::new();
    for (id, row) in rows.iter().enumerate() {
        let record = Record {
            point: row.position.into(),
            kind: row.kind,
            side: Side::Inside,
            ln_population: (row.population as f32).ln_1p(),
            ln_extent_km: row.extent_km.unwrap_or(row.kind.usual_extent_km(row.population)).ln(),
            ln_names: row.renown,
            tongue: row.language.map_or(Tongue::UNKNOWN, Tongue::named),
        };
        drafts.push(record, row.name, row.names.iter().map(|(name, _)| (name.text, name.form)));
        if row.is_well_known {
            let _ = write!(well_known, "{id}");
            for (name, _) in
                row.names.iter().filter(|(name, is_known)| *is_known && name.text != row.name)
            {
                AtlasName { languages: 0, is_stated: false, ..*name }
                    .write(row.name, &mut well_known);
            }
            well_known.push('\n');
        }
    }
    let table = drafts.table(OrdinaryWords(&OrdinaryWords::build(words.iter().copied())));
    let kept = OrdinaryWords::build(words.iter().copied().filter(|&(_, level)| is_kept(level)));
    let pages: Vec<Vec<u8>> = rows.chunks(PLACES_PER_PAGE).map(page).collect();
    let stored = Stored {
        table: table.stored(),
        ordinary_words: Table(&kept),
        well_known: Table(&deflate(&well_known)),
        pages: pages.iter().map(|page| Table(page)).collect(),
    };
    codec().serialize(&stored).unwrap_or_default()
}

fn page(rows: &[AtlasRow<'_>]) -> Vec<u8> {
    let mut text = String::new();
    for row in rows {
        let [country, state] =
            row.parents.map(|parent| parent.map_or(String::new(), |id| id.to_string()));
        let _ = write!(text, "{}\t{country}\t{state}", row.country);
        row.names.iter().for_each(|(name, _)| name.write(row.name, &mut text));
        text.push('\n');
    }
    deflate(&text)
}

fn deflate(text: &str) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 10)
}
