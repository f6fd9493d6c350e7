//! Looks ahead for the main column, which notices and empty records can come before.

use super::{Json, Members};
use crate::{
    Result,
    io::read::{
        columns::{self, Wanted},
        limits::MIB,
        source::Text,
        values::{Found, Values},
    },
};

const SCOUTED_RECORDS: usize = 1000;
const SCOUTED_BYTES: usize = 16 * MIB;

impl Json {
    pub fn open(text: &mut Text, wanted: &Wanted) -> Result<Self> {
        let mut scout = Self { scouted: Some(None), ..Self::new(wanted) };
        let (mut json, mut values) = (Self::new(wanted), Values::default());
        let (plain, mut best, mut first_fault, mut records) =
            (json.objects.flattener.main_rank, None, None, 0);
        let mut has_nodes = false;
        while records < SCOUTED_RECORDS && text.at < SCOUTED_BYTES {
            // Records that have already arrived may still bring a better column. Names are all read
            // before any is answered, so they can be waited for.
            let is_sought = best.is_none_or(|best| best > plain && wanted.content.lists_places());
            let found = match scout.next(text, &mut values, wanted) {
                Ok(Found::Nothing) if is_sought && !text.has_ended => text.grow().map(|()| None),
                found => found.map(Some),
            };
            match found {
                Err(error) if best.is_none() => return Err(error),
                Err(_) | Ok(Some(Found::Nothing)) => break,
                Ok(None) => continue,
                Ok(Some(Found::Record)) => records += 1,
            }
            if best.is_none() && !values.json.is_empty() {
                json.keys = values.own_members().0.into_iter().map(|(key, _)| key.into()).collect();
            }
            has_nodes |= Members::of(&values.json).is_a("node");
            first_fault = first_fault.or(values.fault.take().map(|fault| (values.start, fault)));
            best = scout.scouted.flatten();
            if best.is_some_and(|best| best <= plain) {
                break;
            }
        }
        // Most features of a map, and most nodes of Overpass, have no name, so the first ones prove nothing.
        let is_map = (scout.objects.has_features || has_nodes) && wanted.content.lists_places();
        if best.is_none() && !is_map && !(wanted.content.may_be_nameless() && first_fault.is_none())
        {
            return Err(match first_fault {
                Some((start, fault)) if json.keys.is_empty() => {
                    text.error_at(start, format!("invalid JSON: {fault}"))
                }
                None if records == 0 => text.error("the file has no records"),
                _ => text.error(columns::no_column(wanted.content.main(), wanted, &json.keys)),
            });
        }
        json.objects.flattener.main_rank = best.map_or(plain, |best| best.max(plain));
        (text.at, json.objects.has_features) = (0, scout.objects.has_features);
        Ok(json)
    }
}
