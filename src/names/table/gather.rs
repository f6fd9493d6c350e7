//! Gathers a model's places from a gazetteer and the atlas. A gazetteer's places get their parents from
//! their columns, or else from their positions.

use hashbrown::HashMap;

use super::{Record, Side, TableBuilder, merge::merge_duplicates};
use crate::{
    Error, Gazetteer, PlaceKind, Result,
    names::{
        Key,
        atlas::{Atlas, AtlasPlace, ModelRegion, copy_into},
    },
};

const COUNTRY: usize = 1;
const STATE: usize = 2;

/// A division, before the atlas's places have their numbers in a table.
#[derive(Clone, Copy, PartialEq)]
enum ParentDivision {
    InAtlas(u32),
    InTable(u32),
}

/// The gazetteer's places and then the atlas's, with their parents. No `region` is the whole globe.
pub(crate) fn gather_places<'a>(
    gazetteer: Option<&'a Gazetteer>,
    atlas: Option<&'static Atlas>,
    region: Option<&ModelRegion<'_>>,
) -> Result<TableBuilder<'a>> {
    let (mut builder, mut parents) = (TableBuilder::default(), Vec::new());
    if let Some(gazetteer) = gazetteer {
        let side = |record: &Record| region.map_or(Side::Inside, |it| it.side(record));
        let rows = builder.push_gazetteer(gazetteer, side);
        if builder.records.iter().all(|record| record.side != Side::Inside) {
            let reason =
                format!("none of the gazetteer's {} places is inside `bounds`", gazetteer.len());
            return Err(Error::TooLittleData(reason));
        }
        parents = find_parents(&mut builder, gazetteer, &rows, atlas);
    }
    let in_atlas = |(record, parent): (&Record, &Option<ParentDivision>)| match *parent {
        Some(ParentDivision::InAtlas(id)) => Some((id, record.side.max(Side::Around))),
        _ => None,
    };
    let mut wanted: Vec<_> = builder.records.iter().zip(&parents).filter_map(in_atlas).collect();
    wanted.dedup();
    let numbers = atlas.map(|atlas| copy_into(atlas, &mut builder, region, wanted.into_iter()));
    for (record, parent) in builder.records.iter_mut().zip(parents) {
        record.parent = parent.and_then(|parent| match parent {
            ParentDivision::InAtlas(id) => numbers.as_ref()?[id as usize],
            ParentDivision::InTable(place) => Some(place),
        });
    }
    if gazetteer.is_some() {
        merge_duplicates(&mut builder);
    }
    Ok(builder)
}

/// The parent of each place so far, which are the gazetteer's `rows`. A country or state that its
/// columns name, and that neither it nor the atlas has, is added.
fn find_parents<'a>(
    builder: &mut TableBuilder<'a>,
    gazetteer: &'a Gazetteer,
    rows: &[u32],
    atlas: Option<&'static Atlas>,
) -> Vec<Option<ParentDivision>> {
    let listed = (0..).zip(builder.records.iter().zip(&builder.shown));
    let listed = listed.filter_map(|(place, (record, name))| {
        Some(((record.kind.level()?, Key::of(name)?), place))
    });
    let mut finder =
        ParentFinder { atlas, listed: listed.collect(), parents: vec![None; rows.len()] };
    let mut stated = HashMap::new();
    for (place, &row) in rows.iter().enumerate() {
        let (record, columns) = (builder.records[place], gazetteer.rows()[row as usize].parents);
        let around = atlas.and_then(|atlas| atlas.division_at(record.position()));
        let lineage = around.map(|division| division.lineage()).unwrap_or_default();
        let found = lineage.map(|id| id.map(|id| ParentDivision::InAtlas(id.into())));
        let [country, state] = *stated.entry((columns, lineage[COUNTRY])).or_insert_with(|| {
            finder.stated(builder, gazetteer.parents(columns), found[COUNTRY], &record)
        });
        let agrees = [(country, COUNTRY), (state, STATE)]
            .iter()
            .all(|&(it, level)| it.is_none() || it == found[level]);
        let above = if agrees { found } else { [None, country.or(found[COUNTRY]), state, None] };
        let levels = record.kind.level().unwrap_or(above.len());
        finder.parents[place] = above[..levels].iter().rev().find_map(|&parent| parent);
    }
    finder.parents
}

struct ParentFinder {
    atlas: Option<&'static Atlas>,
    /// The table's own divisions, by level and name.
    listed: HashMap<(usize, Key), u32>,
    parents: Vec<Option<ParentDivision>>,
}

impl ParentFinder {
    /// The country and the state that a place's columns name. `around` is the country at its position.
    fn stated<'a>(
        &mut self,
        builder: &mut TableBuilder<'a>,
        [country, state]: [Option<&'a str>; 2],
        around: Option<ParentDivision>,
        child: &Record,
    ) -> [Option<ParentDivision>; 2] {
        let country = country.and_then(|name| self.division(builder, name, COUNTRY, None, child));
        [
            country,
            state.and_then(|name| self.division(builder, name, STATE, country.or(around), child)),
        ]
    }

    fn division<'a>(
        &mut self,
        builder: &mut TableBuilder<'a>,
        name: &'a str,
        level: usize,
        country: Option<ParentDivision>,
        child: &Record,
    ) -> Option<ParentDivision> {
        let (kind, key) = (PlaceKind::DIVISIONS[level], Key::of(name)?);
        let suits = |place: &AtlasPlace| {
            let own = place.lineage()[COUNTRY].map(|id| ParentDivision::InAtlas(id.into()));
            place.record.kind == kind && (country.is_none() || own == country)
        };
        if let Some(atlas) = self.atlas {
            // "CA" is Canada among countries, and California among the states of the US.
            let has_code = |place: &AtlasPlace| {
                place.code().is_some_and(|code| {
                    [code, code.get(3..).unwrap_or(code)].map(Key::of).contains(&Some(key))
                })
            };
            let divisions = atlas
                .places()
                .take_while(|place| place.record.kind.level().is_some_and(|own| own <= level));
            let coded = divisions.filter(|_| name.len() <= "US-OH1".len()).filter(has_code);
            if let Some(place) = coded.chain(atlas.namesakes(name).map(|it| it.0)).find(suits) {
                return Some(ParentDivision::InAtlas(place.id));
            }
        }
        if let Some(&place) = self.listed.get(&(level, key)) {
            return Some(ParentDivision::InTable(place));
        }
        // A code that the atlas does not know, or a column of some other "state", names no division.
        let is_code = name.len() <= 3 && name.bytes().all(|byte| byte.is_ascii_uppercase());
        if (is_code && self.atlas.is_some())
            || name.starts_with(char::is_lowercase)
            || name.contains(char::is_numeric)
        {
            return None;
        }
        let record = Record {
            side: child.side.max(Side::Around),
            ..Record::new(child.point, kind, 0, None)
        };
        let code = (is_code && level == COUNTRY && name.len() == 2).then_some(name);
        let place = builder.push(record, (name, code), std::iter::empty());
        self.listed.insert((level, key), place);
        self.parents.push(country);
        Some(ParentDivision::InTable(place))
    }
}
