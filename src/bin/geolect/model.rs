//! Reads a model file whole. A mapping would change under a long run if the file were overwritten.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use geolect::{Error, GridModel, ModelKind, TagTranslator};

use crate::{
    failure::{Failure, Result},
    output::is_standard_stream,
};

/// A model of either kind.
pub enum Model {
    Locator(GridModel),
    Translator(TagTranslator),
}

/// Whatever the file holds. The built-in model is then the locator.
pub fn any(path: &Path) -> Result<Model> {
    let from_bytes = |bytes: Vec<u8>| match ModelKind::of(&bytes)? {
        ModelKind::Translator => TagTranslator::from_bytes(bytes).map(Model::Translator),
        _ => GridModel::from_bytes(bytes).map(Model::Locator),
    };
    open(path, || Model::Locator(GridModel::world()), from_bytes)
}

pub fn locator(path: &Path) -> Result<GridModel> {
    if !path.is_file() || is_standard_stream(path) {
        return open(path, GridModel::world, GridModel::from_bytes);
    }
    // The library puts a large file in memory that is quicker to fill and to query.
    GridModel::load(path).map_err(|error| match error {
        Error::Format(_) => fault(path, error),
        _ => error.into(),
    })
}

pub fn translator(path: &Path) -> Result<TagTranslator> {
    open(path, TagTranslator::world, TagTranslator::from_bytes)
}

/// `world` stands for the built-in model, unless a file has that name.
fn open<T>(
    path: &Path,
    world: fn() -> T,
    from_bytes: fn(Vec<u8>) -> geolect::Result<T>,
) -> Result<T> {
    if path == Path::new("world") && !path.is_file() {
        return Ok(world());
    }
    let bytes =
        if is_standard_stream(path) { read(io::stdin()) } else { File::open(path).and_then(read) };
    from_bytes(bytes.map_err(|error| fault(path, error))?).map_err(|error| fault(path, error))
}

/// Stops after the header if that is not a model's, as a stream may have no end.
fn read(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.by_ref().take(1024).read_to_end(&mut bytes)?;
    if ModelKind::of(&bytes).is_ok() {
        stream.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn fault(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Data(format!("{}: {error}", path.display()))
}
