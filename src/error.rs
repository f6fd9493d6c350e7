use std::path::{Path, PathBuf};

use crate::FormatError;

/// The result of a geolect call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Each message names the cause in full, ready to show to a user.
///
/// Where an option would help, a message has its name in backticks, perhaps with a value:
/// `` `bounds` ``, `` `quote=none` ``. The command shows these as its flags.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A latitude or longitude is out of range, or not a number.
    #[error("latitude {lat}, longitude {lon} is not a position: {}", position_advice(*lat, *lon))]
    InvalidPosition {
        /// The latitude given, in degrees.
        lat: f64,
        /// The longitude given, in degrees.
        lon: f64,
    },
    /// An option or argument has a value that cannot be used.
    #[error("invalid {name}: {reason}")]
    InvalidArgument {
        /// What was being set.
        name: &'static str,
        /// What is wrong with the value, and what is allowed.
        reason: String,
    },
    /// There is not enough usable input to learn from.
    #[error("too little data: {0}")]
    TooLittleData(String),
    /// The input is past one of the documented limits.
    #[error("too many {what}: the limit is {limit}")]
    LimitExceeded {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
    /// The system would not give the memory that the input needs.
    #[error("there is not enough memory for {0}")]
    OutOfMemory(String),
    /// Nearly all the posts lack an author, and they were not said to be by many people.
    #[error(
        "{unsigned} of {posts} posts have no author, and a few people may have written them all; \
         give each post's author, or set `anonymous` if they are by many people"
    )]
    NoAuthors {
        /// The usable posts without an author.
        unsigned: u64,
        /// All the usable posts.
        posts: u64,
    },
    /// The bytes are not a usable model of the kind asked for.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        cause: std::io::Error,
    },
    /// The writer that a call was given failed.
    #[error(transparent)]
    Write(std::io::Error),
    /// An input file is ambiguous, or is not laid out as needed.
    #[error("{file}{}: {reason}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Input {
        /// The file's name.
        file: String,
        /// The line, from 1, unless the fault is the whole file's.
        line: Option<u64>,
        /// What is wrong, and what to change.
        reason: String,
    },
    /// The system would not start the threads asked for.
    #[error("cannot start threads: {0}")]
    Threads(String),
    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn invalid(name: &'static str, reason: impl Into<String>) -> Self {
        Self::InvalidArgument { name, reason: reason.into() }
    }

    pub(crate) fn io(path: &Path, cause: std::io::Error) -> Self {
        Self::Io { path: path.to_owned(), cause }
    }

    /// Refuses a `count` of `what` that is above `limit`.
    pub(crate) fn check_limit(what: &'static str, count: usize, limit: usize) -> Result<()> {
        if count > limit {
            return Err(Self::LimitExceeded { what, limit: limit as u64 });
        }
        Ok(())
    }
}

fn position_advice(lat: f64, lon: f64) -> &'static str {
    if lat.abs() <= 180.0 && lon.abs() <= 90.0 {
        "a latitude lies between -90 and 90; are the two swapped?"
    } else {
        "a latitude lies between -90 and 90 degrees, and a longitude between -180 and 180"
    }
}
