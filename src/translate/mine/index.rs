//! Merges spellings into tags, and lists the photos of each tag.

use std::{cmp::Reverse, iter, ops::Range};

use hashbrown::HashMap;

use super::photo_set::PhotoSet;
use crate::{
    interner::{Interner, Numbering},
    lists::Lists,
    names::Key,
    prefetch::prefetch,
    sort::SortCompact,
    translate::{
        GazetteerEntry,
        store::{Square, StoredName, TagId},
    },
    workers::{Workers, ranges},
};

const SPELLINGS_PER_JOB: usize = 4096;
/// The tag of a spelling that has no letter or digit.
const NO_TAG: TagId = TagId::MAX;
/// The words of [`PhotoIndex::batches`] before a batch's tags.
const HEAD: usize = 4;
/// About as many reads as a processor can have waiting on memory.
const FETCHED_AHEAD: usize = 24;
/// Most photos have fewer tags than this, and are then copied in one move of a fixed size.
pub(super) const PADDING: usize = 16;

/// A batch of photos, with its tags in the order typed.
pub(super) struct TaggedBatch<'a> {
    pub owner: u32,
    pub cell: u32,
    pub photos: u32,
    pub len: usize,
    /// Its tags, and then at least [`PADDING`] other words.
    pub padded_tags: &'a [TagId],
}

/// How one spelling is used.
#[derive(Clone, Copy)]
struct SpellingUse {
    tag: TagId,
    owners: u32,
    last_owner: u32,
}

pub(super) struct PhotoIndex<'a> {
    pub keys: Vec<Key>,
    pub cells: Vec<Square>,
    /// No batch has more tags.
    pub most_tags: usize,
    /// Each batch's owner, cell, photos, number of tags and tags, so that one fetch brings them all.
    /// One owner's batches are together.
    batches: Vec<u32>,
    batches_by_tag: Lists<u32>,
    spellings: Interner,
    usages: Vec<SpellingUse>,
    spellings_by_tag: Lists<u32>,
    gazetteer: &'a [GazetteerEntry],
    entries_by_tag: Lists<u32>,
}

impl<'a> PhotoIndex<'a> {
    pub fn new(photos: PhotoSet, gazetteer: &'a [GazetteerEntry], workers: &Workers) -> Self {
        let spellings = &photos.spellings;
        let key_of = |at| Key::of_tag(spellings.text(at));
        let jobs = ranges(spellings.len(), SPELLINGS_PER_JOB);
        let mut spelling_keys =
            workers.map(jobs, |job| job.map(key_of).collect::<Vec<_>>()).concat();
        merge_respellings(spellings, &mut spelling_keys);

        // The most used tags get the lowest numbers, which are short to write and stay in the cache.
        let mut uses = vec![0u32; spellings.len()];
        photos.uses.iter().for_each(|&spelling| uses[spelling as usize] += 1);
        let mut by_use: Vec<usize> = (0..spellings.len()).filter(|&at| uses[at] > 0).collect();
        by_use.sort_compact_by_key(|&at| Reverse(uses[at]));
        let (mut numbering, mut keys) = (Numbering::default(), Vec::new());
        let mut tag_of = |key: Key| {
            let tag = numbering.number(key.0);
            keys.extend((tag as usize == keys.len()).then_some(key));
            tag
        };
        let mut usages =
            vec![SpellingUse { tag: NO_TAG, owners: 0, last_owner: u32::MAX }; uses.len()];
        for at in by_use {
            usages[at].tag = spelling_keys[at].map_or(NO_TAG, &mut tag_of);
        }
        let entries: Vec<(TagId, u32)> = (0..)
            .zip(gazetteer)
            .filter(|(_, entry)| !entry.translation.trim().is_empty())
            .filter_map(|(at, entry)| Some((tag_of(Key::of_tag(&entry.name)?), at)))
            .collect();

        let batches = lay_out(&photos, &mut usages, keys.len());
        let most_tags = photos.batches.iter().map(|batch| batch.len as usize).max().unwrap_or(0);
        let PhotoSet { spellings, cells, .. } = photos;
        let next = |&start: &usize| Some(start + HEAD + *batches.get(start + HEAD - 1)? as usize);
        let starts =
            iter::successors(Some(0), next).take_while(|&start| start < batches.len() - PADDING);
        let tag_uses = starts.flat_map(|at| {
            TaggedBatch::read(&batches, at).tags().iter().map(move |&tag| (tag, at as u32))
        });
        let tagged_spellings = usages.iter().map(|usage| usage.tag).zip(0..);
        Self {
            batches_by_tag: Lists::new(keys.len(), tag_uses),
            spellings_by_tag: Lists::new(keys.len(), tagged_spellings.filter(|s| s.0 != NO_TAG)),
            entries_by_tag: Lists::new(keys.len(), entries.into_iter()),
            keys,
            cells,
            most_tags,
            batches,
            spellings,
            usages,
            gazetteer,
        }
    }

    pub fn gazetteer_entries(&self) -> usize {
        self.entries_by_tag.items().len()
    }

    /// The batches that have `tag`, an owner at a time.
    #[inline]
    pub fn batches(&self, tag: usize) -> impl Iterator<Item = TaggedBatch<'_>> {
        // The next tag's batches follow these, so the fetching runs on ahead into them.
        let (all, own) = (self.batches_by_tag.items(), self.batches_by_tag.range(tag));
        own.map(move |at| {
            if let Some(&ahead) = all.get(at + FETCHED_AHEAD) {
                prefetch(&self.batches, ahead as usize);
                prefetch(&self.batches, ahead as usize + HEAD + PADDING - 1);
            }
            TaggedBatch::read(&self.batches, all[at] as usize)
        })
    }

    /// Each spelling of `tag`, with the number of owners who used it.
    pub fn spellings(&self, tag: usize) -> impl Iterator<Item = (&str, u32)> {
        let numbers = self.spellings_by_tag.of(tag).iter().map(|&at| at as usize);
        let in_photos = numbers.map(|at| (self.spellings.text(at), self.usages[at].owners));
        in_photos.chain(self.entries(tag).take(1).map(|entry| (entry.name.trim(), 0)))
    }

    pub fn translations(&self, tag: usize) -> impl Iterator<Item = StoredName<'a>> {
        self.entries(tag).map(StoredName::from)
    }

    fn entries(&self, tag: usize) -> impl Iterator<Item = &'a GazetteerEntry> {
        self.entries_by_tag.of(tag).iter().map(|&at| &self.gazetteer[at as usize])
    }

    /// Cuts the tags into about `count` ranges with equal numbers of uses.
    pub fn even_ranges(&self, count: usize) -> Vec<Range<usize>> {
        let share = self.batches_by_tag.items().len() / count;
        let (mut found, mut start, mut uses) = (Vec::new(), 0, 0);
        for tag in 0..self.keys.len() {
            uses += self.batches_by_tag.of(tag).len();
            if uses > share || tag + 1 == self.keys.len() {
                found.push(start..tag + 1);
                (start, uses) = (tag + 1, 0);
            }
        }
        found
    }
}

impl<'a> TaggedBatch<'a> {
    #[inline]
    fn read(batches: &'a [u32], start: usize) -> Self {
        let (head, padded_tags) = batches[start..].split_at(HEAD);
        Self { owner: head[0], cell: head[1], photos: head[2], len: head[3] as usize, padded_tags }
    }

    #[inline]
    pub fn tags(&self) -> &'a [TagId] {
        &self.padded_tags[..self.len]
    }
}

/// Gives "Koeln" the key of Köln, if someone wrote that.
fn merge_respellings(spellings: &Interner, keys: &mut [Option<Key>]) {
    let mut originals = HashMap::<Key, Key>::new();
    for (at, &key) in keys.iter().enumerate() {
        // Where each of two spellings is the other's respelling, the first stands for both.
        if let Some(key) = key.filter(|key| !originals.contains_key(key)) {
            originals.extend(Key::of_respellings(spellings.text(at)).map(|respelt| (respelt, key)));
        }
    }
    keys.iter_mut().flatten().for_each(|key| *key = *originals.get(key).unwrap_or(key));
}

/// Makes [`PhotoIndex::batches`], with each tag once in a batch, and counts each spelling's owners.
fn lay_out(photos: &PhotoSet, usages: &mut [SpellingUse], tags: usize) -> Vec<u32> {
    let owners = photos.batches.iter().map(|batch| batch.owner);
    let by_owner = Lists::new(photos.owners.len(), owners.zip(0..));
    let mut last_batch = vec![u32::MAX; tags];
    let mut words = Vec::with_capacity(photos.uses.len() + HEAD * photos.batches.len() + PADDING);
    let order = by_owner.items();
    for (at, &number) in order.iter().enumerate() {
        if let Some(&[near, .., far]) = order.get(at + FETCHED_AHEAD / 2..at + FETCHED_AHEAD) {
            prefetch(&photos.batches, far as usize);
            prefetch(&photos.uses, photos.batches[near as usize].start as usize);
        }
        let batch = &photos.batches[number as usize];
        words.extend([batch.owner, batch.cell, batch.photos, 0]);
        let start = words.len();
        for &spelling in batch.uses(&photos.uses) {
            let usage = &mut usages[spelling as usize];
            usage.owners += u32::from(usage.last_owner != batch.owner);
            usage.last_owner = batch.owner;
            if let Some(last) = last_batch.get_mut(usage.tag as usize)
                && *last != number
            {
                *last = number;
                words.push(usage.tag);
            }
        }
        words[start - 1] = (words.len() - start) as u32;
    }
    words.extend([0; PADDING]);
    words
}
