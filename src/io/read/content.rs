//! What a reader is asked to find: the kind of content, and the roles of its columns.

use super::options::ReadOptions;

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
    /// `name`, with optional `accepted` translations, `lat` and `lon`.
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
            Self::Names | Self::Gold | Self::Places | Self::Shapes => &[Role::Name],
            Self::Hierarchy => &[Role::Name, Role::Parent],
            Self::Gazetteer => &[Role::Name, Role::Language, Role::Translation],
        }
    }

    /// The columns that are read if they are there, apart from the position's.
    pub(super) fn optional(self) -> &'static [Role] {
        match self {
            Self::Posts | Self::Photos => &[Role::Id, Role::Author],
            Self::Texts | Self::Names | Self::Places | Self::Shapes => &[Role::Id],
            Self::Gold => &[Role::Accepted],
            Self::Hierarchy | Self::Gazetteer => &[],
        }
    }

    /// The column that makes a record a row.
    pub(super) fn main(self) -> Role {
        self.required()[0]
    }

    pub(super) fn has_positions(self) -> bool {
        !matches!(self, Self::Texts | Self::Hierarchy)
    }

    pub(super) fn needs_position(self) -> bool {
        matches!(self, Self::Posts | Self::Places)
    }

    /// Whether the output has a row for each input row, even for an unusable one.
    pub(super) fn keeps_every_row(self) -> bool {
        matches!(self, Self::Texts | Self::Names)
    }

    /// Whether each row names a place. People often type such lists, and a place may be an area.
    pub(super) fn lists_places(self) -> bool {
        self.main() == Role::Name
    }

    /// Whether an option can name the column for `role`. The options are for a command's main input,
    /// but `name_column` is also for the places that it reads beside that.
    pub(super) fn has_option_for(self, role: Role) -> bool {
        match self {
            Self::Hierarchy | Self::Gazetteer => false,
            Self::Places => role == Role::Name,
            _ => role != Role::Accepted,
        }
    }
}

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Text,
    Tags,
    Name,
    Parent,
    Language,
    Translation,
    Accepted,
    Id,
    Author,
    Lat,
    Lon,
    /// The hemisphere of a latitude that has no sign, as EXIF keeps it.
    NorthSouth,
    EastWest,
    Point,
}

impl Role {
    pub const COUNT: usize = Self::Point as usize + 1;

    /// The role's name in messages, which is also the plainest heading for it.
    pub fn noun(self) -> &'static str {
        #[rustfmt::skip]
        const NOUNS: [&str; Role::COUNT] = [
            "text", "tags", "name", "parent", "lang", "translation", "accepted", "id", "author",
            "lat", "lon", "north or south", "east or west", "point",
        ];
        NOUNS[self as usize]
    }

    pub fn is_position(self) -> bool {
        self >= Self::Lat
    }
}

/// Everything that the caller has said about the input.
#[derive(Clone)]
pub(super) struct ReadSpec {
    pub content: Content,
    pub options: ReadOptions,
}

impl ReadSpec {
    /// The roles to fill. An option for one form of position rules out the other.
    pub fn roles(&self) -> impl Iterator<Item = Role> + use<> {
        use Role::{EastWest, Lat, Lon, NorthSouth, Point};
        let is_named = |role| self.named_column(role).is_some();
        let position: &[Role] = match self.content.has_positions() {
            false => &[],
            true if is_named(Lat) || is_named(Lon) => &[Lat, Lon, NorthSouth, EastWest],
            true if is_named(Point) => &[Point],
            true => &[Lat, Lon, NorthSouth, EastWest, Point],
        };
        self.content.required().iter().chain(self.content.optional()).chain(position).copied()
    }

    /// The column that an option gives for `role`.
    pub fn named_column(&self, role: Role) -> Option<&str> {
        let options = &self.options;
        match role {
            Role::Text => options.text_column.as_deref(),
            Role::Tags => options.tags_column.as_deref(),
            Role::Name => options.name_column.as_deref(),
            Role::Id => options.id_column.as_deref(),
            Role::Author => options.author_column.as_deref(),
            Role::Lat => options.lat_column.as_deref(),
            Role::Lon => options.lon_column.as_deref(),
            Role::Point => options.point_column.as_deref(),
            _ => None,
        }
    }

    /// Whether an option names a column of the position.
    pub fn names_position(&self) -> bool {
        self.roles().any(|role| role.is_position() && self.named_column(role).is_some())
    }
}
