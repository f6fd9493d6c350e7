//! Overpass's JSON, from `out geom`, or from `out body` with the ways and nodes that it refers to.

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::{json, value::RawValue};

use super::Features;
use crate::geo::Vertex;

#[derive(Deserialize)]
pub(super) struct Reply {
    elements: Vec<Element>,
    #[serde(default)]
    remark: String,
}

/// A node, way or relation, a relation's member, or a corner of a way's `geometry`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Element {
    r#type: String,
    #[serde(alias = "ref")]
    id: i64,
    role: String,
    lat: f64,
    lon: f64,
    nodes: Vec<i64>,
    /// A corner is null where the query's box cut it off.
    geometry: Vec<Option<Element>>,
    members: Vec<Element>,
    tags: Option<Box<RawValue>>,
}

const ADVICE: &str = "ask Overpass for `out geom`, without a box";

/// Elements without tags are only parts of others.
pub(super) fn features(Reply { elements, remark }: &Reply) -> Result<String, String> {
    if remark.contains("runtime error") {
        return Err(format!("the reply is incomplete: Overpass says {remark:?}"));
    }
    let by_id: HashMap<_, _> = elements.iter().map(|it| ((&*it.r#type, it.id), it)).collect();
    let course = |way: &Element| -> Option<Vec<Vertex>> {
        let way = if way.geometry.is_empty() { by_id.get(&("way", way.id))? } else { way };
        let corners: Vec<_> = match way.geometry[..] {
            [] => way.nodes.iter().map(|&id| by_id.get(&("node", id)).copied()).collect(),
            _ => way.geometry.iter().map(Option::as_ref).collect(),
        };
        corners.into_iter().map(|node| node.map(|node| [node.lon, node.lat])).collect()
    };
    let all = elements.iter().flat_map(|it| it.members.iter().chain([it]));
    let mut features = Features::new(all.map(|it| it.geometry.len() + it.nodes.len()).sum());
    for element in elements.iter().filter(|it| it.r#type != "node") {
        let Element { r#type, id, members, tags: Some(tags), .. } = element else { continue };
        let is_edge = |it: &&Element| matches!(&*it.role, "outer" | "inner" | "");
        let is_area = members.iter().any(|it| it.r#type == "way" && it.role == "outer");
        let ways = members.iter().chain([element]).filter(|it| it.r#type == "way");
        let mut lines = Vec::new();
        for way in ways.filter(|it| !is_area || is_edge(it)) {
            let line =
                course(way).ok_or_else(|| format!("way {} has no course; {ADVICE}", way.id))?;
            features.spend(line.len())?;
            lines.push(line);
        }
        // Esri's rings too are outlines and holes in any order.
        let open = || format!("the outline of {type} {id} is not closed");
        let geometry = match is_area {
            true => json!({ "rings": joined(lines).ok_or_else(open)? }),
            false => json!({ "paths": lines }),
        };
        features.push(&(*id).into(), tags.get(), &geometry);
    }
    Ok(features.lines)
}

/// Joins lines end to end, in any order and direction, unless they do not make rings.
fn joined(mut lines: Vec<Vec<Vertex>>) -> Option<Vec<Vec<Vertex>>> {
    let (key, mut rings) = (|at: &Vertex| at.map(f64::to_bits), Vec::new());
    let mut ending_at = HashMap::<_, Vec<usize>>::new();
    for (index, line) in lines.iter().enumerate() {
        let ends = line.first().into_iter().chain(line.last());
        ends.for_each(|end| ending_at.entry(key(end)).or_default().push(index));
    }
    for first in 0..lines.len() {
        let mut ring = std::mem::take(&mut lines[first]);
        while let [start, .., end] = ring[..]
            && start != end
        {
            let candidates = ending_at.get_mut(&key(&end))?;
            let next = std::iter::from_fn(|| candidates.pop()).find(|&it| !lines[it].is_empty())?;
            let mut next = std::mem::take(&mut lines[next]);
            if next[0] != end {
                next.reverse();
            }
            ring.extend(&next[1..]);
        }
        rings.extend((!ring.is_empty()).then_some(ring));
    }
    Some(rings)
}
