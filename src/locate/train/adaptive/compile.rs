//! Runs the gate over every term, and turns its answer into what a query will read.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x4, f32x16, i32x16, prelude::*};
use hashbrown::HashMap;

use super::{
    Counts,
    assemble::least_worth,
    compiled::{Compiled, CompiledTerms},
    corrections::Correction,
    features::{Parent, Shape, features, rank},
    gate::{Gate, Pass, REPETITION, WEIGHT},
    kernels::PerPart,
    local_terms::Candidate,
    pins::PinCandidate,
    postings::{Postings, Term, Use},
    profile::{MAX_RATIO, ProfileCode},
    tally::Counter,
    worth::Reach,
};
use crate::{
    Result,
    lanes::{LANES, ln},
    locate::adaptive::layout::{Entry, NATS_PER_STEP, byte_of_cell},
    progress::Reporter,
    workers::Workers,
};

const USES_PER_JOB: usize = 8192;
const JOBS_PER_REPORT: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Prefixes,
    Words,
    Pairs,
}

/// The terms, and a worth per byte below which some were dropped since they could never fit in `budget` bytes.
pub(super) fn compile(
    counts: &Counts,
    postings: &Postings,
    (gate, corrections): (&Gate, &HashMap<Term, Correction>),
    budget: usize,
    workers: &Workers,
    reporter: &mut Reporter,
) -> Result<(Vec<CompiledTerms>, f32)> {
    let mut batches: Vec<CompiledTerms> = Vec::new();
    // Each kind of term needs to know of the kind before it.
    let (mut parents, mut least) = (Vec::new(), 0.0);
    for (kind, stage) in [
        (Kind::Prefixes, "compiling prefixes"),
        (Kind::Words, "compiling words"),
        (Kind::Pairs, "compiling word pairs"),
    ] {
        let (jobs, first_batch) = (kind.jobs(postings), batches.len());
        for some in jobs.chunks(JOBS_PER_REPORT) {
            reporter.report(stage, batches.len() - first_batch, jobs.len())?;
            batches.extend(workers.map(some.iter().cloned(), |numbers| {
                let terms = kind.terms(postings, numbers);
                let mut compiler = Compiler {
                    counts,
                    postings,
                    gate,
                    corrections,
                    least,
                    parents: &parents,
                    counter: counts.counter(),
                    pass: Pass::default(),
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
                least = least_worth(&batches, &counts.kernels, budget);
                workers
                    .map(batches.iter_mut(), |batch| batch.prune(counts.kernels.row_len(), least));
            }
        }
        parents = batches[first_batch..]
            .iter_mut()
            .flat_map(|batch| std::mem::take(&mut batch.parents))
            .collect();
    }
    Ok((batches, least))
}

impl Kind {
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

    fn terms<'a>(self, postings: &'a Postings, numbers: Range<u32>) -> Vec<(Term, &'a [Use])> {
        let with_uses = |term| (term, postings.uses(term));
        match self {
            Self::Prefixes => numbers.map(Term::Prefix).map(with_uses).collect(),
            Self::Words => numbers.map(Term::Word).map(with_uses).collect(),
            Self::Pairs => numbers.flat_map(|first| postings.pairs(first)).collect(),
        }
    }
}

struct Compiler<'a> {
    counts: &'a Counts<'a>,
    postings: &'a Postings<'a>,
    gate: &'a Gate,
    corrections: &'a HashMap<Term, Correction>,
    least: f32,
    parents: &'a [Parent],
    counter: Counter<'a>,
    pass: Pass,
    batch: CompiledTerms,
}

impl Compiler<'_> {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, term: Term, uses: &[Use]) {
        let postings = self.postings;
        // Most terms are one author's. The longer terms around such a one are too, so need no parent.
        if !self.counts.keeps(Shape::default(), 1.0) && self.counts.has_one_author(uses) {
            self.batch.parents.extend((!matches!(term, Term::Pair(..))).then_some(Parent::NONE));
            return;
        }
        self.counter.count(uses);
        let (summary, shares) = (&self.counter.tally.summary, &self.counter.tally.shares);
        let parent = |number: Option<u32>| {
            number.map_or(Parent::NONE, |number| self.parents[number as usize])
        };
        let parents = match term {
            Term::Prefix(_) => [Parent::NONE; 2],
            Term::Word(word) => [parent(postings.prefix_of(word)), Parent::NONE],
            Term::Pair(first, second) => [parent(Some(first)), parent(Some(second))],
        };
        if !matches!(term, Term::Pair(..)) {
            self.batch.parents.push(Parent::of(simd, summary));
        }
        let shape = Shape::of(term, &self.counts.shapes, postings);
        if !self.counts.keeps(shape, summary.authors()) {
            return;
        }
        if !shape.has_mention {
            self.batch.local_terms.extend(Candidate::of(term, &self.counter.tally, self.counts));
        }
        self.gate.forward(simd, &features(simd, summary, shape, parents), &mut self.pass);
        if let Some(correction) = self.corrections.get(&term) {
            correction.apply(&mut self.pass.answer);
        }
        let (answer, key) = (self.pass.answer, postings.key(term));
        let logs = ln(answer.load(simd));
        let reach = Reach::new(simd, summary, shares.len(), &self.counts.kernels);
        let strengths = f32x4::load_array(simd, reach.strengths(&answer));
        let entry = Entry::new(key, rank(simd, summary), logs[WEIGHT], logs[REPETITION]);
        self.batch.pins.extend(PinCandidate::of(entry, &self.counter.tally, uses, self.counts));
        let worth_per_byte = reach.worth_per_byte(&answer);
        if worth_per_byte < self.least {
            return;
        }
        let has_row = !self.counter.tally.smoothed.is_empty();
        self.batch.terms.push(Compiled {
            key,
            entry,
            spots: if has_row { 0 } else { shares.len() as u8 },
            worth_per_byte,
        });
        if has_row {
            return self.add_row(simd, strengths.to_array());
        }
        // Each spot is as high as the whole term is in its cell. The highest spot is then the true
        // log-ratio in all of the term's own cells, and close to it between them.
        for (&(cell, _), &density) in shares.iter().zip(&self.counter.tally.densities) {
            let heights = strengths * f32x4::load_array(simd, density);
            self.batch.spots.push((cell, ProfileCode::new(simd, heights.to_array())));
        }
    }

    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, strengths: PerPart) {
        let kernels = &self.counts.kernels;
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
