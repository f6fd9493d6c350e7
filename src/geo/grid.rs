use super::{
    Bounds, EARTH_RADIUS_KM, LatLon,
    planar::{self, Ring},
};
use crate::{Error, Result};

/// A value for each cell then takes at most 128 MiB.
const MAX_SIDE: usize = 4096;

/// The layout of [`Cells`](crate::Cells) that are a grid. Row 0 is the northernmost, and column 0
/// the westernmost.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Grid {
    bounds: Bounds,
    rows: usize,
    columns: usize,
}

impl Grid {
    pub(super) const GLOBE: Self = Self { bounds: Bounds::GLOBE, rows: 1, columns: 1 };

    pub(crate) fn new(bounds: Bounds, rows: usize, columns: usize) -> Result<Self> {
        if ![rows, columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let reason = format!("it is {rows} by {columns}, and a side has 1 to {MAX_SIDE} cells");
            return Err(Error::invalid("grid", reason));
        }
        if bounds.south() == bounds.north() || bounds.width_degrees() == 0.0 {
            return Err(Error::invalid("bounds", format!("{bounds} has no area to make a grid")));
        }
        Ok(Self { bounds, rows, columns })
    }

    /// The box that the grid covers.
    pub fn bounds(self) -> Bounds {
        self.bounds
    }

    /// The number of cells from north to south.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of cells from west to east.
    pub fn columns(self) -> usize {
        self.columns
    }

    pub(crate) fn len(self) -> usize {
        self.rows * self.columns
    }

    /// Whether it goes round the globe, so that the last column borders the first.
    pub(crate) fn wraps(self) -> bool {
        self.bounds.width_degrees() == 360.0
    }

    /// The cell that holds `position`, or one on the edge nearest to it.
    pub(crate) fn nearest(self, position: LatLon) -> usize {
        let (bounds, width) = (self.bounds, self.bounds.width_degrees());
        let down = (bounds.north() - position.lat()) / (bounds.north() - bounds.south());
        let east = bounds.degrees_from_west(position.lon());
        let across = if east - width > 360.0 - east { 0.0 } else { east / width };
        let step = |share: f64, steps: usize| ((share * steps as f64) as usize).min(steps - 1);
        step(down, self.rows) * self.columns + step(across, self.columns)
    }

    pub(crate) fn centre(self, cell: usize) -> LatLon {
        let (row, column) = self.corner(cell);
        LatLon::wrapped(self.lat(row + 0.5), self.lon(column + 0.5))
    }

    /// Not inlined, for the reason that [`LatLon::to_vector`] is not.
    #[inline(never)]
    pub(crate) fn area_km2(self, cell: usize) -> f64 {
        let (row, _) = self.corner(cell);
        let (height, width) = self.cell_radians();
        let band = 2.0 * self.lat(row + 0.5).to_radians().cos() * (height / 2.0).sin();
        EARTH_RADIUS_KM * EARTH_RADIUS_KM * band * width
    }

    /// The length of a path that leads from the centre to any corner: along the centre's parallel,
    /// and then along a meridian.
    pub(super) fn reach_km(self, cell: usize) -> f64 {
        let (height, width) = self.cell_radians();
        EARTH_RADIUS_KM * (height + width * self.centre(cell).lat().to_radians().cos()) / 2.0
    }

    pub(super) fn rings(self, cell: usize) -> Vec<Ring> {
        let (row, column) = self.corner(cell);
        let (south, east) = (self.lat(row + 1.0), self.lon(column + 1.0));
        planar::rectangle(south, self.lon(column), self.lat(row), east)
    }

    fn corner(self, cell: usize) -> (f64, f64) {
        ((cell / self.columns) as f64, (cell % self.columns) as f64)
    }

    /// The height and width of a cell.
    pub(crate) fn cell_radians(self) -> (f64, f64) {
        let height = (self.bounds.north() - self.bounds.south()) / self.rows as f64;
        (height.to_radians(), (self.bounds.width_degrees() / self.columns as f64).to_radians())
    }

    fn lat(self, row: f64) -> f64 {
        self.bounds.north() - (self.bounds.north() - self.bounds.south()) * row / self.rows as f64
    }

    /// Past the antimeridian it goes on above 180.
    fn lon(self, column: f64) -> f64 {
        self.bounds.west() + self.bounds.width_degrees() * column / self.columns as f64
    }
}
