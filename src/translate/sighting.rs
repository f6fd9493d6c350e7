//! The photos of one name: all of them, or those near a position.

use super::{
    Evidence,
    gazetteer::SAME_PLACE_KM,
    store::{Pair, Square, Tag, Tags},
};
use crate::{LatLon, geo::Vector, sort::SortCompact};

/// Photos this much further off than the last are of another place. It is about three cells.
const GAP_KM: f64 = 1.6;

/// Photos in more cells than this, some 150 km², are of a city or more, and it is not worth
/// measuring each to part namesakes.
const MANY_CELLS: usize = 512;

/// A name's tag, with counts that cover only the place asked about.
pub(super) struct Sighting {
    pub tag: Tag,
    /// The place's cells in order, if the name has others too.
    near: Option<Vec<(Square, u32)>>,
}

impl Sighting {
    pub fn everywhere(tag: Tag) -> Self {
        Self { tag, near: None }
    }

    /// Keeps the photos from the nearest outwards, up to the first wide gap. A region's position
    /// may lie far from all its photos. Any other name there is a namesake that nobody photographed.
    pub fn near(tags: Tags<'_>, tag: Tag, location: Option<LatLon>, is_region: bool) -> Self {
        let footprint = tags.record(&tag).footprint;
        let Some(origin) = location.filter(|at| !at.is_null_island()).map(LatLon::to_vector) else {
            return Self::everywhere(tag);
        };
        let mut cells: Vec<(f64, Square, u32)> = footprint
            .iter()
            .map(|(cell, n)| (cell.vector().distance_km(origin), cell, n))
            .collect();
        cells.sort_compact_by(|a, b| a.0.total_cmp(&b.0));
        let is_gap = |pair: &[(f64, Square, u32)]| pair[1].0 - pair[0].0 > pair[0].0.max(GAP_KM);
        let kept = match cells.first() {
            Some(nearest) if nearest.0 > SAME_PLACE_KM && !is_region => 0,
            _ => cells.windows(2).position(is_gap).map_or(cells.len(), |last| last + 1),
        };
        if kept == cells.len() {
            return Self::everywhere(tag);
        }
        let mut near: Vec<(Square, u32)> =
            cells[..kept].iter().map(|&(_, cell, n)| (cell, n)).collect();
        near.sort_unstable();
        let photos = near.iter().fold(0, |sum: u32, &(_, photos)| sum.saturating_add(photos));
        let sum =
            near.iter().fold(Vector::default(), |sum, &(cell, n)| sum + cell.vector() * n.into());
        let centre = Some(Square::at(sum.to_lat_lon()));
        let spread_m =
            tag.spread_m.min(cells[..kept].last().map_or(0.0, |far| far.0 * 1000.0) as u32);
        let tag = Tag {
            photos,
            owners: share_of(tag.owners, photos, tag.photos),
            centre,
            spread_m,
            ..tag
        };
        Self { tag, near: Some(near) }
    }

    /// As [`Self::near`], in a time that does not grow with the name's photos.
    pub fn roughly_near(
        tags: Tags<'_>,
        tag: Tag,
        location: Option<LatLon>,
        is_region: bool,
    ) -> Self {
        let footprint = tags.record(&tag).footprint;
        let Some(origin) = location.filter(|_| footprint.len() > MANY_CELLS) else {
            return Self::near(tags, tag, location, is_region);
        };
        let origin = origin.to_vector();
        let is_near = |cell: Square| cell.vector().distance_km(origin) <= SAME_PLACE_KM;
        if is_region || footprint.sample(MANY_CELLS).any(is_near) {
            return Self::everywhere(tag);
        }
        Self { tag: Tag { photos: 0, owners: 0, ..tag }, near: Some(Vec::new()) }
    }

    /// Of the name's first `limit` partners, those that pass `wanted` and are at this place.
    pub fn partners<'a>(
        &'a self,
        tags: Tags<'a>,
        limit: usize,
        wanted: impl Fn(&Tag) -> bool + 'a,
    ) -> impl Iterator<Item = (Tag, Pair)> + 'a {
        let partners = tags.partners(&self.tag).take(limit).filter(move |(other, _)| wanted(other));
        partners.filter_map(move |(other, pair)| match &self.near {
            None => Some((other, pair)),
            Some(near) => narrow(tags, near, other, pair),
        })
    }

    pub fn evidence(&self, other: &Tag, pair: Pair) -> Evidence {
        Evidence { photos: pair.photos, owners: pair.owners, distance_km: self.distance_km(other) }
    }

    pub fn distance_km(&self, other: &Tag) -> Option<f64> {
        let (own, other) = self.tag.centre.zip(other.centre)?;
        Some(if own == other { 0.0 } else { own.vector().distance_km(other.vector()) })
    }
}

/// Pairs are not counted by cell. But in each cell, two tags share at most the photos of the rarer.
fn narrow(tags: Tags<'_>, near: &[(Square, u32)], other: Tag, pair: Pair) -> Option<(Tag, Pair)> {
    let footprint = tags.record(&other).footprint;
    let in_near =
        |cell| near.binary_search_by_key(&cell, |entry| entry.0).map_or(0, |at| near[at].1);
    let shared: u64 = if footprint.len() < near.len() {
        footprint.iter().map(|(cell, photos)| u64::from(photos.min(in_near(cell)))).sum()
    } else {
        near.iter().map(|&(cell, photos)| u64::from(photos.min(footprint.photos_in(cell)))).sum()
    };
    let photos = shared.min(pair.photos.into()) as u32;
    let owners = share_of(pair.owners, photos, pair.photos);
    // The candidate's uses at the namesakes do not count against it here.
    let other = Tag {
        photos: other.photos.saturating_sub(pair.photos - photos),
        owners: other.owners.saturating_sub(pair.owners - owners),
        ..other
    };
    (photos > 0).then_some((other, Pair { photos, owners, ..pair }))
}

/// The owners of `part` out of `whole` photos, if each took as many.
fn share_of(owners: u32, part: u32, whole: u32) -> u32 {
    (u64::from(owners) * u64::from(part.min(whole))).div_ceil(whole.max(1).into()) as u32
}
