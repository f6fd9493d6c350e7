//! Lays out the page: the map with its layers, a title, a legend and an inset.

use maud::{Markup, html};

use super::{
    FAINT_INK, FONT, INK, SvgOptions,
    bubbles::Bubble,
    framing::{Framing, INSET_WIDTH},
    labels::{self, LabelPlacer, LabelStyle, MapLabel, PageRect},
    legend::{self, ColourRamp, LegendKey},
    outlines::LAND,
    view::{View, px},
};
use crate::{GridModel, LatLon, io::write::surface::words};

const MARGIN: f64 = 26.0;
const HEADING_HEIGHT: f64 = 76.0;
const FOOT_HEIGHT: f64 = 36.0;
const TITLE_PX: f64 = 20.0;
/// The edges of more cells would darken the whole map.
const MOST_EDGED_CELLS: usize = 2500;
const FRAME: &str = "#b8bfc7";

/// A map with its title, legend and scale bar.
#[derive(Default)]
pub struct MapSheet<'a> {
    pub title: String,
    /// With `None` neither it nor the title is shown, for a page that has its own headings.
    pub subtitle: Option<String>,
    /// Whose place names it shows.
    pub model: Option<&'a GridModel>,
    pub framing: Framing,
    /// The rings of each cell or area, and its colour.
    pub shapes: Vec<(Vec<Vec<LatLon>>, String)>,
    /// Whether the shapes are users' areas, whose coasts are better than the base map's.
    pub has_own_coasts: bool,
    pub ramp: Option<ColourRamp>,
    /// From the top of the map down.
    pub keys: Vec<LegendKey>,
    /// The largest first.
    pub bubbles: Vec<Bubble>,
    /// The labels of each kind, in the order to try them.
    figures: Vec<MapLabel>,
    places: Vec<MapLabel>,
    pub words: Vec<MapLabel>,
}

impl MapSheet<'_> {
    /// An empty map.
    pub fn new(title: impl Into<String>, options: &SvgOptions, framing: Framing) -> Self {
        Self { title: title.into(), framing: framing.or_bounds(options.bounds), ..Self::default() }
    }

    /// Adds a symbol. Its name and figure go beside it or, if it is not drawn, in its place.
    pub fn mark(&mut self, bubble: Bubble, name: Option<&str>, figure: &str) {
        let radius = if bubble.is_needed_in(&self.framing.main) { bubble.radius } else { 0.0 };
        let text = name.map(|name| format!("{}: {figure}", words::shortened(name, labels::MAX_EM)));
        let style = LabelStyle::Figure { radius };
        self.figures.extend(text.map(|text| MapLabel { at: bubble.at, text, style }));
        self.bubbles.push(bubble);
    }

    /// Adds the model's place names, unless there are several figures, among which they would pass for more.
    pub fn name_places(&mut self, heat: &dyn Fn(LatLon) -> f64) {
        let view = &self.framing.main;
        if let Some(model) = self.model.filter(|_| self.seen(view).count() <= 1) {
            self.places = labels::place_labels(model, view, heat);
        }
    }

    /// An `svg` element, which is also a whole SVG file.
    pub fn draw(self, options: &SvgOptions) -> String {
        let view = &self.framing.main;
        // A label may touch the corners of the square around a circle.
        let symbols =
            self.seen(view).map(|it| PageRect::square(view.point(it.at), 1.5 * it.radius));
        let markers = self.keys.iter().filter_map(|key| key.obstacle(view));
        let mut labels = LabelPlacer::new(view, symbols.chain(markers).collect());
        let sparse =
            if self.words.is_empty() { labels::PLACES } else { labels::PLACES_AMONG_WORDS };
        labels.add(&self.figures, labels::FIGURES);
        labels.add(&self.places, sparse);
        labels.add(&self.words, labels::WORDS);
        let top = if self.subtitle.is_some() { HEADING_HEIGHT } else { 8.0 };
        let (width, height) =
            (view.width + INSET_WIDTH + 3.0 * MARGIN, top + view.height + FOOT_HEIGHT);
        let title = options.title.as_ref().unwrap_or(&self.title);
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
                (moved(MARGIN, top, framed(view, self.map(view, options, &labels))))
                (moved(view.width + 2.0 * MARGIN, top, self.side(options)))
                text x=(MARGIN) y=(height - 14.0) font-size="11" fill=(FAINT_INK) {
                    @if labels.has_words() { "Each word in italics is the most local one of its cell. " }
                    (view.projection.note()) " " (words::one_line(&options.outlines.credit))
                    @if self.model.is_some_and(|model| model.info().settings.atlas) { " Includes names from GeoNames." }
                }
            }
        };
        svg.into_string() + "\n"
    }

    pub fn seen(&self, view: &View) -> impl Iterator<Item = &Bubble> {
        self.bubbles.iter().filter(|it| it.is_needed_in(view) && view.shows(it.at))
    }

    fn map(&self, view: &View, options: &SvgOptions, labels: &LabelPlacer<'_>) -> Markup {
        html! {
            (self.base_layers(view, options, 1.0))
            @if !options.overlay.is_empty() {
                path class="overlay" d=(view.lines(&options.overlay)) fill="none"
                    stroke="#2f3a45" stroke-opacity="0.75" stroke-width="0.9" stroke-linejoin="round" {}
            }
            @for bubble in self.seen(view) { (bubble.draw(view, 1.0)) }
            @for key in self.keys.iter().rev() { (key.draw(view)) }
            (labels.draw())
        }
    }

    /// The legend, the scale bar and the inset, in a column.
    fn side(&self, options: &SvgOptions) -> Markup {
        let main = &self.framing.main;
        let ramp = self.ramp.iter().map(|ramp| (ramp.legend(), ColourRamp::HEIGHT));
        let keys = self.keys.iter().map(|key| (key.legend(), LegendKey::HEIGHT));
        let scale_bar = (legend::scale_bar(main), legend::SCALE_BAR_HEIGHT);
        let inset = self.framing.inset().map(|inset| (self.inset(&inset, options), inset.height));
        let parts = ramp.chain(keys).chain([scale_bar]).chain(inset);
        let stacked = parts.scan(0.0, |top, (part, height)| {
            *top += height;
            Some(moved(0.0, *top - height, part))
        });
        html! { @for part in stacked { (part) } }
    }

    /// The whole region, with a box where the main map is.
    fn inset(&self, inset: &View, options: &SvgOptions) -> Markup {
        const LEAST_BOX_PX: f64 = 8.0;
        let main = &self.framing.main;
        let [x, y] = main.middle_in(inset);
        let [width, height] = [main.width, main.height]
            .map(|side| px((side * inset.px_per_km / main.px_per_km).max(LEAST_BOX_PX)));
        let content = html! {
            (self.base_layers(inset, options, 0.5))
            @for bubble in self.seen(inset) { (bubble.draw(inset, 0.2)) }
            rect x=(px(x - width / 2.0)) y=(px(y - height / 2.0)) width=(width) height=(height)
                fill="none" stroke=(INK) stroke-width="1.25" {}
        };
        html! {
            text y="19" font-weight="bold" { "The whole region" }
            (moved(0.0, 27.0, framed(inset, content)))
        }
    }

    /// The shapes and the outlines. Lines are `size` times as wide as usual.
    fn base_layers(&self, view: &View, options: &SvgOptions, size: f64) -> Markup {
        let edge_px = if self.shapes.len() > MOST_EDGED_CELLS { 0.1 } else { 0.5 } * size;
        let paths = self.shapes.iter().map(|(rings, fill)| (view.area(rings, 0.0), fill));
        let (edges, fills) = if self.has_own_coasts { (0.8, 0.9) } else { (0.16, 1.0) };
        let shapes = html! {
            g class="cells" stroke="#7a6a4f" stroke-opacity=(edges) stroke-width=(edge_px)
                stroke-linejoin="round" fill-opacity=(fills) fill-rule="evenodd" {
                @for (data, fill) in paths.filter(|(data, _)| !data.is_empty()) {
                    path d=(data) fill=(fill) {}
                }
            }
        };
        let outlines = options.outlines.draw(view, size);
        html! { @if self.has_own_coasts { (outlines) (shapes) } @else { (shapes) (outlines) } }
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
