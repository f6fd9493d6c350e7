//! Where results and messages go. `println!` is never used, since it panics on a closed pipe.

use std::{
    ffi::c_int,
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Read, Seek, Write},
    path::{Path, PathBuf},
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use geolect::{Error, FormatError, ModelKind, io::PendingFile};
use same_file::Handle;
use signal_hook::{consts, flag, low_level::emulate_default_handler};

use crate::failure::{Failure, Result};

/// Writes a line to standard error, if that can be written to.
pub fn say(message: impl Display) {
    let _ =
        io::stderr().write_all(&ControlFilter::default().apply(format!("{message}\n").as_bytes()));
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Any list of paths.
pub trait Paths: IntoIterator<Item: AsRef<Path>> {}
impl<T: IntoIterator<Item: AsRef<Path>>> Paths for T {}

/// Standard output, or a file that is replaced in one step by [`Output::finish`].
pub struct Output {
    sink: BufWriter<Box<dyn Write + Send>>,
    /// The file that `sink` writes to, if it is to replace `path`. It has no name, so that an interrupt
    /// leaves nothing behind.
    unnamed: Option<File>,
    path: PathBuf,
    /// Only for a terminal.
    filter: Option<ControlFilter>,
}

impl Output {
    /// Call it before the work, so that a bad path is reported at once. `inputs` are all the files that
    /// the command reads. None may be the output, and only one may be standard input.
    pub fn create(path: Option<&Path>, inputs: impl Paths) -> Result<Self> {
        let path = path.unwrap_or(Path::new("-"));
        let inputs: Vec<PathBuf> = inputs.into_iter().map(|path| path.as_ref().into()).collect();
        if inputs.iter().filter(|input| is_standard_stream(input)).count() > 1 {
            return Err(Failure::Usage("only one of the inputs can be standard input".into()));
        }
        if let Some(output) = identity(path, Handle::stdout)
            && let Some(input) =
                inputs.iter().find(|it| identity(it, Handle::stdin).as_ref() == Some(&output))
        {
            let reason =
                format!("the output is also the input {}; choose another", input.display());
            return Err(Failure::Usage(reason));
        }
        Ok(Self::open(path).map_err(|error| named(path, error))?)
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (is_terminal, unnamed, sink): (_, _, Box<dyn Write + Send>) =
            if is_standard_stream(path) {
                (io::stdout().is_terminal(), None, Box::new(io::stdout()))
            } else if PendingFile::can_replace(path) {
                let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
                let file = tempfile::tempfile_in(target.parent().unwrap_or(&target))?;
                (false, Some(file.try_clone()?), Box::new(file))
            } else {
                let device = File::options().write(true).open(path)?;
                (device.is_terminal(), None, Box::new(device))
            };
        let filter = is_terminal.then(ControlFilter::default);
        Ok(Self { sink: BufWriter::new(sink), unnamed, path: path.to_owned(), filter })
    }

    /// As [`Self::create`], for bytes that would garble a terminal.
    pub fn create_binary(path: &Path, inputs: impl Paths) -> Result<Self> {
        let output = Self::create(Some(path), inputs)?;
        if output.is_terminal() {
            return Err(Failure::Usage("the output is not text; give -o a file, or a pipe".into()));
        }
        Ok(output)
    }

    /// As [`Self::create_binary`], for a model, which replaces no other kind of file: in
    /// `train -o *.csv`, the shell makes the first file of posts the output.
    pub fn create_model(path: &Path, inputs: impl Paths) -> Result<Self> {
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
        self.filter.is_some()
    }

    /// Writes `bytes` and finishes.
    pub fn save(mut self, bytes: impl AsRef<[u8]>) -> Result {
        self.write_all(bytes.as_ref())?;
        self.finish()
    }

    pub fn finish(mut self) -> Result {
        self.flush()?;
        if let Some(unnamed) = &mut self.unnamed {
            with_interrupts_deferred(|| put_in_place(unnamed, &self.path))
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

fn put_in_place(unnamed: &mut File, path: &Path) -> io::Result<()> {
    let mut pending = PendingFile::create(path)?;
    unnamed.rewind()?;
    io::copy(&mut io::BufReader::with_capacity(1 << 20, unnamed), &mut pending)?;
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

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.filter {
            Some(filter) => self.sink.write_all(&filter.apply(bytes)).map(|()| bytes.len()),
            None => self.sink.write(bytes),
        };
        written.map_err(|error| named(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| named(&self.path, error))
    }
}

/// Replaces the control characters in a stream of UTF-8, except tabs and line feeds. On a terminal, an
/// escape sequence in a post could otherwise rewrite the screen or fill the clipboard.
#[derive(Default)]
struct ControlFilter {
    last_byte: u8,
}

impl ControlFilter {
    fn apply(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut shown = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            match (std::mem::replace(&mut self.last_byte, byte), byte) {
                (_, b'\t' | b'\n') => shown.push(byte),
                (_, b'\r') => shown.push(b' '),
                // Unicode's pictures of them, such as ␛, start at U+2400.
                (_, ..0x20) => shown.extend([0xE2, 0x90, 0x80 + byte]),
                (_, 0x7F) => shown.extend("␡".bytes()),
                // U+0080 to U+009F are controls too. Their first byte is that of ¿.
                (0xC2, 0x80..0xA0) => shown.push(0xBF),
                _ => shown.push(byte),
            }
        }
        shown
    }
}

const SIGNALS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// Runs `work` to its end, so that it leaves no temporary file behind. A signal that comes meanwhile
/// then has its usual effect.
fn with_interrupts_deferred(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    // The handlers stay, since removing one would leave its signal ignored.
    static FLAGS: LazyLock<(Arc<AtomicUsize>, Arc<AtomicBool>)> = LazyLock::new(|| {
        let (caught, is_idle) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        for &signal in SIGNALS {
            // Where a signal cannot be caught, the file is still saved.
            let _ = flag::register_conditional_default(signal, is_idle.clone())
                .and_then(|_| flag::register_usize(signal, caught.clone(), signal as usize));
        }
        (caught, is_idle)
    });
    let (caught, is_idle) = &*FLAGS;
    is_idle.store(false, SeqCst);
    let outcome = work();
    is_idle.store(true, SeqCst);
    match caught.load(SeqCst) {
        0 => outcome,
        signal => emulate_default_handler(signal as c_int).and(outcome),
    }
}
