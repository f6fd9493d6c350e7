use super::{
    columns::Role,
    limits::{MAX_FEATURE_BYTES, MAX_RECORD_BYTES},
};

/// What a file holds, which decides the columns that it needs and the rows that are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// `text`, `lat` and `lon`, with optional `id` and `author`.
    Posts,
    /// Posts to be located: `text`, with an optional `id`. No row is skipped.
    Texts,
    /// `tags`, with optional `id`, `author`, `lat` and `lon`.
    Photos,
    /// `name`, with optional `id`, `lat` and `lon`. No row is skipped.
    Names,
    /// `name` and `parent`, which is empty for a root.
    Hierarchy,
    /// `name`, `lang` and `translation`, with optional `lat` and `lon`.
    Gazetteer,
    /// `name` and its `accepted` translations, with optional `lat` and `lon`.
    Gold,
    /// `name`, `lat` and `lon`, with optional `alternate_names`, `kind`, `population` and
    /// `extent_km`; or a GeoNames dump, or OpenStreetMap's tags. See [`Row::to_place`](super::Row::to_place).
    Places,
    /// Lines or polygons, as GeoJSON or in a column of WKT, with an optional `name`.
    Shapes,
}

impl Content {
    /// The columns that a file must have, the main one first.
    pub(super) fn required(self) -> &'static [Role] {
        match self {
            Self::Posts | Self::Texts => &[Role::Text],
            Self::Photos => &[Role::Tags],
            Self::Names | Self::Places | Self::Shapes => &[Role::Name],
            Self::Hierarchy => &[Role::Name, Role::Parent],
            Self::Gazetteer => &[Role::Name, Role::Language, Role::Translation],
            Self::Gold => &[Role::Name, Role::Accepted],
        }
    }

    /// The columns that are read if they are there, apart from the position's.
    pub(super) fn optional(self) -> &'static [Role] {
        match self {
            Self::Posts | Self::Photos => &[Role::Id, Role::Author],
            Self::Texts | Self::Names | Self::Places | Self::Shapes => &[Role::Id],
            Self::Hierarchy | Self::Gazetteer | Self::Gold => &[],
        }
    }

    pub(super) fn main(self) -> Role {
        self.required()[0]
    }

    /// Whether a file, or a row, may lack even the main column.
    pub(super) fn may_be_nameless(self) -> bool {
        self == Self::Shapes
    }

    pub(super) fn has_positions(self) -> bool {
        !matches!(self, Self::Texts | Self::Hierarchy)
    }

    pub(super) fn needs_position(self) -> bool {
        matches!(self, Self::Posts | Self::Places)
    }

    /// Whether each row is a question, which must get its row in the output.
    pub(super) fn keeps_every_row(self) -> bool {
        matches!(self, Self::Texts | Self::Names)
    }

    /// Whether rows name places. Such lists are often typed, and their places may be areas.
    pub(super) fn lists_places(self) -> bool {
        self.main() == Role::Name
    }

    /// Hierarchies and gazetteers are read beside another file, which the command's options are for.
    pub(super) fn takes_column_options(self) -> bool {
        !matches!(self, Self::Hierarchy | Self::Gazetteer | Self::Places)
    }

    pub(super) fn max_record_bytes(self) -> usize {
        if matches!(self, Self::Names | Self::Places | Self::Shapes) {
            MAX_FEATURE_BYTES
        } else {
            MAX_RECORD_BYTES
        }
    }
}
