//! A column of text, borrowed from Arrow.

use arrow_array::{Array, BinaryViewArray, LargeBinaryArray, cast::AsArray, make_array};
use arrow_pyarrow::FromPyArrow;
use pyo3::{exceptions::PyTypeError, prelude::*};

/// The package passes text as bytes, because Arrow's own check of UTF-8 is slow beside locating.
pub enum Strings {
    /// As pandas keeps them.
    Joined(LargeBinaryArray),
    /// As Polars does.
    Views(BinaryViewArray),
}

impl FromPyObject<'_, '_> for Strings {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let array = make_array(FromPyArrow::from_pyarrow_bound(&array)?);
        (array.as_binary_opt().cloned().map(Self::Joined))
            .or_else(|| array.as_binary_view_opt().cloned().map(Self::Views))
            .ok_or_else(|| PyTypeError::new_err(format!("{} is not text", array.data_type())))
    }
}

impl Strings {
    pub fn len(&self) -> usize {
        match self {
            Self::Joined(array) => array.len(),
            Self::Views(array) => array.len(),
        }
    }

    /// A null is empty. `None` if the row is not UTF-8, which Arrow's libraries do not all check.
    #[inline]
    pub fn get(&self, row: usize) -> Option<&str> {
        let bytes = match self {
            Self::Joined(array) if array.is_valid(row) => array.value(row),
            Self::Views(array) if array.is_valid(row) => array.value(row),
            _ => &[],
        };
        simdutf8::basic::from_utf8(bytes).ok()
    }
}

/// `row` is from 0.
pub fn not_utf8(name: &str, row: usize) -> geolect::Error {
    let file = format!("{name}, row {}", row + 1);
    geolect::Error::Input { file, line: None, reason: "the text is not valid UTF-8".to_owned() }
}
