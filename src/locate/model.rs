use std::{fmt, path::Path, sync::Arc};

use super::{Estimate, Explanation, Limits, ModelInfo, Unplaced, locator::Locator};
use crate::{Cells, LatLon, ModelKind, Result, Surface, format::ModelFile, workers::Workers};

/// About a third of a millisecond's work, which is worth handing to a thread.
pub(super) const POSTS_PER_JOB: usize = 512;

/// Locates posts from their text, in one region or several.
///
/// A model is immutable, `Send + Sync`, and cheap to clone. It reads its file's bytes in place.
///
/// ```
/// use geolect::{GridModel, LatLon, Post, Unplaced};
///
/// // Invented posts from two places in San Francisco.
/// let (bridge, park) = (LatLon::new(37.8199, -122.4783)?, LatLon::new(37.7596, -122.4269)?);
/// let posts = (0..60).map(|n| Post {
///     text: ["stuck on the bridge", "picnic in Dolores Park"][n % 2].to_owned(),
///     location: [bridge, park][n % 2],
///     author: Some(format!("author {n}")),
/// });
/// let model = GridModel::trainer().train(posts)?;
///
/// let estimate = model.locate("Dolores Park is packed")?;
/// assert!(estimate.location.distance_km(park) < 0.5);
/// assert_eq!(model.locate("qwerty"), Err(Unplaced::NoEvidence));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct GridModel(pub(crate) Arc<Locator>);

impl GridModel {
    /// Reads a model file into memory.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(ModelFile::load(ModelKind::Locator, path.as_ref())?)
    }

    /// Uses a model file's bytes in place: a `Vec`, a memory map or an app's asset, at any alignment.
    ///
    /// # Errors
    /// [`Error::Format`](crate::Error::Format) if they are cut short, damaged, newer or a translator's.
    pub fn from_bytes(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::open(ModelFile::open(ModelKind::Locator, owner)?)
    }

    pub(crate) fn open(file: ModelFile) -> Result<Self> {
        Ok(Self(Arc::new(Locator::open(file)?)))
    }

    /// Writes the model to `path` in one step: a failure leaves a file that was there as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.0.file.save(path.as_ref())
    }

    /// The bytes of the model's file.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.file.bytes()
    }

    /// How the model was trained, and how well it did.
    pub fn info(&self) -> &ModelInfo {
        &self.0.info
    }

    /// Locates a post under the default [`Limits`].
    pub fn locate(&self, text: &str) -> Result<Estimate, Unplaced> {
        self.0.locate(text, Limits::default())
    }

    /// Locates a post under your own [`Limits`]. A number is a limit on the expected error, in kilometres.
    /// With infinity, every post that has a known term or place is placed.
    #[inline]
    pub fn locate_within(
        &self,
        text: &str,
        limits: impl Into<Limits>,
    ) -> Result<Estimate, Unplaced> {
        self.0.locate(text, limits.into())
    }

    /// [`Self::locate_within`] for each text, in order. With 0 `threads`, one for each core.
    ///
    /// # Errors
    /// Only if the threads cannot be started.
    pub fn locate_batch(
        &self,
        texts: &[impl AsRef<str> + Sync],
        limits: impl Into<Limits>,
        threads: usize,
    ) -> Result<Vec<Result<Estimate, Unplaced>>> {
        let workers = Workers::new(if texts.len() <= POSTS_PER_JOB { 1 } else { threads })?;
        let (limits, mut answers) = (limits.into(), vec![Err(Unplaced::NoEvidence); texts.len()]);
        workers.map(
            texts.chunks(POSTS_PER_JOB).zip(answers.chunks_mut(POSTS_PER_JOB)),
            |(texts, answers)| {
                let (mut texts, mut answers) =
                    (texts.iter().map(AsRef::as_ref), answers.iter_mut());
                self.locate_each(&mut texts, limits, &mut |answer| {
                    answers.next().into_iter().for_each(|slot| *slot = answer);
                });
            },
        );
        Ok(answers)
    }

    /// [`Self::locate_batch`] on the caller's thread, for texts that are not in a slice.
    pub(crate) fn locate_each(
        &self,
        texts: &mut dyn Iterator<Item = &str>,
        limits: Limits,
        each: &mut dyn FnMut(Result<Estimate, Unplaced>),
    ) {
        self.0.locate_each(texts, limits, each);
    }

    /// Nine tenths of the error expected of the constant guess, in the region where that is largest.
    pub fn default_max_error_km(&self) -> f64 {
        self.0.default_max_error_km
    }

    /// The best answer for a post of which nothing is known: the middle of the training posts, in the
    /// region that has most. Without posts, it is the middle of the places.
    pub fn constant_guess(&self) -> LatLon {
        self.0.constant_guess()
    }

    /// The probability that the post is from each cell, if it is from any. For a text with no known
    /// term, that is the [prior](Self::prior).
    pub fn posterior(&self, text: &str) -> Surface {
        self.0.posterior(&self.0.read(text))
    }

    /// The probability that a post is from each cell, before its text is read.
    pub fn prior(&self) -> Surface {
        self.posterior("")
    }

    /// The cells that the region is cut into.
    pub fn cells(&self) -> &Cells {
        &self.0.ground().cells
    }

    /// The answer for a post, with the terms that counted and how much.
    pub fn explain(&self, text: &str) -> Explanation {
        self.0.explain(text)
    }
}

impl fmt::Debug for GridModel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("GridModel").field("info", self.info()).finish_non_exhaustive()
    }
}
