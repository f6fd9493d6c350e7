//! Files that people mistake for ones that geolect reads.

use memchr::memmem::find;

/// A binary file's header has small numbers this near its start.
const BINARY_MARK_BYTES: usize = 256;
pub(super) const ZIP: &[u8] = b"PK\x03\x04";
const OGR: &str = "convert it with `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`";
const DUCKDB: &str = "convert it with `duckdb -c \"COPY (FROM 'FILE') TO 'out.csv'\"`";
const PANDAS: &str = "convert it with \
    `python -c \"import pandas; pandas.read_feather('FILE').to_csv('out.csv')\"`";
const OSMIUM: &str = "convert it with `osmium export FILE -o out.geojson`";

/// Where the format's mark is, the mark, the format, and what to do.
const FORMATS: [(usize, &[u8], &str, &str); 16] = [
    (0, b"\0\0\x27\x0A", "a Shapefile", OGR),
    (68, b"GPKG", "a GeoPackage", OGR),
    (0, b"SQLite format 3\0", "an SQLite or GeoPackage database", OGR),
    (0, b"fgb\x03", "a FlatGeobuf file", OGR),
    (0, b"PAR1\x15", "a Parquet file", DUCKDB),
    (0, b"ARROW1\0", "a Feather (Arrow) file", PANDAS),
    (0, b"FEA1\0", "a Feather file", PANDAS),
    (6, b"OSMHeader", "an OSM PBF file", OSMIUM),
    (4, b"1AY&SY", "packed with bzip2", "pipe it in, as in `bzcat FILE | geolect convert -`"),
    (0, b"\xFD7zXZ\0", "packed with xz", "pipe it in, as in `xzcat FILE | geolect convert -`"),
    (
        0,
        b"\x28\xB5\x2F\xFD",
        "packed with zstd",
        "pipe it in, as in `zstdcat FILE | geolect convert -`",
    ),
    (0, b"7z\xBC\xAF", "a 7z archive", "unpack it with `7z x FILE`"),
    (257, b"ustar\0", "a tar archive", "unpack it with `tar xf FILE`"),
    (257, b"ustar  \0", "a tar archive", "unpack it with `tar xf FILE`"),
    (0, b"\xD0\xCF\x11\xE0", "an old or encrypted Excel workbook", "save the sheet as CSV"),
    (0, ZIP, "a workbook or a zip archive", "save the sheet as CSV, or unzip it"),
];

/// What a file that starts so is, and how to convert it, if it is none that can be read.
pub(super) fn describe(start: &[u8]) -> Option<String> {
    let has = |at: usize, mark: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let xml = start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start);
    let (what, advice) = match FORMATS.iter().find(|(at, mark, ..)| has(*at, mark)) {
        Some(&(.., what, advice)) => (what, advice),
        // A dBASE table starts with its version and the date.
        None if matches!(start, [3, _, 1..=12, 1..=31, ..]) => ("a Shapefile's table", OGR),
        None if crate::ModelKind::of(start).is_ok() => {
            ("a geolect model", "a file of rows is needed")
        }
        None if xml.starts_with(b"<?xml") || xml.starts_with(b"<osm") => match find(xml, b"<osm") {
            Some(_) => ("OSM XML", OSMIUM),
            None => ("XML", OGR),
        },
        // UTF-16 has two NULs in a row at most.
        None => find(&start[..start.len().min(BINARY_MARK_BYTES)], b"\0\0\0")
            .map(|_| ("not a text file", "export it as CSV, JSON or GeoJSON"))?,
    };
    Some(format!("this is {what}: {advice}"))
}
