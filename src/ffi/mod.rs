//! The C ABI. `include/geolect.h` is generated from here, so the doc comments speak to C callers,
//! and each type has the name that they see.
//!
//! Functions are defined with `exports!`, which checks their pointers. Only those that take an array,
//! a path or a callback are `unsafe`, and their contract is the header's preamble.

#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]

#[macro_use]
mod exports;

mod boundary;
mod callback;
mod file;
mod geo;
mod locate;
mod memory;
mod status;
mod text;
mod translate;
mod version;

use boundary::*;
pub use callback::*;
pub use file::*;
pub use geo::*;
pub use locate::*;
pub use memory::*;
pub use status::*;
pub use text::*;
pub use translate::*;
pub use version::*;
