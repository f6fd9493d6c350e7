//! The roles that a reader wants filled, and the claim that each column has to one.

use super::{Role, heading::Heading, role::PLAIN_TEXT_TIER};
use crate::io::read::{Content, ReadOptions, position::OrderHints, services::Service};

/// Longer cells are data, and not worth comparing with the usual names.
pub(in crate::io) const MAX_HEADING_BYTES: usize = 200;

#[derive(Clone)]
pub(in crate::io) struct Wanted {
    pub content: Content,
    pub options: ReadOptions,
}

/// Why a column may play a role. The lower, the likelier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::io) enum Rank {
    /// An option gives its name as written, its name loosely, or its number.
    Requested(u8),
    /// The service that made the file has it there, by its place in the service's list.
    Service(usize),
    /// Its name is in this tier, and perhaps inside a wrapper such as `properties`.
    Usual { tier: usize, is_wrapped: bool },
}

#[derive(Clone)]
pub(in crate::io) struct Claim {
    pub name: String,
    pub role: Role,
    pub rank: Rank,
    /// For half a position: what the other half's name must share.
    pub stem: String,
    /// Whether the name is too weak to count without values that fit.
    pub must_fit: bool,
    pub order: OrderHints,
}

impl Rank {
    /// The worst rank of the role's plain name.
    pub fn plain(role: Role) -> Self {
        Self::Usual { tier: if role == Role::Text { PLAIN_TEXT_TIER } else { 0 }, is_wrapped: true }
    }

    pub fn is_numbered(self) -> bool {
        self == Self::Requested(2)
    }

    pub fn is_requested(self) -> bool {
        matches!(self, Self::Requested(_))
    }
}

impl Wanted {
    /// The roles to fill. An option for one form of position rules out the other.
    pub fn roles(&self) -> impl Iterator<Item = Role> + use<> {
        use Role::{EastWest, Lat, Lon, NorthSouth, Point};
        let position: &[Role] = match (self.request(Lat).or(self.request(Lon)), self.request(Point))
        {
            _ if !self.content.has_positions() => &[],
            (Some(_), _) => &[Lat, Lon, NorthSouth, EastWest],
            (None, Some(_)) => &[Point],
            (None, None) => &[Lat, Lon, NorthSouth, EastWest, Point],
        };
        self.content.required().iter().chain(self.content.optional()).chain(position).copied()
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

    /// The claims of the column `name`, which is `bare` without the wrappers around it, and in a
    /// table has a `number`. Only options can give a column several.
    pub fn claims(
        &self,
        name: &str,
        bare: &str,
        number: Option<usize>,
        service: &Service,
    ) -> Vec<Claim> {
        if name.len() > MAX_HEADING_BYTES {
            return Vec::new();
        }
        let headings = [Heading::new(bare), Heading::new(name)];
        let axis = headings[0].axis();
        let claim = |role, rank| Claim {
            name: name.to_owned(),
            role,
            rank,
            stem: axis.as_ref().map_or(String::new(), |axis| axis.stem.clone()),
            must_fit: matches!(rank, Rank::Usual { tier, .. } if role == Role::Point || (role.is_position() && tier == 1)),
            order: OrderHints {
                by_option: self.options.point_order,
                by_name: headings[0].point_order(),
                may_bend_geojson: matches!(headings[0].key.as_str(), "geo" | "place"),
            },
        };
        let requested = self.roles().filter_map(|role| {
            let (request, key) = self.request(role).map(|it| (it, Heading::new(it).key))?;
            let is_loosely = !key.is_empty() && headings.iter().any(|heading| heading.key == key);
            let is_numbered = number.is_some() && request.parse().ok() == number;
            let way = [request == name, is_loosely, is_numbered].iter().position(|&is_so| is_so)?;
            Some(claim(role, Rank::Requested(way as u8)))
        });
        let mut claims: Vec<Claim> = requested.collect();
        if !claims.is_empty() || service.ignores(bare) {
            return claims;
        }
        let usual = |role| match &axis {
            Some(axis) if axis.role == role => {
                Some(usize::from(!axis.stem.is_empty()) + usize::from(axis.is_x_or_y))
            }
            // `user.name` is for display, where `user_name` is a login.
            _ if role == Role::Author && bare.ends_with(".name") => {
                headings[0].tier(role).map(|_| role.tiers().len())
            }
            _ => headings.iter().filter_map(|heading| heading.tier(role)).min(),
        };
        claims.extend(self.roles().filter(|&role| self.request(role).is_none()).find_map(|role| {
            let by_name = || Some(Rank::Usual { tier: usual(role)?, is_wrapped: bare != name });
            Some(claim(role, service.place_of(role, bare).map(Rank::Service).or_else(by_name)?))
        }));
        claims
    }
}
