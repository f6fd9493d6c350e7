use crate::{Estimate, Unplaced, ffi::geolect_status::*, ffi::*};

/// Where a post is probably from. Where there is no estimate, every number is NaN.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct geolect_estimate {
    /// The best single position.
    pub location: geolect_lat_lon,
    /// The mean distance to the true position that the model expects for such a post.
    pub expected_error_km: f64,
    /// The true position is within this distance nine times in ten, for posts like those that the
    /// model was trained on.
    pub radius_km: f64,
}

impl Default for geolect_estimate {
    fn default() -> Self {
        Self { location: Default::default(), expected_error_km: f64::NAN, radius_km: f64::NAN }
    }
}

impl From<Estimate> for geolect_estimate {
    #[inline]
    fn from(estimate: Estimate) -> Self {
        let Estimate { location, expected_error_km, radius_km, .. } = estimate;
        Self { location: location.into(), expected_error_km, radius_km }
    }
}

#[inline(always)]
pub(super) fn status_and_estimate(
    answer: Result<Estimate, Unplaced>,
) -> (geolect_status, geolect_estimate) {
    match answer {
        Ok(estimate) => (GEOLECT_OK, estimate.into()),
        Err(Unplaced::TooUncertain(estimate)) => (GEOLECT_TOO_UNCERTAIN, estimate.into()),
        Err(Unplaced::Elsewhere(_)) => (GEOLECT_ELSEWHERE, geolect_estimate::default()),
        Err(Unplaced::NoEvidence) => (GEOLECT_NO_EVIDENCE, geolect_estimate::default()),
    }
}

/// Writes the estimates and statuses of a batch, and returns its answers.
///
/// # Safety
/// The pointers are null, or lead to two separate arrays as long as `texts`.
pub(super) unsafe fn locate_all(
    model: &geolect_grid_model,
    texts: &[geolect_text<'_>],
    max_error_km: f64,
    threads: usize,
    estimates: *mut geolect_estimate,
    statuses: *mut geolect_status,
) -> Checked<Vec<Result<Estimate, Unplaced>>> {
    let count = texts.len();
    // SAFETY: the caller's promise, and `Unchecked` is a text.
    let (texts, estimates, statuses) = unsafe {
        let texts = array(texts.as_ptr().cast::<Unchecked>(), count, "texts")?;
        (texts, room(estimates, count, "estimates")?, room(statuses, count, "statuses")?)
    };
    let answers = model.model.locate_batch(texts, model.limits(max_error_km)?, threads)?;
    for (index, &answer) in answers.iter().enumerate() {
        let (mut status, estimate) = status_and_estimate(answer);
        if status == GEOLECT_NO_EVIDENCE {
            status = texts[index].0.get("text").map_or_else(|bad| bad.status(), |_| status);
        }
        estimates[index].write(estimate);
        statuses[index].write(status);
    }
    Ok(answers)
}

/// Lets the batch's own threads check its texts. An invalid one reads as empty, so has no evidence.
#[repr(transparent)]
struct Unchecked<'a>(geolect_text<'a>);

impl AsRef<str> for Unchecked<'_> {
    #[inline]
    fn as_ref(&self) -> &str {
        self.0.get("text").unwrap_or_default()
    }
}

exports!(
    /// Locates a post. Most posts say nothing of place, so expect these statuses often:
    ///
    /// - `GEOLECT_NO_EVIDENCE`: there is no estimate.
    /// - `GEOLECT_TOO_UNCERTAIN`: the expected error is above its region's `max_error_km`, or the region
    ///   or the named place is in doubt. `out` gets the best guess all the same.
    /// - `GEOLECT_ELSEWHERE`: the post seems not to be from the model's region, and there is no estimate.
    fn geolect_grid_model_locate(
        model: Option<&geolect_grid_model>,
        text: geolect_text<'_>,
        out: Option<&mut geolect_estimate>,
        error: Option<&mut *mut geolect_error>,
    ) -> geolect_status {
        let default = model.map_or(0.0, |model| model.info.default_max_error_km);
        geolect_grid_model_locate_within(model, text, default, out, error)
    }

    /// As `geolect_grid_model_locate`, with your own limit on the expected error. With `INFINITY`, every
    /// post that has a known term is placed.
    fn geolect_grid_model_locate_within(
        model: &geolect_grid_model,
        text: geolect_text<'_>,
        max_error_km: f64,
        out: &mut geolect_estimate,
    ) -> Checked<geolect_status> {
        let (text, limits) = (text.get("text")?, model.limits(max_error_km)?);
        let status;
        (status, *out) = status_and_estimate(model.model.locate_within(text, limits));
        Ok(status)
    }

    /// Locates `count` posts, and writes an estimate and a status for each. A text that is invalid gets
    /// a failure as its own status, and does not fail the call. For the usual limit, pass the model's
    /// `default_max_error_km`.
    unsafe fn geolect_grid_model_locate_batch(
        model: &geolect_grid_model,
        texts: [geolect_text<'_>; count],
        max_error_km: f64,
        threads: usize,
        estimates: *mut geolect_estimate,
        statuses: *mut geolect_status,
    ) -> Checked<()> {
        // SAFETY: the caller passes two separate arrays of `count`.
        unsafe { locate_all(model, texts, max_error_km, threads, estimates, statuses) }.map(drop)
    }

    /// The probability that a post is from each cell. For a text with no known term, such as the empty
    /// text, that is the prior.
    fn geolect_grid_model_posterior(
        model: &geolect_grid_model,
        text: geolect_text<'_>,
    ) -> Created<geolect_surface> {
        Ok(geolect_surface(model.model.posterior(text.get("text")?)))
    }

    /// The probability that a post is from each cell, before its text is read.
    fn geolect_grid_model_prior(model: &geolect_grid_model) -> Created<geolect_surface> {
        Ok(geolect_surface(model.model.prior()))
    }
);
