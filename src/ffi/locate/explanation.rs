use super::query::status_and_estimate;
use crate::{TermKind, ffi::*};

/// The kinds of term that a post is split into.
#[repr(C)]
pub enum geolect_term_kind {
    /// A word, hashtag, mention or emoji, or one character of a script without spaces.
    GEOLECT_TERM_WORD = 0,
    /// Two words in a row.
    GEOLECT_TERM_PAIR = 1,
    /// The first characters of a longer word.
    GEOLECT_TERM_PREFIX = 2,
}

/// What one term did for an answer.
#[repr(C)]
pub struct geolect_term {
    /// The term, as folded from the post.
    pub text: geolect_text<'static>,
    /// What kind of term it is.
    pub kind: geolect_term_kind,
    /// How many times likelier the term makes the answer's cell. Below 1, it speaks for elsewhere.
    pub lift: f64,
    /// The centre of the cell that the term favours most.
    pub peak: geolect_lat_lon,
}

/// What one place did for an answer.
#[repr(C)]
pub struct geolect_place_evidence {
    /// The place, and where the text names it.
    pub place: geolect_named_place,
    /// Whether it lies outside the model's region.
    pub is_outside: bool,
    /// The probability that the text is about it.
    pub about: f64,
    /// Its share of the posterior. The words have what no place has.
    pub share: f64,
}

/// A post's answer and the terms and places behind it.
/// A record, which you free with `geolect_explanation_free`.
#[repr(C)]
pub struct geolect_explanation {
    /// Private.
    storage: Box<geolect_storage>,
    /// What `geolect_grid_model_locate` returns.
    pub status: geolect_status,
    /// What `geolect_grid_model_locate` writes.
    pub estimate: geolect_estimate,
    /// The terms that counted, from the strongest support for the answer down.
    pub terms: *const geolect_term,
    /// The number of `terms`.
    pub term_count: usize,
    /// The places that its words may name, the likeliest first.
    pub places: *const geolect_place_evidence,
    /// The number of `places`.
    pub place_count: usize,
}

exports!(
    /// Locates a post and says why. Whether it is placed is the record's status, not the call's.
    fn geolect_grid_model_explain(
        model: &geolect_grid_model,
        text: geolect_text<'_>,
    ) -> Created<geolect_explanation> {
        let model = &model.model;
        let explanation = model.explain(text.get("text")?);
        let (status, estimate) = status_and_estimate(explanation.answer);
        let mut storage = Box::<geolect_storage>::default();
        let (terms, term_count) = storage.list(explanation.terms, |storage, term| geolect_term {
            text: storage.text(term.text),
            kind: match term.kind {
                TermKind::Word => geolect_term_kind::GEOLECT_TERM_WORD,
                TermKind::Pair => geolect_term_kind::GEOLECT_TERM_PAIR,
                TermKind::Prefix => geolect_term_kind::GEOLECT_TERM_PREFIX,
            },
            lift: term.lift,
            peak: term.peak.into(),
        });
        let (places, place_count) =
            storage.list(explanation.places, |storage, evidence| geolect_place_evidence {
                place: geolect_named_place::new(storage, model, &evidence.place),
                is_outside: evidence.is_outside,
                about: evidence.about,
                share: evidence.share,
            });
        Ok(geolect_explanation {
            storage,
            status,
            estimate,
            terms,
            term_count,
            places,
            place_count,
        })
    }

    /// Frees an explanation, with its terms and places.
    fn geolect_explanation_free(explanation: Box<geolect_explanation>);
);
