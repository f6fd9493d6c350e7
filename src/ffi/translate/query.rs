//! Names, and the calls that answer them.

use std::ptr;

use crate::{
    Answer, AnswerStatus, Candidate, GazetteerEntry, LatLon, PlaceName, Source,
    ffi::{geolect_status::*, *},
};

/// A name on a map. Zero the rest if you know only the name.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_place<'a> {
    /// The name, in the map's language.
    pub name: geolect_text<'a>,
    /// Where the place is, which tells it from its namesakes.
    pub location: geolect_lat_lon,
    /// Whether `location` is known.
    pub has_location: bool,
}

impl<'a> geolect_place<'a> {
    pub(super) fn parts(&self) -> Checked<(&'a str, Option<LatLon>)> {
        let location = self.has_location.then_some(&self.location);
        Ok((self.name.get("name")?, geolect_lat_lon::optional(location)?))
    }

    pub(super) fn get(&self) -> Checked<PlaceName> {
        self.parts().map(|(name, location)| PlaceName { name: name.to_owned(), location })
    }
}

/// A translation that is already known, and so wins over anything mined.
#[repr(C)]
pub struct geolect_gazetteer_entry<'a> {
    /// The name. With a position, the entry does not apply to distant namesakes.
    pub place: geolect_place<'a>,
    /// The language of `translation`, as a BCP 47 tag such as "en" or "zh-Hant".
    pub language: geolect_text<'a>,
    /// The name in `language`.
    pub translation: geolect_text<'a>,
}

impl geolect_gazetteer_entry<'_> {
    pub(super) fn get(&self) -> Checked<GazetteerEntry> {
        let PlaceName { name, location } = self.place.get()?;
        Ok(GazetteerEntry {
            name,
            language: self.language.get("language")?.parse()?,
            translation: self.translation.get("translation")?.to_owned(),
            location,
        })
    }
}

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

/// A name found among the tags, with its translation.
#[repr(C)]
pub struct geolect_found_name {
    /// The name in its best-written form, and the centre of its photos.
    pub place: geolect_place<'static>,
    /// How far its photos lie from that centre, or NaN. It is small for a landmark, and large for a
    /// word such as "cat".
    pub spread_km: f64,
    /// Its answer, whose status is `GEOLECT_OK`.
    pub answer: *const geolect_answer,
}

/// All that a target is sure of. A record, which you free with `geolect_found_names_free`.
#[repr(C)]
pub struct geolect_found_names {
    /// Private.
    storage: Box<geolect_storage>,
    /// The most photographed first.
    pub names: *const geolect_found_name,
    /// The number of `names`.
    pub name_count: usize,
}

/// Creates an answer, and returns its own status.
pub(super) fn create_answer(
    out: Option<&mut *mut geolect_answer>,
    error: Option<&mut *mut geolect_error>,
    translate: impl FnOnce() -> Checked<Answer>,
) -> geolect_status {
    let mut answered = GEOLECT_OK;
    let status = create(out, error, || {
        let answer = geolect_answer::from(translate()?);
        answered = answer.status;
        Ok(answer)
    });
    if status == GEOLECT_OK { answered } else { status }
}

/// All the candidates for a name. A record, which you free with `geolect_ranking_free`.
#[repr(C)]
pub struct geolect_ranking {
    /// Private.
    storage: Box<geolect_storage>,
    /// Best first.
    pub candidates: *const geolect_candidate,
    /// The number of `candidates`.
    pub candidate_count: usize,
}

exports!(
    /// Lists every name among the tags that gets an answer, so that places missing from a map turn up.
    fn geolect_target_confident_pairs(
        target: &geolect_target,
        threads: usize,
    ) -> Created<geolect_found_names> {
        let found = target.0.confident_pairs(threads)?;
        let mut storage = Box::<geolect_storage>::default();
        let (names, name_count) = storage.list(found, |storage, found| geolect_found_name {
            place: geolect_place {
                name: storage.text(found.name),
                location: found.location.map(Into::into).unwrap_or_default(),
                has_location: found.location.is_some(),
            },
            spread_km: found.spread_km.unwrap_or(f64::NAN),
            answer: storage.one(Some(found.answer.into())),
        });
        Ok(geolect_found_names { storage, names, name_count })
    }

    /// Frees a list of names, with their answers.
    fn geolect_found_names_free(names: Box<geolect_found_names>);

    /// Makes a small translator with only this target's confident pairs and gazetteer, for shipping in
    /// an app. It has no runners-up, and any other name is unknown to it.
    fn geolect_target_cut_down(
        target: &geolect_target,
        threads: usize,
    ) -> Created<geolect_tag_translator> {
        Ok(target.0.cut_down(threads)?.into())
    }

    /// Translates a name. `location` may be NULL; given one, the photos of namesakes are left out.
    ///
    /// It returns the answer's own status. So there is an answer to free for any status that is not a
    /// failure.
    fn geolect_target_translate(
        target: Option<&geolect_target>,
        name: geolect_text<'_>,
        location: Option<&geolect_lat_lon>,
        out: Option<&mut *mut geolect_answer>,
        error: Option<&mut *mut geolect_error>,
    ) -> geolect_status {
        create_answer(out, error, || {
            let (target, name) = (required(target, "target")?, name.get("name")?);
            Ok(target.0.translate_at(name, geolect_lat_lon::optional(location)?))
        })
    }

    /// Translates `count` names, and writes an answer and a status for each. Free each answer. A place
    /// that is invalid gets NULL and a failure as its own status, and does not fail the call. If the
    /// call fails, neither array is written.
    unsafe fn geolect_target_translate_batch(
        target: &geolect_target,
        places: *const geolect_place<'_>,
        count: usize,
        threads: usize,
        answers: *mut *mut geolect_answer,
        statuses: *mut geolect_status,
    ) -> Checked<()> {
        // SAFETY: the caller passes three separate arrays of `count`.
        let (places, answers, statuses) = unsafe {
            let places = array(places, count, "places")?;
            (places, room(answers, count, "answers")?, room(statuses, count, "statuses")?)
        };
        let (names, faults): (Vec<_>, Vec<_>) = (places.iter())
            .map(|place| match place.get() {
                Ok(name) => (name, None),
                Err(failure) => (Default::default(), Some(failure.status())),
            })
            .unzip();
        for (index, answer) in target.0.translate_batch(&names, threads)?.into_iter().enumerate() {
            let answer = Box::<geolect_answer>::new(answer.into());
            statuses[index].write(faults[index].unwrap_or(answer.status));
            answers[index].write(match faults[index] {
                None => Box::into_raw(answer),
                Some(_) => ptr::null_mut(),
            });
        }
        Ok(())
    }

    /// Frees an answer, with its candidates.
    fn geolect_answer_free(answer: Box<geolect_answer>);

    /// Lists every candidate that the method rates, however unlikely. `location` may be NULL.
    fn geolect_target_candidates(
        target: &geolect_target,
        name: geolect_text<'_>,
        location: Option<&geolect_lat_lon>,
    ) -> Created<geolect_ranking> {
        let name = name.get("name")?;
        let ranked = target.0.candidates(name, geolect_lat_lon::optional(location)?);
        let mut storage = Box::<geolect_storage>::default();
        let (candidates, candidate_count) = storage.list(ranked, geolect_candidate::new);
        Ok(geolect_ranking { storage, candidates, candidate_count })
    }

    /// Frees a ranking, with its candidates.
    fn geolect_ranking_free(ranking: Box<geolect_ranking>);
);
