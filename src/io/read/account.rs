//! What became of the rows that were read, and the checks of a file as a whole.

use std::fmt;

use serde::Serialize;

use super::content::{Content, Role};
use crate::{Error, Result};

/// If this many rows, and a quarter of all positions, have a latitude that could only be a
/// longitude, the columns are swapped and the other rows would be misread.
const SWAPPED_ROWS: u64 = 20;

/// What can be wrong with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Debug, Serialize)]
pub struct Account {
    #[serde(skip)]
    content: Content,
    pub(super) files: Vec<String>,
    /// What a tally's `line` counts: "line", or "row" for a table in memory.
    #[serde(skip)]
    pub(super) unit: &'static str,
    #[serde(flatten)]
    pub(super) counts: RowCounts,
    tallies: Vec<Tally>,
    /// What the reader decided that a user might not expect.
    pub(super) choices: Vec<String>,
    /// What seems to stand between tags, for as long as no row has the expected separator.
    #[serde(skip)]
    pub(super) other_separator: Option<char>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct RowCounts {
    pub read: u64,
    pub used: u64,
    pub with_position: u64,
    /// Among the rows that were used.
    pub with_author: u64,
    /// Error pages, notices, likes and other events, which are not rows.
    pub notices: u64,
    /// Whether a row had several tags, or an option said what separates them.
    #[serde(skip)]
    pub has_tag_separator: bool,
}

impl Account {
    pub(super) fn new(content: Content) -> Self {
        let (files, counts, tallies, choices, other_separator) = Default::default();
        Self { content, files, unit: "line", counts, tallies, choices, other_separator }
    }

    /// The number of rows read. Blank lines and the header are not rows.
    pub fn read(&self) -> u64 {
        self.counts.read
    }

    /// The number of rows that had what is needed.
    pub fn used(&self) -> u64 {
        self.counts.used
    }

    /// The flaws found, in order of their first rows.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Counts a row of the latest file. `first` gives its line and detail if it is the first with
    /// this flaw.
    pub(super) fn count(&mut self, flaw: Flaw, used: bool, first: impl FnOnce() -> (u64, String)) {
        if let Some(tally) = self.tallies.iter_mut().find(|tally| tally.flaw == flaw) {
            tally.rows += 1;
        } else {
            let (file, (line, detail)) = (self.subject(), first());
            self.tallies.push(Tally { flaw, used, rows: 1, file, line, detail });
        }
    }

    /// Adds the account of another file.
    pub(super) fn add(&mut self, mut other: Self) {
        self.files.extend(other.files);
        self.unit = other.unit;
        self.counts.read += other.counts.read;
        self.counts.used += other.counts.used;
        self.counts.with_position += other.counts.with_position;
        self.counts.with_author += other.counts.with_author;
        self.counts.notices += other.counts.notices;
        self.counts.has_tag_separator |= other.counts.has_tag_separator;
        self.other_separator = self.other_separator.or(other.other_separator);
        for tally in other.tallies {
            match self.tallies.iter_mut().find(|own| own.flaw == tally.flaw) {
                Some(own) => own.rows += tally.rows,
                None => self.tallies.push(tally),
            }
        }
        other.choices.retain(|choice| !self.choices.contains(choice));
        self.choices.extend(other.choices);
    }

    /// Fails if the flaws are so many that the file as a whole must have been misread.
    pub(super) fn check(&self) -> Result<()> {
        let RowCounts { read, used, with_position, has_tag_separator, .. } = self.counts;
        let tally = |flaw| self.tallies.iter().find(|tally| tally.flaw == flaw);
        let refuse = |tally, of_rows, advice: &str| {
            Err(self.error(format!("of {}, {}; {advice}", rows(of_rows), self.describe(tally))))
        };
        if let Some(broken) = tally(Flaw::Broken).filter(|broken| 2 * broken.rows > read) {
            return refuse(broken, read, "check the file, or for a table `delimiter` and `quote`");
        }
        let bad = [Flaw::UnreadablePosition, Flaw::SwappedPosition, Flaw::OutOfRange].map(tally);
        let bad_rows: u64 = bad.iter().flatten().map(|tally| tally.rows).sum();
        let given = bad_rows + with_position;
        if let Some(worst) = bad.into_iter().flatten().max_by_key(|tally| tally.rows)
            && (2 * bad_rows > given
                || (worst.flaw == Flaw::SwappedPosition
                    && worst.rows >= SWAPPED_ROWS.max(given / 4)))
        {
            let (remedy, or) = match worst.flaw {
                Flaw::SwappedPosition => ("swap them", ", or `point_order`"),
                Flaw::OutOfRange => (
                    "positions must be WGS 84 degrees, so convert a projected file, or name other columns",
                    "",
                ),
                _ => ("write degrees like -73.98, or name other columns", ""),
            };
            return refuse(
                worst,
                given,
                &format!("{remedy} with `lat_column` and `lon_column`{or}"),
            );
        }
        if self.content == Content::Photos && used > 0 && !has_tag_separator {
            let likely = self.other_separator.unwrap_or(',');
            return Err(self.error(format!(
                "no row has the tag separator '|'; name the one in use, as in `tag_separator='{likely}'`"
            )));
        }
        Ok(())
    }

    /// Fails if there is nothing to learn from or to measure on.
    pub(super) fn check_any_used(&self) -> Result<()> {
        use Content::{Gold, Photos, Places, Posts};
        if self.used() > 0 || !matches!(self.content, Posts | Photos | Gold | Places) {
            return Ok(());
        }
        let reasons: Vec<String> = self.tallies.iter().map(|tally| self.describe(tally)).collect();
        Err(self.error(match reasons.join("; ").as_str() {
            "" => "there are no rows below the header".to_owned(),
            reasons => format!("no row is usable: {reasons}"),
        }))
    }

    /// An error about all the files.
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
        let Tally { rows, line, detail, .. } = tally;
        format!("{rows} {what} (first at {} {line}{file}{colon}{detail})", self.unit)
    }
}

pub(super) fn rows(count: u64) -> String {
    format!("{count} row{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Account {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RowCounts { read, used, with_position, with_author, notices, .. } = self.counts;
        let skipped = if self.content.keeps_every_row() { "kept unanswered" } else { "skipped" };
        write!(out, "{}: {} read, {used} used", self.subject(), rows(read))?;
        if used < read {
            write!(out, ", {} {skipped}", read - used)?;
        }
        if !self.choices.is_empty() {
            write!(out, "\n  took {}", self.choices.join(", "))?;
        }
        if notices > 0 {
            write!(
                out,
                "\n  passed over error pages, empty pages or notices, such as likes: {notices}"
            )?;
        }
        if self.content.optional().contains(&Role::Author) && with_author < used {
            match with_author {
                0 => write!(out, "\n  found no author in any of the {used} used")?,
                _ => write!(out, "\n  used {} without an author", used - with_author)?,
            }
        }
        if self.content.has_positions() && with_position == 0 && used > 0 {
            write!(out, "\n  found no position in any of the {used} used")?;
        }
        for tally in &self.tallies {
            let repeats_the_line_above =
                tally.flaw == Flaw::NoPosition && tally.used && tally.rows == used;
            if !repeats_the_line_above {
                let fate = if tally.used { "used" } else { skipped };
                write!(out, "\n  {fate} {}", self.describe(tally))?;
            }
        }
        Ok(())
    }
}
