//! Faults of a file as a whole, which its account shows.

use super::{Account, Content, Flaw, Tally, account::rows};
use crate::Error;

/// Where this many rows, and a quarter of all positions, have a latitude that could only be a
/// longitude, the columns are swapped and the rest would be misread.
const SWAPPED_ROWS: u64 = 20;

impl Account {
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
            || !matches!(
                self.content,
                Content::Posts | Content::Photos | Content::Gold | Content::Places
            )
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
