//! Located posts as rows.

mod run;
mod stream;

use std::{fmt, io::Write, num::NonZero, ops::AddAssign, thread};

use self::run::{COLUMNS, PostRun};
use super::rows::{RowFormat, RowOptions};
use crate::{Error, GridModel, Result, Status, io::Reader};

/// How [`locate_rows`] and [`locate_texts`] answer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LocateOptions {
    /// The largest expected error of a placed post, if not the model's default.
    pub max_error_km: Option<f64>,
    /// With 0, one for each core. The output is the same with any number, and without the feature
    /// `parallel` there is one.
    pub threads: usize,
    /// How the rows are written.
    pub rows: RowOptions,
}

/// Writes one row for each row of a reader of [`Content::Texts`](crate::io::Content::Texts), in
/// order and in constant memory: `id`, `lat`, `lon`, `expected_error_km`, `radius_km`, `status` and `place`.
///
/// Rows are flushed whenever the input pauses, so each line from a pipe is answered at once. If
/// reading fails, the rows before the fault are written first.
pub fn locate_rows(
    model: &GridModel,
    reader: &mut Reader,
    mut out: impl Write + Send,
    options: &LocateOptions,
) -> Result<StatusCounts> {
    let locator = Locator::new(model, options, Some(reader));
    let threads = match options.threads {
        _ if !cfg!(feature = "parallel") => 1,
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        threads => threads,
    };
    out.write_all(&locator.format.header()).and_then(|()| out.flush()).map_err(Error::Write)?;
    let statuses = stream::locate_all(&locator, reader, &mut out, threads)?;
    out.write_all(locator.format.footer()).map_err(Error::Write)?;
    Ok(statuses)
}

/// Writes the rows of [`locate_rows`] for texts in memory, whose ids are their numbers from 1.
pub fn locate_texts(
    model: &GridModel,
    texts: impl IntoIterator<Item = impl AsRef<str>>,
    mut out: impl Write,
    options: &LocateOptions,
) -> Result<StatusCounts> {
    let (locator, mut run) = (Locator::new(model, options, None), PostRun::default());
    (1..).zip(texts).for_each(|(number, text)| run.push(None, number, text.as_ref(), |_| ()));
    run.answer(&locator);
    for part in [&locator.format.header(), &run.rendered, locator.format.footer()] {
        out.write_all(part).map_err(Error::Write)?;
    }
    Ok(run.statuses)
}

struct Locator<'a> {
    model: &'a GridModel,
    max_error_km: f64,
    format: RowFormat,
}

impl<'a> Locator<'a> {
    fn new(model: &'a GridModel, options: &LocateOptions, reader: Option<&Reader>) -> Self {
        Self {
            model,
            max_error_km: options.max_error_km.unwrap_or_else(|| model.default_max_error_km()),
            format: RowFormat::new(&options.rows, COLUMNS, reader),
        }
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
