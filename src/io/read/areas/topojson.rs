//! TopoJSON (Bostock and Metcalf, 2013). The crate `topojson` would lose the order of a feature's
//! properties, by which an area's name is chosen.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use smallvec::SmallVec;

use super::Features;
use crate::geo::Vertex;

#[derive(Deserialize)]
pub(super) struct Topology {
    /// With this, each corner of an arc is a step from the one before.
    transform: Option<Transform>,
    arcs: Vec<Vec<SmallVec<[f64; 2]>>>,
    objects: BTreeMap<String, Geometry>,
}

#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: [f64; 2],
}

#[derive(Deserialize)]
struct Geometry {
    r#type: Option<String>,
    #[serde(default)]
    id: Value,
    properties: Option<Box<RawValue>>,
    #[serde(default)]
    arcs: Value,
    #[serde(default)]
    geometries: Vec<Geometry>,
}

/// Files often hold one map at several levels, such as counties, states and the nation. So the objects are
/// taken from the finest on, and one whose arcs have all been used is left out.
pub(super) fn features(topology: &Topology) -> Result<String, String> {
    let mut features = Features::new(topology.arcs.iter().map(Vec::len).sum());
    let (mut objects, mut used) = (Vec::from_iter(topology.objects.values()), HashSet::new());
    objects.sort_by_key(|object| std::cmp::Reverse(object.geometries.len()));
    for object in objects {
        let (start, known) = (features.lines.len(), used.len());
        let alone = std::slice::from_ref(object);
        for geometry in if object.geometries.is_empty() { alone } else { &object.geometries } {
            let shape = geometry.to_geojson(&mut |number| {
                let index = number.max(!number);
                let mut arc = topology.arc(index).ok_or(format!("it has no arc {index}"))?;
                used.insert(index);
                // A negative number is the complement of an arc's, which then runs backwards.
                if number < 0 {
                    arc.reverse();
                }
                features.spend(arc.len()).map(|()| arc)
            })?;
            let properties = geometry.properties.as_ref().map_or("{}", |it| it.get());
            features.push(&geometry.id, properties, &shape);
        }
        if used.len() == known && !object.geometries.is_empty() && known > 0 {
            features.lines.truncate(start);
        }
    }
    Ok(features.lines)
}

impl Topology {
    fn arc(&self, index: i64) -> Option<Vec<Vertex>> {
        let mut sum = [0.0; 2];
        let corner = |corner: &SmallVec<_>| {
            let given: Vertex = *corner.first_chunk()?;
            let Some(Transform { scale, translate }) = self.transform else { return Some(given) };
            sum = [sum[0] + given[0], sum[1] + given[1]];
            // Rounding can leave a corner on a pole or the antimeridian just beyond it.
            let degrees = |axis: usize| sum[axis] * scale[axis] + translate[axis];
            Some([0, 1].map(|axis| (degrees(axis) * 1e7).round() / 1e7))
        };
        self.arcs.get(index as usize)?.iter().map(corner).collect()
    }
}

type ArcSource<'a> = dyn FnMut(i64) -> Result<Vec<Vertex>, String> + 'a;

impl Geometry {
    fn to_geojson(&self, arc: &mut ArcSource<'_>) -> Result<Value, String> {
        let parts = self.geometries.iter().map(|part| part.to_geojson(arc));
        Ok(match self.r#type.as_deref().filter(|_| self.arcs.is_array()) {
            Some(kind) => json!({ "type": kind, "coordinates": coordinates(&self.arcs, arc)? }),
            None => {
                json!({ "type": "GeometryCollection", "geometries": parts.collect::<Result<Value, _>>()? })
            }
        })
    }
}

/// Puts a line in place of each innermost list of arcs' numbers.
fn coordinates(arcs: &Value, arc: &mut ArcSource<'_>) -> Result<Value, String> {
    let items = arcs.as_array().ok_or("a geometry's arcs are nested wrongly")?;
    let Some(numbers) = items.iter().map(Value::as_i64).collect::<Option<Vec<_>>>() else {
        return items.iter().map(|inner| coordinates(inner, arc)).collect();
    };
    let mut line = Vec::new();
    for number in numbers {
        // Each arc starts where the one before ends.
        line.pop();
        line.extend(arc(number)?);
    }
    Ok(json!(line))
}
