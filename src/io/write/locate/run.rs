//! A run of posts that one thread answers and renders. Its buffers serve again for the next run.

use std::io::Write;

use super::{Job, Question, StatusCounts, Written};
use crate::{
    Error, Estimate, GridModel, LatLon, Limits, NamedPlace, Result, Status, Unplaced,
    io::write::rows::{DEGREE_DECIMALS, RowWriter},
};

#[rustfmt::skip]
pub const LOCATE_COLUMNS: &[&str] = &[
    "id", "lat", "lon", "expected_error_km", "radius_km", "status",
    "place", "kind", "country", "state", "geonames_id", "confidence",
];
#[rustfmt::skip]
pub const PLACES_COLUMNS: &[&str] = &[
    "id", "start", "end", "text", "place", "kind", "country", "state", "geonames_id",
    "lat", "lon", "radius_km", "confidence",
];
const CONFIDENCE_DECIMALS: usize = 3;
/// A metre.
const KM_DECIMALS: usize = 3;

#[derive(Default)]
pub struct PostRun {
    /// The rows of the latest answers.
    rendered: Vec<u8>,
    rows: u64,
    statuses: StatusCounts,
    posts: Vec<Ends>,
    /// Each post's id, and then its text.
    strings: String,
    carried: Vec<u8>,
    answers: Vec<Result<Estimate, Unplaced>>,
}

/// Where a post's parts end in the run's buffers. They start where the last post's end.
#[derive(Clone, Copy, Default)]
struct Ends {
    id: usize,
    text: usize,
    carried: usize,
    number: u64,
    has_id: bool,
}

impl PostRun {
    pub fn len(&self) -> usize {
        self.posts.len()
    }

    pub fn clear(&mut self) {
        self.posts.clear();
        self.strings.clear();
        self.carried.clear();
    }

    /// `carry` renders the input's own columns.
    #[inline]
    pub fn push(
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
        self.posts.push(Ends { id: id_end, text, carried, number, has_id: id.is_some() });
    }

    /// Answers the posts, and renders their rows.
    pub(super) fn answer(&mut self, job: &Job<'_>) {
        self.rendered.clear();
        (self.rows, self.statuses) = Default::default();
        match job.question {
            Question::Locate => self.locate(job),
            Question::Places => self.find_places(job),
        }
    }

    /// Writes and flushes the rows, and adds them to what has been `written`.
    pub(super) fn write(
        &self,
        job: &Job<'_>,
        out: &mut dyn Write,
        written: &mut Written,
    ) -> Result<()> {
        let rows =
            if written.rows == 0 { job.format.as_first(&self.rendered) } else { &self.rendered };
        written.rows += self.rows;
        written.statuses += self.statuses;
        out.write_all(rows).and_then(|()| out.flush()).map_err(Error::Write)
    }

    fn find_places(&mut self, job: &Job<'_>) {
        let least = job.limits.min_confidence.unwrap_or(Limits::MIN_CONFIDENCE);
        let mut before = Ends::default();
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
                write_details(
                    row.count(start as u64).count(end as u64).text(name),
                    job.model,
                    Some(&place),
                )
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

    fn locate(&mut self, job: &Job<'_>) {
        let mut texts = self.posts.iter().map(|post| &self.strings[post.id..post.text]);
        self.answers.clear();
        job.model.locate_each(&mut texts, job.limits, &mut |answer| self.answers.push(answer));
        self.rows = self.posts.len() as u64;
        let mut before = Ends::default();
        for (&post, answer) in self.posts.iter().zip(&self.answers) {
            let status = Status::of(answer);
            self.statuses.0[status as usize] += 1;
            let expected_error_km = match answer {
                Ok(guess) | Err(Unplaced::TooUncertain(guess)) => Some(guess.expected_error_km),
                Err(_) => None,
            };
            let place = match answer {
                Ok(estimate) => estimate.place,
                Err(Unplaced::Elsewhere(place)) => *place,
                Err(_) => None,
            };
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
