//! Overpass's `out body`, in which a way has only the ids of its nodes, before or after them.

use std::collections::VecDeque;

use hashbrown::HashMap;
use serde_json::json;

use super::value::{JsonObject, items, offset_in};
use crate::io::read::{content::Role, record::RawRecord, source::TextWindow};

/// Named ways that wait for the end of the file, and the nodes that they may need.
#[derive(Default)]
pub(super) struct HeldWays {
    /// Each one's name and whole element.
    held: VecDeque<(String, String)>,
    nodes: HashMap<u64, [f64; 2]>,
    /// The line of the first way. It serves for all, since an account names only the first.
    first_line: Option<u64>,
}

impl HeldWays {
    /// Remembers a node's position, or holds a way back. Returns true if the element is not to be
    /// handed out as a row now.
    pub fn hold(
        &mut self,
        element: &JsonObject<'_>,
        record: &RawRecord,
        text: &TextWindow,
    ) -> bool {
        if element.is_a("node") {
            let [id, lon, lat] =
                ["id", "lon", "lat"].map(|key| element.get(key).unwrap_or_default());
            if let (Ok(id), Ok(lon), Ok(lat)) = (id.parse(), lon.parse(), lat.parse()) {
                self.nodes.insert(id, [lon, lat]);
                // One without tags is only a part of a way.
                return element.get("tags").is_none();
            }
        }
        let lacks_position = record[Role::Lat].is_empty() && record[Role::Point].is_empty();
        let is_held = lacks_position && !record[Role::Name].is_empty() && element.is_a("way");
        if is_held {
            self.first_line.get_or_insert_with(|| text.line_of(text.at));
            self.held.push_back((record[Role::Name].clone(), record.json.clone()));
        }
        is_held
    }

    pub fn has_any(&self) -> bool {
        self.first_line.is_some()
    }

    /// Puts the next way into `record`, with its course. Returns false if none is left.
    pub fn release(&mut self, record: &mut RawRecord) -> bool {
        let Some((name, way)) = self.held.pop_front() else { return false };
        let element = JsonObject::of(&way);
        record.properties_start = element.properties().map_or(0, |tags| offset_in(&way, tags));
        let ids = items(element.get("nodes").unwrap_or_default());
        let course: Vec<_> =
            ids.filter_map(|id| self.nodes.get(&id.parse::<u64>().ok()?)).collect();
        record[Role::Point] = json!({ "type": "LineString", "coordinates": course }).to_string();
        (record[Role::Name], record.json, record.line) = (name, way, self.first_line);
        true
    }
}
