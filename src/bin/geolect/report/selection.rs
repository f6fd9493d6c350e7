//! How the error falls when only the surer posts are placed.

use geolect::{Cut, Selection, io::figures::Scale};
use maud::{Markup, html};

use super::{
    chart::{Axis, BASELINE, Chart, MAIN, Mark, OTHER, Series, highest},
    page::figure,
};
use crate::{
    facts::{Table, km, percent},
    failure::Result,
};

/// The curve has a point for every 2% of the posts.
const STEPS: u32 = 50;

pub fn section(selection: &Selection, default_km: f64) -> Result<Markup> {
    Ok(html! {
        h2 { "Placing fewer posts, more exactly" }
        p {
            "A post is placed if its expected error is at most " code { "--max-error" }
            ", which for this model is "
            (km(default_km)) " by default."
        }
        div.pair {
            (figure(
                "Error against the share of posts placed",
                chart(selection).draw()?,
                "Posts are taken surest first. One with no known term is never placed.",
            ))
            (figure(
                "Some limits to choose from",
                table(selection, default_km),
                "The last column is the constant guess’s mean error on the same posts.",
            ))
        }
    })
}

fn chart(selection: &Selection) -> Chart {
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
        Series::new("default", Mark::Spot, MAIN, default),
    ];
    Chart {
        x: Axis::share("share of posts placed", 0.0),
        y: Axis::km("error of those posts in km", Scale::up_to(highest(&series))),
        series,
    }
}

fn table(selection: &Selection, default_km: f64) -> Table {
    // Each limit is the number as it is printed, so that typing it gives the row's figures.
    let typed = |limit: f64| format!("{limit:.1e}").parse().unwrap_or(limit);
    let limits = [0.05, 0.1, 0.25, 0.5, 0.75].map(|share| typed(selection.limit_km(share)));
    let mut limits = [&limits[..], &[default_km, f64::INFINITY]].concat();
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    let mut table = Table::default();
    table.add("--max-error", ["placed", "median", "mean", "constant"]);
    for (limit, cut) in limits
        .into_iter()
        .filter_map(|limit| Some((limit, selection.cut((limit != default_km).then_some(limit))?)))
    {
        let [median, mean, constant] =
            [cut.errors.median_km(), cut.errors.mean_km(), cut.constant.mean_km()].map(km);
        let name = if limit == default_km { "default".to_owned() } else { limit.to_string() };
        table.add(name, [percent(cut.share), median, mean, constant]);
    }
    table
}
