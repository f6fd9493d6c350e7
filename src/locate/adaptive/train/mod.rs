//! Posts → cells → counts → examples → gate → table.

mod assemble;
mod batch;
mod cells;
mod compile;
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
mod tally;
mod trials;
mod worth;

use self::{
    cells::Cell,
    counts::Counts,
    examples::{Authors, Examples},
    postings::Postings,
    sample::Sample,
};
use super::layout::{Payload, StoredCell, Tables};
use crate::{
    Error, Result,
    format::ModelFile,
    format::{Sections, Table, encoded_len},
    lanes::lane,
    locate::{
        clean::Cleaned,
        settings::Settings,
        stored::{Learned, MAX_OVERHEAD_BYTES, encode},
    },
    progress::Reporter,
    workers::Workers,
};

/// A fiftieth of this already gives nearly all the accuracy, and more would only cost memory.
const DEFAULT_MAX_SIZE: usize = 64_000_000;

/// Each stage frees what the later ones do not need, since a large corpus fills memory.
pub(crate) fn train(
    mut posts: Cleaned,
    settings: &Settings,
    workers: &Workers,
    reporter: &mut Reporter,
) -> Result<ModelFile> {
    let (tokens, max_size) =
        (std::mem::take(&mut posts.corpus.tokens), settings.max_size.unwrap_or(DEFAULT_MAX_SIZE));
    let posts = &posts;
    reporter.report("making cells and indexing terms", 0, 0)?;
    let make_cells = || {
        let partition = cells::partition(posts, settings.cells, workers);
        (Counts::new(posts, settings, &partition), partition.cells)
    };
    let index_terms = || {
        let postings = Postings::new(posts, &tokens, workers);
        (Sample::new(posts, &tokens, &postings), postings)
    };
    let ((counts, cells), (sample, postings)) = workers.join(make_cells, index_terms);
    reporter.report("leaving authors out", 0, 0)?;
    drop(tokens);
    let examples = Examples::new(&counts, &postings, sample, workers);
    let gate = fit::fit(&counts, &examples, Authors::All, workers, reporter)?;
    let (batches, least) =
        compile::compile(&counts, &postings, &gate, max_size, workers, reporter)?;

    reporter.report("writing the table", 0, 0)?;
    let local_terms = local_terms::choose(&batches, &postings, cells.len());
    drop(postings);
    let local_terms = local_terms.iter().map(|terms| terms.join("\t") + "\n").collect::<String>();
    let (pins, pin_counts) = pins::choose(&batches, cells.len());
    let mut payload = Payload {
        cells: stored_cells(&cells, &counts, &pin_counts),
        pins: Table(&pins),
        power: gate.power(),
        local_terms: &local_terms,
        tables: Tables::default(),
    };
    let fixed_bytes = encoded_len(&payload) + MAX_OVERHEAD_BYTES;
    let least =
        assemble::least_worth(&batches, &counts.kernels, max_size.saturating_sub(fixed_bytes))
            .max(least);
    let (assembled, trials) = workers.join(
        || assemble::assemble(&batches, &counts.kernels, least),
        || trials::run(&counts, &examples, &gate, least, workers),
    );
    let ((tables, terms), trials) = (assembled?, trials?);
    if least > 0.0 && terms == 0 {
        let needed = fixed_bytes + assemble::size(&batches, &counts.kernels, f32::INFINITY);
        let reason =
            format!("the cells alone take {needed} bytes; allow more bytes or fewer cells");
        return Err(Error::invalid("maximum size", reason));
    }
    if terms == 0 {
        let reason =
            "no term has enough authors to be kept; ask for fewer authors, or give more posts";
        return Err(Error::TooLittleData(reason.to_owned()));
    }
    drop(batches);
    payload.tables = tables.map(|bytes| Table(bytes));

    reporter.report("calibrating the radius", 0, 0)?;
    encode(
        posts,
        settings,
        Learned {
            method: Sections::of(&payload),
            terms,
            constant: counts.constant.guess(),
            trials,
        },
    )
}

fn stored_cells(cells: &[Cell], counts: &Counts, pins: &[u8]) -> Vec<StoredCell> {
    // Posts fill a disc out to 1.4 spreads, and a coast or a road further.
    const EXTENT_IN_SPREADS: f64 = 2.5;
    const LEAST_EXTENT_KM: f64 = 0.05;
    let total: f32 = counts.masses.iter().flat_map(|block| block.0).sum();
    let stored = cells.iter().enumerate().map(|(index, cell)| {
        // A cell whose posts share one position, such as a town's centre, stands for what is around it.
        let others = cells
            .iter()
            .map(|other| (other.centre - cell.centre).length())
            .filter(|&chord| chord > 0.0);
        let room_km = others.reduce(f64::min).unwrap_or(0.0) * crate::geo::EARTH_RADIUS_KM / 4.0;
        StoredCell {
            centre: cell.centre.to_lat_lon(),
            spread_km: cell.spread_km as f32,
            extent_km: (EXTENT_IN_SPREADS * cell.spread_km)
                .max(room_km.min(5.0))
                .clamp(LEAST_EXTENT_KM, 1e4) as f32,
            pins: pins[index],
            log_prior: (lane(&counts.masses, index) / total).ln(),
        }
    });
    stored.collect()
}
