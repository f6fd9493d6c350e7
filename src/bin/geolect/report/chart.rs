//! Line charts, and the two charts of a distribution of errors.

use std::f64::consts::TAU;

use geolect::{
    ErrorDistribution,
    io::figures::{Scale, words},
};
use maud::{Markup, Render, html};

/// Where the axes start and end, in a picture of 470 by 300 pixels.
const ACROSS: [f64; 2] = [58.0, 452.0];
const UP: [f64; 2] = [258.0, 12.0];

// From Okabe and Ito's palette for colour-blind readers.
pub const MAIN: &str = "#0072b2";
pub const OTHER: &str = "#d55e00";
pub const BASELINE: &str = "#6e7781";

pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

pub struct Axis {
    pub title: &'static str,
    pub scale: Scale,
    pub tick: fn(f64) -> String,
}

pub struct Series {
    name: String,
    mark: Mark,
    colour: String,
    points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy)]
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
        name: &str,
        mark: Mark,
        colour: &str,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self {
            name: name.into(),
            mark,
            colour: colour.into(),
            points: points.into_iter().collect(),
        }
    }

    /// Its line and its dots, if it has them, at these pixels.
    fn draw(&self, line: &[(f64, f64)], dots: &[(f64, f64)]) -> Markup {
        let (dashes, radius) = match self.mark {
            Mark::Line => (Some("none"), None),
            Mark::Dashes => (Some("5 3"), None),
            Mark::DottedLine => (Some("none"), Some(3)),
            Mark::Dots => (None, Some(3)),
            Mark::LargeDot => (None, Some(5)),
        };
        html! {
            @if let Some(dashes) = dashes {
                polyline points={ @for (x, y) in line { (x) "," (y) " " } } stroke=(self.colour)
                    stroke-dasharray=(dashes) {}
            }
            @if let Some(radius) = radius {
                @for (x, y) in dots { circle cx=(x) cy=(y) r=(radius) fill=(self.colour) {} }
            }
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

    /// The pixel of a value, to a tenth.
    fn at(&self, value: f64, [start, end]: [f64; 2]) -> f64 {
        (10.0 * (start + self.scale.share(value) * (end - start))).round() / 10.0
    }
}

/// The legend, and the chart under it.
impl Render for Chart {
    fn render(&self) -> Markup {
        let (Self { x, y, series }, [left, right], [bottom, top]) = (self, ACROSS, UP);
        let pixels = |&(across, up): &(f64, f64)| (x.at(across, ACROSS), y.at(up, UP));
        html! {
            ul.legend {
                @for it in series.iter().filter(|it| !it.points.is_empty()) {
                    @let swatch = it.draw(&[(0.0, 5.0), (22.0, 5.0)], &[(11.0, 5.0)]);
                    li { svg width="22" height="10" { (swatch) } (it.name) }
                }
            }
            svg.chart viewBox="0 0 470 300" role="img" aria-label={ (y.title) " against " (x.title) } {
                @for tick in x.scale.ticks(8) {
                    path.grid d={ "M" (x.at(tick, ACROSS)) "," (bottom + 4.0) "V" (top) } {}
                    text x=(x.at(tick, ACROSS)) y=(bottom + 17.0) { ((x.tick)(tick)) }
                }
                @for tick in y.scale.ticks(8) {
                    path.grid d={ "M" (left - 4.0) "," (y.at(tick, UP)) "H" (right) } {}
                    text.left x=(left - 7.0) y=(y.at(tick, UP) + 4.0) { ((y.tick)(tick)) }
                }
                path.axes d={ "M" (left) "," (top) "V" (bottom) "H" (right) } {}
                text.title x=(left.midpoint(right)) y="295" { (x.title) }
                text.title transform="rotate(-90)" x=(-top.midpoint(bottom)) y="12" { (y.title) }
                @for it in series {
                    @let points: Vec<_> = it.points.iter().map(pixels).collect();
                    (it.draw(&points, &points))
                }
            }
        }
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
    pub name: &'a str,
    pub colour: &'a str,
    pub errors: &'a ErrorDistribution,
}

impl Curve<'_> {
    fn series(&self, x: Scale, y: impl Fn(f64) -> f64) -> Series {
        let steps = (0..=POINTS).map(|step| x.at(f64::from(step) / f64::from(POINTS)));
        let mark = if self.colour == BASELINE { Mark::Dashes } else { Mark::Line };
        Series::new(self.name, mark, self.colour, steps.map(|km| (km, y(km))))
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
