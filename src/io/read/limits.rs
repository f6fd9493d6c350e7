//! What a reader refuses, so that no file can take unbounded memory. docs/input-files.md lists them.

pub(super) const MIB: usize = 1 << 20;

/// A field that geolect uses. The longest posts are under a tenth of this.
pub(super) const MAX_FIELD_BYTES: usize = MIB;
/// A line or JSON record. A full page of Twitter's API is about 3 MiB.
pub(super) const MAX_RECORD_BYTES: usize = 16 * MIB;
/// A record in a file of names, where one feature may hold a country's whole coastline.
pub(super) const MAX_FEATURE_BYTES: usize = 256 * MIB;
/// As many as a spreadsheet has.
pub(super) const MAX_COLUMNS: usize = 16_384;
/// Lists and wrappers around the records. Real exports have a few.
pub(super) const MAX_JSON_DEPTH: usize = 100;
/// An xlsx file, which is held in memory. A full sheet of posts takes about 100 MiB.
#[cfg(feature = "xlsx")]
pub(super) const MAX_WORKBOOK_BYTES: usize = 256 * MIB;
/// Its sheet, as CSV in a temporary file.
#[cfg(feature = "xlsx")]
pub(super) const MAX_SHEET_BYTES: usize = 1024 * MIB;
/// As many as a spreadsheet has.
#[cfg(feature = "xlsx")]
pub(super) const MAX_SHEET_ROWS: u32 = 1 << 20;
