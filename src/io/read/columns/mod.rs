//! Which column plays which role. A table decides once, and each JSON record for itself.

mod choose;
mod heading;
mod role;
mod wanted;

pub(super) use choose::choose;
pub(super) use role::{ROLES, Role};
pub(super) use wanted::{Claim, MAX_HEADING_BYTES, Rank, Wanted};

use super::{Content, values::excerpt};

/// Enough to recognise a file by, in a message.
const LISTED_COLUMNS: usize = 30;

/// Fails if a role that an option names, or that the content needs, is not among those `taken`.
pub(super) fn check(
    taken: &[Claim],
    has_geometry: bool,
    wanted: &Wanted,
    names: &[String],
) -> Result<(), String> {
    let has = |role| taken.iter().any(|claim| claim.role == role);
    let needs_pair = !has(Role::Point)
        && !has_geometry
        && (wanted.requests_position() || wanted.content.needs_position());
    let is_needed = |role: &Role| {
        (wanted.content.required().contains(role) && !wanted.content.may_be_nameless())
            || (needs_pair && matches!(role, Role::Lat | Role::Lon))
    };
    let empty = || wanted.roles().filter(|&role| !has(role));
    let unknown = empty().find(|&role| unknown_request(role, wanted, names).is_some());
    unknown
        .or_else(|| empty().find(is_needed))
        .map_or(Ok(()), |role| Err(no_column(role, wanted, names)))
}

/// Half a position is not taken without the other half, though its column may be there.
fn unknown_request<'a>(role: Role, wanted: &'a Wanted, names: &[String]) -> Option<&'a str> {
    let is_there = |request: &str| {
        names.iter().any(|name| name.eq_ignore_ascii_case(request))
            || request.parse().is_ok_and(|number| (1..=names.len()).contains(&number))
    };
    wanted
        .request(role)
        .filter(|request| !matches!(role, Role::Lat | Role::Lon) || !is_there(request))
}

/// The message for a file that has the columns `names`, and none for `role`.
pub(super) fn no_column(role: Role, wanted: &Wanted, names: &[String]) -> String {
    let (noun, listed) = (role.noun(), list(names.iter().map(String::as_str)));
    let what = match unknown_request(role, wanted, names) {
        Some(request) => {
            return format!(
                "`{noun}_column` {request:?} is not among the columns, which are {listed}"
            );
        }
        None if role.is_position() => "latitude (lat) and longitude (lon) columns".to_owned(),
        None => format!("{noun} column"),
    };
    format!("no {what} among {listed}; {}", remedy(role, wanted.content))
}

/// The columns that were not found under their plain names, for the run's account.
pub(super) fn describe(taken: &[Claim]) -> Vec<String> {
    let is_plain = |claim: &Claim| {
        let name = claim.name.strip_prefix("properties.").unwrap_or(&claim.name);
        name.eq_ignore_ascii_case(claim.role.noun()) || name.is_empty()
    };
    let mut unusual: Vec<&Claim> = taken.iter().filter(|claim| !is_plain(claim)).collect();
    unusual.sort_by_key(|claim| (claim.role as usize, claim.rank));
    unusual
        .iter()
        .map(|claim| format!("{} from {}", claim.role.noun(), excerpt(&claim.name)))
        .collect()
}

/// How a user settles which column plays `role`.
fn remedy(role: Role, content: Content) -> String {
    let noun = role.noun();
    match (role, content.takes_column_options()) {
        (Role::Lat | Role::Lon, false) => {
            "give two columns the headings \"lat\" and \"lon\"".to_owned()
        }
        (Role::Accepted, _) | (_, false) => format!("give one column the heading {noun:?}"),
        (Role::Lat | Role::Lon, _) => {
            "name the position with `lat_column` and `lon_column`, or `point_column`".to_owned()
        }
        _ => format!("name it with `{noun}_column`"),
    }
}

pub(super) fn list<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<String> = names.by_ref().take(LISTED_COLUMNS).map(excerpt).collect();
    shown.extend(
        Some(names.count()).filter(|&more| more > 0).map(|more| format!("and {more} more")),
    );
    if shown.is_empty() { "none".to_owned() } else { shown.join(", ") }
}
