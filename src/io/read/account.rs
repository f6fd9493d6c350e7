//! What became of the rows that were read.

use std::fmt;

use super::Content;
use crate::Error;

/// Where this many rows, and a quarter of all positions, have a latitude that could only be a
/// longitude, the columns are swapped and the rest would be misread.
const SWAPPED_ROWS: u64 = 20;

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
    /// The line on which the first starts, from 1.
    pub line: u64,
    /// More about the first, or nothing.
    pub detail: String,
}

/// The rows read, used and skipped, by reason. It displays as a few lines for a user.
#[derive(Clone, Debug)]
pub struct Account {
    pub(super) content: Content,
    pub(super) files: Vec<String>,
    pub(super) read: u64,
    pub(super) used: u64,
    /// The rows with a valid position.
    pub(super) positioned: u64,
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
            read: 0,
            used: 0,
            positioned: 0,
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
        self.read += other.read;
        self.used += other.used;
        self.positioned += other.positioned;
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

    /// Fails where the flaws are so many that the file as a whole must have been misread.
    pub(super) fn check(&self) -> Result<(), Error> {
        let tally = |flaw| self.tallies.iter().find(|tally| tally.flaw == flaw);
        if let Some(broken) = tally(Flaw::Broken).filter(|broken| 2 * broken.rows > self.read) {
            let advice = "check the file, or for a table `delimiter` and `quote`";
            return Err(self.refusal(broken, self.read, advice));
        }
        let bad = [Flaw::UnreadablePosition, Flaw::SwappedPosition, Flaw::OutOfRange].map(tally);
        let bad_rows: u64 = bad.iter().flatten().map(|tally| tally.rows).sum();
        let given = bad_rows + self.positioned;
        if let Some(worst) = bad.into_iter().flatten().max_by_key(|tally| tally.rows) {
            let is_swapped =
                worst.flaw == Flaw::SwappedPosition && worst.rows >= SWAPPED_ROWS.max(given / 4);
            if is_swapped || 2 * bad_rows > given {
                return Err(self.refusal(worst, given, worst.flaw.advice()));
            }
        }
        if self.content == Content::Photos && self.used > 0 && !self.has_separator {
            let likely = self.likely_separator.unwrap_or(',');
            return Err(self.error(format!(
                "no row has the tag separator '|'; name the one in use, as in `tag_separator='{likely}'`"
            )));
        }
        Ok(())
    }

    /// Fails if there is nothing to learn from or to measure on.
    pub(super) fn check_any_used(&self) -> Result<(), Error> {
        if self.used > 0
            || !matches!(self.content, Content::Posts | Content::Photos | Content::Gold)
        {
            return Ok(());
        }
        let reasons: Vec<String> = self.tallies.iter().map(|tally| self.describe(tally)).collect();
        Err(self.error(if reasons.is_empty() {
            "there are no rows below the header".to_owned()
        } else {
            format!("no row is usable: {}", reasons.join("; "))
        }))
    }

    fn refusal(&self, tally: &Tally, of_rows: u64, advice: &str) -> Error {
        self.error(format!("of {}, {}; {advice}", rows(of_rows), self.describe(tally)))
    }

    pub(super) fn error(&self, reason: String) -> Error {
        Error::Input { file: self.subject(), line: None, reason }
    }

    fn subject(&self) -> String {
        match self.files.as_slice() {
            [only] => only.clone(),
            files => format!("{} files", files.len()),
        }
    }

    fn describe(&self, tally: &Tally) -> String {
        let what = match tally.flaw {
            Flaw::Broken => "broken",
            Flaw::Empty if self.content == Content::Photos => "without tags",
            Flaw::Empty if self.content.lists_places() => "without a name",
            Flaw::Empty => "without text",
            Flaw::NoTranslation => "without a language or a translation",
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
        format!("{} {what} (first at line {}{file}{colon}{})", tally.rows, tally.line, tally.detail)
    }
}

impl Flaw {
    fn advice(self) -> &'static str {
        match self {
            Self::SwappedPosition => {
                "swap them with `lat_column` and `lon_column`, or `point_order`"
            }
            Self::OutOfRange => {
                "positions must be WGS 84 degrees, so convert a projected file, \
                 or name other columns with `lat_column` and `lon_column`"
            }
            _ => {
                "write degrees like -73.98, or name other columns with `lat_column` and `lon_column`"
            }
        }
    }
}

fn rows(count: u64) -> String {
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
        self.tallies.iter().try_for_each(|tally| {
            write!(
                out,
                "\n  {} {}",
                if tally.used { "used" } else { skipped },
                self.describe(tally)
            )
        })
    }
}
