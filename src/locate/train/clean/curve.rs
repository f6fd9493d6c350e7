//! Orders posts along a Z-order curve through the cube around the Earth. Any aligned cube is then
//! one run of the order, so neighbours are found without a tree.

use crate::{LatLon, locate::train::corpus::StoredPost, workers::Workers};

/// The finest cubes, at level 0, are about 6 m across. Each level doubles that.
pub(crate) const LEVELS: u32 = 21;

/// A post's code on the curve, and its place in the corpus.
pub(crate) type CurveEntry = (u64, u32);

pub(crate) fn sort(posts: &[StoredPost], workers: &Workers) -> Vec<CurveEntry> {
    let codes = workers.map(posts.chunks(4096), |posts| {
        posts.iter().map(|post| code(cube(post.location))).collect::<Vec<_>>()
    });
    let mut entries: Vec<CurveEntry> = codes.into_iter().flatten().zip(0..).collect();
    workers.sort(&mut entries);
    entries
}

/// The finest cube that holds `position`.
pub(crate) fn cube(position: LatLon) -> [u32; 3] {
    let vector = position.to_vector();
    [vector.x, vector.y, vector.z]
        .map(|axis| ((axis + 1.0) / 2.0 * f64::from((1 << LEVELS) - 1)) as u32)
}

/// Interleaves the bits of a cube's coordinates.
pub(crate) fn code(cube: [u32; 3]) -> u64 {
    const STEPS: [(u32, u64); 5] = [
        (32, 0x001f_0000_0000_ffff),
        (16, 0x001f_0000_ff00_00ff),
        (8, 0x100f_00f0_0f00_f00f),
        (4, 0x10c3_0c30_c30c_30c3),
        (2, 0x1249_2492_4924_9249),
    ];
    let [x, y, z] = cube.map(|axis| {
        STEPS.iter().fold(u64::from(axis), |bits, (shift, mask)| (bits | bits << shift) & mask)
    });
    x | y << 1 | z << 2
}

/// The codes, without their lower levels, of the 27 cubes of `level` around `position`.
pub(crate) fn neighbours(position: LatLon, level: u32) -> impl Iterator<Item = u64> {
    let middle = cube(position).map(|axis| axis >> level);
    (0..27).filter_map(move |way| {
        let steps = [way / 9, way / 3 % 3, way % 3];
        let cube = [0, 1, 2].map(|axis| (middle[axis] + steps[axis]).wrapping_sub(1));
        cube.iter().all(|&axis| axis < 1 << (LEVELS - level)).then(|| code(cube))
    })
}

/// The level of the smallest aligned cube that holds both codes.
pub(crate) fn shared_level(a: u64, b: u64) -> u32 {
    (u64::BITS - (a ^ b).leading_zeros()).div_ceil(3)
}
