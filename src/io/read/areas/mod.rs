//! Files of areas whose features share their edges, so that no record can be read alone. They are rewritten
//! as GeoJSON features, one on each line.

mod overpass;
mod topojson;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::source::TextWindow;
use crate::Result;

/// Both formats show what they are within this many bytes.
const HEAD_BYTES: usize = 2048;
/// An edge may be used by both sides of a few layers. A file that uses each far more often is broken, and
/// would take any amount of memory.
const MAX_USES: usize = 16;

/// Rewrites the whole of `text`, if it is TopoJSON or a reply from Overpass.
pub(super) fn rewrite(text: &mut TextWindow) -> Result<()> {
    while text.window.len() < HEAD_BYTES && !text.has_ended {
        text.grow()?;
    }
    let head = &text.window.as_bytes()[..text.window.len().min(HEAD_BYTES)];
    let has = |word: &str| memchr::memmem::find(head, word.as_bytes()).is_some();
    let features = if has("\"Feature") {
        return Ok(());
    } else if has("\"Topology\"") || has("\"arcs\"") {
        topojson::features(&whole(text)?)
    } else if has("\"elements\"") {
        overpass::features(&whole(text)?)
    } else {
        return Ok(());
    };
    text.window = features.map_err(|reason| text.error(reason))?;
    Ok(())
}

fn whole<T: DeserializeOwned>(text: &mut TextWindow) -> Result<T> {
    while !text.has_ended {
        text.grow()?;
    }
    serde_json::from_str(&text.window)
        .map_err(|it| text.error(format!("it is cut off or invalid: {it}")))
}

/// The lines so far, and how many more corners they may have.
struct Features {
    lines: String,
    room: usize,
}

impl Features {
    /// For a file with this many corners.
    fn new(corners: usize) -> Self {
        Self { lines: String::new(), room: MAX_USES * corners + (1 << 20) }
    }

    /// Call it before each use of an edge.
    fn spend(&mut self, corners: usize) -> Result<(), String> {
        let refusal =
            || format!("it uses its edges over {MAX_USES} times each, which is the limit");
        self.room.checked_sub(corners).map(|room| self.room = room).ok_or_else(refusal)
    }

    fn push(&mut self, id: &Value, properties: &str, geometry: &Value) {
        let properties = properties.replace(['\n', '\r'], "");
        self.lines += &format!(
            "{{\"type\":\"Feature\",\"id\":{id},\"properties\":{properties},\"geometry\":{geometry}}}\n"
        );
    }
}
