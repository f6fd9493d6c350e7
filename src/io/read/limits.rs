//! What a reader refuses, so that no file can take unbounded memory. docs/input-files.md lists them,
//! with those of workbooks.

pub(super) const MIB: usize = 1 << 20;

/// A field that geolect uses. The longest posts are under a tenth of this.
pub(super) const MAX_FIELD_BYTES: usize = MIB;
/// A line or JSON record. A full page of Twitter's API is about 3 MiB.
pub(super) const MAX_RECORD_BYTES: usize = 16 * MIB;
/// A record in a file of names, where one feature may hold a country's whole coastline. Also a JSON
/// table that is written column by column.
pub(super) const MAX_FEATURE_BYTES: usize = 256 * MIB;
/// As many as a spreadsheet has.
pub(super) const MAX_COLUMNS: usize = 16_384;
/// Lists and wrappers around the records. Real exports have a few.
pub(super) const MAX_JSON_DEPTH: usize = 100;
