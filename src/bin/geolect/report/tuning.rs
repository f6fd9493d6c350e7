//! The page of `tune`: Table 1 and Figures 1 to 3 of Doran et al., on the user's posts.

use std::path::PathBuf;

use geolect::{
    ErrorDistribution, TriedSetting, Tuning,
    io::figures::{Scale, words},
};
use maud::{Markup, html};

use super::{
    chart::{
        Axis, BASELINE, Chart, Curve, MAIN, Mark, OTHER, Series, cumulative, densities, highest,
    },
    page::{figure, file_names, page, tile},
};
use crate::{
    facts::{Facts, TextTable, km},
    failure::Result,
};

/// `summary` and `errors` are as `tune` prints them.
pub fn tuning(
    tuning: &Tuning,
    files: &[PathBuf],
    summary: &Facts,
    errors: &TextTable,
) -> Result<String> {
    let TriedSetting { grid, alpha, diameter, .. } = tuning.best;
    let lede = html! {
        "The search of Doran, Gokhale and Dagnino (2014) on " bdi { (file_names(files)) } ": "
        (words::count(tuning.tried.len())) " settings, trained on "
        (words::count(tuning.training_posts))
        " posts and compared on " (words::count(tuning.held_out_posts))
        " held-out posts. The best was then tested on "
        (words::count(tuning.test_posts)) " others."
    };
    let diameters = diameters(tuning);
    let mut curves: Vec<_> =
        diameters.iter().map(|(name, colour, errors)| Curve { name, colour, errors }).collect();
    curves.push(Curve { name: "constant guess", colour: BASELINE, errors: &tuning.test_constant });
    let [best_km, paper_km, constant_km] =
        [&tuning.test, &tuning.test_at_paper_settings, &tuning.test_constant]
            .map(|it| it.mean_km());
    let best = format!("g {grid}, α {alpha}, d {diameter}");
    let body = html! {
        dl.tiles {
            (tile("Best setting", best, "grid, smoothing, diameter"))
            (tile("Its mean error", km(best_km), "on the test posts"))
            (tile("The paper’s setting", km(paper_km), "g 8, α 0.9, d 8"))
            (tile("Constant guess", km(constant_km), "the middle of the training posts"))
        }
        @if best_km >= constant_km {
            p { strong { "On these posts, the best setting does no better than the constant guess." } }
        }
        h2 { "The search, on held-out posts" }
        div.pair {
            (figure(
                "Figure 1. Mean error against g",
                by_grid(tuning),
                "The region is cut into g × g cells.",
            ))
            (figure(
                &format!("Mean error in km for each α and d, at g = {grid}"),
                by_smoothing(tuning),
                "A cell takes the share α of its score from the d rings of cells around it. \
                 Darker is worse.",
            ))
        }
        h2 { "The best setting, on the test posts" }
        (figure(
            &format!("Table 1. Error for each d, at g = {grid} and α = {alpha}"),
            errors,
            "The paper’s own setting and the constant guess are tested on the same posts.",
        ))
        div.pair {
            (figure(
                "Figure 2. Density of the errors",
                densities(&curves),
                "Curves that agree hide one another. The largest errors lie beyond the right edge.",
            ))
            (figure(
                "Figure 3. Posts within each distance",
                cumulative(&curves),
                "Higher and further left is better.",
            ))
        }
        h2 { "The posts and the result" }
        (summary)
    };
    Ok(page("Tuning the bigram method", lede, body))
}

/// The test errors of each run of diameters that agree, after its name and colour.
fn diameters(tuning: &Tuning) -> Vec<(String, String, &ErrorDistribution)> {
    let (runs, mut last) = (|| tuning.test_by_diameter.chunk_by(PartialEq::eq), 0);
    let named = runs().zip(1..).map(|(run, number)| {
        let first = last + 1;
        last += run.len();
        let name =
            if first == last { format!("d = {first}") } else { format!("d = {first}–{last}") };
        let lightness = 0.85 * (1.0 - f64::from(number) / runs().count() as f64);
        (name, format!("#{:x}", colorous::VIRIDIS.eval_continuous(lightness)), &run[0])
    });
    named.collect()
}

fn by_grid(tuning: &Tuning) -> Chart {
    let point = |tried: TriedSetting| (tried.grid as f64, tried.mean_error_km);
    let grid = |tried: Option<&TriedSetting>| tried.map_or(0.0, |tried| tried.grid as f64);
    let x = Scale::linear(grid(tuning.tried.first()) - 0.5, grid(tuning.tried.last()) + 0.5);
    let at_best_alpha = format!("α = {}, d = g", tuning.best.alpha);
    let constant = [x.low, x.high].map(|g| (g, tuning.held_out_constant_km));
    let series = vec![
        Series::new(&at_best_alpha, Mark::DottedLine, OTHER, tuning.by_grid().map(point)),
        Series::new("best α and d", Mark::DottedLine, MAIN, tuning.best_by_grid().map(point)),
        Series::new("constant guess", Mark::Dashes, BASELINE, constant),
        Series::new("best", Mark::LargeDot, MAIN, [point(tuning.best)]),
    ];
    let whole = |g: f64| if g.fract() == 0.0 { words::tick(g) } else { String::new() };
    Chart {
        x: Axis { title: "g", scale: x, tick: whole },
        y: Axis::km("mean error in km", Scale::up_to(highest(&series))),
        series,
    }
}

fn by_smoothing(tuning: &Tuning) -> Markup {
    let tried: Vec<_> =
        tuning.tried.iter().filter(|tried| tried.grid == tuning.best.grid).collect();
    let rows: Vec<_> = tried.chunk_by(|a, b| a.diameter == b.diameter).collect();
    let worst = tried.iter().map(|tried| tried.mean_error_km).fold(0.0, f64::max);
    let scale = Scale::linear(tuning.best.mean_error_km, worst);
    // The square root spreads out the settings near the best, which are the ones to tell apart.
    let shade = |km: f64| colorous::BLUES.eval_continuous(0.55 * scale.share(km).sqrt());
    html! {
        div.scroll { table.shaded {
            tr {
                th scope="col" { "d \\ α" }
                @for tried in rows.first().copied().unwrap_or_default() {
                    th scope="col" { (tried.alpha) }
                }
            }
            @for row in rows {
                tr {
                    th scope="row" { (row[0].diameter) }
                    @for tried in row {
                        td.best[**tried == tuning.best]
                            style=(format!("background:#{:x}", shade(tried.mean_error_km))) {
                            (words::number(tried.mean_error_km))
                        }
                    }
                }
            }
        } }
    }
}
