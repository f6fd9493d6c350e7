//! Reads a model file whole. A mapping would change under a long run if the file were overwritten.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use geolect::{GridModel, ModelKind};

use crate::{
    failure::{Failure, Result},
    output::is_standard_stream,
};

/// Whether `path` stands for the built-in model, as `world` does unless a file has that name.
pub fn is_world(path: &Path) -> bool {
    path == Path::new("world") && !path.is_file()
}

pub fn locator(path: &Path) -> Result<GridModel> {
    if is_world(path) {
        Ok(GridModel::world())
    } else {
        ModelFile::open(path)?.load(GridModel::from_bytes)
    }
}

pub struct ModelFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl ModelFile {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = if is_world(path) {
            Ok(GridModel::world().as_bytes().to_vec())
        } else if is_standard_stream(path) {
            read(io::stdin())
        } else {
            File::open(path).and_then(read)
        };
        let bytes = bytes.map_err(|error| fault(path, error))?;
        Ok(Self { path: path.to_owned(), bytes })
    }

    pub fn kind(&self) -> Result<ModelKind> {
        ModelKind::of(self.as_ref()).map_err(|error| fault(&self.path, error))
    }

    /// Takes `GridModel::from_bytes` or `TagTranslator::from_bytes`.
    pub fn load<Model>(
        self,
        from_bytes: impl FnOnce(Self) -> geolect::Result<Model>,
    ) -> Result<Model> {
        let path = self.path.clone();
        from_bytes(self).map_err(|error| fault(&path, error))
    }
}

impl AsRef<[u8]> for ModelFile {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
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
