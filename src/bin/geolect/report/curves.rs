//! Distributions of errors, as in Figures 2 and 3 of Doran et al.

use std::f64::consts::TAU;

use geolect::{
    ErrorDistribution,
    io::figures::{Scale, words},
};
use plotters::style::RGBColor;

use super::chart::{Axis, BASELINE, Chart, Mark, Series, highest};

const POINTS: u32 = 200;
/// Positions are seldom exact to less than this, and a log axis cannot start at 0.
pub const LEAST_KM: f64 = 0.01;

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
    Chart {
        x: Axis::km("error in km", x),
        y: Axis {
            title: "density per km",
            scale: Scale::up_to(highest(&series)),
            tick: words::tick,
        },
        series,
    }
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
