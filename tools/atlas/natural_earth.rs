//! Reads Natural Earth's shapefiles, and measures their shapes.

use std::{collections::HashMap, path::Path};

use geo::{
    BoundingRect, Centroid, ChamberlainDuquetteArea, Contains, CoordsIter, Distance, Euclidean,
    Geometry, InteriorPoint, MultiPolygon, Point, Polygon,
};
use geolect::LatLon;
use shapefile::dbase::FieldValue;

use crate::Result;

const FOLDER: &str = "cartopy/share/cartopy/shapefiles/natural_earth";

pub struct Feature {
    /// By their names in lower case.
    fields: HashMap<String, String>,
    pub polygons: Vec<Polygon>,
    /// Those of a line, or a single point.
    pub points: Vec<LatLon>,
}

pub fn read(folder: &Path, layer: &str) -> Result<Vec<Feature>> {
    let mut features = Vec::new();
    for (shape, record) in shapefile::read(folder.join(FOLDER).join(layer).with_extension("shp"))? {
        let text = |(name, value): (String, FieldValue)| match value {
            FieldValue::Character(Some(text)) => {
                Some((name.to_lowercase(), text.trim_matches(['\0', ' ']).to_owned()))
            }
            FieldValue::Numeric(Some(number)) => Some((name.to_lowercase(), number.to_string())),
            _ => None,
        };
        let (polygons, points) = match Geometry::try_from(shape) {
            Ok(Geometry::MultiPolygon(polygons)) => (polygons.0, Vec::new()),
            Ok(other) => (Vec::new(), other.coords_iter().map(|at| position(at.into())).collect()),
            Err(_) => continue,
        };
        features.push(Feature {
            fields: record.into_iter().filter_map(text).collect(),
            polygons,
            points,
        });
    }
    Ok(features)
}

impl Feature {
    pub fn get(&self, field: &str) -> &str {
        self.fields.get(field).map_or("", String::as_str)
    }

    /// Its name in each language that has one, which Natural Earth takes from Wikidata.
    pub fn names(&self) -> Vec<(&str, &str)> {
        let named =
            self.fields.iter().filter_map(|(field, name)| match field.strip_prefix("name_")? {
                "zht" => Some(("zh-Hant", &**name)),
                language => (language.len() == 2).then_some((language, &**name)),
            });
        let mut names: Vec<_> = named.filter(|(_, name)| !name.is_empty()).collect();
        names.sort_unstable();
        names
    }
}

pub fn point(position: LatLon) -> Point {
    Point::new(position.lon(), position.lat())
}

pub fn position(point: Point) -> LatLon {
    LatLon::new(point.y().clamp(-90.0, 90.0), point.x().clamp(-180.0, 180.0))
        .expect("it is in range")
}

pub fn area_km2(polygon: &Polygon) -> f64 {
    polygon.chamberlain_duquette_unsigned_area() / 1e6
}

/// The points of a grid over a polygon that lie inside it. There is at least one.
pub fn samples(polygon: &Polygon) -> Vec<Point> {
    const STEPS: u8 = 24;
    let Some(bounds) = polygon.bounding_rect() else { return Vec::new() };
    let shares = || (0..STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(STEPS));
    let at = |x: f64, y: f64| {
        Point::new(bounds.min().x + x * bounds.width(), bounds.min().y + y * bounds.height())
    };
    let grid = shares().flat_map(|x| shares().map(move |y| at(x, y)));
    grid.filter(|at| polygon.contains(at)).chain(polygon.interior_point()).collect()
}

pub fn largest(polygons: &[Polygon]) -> Option<&Polygon> {
    polygons.iter().max_by(|a, b| area_km2(a).total_cmp(&area_km2(b)))
}

/// The point nearest to the middle of `polygons`, among those that are well inside one. Small islands and
/// far ones are left out.
pub fn inner_point(polygons: &[Polygon]) -> Option<LatLon> {
    /// Of the distance to the edge from a polygon's deepest point.
    const WELL_INSIDE: f64 = 0.4;
    const LEAST_SHARE: f64 = 0.1;
    const MOST_DEGREES: f64 = 28.0;
    let main = largest(polygons)?;
    let (least_km2, middle) = (LEAST_SHARE * area_km2(main), main.centroid()?);
    let counts = |part: &&Polygon| {
        let is_near = |at: Point| Euclidean.distance(at, middle) < MOST_DEGREES;
        area_km2(part) >= least_km2 && part.centroid().is_some_and(is_near)
    };
    let parts = MultiPolygon(polygons.iter().filter(counts).cloned().collect());
    let inside = parts.iter().flat_map(|part| {
        let depth = |at: Point| {
            let rings = part.interiors().iter().chain([part.exterior()]);
            (at, rings.map(|ring| Euclidean.distance(&at, ring)).fold(f64::MAX, f64::min))
        };
        let depths: Vec<_> = samples(part).into_iter().map(depth).collect();
        let least = WELL_INSIDE * depths.iter().map(|it| it.1).fold(0.0, f64::max);
        depths.into_iter().filter(move |it| it.1 >= least).map(|it| position(it.0))
    });
    nearest(inside, position(parts.centroid()?))
}

pub fn nearest(positions: impl Iterator<Item = LatLon>, to: LatLon) -> Option<LatLon> {
    positions.min_by(|a, b| a.distance_km(to).total_cmp(&b.distance_km(to)))
}

/// The one of `positions` that is nearest to them all.
pub fn medoid(positions: &[LatLon]) -> Option<LatLon> {
    let some = || positions.iter().copied().step_by(positions.len() / 300 + 1);
    some().min_by_key(|own| some().map(|other| own.distance_km(other).powi(2)).sum::<f64>() as u64)
}

/// The distance from `centre` that holds nine tenths of `positions`.
pub fn reach_km(centre: LatLon, positions: impl Iterator<Item = LatLon>) -> f32 {
    let mut distances: Vec<f64> = positions.map(|at| at.distance_km(centre)).collect();
    distances.sort_by(f64::total_cmp);
    distances.get(distances.len() * 9 / 10).copied().unwrap_or(0.0) as f32
}
