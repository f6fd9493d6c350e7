//! Why a command stopped.

use std::io;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// The arguments are at fault.
    Usage(String),
    /// A file is at fault.
    Data(String),
    /// Whoever read the output has seen enough, as `head` does.
    ClosedPipe,
}

impl From<geolect::Error> for Failure {
    fn from(error: geolect::Error) -> Self {
        match error {
            geolect::Error::InvalidArgument { .. } => Self::Usage(error.to_string()),
            geolect::Error::Write(cause) => cause.into(),
            _ => Self::Data(error.to_string()),
        }
    }
}

/// For writes to an [`Output`](crate::output::Output), whose errors name the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Data(error.to_string()),
        }
    }
}
