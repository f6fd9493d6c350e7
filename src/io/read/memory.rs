//! A table that the caller holds in memory, such as a data frame.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use super::{
    columns::{Claim, Wanted},
    services::Service,
    source::Text,
    table::{SAMPLED_LINES, choose_columns},
    values::{Found, Values},
};
use crate::Result;

/// A few milliseconds of reading.
const ROWS_PER_REPORT: usize = 4096;

/// A table in memory, for [`Reader::of_columns`](super::Reader::of_columns).
///
/// ```
/// use geolect::io::{Columns, Content, ReadOptions, Reader};
///
/// struct Posts(Vec<[&'static str; 3]>);
///
/// impl Columns for Posts {
///     fn names(&self) -> Vec<String> {
///         ["Caption", "Y", "X"].map(String::from).into()
///     }
///     fn rows(&self) -> usize {
///         self.0.len()
///     }
///     fn cell(&self, column: usize, row: usize) -> &str {
///         self.0[row][column]
///     }
/// }
///
/// let table = Posts(vec![["Sunset on the pier", "50.8159", "-0.1372"]]);
/// let mut reader = Reader::of_columns("posts", table, Content::Posts, &ReadOptions::default())?;
/// assert_eq!(reader.posts()?[0].location.lat(), 50.8159);
/// # Ok::<(), geolect::Error>(())
/// ```
pub trait Columns: Send {
    /// The columns' headings.
    fn names(&self) -> Vec<String>;

    /// The number of rows.
    fn rows(&self) -> usize;

    /// A cell as a CSV file would have it: empty for no value, a list as JSON, and a shape as WKT or
    /// GeoJSON. Both numbers are from 0. A column is asked for only if it may be used.
    fn cell(&self, column: usize, row: usize) -> &str;
}

pub(super) struct Memory {
    pub names: Vec<String>,
    pub taken: Vec<Claim>,
    /// The column of each claim that is taken.
    columns: Vec<usize>,
    table: Box<dyn Columns>,
    service: &'static Service,
    rows_read: usize,
    reported_rows: Arc<AtomicU64>,
}

impl Memory {
    pub fn open(
        table: Box<dyn Columns>,
        text: &Text,
        wanted: &Wanted,
        reported_rows: Arc<AtomicU64>,
    ) -> Result<Self> {
        let names = table.names();
        let service = Service::of_header(&names);
        let (cells, sampled) = (&*table, table.rows().min(SAMPLED_LINES));
        let sample = |column| (0..sampled).map(move |row| cells.cell(column, row));
        let (taken, columns) =
            choose_columns(&names, service, wanted, sample).map_err(|reason| text.error(reason))?;
        Ok(Self { names, taken, columns, table, service, rows_read: 0, reported_rows })
    }

    pub fn next(&mut self, text: &mut Text, values: &mut Values, wanted: &Wanted) -> Found {
        let row = self.rows_read;
        if row >= self.table.rows() {
            return Found::Nothing;
        }
        if row.is_multiple_of(ROWS_PER_REPORT) {
            self.reported_rows.store(row as u64, Ordering::Relaxed);
        }
        text.move_to_row(row);
        values.reset(0);
        for (claim, &column) in self.taken.iter().zip(&self.columns) {
            values.offer(claim, self.table.cell(column, row));
        }
        (self.service.mend)(values, &wanted.options);
        self.rows_read += 1;
        Found::Record
    }

    /// The cells of the latest row, and their names.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let cell = |column| self.table.cell(column, self.rows_read - 1);
        self.names.iter().enumerate().map(move |(column, name)| (name.as_str(), cell(column)))
    }
}
