//! The map as GeoJSON (RFC 7946), with one feature on each line.

use serde_json::{Value, json};

use super::{MapSubject, SurfaceMap};
use crate::{LatLon, Polygon, Surface};

#[allow(clippy::multiple_inherent_impl, reason = "the core does not depend on `io`")]
impl Surface {
    /// A FeatureCollection of the cells, each with `cell`, `value`, `value_per_km2` and `area_km2`. It needs
    /// the feature `io`.
    pub fn to_geojson(&self) -> String {
        collection(self.cells().iter().zip(self.values()).map(|(cell, value)| {
            let properties = json!({
                "cell": cell.index(),
                "value": value,
                "value_per_km2": value / cell.area_km2(),
                "area_km2": cell.area_km2(),
            });
            feature(properties, area(&cell.outline()))
        }))
    }
}

pub(super) fn of_map(map: &SurfaceMap<'_>) -> String {
    let (surface, levels) = (&map.surface, map.levels());
    let (densities, landmarks) = (surface.values_per_km2(), map.model.landmarks());
    let cells = surface.cells().iter().zip(map.model.local_terms()).map(|(cell, words)| {
        let index = cell.index();
        let mut properties = json!({
            "kind": "cell",
            "cell": index,
            "probability": surface.values()[index],
            "probability_per_km2": densities[index],
            "area_km2": cell.area_km2(),
            "region": levels[index],
            "word": landmarks[index],
            "words": words.join(", "),
        });
        if let MapSubject::Set { census, ratios, .. } = &map.subject {
            properties["posts"] = json!(surface.values()[index] * census.posts() as f64);
            properties["posts_per_km2"] = json!(densities[index] * census.posts() as f64);
            properties["ratio"] = json!(ratios[index]);
        }
        feature(properties, area(&cell.outline()))
    });
    let regions = map.regions.iter().rev().map(|(level, region)| {
        let properties = json!({
            "kind": "region",
            "region": level,
            "probability": region.probability(),
            "area_km2": region.area_km2(),
        });
        feature(properties, area(&region.outline()))
    });
    let estimate = map.post().map(|(text, _)| {
        let estimate = map.estimate();
        let properties = json!({
            "kind": "estimate",
            "text": text,
            "status": map.status(),
            "expected_error_km": estimate.map(|estimate| estimate.expected_error_km),
            "radius_km": estimate.map(|estimate| estimate.radius_km),
        });
        feature(properties, estimate.map(|estimate| point(estimate.location)))
    });
    let places = map.census().into_iter().flat_map(|census| {
        census.places().into_iter().map(|(place, share)| {
            let properties = json!({
                "kind": "place",
                "name": map.model.name_of(&place),
                "probability": share,
                "posts": share * census.posts() as f64,
            });
            feature(properties, Some(point(place.location)))
        })
    });
    collection(cells.chain(regions).chain(estimate).chain(places))
}

fn collection(features: impl Iterator<Item = String>) -> String {
    let features = features.collect::<Vec<_>>().join(",\n");
    format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{features}\n]}}\n")
}

fn point(location: LatLon) -> String {
    format!(r#"{{"type":"Point","coordinates":{}}}"#, json!(position(&location)))
}

fn feature(properties: Value, geometry: Option<String>) -> String {
    let geometry = geometry.as_deref().unwrap_or("null");
    format!(r#"{{"type":"Feature","properties":{properties},"geometry":{geometry}}}"#)
}

pub(in crate::io) fn area(polygons: &[Polygon]) -> Option<String> {
    let rings = |polygon: &Polygon| -> Vec<Vec<_>> {
        polygon.rings().map(|ring| ring.iter().map(position).collect()).collect()
    };
    let coordinates = json!(polygons.iter().map(rings).collect::<Vec<_>>());
    (!polygons.is_empty())
        .then(|| format!(r#"{{"type":"MultiPolygon","coordinates":{coordinates}}}"#))
}

/// Seven decimals keep every step of an outline.
fn position(position: &LatLon) -> [f64; 2] {
    [position.lon(), position.lat()].map(|degrees| (degrees * 1e7).round() / 1e7)
}
