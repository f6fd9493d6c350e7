//! The options of a reader.

use std::str::FromStr;

use crate::{Error, Result};

/// What to tell a [`Reader`](super::Reader) that it cannot find out. Each field is the command's
/// option of the same name.
///
/// A column is given by its name, or by its number from 1. In JSON, dots lead into nested
/// objects and arrays, as in `user.name` and `captions.0.text`.
///
/// ```
/// let mut options = geolect::io::ReadOptions::default();
/// options.text_column = Some("caption".into());
/// options.encoding = "windows-1252".parse()?;
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct ReadOptions {
    /// The column with the text: a name, a number from 1, or a JSON path like user.name.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub text_column: Option<String>,
    /// The column with a photo's tags.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub tags_column: Option<String>,
    /// What stands between two tags, if not `|`.
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHAR|space|tab", value_parser = character))]
    pub tag_separator: Option<char>,
    /// The column with a place's name.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub name_column: Option<String>,
    /// The column with the latitude.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", conflicts_with = "point_column"))]
    pub lat_column: Option<String>,
    /// The column with the longitude.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN", conflicts_with = "point_column"))]
    pub lon_column: Option<String>,
    /// One column that holds both, like `[40.7, -74.0]` or `POINT (-74.0 40.7)`.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub point_column: Option<String>,
    /// Which of the two comes first in that column.
    #[cfg_attr(feature = "cli", arg(long, value_name = "lat,lon|lon,lat"))]
    pub point_order: Option<PointOrder>,
    /// The column that tells authors apart.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub author_column: Option<String>,
    /// The column that identifies a row.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub id_column: Option<String>,
    /// The first line is data. With no column given, each line is one text or name.
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_header: bool,
    /// The ASCII character between two fields.
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHAR|space|tab", value_parser = character))]
    pub delimiter: Option<char>,
    /// How a quote is written inside a quoted field, or that no field is quoted.
    #[cfg_attr(feature = "cli", arg(long, value_name = "double|backslash|none"))]
    pub quote: Option<Quote>,
    /// The encoding of a file that has no byte-order mark, like windows-1252 or shift_jis.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", default_value = "utf-8"))]
    pub encoding: Encoding,
    /// A fixed layout without a header.
    #[cfg_attr(feature = "cli", arg(long, value_name = "yfcc100m"))]
    pub layout: Option<Layout>,
}

#[cfg(feature = "cli")]
fn character(value: &str) -> Result<char, &'static str> {
    match value {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        // The spaces around a value are dropped anyway, so ", " is a comma.
        _ => value.parse().or(value.trim().parse()).or(Err("give one character, `space` or `tab`")),
    }
}

/// The order of the two numbers in a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointOrder {
    /// `lat,lon`, as in most map apps.
    LatLon,
    /// `lon,lat`, as in GeoJSON and WKT.
    LonLat,
}

/// How a table writes a quote inside a quoted field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quote {
    /// `""`, as RFC 4180 says.
    Double,
    /// `\"`, as R's `write.table` does.
    Backslash,
    /// No field is quoted, and a quote is an ordinary character.
    None,
}

/// A table whose columns are known by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The Yahoo Flickr Creative Commons 100 Million data set, with 23 or 25 fields.
    Yfcc100m,
}

/// A text encoding, parsed from a WHATWG label such as `windows-1252`. The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        // Python and R write `latin_1` and `utf_8` for what the standard has as `latin1` and `utf-8`.
        let spellings = [label.to_owned(), label.replace('_', "-"), label.replace(['_', '-'], "")];
        let find =
            |label: &String| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        spellings.iter().find_map(find).map(Self).ok_or_else(|| {
            let known =
                "utf-8, windows-1252, windows-1251, shift_jis, gb18030, big5, euc-kr or utf-16le";
            Error::invalid("encoding", format!("{label:?} is unknown; try a name like {known}"))
        })
    }
}

impl FromStr for PointOrder {
    type Err = Error;

    fn from_str(order: &str) -> Result<Self> {
        one_of("point order", order, [("lat,lon", Self::LatLon), ("lon,lat", Self::LonLat)])
    }
}

impl FromStr for Quote {
    type Err = Error;

    fn from_str(quote: &str) -> Result<Self> {
        let all = [("double", Self::Double), ("backslash", Self::Backslash), ("none", Self::None)];
        one_of("quote", quote, all)
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(layout: &str) -> Result<Self> {
        one_of("layout", layout, [("yfcc100m", Self::Yfcc100m)])
    }
}

fn one_of<T: Copy, const N: usize>(
    name: &'static str,
    word: &str,
    all: [(&str, T); N],
) -> Result<T> {
    let found = all.iter().find(|it| it.0.eq_ignore_ascii_case(&word.replace(' ', "")));
    let refusal = || Error::invalid(name, format!("it is {}", all.map(|it| it.0).join(" or ")));
    found.map(|it| it.1).ok_or_else(refusal)
}
