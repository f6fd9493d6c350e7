//! What tells a reader where a map is: the sea, borders, and the user's own lines.

use maud::{Markup, html};

use super::view::View;
use crate::{LatLon, geo::unwrap};

/// The colour of land, and of the whole map where no coast is known.
pub(super) const LAND: &str = "#f3f2ef";
const SEA: &str = "#c3daea";
const COAST: &str = "#6f93ad";
const BORDER: &str = "#6b6470";
/// The sea is a wash over the cells, and does not hide them: a coast may be a kilometre off, and posts are
/// written on piers and islands. The closer the view, the more that shows, and the thinner the wash.
const SEA_OPACITIES: [(f64, f64); 3] = [(2.5, 0.94), (12.0, 0.72), (f64::INFINITY, 0.5)];
/// On a smaller scale, in pixels for each kilometre, the borders of states are clutter.
const LEAST_SCALE_FOR_STATES: f64 = 0.06;

/// A base map. Edges are straight in latitude and longitude, and may cross the antimeridian.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outlines {
    /// Rings between land and water. What lies inside an odd number of them is land.
    pub shores: Vec<Vec<LatLon>>,
    /// Lines between countries.
    pub borders: Vec<Vec<LatLon>>,
    /// Lines between the states of a country.
    pub inner_borders: Vec<Vec<LatLon>>,
    /// Where they are from, for the foot of the map.
    pub credit: String,
}

impl Outlines {
    /// To go over the cells. Lines are `size` times as wide as usual.
    pub(super) fn draw(&self, view: &View, size: f64) -> Markup {
        if self.shores.is_empty() {
            return html! {};
        }
        let [lats, lons] = view.window();
        let shores = self.shores.iter().flat_map(|ring| unwrap::cut(ring, lats, lons));
        let land: String = shores.map(|ring| view.ring(&ring)).collect();
        let opacity = SEA_OPACITIES.iter().find(|step| view.px_per_km <= step.0).map(|step| step.1);
        let states = (view.px_per_km >= LEAST_SCALE_FOR_STATES).then_some(&self.inner_borders[..]);
        html! {
            g class="outlines" fill="none" stroke-linejoin="round" {
                path d={ (view.globe()) (land) } fill=(SEA) fill-opacity=[opacity] fill-rule="evenodd"
                    stroke=(COAST) stroke-width=(0.6 * size) {}
                g stroke=(BORDER) stroke-width=(0.7 * size) {
                    path d=(view.lines(states.unwrap_or_default())) stroke-opacity="0.45"
                        stroke-dasharray="4 2" {}
                    path d=(view.lines(&self.borders))
                        stroke-opacity=(if states.is_some() { 0.8 } else { 0.3 }) {}
                }
            }
        }
    }
}

pub(super) fn overlay(view: &View, lines: &[Vec<LatLon>]) -> Markup {
    html! {
        @if !lines.is_empty() {
            path class="overlay" d=(view.lines(lines)) fill="none" stroke="#2f3a45"
                stroke-opacity="0.75" stroke-width="0.9" stroke-linejoin="round" {}
        }
    }
}
