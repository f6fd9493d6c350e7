//! The first lines of a table, under each way to split them.

use super::split::{Dialect, NO_DELIMITER};
use crate::{
    Result,
    io::read::{
        Quote, ReadOptions,
        limits::MIB,
        position::degrees::{self, NORTH_SOUTH},
        source::Text,
    },
};

/// The likeliest last. A space counts only between quoted fields, as R writes them.
pub(super) const DELIMITERS: [u8; 5] = *b" |\t;,";
/// How far down the header may be. Titles and export details take a few lines.
pub(in crate::io) const SAMPLED_LINES: usize = 40;

/// One way to read one line.
#[derive(Clone)]
pub(super) struct Line {
    pub dialect: Dialect,
    pub cells: Vec<String>,
    /// Its place in the text's window.
    pub start: usize,
    pub end: usize,
    pub starts_with_quote: bool,
}

pub(super) fn dialect(delimiter: u8, options: &ReadOptions) -> Dialect {
    let may_be_unquoted = options.quote.is_none() && matches!(delimiter, b'\t' | NO_DELIMITER);
    Dialect { delimiter, quote: options.quote.unwrap_or(Quote::Double), may_be_unquoted }
}

/// The dialects that the options leave open.
pub(super) fn dialects(options: &ReadOptions) -> Vec<Dialect> {
    let delimiters = options.delimiter.map_or(DELIMITERS.to_vec(), |given| vec![given as u8]);
    delimiters.into_iter().map(|delimiter| dialect(delimiter, options)).collect()
}

/// The readings of each whole line that has arrived from `start` on, but for blank ones.
pub(super) fn lines(
    text: &Text,
    mut start: usize,
    dialects: &[Dialect],
) -> impl Iterator<Item = Vec<Line>> {
    let next = move || {
        let rest = text.window[start..].trim_start_matches(['\n', '\r']);
        start = Some(text.window.len() - rest.len())
            .filter(|&start| !rest.is_empty() && start < MIB)?;
        let (mut spans, starts_with_quote) = (Vec::new(), rest.starts_with('"'));
        let possible = dialects
            .iter()
            .filter(|it| it.delimiter != b' ' || starts_with_quote || dialects.len() == 1);
        let readings = possible.map(|&dialect| {
            let end = start + dialect.split(rest, text.has_ended, &mut spans)?.len;
            let cells = spans.iter().map(|span| span.text(rest).into_owned()).collect();
            Some(Line { dialect, cells, start, end, starts_with_quote })
        });
        let readings: Vec<Line> = readings.collect::<Option<_>>()?;
        // The reading that found the most fields knows best whether a line break was quoted.
        start = readings.iter().max_by_key(|line| (line.cells.len(), line.end))?.end;
        Some(readings)
    };
    let is_blank = |line: &Line| line.cells.iter().all(|cell| cell.trim().is_empty());
    std::iter::from_fn(next).filter(move |all| !all.iter().any(is_blank)).take(SAMPLED_LINES)
}

/// Reads on, a line at a time, until `is_enough` or the sample is full. A pipe is thus not waited
/// for without need.
pub(super) fn fill(text: &mut Text, mut is_enough: impl FnMut(&Text) -> bool) -> Result<()> {
    for _ in 0..2 * SAMPLED_LINES {
        if text.has_ended || is_enough(text) {
            break;
        }
        let known = text.window.len();
        while !text.has_ended && !text.window[known..].contains(['\n', '\r']) {
            text.grow()?;
        }
    }
    Ok(())
}

pub(super) fn number(cell: &str) -> Option<f64> {
    degrees::parse(cell, NORTH_SOUTH)
}
