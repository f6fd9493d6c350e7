//! Trains one table: posts → cells → counts → examples → gate → compiled terms.

mod assemble;
mod cells;
mod compile;
mod compiled;
mod corrections;
mod counts;
mod examples;
mod features;
mod fit;
mod gate;
#[cfg(test)]
mod gradient_test;
mod kernels;
mod local_terms;
mod objective;
mod pins;
mod postings;
mod profile;
mod sample;
mod stored_cells;
mod strangers;
mod tally;
mod worth;

use self::{
    cells::Partition, counts::Counts, examples::Examples, pins::Pins, postings::Postings,
    sample::Sample, stored_cells::stored_cells,
};
pub(super) use self::{
    gate::Gate,
    strangers::{Fold, Stranger},
};
use super::Cleaned;
use crate::{
    Error, Result, Settings,
    format::{Sections, Table, encoded_len},
    locate::{
        adaptive::{
            Geometry,
            layout::{Payload, Tables},
        },
        estimate::Guess,
        sections::RootTable,
    },
    progress::Reporter,
    workers::Workers,
};

/// With fewer posts, the cells and the gate fit the training posts too closely for leaving one author
/// out to show how strangers fare. Whole tables are then trained without each fold of the authors.
const MIN_POSTS_TO_LEAVE_OUT: usize = 2500;

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub settings: &'a Settings,
    pub role: Role,
    /// The most cells, and the most bytes.
    pub cells: usize,
    pub bytes: usize,
    /// Where fitting starts.
    pub start: &'a Gate,
    pub workers: &'a Workers,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Region,
    /// Its cells are the regions, and only their probabilities matter.
    Root,
}

pub(super) struct Trained {
    pub sections: Sections,
    pub terms: usize,
    /// The best answer for a post of which nothing is known.
    pub constant: Guess,
    pub gate: Gate,
    pub geometry: Geometry,
    /// A root has exactly one.
    pub folds: Vec<Fold>,
}

pub(super) fn train(posts: &Cleaned, plan: &Plan<'_>, reporter: &mut Reporter) -> Result<Trained> {
    let leaves_out = plan.role == Role::Root || posts.len() >= MIN_POSTS_TO_LEAVE_OUT;
    let mut trained = table(posts, plan, leaves_out, reporter)?;
    if !leaves_out {
        trained.folds =
            strangers::by_folds(
                posts,
                |others| Ok(table(others, plan, false, reporter)?.sections),
            )?;
    }
    Ok(trained)
}

/// With `leaves_out`, it also tries the table on its own posts, each without its author.
fn table(
    posts: &Cleaned,
    plan: &Plan<'_>,
    leaves_out: bool,
    reporter: &mut Reporter,
) -> Result<Trained> {
    let &Plan { settings, role, workers, .. } = plan;
    reporter.report("making cells and indexing terms", 0, 0)?;
    let make_cells = || {
        let partition = match role {
            Role::Region => Partition::by_k_means(posts, plan.cells, workers),
            Role::Root => Partition::by_region(posts, plan.cells, workers),
        };
        let counts = Counts::new(posts, settings, role == Role::Region, &partition);
        (stored_cells(posts, &partition, &counts.masses), counts)
    };
    let index_terms = || {
        let postings = Postings::new(posts, workers);
        (Sample::new(posts, &postings), postings)
    };
    let ((mut cells, counts), (sample, postings)) = workers.join(make_cells, index_terms);
    reporter.report("leaving authors out", 0, 0)?;
    let examples = Examples::new(&counts, &postings, sample, workers);
    let (gate, corrections) = fit::fit(plan.start, &counts, &examples, workers, reporter)?;
    let by_term = corrections::by_term(&examples.terms, &corrections);
    let (compiled, least) =
        compile::compile(&counts, &postings, (&gate, &by_term), plan.bytes, workers, reporter)?;
    drop(by_term);

    reporter.report("writing the table", 0, 0)?;
    let local_terms = local_terms::choose(
        compiled.iter().flat_map(|some| &some.local_terms),
        &postings,
        cells.len(),
    );
    let pins = Pins::choose(compiled.iter().flat_map(|some| &some.pins), cells.len());
    cells.iter_mut().zip(pins.counts()).for_each(|(cell, count)| cell.pins = count);
    let (geometry, pin_table) = (Geometry::new(&cells)?, pins.table());
    let mut payload = Payload {
        cells,
        pins: Table(&pin_table),
        power: gate.power(),
        local_terms: &local_terms,
        tables: Tables::default(),
    };
    let fixed_bytes = encoded_len(&payload);
    let least =
        assemble::least_worth(&compiled, &counts.kernels, plan.bytes.saturating_sub(fixed_bytes))
            .max(least);
    let try_strangers = || {
        // Freed here, they leave room for the tables.
        let (examples, trust) = (examples, (&gate, &corrections[..]));
        leaves_out.then(|| {
            strangers::by_leaving_out(&counts, &examples, trust, least, (&pins, &postings), workers)
        })
    };
    let (strangers, assembled) =
        workers.join(try_strangers, || assemble::assemble(&compiled, &counts.kernels, least));
    let (tables, terms) = assembled?;
    if least > 0.0 && terms == 0 {
        let needed = fixed_bytes + assemble::size(&compiled, &counts.kernels, f32::INFINITY);
        let reason =
            format!("a table's cells alone take {needed} bytes; allow more bytes or fewer cells");
        return Err(Error::invalid("maximum size", reason));
    }
    drop((compiled, postings));
    payload.tables = tables.map(|bytes| Table(bytes));
    Ok(Trained {
        sections: match role {
            Role::Region => Sections::of(&payload),
            Role::Root => Sections::of(&RootTable(payload)),
        },
        terms,
        constant: counts.constant.guess(),
        gate,
        geometry: geometry.clone(),
        folds: Vec::from_iter(strangers.map(|strangers| Fold { geometry, strangers })),
    })
}
