use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::Args;
use geolect::{
    Bounds,
    io::{Content, LocateOptions, locate_rows, locate_texts},
};

use crate::{
    failure::{Failure, Result},
    input::InputArgs,
    model,
    output::{Output, is_standard_stream, say},
    rows::RowArgs,
    values,
};

/// Locate posts from their text
///
/// Writes one row for each input row, in order: id, lat, lon, expected_error_km, radius_km, status
/// and place, the named place that the answer rests on. The true position is within radius_km nine times in ten, if the post is from the
/// model's region. The status is ok, no_evidence (no known term), too_uncertain or elsewhere (it
/// seems not to be from the model's region).
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect locate world --text \"No power in Hoboken since last night\"
  geolect locate city.geolect posts.csv -o located.geojson
  geolect locate city.geolect --text \"stuck on the bridge again\"
  tail -f lines.txt | geolect locate city.geolect --no-header --format jsonl")]
pub struct Locate {
    /// A model from `geolect train`, or `world` for the built-in one
    model: PathBuf,
    /// Posts with a text column [default: standard input]
    posts: Vec<PathBuf>,
    /// Locate this text instead; may be repeated
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["posts", "keep_columns"])]
    text: Vec<String>,
    /// Place only posts with an expected error up to this; `inf` places all that have a known term
    /// [default: 0.9 of a constant guess's, in the post's region]
    #[arg(long, value_name = "KM", value_parser = values::kilometres, allow_negative_numbers = true)]
    max_error: Option<f64>,
    /// The posts are known to be from this part of the model's region, in degrees
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", allow_hyphen_values = true)]
    bounds: Option<Bounds>,
    /// 0 is one for each core. The output is the same with any number
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    threads: usize,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl Locate {
    pub fn run(mut self) -> Result {
        if self.posts.is_empty() && self.text.is_empty() {
            self.posts.push("-".into());
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                say(format_args!("Type one post on each line, and end with {end}."));
                self.input.no_header = true;
            }
        }
        if is_standard_stream(&self.model) && self.posts.iter().any(|path| is_standard_stream(path))
        {
            return Err(Failure::Usage(
                "the model and the posts cannot both be standard input".into(),
            ));
        }
        self.rows.check(self.posts.len())?;
        self.check_posts_exist()?;
        let mut output =
            Output::create(self.rows.output.as_deref(), self.posts.iter().chain([&self.model]))?;
        let model = model::locator(&self.model)?;
        let model = self.bounds.map(|bounds| model.within(bounds)).transpose()?.unwrap_or(model);
        let mut options = LocateOptions::default();
        options.max_error_km = self.max_error;
        options.threads = self.threads;
        options.rows = self.rows.options();
        if !self.text.is_empty() {
            locate_texts(&model, &self.text, &mut output, &options)?;
            return output.finish();
        }
        let mut reader = self.input.open_for(&self.posts, Content::Texts, &output)?;
        let statuses = locate_rows(&model, &mut reader, &mut output, &options)?;
        output.finish()?;
        say(format_args!("{}\n{statuses}", reader.account()));
        Ok(())
    }

    /// A file that is not there may be a text that was given without `--text`.
    fn check_posts_exist(&self) -> Result {
        for path in self.posts.iter().filter(|path| !is_standard_stream(path)) {
            path.metadata().map_err(|cause| {
                let path = path.display();
                Failure::Data(format!("{path}: {cause}; to locate a text, put --text before it"))
            })?;
        }
        Ok(())
    }
}
