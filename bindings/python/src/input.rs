//! Files or a table, as the package's `Input` describes them, through the library's reader.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use geolect::{
    Bounds, Result,
    io::{Columns, Content, ReadOptions, Reader},
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use crate::{
    errors::exception,
    strings::{Strings, not_utf8},
    watch::Watch,
};

#[derive(FromPyObject)]
pub struct Input {
    name: String,
    /// If there are none, it is a table.
    paths: Vec<PathBuf>,
    headings: Vec<String>,
    rows: usize,
    /// Gives the table's column of a number.
    column: Py<PyAny>,
    /// Takes the account, and the number of rows that were skipped.
    log_account: Py<PyAny>,
    options: Py<PyDict>,
}

impl Input {
    /// Reads all the rows with a method of [`Reader`], such as `Reader::posts`.
    pub fn read<T>(
        self,
        watch: &Watch,
        content: Content,
        collect: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        let Self { name, paths, headings, rows, column, log_account, options } = self;
        let options = watch.attach(move |py| read_options(options.bind(py)))?;
        let reader = if paths.is_empty() {
            let loaded = headings.iter().map(|_| OnceLock::new()).collect();
            let (column, watch) = (Arc::new(column), watch.clone());
            let table = Table { name: name.clone(), headings, rows, column, loaded, watch };
            Reader::of_columns(name, table, content, &options)
        } else {
            Reader::open(paths, content, &options)
        };
        let mut reader = reader?.on_progress(watch.callback());
        let all = collect(&mut reader)?;
        let account = reader.account();
        let keeps_every_row = matches!(content, Content::Texts | Content::Names);
        let skipped = if keeps_every_row { 0 } else { account.read() - account.used() };
        watch.attach(move |py| log_account.call1(py, (account.to_string(), skipped)).map(drop))?;
        Ok(all)
    }
}

/// A column is converted when it is first read, so one that is not used costs nothing and cannot fail.
struct Table {
    name: String,
    headings: Vec<String>,
    rows: usize,
    column: Arc<Py<PyAny>>,
    loaded: Vec<OnceLock<Option<Strings>>>,
    watch: Watch,
}

impl Columns for Table {
    fn names(&self) -> Vec<String> {
        self.headings.clone()
    }

    fn rows(&self) -> usize {
        self.rows
    }

    /// After a failure the cell is empty, and the watch cancels the work.
    fn cell(&self, column: usize, row: usize) -> &str {
        let load = || {
            let load = self.column.clone();
            self.watch.attach(move |py| load.call1(py, (column,))?.extract(py)).ok()
        };
        let Some(strings) = self.loaded[column].get_or_init(load) else { return "" };
        let refuse = || {
            let error = not_utf8(&self.name, row);
            self.watch.attach(|_| Err(exception(error))).ok()
        };
        strings.get(row).or_else(refuse).unwrap_or_default()
    }
}

fn read_options(given: &Bound<'_, PyDict>) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    for (name, value) in given.iter().filter(|(_, value)| !value.is_none()) {
        let text = value.str()?.extract::<String>()?;
        match name.extract()? {
            "text_column" => options.text_column = Some(text),
            "tags_column" => options.tags_column = Some(text),
            "name_column" => options.name_column = Some(text),
            "lat_column" => options.lat_column = Some(text),
            "lon_column" => options.lon_column = Some(text),
            "point_column" => options.point_column = Some(text),
            "author_column" => options.author_column = Some(text),
            "id_column" => options.id_column = Some(text),
            "point_order" => options.point_order = Some(text.parse().map_err(exception)?),
            "tag_separator" => options.tag_separator = value.extract()?,
            "no_header" => options.no_header = value.extract()?,
            "delimiter" => options.delimiter = value.extract()?,
            "quote" => options.quote = Some(text.parse().map_err(exception)?),
            "encoding" => options.encoding = text.parse().map_err(exception)?,
            "layout" => options.layout = Some(text.parse().map_err(exception)?),
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
        }
    }
    Ok(options)
}

/// From west, south, east and north, the order of GeoPandas's `total_bounds`.
pub fn bounds([west, south, east, north]: [f64; 4]) -> Result<Bounds> {
    Bounds::from_west_south_east_north(west, south, east, north)
}
