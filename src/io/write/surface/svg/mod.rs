//! Maps as SVG pictures.
//!
//! This file decides what each kind of map shows, and fills in a `MapSheet`, which `sheet` draws.

mod bubbles;
mod framing;
mod labels;
mod legend;
mod scale;
mod sheet;
mod view;

use self::{
    bubbles::Bubble,
    framing::Framing,
    labels::word_labels,
    legend::{ColourRamp, LegendKey, LegendSymbol},
    sheet::MapSheet,
};
use super::{MapSubject, SurfaceMap, words};
use crate::{Bounds, Census, ErrorDistribution, Evaluation, GridModel, LatLon, Result, Surface};

pub use self::{scale::Scale, sheet::Outlines};

/// Fonts with the same letter widths, which [`words::width_em`] relies on.
pub const FONT: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const INK: &str = "#1b1f24";
const FAINT_INK: &str = "#57606a";

/// What a picture shows beside its surface.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SvgOptions {
    /// The area to show, in place of a frame that suits the surface.
    pub bounds: Option<Bounds>,
    /// A heading, in place of one that says what kind of map it is.
    pub title: Option<String>,
    /// Coasts and borders.
    pub outlines: Outlines,
    /// Lines to draw on top, as [`Reader::lines`](crate::io::Reader::lines) gives them.
    pub overlay: Vec<Vec<LatLon>>,
}

/// The colours span at least the 90% region. Beyond it they stop at this ratio of densities, since
/// more would make unlikely cells look warm.
const COLOURED_RATIO: f64 = 500.0;
/// The colours of a ratio run from this many times fewer posts than usual to this many times more.
const MOST_RATIO: f64 = 10.0;
/// Ratios are drawn for the densest cells that hold this share of the set, or of the usual posts.
const COMPARED_SHARE: f64 = 0.99;

#[allow(clippy::multiple_inherent_impl, reason = "the core does not depend on `io`")]
impl Surface {
    /// A plain picture, with a legend and a scale bar. It shows each value's share of the total for each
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
                (ramp, self.values().to_vec(), Framing::of_cells(self.cells()))
            }
        };
        let sheet = MapSheet {
            title: format!("A surface of {} cells", words::count(self.cells().len())),
            subtitle: None,
            options: &SvgOptions::default(),
            model: None,
            cells: self.cells(),
            values: values.into_iter().map(Some).enumerate().collect(),
            ramp,
            keys: Vec::new(),
            bubbles: Vec::new(),
            words: Vec::new(),
            framing,
        };
        Ok(sheet.draw())
    }
}

pub(super) fn of_map(map: &SurfaceMap<'_>, options: &SvgOptions) -> Result<String> {
    let (model, surface, ratios) = (map.model, &map.surface, map.ratios());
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
    let places = census_of_places(map);
    let bubbles = places.map(Bubble::of_places).unwrap_or_else(|| {
        Bubble::of_regions(model, surface, |_, share, usual| ratios.map(|_| share / usual))
    });
    let is_prior = matches!(map.subject, MapSubject::Prior);
    let sheet = MapSheet {
        title: title(map),
        subtitle: Some(map.to_string()),
        options,
        model: Some(model),
        cells: surface.cells(),
        values: if places.is_some() { Vec::new() } else { values },
        ramp,
        keys: keys(map),
        words: if is_prior { word_labels(model, &densities) } else { Vec::new() },
        framing: match (options.bounds, map.estimate(), places) {
            (Some(bounds), ..) => Framing::of_bounds(surface, bounds),
            (_, Some(estimate), _) => Framing::of_answer(surface, estimate.location)?,
            (.., Some(_)) => Framing::of_bubbles(surface.cells(), &bubbles),
            _ => Framing::of_region(&usual_within_regions(map)?)?,
        },
        bubbles,
    };
    Ok(sheet.draw())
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

/// Without training posts, a set is known place by place, and the cells are far coarser than that.
fn census_of_places<'a>(map: &SurfaceMap<'a>) -> Option<&'a Census> {
    let census = map.census().filter(|_| map.ratios().is_none());
    census.filter(|_| map.model.info().regions.is_empty())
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
        (MapSubject::Set { .. }, true) => "The places that these posts are about",
        (MapSubject::Set { .. }, false) => "Where these posts are from",
    }
    .into()
}

fn keys(map: &SurfaceMap<'_>) -> Vec<LegendKey> {
    let is_placed = map.post().is_some_and(|(_, answer)| answer.is_ok());
    let marker = map.estimate().map(|estimate| LegendKey {
        symbol: LegendSymbol::Marker(estimate.location),
        name: if is_placed { "Estimate" } else { "Best guess" }.into(),
        detail: format!("{:.4}", estimate.location),
    });
    let regions = map.regions.iter().zip([LegendSymbol::Solid, LegendSymbol::Dashed]);
    let regions = regions.map(|((level, region), line)| LegendKey {
        symbol: line(region.outline()),
        name: format!("{level}% region"),
        detail: format!(
            "{}, holds {:.0}%",
            words::area(region.area_km2()),
            100.0 * region.probability()
        ),
    });
    marker.into_iter().chain(regions).collect()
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

        let constant = LegendKey {
            symbol: LegendSymbol::Marker(model.constant_guess()),
            name: "Constant guess".into(),
            detail: format!("{:.4}", model.constant_guess()),
        };
        let blank = medians.iter().any(|cell| cell.1.is_none()).then(|| LegendKey {
            symbol: LegendSymbol::Blank,
            name: "Not measured".into(),
            detail: "no post is from here".into(),
        });
        let ramp = ColourRamp::rising("Median error", colorous::RED_PURPLE, Scale::log(low, high));
        let mut bubbles = Bubble::of_regions(model, &prior, |region, _, _| {
            let own = self.outcomes().iter().filter(|post| region.bounds.contains(post.truth));
            median(own.map(|post| post.error_km).collect())
        });
        bubbles.retain(|bubble| bubble.value.is_some());
        let sheet = MapSheet {
            title: "A map of the errors".into(),
            subtitle: None,
            options,
            model: Some(model),
            cells,
            ramp: ColourRamp { tick: words::distance_tick, ..ramp },
            keys: [constant].into_iter().chain(blank).collect(),
            values: medians,
            bubbles,
            words: Vec::new(),
            framing: match options.bounds {
                Some(bounds) => Framing::of_bounds(&prior, bounds),
                None => Framing::of_region(&prior)?,
            },
        };
        Ok(sheet.draw())
    }
}
