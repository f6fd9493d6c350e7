use super::{GridModel, Method};

/// On real posts, names of places lie well under this share of the default limit, and
/// words that are common in a cell by chance lie above it.
const VAGUE_SHARE: f64 = 0.75;

impl GridModel {
    /// For each cell, its most local term that says enough of place to find one's way by.
    pub fn landmarks(&self) -> Vec<Option<String>> {
        // The bigram method cannot judge a word alone.
        let can_judge = self.info().settings.method == Method::Adaptive;
        let limits_km = (self.info().regions.iter())
            .flat_map(|region| region.cells.clone().map(|_| VAGUE_SHARE * region.max_error_km));
        let landmark = |(terms, limit_km): (Vec<String>, f64)| {
            terms.into_iter().find(|term| {
                let guess = || self.locate_within(term, f64::INFINITY);
                term.contains(char::is_alphabetic)
                    && (!can_judge
                        || guess().is_ok_and(|guess| guess.expected_error_km <= limit_km))
            })
        };
        self.local_terms().into_iter().zip(limits_km).map(landmark).collect()
    }
}
