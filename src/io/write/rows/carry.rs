//! The input's own columns, after the answer's.

use hashbrown::{HashMap, HashSet};

use super::value::{csv_text, json_text};
use crate::io::{Field, Reader, Row};

/// The CSV column for members of a JSON record that the first record did not have.
const OTHERS: &str = "other_fields";

pub struct Carried {
    /// The names in the output, by the place of the field in the input.
    pub names: Vec<String>,
    /// For JSON input, whose records need not have the same keys in the same order.
    place_of: Option<HashMap<String, usize>>,
    /// In lower case, as GIS programs and databases ignore case.
    taken: HashSet<String>,
}

impl Carried {
    pub fn new(own: &[&str], reader: &Reader) -> Self {
        let mut input = reader.field_names().to_vec();
        let place_of = reader.is_json().then(|| input.iter().cloned().zip(0..).collect());
        input.extend(reader.is_json().then(|| OTHERS.to_owned()));
        let mut taken: HashSet<String> = own.iter().map(|name| name.to_lowercase()).collect();
        let mut names = Vec::new();
        for (name, number) in input.into_iter().zip(1..) {
            let name = if name.is_empty() { format!("column {number}") } else { name };
            names.push(unused(&name, &taken, number));
            taken.insert(names[names.len() - 1].to_lowercase());
        }
        Self { names, place_of, taken }
    }

    pub fn write_csv(&self, row: &Row<'_>, raw: bool, out: &mut Vec<u8>) {
        let mut written = 0;
        let mut write = |text: &str| {
            out.push(b',');
            csv_text(out, text, raw);
            written += 1;
        };
        match &self.place_of {
            None => row.for_each_field(|_, field| write(plain(&field))),
            Some(place_of) => self.arrange(row, place_of).iter().for_each(|text| write(text)),
        }
        out.resize(out.len() + self.names.len() - written, b',');
    }

    pub fn write_json(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        let mut next = 0..;
        row.for_each_field(|key, field| {
            match self.place_of.as_ref().map_or(next.next(), |place_of| place_of.get(key).copied())
            {
                Some(place) => member(out, &self.names[place], &field),
                None => member(out, &unused(key, &self.taken, 0), &field),
            }
        });
    }

    /// A JSON record's values in the order of the columns, with any others as an object in the last.
    fn arrange(&self, row: &Row<'_>, place_of: &HashMap<String, usize>) -> Vec<String> {
        let mut cells = vec![String::new(); self.names.len() - 1];
        let mut others = Vec::new();
        row.for_each_field(|key, field| match place_of.get(key) {
            Some(&place) => plain(&field).clone_into(&mut cells[place]),
            None => member(&mut others, key, &field),
        });
        cells.push(
            others
                .get(1..)
                .map_or(String::new(), |all| format!("{{{}}}", String::from_utf8_lossy(all))),
        );
        cells
    }
}

/// `name`, with `input_` before it if it is taken, and the column's number after it if that is too.
fn unused(name: &str, taken: &HashSet<String>, number: usize) -> String {
    let is_free = |name: &String| !taken.contains(&name.to_lowercase());
    let numbered = (number..).map(|number| format!("input_{name}_{number}"));
    let prefixed = ["", "input_", "input_input_"].map(|prefix| format!("{prefix}{name}"));
    prefixed.into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

fn plain<'a>(field: &'a Field<'_>) -> &'a str {
    match field {
        Field::Text(text) => text,
        Field::Json("null") => "",
        Field::Json(json) => json,
    }
}

/// Writes a comma and an object's member, on one line.
fn member(out: &mut Vec<u8>, key: &str, field: &Field<'_>) {
    out.push(b',');
    json_text(out, key);
    out.push(b':');
    match field {
        Field::Text(text) => json_text(out, text),
        Field::Json(json) => {
            json.split(['\n', '\r']).for_each(|line| out.extend(line.trim_ascii().bytes()))
        }
    }
}
