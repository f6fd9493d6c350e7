//! Posteriors for posts whose authors a table has not seen, to learn how wrong it is about strangers.

use super::{
    Counts, corrections::Correction, examples::Examples, gate::Gate, objective::Objective,
    pins::Pins, postings::Postings,
};
use crate::{
    ModelKind, Result, Surface,
    format::{ModelFile, Sections},
    lanes::Block,
    locate::{
        adaptive::{Geometry, Posterior, TermTable},
        estimate::Guess,
        terms::Terms,
        train::{Cleaned, Trial, calibrate::MIN_AUTHORS},
    },
    text::Rules,
    workers::Workers,
};

/// Enough for the narrowest band of the radius to be right to about one post in a hundred.
const MAX_STRANGERS: usize = 6000;
const STRANGERS_PER_JOB: usize = 256;
const FOLDS: u32 = 4;

/// Some posts, as one table sees them.
pub(crate) struct Fold {
    pub geometry: Geometry,
    pub strangers: Vec<Stranger>,
}

pub(crate) struct Stranger {
    pub post: usize,
    pub weight: f64,
    pub has_evidence: bool,
    weights: Vec<Block>,
    total: f32,
    /// In the likeliest cell.
    pub pin: Option<[i8; 2]>,
}

impl Stranger {
    pub fn posterior(&self) -> Posterior<'_> {
        Posterior { weights: &self.weights, total: self.total }
    }
}

impl Fold {
    pub fn trial(&self, posts: &Cleaned, stranger: &Stranger, guess: Guess) -> Trial {
        let cells = self.geometry.cells.clone();
        let surface = Surface::of_probabilities(cells, stranger.posterior().probabilities(), None);
        Trial::new(posts, (stranger.post, stranger.weight), guess, &surface)
    }
}

/// Takes each example's own author out of the counts and the pins. Only terms worth `least` or more
/// count, as in the table.
pub(super) fn by_leaving_out(
    counts: &Counts,
    examples: &Examples,
    (gate, corrections): (&Gate, &[Correction]),
    least: f32,
    (pins, postings): (&Pins, &Postings),
    workers: &Workers,
) -> Vec<Stranger> {
    let stride = examples.posts.len().div_ceil(MAX_STRANGERS);
    let strangers = workers.map(examples.posts.chunks(STRANGERS_PER_JOB * stride), |some| {
        let mut objective = Objective::new(counts, examples);
        let strangers = some.iter().step_by(stride).map(|example| {
            let terms = objective.weigh(gate, corrections, example, 0..example.terms.len(), least);
            let posterior = objective.posterior();
            let keys = || {
                example
                    .terms
                    .iter()
                    .map(|term| postings.key(examples.terms[term.smoothed as usize]))
            };
            let pin = |cell| {
                pins.for_stranger(cell, &keys().collect::<Vec<_>>(), &counts.facts[example.post])
            };
            Stranger {
                post: example.post,
                weight: example.weight,
                has_evidence: terms > 0,
                weights: posterior.weights.to_vec(),
                total: posterior.total,
                pin: posterior.pinned_cell().and_then(pin),
            }
        });
        strangers.collect::<Vec<_>>()
    });
    strangers.into_iter().flatten().collect()
}

/// Asks tables that `train` makes without each fold of the authors, just as a user would.
pub(super) fn by_folds(
    posts: &Cleaned,
    mut train: impl FnMut(&Cleaned) -> Result<Sections>,
) -> Result<Vec<Fold>> {
    let folds = if posts.authors() < MIN_AUTHORS { 0 } else { FOLDS };
    let fold = |fold: u32| {
        let (out, others): (Vec<_>, Vec<_>) =
            (0..posts.len() as u32).partition(|&post| posts.author(post as usize) % FOLDS == fold);
        let file = ModelFile::encode(ModelKind::Locator, train(&posts.subset(&others))?)?;
        let table = TermTable::new(file.bytes(), &file.section()?)?;
        let stranger = |post: usize| {
            let text = posts.text(post);
            table.weigh(file.bytes(), &Terms::of(Rules::CURRENT, &text), |seen| Stranger {
                post,
                weight: posts.weight(post),
                has_evidence: seen.has_evidence(),
                weights: seen.posterior.weights.to_vec(),
                total: seen.posterior.total,
                pin: seen.posterior.pinned_cell().and_then(|cell| seen.pin_in(file.bytes(), cell)),
            })
        };
        Ok(Fold {
            strangers: out.into_iter().map(|post| stranger(post as usize)).collect(),
            geometry: table.geometry,
        })
    };
    (0..folds).map(fold).collect()
}
