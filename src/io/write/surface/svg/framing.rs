//! Chooses the part of the globe that a map shows.

use super::{bubbles::Bubble, view::View};
use crate::{Bounds, Cell, Cells, LatLon, Result, Surface};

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
/// A map that is closer than the whole region by this factor gets an inset.
const INSET_ZOOM: f64 = 1.3;

pub struct Framing {
    pub main: View,
    /// The whole region, if the main view shows only part of it.
    pub inset: Option<View>,
}

impl Framing {
    /// The whole region, unless most of its posts would then be too small to see.
    pub fn of_region(prior: &Surface) -> Result<Self> {
        let held = |level| if level < 1.0 { region(prior, level) } else { Ok(filled(prior)) };
        let choices: Vec<_> = LEVELS.into_iter().map(held).collect::<Result<_>>()?;
        let main = widest_legible(choices.iter().map(|positions| view(positions)));
        Ok(Self::new(&filled(prior), main))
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
        Ok(Self::new(&filled(posterior), main))
    }

    pub fn of_cells(cells: &Cells) -> Self {
        Self { main: view(&corners(cells.iter())), inset: None }
    }

    /// As [`Self::of_region`], for circles of which the first is the largest. It shows at least a cell's width.
    pub fn of_bubbles(cells: &Cells, bubbles: &[Bubble]) -> Self {
        let mut nearest: Vec<_> = bubbles.iter().collect();
        let distance = |bubble: &Bubble| bubble.at.distance_km(bubbles[0].at);
        nearest.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let all: Vec<_> = nearest.iter().map(|bubble| bubble.at).collect();
        let cell_km = (cells.iter().map(Cell::area_km2).sum::<f64>() / cells.len() as f64).sqrt();
        let holding = |mut left: f64| {
            let last = nearest.iter().position(|bubble| {
                left -= bubble.share;
                left <= 0.0
            });
            view(&all[..last.map_or(all.len(), |last| last + 1)]).widened(HEIGHTS.0 / cell_km)
        };
        Self::new(&all, widest_legible(LEVELS.into_iter().map(holding)))
    }

    pub fn of_bounds(surface: &Surface, bounds: Bounds) -> Self {
        let steps = || (0..=8).map(|step| f64::from(step) / 8.0);
        let position = |up: f64, across: f64| {
            let lon = bounds.west() + across * bounds.width_degrees();
            LatLon::wrapped(bounds.south() + up * (bounds.north() - bounds.south()), lon)
        };
        let lattice = steps().flat_map(|up| steps().map(move |across| position(up, across)));
        Self::new(&filled(surface), view(&lattice.collect::<Vec<_>>()))
    }

    fn new(all: &[LatLon], main: View) -> Self {
        let is_close = main.px_per_km > INSET_ZOOM * view(all).px_per_km;
        Self { main, inset: is_close.then(|| View::around(all, INSET_WIDTH, INSET_HEIGHTS)) }
    }
}

/// Of views that hold ever more, the last in which the first is still large enough to see.
fn widest_legible(mut views: impl Iterator<Item = View>) -> View {
    let bulk = views.next().unwrap_or_else(|| view(&[]));
    views.filter(|view| view.px_per_km * MOST_SHRINKING >= bulk.px_per_km).last().unwrap_or(bulk)
}

fn view(positions: &[LatLon]) -> View {
    View::around(positions, WIDTH, HEIGHTS)
}

fn region(surface: &Surface, level: f64) -> Result<Vec<LatLon>> {
    Ok(corners(surface.region(level)?.cells().iter().filter_map(|&cell| surface.cells().get(cell))))
}

fn filled(surface: &Surface) -> Vec<LatLon> {
    corners(surface.cells().iter().filter(|cell| surface.values()[cell.index()] > 0.0))
}

fn corners<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Vec<LatLon> {
    let of_cell = |cell: Cell<'_>| {
        cell.outline().into_iter().flat_map(|polygon| polygon.exterior).chain([cell.centre()])
    };
    cells.flat_map(of_cell).collect()
}
