//! Refits the weights of the translator's ranker, and prints its leave-one-set-out figures.
//!
//! ```sh
//! GEOLECT_REFIT=1 cargo tool refit --release --features library -- SETS > weights.txt
//! mv weights.txt data/
//! ```
//!
//! Each folder in `SETS` that has a `gold.csv` of English names is a set. It also needs
//! `photos.csv.gz` and `hierarchy.csv`. With `--errors` after `SETS`, each miss is listed.

mod fit;
mod report;
mod sets;

use std::{env, error::Error, path::Path};

use geolect::refit::{Example, Weights, examples};

use self::{report::Outcome, sets::Set};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (folder, lists_errors) = match &arguments[..] {
        [folder] => (folder, false),
        [folder, flag] if flag == "--errors" => (folder, true),
        _ => return Err("usage: refit SETS [--errors]".into()),
    };
    let sets = Set::read_all(Path::new(folder))?;
    if sets.len() < 2 {
        return Err("leaving one set out takes at least two".into());
    }

    let mut pooled = Vec::new();
    report::print_heading();
    for left_out in &sets {
        let weights = train(sets.iter().filter(|set| set.name != left_out.name));
        let examples = examples(&left_out.target, &left_out.gold, &weights);
        let outcomes: Vec<Outcome> =
            examples.into_iter().map(|e| Outcome::new(e, &weights)).collect();
        report::print_row(&left_out.name, &outcomes);
        pooled.extend(outcomes);
    }
    report::print_row("pooled", &pooled);
    report::print_calibration(&pooled);
    if lists_errors {
        pooled.iter().for_each(Outcome::print_if_missed);
    }
    print!("{}", train(sets.iter()));
    Ok(())
}

/// The features depend on what the regions translate as, and so on the weights. Starting from
/// the priors, and not from the shipped weights, keeps a left-out set out of the fit.
fn train<'a>(sets: impl Iterator<Item = &'a Set> + Clone) -> Weights {
    (0..2).fold(fit::fit(Vec::new()), |weights, _| {
        let all: Vec<Example> =
            sets.clone().flat_map(|set| examples(&set.target, &set.gold, &weights)).collect();
        fit::fit(all)
    })
}
