//! `geolect translate`, and the translator's halves of `eval` and `inspect`.

mod method;
mod report;

use std::path::PathBuf;

use clap::Args;
use geolect::{
    Language, PlaceName, TranslationMethod,
    io::{
        Content, Reader, TranslateOptions, translate_map, translate_names, translate_rows,
        write_confident_pairs,
    },
};

pub use self::report::{describe, evaluate, methods, methods_table};
use crate::{
    failure::{Failure, Result},
    input::InputArgs,
    model,
    output::{Output, say},
    rows::{FormatName, RowArgs},
    values,
};

/// Translate place names, or add a language to a GeoJSON map
///
/// Each name gets one row, with its confidence, evidence and runners-up. A doubtful name is left
/// untranslated. A GeoJSON map comes back as it was, with name:LANG added where it had none; give
/// --format csv to review its answers as rows.
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect translate names.geolect --to en --name 女王頭
  geolect translate world map.geojson --to en -o map-en.geojson
  geolect translate names.geolect --to zh-Hant --all")]
pub struct TranslateCommand {
    /// A model from `geolect mine`, or `world` to translate without photos
    model: PathBuf,
    /// A table of names, with positions if known, or a GeoJSON map [default: standard input]
    #[arg(conflicts_with_all = ["name", "all"])]
    names: Option<PathBuf>,
    /// The language to translate into, as a BCP 47 tag such as en, ja or zh-Hant
    #[arg(long, value_name = "LANG", value_parser = values::target_language)]
    to: Language,
    /// Translate this name. It may be given several times
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["all", "keep_columns"])]
    name: Vec<String>,
    /// List every confident pair among the tags, also of places that no map has
    #[arg(long, conflicts_with = "keep_columns")]
    all: bool,
    /// Your own translations as name,lang,translation (and lat,lon), which win over all others
    #[arg(long, value_name = "FILE")]
    gazetteer: Option<PathBuf>,
    /// 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    threads: usize,
    #[command(flatten)]
    method: method::MethodArgs,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl TranslateCommand {
    pub fn run(self) -> Result {
        let mut options = TranslateOptions::new(self.to.clone());
        self.method.apply(&mut options)?;
        (options.threads, options.rows) = (self.threads, self.rows.options());
        if self.all && options.method != TranslationMethod::Ranked {
            return Err(Failure::Usage(
                "--all needs --method ranked, the only one with a confidence".into(),
            ));
        }
        self.rows.check(1)?;
        let mut output = Output::create(
            self.rows.output.as_deref(),
            self.names.iter().chain(&self.gazetteer).chain([&self.model]),
        )?;
        if let Some(path) = &self.gazetteer {
            options.gazetteer =
                self.input.read_beside(&[path], Content::Gazetteer, Reader::translations)?;
        }
        let translator = model::translator(&self.model)?;
        if self.all {
            write_confident_pairs(&translator, &mut output, &options)?;
            return output.finish();
        }
        if !self.name.is_empty() {
            let names: Vec<PlaceName> = self.name.iter().map(|name| name.as_str().into()).collect();
            translate_names(&translator, &names, &mut output, &options)?;
            return output.finish();
        }
        let path = self.names.unwrap_or_else(|| "-".into());
        let mut reader = self.input.open_for(&[path], Content::Names, &output)?;
        let wants_map = matches!(self.rows.requested_format(), None | Some(FormatName::Geojson));
        let summary = if reader.is_map() && wants_map {
            let done = translate_map(&translator, &mut reader, &mut output, &options)?;
            format!("{done}; {} had name:{} already", done.kept, self.to)
        } else {
            let done = translate_rows(&translator, &mut reader, &mut output, &options)?;
            format!("{}\n{done}", reader.account())
        };
        output.finish()?;
        say(summary);
        Ok(())
    }
}
