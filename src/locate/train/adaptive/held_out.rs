//! Posteriors for posts whose authors a table has not seen, which show how wrong it will be on new
//! posts.

use super::{
    corpus::CellCorpus,
    examples::Examples,
    objective::Objective,
    offsets::TermOffsets,
    postings::Postings,
    weighting::{TermCorrection, TermWeighting},
};
use crate::{
    ModelKind, Result, Surface,
    format::{ModelFile, Sections},
    lanes::Block,
    locate::{
        adaptive::{CellGeometry, Posterior, TermTable},
        answer::Guess,
        terms::PostTerms,
        train::{CleanCorpus, Prediction, calibrate::MIN_AUTHORS},
    },
    text::Rules,
    workers::Workers,
};

/// Enough for the narrowest band of the radius to be right to about one post in a hundred.
const MAX_HELD_OUT: usize = 6000;
const POSTS_PER_JOB: usize = 256;
const FOLDS: u32 = 4;

/// Some posts, as one table sees them.
pub(crate) struct Fold {
    pub geometry: CellGeometry,
    pub held_out_posts: Vec<HeldOutPost>,
}

pub(crate) struct HeldOutPost {
    pub post: usize,
    pub weight: f64,
    pub has_evidence: bool,
    weights: Vec<Block>,
    total: f32,
    /// In the likeliest cell.
    pub offset: Option<[i8; 2]>,
}

impl HeldOutPost {
    pub fn posterior(&self) -> Posterior<'_> {
        Posterior { weights: &self.weights, total: self.total }
    }
}

impl Fold {
    pub fn prediction(
        &self,
        posts: &CleanCorpus,
        held_out: &HeldOutPost,
        guess: Guess,
    ) -> Prediction {
        let cells = self.geometry.cells.clone();
        let surface = Surface::of_probabilities(cells, held_out.posterior().probabilities(), None);
        Prediction::new(posts, (held_out.post, held_out.weight), guess, &surface)
    }
}

/// Takes each example's own author out of the counts and the offsets. As in the table, only terms whose
/// gain per byte is `least` or more count.
pub(super) fn by_leaving_out(
    corpus: &CellCorpus,
    examples: &Examples,
    (weighting, corrections): (&TermWeighting, &[TermCorrection]),
    least: f32,
    (offsets, postings): (&TermOffsets, &Postings),
    workers: &Workers,
) -> Vec<HeldOutPost> {
    let stride = examples.posts.len().div_ceil(MAX_HELD_OUT);
    let held_out_posts = workers.map(examples.posts.chunks(POSTS_PER_JOB * stride), |some| {
        let mut objective = Objective::new(corpus, examples);
        let held_out_posts = some.iter().step_by(stride).map(|example| {
            let terms =
                objective.weigh(weighting, corrections, example, 0..example.terms.len(), least);
            let posterior = objective.posterior();
            let keys = || {
                example
                    .terms
                    .iter()
                    .map(|term| postings.key(examples.terms[term.smoothed as usize]))
            };
            let offset = |cell| {
                offsets.without_post(cell, &keys().collect::<Vec<_>>(), &corpus.facts[example.post])
            };
            HeldOutPost {
                post: example.post,
                weight: example.weight,
                has_evidence: terms > 0,
                weights: posterior.weights.to_vec(),
                total: posterior.total,
                offset: posterior.likely_cell().and_then(offset),
            }
        });
        held_out_posts.collect::<Vec<_>>()
    });
    held_out_posts.into_iter().flatten().collect()
}

/// Asks tables that `train` makes without each fold of the authors, just as a user would.
pub(super) fn by_folds(
    posts: &CleanCorpus,
    mut train: impl FnMut(&CleanCorpus) -> Result<Sections>,
) -> Result<Vec<Fold>> {
    let folds = if posts.authors() < MIN_AUTHORS { 0 } else { FOLDS };
    let fold = |fold: u32| {
        let (out, others): (Vec<_>, Vec<_>) =
            (0..posts.len() as u32).partition(|&post| posts.author(post as usize) % FOLDS == fold);
        let file = ModelFile::encode(ModelKind::Locator, train(&posts.subset(&others))?)?;
        let table = TermTable::new(file.bytes(), &file.section()?)?;
        let held_out = |post: usize| {
            let text = posts.text(post);
            table.weigh(file.bytes(), &PostTerms::of(Rules::CURRENT, &text), |seen| HeldOutPost {
                post,
                weight: posts.weight(post),
                has_evidence: seen.has_evidence(),
                weights: seen.posterior.weights.to_vec(),
                total: seen.posterior.total,
                offset: seen
                    .posterior
                    .likely_cell()
                    .and_then(|cell| seen.offset_in(file.bytes(), cell)),
            })
        };
        Ok(Fold {
            held_out_posts: out.into_iter().map(|post| held_out(post as usize)).collect(),
            geometry: table.geometry,
        })
    };
    (0..folds).map(fold).collect()
}
