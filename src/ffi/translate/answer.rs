use crate::{
    Answer, AnswerStatus, Candidate, Source,
    ffi::{geolect_status::*, *},
};

/// Where a translation comes from.
#[repr(C)]
pub enum geolect_source {
    /// A gazetteer, or a name that the map already has.
    GEOLECT_SOURCE_GAZETTEER = 0,
    /// The photos' tags.
    GEOLECT_SOURCE_PHOTOS = 1,
    /// The name itself, which is bilingual.
    GEOLECT_SOURCE_NAME = 2,
    /// The built-in atlas of countries, states and towns.
    GEOLECT_SOURCE_ATLAS = 3,
    /// A spelling made by rule, and in the style of the names that are known.
    GEOLECT_SOURCE_COMPOSED = 4,
}

/// A possible translation.
#[repr(C)]
pub struct geolect_candidate {
    /// The best-written form seen.
    pub text: geolect_text<'static>,
    /// The probability that it is right. The paper's method and the sound baseline give NaN.
    pub confidence: f64,
    /// What the method ranks by.
    pub score: f64,
    /// From the centre of the name's photos to that of the candidate's, or NaN.
    pub distance_km: f64,
    /// The photos tagged with both the name and the candidate.
    pub photos: u32,
    /// The people who took those photos.
    pub owners: u32,
    /// Where it comes from.
    pub source: geolect_source,
}

/// The answer for one name. A record, which you free with `geolect_answer_free` unless it is part
/// of another record.
#[repr(C)]
pub struct geolect_answer {
    /// Private.
    storage: Box<geolect_storage>,
    /// `GEOLECT_OK`, `GEOLECT_UNKNOWN_NAME`, `GEOLECT_NO_CANDIDATE`, `GEOLECT_TOO_UNCERTAIN` or
    /// `GEOLECT_SAME_NAME`.
    pub status: geolect_status,
    /// The first candidate's text if the status is `GEOLECT_OK`, and otherwise empty.
    pub translation: geolect_text<'static>,
    /// The best candidate, even if it is too uncertain to use, and then the runners-up.
    pub candidates: *const geolect_candidate,
    /// The number of `candidates`.
    pub candidate_count: usize,
}

impl From<Answer> for geolect_answer {
    fn from(answer: Answer) -> Self {
        let status = match answer.status {
            AnswerStatus::Ok => GEOLECT_OK,
            AnswerStatus::UnknownName => GEOLECT_UNKNOWN_NAME,
            AnswerStatus::NoCandidate => GEOLECT_NO_CANDIDATE,
            AnswerStatus::TooUncertain => GEOLECT_TOO_UNCERTAIN,
            AnswerStatus::SameName => GEOLECT_SAME_NAME,
        };
        let mut storage = Box::<geolect_storage>::default();
        let mut best = None;
        let ranked = answer.best.into_iter().chain(answer.runners_up);
        let (candidates, candidate_count) = storage.list(ranked, |storage, found| {
            let candidate = geolect_candidate::new(storage, found);
            best.get_or_insert(candidate.text);
            candidate
        });
        let translation = best.filter(|_| status == GEOLECT_OK);
        let translation = translation.unwrap_or(geolect_text::stored("\0"));
        Self { storage, status, translation, candidates, candidate_count }
    }
}

impl geolect_candidate {
    pub(super) fn new(storage: &mut geolect_storage, candidate: Candidate) -> Self {
        Self {
            text: storage.text(candidate.text),
            confidence: candidate.confidence.unwrap_or(f64::NAN),
            score: candidate.score,
            distance_km: candidate.evidence.distance_km.unwrap_or(f64::NAN),
            photos: candidate.evidence.photos,
            owners: candidate.evidence.owners,
            source: candidate.source.into(),
        }
    }
}

impl From<Source> for geolect_source {
    fn from(source: Source) -> Self {
        match source {
            Source::Gazetteer => Self::GEOLECT_SOURCE_GAZETTEER,
            Source::Photos => Self::GEOLECT_SOURCE_PHOTOS,
            Source::Name => Self::GEOLECT_SOURCE_NAME,
            Source::Atlas => Self::GEOLECT_SOURCE_ATLAS,
            Source::Composed => Self::GEOLECT_SOURCE_COMPOSED,
        }
    }
}
