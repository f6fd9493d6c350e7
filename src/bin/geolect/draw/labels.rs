//! Writes as many local words on a map as fit without touching.

use geolect::{Cell, Cells, GridModel};
use maud::{Markup, html};

use super::{
    INK,
    view::{Point, View, extent, px},
    words,
};

const FONT_PX: f64 = 12.0;
const LINE_PX: f64 = 16.0;
/// A longer word would hide too much of the map.
const MAX_EM: f64 = 14.0;
/// A word would hide a cell that is smaller than this, and so goes beside it if there is room.
const SMALL_CELL_PX: f64 = 36.0;

pub struct Label {
    cell: usize,
    text: String,
}

impl Label {
    /// The [`GridModel::landmarks`], from the cell with the highest of the `ranks` down.
    pub fn of_cells(model: &GridModel, ranks: &[f64]) -> Vec<Self> {
        let label = |(cell, text): (_, Option<String>)| {
            Some(Self { cell, text: words::shortened(&text?, MAX_EM) })
        };
        let mut labels: Vec<_> =
            model.landmarks().into_iter().enumerate().filter_map(label).collect();
        labels.sort_by(|a, b| ranks[b.cell].total_cmp(&ranks[a.cell]));
        labels
    }
}

/// A rectangle on the page.
#[derive(Clone, Copy)]
pub struct Patch {
    pub middle: Point,
    pub size: [f64; 2],
}

impl Patch {
    fn around(cell: Cell<'_>, view: &View) -> Self {
        let corners = cell.outline().into_iter().flat_map(|polygon| polygon.exterior);
        let [low, high] = extent(corners.chain([cell.centre()]).map(|corner| view.point(corner)));
        Self {
            middle: [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0),
            size: [0, 1].map(|axis| high[axis] - low[axis]),
        }
    }

    /// Patches of this `size` to the right, left, top and bottom, a little further out each time.
    fn neighbours(self, size: [f64; 2]) -> impl Iterator<Item = Self> {
        let sides = [[1.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [0.0, 1.0]];
        [2.0, 8.0, 14.0].into_iter().flat_map(move |gap| {
            let shift = move |axis: usize| (self.size[axis] + size[axis]) / 2.0 + gap;
            sides.map(|side| Self {
                middle: [0, 1].map(|axis| self.middle[axis] + side[axis] * shift(axis)),
                size,
            })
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

/// Places the labels in order, `gap_px` apart and off the `obstacles`, each text once, and
/// leaves out the rest.
pub fn write(
    view: &View,
    cells: &Cells,
    labels: &[Label],
    obstacles: &[Patch],
    gap_px: f64,
) -> Markup {
    let ground: Vec<_> = cells.iter().map(|cell| Patch::around(cell, view)).collect();
    let (mut placed, mut texts) = (Vec::new(), Vec::new());
    for Label { cell, text } in labels {
        let centre = cells.get(*cell).map(|cell| view.point(cell.centre()));
        let Some([x, y]) = centre.filter(|&centre| view.holds(centre)) else { continue };
        let (home, size) = (ground[*cell], [words::width_em(text) * FONT_PX, LINE_PX]);
        let is_open = |spot: &Patch| spot.is_inside(view) && spot.is_clear_of(obstacles, 0.0);
        let is_small = home.size.iter().all(|&side| side < SMALL_CELL_PX);
        let mut beside = home.neighbours(size).take_while(|_| is_small);
        let upon = [0.0, -0.5, 0.5, -1.1, 1.1]
            .map(|lines| Patch { middle: [x, y + lines * LINE_PX], size });
        // A label does not step aside for another label, since it would then point elsewhere.
        let spot = beside
            .find(|spot| is_open(spot) && spot.is_clear_of(&ground, 0.0))
            .or_else(|| upon.into_iter().find(is_open));
        if let Some(spot) =
            spot.filter(|spot| spot.is_clear_of(&placed, gap_px) && !texts.contains(&text))
        {
            placed.push(spot);
            texts.push(text);
        }
    }
    html! {
        g class="words" font-size=(FONT_PX) text-anchor="middle" fill=(INK) stroke="#fff"
            stroke-width="3" stroke-opacity="0.9" stroke-linejoin="round" paint-order="stroke" {
            @for (Patch { middle: [x, y], .. }, text) in placed.into_iter().zip(texts) {
                text x=(px(x)) y=(px(y + FONT_PX / 3.0)) { (text) }
            }
        }
    }
}
