//! The map as GeoJSON (RFC 7946), with one feature on each line.

use serde_json::{Value, json};

use super::SurfaceMap;
use crate::{LatLon, Polygon};

impl SurfaceMap<'_> {
    /// A FeatureCollection of the cells with their local words, the regions and the estimate. The
    /// estimate is last, since a GIS draws features in order.
    pub fn to_geojson(&self) -> String {
        let (surface, levels) = (&self.surface, self.levels());
        let (densities, landmarks) = (surface.values_per_km2(), self.model.landmarks());
        let cells = surface.cells().iter().zip(self.model.local_terms()).map(|(cell, words)| {
            let index = cell.index();
            let properties = json!({
                "kind": "cell",
                "cell": index,
                "probability": surface.values()[index],
                "probability_per_km2": densities[index],
                "area_km2": cell.area_km2(),
                "region": levels[index],
                "word": landmarks[index],
                "words": words.join(", "),
            });
            feature(properties, area(&cell.outline()))
        });
        let regions = self.regions.iter().rev().map(|(level, region)| {
            let properties = json!({
                "kind": "region",
                "region": level,
                "probability": region.probability(),
                "area_km2": region.area_km2(),
            });
            feature(properties, area(&region.outline()))
        });
        let estimate = self.post.map(|(text, _)| {
            let estimate = self.estimate();
            let properties = json!({
                "kind": "estimate",
                "text": text,
                "status": self.status(),
                "expected_error_km": estimate.map(|estimate| estimate.expected_error_km),
                "radius_km": estimate.map(|estimate| estimate.radius_km),
            });
            let point = estimate.map(|it| {
                format!(r#"{{"type":"Point","coordinates":{}}}"#, json!(position(&it.location)))
            });
            feature(properties, point)
        });
        let features: Vec<_> = cells.chain(regions).chain(estimate).collect();
        format!("{{\"type\":\"FeatureCollection\",\"features\":[\n{}\n]}}\n", features.join(",\n"))
    }
}

fn feature(properties: Value, geometry: Option<String>) -> String {
    let geometry = geometry.as_deref().unwrap_or("null");
    format!(r#"{{"type":"Feature","properties":{properties},"geometry":{geometry}}}"#)
}

fn area(polygons: &[Polygon]) -> Option<String> {
    let rings = |polygon: &Polygon| -> Vec<Vec<_>> {
        let rings = [&polygon.exterior].into_iter().chain(&polygon.holes);
        rings.map(|ring| ring.iter().map(position).collect()).collect()
    };
    let coordinates = json!(polygons.iter().map(rings).collect::<Vec<_>>());
    (!polygons.is_empty())
        .then(|| format!(r#"{{"type":"MultiPolygon","coordinates":{coordinates}}}"#))
}

/// Seven decimals keep every step of an outline.
fn position(position: &LatLon) -> [f64; 2] {
    [position.lon(), position.lat()].map(|degrees| (degrees * 1e7).round() / 1e7)
}
