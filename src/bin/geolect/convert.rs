use std::path::PathBuf;

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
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
pub struct ConvertCommand {
    /// CSV, TSV, JSON, JSON Lines, GeoJSON or xlsx, gzipped or not
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the files hold
    #[arg(long = "as", value_name = "KIND", default_value = "posts", value_parser = kinds())]
    kind: Content,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// Each value of `--as`, with the columns that it writes.
const KINDS: [(&str, Content, &str); 8] = [
    ("posts", Content::Posts, "id,author,lat,lon,text"),
    ("texts", Content::Texts, "id,text, as `locate` reads them"),
    ("photos", Content::Photos, "id,author,lat,lon,tags"),
    ("names", Content::Names, "id,name,lat,lon"),
    ("hierarchy", Content::Hierarchy, "name,parent"),
    ("gazetteer", Content::Gazetteer, "name,lang,translation,lat,lon"),
    ("gold", Content::Gold, "name,accepted,lat,lon"),
    ("places", Content::Places, "name,lat,lon and a gazetteer's other columns"),
];

fn kinds() -> impl TypedValueParser<Value = Content> {
    let names = KINDS.map(|(name, _, columns)| PossibleValue::new(name).help(columns));
    let content = |name: String| KINDS.iter().find(|kind| kind.0 == name).map(|kind| kind.1);
    PossibleValuesParser::new(names).try_map(move |name| content(name).ok_or("unknown kind"))
}

impl ConvertCommand {
    pub fn run(self) -> Result {
        self.rows.check(self.files.len())?;
        let mut output = Output::create(self.rows.output.as_deref(), &self.files)?;
        let mut reader = self.input.open_for(&self.files, self.kind, &output)?;
        convert(&mut reader, &mut output, &self.rows.options())?;
        output.finish()?;
        say(reader.account());
        Ok(())
    }
}
