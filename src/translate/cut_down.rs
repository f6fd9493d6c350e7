//! A translator with only a target's answers, for shipping in an app.

use hashbrown::HashMap;

use super::{
    Answer, Evidence, Source, TagTranslator, Target,
    listing::Listed,
    store::{Settled, Shard, Summary, Tag},
};
use crate::Result;
use crate::names::Key;

/// The grids that a position may be rounded to, in cells of about 550 m. On the coarsest, 28 km, it
/// moves by under 20 km, and so still tells the place from a namesake more than 50 km off.
const GRIDS: [u32; 5] = [50, 20, 8, 3, 1];
const KM_PER_CELL: f64 = 0.56;
/// Two places stay each nearest to its own position if they are this many steps of the grid apart.
const STEPS_APART: f64 = 3.0;

impl Target {
    /// A translator with only what [`Self::confident_pairs`] lists, and the gazetteer.
    ///
    /// It keeps each answer's confidence and counts, and the answers of a name's sixteen busiest
    /// namesakes. It has no runners-up, and any other name is unknown to it. Where a name was
    /// photographed is rounded to about 28 km, or as finely as its namesakes need. Only a pair that
    /// several people typed also keeps the centre of its photos.
    pub fn cut_down(&self, threads: usize) -> Result<TagTranslator> {
        if self.is_cut_down() && self.known.entries.is_empty() {
            return Ok(self.scope.translator.clone());
        }
        let (tags, language) = (self.scope.tags(), self.language());
        let listed = self.list(threads)?;
        let mut names: Vec<(Tag, &str, Vec<Settled<'_>>)> = Vec::new();
        for one in &listed {
            let stored = tags.record(&one.tag).settled();
            let entries = stored.filter(|entry| entry.mined.is_none() && entry.suits(language));
            let entries = entries.chain(mined_entries(
                one,
                language.as_str(),
                self.scope.is_region(&one.tag),
            ));
            names.push((disclosed(one), &one.name, entries.collect()));
        }
        let mut places: HashMap<u64, u32> =
            names.iter().map(|name| name.0.key.0).zip(0..).collect();
        for entry in self.known.entries.iter().filter(|&entry| Settled::from(entry).suits(language))
        {
            let key = Key::of_tag(&entry.name).unwrap_or_default();
            let place = *places.entry(key.0).or_insert_with(|| {
                names.push((Tag { key, ..Tag::default() }, &entry.name, Vec::new()));
                names.len() as u32 - 1
            });
            names[place as usize].2.insert(0, entry.into());
        }

        let mut shard = Shard::default();
        names.iter().for_each(|(tag, name, entries)| shard.push(*tag, &[name], entries, &[], &[]));
        let count = |source| {
            let entries = names.iter().flat_map(|name| &name.2);
            entries.filter(|entry| entry.source() == source && !entry.text.is_empty()).count()
                as u64
        };
        let summary = Summary {
            language: Some(language.to_string()),
            pairs: count(Source::Photos),
            gazetteer_entries: count(Source::Gazetteer),
            regions: Vec::new(),
            ..self.scope.store().summary
        };
        TagTranslator::new(shard.into_store(summary, self.scope.store().version)?)
    }
}

/// The tag, without a position that could be one person's home.
fn disclosed(Listed { tag, overall, .. }: &Listed) -> Tag {
    let best = overall.as_ref().and_then(|answer| answer.best.as_ref());
    if best.is_some_and(|best| best.evidence.owners > 1) {
        return *tag;
    }
    Tag { centre: tag.centre.map(|centre| centre.coarsened(GRIDS[0])), spread_m: 0, ..*tag }
}

/// The photos' answers for a name. A namesake without one is listed too, or it would get a neighbour's.
fn mined_entries<'a>(listed: &'a Listed, language: &'a str, is_region: bool) -> Vec<Settled<'a>> {
    let entry = |cell, answer: &'a Option<Answer>| {
        let best = answer.as_ref().and_then(|answer| answer.best.as_ref());
        let best = best.filter(|best| best.source != Source::Gazetteer);
        let mined = best.map(|best| {
            let distance_km = best.evidence.distance_km.filter(|_| best.evidence.owners > 1);
            (best.score, Evidence { distance_km, ..best.evidence })
        });
        Settled {
            language,
            text: best.map_or("", |best| &best.text),
            cell,
            mined: Some(mined.unwrap_or_default()),
        }
    };
    let overall = entry(None, &listed.overall);
    let places: Vec<Settled<'a>> =
        listed.places.iter().map(|(cell, answer)| entry(Some(*cell), answer)).collect();
    let is_uniform = places.iter().all(|place| place.text == overall.text);
    if is_uniform && (overall.text.is_empty() || places.is_empty() || is_region) {
        return Some(overall).filter(|overall| !overall.text.is_empty()).into_iter().collect();
    }
    let mut entries = Vec::<Settled<'a>>::new();
    for (place, (cell, _)) in places.iter().zip(&listed.places) {
        let rivals =
            places.iter().filter(|other| other.text != place.text).filter_map(|other| other.cell);
        let nearest_km =
            rivals.map(|other| other.vector().distance_km(cell.vector())).fold(f64::MAX, f64::min);
        let fits = |&cells: &u32| f64::from(cells) * KM_PER_CELL * STEPS_APART <= nearest_km;
        let cell = Some(cell.coarsened(GRIDS.into_iter().find(fits).unwrap_or(1)));
        if entries.iter().all(|entry| entry.cell != cell) {
            entries.push(Settled { cell, ..if is_uniform { overall } else { *place } });
        }
    }
    entries.extend((!is_uniform).then_some(overall));
    entries
}
