//! Trains one table of the adaptive method.
//!
//! `cells` clusters the posts, and `postings` lists each term's posts. `tally` counts a term's authors
//! in each cell, and `kernels` smooths the counts at several widths. A small network (`weighting`) reads
//! a term's `features`, and says how to blend those smoothings and how far to trust the result. `fit`
//! fits it by the loss in `objective`, on `examples`: posts with their own authors left out of the
//! counts. `compile` then runs it over every term, and `compiled` lays out the table.

mod cells;
mod compile;
mod compiled;
mod corpus;
mod examples;
mod features;
mod fit;
mod gain;
mod held_out;
mod kernels;
mod local_terms;
mod objective;
mod offsets;
mod postings;
mod profile;
mod tally;
mod weighting;

use self::{
    cells::{CellPartition, stored_cells},
    corpus::CellCorpus,
    examples::{Examples, TermSample},
    offsets::TermOffsets,
    postings::Postings,
};
use super::CleanCorpus;
use crate::{
    Error, Result, Settings,
    format::{Sections, Table, encoded_len},
    locate::{
        adaptive::{
            CellGeometry,
            layout::{StoredTermTable, TermTables},
        },
        answer::Guess,
        sections::ClassifierTable,
    },
    progress::Reporter,
    workers::Workers,
};

pub(super) use self::{
    held_out::{Fold, HeldOutPost},
    weighting::TermWeighting,
};

/// With fewer posts, the cells and the network fit the training posts so closely that leaving one author
/// out of the counts flatters them. Whole tables are then trained without each fold of the authors.
const MIN_POSTS_TO_LEAVE_OUT: usize = 2500;

#[derive(Clone, Copy)]
pub(super) struct TablePlan<'a> {
    pub settings: &'a Settings,
    pub role: TableRole,
    /// The most cells, and the most bytes.
    pub cells: usize,
    pub bytes: usize,
    /// Where fitting starts.
    pub start: &'a TermWeighting,
    pub workers: &'a Workers,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TableRole {
    Region,
    /// Its cells are the regions, and only their probabilities matter.
    Classifier,
}

pub(super) struct TrainedTable {
    pub sections: Sections,
    pub terms: usize,
    /// The best answer for a post of which nothing is known.
    pub constant: Guess,
    pub weighting: TermWeighting,
    pub geometry: CellGeometry,
    /// A region classifier has exactly one.
    pub folds: Vec<Fold>,
}

pub(super) fn train(
    posts: &CleanCorpus,
    plan: &TablePlan<'_>,
    reporter: &mut Reporter,
) -> Result<TrainedTable> {
    let leaves_out = plan.role == TableRole::Classifier || posts.len() >= MIN_POSTS_TO_LEAVE_OUT;
    let mut trained = table(posts, plan, leaves_out, reporter)?;
    if !leaves_out {
        trained.folds =
            held_out::by_folds(posts, |others| Ok(table(others, plan, false, reporter)?.sections))?;
    }
    Ok(trained)
}

/// With `leaves_out`, it also tries the table on its own posts, each without its author.
fn table(
    posts: &CleanCorpus,
    plan: &TablePlan<'_>,
    leaves_out: bool,
    reporter: &mut Reporter,
) -> Result<TrainedTable> {
    let &TablePlan { settings, role, workers, .. } = plan;
    reporter.report("making cells and indexing terms", 0, 0)?;
    let make_cells = || {
        let partition = match role {
            TableRole::Region => CellPartition::by_k_means(posts, plan.cells, workers),
            TableRole::Classifier => CellPartition::by_region(posts, plan.cells, workers),
        };
        let corpus = CellCorpus::new(posts, settings, role == TableRole::Region, &partition);
        (stored_cells(posts, &partition, &corpus.masses), corpus)
    };
    let index_terms = || {
        let postings = Postings::new(posts, workers);
        (TermSample::new(posts, &postings), postings)
    };
    let ((mut cells, corpus), (sample, mut postings)) = workers.join(make_cells, index_terms);
    reporter.report("leaving authors out", 0, 0)?;
    let examples = Examples::new(&corpus, &postings, sample, workers);
    let (weighting, corrections) = fit::fit(plan.start, &corpus, &examples, workers, reporter)?;
    let by_term = weighting::corrections_by_term(&examples.terms, &corrections);
    let (compiled, least) = compile::compile(
        &corpus,
        &mut postings,
        (&weighting, &by_term),
        plan.bytes,
        workers,
        reporter,
    )?;
    drop(by_term);

    reporter.report("writing the table", 0, 0)?;
    let local_terms = local_terms::choose(
        compiled.iter().flat_map(|some| &some.local_terms),
        &postings,
        cells.len(),
    );
    let offsets = TermOffsets::choose(compiled.iter().flat_map(|some| &some.offsets), cells.len());
    cells.iter_mut().zip(offsets.counts()).for_each(|(cell, count)| cell.offsets = count);
    let (geometry, offset_table) = (CellGeometry::new(&cells)?, offsets.table());
    let mut payload = StoredTermTable {
        cells,
        offsets: Table(&offset_table),
        power: weighting.power(),
        local_terms: &local_terms,
        tables: TermTables::default(),
    };
    let fixed_bytes = encoded_len(&payload);
    let least =
        compiled::least_gain(&compiled, &corpus.kernels, plan.bytes.saturating_sub(fixed_bytes))
            .max(least);
    let hold_out = || {
        // The examples are moved in, so that their memory is freed for the tables.
        let (examples, trust) = (examples, (&weighting, &corrections[..]));
        leaves_out.then(|| {
            held_out::by_leaving_out(
                &corpus,
                &examples,
                trust,
                least,
                (&offsets, &postings),
                workers,
            )
        })
    };
    let (held_out_posts, assembled) =
        workers.join(hold_out, || compiled::assemble(&compiled, &corpus.kernels, least));
    let (tables, terms) = assembled?;
    if least > 0.0 && terms == 0 {
        let needed = fixed_bytes + compiled::size(&compiled, &corpus.kernels, f32::INFINITY);
        let reason =
            format!("a table's cells alone take {needed} bytes; allow more bytes or fewer cells");
        return Err(Error::invalid("maximum size", reason));
    }
    drop((compiled, postings));
    payload.tables = tables.map(|bytes| Table(bytes));
    Ok(TrainedTable {
        sections: match role {
            TableRole::Region => Sections::of(&payload),
            TableRole::Classifier => Sections::of(&ClassifierTable(payload)),
        },
        terms,
        constant: corpus.constant.guess(),
        weighting,
        geometry: geometry.clone(),
        folds: Vec::from_iter(
            held_out_posts.map(|held_out_posts| Fold { geometry, held_out_posts }),
        ),
    })
}
