//! A name's key: a hash of its folded letters, run together, so that `#TomsRiver` is Toms River.

use super::letters::units;

/// A polynomial hash of some letters, Σ letterᵢ · BASEⁿ⁻ⁱ, from which that of two spellings joined
/// follows in one step. So trying each run of a post's words costs nothing for each letter.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Spelling {
    sum: u64,
    len: u32,
}

/// Arbitrary odd constants.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
const FINISH: u64 = 0xd6e8_feb8_6659_fd93;

/// BASE × INVERSE is 1, in wrapping arithmetic.
const INVERSE: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(BASE.wrapping_mul(INVERSE) == 1);

/// No word of a name is longer.
const POWERS: [u64; 256] = powers(BASE);
/// No ending is longer.
const INVERSE_POWERS: [u64; 8] = powers(INVERSE);

const fn powers<const N: usize>(base: u64) -> [u64; N] {
    let (mut powers, mut len) = ([1u64; N], 1);
    while len < N {
        powers[len] = powers[len - 1].wrapping_mul(base);
        len += 1;
    }
    powers
}

impl Spelling {
    /// The letters of `text` as written, with no abbreviation spelt out.
    pub fn of(text: &str) -> Self {
        units(text).collect()
    }

    /// The lowest `len` bytes of `eight`, which are small ASCII letters.
    #[inline(always)]
    pub fn of_ascii(eight: u64, len: usize) -> Self {
        let from_last = eight.unbounded_shl(64 - 8 * len as u32).to_be_bytes();
        let terms =
            from_last.iter().zip(POWERS).map(|(&letter, power)| power.wrapping_mul(letter.into()));
        Self { sum: terms.fold(0, u64::wrapping_add), len: len as u32 }
    }

    #[inline(always)]
    pub fn push(&mut self, unit: u16) {
        self.sum = self.sum.wrapping_mul(BASE).wrapping_add(unit.into());
        self.len = self.len.wrapping_add(1);
    }

    /// These letters, then those of `next`.
    #[inline(always)]
    pub fn then(self, next: Self) -> Self {
        let sum = self.sum.wrapping_mul(POWERS[next.len as usize % POWERS.len()]);
        Self { sum: sum.wrapping_add(next.sum), len: self.len.wrapping_add(next.len) }
    }

    /// What is left without `ending`, which these letters end with.
    #[inline]
    pub fn before(self, ending: Self) -> Self {
        let inverse = INVERSE_POWERS[ending.len() % INVERSE_POWERS.len()];
        Self {
            sum: self.sum.wrapping_sub(ending.sum).wrapping_mul(inverse),
            len: self.len - ending.len,
        }
    }

    /// What is left without `prefix`, which these letters begin with.
    #[inline]
    pub fn after(self, prefix: Self) -> Self {
        let len = self.len - prefix.len;
        Self { sum: self.sum.wrapping_sub(prefix.then(Self { sum: 0, len }).sum), len }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len as usize
    }

    /// A hash whose bits are all well mixed.
    #[inline(always)]
    pub fn key(self) -> u64 {
        let product = u128::from(self.sum ^ BASE) * u128::from(FINISH);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(BASE)
    }
}

impl PartialEq for Spelling {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.sum == other.sum
    }
}

impl FromIterator<u16> for Spelling {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u16>>(units: I) -> Self {
        let mut spelling = Self::default();
        units.into_iter().for_each(|unit| spelling.push(unit));
        spelling
    }
}
