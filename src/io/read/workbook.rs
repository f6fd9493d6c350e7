//! An xlsx workbook, as the CSV that a spreadsheet would save of its first sheet with any data.

use std::io::{Cursor, Read, Seek, Write};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::limits::{MAX_COLUMNS, MAX_SHEET_BYTES, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES, MIB};

const UNZIP: &str = "unzip it, and give the file inside";

/// The sheet's name, and its cells as a temporary CSV file.
pub(super) fn first_sheet(
    bytes: impl Read,
) -> Result<(String, std::fs::File), Box<dyn std::error::Error>> {
    let mut zip = Vec::new();
    if bytes.take(MAX_WORKBOOK_BYTES as u64 + 1).read_to_end(&mut zip)? > MAX_WORKBOOK_BYTES {
        let limit = MAX_WORKBOOK_BYTES / MIB;
        Err(format!("this zip archive is past a workbook's limit of {limit} MiB: {UNZIP}"))?;
    }
    let mut book = Xlsx::new(Cursor::new(zip)).map_err(|cause| {
        format!("this zip archive is no xlsx workbook ({cause}): {UNZIP}, or save the sheet as CSV")
    })?;
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        // Cells come one at a time, since a dense range could be 16,384 by a million.
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        let mut csv = std::io::BufWriter::new(tempfile::tempfile()?);
        let (mut at, mut len, mut width) = ((0, 0), 0, 0);
        while let Some(cell) = cells.next_cell()? {
            let ((row, column), text) = (cell.get_position(), text_of(cell.get_value()));
            if text.is_empty() {
                continue;
            }
            let is_next = len == 0 || (row, column) > at;
            if !is_next || row >= MAX_SHEET_ROWS || column as usize >= MAX_COLUMNS {
                Err("the sheet's cells are out of order, or outside any sheet")?;
            }
            let commas = if row > at.0 { column } else { column - at.1 };
            // Beside other columns, only a line with a delimiter is an empty row.
            let blank = if width > 0 { ",\n" } else { "\n" };
            let gap =
                (row > at.0).then(|| format!("\n{}", blank.repeat((row - at.0 - 1) as usize)));
            let (gap, commas) = (gap.unwrap_or_default(), ",".repeat(commas as usize));
            let field = format!("{gap}{commas}\"{}\"", text.replace('"', "\"\""));
            csv.write_all(field.as_bytes())?;
            (at, len, width) = ((row, column), len + field.len(), width.max(column));
            if len > MAX_SHEET_BYTES {
                Err(format!("the sheet is past the limit of {} MiB", MAX_SHEET_BYTES / MIB))?;
            }
        }
        if len > 0 {
            csv.write_all(b"\n")?;
            let mut csv = csv.into_inner()?;
            csv.rewind()?;
            return Ok((sheet.name, csv));
        }
    }
    Err("the workbook has no sheet with data")?
}

fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        value => calamine::Data::from(value.clone()).to_string(),
    }
}
