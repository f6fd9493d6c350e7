//! Lays out the page: the map with its layers, a title, a legend and an inset.

use maud::{Markup, html};

use super::{
    FAINT_INK, FONT, INK, SvgOptions,
    bubbles::{self, Bubble},
    framing::{Framing, INSET_WIDTH},
    labels::{LabelPlacer, MapLabel, PageRect, place_labels},
    legend::{self, ColourRamp, LegendKey, LegendSymbol},
    view::{Graticule, View, px},
};
use crate::{Cells, GridModel, LatLon, geo::planar, io::write::surface::words};

const MARGIN: f64 = 26.0;
const HEADING_HEIGHT: f64 = 76.0;
const FOOT_HEIGHT: f64 = 48.0;
const TITLE_PX: f64 = 20.0;
/// The edges of more cells would darken the whole map.
const MOST_EDGED_CELLS: usize = 2500;
const FRAME: &str = "#b8bfc7";
/// The most labels of each kind, and the pixels between them. Place names are only for orientation, so
/// they are sparse, and sparser still on a map of local words.
const BUBBLE_LABELS: (usize, f64) = (30, 2.0);
const PLACE_LABELS: (usize, f64) = (26, 22.0);
const PLACE_LABELS_AMONG_WORDS: (usize, f64) = (7, 70.0);
const WORD_LABELS: (usize, f64) = (usize::MAX, 7.0);

/// A map with its title, legend and scale bar.
pub struct MapSheet<'a> {
    pub title: String,
    /// With `None` neither it nor the title is shown, for a page that has its own headings.
    pub subtitle: Option<String>,
    pub options: &'a SvgOptions,
    /// Whose place names it shows.
    pub model: Option<&'a GridModel>,
    pub cells: &'a Cells,
    /// The cells to draw, in order of number, each with what it is coloured by.
    pub values: Vec<(usize, Option<f64>)>,
    pub ramp: ColourRamp,
    /// From the top of the map down.
    pub keys: Vec<LegendKey>,
    pub bubbles: Vec<Bubble>,
    /// Only for the map of local words.
    pub words: Vec<MapLabel>,
    pub framing: Framing,
}

impl MapSheet<'_> {
    /// An `svg` element, which is also a whole SVG file.
    pub fn draw(mut self) -> String {
        let view = &{ self.framing.main };
        let labels = self.labels(view);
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
                (moved(MARGIN, top, self.map(view, &labels)))
                (moved(view.width + 2.0 * MARGIN, top, self.side()))
                text x=(MARGIN) y=(height - 14.0) font-size="11" fill=(FAINT_INK) {
                    @if labels.has_words() { "Each word in italics is the most local one of its cell. " }
                    (view.projection.note()) " " (words::one_line(&self.options.outlines.credit))
                    @if self.model.is_some_and(|model| model.info().settings.atlas) { " Includes names from GeoNames." }
                }
            }
        };
        svg.into_string() + "\n"
    }

    fn labels<'a>(&mut self, view: &'a View) -> LabelPlacer<'a> {
        let bubbles = Bubble::seen(&self.bubbles, view, 1.0);
        // A label may touch the corners of the square around a circle.
        let circles =
            bubbles.iter().map(|(it, radius)| PageRect::square(view.point(it.at), 1.5 * radius));
        let markers = self.keys.iter().filter_map(|key| key.obstacle(view));
        let mut labels = LabelPlacer::new(view, circles.chain(markers).collect());
        let mut add = |more: Vec<MapLabel>, (most, gap_px)| labels.add(more, most, gap_px);
        let named: Vec<_> = bubbles.iter().filter_map(|(it, radius)| it.label(*radius)).collect();
        // Among named circles, any other label would pass for the name of one.
        let is_crowded = named.len() > 1;
        add(named, BUBBLE_LABELS);
        if let Some(model) = self.model.filter(|_| !is_crowded) {
            let room = if self.words.is_empty() { PLACE_LABELS } else { PLACE_LABELS_AMONG_WORDS };
            add(place_labels(model, view, |at| self.heat(at)), room);
            add(std::mem::take(&mut self.words), WORD_LABELS);
        }
        labels
    }

    /// How far along the ramp the colour at a position is.
    fn heat(&self, at: LatLon) -> f64 {
        let cell = self.cells.cell_at(at).map(|cell| cell.index());
        let drawn = self.values.binary_search_by_key(&cell, |&(cell, _)| Some(cell)).ok();
        drawn.and_then(|at| self.values[at].1).map_or(-1.0, |value| self.ramp.scale.share(value))
    }

    fn map(&self, view: &View, labels: &LabelPlacer<'_>) -> Markup {
        let graticule = Graticule::new(view);
        let content = html! {
            (self.base_layers(view, 1.0))
            (graticule.lines(view))
            (overlay(view, &self.options.overlay))
            (self.bubbles(view, 1.0))
            @for key in self.keys.iter().rev() { (key.draw(view, 1.0)) }
            (labels.draw())
        };
        html! { (framed(view, content)) (graticule.labels(view)) }
    }

    /// The legend, the scale bar and the inset, in a column.
    fn side(&self) -> Markup {
        let main = &self.framing.main;
        let seen = Bubble::seen(&self.bubbles, main, 1.0);
        let has_colours = seen.is_empty()
            || self.bubbles.iter().any(|it| it.value.is_some() || !it.is_needed_in(main));
        let ramp = has_colours.then(|| (self.ramp.legend(), ColourRamp::HEIGHT));
        let circle = seen.first().map(|(bubble, _)| LegendKey {
            symbol: LegendSymbol::Circle(if bubble.value.is_some() {
                "#fff"
            } else {
                bubbles::FILL
            }),
            name: "Share".into(),
            detail: "by the circle’s area".into(),
        });
        let keys = circle.iter().chain(&self.keys).map(|key| (key.legend(), LegendKey::HEIGHT));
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
            (self.base_layers(inset, 0.5))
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
    fn base_layers(&self, view: &View, size: f64) -> Markup {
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
            path d=(view.globe()) fill=(LAND) {}
            (content)
        }
        rect width=(view.width) height=(view.height) fill="none" stroke=(FRAME) {}
    }
}

/// The colour of land, and of the whole map where no coast is known.
const LAND: &str = "#f3f2ef";
const SEA: &str = "#c3daea";
const COAST: &str = "#6f93ad";
const BORDER: &str = "#6b6470";
/// The sea's opacity up to each scale, in pixels for each kilometre. In a close view it must not hide the
/// cells, since a coast may be a kilometre off, and posts are written on piers and islands.
const SEA_OPACITIES: [(f64, f64); 3] = [(2.5, 0.94), (12.0, 0.72), (f64::INFINITY, 0.5)];
/// On a smaller scale, in pixels for each kilometre, the borders of states are clutter.
const LEAST_SCALE_FOR_STATES: f64 = 0.06;

/// A base map. Edges are straight in latitude and longitude, and may cross the antimeridian.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outlines {
    /// Rings between land and water. What lies inside an odd number of them is land.
    pub shores: Vec<Vec<LatLon>>,
    /// Lines between countries.
    pub borders: Vec<Vec<LatLon>>,
    /// Lines between the states of a country.
    pub inner_borders: Vec<Vec<LatLon>>,
    /// Where they are from, for the foot of the map.
    pub credit: String,
}

impl Outlines {
    /// The world's coasts and borders from Natural Earth, which may be a kilometre off. They add
    /// 0.8 MB to a program that calls this.
    pub fn built_in() -> Self {
        /// `tools/outlines.rs` makes this file, and gives its layout.
        const PACKED: &[u8] =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/outlines/outlines.txt.gz"));
        /// A ring crosses the antimeridian in one step. From exactly 180°W to 180°E, that step would
        /// be taken for a line round the globe.
        const EDGE: f64 = 179.9999;
        let text =
            std::io::read_to_string(flate2::read::GzDecoder::new(PACKED)).unwrap_or_default();
        let mut outlines = Self { credit: "Outlines: Natural Earth.".into(), ..Self::default() };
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
        outlines
    }

    /// The sea and the borders, to draw over the cells. Lines are `size` times as wide as usual.
    fn draw(&self, view: &View, size: f64) -> Markup {
        if self.shores.is_empty() {
            return html! {};
        }
        let [lats, lons] = view.window();
        let shores = self.shores.iter().flat_map(|ring| planar::cut(ring, lats, lons));
        let land: String = shores.map(|ring| view.ring(&ring)).collect();
        let opacity = SEA_OPACITIES.iter().find(|step| view.px_per_km <= step.0).map(|step| step.1);
        let states = (view.px_per_km >= LEAST_SCALE_FOR_STATES).then_some(&self.inner_borders[..]);
        html! {
            g class="outlines" fill="none" stroke-linejoin="round" {
                path d={ (view.globe()) (land) } fill=(SEA) fill-opacity=[opacity] fill-rule="evenodd"
                    stroke=(COAST) stroke-width=(0.6 * size) {}
                g stroke=(BORDER) stroke-width=(0.7 * size) {
                    path d=(view.lines(states.unwrap_or_default())) stroke-opacity="0.45"
                        stroke-dasharray="4 2" {}
                    path d=(view.lines(&self.borders))
                        stroke-opacity=(if states.is_some() { 0.8 } else { 0.3 }) {}
                }
            }
        }
    }
}

fn overlay(view: &View, lines: &[Vec<LatLon>]) -> Markup {
    html! {
        @if !lines.is_empty() {
            path class="overlay" d=(view.lines(lines)) fill="none" stroke="#2f3a45"
                stroke-opacity="0.75" stroke-width="0.9" stroke-linejoin="round" {}
        }
    }
}
