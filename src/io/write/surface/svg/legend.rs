//! What a map's colours, lines and lengths mean.

use colorous::Gradient;
use maud::{Markup, html};

use super::{
    FAINT_INK, INK, Scale,
    bubbles::symbol,
    framing::INSET_WIDTH,
    labels::PageRect,
    scale::round_below,
    view::{PagePoint, View, px},
};
use crate::{LatLon, io::write::surface::words};

/// The fill of a cell that has no value.
pub const BLANK: &str = "#c5cad0";
/// The darkest end of a palette is left out, so that dark lines show on every cell.
const DARKEST: f64 = 0.85;
const RAMP_STEPS: u32 = 40;

/// Colours for values. The palettes are ColorBrewer's, and read the same with any colour blindness.
pub struct ColourRamp {
    pub title: &'static str,
    pub palette: Gradient,
    /// The part of the palette that is used, from 0 to 1.
    pub ends: [f64; 2],
    pub scale: Scale,
    pub tick: fn(f64) -> String,
}

impl ColourRamp {
    /// From light to dark.
    pub fn rising(title: &'static str, palette: Gradient, scale: Scale) -> Self {
        Self { title, palette, ends: [0.0, DARKEST], scale, tick: words::tick }
    }

    /// From purple at 1 / `most`, through white at 1, to orange at `most`. Blue would pass for the sea.
    pub fn diverging(title: &'static str, most: f64) -> Self {
        let (palette, scale) = (colorous::PURPLE_ORANGE, Scale::log(most.recip(), most));
        Self { title, palette, ends: [0.22, 0.78], scale, tick: words::tick }
    }

    pub fn colour(&self, value: Option<f64>) -> String {
        let [low, high] = self.ends;
        let colour =
            |value| self.palette.eval_continuous(low + (high - low) * self.scale.share(value));
        value.map_or(BLANK.to_owned(), |value| format!("#{:x}", colour(value)))
    }

    pub const HEIGHT: f64 = 70.0;

    pub fn legend(&self) -> Markup {
        let step_px = INSET_WIDTH / f64::from(RAMP_STEPS);
        html! {
            text y="11" font-weight="bold" { (self.title) }
            g shape-rendering="crispEdges" {
                @for step in (0..RAMP_STEPS).map(f64::from) {
                    @let value = self.scale.at(step / f64::from(RAMP_STEPS - 1));
                    rect x=(step * step_px) y="19" width=(step_px) height="12"
                        fill=(self.colour(Some(value))) {}
                }
            }
            @for tick in self.scale.ticks(5) {
                @let x = px(self.scale.share(tick) * INSET_WIDTH);
                path d={ "M" (x) ",31v4" } stroke=(FAINT_INK) {}
                text x=(x) y="47" font-size="11" text-anchor="middle" { ((self.tick)(tick)) }
            }
        }
    }
}

/// Something on the map that the legend names.
pub struct LegendKey {
    symbol: LegendSymbol,
    name: String,
    detail: String,
}

pub enum LegendSymbol {
    Marker(LatLon),
    Solid(Vec<Vec<LatLon>>),
    Dashed(Vec<Vec<LatLon>>),
    /// The shapes of this colour.
    Swatch(&'static str),
    /// The bubbles with this fill.
    Bubble(Option<&'static str>),
}

impl LegendKey {
    pub const HEIGHT: f64 = 40.0;

    pub fn new(symbol: LegendSymbol, name: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { symbol, name: name.into(), detail: detail.into() }
    }

    pub fn legend(&self) -> Markup {
        html! {
            @match self.symbol {
                LegendSymbol::Marker(_) => (marker([13.0, 7.0])),
                LegendSymbol::Swatch(fill) => rect width="26" height="14" fill=(fill) stroke=(BLANK) {},
                LegendSymbol::Bubble(fill) => (symbol([13.0, 11.0], 10.0, fill, None)),
                _ => (self.line("M0,7h26")),
            }
            text x="36" y="11" font-weight="bold" { (self.name) }
            text x="36" y="26" fill=(FAINT_INK) { (self.detail) }
        }
    }

    /// Draws it on the map.
    pub fn draw(&self, view: &View) -> Markup {
        match &self.symbol {
            LegendSymbol::Marker(position) => marker(view.point(*position)),
            LegendSymbol::Solid(it) | LegendSymbol::Dashed(it) => self.line(&view.lines(it)),
            LegendSymbol::Swatch(_) | LegendSymbol::Bubble(_) => html! {},
        }
    }

    pub fn obstacle(&self, view: &View) -> Option<PageRect> {
        let LegendSymbol::Marker(position) = self.symbol else { return None };
        Some(PageRect::square(view.point(position), 16.0))
    }

    fn line(&self, data: &str) -> Markup {
        let is_dashed = matches!(self.symbol, LegendSymbol::Dashed(_));
        let (width, dashes) = if is_dashed { (1.0, Some("5 3")) } else { (1.75, None) };
        html! {
            path d=(data) fill="none" stroke=(INK) stroke-width=(width) stroke-dasharray=[dashes]
                stroke-linejoin="round" {}
        }
    }
}

fn marker([x, y]: PagePoint) -> Markup {
    html! {
        circle cx=(px(x)) cy=(px(y)) r="6" fill="#fff" stroke=(INK) stroke-width="1.5" {}
        circle cx=(px(x)) cy=(px(y)) r="2.5" fill=(INK) {}
    }
}

pub const SCALE_BAR_HEIGHT: f64 = 44.0;

/// A bar of a round length.
pub fn scale_bar(view: &View) -> Markup {
    let km = round_below(INSET_WIDTH / view.px_per_km);
    html! {
        g class="scale" {
            text y="11" font-weight="bold" { (words::distance_tick(km)) }
            path d={ "M0,18v6h" (px(km * view.px_per_km)) "v-6" } fill="none" stroke=(INK)
                stroke-width="1.5" {}
        }
    }
}
