use super::text::{Text, Usage};
use crate::locate::settings::MIN_PEOPLE;
use crate::{Grid, sort::SortCompact};

const TERMS_PER_CELL: usize = 5;

impl Text<'_> {
    /// A line for each cell, with the words that add most to its divergence from the whole region.
    pub(super) fn local_terms(&self, grid: Grid) -> String {
        let (mut usage, mut everywhere) =
            (vec![Usage::default(); self.spellings.len()], vec![0.0; self.spellings.len()]);
        let mut authors_by_cell = Vec::new();
        for posts in self.by_cell(grid) {
            let mut seen = Vec::new();
            for (author, steps) in posts {
                for slot in steps.iter().map(|step| step.word as usize) {
                    seen.extend((usage[slot].uses == 0).then_some(slot));
                    usage[slot].add(author);
                }
            }
            let authors = seen
                .into_iter()
                .map(|slot| (slot, f64::from(std::mem::take(&mut usage[slot]).authors)));
            authors_by_cell.push(
                authors.inspect(|&(slot, authors)| everywhere[slot] += authors).collect::<Vec<_>>(),
            );
        }

        let total: f64 = everywhere.iter().sum();
        let line = |words: &Vec<(usize, f64)>| {
            let share = words.iter().map(|(_, authors)| authors).sum::<f64>() / total;
            let mut ranked: Vec<(f64, &str)> = (words.iter())
                .filter(|&&(_, authors)| self.posts.people(authors as usize) >= MIN_PEOPLE)
                // Inferred authors who are all in one cell may be one person at home.
                .filter(|&&(slot, authors)| {
                    !self.posts.authors_inferred || everywhere[slot] > authors
                })
                .map(|&(slot, authors)| {
                    (authors * (authors / (share * everywhere[slot])).ln(), self.spellings[slot])
                })
                .filter(|&(score, word)| score > 0.0 && !word.is_empty())
                .collect();
            ranked.sort_compact_by(|a, b| b.0.total_cmp(&a.0));
            ranked.iter().take(TERMS_PER_CELL).map(|&(_, word)| word).collect::<Vec<_>>().join("\t")
                + "\n"
        };
        authors_by_cell.iter().map(line).collect()
    }
}
