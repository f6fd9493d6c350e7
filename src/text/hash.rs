//! The hashes that stand for terms in a model file. docs/model-format.md specifies them, and they
//! may not change within a format version.

/// Arbitrary odd constants. Each of the first two has a byte that UTF-8 never uses, so no text
/// cancels one and zeroes the product.
const LOW: u64 = 0xff3f_6a88_85a3_08d3;
const HIGH: u64 = 0xff19_8a2e_0370_7345;
const PAIR: u64 = 0xa409_3822_299f_31d1;
const FINISH: u64 = 0x082e_fa98_ec4e_6c89;

pub(super) const BLOCK: usize = 16;

/// Masks of the first so many bytes of a block. A load is quicker than a 128-bit shift.
const FIRST_BYTES: [u128; BLOCK + 1] = {
    let (mut masks, mut len) = ([0; BLOCK + 1], 1);
    while len <= BLOCK {
        masks[len] = u128::MAX >> (8 * (BLOCK - len));
        len += 1;
    }
    masks
};

/// The key of a word, or of any other text.
#[inline(never)]
pub(crate) fn hash(text: &[u8]) -> u64 {
    let state = text.chunks(BLOCK).fold(0, |state, chunk| {
        let mut block = [0; BLOCK];
        block[..chunk.len()].copy_from_slice(chunk);
        absorb(state, u128::from_le_bytes(block))
    });
    mix(state, FINISH)
}

/// [`hash`] of the first `len` bytes, which may not be 0. Being free to read a block past them, it
/// needs no branch on a short word's length.
#[inline(always)]
pub(super) fn hash_padded(padded: &[u8], len: usize) -> u64 {
    match padded.first_chunk() {
        Some(&block) if len <= BLOCK => hash_block(u128::from_le_bytes(block) & FIRST_BYTES[len]),
        _ => hash(&padded[..len]),
    }
}

/// [`hash`] of up to sixteen bytes, the first lowest.
#[inline(always)]
pub(super) fn hash_block(block: u128) -> u64 {
    mix(absorb(0, block), FINISH)
}

/// The key of two terms in order.
#[inline(always)]
pub(crate) fn pair_key(first: u64, second: u64) -> u64 {
    mix(first ^ PAIR, second ^ HIGH)
}

#[inline(always)]
fn absorb(state: u64, block: u128) -> u64 {
    mix(block as u64 ^ LOW, (block >> 64) as u64 ^ HIGH) ^ state.wrapping_mul(PAIR)
}

/// The two halves of the full product, XORed.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
