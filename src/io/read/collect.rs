//! All of a reader's rows, as the values that training, mining and evaluating take.

use super::{Reader, Row};
use crate::{Corpus, GazetteerEntry, GoldName, Hierarchy, PhotoSet, PlaceName, Post, Result};

impl Reader {
    /// Visits all remaining rows. An error from `visit` gets the row's file and line.
    pub fn for_each_row(&mut self, mut visit: impl FnMut(Row<'_>) -> Result<()>) -> Result<()> {
        while let Some(row) = self.next_row()? {
            visit(row).map_err(|error| self.blame(error))?;
        }
        Ok(())
    }

    /// All remaining rows that have a position, as posts.
    pub fn posts(&mut self) -> Result<Vec<Post>> {
        let mut posts = Vec::new();
        while let Some(row) = self.next_row()? {
            posts.extend(row.to_post());
        }
        Ok(posts)
    }

    /// The same posts in the compact form that training takes.
    pub fn corpus(&mut self) -> Result<Corpus> {
        let mut corpus = Corpus::new();
        self.for_each_row(|row| {
            row.location.map_or(Ok(()), |location| corpus.push(row.text, location, row.author))
        })?;
        Ok(corpus)
    }

    /// The remaining rows of [`Content::Photos`](super::Content::Photos).
    pub fn photos(&mut self) -> Result<PhotoSet> {
        let mut photos = PhotoSet::new();
        self.for_each_row(|row| photos.push(row.list(), row.location, row.author))?;
        Ok(photos)
    }

    /// The remaining rows of [`Content::Hierarchy`](super::Content::Hierarchy), which must have
    /// no cycle.
    pub fn hierarchy(&mut self) -> Result<Hierarchy> {
        let mut hierarchy = Hierarchy::new();
        while let Some(row) = self.next_row()? {
            hierarchy.add(row.text, row.parent);
        }
        hierarchy.check().map_err(|error| self.account().error(error.to_string()))?;
        Ok(hierarchy)
    }

    /// The remaining rows of [`Content::Gazetteer`](super::Content::Gazetteer).
    pub fn translations(&mut self) -> Result<Vec<GazetteerEntry>> {
        let mut entries = Vec::new();
        self.for_each_row(|row| {
            entries.push(GazetteerEntry {
                name: row.text.to_owned(),
                language: row.language.parse()?,
                translation: row.translation.to_owned(),
                location: row.location,
            });
            Ok(())
        })?;
        Ok(entries)
    }

    /// The remaining rows of [`Content::Gold`](super::Content::Gold).
    pub fn gold_names(&mut self) -> Result<Vec<GoldName>> {
        let mut gold = Vec::new();
        while let Some(row) = self.next_row()? {
            let place = PlaceName { name: row.text.to_owned(), location: row.location };
            gold.push(GoldName { place, accepted: row.list().map(String::from).collect() });
        }
        Ok(gold)
    }
}
