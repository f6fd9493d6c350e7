//! Places on their way into a table.

use super::{
    Entry, NameForm, OrdinaryWords, PlaceTable, Record, Side, Tongue, crossings, index,
    letters::is_latin, triggers::Triggers,
};
use crate::{
    Gazetteer, LatLon, PlaceKind,
    geo::{Point, Vector},
    random::Random,
};

/// Borrows its names and lines from the gazetteer and the atlas.
#[derive(Default)]
pub(crate) struct Drafts<'a> {
    pub(super) records: Vec<Record>,
    pub(super) shown: Vec<&'a str>,
    pub(super) names: Vec<Name<'a>>,
    pub(super) lines: Vec<(u32, &'a [Point])>,
}

#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub place: u32,
    pub form: NameForm,
}

/// Stands for a place that was left out.
pub(super) const DROPPED: u32 = u32::MAX;

impl<'a> Drafts<'a> {
    pub fn push(
        &mut self,
        record: Record,
        shown: &'a str,
        others: impl Iterator<Item = (&'a str, NameForm)>,
    ) {
        let place = self.records.len() as u32;
        self.records.push(record);
        self.shown.push(shown);
        let names = std::iter::once((shown, NameForm::Main)).chain(others);
        self.names.extend(names.map(|(text, form)| Name { text, place, form }));
    }

    /// Of the places outside the region, only towns and larger ones are worth knowing.
    pub fn push_gazetteer(&mut self, gazetteer: &'a Gazetteer, side: impl Fn(&Record) -> Side) {
        for (index, row) in gazetteer.rows().iter().enumerate() {
            let mut names = gazetteer.names(index);
            let shown = names.next().unwrap_or_default();
            let reach_km = gazetteer
                .lines(index)
                .flatten()
                .map(|&point| point.rough_km(row.point))
                .reduce(f32::max);
            let extent_km = (row.extent_km > 0.0).then_some(row.extent_km).or(reach_km);
            let extent_km =
                extent_km.unwrap_or_else(|| row.kind.usual_extent_km(row.population.into()));
            let mut record = Record {
                point: row.point,
                kind: row.kind,
                side: Side::Inside,
                ln_population: (row.population as f32).ln_1p(),
                ln_extent_km: extent_km.clamp(Record::MIN_EXTENT_KM, Record::MAX_EXTENT_KM).ln(),
                ln_names: (names.clone().count() as f32).ln_1p(),
                tongue: Tongue::UNKNOWN,
            };
            record.side = side(&record);
            if record.side == Side::Inside || row.kind <= PlaceKind::District {
                let place = self.records.len() as u32;
                self.lines.extend(gazetteer.lines(index).map(|line| (place, line)));
                // GeoNames gives every place a Latin name, and lists the one in its own script among the rest.
                let form = |name| {
                    if is_latin(shown) && !is_latin(name) {
                        NameForm::Main
                    } else {
                        NameForm::Alternate
                    }
                };
                self.push(record, shown, names.map(|name| (name, form(name))));
            }
        }
    }

    pub fn has_inside(&self) -> bool {
        self.records.iter().any(|record| record.side == Side::Inside)
    }

    /// A table of every place, in order, for a reader that looks at every text.
    #[cfg(feature = "maintenance")]
    pub fn table(&self, words: OrdinaryWords<'_>) -> PlaceTable<Vec<u8>> {
        self.assemble(words, None)
    }

    fn assemble(
        &self,
        words: OrdinaryWords<'_>,
        mut triggers: Option<Triggers>,
    ) -> PlaceTable<Vec<u8>> {
        let crossings = crossings::find(self);
        let index = index::build(self, words, &mut |variant| {
            triggers.iter_mut().for_each(|triggers| triggers.add(variant))
        });
        let ends = self.shown.iter().scan(0, |end, name| {
            *end += name.len() as u32;
            Some(end.to_le_bytes())
        });
        PlaceTable {
            region_km: self.region_km(),
            records: self.records.iter().flat_map(Record::pack).collect(),
            name_ends: ends.flatten().collect(),
            names: self.shown.concat().into_bytes(),
            buckets: index.buckets,
            entries: index.entries,
            runs: index.runs,
            triggers: triggers.map(Triggers::finish).unwrap_or_default(),
            crossings,
        }
    }

    /// A table with triggers, of as many of the worthiest places as fit in `max_bytes`.
    pub fn table_within(
        mut self,
        words: OrdinaryWords<'_>,
        max_bytes: usize,
    ) -> PlaceTable<Vec<u8>> {
        /// An entry, its share of the filters, and now and then a second key: a little too few.
        const BYTES_PER_NAME: usize = 14;
        let mut allowed = max_bytes.min(u32::MAX as usize);
        loop {
            let mut costs: Vec<usize> =
                self.shown.iter().map(|name| Record::BYTES + 4 + name.len()).collect();
            for name in &self.names {
                costs[name.place as usize] += BYTES_PER_NAME;
            }
            let estimate = self.keep_worthiest(&costs, allowed);
            let table = self.assemble(words, Triggers::for_names(self.names.len()));
            let bytes = crate::format::encoded_len(&table.stored());
            if bytes <= max_bytes || self.records.is_empty() {
                return table;
            }
            allowed = (0.98 * estimate as f64 * max_bytes as f64 / bytes as f64) as usize;
        }
    }

    /// Returns what the places that are kept cost.
    fn keep_worthiest(&mut self, costs: &[usize], allowed: usize) -> usize {
        /// A city of a million elsewhere is worth about as much as a village in the region.
        const OUTSIDE_HANDICAP: f32 = 14.0;
        let total = costs.iter().sum();
        if total <= allowed && costs.len() <= Entry::MAX_PLACES {
            return total;
        }
        let rank = |(record, &cost): (&Record, &usize)| {
            let handicap = if record.side == Side::Outside { OUTSIDE_HANDICAP } else { 0.0 };
            let worth = record.fame() - handicap - (cost as f32).ln();
            ((100.0 - worth) * 1e3) as u64
        };
        let mut order: Vec<(u64, u64)> =
            self.records.iter().zip(costs).map(rank).zip(0..).collect();
        order.sort_unstable();
        let (mut kept, mut spent) = (vec![DROPPED; costs.len()], 0);
        for &(_, place) in order.iter().take(Entry::MAX_PLACES) {
            if spent + costs[place as usize] > allowed {
                break;
            }
            spent += costs[place as usize];
            kept[place as usize] = place as u32;
        }
        self.regroup(kept);
        spent
    }

    /// Gives each place's names and lines to its leader, which may not come after it, and keeps
    /// only the leaders.
    pub(super) fn regroup(&mut self, mut leaders: Vec<u32>) {
        let mut len = 0;
        for place in 0..leaders.len() {
            let leader = leaders[place];
            if leader as usize == place {
                (self.records[len], self.shown[len]) = (self.records[place], self.shown[place]);
                leaders[place] = len as u32;
                len += 1;
            } else if leader != DROPPED {
                leaders[place] = leaders[leader as usize];
            }
        }
        self.records.truncate(len);
        self.shown.truncate(len);
        let moved = |place: &mut u32| {
            *place = leaders[*place as usize];
            *place != DROPPED
        };
        self.names.retain_mut(|name| moved(&mut name.place));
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
