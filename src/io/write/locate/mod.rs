//! Located posts, and the places that posts name, as rows.

mod run;
mod stream;

use std::{fmt, io::Write, num::NonZero, ops::AddAssign, thread};

use self::run::{LOCATE_COLUMNS, PLACES_COLUMNS, PostRun};
use super::rows::{RowFormat, RowOptions};
use crate::{Error, GridModel, Limits, Result, Status, io::Reader};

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
pub fn locate_rows(
    model: &GridModel,
    reader: &mut Reader,
    mut out: impl Write + Send,
    options: &LocateOptions,
) -> Result<StatusCounts> {
    Ok(Job::new(model, Question::Locate, options, Some(reader)).stream(reader, &mut out)?.statuses)
}

/// Writes the rows of [`locate_rows`] for texts in memory, whose ids are their numbers from 1.
pub fn locate_texts(
    model: &GridModel,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
    mut out: impl Write,
    options: &LocateOptions,
) -> Result<StatusCounts> {
    Ok(Job::new(model, Question::Locate, options, None).run(texts, &mut out)?.statuses)
}

/// Writes a row for each place that the reader's texts name, as [`locate_rows`] does for each text: `id`,
/// `start`, `end`, `text`, `place`, `kind`, `country`, `state`, `geonames_id`, `lat`, `lon`, `radius_km` and
/// `confidence`. `start` and `end` count characters. Returns the number of rows.
pub fn place_rows(
    model: &GridModel,
    reader: &mut Reader,
    mut out: impl Write + Send,
    options: &LocateOptions,
) -> Result<u64> {
    Ok(Job::new(model, Question::Places, options, Some(reader)).stream(reader, &mut out)?.rows)
}

/// Writes the rows of [`place_rows`] for texts in memory, whose ids are their numbers from 1.
pub fn place_texts(
    model: &GridModel,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
    mut out: impl Write,
    options: &LocateOptions,
) -> Result<u64> {
    Ok(Job::new(model, Question::Places, options, None).run(texts, &mut out)?.rows)
}

#[derive(Clone, Copy)]
enum Question {
    Locate,
    Places,
}

/// What is asked of each post, and how the answers are written.
struct Job<'a> {
    model: &'a GridModel,
    question: Question,
    limits: Limits,
    threads: usize,
    format: RowFormat,
}

/// What has been written so far.
#[derive(Clone, Copy, Default)]
struct Written {
    rows: u64,
    statuses: StatusCounts,
}

impl<'a> Job<'a> {
    fn new(
        model: &'a GridModel,
        question: Question,
        options: &LocateOptions,
        reader: Option<&Reader>,
    ) -> Self {
        let columns = if let Question::Locate = question { LOCATE_COLUMNS } else { PLACES_COLUMNS };
        let threads = match options.threads {
            _ if !cfg!(feature = "parallel") || reader.is_none() => 1,
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads,
        };
        let limits =
            Limits { max_error_km: options.max_error_km, min_confidence: options.min_confidence };
        Self {
            model,
            question,
            limits,
            threads,
            format: RowFormat::new(&options.rows, columns, reader),
        }
    }

    fn stream(&self, reader: &mut Reader, out: &mut (dyn Write + Send)) -> Result<Written> {
        out.write_all(&self.format.header()).and_then(|()| out.flush()).map_err(Error::Write)?;
        let written = stream::answer_all(self, reader, out)?;
        out.write_all(self.format.footer()).map_err(Error::Write)?;
        Ok(written)
    }

    fn run(
        &self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
        out: &mut dyn Write,
    ) -> Result<Written> {
        let (mut run, mut written) = (PostRun::default(), Written::default());
        (1..).zip(texts).for_each(|(number, text)| run.push(None, number, text.as_ref(), |_| ()));
        run.answer(self);
        out.write_all(&self.format.header()).map_err(Error::Write)?;
        run.write(self, out, &mut written)?;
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
        write!(
            out,
            "{} placed, {} too uncertain, {} with no evidence, {} from elsewhere",
            self.get(Status::Ok),
            self.get(Status::TooUncertain),
            self.get(Status::NoEvidence),
            self.get(Status::Elsewhere),
        )
    }
}
