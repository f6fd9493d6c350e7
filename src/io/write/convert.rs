//! A file's rows as geolect reads them.

use std::{io::Write, mem};

use super::rows::{RowFormat, RowOptions, RowWriter};
use crate::{
    Error, LatLon, Place, Result,
    io::{Content, Reader, Row},
};

/// About a centimetre, so that converting a file loses nothing that a position can hold.
const DECIMALS: usize = 7;

/// Writes the reader's usable rows, under the plain names of their [`Content`]'s columns. It writes
/// each row alone, so `out` should be buffered.
///
/// ```
/// use geolect::io::{Content, ReadOptions, Reader, RowOptions, convert};
///
/// let file = r#"{"id": 7, "caption": "Sunset"}"#;
/// let mut reader = Reader::new("posts", file.as_bytes(), Content::Texts, &ReadOptions::default())?;
/// let mut out = Vec::new();
/// convert(&mut reader, &mut out, &RowOptions::default())?;
/// assert_eq!(out, b"id,text\n7,Sunset\n");
/// # Ok::<(), geolect::Error>(())
/// ```
///
/// # Errors
/// If reading or writing fails.
pub fn convert(reader: &mut Reader, mut out: impl Write, options: &RowOptions) -> Result<()> {
    let (columns, is_places) = (columns(reader.content()), reader.content() == Content::Places);
    let format = RowFormat::new(options, columns, Some(reader));
    out.write_all(&format.header()).map_err(Error::Write)?;
    let (mut line, mut carried, mut is_first) = (Vec::new(), Vec::new(), true);
    while let Some(row) = reader.next_row()? {
        line.clear();
        carried.clear();
        format.carry(&row, &mut carried);
        let place = is_places.then(|| row.to_place()).flatten();
        let location = place.as_ref().map(|place| place.position).or(row.location);
        let mut writer = format.row(&mut line, mem::take(&mut is_first), location);
        match &place {
            Some(place) => write_place(&mut writer, place),
            None => columns.iter().for_each(|column| write_value(&mut writer, column, &row)),
        }
        writer.end(&carried);
        out.write_all(&line).map_err(Error::Write)?;
    }
    out.write_all(format.footer()).map_err(Error::Write)
}

fn columns(content: Content) -> &'static [&'static str] {
    match content {
        Content::Posts => &["id", "author", "lat", "lon", "text"],
        Content::Texts => &["id", "text"],
        Content::Photos => &["id", "author", "lat", "lon", "tags"],
        Content::Shapes => &["id", "name"],
        Content::Names => &["id", "name", "lat", "lon"],
        Content::Hierarchy => &["name", "parent"],
        Content::Gazetteer => &["name", "lang", "translation", "lat", "lon"],
        #[rustfmt::skip]
        Content::Places => &[
            "name", "alternate_names", "lat", "lon", "kind", "population", "extent_km",
            "country", "state", "geonames_id",
        ],
        Content::Gold => &["name", "accepted", "lat", "lon"],
    }
}

fn write_place(writer: &mut RowWriter<'_>, place: &Place) {
    writer
        .text(place.name.as_str())
        .text(place.alternate_names.join("|").as_str())
        .number::<DECIMALS>(place.position.lat())
        .number::<DECIMALS>(place.position.lon())
        .word(place.kind.name())
        .count((place.population > 0).then_some(place.population))
        .number::<3>(place.extent_km)
        .text(place.country.as_deref())
        .text(place.state.as_deref())
        .count(place.geonames_id.map(u64::from));
}

fn write_value(writer: &mut RowWriter<'_>, column: &str, row: &Row<'_>) {
    match column {
        "id" => writer.id(row.id, row.number),
        "author" => writer.text(row.author),
        "lat" => writer.number::<DECIMALS>(row.location.map(LatLon::lat)),
        "lon" => writer.number::<DECIMALS>(row.location.map(LatLon::lon)),
        "tags" | "accepted" => writer.text(row.list().collect::<Vec<_>>().join("|").as_str()),
        "parent" => writer.text(row.parent),
        "lang" => writer.text(row.language),
        "translation" => writer.text(row.translation),
        _ => writer.text(row.text),
    };
}
