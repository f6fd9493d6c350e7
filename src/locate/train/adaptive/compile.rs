//! Runs the weighting network over every term, and turns its answer into what a query will read.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x4, f32x16, i32x16, prelude::*};
use hashbrown::HashMap;

use super::{
    compiled::{CompiledTerm, CompiledTerms, least_gain},
    corpus::CellCorpus,
    features::{Constituent, TermShape, features, rank},
    gain::TermGain,
    kernels::PerPart,
    local_terms::LabelCandidate,
    offsets::OffsetCandidate,
    postings::{Occurrence, Postings, Term},
    profile::{MAX_RATIO, ProfileCode},
    tally::TermCounter,
    weighting::{ForwardPass, REPETITION, TermCorrection, TermWeighting, WEIGHT},
};
use crate::{
    Result,
    lanes::{LANES, ln},
    locate::adaptive::layout::{NATS_PER_STEP, TermEntry, byte_of_cell},
    progress::Reporter,
    workers::Workers,
};

const USES_PER_JOB: usize = 8192;
const JOBS_PER_REPORT: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum TermStage {
    Prefixes,
    Words,
    Pairs,
}

/// The terms, and a gain per byte below which some were dropped since they could never fit in `budget` bytes.
pub(super) fn compile(
    corpus: &CellCorpus,
    postings: &mut Postings,
    (weighting, corrections): (&TermWeighting, &HashMap<Term, TermCorrection>),
    budget: usize,
    workers: &Workers,
    reporter: &mut Reporter,
) -> Result<(Vec<CompiledTerms>, f32)> {
    let mut batches: Vec<CompiledTerms> = Vec::new();
    // Each kind of term needs to know of the kind before it.
    let (mut constituents, mut least) = (Vec::new(), 0.0);
    for (kind, stage) in [
        (TermStage::Prefixes, "compiling prefixes"),
        (TermStage::Words, "compiling words"),
        (TermStage::Pairs, "compiling word pairs"),
    ] {
        let (jobs, first_batch) = (kind.jobs(postings), batches.len());
        for some in jobs.chunks(JOBS_PER_REPORT) {
            reporter.report(stage, batches.len() - first_batch, jobs.len())?;
            batches.extend(workers.map(some.iter().cloned(), |numbers| {
                let terms = kind.terms(postings, numbers);
                let mut compiler = TermCompiler {
                    corpus,
                    postings,
                    weighting,
                    corrections,
                    least,
                    constituents: &constituents,
                    counter: corpus.counter(),
                    pass: ForwardPass::default(),
                    batch: CompiledTerms::default(),
                };
                compiler.batch.terms.reserve_exact(terms.len());
                dispatch!(Level::new(), simd => for &(term, uses) in &terms {
                    compiler.add(simd, term, uses);
                });
                compiler.batch.terms.shrink_to_fit();
                compiler.batch
            }));
            if batches.iter().map(CompiledTerms::least_bytes).sum::<usize>() / 5 > budget / 4 {
                least = least_gain(&batches, &corpus.kernels, budget);
                workers
                    .map(batches.iter_mut(), |batch| batch.prune(corpus.kernels.row_len(), least));
            }
        }
        constituents = batches[first_batch..]
            .iter_mut()
            .flat_map(|batch| std::mem::take(&mut batch.constituents))
            .collect();
        // Training takes most memory in the stages that follow.
        if kind == TermStage::Prefixes {
            postings.free_prefix_uses();
        }
    }
    Ok((batches, least))
}

impl TermStage {
    /// Ranges of prefixes, words or first words that are about equally much work.
    fn jobs(self, postings: &Postings) -> Vec<Range<u32>> {
        let (count, term): (_, fn(u32) -> Term) = match self {
            Self::Prefixes => (postings.prefix_count() as u32, Term::Prefix),
            Self::Words | Self::Pairs => (postings.word_count() as u32, Term::Word),
        };
        let (mut jobs, mut start, mut uses) = (Vec::new(), 0, 0);
        for number in 0..count {
            uses += 4 + postings.uses(term(number)).len();
            if uses >= USES_PER_JOB || number + 1 == count {
                jobs.push(start..number + 1);
                (start, uses) = (number + 1, 0);
            }
        }
        jobs
    }

    fn terms<'a>(
        self,
        postings: &'a Postings,
        numbers: Range<u32>,
    ) -> Vec<(Term, &'a [Occurrence])> {
        let with_uses = |term| (term, postings.uses(term));
        match self {
            Self::Prefixes => numbers.map(Term::Prefix).map(with_uses).collect(),
            Self::Words => numbers.map(Term::Word).map(with_uses).collect(),
            Self::Pairs => numbers.flat_map(|first| postings.pairs(first)).collect(),
        }
    }
}

struct TermCompiler<'a> {
    corpus: &'a CellCorpus<'a>,
    postings: &'a Postings<'a>,
    weighting: &'a TermWeighting,
    corrections: &'a HashMap<Term, TermCorrection>,
    least: f32,
    constituents: &'a [Constituent],
    counter: TermCounter<'a>,
    pass: ForwardPass,
    batch: CompiledTerms,
}

impl TermCompiler<'_> {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, term: Term, uses: &[Occurrence]) {
        let postings = self.postings;
        // Most terms are one author's. The longer terms around such a one are too, so need no parent.
        if !self.corpus.keeps(TermShape::default(), 1.0) && self.corpus.has_one_author(uses) {
            self.batch
                .constituents
                .extend((!matches!(term, Term::Pair(..))).then_some(Constituent::NONE));
            return;
        }
        self.counter.count(uses);
        let (summary, shares) = (&self.counter.tally.summary, &self.counter.tally.shares);
        let constituent = |number: Option<u32>| {
            number.map_or(Constituent::NONE, |number| self.constituents[number as usize])
        };
        let constituents = match term {
            Term::Prefix(_) => [Constituent::NONE; 2],
            Term::Word(word) => [constituent(postings.prefix_of(word)), Constituent::NONE],
            Term::Pair(first, second) => [constituent(Some(first)), constituent(Some(second))],
        };
        if !matches!(term, Term::Pair(..)) {
            self.batch.constituents.push(Constituent::of(simd, summary));
        }
        let shape = TermShape::of(term, &self.corpus.shapes, postings);
        if !self.corpus.keeps(shape, summary.authors()) {
            return;
        }
        if !shape.has_mention {
            self.batch.local_terms.extend(LabelCandidate::of(
                term,
                &self.counter.tally,
                self.corpus,
            ));
        }
        self.weighting.forward(simd, &features(simd, summary, shape, constituents), &mut self.pass);
        if let Some(correction) = self.corrections.get(&term) {
            correction.apply(&mut self.pass.answer);
        }
        let (answer, key) = (self.pass.answer, postings.key(term));
        let logs = ln(answer.load(simd));
        let gain = TermGain::new(simd, summary, shares.len(), &self.corpus.kernels);
        let strengths = f32x4::load_array(simd, gain.strengths(&answer));
        let entry = TermEntry::new(key, rank(simd, summary), logs[WEIGHT], logs[REPETITION]);
        self.batch.offsets.extend(OffsetCandidate::of(
            entry,
            &self.counter.tally,
            uses,
            self.corpus,
        ));
        let gain_per_byte = gain.gain_per_byte(&answer);
        if gain_per_byte < self.least {
            return;
        }
        let has_row = !self.counter.tally.smoothed.is_empty();
        self.batch.terms.push(CompiledTerm {
            key,
            entry,
            peaks: if has_row { 0 } else { shares.len() as u8 },
            gain_per_byte,
        });
        if has_row {
            return self.add_row(simd, strengths.to_array());
        }
        // Each peak is as high as the whole term is in its cell. The highest peak is then the true
        // log-ratio in all of the term's own cells, and close to it between them.
        for (&(cell, _), &density) in shares.iter().zip(&self.counter.tally.densities) {
            let heights = strengths * f32x4::load_array(simd, density);
            self.batch.peaks.push((cell, ProfileCode::new(simd, heights.to_array())));
        }
    }

    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, strengths: PerPart) {
        let kernels = &self.corpus.kernels;
        let start = self.batch.rows.len();
        self.batch.rows.resize(start + kernels.row_len(), 0);
        for (block, parts) in self.counter.tally.smoothed.iter().enumerate() {
            let mut ratio = f32x16::splat(simd, 1.0);
            for (part, strength) in parts.load(simd).into_iter().zip(strengths) {
                ratio = part.mul_add(strength, ratio);
            }
            let steps: i32x16<S> =
                ln(ratio.min(MAX_RATIO)).mul_add(NATS_PER_STEP.recip(), 0.5).to_int();
            for lane in 0..LANES {
                self.batch.rows[start + byte_of_cell(block * LANES + lane)] = steps[lane] as u8;
            }
        }
    }
}
