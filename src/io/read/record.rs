//! One record of any layout, as cells that point into the text.

use super::point::Pair;

/// A stretch of the file's text or, if it had to be rewritten, of the record's own.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    start: usize,
    end: usize,
    is_rewritten: bool,
    /// Whether it holds a list, whose items are joined by [`LIST_SEPARATOR`].
    pub is_list: bool,
}

/// The ASCII unit separator, which no tag contains.
pub(super) const LIST_SEPARATOR: char = '\u{1F}';

impl Cell {
    pub fn in_text(start: usize, end: usize) -> Self {
        Self { start, end, ..Self::default() }
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Default)]
pub(super) struct Record {
    /// Its place in the text's window.
    pub start: usize,
    /// Its line, if its text has left the window.
    pub line: Option<u64>,
    /// By column. Missing ones are empty.
    pub cells: Vec<Cell>,
    /// What is wrong with its syntax.
    pub fault: Option<String>,
    /// The whole object, where the file is JSON.
    pub json: Option<Cell>,
    /// The position of a GeoJSON feature's geometry.
    pub geometry: Option<Pair>,
    pub rewritten: String,
}

impl Record {
    #[inline]
    pub fn reset(&mut self, start: usize) {
        self.start = start;
        self.line = None;
        self.cells.clear();
        self.rewritten.clear();
        self.fault = None;
        self.json = None;
        self.geometry = None;
    }

    /// An empty cell where there is no such column.
    #[inline]
    pub fn cell(&self, column: Option<usize>) -> Cell {
        column.and_then(|column| self.cells.get(column)).copied().unwrap_or_default()
    }

    #[inline]
    pub fn str<'a>(&'a self, cell: Cell, window: &'a str) -> &'a str {
        &(if cell.is_rewritten { &self.rewritten } else { window })[cell.start..cell.end]
    }

    /// The cell without the spaces around it.
    #[inline]
    pub fn trim(&self, cell: Cell, window: &str) -> Cell {
        let from_start = self.str(cell, window).trim_start();
        let start = cell.end - from_start.len();
        Cell { start, end: start + from_start.trim_end().len(), ..cell }
    }

    /// A cell with the text that `write` appends.
    pub fn rewrite(&mut self, write: impl FnOnce(&mut String)) -> Cell {
        let start = self.rewritten.len();
        write(&mut self.rewritten);
        Cell { start, end: self.rewritten.len(), is_rewritten: true, is_list: false }
    }

    pub fn store(&mut self, text: &str) -> Cell {
        self.rewrite(|out| out.push_str(text))
    }

    pub fn store_list(&mut self, items: impl IntoIterator<Item = impl AsRef<str>>) -> Cell {
        let cell = self.rewrite(|out| {
            for (index, item) in items.into_iter().enumerate() {
                out.extend((index > 0).then_some(LIST_SEPARATOR));
                out.push_str(item.as_ref());
            }
        });
        Cell { is_list: true, ..cell }
    }
}

/// The start of some input, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
