//! Circles for what is too small to see: a city on a map of the world, or a place that posts name.

use maud::{Markup, html};

use super::{
    INK,
    labels::{LabelStyle, MAX_EM, MapLabel, region_names},
    view::{View, px},
};
use crate::{Census, GridModel, LatLon, RegionInfo, Surface, io::write::surface::words};

pub const FILL: &str = "#e8552d";
/// A region whose cells would fit in a square of this side gets a circle.
const SMALL_PX: f64 = 9.0;
const RADII_PX: (f64, f64) = (2.2, 15.0);
/// Less than this part of the largest share would dot the whole map, and mean nothing.
const LEAST_SHARE: f64 = 0.01;

pub struct Bubble {
    pub at: LatLon,
    /// Its share of the surface. The circle's area shows it.
    pub share: f64,
    /// What it is coloured by, on a map that compares.
    pub value: Option<f64>,
    name: Option<String>,
    side_km: f64,
}

impl Bubble {
    /// One for each of the model's regions, largest first. `value` takes a region, its share and its usual one.
    pub fn of_regions(
        model: &GridModel,
        surface: &Surface,
        value: impl Fn(&RegionInfo, f64, f64) -> Option<f64>,
    ) -> Vec<Self> {
        let (prior, names) = (model.prior(), region_names(model));
        let regions = model.info().regions.iter().zip(names).map(|(region, name)| {
            let [share, usual] =
                [surface, &prior].map(|it| it.values()[region.cells.clone()].iter().sum());
            let cells = region.cells.clone().filter_map(|cell| model.cells().get(cell));
            let side_km = cells.map(|cell| cell.area_km2()).sum::<f64>().sqrt();
            let value = value(region, share, usual);
            Self { at: region.constant_guess, share, value, name, side_km }
        });
        let mut regions: Vec<_> = regions.collect();
        regions.sort_by(|a, b| b.share.total_cmp(&a.share));
        regions
    }

    pub fn of_places(census: &Census) -> Vec<Self> {
        let places = census.places().into_iter().map(|(place, share)| {
            let name = Some(census.model().name_of(&place).into_owned());
            Self { at: place.location, share, value: None, name, side_km: 0.0 }
        });
        places.collect()
    }

    pub fn is_needed_in(&self, view: &View) -> bool {
        self.side_km * view.px_per_km < SMALL_PX
    }

    /// Those that `view` shows, each with its radius there.
    pub fn seen<'a>(all: &'a [Self], view: &View, size: f64) -> Vec<(&'a Self, f64)> {
        let largest = all.iter().map(|bubble| bubble.share).fold(f64::MIN_POSITIVE, f64::max);
        let seen = all.iter().filter(|bubble| {
            bubble.share >= LEAST_SHARE * largest
                && bubble.is_needed_in(view)
                && view.shows(bubble.at)
        });
        let radius = |share: f64| (size * RADII_PX.1 * (share / largest).sqrt()).max(RADII_PX.0);
        seen.map(|bubble| (bubble, radius(bubble.share))).collect()
    }

    pub fn draw(&self, view: &View, radius: f64, fill: &str) -> Markup {
        let [x, y] = view.point(self.at);
        html! {
            circle class="bubble" cx=(px(x)) cy=(px(y)) r=(px(radius)) fill=(fill) fill-opacity="0.78"
                stroke=(INK) stroke-opacity="0.6" stroke-width="0.7" {}
        }
    }

    pub fn label(&self, radius: f64) -> Option<MapLabel> {
        let percent = 100.0 * self.share;
        let name = words::shortened(self.name.as_deref()?, MAX_EM);
        let text = format!("{name} {percent:.*}%", usize::from(percent < 0.95));
        (percent >= 0.05).then_some(MapLabel {
            at: self.at,
            text,
            style: LabelStyle::Bubble { radius },
        })
    }
}
