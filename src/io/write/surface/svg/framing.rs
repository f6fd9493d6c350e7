//! Chooses the part of the globe that a map shows.

use super::view::View;
use crate::{Bounds, Cell, LatLon, Result, Surface, geo::Vector};

const WIDTH: f64 = 700.0;
const HEIGHTS: (f64, f64) = (440.0, 640.0);
pub const INSET_WIDTH: f64 = 200.0;
const INSET_HEIGHTS: (f64, f64) = (110.0, 170.0);
/// A post's map shows this many cells around the answer, for orientation, if it can.
const NEIGHBOURS: usize = 16;
/// The 50% region must keep the area of a square with this side.
const LEAST_REGION_PX: f64 = 28.0;
/// Where the 90% region cannot be shown too, the 50% region gets the area of this square.
const CLOSE_REGION_PX: f64 = 70.0;
/// The shares of the posts that a frame may hold. The first is their bulk.
const LEVELS: [f64; 4] = [0.75, 0.9, 0.97, 1.0];
/// Outlying cells are left out if they would shrink the bulk of the region by more than this.
const MOST_SHRINKING: f64 = 3.0;
const MEDIAN_STEPS: usize = 12;
/// A map that is closer than the whole region by this factor gets an inset.
const INSET_ZOOM: f64 = 1.3;

#[derive(Default)]
pub struct Framing {
    pub main: View,
    /// Positions around all that there is to show.
    all: Vec<LatLon>,
}

impl Framing {
    pub fn of_all(all: Vec<LatLon>) -> Self {
        Self { main: view(&all), all }
    }

    /// The whole region, unless most of its posts would then be too small to see.
    pub fn of_region(prior: &Surface) -> Result<Self> {
        let mut points = Vec::new();
        for &cell in prior.region(1.0)?.cells() {
            let own = corners(prior.cells().get(cell).into_iter());
            points.extend(own.iter().map(|&at| (at, prior.values()[cell] / own.len() as f64)));
        }
        Ok(Self::of_ranked(points, 0.0))
    }

    /// The same for positions with weights. It shows at least `least_km` each way.
    pub fn of_points(mut points: Vec<(LatLon, f64)>, least_km: f64) -> Self {
        // Weiszfeld's steps lead to the median, which a few far places do not drag out of town.
        let middle = (0..MEDIAN_STEPS).fold(Vector::default(), |middle, _| {
            let pulls = points.iter().map(|&(at, weight)| {
                at.to_vector() * (weight / (1.0 + at.to_vector().distance_km(middle)))
            });
            pulls.fold(Vector::default(), |sum, pull| sum + pull).normalized()
        });
        points.sort_by_cached_key(|it| it.0.to_vector().distance_km(middle).to_bits());
        Self::of_ranked(points, least_km)
    }

    /// Takes the positions in order, for as long as their bulk stays large enough to see.
    fn of_ranked(points: Vec<(LatLon, f64)>, least_km: f64) -> Self {
        let (all, weights): (Vec<_>, Vec<_>) = points.into_iter().unzip();
        let [bulk, wider @ ..] = LEVELS.map(|level| {
            let mut left = level * weights.iter().sum::<f64>();
            let last = weights.iter().position(|weight| {
                left -= weight;
                left < 0.0 && level < 1.0
            });
            view(&all[..last.map_or(all.len(), |last| last + 1)]).widened(HEIGHTS.0 / least_km)
        });
        let legible = wider.into_iter().rfind(|it| it.px_per_km * MOST_SHRINKING >= bulk.px_per_km);
        Self { main: legible.unwrap_or(bulk), all }
    }

    /// The `answer` and the 50% region, and as much of the 90% region and the surroundings as
    /// leaves them large enough to see.
    pub fn of_answer(posterior: &Surface, answer: LatLon) -> Result<Self> {
        let mut nearest: Vec<_> = posterior.cells().iter().collect();
        let distance = |cell: &Cell<'_>| cell.centre().distance_km(answer);
        nearest.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let side_km = posterior.region(0.5)?.area_km2().sqrt();

        let mut shown = [vec![answer], region(posterior, 0.5)?].concat();
        let mut main = view(&shown);
        for more in [region(posterior, 0.9)?, corners(nearest.into_iter().take(NEIGHBOURS))] {
            shown.extend(more);
            let wider = view(&shown);
            if wider.px_per_km < (LEAST_REGION_PX / side_km).min(main.px_per_km / INSET_ZOOM) {
                main = main.widened(CLOSE_REGION_PX / side_km);
                break;
            }
            main = wider;
        }
        Ok(Self { main, all: region(posterior, 1.0)? })
    }

    /// The same, or if there are `bounds`, a view of those. With nothing to show, it is the globe.
    pub fn or_bounds(self, bounds: Option<Bounds>) -> Self {
        let globe = self.all.is_empty().then_some(Bounds::GLOBE);
        let Some(bounds) = bounds.or(globe) else { return self };
        let steps = || (0..=8).map(|step| f64::from(step) / 8.0);
        let position = |up: f64, across: f64| {
            let lon = bounds.west() + across * bounds.width_degrees();
            LatLon::wrapped(bounds.south() + up * (bounds.north() - bounds.south()), lon)
        };
        let lattice = steps().flat_map(|up| steps().map(move |across| position(up, across)));
        Self { main: view(&lattice.collect::<Vec<_>>()), ..self }
    }

    /// A small view of everything, if the main one shows only a part.
    pub fn inset(&self) -> Option<View> {
        let is_close = self.main.px_per_km > INSET_ZOOM * view(&self.all).px_per_km;
        is_close.then(|| View::around(&self.all, INSET_WIDTH, INSET_HEIGHTS))
    }
}

fn view(positions: &[LatLon]) -> View {
    View::around(positions, WIDTH, HEIGHTS)
}

fn region(surface: &Surface, level: f64) -> Result<Vec<LatLon>> {
    Ok(corners(surface.region(level)?.cells().iter().filter_map(|&cell| surface.cells().get(cell))))
}

fn corners<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Vec<LatLon> {
    let of_cell = |cell: Cell<'_>| {
        cell.outline().into_iter().flat_map(|polygon| polygon.exterior).chain([cell.centre()])
    };
    cells.flat_map(of_cell).collect()
}
