use std::{io::Write, path::PathBuf};

use clap::{ArgGroup, Args};
use geolect::{
    Area, CountBy,
    io::{AreaTable, Content},
};

use crate::{
    failure::{Failure, Result},
    input::InputArgs,
    model,
    output::{Output, say},
    picture::PictureArgs,
    rows::RowArgs,
    values,
};

/// More faulty areas than this are counted, and not named.
const MAX_NAMED: usize = 10;

/// Count a set of posts for each country, state or place, or for each of your areas
///
/// Writes a row for each: area, posts, share, share_low and share_high, and with --by, its country.
/// With `-o FILE.svg` it draws a map.
///
/// A model without posts, such as `world`, counts each post once, where `locate` puts it. A trained
/// model estimates the shares from uncertain posts too, and the true one lies from share_low to
/// share_high nine times in ten.
#[derive(Args)]
#[command(group = ArgGroup::new("in").args(["by", "areas"]).required(true), after_help = "\
Examples:
  geolect count world storm.csv --by state
  geolect count world storm.csv --by country -o storm.svg
  geolect count city.geolect flood.csv --areas districts.geojson -o shares.geojson")]
pub struct CountCommand {
    /// A model from `geolect train`, or `world` for the built-in one
    model: PathBuf,
    /// Posts with a text column
    #[arg(required = true)]
    posts: Vec<PathBuf>,
    /// Count in the atlas's countries, states or places, the largest count first
    #[arg(long, value_name = "country|state|place", conflicts_with = "keep_columns")]
    by: Option<CountBy>,
    /// Polygons: GeoJSON, TopoJSON, Esri or Overpass JSON, or a table with WKT. --name-column says
    /// which column names them
    #[arg(long, value_name = "FILE")]
    areas: Option<PathBuf>,
    /// 0 is one for each core. The output is the same with any number
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    threads: usize,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl CountCommand {
    pub fn run(self) -> Result {
        let Self { rows, picture, input, .. } = &self;
        let extension = rows.output.as_ref().and_then(|path| path.extension());
        let is_svg =
            rows.format.is_none() && extension.is_some_and(|it| it.eq_ignore_ascii_case("svg"));
        if !is_svg {
            rows.check(1)?;
            if picture.needs_svg() || picture.bounds.is_some() {
                let reason = "--bounds, --overlay, --title and --no-outlines are for -o FILE.svg";
                return Err(Failure::Usage(reason.into()));
            }
        }
        let inputs =
            self.posts.iter().chain([&self.model]).chain(&self.areas).chain(&picture.overlay);
        let mut output = Output::create(rows.output.as_deref(), inputs)?;
        let model = model::locator(&self.model)?;
        let svg = is_svg.then(|| picture.options(input)).transpose()?;
        let read = |path| {
            input.read_beside([path], Content::Shapes, |it| AreaTable::read(it, &rows.options()))
        };
        let table = self.areas.as_ref().map(read).transpose()?;
        table.iter().for_each(|table| name_the_faulty(table.areas()));
        let census =
            input.read(&self.posts, Content::Texts, |it| it.census(&model, self.threads))?;
        let counts = if let Some(table) = &table {
            let counts = census.count(table.areas());
            match &svg {
                Some(svg) => {
                    output.write_all(counts.to_svg(&census, table.areas(), svg).as_bytes())?
                }
                None => table.write(&counts, &mut output)?,
            }
            counts
        } else {
            let breakdown = census.count_by(self.by.unwrap_or(CountBy::Place))?;
            match &svg {
                Some(svg) => output.write_all(breakdown.to_svg(&census, svg).as_bytes())?,
                None => breakdown.write(&rows.options(), &mut output)?,
            }
            breakdown.counts
        };
        output.finish()?;
        say(format_args!("{census}\n{counts}"));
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
