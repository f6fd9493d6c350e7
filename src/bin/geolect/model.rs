//! Opens the model that an argument names.

use std::path::Path;

use geolect::{GridModel, ModelBytes, ModelKind, TagTranslator};

use crate::{
    failure::{Failure, Result},
    output::is_standard_stream,
};

pub enum AnyModel {
    Locator(GridModel),
    Translator(TagTranslator),
}

/// Whichever kind the file holds. Here `world` is the built-in locator.
pub fn any(path: &Path) -> Result<AnyModel> {
    let from_bytes = |bytes: ModelBytes| match ModelKind::of(bytes.as_ref())? {
        ModelKind::Translator => TagTranslator::from_bytes(bytes).map(AnyModel::Translator),
        _ => GridModel::from_bytes(bytes).map(AnyModel::Locator),
    };
    open(path, || AnyModel::Locator(GridModel::world()), from_bytes)
}

pub fn locator(path: &Path) -> Result<GridModel> {
    open(path, GridModel::world, GridModel::from_bytes)
}

pub fn translator(path: &Path) -> Result<TagTranslator> {
    open(path, TagTranslator::world, TagTranslator::from_bytes)
}

/// `world` stands for the built-in model, unless a file has that name.
fn open<T>(path: &Path, world: fn() -> T, load: fn(ModelBytes) -> geolect::Result<T>) -> Result<T> {
    if path == Path::new("world") && !path.is_file() {
        return Ok(world());
    }
    let bytes = match is_standard_stream(path) {
        true => ModelBytes::read(std::io::stdin()),
        false => ModelBytes::load(path),
    };
    let fault =
        |error: &dyn std::error::Error| Failure::Data(format!("{}: {error}", path.display()));
    load(bytes.map_err(|error| fault(&error))?).map_err(|error| fault(&error))
}
