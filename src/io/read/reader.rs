//! The public reader: goes through the files in turn, and gathers their rows.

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

use hashbrown::HashSet;

use super::{
    account::Account,
    content::{Content, ReadSpec},
    file::{Columns, InputFile, RecordParser},
    options::ReadOptions,
    row::Row,
    shapes,
    source::CountingReader,
};
use crate::{
    Area, Census, Corpus, Error, Gazetteer, GazetteerEntry, GoldName, GridModel, Hierarchy, LatLon,
    PhotoSet, PlaceName, Post, Progress, Result,
};

/// Among several files, one with fewer rows is too small to be refused for its share of bad ones.
const MIN_CHECKED_ROWS: u64 = 20;
/// A table in memory reports its progress after this many rows, which take a few milliseconds.
const ROWS_PER_REPORT: u64 = 4096;

/// Streams the rows of one or more files. See the [module's example](crate::io).
///
/// A row that lacks what its [`Content`] needs is skipped and counted in the [`Account`]. Faults
/// of a file as a whole, such as most rows being broken, are reported in place of its end.
pub struct Reader {
    pub(in crate::io) file: InputFile,
    /// The files that are yet to be opened.
    waiting: vec::IntoIter<PathBuf>,
    /// The account of the files that have ended.
    finished: Account,
    is_done: bool,
    bytes_read: Arc<AtomicU64>,
    /// The bytes of all files, or the rows of a table in memory, or 0 if that is unknown.
    total: u64,
    on_progress: Option<Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>>,
    /// The progress that was last reported.
    reported: u64,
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
        let total = sizes.into_iter().sum::<Option<u64>>().unwrap_or(0);
        let mut waiting = paths.into_iter();
        let first = waiting.next().ok_or_else(|| Error::invalid("input", "no file was given"))?;
        let (name, input) = open_path(&first)?;
        Ok(Self { waiting, total, ..Self::new(name, input, content, options)? })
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
        let (spec, bytes_read) = (ReadSpec { content, options: options.clone() }, Arc::default());
        let input = CountingReader(input, Arc::clone(&bytes_read));
        Ok(Self::of_file(InputFile::open(name.into(), input, &spec)?, bytes_read))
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
        let (spec, rows) = (ReadSpec { content, options: options.clone() }, table.rows() as u64);
        let file = InputFile::of_columns(name.into(), Box::new(table), &spec)?;
        Ok(Self { total: rows, ..Self::of_file(file, Arc::default()) })
    }

    fn of_file(file: InputFile, bytes_read: Arc<AtomicU64>) -> Self {
        let finished = Account::new(file.schema.spec.content);
        let (waiting, is_done, total, on_progress, reported) = Default::default();
        Self { file, waiting, finished, is_done, bytes_read, total, on_progress, reported }
    }

    /// The next row, or `None` after the last. For a table it allocates nothing.
    ///
    /// # Errors
    /// [`Error::Input`] if a file is refused, [`Error::Io`] if it cannot be read, and
    /// [`Error::Cancelled`] if the progress callback breaks.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        if self.on_progress.is_some() && self.reported != self.progress().done {
            self.report()?;
        }
        while !self.is_done {
            if self.file.advance(true)? {
                return Ok(Some(Row::of(&self.file, self.finished.read())));
            }
            self.finish_file()?;
        }
        self.on_progress = None;
        Ok(None)
    }

    /// The next row if it has already been read in, and never waits. At `None`, flush any answers
    /// and call [`Self::next_row`]: each line from a pipe is then answered at once.
    ///
    /// # Errors
    /// As [`Self::next_row`].
    #[inline]
    pub fn next_ready_row(&mut self) -> Result<Option<Row<'_>>> {
        let has_row = !self.is_done && self.file.advance(false)?;
        Ok(has_row.then(|| Row::of(&self.file, self.finished.read())))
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
        self.file.schema.spec.content
    }

    /// What became of the rows so far.
    pub fn account(&self) -> Account {
        let mut account = self.finished.clone();
        if !self.is_done {
            account.add(self.file.full_account());
        }
        account
    }

    /// The bytes read, of all the files' bytes. The total is 0 with a pipe among them.
    pub fn progress(&self) -> Progress {
        let done = match self.bytes_read.load(Ordering::Relaxed) {
            0 => self.file.account.read() / ROWS_PER_REPORT * ROWS_PER_REPORT,
            bytes => bytes,
        };
        Progress { stage: "reading", done, total: self.total }
    }

    /// The names that [`Row::for_each_field`] gives for the current file. JSON records may have
    /// others than these, which are the first record's.
    pub fn field_names(&self) -> &[String] {
        &self.file.schema.names
    }

    /// Whether the current file is JSON of any kind.
    pub fn is_json(&self) -> bool {
        matches!(self.file.parser, RecordParser::Json(_))
    }

    /// Whether the current file is GeoJSON, which [`Map::read`](crate::io::Map::read) takes.
    pub fn is_map(&self) -> bool {
        self.file.is_geojson()
    }

    /// An error about the latest row, with its file and line.
    pub fn blame(&self, reason: impl fmt::Display) -> Error {
        self.file.error(reason.to_string())
    }

    /// Visits all remaining rows. An error from `visit` gets the row's file and line.
    ///
    /// # Errors
    /// As [`Self::next_row`], or whatever `visit` returns.
    pub fn for_each_row(&mut self, mut visit: impl FnMut(Row<'_>) -> Result<()>) -> Result<()> {
        while let Some(row) = self.next_row()? {
            visit(row).map_err(|error| self.blame(error))?;
        }
        Ok(())
    }

    /// All remaining rows that have a position, as posts.
    ///
    /// # Errors
    /// As [`Self::next_row`].
    pub fn posts(&mut self) -> Result<Vec<Post>> {
        self.gather(|row| Ok(row.to_post()))
    }

    /// The same posts in the compact form that training takes.
    ///
    /// # Errors
    /// As [`Self::next_row`], or if [`Corpus::push`] refuses a post.
    pub fn corpus(&mut self) -> Result<Corpus> {
        let mut corpus = Corpus::new();
        self.for_each_row(|row| {
            row.location.map_or(Ok(()), |location| corpus.push(row.text, location, row.author))
        })?;
        Ok(corpus)
    }

    /// Where the remaining rows of [`Content::Texts`] are from, in bounded memory.
    /// With 0 `threads`, one for each core.
    ///
    /// # Errors
    /// As [`Self::next_row`], or if no text says anything of place.
    pub fn census(&mut self, model: &GridModel, threads: usize) -> Result<Census> {
        const BATCH_BYTES: usize = 1 << 19;
        let (mut counter, mut texts, mut spans) =
            (model.counter(threads)?, String::new(), Vec::new());
        let mut has_more = true;
        while has_more {
            let row = self.next_row()?;
            has_more = row.is_some();
            if let Some(Row { text, .. }) = row {
                spans.push(texts.len()..texts.len() + text.len());
                texts.push_str(text);
            }
            if !has_more || texts.len() + spans.len() >= BATCH_BYTES {
                counter.add(&spans.drain(..).map(|span| &texts[span]).collect::<Vec<_>>());
                texts.clear();
            }
        }
        counter.finish()
    }

    /// The remaining rows of [`Content::Photos`].
    ///
    /// # Errors
    /// As [`Self::next_row`], or if [`PhotoSet::push`] refuses a photo.
    pub fn photos(&mut self) -> Result<PhotoSet> {
        let mut photos = PhotoSet::new();
        self.for_each_row(|row| photos.push(row.list(), row.location, row.author))?;
        Ok(photos)
    }

    /// The remaining rows of [`Content::Hierarchy`], which must have
    /// no cycle. `NA` is a name, as Namibia's code is, unless it is the only parent without a row
    /// of its own: that is how R writes a root.
    ///
    /// # Errors
    /// As [`Self::next_row`], or if there is a cycle.
    pub fn hierarchy(&mut self) -> Result<Hierarchy> {
        let rows = self.gather(|row| Ok([(row.text.to_owned(), row.parent.map(str::to_owned))]))?;
        let names: HashSet<&str> = rows.iter().map(|(name, _)| name.as_str()).collect();
        let mut parents = rows.iter().filter_map(|(_, parent)| parent.as_deref());
        let is_from_r = !names.contains("NA") && parents.all(|it| it == "NA" || names.contains(it));
        let mut hierarchy = Hierarchy::new();
        for (name, parent) in &rows {
            hierarchy.add(name, parent.as_deref().filter(|&parent| !is_from_r || parent != "NA"));
        }
        hierarchy.check().map_err(|error| self.account().error(error.to_string()))?;
        Ok(hierarchy)
    }

    /// The remaining rows of [`Content::Gazetteer`].
    ///
    /// # Errors
    /// As [`Self::next_row`], or if a language is no valid tag.
    pub fn translations(&mut self) -> Result<Vec<GazetteerEntry>> {
        self.gather(|Row { text, language, translation, location, .. }| {
            let (name, translation) = (text.to_owned(), translation.to_owned());
            Ok([GazetteerEntry { name, language: language.parse()?, translation, location }])
        })
    }

    /// The remaining rows of [`Content::Gold`].
    ///
    /// # Errors
    /// As [`Self::next_row`].
    pub fn gold_names(&mut self) -> Result<Vec<GoldName>> {
        self.gather(|row| {
            let place = PlaceName { name: row.text.to_owned(), location: row.location };
            Ok([GoldName { place, accepted: row.list().map(String::from).collect() }])
        })
    }

    /// Adds the remaining rows of [`Content::Places`] to a gazetteer.
    ///
    /// ```
    /// use geolect::{Gazetteer, io::{Content, ReadOptions, Reader}};
    ///
    /// let file = "name,lat,lon,kind\nHoboken,40.744,-74.032,town\n";
    /// let mut reader = Reader::new("places", file.as_bytes(), Content::Places, &ReadOptions::default())?;
    /// let mut gazetteer = Gazetteer::new();
    /// reader.add_places_to(&mut gazetteer)?;
    /// assert_eq!(gazetteer.len(), 1);
    /// # Ok::<(), geolect::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::next_row`], or if [`Gazetteer::push`] refuses a place.
    pub fn add_places_to(&mut self, gazetteer: &mut Gazetteer) -> Result<()> {
        self.for_each_row(|row| {
            row.to_place().map_or(Ok(()), |place| gazetteer.push(&place).map(drop))
        })
    }

    /// The same rows as a new gazetteer.
    ///
    /// # Errors
    /// As [`Self::next_row`].
    pub fn places(&mut self) -> Result<Gazetteer> {
        let mut gazetteer = Gazetteer::new();
        self.add_places_to(&mut gazetteer).map(|()| gazetteer)
    }

    /// The remaining rows of [`Content::Shapes`] that have polygons. An area
    /// without a `name` takes a column such as `BoroName`, or else its id, its first text or its number.
    ///
    /// # Errors
    /// [`Error::Input`] if none encloses anything, or if one is not in degrees or is refused by [`Area::new`].
    pub fn areas(&mut self) -> Result<Vec<Area>> {
        self.areas_with(|_| ())
    }

    /// As [`Self::areas`], and shows `visit` the row of each area.
    ///
    /// # Errors
    /// As [`Self::areas`].
    pub fn areas_with(&mut self, mut visit: impl FnMut(&Row<'_>)) -> Result<Vec<Area>> {
        let areas = self.gather(|row| Ok(shapes::area(&row)?.inspect(|_| visit(&row))))?;
        if areas.is_empty() {
            return Err(shapes::none_found(&self.account(), "polygon", "areas"));
        }
        if areas.iter().all(|area| area.area_km2() == 0.0) {
            return Err(self.account().error("none of its polygons encloses anything".into()));
        }
        Ok(areas)
    }

    /// Every line and ring in the remaining rows of [`Content::Shapes`].
    ///
    /// # Errors
    /// [`Error::Input`] if there is none, or if one is not in degrees.
    pub fn lines(&mut self) -> Result<Vec<Vec<LatLon>>> {
        let lines = self.gather(|row| shapes::lines(&row))?;
        if lines.is_empty() {
            return Err(shapes::none_found(&self.account(), "line or polygon", "them"));
        }
        Ok(lines)
    }

    /// All that `convert` makes of the remaining rows.
    fn gather<I: IntoIterator>(
        &mut self,
        mut convert: impl FnMut(Row<'_>) -> Result<I>,
    ) -> Result<Vec<I::Item>> {
        let mut all = Vec::new();
        self.for_each_row(|row| convert(row).map(|items| all.extend(items)))?;
        Ok(all)
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        let progress = self.progress();
        self.reported = progress.done;
        match self.on_progress.as_mut().map(|callback| callback(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    #[cold]
    fn finish_file(&mut self) -> Result<()> {
        self.is_done = true;
        let account = self.file.full_account();
        let is_only_file = self.finished.files.is_empty() && self.waiting.len() == 0;
        self.finished.add(account.clone());
        if is_only_file || account.read() >= MIN_CHECKED_ROWS {
            self.file.check_columns().and(account.check())?;
        }
        let Some(path) = self.waiting.next() else {
            return self.finished.check().and(self.finished.check_any_used());
        };
        let (name, input) = open_path(&path)?;
        let input = CountingReader(input, self.bytes_read.clone());
        self.file = InputFile::open(name, input, &self.file.schema.spec)?;
        self.is_done = false;
        Ok(())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Reader").field("file", &self.file.text.name).finish_non_exhaustive()
    }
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
