use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// A file that replaces its target in one step when committed, and otherwise leaves no trace.
#[derive(Debug)]
pub struct PendingFile {
    file: File,
    /// The temporary name and the target. A device or a pipe has neither, as it cannot be replaced.
    rename: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    /// Starts a file that is to become `path`. A symbolic link is followed, and an existing file
    /// keeps its permissions.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, rename: None });
        }
        let target =
            if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        // Opening it here gives the usual permissions, where tempfile's own would be the owner's alone.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".geolect-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, rename: Some((temporary, target)) })
    }

    /// Syncs what was written and puts it in place.
    pub fn commit(self) -> io::Result<()> {
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        self.file.sync_all()?;
        drop(self.file);
        temporary.persist(&target)?;
        // The new name survives a power cut only once its folder is synced. Windows and some network
        // file systems cannot do that, and the file is in place all the same.
        if let Some(Ok(folder)) = target.parent().map(File::open) {
            folder.sync_all().ok();
        }
        Ok(())
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
