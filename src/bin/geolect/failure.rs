//! Why a command stopped, and the exit status that says so.

use std::{io, process::ExitCode};

use clap::CommandFactory;

use crate::{Arguments, output::say};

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

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Data(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        say(format_args!("error: {}", with_flags(&message)));
        ExitCode::from(status)
    }
}

/// The library names an option as `` `point_order` `` or `` `point_order=lat,lon` ``. This spells
/// it as the flag of that name, if any subcommand has one.
fn with_flags(message: &str) -> String {
    let command = Arguments::command();
    let flag = |named: &str| {
        let (name, value) = named.split_at(named.find('=').unwrap_or(named.len()));
        let name = name.replace('_', "-");
        let mut arguments = command.get_subcommands().flat_map(clap::Command::get_arguments);
        let is_flag = arguments.any(|argument| argument.get_long() == Some(&name));
        is_flag.then(|| format!("--{name}{}", value.replacen('=', " ", 1)))
    };
    let (mut spelled, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`') {
        let named = after.split_once('`').and_then(|(named, after)| Some((flag(named)?, after)));
        let (middle, after) = named.unwrap_or(("`".to_owned(), after));
        spelled.extend([before, &middle]);
        rest = after;
    }
    spelled + rest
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
