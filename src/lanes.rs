//! Sixteen-lane arithmetic that the SIMD library leaves to its users. None of it uses a processor's
//! own approximations, so results agree everywhere to within rounding.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

pub(crate) const LANES: usize = 16;

/// Sixteen numbers, or as many as one register has.
pub(crate) trait Floats<S: Simd>:
    SimdFloat<S, Element = f32, Bits: SimdInt<S, Element = u32>>
{
}
impl<S: Simd, V: SimdFloat<S, Element = f32, Bits: SimdInt<S, Element = u32>>> Floats<S> for V {}

/// Sixteen numbers at rest, on one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Block(pub [f32; LANES]);

impl Block {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    /// The lanes from `first` that fill a vector. A loop with many sums works a register at a time, since
    /// AVX2 has too few registers to keep sixteen lanes of each.
    #[inline(always)]
    pub fn part<S: Simd, V: Floats<S>>(&self, simd: S, first: usize) -> V {
        V::from_slice(simd, &self.0[first..][..V::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lanes: f32x16<S>) {
        lanes.store_array(&mut self.0);
    }

    /// Adds `lanes × factor`.
    #[inline(always)]
    pub fn add_scaled<S: Simd>(&mut self, lanes: f32x16<S>, factor: impl SimdInto<f32x16<S>, S>) {
        self.store(lanes.mul_add(factor, self.load(lanes.simd)));
    }

    /// Packs `values` into `len` blocks, and fills what is left with `padding`.
    pub fn pack(values: impl IntoIterator<Item = f32>, len: usize, padding: f32) -> Vec<Self> {
        let mut blocks = vec![Self([padding; LANES]); len];
        for (lane, value) in blocks.iter_mut().flat_map(|block| &mut block.0).zip(values) {
            *lane = value;
        }
        blocks
    }
}

impl std::ops::AddAssign<&Self> for Block {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, value)| *sum += value);
    }
}

/// Two blocks in the room of one, each number cut to its high sixteen bits, about three digits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlockPair(Block);

impl BlockPair {
    #[inline(always)]
    pub fn new<S: Simd>(first: f32x16<S>, second: f32x16<S>) -> Self {
        let (first, second) = (bits(first) + 0x8000, bits(second) + 0x8000);
        Self(Block(from_bits((first & 0xffff_0000) | (second >> 16)).to_array()))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> [f32x16<S>; 2] {
        let both = bits(self.0.load(simd));
        [from_bits(both & 0xffff_0000), from_bits(both << 16)]
    }
}

/// The number at `index` in a run of blocks.
#[inline(always)]
pub(crate) fn lane(blocks: &[Block], index: usize) -> f32 {
    blocks[index / LANES].0[index % LANES]
}

#[inline(always)]
pub(crate) fn lane_mut(blocks: &mut [Block], index: usize) -> &mut f32 {
    &mut blocks[index / LANES].0[index % LANES]
}

/// The indexes of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        at
    })
}

/// The library's own `to_bits` and `from_bits` are not always inlined, which makes them slow.
#[inline(always)]
pub(crate) fn bits<S: Simd>(x: f32x16<S>) -> u32x16<S> {
    x.bitcast()
}

#[inline(always)]
pub(crate) fn from_bits<S: Simd>(bits: u32x16<S>) -> f32x16<S> {
    bits.bitcast()
}

/// eˣ to about one part in 10⁵, for x up to 80. Below -40 it stays at e⁻⁴⁰, which keeps later
/// products clear of the slow subnormal numbers.
#[inline(always)]
pub(crate) fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    // Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
    const ROUND: f32 = 12_582_912.0;
    let power = x.max(-40.0) * std::f32::consts::LOG2_E;
    let whole = power + ROUND;
    let fraction = power - (whole - ROUND);
    let series = fraction.mul_add(0.009_582_85, 0.055_906_43).mul_add(fraction, 0.240_240_99);
    let series = series.mul_add(fraction, 0.693_124_2).mul_add(fraction, 1.0);
    from_bits(bits(series) + (bits(whole) << 23))
}

/// ln x to about 10⁻⁴, for positive x.
#[inline(always)]
pub(crate) fn ln<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    const HALF_ROOT_TWO: u32 = 0x3f35_04f3;
    let exponent: i32x16<S> = (bits(x) - HALF_ROOT_TWO).bitcast::<i32x16<S>>() >> 23;
    let rest = from_bits(bits(x) - (exponent << 23).bitcast::<u32x16<S>>()) - 1.0;
    let series = rest.mul_add(0.176_580_5, -0.270_946).mul_add(rest, 0.336_388_8);
    let series = series.mul_add(rest, -0.499_450_6).mul_add(rest, 0.999_966_2);
    series.mul_add(rest, f32x16::float_from(exponent) * std::f32::consts::LN_2)
}

/// 1/√x to about 10⁻³, for positive x: a guess from the bits, and one tuned Newton step.
#[inline(always)]
pub(crate) fn inverse_root<S: Simd, V: Floats<S>>(x: V) -> V {
    let guess = from_halved_bits(x, 0x5f1f_fff9);
    guess * (x * guess).mul_add(guess * -0.703_952_25, 1.681_914_1)
}

/// 1/√x to about 4%, for positive x.
#[inline(always)]
pub(crate) fn rough_inverse_root<S: Simd, V: Floats<S>>(x: V) -> V {
    from_halved_bits(x, 0x5f37_59df)
}

#[inline(always)]
fn from_halved_bits<S: Simd, V: Floats<S>>(x: V, from: u32) -> V {
    (V::Bits::splat(x.token(), from) - (x.bitcast::<V::Bits>() >> 1)).bitcast()
}

/// Turns scores into weights in proportion to their exponentials, and returns the weights' sum.
#[inline(always)]
pub(crate) fn exponentiate<S: Simd>(simd: S, scores: &mut [Block]) -> f32 {
    let mut highest = f32x16::splat(simd, f32::MIN);
    for block in scores.iter() {
        highest = highest.max(block.load(simd));
    }
    let (highest, mut sum) = (highest.reduce_max(), f32x16::splat(simd, 0.0));
    for block in scores {
        let weights = exp(block.load(simd) - highest);
        block.store(weights);
        sum += weights;
    }
    sum.reduce_sum()
}

/// The sums of eight vectors, in the first eight lanes.
#[inline(always)]
pub(crate) fn sum_each<S: Simd>([a, b, c, d, e, f, g, h]: [f32x16<S>; 8]) -> f32x16<S> {
    #[inline(always)]
    fn halve<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
        a.unzip_low(b) + a.unzip_high(b)
    }
    let sums = halve(halve(halve(a, b), halve(c, d)), halve(halve(e, f), halve(g, h)));
    halve(sums, f32x16::splat(a.simd, 0.0))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn the_approximations_are_as_close_as_they_say() {
        dispatch!(Level::new(), simd => for step in -390..800 {
            let (x, power) = (step as f32 / 10.0, (step as f32 / 10.0).exp());
            assert!((exp(f32x16::splat(simd, x))[0] / power - 1.0).abs() < 2e-5, "exp {x}");
            assert!((ln(f32x16::splat(simd, power))[0] - x).abs() < 1e-4, "ln {power}");
            let inverse = inverse_root(f32x16::splat(simd, power))[0];
            assert!((inverse * power.sqrt() - 1.0).abs() < 1e-3, "root {power}");
        });
    }
}
