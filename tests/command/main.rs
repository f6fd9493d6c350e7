//! The `geolect` command, as a user runs it.

mod counting;
mod harness;
mod inputs;
mod locating;
mod maps;
mod outputs;
mod paths;
mod places;
mod training;
mod translate;
mod tune;
mod whole_maps;
