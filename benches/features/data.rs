//! The posts, files and models that the sections work on.

use std::{
    borrow::Borrow,
    fs,
    path::{Path, PathBuf},
};

use geolect::{
    BigramOptions, GridModel, Method, Post,
    io::{Content, ReadOptions, Reader},
};

use crate::{
    Options, Result, c,
    common::{posts, spelling::Script},
    table,
    timing::{self, Job},
};

const TRAINING_POSTS: usize = 60_000;
const TEST_POSTS: usize = 20_000;
/// With α and d given, the bigram method does no search of its own.
pub const ALPHA: f64 = 0.9;
pub const DIAMETER: usize = 8;

pub struct Bench {
    pub origin: String,
    /// Also in `train.csv`.
    pub training: Vec<Post>,
    /// Also in `test.csv`.
    pub test: Vec<Post>,
    /// Whether there is one, in `places.csv`.
    pub has_gazetteer: bool,
    folder: PathBuf,
    pub rounds: usize,
    shrink: usize,
}

/// One model as Rust, C and the command each take it.
pub struct Locator {
    pub rust: GridModel,
    pub c: c::Model,
    pub file: String,
}

impl Bench {
    pub fn new(options: &Options, folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let shrink = options.shrink.get();
        let obtain = |file: &Option<PathBuf>, count: usize, seed| match file {
            Some(path) => Reader::open([path], Content::Posts, &ReadOptions::default())?.posts(),
            None => Ok(generate(Script::Latin, posts::SHORT, seed, count.div_ceil(shrink))),
        };
        let training = obtain(&options.train, TRAINING_POSTS, 1)?;
        let test = obtain(&options.test, TEST_POSTS, 2)?;
        let source = options.train.as_deref().unwrap_or(Path::new("generated")).display();
        let origin = format!("{source}, {}", table::count(training.len(), "training posts"));
        let (folder, rounds) = (folder.to_owned(), options.rounds.get());
        for given in options.train.iter().chain(&options.test).chain(&options.gazetteer) {
            if given.canonicalize()?.parent() == Some(&folder.canonicalize()?) {
                return Err(format!("--keep could overwrite {}", given.display()).into());
            }
        }
        if let Some(gazetteer) = &options.gazetteer {
            fs::copy(gazetteer, folder.join("places.csv"))?;
        }
        let has_gazetteer = options.gazetteer.is_some();
        let bench = Self { origin, training, test, has_gazetteer, folder, rounds, shrink };
        bench.write_posts("train.csv", &bench.training)?;
        bench.write_posts("test.csv", &bench.test)?;
        Ok(bench)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub fn bytes(&self, file: &str) -> Result<u64> {
        Ok(fs::metadata(self.path(file))?.len())
    }

    /// A full run's size, after `--shrink`.
    pub fn size(&self, full: usize) -> usize {
        full.div_ceil(self.shrink)
    }

    pub fn race<const N: usize>(&self, jobs: [Job<'_>; N]) -> Result<[f64; N]> {
        timing::race(self.rounds, jobs)
    }

    /// The test posts' texts, repeated as needed to make a full run's `count`.
    pub fn queries(&self, count: usize) -> Vec<&str> {
        texts(&self.test).into_iter().cycle().take(self.size(count)).collect()
    }

    pub fn locator(&self, name: &str, method: Method, posts: &[Post]) -> Result<Locator> {
        let file = format!("{name}.geolect");
        let path = self.path(&file);
        GridModel::trainer().method(method).train(posts)?.save(&path)?;
        Ok(Locator { rust: GridModel::load(&path)?, c: c::Model::load(&path)?, file })
    }

    pub fn default_locator(&self) -> Result<Locator> {
        self.locator("default", Method::Adaptive, &self.training)
    }

    pub fn bigram_locator(&self) -> Result<Locator> {
        self.locator("bigram", bigram(), &self.training)
    }

    pub fn write_posts(&self, file: &str, posts: impl IntoIterator<Item: Borrow<Post>>) -> Result {
        let mut out = csv::Writer::from_path(self.path(file))?;
        out.write_record(POST_COLUMNS)?;
        for (id, post) in posts.into_iter().enumerate() {
            out.write_record(fields(id, post.borrow()))?;
        }
        Ok(out.flush()?)
    }

    pub fn write_texts(&self, file: &str, texts: &[&str]) -> Result {
        let mut out = csv::Writer::from_path(self.path(file))?;
        out.write_record(["id", "text"])?;
        texts.iter().enumerate().try_for_each(|row| out.serialize(row))?;
        Ok(out.flush()?)
    }
}

pub const POST_COLUMNS: [&str; 5] = ["id", "author", "lat", "lon", "text"];

pub fn fields(id: usize, post: &Post) -> [String; 5] {
    let [lat, lon] = [post.location.lat(), post.location.lon()].map(|angle| format!("{angle:.6}"));
    [id.to_string(), post.author.clone().unwrap_or_default(), lat, lon, post.text.clone()]
}

pub fn generate(script: Script, mean_words: usize, seed: u32, count: usize) -> Vec<Post> {
    posts::generate(script, mean_words, seed).take(count).collect()
}

pub fn texts(posts: &[Post]) -> Vec<&str> {
    posts.iter().map(|post| post.text.as_str()).collect()
}

pub fn bigram() -> Method {
    let mut options = BigramOptions::default();
    (options.alpha, options.diameter) = (Some(ALPHA), Some(DIAMETER));
    Method::Bigram(options)
}
