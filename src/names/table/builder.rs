//! Places on their way into a table.

use super::{
    NameEntry, NameForm, PlaceTable, Record, Side, crossings, index,
    layout::{CODE_BYTES, name_blocks},
};
use crate::{
    Gazetteer, LatLon,
    format::Sections,
    geo::{Point, Vector},
    names::{Abbreviations, Script},
    random::Random,
};

/// Borrows its names and lines from the gazetteer and the atlas.
#[derive(Default)]
pub(crate) struct TableBuilder<'a> {
    pub(super) records: Vec<Record>,
    pub(super) shown: Vec<&'a str>,
    pub(super) names: Vec<TableName<'a>>,
    pub(super) codes: Vec<(u32, &'a str)>,
    pub(super) lines: Vec<(u32, &'a [Point])>,
}

#[derive(Clone, Copy)]
pub(super) struct TableName<'a> {
    pub text: &'a str,
    pub place: u32,
    pub form: NameForm,
}

impl<'a> TableBuilder<'a> {
    /// Adds a place that is found by its `shown` name and by `others`, and returns its number.
    pub fn push(
        &mut self,
        record: Record,
        (shown, code): (&'a str, Option<&'a str>),
        others: impl Iterator<Item = (&'a str, NameForm)>,
    ) -> u32 {
        let place = self.records.len() as u32;
        self.records.push(record);
        self.shown.push(shown);
        self.codes.extend(code.filter(|code| code.len() <= CODE_BYTES).map(|code| (place, code)));
        let names = std::iter::once((shown, NameForm::Main)).chain(others);
        self.names.extend(names.map(|(text, form)| TableName { text, place, form }));
        place
    }

    /// Adds a gazetteer's places, and returns the row of each. Of those outside the region, only towns
    /// and larger places are worth knowing.
    pub fn push_gazetteer(
        &mut self,
        gazetteer: &'a Gazetteer,
        side: impl Fn(&Record) -> Side,
    ) -> Vec<u32> {
        let mut kept = Vec::new();
        for (index, row) in gazetteer.rows().iter().enumerate() {
            let mut names = gazetteer.names(index);
            let shown = names.next().unwrap_or_default();
            let distances =
                gazetteer.lines(index).flatten().map(|&point| point.rough_km(row.point));
            let extent_km =
                (row.extent_km > 0.0).then_some(row.extent_km).or(distances.reduce(f32::max));
            let mut record = Record::new(row.point, row.kind, row.population.into(), extent_km);
            (record.ln_names, record.geonames_id) =
                ((names.clone().count() as f32).ln_1p(), row.geonames_id);
            record.side = side(&record);
            record.is_local = record.side == Side::Inside;
            if record.is_local || row.kind.is_town_or_larger() {
                // GeoNames gives every place a Latin name, and lists the one in its own script among the rest.
                let is_own =
                    |name| Script::of(shown) == Script::LATIN && Script::of(name) != Script::LATIN;
                let form = |name| if is_own(name) { NameForm::Main } else { NameForm::Alternate };
                let place = self.push(record, (shown, None), names.map(|name| (name, form(name))));
                self.lines.extend(gazetteer.lines(index).map(|line| (place, line)));
                kept.push(index as u32);
            }
        }
        kept
    }

    /// A table of as many places as fit in `max_bytes`, the most prominent for their bytes first. If
    /// none fits, there is no section.
    pub fn finish(mut self, max_bytes: usize) -> Sections {
        /// An entry, its share of the filter, and now and then a second key: a little too few.
        const BYTES_PER_NAME: usize = 9;
        let mut allowed = max_bytes.min(u32::MAX as usize);
        loop {
            let mut costs: Vec<usize> =
                self.shown.iter().map(|name| Record::BYTES + 1 + name.len()).collect();
            self.names.iter().for_each(|name| costs[name.place as usize] += BYTES_PER_NAME);
            let estimate = self.keep_most_useful(&costs, allowed);
            if self.records.is_empty() {
                return Sections::default();
            }
            let section = self.table().section();
            if section.bytes() <= max_bytes {
                return section;
            }
            allowed = (0.98 * estimate as f64 * max_bytes as f64 / section.bytes() as f64) as usize;
        }
    }

    fn table(&self) -> PlaceTable<Vec<u8>> {
        let index::NameIndex { buckets, entries, filter } = index::build(self);
        let coded = self.codes.iter().map(|&(place, _)| place as usize + 1).max().unwrap_or(0);
        let mut codes = vec![b' '; CODE_BYTES * coded];
        for &(place, code) in &self.codes {
            codes[CODE_BYTES * place as usize..][..code.len()].copy_from_slice(code.as_bytes());
        }
        PlaceTable {
            region_km: self.region_km(),
            abbreviations: Abbreviations::all(),
            records: self.records.iter().flat_map(Record::pack).collect(),
            codes,
            name_blocks: name_blocks(
                &self.shown.iter().map(|name| name.len() as u8).collect::<Vec<_>>(),
            ),
            names: self.shown.concat().into_bytes(),
            buckets,
            entries,
            filter,
            crossings: crossings::find(self),
        }
    }

    /// Puts the divisions first, and returns what the places that are kept cost.
    fn keep_most_useful(&mut self, costs: &[usize], allowed: usize) -> usize {
        /// A city of a million elsewhere is worth about as much as a village in the region.
        const OUTSIDE_HANDICAP: f32 = 14.0;
        let (mut is_kept, mut spent) = (vec![true; costs.len()], costs.iter().sum());
        if spent > allowed || costs.len() > NameEntry::MAX_PLACES {
            let rank = |(record, &cost): (&Record, &usize)| {
                let handicap = if record.side == Side::Outside { OUTSIDE_HANDICAP } else { 0.0 };
                ((100.0 - record.prominence() + handicap + (cost as f32).ln()) * 1e3) as u64
            };
            let mut order: Vec<(u64, u64)> =
                self.records.iter().zip(costs).map(rank).zip(0..).collect();
            order.sort_unstable();
            while let Some((_, place)) =
                order.pop().filter(|_| spent > allowed || order.len() >= NameEntry::MAX_PLACES)
            {
                (is_kept[place as usize], spent) = (false, spent - costs[place as usize]);
            }
        }
        let at_level = |level| {
            let (is_kept, records) = (&is_kept, &self.records);
            (0..costs.len())
                .filter(move |&place| is_kept[place] && records[place].kind.level() == level)
        };
        let order = [Some(0), Some(1), Some(2), Some(3), None].into_iter().flat_map(at_level);
        self.renumber(&order.collect::<Vec<_>>(), |place| place);
        // All of GeoNames has fewer divisions than can be parents. Past that, a parent's own stands in.
        for place in 0..self.records.len() {
            while let Some(parent @ Record::MAX_PARENTS..) = self.records[place].parent {
                self.records[place].parent = self.records[parent as usize].parent;
            }
        }
        spent
    }

    /// Keeps only the places in `order`. Each place's names, lines and children go to the place that is
    /// its `heir`. If that is not kept, its children go to its own parent.
    pub(super) fn renumber(&mut self, order: &[usize], heir: impl Fn(usize) -> usize) {
        let mut numbers = vec![None; self.records.len()];
        (0..).zip(order).for_each(|(number, &place)| numbers[place] = Some(number));
        let number = |place: u32| numbers[heir(place as usize)];
        let record = |&place: &usize| {
            let parent = |&place: &u32| self.records[place as usize].parent;
            let ancestors = std::iter::successors(self.records[place].parent, parent);
            Record { parent: ancestors.filter_map(number).next(), ..self.records[place] }
        };
        self.records = order.iter().map(record).collect();
        self.shown = order.iter().map(|&place| self.shown[place]).collect();
        let moved = |place: &mut u32| number(*place).map(|number| *place = number).is_some();
        self.names.retain_mut(|name| moved(&mut name.place));
        self.codes.retain_mut(|(place, _)| moved(place));
        self.lines.retain_mut(|(place, _)| moved(place));
    }

    /// The mean distance between two places of the region, from a sample.
    fn region_km(&self) -> f32 {
        const PAIRS: usize = 256;
        let inside: Vec<&Record> =
            self.records.iter().filter(|record| record.side == Side::Inside).collect();
        let mut random = Random::new(0);
        let mut any = || {
            inside
                .get(random.below(inside.len()))
                .map_or(Vector::default(), |record| LatLon::to_vector(record.position()))
        };
        let total: f64 = (0..PAIRS).map(|_| any().distance_km(any())).sum();
        (total / PAIRS as f64) as f32
    }
}
