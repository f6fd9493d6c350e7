use std::path::PathBuf;

use clap::{Args, ValueEnum};
use geolect::{Bounds, Corpus, Gazetteer, GridModel, Method, io::Content};

use crate::{
    author_args::AuthorArgs,
    bigram_args::BigramArgs,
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
pub struct Train {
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
    method: MethodName,
    /// The most cells in each region, for the adaptive method [default: 128]
    #[arg(long, value_name = "N")]
    cells: Option<usize>,
    /// The model's region, in degrees. Posts outside it are dropped
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", allow_hyphen_values = true)]
    bounds: Option<Bounds>,
    #[command(flatten)]
    authors: AuthorArgs,
    /// Keep @mentions that under three authors used: more accurate, but not for a model you ship
    #[arg(long)]
    keep_rare_mentions: bool,
    /// Keep the file within this size, like 1MB, by dropping the terms and places that are worth least
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    max_size: Option<usize>,
    /// 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    threads: usize,
    #[command(flatten)]
    grid: GridArgs,
    #[command(flatten)]
    bigram: BigramArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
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

impl Train {
    pub fn run(self) -> Result {
        let (mut bar, mut places) = (Bar::new(), Gazetteer::new());
        let mut trainer = GridModel::trainer()
            .method(self.method()?)
            .min_authors(self.authors.min_authors)
            .anonymous(self.authors.anonymous)
            .keep_rare_mentions(self.keep_rare_mentions)
            .atlas(!self.no_atlas)
            .world(self.world)
            .threads(self.threads)
            .on_progress(move |progress| bar.show(progress));
        if let Some(cells) = self.cells {
            trainer = trainer.cells(cells);
        }
        if let Some(bounds) = self.bounds {
            trainer = trainer.bounds(bounds);
        }
        if let Some(bytes) = self.max_size {
            trainer = trainer.max_size(bytes);
        }
        trainer.check()?;
        let output =
            Output::create_model(&self.output, [&self.posts[..], &self.gazetteer].concat())?;
        for path in &self.gazetteer {
            self.input.read_beside(&[path], Content::Places, |reader| {
                reader.add_places_to(&mut places)
            })?;
        }
        if !self.gazetteer.is_empty() {
            trainer = trainer.gazetteer(&places);
        }
        let corpus = if self.posts.is_empty() {
            Corpus::new()
        } else {
            self.input.read_corpus(&self.posts)?
        };
        let given = corpus.len();
        let model = trainer.train_corpus(corpus)?;
        if given > 0 && model.info().posts == 0 {
            say(format_args!(
                "{given} posts are too few to learn from, so the model has only places"
            ));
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
            MethodName::Adaptive if has_bigram_options => Err(Failure::Usage(
                "--grid, --alpha and the bigram method's other options need --method bigram".into(),
            )),
            MethodName::Adaptive => Ok(Method::Adaptive),
            MethodName::Bigram if self.cells.is_some() => Err(Failure::Usage(
                "--cells is for the adaptive method; the bigram method has --grid".into(),
            )),
            MethodName::Bigram => {
                let mut options = self.bigram.options();
                options.grid = self.grid.grid.unwrap_or(options.grid);
                (options.alpha, options.diameter) = (self.grid.alpha, self.grid.diameter);
                Ok(Method::Bigram(options))
            }
        }
    }
}
