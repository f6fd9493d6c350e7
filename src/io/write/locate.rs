//! Located posts, and the places that posts name, as rows.

use std::{
    fmt,
    io::Write,
    mem,
    num::NonZero,
    ops::AddAssign,
    sync::{
        Mutex,
        mpsc::{Receiver, sync_channel},
    },
    thread,
};

use super::rows::{DEGREE_DECIMALS, RowFormat, RowOptions, RowWriter};
use crate::{
    Error, Estimate, GridModel, LatLon, Limits, NamedPlace, Result, Status, Unplaced,
    io::{Reader, Row},
};

/// How [`locate_rows`], [`place_rows`] and their like answer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LocateOptions {
    /// The largest expected error of a placed post, if not the model's default.
    pub max_error_km: Option<f64>,
    /// The least confidence of a named place, if not the default.
    pub min_confidence: Option<f64>,
    /// With 0, one for each core. The output is the same with any number, and without the feature
    /// `parallel` there is one.
    pub threads: usize,
    /// How the rows are written.
    pub rows: RowOptions,
}

/// Writes one row for each row of a reader of [`Content::Texts`](crate::io::Content::Texts), in
/// order and in constant memory: `id`, `lat`, `lon`, `expected_error_km`, `radius_km`, `status`,
/// and of the place that the answer rests on, `place`, `kind`, `country`, `state`, `geonames_id` and
/// `confidence`.
///
/// Rows are flushed whenever the input pauses, so each line from a pipe is answered at once. If
/// reading fails, the rows before the fault are written first.
///
/// # Errors
/// If reading or writing fails.
pub fn locate_rows(
    model: &GridModel,
    reader: &mut Reader,
    mut out: impl Write + Send,
    options: &LocateOptions,
) -> Result<StatusCounts> {
    Ok(RowJob::new(model, RowKind::Locate, options, Some(reader))
        .stream(reader, &mut out)?
        .statuses)
}

/// Writes the rows of [`locate_rows`] for texts in memory, whose ids are their numbers from 1.
///
/// # Errors
/// If writing fails.
pub fn locate_texts(
    model: &GridModel,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
    mut out: impl Write,
    options: &LocateOptions,
) -> Result<StatusCounts> {
    Ok(RowJob::new(model, RowKind::Locate, options, None).run(texts, &mut out)?.statuses)
}

/// Writes a row for each place that the reader's texts name, as [`locate_rows`] does for each text: `id`,
/// `start`, `end`, `text`, `place`, `kind`, `country`, `state`, `geonames_id`, `lat`, `lon`, `radius_km` and
/// `confidence`. `start` and `end` count characters. Returns the number of rows.
///
/// # Errors
/// If the model has no places, or reading or writing fails.
pub fn place_rows(
    model: &GridModel,
    reader: &mut Reader,
    mut out: impl Write + Send,
    options: &LocateOptions,
) -> Result<u64> {
    check_has_places(model)?;
    Ok(RowJob::new(model, RowKind::Places, options, Some(reader)).stream(reader, &mut out)?.rows)
}

/// Writes the rows of [`place_rows`] for texts in memory, whose ids are their numbers from 1.
///
/// # Errors
/// If the model has no places, or writing fails.
pub fn place_texts(
    model: &GridModel,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
    mut out: impl Write,
    options: &LocateOptions,
) -> Result<u64> {
    check_has_places(model)?;
    Ok(RowJob::new(model, RowKind::Places, options, None).run(texts, &mut out)?.rows)
}

fn check_has_places(model: &GridModel) -> Result<()> {
    let reason = "this model has no places; train it by the adaptive method, with the atlas or \
        with `gazetteer`";
    if model.info().places > 0 { Ok(()) } else { Err(Error::TooLittleData(reason.into())) }
}

#[derive(Clone, Copy)]
enum RowKind {
    Locate,
    Places,
}

/// What is asked of each post, and how the answers are written.
struct RowJob<'a> {
    model: &'a GridModel,
    kind: RowKind,
    limits: Limits,
    threads: usize,
    format: RowFormat,
}

/// What has been written so far.
#[derive(Clone, Copy, Default)]
struct RowTotals {
    rows: u64,
    statuses: StatusCounts,
}

impl<'a> RowJob<'a> {
    fn new(
        model: &'a GridModel,
        kind: RowKind,
        options: &LocateOptions,
        reader: Option<&Reader>,
    ) -> Self {
        let columns = if let RowKind::Locate = kind { LOCATE_COLUMNS } else { PLACES_COLUMNS };
        let threads = match options.threads {
            _ if !cfg!(feature = "parallel") || reader.is_none() => 1,
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        };
        let limits =
            Limits { max_error_km: options.max_error_km, min_confidence: options.min_confidence };
        let format = RowFormat::new(&options.rows, columns, reader);
        Self { model, kind, limits, threads, format }
    }

    fn stream(&self, reader: &mut Reader, out: &mut (dyn Write + Send)) -> Result<RowTotals> {
        out.write_all(&self.format.header()).and_then(|()| out.flush()).map_err(Error::Write)?;
        let written = answer_all(self, reader, out)?;
        out.write_all(self.format.footer()).map_err(Error::Write)?;
        Ok(written)
    }

    fn run(
        &self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
        out: &mut dyn Write,
    ) -> Result<RowTotals> {
        let (mut batch, mut written) = (PostBatch::default(), RowTotals::default());
        (1..).zip(texts).for_each(|(number, text)| batch.push(None, number, text.as_ref(), |_| ()));
        batch.answer(self);
        out.write_all(&self.format.header()).map_err(Error::Write)?;
        batch.write(self, out, &mut written)?;
        out.write_all(self.format.footer()).map_err(Error::Write)?;
        Ok(written)
    }
}

/// How many posts got each [`Status`]. It displays as a line for a user.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatusCounts([u64; Status::ALL.len()]);

impl StatusCounts {
    /// The number of posts with this status.
    pub fn get(&self, status: Status) -> u64 {
        self.0[status as usize]
    }
}

impl AddAssign for StatusCounts {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }
}

impl fmt::Display for StatusCounts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [placed, uncertain, no_evidence, elsewhere] = self.0;
        write!(
            out,
            "{placed} placed, {uncertain} too uncertain, {no_evidence} with no evidence, "
        )?;
        write!(out, "{elsewhere} from elsewhere")
    }
}

#[rustfmt::skip]
const LOCATE_COLUMNS: &[&str] = &[
    "id", "lat", "lon", "expected_error_km", "radius_km", "status",
    "place", "kind", "country", "state", "geonames_id", "confidence",
];
#[rustfmt::skip]
const PLACES_COLUMNS: &[&str] = &[
    "id", "start", "end", "text", "place", "kind", "country", "state", "geonames_id",
    "lat", "lon", "radius_km", "confidence",
];
const CONFIDENCE_DECIMALS: usize = 3;
/// A metre.
const KM_DECIMALS: usize = 3;

/// The posts that one thread answers and renders at a time. Its buffers are reused for the next batch.
#[derive(Default)]
struct PostBatch {
    /// The rows of the latest answers.
    rendered: Vec<u8>,
    rows: u64,
    statuses: StatusCounts,
    posts: Vec<PostEnds>,
    /// Each post's id, and then its text.
    strings: String,
    carried: Vec<u8>,
    answers: Vec<Result<Estimate, Unplaced>>,
}

/// Where a post's parts end in the batch's buffers. They start where the last post's end.
#[derive(Clone, Copy, Default)]
struct PostEnds {
    id: usize,
    text: usize,
    carried: usize,
    number: u64,
    has_id: bool,
}

impl PostBatch {
    fn clear(&mut self) {
        self.posts.clear();
        self.strings.clear();
        self.carried.clear();
    }

    /// `carry` renders the input's own columns.
    #[inline]
    fn push(
        &mut self,
        id: Option<&str>,
        number: u64,
        text: &str,
        carry: impl FnOnce(&mut Vec<u8>),
    ) {
        self.strings.push_str(id.unwrap_or_default());
        let id_end = self.strings.len();
        self.strings.push_str(text);
        carry(&mut self.carried);
        let (text, carried) = (self.strings.len(), self.carried.len());
        self.posts.push(PostEnds { id: id_end, text, carried, number, has_id: id.is_some() });
    }

    /// Answers the posts, and renders their rows.
    fn answer(&mut self, job: &RowJob<'_>) {
        self.rendered.clear();
        (self.rows, self.statuses) = Default::default();
        match job.kind {
            RowKind::Locate => self.locate(job),
            RowKind::Places => self.find_places(job),
        }
    }

    /// Writes and flushes the rows, and adds them to what has been `written`.
    fn write(&self, job: &RowJob<'_>, out: &mut dyn Write, written: &mut RowTotals) -> Result<()> {
        let rows =
            if written.rows == 0 { job.format.as_first(&self.rendered) } else { &self.rendered };
        written.rows += self.rows;
        written.statuses += self.statuses;
        out.write_all(rows).and_then(|()| out.flush()).map_err(Error::Write)
    }

    fn find_places(&mut self, job: &RowJob<'_>) {
        let least = job.limits.min_confidence.unwrap_or(Limits::MIN_CONFIDENCE);
        let mut before = PostEnds::default();
        for &post in &self.posts {
            let text = &self.strings[post.id..post.text];
            // Places come in order, so each character is counted once.
            let (mut counted, mut end) = (0, 0);
            job.model.for_each_place(text, least, &mut |place| {
                let (span, name) = (place.span(), &text[place.span()]);
                let start = end + text[counted..span.start].chars().count();
                (counted, end) = (span.end, start + name.chars().count());
                let mut row = job.format.row(&mut self.rendered, false, Some(place.location));
                row.id(post.has_id.then(|| &self.strings[before.text..post.id]), post.number);
                row.count(start as u64).count(end as u64).text(name);
                write_details(&mut row, job.model, Some(&place))
                    .number::<DEGREE_DECIMALS>(place.location.lat())
                    .number::<DEGREE_DECIMALS>(place.location.lon())
                    .number::<KM_DECIMALS>(place.radius_km)
                    .number::<CONFIDENCE_DECIMALS>(place.confidence)
                    .end(&self.carried[before.carried..post.carried]);
                self.rows += 1;
            });
            before = post;
        }
    }

    fn locate(&mut self, job: &RowJob<'_>) {
        let mut texts = self.posts.iter().map(|post| &self.strings[post.id..post.text]);
        self.answers.clear();
        job.model.0.locate_each(&mut texts, job.limits, &mut |answer| self.answers.push(answer));
        self.rows = self.posts.len() as u64;
        let mut before = PostEnds::default();
        for (&post, answer) in self.posts.iter().zip(&self.answers) {
            let status = Status::of(answer);
            self.statuses.0[status as usize] += 1;
            let expected_error_km = match answer {
                Ok(guess) | Err(Unplaced::TooUncertain(guess)) => Some(guess.expected_error_km),
                Err(_) => None,
            };
            let place = NamedPlace::of(answer).filter(|_| status != Status::TooUncertain);
            let location = answer.ok().map(|estimate| estimate.location);
            let mut row = job.format.row(&mut self.rendered, false, location);
            row.id(post.has_id.then(|| &self.strings[before.text..post.id]), post.number)
                .number::<DEGREE_DECIMALS>(location.map(LatLon::lat))
                .number::<DEGREE_DECIMALS>(location.map(LatLon::lon))
                .number::<KM_DECIMALS>(expected_error_km)
                .number::<KM_DECIMALS>(answer.ok().map(|estimate| estimate.radius_km))
                .word(status.as_str());
            write_details(&mut row, job.model, place.as_ref())
                .number::<CONFIDENCE_DECIMALS>(place.map(|place| place.confidence))
                .end(&self.carried[before.carried..post.carried]);
            before = post;
        }
    }
}

/// The columns `place`, `kind`, `country`, `state` and `geonames_id`.
#[inline(always)]
fn write_details<'r, 'a>(
    row: &'r mut RowWriter<'a>,
    model: &GridModel,
    place: Option<&NamedPlace>,
) -> &'r mut RowWriter<'a> {
    let Some(place) = place else { return (0..5).fold(row, |row, _| row.text(None)) };
    let details = model.details(place);
    let id = details.geonames_id.map(u64::from);
    row.text(&*details.name)
        .word(place.kind.name())
        .text(details.country)
        .text(details.state)
        .count(id)
}

/// About a millisecond's work, which dwarfs the hand-over between threads.
const MAX_BATCH_ROWS: usize = 2048;

/// Whichever thread holds this may write.
type OutputTurn<'a> = (&'a mut (dyn Write + Send), RowTotals);

struct SharedReader<'a> {
    reader: &'a mut Reader,
    /// Brings the output once all the rows taken so far are written.
    turn: Receiver<OutputTurn<'a>>,
    has_ended: bool,
}

/// Streams posts through any number of threads, in order and in constant memory.
///
/// Each thread in turn takes the rows that have arrived, answers them on its own, and writes them
/// when the thread before it passes the output on. So no row waits for later input, and a thread
/// that fails ends the others by never passing it.
fn answer_all<'a>(
    job: &RowJob<'_>,
    reader: &'a mut Reader,
    output: &'a mut (dyn Write + Send),
) -> Result<RowTotals> {
    let (first, turn) = sync_channel(1);
    let _ = first.send((output, RowTotals::default()));
    let shared = Mutex::new(SharedReader { reader, turn, has_ended: false });

    thread::scope(|scope| {
        // The rows get done with as many threads as the system will start.
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(job, &shared)).ok();
        let helpers: Vec<_> = (1..job.threads).map_while(start).collect();
        let own = work(job, &shared);
        let joined = helpers.into_iter().map(|helper| helper.join().expect("a thread panicked"));
        joined.fold(own, Result::and)
    })?;
    let turn = shared.into_inner().expect("a thread panicked").turn;
    Ok(turn.recv().expect("with no failure, the last batch passed the output on").1)
}

fn work(job: &RowJob<'_>, shared: &Mutex<SharedReader<'_>>) -> Result<()> {
    let mut batch = PostBatch::default();
    loop {
        let (pass_on, next_turn) = sync_channel(1);
        let (turn, filled) = match shared.lock() {
            Ok(mut shared) if !shared.has_ended => {
                (mem::replace(&mut shared.turn, next_turn), shared.fill(&mut batch, job))
            }
            _ => return Ok(()),
        };
        batch.answer(job);
        let Ok((output, mut written)) = turn.recv() else { return Ok(()) };
        batch.write(job, output, &mut written)?;
        filled?;
        let _ = pass_on.send((output, written));
    }
}

impl SharedReader<'_> {
    /// Waits for one row, and takes those that came with it.
    fn fill(&mut self, batch: &mut PostBatch, job: &RowJob<'_>) -> Result<()> {
        let push = |batch: &mut PostBatch, row: Row<'_>| {
            batch.push(row.id, row.number, row.text, |out| job.format.carry(&row, out));
        };
        batch.clear();
        self.has_ended = true;
        let Some(first) = self.reader.next_row()? else { return Ok(()) };
        push(batch, first);
        while batch.posts.len() < MAX_BATCH_ROWS
            && let Some(row) = self.reader.next_ready_row()?
        {
            push(batch, row);
        }
        self.has_ended = false;
        Ok(())
    }
}
