//! What the ranker knows of a candidate, and the weights that turn that into a confidence.

use crate::learn::{Features, features, logistic};

/// Further ahead of none than this, in nats, a candidate has only the other candidates to beat.
const CLEAR_OF_NONE: f32 = 4.0;

features! {
    /// What tells whether a tag translates a name. Most run from 0 to 1.
    RankerFeatures {
        /// The share of the name's owners who used the candidate with it, less the share of all who did.
        owner_share,
        /// The same for photos.
        photo_share,
        /// The logarithm of the owners who used both, less for a tag that many others use too.
        owners,
        /// Of the owners who used either, the share who used both. It is low until there are several.
        agreement,

        /// The two were typed one after the other.
        adjacent,
        /// How much less far the candidate's photos spread than the name's.
        narrower,
        /// Between the centres of their photos, in units of the name's spread.
        distance,

        /// These and the next few come from `Likeness`.
        of_name,
        of_candidate,
        /// The product of the two above.
        mutual,
        /// The same, times `fluency`.
        fluent_match,
        /// The candidate renders only a part of the name.
        partial,
        /// The same, where the part left out says what kind of place it is: "Himeji" for 姫路城.
        headless,
        /// It renders the name, and says more.
        padded,
        /// It is only a generic word of the name: "church" for Hofkirche.
        only_generic,
        /// The candidate is in another script, and sounds like the name.
        transliterated,

        /// It is in the same script and like the name, but does not look like the target language.
        respelt,
        /// It is a piece of the name, or the name with more added.
        excerpt,
        translated,
        shares_head,
        drops_head,
        adds_head,

        /// It looks like the target language, by its letter sequences and by its words.
        suitability,
        fluency,
        foreign_word,
        foreign_letter,
        /// How little shows that it is in the target language. English gold names do not have this, so
        /// the prior stands.
        other_language,
        /// It reads like a photo's title, with words that the name does not account for.
        caption,
        /// It looks less like the target language than the name does.
        less_suited,
        common_word,
        listed_name,
        place_like,
        /// It is a name of the hierarchy, and so in the map's language or a larger place's.
        local_name,
        digits_differ,
        longer,

        /// It translates a region above the name.
        barred,
        /// `owner_share`, for a name of the hierarchy.
        region_share,
        /// How much better another name on its photos accounts for it.
        rival_likeness,
        /// Another name on its photos accounts for it in full, and this one hardly does.
        taken,
        /// How much more closely another name shares its owners.
        rival_association,

        /// The rest score "none of these".
        none,
        /// The logarithm of the number of candidates.
        none_among_many,
        /// The name is in the target's script.
        none_in_same_script,
        /// The name says what kind of place it is, so a translation would be recognised.
        none_for_place_like,
        /// The name is made of the target language's words already.
        none_for_fluent,
    }
}

features! {
    /// How far a candidate's score leads, in log odds.
    Margins {
        bias,
        /// Against all other answers together.
        over_others,
        over_none,
    }
}

impl Margins {
    /// Those of each candidate.
    pub fn of(scores: &[f32], none: f32) -> impl Iterator<Item = Self> {
        let top = scores.iter().copied().fold(none, f32::max);
        let odds = move |score: &f32| f64::from(score - top).exp();
        let total: f64 = scores.iter().chain([&none]).map(odds).sum();
        scores.iter().map(move |score| Self {
            bias: 1.0,
            over_others: score - top - (total - odds(score)).max(f64::EPSILON).ln() as f32,
            over_none: (score - none).min(CLEAR_OF_NONE),
        })
    }
}

/// What the ranker has learnt.
#[derive(Clone, Copy)]
pub struct RankerWeights {
    /// They give the score of a candidate, or of none.
    pub features: RankerFeatures,
    /// They give a candidate's confidence.
    pub margins: Margins,
}

impl RankerWeights {
    /// The weights that geolect ships with.
    pub(crate) fn fitted() -> Self {
        let features = Features::parse(include_str!("../../../data/translator/ranker.txt"));
        let margins =
            Features::parse(include_str!("../../../data/translator/ranker_confidence.txt"));
        let (features, margins) = features.zip(margins).expect("the files have each weight");
        Self { features, margins }
    }

    /// A softmax of the scores would be too modest, since a place often has several right names that
    /// share its probability. So a confidence is a logistic function of the margins.
    pub fn confidences(&self, scores: &[f32], none: f32) -> impl Iterator<Item = f32> {
        Margins::of(scores, none).map(|margins| logistic(margins.dot(&self.margins)))
    }
}
