//! Objects that hold their records in some other way than as a list. They are rewritten as JSON Lines.

use serde_json::Value;

use super::value::{JsonObject, items, plain};
use crate::io::read::{
    content::Content,
    limits::{MAX_FEATURE_BYTES, MAX_JSON_DEPTH, MIB},
    strings::is_in,
};

/// Whether the object, which may be unfinished, is a table as pandas writes one: each member is a
/// list of cells, or has its cells under the same keys as the others.
pub(super) fn is_table(object: &JsonObject<'_>, content: Content) -> bool {
    fn start(member: &str) -> &str {
        let inside = member.get(1..).unwrap_or_default().trim_start();
        if member.starts_with('{') { inside.split(':').next().unwrap_or_default() } else { inside }
    }
    let members = || object.0.iter().map(|member| member.1);
    match members().next() {
        // A photo's own tags are a list too, but not a list of lists.
        Some(first) if first.starts_with('[') => {
            members().all(|it| it.starts_with('[') && !start(it).starts_with(['{', ']']))
                && (content != Content::Photos || members().any(|it| start(it).starts_with('[')))
        }
        // The last member may have only just begun.
        Some(first) => {
            members().all(|it| it.starts_with('{') && start(first).starts_with(start(it)))
                && (object.0.len() > 1 || is_numbered(start(first).trim_start_matches('"')))
        }
        None => false,
    }
}

/// The rows of an object that [`is_table`], unless its columns differ in length.
pub(super) fn table(object: &JsonObject<'_>, content: Content) -> Result<Option<String>, String> {
    let mut lines = String::new();
    // The members are records, and not columns, if the main heading is among their keys.
    if JsonObject::of(object.0[0].1).0.iter().any(|(key, _)| is_in(content.main().noun(), key)) {
        object.0.iter().try_for_each(|(_, row)| push(&mut lines, row))?;
        return Ok(is_numbered(&object.0[0].0).then_some(lines));
    }
    let column = |member| match JsonObject::of(member).0 {
        cells if cells.is_empty() => items(member).map(|cell| (plain(""), cell)).collect(),
        cells => cells,
    };
    let columns: Vec<_> = object.0.iter().map(|it| (Value::from(&*it.0), column(it.1))).collect();
    let keys = |column: usize| columns[column].1.iter().map(|cell| &cell.0);
    if !(0..columns.len()).all(|column| keys(column).eq(keys(0))) {
        return Ok(None);
    }
    for row in 0..columns[0].1.len() {
        let cells = columns.iter().map(|(heading, cells)| format!("{heading}:{}", cells[row].1));
        push(&mut lines, &format!("{{{}}}", cells.collect::<Vec<_>>().join(",")))?;
    }
    Ok(Some(lines))
}

/// The posts of a Bluesky thread, from the first ancestor on, with each reply after its parent.
pub(super) fn thread(object: &JsonObject<'_>) -> Result<Option<String>, String> {
    fn add(lines: &mut String, node: &str, depth: usize) -> Result<(), String> {
        if depth > MAX_JSON_DEPTH {
            return Err(format!("the thread is deeper than the limit of {MAX_JSON_DEPTH} replies"));
        }
        let node = JsonObject::of(node);
        node.get("parent").map_or(Ok(()), |parent| add(lines, parent, depth + 1))?;
        // A post that is deleted or blocked has none.
        node.get("post").map_or(Ok(()), |post| push(lines, post))?;
        items(node.get("replies").unwrap_or_default()).try_for_each(|it| add(lines, it, depth + 1))
    }
    let root = object.get("thread").filter(|_| object.at("thread.post.uri").is_some());
    let mut lines = String::new();
    root.map(|root| add(&mut lines, root, 0).map(|()| lines)).transpose()
}

fn is_numbered(key: &str) -> bool {
    key.starts_with(|letter: char| letter.is_ascii_digit())
}

/// Each row of a table repeats the headings, so the lines can be far longer than the object.
fn push(lines: &mut String, record: &str) -> Result<(), String> {
    const MAX_BYTES: usize = 4 * MAX_FEATURE_BYTES;
    lines.extend(record.split(['\n', '\r']).chain(["\n"]));
    let refusal =
        || format!("its rows are past the limit of {} MiB; save it as CSV", MAX_BYTES / MIB);
    if lines.len() > MAX_BYTES { Err(refusal()) } else { Ok(()) }
}
