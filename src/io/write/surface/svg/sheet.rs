use maud::{Markup, html};

use super::{
    FAINT_INK, FONT, INK, SvgOptions, backdrop,
    bubbles::{self, Bubble},
    framing::{Framing, INSET_WIDTH},
    graticule::Graticule,
    labels::{Label, Lettering, Patch},
    legend::{self, Key, Ramp, Symbol},
    names,
    view::{View, px},
};
use crate::{Cells, GridModel, LatLon, io::write::surface::words};

const MARGIN: f64 = 26.0;
const HEADING_HEIGHT: f64 = 76.0;
const FOOT_HEIGHT: f64 = 48.0;
const TITLE_PX: f64 = 20.0;
/// The edges of more cells would darken the whole map.
const MOST_EDGED_CELLS: usize = 2500;
const FRAME: &str = "#b8bfc7";
/// The most labels of a kind, and the pixels between them. Names only give bearings, and keep apart. Words
/// are the subject of their map, and crowd out all but a few names.
const BUBBLE_LABELS: (usize, f64) = (30, 2.0);
const PLACE_LABELS: (usize, f64) = (26, 22.0);
const PLACE_LABELS_AMONG_WORDS: (usize, f64) = (7, 70.0);
const WORD_LABELS: (usize, f64) = (usize::MAX, 7.0);

/// A map with its title, legend and scale bar.
pub(super) struct Sheet<'a> {
    pub title: String,
    /// With `None` neither it nor the title is shown, for a page that has its own headings.
    pub subtitle: Option<String>,
    pub options: &'a SvgOptions,
    /// Whose place names it shows.
    pub model: Option<&'a GridModel>,
    pub cells: &'a Cells,
    /// The cells to draw, in order of number, each with what it is coloured by.
    pub values: Vec<(usize, Option<f64>)>,
    pub ramp: Ramp,
    /// From the top of the map down.
    pub keys: Vec<Key>,
    pub bubbles: Vec<Bubble>,
    /// Only for the map of local words.
    pub words: Vec<Label>,
    pub framing: Framing,
}

impl Sheet<'_> {
    /// An `svg` element, which is also a whole SVG file.
    pub fn draw(mut self) -> String {
        let view = &{ self.framing.main };
        let lettering = self.lettering(view);
        let top = if self.subtitle.is_some() { HEADING_HEIGHT } else { 8.0 };
        let (width, height) =
            (view.width + INSET_WIDTH + 3.0 * MARGIN, top + view.height + FOOT_HEIGHT);
        let title = self.options.title.as_ref().unwrap_or(&self.title);
        let title = words::shortened(title, (width - 2.0 * MARGIN) / TITLE_PX - 1.0);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="img" font-family=(FONT) font-size="12"
                fill=(INK) {
                title { (title) }
                rect width=(width) height=(height) fill="#fff" {}
                @if let Some(subtitle) = &self.subtitle {
                    text x=(MARGIN) y="38" font-size=(TITLE_PX) { (title) }
                    text x=(MARGIN) y="60" font-size="13" fill=(FAINT_INK) { (subtitle) }
                }
                (moved(MARGIN, top, self.map(view, &lettering)))
                (moved(view.width + 2.0 * MARGIN, top, self.side()))
                text x=(MARGIN) y=(height - 14.0) font-size="11" fill=(FAINT_INK) {
                    @if lettering.has_words() { "Each word in italics is the most local one of its cell. " }
                    (view.projection.note()) " " (words::one_line(&self.options.outlines.credit))
                    @if self.model.is_some_and(|model| model.info().settings.atlas) { " Includes names from GeoNames." }
                }
            }
        };
        svg.into_string() + "\n"
    }

    fn lettering<'a>(&mut self, view: &'a View) -> Lettering<'a> {
        let bubbles = Bubble::seen(&self.bubbles, view, 1.0);
        // A label may touch the corners of the square around a circle.
        let circles =
            bubbles.iter().map(|(it, radius)| Patch::square(view.point(it.at), 1.5 * radius));
        let markers = self.keys.iter().filter_map(|key| key.obstacle(view));
        let mut lettering = Lettering::new(view, circles.chain(markers).collect());
        let mut add = |labels: Vec<Label>, (most, gap_px)| lettering.add(labels, most, gap_px);
        let named: Vec<_> = bubbles.iter().filter_map(|(it, radius)| it.label(*radius)).collect();
        // Among named circles, any other label would pass for the name of one.
        let is_crowded = named.len() > 1;
        add(named, BUBBLE_LABELS);
        if let Some(model) = self.model.filter(|_| !is_crowded) {
            let room = if self.words.is_empty() { PLACE_LABELS } else { PLACE_LABELS_AMONG_WORDS };
            add(names::of_places(model, view, |at| self.heat(at)), room);
            add(std::mem::take(&mut self.words), WORD_LABELS);
        }
        lettering
    }

    /// How far along the ramp the colour at a position is.
    fn heat(&self, at: LatLon) -> f64 {
        let cell = self.cells.cell_at(at).map(|cell| cell.index());
        let drawn = self.values.binary_search_by_key(&cell, |&(cell, _)| Some(cell)).ok();
        drawn.and_then(|at| self.values[at].1).map_or(-1.0, |value| self.ramp.scale.share(value))
    }

    fn map(&self, view: &View, lettering: &Lettering<'_>) -> Markup {
        let graticule = Graticule::new(view);
        let content = html! {
            (self.ground(view, 1.0))
            (graticule.lines(view))
            (backdrop::overlay(view, &self.options.overlay))
            (self.bubbles(view, 1.0))
            @for key in self.keys.iter().rev() { (key.draw(view, 1.0)) }
            (lettering.draw())
        };
        html! { (framed(view, content)) (graticule.labels(view)) }
    }

    /// The legend, the scale bar and the inset, in a column.
    fn side(&self) -> Markup {
        let main = &self.framing.main;
        let seen = Bubble::seen(&self.bubbles, main, 1.0);
        let has_colours = seen.is_empty()
            || self.bubbles.iter().any(|it| it.value.is_some() || !it.is_needed_in(main));
        let ramp = has_colours.then(|| (self.ramp.legend(), Ramp::HEIGHT));
        let circle = seen.first().map(|(bubble, _)| Key {
            symbol: Symbol::Circle(if bubble.value.is_some() { "#fff" } else { bubbles::FILL }),
            name: "Share".into(),
            detail: "by the circle’s area".into(),
        });
        let keys = circle.iter().chain(&self.keys).map(|key| (key.legend(), Key::HEIGHT));
        let scale_bar = (legend::scale_bar(main), legend::SCALE_BAR_HEIGHT);
        let inset = self.framing.inset.map(|inset| (self.inset(&inset), inset.height));
        let parts = ramp.into_iter().chain(keys).chain([scale_bar]).chain(inset);
        let stacked = parts.scan(0.0, |top, (part, height)| {
            *top += height;
            Some(moved(0.0, *top - height, part))
        });
        html! { @for part in stacked { (part) } }
    }

    /// The whole region, with a box where the main map is.
    fn inset(&self, inset: &View) -> Markup {
        const LEAST_BOX_PX: f64 = 8.0;
        let main = &self.framing.main;
        let [x, y] = main.middle_in(inset);
        let [width, height] = [main.width, main.height]
            .map(|side| px((side * inset.px_per_km / main.px_per_km).max(LEAST_BOX_PX)));
        let content = html! {
            (self.ground(inset, 0.5))
            (self.bubbles(inset, 0.2))
            rect x=(px(x - width / 2.0)) y=(px(y - height / 2.0)) width=(width) height=(height)
                fill="none" stroke=(INK) stroke-width="1.25" {}
        };
        html! {
            text y="19" font-weight="bold" { "The whole region" }
            (moved(0.0, 27.0, framed(inset, content)))
        }
    }

    /// The cells, and the outlines over them. Lines are `size` times as wide as usual.
    fn ground(&self, view: &View, size: f64) -> Markup {
        let edge_px = if self.values.len() > MOST_EDGED_CELLS { 0.1 } else { 0.5 } * size;
        let cells =
            self.values.iter().filter_map(|&(cell, value)| Some((self.cells.get(cell)?, value)));
        let facing = cells.filter(|(cell, _)| view.projection.faces(cell.centre()));
        let shapes = facing.map(|(cell, value)| (view.area(&cell.outline()), value));
        html! {
            g class="cells" stroke="#7a6a4f" stroke-opacity="0.16" stroke-width=(edge_px)
                stroke-linejoin="round" {
                @for (data, value) in shapes.filter(|(data, _)| !data.is_empty()) {
                    path d=(data) fill=(self.ramp.colour(value)) {}
                }
            }
            (self.options.outlines.draw(view, size))
        }
    }

    fn bubbles(&self, view: &View, size: f64) -> Markup {
        html! {
            @for (bubble, radius) in Bubble::seen(&self.bubbles, view, size) {
                @let colour = bubble.value.map(|value| self.ramp.colour(Some(value)));
                (bubble.draw(view, radius, colour.as_deref().unwrap_or(bubbles::FILL)))
            }
        }
    }
}

fn moved(x: f64, y: f64, content: Markup) -> Markup {
    html! { g transform={ "translate(" (x) " " (y) ")" } { (content) } }
}

/// An inner `svg` element cuts off whatever lies outside it.
fn framed(view: &View, content: Markup) -> Markup {
    html! {
        svg width=(view.width) height=(view.height) {
            path d=(view.globe()) fill=(backdrop::LAND) {}
            (content)
        }
        rect width=(view.width) height=(view.height) fill="none" stroke=(FRAME) {}
    }
}
