use serde::{Deserialize, Serialize};

/// How much of a model's posterior a credible region must hold, for it to hold the truth as often as
/// its level says. There is a share for each of [`Self::NOMINAL`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Levels(pub [f64; 5]);

impl Levels {
    pub const NOMINAL: [f64; 5] = [0.5, 0.8, 0.9, 0.95, 0.99];

    /// Interpolates between the shares. A region always holds at least its level.
    pub fn share_for(self, level: f64) -> f64 {
        let mut below = (0.0, 0.0);
        for above in Self::NOMINAL.into_iter().zip(self.0).chain([(1.0, 1.0)]) {
            if level <= above.0 {
                let share = below.1 + (above.1 - below.1) * (level - below.0) / (above.0 - below.0);
                return share.max(level).min(1.0);
            }
            below = above;
        }
        level
    }
}
