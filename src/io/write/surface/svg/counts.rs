//! Pictures of counts: shaded areas or countries, or a symbol for each state or place.

use super::{
    Scale, SvgOptions,
    bubbles::{self, Bubble},
    framing::Framing,
    legend::{ColourRamp, LegendKey, LegendSymbol},
    outlines::LAND,
    rings,
    sheet::MapSheet,
};
use crate::{
    Area, Breakdown, Census, CountBy, Counts, LatLon,
    geo::{Shape, disc},
    io::write::surface::{caption, words},
    names::atlas::Atlas,
};

/// An area whose shape would fit in a square of this side gets a dot of its colour, of this radius.
const SMALL_PX: f64 = 3.5;
/// A map of places is at least this many times the smallest one's extent, so that it has surroundings.
const LEAST_SPAN: f64 = 10.0;

/// An area or a country to colour.
struct ShadedArea<'a> {
    name: &'a str,
    posts: f64,
    rings: Vec<Vec<LatLon>>,
    /// A point inside it, and its size.
    at: LatLon,
    area_km2: f64,
}

#[allow(clippy::multiple_inherent_impl, reason = "the core does not depend on `io`")]
impl Counts {
    /// A picture of `areas`, each coloured by its posts. These must be the counts that `census` gave for
    /// them. It needs the feature `svg`.
    pub fn to_svg(&self, census: &Census, areas: &[Area], options: &SvgOptions) -> String {
        let shaded = areas.iter().zip(&self.areas).filter_map(|(area, share)| {
            let (name, area_km2, outline) = (area.name(), area.area_km2(), area.outline());
            let [lon, lat] = Shape::of_polygons(&outline).representative()?;
            let (at, rings) = (LatLon::wrapped(lat, lon), rings(outline));
            Some(ShadedArea { name, posts: share.posts, rings, at, area_km2 })
        });
        let mut sheet = shaded_sheet("Posts in each area", shaded.collect(), 0.0, options);
        sheet.has_own_coasts = true;
        sheet.subtitle = Some(caption(census, self.outside.posts, "in no area"));
        sheet.draw(options)
    }
}

#[allow(clippy::multiple_inherent_impl, reason = "the core does not depend on `io`")]
impl Breakdown {
    /// A picture of the countries, each coloured by its posts, or of a symbol for each state or place.
    /// `census` is the one that was counted. It needs the feature `svg`.
    pub fn to_svg(&self, census: &Census, options: &SvgOptions) -> String {
        let (title, outside) = match self.by {
            CountBy::Country => ("Posts in each country", "in no one country"),
            CountBy::State => ("Posts in each state", "in no one state"),
            CountBy::Place if census.is_estimate() => ("Posts in each town", "in no town"),
            CountBy::Place => ("The places that these posts are about", ""),
        };
        let mut sheet = match Atlas::get().filter(|_| self.by == CountBy::Country) {
            Some(atlas) => shaded_sheet(title, countries(self, atlas), 0.5, options),
            None => symbol_sheet(title, self, options),
        };
        sheet.model = Some(census.model());
        if self.by != CountBy::Country {
            sheet.name_places(&|_| 0.0);
        }
        sheet.subtitle = Some(caption(census, self.counts.outside.posts, outside));
        sheet.draw(options)
    }
}

/// All of the atlas's countries, with each enclave after the country around it.
fn countries<'a>(breakdown: &Breakdown, atlas: &'static Atlas) -> Vec<ShadedArea<'a>> {
    let country = |own: &[(u16, Vec<LatLon>)]| {
        let country = atlas.place(own[0].0.into())?;
        let mut rows = breakdown.places.iter().zip(&breakdown.counts.areas);
        let row = rows.find(|(place, _)| place.country.as_deref() == country.code());
        Some(ShadedArea {
            name: country.name(),
            posts: row.map_or(0.0, |(_, share)| share.posts),
            rings: own.iter().map(|(_, ring)| ring.clone()).collect(),
            at: country.record.position(),
            area_km2: f64::from(country.record.extent_km()).powi(2),
        })
    };
    atlas.country_rings().chunk_by(|a, b| a.0 == b.0).filter_map(country).collect()
}

/// The frame holds every area with at least `framed_posts`.
fn shaded_sheet<'a>(
    title: &str,
    areas: Vec<ShadedArea<'_>>,
    framed_posts: f64,
    options: &SvgOptions,
) -> MapSheet<'a> {
    let mut filled: Vec<_> = areas.iter().filter(|area| area.posts >= 0.5).collect();
    filled.sort_by(|a, b| b.posts.total_cmp(&a.posts));
    let [most, fewest] = [filled.first(), filled.last()].map(|it| it.map_or(1.0, |it| it.posts));
    let fewest = (fewest.round()).min(most / 5.0).max(1.0);
    let scale = Scale::log(fewest, most.max(5.0 * fewest));
    let ramp = ColourRamp::rising("Posts", colorous::YELLOW_ORANGE_RED, scale);
    let ramp = ColourRamp { ends: [0.08, 0.76], ..ramp };

    let framed = areas.iter().filter(|area| area.posts >= framed_posts);
    let framing = Framing::of_all(framed.flat_map(|area| area.rings.concat()).collect());
    let mut sheet = MapSheet::new(title, options, framing);
    for &&ShadedArea { name, posts, at, area_km2, .. } in &filled {
        let (fill, max_scale) = (Some(ramp.colour(Some(posts))), SMALL_PX / area_km2.sqrt());
        let dot = Bubble { at, radius: SMALL_PX, fill, max_scale };
        sheet.mark(dot, Some(name), &words::count(posts.round()));
    }
    if filled.len() < areas.len() {
        sheet.keys.push(LegendKey::new(LegendSymbol::Swatch(LAND), "No posts", ""));
    }
    let fill = |posts: f64| if posts >= 0.5 { ramp.colour(Some(posts)) } else { LAND.into() };
    sheet.shapes = areas.into_iter().map(|area| (area.rings, fill(area.posts))).collect();
    sheet.ramp = Some(ramp);
    sheet
}

fn symbol_sheet<'a>(title: &str, breakdown: &Breakdown, options: &SvgOptions) -> MapSheet<'a> {
    let rows =
        || breakdown.places.iter().zip(&breakdown.counts.areas).filter(|it| it.1.posts >= 0.5);
    let around = rows().flat_map(|(place, share)| {
        let rim = disc(place.location, if place.is_wide { place.extent_km } else { 0.0 }, 8);
        rim.into_iter().map(|at| (at, share.posts))
    });
    let extents = rows().filter(|it| !it.0.is_wide).map(|it| it.0.extent_km);
    let least_km = LEAST_SPAN * extents.reduce(f64::min).unwrap_or(0.0);
    let mut sheet = MapSheet::new(title, options, Framing::of_points(around.collect(), least_km));
    for (place, share) in rows() {
        let mut bubble = Bubble::new(place.location, share.posts / breakdown.counts.areas[0].posts);
        bubble.fill.take_if(|_| place.is_wide);
        let name = if place.is_wide { place.name.to_uppercase() } else { place.name.clone() };
        sheet.mark(bubble, Some(&name), &words::count(share.posts.round()));
    }
    let kinds =
        [(Some(bubbles::FILL), "A town or smaller place"), (None, "A country, state or region")];
    for (fill, name) in kinds {
        if sheet.bubbles.iter().any(|bubble| bubble.fill.as_deref() == fill) {
            let symbol = LegendSymbol::Bubble(fill);
            sheet.keys.push(LegendKey::new(symbol, name, "its size shows its posts"));
        }
    }
    sheet
}
