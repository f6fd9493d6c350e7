use std::path::PathBuf;

use clap::{Args, ValueEnum};
use geolect::io::{Content, convert};

use crate::{
    failure::Result,
    input::InputArgs,
    output::{Output, say},
    rows::RowArgs,
};

/// Show files as geolect reads them
///
/// Writes the usable rows as plain CSV, and says which rows were skipped and why.
#[derive(Args)]
#[command(after_help = "Example:\n  geolect convert tweets.jsonl.gz | head")]
pub struct Convert {
    /// CSV, TSV, JSON, JSON Lines, GeoJSON or xlsx, gzipped or not
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the files hold
    #[arg(long = "as", value_name = "KIND", default_value = "posts")]
    kind: Kind,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// id,author,lat,lon,text
    Posts,
    /// id,text, as `locate` reads them
    Texts,
    /// id,author,lat,lon,tags
    Photos,
    /// id,name,lat,lon
    Names,
    /// name,parent
    Hierarchy,
    /// name,lang,translation,lat,lon
    Gazetteer,
    /// name,accepted,lat,lon
    Gold,
    /// name,alternate_names,lat,lon,kind,population,extent_km
    Places,
}

impl Convert {
    pub fn run(self) -> Result {
        self.rows.check(self.files.len())?;
        let mut output = Output::create(self.rows.output.as_deref(), &self.files)?;
        let mut reader = self.input.open_for(&self.files, self.kind.content(), &output)?;
        convert(&mut reader, &mut output, &self.rows.options())?;
        output.finish()?;
        say(reader.account());
        Ok(())
    }
}

impl Kind {
    fn content(self) -> Content {
        match self {
            Self::Posts => Content::Posts,
            Self::Texts => Content::Texts,
            Self::Photos => Content::Photos,
            Self::Names => Content::Names,
            Self::Hierarchy => Content::Hierarchy,
            Self::Gazetteer => Content::Gazetteer,
            Self::Gold => Content::Gold,
            Self::Places => Content::Places,
        }
    }
}
