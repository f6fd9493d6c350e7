//! The page of `eval` for a locator.

use std::path::{Path, PathBuf};

use geolect::{
    CalibrationGroup, Cut, Evaluation, GridModel, Selection,
    io::{
        Outlines, SvgOptions,
        figures::{Scale, words::count},
    },
};
use maud::{Markup, PreEscaped, html};

use super::{
    chart::{
        Axis, BASELINE, Chart, Curve, LEAST_KM, MAIN, Mark, OTHER, Series, cumulative, densities,
        highest,
    },
    page::{figure, file_names, page, tile},
};
use crate::{
    facts::{TextTable, km, percent},
    failure::Result,
    inspect,
};

/// `errors` is the table that `eval` prints.
pub fn locator(
    model: &GridModel,
    model_path: &Path,
    files: &[PathBuf],
    evaluation: &Evaluation,
    errors: &TextTable,
) -> Result<String> {
    let selection = Selection::new(model, evaluation);
    let groups = selection.calibration();
    let lede = html! {
        "Measured on " (count(evaluation.all().posts())) " posts from " bdi { (file_names(files)) }
        ". The figure to beat is the constant guess, which always answers with the middle of the \
         training posts."
    };
    let curves = [
        ("placed posts", OTHER, evaluation.placed()),
        ("all posts", MAIN, Some(evaluation.all())),
        ("constant guess", BASELINE, Some(evaluation.constant())),
    ];
    let curves = curves.map(|(name, colour, errors)| Some(Curve { name, colour, errors: errors? }));
    let curves: Vec<_> = curves.into_iter().flatten().collect();
    let mut options = SvgOptions::default();
    options.outlines = Outlines::built_in();
    let body = html! {
        (headlines(evaluation, &selection))
        h2 { "How far off it is" }
        p {
            "Placed posts are those that get a position by default. Among all posts, one with no \
             known term is scored at the constant guess."
        }
        figure { (errors) }
        div.pair {
            (figure(
                "Posts within each distance",
                cumulative(&curves),
                "Higher and further left is better.",
            ))
            (figure(
                "Density of the errors",
                densities(&curves),
                "The largest errors lie beyond the right edge.",
            ))
        }
        @if !groups.is_empty() {
            (selection_section(&selection, model.default_max_error_km()))
            (calibration_section(&groups))
        }
        h2 { "Where the errors are" }
        p {
            "Each cell is coloured by the median error of all the posts that were really written \
             there."
            @if evaluation.outside() > 0 {
                " Posts from outside the model’s region are not shown: "
                (count(evaluation.outside())) "."
            }
        }
        figure { (PreEscaped(evaluation.to_svg(model, &options)?)) }
        h2 { "The model" }
        (inspect::training(model))
    };
    Ok(page(&format!("How well {} locates posts", file_names(&[model_path])), lede, body))
}

fn headlines(evaluation: &Evaluation, selection: &Selection) -> Markup {
    let (all, placed) = (evaluation.all(), evaluation.placed().map_or(0, |placed| placed.posts()));
    let versus = |name, own_km, constant_km| {
        tile(name, km(own_km), format!("constant guess: {}", km(constant_km)))
    };
    let of_all = format!("{} of {} posts", count(placed), count(all.posts()));
    let in_region = format!("in the 90% region: {}", percent(evaluation.region_coverage()));
    html! {
        dl.tiles {
            (versus("Mean error, all posts", all.mean_km(), evaluation.constant().mean_km()))
            (tile("Placed by default", percent(evaluation.share_placed()), of_all))
            @if let Some(Cut { errors, constant, .. }) = selection.cut(None) {
                (versus("Median error, placed posts", errors.median_km(), constant.median_km()))
            }
            @if let Some(coverage) = evaluation.radius_coverage() {
                (tile("Within the 90% radius", percent(coverage), in_region))
            }
        }
    }
}

/// The curve has a point for every 2% of the posts.
const STEPS: u32 = 50;

/// How the error falls when only the surer posts are placed.
fn selection_section(selection: &Selection, default_km: f64) -> Markup {
    html! {
        h2 { "Placing fewer posts, more exactly" }
        p {
            "A post is placed if its expected error is at most " code { "--max-error" }
            ", which for this model is "
            (km(default_km)) " by default."
        }
        div.pair {
            (figure(
                "Error against the share of posts placed",
                selection_chart(selection),
                "Posts are taken surest first. One with no known term is never placed.",
            ))
            (figure(
                "Some limits to choose from",
                limits_table(selection, default_km),
                "The last column is the constant guess’s mean error on the same posts.",
            ))
        }
    }
}

fn selection_chart(selection: &Selection) -> Chart {
    let limits = (1..=STEPS).map(|step| selection.limit_km(f64::from(step) / f64::from(STEPS)));
    let point = |cut: Cut| {
        (cut.share, [cut.errors.mean_km(), cut.errors.median_km(), cut.constant.mean_km()])
    };
    let points: Vec<_> = limits.filter_map(|limit| selection.cut(limit)).map(point).collect();
    let line = |column: usize| points.iter().map(move |(share, errors)| (*share, errors[column]));
    let default = selection.cut(None).map(|cut| (cut.share, cut.errors.mean_km()));
    let series = vec![
        Series::new("mean", Mark::Line, MAIN, line(0)),
        Series::new("median", Mark::Line, OTHER, line(1)),
        Series::new("constant guess, mean", Mark::Dashes, BASELINE, line(2)),
        Series::new("default", Mark::LargeDot, MAIN, default),
    ];
    Chart {
        x: Axis::share("share of posts placed", 0.0),
        y: Axis::km("error of those posts in km", Scale::up_to(highest(&series))),
        series,
    }
}

fn limits_table(selection: &Selection, default_km: f64) -> TextTable {
    // Each limit is the number as it is printed, so that typing it gives the row's figures.
    let typed = |limit: f64| format!("{limit:.1e}").parse().unwrap_or(limit);
    let limits = [0.05, 0.1, 0.25, 0.5, 0.75].map(|share| typed(selection.limit_km(share)));
    let mut limits = [&limits[..], &[default_km, f64::INFINITY]].concat();
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    let mut table = TextTable::default();
    table.add("--max-error", ["placed", "median", "mean", "constant"]);
    for limit in limits {
        let Some(cut) = selection.cut((limit != default_km).then_some(limit)) else { continue };
        let [median, mean, constant] =
            [cut.errors.median_km(), cut.errors.mean_km(), cut.constant.mean_km()].map(km);
        let name = if limit == default_km { "default".to_owned() } else { limit.to_string() };
        table.add(name, [percent(cut.share), median, mean, constant]);
    }
    table
}

const PROMISED_COVERAGE: f64 = 0.9;

/// Whether the radius and the expected error mean what they say. There is at least one group.
fn calibration_section(groups: &[CalibrationGroup]) -> Markup {
    let posts: usize = groups.iter().map(|group| group.posts).sum();
    html! {
        h2 { "Can the uncertainty be trusted?" }
        p {
            "The posts with a known term are grouped by their expected error. Each dot stands for \
             about "
            (count(posts / groups.len())) " of them."
        }
        div.pair {
            (figure(
                "How often the radius holds the truth",
                coverage(groups),
                "Dots below the line have radii that are too small, and dots above it larger ones \
                 than they need.",
            ))
            (figure(
                "Real error against expected error",
                expectation(groups),
                "Where dots lie above the line, the model is surer than it should be.",
            ))
        }
    }
}

fn coverage(groups: &[CalibrationGroup]) -> Chart {
    let x = scale_around(groups.iter().map(|group| group.radius_km));
    let lowest = groups.iter().map(|group| group.coverage).fold(0.5, f64::min);
    let promised = [x.low, x.high].map(|km| (km, PROMISED_COVERAGE));
    let measured = groups.iter().map(|group| (group.radius_km, group.coverage));
    Chart {
        x: Axis::km("mean radius in km (log scale)", x),
        y: Axis::share("posts within their radius", (lowest * 10.0).floor() / 10.0),
        series: vec![
            Series::new("promised: 90%", Mark::Dashes, BASELINE, promised),
            Series::new("measured", Mark::Dots, MAIN, measured),
        ],
    }
}

fn expectation(groups: &[CalibrationGroup]) -> Chart {
    let scale =
        scale_around(groups.iter().flat_map(|group| [group.expected_error_km, group.error_km]));
    let diagonal = [scale.low, scale.high].map(|km| (km, km));
    let measured = groups.iter().map(|group| (group.expected_error_km, group.error_km));
    Chart {
        x: Axis::km("expected error in km (log scale)", scale),
        y: Axis::km("mean error in km (log scale)", scale),
        series: vec![
            Series::new("as expected", Mark::Dashes, BASELINE, diagonal),
            Series::new("measured", Mark::Dots, MAIN, measured),
        ],
    }
}

fn scale_around(distances_km: impl Iterator<Item = f64> + Clone) -> Scale {
    const ROOM: f64 = 1.4;
    let low = distances_km.clone().fold(f64::MAX, f64::min).max(LEAST_KM);
    Scale::log(low / ROOM, distances_km.fold(low, f64::max) * ROOM)
}
