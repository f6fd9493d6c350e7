//! What the ranker knows of a candidate.

#![allow(missing_docs)]

use std::ops::{Index, IndexMut};

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident $prior:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Feature { $($(#[$doc])* $name,)* }

        /// Each feature's name, and the weight expected of it before fitting. The fitted weight
        /// keeps that sign, so that a few hundred names do not teach what is only true of them.
        pub const FEATURES: &[(&str, i8)] = &[$((stringify!($name), $prior),)*];
    };
}

features! {
    /// The share of the name's owners who used the candidate with it, less the share of all who did.
    OwnerShare 1,
    /// The same for photos.
    PhotoShare 1,
    /// The logarithm of the owners who used both, less for a tag that many others use too.
    Owners 2,
    /// Of the owners who used either, the share who used both. It is low until there are several.
    Agreement 3,

    /// The two were typed one after the other.
    Adjacent 1,
    /// How much further the candidate's photos spread than the name's.
    Wider -1,
    Narrower -1,
    /// Between the centres of their photos, in units of the name's spread.
    Distance -1,

    /// These and the next few come from `Likeness`.
    OfName 1,
    OfCandidate 1,
    /// The product of the two above.
    Mutual 2,
    /// The same, times `Fluency`.
    FluentMatch 2,
    /// The candidate renders only a part of the name.
    Partial -4,
    /// The same, where the part left out says what kind of place it is: "Himeji" for 姫路城.
    Headless -3,
    /// It renders the name, and says more.
    Padded -1,
    /// It is only a generic word of the name: "church" for Hofkirche.
    OnlyGeneric -8,
    /// The candidate is in another script, and sounds like the name.
    Transliterated 1,

    /// It is in the same script and like the name, but does not look like the target language.
    Respelt -2,
    /// It is a piece of the name, or the name with more added.
    Excerpt -2,
    Translated 1,
    SharesHead 1,
    DropsHead -1,
    AddsHead -1,

    /// It looks like the target language, by its letter sequences and by its words.
    Suitability 1,
    Fluency 2,
    ForeignWord -4,
    ForeignLetter -1,
    /// How little shows that it is in the target language. English gold names do not have this, so
    /// the prior stands.
    OtherLanguage -16,
    /// It goes on as a title does, with words that the name does not account for.
    Caption -5,
    /// It looks less like the target language than the name does.
    LessSuited -3,
    CommonWord -2,
    ListedName 1,
    PlaceLike 1,
    /// It is a name of the hierarchy, and so in the map's language or a larger place's.
    LocalName -3,
    DigitsDiffer -1,
    Longer -1,
    Shorter -1,

    /// It translates a region above the name.
    Barred -3,
    /// It is another region's translation, and nothing in its spelling speaks for this name.
    OtherRegion -8,
    /// `OwnerShare`, for a name of the hierarchy.
    RegionShare 3,
    /// How much better another name on its photos accounts for it.
    RivalLikeness -2,
    /// Another name on its photos accounts for it in full, and this one hardly does.
    Taken -2,
    /// How much more closely another name shares its owners.
    RivalAssociation -1,

    /// The rest score "none of these".
    None 0,
    /// The logarithm of the number of candidates.
    NoneAmongMany 1,
    /// The name is in the target's script.
    NoneInSameScript 0,
    /// The name says what kind of place it is, so a translation would be recognised.
    NoneForPlaceLike 0,
    /// The name is made of the target language's words already.
    NoneForFluent 3,
}

#[derive(Clone, Copy, Debug)]
pub struct Features(pub [f32; FEATURES.len()]);

impl Features {
    pub fn with(values: impl IntoIterator<Item = (Feature, f32)>) -> Self {
        let mut features = Self([0.0; FEATURES.len()]);
        values.into_iter().for_each(|(feature, value)| features[feature] = value);
        features
    }

    pub fn dot(&self, other: &Self) -> f64 {
        self.0.iter().zip(other.0).map(|(a, b)| a * b).sum::<f32>().into()
    }
}

impl Index<Feature> for Features {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}
