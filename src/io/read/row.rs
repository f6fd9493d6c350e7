//! The public view of a reader's latest row.

use super::{
    content::{Content, Role},
    file::InputFile,
    places,
    record::{Field, ITEM_END},
};
use crate::{LatLon, Place, Post};

/// One row, borrowed from the [`Reader`](super::Reader). Its values have no spaces around them, and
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

impl<'a> Row<'a> {
    /// The latest row of `file`, given the number of rows in earlier files.
    #[inline]
    pub(super) fn of(file: &'a InputFile, rows_before: u64) -> Self {
        let value = |role| file.record[role].as_str();
        let if_any = |role| Some(value(role)).filter(|value| !value.is_empty());
        Self {
            number: rows_before + file.account.read(),
            id: if_any(Role::Id).or_else(|| file.schema.has(Role::Id).then_some("")),
            author: if_any(Role::Author),
            location: file.location,
            text: match file.schema.spec.content {
                Content::Texts => value(Role::Text),
                content if content.lists_places() => value(Role::Name),
                _ => value(Role::Text).trim_start(),
            },
            parent: if_any(Role::Parent),
            language: value(Role::Language),
            translation: value(Role::Translation),
            file,
        }
    }

    /// A photo's tags, or a gold name's accepted translations.
    pub fn list(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (record, options) = (&self.file.record, &self.file.schema.spec.options);
        let (list, separator) = match &record[Role::Tags] {
            tags if tags.is_empty() => (&record[Role::Accepted], None),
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

    /// The row as a place, if it has a position.
    pub fn to_place(&self) -> Option<Place> {
        places::place(self.text, self.file)
    }

    /// Visits all of the row's values with their names: each column of a table, each member of a
    /// JSON object, or each property of a GeoJSON feature.
    pub fn for_each_field(&self, mut visit: impl FnMut(&str, Field<'_>)) {
        self.file.visit_fields(|key, field| visit(&key, field));
    }

    /// The row's geometry as it was written, if that is a GeoJSON feature's.
    pub(in crate::io) fn geojson_geometry(&self) -> Option<&str> {
        let cell = self.file.record[Role::Point].as_str();
        (self.file.is_geojson() && cell.contains("Polygon\"")).then_some(cell)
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
