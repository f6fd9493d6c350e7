use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::LatLon;
use crate::{Error, Result};

/// A box of latitudes and longitudes. One whose west edge is greater than its east edge crosses
/// the antimeridian.
///
/// As text it is `west,south,east,north`, the order of a GeoJSON `bbox`.
///
/// ```
/// use geolect::{Bounds, LatLon};
///
/// let fiji = Bounds::from_west_south_east_north(176.0, -21.0, -178.0, -12.0)?;
/// assert_eq!(fiji, "176,-21,-178,-12".parse()?);
/// assert!(fiji.contains(LatLon::new(-16.8, 179.9)?));
/// assert_eq!(fiji.width_degrees(), 6.0);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(LatLon, LatLon)", into = "(LatLon, LatLon)")]
pub struct Bounds {
    south_west: LatLon,
    north_east: LatLon,
}

impl Bounds {
    pub(crate) const GLOBE: Self =
        Self { south_west: LatLon::SOUTH_WEST, north_east: LatLon::NORTH_EAST };

    /// A box from its edges, in the order of GeoJSON, the command and Python.
    ///
    /// # Errors
    /// If a corner is not a position, or `south` is north of `north`.
    pub fn from_west_south_east_north(
        west: f64,
        south: f64,
        east: f64,
        north: f64,
    ) -> Result<Self> {
        Self::new(south, west, north, east)
    }

    /// A box from its south-west and north-east corners, each with its latitude first.
    ///
    /// # Errors
    /// As [`Self::from_west_south_east_north`].
    pub fn new(south: f64, west: f64, north: f64, east: f64) -> Result<Self> {
        (LatLon::new(south, west)?, LatLon::new(north, east)?).try_into()
    }

    /// The narrowest box around `positions`, or `None` if there are none.
    pub fn around(positions: impl IntoIterator<Item = LatLon>) -> Option<Self> {
        const EMPTY: (f64, f64) = (f64::INFINITY, f64::NEG_INFINITY);
        let widen = |(low, high): (f64, f64), angle: f64| (low.min(angle), high.max(angle));
        let (mut lats, mut lons_by_degree) = (EMPTY, [EMPTY; 361]);
        for position in positions {
            let lons = &mut lons_by_degree[(position.lon() + 180.0) as usize];
            *lons = widen(*lons, position.lon());
            lats = widen(lats, position.lat());
        }
        // The box is what remains of the circle without its widest gap.
        let spans: Vec<_> = lons_by_degree.into_iter().filter(|&span| span != EMPTY).collect();
        let (mut west, mut east) = (spans.first()?.0, spans.last()?.1);
        let mut widest_gap = west + 360.0 - east;
        for pair in spans.windows(2) {
            if pair[1].0 - pair[0].1 > widest_gap {
                (widest_gap, west, east) = (pair[1].0 - pair[0].1, pair[1].0, pair[0].1);
            }
        }
        Self::new(lats.0, west, lats.1, east).ok()
    }

    /// The latitude of the south edge.
    pub fn south(self) -> f64 {
        self.south_west.lat()
    }

    /// The longitude of the west edge.
    pub fn west(self) -> f64 {
        self.south_west.lon()
    }

    /// The latitude of the north edge.
    pub fn north(self) -> f64 {
        self.north_east.lat()
    }

    /// The longitude of the east edge.
    pub fn east(self) -> f64 {
        self.north_east.lon()
    }

    /// The degrees of longitude from the west edge eastward to the east edge.
    pub fn width_degrees(self) -> f64 {
        self.degrees_from_west(self.east())
    }

    /// How far east of the west edge `lon` lies, from 0 to 360.
    pub(crate) fn degrees_from_west(self, lon: f64) -> f64 {
        let degrees = lon - self.west();
        if degrees < 0.0 { degrees + 360.0 } else { degrees }
    }

    /// Whether `position` is inside the box or on its edge.
    pub fn contains(self, position: LatLon) -> bool {
        (self.south()..=self.north()).contains(&position.lat())
            && self.degrees_from_west(position.lon()) % 360.0 <= self.width_degrees()
    }

    /// The box that lies in both, if any does. Two boxes that go around the globe together share two
    /// strips, and this is then the wider one.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let strip = |from: Self, within: Self| {
            let room = within.width_degrees() - within.degrees_from_west(from.west());
            let is_whole = room >= from.width_degrees() || within.width_degrees() == 360.0;
            let east = if is_whole { from.east() } else { within.east() };
            let corner = LatLon::wrapped(self.south().max(other.south()), from.west());
            let opposite = LatLon::new(self.north().min(other.north()), east).ok()?;
            Self::try_from((corner, opposite)).ok().filter(|_| room >= 0.0)
        };
        let strips = strip(self, other).into_iter().chain(strip(other, self));
        strips.max_by(|a, b| a.width_degrees().total_cmp(&b.width_degrees()))
    }

    /// `position`, with each coordinate that is outside the box moved to the nearer edge.
    pub(crate) fn nearest(self, position: LatLon) -> LatLon {
        let (along, width) = (self.degrees_from_west(position.lon()), self.width_degrees());
        let edge = if along - width < 360.0 - along { self.east() } else { self.west() };
        let lon = if along <= width { position.lon() } else { edge };
        LatLon::wrapped(position.lat().clamp(self.south(), self.north()), lon)
    }
}

/// From the south-west and north-east corners.
impl TryFrom<(LatLon, LatLon)> for Bounds {
    type Error = Error;

    fn try_from((south_west, north_east): (LatLon, LatLon)) -> Result<Self> {
        let (south, north) = (south_west.lat(), north_east.lat());
        if south > north {
            let reason = format!("south ({south}) is above north ({north})");
            return Err(Error::invalid("bounds", reason));
        }
        Ok(Self { south_west, north_east })
    }
}

/// Into the south-west and north-east corners.
impl From<Bounds> for (LatLon, LatLon) {
    fn from(bounds: Bounds) -> Self {
        (bounds.south_west, bounds.north_east)
    }
}

impl FromStr for Bounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let edges: Result<Vec<f64>, _> = text.split(',').map(|edge| edge.trim().parse()).collect();
        let Ok(&[west, south, east, north]) = edges.as_deref() else {
            let reason = format!("{text:?} is not four numbers: west,south,east,north");
            return Err(Error::invalid("bounds", reason));
        };
        Self::new(south, west, north, east)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{},{},{}", self.west(), self.south(), self.east(), self.north())
    }
}
