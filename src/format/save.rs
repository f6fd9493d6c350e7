use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Component, Path, PathBuf, Prefix},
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
    ///
    /// # Errors
    /// If no file can be made in the folder of `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        if !Self::can_replace(path) {
            return Ok(Self { file: File::options().write(true).open(path)?, rename: None });
        }
        let existing = fs::metadata(path).ok();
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

    /// Whether `path` is a regular file or nothing yet, and so no device or pipe.
    pub fn can_replace(path: &Path) -> bool {
        // Windows has no metadata for `NUL` or `CON`, but makes them `\\.\NUL` and `\\.\CON`.
        let absolute = std::path::absolute(path).unwrap_or_default();
        match absolute.components().next() {
            Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_)) => {
                false
            }
            _ => path.is_file() || !path.exists(),
        }
    }

    /// Syncs what was written and puts it in place.
    ///
    /// # Errors
    /// If the disk refuses either step. The target is then as it was.
    pub fn commit(self) -> io::Result<()> {
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        self.file.sync_all()?;
        drop(self.file);
        if let Err(refused) = temporary.persist(&target) {
            if !cfg!(windows) || !target.is_file() {
                return Err(refused.error);
            }
            replace_open_file(refused.path, &target)?;
        }
        // The new name survives a power cut only once its folder is synced. Windows and some network
        // file systems cannot do that, and the file is in place all the same.
        if let Some(Ok(folder)) = target.parent().map(File::open) {
            folder.sync_all().ok();
        }
        Ok(())
    }
}

/// Windows does not replace a file that a program has open or mapped, but lets it be renamed, if
/// that program allows it. The program goes on with the old file, which is deleted when it is closed.
fn replace_open_file(mut new: TempPath, target: &Path) -> io::Result<()> {
    // Since Windows 10, this can replace an open file in one step on most local disks.
    if fs::rename(&new, target).is_err() {
        let aside = new.with_extension("old");
        fs::rename(target, &aside)?;
        fs::rename(&new, target).or_else(|error| fs::rename(&aside, target).and(Err(error)))?;
        fs::remove_file(aside).ok();
    }
    new.disable_cleanup(true);
    Ok(())
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
