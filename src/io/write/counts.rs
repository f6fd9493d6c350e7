//! Counts as rows, or as features.

use std::io::Write;

use super::{
    rows::{Format, RowFormat, RowOptions, RowWriter},
    surface::geojson,
};
use crate::{Area, Breakdown, Counts, Error, Result, Share, io::Reader};

const COLUMNS: &[&str] = &["area", "posts", "share", "share_low", "share_high"];
const BREAKDOWN_COLUMNS: &[&str] =
    &["area", "country", "posts", "share", "share_low", "share_high"];
/// One post in a million.
const SHARE_DECIMALS: usize = 6;

/// The areas of a file, with all that is needed to write them back with their counts.
///
/// ```
/// use geolect::{GridModel, io::{AreaTable, Content, ReadOptions, Reader, RowOptions}};
///
/// let file = "name,geometry\nIberia,\"POLYGON ((-10 36, 3 36, 3 44, -10 44, -10 36))\"\n";
/// let mut reader = Reader::new("areas", file.as_bytes(), Content::Shapes, &ReadOptions::default())?;
/// let table = AreaTable::read(&mut reader, &RowOptions::default())?;
/// let census = GridModel::world().census(&["Sunset in Lisbon", "Snow in Helsinki"])?;
/// let mut out = Vec::new();
/// table.write(&census.count(table.areas()), &mut out)?;
/// assert!(out.starts_with(b"area,posts,share,share_low,share_high\nIberia,1,0.500000,,\n"));
/// # Ok::<(), geolect::Error>(())
/// ```
pub struct AreaTable {
    areas: Vec<Area>,
    format: RowFormat,
    /// For each area, its columns as they are to be carried, and its geometry if that is wanted.
    rows: Vec<(Vec<u8>, Option<String>)>,
}

impl AreaTable {
    /// Reads [`Reader::areas`], to be written as `options` say. As GeoJSON, they always keep their columns.
    ///
    /// # Errors
    /// As [`Reader::areas`].
    pub fn read(reader: &mut Reader, options: &RowOptions) -> Result<Self> {
        let is_map = options.format == Format::Geojson;
        let options = RowOptions { keep_columns: options.keep_columns || is_map, ..*options };
        let (format, mut rows) = (RowFormat::new(&options, COLUMNS, Some(reader)), Vec::new());
        let areas = reader.areas_with(|row| {
            let mut carried = Vec::new();
            format.carry(row, &mut carried);
            let geometry = row.geojson_geometry().filter(|_| is_map);
            rows.push((carried, geometry.map(|json| json.lines().map(str::trim).collect())));
        })?;
        Ok(Self { areas, format, rows })
    }

    /// The areas, in the file's order.
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// Writes a row for each area: `area`, `posts`, `share`, `share_low` and `share_high`. `counts` are
    /// those of [`Self::areas`]. A feature keeps its geometry as it was written, unless that was repaired.
    ///
    /// # Errors
    /// If `counts` are of other areas, or writing fails.
    pub fn write(&self, counts: &Counts, mut out: impl Write) -> Result<()> {
        if counts.areas.len() != self.areas.len() {
            return Err(Error::invalid("counts", "they are not those of the table's areas"));
        }
        let mut rendered = self.format.header();
        let all = self.areas.iter().zip(&counts.areas).zip(&self.rows).enumerate();
        for (index, ((area, share), (carried, written))) in all {
            let geometry = |out: &mut Vec<u8>| {
                let kept = written.clone().filter(|_| !area.was_repaired());
                let json = kept.or_else(|| geojson::area(&area.outline()));
                out.extend_from_slice(json.as_deref().unwrap_or("null").as_bytes());
            };
            let mut row = self.format.shaped_row(&mut rendered, index == 0, geometry);
            figures(row.text(area.name()), share).end(carried);
        }
        rendered.extend_from_slice(self.format.footer());
        out.write_all(&rendered).map_err(Error::Write)
    }
}

impl std::fmt::Debug for AreaTable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("AreaTable").field("areas", &self.areas.len()).finish_non_exhaustive()
    }
}

#[allow(clippy::multiple_inherent_impl, reason = "the core does not depend on `io`")]
impl Breakdown {
    /// Writes a row for each place: `area`, `country`, `posts`, `share`, `share_low` and `share_high`. As
    /// GeoJSON, each is a point. It needs the feature `io`.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, options: &RowOptions, mut out: impl Write) -> Result<()> {
        let format = RowFormat::new(options, BREAKDOWN_COLUMNS, None);
        let mut rendered = format.header();
        for (index, (place, share)) in self.places.iter().zip(&self.counts.areas).enumerate() {
            let mut row = format.row(&mut rendered, index == 0, Some(place.location));
            figures(row.text(&*place.name).text(place.country.as_deref()), share).end(&[]);
        }
        rendered.extend_from_slice(format.footer());
        out.write_all(&rendered).map_err(Error::Write)
    }
}

/// Only an estimate has a fraction of a post, and an interval.
fn figures<'a, 'b>(row: &'a mut RowWriter<'b>, share: &Share) -> &'a mut RowWriter<'b> {
    match share.interval() {
        Some(_) => row.number::<1>(share.posts),
        None => row.number::<0>(share.posts),
    };
    [share.share, share.low, share.high].into_iter().fold(row, RowWriter::number::<SHARE_DECIMALS>)
}
