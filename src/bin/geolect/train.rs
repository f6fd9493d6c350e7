//! `geolect train`, and the options that `tune` shares with it.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use geolect::{
    BigramOptions, Bounds, Corpus, Gazetteer, GridModel, LanguageModel, Method, Settings, Trainer,
    io::{Content, Reader},
};

use crate::{
    failure::{Failure, Result},
    input::InputArgs,
    inspect,
    output::{Output, say},
    progress::Bar,
    values,
};

/// Train a locator on geotagged posts, a gazetteer of places, or both
///
/// Posts need a text, a position and an author. Those that lie far apart get a region each.
/// The same posts and options give the same file, with any number of threads.
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect train posts.csv -o city.geolect
  geolect train --gazetteer streets.geojson -o city.geolect
  geolect train --gazetteer our-sites.csv --world -o world.geolect
  geolect train 2019/*.jsonl.gz -o app.geolect --max-size 1MB")]
pub struct TrainCommand {
    /// CSV, TSV, JSON, JSON Lines or GeoJSON, gzipped or not
    #[arg(required_unless_present = "gazetteer")]
    posts: Vec<PathBuf>,
    /// Also learn these places: name,lat,lon, a GeoNames dump, Overpass JSON or GeoJSON. May be repeated
    #[arg(long, value_name = "FILE")]
    gazetteer: Vec<PathBuf>,
    /// Add those places to the built-in world, in place of making a region of them
    #[arg(long, requires = "gazetteer", conflicts_with_all = ["no_atlas", "bounds"])]
    world: bool,
    /// Leave the built-in place names out
    #[arg(long)]
    no_atlas: bool,
    /// The model file to write. It replaces only a model, and only once the new one is complete
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// How posts are located
    #[arg(long, default_value = "adaptive")]
    method: LocatorMethod,
    /// The most cells in each region, for the adaptive method [default: 128]
    #[arg(long, value_name = "N")]
    cells: Option<usize>,
    #[command(flatten)]
    training: TrainingArgs,
    /// Keep @mentions that under three authors used: more accurate, but not for a model you ship
    #[arg(long)]
    keep_rare_mentions: bool,
    /// Keep the file within this size, like 1MB, by dropping the terms and places that are worth least
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    max_size: Option<usize>,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    bigram: BigramArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum LocatorMethod {
    /// Cells that follow the posts, and a smoothing learned for each term
    Adaptive,
    /// Doran, Gokhale and Dagnino (2014): a bigram model in each cell of a grid
    Bigram,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The bigram method")]
struct GridArgs {
    /// The number of rows and of columns [default: 8]
    #[arg(long, value_name = "G")]
    grid: Option<usize>,
    /// The weight of a cell's neighbours, from 0 to 1 [default: chosen on held-out authors]
    #[arg(long, value_name = "A", allow_negative_numbers = true)]
    alpha: Option<f64>,
    /// The number of rings of neighbours [default: chosen on held-out authors]
    #[arg(long, value_name = "D")]
    diameter: Option<usize>,
}

impl TrainCommand {
    pub fn run(self) -> Result {
        let mut places = Gazetteer::new();
        let trainer = self.training.trainer(self.method()?).atlas(!self.no_atlas).world(self.world);
        let mut trainer = trainer.keep_rare_mentions(self.keep_rare_mentions);
        if let Some(cells) = self.cells {
            trainer = trainer.cells(cells);
        }
        if let Some(bytes) = self.max_size {
            trainer = trainer.max_size(bytes);
        }
        trainer.check()?;
        let output =
            Output::create_model(&self.output, [&self.posts[..], &self.gazetteer].concat())?;
        for path in &self.gazetteer {
            self.input.read_beside([path], Content::Places, |it| it.add_places_to(&mut places))?;
        }
        if !self.gazetteer.is_empty() {
            trainer = trainer.gazetteer(&places);
        }
        let read = || self.input.read(&self.posts, Content::Posts, Reader::corpus);
        let corpus = if self.posts.is_empty() { Corpus::new() } else { read()? };
        let given = corpus.len();
        let model = trainer.train_corpus(corpus)?;
        if given > 0 && model.info().posts == 0 {
            say(format!("{given} posts are too few to learn from, so the model has only places"));
        }
        output.save(model.as_bytes())?;
        say(format_args!("{}wrote {}", inspect::training(&model), self.output.display()));
        Ok(())
    }

    /// An option of the other method would be ignored, so it is refused.
    fn method(&self) -> Result<Method> {
        let has_bigram_options =
            self.grid != GridArgs::default() || self.bigram != BigramArgs::default();
        match self.method {
            LocatorMethod::Adaptive if has_bigram_options => Err(Failure::Usage(
                "--grid, --alpha and the bigram method's other options need --method bigram".into(),
            )),
            LocatorMethod::Adaptive => Ok(Method::Adaptive),
            LocatorMethod::Bigram if self.cells.is_some() => Err(Failure::Usage(
                "--cells is for the adaptive method; the bigram method has --grid".into(),
            )),
            LocatorMethod::Bigram => {
                let mut options = self.bigram.options();
                options.grid = self.grid.grid.unwrap_or(options.grid);
                (options.alpha, options.diameter) = (self.grid.alpha, self.grid.diameter);
                Ok(Method::Bigram(options))
            }
        }
    }
}

#[derive(Args)]
pub struct TrainingArgs {
    /// The model's region, in degrees. Posts outside it are dropped
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", allow_hyphen_values = true)]
    pub bounds: Option<Bounds>,
    /// Keep only terms that this many authors used. With 1, a model can be probed for where one
    /// person wrote a phrase
    #[arg(long, value_name = "N", default_value_t = Settings::default().min_authors)]
    pub min_authors: usize,
    /// The posts that have no author are by many people
    #[arg(long)]
    pub anonymous: bool,
    /// 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    pub threads: usize,
}

impl TrainingArgs {
    pub fn trainer<'a>(&self, method: Method) -> Trainer<'a> {
        let mut bar = Bar::new();
        let trainer = GridModel::trainer()
            .method(method)
            .min_authors(self.min_authors)
            .anonymous(self.anonymous)
            .threads(self.threads)
            .on_progress(move |progress| bar.show(progress));
        self.bounds.into_iter().fold(trainer, Trainer::bounds)
    }
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The bigram method")]
pub struct BigramArgs {
    /// How each cell's counts become probabilities [default: kneser-ney]
    #[arg(long, value_name = "kneser-ney|interpolated")]
    language_model: Option<LanguageModel>,
    /// The bigram's weight in the interpolated model, below 1 [default: 0.5]
    #[arg(long, value_name = "WEIGHT", requires = "language_model")]
    lambda: Option<f64>,
    /// How many of the most frequent words to drop [default: 200, or 1% of the words if fewer]
    #[arg(long, value_name = "N")]
    stopwords: Option<usize>,
    /// Drop words with a character outside ASCII
    #[arg(long)]
    english_only: bool,
    /// Keep words that occur once apart, where the paper makes them all <misc>
    #[arg(long)]
    no_misc: bool,
    /// Count a hashtag as a word
    #[arg(long)]
    keep_hashtags: bool,
    /// Count an @name as a word
    #[arg(long)]
    keep_mentions: bool,
    /// Count each link as the word <link>
    #[arg(long)]
    keep_links: bool,
    /// Count each punctuation mark as a word
    #[arg(long)]
    keep_punctuation: bool,
}

impl BigramArgs {
    pub fn options(&self) -> BigramOptions {
        let mut options = BigramOptions::default();
        options.language_model = self.language_model.unwrap_or(options.language_model);
        options.lambda = self.lambda.unwrap_or(options.lambda);
        options.stopwords = self.stopwords;
        options.english_only = self.english_only;
        options.misc = !self.no_misc;
        options.keep_hashtags = self.keep_hashtags;
        options.keep_mentions = self.keep_mentions;
        options.keep_links = self.keep_links;
        options.keep_punctuation = self.keep_punctuation;
        options
    }
}
