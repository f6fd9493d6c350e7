//! The options of every command that writes rows.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use geolect::io::{Format, RowOptions};

use crate::failure::{Failure, Result};

/// Extensions that promise something other than any [`FormatName`]. One such as `.txt` promises nothing.
const OTHER_FORMATS: &str = "json topojson geojsonl geojsons geojsonseq tsv tab psv xls xlsx ods \
    parquet geoparquet arrow feather avro orc db sqlite gpkg shp dbf fgb kml kmz gml gpx osm pbf \
    xml html htm yaml yml pdf svg png tif tiff geolect gz tgz bz2 xz zst lz4 br zip 7z tar";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FormatName {
    Csv,
    Jsonl,
    Geojson,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct RowArgs {
    /// The file to write, which is replaced only once it is complete [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The form of the rows [default: by the extension of --output, or else csv]
    #[arg(long, ignore_case = true)]
    pub format: Option<FormatName>,
    /// Carry the input's columns through, with input_ before a name that collides
    #[arg(long)]
    pub keep_columns: bool,
    /// Put no apostrophe before CSV text that a spreadsheet would run as a formula
    #[arg(long)]
    pub raw_text: bool,
}

impl RowArgs {
    /// Call it before the work, with the number of input files.
    pub fn check(&self, files: usize) -> Result {
        if let Some(extension) = self.extension().filter(|_| self.format.is_none())
            && OTHER_FORMATS.split(' ').any(|other| extension.eq_ignore_ascii_case(other))
        {
            return Err(Failure::Usage(format!(
                "geolect does not write .{extension} files; end the output's name in .csv, .jsonl \
                 or .geojson, or keep the name and give --format"
            )));
        }
        if self.keep_columns && files > 1 {
            let reason = "--keep-columns takes one file, since others may have other columns";
            return Err(Failure::Usage(reason.to_owned()));
        }
        Ok(())
    }

    pub fn options(&self) -> RowOptions {
        let mut options = RowOptions::default();
        options.format = match self.requested_format() {
            None | Some(FormatName::Csv) => Format::Csv,
            Some(FormatName::Jsonl) => Format::Jsonl,
            Some(FormatName::Geojson) => Format::Geojson,
        };
        (options.keep_columns, options.raw_text) = (self.keep_columns, self.raw_text);
        options
    }

    /// The format that the user asked for, by option or by extension.
    pub fn requested_format(&self) -> Option<FormatName> {
        self.format.or_else(|| match self.extension()? {
            extension if extension.eq_ignore_ascii_case("ndjson") => Some(FormatName::Jsonl),
            extension => FormatName::from_str(extension, true).ok(),
        })
    }

    fn extension(&self) -> Option<&str> {
        self.output.as_ref()?.extension()?.to_str()
    }
}
