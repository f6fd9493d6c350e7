//! Results for people to read: labelled lines, tables, and numbers with their units.

use std::fmt::{self, Display};

use clap::{Args, ValueEnum};
pub use geolect::io::figures::words::km;

/// The option of every command that prints facts.
#[derive(Args)]
pub struct FormatArgs {
    /// `json` gives the same facts as one object, for programs
    #[arg(long, ignore_case = true, default_value = "text")]
    format: FactsFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum FactsFormat {
    Text,
    Json,
}

impl FormatArgs {
    pub fn choose(&self, text: impl Display, json: String) -> String {
        match self.format {
            FactsFormat::Text => text.to_string(),
            FactsFormat::Json => json,
        }
    }
}

/// Lines of `label  value`, with the values aligned.
#[derive(Default)]
pub struct Facts(pub Vec<(String, String)>);

impl Facts {
    pub fn add(&mut self, label: impl Display, value: impl Display) -> &mut Self {
        self.0.push((label.to_string(), value.to_string()));
        self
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
pub struct TextTable(pub Vec<Vec<String>>);

impl TextTable {
    pub fn add(
        &mut self,
        label: impl Display,
        cells: impl IntoIterator<Item: Display>,
    ) -> &mut Self {
        let cells = cells.into_iter().map(|cell| cell.to_string());
        self.0.push([label.to_string()].into_iter().chain(cells).collect());
        self
    }
}

impl Display for TextTable {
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
