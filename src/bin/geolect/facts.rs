//! Results for people to read: labelled lines, tables, and numbers with their units.

use std::fmt::{self, Display};

/// Lines of `label  value`, with the values aligned.
#[derive(Default)]
pub struct Facts(Vec<(String, String)>);

impl Facts {
    pub fn add(&mut self, label: impl Display, value: impl Display) -> &mut Self {
        self.0.push((label.to_string(), value.to_string()));
        self
    }

    pub fn lines(&self) -> &[(String, String)] {
        &self.0
    }
}

impl Display for Facts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|(label, _)| label.len()).max().unwrap_or_default();
        self.0.iter().try_for_each(|(label, value)| writeln!(out, "{label:width$}  {value}"))
    }
}

/// Rows of cells. The first column is aligned left, and the others right.
#[derive(Default)]
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn add(
        &mut self,
        label: impl Display,
        cells: impl IntoIterator<Item = impl Display>,
    ) -> &mut Self {
        let cells = cells.into_iter().map(|cell| cell.to_string());
        self.0.push([label.to_string()].into_iter().chain(cells).collect());
        self
    }

    pub fn rows(&self) -> &[Vec<String>] {
        &self.0
    }
}

impl Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            let cells = self.0.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or_default()
        };
        let widths: Vec<usize> =
            (0..self.0.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
        self.0.iter().try_for_each(|row| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                if column == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") }
            });
            writeln!(out, "{}", cells.collect::<String>().trim_end())
        })
    }
}

/// With about three significant digits.
pub fn km(km: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| km < bound).count();
    format!("{km:.decimals$} km")
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn size(bytes: usize) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
