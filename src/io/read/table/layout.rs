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
        services::Service,
        source::TextWindow,
    },
};

/// The possible delimiters, the likeliest last. A space counts only between quoted fields, as R writes them.
const DELIMITERS: [u8; 5] = *b" |\t;,";
/// How far down the header may be. Titles and export details take a few lines.
pub(in crate::io::read) const SAMPLED_LINES: usize = 40;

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
        return Ok((plain_lines, numbered_schema(1, spec).map_err(|reason| text.error(reason))?));
    }
    let delimiters = options.delimiter.map_or(DELIMITERS.to_vec(), |given| vec![given as u8]);
    let dialects: Vec<_> = delimiters.into_iter().map(|it| dialect(it, options)).collect();
    let sampled = read_sample(text, &dialects, spec);
    let found = match fixed_layout(text, spec) {
        Some((names, service)) => {
            Schema::of_table(names, service, spec, |_| [].into_iter()).map(|it| (BARE_TABS, it))
        }
        None if options.layout.is_some() => {
            Err("YFCC100M has 23 or 25 fields, between tabs".into())
        }
        None if options.no_header => {
            let (dialect, width) = commonest_shape(text, &dialects).unwrap_or((one_column, 1));
            numbered_schema(width, spec).map(|schema| (dialect, schema))
        }
        None => return with_header(text, &dialects, spec).or_else(|error| sampled.and(Err(error))),
    };
    // A read error in the sample explains a failure here. After a success it is reported later, when
    // its row is reached.
    found.or_else(|reason| sampled.and(Err(text.error(reason))))
}

/// Reads a line at a time until the layout can be told, so that a pipe is not waited for in vain.
fn read_sample(text: &mut TextWindow, dialects: &[Dialect], spec: &ReadSpec) -> Result<()> {
    for _ in 0..2 * SAMPLED_LINES {
        let count = lines(text, 0, &dialects[dialects.len() - 1..]).count();
        let has_header = || header_line(text, dialects, spec).is_some_and(|it| it.0 > (1, false));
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
    let (_, mut header) =
        header_line(text, dialects, spec).ok_or_else(|| text.error("the file is empty"))?;
    let below =
        |header: &SampledLine| lines(text, header.end, &[header.dialect]).flatten().collect();
    let mut rows: Vec<_> = below(&header);
    if spec.options.delimiter.is_none() {
        // Under a lone heading, a text such as "name, title" may look like a better header.
        let one_column = dialect(NO_DELIMITER, &spec.options);
        let alike = rows.iter().filter(|row| row.cells.len() == header.cells.len()).count();
        let first = lines(text, 0, &[one_column]).flatten().next();
        let first = first.filter(|it| it.start < header.start && score(&it.cells, spec).1);
        header = first.filter(|_| 2 * alike <= rows.len()).unwrap_or(header);
        if header.cells.len() == 1 {
            header.dialect = one_column;
            rows = below(&header);
        }
    }
    let above = &text.window[..header.start];
    let mut schema =
        schema_of(&header, above, &rows, spec).map_err(|it| text.error_at(header.start, it))?;
    schema.header_line = (!above.trim().is_empty()).then(|| text.line_of(header.start));
    text.at = header.end;
    Ok((header.dialect, schema))
}

/// `above` is the text before the header.
fn schema_of(
    header: &SampledLine,
    above: &str,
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
    let sample =
        |index| rows.iter().filter_map(move |row| Some(row.cells.get::<usize>(index)?.as_str()));
    let schema = schema_under(names, sample, spec)?;
    // A word such as "comment" below other lines may be a heading under a title, or just another text.
    let is_title = |line: &str| !line.trim().is_empty() && !line.starts_with(['#', '`']);
    let is_weak = schema.columns.iter().all(|it| it.rank > Rank::plain(it.role));
    if width == 1 && is_weak && above.lines().next_back().is_some_and(is_title) {
        return Err(
            "this may be the header, or data; delete the lines above it, or pass `no_header`"
                .into(),
        );
    }
    Ok(schema)
}

/// The columns under the header `names`. `sample` gives the first cells of the column with an index.
pub(in crate::io::read) fn schema_under<'a, Cells: Iterator<Item = &'a str>>(
    names: Vec<String>,
    sample: impl Fn(usize) -> Cells,
    spec: &ReadSpec,
) -> Result<Schema, String> {
    let advice = match names.len() {
        _ if known_headings(&names, spec) > 0 || !spec.content.has_option_for(Role::Id) => "",
        23 | 25 => ". If this is YFCC100M, pass `layout=yfcc100m`",
        _ => ". If the file has no header, pass `no_header`, and give any columns by number",
    };
    let service = Service::of_header(&names);
    let schema =
        Schema::of_table(names, service, spec, sample).map_err(|reason| reason + advice)?;
    // pandas gives unnamed columns the headings 0, 1, 2, but a heading with a fraction is a latitude.
    let lat = schema.columns.iter().find(|column| column.role == Role::Lat);
    if lat.and_then(|lat| number(&lat.name)).is_some_and(|lat| lat.fract() != 0.0) {
        return Err("the first line holds data, not a header; pass `no_header`".into());
    }
    Ok(schema)
}

/// The header among the first lines, each split by the dialect that shows the most headings.
fn header_line(
    text: &TextWindow,
    dialects: &[Dialect],
    spec: &ReadSpec,
) -> Option<(HeaderScore, SampledLine)> {
    let headings = |line: &SampledLine| (known_headings(&line.cells, spec), line.cells.len());
    let lines =
        lines(text, 0, dialects).filter_map(|splits| splits.into_iter().max_by_key(headings));
    find_header(lines, |line| &line.cells, spec)
}

/// The header is the first line with the best score.
pub(in crate::io::read) fn find_header<Line>(
    lines: impl Iterator<Item = Line>,
    cells: impl Fn(&Line) -> &[String],
    spec: &ReadSpec,
) -> Option<(HeaderScore, Line)> {
    let mut best: Option<(HeaderScore, Line)> = None;
    for line in lines {
        let score = score(cells(&line), spec);
        let has_numbers = || cells(&line).iter().any(|cell| number(cell).is_some());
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

fn score(cells: &[String], spec: &ReadSpec) -> HeaderScore {
    (known_headings(cells, spec), schema_under(cells.to_vec(), |_| [].into_iter(), spec).is_ok())
}

fn known_headings(cells: &[String], spec: &ReadSpec) -> usize {
    let columns = ColumnMatch::of_header(cells, Service::called(""), spec);
    columns.iter().filter(|column| column.rank != Rank::Numbered).count()
}

/// Without a header, a single column is the main one, and a list of places has its required columns
/// first, in their documented order.
pub(in crate::io::read) fn numbered_schema(
    width: usize,
    spec: &ReadSpec,
) -> Result<Schema, String> {
    let numbered: Vec<String> = (1..=width).map(|number| format!("column {number}")).collect();
    let mut names = numbered.clone();
    for (name, &role) in names.iter_mut().zip(spec.content.required()) {
        if (width == 1 || spec.content.lists_places()) && spec.named_column(role).is_none() {
            *name = role.noun().into();
        }
    }
    let schema = Schema::of_table(names, Service::called(""), spec, |_| [].into_iter())?;
    Ok(Schema { names: numbered, ..schema })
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
    let mut lines = lines(text, 0, &[BARE_TABS]).flatten().map(|line| line.cells);
    let is_place = |cells: &Vec<String>| {
        cells.len() == 19 && [0, 4, 5].iter().all(|&at| number(&cells[at]).is_some())
    };
    let (name, cells) = match spec.options.layout {
        Some(Layout::Yfcc100m) => ("YFCC100M", lines.find(|cells| matches!(cells.len(), 23 | 25))?),
        None => {
            ("GeoNames", lines.next().filter(|it| spec.content.lists_places() && is_place(it))?)
        }
    };
    // The first release of YFCC100M lacks the line number and the hash.
    let service = Service::called(name);
    let names =
        service.headings.iter().filter(|&&it| cells.len() != 23 || !matches!(it, "line" | "hash"));
    Some((names.map(|&name| name.to_owned()).collect(), service))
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
