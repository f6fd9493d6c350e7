//! What became of the rows that were read.

use std::fmt;

use super::{Content, columns::Role};

/// What can be wrong with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Flaw {
    /// It is not a whole record: it is cut off, say, or has too many fields.
    Broken,
    /// Its text, tags or name is empty.
    Empty,
    /// A gazetteer's row lacks its language or its translation.
    NoTranslation,
    /// Its position is empty, or a word such as `NA`.
    NoPosition,
    /// Its position is 0,0, which exports write for none.
    ZeroPosition,
    /// Its position is not two numbers.
    UnreadablePosition,
    /// Its latitude is out of range, but would do as a longitude.
    SwappedPosition,
    /// Its position is out of range in either order.
    OutOfRange,
    /// A place's name is longer than [`Gazetteer::MAX_NAME_BYTES`](crate::Gazetteer::MAX_NAME_BYTES).
    LongName,
    /// It has no line or polygon that can be read.
    NoShape,
}

/// The rows that have one flaw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// What is wrong with them.
    pub flaw: Flaw,
    /// Whether they were used all the same, as a photo without a position is.
    pub used: bool,
    /// How many there are.
    pub rows: u64,
    /// The file of the first.
    pub file: String,
    /// The line on which the first starts, or its row in a table in memory, from 1.
    pub line: u64,
    /// More about the first, or nothing.
    pub detail: String,
}

/// The rows read, used and skipped, by reason. It displays as a few lines for a user.
#[derive(Clone, Debug)]
pub struct Account {
    pub(super) content: Content,
    pub(super) files: Vec<String>,
    /// Whether a tally's line is a row of a table in memory.
    pub(super) counts_rows: bool,
    pub(super) read: u64,
    pub(super) used: u64,
    /// The rows with a valid position.
    pub(super) positioned: u64,
    /// The used rows with an author.
    pub(super) authored: u64,
    /// The error pages and notices, which are not rows.
    pub(super) notices: u64,
    /// Whether any row had several tags, or an option said what separates them.
    pub(super) has_separator: bool,
    /// What else stands between the words of the first tags that have several.
    pub(super) likely_separator: Option<char>,
    pub(super) tallies: Vec<Tally>,
    /// What the reader decided that a user might not expect.
    pub(super) choices: Vec<String>,
}

impl Account {
    pub(super) fn new(content: Content) -> Self {
        Self {
            content,
            files: Vec::new(),
            counts_rows: false,
            read: 0,
            used: 0,
            positioned: 0,
            authored: 0,
            notices: 0,
            has_separator: false,
            likely_separator: None,
            tallies: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// The number of rows read. Blank lines and the header are not rows.
    pub fn read(&self) -> u64 {
        self.read
    }

    /// The number of rows that had what is needed.
    pub fn used(&self) -> u64 {
        self.used
    }

    /// The flaws found, in order of their first rows.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Counts a row of the latest file. `first` gives its line and detail, if they are needed.
    pub(super) fn count(&mut self, flaw: Flaw, used: bool, first: impl FnOnce() -> (u64, String)) {
        match self.tallies.iter_mut().find(|tally| tally.flaw == flaw) {
            Some(tally) => tally.rows += 1,
            None => {
                let (file, (line, detail)) =
                    (self.files.last().cloned().unwrap_or_default(), first());
                self.tallies.push(Tally { flaw, used, rows: 1, file, line, detail });
            }
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.files.extend(other.files);
        self.counts_rows = other.counts_rows;
        self.read += other.read;
        self.used += other.used;
        self.positioned += other.positioned;
        self.authored += other.authored;
        self.notices += other.notices;
        self.has_separator |= other.has_separator;
        self.likely_separator = self.likely_separator.or(other.likely_separator);
        for tally in other.tallies {
            match self.tallies.iter_mut().find(|own| own.flaw == tally.flaw) {
                Some(own) => own.rows += tally.rows,
                None => self.tallies.push(tally),
            }
        }
        for choice in other.choices {
            if !self.choices.contains(&choice) {
                self.choices.push(choice);
            }
        }
    }

    pub(super) fn subject(&self) -> String {
        match self.files.as_slice() {
            [only] => only.clone(),
            files => format!("{} files", files.len()),
        }
    }

    pub(super) fn describe(&self, tally: &Tally) -> String {
        let what = match tally.flaw {
            Flaw::Broken => "broken",
            Flaw::Empty if self.content == Content::Photos => "without tags",
            Flaw::Empty if self.content.lists_places() => "without a name",
            Flaw::Empty => "without text",
            Flaw::NoTranslation => "without a language or a translation",
            Flaw::LongName => "with a name too long to be one",
            Flaw::NoShape => "without a line or polygon",
            Flaw::NoPosition => "without a position",
            Flaw::ZeroPosition => "at 0,0, which stands for no position",
            Flaw::UnreadablePosition => "with a position that is not a number",
            Flaw::SwappedPosition => {
                "with a latitude out of range, perhaps swapped with the longitude"
            }
            Flaw::OutOfRange => "with a position out of range",
        };
        let file = if self.files.len() > 1 { format!(" of {}", tally.file) } else { String::new() };
        let colon = if tally.detail.is_empty() { "" } else { ": " };
        let unit = if self.counts_rows { "row" } else { "line" };
        format!(
            "{} {what} (first at {unit} {}{file}{colon}{})",
            tally.rows, tally.line, tally.detail
        )
    }
}

pub(super) fn rows(count: u64) -> String {
    format!("{count} row{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Account {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let skipped = if self.content.keeps_every_row() { "kept unanswered" } else { "skipped" };
        write!(out, "{}: {} read, {} used", self.subject(), rows(self.read), self.used)?;
        if self.used < self.read {
            write!(out, ", {} {skipped}", self.read - self.used)?;
        }
        if !self.choices.is_empty() {
            write!(out, "\n  took {}", self.choices.join(", "))?;
        }
        if self.notices > 0 {
            write!(out, "\n  passed over error pages, empty pages or notices: {}", self.notices)?;
        }
        match (self.content.optional().contains(&Role::Author), self.used - self.authored) {
            (false, _) | (_, 0) => {}
            (_, rows) if self.authored == 0 => {
                write!(out, "\n  found no author in any of the {rows} used")?
            }
            (_, rows) => write!(out, "\n  used {rows} without an author")?,
        }
        if self.content.has_positions() && self.positioned == 0 && self.used > 0 {
            write!(out, "\n  found no position in any of the {} used", self.used)?;
        }
        let is_told = |tally: &&Tally| {
            tally.flaw == Flaw::NoPosition
                && tally.used
                && self.positioned == 0
                && tally.rows == self.used
        };
        self.tallies.iter().filter(|tally| !is_told(tally)).try_for_each(|tally| {
            write!(
                out,
                "\n  {} {}",
                if tally.used { "used" } else { skipped },
                self.describe(tally)
            )
        })
    }
}
