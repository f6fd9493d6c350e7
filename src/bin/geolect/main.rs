//! The `geolect` command: one module for each subcommand, and a few that they share.

mod convert;
mod count;
mod eval;
mod explain;
mod facts;
mod failure;
mod input;
mod inspect;
mod locate;
mod map;
mod mine;
mod model;
mod output;
mod picture;
mod progress;
mod report;
mod rows;
mod train;
mod translate;
mod tune;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::Failure;

/// Finds the places in a text, locates posts and translates a map's place names, offline.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  geolect places world --text \"Flying from London to Tokyo\"
  geolect count world storm.csv --by country
  geolect translate world map.geojson --to en
  geolect train posts.csv -o city.geolect
  geolect locate city.geolect --text \"stuck on the bridge again\"

`world` is the built-in model. `-` is standard input or output, and gzip input is unpacked.
Exit status: 0 done, 1 bad data or a failed read or write, 2 bad usage.
The built-in place names are from GeoNames (CC BY 4.0) and Unicode CLDR, and the outlines on
maps from Natural Earth.";

#[derive(Subcommand)]
enum Command {
    Train(train::TrainCommand),
    Locate(locate::LocateCommand),
    Places(locate::PlacesCommand),
    Count(count::CountCommand),
    Mine(mine::MineCommand),
    Translate(translate::TranslateCommand),
    Eval(eval::EvalCommand),
    Tune(tune::TuneCommand),
    Explain(explain::ExplainCommand),
    Map(map::MapCommand),
    Inspect(inspect::InspectCommand),
    Convert(convert::ConvertCommand),
}

/// clap would print a wrong argument with any control characters in it, so `say` prints such errors.
fn arguments() -> Arguments {
    // Windows's shells leave `*.csv` for the program to expand.
    Arguments::try_parse_from(wild::args_os()).unwrap_or_else(|error| {
        if !error.use_stderr()
            || !std::env::args_os().any(|it| it.to_string_lossy().contains(char::is_control))
        {
            error.exit();
        }
        output::say(error.render().to_string().trim_end());
        std::process::exit(error.exit_code())
    })
}

fn main() -> ExitCode {
    let outcome = match arguments().command {
        Command::Train(command) => command.run(),
        Command::Locate(command) => command.run(),
        Command::Places(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Mine(command) => command.run(),
        Command::Translate(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Map(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Convert(command) => command.run(),
    };
    let (message, status) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Data(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    output::say(format_args!("error: {}", with_flags(&message)));
    ExitCode::from(status)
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
