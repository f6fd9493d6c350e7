//! Symbols for what has no shape on the map, or one too small to see.

use maud::{Markup, html};

use super::{
    INK,
    view::{PagePoint, View, px},
};
use crate::LatLon;

pub const FILL: &str = "#e8552d";
const RADII_PX: (f64, f64) = (2.2, 15.0);

pub struct Bubble {
    pub at: LatLon,
    pub radius: f64,
    /// Without a colour it is an open square, for a country or a state that must not pass for a town.
    pub fill: Option<String>,
    /// It is drawn only below this scale, in pixels for each kilometre.
    pub max_scale: f64,
}

impl Bubble {
    /// A circle at any scale, whose area is that `fraction` of the largest's.
    pub fn new(at: LatLon, fraction: f64) -> Self {
        let radius = (RADII_PX.1 * fraction.sqrt()).max(RADII_PX.0);
        Self { at, radius, fill: Some(FILL.into()), max_scale: f64::INFINITY }
    }

    pub fn is_needed_in(&self, view: &View) -> bool {
        view.px_per_km < self.max_scale
    }

    /// Draws it `size` times as large as usual.
    pub fn draw(&self, view: &View, size: f64) -> Markup {
        let radius = (size * self.radius).max(RADII_PX.0);
        symbol(view.point(self.at), radius, self.fill.as_deref(), (size == 1.0).then_some("bubble"))
    }
}

pub fn symbol([x, y]: PagePoint, radius: f64, fill: Option<&str>, class: Option<&str>) -> Markup {
    // The square has the circle's area.
    let half = radius * std::f64::consts::PI.sqrt() / 2.0;
    match fill {
        Some(fill) => html! {
            circle class=[class] cx=(px(x)) cy=(px(y)) r=(px(radius)) fill=(fill) fill-opacity="0.78"
                stroke=(INK) stroke-opacity="0.6" stroke-width="0.7" {}
        },
        None => html! {
            rect class=[class.and(Some("whole"))] x=(px(x - half)) y=(px(y - half))
                width=(px(2.0 * half)) height=(px(2.0 * half)) fill="#fff" fill-opacity="0.45"
                stroke="#5b3f94" stroke-width="1.4" {}
        },
    }
}
