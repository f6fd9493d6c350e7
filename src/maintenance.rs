//! What the programs in `tools/` need. It may change in any release.

use std::ops::Range;

use crate::{
    Bounds, GridModel, LatLon, ModelInfo, PlaceKind, Result, Settings,
    names::{Case, Token, atlas},
    places::{
        Findings, Mention, MentionGroup, NameMatch, PlaceFinder, Referent,
        matching::find_matches,
        resolver::{confidence_features, referent_features, unknown_features},
        subject::subject_features,
    },
    text::{Rules, Words},
};

pub use crate::{
    learn::{Choices, Features},
    locate::train::start::StartWeights,
    names::{
        Key,
        atlas::{AtlasName, LANGUAGES, write::AtlasRow},
        table::NameForm,
    },
    places::{
        PlaceWeights,
        affixes::Affixes,
        recogniser::{self, Recogniser},
        resolver::{ConfidenceFeatures, ReferentFeatures},
        subject::SubjectFeatures,
        usage::{Usage, WordUsage},
    },
    random::Random,
    translate::refit as translator,
};

/// The bytes of `data/atlas.bin`.
///
/// # Errors
/// If the sections do not encode.
pub fn world_file(rows: &[AtlasRow<'_>]) -> Result<Vec<u8>> {
    let info = ModelInfo::without_posts(Settings::default(), Bounds::GLOBE);
    Ok(info.encode(atlas::write::sections(rows))?.bytes().to_vec())
}

/// A place in the atlas, or one that a name may mean.
#[derive(Clone, Debug)]
pub struct ProbedPlace {
    /// Its number in its table.
    pub number: u32,
    /// Its number in GeoNames, or 0.
    pub geonames_id: u32,
    /// What it is.
    pub kind: PlaceKind,
    /// Where it is.
    pub position: LatLon,
    /// Its radius.
    pub extent_km: f32,
    /// That of an answer that rests on it.
    pub radius_km: f32,
    /// About 13 for a small town, and over 20 for a capital.
    pub prominence: f32,
    /// The numbers of its continent, country, state and county.
    pub lineage: [Option<u16>; 4],
}

impl From<&Referent> for ProbedPlace {
    fn from(&Referent { entry, record, extent_km, lineage, .. }: &Referent) -> Self {
        let (position, prominence) = (record.position(), record.prominence());
        Self {
            number: entry.place(),
            geonames_id: record.geonames_id,
            kind: record.kind,
            position,
            extent_km,
            radius_km: crate::places::radius_km(extent_km),
            prominence,
            lineage,
        }
    }
}

/// Each of the atlas's places in order, with its English name, its code and its other names.
pub fn atlas_places()
-> impl Iterator<Item = (ProbedPlace, &'static str, Option<&'static str>, Vec<AtlasName<'static>>)>
{
    atlas::Atlas::get().into_iter().flat_map(atlas::Atlas::places).map(|place| {
        let entry = crate::names::table::NameEntry::new(
            place.id,
            NameForm::Main,
            crate::names::table::NameShape::Words,
        );
        let referent = Referent::new(entry, place.record, place.lineage(), None);
        ((&referent).into(), place.name(), place.code(), place.names().collect())
    })
}

/// Each word of a text: its bytes, whether it has a capital, and whether it starts a sentence.
pub fn words(text: &str) -> Vec<(Range<usize>, bool, bool)> {
    let mut tokens = Vec::new();
    Token::read_name(text, &mut tokens);
    let words = tokens.iter().filter(|token| token.case != Case::Digits);
    words
        .map(|it| (it.start..it.end, it.is_capitalised(), it.gap >= crate::names::Gap::Stop))
        .collect()
}

/// A model's place finder under other weights, with each of its steps laid open.
pub struct Probe<'a> {
    finder: PlaceFinder<'a>,
    found: Findings,
}

/// A run of words that is a name.
#[allow(missing_docs, reason = "the fields are those of a match and its likeliest place")]
pub struct ProbedMatch {
    pub span: Range<usize>,
    pub kind: PlaceKind,
    pub is_local: bool,
    pub is_adjective: bool,
    pub name: u64,
    pub affix: Option<u64>,
    pub in_hashtag: bool,
    pub prominence: f32,
    /// The row of each of its features.
    pub rows: [u16; recogniser::FEATURES],
}

/// A match that the recogniser kept.
pub struct ProbedMention {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// Which of [`Probe::names`] it has.
    pub name: usize,
    /// What its confidence is made from.
    pub features: ConfidenceFeatures,
}

/// The mentions that mean one place.
pub struct ProbedName {
    /// The places that it may mean.
    pub referents: Vec<(ProbedPlace, ReferentFeatures)>,
    /// What is seen of its meaning a place that the model lacks.
    pub unknown: ReferentFeatures,
    /// The likeliest of its referents.
    pub best: usize,
    /// What is seen of its being the text's subject, if it can be.
    pub subject: Option<SubjectFeatures>,
}

impl<'a> Probe<'a> {
    /// `None` if the model has no places.
    pub fn new(model: &'a GridModel, weights: &'a PlaceWeights<'a>) -> Option<Self> {
        Some(Self { finder: model.0.finder_with(weights)?, found: Findings::default() })
    }

    /// Each run of a text's words that is a name.
    pub fn matches(&mut self, text: &str) -> Vec<ProbedMatch> {
        find_matches(&self.finder, text, &Words::of(Rules::CURRENT, text), &mut self.found);
        let probed = |(at, own): (usize, &NameMatch)| ProbedMatch {
            span: own.span.clone(),
            kind: own.record.kind,
            is_local: own.record.is_local,
            is_adjective: own.entry.form() == NameForm::Adjective,
            name: own.name.key(),
            affix: (own.affix.len() > 0).then(|| own.affix.key()),
            in_hashtag: self.found.tokens[own.tokens.start].in_hashtag,
            prominence: own.record.prominence(),
            rows: recogniser::feature_rows(&self.finder, &self.found, at),
        };
        self.found.matches.iter().enumerate().map(probed).collect()
    }

    /// Runs every step on a text.
    pub fn mentions(&mut self, text: &str) -> Vec<ProbedMention> {
        self.finder.find(text, &Words::of(Rules::CURRENT, text), &mut self.found);
        let probed = |(at, mention): (usize, &Mention)| ProbedMention {
            span: self.found.matches[mention.found].span.clone(),
            name: mention.name,
            features: confidence_features(&self.found, at),
        };
        self.found.mentions.iter().enumerate().map(probed).collect()
    }

    /// The names of the last text whose [mentions](Self::mentions) were found.
    pub fn names(&self) -> Vec<ProbedName> {
        let (finder, found) = (&self.finder, &self.found);
        let probed = |(name, own): (usize, &MentionGroup)| ProbedName {
            referents: own
                .referents
                .clone()
                .map(|at| {
                    ((&found.referents[at]).into(), referent_features(finder, found, name, at))
                })
                .collect(),
            unknown: unknown_features(found, name),
            best: own.best - own.referents.start,
            subject: subject_features(found, name),
        };
        found.names.iter().enumerate().map(probed).collect()
    }
}
