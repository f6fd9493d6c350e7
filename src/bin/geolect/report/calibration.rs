//! Whether the radius and the expected error mean what they say.

use geolect::{
    CalibrationGroup,
    io::figures::{Scale, words::count},
};
use maud::{Markup, html};

use super::{
    chart::{Axis, BASELINE, Chart, MAIN, Mark, Series},
    curves::LEAST_KM,
    page::figure,
};
use crate::failure::Result;

const PROMISED_COVERAGE: f64 = 0.9;

/// There is at least one group.
pub fn section(groups: &[CalibrationGroup]) -> Result<Markup> {
    let posts: usize = groups.iter().map(|group| group.posts).sum();
    Ok(html! {
        h2 { "Can the uncertainty be trusted?" }
        p {
            "The posts with a known term are grouped by their expected error. Each dot stands for \
             about "
            (count(posts / groups.len())) " of them."
        }
        div.pair {
            (figure(
                "How often the radius holds the truth",
                coverage(groups).draw()?,
                "Dots below the line have radii that are too small, and dots above it larger ones \
                 than they need.",
            ))
            (figure(
                "Real error against expected error",
                expectation(groups).draw()?,
                "Where dots lie above the line, the model is surer than it should be.",
            ))
        }
    })
}

fn coverage(groups: &[CalibrationGroup]) -> Chart {
    let x = scale_around(groups.iter().map(|group| group.radius_km));
    let lowest = groups.iter().map(|group| group.coverage).fold(0.5, f64::min);
    Chart {
        x: Axis::km("mean radius in km (log scale)", x),
        y: Axis::share("posts within their radius", (lowest * 10.0).floor() / 10.0),
        series: vec![
            Series::new(
                "promised: 90%",
                Mark::Dashes,
                BASELINE,
                [x.low, x.high].map(|km| (km, PROMISED_COVERAGE)),
            ),
            Series::new(
                "measured",
                Mark::Dots,
                MAIN,
                groups.iter().map(|group| (group.radius_km, group.coverage)),
            ),
        ],
    }
}

fn expectation(groups: &[CalibrationGroup]) -> Chart {
    let scale =
        scale_around(groups.iter().flat_map(|group| [group.expected_error_km, group.error_km]));
    Chart {
        x: Axis::km("expected error in km (log scale)", scale),
        y: Axis::km("mean error in km (log scale)", scale),
        series: vec![
            Series::new(
                "as expected",
                Mark::Dashes,
                BASELINE,
                [scale.low, scale.high].map(|km| (km, km)),
            ),
            Series::new(
                "measured",
                Mark::Dots,
                MAIN,
                groups.iter().map(|group| (group.expected_error_km, group.error_km)),
            ),
        ],
    }
}

fn scale_around(distances_km: impl Iterator<Item = f64> + Clone) -> Scale {
    const ROOM: f64 = 1.4;
    let low = distances_km.clone().fold(f64::MAX, f64::min).max(LEAST_KM);
    Scale::log(low / ROOM, distances_km.fold(low, f64::max) * ROOM)
}
