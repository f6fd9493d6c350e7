//! Line charts, drawn by `plotters`, and the two charts of a distribution of errors.

use std::{error::Error, f64::consts::TAU, ops::Range};

use geolect::{
    ErrorDistribution,
    io::figures::{FONT, Scale, words},
};
use maud::{Markup, PreEscaped, html};
use plotters::{
    coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter},
    prelude::*,
    style::RGBColor,
};

use crate::failure::{Failure, Result};

/// `plotters` rounds to whole units, so it draws this many times as large for smooth curves.
const ZOOM: u32 = 5;
const SIZE: (u32, u32) = (470, 300);
/// `plotters` divides a font's size by 1.24.
const FONT_SIZE: f64 = 12.0 * 1.24 * ZOOM as f64;

// From Okabe and Ito's palette for colour-blind readers.
pub const MAIN: RGBColor = RGBColor(0, 114, 178);
pub const OTHER: RGBColor = RGBColor(213, 94, 0);
pub const BASELINE: RGBColor = RGBColor(110, 119, 129);

pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub title: &'static str,
    pub scale: Scale,
    pub tick: fn(f64) -> String,
}

pub struct Series {
    name: String,
    mark: Mark,
    colour: RGBColor,
    points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Line,
    Dashes,
    /// A line with a dot at each point.
    DottedLine,
    Dots,
    /// A large dot, for the point that is in use.
    LargeDot,
}

impl Series {
    pub fn new(
        name: impl ToString,
        mark: Mark,
        colour: RGBColor,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self { name: name.to_string(), mark, colour, points: points.into_iter().collect() }
    }

    fn swatch(&self) -> Markup {
        let RGBColor(red, green, blue) = self.colour;
        let colour = format!("rgb({red},{green},{blue})");
        html! {
            svg width="22" height="10" {
                @if self.mark.has_line() {
                    path d="M0,5h22" stroke=(colour) stroke-width="2"
                        stroke-dasharray=[(self.mark == Mark::Dashes).then_some("5 3")] {}
                }
                circle cx="11" cy="5" r=(self.mark.radius()) fill=(colour) {}
            }
        }
    }
}

impl Mark {
    fn has_line(self) -> bool {
        matches!(self, Self::Line | Self::Dashes | Self::DottedLine)
    }

    fn radius(self) -> u32 {
        match self {
            Self::Line | Self::Dashes => 0,
            Self::DottedLine | Self::Dots => 3,
            Self::LargeDot => 5,
        }
    }
}

impl Axis {
    pub fn km(title: &'static str, scale: Scale) -> Self {
        Self { title, scale, tick: words::tick }
    }

    pub fn share(title: &'static str, low: f64) -> Self {
        let tick = |share| words::tick(100.0 * share) + "%";
        Self { title, scale: Scale::linear(low, 1.0), tick }
    }
}

impl Chart {
    /// The legend, and the chart under it.
    pub fn draw(&self) -> Result<Markup> {
        let mut svg = String::new();
        self.plot(&mut svg)
            .map_err(|error| Failure::Data(format!("cannot draw a chart: {error}")))?;
        Ok(html! {
            ul.legend {
                @for series in self.series.iter().filter(|series| !series.points.is_empty()) {
                    li { (series.swatch()) (series.name) }
                }
            }
            div.chart role="img" aria-label={ (self.y.title) " against " (self.x.title) } {
                (PreEscaped(svg))
            }
        })
    }

    fn plot(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        let area = SVGBackend::with_string(svg, (SIZE.0 * ZOOM, SIZE.1 * ZOOM)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(12 * ZOOM)
            .margin_right(18 * ZOOM)
            .x_label_area_size(42 * ZOOM)
            .y_label_area_size(58 * ZOOM)
            .build_cartesian_2d(self.x, self.y)?;
        let text = |colour| (FONT, FONT_SIZE).into_font().color(colour);
        chart
            .configure_mesh()
            .x_desc(self.x.title)
            .y_desc(self.y.title)
            .label_style(text(&RGBColor(87, 96, 106)))
            .axis_desc_style(text(&RGBColor(27, 31, 36)))
            .set_all_tick_mark_size(4 * ZOOM)
            .axis_style(RGBColor(140, 149, 159).stroke_width(ZOOM))
            .bold_line_style(RGBColor(232, 235, 239).stroke_width(ZOOM))
            .light_line_style(TRANSPARENT)
            .draw()?;
        for Series { mark, colour, points, .. } in &self.series {
            let (points, pen) = (points.iter().copied(), colour.stroke_width(2 * ZOOM));
            if *mark == Mark::Dashes {
                let dashes = DashedLineSeries::new(points.clone(), 5 * ZOOM, 3 * ZOOM, pen);
                chart.draw_series(dashes)?;
            } else if mark.has_line() {
                chart.draw_series(LineSeries::new(points.clone(), pen))?;
            }
            let dot = |point| Circle::new(point, mark.radius() * ZOOM, colour.filled());
            chart.draw_series(points.filter(|_| mark.radius() > 0).map(dot))?;
        }
        Ok(area.present()?)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.scale.share(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.scale.ticks(8)
    }

    fn range(&self) -> Range<f64> {
        self.scale.low..self.scale.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        (self.tick)(*value)
    }
}

/// The greatest y among the `series`.
pub fn highest(series: &[Series]) -> f64 {
    series.iter().flat_map(|series| &series.points).map(|point| point.1).fold(0.0, f64::max)
}

/// The points on each curve of errors.
const POINTS: u32 = 200;
/// Positions are seldom exact to less than this, and a log axis cannot start at 0.
pub const LEAST_KM: f64 = 0.01;

/// A distribution of errors, to be drawn as in Figures 2 and 3 of Doran et al. (2014).
pub struct Curve<'a> {
    name: String,
    mark: Mark,
    colour: RGBColor,
    errors: &'a ErrorDistribution,
}

impl<'a> Curve<'a> {
    pub fn new(name: impl ToString, colour: RGBColor, errors: &'a ErrorDistribution) -> Self {
        Self { name: name.to_string(), mark: Mark::Line, colour, errors }
    }

    pub fn constant(errors: &'a ErrorDistribution) -> Self {
        Self { mark: Mark::Dashes, ..Self::new("constant guess", BASELINE, errors) }
    }

    fn series(&self, x: Scale, y: impl Fn(f64) -> f64) -> Series {
        let steps = (0..=POINTS).map(|step| x.at(f64::from(step) / f64::from(POINTS)));
        Series::new(&self.name, self.mark, self.colour, steps.map(|km| (km, y(km))))
    }
}

/// The share of posts within each distance, on a log axis.
pub fn cumulative(curves: &[Curve<'_>]) -> Chart {
    let low = quantiles(curves, 0.02).fold(f64::MAX, f64::min).max(LEAST_KM);
    let x = Scale::log(low, 1.2 * quantiles(curves, 0.995).fold(low, f64::max));
    let series = curves.iter().map(|curve| curve.series(x, |km| curve.errors.share_within(km)));
    Chart {
        x: Axis::km("error in km (log scale)", x),
        y: Axis::share("posts within that error", 0.0),
        series: series.collect(),
    }
}

/// Kernel densities.
pub fn densities(curves: &[Curve<'_>]) -> Chart {
    let x = Scale::up_to(quantiles(curves, 0.9).fold(LEAST_KM, f64::max));
    let series = curves.iter().map(|curve| {
        // A narrower kernel could fall between the points that are drawn.
        let bandwidth = bandwidth_km(curve.errors).max(2.0 * x.high / f64::from(POINTS));
        curve.series(x, |km| density(curve.errors, km, bandwidth))
    });
    let series: Vec<_> = series.collect();
    let scale = Scale::up_to(highest(&series));
    let y = Axis { title: "density per km", scale, tick: words::tick };
    Chart { x: Axis::km("error in km", x), y, series }
}

fn quantiles(curves: &[Curve<'_>], share: f64) -> impl Iterator<Item = f64> {
    curves.iter().map(move |curve| curve.errors.quantile_km(share))
}

/// Silverman's rule, with the spread taken from the quartiles since errors have a long tail.
fn bandwidth_km(errors: &ErrorDistribution) -> f64 {
    let spread = (errors.quantile_km(0.75) - errors.quantile_km(0.25)) / 1.34;
    0.9 * spread * (errors.posts() as f64).powf(-0.2)
}

/// No error is negative, so what a Gaussian kernel puts below 0 is mirrored back.
fn density(errors: &ErrorDistribution, km: f64, bandwidth_km: f64) -> f64 {
    let sorted = errors.sorted_km();
    let [from, to] =
        [-4.0, 4.0].map(|reach| sorted.partition_point(|&error| error < km + reach * bandwidth_km));
    let kernel = |apart_km: f64| (-0.5 * (apart_km / bandwidth_km).powi(2)).exp();
    let sum: f64 =
        sorted[from..to].iter().map(|error| kernel(km - error) + kernel(km + error)).sum();
    sum / (errors.posts() as f64 * bandwidth_km * TAU.sqrt())
}
