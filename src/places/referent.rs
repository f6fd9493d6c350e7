//! A referent is one place that a name may mean.

use crate::{
    Bounds, PlaceKind,
    names::table::{Lineage, NameEntry, Record, Side},
};

/// The prominence of a town of about 100,000.
pub(super) const CITY: f32 = 19.0;

/// One place that a name may mean.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Referent {
    pub entry: NameEntry,
    pub record: Record,
    pub extent_km: f32,
    pub lineage: Lineage,
    /// Given that the name is a place's: a first guess from its prominence, and the resolver's answer.
    pub prior: f32,
    pub probability: f32,
}

/// The distance within which nine in ten posts about a place are. It grows more slowly than the place,
/// since people name a street or a tower from some way off.
pub(crate) fn radius_km(extent_km: f32) -> f32 {
    0.5 + 4.0 * extent_km.sqrt() + 1.25 * extent_km
}

impl Referent {
    /// With `within`, a place beyond it is outside the region.
    #[inline]
    pub fn new(
        entry: NameEntry,
        mut record: Record,
        lineage: Lineage,
        within: Option<Bounds>,
    ) -> Self {
        let extent_km = record.extent_km();
        if let Some(bounds) = within.filter(|bounds| !bounds.contains(record.position())) {
            let km = bounds.nearest(record.position()).distance_km(record.position());
            record.side =
                record.side.max(if km <= extent_km.into() { Side::Around } else { Side::Outside });
        }
        Self { entry, record, extent_km, lineage, prior: 0.0, probability: 0.0 }
    }

    #[inline(always)]
    pub fn km_to(&self, other: &Self) -> f32 {
        self.record.point.rough_km(other.record.point)
    }

    /// Whether `other` lies in this place. Where its parents do not say, it does if it is smaller and
    /// within this one's extent.
    #[inline(always)]
    pub fn holds(&self, other: &Self) -> bool {
        self.holds_at(other, || self.km_to(other))
    }

    /// The same, for a caller that may already know the distance.
    #[inline(always)]
    pub fn holds_at(&self, other: &Self, km: impl Fn() -> f32) -> bool {
        /// Places are not discs, and a town's extent leaves out its suburbs.
        const SLACK: f32 = 1.4;
        const SUBURBS_KM: f32 = 4.0;
        let level = self.record.kind.level();
        match level.and_then(|level| other.lineage[level]).map(u32::from) {
            Some(parent) if parent == self.entry.place() => parent != other.entry.place(),
            Some(_) if !self.record.is_local => false,
            _ => {
                let is_larger =
                    1.5 * other.extent_km < self.extent_km && !self.record.kind.is_site();
                is_larger && km() < SLACK * self.extent_km + SUBURBS_KM
            }
        }
    }

    /// Whether the two are so near that either is as good an answer, as a city and its small county are.
    #[inline]
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.km_to(other) < radius_km(self.extent_km.max(other.extent_km)).min(150.0)
    }

    /// Whether it is a country or a state, which people write after a town to say which one they mean.
    pub fn is_qualifier(&self) -> bool {
        matches!(self.record.kind, PlaceKind::Country | PlaceKind::Region)
    }
}
