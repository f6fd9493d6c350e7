//! Which column has which role. A table decides once, and each JSON record decides for itself.

use smallvec::SmallVec;

use super::{
    content::{Content, ReadSpec, Role},
    heading::{Heading, PLAIN_TEXT_TIER},
    position::{EAST_WEST, NORTH_SOUTH, OrderHints, RawPosition, is_missing, parse_degrees},
    record::RawRecord,
    services::Service,
    strings::{excerpt, excerpts, is_in},
};

/// A longer cell is data, and not worth comparing with the usual headings.
pub(super) const MAX_HEADING_BYTES: usize = 200;
/// Latitudes and longitudes are compared in pairs, so their number needs a bound.
const MAX_CANDIDATES: usize = 256;

/// Why a column may have a role, from the likeliest reason down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// An option gives its heading as written.
    NamedExactly,
    /// An option gives its heading, apart from case and punctuation.
    NamedLoosely,
    /// An option gives its number.
    Numbered,
    /// It has this index among the columns of the service that made the file.
    Service(usize),
    /// Its heading is in this tier of the usual ones, perhaps inside a wrapper such as `properties`.
    Usual { tier: usize, is_wrapped: bool },
}

impl Rank {
    /// The rank of the role's plain heading, such as `text`, inside a wrapper.
    pub fn plain(role: Role) -> Self {
        Self::Usual { tier: if role == Role::Text { PLAIN_TEXT_TIER } else { 0 }, is_wrapped: true }
    }

    pub fn is_from_option(self) -> bool {
        self <= Self::Numbered
    }
}

/// A column, with a role that it may have.
#[derive(Clone)]
pub(super) struct ColumnMatch {
    pub name: String,
    /// Its place in a table's row, from 0.
    pub index: usize,
    pub role: Role,
    pub rank: Rank,
    /// For a coordinate, the rest of its heading, which the other coordinate's must share.
    pub stem: String,
    order: OrderHints,
}

impl ColumnMatch {
    /// The roles that the column `name` may have. Only options can give it more than one. `bare` is
    /// the name without any wrappers around it, and only a table's columns have an `index`.
    pub fn roles(
        name: &str,
        bare: &str,
        index: Option<usize>,
        service: &Service,
        spec: &ReadSpec,
    ) -> Vec<Self> {
        if name.len() > MAX_HEADING_BYTES {
            return Vec::new();
        }
        let headings = [Heading::new(bare), Heading::new(name)];
        let coordinate = headings[0].coordinate();
        let column = |role, rank| Self {
            name: name.to_owned(),
            index: index.unwrap_or(0),
            role,
            rank,
            stem: coordinate.as_ref().map_or(String::new(), |it| it.stem.clone()),
            order: OrderHints {
                by_option: spec.options.point_order,
                by_name: headings[0].point_order(),
                distrusts_geojson: matches!(headings[0].key.as_str(), "geo" | "place"),
            },
        };
        let by_option = |role| match spec.named_column(role).map(|it| (it, Heading::new(it).key))? {
            (named, _) if named == name => Some(Rank::NamedExactly),
            (_, key) if !key.is_empty() && headings.iter().any(|it| it.key == key) => {
                Some(Rank::NamedLoosely)
            }
            (named, _) => (named.parse() == Ok(index? + 1)).then_some(Rank::Numbered),
        };
        let named: Vec<_> =
            spec.roles().filter_map(|role| Some(column(role, by_option(role)?))).collect();
        if !named.is_empty() || service.ignores(bare) {
            return named;
        }
        let tier = |role| match &coordinate {
            // `lat` is likelier than `pickup_lat`, and that is likelier than `y`.
            Some(it) if it.role == role => {
                Some(usize::from(!it.stem.is_empty()) + usize::from(it.is_x_or_y))
            }
            // `user.name` is for display, while `user_name` is a login.
            _ if role == Role::Author && bare.ends_with(".name") => {
                headings[0].tier(role).map(|_| usize::MAX)
            }
            _ => headings.iter().filter_map(|heading| heading.tier(role)).min(),
        };
        let found =
            spec.roles().filter(|&role| spec.named_column(role).is_none()).find_map(|role| {
                let by_name = || Some(Rank::Usual { tier: tier(role)?, is_wrapped: bare != name });
                Some(column(
                    role,
                    service.index_of(role, bare).map(Rank::Service).or_else(by_name)?,
                ))
            });
        found.into_iter().collect()
    }

    /// The roles that each column of a table may have.
    pub fn of_header(names: &[String], service: &Service, spec: &ReadSpec) -> Vec<Self> {
        let names = names.iter().map(|name| name.trim()).enumerate();
        names
            .flat_map(|(index, name)| Self::roles(name, name, Some(index), service, spec))
            .collect()
    }

    /// Whether `cell` holds a position or coordinate, or `None` if it holds nothing.
    pub fn fits(&self, cell: &str) -> Option<bool> {
        let cell = Some(cell.trim()).filter(|cell| !is_missing(cell))?;
        let is_angle = |sides| parse_degrees(cell, sides).is_some_and(|it| it.abs() <= 180.0);
        match self.role {
            Role::Lat => Some(is_angle(NORTH_SOUTH)),
            Role::Lon => Some(is_angle(EAST_WEST)),
            _ => match RawPosition::from_point(cell, self.order) {
                RawPosition::Missing => None,
                position => Some(!matches!(position, RawPosition::Unreadable)),
            },
        }
    }

    #[inline(always)]
    pub fn fill(&self, record: &mut RawRecord, cell: &str) {
        record.set(self.role, cell);
        if self.role == Role::Point {
            record.point_order = self.order;
        }
    }

    /// Whether the heading alone, such as `location` or `name_long`, is too weak to give the role.
    fn needs_fitting_values(&self) -> bool {
        let Rank::Usual { tier, .. } = self.rank else { return false };
        self.role == Role::Point || (self.role.is_position() && tier == 1)
    }
}

/// A file's columns, and which of them are read.
pub(super) struct Schema {
    pub spec: ReadSpec,
    /// All the columns of a table, or the keys of the first JSON record.
    pub names: Vec<String>,
    /// The columns that are read. In a table, the likeliest for each role comes last.
    pub columns: Vec<ColumnMatch>,
    /// The header's line, if other text stands above it.
    pub header_line: Option<u64>,
    pub service: &'static Service,
    /// Whether a population such as `21000.000` shows that `850.000` has decimals too.
    pub has_decimal_counts: bool,
}

impl Schema {
    pub fn empty(spec: &ReadSpec) -> Self {
        let (names, columns, header_line, has_decimal_counts) = Default::default();
        let (spec, service) = (spec.clone(), Service::called(""));
        Self { spec, names, columns, header_line, service, has_decimal_counts }
    }

    /// Chooses among a table's columns. `sample` gives the first cells of the column with an index.
    pub fn of_table<'a, Cells: Iterator<Item = &'a str>>(
        names: Vec<String>,
        service: &'static Service,
        spec: &ReadSpec,
        sample: impl Fn(usize) -> Cells,
    ) -> Result<Self, String> {
        let mostly_fits = |(column, _): RoleCandidate<'_, ()>| {
            let votes = sample(column.index).filter_map(|cell| column.fits(cell));
            votes.map(|fits| if fits { 1 } else { -1 }).reduce(|a, b| a + b).map(|lead| lead >= 0)
        };
        let all = ColumnMatch::of_header(&names, service, spec);
        let chosen = choose(all.iter().map(|it| (it, ())).collect(), spec.content, mostly_fits)?;
        let columns = chosen.into_iter().map(|(column, ())| column.clone()).collect();
        let is_count = |&at: &usize| {
            spec.content == Content::Places && is_in("population", &Heading::new(&names[at]).key)
        };
        let mut counts = (0..names.len()).filter(is_count).flat_map(&sample);
        let has_decimal_counts = counts.any(|cell| cell.trim().find('.') > Some(3));
        let schema = Self { names, columns, service, has_decimal_counts, ..Self::empty(spec) };
        schema.check(false).map(|()| schema)
    }

    pub fn has(&self, role: Role) -> bool {
        self.columns.iter().any(|column| column.role == role)
    }

    /// Fails if a role has no column, though an option names one or the content needs one.
    pub fn check(&self, has_geometry: bool) -> Result<(), String> {
        let content = self.spec.content;
        let needs_coordinates = (self.spec.names_position() || content.needs_position())
            && !(self.has(Role::Point) || has_geometry);
        let is_needed = |role: &Role| {
            (content.required().contains(role) && content != Content::Shapes)
                || (needs_coordinates && matches!(role, Role::Lat | Role::Lon))
        };
        let missing = || self.spec.roles().filter(|&role| !self.has(role));
        let misnamed = missing().find(|&role| self.unknown_name(role).is_some());
        misnamed.or_else(|| missing().find(is_needed)).map_or(Ok(()), |role| Err(self.lacks(role)))
    }

    /// The message for a file that has no column for `role`.
    pub fn lacks(&self, role: Role) -> String {
        let (noun, all) = (role.noun(), excerpts(&self.names));
        let remedy = remedy(role, self.spec.content);
        match self.unknown_name(role) {
            Some(name) => {
                format!("`{noun}_column` {name:?} is not among the columns, which are {all}")
            }
            None if role.is_position() => {
                format!("no latitude (lat) and longitude (lon) columns among {all}; {remedy}")
            }
            None => format!("no {noun} column among {all}; {remedy}"),
        }
    }

    /// The choices that a user might not expect, such as a column without its plain heading.
    pub fn choices(&self) -> Vec<String> {
        let mut unusual: Vec<&ColumnMatch> = self.columns.iter().collect();
        unusual.retain(|column| {
            let name = column.name.strip_prefix("properties.").unwrap_or(&column.name);
            !name.eq_ignore_ascii_case(column.role.noun()) && !name.is_empty()
        });
        unusual.sort_by_key(|column| (column.role, column.rank));
        let header = self.header_line.map(|line| format!("line {line} as the header"));
        let columns =
            unusual.iter().map(|it| format!("{} from {}", it.role.noun(), excerpt(&it.name)));
        header.into_iter().chain(columns).collect()
    }

    /// The column that an option gives for an unfilled `role`, if that option is at fault. It may
    /// not be for a coordinate, which is also left out when the other coordinate is missing.
    fn unknown_name(&self, role: Role) -> Option<&str> {
        let named = self.spec.named_column(role)?;
        let exists = self.names.iter().any(|name| name.eq_ignore_ascii_case(named))
            || named.parse().is_ok_and(|number| (1..=self.names.len()).contains(&number));
        (!exists || !matches!(role, Role::Lat | Role::Lon)).then_some(named)
    }
}

/// A column, with whatever its layout needs to find its value.
type RoleCandidate<'a, T> = (&'a ColumnMatch, T);
type RoleCandidates<'a, T> = SmallVec<[RoleCandidate<'a, T>; 8]>;

/// The columns to read, the likeliest last. Fails if two are equally likely for one role.
///
/// `fits` tells whether a column's values are positions, or `None` if it has no values.
pub(super) fn choose<'a, T: Copy>(
    mut all: RoleCandidates<'a, T>,
    content: Content,
    fits: impl Fn(RoleCandidate<'a, T>) -> Option<bool>,
) -> Result<RoleCandidates<'a, T>, String> {
    all.sort_by_key(|(column, _)| column.rank);
    all.truncate(MAX_CANDIDATES);
    let of = |role| all.iter().copied().filter(move |(column, _)| column.role == role);
    let fit =
        |it: RoleCandidate<'a, T>| if it.0.needs_fitting_values() { fits(it) } else { Some(true) };
    let only = |tied: &[RoleCandidate<'a, T>]| match tied {
        [(first, _), _, ..] if !first.rank.is_from_option() => {
            let (names, noun) = (excerpts(tied.iter().map(|it| &it.0.name)), first.role.noun());
            let remedy = remedy(first.role, content);
            Err(format!("each of the columns {names} could be the {noun}; {remedy}"))
        }
        _ => Ok(tied.first().copied()),
    };

    let mut chosen = RoleCandidates::new();
    for &role in content.required() {
        chosen.extend(only(&lowest(of(role).map(|it| (it.0.rank, it))))?);
    }
    // Any id or author column does its job, so a tie among them is harmless.
    chosen.extend(content.optional().iter().filter_map(|&role| of(role).next()));
    // An empty full text falls back on the text, and an empty author on any other author column.
    let texts = of(Role::Text).skip(1).filter(|it| it.0.rank <= Rank::plain(Role::Text));
    chosen.extend(texts.chain(of(Role::Author).skip(1)).filter(|it| !it.0.rank.is_from_option()));

    // A latitude and a longitude share the rest of their headings, unless an option names one.
    let fitting = |role| of(role).filter(move |&it| fit(it) != Some(false));
    let pairs = fitting(Role::Lat).flat_map(|lat| fitting(Role::Lon).map(move |lon| [lat, lon]));
    let pairs = lowest(pairs.filter_map(|pair| {
        let (differ, ranks) = (pair[0].0.stem != pair[1].0.stem, pair.map(|it| it.0.rank));
        (!differ || ranks.into_iter().any(Rank::is_from_option)).then_some(((differ, ranks), pair))
    }));
    for (axis, hemisphere) in [Role::NorthSouth, Role::EastWest].into_iter().enumerate() {
        let mut tied: RoleCandidates<'a, T> = pairs.iter().map(|pair| pair[axis]).collect();
        tied.dedup_by(|a, b| std::ptr::eq(a.0, b.0));
        let Some(coordinate) = only(&tied)? else { break };
        chosen.push(coordinate);
        chosen.extend(
            of(hemisphere).find(|it| it.0.stem.is_empty() || it.0.stem == coordinate.0.stem),
        );
    }
    if pairs.is_empty() {
        // A column with positions in it is likelier than an empty one.
        let points = of(Role::Point).map(|it| (fit(it), it)).filter(|(fit, _)| *fit != Some(false));
        chosen.extend(only(&lowest(points.map(|(fit, it)| ((fit.is_none(), it.0.rank), it))))?);
    }
    chosen.reverse();
    Ok(chosen)
}

/// The items that have the lowest key.
fn lowest<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> SmallVec<[T; 2]> {
    let (mut lowest, mut tied) = (None, SmallVec::new());
    for (key, item) in items {
        if lowest.as_ref().is_none_or(|lowest| key < *lowest) {
            (lowest, tied) = (Some(key), smallvec::smallvec![item]);
        } else if lowest == Some(key) {
            tied.push(item);
        }
    }
    tied
}

/// How a user settles which column plays `role`.
fn remedy(role: Role, content: Content) -> String {
    let noun = role.noun();
    match (role, content.has_option_for(role)) {
        (Role::Lat | Role::Lon, false) => {
            "give two columns the headings \"lat\" and \"lon\"".into()
        }
        (Role::Lat | Role::Lon, true) => {
            "name the position with `lat_column` and `lon_column`, or `point_column`".into()
        }
        (_, false) => format!("give one column the heading {noun:?}"),
        (_, true) => format!("name it with `{noun}_column`"),
    }
}
