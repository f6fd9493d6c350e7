//! The first visible sheet of an xlsx workbook that has any data, as a table in memory.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::{
    content::ReadSpec,
    file::Columns,
    limits::MIB,
    schema::Schema,
    table::{SAMPLED_LINES, find_header, numbered_schema, schema_under},
};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// The file, and its table of strings. A full sheet of posts takes about 100 MiB.
const MAX_FILE_BYTES: usize = 256 * MIB;
/// All its parts together, and the text of its sheet.
const MAX_UNPACKED_BYTES: usize = 1024 * MIB;
/// Its styles, which take a hundred times as much memory. Excel's most, 65,490, fit.
const MAX_STYLE_BYTES: usize = 16 * MIB;
/// The sheet's rows times its columns.
const MAX_CELLS: usize = 25_000_000;
const ADVICE: &str = "save the sheet as CSV, or unzip an archive and give the file inside";

#[derive(Default)]
pub(super) struct Sheet {
    pub name: String,
    /// Each row's cells, up to its last that has a value.
    cells: Vec<Vec<String>>,
    width: usize,
    text_bytes: usize,
    merged: Vec<Dimensions>,
    /// The sheet's rows that are the table's, from 0.
    rows: Vec<usize>,
}

impl Sheet {
    pub fn read(input: impl Read) -> Result<Self> {
        let mut book = open(input)?;
        for about in book.sheets_metadata().to_vec() {
            let mut sheet = Self { name: about.name, ..Self::default() };
            if about.typ != SheetType::WorkSheet || about.visible != SheetVisible::Visible {
                continue;
            }
            // Cells come one at a time, since a dense range could be 16,384 by a million.
            let mut cells = book.worksheet_cells_reader(&sheet.name)?;
            while let Some((cell, style)) = cells.next_cell_with_style_id()? {
                let format = cells.styles().get(style).and_then(|it| it.number_format.as_ref());
                let text = text_of(cell.get_value(), format.map_or("", |it| &it.format_code));
                let (row, column) = cell.get_position();
                sheet.put(row as usize, column as usize, text)?;
            }
            drop(cells);
            // A merged cell's value is that of each of its rows. It stays in its first column, since no
            // value is both a latitude and a longitude, and a title is not many headings.
            sheet.merged = book.merge_cells_by_sheet_name(&sheet.name)?;
            let mut covered = 0;
            for Dimensions { start, end } in sheet.merged.clone() {
                let text = sheet.text(start.0 as usize, start.1 as usize).to_owned();
                let mut rows = start.0 as usize + 1..sheet.cells.len().min(end.0 as usize + 1);
                covered += rows.len();
                check_cells(covered)?;
                rows.try_for_each(|row| sheet.put(row, start.1 as usize, text.clone()))?;
            }
            if sheet.width > 0 {
                return Ok(sheet);
            }
        }
        Err("the workbook has no sheet with data")?
    }

    /// Finds the header and the columns, and keeps as rows those below it.
    pub fn detect(&mut self, spec: &ReadSpec) -> Result<Schema, String> {
        let this = &*self;
        let filled = |from| (from..this.cells.len()).filter(|&row| !this.cells[row].is_empty());
        let line = |row| (0..this.width).map(move |column| this.text(row, column));
        // A header whose cells are merged over several rows ends with the last of them.
        let goes_on = |row| this.merged.iter().any(|it| (it.start.0..it.end.0).contains(&row));
        let lines = filled(0).take(SAMPLED_LINES).filter(|&row| !goes_on(row as u32));
        let lines = lines.map(|row| (row, line(row).map(String::from).collect::<Vec<_>>()));
        let (first, schema) = match find_header(lines, |it| &it.1, spec) {
            _ if spec.options.no_header => (0, numbered_schema(this.width, spec)?),
            None => return Err("no row can be the header; unmerge the first rows".into()),
            Some((_, (row, names))) => {
                let below = || filled(row + 1).take(SAMPLED_LINES);
                let sample = |column| below().map(move |row| this.text(row, column));
                let header_line = (filled(0).next() < Some(row)).then_some(row as u64 + 1);
                (row + 1, Schema { header_line, ..schema_under(names, sample, spec)? })
            }
        };
        // Users match answers to rows by position, so a blank row must get an answer too.
        let is_row = |&row: &usize| match this.cells[row].is_empty() {
            true => spec.content.keeps_every_row(),
            false => this.width == 1 || !line(row).eq(&schema.names),
        };
        self.rows = (first..this.cells.len()).filter(is_row).collect();
        Ok(schema)
    }

    fn put(&mut self, row: usize, column: usize, text: String) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        (self.width, self.text_bytes) = (self.width.max(column + 1), self.text_bytes + text.len());
        check_size("the sheet's text", self.text_bytes, MAX_UNPACKED_BYTES)?;
        let height = self.cells.len().max(row + 1);
        check_cells(height.saturating_mul(self.width))?;
        self.cells.resize(height, Vec::new());
        let cells = &mut self.cells[row];
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }

    fn text(&self, row: usize, column: usize) -> &str {
        self.cells.get(row).and_then(|cells| cells.get(column)).map_or("", String::as_str)
    }
}

impl Columns for Sheet {
    fn names(&self) -> Vec<String> {
        vec![String::new(); self.width]
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell(&self, column: usize, row: usize) -> &str {
        self.text(self.rows[row], column)
    }

    fn number(&self, row: usize) -> u64 {
        self.rows[row] as u64 + 1
    }
}

/// Opening a workbook loads its strings and styles whole. So each part is first measured, and by
/// unpacking it, since the sizes that an archive states may be false.
fn open(input: impl Read) -> Result<Xlsx<Cursor<Vec<u8>>>> {
    let no_workbook =
        |cause: XlsxError| format!("this zip archive is no xlsx workbook ({cause}): {ADVICE}");
    let (mut bytes, mut total) = (Vec::new(), 0);
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size("this zip archive", bytes.len(), MAX_FILE_BYTES)?;
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|it| no_workbook(it.into()))?;
    for index in 0..zip.len() {
        let Ok(part) = zip.by_index(index) else { continue };
        let (what, limit) = match part.name()?.to_lowercase() {
            name if name.ends_with("sharedstrings.xml") => ("its string table", MAX_FILE_BYTES),
            name if name.ends_with("styles.xml") => ("its table of styles", MAX_STYLE_BYTES),
            _ => ("the unpacked archive", MAX_UNPACKED_BYTES),
        };
        check_size(what, part.size().try_into()?, limit)?;
        let len = io::copy(&mut part.take(limit as u64 + 1), &mut io::sink())? as usize;
        total += len;
        check_size(what, len, limit)?;
        check_size("the unpacked archive", total, MAX_UNPACKED_BYTES)?;
    }
    Ok(Xlsx::new(zip.into_inner()).map_err(no_workbook)?)
}

fn check_cells(cells: usize) -> Result<()> {
    let refusal = || format!("the sheet is past the limit of {MAX_CELLS} cells: {ADVICE}");
    if cells > MAX_CELLS { Err(refusal().into()) } else { Ok(()) }
}

fn check_size(what: &str, bytes: usize, limit: usize) -> Result<()> {
    let refusal = || format!("{what} is past a workbook's limit of {} MiB: {ADVICE}", limit / MIB);
    if bytes > limit { Err(refusal().into()) } else { Ok(()) }
}

/// A number whose format shows another angle than its value comes out as text that is no position.
fn text_of(value: &DataRef<'_>, format: &str) -> String {
    let if_positive = format.split(';').next().unwrap_or_default();
    match value {
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        DataRef::DateTime(days) => {
            let seconds = (days.as_f64().abs() * 86_400.0).round() as u64;
            let sign = if days.as_f64() < 0.0 { "-" } else { "" };
            format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        DataRef::Float(number)
            if if_positive.contains(['°', 'º']) && if_positive.contains(['\'', '′', 'S', 'W']) =>
        {
            format!("{number} shown as {format}")
        }
        value => Data::from(value.clone()).to_string(),
    }
}
