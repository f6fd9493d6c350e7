//! Refits the translator's weights in `data/translator`, and prints their figures with each set left
//! out of the fit. `tools/README.md` describes the folder of sets.

mod atlas;
mod composer;
mod ranker;
mod sets;

use std::{env, fs, path::Path};

use geolect::maintenance::Features;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A set counts as at most this many names, so that one country's habits do not decide the weights.
const SET_SIZE: f32 = 200.0;
/// It keeps the weight of a feature that few names have near 0.
const PENALTY: f64 = 1.0;
const BANDS: [f32; 6] = [0.0, 0.4, 0.6, 0.8, 0.9, 1.01];

/// Refits one part, from the folder of sets.
type Refit = fn(&Path) -> Result<()>;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (folder, parts) = arguments.split_first().ok_or("usage: refit SETS [PART...]")?;
    let all: [(&str, Refit); 4] = [
        ("ranker", ranker::refit),
        ("atlas", atlas::refit),
        ("rules", composer::refit_rules),
        ("reranker", composer::refit_reranker),
    ];
    if let Some(part) = parts.iter().find(|&part| all.iter().all(|known| known.0 != part)) {
        return Err(format!("{part} is not ranker, atlas, rules or reranker").into());
    }
    for (name, refit) in all {
        if parts.is_empty() || parts.iter().any(|part| part == name) {
            println!("\n{name:24}answers  confidence  right");
            refit(Path::new(folder))?;
        }
    }
    Ok(())
}

/// Writes a file of weights, with a heading that says what they are and what they were fitted to.
fn save(file: &str, heading: &str, weights: &impl Features) -> Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/translator").join(file);
    let heading: String = heading.lines().map(|line| format!("# {line}\n")).collect();
    Ok(fs::write(path, heading + &weights.to_text())?)
}

/// Prints a row for each set, and one for each band of confidence. `answers` gives the confidence in
/// each of a set's answers, and whether it is right, under weights that were fitted to the others.
fn print_left_out<T>(sets: &[(String, T)], answers: impl Fn(&T, Vec<&T>) -> Vec<(f32, bool)>) {
    let mut pooled = Vec::new();
    for (name, set) in sets {
        let own = answers(set, sets.iter().filter(|it| it.0 != *name).map(|it| &it.1).collect());
        print_row(name, own.iter());
        pooled.extend(own);
    }
    for (&least, &most) in BANDS.iter().zip(&BANDS[1..]) {
        let band = pooled.iter().filter(|it| (least..most).contains(&it.0));
        print_row(&format!("all, from {least}"), band);
    }
}

fn print_row<'a>(label: &str, answers: impl Iterator<Item = &'a (f32, bool)> + Clone) {
    let count = answers.clone().count();
    let confidence = answers.clone().map(|it| it.0).sum::<f32>() / count as f32;
    let right = answers.filter(|it| it.1).count() as f32 / count as f32;
    println!("{label:24}{count:7}{confidence:12.3}{right:7.3}");
}
