//! How often each common word is written in lower case and with a capital, and what it usually names.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u16x16};

use crate::{names::Spelling, prefetch::prefetch};

const BUCKETS: usize = 4864;
const SLOTS: usize = 16;
/// Sixteen bits of each slot's key, and then each slot's [`Usage`].
const BUCKET_BYTES: usize = 3 * SLOTS;

/// What is known of one word. Its levels are from 0, for a word that is not listed, to 7 for the
/// commonest, and each is two or three times the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// In lower case, or in a script without capitals.
    pub lower: u8,
    /// With a capital. A village called Johnson is seldom what is meant.
    pub capital: u8,
    /// 1 if it is mostly in the names of people, 2 of organisations and other things, and 3 of places.
    pub class: u8,
}

impl Usage {
    /// Whether it mostly names a person, an organisation or a thing.
    pub(super) fn is_name_of_other(self) -> bool {
        matches!(self.class, 1 | 2)
    }
}

/// A hash table of words. About one word in 4,000 that it lacks is taken for another.
#[derive(Clone, Copy)]
pub struct WordUsage<'a>(&'a [[u8; BUCKET_BYTES]; BUCKETS]);

#[inline(always)]
fn locate(key: u64) -> (usize, [u8; 2]) {
    ((((key >> 32) * BUCKETS as u64) >> 32) as usize, ((key >> 16) as u16).to_le_bytes())
}

impl<'a> WordUsage<'a> {
    /// `None` unless the table has the right size.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (buckets, []) = bytes.as_chunks() else { return None };
        buckets.try_into().ok().map(Self)
    }

    /// A table of as many `words` as fit, each by its [`Key`](crate::names::Key). The first are kept.
    #[cfg(feature = "maintenance")]
    pub fn build(words: impl Iterator<Item = (u64, Usage)>) -> Vec<u8> {
        let (mut table, mut lens) = (vec![[0; BUCKET_BYTES]; BUCKETS], vec![0; BUCKETS]);
        for (key, Usage { lower, capital, class }) in words {
            let (bucket, check) = locate(key);
            let (bytes, slot) = (&mut table[bucket], lens[bucket]);
            if slot < SLOTS && !bytes[..2 * slot].as_chunks().0.contains(&check) {
                bytes[2 * slot..][..2].copy_from_slice(&check);
                bytes[2 * SLOTS + slot] = lower | capital << 3 | class << 6;
                lens[bucket] += 1;
            }
        }
        table.into_flattened()
    }

    #[inline]
    pub(crate) fn prefetch(self, word: Spelling) {
        prefetch(self.0, locate(word.key()).0);
    }

    #[inline]
    pub(crate) fn of(self, word: Spelling) -> Usage {
        let (bucket, check) = locate(word.key());
        let (checks, usages) = self.0[bucket].split_at(2 * SLOTS);
        let slots = dispatch!(Level::baseline(), simd => {
            let checks: u16x16<_> = u8x32::from_slice(simd, checks).bitcast();
            checks.simd_eq(u16::from_ne_bytes(check)).to_bitmask()
        });
        let bits = usages[slots.trailing_zeros() as usize % SLOTS] * u8::from(slots != 0);
        Usage { lower: bits & 7, capital: bits >> 3 & 7, class: bits >> 6 }
    }
}
