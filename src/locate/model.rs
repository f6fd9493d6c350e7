//! The public face of a locator. The work is done in `locator.rs`.

use std::{
    borrow::{Borrow, Cow},
    fmt,
    path::Path,
    sync::Arc,
};

use super::{
    Census, Counter, Estimate, Explanation, Limits, ModelInfo, Tuner, Unplaced,
    answer::{NamedPlace, PlaceDetails},
    evaluation::Evaluation,
    labels,
    locator::Locator,
    name_evidence::NameEvidence,
    open::{narrow, open_locator},
    posterior::posterior,
    train::{Post, Trainer},
};
use crate::{
    Bounds, Cells, Error, LatLon, ModelKind, Result, Surface, format::ModelFile, places::Findings,
    reuse::Reused, text::Words, workers::Workers,
};

/// About a third of a millisecond's work, which is worth handing to a thread.
const POSTS_PER_JOB: usize = 512;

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
    /// The built-in model of the whole globe, made from the atlas and no posts. It needs the feature `atlas`.
    ///
    /// Its answer is the place that a text is about, which is often not where it was written.
    ///
    /// ```
    /// let world = geolect::GridModel::world();
    /// let text = "No power in Hoboken since last night";
    /// let place = world.locate(text)?.place.unwrap();
    /// assert_eq!((&*world.name_of(&place), &text[place.span()]), ("Hoboken", "Hoboken"));
    /// # Ok::<(), geolect::Unplaced>(())
    /// ```
    #[cfg(feature = "atlas")]
    pub fn world() -> Self {
        use crate::names::atlas::Atlas;
        use std::sync::LazyLock;

        static WORLD: LazyLock<Option<Result<GridModel>>> =
            LazyLock::new(|| Some(GridModel::open(Atlas::get()?.file.clone())));
        WORLD.iter().flatten().next().expect("the built-in atlas is a valid model").clone()
    }

    /// Starts setting up a training.
    pub fn trainer<'a>() -> Trainer<'a> {
        Trainer::default()
    }

    /// Reads a model file into memory.
    ///
    /// # Errors
    /// [`Error::Io`] if the file cannot be read, and otherwise as [`Self::from_bytes`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(ModelFile::load(ModelKind::Locator, path.as_ref())?)
    }

    /// Uses a model file's bytes in place: a `Vec`, a memory map or an app's asset, at any alignment.
    ///
    /// # Errors
    /// [`Error::Format`] if they are cut short, damaged, newer or a translator's.
    pub fn from_bytes(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::open(ModelFile::open(ModelKind::Locator, owner)?)
    }

    pub(crate) fn open(file: ModelFile) -> Result<Self> {
        Ok(Self(Arc::new(open_locator(file)?)))
    }

    /// Writes the model to `path` in one step: a failure leaves a file that was there as it was.
    ///
    /// # Errors
    /// [`Error::Io`] if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.0.file.save(path.as_ref())
    }

    /// The bytes of the model's file.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.file.bytes()
    }

    /// Starts setting up a search for the bigram method's best settings.
    pub fn tuner<'a>() -> Tuner<'a> {
        Tuner::default()
    }

    /// Estimates where a set of posts is from. For posts that come in parts, use [`Self::counter`].
    ///
    /// # Errors
    /// As [`Counter::finish`].
    pub fn census(&self, texts: &[impl AsRef<str> + Sync]) -> Result<Census> {
        let mut counter = self.counter(0)?;
        counter.add(texts);
        counter.finish()
    }

    /// Starts a [`Census`]. With 0 `threads`, one for each core.
    ///
    /// # Errors
    /// Only if the threads cannot be started.
    pub fn counter(&self, threads: usize) -> Result<Counter> {
        Counter::new(self, threads)
    }

    /// How the model was trained, and how well it did.
    pub fn info(&self) -> &ModelInfo {
        &self.0.info
    }

    /// Locates a post under the default [`Limits`].
    ///
    /// # Errors
    /// [`Unplaced`] says why a post gets no position.
    pub fn locate(&self, text: &str) -> Result<Estimate, Unplaced> {
        self.0.locate(text, Limits::default())
    }

    /// Locates a post under your own [`Limits`]. A number is a limit on the expected error, in kilometres.
    /// With infinity, every post that has a known term or place is placed.
    ///
    /// # Errors
    /// As [`Self::locate`].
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
                let mut answers = answers.iter_mut();
                self.0.locate_each(&mut texts.iter().map(AsRef::as_ref), limits, &mut |answer| {
                    answers.next().into_iter().for_each(|slot| *slot = answer);
                });
            },
        );
        Ok(answers)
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
        let (terms, mut names) = (self.0.read(text), NameEvidence::with_region_shares());
        let decision = self.0.decide(&terms, false, &mut names);
        posterior(&self.0, &terms, decision.ok().and_then(|it| it.region), names)
    }

    /// The probability that a post is from each cell, before its text is read.
    pub fn prior(&self) -> Surface {
        self.posterior("")
    }

    /// The cells that the region is cut into.
    pub fn cells(&self) -> &Cells {
        &self.0.cells().all
    }

    /// The answer for a post, with the terms that counted and how much.
    pub fn explain(&self, text: &str) -> Explanation {
        Explanation::new(&self.0, text)
    }

    /// Every place that a text names, in order. A name that only points to a place, as in "Haitian" or
    /// "Toronto Police", is left out. A model without places finds none.
    ///
    /// ```
    /// let (world, text) = (geolect::GridModel::world(), "Flying from London to Tokyo");
    /// let found: Vec<_> = (world.places(text).iter())
    ///     .map(|place| (&text[place.span()], world.details(place).country))
    ///     .collect();
    /// assert_eq!(found, [("London", Some("GB")), ("Tokyo", Some("JP"))]);
    /// ```
    pub fn places(&self, text: &str) -> Vec<NamedPlace> {
        self.places_above(text, Limits::MIN_CONFIDENCE)
    }

    /// As [`Self::places`], with your own least confidence.
    pub fn places_above(&self, text: &str, min_confidence: f64) -> Vec<NamedPlace> {
        let mut places = Vec::new();
        self.for_each_place(text, min_confidence, &mut |place| places.push(place));
        places
    }

    /// [`Self::places_above`] for each text, in order. Each place comes with the index of its text. With 0
    /// `threads`, one for each core.
    ///
    /// # Errors
    /// Only if the threads cannot be started.
    pub fn places_batch(
        &self,
        texts: &[impl AsRef<str> + Sync],
        min_confidence: f64,
        threads: usize,
    ) -> Result<Vec<(usize, NamedPlace)>> {
        let workers = Workers::new(if texts.len() <= POSTS_PER_JOB { 1 } else { threads })?;
        let parts = workers.map(texts.chunks(POSTS_PER_JOB).enumerate(), |(job, texts)| {
            let mut places = Vec::new();
            for (index, text) in (job * POSTS_PER_JOB..).zip(texts) {
                self.for_each_place(text.as_ref(), min_confidence, &mut |place| {
                    places.push((index, place))
                });
            }
            places
        });
        Ok(parts.concat())
    }

    pub(crate) fn for_each_place(
        &self,
        text: &str,
        min_confidence: f64,
        each: &mut dyn FnMut(NamedPlace),
    ) {
        let Some(finder) = self.0.finder() else { return };
        let mut found = Reused::<Findings>::default();
        finder.find(text, &Words::of(self.0.rules, text), &mut found);
        let likely = found.mentions.iter().filter(|it| f64::from(it.confidence) >= min_confidence);
        for mention in likely {
            let written = &found.matches[mention.found];
            let referent = &found.referents[found.names[mention.name].best];
            each(NamedPlace::new(referent, written.crossed, &written.span, mention.confidence));
        }
    }

    /// What the model knows of a place from one of its answers. A model that was saved before 0.3 knows
    /// only the name.
    pub fn details(&self, place: &NamedPlace) -> PlaceDetails<'_> {
        let Some(table) = self.0.places.as_ref().map(|places| places.view()) else {
            return PlaceDetails::default();
        };
        let [_, country, state, _] =
            table.lineage(place.number).map(|division| division.map(u32::from));
        let id = table.record(place.number).map(|record| record.geonames_id);
        PlaceDetails {
            name: self.name_of(place),
            country: country.and_then(|country| table.code(country)),
            state: state.map(|state| table.name(state)),
            state_code: state.and_then(|state| table.code(state)),
            geonames_id: id.filter(|&id| id != 0 && place.crossed.is_none()),
        }
    }

    /// The [name](PlaceDetails::name) of a place from one of this model's answers.
    pub fn name_of(&self, place: &NamedPlace) -> Cow<'_, str> {
        let name = |number| self.0.places.as_ref().map_or("", |places| places.view().name(number));
        let own = name(place.number);
        place.crossed.map_or(own.into(), |other| format!("{own} & {}", name(other)).into())
    }

    /// The model for posts that are known to be from within `bounds`. Its answers and posteriors lie
    /// there, and its default limit is that of the part. It shares this model's file, which is what
    /// it saves. Narrowing a model again keeps what lies in both boxes.
    ///
    /// # Errors
    /// If none of the model's region is within `bounds`.
    pub fn within(&self, bounds: Bounds) -> Result<Self> {
        let both = self.0.within.map_or(Some(bounds), |earlier| earlier.intersection(bounds));
        let whole = open_locator(self.0.file.clone())?;
        let part = both.and_then(|both| narrow(whole, both));
        Ok(Self(Arc::new(part.ok_or_else(|| self.holds_no_cell(bounds))?)))
    }

    /// The refusal of a box with nothing in it, which most likely has its numbers in another order.
    pub(crate) fn holds_no_cell(&self, bounds: Bounds) -> Error {
        let region = self.0.within.unwrap_or(self.info().region);
        let reason = format!(
            "{bounds} holds no cell; as west,south,east,north, the model's region is {region}"
        );
        Error::invalid("bounds", reason)
    }

    /// Locates posts whose positions are known, and measures the errors. For figures that hold for
    /// new authors, use authors that the model was not trained on. Posts at exactly 0,0 have no
    /// position, and are left out.
    ///
    /// ```
    /// # use geolect::{GridModel, LatLon, Post};
    /// # let posts: Vec<Post> = (0..80).map(|n| Post {
    /// #     text: ["fog on the bridge", "gulls at the pier"][n % 2].into(),
    /// #     location: LatLon::new(37.80 + 0.02 * (n % 2) as f64, -122.45).unwrap(),
    /// #     author: Some(n.to_string()),
    /// # }).collect();
    /// let (training, test) = posts.split_at(60);
    /// let evaluation = GridModel::trainer().train(training)?.evaluate(test)?;
    /// assert!(evaluation.all().mean_km() < evaluation.constant().mean_km());
    /// # Ok::<(), geolect::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLittleData`] if that leaves no post.
    pub fn evaluate(
        &self,
        posts: impl IntoIterator<Item = impl Borrow<Post>>,
    ) -> Result<Evaluation> {
        Evaluation::new(&self.0, posts)
    }

    /// For each cell, up to five terms that mark it out, best first. Three or more authors used each
    /// word or pair of words. Pairs that overlap are joined, as in `south street seaport`. Among
    /// several regions, the terms that mark one out come first in its busiest cell.
    pub fn local_terms(&self) -> Vec<Vec<String>> {
        labels::local_terms(&self.0)
    }

    /// For each cell, its most local term that says enough of place to find one's way by.
    pub fn landmarks(&self) -> Vec<Option<String>> {
        labels::landmarks(&self.0)
    }

    /// Up to `most` of the places that `suits` takes, with their names, the best known first.
    #[cfg(feature = "svg")]
    pub(crate) fn famous_places(
        &self,
        suits: &dyn Fn(&crate::names::table::Record) -> bool,
        most: usize,
    ) -> Vec<(&str, crate::names::table::Record)> {
        let Some(places) = &self.0.places else { return Vec::new() };
        let table = places.view();
        let mut found: Vec<_> = (0..).zip(table.records()).filter(|it| suits(&it.1)).collect();
        found.sort_by(|a, b| b.1.prominence().total_cmp(&a.1.prominence()));
        found.into_iter().take(most).map(|(number, record)| (table.name(number), record)).collect()
    }
}

impl fmt::Debug for GridModel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("GridModel").field("info", self.info()).finish_non_exhaustive()
    }
}
