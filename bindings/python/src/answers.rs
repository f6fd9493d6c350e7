//! Located posts as Python values, and as Arrow columns.

use std::borrow::Cow;

use arrow_array::{
    Array, Int64Array, LargeStringArray,
    builder::{ArrayBuilder, Float64Builder, LargeStringBuilder},
};
use arrow_pyarrow::ToPyArrow;
use geolect::{Estimate, GridModel, NamedPlace, Status, Unplaced};
use pyo3::prelude::*;

/// `id`, and then the [`Fields`].
pub type Arrays<'py> = Vec<Bound<'py, PyAny>>;
type Answer = Result<Estimate, Unplaced>;

/// `lat`, `lon`, `expected_error_km`, `radius_km`, `status` and `place`.
pub type Fields<'a> =
    (Option<f64>, Option<f64>, Option<f64>, Option<f64>, &'static str, Option<Cow<'a, str>>);

#[inline]
pub fn fields<'a>(model: &'a GridModel, answer: &Answer) -> Fields<'a> {
    let placed = answer.as_ref().ok();
    let guess = match answer {
        Ok(guess) | Err(Unplaced::TooUncertain(guess)) => Some(guess),
        Err(_) => None,
    };
    // As in the command's rows, a guess that is too uncertain names no place.
    let place = NamedPlace::of(answer).filter(|_| placed.is_some() || guess.is_none());
    (
        placed.map(|estimate| estimate.location.lat()),
        placed.map(|estimate| estimate.location.lon()),
        guess.map(|estimate| estimate.expected_error_km),
        placed.map(|estimate| estimate.radius_km),
        Status::of(answer).as_str(),
        place.map(|place| model.name_of(&place)),
    )
}

/// A column for each of the [`Fields`].
pub struct AnswerColumns {
    numbers: [Float64Builder; 4],
    status: LargeStringBuilder,
    place: LargeStringBuilder,
}

impl AnswerColumns {
    pub fn with_capacity(rows: usize) -> Self {
        Self {
            numbers: std::array::from_fn(|_| Float64Builder::with_capacity(rows)),
            status: LargeStringBuilder::with_capacity(rows, rows * "too_uncertain".len()),
            place: LargeStringBuilder::with_capacity(rows, 0),
        }
    }

    pub fn extend(&mut self, model: &GridModel, answers: &[Answer]) {
        for answer in answers {
            let (lat, lon, expected_error_km, radius_km, status, place) = fields(model, answer);
            for (column, number) in
                self.numbers.iter_mut().zip([lat, lon, expected_error_km, radius_km])
            {
                column.append_option(number);
            }
            self.status.append_value(status);
            self.place.append_option(place);
        }
    }

    /// Without `ids`, the rows are numbered from 1.
    pub fn into_pyarrow(
        self,
        py: Python<'_>,
        ids: Option<LargeStringArray>,
    ) -> PyResult<Arrays<'_>> {
        let numbered = || Int64Array::from_iter_values(1..self.status.len() as i64 + 1).into_data();
        let ids = ids.map_or_else(numbered, Array::into_data);
        let numbers = self.numbers.map(|mut column| column.finish().into_data());
        let words = [self.status, self.place].map(|mut column| column.finish().into_data());
        [&ids]
            .into_iter()
            .chain(&numbers)
            .chain(&words)
            .map(|column| column.to_pyarrow(py))
            .collect()
    }
}
