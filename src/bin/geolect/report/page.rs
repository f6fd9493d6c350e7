//! The parts that every report is made of. `html!` escapes all that is put into it.

use std::path::Path;

use geolect::io::figures::words::one_line;
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use crate::{
    facts::{Facts, TextTable},
    output::is_standard_stream,
};

/// Tells the browser to run and fetch nothing, whatever the page holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub fn page(title: &str, lede: Markup, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { h1 { (title) } p { (lede) } }
                main { (body) }
                footer { "Made by geolect " (env!("CARGO_PKG_VERSION")) "." }
            }
        }
    };
    page.into_string() + "\n"
}

/// Without their folders, since a report gets passed around.
pub fn file_names(paths: &[impl AsRef<Path>]) -> String {
    const MOST: usize = 3;
    let name = |path: &Path| match path.file_name() {
        Some(name) if !is_standard_stream(path) => one_line(&name.to_string_lossy()),
        _ => "standard input".to_owned(),
    };
    let names: Vec<_> = paths.iter().take(MOST).map(|path| name(path.as_ref())).collect();
    match paths.len().saturating_sub(MOST) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

/// A headline figure, with what to compare it to.
pub fn tile(name: &str, value: impl Render, note: impl Render) -> Markup {
    html! { div { dt { (name) } dd.value { (value) } dd { (note) } } }
}

pub fn figure(title: &str, content: impl Render, caption: impl Render) -> Markup {
    html! { figure { h3 { (title) } (content) figcaption { (caption) } } }
}

/// The first row holds the columns' headings, and so does any that follows a blank row.
impl Render for TextTable {
    fn render(&self) -> Markup {
        let parts = self.0.split(|row| row.iter().all(String::is_empty));
        html! {
            div.scroll { table {
                @for (headings, rows) in parts.filter_map(<[_]>::split_first) {
                    tr { @for heading in headings { th scope="col" { (heading) } } }
                    @for (name, cells) in rows.iter().filter_map(|row| row.split_first()) {
                        tr { th scope="row" { (name) } @for cell in cells { td { (cell) } } }
                    }
                }
            } }
        }
    }
}

impl Render for Facts {
    fn render(&self) -> Markup {
        html! { dl.facts { @for (label, value) in &self.0 { dt { (label) } dd { (value) } } } }
    }
}
