//! Parallels and meridians, with their degrees where they leave the map.

use maud::{Markup, html};

use super::{
    FAINT_INK,
    projection::Projection,
    scale::round_below,
    view::{Point, View, px},
};
use crate::EARTH_RADIUS_KM;

/// Lines are at least about this far apart, which leaves room for their labels.
const SPACING_PX: f64 = 250.0;
const SEGMENTS: u32 = 48;

pub struct Graticule {
    parallels: Vec<Line>,
    meridians: Vec<Line>,
}

struct Line {
    label: String,
    /// From west to east, or from south to north.
    points: Vec<Point>,
}

impl Graticule {
    pub fn new(view: &View) -> Self {
        let [lats, lons] = view.window();
        let steps = match view.projection {
            Projection::EqualEarth => [30.0; 2],
            Projection::Azimuthal { lat, .. } => {
                let spacing = (SPACING_PX / view.px_per_km / EARTH_RADIUS_KM).to_degrees();
                [spacing, spacing / lat.to_radians().cos()].map(round_angle)
            }
        };
        let parallel = |lat: f64| Line {
            label: label(lat, ["N", "S"]),
            points: along(lons).map(|lon| view.point_at(lat, lon)).collect(),
        };
        let meridian = |lon: f64| Line {
            label: label((lon + 180.0).rem_euclid(360.0) - 180.0, ["E", "W"]),
            points: along(lats).map(|lat| view.point_at(lat, lon)).collect(),
        };
        Self {
            parallels: multiples(steps[0], lats).map(parallel).collect(),
            meridians: multiples(steps[1], lons).map(meridian).collect(),
        }
    }

    pub fn lines(&self, view: &View) -> Markup {
        let lines = self.parallels.iter().chain(&self.meridians);
        let data: String = lines.map(|line| view.path(&line.points)).collect();
        html! { path d=(data) fill="none" stroke="#000" stroke-opacity="0.07" stroke-width="0.7" {} }
    }

    /// They lie outside the view, along its left and lower edges.
    pub fn labels(&self, view: &View) -> Markup {
        html! {
            g font-size="10" fill=(FAINT_INK) text-anchor="middle" {
                @for (y, label) in crossings(&self.parallels, 0, 0.0, view.height) {
                    text transform={ "translate(-5 " (y) ") rotate(-90)" } { (label) }
                }
                @for (x, label) in crossings(&self.meridians, 1, view.height, view.width) {
                    text x=(x) y=(view.height + 13.0) { (label) }
                }
            }
        }
    }
}

/// Where along an edge of this `length` each line crosses it, if there is room for a label there.
/// The edge is where coordinate number `axis` is `edge`.
fn crossings(lines: &[Line], axis: usize, edge: f64, length: f64) -> Vec<(f64, &str)> {
    const LABEL_PX: f64 = 56.0;
    let crossing = |pair: &[Point]| {
        let share = (edge - pair[0][axis]) / (pair[1][axis] - pair[0][axis]);
        let at = pair[0][1 - axis] + share * (pair[1][1 - axis] - pair[0][1 - axis]);
        let fits = (LABEL_PX / 2.0..length - LABEL_PX / 2.0).contains(&at);
        ((0.0..=1.0).contains(&share) && fits).then_some(px(at))
    };
    let mut found: Vec<(f64, &str)> = Vec::new();
    for line in lines {
        let is_free = |at: &f64| found.iter().all(|(other, _)| (at - other).abs() > LABEL_PX);
        let at = line.points.windows(2).find_map(crossing).filter(is_free);
        found.extend(at.map(|at| (at, line.label.as_str())));
    }
    found
}

fn round_angle(degrees: f64) -> f64 {
    if degrees >= 30.0 { 30.0 } else { round_below(degrees) }
}

fn multiples(step: f64, [low, high]: [f64; 2]) -> impl Iterator<Item = f64> {
    ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |n| n as f64 * step)
}

fn along([low, high]: [f64; 2]) -> impl Iterator<Item = f64> {
    (0..=SEGMENTS).map(move |step| low + (high - low) * f64::from(step) / f64::from(SEGMENTS))
}

fn label(degrees: f64, [positive, negative]: [&str; 2]) -> String {
    let size = (degrees.abs() * 1e6).round() / 1e6;
    let side = if size == 0.0 || size == 180.0 {
        ""
    } else if degrees > 0.0 {
        positive
    } else {
        negative
    };
    format!("{size}°{side}")
}
