mod evaluation;
mod feature;
mod mining;
mod query;
mod target;
mod translator;

pub use evaluation::*;
pub use feature::*;
pub use mining::*;
pub use query::*;
pub use target::*;
pub use translator::*;
