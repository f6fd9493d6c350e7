//! Writes as many labels on a map as fit without touching.

use maud::{Markup, html};

use super::{
    INK,
    view::{Point, View, px},
};
use crate::{LatLon, io::write::surface::words};

const FONT_PX: f64 = 11.5;
const LINE_PX: f64 = 15.0;
const DOT_PX: f64 = 4.0;
/// The label of a circle with this radius may lie over other circles.
const LARGE_PX: f64 = 10.0;

pub(super) struct Label {
    pub at: LatLon,
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Beside a circle that is already drawn.
    Bubble {
        radius: f64,
    },
    /// Beside a dot.
    Town,
    /// The others lie on their positions.
    Area,
    Country,
    Word,
}

/// A rectangle on the page.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub middle: Point,
    pub size: [f64; 2],
}

impl Patch {
    pub fn square(middle: Point, side: f64) -> Self {
        Self { middle, size: [side; 2] }
    }

    /// Patches of this `size` to the right, left, top and bottom, and then at the corners.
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

/// The labels that have found room so far.
pub(super) struct Lettering<'a> {
    view: &'a View,
    obstacles: Vec<Patch>,
    patches: Vec<Patch>,
    labels: Vec<Label>,
}

impl<'a> Lettering<'a> {
    pub fn new(view: &'a View, obstacles: Vec<Patch>) -> Self {
        Self { view, obstacles, patches: Vec::new(), labels: Vec::new() }
    }

    /// Places up to `most` of the labels in order, each text once and `gap_px` from the others.
    pub fn add(&mut self, labels: impl IntoIterator<Item = Label>, most: usize, gap_px: f64) {
        let end = self.labels.len().saturating_add(most);
        for label in labels {
            if self.labels.len() == end {
                break;
            }
            let is_new = self.labels.iter().all(|other| other.text != label.text);
            if let Some(patch) = self.room_for(&label, gap_px).filter(|_| is_new) {
                let dot = Patch::square(self.view.point(label.at), DOT_PX);
                self.obstacles.extend((label.style == Style::Town).then_some(dot));
                self.patches.push(patch);
                self.labels.push(label);
            }
        }
    }

    fn room_for(&self, label: &Label, gap_px: f64) -> Option<Patch> {
        let middle = Some(self.view.point(label.at)).filter(|_| self.view.shows(label.at))?;
        let widening = if matches!(label.style, Style::Bubble { .. }) { 1.07 } else { 1.0 };
        let size = [words::width_em(&label.text) * FONT_PX * widening, LINE_PX];
        let is_open =
            |spot: &Patch| spot.is_inside(self.view) && spot.is_clear_of(&self.obstacles, 0.0);
        let is_free = |spot: &Patch| spot.is_clear_of(&self.patches, gap_px);
        let beside = |side| {
            let spots = Patch::square(middle, side).neighbours(size);
            spots.into_iter().find(|spot| is_open(spot) && is_free(spot))
        };
        match label.style {
            // In a crowd of circles, the largest would otherwise go without their names.
            Style::Bubble { radius } => beside(2.0 * radius).or_else(|| {
                let mut spots = Patch::square(middle, 2.0 * radius).neighbours(size).into_iter();
                spots.find(|spot| radius >= LARGE_PX && spot.is_inside(self.view) && is_free(spot))
            }),
            Style::Town => {
                let dot = Patch::square(middle, DOT_PX);
                beside(DOT_PX).filter(|_| is_open(&dot) && is_free(&dot))
            }
            // It steps aside for a symbol, but not for another label, since it would then point elsewhere.
            _ => [0.0, -0.5, 0.5, -1.1, 1.1, -1.9, 1.9]
                .map(|lines| Patch { middle: [middle[0], middle[1] + lines * LINE_PX], size })
                .into_iter()
                .find(is_open)
                .filter(is_free),
        }
    }

    pub fn has_words(&self) -> bool {
        self.labels.iter().any(|label| label.style == Style::Word)
    }

    /// SVG path data from a circle's middle to its label, if another circle is near enough to claim that.
    fn leader(&self, (label, patch): (&Label, &Patch)) -> Option<String> {
        let Style::Bubble { radius } = label.style else { return None };
        let from = self.view.point(label.at);
        let around = Patch::square(from, 2.0 * radius + LINE_PX);
        let near = self.obstacles.iter().filter(|&&other| !around.is_clear_of(&[other], 0.0));
        let [x, y] = [0, 1].map(|axis| {
            let half = patch.size[axis] / 2.0 - 2.0;
            px(from[axis].max(patch.middle[axis] - half).min(patch.middle[axis] + half))
        });
        (near.count() > 1).then(|| format!("M{},{} {x},{y}", px(from[0]), px(from[1])))
    }

    pub fn draw(&self) -> Markup {
        let texts = |are_words: bool| {
            let all = self.labels.iter().zip(&self.patches);
            html! {
                @for (label, patch) in all.filter(|it| (it.0.style == Style::Word) == are_words) {
                    @let is_country = label.style == Style::Country;
                    @let is_bold = matches!(label.style, Style::Bubble { .. });
                    text x=(px(patch.middle[0])) y=(px(patch.middle[1] + FONT_PX / 3.0))
                        font-weight=[is_bold.then_some("bold")] fill=[is_country.then_some("#7a7480")]
                        font-size=[is_country.then_some(10)] { (label.text) }
                }
            }
        };
        let towns = self.labels.iter().filter(|label| label.style == Style::Town);
        let dots = towns.map(|town| self.view.point(town.at));
        let dots: String = dots.map(|[x, y]| format!("M{},{}h0", px(x), px(y))).collect();
        let leaders: String =
            self.labels.iter().zip(&self.patches).filter_map(|it| self.leader(it)).collect();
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
