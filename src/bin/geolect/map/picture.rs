//! The map as an SVG picture.

use geolect::{Bounds, Surface, Unplaced, io::SurfaceMap};

use crate::{
    draw::{
        Framing, Key, Label, Ramp, Scale, Sheet, Symbol,
        words::{self, count},
    },
    facts::km,
    failure::Result,
};

/// The colours span at least the 90% region. Beyond it they stop at this ratio of densities, since
/// more would make unlikely cells look warm.
const COLOURED_RATIO: f64 = 500.0;
/// Words crowd where they are the subject, and keep apart where they only give bearings.
const WORD_MAP_GAP_PX: f64 = 5.0;
const POST_MAP_GAP_PX: f64 = 26.0;

pub fn draw(map: &SurfaceMap<'_>, bounds: Option<Bounds>) -> Result<String> {
    let (model, surface) = (map.model(), map.surface());
    let framing = match (bounds, map.estimate()) {
        (Some(bounds), _) => Framing::of_bounds(surface, bounds),
        (None, Some(estimate)) => Framing::of_answer(surface, estimate.location)?,
        (None, None) => Framing::of_region(surface)?,
    };
    let densities = surface.values_per_km2();
    let sheet = Sheet {
        title: match map.post() {
            Some((text, _)) => format!("“{}”", words::shortened(text, 42.0)),
            None => "Where the model’s posts are from, and their local words".into(),
        },
        subtitle: Some(summary(map)),
        cells: surface.cells(),
        ramp: ramp(surface, &densities)?,
        keys: keys(map),
        labels: Label::of_cells(model, &densities),
        label_gap_px: if map.post().is_some() { POST_MAP_GAP_PX } else { WORD_MAP_GAP_PX },
        values: densities.into_iter().map(Some).collect(),
        framing,
    };
    Ok(sheet.draw().into_string() + "\n")
}

/// One line on what the map says.
pub fn summary(map: &SurfaceMap<'_>) -> String {
    let info = map.model().info();
    match map.post().map(|(_, answer)| answer) {
        None => format!(
            "{} cells, learned from {} posts by {} authors.",
            count(map.surface().cells().len()),
            count(info.posts),
            count(info.authors)
        ),
        Some(Ok(estimate)) => format!(
            "Nine times in ten, such a post is within {} of the estimate, if it is from the \
                 model’s region.",
            km(estimate.radius_km)
        ),
        Some(Err(Unplaced::TooUncertain(estimate))) => format!(
            "Too uncertain to place: the best guess is expected to be {} off.",
            km(estimate.expected_error_km)
        ),
        Some(Err(Unplaced::NoEvidence)) => {
            "No evidence: the model uses none of these words. The map shows only where posts \
                 are from in general."
                .into()
        }
        Some(Err(_)) => "This post seems to be from elsewhere. The map shows where it would be \
            from, if it were from the model’s region."
            .into(),
    }
}

fn ramp(surface: &Surface, densities: &[f64]) -> Result<Ramp> {
    let high = densities.iter().copied().fold(0.0, f64::max);
    let least = |level| {
        surface
            .region(level)
            .map(|region| region.cells().last().map_or(high, |&cell| densities[cell]))
    };
    let low = least(0.995)?.max(high / COLOURED_RATIO).min(least(0.9)? / 2.0);
    Ok(Ramp {
        title: "Probability per km²",
        palette: colorous::YELLOW_ORANGE_RED,
        scale: Scale::log(low, high),
        tick: words::tick,
    })
}

fn keys(map: &SurfaceMap<'_>) -> Vec<Key> {
    let is_placed = map.post().is_some_and(|(_, answer)| answer.is_ok());
    let marker = map.estimate().map(|estimate| Key {
        symbol: Symbol::Marker(estimate.location),
        name: if is_placed { "Estimate" } else { "Best guess" }.into(),
        detail: format!("{:.4}", estimate.location),
    });
    let regions =
        map.regions().iter().zip([Symbol::Solid, Symbol::Dashed]).map(|((level, region), line)| {
            Key {
                symbol: line(region.outline()),
                name: format!("{level}% region"),
                detail: format!(
                    "{}, holds {:.0}%",
                    words::area(region.area_km2()),
                    100.0 * region.probability()
                ),
            }
        });
    marker.into_iter().chain(regions).collect()
}
