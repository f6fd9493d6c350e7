//! The module `geolect._native`. It only converts values and calls the library. The package around it
//! has the public names and their documentation, and `_native.pyi` has this module's types.

mod answers;
mod counting;
mod errors;
mod input;
mod locator;
mod strings;
mod surface;
mod texts;
mod training;
mod translator;
mod watch;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        counting::{Areas, Census, draw},
        locator::Locator,
        surface::{Smoother, Surface},
        training::{mine, train},
        translator::Translator,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
