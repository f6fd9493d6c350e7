//! The `geolect` command: one module for each subcommand, and a few that they share.

mod author_args;
mod bigram_args;
mod convert;
mod count;
mod eval;
mod explain;
mod facts;
mod failure;
mod input;
mod inspect;
mod interrupt;
mod locate;
mod map;
mod mine;
mod model;
mod outlines;
mod output;
mod progress;
mod report;
mod rows;
mod terminal;
mod train;
mod translate;
mod tune;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Locates posts from their text and translates place names from photo tags, offline.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  geolect train posts.csv -o city.geolect
  geolect locate city.geolect --text \"stuck on the bridge again\"
  geolect mine photos.csv -o names.geolect
  geolect translate names.geolect map.geojson --to en

`-` is standard input or output, and gzip input is unpacked.
Exit status: 0 done, 1 bad data or a failed read or write, 2 bad usage.
The built-in place names are from GeoNames (CC BY 4.0) and Unicode CLDR, and the outlines on
maps from Natural Earth.";

#[derive(Subcommand)]
enum Command {
    Train(train::Train),
    Locate(locate::Locate),
    Places(locate::Places),
    Count(count::Count),
    Mine(mine::Mine),
    Translate(translate::Translate),
    Eval(eval::Eval),
    Tune(tune::Tune),
    Explain(explain::Explain),
    Map(map::Map),
    Inspect(inspect::Inspect),
    Convert(convert::Convert),
}

/// clap repeats a wrong argument as it is, and a file's name may be a stranger's.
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
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
