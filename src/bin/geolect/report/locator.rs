//! The page of `eval` for a locator.

use std::path::{Path, PathBuf};

use geolect::{Evaluation, GridModel, Selection, io::figures::words::count};
use maud::{Markup, html};

use super::{
    calibration,
    chart::{MAIN, OTHER},
    curves::{Curve, cumulative, densities},
    error_map,
    page::{figure, file_names, page, tile},
    selection,
};
use crate::{
    facts::{Table, km, percent},
    failure::Result,
    inspect,
};

/// `errors` is the table that `eval` prints.
pub fn locator(
    model: &GridModel,
    model_path: &Path,
    files: &[PathBuf],
    evaluation: &Evaluation,
    errors: &Table,
) -> Result<String> {
    let selection = Selection::new(model, evaluation);
    let groups = selection.calibration();
    let lede = html! {
        "Measured on " (count(evaluation.all().posts())) " posts from " bdi { (file_names(files)) }
        ". The figure to beat is the constant guess, which always answers with the middle of the \
         training posts."
    };
    let placed = evaluation.placed().map(|errors| Curve::new("placed posts", OTHER, errors));
    let others =
        [Curve::new("all posts", MAIN, evaluation.all()), Curve::constant(evaluation.constant())];
    let curves: Vec<_> = placed.into_iter().chain(others).collect();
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
                cumulative(&curves).draw()?,
                "Higher and further left is better.",
            ))
            (figure(
                "Density of the errors",
                densities(&curves).draw()?,
                "The largest errors lie beyond the right edge.",
            ))
        }
        @if !groups.is_empty() {
            (selection::section(&selection, model.default_max_error_km())?)
            (calibration::section(&groups)?)
        }
        (error_map::section(model, evaluation)?)
        h2 { "The model" }
        (inspect::training(model))
    };
    Ok(page(&format!("How well {} locates posts", file_names(&[model_path])), lede, body))
}

fn headlines(evaluation: &Evaluation, selection: &Selection) -> Markup {
    let against = |constant_km: f64| format!("constant guess: {}", km(constant_km));
    let placed = evaluation.placed().map_or(0, |placed| placed.posts());
    html! {
        dl.tiles {
            (tile(
                "Mean error, all posts",
                km(evaluation.all().mean_km()),
                against(evaluation.constant().mean_km()),
            ))
            (tile(
                "Placed by default",
                percent(evaluation.share_placed()),
                format!("{} of {} posts", count(placed), count(evaluation.all().posts())),
            ))
            @if let Some(cut) = selection.cut(None) {
                (tile(
                    "Median error, placed posts",
                    km(cut.errors.median_km()),
                    against(cut.constant.median_km()),
                ))
            }
            @if let Some(coverage) = evaluation.radius_coverage() {
                (tile(
                    "Within the 90% radius",
                    percent(coverage),
                    format!("in the 90% region: {}", percent(evaluation.region_coverage())),
                ))
            }
        }
    }
}
