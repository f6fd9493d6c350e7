//! The built-in atlas: the world's countries, states, towns and famous features.
//!
//! Its file is the model `world`, with two more sections: the text of the places' other names, and the
//! countries' outlines. Locating needs neither, so both are deflated, and are opened when first read.

mod copy;
mod names;
mod outlines;
mod squares;
#[cfg(all(test, feature = "atlas"))]
mod tests;
#[cfg(feature = "maintenance")]
pub mod write;

use std::sync::{LazyLock, OnceLock};

pub(crate) use self::copy::{ModelRegion, copy_into};
pub use self::names::AtlasName;
#[cfg(feature = "maintenance")]
pub use self::names::LANGUAGES;
use self::{
    names::{NamePage, NamePages},
    outlines::CountryOutlines,
    squares::{around, square},
};
use super::{
    PlaceKind, Spelling,
    table::{Lineage, NameForm, PlaceTable, Record, StoredTable},
};
use crate::{LatLon, format::ModelFile, geo::Point, lists::Lists};

pub(crate) struct Atlas {
    pub file: ModelFile,
    table: StoredTable,
    pages: Vec<OnceLock<NamePage>>,
    outlines: OnceLock<CountryOutlines>,
    /// The towns in each half-degree square.
    towns: OnceLock<Lists<(u32, Point)>>,
}

#[derive(Clone, Copy)]
pub(crate) struct AtlasPlace {
    atlas: &'static Atlas,
    pub id: u32,
    pub record: Record,
}

#[cfg(feature = "atlas")]
const BYTES: &[u8] = include_bytes!("../../../data/atlas.bin");
#[cfg(not(feature = "atlas"))]
const BYTES: &[u8] = &[];

impl Atlas {
    /// `None` without the feature `atlas`.
    pub fn get() -> Option<&'static Self> {
        static ATLAS: LazyLock<Option<Atlas>> = LazyLock::new(|| {
            let file = ModelFile::built_in(BYTES).ok()?;
            let (table, NamePages(pages)) = (StoredTable::open(&file).ok()??, file.section().ok()?);
            let (pages, (outlines, towns)) =
                (vec![OnceLock::new(); pages.len()], Default::default());
            Some(Atlas { file, table, pages, outlines, towns })
        });
        ATLAS.as_ref()
    }

    pub fn table(&'static self) -> PlaceTable<&'static [u8]> {
        self.table.view()
    }

    pub fn place(&'static self, id: u32) -> Option<AtlasPlace> {
        Some(AtlasPlace { atlas: self, id, record: self.table().record(id)? })
    }

    pub fn places(&'static self) -> impl Iterator<Item = AtlasPlace> + Clone {
        let place = move |(id, record)| AtlasPlace { atlas: self, id, record };
        (0..).zip(self.table().records()).map(place)
    }

    /// The places that have this name in any language, the most prominent first.
    pub fn namesakes(
        &'static self,
        name: &str,
    ) -> impl Iterator<Item = (AtlasPlace, NameForm)> + use<> {
        let table = self.table();
        let entries =
            table.namesakes(Spelling::of(name)).into_iter().flat_map(move |all| table.entries(all));
        entries.filter_map(|entry| Some((self.place(entry.place())?, entry.form())))
    }

    /// The smallest county, state or country that holds a position. `None` at sea.
    ///
    /// Its country is the one whose outline it lies in, and the rest is that of the nearest town there.
    /// Outlines are drawn to a few kilometres, so in a town or on a coast, the nearest town decides.
    pub fn division_at(&'static self, position: LatLon) -> Option<AtlasPlace> {
        const COAST_KM: f32 = 40.0;
        const BORDER_KM: f32 = 2.0;
        let (table, point) = (self.table(), Point::from(position));
        let country = self.country_at(position);
        let is_near =
            |&(_, km): &(u32, f32)| km <= if country.is_some() { BORDER_KM } else { COAST_KM };
        let in_country = || {
            self.nearest_town(point, |town| country.is_some() && table.lineage(town)[1] == country)
        };
        let town = self.nearest_town(point, |_| true).filter(is_near).or_else(in_country);
        let parent = town.and_then(|(town, _)| table.record(town)?.parent);
        self.place(parent.or(country.map(u32::from))?)
    }

    /// The number of the country whose outline holds a position.
    pub fn country_at(&self, position: LatLon) -> Option<u16> {
        self.outlines().country_at(position)
    }

    /// The rings around the countries, each after its country's number.
    #[cfg(feature = "svg")]
    pub fn country_rings(&self) -> Vec<(u16, Vec<LatLon>)> {
        CountryOutlines::in_degrees(&self.file)
    }

    /// The town that a position most likely belongs to, among those of its state. A large one reaches further.
    pub fn town_at(&'static self, position: LatLon) -> Option<AtlasPlace> {
        let (state, point) = (self.division_at(position)?.lineage()[2], Point::from(position));
        let near = around(point, 1).flat_map(|square| self.towns().of(square));
        let towns = near.filter_map(|&(town, _)| self.place(town));
        let own = towns.filter(|it| it.lineage()[2] == state);
        let cost = |town: &Record| town.point.rough_km(point).powi(2) / town.extent_km();
        own.map(|it| (cost(&it.record), it)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    /// The nearest town that `suits`, within about 200 km, and its distance.
    fn nearest_town(
        &'static self,
        point: Point,
        suits: impl Fn(u32) -> bool,
    ) -> Option<(u32, f32)> {
        let nearest_within = |reach| {
            let mut nearest = None;
            for &(town, at) in around(point, reach).flat_map(|square| self.towns().of(square)) {
                let km = at.rough_km(point);
                if nearest.is_none_or(|(_, least)| km < least) && suits(town) {
                    nearest = Some((town, km));
                }
            }
            nearest
        };
        nearest_within(1).or_else(|| nearest_within(4))
    }

    /// The share of `positions` that have a town within about 100 km.
    pub fn share_near_towns(&'static self, positions: &[LatLon]) -> f64 {
        let is_near = |&&position: &&LatLon| {
            around(position.into(), 2).any(|square| !self.towns().of(square).is_empty())
        };
        positions.iter().filter(is_near).count() as f64 / positions.len().max(1) as f64
    }

    fn towns(&'static self) -> &'static Lists<(u32, Point)> {
        self.towns.get_or_init(|| {
            let towns = self.places().filter(|place| place.record.kind == PlaceKind::Town);
            let filed =
                |AtlasPlace { id, record, .. }| (square(record.point) as u32, (id, record.point));
            Lists::new(squares::COUNT, towns.map(filed))
        })
    }

    fn outlines(&self) -> &CountryOutlines {
        self.outlines.get_or_init(|| CountryOutlines::open(&self.file).unwrap_or_default())
    }
}

impl AtlasPlace {
    /// Its name in English.
    pub fn name(&self) -> &'static str {
        self.atlas.table().name(self.id)
    }

    /// Its ISO 3166 code, if it is a country or a state.
    pub fn code(&self) -> Option<&'static str> {
        self.atlas.table().code(self.id)
    }

    pub fn lineage(&self) -> Lineage {
        self.atlas.table().lineage(self.id)
    }

    /// Its other names, and its own if that is also its name in some other language than English.
    pub fn names(&self) -> impl Iterator<Item = AtlasName<'static>> + Clone + use<> {
        let (page, line) = NamePage::of_place(self.id);
        let page = self.atlas.pages[page].get_or_init(|| NamePage::open(&self.atlas.file, page));
        page.names(line, self.name())
    }
}
