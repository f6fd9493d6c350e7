//! What to make of text that `serde_json` refuses.

use crate::io::read::{source::Text, values::CUT_OFF};

/// A word this near the end of what has arrived may yet turn out right, as `Na` or a script does.
const LONGEST_WORD: usize = 100;

/// Why a value could not be parsed.
pub(super) enum Fault {
    /// More of it is yet to come.
    Unfinished,
    CutOff,
    /// Its offset in the value, and what is wrong there.
    Invalid(usize, String),
}

impl Fault {
    pub fn of(error: &serde_json::Error, text: &str, has_ended: bool) -> Self {
        if error.is_eof() {
            return if has_ended { Self::CutOff } else { Self::Unfinished };
        }
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let end = lines_before.map(str::len).sum::<usize>() + error.column();
        let offset = end.saturating_sub(1).min(text.len());
        let after = &text.as_bytes()[offset..];
        if !has_ended && after.len() < LONGEST_WORD && !after.contains(&b'\n') {
            return Self::Unfinished;
        }
        // The parser counts lines from the start of the value, which would mislead.
        Self::Invalid(offset, error.to_string().split(" at line ").take(1).collect())
    }

    pub fn into_message(self) -> String {
        match self {
            Self::Invalid(_, message) => message,
            Self::Unfinished | Self::CutOff => CUT_OFF.to_owned(),
        }
    }
}

/// The text that has arrived, without the slips that are common but not JSON: Python's `NaN` and
/// `Infinity` are blank strings, and a comma before a closing bracket is a space. Every place in it
/// stays the same, so a map can be written back as it was.
#[derive(Default)]
pub(super) struct Mended {
    text: String,
    /// Its end's offset in the file.
    end: u64,
}

impl Mended {
    pub fn new(source: &Text) -> Self {
        let (mut text, mut rest) = (String::new(), source.rest());
        while let Some(at) = rest.find(['"', ',', 'N', 'I', '-']) {
            let (before, found) = rest.split_at(at);
            let word =
                ["NaN", "Infinity", "-Infinity"].into_iter().find(|it| found.starts_with(it));
            let len = word.map_or_else(
                || if found.starts_with('"') { string_len(found) } else { 1 },
                str::len,
            );
            rest = &found[len..];
            text.push_str(before);
            match &found[..len] {
                _ if word.is_some() => text.push_str(&format!("{:len$}", "\"\"")),
                "," if rest.trim_start().starts_with(['}', ']']) => text.push(' '),
                kept => text.push_str(kept),
            }
        }
        Self { text: text + rest, end: source.offset_of(source.window.len()) }
    }

    /// The mended form of [`Text::rest`], unless more has arrived since.
    pub fn rest_of(&self, source: &Text) -> Option<&str> {
        let start = self.text.len().checked_sub(source.rest().len())?;
        self.text.get(start..).filter(|_| self.end == source.offset_of(source.window.len()))
    }
}

/// The length of the string that `text` starts with, or of its line if it is not closed there.
fn string_len(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let ends = byte == b'\n' || (byte == b'"' && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}
