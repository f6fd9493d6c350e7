//! Detects a table's delimiter and header from its first lines.

use super::split::{Dialect, NO_DELIMITER};
use crate::{
    Result,
    io::read::{
        content::{ReadSpec, Role},
        limits::MIB,
        options::{Layout, Quote, ReadOptions},
        position::{NORTH_SOUTH, parse_degrees},
        schema::{ColumnMatch, Rank, Schema},
        services::{PLAIN, Service, YFCC100M},
        source::TextWindow,
    },
};

/// The possible delimiters, the likeliest last. A space counts only between quoted fields, as R writes them.
const DELIMITERS: [u8; 5] = *b" |\t;,";
/// How far down the header may be. Titles and export details take a few lines.
pub(in crate::io::read) const SAMPLED_LINES: usize = 40;

/// The first release of YFCC100M lacks the line number and the hash.
const YFCC_FIELDS: &str = "line id hash author nickname date_taken date_uploaded device title \
    description tags machine_tags lon lat accuracy page_url download_url license license_url server \
    farm secret original_secret extension is_video";
const GEONAMES_FIELDS: &str = "geonameid name asciiname alternatenames lat lon feature_class feature_code \
    country_code cc2 admin1_code admin2_code admin3_code admin4_code population elevation dem \
    timezone modification_date";
const BARE_TABS: Dialect = Dialect { delimiter: b'\t', quote: Quote::None, may_be_unquoted: true };

/// One line, split by one dialect.
struct SampledLine {
    dialect: Dialect,
    cells: Vec<String>,
    /// Its place in the text's window.
    start: usize,
    end: usize,
    starts_with_quote: bool,
}

/// How much a line looks like the header: the number of its cells that are known headings, and
/// whether they include every column that is needed.
type HeaderScore = (usize, bool);

/// Finds the dialect and the columns, and moves `text` past the header if there is one.
pub(super) fn detect(text: &mut TextWindow, spec: &ReadSpec) -> Result<(Dialect, Schema)> {
    let (options, content) = (&spec.options, spec.content);
    let one_column = dialect(NO_DELIMITER, options);
    let describes_columns = spec.roles().any(|role| spec.named_column(role).is_some())
        || options.delimiter.is_some()
        || options.layout.is_some();
    if options.no_header && content.keeps_every_row() && !describes_columns {
        let plain_lines = Dialect { quote: options.quote.unwrap_or(Quote::None), ..one_column };
        return without_header(text, plain_lines, 1, spec);
    }
    let delimiters = options.delimiter.map_or(DELIMITERS.to_vec(), |given| vec![given as u8]);
    let dialects: Vec<_> = delimiters.into_iter().map(|it| dialect(it, options)).collect();
    let sampled = read_sample(text, &dialects, spec);
    let found = match fixed_layout(text, spec) {
        Some((names, service)) => Schema::of_table(names, service, spec, |_| [].into_iter())
            .map(|schema| (BARE_TABS, schema))
            .map_err(|reason| text.error(reason)),
        None if options.layout.is_some() => {
            Err(text.error("YFCC100M has 23 or 25 fields, between tabs"))
        }
        None if options.no_header => {
            let (dialect, width) = commonest_shape(text, &dialects).unwrap_or((one_column, 1));
            without_header(text, dialect, width, spec)
        }
        None => with_header(text, &dialects, spec),
    };
    // A read error in the sample explains a failure here. After a success it is reported later, when
    // its row is reached.
    found.or_else(|error| sampled.and(Err(error)))
}

/// Reads a line at a time until the layout can be told, so that a pipe is not waited for in vain.
fn read_sample(text: &mut TextWindow, dialects: &[Dialect], spec: &ReadSpec) -> Result<()> {
    for _ in 0..2 * SAMPLED_LINES {
        let count = lines(text, 0, &dialects[dialects.len() - 1..]).count();
        let has_header = || find_header(text, dialects, spec).is_some_and(|it| it.0 > (1, false));
        // Only the rows below the header can tell whether a column holds positions.
        let is_told = || !spec.content.has_positions() && (spec.options.no_header || has_header());
        let known = text.window.len();
        if text.has_ended || count == SAMPLED_LINES || (count > 0 && (known > MIB || is_told())) {
            break;
        }
        while !text.has_ended && !text.window[known..].contains(['\n', '\r']) {
            text.grow()?;
        }
    }
    Ok(())
}

fn with_header(
    text: &mut TextWindow,
    dialects: &[Dialect],
    spec: &ReadSpec,
) -> Result<(Dialect, Schema)> {
    let ((known, _), mut header) =
        find_header(text, dialects, spec).ok_or_else(|| text.error("the file is empty"))?;
    if header.cells.len() == 1 && spec.options.delimiter.is_none() {
        header.dialect = dialect(NO_DELIMITER, &spec.options);
    }
    let rows: Vec<_> = lines(text, header.end, &[header.dialect]).flatten().collect();
    let mut schema = schema_of(&header, &rows, spec).map_err(|reason| {
        let advice = match (header.cells.len(), header.dialect.delimiter) {
            _ if known > 0 || !spec.content.takes_column_options() => "",
            (23 | 25, b'\t') => ". If this is YFCC100M, pass `layout=yfcc100m`",
            _ => ". If the file has no header, pass `no_header`, and give any columns by number",
        };
        text.error_at(header.start, reason + advice)
    })?;
    let is_first = text.window[..header.start].trim().is_empty();
    schema.header_line = (!is_first).then(|| text.line_of(header.start));
    text.at = header.end;
    Ok((header.dialect, schema))
}

fn schema_of(
    header: &SampledLine,
    rows: &[SampledLine],
    spec: &ReadSpec,
) -> Result<Schema, String> {
    let (mut names, width) = (header.cells.clone(), header.cells.len());
    if names.iter().any(|name| name.contains('\0')) {
        return Err("the header has NUL characters; for UTF-16, pass `encoding=utf-16le`".into());
    }
    let wider: Vec<_> = rows.iter().filter(|row| row.cells.len() == width + 1).collect();
    if 2 * wider.len() > rows.len() && wider.iter().any(|row| !row.cells[width].trim().is_empty()) {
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
    let sample = |index: usize| rows.iter().filter_map(move |row| Some(&**row.cells.get(index)?));
    let service = Service::of_header(&names);
    let schema = Schema::of_table(names, service, spec, sample)?;
    // pandas gives unnamed columns the headings 0, 1, 2, but a heading with a fraction is a latitude.
    let lat = schema.columns.iter().find(|column| column.role == Role::Lat);
    if lat.and_then(|lat| number(&lat.name)).is_some_and(|lat| lat.fract() != 0.0) {
        return Err("the first line holds data, not a header; pass `no_header`".into());
    }
    Ok(schema)
}

/// The header is the first line with the best score.
fn find_header(
    text: &TextWindow,
    dialects: &[Dialect],
    spec: &ReadSpec,
) -> Option<(HeaderScore, SampledLine)> {
    let known = |line: &SampledLine| {
        let columns = ColumnMatch::of_header(&line.cells, &PLAIN, spec);
        columns.iter().filter(|column| column.rank != Rank::Numbered).count()
    };
    let mut best: Option<(HeaderScore, SampledLine)> = None;
    for splits in lines(text, 0, dialects) {
        let scored = splits.into_iter().map(|line| (known(&line), line));
        let (known, line) = scored.max_by_key(|(known, line)| (*known, line.cells.len()))?;
        let score = (known, schema_of(&line, &[], spec).is_ok());
        let has_numbers = || line.cells.iter().any(|cell| number(cell).is_some());
        if best.as_ref().is_none_or(|(best, _)| score > *best && !has_numbers()) {
            best = Some((score, line));
        }
        // A line with only one known heading may be a title, such as "Tweet", above the real header.
        if matches!(best, Some(((2.., true), _))) {
            break;
        }
    }
    best
}

/// Without a header, a single column is the main one, and a list of places has its required columns
/// first, in their documented order.
fn without_header(
    text: &TextWindow,
    dialect: Dialect,
    width: usize,
    spec: &ReadSpec,
) -> Result<(Dialect, Schema)> {
    let numbered: Vec<String> = (1..=width).map(|number| format!("column {number}")).collect();
    let mut names = numbered.clone();
    for (name, &role) in names.iter_mut().zip(spec.content.required()) {
        if (width == 1 || spec.content.lists_places()) && spec.named_column(role).is_none() {
            *name = role.noun();
        }
    }
    let schema = Schema::of_table(names, &PLAIN, spec, |_| [].into_iter());
    Ok((dialect, Schema { names: numbered, ..schema.map_err(|reason| text.error(reason))? }))
}

/// The dialect that cuts the most lines into the same number of fields, and that number.
fn commonest_shape(text: &TextWindow, dialects: &[Dialect]) -> Option<(Dialect, usize)> {
    let all: Vec<_> =
        lines(text, 0, dialects).flatten().filter(|line| line.cells.len() > 1).collect();
    let shape = |line: &SampledLine| (line.dialect.delimiter, line.cells.len());
    let likeliest = all.iter().max_by_key(|line| {
        let alike = all.iter().filter(|other| shape(other) == shape(line)).count();
        (alike, line.dialect.delimiter != b' ', line.dialect.delimiter == b'\t', line.cells.len())
    });
    likeliest.map(|line| (line.dialect, line.cells.len()))
}

/// The columns of YFCC100M if an option asks for it, or of a GeoNames dump if the first line is one's.
fn fixed_layout(text: &TextWindow, spec: &ReadSpec) -> Option<(Vec<String>, &'static Service)> {
    lines(text, 0, &[BARE_TABS]).flatten().enumerate().find_map(
        |(nth, SampledLine { cells, .. })| {
            let has_id_and_position = || [0, 4, 5].iter().all(|&at| number(&cells[at]).is_some());
            let (fields, service) = match (spec.options.layout, cells.len(), nth) {
                (Some(Layout::Yfcc100m), 23 | 25, _) => (YFCC_FIELDS, &YFCC100M),
                (None, 19, 0) if spec.content.lists_places() && has_id_and_position() => {
                    (GEONAMES_FIELDS, &PLAIN)
                }
                _ => return None,
            };
            let names = fields
                .split(' ')
                .filter(|name| cells.len() != 23 || !matches!(*name, "line" | "hash"));
            Some((names.map(str::to_owned).collect(), service))
        },
    )
}

fn dialect(delimiter: u8, options: &ReadOptions) -> Dialect {
    let may_be_unquoted = options.quote.is_none() && matches!(delimiter, b'\t' | NO_DELIMITER);
    Dialect { delimiter, quote: options.quote.unwrap_or(Quote::Double), may_be_unquoted }
}

/// Each whole line that has arrived from `start` on, split by each of `dialects`. Blank lines are
/// left out.
fn lines(
    text: &TextWindow,
    mut start: usize,
    dialects: &[Dialect],
) -> impl Iterator<Item = Vec<SampledLine>> {
    let next = move || {
        let rest = text.window[start..].trim_start_matches(['\n', '\r']);
        start = Some(text.window.len() - rest.len())
            .filter(|&start| !rest.is_empty() && start < MIB)?;
        let (mut spans, starts_with_quote) = (Vec::new(), rest.starts_with('"'));
        let possible = dialects
            .iter()
            .filter(|it| it.delimiter != b' ' || starts_with_quote || dialects.len() == 1);
        let splits = possible.map(|&dialect| {
            let end = start + dialect.split(rest, text.has_ended, &mut spans)?.len;
            let cells = spans.iter().map(|span| span.text(rest).into_owned()).collect();
            Some(SampledLine { dialect, cells, start, end, starts_with_quote })
        });
        let splits: Vec<SampledLine> = splits.collect::<Option<_>>()?;
        // Dialects may disagree on where the line ends. The one with the most fields is trusted.
        start = splits.iter().max_by_key(|line| (line.cells.len(), line.end))?.end;
        Some(splits)
    };
    let is_blank = |line: &SampledLine| line.cells.iter().all(|cell| cell.trim().is_empty());
    std::iter::from_fn(next).filter(move |all| !all.iter().any(is_blank)).take(SAMPLED_LINES)
}

fn number(cell: &str) -> Option<f64> {
    parse_degrees(cell, NORTH_SOUTH)
}
