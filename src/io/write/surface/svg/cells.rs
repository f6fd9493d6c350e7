//! Pictures of a value for each cell.

use super::{
    Outlines, Scale, SvgOptions,
    bubbles::{self, Bubble},
    framing::Framing,
    labels::{name_within, word_labels},
    legend::{BLANK, ColourRamp, LegendKey, LegendSymbol},
    rings,
    sheet::MapSheet,
};
use crate::{
    Cells, CountBy, ErrorDistribution, Evaluation, GridModel, LatLon, RegionInfo, Result, Surface,
    io::write::surface::{MapSubject, SurfaceMap, words},
};

/// A region whose cells would fit in a square of this side gets a circle.
const SMALL_PX: f64 = 9.0;
/// Less than this part of the largest region's share would dot the whole map, and mean nothing.
const LEAST_SHARE: f64 = 0.01;
/// The colours span at least the 90% region. Beyond it they stop at this ratio of densities, since
/// more would make unlikely cells look warm.
const COLOURED_RATIO: f64 = 500.0;
/// The colours of a ratio run from this many times fewer posts than usual to this many times more.
const MOST_RATIO: f64 = 10.0;
/// Ratios are drawn for the densest cells that hold this share of the set, or of the usual posts.
const COMPARED_SHARE: f64 = 0.99;

#[allow(clippy::multiple_inherent_impl, reason = "the core does not depend on `io`")]
impl Surface {
    /// A picture with coasts, a legend and a scale bar. It shows each value's share of the total for each
    /// km² or, if some are negative or all are 0, the values themselves. It needs the feature `svg`.
    ///
    /// # Errors
    /// None at present: any surface can be drawn.
    pub fn to_svg(&self) -> Result<String> {
        let (ramp, values, framing) = match self.normalized() {
            Ok(shares) => {
                let ramp = density_ramp("Share per km²", &shares, 1.0)?;
                (ramp, shares.values_per_km2(), Framing::of_region(&shares)?)
            }
            Err(_) => {
                let [low, high] = [f64::min, f64::max]
                    .map(|end| self.values().iter().copied().reduce(end).unwrap_or_default());
                let ramp = ColourRamp::rising(
                    "Value",
                    colorous::YELLOW_GREEN_BLUE,
                    Scale::linear(low, high),
                );
                let even = Self::new(self.cells().clone(), vec![1.0; self.cells().len()])?;
                (ramp, self.values().to_vec(), Framing::of_region(&even)?)
            }
        };
        let options = SvgOptions { outlines: Outlines::built_in(), ..SvgOptions::default() };
        let title = format!("A surface of {} cells", words::count(self.cells().len()));
        let mut sheet = MapSheet::new(title, &options, framing);
        let values: Vec<_> = values.into_iter().map(Some).enumerate().collect();
        shade(&mut sheet, self.cells(), &values, ramp);
        Ok(sheet.draw(&options))
    }
}

/// The cells to draw, in order of number, each with what it is coloured by.
type CellValues = [(usize, Option<f64>)];

/// Colours the cells, and adds the model's place names.
fn shade(sheet: &mut MapSheet<'_>, cells: &Cells, values: &CellValues, ramp: ColourRamp) {
    let shape =
        |&(cell, value): &(_, _)| Some((rings(cells.get(cell)?.outline()), ramp.colour(value)));
    sheet.shapes = values.iter().filter_map(shape).collect();
    let heat = |at: LatLon| {
        let cell = cells.cell_at(at).map(|cell| cell.index());
        let drawn = values.binary_search_by_key(&cell, |&(cell, _)| Some(cell)).ok();
        drawn.and_then(|at| values[at].1).map_or(-1.0, |value| ramp.scale.share(value))
    };
    sheet.name_places(&heat);
    let view = &sheet.framing.main;
    // Plain circles may hide all the cells.
    let is_plain = |it: &Bubble| it.is_needed_in(view) && it.fill.as_deref() == Some(bubbles::FILL);
    let has_colours = sheet.seen(view).next().is_none() || !sheet.bubbles.iter().all(is_plain);
    sheet.ramp = has_colours.then_some(ramp);
}

/// Adds a circle for each region that is too small to see. `fill` takes a region, its share of the
/// `surface`, and its usual share.
fn mark_regions<'a>(
    sheet: &mut MapSheet<'a>,
    (model, surface): (&'a GridModel, &Surface),
    fill: impl Fn(&RegionInfo, f64, f64) -> String,
) {
    let sum = |of: &Surface, region: &RegionInfo| of.values()[region.cells.clone()].iter().sum();
    let mut regions: Vec<(_, f64)> =
        model.info().regions.iter().map(|region| (region, sum(surface, region))).collect();
    regions.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (view, prior) = (sheet.framing.main, model.prior());
    let largest = regions.first().map_or(0.0, |it| it.1);
    for (region, share) in regions.into_iter().filter(|it| it.1 > LEAST_SHARE * largest) {
        let cells = region.cells.clone().filter_map(|cell| model.cells().get(cell));
        let bubble = Bubble {
            fill: Some(fill(region, share, sum(&prior, region))),
            max_scale: SMALL_PX / cells.map(|cell| cell.area_km2()).sum::<f64>().sqrt(),
            ..Bubble::new(region.constant_guess, share / largest)
        };
        let name = bubble.is_needed_in(&view).then(|| name_within(model, region.bounds));
        let percent = format!("{:.*}%", usize::from(share < 0.0095), 100.0 * share);
        sheet.mark(bubble, name.flatten(), &percent);
    }
    let is_plain = sheet.seen(&view).next().map(|it| it.fill.as_deref() == Some(bubbles::FILL));
    let symbol =
        is_plain.map(|it| LegendSymbol::Bubble(Some(if it { bubbles::FILL } else { "#fff" })));
    sheet.keys.extend(symbol.map(|symbol| LegendKey::new(symbol, "Share", "by the circle’s area")));
    sheet.model = Some(model);
}

pub fn of_map(map: &SurfaceMap<'_>, options: &SvgOptions) -> Result<String> {
    let (model, surface, ratios) = (map.model, &map.surface, map.ratios());
    // Without training posts, a set is known place by place, and the cells are far coarser than that.
    if let Some(census) = map.census().filter(|it| !it.is_estimate() && ratios.is_none()) {
        return Ok(census.count_by(CountBy::Place)?.to_svg(census, options));
    }
    let (unit, posts) = match map.subject {
        MapSubject::Set { census, .. } => ("Posts per km²", census.posts() as f64),
        _ => ("Probability per km²", 1.0),
    };
    let densities: Vec<_> = surface.values_per_km2().iter().map(|it| it * posts).collect();
    let ramp = match ratios {
        Some(_) => ColourRamp::diverging("Times the usual share", MOST_RATIO),
        None => density_ramp(unit, surface, posts)?,
    };
    let mut values: Vec<_> = match ratios {
        Some(ratios) => comparable(map, ratios)?,
        None => densities.iter().copied().map(Some).enumerate().collect(),
    };
    // The cells that have only places lie scattered, and are left out unless they have posts to show.
    let trained = model.info().regions.last().map_or(0, |last| last.cells.end);
    values.retain(|&(cell, value)| cell < trained || value >= Some(ramp.scale.low));
    let framing = match map.estimate() {
        Some(estimate) => Framing::of_answer(surface, estimate.location)?,
        None => Framing::of_region(&usual_within_regions(map)?)?,
    };
    let mut sheet = MapSheet::new(title(map), options, framing);
    sheet.subtitle = Some(map.to_string());
    mark_regions(&mut sheet, (model, surface), |_, share, usual| {
        ratios.map_or(bubbles::FILL.into(), |_| ramp.colour(Some(share / usual)))
    });
    shade(&mut sheet, surface.cells(), &values, ramp);
    if let MapSubject::Prior = map.subject {
        sheet.words = word_labels(model, &densities);
    }
    sheet.keys.extend(keys(map));
    Ok(sheet.draw(options))
}

/// The cells whose ratios are drawn. The largest cells have the fewest posts, and would be the most
/// striking part of the map while saying the least.
fn comparable(map: &SurfaceMap<'_>, ratios: &[Option<f64>]) -> Result<Vec<(usize, Option<f64>)>> {
    let mut is_busy = vec![false; ratios.len()];
    for surface in [&map.surface, &usual_within_regions(map)?] {
        surface.region(COMPARED_SHARE)?.cells().iter().for_each(|&cell| is_busy[cell] = true);
    }
    let cells = ratios.iter().copied().enumerate();
    Ok(cells.filter(|&(cell, ratio)| ratio.is_some() && is_busy[cell]).collect())
}

/// Each region's share, spread as its posts usually are. Maps of different sets then have one frame.
fn usual_within_regions(map: &SurfaceMap<'_>) -> Result<Surface> {
    let (mut values, prior) = (map.surface.values().to_vec(), map.model.prior());
    for region in &map.model.info().regions {
        let (own, usual) =
            (&mut values[region.cells.clone()], &prior.values()[region.cells.clone()]);
        let ratio = own.iter().sum::<f64>() / usual.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        own.iter_mut().zip(usual).for_each(|(own, usual)| *own = ratio * usual);
    }
    Surface::new(map.surface.cells().clone(), values)
}

fn title(map: &SurfaceMap<'_>) -> String {
    match (&map.subject, map.model.info().regions.is_empty()) {
        (MapSubject::Post { text, .. }, _) => {
            return format!("“{}”", words::shortened(text, 42.0));
        }
        (MapSubject::Prior, true) => "Where the model’s places are",
        (MapSubject::Prior, false) => "Where the model’s posts are from, and their local words",
        (MapSubject::Set { is_relative: true, .. }, _) => {
            "Where there are more such posts than usual"
        }
        (MapSubject::Set { .. }, _) => "Where these posts are from",
    }
    .into()
}

fn keys(map: &SurfaceMap<'_>) -> Vec<LegendKey> {
    let is_placed = map.post().is_some_and(|(_, answer)| answer.is_ok());
    let name = if is_placed { "Estimate" } else { "Best guess" };
    let marker = map.estimate().map(|estimate| marker_key(name, estimate.location));
    let regions = map.regions.iter().zip([LegendSymbol::Solid, LegendSymbol::Dashed]);
    let regions = regions.map(|((level, region), line)| {
        let (area, percent) = (words::area(region.area_km2()), 100.0 * region.probability());
        let detail = format!("{area}, holds {percent:.0}%");
        LegendKey::new(line(rings(region.outline())), format!("{level}% region"), detail)
    });
    marker.into_iter().chain(regions).collect()
}

fn marker_key(name: &str, at: LatLon) -> LegendKey {
    LegendKey::new(LegendSymbol::Marker(at), name, format!("{at:.4}"))
}

/// For the densities of `shares`, times `total`.
fn density_ramp(title: &'static str, shares: &Surface, total: f64) -> Result<ColourRamp> {
    let densities = shares.values_per_km2();
    let high = densities.iter().copied().fold(0.0, f64::max);
    let least = |level| {
        let region = shares.region(level);
        region.map(|region| region.cells().last().map_or(high, |&cell| densities[cell]))
    };
    let low = least(0.995)?.max(high / COLOURED_RATIO).min(least(0.9)? / 2.0);
    Ok(ColourRamp::rising(
        title,
        colorous::YELLOW_ORANGE_RED,
        Scale::log(low * total, high * total),
    ))
}

/// Positions are seldom more exact than this.
const LEAST_KM: f64 = 0.01;

#[allow(clippy::multiple_inherent_impl, reason = "the core does not depend on `io`")]
impl Evaluation {
    /// A picture of the median error of the posts in each of the cells of `model`, which is the one that
    /// was evaluated. It needs the feature `svg`.
    ///
    /// # Errors
    /// If a damaged model gives no cell any probability.
    pub fn to_svg(&self, model: &GridModel, options: &SvgOptions) -> Result<String> {
        let (cells, prior) = (model.cells(), model.prior());
        let mut errors_km = vec![Vec::new(); cells.len()];
        for post in self.outcomes() {
            cells.cell_at(post.truth).inspect(|cell| errors_km[cell.index()].push(post.error_km));
        }
        let median = |errors| Some(ErrorDistribution::new(errors)?.median_km());
        let mut medians: Vec<_> = errors_km.into_iter().map(median).enumerate().collect();
        medians.retain(|&(cell, median)| median.is_some() || prior.values()[cell] > 0.0);
        // A few cells with one post each would otherwise use up the colours.
        let range = ErrorDistribution::new(medians.iter().filter_map(|cell| cell.1));
        let [low, high] = [0.03, 0.97].map(|share| {
            range.as_ref().map_or(0.0, |range| range.quantile_km(share)).max(LEAST_KM)
        });

        let ramp = ColourRamp::rising("Median error", colorous::RED_PURPLE, Scale::log(low, high));
        let mut sheet = MapSheet::new("A map of the errors", options, Framing::of_region(&prior)?);
        mark_regions(&mut sheet, (model, &prior), |region, _, _| {
            let own = self.outcomes().iter().filter(|post| region.bounds.contains(post.truth));
            ramp.colour(median(own.map(|post| post.error_km).collect()))
        });
        shade(&mut sheet, cells, &medians, ColourRamp { tick: words::distance_tick, ..ramp });
        sheet.keys.push(marker_key("Constant guess", model.constant_guess()));
        if medians.iter().any(|cell| cell.1.is_none()) {
            let blank = LegendSymbol::Swatch(BLANK);
            sheet.keys.push(LegendKey::new(blank, "Not measured", "no post is from here"));
        }
        Ok(sheet.draw(options))
    }
}
