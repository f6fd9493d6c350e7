//! Competitive linking: a candidate is worth less to a name if another name has a better claim.

use std::sync::OnceLock;

use super::{
    describe::{AskedName, association},
    features::RankerFeatures,
};
use crate::{
    names::Script,
    translate::{
        spelling::Likeness,
        store::{Partner, PhotoTag, TagPair},
        tag_view::{PerTag, TagView},
    },
};

/// The names whose spelling is compared with a candidate's.
const RIVALS: usize = 24;
/// A rival with this share of a name's association cannot be told from it by counts.
const ABOUT_AS_CLOSE: f32 = 0.8;
/// A tag is taken if a rival's likeness to it is above the first, and the name's is under the second.
const FULL_LIKENESS: f32 = 0.9;
const SLIGHT_LIKENESS: f32 = 0.3;
/// A candidate with less than this share of the strongest one's support is not shortlisted.
const MIN_SUPPORT: f32 = 0.01;

/// The best claims that the names in one script have on a tag, then those of further scripts.
/// Names in different scripts do not compete: 北京 and Пекин may both be Beijing.
struct Claims {
    script: Script,
    likeness: f32,
    /// The strongest first.
    associations: Vec<f32>,
    next: OnceLock<Box<Claims>>,
}

pub(super) struct Rivals(PerTag<Claims>);

impl Rivals {
    pub fn new(view: &TagView) -> Self {
        Self(PerTag::new(view.tags()))
    }

    /// Fills in how far the subject's claim on `tag` falls short of the best.
    pub fn describe(
        &self,
        subject: &AskedName<'_>,
        tag: &PhotoTag,
        pair: TagPair,
        features: &mut RankerFeatures,
    ) {
        let script = subject.profile.script.family();
        let work_out = || {
            let everywhere = subject.view.tags().get(tag.id).unwrap_or(*tag);
            Claims::new(subject.view, &everywhere, script)
        };
        let mut claims = self.0.get(tag, work_out);
        while claims.script != script {
            claims = claims.next.get_or_init(|| Box::new(work_out()));
        }
        let likeness = features.mutual;
        let own = association(&subject.local.tag, tag, pair);
        features.rival_likeness = (claims.likeness - likeness).max(0.0);
        let is_taken = claims.likeness > FULL_LIKENESS && likeness < SLIGHT_LIKENESS;
        features.taken = is_taken.into();
        features.region_share *= f32::from(!is_taken);
        let closest = claims.associations.first().copied().unwrap_or(0.0);
        features.rival_association = (closest - own).max(0.0) * (1.0 - likeness);
        let crowd = claims.associations.partition_point(|&other| other >= ABOUT_AS_CLOSE * own);
        // Many owners prove nothing if they all copied one list of names.
        let own_part = likeness + (1.0 - likeness) / crowd.max(1) as f32;
        features.owners *= own_part;
        features.agreement *= own_part;
    }
}

impl Claims {
    fn new(view: &TagView, tag: &PhotoTag, script: Script) -> Self {
        let names = view.leading_partners(tag).filter(|(name, _)| name.script.family() == script);
        let mut claims =
            Self { script, likeness: 0.0, associations: Vec::new(), next: OnceLock::new() };
        let profile = view.profile(tag);
        for (association, (name, _)) in strongest(names, |it| association(&it.0, tag, it.1), RIVALS)
        {
            let rival = view.profile(&name);
            let is_same_script = script == tag.script.family();
            if !(is_same_script
                && (view.is_in_target_language(&name)
                    || rival.form.is_listed_name
                    || rival.overlaps(profile)))
            {
                claims.associations.push(association);
                claims.likeness = claims.likeness.max(Likeness::new(rival, profile).mutual());
            }
        }
        claims
    }
}

/// The `count` items with the highest ratings, less those far weaker than the first.
pub(super) fn strongest(
    items: impl Iterator<Item = Partner>,
    rate: impl Fn(&Partner) -> f32,
    count: usize,
) -> std::vec::IntoIter<(f32, Partner)> {
    let order = |(a, (own, _)): &(f32, Partner), (b, (other, _)): &(f32, Partner)| {
        b.total_cmp(a).then(own.key.0.cmp(&other.key.0))
    };
    let (mut kept, mut floor) = (Vec::new(), 0.0);
    for item in items.map(|item| (rate(&item), item)) {
        if item.0 >= floor {
            floor = (item.0 * MIN_SUPPORT).max(floor);
            kept.push(item);
            if kept.len() == 4 * count {
                floor = kept.select_nth_unstable_by(count - 1, order).1.0.max(floor);
                kept.truncate(count);
            }
        }
    }
    kept.retain(|item| item.0 >= floor);
    kept.sort_unstable_by(order);
    kept.truncate(count);
    kept.into_iter()
}
