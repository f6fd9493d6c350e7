//! Times every feature through each interface that has it, and prints Markdown tables.
//! `docs/benchmarks.md` has the method.
//!
//! ```sh
//! cargo bench --all-features --bench features -- [SECTION]... [--train FILE --test FILE]
//! ```

mod c;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod data;
mod fasttext;
mod layouts;
mod sections;
mod table;
mod timing;

use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use clap::Parser;
use data::Bench;
use sections::Section;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times geolect's features, on your own posts or on generated ones
#[derive(Parser)]
#[command(bin_name = "cargo bench --all-features --bench features --")]
struct Options {
    /// The sections to run [default: all but scale]
    #[arg(value_name = "SECTION")]
    sections: Vec<Section>,
    /// Geotagged posts to train on, in any layout that geolect reads without options
    #[arg(long, value_name = "FILE", requires = "test")]
    train: Option<PathBuf>,
    /// Geotagged posts to locate
    #[arg(long, value_name = "FILE", requires = "train")]
    test: Option<PathBuf>,
    /// The places of their region, for one more row against fastText
    #[arg(long, value_name = "FILE", requires = "train")]
    gazetteer: Option<PathBuf>,
    /// Each time is the best of this many
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroUsize,
    /// Divides the generated sizes and the numbers of queries, for a quick trial
    #[arg(long, value_name = "N", default_value = "1")]
    shrink: NonZeroUsize,
    /// Leaves the generated files and the models in this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Cargo passes this, except from `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let options = Options::parse();
    if options.bench
        && let Err(error) = run(&options)
    {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(options: &Options) -> Result {
    let scratch = tempfile::tempdir()?;
    let bench = Bench::new(options, options.keep.as_deref().unwrap_or(scratch.path()))?;
    println!("Corpus: {}. Each time is the best of {}.", bench.origin, options.rounds);
    if cfg!(debug_assertions) {
        println!("This is a debug build, so its times say nothing.");
    }
    let sections =
        if options.sections.is_empty() { Section::by_default() } else { options.sections.clone() };
    sections.iter().try_for_each(|section| section.run(&bench))
}
