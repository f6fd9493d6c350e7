//! Where a model does well. It shows cells and not posts, so it gives away no position.

use super::{
    Scale, SvgOptions,
    bubbles::Bubble,
    framing::Framing,
    legend::{Key, Ramp, Symbol},
    sheet::Sheet,
};
use crate::{ErrorDistribution, Evaluation, GridModel, Result, io::write::surface::words};

/// Positions are seldom more exact than this.
const LEAST_KM: f64 = 0.01;

impl Evaluation {
    /// A picture of the median error of the posts in each of the cells of `model`, which is the one that
    /// was evaluated. It needs the feature `svg`.
    pub fn to_svg(&self, model: &GridModel, options: &SvgOptions) -> Result<String> {
        let (cells, prior) = (model.cells(), model.prior());
        let mut errors_km = vec![Vec::new(); cells.len()];
        for post in self.outcomes() {
            cells.cell_at(post.truth).inspect(|cell| errors_km[cell.index()].push(post.error_km));
        }
        let median = |errors| Some(ErrorDistribution::new(errors)?.median_km());
        let mut medians: Vec<_> = errors_km.into_iter().map(median).enumerate().collect();
        medians.retain(|&(cell, median)| median.is_some() || prior.values()[cell] > 0.0);
        // A few cells with one post each would otherwise use up the colours.
        let range = ErrorDistribution::new(medians.iter().filter_map(|cell| cell.1));
        let [low, high] = [0.03, 0.97].map(|share| {
            range.as_ref().map_or(0.0, |range| range.quantile_km(share)).max(LEAST_KM)
        });

        let constant = Key {
            symbol: Symbol::Marker(model.constant_guess()),
            name: "Constant guess".into(),
            detail: format!("{:.4}", model.constant_guess()),
        };
        let blank = medians.iter().any(|cell| cell.1.is_none()).then(|| Key {
            symbol: Symbol::Blank,
            name: "Not measured".into(),
            detail: "no post is from here".into(),
        });
        let ramp = Ramp::rising("Median error", colorous::RED_PURPLE, Scale::log(low, high));
        let mut bubbles = Bubble::of_regions(model, &prior, |region, _, _| {
            let own = self.outcomes().iter().filter(|post| region.bounds.contains(post.truth));
            median(own.map(|post| post.error_km).collect())
        });
        bubbles.retain(|bubble| bubble.value.is_some());
        let sheet = Sheet {
            title: "A map of the errors".into(),
            subtitle: None,
            options,
            model: Some(model),
            cells,
            ramp: Ramp { tick: words::distance_tick, ..ramp },
            keys: [constant].into_iter().chain(blank).collect(),
            values: medians,
            bubbles,
            words: Vec::new(),
            framing: match options.bounds {
                Some(bounds) => Framing::of_bounds(&prior, bounds),
                None => Framing::of_region(&prior)?,
            },
        };
        Ok(sheet.draw())
    }
}
