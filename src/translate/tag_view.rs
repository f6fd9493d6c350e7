//! What every method of ranking photos' tags starts from: the candidates for a name at a place, and
//! the name's standing in the hierarchy.

use std::{
    cmp::Ordering,
    sync::{Arc, OnceLock},
};

use hashbrown::{HashMap, HashSet};

use super::{
    answer::{Candidate, Evidence, Source},
    spelling::TagProfile,
    store::{Partner, PhotoTag, SAME_PLACE_KM, Square, Store, TagId, TagPair, Tags},
};
use crate::{Language, LatLon, Result, geo::Vector, names::Writing, sort::SortCompact};

/// A candidate as a method rates it.
#[derive(Clone, Copy)]
pub(super) struct ScoredTag {
    pub tag: PhotoTag,
    pub pair: TagPair,
    pub score: f64,
    pub confidence: Option<f64>,
}

impl ScoredTag {
    /// Ties go to the scarcer tag, and then by key, so that the photos' order does not matter.
    pub fn best_first(a: &Self, b: &Self) -> Ordering {
        let rest = |found: &Self| (found.tag.photos, found.tag.key.0);
        b.score.total_cmp(&a.score).then_with(|| rest(a).cmp(&rest(b)))
    }
}

/// A value for each tag, worked out when it is first needed. Room is taken a page at a time, so a
/// few queries on a large translator cost little.
///
/// A query's tag may have the counts and the centre of one place alone. The value must not rest on
/// those, or later answers would depend on which query came first.
pub(super) struct PerTag<T>(Vec<OnceLock<Box<[OnceLock<T>]>>>);

impl<T> PerTag<T> {
    const PAGE: usize = 256;

    pub fn new(tags: Tags<'_>) -> Self {
        Self((0..tags.len().div_ceil(Self::PAGE)).map(|_| OnceLock::new()).collect())
    }

    pub fn get(&self, tag: &PhotoTag, work_out: impl FnOnce() -> T) -> &T {
        let new_page = || (0..Self::PAGE).map(|_| OnceLock::new()).collect();
        let page = self.0[tag.id as usize / Self::PAGE].get_or_init(new_page);
        page[tag.id as usize % Self::PAGE].get_or_init(work_out)
    }
}

/// A translator's tags, with what they look like to one target language.
pub(super) struct TagView {
    pub store: Arc<Store>,
    pub language: Language,
    pub writing: Writing,
    regions: HashSet<TagId>,
    profiles: PerTag<Box<TagProfile>>,
}

impl TagView {
    pub fn new(store: Arc<Store>, language: Language) -> Result<Self> {
        let tags = store.tags();
        let regions = store.summary.regions.iter();
        Ok(Self {
            regions: regions.filter_map(|r| Some(tags.named(&r.name)?.id)).collect(),
            profiles: PerTag::new(tags),
            writing: language.writing()?,
            language,
            store,
        })
    }

    pub fn tags(&self) -> Tags<'_> {
        self.store.tags()
    }

    pub fn is_region(&self, tag: &PhotoTag) -> bool {
        self.regions.contains(&tag.id)
    }

    /// Of the name's first `limit` partners, those that are at its place and in the target's script.
    pub fn candidates(&self, name: &LocalTag, limit: usize) -> impl Iterator<Item = Partner> {
        let partners = self.tags().partners(&name.tag).take(limit).filter(|(tag, _)| {
            self.writing.uses(tag.script)
                && (!self.writing.picks_forms() || self.spelling(tag).is_some())
        });
        partners.filter_map(|partner| match &name.near {
            None => Some(partner),
            Some(near) => narrow(self.tags(), near, partner),
        })
    }

    /// The tags in any script that share a photo with `tag`, but for the weakest of very many.
    pub fn leading_partners(&self, tag: &PhotoTag) -> impl Iterator<Item = Partner> {
        self.tags().partners(tag).take(self.tags().leading())
    }

    /// The most used spelling that the target writes.
    pub fn spelling(&self, tag: &PhotoTag) -> Option<&str> {
        self.tags().record(tag).spellings().find(|text| self.writing.can_write(text))
    }

    pub fn any_spelling(&self, tag: &PhotoTag) -> &str {
        self.tags().record(tag).spellings().next().unwrap_or_default()
    }

    /// Whether the tag's script, or else its words, show it to be in the target language.
    pub fn is_in_target_language(&self, tag: &PhotoTag) -> bool {
        self.writing.uses(tag.script)
            && (self.writing.is_own(self.any_spelling(tag)) || self.profile(tag).form.seems_native)
    }

    pub fn profile(&self, tag: &PhotoTag) -> &TagProfile {
        let work_out = || Box::new(TagProfile::new(self.any_spelling(tag), self.language.code()));
        self.profiles.get(tag, work_out)
    }

    pub fn candidate(&self, name: &LocalTag, found: &ScoredTag) -> Candidate {
        let ScoredTag { tag, pair, score, confidence } = *found;
        let text = self.spelling(&tag).unwrap_or_else(|| self.any_spelling(&tag)).to_owned();
        let (distance_km, score) = (name.distance_km(&tag), confidence.unwrap_or(score));
        let evidence = Evidence { photos: pair.photos, owners: pair.owners, distance_km };
        Candidate { text, confidence, score, source: Source::Photos, evidence }
    }
}

/// Photos this much further off than the last are of another place. It is about three cells.
const GAP_KM: f64 = 1.6;

/// Photos in more cells than this, some 150 km², are of a city or more, and it is not worth
/// measuring each to part namesakes.
const MANY_CELLS: usize = 512;

/// A name's tag, with counts that cover only the place asked about.
pub(super) struct LocalTag {
    pub tag: PhotoTag,
    /// The place's cells in order, if the name has others too.
    near: Option<Vec<(Square, u32)>>,
}

impl LocalTag {
    pub fn everywhere(tag: PhotoTag) -> Self {
        Self { tag, near: None }
    }

    /// Keeps the photos from the nearest outwards, up to the first wide gap. A region's position
    /// may lie far from all its photos. Any other name there is a namesake that nobody photographed.
    pub fn near(view: &TagView, tag: PhotoTag, location: Option<LatLon>) -> Self {
        let footprint = view.tags().record(&tag).footprint;
        let Some(origin) = location.filter(|at| !at.is_null_island()).map(LatLon::to_vector) else {
            return Self::everywhere(tag);
        };
        let measured =
            footprint.iter().map(|(cell, n)| (cell.vector().distance_km(origin), cell, n));
        let mut cells: Vec<(f64, Square, u32)> = measured.collect();
        cells.sort_compact_by(|a, b| a.0.total_cmp(&b.0));
        let is_gap = |pair: &[(f64, Square, u32)]| pair[1].0 - pair[0].0 > pair[0].0.max(GAP_KM);
        let kept = match cells.first() {
            Some(nearest) if nearest.0 > SAME_PLACE_KM && !view.is_region(&tag) => 0,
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
        let owners = share_of(tag.owners, photos, tag.photos);
        Self { tag: PhotoTag { photos, owners, centre, spread_m, ..tag }, near: Some(near) }
    }

    /// As [`Self::near`], in a time that does not grow with the name's photos.
    pub fn roughly_near(view: &TagView, tag: PhotoTag, location: Option<LatLon>) -> Self {
        let footprint = view.tags().record(&tag).footprint;
        let Some(origin) = location.filter(|_| footprint.len() > MANY_CELLS) else {
            return Self::near(view, tag, location);
        };
        let origin = origin.to_vector();
        let is_near = |cell: Square| cell.vector().distance_km(origin) <= SAME_PLACE_KM;
        if view.is_region(&tag) || footprint.sample(MANY_CELLS).any(is_near) {
            return Self::everywhere(tag);
        }
        Self { tag: PhotoTag { photos: 0, owners: 0, ..tag }, near: Some(Vec::new()) }
    }

    pub fn distance_km(&self, other: &PhotoTag) -> Option<f64> {
        let (own, other) = self.tag.centre.zip(other.centre)?;
        Some(if own == other { 0.0 } else { own.vector().distance_km(other.vector()) })
    }
}

/// Pairs are not counted by cell. But in each cell, two tags share at most the photos of the rarer.
fn narrow(tags: Tags<'_>, near: &[(Square, u32)], (other, pair): Partner) -> Option<Partner> {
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
    let other = PhotoTag {
        photos: other.photos.saturating_sub(pair.photos - photos),
        owners: other.owners.saturating_sub(pair.owners - owners),
        ..other
    };
    (photos > 0).then_some((other, TagPair { photos, owners, ..pair }))
}

/// The owners of `part` out of `whole` photos, if each took as many.
fn share_of(owners: u32, part: u32, whole: u32) -> u32 {
    (u64::from(owners) * u64::from(part.min(whole))).div_ceil(whole.max(1).into()) as u32
}

/// Where a name stands in the hierarchy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RegionLevel {
    /// At the top, or above another region.
    Upper,
    Lowest,
    /// Not in the hierarchy, and so taken to lie below all of it.
    Outside,
}

/// A name's level, and the tags that are taken by the regions above it.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub level: RegionLevel,
    pub barred: &'a HashSet<TagId>,
}

/// The paper's blacklist. It translates the hierarchy from the top down, and bars each region's
/// translation from the places below.
#[derive(Default)]
pub(super) struct Blacklist {
    regions: HashMap<TagId, (RegionLevel, HashSet<TagId>)>,
    all: HashSet<TagId>,
}

impl Blacklist {
    /// `translate` gives the tag that translates a region, if it finds one.
    pub fn new(
        store: &Store,
        mut translate: impl FnMut(PhotoTag, Standing<'_>) -> Option<TagId>,
    ) -> Self {
        let regions = &store.summary.regions;
        let parents: HashSet<u32> = regions.iter().flat_map(|it| &it.parents).copied().collect();
        let mut blacklist = Self::default();
        // For each region so far, its own translation and those above it.
        let mut taken: Vec<HashSet<TagId>> = Vec::with_capacity(regions.len());
        for (region, number) in regions.iter().zip(0..) {
            let is_upper = region.parents.is_empty() || parents.contains(&number);
            let level = if is_upper { RegionLevel::Upper } else { RegionLevel::Lowest };
            let mut barred: HashSet<TagId> =
                region.parents.iter().flat_map(|&at| &taken[at as usize]).copied().collect();
            if let Some(tag) = store.tags().named(&region.name) {
                let translation = translate(tag, Standing { level, barred: &barred });
                blacklist.regions.insert(tag.id, (level, barred.clone()));
                blacklist.all.extend(translation);
                barred.extend(translation);
            }
            taken.push(if is_upper { barred } else { HashSet::new() });
        }
        blacklist
    }

    pub fn standing(&self, name: TagId) -> Standing<'_> {
        match self.regions.get(&name) {
            Some((level, barred)) => Standing { level: *level, barred },
            None => Standing { level: RegionLevel::Outside, barred: &self.all },
        }
    }
}
