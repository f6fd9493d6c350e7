//! The options of every command that reads rows.

use clap::Args;
use geolect::io::{Content, Encoding, Layout, PointOrder, Quote, ReadOptions, Reader};

use crate::{
    failure::Result,
    output::{Output, Paths, say},
    progress::Bar,
    values,
};

#[derive(Args)]
#[command(next_help_heading = "Input (the usual layouts and column names are found unaided)")]
pub struct InputArgs {
    /// The column with the text: a name, a number from 1, or a JSON path like user.name
    #[arg(long, value_name = "COLUMN")]
    text_column: Option<String>,
    /// The column with a photo's tags
    #[arg(long, value_name = "COLUMN")]
    tags_column: Option<String>,
    /// What stands between two tags: a character, `space` or `tab` [default: |]
    #[arg(long, value_name = "CHAR", value_parser = values::character)]
    tag_separator: Option<char>,
    /// The column with a place's name
    #[arg(long, value_name = "COLUMN")]
    name_column: Option<String>,
    /// The column with the latitude
    #[arg(long, value_name = "COLUMN")]
    lat_column: Option<String>,
    /// The column with the longitude
    #[arg(long, value_name = "COLUMN")]
    lon_column: Option<String>,
    /// One column that holds both, like "[40.7, -74.0]" or "POINT (-74.0 40.7)"
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["lat_column", "lon_column"])]
    point_column: Option<String>,
    /// Which comes first in that column
    #[arg(long, value_name = "lat,lon|lon,lat")]
    point_order: Option<PointOrder>,
    /// The column that tells authors apart
    #[arg(long, value_name = "COLUMN")]
    author_column: Option<String>,
    /// The column that identifies a row
    #[arg(long, value_name = "COLUMN")]
    id_column: Option<String>,
    /// The first line is data. With no column given, each line is one text or name
    #[arg(long)]
    pub no_header: bool,
    /// What stands between two fields: a character, `space` or `tab`
    #[arg(long, value_name = "CHAR", value_parser = values::character)]
    delimiter: Option<char>,
    /// How a quote is written inside a quoted field; `none` if no field is quoted
    #[arg(long, value_name = "double|backslash|none")]
    quote: Option<Quote>,
    /// The encoding, like windows-1252 or shift_jis [default: UTF-8, or UTF-16 by its mark]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// A fixed layout without a header
    #[arg(long, value_name = "yfcc100m")]
    layout: Option<Layout>,
}

impl InputArgs {
    /// Opens a command's main input, whose rows stream to `output`. A bar would garble them on
    /// a terminal.
    pub fn open_for(&self, paths: impl Paths, content: Content, output: &Output) -> Result<Reader> {
        let reader = Reader::open(paths, content, &self.options())?;
        Ok(if output.is_terminal() { reader } else { Bar::attach(reader) })
    }

    /// Reads all of a command's main input with a method of [`Reader`], such as `Reader::posts`.
    pub fn read<T>(
        &self,
        paths: impl Paths,
        content: Content,
        collect: impl FnOnce(&mut Reader) -> geolect::Result<T>,
    ) -> Result<T> {
        read_all(Reader::open(paths, content, &self.options())?, collect)
    }

    /// Reads files beside the main input, such as a hierarchy. They have their own layout and
    /// columns.
    pub fn read_beside<T>(
        &self,
        paths: impl Paths,
        content: Content,
        collect: impl FnOnce(&mut Reader) -> geolect::Result<T>,
    ) -> Result<T> {
        let mut options = self.side_options();
        // Posts have no names, so beside them `--name-column` can only be for the shapes or places.
        if matches!(content, Content::Shapes | Content::Places) {
            options.name_column.clone_from(&self.name_column);
        }
        read_all(Reader::open(paths, content, &options)?, collect)
    }

    fn options(&self) -> ReadOptions {
        let mut options = self.side_options();
        options.text_column.clone_from(&self.text_column);
        options.tags_column.clone_from(&self.tags_column);
        options.name_column.clone_from(&self.name_column);
        options.lat_column.clone_from(&self.lat_column);
        options.lon_column.clone_from(&self.lon_column);
        options.point_column.clone_from(&self.point_column);
        options.author_column.clone_from(&self.author_column);
        options.id_column.clone_from(&self.id_column);
        options.tag_separator = self.tag_separator;
        options.no_header = self.no_header;
        options.delimiter = self.delimiter;
        options.quote = self.quote;
        options.layout = self.layout;
        options
    }

    fn side_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.encoding = self.encoding.unwrap_or_default();
        options.point_order = self.point_order;
        options
    }
}

/// Reads to the end under a progress bar, and then prints the account.
fn read_all<T>(
    reader: Reader,
    collect: impl FnOnce(&mut Reader) -> geolect::Result<T>,
) -> Result<T> {
    let mut reader = Bar::attach(reader);
    let all = collect(&mut reader)?;
    say(reader.account());
    Ok(all)
}
