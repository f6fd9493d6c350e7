use std::path::PathBuf;

use clap::Args;
use geolect::{
    Language, TagTranslator, Target,
    io::{Content, Reader},
};

use crate::{
    facts::Facts,
    failure::Result,
    input::InputArgs,
    output::{Output, say},
    progress::Bar,
    translate::describe,
    values,
};

/// Build a translator of place names from tagged photos
///
/// Photos need tags. With an author too, one person's uploads count as one opinion, and with a
/// position, places of the same name can be told apart. One translator serves every language pair.
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect mine photos.csv --hierarchy regions.csv -o names.geolect
  geolect mine photos.csv --hierarchy regions.csv --to en -o app.geolect")]
pub struct MineCommand {
    /// CSV, TSV, JSON, JSON Lines or GeoJSON, gzipped or not
    #[arg(required = true)]
    photos: Vec<PathBuf>,
    /// The model file to write. It replaces only a model, and only once the new one is complete
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Regions as name,parent, so that a city's name is not given to the places in it
    #[arg(long, value_name = "FILE")]
    hierarchy: Option<PathBuf>,
    /// Known translations as name,lang,translation (and lat,lon), which win over mined ones
    #[arg(long, value_name = "FILE")]
    gazetteer: Option<PathBuf>,
    /// Keep only the confident translations into this language, for shipping in an app
    #[arg(long, value_name = "LANG", value_parser = values::target_language)]
    to: Option<Language>,
    /// The confidence that --to keeps, from 0 to 1 [default: 0.6]
    #[arg(long, value_name = "P", requires = "to", value_parser = values::probability)]
    min_confidence: Option<f64>,
    /// The photos without an author are by many people. Otherwise they count as one person's
    #[arg(long)]
    anonymous: bool,
    /// 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    threads: usize,
    #[command(flatten)]
    input: InputArgs,
}

impl MineCommand {
    pub fn run(self) -> Result {
        let inputs = self.photos.iter().chain(&self.hierarchy).chain(&self.gazetteer);
        let output = Output::create_model(&self.output, inputs)?;
        let mut miner = TagTranslator::miner().anonymous(self.anonymous).threads(self.threads);
        if let Some(path) = &self.hierarchy {
            miner = miner.hierarchy(self.input.read_beside(
                &[path],
                Content::Hierarchy,
                Reader::hierarchy,
            )?);
        }
        if let Some(path) = &self.gazetteer {
            miner = miner.gazetteer(self.input.read_beside(
                &[path],
                Content::Gazetteer,
                Reader::translations,
            )?);
        }
        let photos = self.input.read(&self.photos, Content::Photos, Reader::photos)?;

        let mut bar = Bar::new();
        let mut translator =
            miner.on_progress(move |progress| bar.show(progress)).mine_set(photos)?;
        translator.check_not_empty()?;
        if let Some(language) = self.to {
            let min_confidence = self.min_confidence.unwrap_or(Target::DEFAULT_MIN_CONFIDENCE);
            let target = translator.target(language, &[])?.with_min_confidence(min_confidence)?;
            translator = target.cut_down(self.threads)?;
        }
        output.save(translator.as_bytes())?;
        let mut facts = Facts::default();
        describe(&translator, &mut facts);
        say(format_args!("{facts}wrote {}", self.output.display()));
        Ok(())
    }
}
