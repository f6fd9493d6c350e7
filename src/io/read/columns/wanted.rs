//! The columns that a reader looks for, and the options that name them.

use super::{Heading, Role};
use crate::io::read::{Content, ReadOptions};

/// Longer cells are data, and not worth comparing with the usual names.
const MAX_HEADING_BYTES: usize = 200;

#[derive(Clone)]
pub(in crate::io) struct Wanted {
    pub content: Content,
    pub options: ReadOptions,
}

impl Wanted {
    /// The roles to fill. An option for one form of position rules out the other, and one for
    /// the text rules out a fuller text.
    pub fn roles(&self) -> impl Iterator<Item = Role> + use<> {
        let has_pair = self.request(Role::Lat).or(self.request(Role::Lon)).is_some();
        let position: &[Role] = match (has_pair, self.request(Role::Point)) {
            _ if !self.content.has_positions() => &[],
            (true, _) => &[Role::Lat, Role::Lon],
            (false, Some(_)) => &[Role::Point],
            (false, None) => &[Role::Lat, Role::Lon, Role::Point],
        };
        let has_text = self.request(Role::Text).is_some();
        let roles = self.content.required().iter().chain(self.content.optional()).chain(position);
        roles.copied().filter(move |&role| !(has_text && role == Role::FullText))
    }

    /// The column that an option gives for `role`.
    pub fn request(&self, role: Role) -> Option<&str> {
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

    pub fn requests_position(&self) -> bool {
        self.roles().any(|role| role.is_position() && self.request(role).is_some())
    }

    /// Whether a column of this name could play any role.
    pub fn knows(&self, name: &str) -> bool {
        if name.len() > MAX_HEADING_BYTES {
            return false;
        }
        let heading = Heading::new(name);
        heading.key == AIRBNB_MARK
            || self.roles().any(|role| {
                heading.rank(role).is_some()
                    || self.request(role).is_some_and(|request| heading.answers(request))
            })
    }
}

/// The column that marks Inside Airbnb's listings, whose text is their `name`.
pub(super) const AIRBNB_MARK: &str = "hostid";

impl Heading {
    /// Whether an option's value names this column. A feature's properties are columns as they are.
    pub(super) fn answers(&self, request: &str) -> bool {
        let names = [Some(request), request.strip_prefix("properties.")];
        names
            .into_iter()
            .flatten()
            .any(|name| !self.key.is_empty() && Self::new(name).key == self.key)
    }
}

impl Role {
    pub fn is_position(self) -> bool {
        matches!(self, Self::Lat | Self::Lon | Self::Point)
    }

    /// The column's name in messages, which is also its plainest spelling.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Text | Self::FullText => "text",
            Self::Tags => "tags",
            Self::Name => "name",
            Self::Parent => "parent",
            Self::Language => "lang",
            Self::Translation => "translation",
            Self::Accepted => "accepted",
            Self::Id => "id",
            Self::Author => "author",
            Self::Lat => "lat",
            Self::Lon => "lon",
            Self::Point => "point",
        }
    }

    /// How a user settles which column this is.
    pub(super) fn remedy(self, content: Content) -> String {
        let noun = self.noun();
        if self == Self::Accepted || !content.takes_column_options() {
            format!("give one column the heading {noun:?}")
        } else if matches!(self, Self::Lat | Self::Lon) {
            "name the position with `lat_column` and `lon_column`, or `point_column`".to_owned()
        } else {
            format!("name it with `{noun}_column`")
        }
    }
}
