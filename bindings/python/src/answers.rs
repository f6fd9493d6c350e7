//! Located posts and named places, as Python values and as Arrow columns.

use std::borrow::Cow;

use arrow_array::builder::{
    ArrayBuilder, Float64Builder, Int64Builder, LargeStringBuilder, UInt32Builder,
};
use arrow_pyarrow::ToPyArrow;
use geolect::{Estimate, GridModel, NamedPlace, Status, Unplaced};
use pyo3::prelude::*;

/// One field of an answer.
#[derive(IntoPyObject)]
pub enum Cell<'a> {
    Number(Option<f64>),
    Text(Option<Cow<'a, str>>),
    Offset(i64),
    Id(Option<u32>),
}

impl<'a> From<Option<&'a str>> for Cell<'a> {
    fn from(text: Option<&'a str>) -> Self {
        Self::Text(text.map(Cow::Borrowed))
    }
}

/// The fields of the package's `Answer`.
#[inline]
pub fn answer_row<'a>(model: &'a GridModel, answer: &Result<Estimate, Unplaced>) -> [Cell<'a>; 11] {
    let placed = answer.as_ref().ok();
    let guess = match answer {
        Ok(guess) | Err(Unplaced::TooUncertain(guess)) => Some(guess),
        Err(_) => None,
    };
    // As in the command's rows, a guess that is too uncertain names no place.
    let place = NamedPlace::of(answer).filter(|_| placed.is_some() || guess.is_none());
    let [name, kind, country, state, geonames_id] = details(model, place.as_ref());
    [
        Cell::Number(placed.map(|estimate| estimate.location.lat())),
        Cell::Number(placed.map(|estimate| estimate.location.lon())),
        Cell::Number(guess.map(|estimate| estimate.expected_error_km)),
        Cell::Number(placed.map(|estimate| estimate.radius_km)),
        Some(Status::of(answer).as_str()).into(),
        name,
        kind,
        country,
        state,
        geonames_id,
        Cell::Number(place.map(|place| place.confidence)),
    ]
}

/// The fields of the package's `NamedPlace`, for each place of one text.
pub fn place_rows<'a>(
    model: &'a GridModel,
    text: &'a str,
    places: impl IntoIterator<Item = NamedPlace>,
) -> impl Iterator<Item = [Cell<'a>; 12]> {
    let characters = |bytes| text.get(bytes).map_or(0, |part: &str| part.chars().count() as i64);
    // Places come in order, so each is counted from the one before.
    let (mut counted, mut start) = (0, 0);
    places.into_iter().map(move |place| {
        start += characters(counted..place.span().start);
        counted = place.span().start;
        place_row(model, text, Some(&place), [start, start + characters(place.span())])
    })
}

/// Without a place, it is a row that shows only the types.
#[inline]
pub fn place_row<'a>(
    model: &'a GridModel,
    text: &'a str,
    place: Option<&NamedPlace>,
    [start, end]: [i64; 2],
) -> [Cell<'a>; 12] {
    let [name, kind, country, state, geonames_id] = details(model, place);
    [
        Cell::Offset(start),
        Cell::Offset(end),
        place.and_then(|place| text.get(place.span())).into(),
        name,
        kind,
        country,
        state,
        geonames_id,
        Cell::Number(place.map(|place| place.location.lat())),
        Cell::Number(place.map(|place| place.location.lon())),
        Cell::Number(place.map(|place| place.radius_km)),
        Cell::Number(place.map(|place| place.confidence)),
    ]
}

/// `place`, `kind`, `country`, `state` and `geonames_id`.
#[inline]
fn details<'a>(model: &'a GridModel, place: Option<&NamedPlace>) -> [Cell<'a>; 5] {
    let details = place.map(|place| model.details(place)).unwrap_or_default();
    [
        Cell::Text(place.and(Some(details.name))),
        place.map(|place| place.kind.name()).into(),
        details.country.into(),
        details.state.into(),
        Cell::Id(details.geonames_id),
    ]
}

enum Column {
    Number(Float64Builder),
    Text(LargeStringBuilder),
    Offset(Int64Builder),
    Id(UInt32Builder),
}

/// A column for each of a row's cells.
pub struct Columns<const N: usize>([Column; N]);

impl<const N: usize> Columns<N> {
    /// Empty columns, of the types that `row` has.
    pub fn like(row: [Cell<'_>; N]) -> Self {
        Self(row.map(|cell| match cell {
            Cell::Number(_) => Column::Number(Default::default()),
            Cell::Text(_) => Column::Text(Default::default()),
            Cell::Offset(_) => Column::Offset(Default::default()),
            Cell::Id(_) => Column::Id(Default::default()),
        }))
    }

    #[inline]
    pub fn push(&mut self, row: &[Cell<'_>; N]) {
        for pair in self.0.iter_mut().zip(row) {
            match pair {
                (Column::Number(column), Cell::Number(cell)) => column.append_option(*cell),
                (Column::Text(column), Cell::Text(cell)) => column.append_option(cell.as_ref()),
                (Column::Offset(column), Cell::Offset(cell)) => column.append_value(*cell),
                (Column::Id(column), Cell::Id(cell)) => column.append_option(*cell),
                _ => unreachable!("one function makes every row of a table"),
            }
        }
    }

    pub fn into_pyarrow(mut self, py: Python<'_>) -> PyResult<Vec<Bound<'_, PyAny>>> {
        let arrays = self.0.iter_mut().map(|column| match column {
            Column::Number(column) => ArrayBuilder::finish(column),
            Column::Text(column) => ArrayBuilder::finish(column),
            Column::Offset(column) => ArrayBuilder::finish(column),
            Column::Id(column) => ArrayBuilder::finish(column),
        });
        arrays.map(|array| array.to_data().to_pyarrow(py)).collect()
    }
}
