use std::borrow::Cow;

use super::{
    columns::Role,
    file::{InputFile, Records},
    json::plain,
    values::ITEM_END,
};
use crate::{LatLon, Post};

/// One row, borrowed from the [`Reader`](super::Reader). Values have no spaces around them, and
/// those that the [`Content`](super::Content) does not have are empty.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Row<'a> {
    /// Its number among all rows read, from 1.
    pub number: u64,
    /// Its id as written, or `None` if the file has no ids.
    pub id: Option<&'a str>,
    /// Who wrote it.
    pub author: Option<&'a str>,
    /// Where it is. A post always has one.
    pub location: Option<LatLon>,
    /// A post's text, or a place's name.
    pub text: &'a str,
    /// In a hierarchy, the place that this one lies in.
    pub parent: Option<&'a str>,
    /// In a gazetteer, the language of the translation.
    pub language: &'a str,
    /// In a gazetteer, the name in that language.
    pub translation: &'a str,
    pub(super) file: &'a InputFile,
}

/// A value of the input, for carrying through to an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field<'a> {
    /// A table's cell, or a JSON string.
    Text(Cow<'a, str>),
    /// Any other JSON value, as written.
    Json(&'a str),
}

impl<'a> Row<'a> {
    /// A photo's tags, or a gold name's accepted translations.
    pub fn list(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (values, options) = (&self.file.values, &self.file.wanted.options);
        let (list, separator) = match &values[Role::Tags] {
            tags if tags.is_empty() => (&values[Role::Accepted], None),
            tags => (tags, options.tag_separator),
        };
        let separator = if list.ends_with(ITEM_END) { ITEM_END } else { separator.unwrap_or('|') };
        list.split(separator).map(str::trim).filter(|item| !item.is_empty())
    }

    /// The row as a post, if it has a position.
    pub fn to_post(&self) -> Option<Post> {
        let author = self.author.map(str::to_owned);
        Some(Post { text: self.text.to_owned(), location: self.location?, author })
    }

    /// Visits all of the row's values with their names: each column of a table, each member of a
    /// JSON object, or each property of a GeoJSON feature.
    pub fn for_each_field(&self, mut visit: impl FnMut(&str, Field<'_>)) {
        self.visit_fields(|key, field| visit(&key, field));
    }

    pub(super) fn visit_fields(&self, mut visit: impl FnMut(Cow<'a, str>, Field<'a>)) {
        let InputFile { text, values, records, .. } = self.file;
        match records {
            Records::Table(table) => {
                let fields = table.fields(&text.window[values.start..]);
                fields.for_each(|(name, cell)| visit(name.into(), Field::Text(cell)));
            }
            Records::Memory(table) => {
                table
                    .fields()
                    .for_each(|(name, cell)| visit(name.into(), Field::Text(cell.into())));
            }
            Records::Json(_) => values.own_members().0.into_iter().for_each(|(key, value)| {
                visit(
                    key,
                    if value.starts_with('"') {
                        Field::Text(plain(value))
                    } else {
                        Field::Json(value)
                    },
                );
            }),
        }
    }
}

impl std::fmt::Debug for Row<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Row")
            .field("number", &self.number)
            .field("text", &self.text)
            .finish_non_exhaustive()
    }
}
