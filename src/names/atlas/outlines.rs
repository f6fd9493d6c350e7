//! The countries' outlines, and which of them holds a position.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    LatLon,
    format::{ModelFile, Section, Table, Tag},
    lists::Lists,
    names::packed::inflate,
};

/// A corner's latitude and longitude then each fit 16 bits, in steps of about 600 m.
const STEPS_PER_DEGREE: f64 = 180.0;
/// A band of latitude this many steps high has some tens of edges.
const BAND_STEPS: i32 = 32;
const BANDS: usize = (180 * STEPS_PER_DEGREE as usize) / BAND_STEPS as usize + 1;

type Corner = [i16; 2];

/// Deflated pairs of `i16`. Each ring is its country's number and its number of corners, and then the
/// step north and east to each corner. Its last corner is its first.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredOutlines<'a>(#[serde(borrow)] pub Table<'a>);

impl Section for StoredOutlines<'_> {
    const TAG: Tag = *b"OUTL";
}

#[derive(Default)]
pub(super) struct CountryOutlines {
    /// The edges that cross each band of latitude, with their countries.
    bands: Lists<(u16, [Corner; 2])>,
}

fn band(lat: i32) -> usize {
    ((lat + 90 * STEPS_PER_DEGREE as i32) / BAND_STEPS) as usize
}

impl CountryOutlines {
    /// Each ring, after its country's number.
    fn rings(file: &ModelFile) -> Option<Vec<(u16, Vec<Corner>)>> {
        let bytes = inflate(file.section::<StoredOutlines<'_>>().ok()?.0.0);
        let pair = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
        let (mut pairs, mut rings) = (bytes.as_chunks().0.iter().map(pair), Vec::new());
        while let Some([country, corners]) = pairs.next() {
            let ring =
                pairs.by_ref().take(corners as usize).scan([0i16; 2], |at, [north, east]| {
                    *at = [at[0].wrapping_add(north), at[1].wrapping_add(east)];
                    Some(*at)
                });
            rings.push((country as u16, ring.collect::<Vec<_>>()));
        }
        Some(rings)
    }

    /// The same in degrees.
    #[cfg(feature = "svg")]
    pub fn in_degrees(file: &ModelFile) -> Vec<(u16, Vec<LatLon>)> {
        let degrees = |steps: i16| f64::from(steps) / STEPS_PER_DEGREE;
        let position = |[lat, lon]: Corner| LatLon::wrapped(degrees(lat), degrees(lon));
        let rings = Self::rings(file).into_iter().flatten();
        rings.map(|(country, ring)| (country, ring.into_iter().map(position).collect())).collect()
    }

    pub fn open(file: &ModelFile) -> Option<Self> {
        let rings = Self::rings(file)?;
        let edges = rings
            .iter()
            .flat_map(|(country, ring)| ring.windows(2).map(|ends| (*country, [ends[0], ends[1]])));
        let crossed = edges.flat_map(|edge @ (_, [[a, _], [b, _]])| {
            (band(a.min(b).into())..=band(a.max(b).into())).map(move |band| (band as u32, edge))
        });
        Some(Self { bands: Lists::new(BANDS, crossed) })
    }

    /// The bytes that [`Self::open`] inflates, for one ring.
    #[cfg(feature = "maintenance")]
    pub fn encode(country: usize, ring: &[LatLon]) -> Vec<u8> {
        let corner = |at: &LatLon| {
            [at.lat(), at.lon()].map(|degrees| (degrees * STEPS_PER_DEGREE).round() as i16)
        };
        let mut corners: Vec<Corner> =
            [[0; 2]].into_iter().chain(ring.iter().map(corner)).collect();
        corners.dedup();
        let steps = corners
            .windows(2)
            .map(|ends| [0, 1].map(|axis| ends[1][axis].wrapping_sub(ends[0][axis])));
        let pairs = [[country as i16, corners.len() as i16 - 1]].into_iter().chain(steps);
        pairs.flatten().flat_map(i16::to_le_bytes).collect()
    }

    /// A position is in the country whose edges a line from it to the east crosses an odd number of times.
    pub fn country_at(&self, position: LatLon) -> Option<u16> {
        let [lat, lon] = [position.lat(), position.lon()].map(|degrees| degrees * STEPS_PER_DEGREE);
        let mut odd = SmallVec::<[u16; 8]>::new();
        for &(country, ends) in self.bands.of(band(lat.floor() as i32)) {
            let [[a_lat, a_lon], [b_lat, b_lon]] = ends.map(|corner| corner.map(f64::from));
            if (a_lat > lat) != (b_lat > lat)
                && lon < a_lon + (lat - a_lat) * (b_lon - a_lon) / (b_lat - a_lat)
            {
                if odd.last() == Some(&country) {
                    odd.truncate(odd.len() - 1)
                } else {
                    odd.push(country)
                }
            }
        }
        // Countries are in order of prominence, so an enclave comes after the country around it.
        odd.last().copied()
    }
}
