//! The library's errors as the package's exceptions.

use std::io;

use geolect::Error;
use pyo3::{exceptions::PyMemoryError, import_exception, prelude::*};

import_exception!(geolect._errors, ArgumentError);
import_exception!(geolect._errors, GeolectError);
import_exception!(geolect._errors, InputError);
import_exception!(geolect._errors, LimitError);
import_exception!(geolect._errors, ModelError);
import_exception!(geolect._errors, NoAuthorsError);
import_exception!(geolect._errors, TooLittleDataError);

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::InvalidPosition { .. } | Error::InvalidArgument { .. } => {
            ArgumentError::new_err(message)
        }
        Error::Input { .. } => InputError::new_err(message),
        Error::TooLittleData(_) => TooLittleDataError::new_err(message),
        Error::NoAuthors { .. } => NoAuthorsError::new_err(message),
        Error::LimitExceeded { .. } => LimitError::new_err(message),
        Error::Format(_) => ModelError::new_err(message),
        Error::OutOfMemory(_) => PyMemoryError::new_err(message),
        Error::Io { cause, .. } | Error::Write(cause) => {
            io::Error::new(cause.kind(), message).into()
        }
        _ => GeolectError::new_err(message),
    }
}

/// Runs a short call of the library without the GIL.
pub fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> geolect::Result<T> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(exception)
}
