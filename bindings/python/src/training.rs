//! Training and mining.

use geolect::{
    BigramOptions, Corpus, Gazetteer, GridModel, Method, Result, TagTranslator,
    io::{Content, Reader},
};
use pyo3::prelude::*;

use crate::{
    input::{Input, bounds},
    locator::Locator,
    translator::Translator,
    watch::Watch,
};

/// `None` leaves the library's default.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Training {
    bigram: Option<Bigram>,
    cells: Option<usize>,
    bounds: Option<[f64; 4]>,
    min_authors: Option<usize>,
    max_size: Option<usize>,
    anonymous: bool,
    keep_rare_mentions: bool,
    atlas: bool,
    world: bool,
    threads: usize,
}

#[derive(FromPyObject)]
struct Bigram {
    grid: Option<usize>,
    alpha: Option<f64>,
    diameter: Option<usize>,
    language_model: Option<String>,
    lambda_: Option<f64>,
    stopwords: Option<usize>,
    misc: bool,
    english_only: bool,
    keep_hashtags: bool,
    keep_mentions: bool,
    keep_links: bool,
    keep_punctuation: bool,
}

impl Bigram {
    fn method(self) -> Result<Method> {
        let mut options = BigramOptions::default();
        options.grid = self.grid.unwrap_or(options.grid);
        (options.alpha, options.diameter) = (self.alpha, self.diameter);
        if let Some(name) = self.language_model {
            options.language_model = name.parse()?;
        }
        options.lambda = self.lambda_.unwrap_or(options.lambda);
        (options.stopwords, options.misc) = (self.stopwords, self.misc);
        options.english_only = self.english_only;
        (options.keep_hashtags, options.keep_mentions) = (self.keep_hashtags, self.keep_mentions);
        (options.keep_links, options.keep_punctuation) = (self.keep_links, self.keep_punctuation);
        Ok(Method::Bigram(options))
    }
}

/// Also tells whether there were posts, and too few to learn from.
#[pyfunction]
pub fn train(
    posts: Option<Input>,
    gazetteers: Vec<Input>,
    options: Training,
    progress: Bound<'_, PyAny>,
) -> PyResult<(Locator, bool)> {
    Watch::run(progress, move |watch| {
        let mut places = Gazetteer::new();
        let mut trainer = GridModel::trainer()
            .method(options.bigram.map_or(Ok(Method::Adaptive), Bigram::method)?)
            .anonymous(options.anonymous)
            .keep_rare_mentions(options.keep_rare_mentions)
            .atlas(options.atlas)
            .world(options.world)
            .threads(options.threads)
            .on_progress(watch.callback());
        if let Some(cells) = options.cells {
            trainer = trainer.cells(cells);
        }
        if let Some(region) = options.bounds {
            trainer = trainer.bounds(bounds(region)?);
        }
        if let Some(authors) = options.min_authors {
            trainer = trainer.min_authors(authors);
        }
        if let Some(bytes) = options.max_size {
            trainer = trainer.max_size(bytes);
        }
        trainer.check()?;
        if !gazetteers.is_empty() {
            for input in gazetteers {
                input.read(watch, Content::Places, |reader| reader.add_places_to(&mut places))?;
            }
            trainer = trainer.gazetteer(&places);
        }
        let read = |input: Input| input.read(watch, Content::Posts, Reader::corpus);
        let corpus = posts.map_or_else(|| Ok(Corpus::new()), read)?;
        let has_posts = !corpus.is_empty();
        let model = trainer.train_corpus(corpus)?;
        let are_too_few = has_posts && model.info().posts == 0;
        Ok((Locator(model), are_too_few))
    })
}

#[pyfunction]
pub fn mine(
    photos: Input,
    hierarchy: Option<Input>,
    gazetteer: Option<Input>,
    anonymous: bool,
    threads: usize,
    progress: Bound<'_, PyAny>,
) -> PyResult<Translator> {
    Watch::run(progress, move |watch| {
        let mut miner = TagTranslator::miner()
            .anonymous(anonymous)
            .threads(threads)
            .on_progress(watch.callback());
        if let Some(input) = hierarchy {
            miner = miner.hierarchy(input.read(watch, Content::Hierarchy, Reader::hierarchy)?);
        }
        if let Some(input) = gazetteer {
            miner = miner.gazetteer(input.read(watch, Content::Gazetteer, Reader::translations)?);
        }
        let translator = miner.mine_set(photos.read(watch, Content::Photos, Reader::photos)?)?;
        translator.check_not_empty().map(|()| Translator(translator))
    })
}
