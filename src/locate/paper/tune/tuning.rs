use crate::{BigramOptions, Bounds, Dropped, ErrorDistribution};

/// One point of the search, and how it did on the held-out posts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriedSetting {
    /// The paper's g.
    pub grid: usize,
    /// The paper's α.
    pub alpha: f64,
    /// The paper's d.
    pub diameter: usize,
    /// The mean error on the held-out posts.
    pub mean_error_km: f64,
}

/// The result of the parameter search of Doran et al., with what their Table 1 and Figures 1 to 3
/// are drawn from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The box that the grids cover.
    pub bounds: Bounds,
    /// The number of posts that the language models were trained on: about 70%.
    pub training_posts: usize,
    /// The number of posts that the settings were compared on: about 15%.
    pub held_out_posts: usize,
    /// The number of posts that the winner was then tested on: about 15%.
    pub test_posts: usize,
    /// The posts that cleaning left out before the split.
    pub dropped: Dropped,
    /// Every setting tried, in order of g, then d, then α.
    pub tried: Vec<TriedSetting>,
    /// The setting with the least error, and the first among equals.
    pub best: TriedSetting,
    /// The options that the search began with, and the winner's g, α and d.
    pub options: BigramOptions,
    /// The winner's test errors.
    pub test: ErrorDistribution,
    /// The test errors at the winner's g and α, for each d from 1 to g: Table 1 and Figures 2 and 3.
    pub test_by_diameter: Vec<ErrorDistribution>,
    /// The test errors at the paper's own g = 8, α = 0.9 and d = 8.
    pub test_at_paper_settings: ErrorDistribution,
    /// The test errors of always answering with the training posts' geometric median.
    pub test_constant: ErrorDistribution,
    /// That answer's mean error on the held-out posts.
    pub held_out_constant_km: f64,
}

impl Tuning {
    /// The best setting for each g.
    pub fn best_by_grid(&self) -> impl Iterator<Item = TriedSetting> {
        self.tried.chunk_by(|a, b| a.grid == b.grid).filter_map(least_error)
    }

    /// For each g, the setting with the winner's α and with d = g: the paper's Figure 1.
    pub fn by_grid(&self) -> impl Iterator<Item = TriedSetting> {
        let shown =
            |tried: &TriedSetting| tried.alpha == self.best.alpha && tried.diameter == tried.grid;
        self.tried.iter().copied().filter(shown)
    }
}

pub(super) fn least_error(tried: &[TriedSetting]) -> Option<TriedSetting> {
    tried.iter().copied().min_by(|a, b| a.mean_error_km.total_cmp(&b.mean_error_km))
}
