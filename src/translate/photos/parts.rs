//! Words learnt from the corpus: if photos pair 車站 with "station", or 九龍 with "Kowloon", those
//! are expected in the translation of any name that starts or ends with them.

use smallvec::SmallVec;

use super::describe::association;
use crate::translate::{
    scope::{PerTag, Scope},
    sighting::Sighting,
    spelling::{Part, Profile},
    store::Tag,
};

/// A pair weaker than this, or from one owner alone, teaches nothing.
const MIN_ASSOCIATION: f32 = 0.3;

/// Each tag's closest partner in the target's script.
pub(super) struct Parts(PerTag<Option<Tag>>);

impl Parts {
    pub fn new(scope: &Scope) -> Self {
        Self(PerTag::new(scope.tags()))
    }

    pub fn of<'a>(&self, scope: &'a Scope, name: &Profile) -> SmallVec<[Part<'a>; 2]> {
        let parts = name.ends().filter_map(|(end, letters)| {
            let tag = scope.tags().find(crate::names::Key::of(letters)?)?;
            let partner = self.0.get(&tag, || closest_partner(scope, tag)).as_ref()?;
            Some(Part::new(name, end, scope.profile(&tag), scope.profile(partner)))
        });
        parts.collect()
    }
}

fn closest_partner(scope: &Scope, tag: Tag) -> Option<Tag> {
    if tag.owners < 2 {
        return None;
    }
    let sighting = Sighting::everywhere(tag);
    let shared = scope.leading_candidates(&sighting).filter(|(_, pair)| pair.owners > 1);
    let rated = shared.map(|(other, pair)| (association(&tag, &other, pair), other));
    let closest = rated.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.key.0.cmp(&b.1.key.0)));
    closest.filter(|&(association, _)| association >= MIN_ASSOCIATION).map(|(_, other)| other)
}
