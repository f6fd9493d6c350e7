//! Which column plays which role. A table decides once, and each JSON record for itself.

mod heading;
mod role;
mod wanted;

pub(super) use role::{ROLES, Role};
pub(super) use wanted::{Claim, MAX_HEADING_BYTES, Rank, Wanted};

use super::{Content, values::excerpt};

/// Far more than can play a role. Halves of positions are compared in pairs.
const MAX_CLAIMS: usize = 256;
/// Enough to recognise a file by, in a message.
const LISTED_COLUMNS: usize = 30;

/// A claim, and what the layout knows its column by.
pub(super) type Candidate<'a, T> = (&'a Claim, T);

/// The columns to read, the likeliest last. Fails where two are equally likely.
///
/// `fits` tells whether a column's values are positions, if it has any values. An empty full text
/// falls back on the text, and an empty author on any other.
pub(super) fn choose<'a, T: Copy>(
    mut all: Vec<Candidate<'a, T>>,
    content: Content,
    fits: impl Fn(&Claim, T) -> Option<bool>,
) -> Result<Vec<Candidate<'a, T>>, String> {
    all.sort_by_key(|(claim, _)| claim.rank);
    all.truncate(MAX_CLAIMS);
    let fit = |&(claim, column): &Candidate<'a, T>| {
        if claim.must_fit { fits(claim, column) } else { Some(true) }
    };
    let of = |role| all.iter().copied().filter(move |(claim, _)| claim.role == role);
    let mut chosen = Vec::new();
    for &role in content.required() {
        let best = only(of(role).map(|it| (it.0.rank, it)), content)?;
        let spare = of(role)
            .skip(1)
            .filter(|(claim, _)| role == Role::Text && claim.rank <= Rank::plain(role));
        chosen
            .extend(best.into_iter().chain(spare.filter(|(claim, _)| !claim.rank.is_requested())));
    }
    // Any id or author column does its job, so a choice among them cannot mislead.
    chosen.extend(of(Role::Id).next());
    chosen.extend(
        of(Role::Author)
            .enumerate()
            .filter(|(nth, it)| *nth == 0 || !it.0.rank.is_requested())
            .map(|it| it.1),
    );

    let halves = |role| of(role).filter(|half| fit(half) != Some(false));
    let pairs = halves(Role::Lat).flat_map(|lat| halves(Role::Lon).map(move |lon| (lat, lon)));
    let pairs = pairs.filter_map(|(lat, lon)| {
        let (differ, ranks) = (lat.0.stem != lon.0.stem, (lat.0.rank, lon.0.rank));
        let is_pair = !differ || ranks.0.is_requested() || ranks.1.is_requested();
        is_pair.then_some(((differ, ranks), (lat, lon)))
    });
    let pairs: Vec<_> = pairs.collect();
    let best = pairs.iter().min_by_key(|(likelihood, _)| *likelihood);
    if let Some(&(likelihood, (lat, lon))) = best {
        let tied = pairs.iter().filter(|pair| pair.0 == likelihood).map(|pair| pair.1);
        only(
            tied.map(|(other_lat, other_lon)| {
                (
                    (),
                    if lat.0.name == other_lat.0.name && lon.0.name != other_lon.0.name {
                        other_lon
                    } else {
                        other_lat
                    },
                )
            }),
            content,
        )?;
        chosen.extend([lat, lon]);
        for (role, half) in [(Role::NorthSouth, lat), (Role::EastWest, lon)] {
            chosen.extend(
                of(role).find(|(claim, _)| claim.stem.is_empty() || claim.stem == half.0.stem),
            );
        }
    } else {
        // A column with positions in it is likelier than an empty one.
        let points =
            of(Role::Point).map(|it| (fit(&it), it)).filter(|(fit, _)| *fit != Some(false));
        chosen.extend(only(points.map(|(fit, it)| ((fit.is_none(), it.0.rank), it)), content)?);
    }
    chosen.reverse();
    Ok(chosen)
}

/// The candidate with the lowest key, unless another ties with it and no option chose.
fn only<'a, T: Copy, K: Ord + Copy>(
    candidates: impl Iterator<Item = (K, Candidate<'a, T>)>,
    content: Content,
) -> Result<Option<Candidate<'a, T>>, String> {
    let all: smallvec::SmallVec<[_; 4]> = candidates.collect();
    let Some(&(key, best)) = all.iter().min_by_key(|(key, _)| *key) else { return Ok(None) };
    let tied =
        || all.iter().filter(|other| other.0 == key).map(|(_, (claim, _))| claim.name.as_str());
    if tied().count() == 1 || best.0.rank.is_requested() {
        return Ok(Some(best));
    }
    let (names, role) = (list(tied()), best.0.role);
    Err(format!(
        "each of the columns {names} could be the {}; {}",
        role.noun(),
        remedy(role, content)
    ))
}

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
        wanted.content.required().contains(role)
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
