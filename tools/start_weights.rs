//! Fits the weights that training starts from, and writes them to standard output.
//!
//! An argument is `POSTS[,GAZETTEER]` to fit on, or `POSTS,GAZETTEER,TEST` to leave out and be judged on.
//! Each round trains on a sample of one set, and moves the weights towards the result.

use geolect::{
    Bounds, Corpus, Gazetteer, GridModel, Post, Result, Trainer,
    io::{Content, ReadOptions, Reader},
    maintenance::StartWeights,
};

const ROUNDS: usize = 120;
/// Real corpora come in all sizes, and the small ones gain most from a good start.
const FITTED_SIZES: [usize; 4] = [2600, 12_000, 600, 5000];
const JUDGED_SIZES: [usize; 3] = [300, 3000, usize::MAX];
/// How far the first round moves the weights. Later ones move them less and less.
const FIRST_SHARE: f32 = 0.7;

struct Set {
    name: String,
    posts: Vec<Post>,
    gazetteer: Option<Gazetteer>,
    test: Option<Vec<Post>>,
}

fn main() -> Result<()> {
    let sets =
        std::env::args().skip(1).map(|files| Set::read(&files)).collect::<Result<Vec<_>>>()?;
    let (judged, fitted): (Vec<_>, Vec<_>) = sets.iter().partition(|set| set.test.is_some());
    let mut start = StartWeights::untrained();
    for (round, set) in fitted.iter().cycle().take(ROUNDS).enumerate() {
        let size = FITTED_SIZES[(round + round / fitted.len()) % FITTED_SIZES.len()];
        let share = FIRST_SHARE * (1.0 - round as f32 / ROUNDS as f32);
        start.train(set.trainer(), set.sample(size, round)?, share)?;
    }
    print!("{}", start.clone().into_text());
    for set in judged {
        for size in JUDGED_SIZES {
            let model = start.train(set.trainer(), set.sample(size, 0)?, 0.0)?;
            let error_km = model.evaluate(set.test.iter().flatten())?.all().mean_km();
            eprintln!("{}, {} posts: {error_km:.3} km", set.name, model.info().posts);
        }
    }
    Ok(())
}

impl Set {
    fn read(files: &str) -> Result<Self> {
        let files: Vec<_> = files.split(',').collect();
        let open = |file: &str, content| Reader::open([file], content, &ReadOptions::default());
        Ok(Self {
            name: files[0].into(),
            posts: open(files[0], Content::Posts)?.posts()?,
            gazetteer: files
                .get(1)
                .map(|file| open(file, Content::Places)?.places())
                .transpose()?,
            test: files.get(2).map(|file| open(file, Content::Posts)?.posts()).transpose()?,
        })
    }

    fn trainer(&self) -> Trainer<'_> {
        let trainer = GridModel::trainer().threads(1);
        match (&self.gazetteer, Bounds::around(self.posts.iter().map(|post| post.location))) {
            (Some(places), Some(bounds)) => trainer.gazetteer(places).bounds(bounds),
            _ => trainer,
        }
    }

    /// About `size` posts, evenly spaced, and others for each `round`.
    fn sample(&self, size: usize, round: usize) -> Result<Corpus> {
        let (stride, mut corpus) = ((self.posts.len() / size).max(1), Corpus::new());
        for post in self.posts.iter().skip(round % stride).step_by(stride) {
            corpus.push(&post.text, post.location, post.author.as_deref())?;
        }
        Ok(corpus)
    }
}
