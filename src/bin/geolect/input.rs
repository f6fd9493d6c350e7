//! The options of every command that reads rows.

use clap::Args;
use geolect::io::{Content, ReadOptions, Reader};

use crate::{
    failure::Result,
    output::{Output, Paths, say},
    progress::Bar,
};

#[derive(Args)]
#[command(next_help_heading = "Input (the usual layouts and column names are found unaided)")]
pub struct InputArgs {
    #[command(flatten)]
    pub options: ReadOptions,
}

impl InputArgs {
    /// Opens a command's main input, whose rows stream to `output`. A bar would garble them on
    /// a terminal.
    pub fn open_for(&self, paths: impl Paths, content: Content, output: &Output) -> Result<Reader> {
        let reader = Reader::open(paths, content, &self.options)?;
        Ok(if output.is_terminal() { reader } else { Bar::attach(reader) })
    }

    /// Reads all of a command's main input with a method of [`Reader`], such as `Reader::posts`.
    pub fn read<T>(
        &self,
        paths: impl Paths,
        content: Content,
        collect: impl FnOnce(&mut Reader) -> geolect::Result<T>,
    ) -> Result<T> {
        read_all(Reader::open(paths, content, &self.options)?, collect)
    }

    /// Reads files beside the main input, such as a hierarchy. They have their own layout and
    /// columns.
    pub fn read_beside<T>(
        &self,
        paths: impl Paths,
        content: Content,
        collect: impl FnOnce(&mut Reader) -> geolect::Result<T>,
    ) -> Result<T> {
        let mut options = ReadOptions::default();
        (options.encoding, options.point_order) = (self.options.encoding, self.options.point_order);
        // Posts have no names, so beside them `--name-column` can only be for the shapes or places.
        if matches!(content, Content::Shapes | Content::Places) {
            options.name_column.clone_from(&self.options.name_column);
        }
        read_all(Reader::open(paths, content, &options)?, collect)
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
