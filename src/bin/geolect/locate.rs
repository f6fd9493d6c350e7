//! `locate` and `places`, which both answer each post with rows.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::Args;
use geolect::{
    Bounds, GridModel,
    io::{Content, LocateOptions, Reader, locate_rows, locate_texts, place_rows, place_texts},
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
/// Writes one row for each input row, in order: id, lat, lon, expected_error_km, radius_km and status.
/// If the answer rests on a named place, the row also has its place, kind, country, state, geonames_id
/// and confidence. The true position is within radius_km nine times in ten, if the post is from the
/// model's region. The status is ok, no_evidence (no known term), too_uncertain or elsewhere (it
/// seems not to be from the model's region).
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect locate world --text \"No power in Hoboken since last night\"
  geolect locate city.geolect posts.csv -o located.geojson
  geolect locate city.geolect --text \"stuck on the bridge again\"
  tail -f lines.txt | geolect locate city.geolect --no-header --format jsonl")]
pub struct LocateCommand {
    #[command(flatten)]
    posts: PostArgs,
    /// Place only posts with an expected error up to this; `inf` places all that have a known term
    /// [default: 0.9 of a constant guess's, in the post's region, and none for a named place]
    #[arg(long, value_name = "KM", value_parser = values::kilometres, allow_negative_numbers = true)]
    #[arg(help_heading = None)]
    max_error: Option<f64>,
}

/// List every place that posts name
///
/// Writes one row for each place, in order: id, start, end, text, place, kind, country, state,
/// geonames_id, lat, lon, radius_km and confidence. start and end count the characters of the post.
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect places world --text \"Flying from London to Tokyo\"
  geolect places world articles.csv -o places.geojson")]
pub struct PlacesCommand {
    #[command(flatten)]
    posts: PostArgs,
}

#[derive(Args)]
struct PostArgs {
    /// A model from `geolect train`, or `world` for the built-in one
    model: PathBuf,
    /// Posts with a text column [default: standard input]
    posts: Vec<PathBuf>,
    /// Take this text instead; may be repeated
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["posts", "keep_columns"])]
    text: Vec<String>,
    /// Take only named places with at least this confidence [default: 0.3]
    #[arg(long, value_name = "P", value_parser = values::probability)]
    min_confidence: Option<f64>,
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

impl LocateCommand {
    pub fn run(self) -> Result {
        let PostQuery { model, mut options, texts, reader, mut output } = self.posts.open()?;
        options.max_error_km = self.max_error;
        let Some(mut reader) = reader else {
            locate_texts(&model, texts, &mut output, &options)?;
            return output.finish();
        };
        let statuses = locate_rows(&model, &mut reader, &mut output, &options)?;
        output.finish().map(|()| say(format_args!("{}\n{statuses}", reader.account())))
    }
}

impl PlacesCommand {
    pub fn run(self) -> Result {
        let PostQuery { model, options, texts, reader, mut output } = self.posts.open()?;
        let Some(mut reader) = reader else {
            place_texts(&model, texts, &mut output, &options)?;
            return output.finish();
        };
        let rows = place_rows(&model, &mut reader, &mut output, &options)?;
        output.finish().map(|()| say(format_args!("{}\nplaces found: {rows}", reader.account())))
    }
}

/// A model, with the posts to ask it about: `texts`, or else a `reader`.
struct PostQuery {
    model: GridModel,
    options: LocateOptions,
    texts: Vec<String>,
    reader: Option<Reader>,
    output: Output,
}

impl PostArgs {
    fn open(mut self) -> Result<PostQuery> {
        if self.posts.is_empty() && self.text.is_empty() {
            self.posts.push("-".into());
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                say(format_args!("Type one post on each line, and end with {end}."));
                self.input.options.no_header = true;
            }
        }
        self.rows.check(self.posts.len())?;
        self.check_posts_exist()?;
        let output =
            Output::create(self.rows.output.as_deref(), self.posts.iter().chain([&self.model]))?;
        let model = model::locator(&self.model)?;
        let model = self.bounds.map(|bounds| model.within(bounds)).transpose()?.unwrap_or(model);
        let mut options = LocateOptions::default();
        options.min_confidence = self.min_confidence;
        options.threads = self.threads;
        options.rows = self.rows.options();
        let open = || self.input.open_for(&self.posts, Content::Texts, &output);
        let reader = self.text.is_empty().then(open).transpose()?;
        Ok(PostQuery { model, options, texts: self.text, reader, output })
    }

    /// A file that is not there may be a text that was given without `--text`.
    fn check_posts_exist(&self) -> Result {
        for path in self.posts.iter().filter(|path| !is_standard_stream(path)) {
            path.metadata().map_err(|cause| {
                let path = path.display();
                Failure::Data(format!("{path}: {cause}; to give a text, put --text before it"))
            })?;
        }
        Ok(())
    }
}
