//! Which column plays which role.

mod spellings;
mod wanted;

pub(super) use spellings::{Heading, ROLES, Role};
use wanted::AIRBNB_MARK;
pub(super) use wanted::Wanted;

use super::{Content, PointOrder, record::excerpt};

/// Enough to recognise a file by, in a message.
const LISTED_COLUMNS: usize = 30;

#[derive(Clone, Default)]
pub(super) struct Columns {
    pub names: Vec<String>,
    /// The order of the point column, from the option or the column's name.
    pub point_order: Option<PointOrder>,
    /// Whether the point column is `geo`, where Twitter writes GeoJSON with the latitude first.
    pub point_is_geo: bool,
    by_role: [Option<usize>; ROLES],
}

impl Columns {
    /// Gives each role its column, if it has one. Fails where two are equally likely.
    pub fn assign(names: Vec<String>, wanted: &Wanted, by_number: bool) -> Result<Self, String> {
        let headings: Vec<Heading> = names.iter().map(|name| Heading::new(name)).collect();
        let mut columns = Self { names, ..Self::default() };
        for role in wanted.roles() {
            columns.by_role[role as usize] = wanted.request(role).and_then(|request| {
                let number = request.parse::<usize>().ok().filter(|_| by_number);
                (columns.names.iter().position(|name| name == request))
                    .or_else(|| headings.iter().position(|heading| heading.answers(request)))
                    .or_else(|| number?.checked_sub(1).filter(|&index| index < headings.len()))
            });
        }
        for role in wanted.roles().filter(|&role| wanted.request(role).is_none()) {
            let has_pair = columns.get(Role::Lat).and(columns.get(Role::Lon)).is_some();
            if role != Role::Point || !has_pair {
                columns.by_role[role as usize] =
                    columns.likeliest(role, &headings, wanted.content)?;
            }
        }
        if let Some(heading) = columns.get(Role::Point).map(|column| &headings[column]) {
            columns.point_order = wanted.options.point_order.or_else(|| heading.point_order());
            columns.point_is_geo = heading.key == "geo";
        }
        Ok(columns)
    }

    /// For a file without a header: the required columns come first, in their documented order.
    pub fn in_order(mut self, content: Content) -> Self {
        for (column, &role) in content.required().iter().enumerate().take(self.names.len()) {
            self.by_role[role as usize].get_or_insert(column);
        }
        self
    }

    #[inline]
    pub fn get(&self, role: Role) -> Option<usize> {
        self.by_role[role as usize]
    }

    /// The first role without a column, among those that an option names or the content needs.
    pub fn missing(&self, wanted: &Wanted, has_geometry: bool) -> Option<Role> {
        let has = |role| self.get(role).is_some();
        let needs_pair = !has(Role::Point)
            && (wanted.requests_position() || (wanted.content == Content::Posts && !has_geometry));
        let is_needed = |role| {
            wanted.content.required().contains(&role)
                || (needs_pair && matches!(role, Role::Lat | Role::Lon))
        };
        let mut empty = wanted.roles().filter(|&role| !has(role));
        let requested = wanted.roles().find(|&role| !has(role) && wanted.request(role).is_some());
        requested.or_else(|| empty.find(|&role| is_needed(role)))
    }

    /// Which column each role got, for the run's account.
    pub fn describe(&self, roles: impl Iterator<Item = Role>) -> Vec<String> {
        let unusual = roles.filter(|&role| role != Role::FullText).filter_map(|role| {
            let name = &self.names[self.get(role)?];
            (Heading::new(name).key != role.noun())
                .then(|| format!("{} from {}", role.noun(), excerpt(name)))
        });
        unusual.collect()
    }

    fn likeliest(
        &self,
        role: Role,
        headings: &[Heading],
        content: Content,
    ) -> Result<Option<usize>, String> {
        let is_free = |column: usize| !self.by_role.contains(&Some(column));
        let ranked: Vec<(usize, usize)> = (headings.iter().enumerate())
            .filter_map(|(column, heading)| Some((heading.rank(role)?, column)))
            .filter(|&(_, column)| is_free(column))
            .collect();
        let Some(&(best_rank, first)) = ranked.iter().min() else { return Ok(None) };
        let tied: Vec<usize> = ranked
            .iter()
            .filter(|(rank, _)| *rank == best_rank)
            .map(|&(_, column)| column)
            .collect();
        // Any id or author column does its job, so a choice among them cannot mislead.
        if tied.len() == 1 || matches!(role, Role::Id | Role::Author | Role::FullText) {
            return Ok(Some(first));
        }
        let is_airbnb = headings.iter().any(|heading| heading.key == AIRBNB_MARK);
        if let Some(&name) =
            tied.iter().find(|&&column| is_airbnb && headings[column].key == "name")
        {
            return Ok(Some(name));
        }
        let names = list(tied.iter().map(|&column| self.names[column].as_str()));
        Err(format!(
            "each of the columns {names} could be the {}; {}",
            role.noun(),
            role.remedy(content)
        ))
    }
}

/// The message for a file that has the columns `names`, and none for `role`.
pub(super) fn no_column(role: Role, wanted: &Wanted, names: &[String]) -> String {
    let (noun, names) = (role.noun(), list(names.iter().map(String::as_str)));
    if let Some(request) = wanted.request(role) {
        return format!("`{noun}_column` {request:?} is not among the columns, which are {names}");
    }
    let noun = match role {
        Role::Lat => "latitude (lat)",
        Role::Lon => "longitude (lon)",
        _ => noun,
    };
    format!("no {noun} column among {names}; {}", role.remedy(wanted.content))
}

fn list<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<String> = names.by_ref().take(LISTED_COLUMNS).map(excerpt).collect();
    shown.extend(
        Some(names.count()).filter(|&more| more > 0).map(|more| format!("and {more} more")),
    );
    if shown.is_empty() { "none".to_owned() } else { shown.join(", ") }
}
