//! Competitive linking: a candidate is worth less to a name if another name has a better claim.

use std::sync::OnceLock;

use super::{
    describe::{Subject, association},
    features::{Feature, Features},
    is_in_target_language, strongest,
};
use crate::{
    names::Script,
    translate::{
        scope::{PerTag, Scope},
        spelling::Likeness,
        store::{Pair, Tag},
    },
};

/// The names whose spelling is compared with a candidate's.
const RIVALS: usize = 24;
/// A rival with this share of a name's association cannot be told from it by counts.
const ABOUT_AS_CLOSE: f32 = 0.8;
/// A tag is taken if a rival's likeness is above the first and the name's is under the second.
const FULL_LIKENESS: f32 = 0.9;
pub(super) const SLIGHT_LIKENESS: f32 = 0.3;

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
    pub fn new(scope: &Scope) -> Self {
        Self(PerTag::new(scope.tags()))
    }

    /// Fills in how far the subject's claim on `tag` falls short of the best.
    pub fn describe(&self, subject: &Subject<'_>, tag: &Tag, pair: Pair, features: &mut Features) {
        let script = subject.profile.script.family();
        let work_out = || {
            let everywhere = subject.scope.tags().get(tag.id).unwrap_or(*tag);
            Claims::new(subject.scope, &everywhere, script)
        };
        let mut claims = self.0.get(tag, work_out);
        while claims.script != script {
            claims = claims.next.get_or_init(|| Box::new(work_out()));
        }
        let likeness = features[Feature::Mutual];
        let own = association(&subject.sighting.tag, tag, pair);
        features[Feature::RivalLikeness] = (claims.likeness - likeness).max(0.0);
        let is_taken = claims.likeness > FULL_LIKENESS && likeness < SLIGHT_LIKENESS;
        features[Feature::Taken] = is_taken.into();
        features[Feature::RegionShare] *= f32::from(!is_taken);
        let closest = claims.associations.first().copied().unwrap_or(0.0);
        features[Feature::RivalAssociation] = (closest - own).max(0.0) * (1.0 - likeness);
        let crowd = claims.associations.partition_point(|&other| other >= ABOUT_AS_CLOSE * own);
        // Many owners prove nothing if they all copied one list of names.
        let own_part = likeness + (1.0 - likeness) / crowd.max(1) as f32;
        features[Feature::Owners] *= own_part;
        features[Feature::Agreement] *= own_part;
    }
}

impl Claims {
    fn new(scope: &Scope, tag: &Tag, script: Script) -> Self {
        let names = scope.leading_partners(tag).filter(|(name, _)| name.script.family() == script);
        let rated = names.map(|(name, pair)| (association(&name, tag, pair), name, pair));
        let mut claims =
            Self { script, likeness: 0.0, associations: Vec::new(), next: OnceLock::new() };
        let profile = scope.profile(tag);
        for (association, name, _) in strongest(rated, RIVALS) {
            let rival = scope.profile(&name);
            let is_same_script = script == tag.script.family();
            if !(is_same_script
                && (is_in_target_language(scope, &name)
                    || rival.form.is_listed_name
                    || rival.overlaps(profile)))
            {
                claims.associations.push(association);
                claims.likeness = claims.likeness.max(Likeness::new(rival, &[], profile).mutual());
            }
        }
        claims
    }
}
