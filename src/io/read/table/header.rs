//! Finds a table's delimiter and header.

use super::{
    Table, claims,
    headerless::{BARE_TABS, commonest_shape, fixed_names},
    sample::{self, Line, SAMPLED_LINES, dialect, dialects, lines, number},
    split::{Dialect, NO_DELIMITER},
};
use crate::{
    Result,
    io::read::{
        Quote,
        columns::{Role, Wanted},
        limits::MIB,
        services::{PLAIN, Service},
        source::Text,
    },
};

impl Table {
    pub fn open(text: &mut Text, wanted: &Wanted) -> Result<Self> {
        let (options, content) = (&wanted.options, wanted.content);
        let numbers_columns = wanted.roles().any(|role| wanted.request(role).is_some());
        if options.no_header
            && content.keeps_every_row()
            && !numbers_columns
            && options.delimiter.is_none()
            && options.layout.is_none()
        {
            let quote = options.quote.unwrap_or(Quote::None);
            return Self::without_header(
                text,
                Dialect { quote, ..dialect(NO_DELIMITER, options) },
                1,
                wanted,
            );
        }
        // Rows below the header tell whether a column holds positions.
        let dialects = dialects(options);
        let filled = sample::fill(text, |text| {
            let count = lines(text, 0, &dialects[dialects.len() - 1..]).count();
            let has_header = || {
                options.no_header
                    || find_header(text, &dialects, wanted)
                        .is_some_and(|(score, _)| score > (1, false))
            };
            count == SAMPLED_LINES
                || (count > 0
                    && (text.window.len() > MIB || (!content.has_positions() && has_header())))
        });
        let table = match fixed_names(text, wanted) {
            Some((names, service)) => Self::new(BARE_TABS, names, service, &[], wanted)
                .map_err(|reason| text.error(reason)),
            None if options.layout.is_some() => {
                Err(text.error("YFCC100M has 23 or 25 fields, between tabs"))
            }
            None if options.no_header => {
                let (dialect, width) =
                    commonest_shape(text, &dialects).unwrap_or((dialect(NO_DELIMITER, options), 1));
                Self::without_header(text, dialect, width, wanted)
            }
            None => Self::with_header(text, &dialects, wanted),
        };
        // With a table in hand, a fault further down is reported when its row is read.
        table.or_else(|error| filled.and(Err(error)))
    }

    fn with_header(text: &mut Text, dialects: &[Dialect], wanted: &Wanted) -> Result<Self> {
        let ((known, _), mut header) =
            find_header(text, dialects, wanted).ok_or_else(|| text.error("the file is empty"))?;
        if header.cells.len() == 1 && wanted.options.delimiter.is_none() {
            header.dialect = dialect(NO_DELIMITER, &wanted.options);
        }
        let rows: Vec<Line> = lines(text, header.end, &[header.dialect]).flatten().collect();
        let mut table = Self::of_header(&header, &rows, wanted).map_err(|reason| {
            let advice = match header.cells.len() {
                _ if known > 0 || !wanted.content.takes_column_options() => "",
                23 | 25 if header.dialect.delimiter == b'\t' => {
                    ". If this is YFCC100M, pass `layout=yfcc100m`"
                }
                _ => {
                    ". If the file has no header, pass `no_header`, and give any columns by number"
                }
            };
            text.error_at(header.start, reason + advice)
        })?;
        let is_first = text.window[..header.start].trim().is_empty();
        table.header_line = (!is_first).then(|| text.line_of(header.start));
        (table.has_header, text.at) = (true, header.end);
        Ok(table)
    }

    fn of_header(header: &Line, rows: &[Line], wanted: &Wanted) -> Result<Self, String> {
        let (mut names, width) = (header.cells.clone(), header.cells.len());
        if names.iter().any(|name| name.contains('\0')) {
            return Err(
                "the header has NUL characters; for UTF-16, pass `encoding=utf-16le`".into()
            );
        }
        let wider: Vec<&Line> = rows.iter().filter(|row| row.cells.len() == width + 1).collect();
        if 2 * wider.len() > rows.len()
            && wider.iter().any(|row| !row.cells[width].trim().is_empty())
        {
            // R quotes every name, and gives the column of row names no heading.
            if !header.starts_with_quote || !wider.iter().all(|row| row.starts_with_quote) {
                return Err(format!(
                    "the header has {width} fields, and most rows have {}; give each column a \
                     heading, also one of row names, and put quotes around text with the delimiter",
                    width + 1
                ));
            }
            names.insert(0, String::new());
        }
        let service = Service::of_header(&names);
        let table = Self::new(header.dialect, names, service, rows, wanted)?;
        let lat = table.taken.iter().find(|claim| claim.role == Role::Lat);
        // pandas numbers unnamed columns 0, 1, 2; a fraction is a latitude.
        if lat.and_then(|lat| number(&lat.name)).is_some_and(|lat| lat.fract() != 0.0) {
            return Err("the first line holds data, not a header; pass `no_header`".into());
        }
        Ok(table)
    }
}

/// The header is the first line with the most names that geolect knows. Its score is their number,
/// and whether they are all that is needed.
fn find_header(
    text: &Text,
    dialects: &[Dialect],
    wanted: &Wanted,
) -> Option<((usize, bool), Line)> {
    let mut best: Option<((usize, bool), Line)> = None;
    for readings in lines(text, 0, dialects) {
        let known = |line: &Line| {
            claims(&line.cells, &PLAIN, wanted)
                .iter()
                .filter(|(claim, _)| !claim.rank.is_numbered())
                .count()
        };
        let scored = readings.into_iter().map(|line| (known(&line), line));
        let (known, line) = scored.max_by_key(|(known, line)| (*known, line.cells.len()))?;
        let score = (known, Table::of_header(&line, &[], wanted).is_ok());
        let has_numbers = || line.cells.iter().any(|cell| number(cell).is_some());
        if best.as_ref().is_none_or(|(best, _)| score > *best && !has_numbers()) {
            best = Some((score, line));
        }
        // With fewer, it may be a title that happens to be a column's name.
        if matches!(best, Some(((2.., true), _))) {
            break;
        }
    }
    best
}
