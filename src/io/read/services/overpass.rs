//! Overpass's `out body`, in which a way has only the ids of its nodes, before or after them.

use std::collections::VecDeque;

use hashbrown::HashMap;
use serde_json::json;

use crate::io::read::{
    columns::Role,
    json::{Members, items, offset_in},
    source::Text,
    values::Values,
};

/// Named ways that wait for the end of the file, and the nodes that they may need.
#[derive(Default)]
pub(in crate::io) struct Ways {
    /// Each one's name and whole element.
    held: VecDeque<(String, String)>,
    nodes: HashMap<u64, [f64; 2]>,
    /// Lines are slow to count, and an account names only the first.
    first_line: Option<u64>,
}

impl Ways {
    /// Notes a node, or holds a way back. Tells whether the element is no row for now.
    pub fn hold(&mut self, element: &Members<'_>, values: &Values, text: &Text) -> bool {
        if element.is_a("node") {
            let [id, lon, lat] =
                ["id", "lon", "lat"].map(|key| element.get(key).unwrap_or_default());
            if let (Ok(id), Ok(lon), Ok(lat)) = (id.parse(), lon.parse(), lat.parse()) {
                self.nodes.insert(id, [lon, lat]);
                // One without tags is only a part of a way.
                return element.get("tags").is_none();
            }
        }
        let lacks_position = values[Role::Lat].is_empty() && values[Role::Point].is_empty();
        let is_held = lacks_position && !values[Role::Name].is_empty() && element.is_a("way");
        if is_held {
            self.first_line.get_or_insert_with(|| text.line_of(text.at));
            self.held.push_back((values[Role::Name].clone(), values.json.clone()));
        }
        is_held
    }

    pub fn has_any(&self) -> bool {
        self.first_line.is_some()
    }

    /// Puts the next way into `values`, with its course. Returns false if none is left.
    pub fn release(&mut self, values: &mut Values) -> bool {
        let Some((name, way)) = self.held.pop_front() else { return false };
        let element = Members::of(&way);
        values.own_start = element.own().map_or(0, |tags| offset_in(&way, tags));
        let ids = items(element.get("nodes").unwrap_or_default());
        let course: Vec<_> =
            ids.filter_map(|id| self.nodes.get(&id.parse::<u64>().ok()?)).collect();
        values[Role::Point] = json!({ "type": "LineString", "coordinates": course }).to_string();
        (values[Role::Name], values.json, values.line) = (name, way, self.first_line);
        true
    }
}
