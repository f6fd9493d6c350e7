//! Gives each of a set of keys a slot of its own, found with one table read and no branch.
//!
//! The scheme is PTHash (Pibiri and Trani, 2021): keys fall into small buckets, and each bucket
//! stores a pilot that sends all its keys to free slots.

use smallvec::SmallVec;

use crate::{Error, Result, lists::Lists};

/// With these, a bucket needs about eight tries. Denser settings save a byte a key and take ten
/// times as long to build.
const KEYS_PER_BUCKET: usize = 2;
const KEYS_PER_SPARE_SLOT: usize = 9;

/// A view of stored pilots. A key outside the set also gets a slot, so a slot's contents should
/// start with a fingerprint: the key's low bits, which the bucket does not depend on.
#[derive(Clone, Copy)]
pub(crate) struct PerfectHash<'a> {
    pilots: &'a [[u8; 2]],
    slots: usize,
}

impl<'a> PerfectHash<'a> {
    #[inline]
    pub fn new(pilots: &'a [u8], slots: usize) -> Self {
        Self { pilots: pilots.as_chunks().0, slots }
    }

    /// Below the number of slots, unless that is 0, whatever the pilots are.
    #[inline(always)]
    pub fn slot(self, key: u64) -> usize {
        let pilot = self.pilots.get(scale(key, self.pilots.len())).copied().unwrap_or_default();
        slot(key, u16::from_le_bytes(pilot), self.slots)
    }
}

/// The pilots for a set of keys.
pub(crate) struct PerfectHashBuild {
    pub pilots: Vec<u8>,
    pub slots: usize,
}

impl PerfectHashBuild {
    /// The keys must be well-mixed hashes. Equal keys share a slot, and their order does not matter.
    pub fn new(keys: impl ExactSizeIterator<Item = u64> + Clone) -> Result<Self> {
        let (buckets, slots) = Self::sizes(keys.len());
        let in_bucket = Lists::new(buckets, keys.map(|key| (scale(key, buckets) as u32, key)));
        let sizes = || in_bucket.iter().map(|keys| keys.len() as u32).zip(0u32..);
        let largest = sizes().map(|(size, _)| size).max().unwrap_or(0);
        // Large buckets go first, while most slots are free.
        let by_size =
            sizes().filter(|&(size, _)| size > 0).map(|(size, bucket)| (largest - size, bucket));
        let by_size = Lists::new(largest as usize, by_size);

        let mut pilots = vec![0; 2 * buckets];
        let mut taken = vec![0u64; slots.div_ceil(64)];
        for bucket in by_size.items().iter().map(|&bucket| bucket as usize) {
            let keys = in_bucket.of(bucket);
            let pilot =
                (0..=u16::MAX).find(|&pilot| claim(keys, pilot, slots, &mut taken)).ok_or_else(
                    || Error::invalid("terms", "too many of them have nearly the same hash"),
                )?;
            pilots[2 * bucket..][..2].copy_from_slice(&pilot.to_le_bytes());
        }
        Ok(Self { pilots, slots })
    }

    /// The numbers of pilots and of slots for so many keys.
    pub fn sizes(keys: usize) -> (usize, usize) {
        (keys / KEYS_PER_BUCKET + 1, keys + keys / KEYS_PER_SPARE_SLOT + 8)
    }

    pub fn view(&self) -> PerfectHash<'_> {
        PerfectHash::new(&self.pilots, self.slots)
    }
}

/// Takes the slots that `pilot` gives `keys`, if they are free and apart.
#[inline]
fn claim(keys: &[u64], pilot: u16, slots: usize, taken: &mut [u64]) -> bool {
    let slot = |key: u64| slot(key, pilot, slots);
    if keys.iter().fold(0, |any, &key| any | taken[slot(key) / 64] >> (slot(key) % 64)) & 1 == 1 {
        return false;
    }
    let mut wanted = SmallVec::<[(u64, usize); 16]>::new();
    for &key in keys {
        if wanted.iter().any(|&(other, at)| at == slot(key) && other != key) {
            return false;
        }
        wanted.push((key, slot(key)));
    }
    for (_, at) in wanted {
        taken[at / 64] |= 1 << (at % 64);
    }
    true
}

#[inline(always)]
fn slot(key: u64, pilot: u16, slots: usize) -> usize {
    let moved = key ^ u64::from(pilot).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    scale(moved.wrapping_mul(0xbf58_476d_1ce4_e5b9), slots)
}

/// Maps a hash to `0..len` by its high bits.
#[inline(always)]
fn scale(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}
