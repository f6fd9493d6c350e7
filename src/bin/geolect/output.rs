//! Where results and messages go. `println!` is never used, since it panics on a closed pipe.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Read, Seek, Write},
    path::{Path, PathBuf},
};

use geolect::{Error, FormatError, ModelKind, io::PendingFile};
use same_file::Handle;

use crate::{
    failure::{Failure, Result},
    interrupt,
    terminal::Defuser,
};

/// Writes a line to standard error, if that can be written to.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(&Defuser::default().defuse(format!("{message}\n").as_bytes()));
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Standard output, or a file that is replaced in one step by [`Output::finish`].
pub struct Output {
    sink: BufWriter<Sink>,
    path: PathBuf,
    /// Only for a terminal.
    defuser: Option<Defuser>,
}

enum Sink {
    Stdout(io::Stdout),
    Device(File),
    /// A file without a name, so that an interrupt leaves nothing behind.
    Spool(File),
}

impl Output {
    /// Call it before the work, so that a bad path is reported at once. It refuses to be one of
    /// the `inputs`, which are all the files that the command reads.
    pub fn create(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let path = path.unwrap_or(Path::new("-"));
        if let Some(output) = identity(path, Handle::stdout) {
            let is_output =
                |input: &Path| identity(input, Handle::stdin).is_some_and(|it| it == output);
            if let Some(input) = inputs.into_iter().find(|input| is_output(input.as_ref())) {
                let input = input.as_ref().display();
                return Err(Failure::Usage(format!(
                    "the output is also the input {input}; choose another"
                )));
            }
        }
        let sink = Sink::open(path).map_err(|error| named(path, error))?;
        let is_terminal = match &sink {
            Sink::Stdout(stdout) => stdout.is_terminal(),
            Sink::Device(file) | Sink::Spool(file) => file.is_terminal(),
        };
        let defuser = is_terminal.then(Defuser::default);
        Ok(Self { sink: BufWriter::new(sink), path: path.to_owned(), defuser })
    }

    /// As [`Self::create`], for bytes that would garble a terminal.
    pub fn create_binary(
        path: &Path,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let output = Self::create(Some(path), inputs)?;
        if output.is_terminal() {
            return Err(Failure::Usage(
                "the output is not text; give -o a file, or a pipe".to_owned(),
            ));
        }
        Ok(output)
    }

    /// As [`Self::create_binary`], for a model, which replaces no other kind of file: in
    /// `train -o *.csv`, the shell makes the first file of posts the output.
    pub fn create_model(
        path: &Path,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let output = Self::create_binary(path, inputs)?;
        if !is_standard_stream(path)
            && holds_other_data(path).map_err(|error| named(path, error))?
        {
            return Err(Failure::Usage(format!(
                "{} exists and is not a geolect model, so it is not replaced; \
                 give -o the model's name, or delete the file first",
                path.display()
            )));
        }
        Ok(output)
    }

    pub fn is_terminal(&self) -> bool {
        self.defuser.is_some()
    }

    /// Writes `bytes` and finishes.
    pub fn save(mut self, bytes: impl AsRef<[u8]>) -> Result {
        self.write_all(bytes.as_ref())?;
        self.finish()
    }

    pub fn finish(mut self) -> Result {
        self.flush()?;
        if let Sink::Spool(spool) = self.sink.get_mut() {
            interrupt::deferred(|| put_in_place(spool, &self.path))
                .map_err(|error| named(&self.path, error))?;
        }
        Ok(())
    }
}

/// Writes a command's whole result to standard output.
pub fn print(text: impl Display) -> Result {
    Output::create(None, None::<&Path>)?.save(text.to_string())
}

/// Whether it is a regular file with something in it that does not start as a model does.
fn holds_other_data(path: &Path) -> io::Result<bool> {
    const ENOUGH_BYTES: u64 = 64;
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(ENOUGH_BYTES).read_to_end(&mut start)?;
    }
    Ok(!start.is_empty()
        && matches!(ModelKind::of(&start), Err(Error::Format(FormatError::NotAModel))))
}

fn put_in_place(spool: &mut File, path: &Path) -> io::Result<()> {
    let mut pending = PendingFile::create(path)?;
    spool.rewind()?;
    io::copy(&mut io::BufReader::with_capacity(1 << 20, spool), &mut pending)?;
    pending.commit()
}

/// What tells a regular file from all others, under any name or link. Opening a pipe could block.
fn identity(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    if is_standard_stream(path) {
        standard()
            .ok()
            .filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
    } else {
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}

fn named(path: &Path, error: io::Error) -> io::Error {
    let name = if is_standard_stream(path) { Path::new("standard output") } else { path };
    io::Error::new(error.kind(), format!("cannot write {}: {error}", name.display()))
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if is_standard_stream(path) {
            Ok(Self::Stdout(io::stdout()))
        } else if !PendingFile::can_replace(path) {
            File::options().write(true).open(path).map(Self::Device)
        } else {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            tempfile::tempfile_in(target.parent().unwrap_or(&target)).map(Self::Spool)
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Device(file) | Self::Spool(file) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.defuser {
            Some(defuser) => self.sink.write_all(&defuser.defuse(bytes)).map(|()| bytes.len()),
            None => self.sink.write(bytes),
        };
        written.map_err(|error| named(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| named(&self.path, error))
    }
}
