use super::{GridModel, Method};

/// On real posts, names of places lie well under this share of the default limit, and
/// words that are common in a cell by chance lie above it.
const VAGUE_SHARE: f64 = 0.75;

impl GridModel {
    /// For each cell, its most local term that says enough of place to find one's way by.
    pub fn landmarks(&self) -> Vec<Option<String>> {
        let limit_km = VAGUE_SHARE * self.default_max_error_km();
        // The bigram method cannot judge a word alone.
        let can_judge = self.info().settings.method == Method::Adaptive;
        let is_telling = |term: &String| {
            term.contains(char::is_alphabetic)
                && (!can_judge || self.locate_within(term, limit_km).is_ok())
        };
        self.local_terms().into_iter().map(|terms| terms.into_iter().find(is_telling)).collect()
    }
}
