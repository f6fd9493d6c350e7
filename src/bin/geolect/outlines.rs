//! The built-in coasts and borders. `tools/outlines.rs` makes their file, and gives its layout.

use std::io;

use flate2::read::GzDecoder;
use geolect::{LatLon, io::Outlines};

const PACKED: &[u8] = include_bytes!("../../../data/outlines/outlines.txt.gz");
/// Rings cross the antimeridian by a step from one edge of the grid to the other. From exactly 180°W to
/// 180°E, that would be taken for a line round the globe.
const EDGE: f64 = 179.9999;

pub fn built_in() -> io::Result<Outlines> {
    let (text, mut outlines) = (io::read_to_string(GzDecoder::new(PACKED))?, Outlines::default());
    for layer in text.split("\n\n") {
        let mut rows = layer.lines().map(|row| row.split(' '));
        let mut heading = rows.next().into_iter().flatten();
        let lines = match heading.next() {
            Some("shores") => &mut outlines.shores,
            Some("borders") => &mut outlines.borders,
            _ => &mut outlines.inner_borders,
        };
        let grid: Vec<f64> = heading.flat_map(str::parse).collect();
        let [west, south, across, up] = grid[..] else { continue };
        lines.extend(rows.map(|row| {
            let steps: Vec<i32> = row.flat_map(str::parse).collect();
            let corners = steps.as_chunks().0.iter().scan([0, 0], |[x, y], [east, north]| {
                (*x, *y) = (*x + east, *y + north);
                Some((south + up * f64::from(*y), west + across * f64::from(*x)))
            });
            corners.flat_map(|(lat, lon)| LatLon::new(lat, lon.clamp(-EDGE, EDGE))).collect()
        }));
    }
    outlines.credit = "Outlines: Natural Earth.".into();
    Ok(outlines)
}
