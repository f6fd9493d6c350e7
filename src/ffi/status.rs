use std::{ffi::c_char, fmt};

use geolect_status::*;

use crate::{Error, FormatError};

/// How a call ended. Zero is success. Above zero, the call worked and has no answer to give. Below
/// zero, it failed. Later releases may add numbers, so test the sign before you switch on it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum geolect_status {
    /// The call worked.
    GEOLECT_OK = 0,
    /// The model knows none of the post's terms.
    GEOLECT_NO_EVIDENCE = 1,
    /// There is a best guess, but it is past the limit on error or under the least confidence.
    GEOLECT_TOO_UNCERTAIN = 2,
    /// No source has the name, and none can be composed.
    GEOLECT_UNKNOWN_NAME = 3,
    /// The name is known, but nothing in the target language goes with it.
    GEOLECT_NO_CANDIDATE = 4,
    /// The position is in none of the cells.
    GEOLECT_OUTSIDE = 5,
    /// The post seems not to be from the model's region.
    GEOLECT_ELSEWHERE = 6,
    /// The target language uses the name as it is.
    GEOLECT_SAME_NAME = 7,
    /// A pointer that is needed is NULL.
    GEOLECT_ERROR_NULL_POINTER = -1,
    /// A text is not UTF-8.
    GEOLECT_ERROR_INVALID_UTF8 = -2,
    /// An argument or option is out of range, NaN, or no member of its enum.
    GEOLECT_ERROR_INVALID_ARGUMENT = -3,
    /// A latitude or longitude is out of range or NaN.
    GEOLECT_ERROR_INVALID_POSITION = -4,
    /// The caller's array is too short. Nothing was written to it.
    GEOLECT_ERROR_BUFFER_TOO_SMALL = -5,
    /// There is not enough usable input to learn from.
    GEOLECT_ERROR_TOO_LITTLE_DATA = -6,
    /// The input is past one of the documented limits.
    GEOLECT_ERROR_LIMIT_EXCEEDED = -7,
    /// The bytes are not a geolect model.
    GEOLECT_ERROR_NOT_A_MODEL = -8,
    /// The end of the model is missing.
    GEOLECT_ERROR_TRUNCATED_MODEL = -9,
    /// The model's checksum is wrong, or its contents contradict each other.
    GEOLECT_ERROR_DAMAGED_MODEL = -10,
    /// A later release wrote the model.
    GEOLECT_ERROR_NEWER_MODEL = -11,
    /// The model is a translator where a locator is needed, or the reverse.
    GEOLECT_ERROR_WRONG_MODEL_KIND = -12,
    /// A file could not be read or written.
    GEOLECT_ERROR_IO = -13,
    /// The system would not start the threads asked for.
    GEOLECT_ERROR_THREADS = -14,
    /// The progress callback returned false.
    GEOLECT_ERROR_CANCELLED = -15,
    /// A bug in geolect: a panic, caught at the boundary.
    GEOLECT_ERROR_INTERNAL = -16,
}

/// Why a call failed. It is immutable, and you free it with `geolect_error_free`.
pub struct geolect_error {
    status: geolect_status,
    /// Ends with a NUL.
    message: String,
}

impl geolect_error {
    #[cold]
    pub(super) fn new(status: geolect_status, message: fmt::Arguments<'_>) -> Box<Self> {
        Box::new(Self { status, message: format!("{message}\0") })
    }

    pub(super) fn status(&self) -> geolect_status {
        self.status
    }

    /// Says where in the arguments the failure is.
    #[cold]
    pub(super) fn at(mut self: Box<Self>, place: fmt::Arguments<'_>) -> Box<Self> {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

impl From<Error> for Box<geolect_error> {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::InvalidPosition { .. } => GEOLECT_ERROR_INVALID_POSITION,
            Error::InvalidArgument { .. } | Error::Input { .. } => GEOLECT_ERROR_INVALID_ARGUMENT,
            Error::TooLittleData(_) | Error::NoAuthors { .. } => GEOLECT_ERROR_TOO_LITTLE_DATA,
            Error::LimitExceeded { .. } | Error::OutOfMemory(_) => GEOLECT_ERROR_LIMIT_EXCEEDED,
            Error::Format(FormatError::NotAModel) => GEOLECT_ERROR_NOT_A_MODEL,
            Error::Format(FormatError::Truncated { .. }) => GEOLECT_ERROR_TRUNCATED_MODEL,
            Error::Format(FormatError::Damaged(_)) => GEOLECT_ERROR_DAMAGED_MODEL,
            Error::Format(FormatError::Newer(_)) => GEOLECT_ERROR_NEWER_MODEL,
            Error::Format(FormatError::WrongKind { .. }) => GEOLECT_ERROR_WRONG_MODEL_KIND,
            Error::Io { .. } | Error::Write(_) => GEOLECT_ERROR_IO,
            Error::Threads(_) => GEOLECT_ERROR_THREADS,
            Error::Cancelled => GEOLECT_ERROR_CANCELLED,
        };
        geolect_error::new(status, format_args!("{error}"))
    }
}

/// The cause in full, ready to show to a user: NUL-terminated UTF-8 that lives as long as `error`.
/// The wording may change between releases. For NULL it is "".
#[unsafe(no_mangle)]
pub extern "C" fn geolect_error_message(error: Option<&geolect_error>) -> *const c_char {
    error.map_or("\0", |error| &error.message).as_ptr().cast()
}

/// The status that the failed call returned. For NULL it is `GEOLECT_OK`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_error_status(error: Option<&geolect_error>) -> geolect_status {
    error.map_or(GEOLECT_OK, geolect_error::status)
}

/// Frees an error and its message.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_error_free(error: Option<Box<geolect_error>>) {
    drop(error);
}
