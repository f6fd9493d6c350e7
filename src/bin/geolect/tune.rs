use std::{ops::RangeInclusive, path::PathBuf};

use clap::Args;
use geolect::{
    GridModel, Method, Split, TriedSetting, Tuning,
    io::{Content, Reader},
};

use crate::{
    facts::{Facts, TextTable, km, percent},
    failure::Result,
    input::InputArgs,
    inspect,
    output::{Output, is_standard_stream, print, say},
    progress::Bar,
    report::{self, ReportArgs},
    train::{BigramArgs, TrainingArgs},
};

/// The distances that the paper reports shares within.
const WITHIN_KM: [f64; 3] = [1.0, 2.0, 4.0];

/// Search for the bigram method's best grid and smoothing, as Doran et al. (2014) did
///
/// Trains on 70% of the posts. Tries every grid size g, every alpha from 0.1 to 1 and every
/// diameter from 1 to g on another 15%, and tests the best setting on the rest.
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect tune posts.csv -o tuned.geolect
  geolect tune posts.csv --split post --english-only --stopwords 200 --min-authors 1    # as in the paper")]
pub struct TuneCommand {
    /// CSV, TSV, JSON, JSON Lines or GeoJSON, gzipped or not
    #[arg(required = true)]
    posts: Vec<PathBuf>,
    /// Also train on all the posts with the best setting, and write that model
    #[arg(short, long, value_name = "MODEL")]
    output: Option<PathBuf>,
    /// Keep each author's posts in one part, or deal posts out singly as the paper did
    #[arg(long, value_name = "author|post", default_value_t)]
    split: Split,
    /// Another seed gives another split
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The grid sizes to try: a range, or one size
    #[arg(long, value_name = "FROM-TO", default_value = "5-15", value_parser = sizes)]
    grids: RangeInclusive<usize>,
    #[command(flatten)]
    training: TrainingArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    bigram: BigramArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl TuneCommand {
    pub fn run(self) -> Result {
        let mut bar = Bar::new();
        let mut tuner = GridModel::tuner()
            .options(self.bigram.options())
            .grids(self.grids.clone())
            .split(self.split)
            .seed(self.seed)
            .min_authors(self.training.min_authors)
            .anonymous(self.training.anonymous)
            .threads(self.training.threads)
            .on_progress(move |progress| bar.show(progress));
        if let Some(bounds) = self.training.bounds {
            tuner = tuner.bounds(bounds);
        }
        tuner.check()?;
        let output =
            self.output.as_ref().map(|path| Output::create_model(path, &self.posts)).transpose()?;
        self.report.check_is_not(self.output.as_deref())?;
        let page = self.report.create(&self.posts)?;
        let corpus = self.input.read(&self.posts, Content::Posts, Reader::corpus)?;
        let to_train = output.map(|output| (output, corpus.clone()));
        let tuning = tuner.tune_corpus(corpus)?;

        // Files come first, so that a reader who closes the pipe early still gets them.
        if let Some(((output, corpus), path)) = to_train.zip(self.output.as_ref()) {
            let model =
                self.training.trainer(Method::Bigram(tuning.options)).train_corpus(corpus)?;
            output.save(model.as_bytes())?;
            say(format_args!("{}wrote {}\n", inspect::training(&model), path.display()));
        }
        let (summary, errors) = (self.summary(&tuning), test_errors(&tuning));
        page.save(|| report::tuning(&tuning, &self.posts, &summary, &errors))?;
        let (TriedSetting { grid, alpha, .. }, grids) = (tuning.best, grids(&tuning));
        let results = format!(
            "{summary}\n{grids}\nError on the test posts, at grid {grid} and alpha {alpha} \
             (the paper's Table 1)\n{errors}"
        );
        if self.output.as_deref().is_some_and(is_standard_stream) {
            say(results.trim_end());
            return Ok(());
        }
        print(results)
    }

    fn summary(&self, tuning: &Tuning) -> Facts {
        let Tuning { training_posts, held_out_posts, test_posts, .. } = tuning;
        let TriedSetting { grid, alpha, diameter, .. } = tuning.best;
        let parts = format!(
            "{training_posts} to train on, {held_out_posts} held out, {test_posts} to test on"
        );
        let mut facts = Facts::default();
        facts.add("posts", format_args!("{parts}, split by {}", self.split));
        if tuning.dropped.total() > 0 {
            facts.add("dropped", tuning.dropped);
        }
        facts.add("region", tuning.bounds).add("settings tried", tuning.tried.len());
        facts.add("best", format_args!("--grid {grid} --alpha {alpha} --diameter {diameter}"));
        facts
    }
}

fn grids(tuning: &Tuning) -> String {
    let mut table = TextTable::default();
    table.add("grid", ["alpha", "diameter", "mean"]);
    for TriedSetting { grid, alpha, diameter, mean_error_km, .. } in tuning.best_by_grid() {
        table.add(grid, [format!("{alpha:.1}"), diameter.to_string(), km(mean_error_km)]);
    }
    table.add("constant guess", ["", "", &km(tuning.held_out_constant_km)]);
    format!("Error on the held-out posts, at each grid's best setting\n{table}")
}

fn test_errors(tuning: &Tuning) -> TextTable {
    let best = tuning.best.diameter;
    let diameters = (1..).zip(&tuning.test_by_diameter).map(|(diameter, errors)| {
        (format!("diameter {diameter}{}", if diameter == best { " (best)" } else { "" }), errors)
    });
    let baselines = [
        ("the paper's 8, 0.9, 8".to_owned(), &tuning.test_at_paper_settings),
        ("constant guess".to_owned(), &tuning.test_constant),
    ];
    let mut table = TextTable::default();
    let headings = WITHIN_KM.map(|km| format!("within {km} km"));
    table.add("", ["mean".to_owned(), "median".to_owned()].into_iter().chain(headings));
    for (label, errors) in diameters.chain(baselines) {
        let shares = WITHIN_KM.map(|km| percent(errors.share_within(km)));
        table.add(label, [km(errors.mean_km()), km(errors.median_km())].into_iter().chain(shares));
    }
    table
}

fn sizes(value: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (from, to) = value.split_once('-').unwrap_or((value, value));
    let size = |text: &str| text.trim().parse().or(Err("give a range like 5-15, or one size"));
    Ok(size(from)?..=size(to)?)
}
