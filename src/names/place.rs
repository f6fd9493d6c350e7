use super::PlaceKind;
use crate::LatLon;

/// A named place, for a [`Gazetteer`](super::Gazetteer).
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
    /// Its radius. Without one, it is taken from the lines, or from the kind and the population.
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
}
