use std::path::PathBuf;

use clap::Args;
use geolect::{
    Area, Share,
    io::{AreaTable, Content},
};

use crate::{
    facts::percent,
    failure::Result,
    input::InputArgs,
    model,
    output::{Output, say},
    rows::RowArgs,
    values,
};

/// More faulty areas than this are counted, and not named.
const MAX_NAMED: usize = 10;

/// Estimate how many of a set of posts are from each of your areas
///
/// Writes one row for each polygon: area, posts, share, share_low and share_high. A share is a
/// fraction of the posts that are not from elsewhere, and the true one lies from share_low to
/// share_high nine times in ten. Uncertain posts count too, so this is truer than counting what
/// `locate` places.
#[derive(Args)]
#[command(after_help = "\
Examples:
  geolect count city.geolect flood.csv --areas districts.geojson
  geolect count world news.csv --areas countries.geojson -o shares.geojson")]
pub struct CountCommand {
    /// A model from `geolect train`, or `world` for the built-in one
    model: PathBuf,
    /// Posts with a text column
    #[arg(required = true)]
    posts: Vec<PathBuf>,
    /// Polygons, as GeoJSON or as a table with WKT. --name-column says which column names them
    #[arg(long, value_name = "FILE")]
    areas: PathBuf,
    /// 0 is one for each core. The output is the same with any number
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    threads: usize,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl CountCommand {
    pub fn run(self) -> Result {
        let inputs = self.posts.iter().chain([&self.model, &self.areas]);
        self.rows.check(1)?;
        let mut output = Output::create(self.rows.output.as_deref(), inputs)?;
        let model = model::locator(&self.model)?;
        let table = self.input.read_beside(&[&self.areas], Content::Shapes, |reader| {
            AreaTable::read(reader, &self.rows.options())
        })?;
        name_the_faulty(table.areas());
        let census = self
            .input
            .read(&self.posts, Content::Texts, |posts| posts.census(&model, self.threads))?;
        let counts = census.count(table.areas());
        table.write(&counts, &mut output)?;
        output.finish()?;
        let Share { posts, share, low, high, .. } = counts.outside;
        let [share, low, high] = [share, low, high].map(percent);
        say(format_args!("{census}\nposts in no area: {posts:.0}, or {share} ({low} to {high})"));
        Ok(())
    }
}

fn name_the_faulty(areas: &[Area]) {
    let mut faults = areas.iter().filter_map(|area| match area.name() {
        name if area.was_repaired() => Some(format!("{name:?} crosses itself, and was repaired")),
        name if area.area_km2() == 0.0 => Some(format!("{name:?} encloses nothing")),
        _ => None,
    });
    faults.by_ref().take(MAX_NAMED).for_each(|fault| say(format_args!("  {fault}")));
    if let more @ 1.. = faults.count() {
        say(format_args!("  and {more} more"));
    }
}
