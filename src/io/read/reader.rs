use std::{
    fmt, fs,
    io::{self, Read},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    vec,
};

use super::{
    Account, Columns, Content, ReadOptions, Row,
    columns::Wanted,
    file::{InputFile, Records},
    memory::Memory,
    source::{self, Counted, Text},
};
use crate::{Error, Progress, Result};

/// Among several files, one with fewer rows says too little to be refused on its own.
const JUDGED_ROWS: u64 = 20;

/// Streams the rows of one or more files. See the [module's example](crate::io).
///
/// A row that lacks what its [`Content`] needs is skipped and counted in the [`Account`]. Faults
/// of a file as a whole, such as most rows being broken, are reported in place of its end.
pub struct Reader {
    pub(in crate::io) file: InputFile,
    wanted: Wanted,
    waiting: vec::IntoIter<PathBuf>,
    finished: Account,
    is_done: bool,
    bytes_read: Arc<AtomicU64>,
    total_bytes: u64,
    on_progress: Option<Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>>,
    reported_bytes: u64,
}

impl Reader {
    /// Reads the files in turn, each in its own layout. `-` is standard input.
    ///
    /// # Errors
    /// [`Error::Io`] if any file is missing, and [`Error::Input`] if the first has no usable header.
    pub fn open(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        content: Content,
        options: &ReadOptions,
    ) -> Result<Self> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let sizes = paths.iter().map(|path| size_of_file(path)).collect::<Result<Vec<_>>>()?;
        let total_bytes = sizes.into_iter().sum::<Option<u64>>().unwrap_or(0);
        let mut waiting = paths.into_iter();
        let first = waiting.next().ok_or_else(|| Error::invalid("input", "no file was given"))?;
        let (name, input) = open_path(&first)?;
        Ok(Self { waiting, total_bytes, ..Self::new(name, input, content, options)? })
    }

    /// Reads `input`, which messages call `name`.
    ///
    /// # Errors
    /// [`Error::Input`] if it is empty, or its columns are missing or ambiguous.
    pub fn new(
        name: impl Into<String>,
        input: impl Read + Send + 'static,
        content: Content,
        options: &ReadOptions,
    ) -> Result<Self> {
        if options.delimiter.is_some_and(|d| !d.is_ascii() || matches!(d, '"' | '\n' | '\r')) {
            return Err(Error::invalid(
                "delimiter",
                "it is an ASCII character, but no quote or line end",
            ));
        }
        let (wanted, bytes_read) = (Wanted { content, options: options.clone() }, Arc::default());
        let file = open_file(name.into(), input, &wanted, &bytes_read)?;
        Ok(Self::of_file(file, wanted, bytes_read))
    }

    /// Reads a table in memory, which messages call `name`. Its columns are found as a file's are,
    /// and its progress is in rows.
    ///
    /// # Errors
    /// [`Error::Input`] if its columns are missing or ambiguous.
    pub fn of_columns(
        name: impl Into<String>,
        table: impl Columns + 'static,
        content: Content,
        options: &ReadOptions,
    ) -> Result<Self> {
        let (wanted, rows_read) = (Wanted { content, options: options.clone() }, Arc::default());
        let (text, rows) = (Text::of_rows(name.into(), content), table.rows() as u64);
        let table = Memory::open(Box::new(table), &text, &wanted, Arc::clone(&rows_read))?;
        let file = InputFile::new(text, Records::Memory(Box::new(table)), &wanted);
        Ok(Self { total_bytes: rows, ..Self::of_file(file, wanted, rows_read) })
    }

    fn of_file(file: InputFile, wanted: Wanted, bytes_read: Arc<AtomicU64>) -> Self {
        Self {
            file,
            finished: Account::new(wanted.content),
            wanted,
            waiting: Vec::new().into_iter(),
            is_done: false,
            bytes_read,
            total_bytes: 0,
            on_progress: None,
            reported_bytes: 0,
        }
    }

    /// The next row, or `None` after the last. For a table it allocates nothing.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        if self.on_progress.is_some()
            && self.reported_bytes != self.bytes_read.load(Ordering::Relaxed)
        {
            self.report()?;
        }
        while !self.is_done {
            if self.file.advance(true)? {
                return Ok(Some(self.file.row(self.finished.read)));
            }
            self.finish_file()?;
        }
        self.on_progress = None;
        Ok(None)
    }

    /// The next row if it has already been read in, and never waits. At `None`, flush any answers
    /// and call [`Self::next_row`]: each line from a pipe is then answered at once.
    #[inline]
    pub fn next_ready_row(&mut self) -> Result<Option<Row<'_>>> {
        let has_row = !self.is_done && self.file.advance(false)?;
        Ok(has_row.then(|| self.file.row(self.finished.read)))
    }

    /// Calls `callback` as the input is read, and drops it at the end of the input. If it breaks,
    /// reading fails with [`Error::Cancelled`].
    pub fn on_progress(
        mut self,
        callback: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.on_progress = Some(Box::new(callback));
        self
    }

    /// What the files hold.
    pub fn content(&self) -> Content {
        self.wanted.content
    }

    /// What became of the rows so far.
    pub fn account(&self) -> Account {
        let mut account = self.finished.clone();
        if !self.is_done {
            account.add(self.file.account());
        }
        account
    }

    /// The bytes read, of all the files' bytes. The total is 0 with a pipe among them.
    pub fn progress(&self) -> Progress {
        Progress {
            stage: "reading",
            done: self.bytes_read.load(Ordering::Relaxed),
            total: self.total_bytes,
        }
    }

    /// The names that [`Row::for_each_field`] gives for the current file. JSON records may have
    /// others than these, which are the first record's.
    pub fn field_names(&self) -> &[String] {
        self.file.field_names()
    }

    /// Whether the current file is JSON of any kind.
    pub fn is_json(&self) -> bool {
        matches!(self.file.records, Records::Json(_))
    }

    /// Whether the current file is GeoJSON, which [`Map::read`](crate::io::Map::read) takes.
    pub fn is_map(&self) -> bool {
        self.file.is_geojson()
    }

    /// An error about the latest row, with its file and line.
    pub fn blame(&self, reason: impl fmt::Display) -> Error {
        self.file.text.error_at(self.file.values.start, reason.to_string())
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        let progress = self.progress();
        self.reported_bytes = progress.done;
        match self.on_progress.as_mut().map(|callback| callback(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    #[cold]
    fn finish_file(&mut self) -> Result<()> {
        self.is_done = true;
        let account = self.file.account();
        let is_judged = account.read >= JUDGED_ROWS
            || (self.finished.files.is_empty() && self.waiting.len() == 0);
        let verdict =
            if is_judged { self.file.check_columns().and(account.check()) } else { Ok(()) };
        self.finished.add(account);
        verdict?;
        let Some(path) = self.waiting.next() else {
            return self.finished.check().and(self.finished.check_any_used());
        };
        let (name, input) = open_path(&path)?;
        self.file = open_file(name, input, &self.wanted, &self.bytes_read)?;
        self.is_done = false;
        Ok(())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Reader").field("file", &self.file.text.name).finish_non_exhaustive()
    }
}

fn open_file(
    name: String,
    input: impl Read + Send + 'static,
    wanted: &Wanted,
    count: &Arc<AtomicU64>,
) -> Result<InputFile> {
    InputFile::open(source::open(name, Counted(input, count.clone()), wanted)?, wanted)
}

fn open_path(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let file = fs::File::open(path).map_err(|cause| Error::io(path, cause))?;
    Ok((path.display().to_string(), Box::new(file)))
}

/// `None` for a pipe.
fn size_of_file(path: &Path) -> Result<Option<u64>> {
    if path == Path::new("-") {
        return Ok(None);
    }
    let metadata = fs::metadata(path).map_err(|cause| Error::io(path, cause))?;
    Ok(metadata.is_file().then_some(metadata.len()))
}
