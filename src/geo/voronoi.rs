use std::sync::OnceLock;

use super::{EARTH_RADIUS_KM, LatLon, Vector, flat::Ring, patch::Patch};
use crate::{Error, Result};

/// Outlines compare every pair of sites, which for this many takes some seconds.
const MAX_SITES: usize = 1 << 16;
/// From a metre, so that a cell has an area, to 80° of arc, so that it is convex.
const EXTENT_KM: (f64, f64) = (0.001, 8900.0);
/// The polygon is then within 0.13% of the circle's radius.
const CIRCLE_CORNERS: usize = 64;

/// What defines a Voronoi cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// The cell holds positions that are nearer to this than to any other site's centre.
    pub centre: LatLon,
    /// How far from the centre the cell reaches at most. It counts as at least a metre and at
    /// most 8,900 km.
    pub extent_km: f64,
}

/// Cells around sites. Loading a model builds one, so all else is worked out on first use.
pub(super) struct Voronoi {
    sites: Vec<Site>,
    centres: OnceLock<Vec<Vector>>,
    shapes: OnceLock<Vec<Shape>>,
}

pub(super) struct Shape {
    patch: Patch,
    pub area_km2: f64,
    pub reach_km: f64,
}

impl Voronoi {
    pub fn new(mut sites: Vec<Site>) -> Result<Self> {
        Error::check_limit("sites", sites.len(), MAX_SITES)?;
        if sites.is_empty() {
            return Err(Error::invalid("sites", "there are none"));
        }
        for (index, Site { extent_km, .. }) in sites.iter_mut().enumerate() {
            if extent_km.is_nan() || *extent_km < 0.0 {
                let reason = format!("site {index} has {extent_km} km, and it must be 0 or more");
                return Err(Error::invalid("extent", reason));
            }
            *extent_km = extent_km.clamp(EXTENT_KM.0, EXTENT_KM.1);
        }
        Ok(Self { sites, centres: OnceLock::new(), shapes: OnceLock::new() })
    }

    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    pub fn cell_at(&self, position: LatLon) -> Option<usize> {
        let (at, centres) = (position.to_vector(), self.centres());
        let cell = at.nearest(centres);
        (centres[cell].distance_km(at) <= self.sites[cell].extent_km).then_some(cell)
    }

    pub fn shape(&self, cell: usize) -> &Shape {
        let shape = |cell| {
            let (patch, centre) = (self.patch(cell, 0.0), self.centres()[cell]);
            Shape { area_km2: patch.area_km2(), reach_km: patch.reach_km(centre), patch }
        };
        &self.shapes.get_or_init(|| (0..self.sites.len()).map(shape).collect())[cell]
    }

    pub fn rings(&self, cell: usize) -> Vec<Ring> {
        let shape = self.shape(cell);
        shape.patch.rings(Patch::tolerance(shape.reach_km))
    }

    /// The cell, grown into its neighbours by a little more than drawing it may lose, so that
    /// merging cells leaves no cracks between them.
    pub fn overlapping_rings(&self, cell: usize) -> Vec<Ring> {
        let reach_km = self.shape(cell).reach_km;
        let tolerance = Patch::tolerance(reach_km);
        self.patch(cell, 2.0 * tolerance / (reach_km / EARTH_RADIUS_KM).cos()).rings(tolerance)
    }

    fn centres(&self) -> &[Vector] {
        self.centres.get_or_init(|| self.sites.iter().map(|site| site.centre.to_vector()).collect())
    }

    /// The extent's circle, cut at `margin` radians past the bisector with each other site.
    fn patch(&self, cell: usize, margin: f64) -> Patch {
        let (centre, extent_km) = (self.centres()[cell], self.sites[cell].extent_km);
        let mut away: Vec<(f64, Vector)> = (self.centres().iter())
            .map(|&other| ((centre - other).length(), centre - other))
            .filter(|&(chord, _)| chord > 0.0 && chord < 2.0 * extent_km / EARTH_RADIUS_KM)
            .collect();
        // The nearest sites cut off the most, and leave few corners to test against the rest.
        away.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut patch = Patch::circle(centre, extent_km, CIRCLE_CORNERS);
        for (chord, from_other) in away {
            patch.clip(from_other * chord.recip() + centre * margin);
        }
        patch
    }
}
