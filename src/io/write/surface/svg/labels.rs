//! Chooses the place names and local words for a map, and writes as many as fit without touching.

use maud::{Markup, html};

use super::{
    INK,
    view::{PagePoint, View, px},
};
use crate::{
    Bounds, GridModel, LatLon, PlaceKind, io::write::surface::words, names::table::Record,
};

const FONT_PX: f64 = 11.5;
const LINE_PX: f64 = 15.0;
const DOT_PX: f64 = 4.0;
/// The labels of this many of the largest figures may lie over symbols, or some way off.
const FOREMOST: usize = 16;
/// Once this many figures have found no room, labels on smaller ones would mislead.
const MOST_MISSED: usize = 3;

pub struct MapLabel {
    pub at: LatLon,
    pub text: String,
    pub style: LabelStyle,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LabelStyle {
    /// A name with its count or share, beside a symbol of this radius. With 0, in the middle of an area.
    Figure {
        radius: f64,
    },
    /// Beside a dot.
    Town,
    /// This and the following styles are centred on their positions.
    Area,
    Country,
    Word,
}

/// A rectangle on the page.
#[derive(Clone, Copy)]
pub struct PageRect {
    pub middle: PagePoint,
    pub size: [f64; 2],
}

impl PageRect {
    pub fn square(middle: PagePoint, side: f64) -> Self {
        Self { middle, size: [side; 2] }
    }

    /// Rectangles of this `size` to the right, left, top and bottom, and then at the corners.
    fn neighbours(self, size: [f64; 2]) -> [Self; 8] {
        let sides = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [1, 1], [-1, -1], [-1, 1]];
        let shift = |axis: usize| (self.size[axis] + size[axis]) / 2.0 + [2.0, 0.5][axis];
        sides.map(|side| Self {
            middle: [0, 1].map(|axis| self.middle[axis] + f64::from(side[axis]) * shift(axis)),
            size,
        })
    }

    fn is_clear_of(self, others: &[Self], gap: f64) -> bool {
        others.iter().all(|other| {
            let apart = |axis: usize| {
                (self.middle[axis] - other.middle[axis]).abs()
                    - (self.size[axis] + other.size[axis]) / 2.0
            };
            apart(0) >= gap || apart(1) >= gap / 2.0
        })
    }

    fn is_inside(self, view: &View) -> bool {
        let corner =
            |side: f64| [0, 1].map(|axis| self.middle[axis] + side * (self.size[axis] / 2.0 + 3.0));
        view.holds(corner(-1.0)) && view.holds(corner(1.0))
    }
}

/// The most labels of each kind, and the pixels between them. Place names are only for orientation, so
/// they are sparse, and sparser still on a map of local words.
pub const FIGURES: (usize, f64) = (60, 2.0);
pub const PLACES: (usize, f64) = (26, 22.0);
pub const PLACES_AMONG_WORDS: (usize, f64) = (7, 70.0);
pub const WORDS: (usize, f64) = (usize::MAX, 7.0);

/// The labels that have found room so far.
pub struct LabelPlacer<'a> {
    view: &'a View,
    obstacles: Vec<PageRect>,
    rects: Vec<PageRect>,
    labels: Vec<&'a MapLabel>,
}

impl<'a> LabelPlacer<'a> {
    pub fn new(view: &'a View, obstacles: Vec<PageRect>) -> Self {
        Self { view, obstacles, rects: Vec::new(), labels: Vec::new() }
    }

    /// Places up to `most` of the labels in order, each text once and `gap_px` from the others.
    pub fn add(&mut self, labels: &'a [MapLabel], (most, gap_px): (usize, f64)) {
        let end = self.labels.len().saturating_add(most);
        let mut missed = 0;
        for label in labels.iter().filter(|label| self.view.shows(label.at)) {
            if self.labels.len() == end || missed == MOST_MISSED {
                break;
            }
            let is_new = self.labels.iter().all(|other| other.text != label.text);
            if let Some(rect) = self.room_for(label, gap_px).filter(|_| is_new) {
                let dot = PageRect::square(self.view.point(label.at), DOT_PX);
                self.obstacles.extend((label.style == LabelStyle::Town).then_some(dot));
                self.rects.push(rect);
                self.labels.push(label);
            } else if matches!(label.style, LabelStyle::Figure { .. }) {
                missed += 1;
            }
        }
    }

    fn room_for(&self, label: &MapLabel, gap_px: f64) -> Option<PageRect> {
        let middle = self.view.point(label.at);
        let widening = if matches!(label.style, LabelStyle::Figure { .. }) { 1.07 } else { 1.0 };
        let size = [words::width_em(&label.text) * FONT_PX * widening, LINE_PX];
        let is_open =
            |rect: &PageRect| rect.is_inside(self.view) && rect.is_clear_of(&self.obstacles, 0.0);
        let is_free = |rect: &PageRect| rect.is_clear_of(&self.rects, gap_px);
        let beside = |side| PageRect::square(middle, side).neighbours(size).into_iter();
        match label.style {
            LabelStyle::Figure { radius } => {
                let centred = (radius == 0.0).then_some(PageRect { middle, size });
                let near = || centred.into_iter().chain(beside(2.0 * radius));
                // In a crowd, the largest would otherwise go without their names.
                let far =
                    || [2.0, 4.0].into_iter().flat_map(|it| beside(2.0 * radius + it * LINE_PX));
                let far = || far().filter(|_| self.labels.len() < FOREMOST);
                let anywhere = || near().filter(|_| self.labels.len() < FOREMOST).chain(far());
                let anywhere = anywhere().filter(|rect| rect.is_inside(self.view));
                near().chain(far()).filter(is_open).chain(anywhere).find(is_free)
            }
            LabelStyle::Town => {
                let dot = PageRect::square(middle, DOT_PX);
                beside(DOT_PX).find(|rect| [rect, &dot].iter().all(|it| is_open(it) && is_free(it)))
            }
            // It steps aside for a symbol, but not for another label, since it would then point elsewhere.
            _ => [0.0, -0.5, 0.5, -1.1, 1.1, -1.9, 1.9]
                .map(|lines| PageRect { middle: [middle[0], middle[1] + lines * LINE_PX], size })
                .into_iter()
                .find(is_open)
                .filter(is_free),
        }
    }

    pub fn has_words(&self) -> bool {
        self.labels.iter().any(|label| label.style == LabelStyle::Word)
    }

    /// SVG path data from a figure's position to its label, if that is some way off or among other symbols.
    fn leader(&self, (label, rect): (&MapLabel, &PageRect)) -> Option<String> {
        let LabelStyle::Figure { radius } = label.style else { return None };
        let from = self.view.point(label.at);
        let around = PageRect::square(from, 2.0 * radius + LINE_PX);
        let near = self.obstacles.iter().filter(|&&other| !around.is_clear_of(&[other], 0.0));
        let [x, y] = [0, 1].map(|axis| {
            let half = rect.size[axis] / 2.0 - 2.0;
            px(from[axis].max(rect.middle[axis] - half).min(rect.middle[axis] + half))
        });
        let is_needed = near.count() > 1 || around.is_clear_of(&[*rect], 0.0);
        is_needed.then(|| format!("M{},{} {x},{y}", px(from[0]), px(from[1])))
    }

    pub fn draw(&self) -> Markup {
        let texts = |are_words: bool| {
            let all = self.labels.iter().zip(&self.rects);
            html! {
                @for (label, rect) in all.filter(|it| (it.0.style == LabelStyle::Word) == are_words) {
                    @let is_country = label.style == LabelStyle::Country;
                    @let is_bold = matches!(label.style, LabelStyle::Figure { .. });
                    text x=(px(rect.middle[0])) y=(px(rect.middle[1] + FONT_PX / 3.0))
                        font-weight=[is_bold.then_some("bold")] fill=[is_country.then_some("#7a7480")]
                        font-size=[is_country.then_some(10)] { (label.text) }
                }
            }
        };
        let towns = self.labels.iter().filter(|label| label.style == LabelStyle::Town);
        let dots = towns.map(|town| self.view.point(town.at));
        let dots: String = dots.map(|[x, y]| format!("M{},{}h0", px(x), px(y))).collect();
        let leaders: String =
            self.labels.iter().copied().zip(&self.rects).filter_map(|it| self.leader(it)).collect();
        html! {
            path d=(leaders) stroke=(INK) stroke-width="0.6" {}
            g stroke-linecap="round" {
                path d=(dots) stroke="#fff" stroke-width=(DOT_PX + 1.5) {}
                path d=(dots) stroke=(INK) stroke-width=(DOT_PX - 0.5) {}
            }
            g font-size=(FONT_PX) text-anchor="middle" stroke="#fff" stroke-width="2.6"
                stroke-opacity="0.8" stroke-linejoin="round" paint-order="stroke" {
                g class="places" fill=(INK) { (texts(false)) }
                g class="words" fill="#17457a" font-style="italic" { (texts(true)) }
            }
        }
    }
}

/// A longer label would hide too much of the map.
pub const MAX_EM: f64 = 14.0;
/// No more of the best-known places in a view are tried.
const MAX_PLACES: usize = 600;
/// Added to the log prominence of a place in the densest cells, so that the hot spots get their names.
const HEAT_BONUS: f32 = 3.0;

/// The model's places in `view`, in the order to try them. `heat` is from 0 to 1.
pub fn place_labels(model: &GridModel, view: &View, heat: &dyn Fn(LatLon) -> f64) -> Vec<MapLabel> {
    use PlaceKind::*;
    let suits = |record: &Record| {
        // A place must fit in the view, and a country must be wide enough for its name.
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
            Country => (name.to_uppercase(), LabelStyle::Country),
            Town if is_point => (name.to_owned(), LabelStyle::Town),
            _ => (name.to_owned(), LabelStyle::Area),
        };
        MapLabel { at: record.position(), text: words::shortened(&text, MAX_EM), style }
    };
    ranked.into_iter().map(label).collect()
}

/// The best-known town within `bounds`, or where the model has none there, its best-known district.
pub fn name_within(model: &GridModel, bounds: Bounds) -> Option<&str> {
    let best = |kinds: &[PlaceKind]| {
        let suits = |it: &Record| kinds.contains(&it.kind) && bounds.contains(it.position());
        model.famous_places(&suits, 1).pop().map(|(name, _)| name)
    };
    best(&[PlaceKind::Town]).or_else(|| best(&[PlaceKind::District, PlaceKind::Neighbourhood]))
}

/// The [`GridModel::landmarks`], from the cell with the highest of the `ranks` down.
pub fn word_labels(model: &GridModel, ranks: &[f64]) -> Vec<MapLabel> {
    let words = model.cells().iter().zip(model.landmarks()).zip(ranks);
    let mut ranked: Vec<_> =
        words.filter_map(|((cell, word), rank)| Some((rank, cell.centre(), word?))).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(a.0));
    let label = |(_, at, word): (_, _, String)| MapLabel {
        at,
        text: words::shortened(&word, MAX_EM),
        style: LabelStyle::Word,
    };
    ranked.into_iter().map(label).collect()
}
