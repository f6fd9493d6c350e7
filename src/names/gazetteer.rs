//! A user's own places.

use std::ops::Range;

use super::{PlaceKind, atlas::Atlas};
use crate::{Error, LatLon, Result, geo::Point, interner::Interner, text::hash};

/// A named place, for a [`Gazetteer`].
///
/// ```
/// use geolect::{LatLon, Place, PlaceKind};
///
/// let mut hoboken = Place::new("Hoboken", LatLon::new(40.744, -74.032)?);
/// hoboken.kind = PlaceKind::Town;
/// hoboken.alternate_names.push("Хобокен".into());
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The name that answers show.
    pub name: String,
    /// Its other names, in any language: short, old and foreign ones.
    pub alternate_names: Vec<String>,
    /// What sort of place it is.
    pub kind: PlaceKind,
    /// Its centre, or a point on it.
    pub position: LatLon,
    /// How many people live there, or 0 if that is unknown.
    pub population: u64,
    /// Its radius. Without one, it is taken from the lines, from the built-in place that it is, or
    /// from the kind and the population.
    pub extent_km: Option<f64>,
    /// The course of a street or river. With these, a post can name a crossing.
    pub lines: Vec<Vec<LatLon>>,
    /// The name or ISO 3166 code of its country. Without one, that is taken from its position.
    pub country: Option<String>,
    /// The name or code of its state or province. Without one, that is taken from its position.
    pub state: Option<String>,
    /// Its number in GeoNames.
    pub geonames_id: Option<u32>,
}

impl Place {
    /// A place of which only the name and position are known.
    pub fn new(name: impl Into<String>, position: LatLon) -> Self {
        Self {
            name: name.into(),
            alternate_names: Vec::new(),
            kind: PlaceKind::Other,
            position,
            population: 0,
            extent_km: None,
            lines: Vec::new(),
            country: None,
            state: None,
            geonames_id: None,
        }
    }

    /// Its own radius, or else the atlas's for it, if it is of a kind whose sizes differ widely.
    pub(crate) fn known_extent_km(&self) -> Option<f64> {
        let is_area = |kind: PlaceKind| kind.level().is_some() || kind == PlaceKind::InformalRegion;
        // A pond may have the name of a river nearby, so only its id tells what a natural feature is.
        let varies =
            is_area(self.kind) || (self.kind == PlaceKind::Nature && self.geonames_id.is_some());
        if self.extent_km.is_some() || !varies || !self.lines.is_empty() {
            return self.extent_km;
        }
        // GeoNames calls Texas "State of Texas".
        let (atlas, names) = (Atlas::get()?, [&self.name].into_iter().chain(&self.alternate_names));
        let mut namesakes = names.flat_map(|name| atlas.namesakes(name)).map(|it| it.0.record);
        let same = namesakes.find(|it| {
            let is_alike =
                is_area(it.kind) && [it.kind, PlaceKind::InformalRegion].contains(&self.kind);
            let is_near = it.point.rough_km(self.position.into()) <= it.extent_km();
            Some(it.geonames_id) == self.geonames_id || (is_alike && is_near)
        });
        same.map(|it| it.extent_km().into())
    }
}

/// Places for a model to learn the names of. It keeps about 40 bytes a place, beside the names.
///
/// ```
/// use geolect::{Gazetteer, LatLon, Place};
///
/// let mut gazetteer = Gazetteer::new();
/// gazetteer.push(&Place::new("Hoboken", LatLon::new(40.744, -74.032)?))?;
/// assert_eq!(gazetteer.len(), 1);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Gazetteer {
    rows: Vec<GazetteerRow>,
    /// Each place's names, with a line feed after each.
    names: String,
    /// Each place's lines, with [`Point::BREAK`] after each.
    points: Vec<Point>,
    /// Each country and state that places were given, with a line feed between the two.
    parents: Interner,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GazetteerRow {
    names_end: u32,
    points_end: u32,
    pub point: Point,
    pub population: u32,
    /// 0 if unknown.
    pub extent_km: f32,
    pub kind: PlaceKind,
    /// 0 if unknown.
    pub geonames_id: u32,
    /// The number of its country and state, for [`Gazetteer::parents`].
    pub parents: u32,
}

impl Gazetteer {
    /// The most places in one gazetteer. All of GeoNames is about 13 million.
    pub const MAX_PLACES: usize = 50_000_000;
    /// The longest name that is kept, in bytes. Anything longer is a description.
    pub const MAX_NAME_BYTES: usize = 250;

    /// An empty gazetteer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a place. Names that are blank or too long are left out, as is an extent that is not a
    /// positive number. Returns `false`, and adds nothing, if that leaves no name.
    ///
    /// # Errors
    /// [`Error::LimitExceeded`] past [`Self::MAX_PLACES`], or 4 GB of names or of points.
    pub fn push(&mut self, place: &Place) -> Result<bool> {
        let names = std::iter::once(&place.name).chain(&place.alternate_names);
        let names = names
            .map(|name| name.trim())
            .filter(|name| (1..=Self::MAX_NAME_BYTES).contains(&name.len()));
        let bytes: usize = names.clone().map(|name| name.len() + 1).sum();
        if bytes == 0 {
            return Ok(false);
        }
        let points: usize = place.lines.iter().map(|line| line.len() + 1).sum();
        Error::check_limit("places", self.len() + 1, Self::MAX_PLACES)?;
        Error::check_limit("bytes of place names", self.names.len() + bytes, u32::MAX as usize)?;
        Error::check_limit("points of lines", self.points.len() + points, u32::MAX as usize)?;

        for name in names {
            self.names
                .extend(name.chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
            self.names.push('\n');
        }
        for line in place.lines.iter().filter(|line| line.len() > 1) {
            self.points.extend(line.iter().map(|&position| Point::from(position)));
            self.points.push(Point::BREAK);
        }
        let parents = [&place.country, &place.state].map(|name| {
            let name = name.as_deref().unwrap_or_default().trim();
            if name.len() <= Self::MAX_NAME_BYTES && !name.contains('\n') { name } else { "" }
        });
        let parents = parents.join("\n");
        self.rows.push(GazetteerRow {
            geonames_id: place.geonames_id.unwrap_or(0),
            parents: self.parents.number(hash(parents.as_bytes()), || &parents),
            names_end: self.names.len() as u32,
            points_end: self.points.len() as u32,
            point: place.position.into(),
            population: place.population.try_into().unwrap_or(u32::MAX),
            extent_km: place
                .known_extent_km()
                .filter(|km| km.is_finite() && *km > 0.0)
                .unwrap_or(0.0) as f32,
            kind: place.kind,
        });
        Ok(true)
    }

    /// The number of places.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no places.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Each place's position.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = LatLon> + Clone + '_ {
        self.rows.iter().map(|row| row.point.into())
    }

    /// The places as they are kept, in the order added. Positions are rounded to a centimetre.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Place> + '_ {
        self.rows.iter().enumerate().map(|(index, row)| {
            let mut names = self.names(index).map(String::from);
            let lines =
                self.lines(index).map(|line| line.iter().map(|&point| point.into()).collect());
            let [country, state] = self.parents(row.parents).map(|name| name.map(String::from));
            Place {
                country,
                state,
                geonames_id: (row.geonames_id != 0).then_some(row.geonames_id),
                name: names.next().unwrap_or_default(),
                alternate_names: names.collect(),
                kind: row.kind,
                position: row.point.into(),
                population: row.population.into(),
                extent_km: (row.extent_km > 0.0).then_some(row.extent_km.into()),
                lines: lines.collect(),
            }
        })
    }

    pub(super) fn rows(&self) -> &[GazetteerRow] {
        &self.rows
    }

    /// A country and a state, as they were given.
    pub(super) fn parents(&self, number: u32) -> [Option<&str>; 2] {
        let names = self.parents.text(number as usize).split_once('\n').unwrap_or_default();
        [names.0, names.1].map(|name| (!name.is_empty()).then_some(name))
    }

    /// A place's name, then its alternate names.
    pub(crate) fn names(&self, index: usize) -> impl Iterator<Item = &str> + Clone {
        self.names[self.range(index, |row| row.names_end)].split_terminator('\n')
    }

    pub(crate) fn lines(&self, index: usize) -> impl Iterator<Item = &[Point]> + Clone {
        let points = &self.points[self.range(index, |row| row.points_end)];
        points.split(|&point| point == Point::BREAK).filter(|line| !line.is_empty())
    }

    fn range(&self, index: usize, end: impl Fn(&GazetteerRow) -> u32) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| end(&self.rows[before]));
        start as usize..end(&self.rows[index]) as usize
    }
}
