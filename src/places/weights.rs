//! The fitted numbers of each step. `tools/places` refits them all.

use std::sync::LazyLock;

use super::{
    affixes::Affixes,
    recogniser::Recogniser,
    resolver::{ConfidenceFeatures, ReferentFeatures},
    subject::SubjectFeatures,
    usage::WordUsage,
};
use crate::learn::Features;

/// Everything that finding places has learned.
#[derive(Clone, Copy)]
pub struct PlaceWeights<'a> {
    /// How words are used, in lower case and with a capital.
    pub usage: WordUsage<'a>,
    /// The endings and prefixes that names take.
    pub affixes: Affixes<'a>,
    /// Whether a name is a place where it stands.
    pub recogniser: Recogniser<'a>,
    /// Which place of that name it is.
    pub resolver: ReferentFeatures,
    /// Whether both of those answers are right.
    pub confidence: ConfidenceFeatures,
    /// Which place the text is about.
    pub subject: SubjectFeatures,
}

impl PlaceWeights<'static> {
    pub(crate) fn built_in() -> &'static Self {
        static WEIGHTS: LazyLock<Option<PlaceWeights<'static>>> = LazyLock::new(|| {
            Some(PlaceWeights {
                usage: WordUsage::new(include_bytes!("../../data/places/words.bin"))?,
                affixes: Affixes(include_bytes!("../../data/places/affixes.bin")),
                recogniser: Recogniser::new(include_bytes!("../../data/places/recogniser.bin"))?,
                resolver: Features::parse(include_str!("../../data/places/resolver.txt"))?,
                confidence: Features::parse(include_str!("../../data/places/confidence.txt"))?,
                subject: Features::parse(include_str!("../../data/places/subject.txt"))?,
            })
        });
        WEIGHTS.as_ref().expect("the files in data/places have the sizes that the code expects")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_of_the_wrong_size_are_refused() {
        let text = PlaceWeights::built_in().resolver.to_text();
        assert!(ReferentFeatures::parse(&text).is_some());
        assert!(ReferentFeatures::parse(text.split_once('\n').unwrap().1).is_none());
        assert!(ReferentFeatures::parse(&(text + "extra 1\n")).is_none());
        assert!(Recogniser::new(&[0; 64]).is_none() && WordUsage::new(&[0; 48]).is_none());
    }
}
