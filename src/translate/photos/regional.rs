//! Which region each translation belongs to, where a country and its city both lay claim to it.

use hashbrown::HashMap;

use super::CONFIDENT;
use crate::translate::store::TagId;

/// For each tag that is a region's first choice: the surest such region, and its confidence.
#[derive(Default)]
pub(super) struct Regional(HashMap<TagId, (TagId, f64)>);

impl Regional {
    pub fn claim(&mut self, translation: TagId, region: TagId, confidence: f64) {
        let best = self.0.entry(translation).or_insert((region, confidence));
        if confidence > best.1 {
            *best = (region, confidence);
        }
    }

    /// Whether `tag` belongs to a region other than `name`.
    pub fn is_anothers(&self, tag: TagId, name: TagId) -> bool {
        self.0
            .get(&tag)
            .is_some_and(|&(region, confidence)| region != name && confidence >= CONFIDENT)
    }

    /// Whether both tags are first choices of regions, and so of different ones.
    pub fn are_both_claimed(&self, one: TagId, other: TagId) -> bool {
        self.0.contains_key(&one) && self.0.contains_key(&other)
    }
}
