//! A run of posts that one thread locates and renders. Its buffers serve again for the next run.

use super::{Locator, StatusCounts};
use crate::{Estimate, LatLon, Status, Unplaced, io::write::rows::DEGREE_DECIMALS};

pub const COLUMNS: &[&str] =
    &["id", "lat", "lon", "expected_error_km", "radius_km", "status", "place"];
/// A metre.
const KM_DECIMALS: usize = 3;

#[derive(Default)]
pub struct PostRun {
    /// The rows of the latest answers.
    pub rendered: Vec<u8>,
    pub statuses: StatusCounts,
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

    /// Locates the posts, and renders their rows.
    pub(super) fn answer(&mut self, locator: &Locator<'_>) {
        let mut texts = self.posts.iter().map(|post| &self.strings[post.id..post.text]);
        self.answers.clear();
        locator
            .model
            .locate_each(&mut texts, locator.max_error_km, &mut |answer| self.answers.push(answer));

        self.rendered.clear();
        self.statuses = StatusCounts::default();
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
            (locator.format.row(&mut self.rendered, post.number == 1, location))
                .id(post.has_id.then(|| &self.strings[before.text..post.id]), post.number)
                .number::<DEGREE_DECIMALS>(location.map(LatLon::lat))
                .number::<DEGREE_DECIMALS>(location.map(LatLon::lon))
                .number::<KM_DECIMALS>(expected_error_km)
                .number::<KM_DECIMALS>(answer.ok().map(|estimate| estimate.radius_km))
                .word(status.as_str())
                .text(place.map(|place| locator.model.name_of(&place)).as_deref())
                .end(&self.carried[before.carried..post.carried]);
            before = post;
        }
    }
}
