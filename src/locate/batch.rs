//! Locates many posts, a stage at a time.
//!
//! A query's code and tables are too large for a processor's nearest caches. So a group of posts goes
//! through each stage together, and in a large model their terms are fetched before any is needed.

use super::{
    Estimate, Limits, Unplaced, adaptive::TermTable, locator::Locator, naming::Names,
    region::Scorer, terms::Terms,
};

/// More would push what was fetched out of the cache before it is read.
const GROUP: usize = 16;

impl Locator {
    /// Gives the answers of [`Self::locate`], in order.
    #[inline(never)]
    pub fn locate_each<'a>(
        &self,
        texts: &mut dyn Iterator<Item = &'a str>,
        limits: Limits,
        each: &mut dyn FnMut(Result<Estimate, Unplaced>),
    ) {
        let mut group: Vec<(Terms<'a>, Names)> = Vec::new();
        let size = texts.size_hint().1.map_or(GROUP, |most| most.clamp(1, GROUP));
        group.resize_with(size, || (Terms::new(self.rules), Names::default()));
        loop {
            let mut len = 0;
            for ((terms, names), text) in group.iter_mut().zip(&mut *texts) {
                terms.read(text, !self.regions.is_empty());
                names.clear();
                len += 1;
            }
            group[..len].iter_mut().for_each(|(terms, names)| self.find_names(terms, names));
            if let Some(table) =
                self.first_table().filter(|table| table.outgrows_cache(self.file.bytes()))
            {
                group[..len].iter().for_each(|(terms, _)| table.prefetch(self.file.bytes(), terms));
            }
            for (terms, names) in &mut group[..len] {
                let verdict = self.judge_named(terms, limits.allows_refusal(), names);
                each(verdict.and_then(|verdict| verdict.within(limits)));
            }
            if len < size {
                return;
            }
        }
    }

    /// The table that every post is looked up in.
    fn first_table(&self) -> Option<&TermTable> {
        match (&self.root, &self.regions.first()?.scorer) {
            (Some(root), _) => Some(&root.table),
            (None, Scorer::Adaptive(table)) => Some(table),
            (None, Scorer::Bigram(_)) => None,
        }
    }
}
