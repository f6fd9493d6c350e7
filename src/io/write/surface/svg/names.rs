//! Chooses the place names and local words that a map may show.

use super::{
    labels::{Label, Style},
    view::View,
};
use crate::{GridModel, LatLon, PlaceKind, io::write::surface::words, names::table::Record};

/// A longer label would hide too much of the map.
pub(super) const MAX_EM: f64 = 14.0;
/// No more of the best-known places in a view are tried.
const MAX_PLACES: usize = 600;
/// In the hottest cells, a place counts as e to this power times as well known, so that a reader learns
/// what the hot spots are called.
const HEAT_BONUS: f32 = 3.0;

/// The model's places in `view`, in the order to try them. `heat` is from 0 to 1.
pub(super) fn of_places(
    model: &GridModel,
    view: &View,
    heat: impl Fn(LatLon) -> f64,
) -> Vec<Label> {
    use PlaceKind::*;
    let suits = |record: &Record| {
        // A name must be about something that can be seen whole, and a country's must fit in it.
        let across_px = 2.0 * f64::from(record.extent_km()) * view.px_per_km;
        let least_px = match record.kind {
            Town => 0.0,
            Country => 45.0,
            District | Neighbourhood | Landmark | Park | Station => 3.0,
            _ => return false,
        };
        (least_px..view.height).contains(&across_px) && view.shows(record.position())
    };
    let rank = |record: &Record| record.prominence() + HEAT_BONUS * heat(record.position()) as f32;
    let places = model.famous_places(&suits, MAX_PLACES).into_iter();
    let mut ranked: Vec<_> = places.map(|(name, record)| (rank(&record), name, record)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let label = |(_, name, record): (f32, &str, Record)| {
        let is_point = f64::from(record.extent_km()) * view.px_per_km < 25.0;
        let (text, style) = match record.kind {
            Country => (name.to_uppercase(), Style::Country),
            Town if is_point => (name.to_owned(), Style::Town),
            _ => (name.to_owned(), Style::Area),
        };
        Label { at: record.position(), text: words::shortened(&text, MAX_EM), style }
    };
    ranked.into_iter().map(label).collect()
}

/// For each region, its best-known town, or where the model has none there, its best-known place.
pub(super) fn of_regions(model: &GridModel) -> Vec<Option<String>> {
    let names = model.info().regions.iter().map(|region| {
        let best = |kinds: &[PlaceKind]| {
            let suits =
                |it: &Record| kinds.contains(&it.kind) && region.bounds.contains(it.position());
            model.famous_places(&suits, 1).pop().map(|(name, _)| name.to_owned())
        };
        best(&[PlaceKind::Town]).or_else(|| best(&[PlaceKind::District, PlaceKind::Neighbourhood]))
    });
    names.collect()
}

/// The [`GridModel::landmarks`], from the cell with the highest of the `ranks` down.
pub(super) fn of_words(model: &GridModel, ranks: &[f64]) -> Vec<Label> {
    let words = model.cells().iter().zip(model.landmarks()).zip(ranks);
    let mut ranked: Vec<_> =
        words.filter_map(|((cell, word), rank)| Some((rank, cell.centre(), word?))).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(a.0));
    let label = |(_, at, word): (_, _, String)| Label {
        at,
        text: words::shortened(&word, MAX_EM),
        style: Style::Word,
    };
    ranked.into_iter().map(label).collect()
}
