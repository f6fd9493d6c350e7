//! Photos in the compact form that mining reads.

use std::{fmt, hash::BuildHasher};

use hashbrown::{DefaultHashBuilder, HashMap};
use smallvec::SmallVec;

use crate::{
    Error, LatLon, Result,
    interner::{Interner, Numbering},
    text::{hash, pair_key},
    translate::store::Square,
};

/// Flickr allows 75 and Instagram 30.
const MAX_TAGS_PER_PHOTO: usize = 1000;
/// Keeps every index within 30 bits. It is some fifty million photos.
const MAX_TAG_USES: usize = 1 << 29;
/// A longer tag is a caption or a stray field, and no place's name.
const MAX_TAG_BYTES: usize = 300;

/// Photos gathered for mining, one at a time. It keeps about four bytes for each use of a tag.
///
/// ```
/// let mut photos = geolect::PhotoSet::new();
/// photos.push("東京タワー|Tokyo Tower".split('|'), None, Some("author 1"))?;
/// assert_eq!(photos.len(), 1);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct PhotoSet {
    /// The distinct tags, exactly as they were typed.
    pub(super) spellings: Interner,
    /// Its hashes differ from run to run, but the numbers that they lead to do not.
    hasher: DefaultHashBuilder,
    /// The spelling numbers of each batch, one batch after another.
    pub(super) uses: Vec<u32>,
    pub(super) batches: Vec<Upload>,
    pub(super) owners: Numbering,
    /// For each owner, whether it stands for photos that have no author.
    are_inferred: Vec<bool>,
    cell_numbers: HashMap<Square, u32>,
    pub(super) cells: Vec<Square>,
    photos: usize,
    pub(super) located_photos: usize,
}

/// Photos in a row with the same owner, cell and tags, as a bulk upload makes them.
#[derive(Clone, Copy)]
pub(super) struct Upload {
    pub owner: u32,
    /// A place in [`PhotoSet::cells`], or [`Self::NO_CELL`].
    pub cell: u32,
    pub photos: u32,
    pub start: u32,
    pub len: u32,
}

impl Upload {
    pub const NO_CELL: u32 = u32::MAX;

    pub fn uses<'a>(&self, all: &'a [u32]) -> &'a [u32] {
        &all[self.start as usize..][..self.len as usize]
    }
}

impl PhotoSet {
    /// A set without photos.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a photo. Blank tags and tags over 300 bytes are passed over, and so is a photo with no
    /// other. Position 0, 0 counts as none. All photos without an author count as one
    /// person's, unless [`Miner::anonymous`](crate::Miner::anonymous) says otherwise.
    ///
    /// # Errors
    /// If the photo has over 1,000 tags, or the set is full. The set can still be used.
    pub fn push(
        &mut self,
        tags: impl IntoIterator<Item = impl AsRef<str>>,
        location: Option<LatLon>,
        author: Option<&str>,
    ) -> Result<()> {
        let start = self.uses.len();
        Error::check_limit("uses of tags", start.max(self.photos), MAX_TAG_USES)?;
        // Hashing all the tags before looking any up lets the cache misses overlap.
        let mut hashed = SmallVec::<[_; 32]>::new();
        for tag in tags {
            let text = tag.as_ref().trim_ascii();
            if (1..=MAX_TAG_BYTES).contains(&text.len()) {
                Error::check_limit("tags on one photo", hashed.len() + 1, MAX_TAGS_PER_PHOTO)?;
                hashed.push((self.hasher.hash_one(text), tag));
            }
        }
        for (hash, tag) in &hashed {
            self.uses.push(self.spellings.number(*hash, || tag.as_ref().trim_ascii()));
        }
        let uses = &self.uses[start..];
        if uses.is_empty() {
            return Ok(());
        }
        let author = author.map(str::trim).filter(|author| !author.is_empty());
        let by_tags = || uses.iter().fold(0, |key, &spelling| pair_key(key, spelling.into()));
        let owner = self.owners.number(author.map_or_else(by_tags, |it| hash(it.as_bytes())));
        self.are_inferred.resize(self.owners.len(), author.is_none());
        let cell = location.filter(|position| !position.is_null_island()).map(Square::at);
        self.photos += 1;
        self.located_photos += usize::from(cell.is_some());
        let cell = cell.map_or(Upload::NO_CELL, |cell| {
            *self.cell_numbers.entry(cell).or_insert_with(|| {
                self.cells.push(cell);
                self.cells.len() as u32 - 1
            })
        });
        match self.batches.last_mut() {
            Some(last)
                if (last.owner, last.cell) == (owner, cell) && last.uses(&self.uses) == uses =>
            {
                last.photos += 1;
                self.uses.truncate(start);
            }
            _ => {
                let (start, len) = (start as u32, uses.len() as u32);
                self.batches.push(Upload { owner, cell, photos: 1, start, len });
            }
        }
        Ok(())
    }

    /// Gives all photos without an author to one owner, unless they are `anonymous`. It returns the number
    /// of owners, and whether any of them are inferred, and so may be one person.
    pub(super) fn settle_owners(&mut self, anonymous: bool) -> (usize, bool) {
        let first = self.are_inferred.iter().position(|&is_inferred| is_inferred);
        let Some(first) = first.filter(|_| !anonymous) else {
            return (self.owners.len(), first.is_some());
        };
        let unsigned = self.batches.iter_mut().filter(|it| self.are_inferred[it.owner as usize]);
        unsigned.for_each(|batch| batch.owner = first as u32);
        (1 + self.are_inferred.iter().filter(|&&is_inferred| !is_inferred).count(), false)
    }

    /// The number of photos kept.
    pub fn len(&self) -> usize {
        self.photos
    }

    /// Whether no photo has been kept.
    pub fn is_empty(&self) -> bool {
        self.photos == 0
    }
}

impl fmt::Debug for PhotoSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("PhotoSet").field("photos", &self.photos).finish_non_exhaustive()
    }
}
