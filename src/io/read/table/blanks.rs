//! Blank rows, held back until a later row shows that they are not just the end of the sheet.

use crate::io::read::{
    record::{Cell, Record},
    text::{Step, Text},
};

/// They are only counted, so that any number of them takes no memory.
#[derive(Default)]
pub(super) struct Blanks {
    held: u64,
    due: u64,
    /// The line of the first, which is the only one that an account names.
    first_line: Option<u64>,
    has_released: bool,
}

impl Blanks {
    /// Holds the blank `record`, which ends at `end`, unless it is only part of a line end.
    #[cold]
    pub fn hold(&mut self, text: &mut Text, record: &Record, end: usize) -> Step<()> {
        // Python on Windows ends lines with "\r\r\n", unless it is told otherwise.
        let has_two_returns = end == record.start + 1 && text.window[..end].ends_with("\r\r");
        if !(has_two_returns && text.byte(end)? == Some(b'\n')) {
            self.first_line.get_or_insert_with(|| text.line_of(record.start));
            self.held += 1;
        }
        Ok(())
    }

    /// Forgets those held, since they ended one of several joined files.
    pub fn discard(&mut self) {
        self.held = 0;
        self.first_line = self.first_line.filter(|_| self.has_released);
    }

    /// Makes those held due, and tells whether there were any.
    #[inline]
    pub fn release(&mut self) -> bool {
        if self.held > 0 {
            (self.due, self.held, self.has_released) = (self.held, 0, true);
        }
        self.due > 0
    }

    /// Fills `record` with a row of `width` empty cells, if one is due.
    #[inline]
    pub fn next(&mut self, record: &mut Record, at: usize, width: usize) -> bool {
        if self.due == 0 {
            return false;
        }
        self.due -= 1;
        record.reset(at);
        record.cells.resize(width, Cell::default());
        record.line = self.first_line;
        true
    }
}
