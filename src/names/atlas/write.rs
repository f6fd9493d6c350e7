//! Writes the atlas, for `tools/atlas`.

use super::{
    AtlasName,
    copy::is_well_known,
    names::{NamePages, PLACES_PER_PAGE},
    outlines::{CountryOutlines, StoredOutlines},
};
use crate::{
    LatLon, PlaceKind,
    format::{Sections, Table},
    names::table::{Record, TableBuilder},
};

/// A place for the atlas.
pub struct AtlasRow<'a> {
    /// Its English name.
    pub name: &'a str,
    /// Its other names.
    pub names: Vec<AtlasName<'a>>,
    /// What it is.
    pub kind: PlaceKind,
    /// A point inside it.
    pub position: LatLon,
    /// How many live there, or 0 if it is a feature.
    pub population: u64,
    /// Its radius, unless that is the usual one for its kind and population.
    pub extent_km: Option<f32>,
    /// How much it is written about for its size, on the scale of ln(1 + the number of its names).
    pub renown: f32,
    /// The row of the smallest division that holds it.
    pub parent: Option<usize>,
    /// A country's or a state's ISO 3166 code.
    pub code: Option<&'a str>,
    /// 0 if it has none.
    pub geonames_id: u32,
    /// A country's outer rings and holes, each closed.
    pub outline: &'a [Vec<LatLon>],
}

/// The sections that hold the places, their names and their outlines.
pub(crate) fn sections(rows: &[AtlasRow<'_>]) -> Sections {
    let record = |row: &AtlasRow<'_>| Record {
        ln_names: row.renown,
        geonames_id: row.geonames_id,
        ..Record::new(row.position.into(), row.kind, row.population, row.extent_km)
    };
    // Neighbours have like names, which deflate well together, so other places keep their order.
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by_cached_key(|&at| {
        let (kind, record) = (rows[at].kind, record(&rows[at]));
        let prominence = if kind == PlaceKind::Country { record.prominence() } else { 0.0 };
        (kind.level().unwrap_or(usize::MAX), !is_well_known(&record), !prominence.to_bits())
    });
    let mut numbers = vec![0; rows.len()];
    (0..).zip(&order).for_each(|(number, &at)| numbers[at] = number);

    let (mut builder, mut outlines) = (TableBuilder::default(), Vec::new());
    let mut pages = vec![String::new(); rows.len().div_ceil(PLACES_PER_PAGE)];
    for (number, row) in order.iter().map(|&at| &rows[at]).enumerate() {
        let record = Record { parent: row.parent.map(|at| numbers[at]), ..record(row) };
        builder.push(
            record,
            (row.name, row.code),
            row.names.iter().map(|name| (name.text, name.form)),
        );
        let page = &mut pages[number / PLACES_PER_PAGE];
        row.names.iter().for_each(|name| name.write(row.name, page));
        page.push('\n');
        outlines.extend(row.outline.iter().flat_map(|ring| CountryOutlines::encode(number, ring)));
    }
    let deflate = |bytes: &[u8]| miniz_oxide::deflate::compress_to_vec(bytes, 10);
    let pages: Vec<Vec<u8>> = pages.iter().map(|page| deflate(page.as_bytes())).collect();
    let mut sections = builder.finish(usize::MAX);
    sections.push(&NamePages(pages.iter().map(|page| Table(page)).collect()));
    sections.push(&StoredOutlines(Table(&deflate(&outlines))));
    sections
}
