//! The base map: coasts and borders.

use maud::{Markup, html};

use super::view::{LEAST_STEP_PX, View};
use crate::LatLon;

/// The colour of land, and of the whole map where no coast is known.
pub const LAND: &str = "#f3f2ef";
const SEA: &str = "#c3daea";
const COAST: &str = "#6f93ad";
const BORDER: &str = "#6b6470";
/// The sea's opacity up to each scale, in pixels for each kilometre. In a close view it must not hide the
/// cells, since a coast may be a kilometre off, and posts are written on piers and islands.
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
    /// The world's coasts and borders from Natural Earth, which may be a kilometre off. They add
    /// 0.8 MB to a program that calls this.
    pub fn built_in() -> Self {
        /// `tools/outlines.rs` makes this file, and gives its layout.
        const PACKED: &[u8] =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/outlines/outlines.txt.gz"));
        /// Antarctica's coast closes with a step from 180°E to 180°W, which would be taken for a line
        /// round the globe.
        const EDGE: f64 = 179.9999;
        let text =
            std::io::read_to_string(flate2::read::GzDecoder::new(PACKED)).unwrap_or_default();
        let mut outlines = Self { credit: "Outlines: Natural Earth.".into(), ..Self::default() };
        for layer in text.split("\n\n") {
            let mut rows = layer.lines().map(|row| row.split(' '));
            let mut heading = rows.next().into_iter().flatten();
            let lines = match heading.next() {
                Some("shores") => &mut outlines.shores,
                Some("borders") => &mut outlines.borders,
                _ => &mut outlines.inner_borders,
            };
            let grid: Vec<f64> = heading.flat_map(str::parse).collect();
            let [west, south, across, up] = grid[..] else { continue };
            lines.extend(rows.map(|row| {
                let steps: Vec<i32> = row.flat_map(str::parse).collect();
                let corners = steps.as_chunks().0.iter().scan([0, 0], |[x, y], [east, north]| {
                    (*x, *y) = (*x + east, *y + north);
                    Some((south + up * f64::from(*y), west + across * f64::from(*x)))
                });
                corners.flat_map(|(lat, lon)| LatLon::new(lat, lon.clamp(-EDGE, EDGE))).collect()
            }));
        }
        outlines
    }

    /// The sea and the borders, to draw over the cells. Lines are `size` times as wide as usual.
    pub(super) fn draw(&self, view: &View, size: f64) -> Markup {
        if self.shores.is_empty() {
            return html! {};
        }
        let land = view.area(&self.shores, LEAST_STEP_PX);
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
