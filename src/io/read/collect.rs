//! All of a reader's rows, as the values that training, mining and evaluating take.

use hashbrown::HashSet;

use super::{Reader, Row};
use crate::{
    Census, Corpus, GazetteerEntry, GoldName, GridModel, Hierarchy, PhotoSet, PlaceName, Post,
    Result,
};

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

    /// Where the remaining rows of [`Content::Texts`](super::Content::Texts) are from, in bounded memory.
    /// With 0 `threads`, one for each core.
    pub fn census(&mut self, model: &GridModel, threads: usize) -> Result<Census> {
        const BATCH_BYTES: usize = 1 << 19;
        let (mut counter, mut texts, mut spans) =
            (model.counter(threads)?, String::new(), Vec::new());
        let mut has_more = true;
        while has_more {
            let row = self.next_row()?;
            has_more = row.is_some();
            if let Some(Row { text, .. }) = row {
                spans.push(texts.len()..texts.len() + text.len());
                texts.push_str(text);
            }
            if !has_more || texts.len() + spans.len() >= BATCH_BYTES {
                counter.add(&spans.drain(..).map(|span| &texts[span]).collect::<Vec<_>>());
                texts.clear();
            }
        }
        counter.finish()
    }

    /// The remaining rows of [`Content::Photos`](super::Content::Photos).
    pub fn photos(&mut self) -> Result<PhotoSet> {
        let mut photos = PhotoSet::new();
        self.for_each_row(|row| photos.push(row.list(), row.location, row.author))?;
        Ok(photos)
    }

    /// The remaining rows of [`Content::Hierarchy`](super::Content::Hierarchy), which must have
    /// no cycle. `NA` is a name, as Namibia's code is, unless it is the only parent without a row
    /// of its own: that is how R writes a root.
    pub fn hierarchy(&mut self) -> Result<Hierarchy> {
        let mut rows = Vec::new();
        while let Some(row) = self.next_row()? {
            rows.push((row.text.to_owned(), row.parent.map(str::to_owned)));
        }
        let names: HashSet<&str> = rows.iter().map(|(name, _)| name.as_str()).collect();
        let mut parents = rows.iter().filter_map(|(_, parent)| parent.as_deref());
        let is_from_r = !names.contains("NA") && parents.all(|it| it == "NA" || names.contains(it));
        let mut hierarchy = Hierarchy::new();
        for (name, parent) in &rows {
            hierarchy.add(name, parent.as_deref().filter(|&parent| !is_from_r || parent != "NA"));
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
