//! Fits the shipped weights. It is public only for `tools/place_weights`, and may change in any release.

use super::{
    Candidate, Candidates, Examples, FEATURES, Network, PlaceSources, Places, Schedule,
    features::CUE, world_sections,
};
use crate::{
    Error, Gazetteer, LatLon, ModelKind, PlaceKind, Result,
    format::{ModelFile, Sections},
    names::{
        atlas::{Atlas, AtlasPlace},
        place_table::Tongue,
    },
};

/// A table of places, as a model would have it.
pub struct Table {
    file: ModelFile,
    places: Places,
}

/// The answer for one text.
pub struct Found {
    /// The place's name.
    pub name: String,
    /// Where it is.
    pub position: LatLon,
    /// The radius around it.
    pub radius_km: f64,
    /// The probability of it and of the places that agree.
    pub support: f32,
    /// Whether it would be given.
    pub is_sure: bool,
    /// Whether it is outside the region.
    pub is_outside: bool,
}

/// A place that is weighed for a text.
pub struct Named {
    /// Where it is.
    pub position: LatLon,
    /// Its name's bytes in the text.
    pub span: std::ops::Range<usize>,
    /// About 10 for a small town, and 20 for a capital.
    pub fame: f32,
    /// Whether a word such as "in" comes first.
    pub follows_cue: bool,
}

/// A set of weights.
pub struct Weights(Network);

/// The texts that weights are fitted on.
#[derive(Default)]
pub struct Lessons(Examples);

impl Table {
    /// The whole atlas.
    pub fn world() -> Result<Self> {
        Self::open(world_sections().unwrap_or_default())
    }

    /// A region's, from the atlas and perhaps a gazetteer.
    pub fn of_region(
        gazetteer: Option<&Gazetteer>,
        contains: &dyn Fn(LatLon) -> bool,
        samples: &[LatLon],
    ) -> Result<Self> {
        Self::open(
            PlaceSources { gazetteer, use_atlas: true, contains, samples, max_bytes: usize::MAX }
                .build()?,
        )
    }

    fn open(sections: Sections) -> Result<Self> {
        let file = ModelFile::encode(ModelKind::Locator, sections)?;
        let places =
            Places::open(&file)?.ok_or_else(|| Error::TooLittleData("no places".into()))?;
        Ok(Self { file, places })
    }

    /// Its size in a model.
    pub fn bytes(&self) -> usize {
        self.file.bytes().len()
    }

    /// Uses these weights in place of the shipped ones.
    pub fn set_weights(&mut self, weights: &Weights) {
        self.places.network = weights.0.clone();
    }

    /// `None` if the text has no name.
    pub fn answer(&self, text: &str) -> Option<Found> {
        let mut candidates = Candidates::new();
        self.places.weigh(self.file.bytes(), text, &mut candidates);
        let answer = self.places.answer(&candidates)?;
        let best = &candidates[answer.candidate];
        Some(Found {
            name: self.places.name(self.file.bytes(), best.place, best.crossed).into(),
            position: best.position(),
            radius_km: answer.radius_km,
            support: answer.support,
            is_sure: answer.is_sure(),
            is_outside: best.is_outside(),
        })
    }

    /// The places weighed for a text.
    pub fn candidates(&self, text: &str) -> Vec<Named> {
        let mut candidates = Candidates::new();
        self.places.weigh(self.file.bytes(), text, &mut candidates);
        let named = |candidate: Candidate| Named {
            position: candidate.position(),
            follows_cue: candidate.features[CUE] > 0.0,
            fame: candidate.record.fame(),
            span: candidate.span,
        };
        candidates.into_iter().map(named).collect()
    }
}

/// A town of the atlas.
pub struct Town {
    /// Its name.
    pub name: &'static str,
    /// Where it is.
    pub position: LatLon,
    /// As a [`Named`]'s.
    pub fame: f32,
    /// Whether its country speaks English.
    pub is_anglophone: bool,
    /// The English names and two-letter codes of its country and its state.
    pub parents: Vec<&'static str>,
}

/// Every town of the atlas.
pub fn towns() -> Vec<Town> {
    let Some(atlas) = Atlas::get() else { return Vec::new() };
    let names = |parent: AtlasPlace| {
        parent.names().map(|name| name.text).filter(|name| name.len() == 2).chain([parent.name()])
    };
    let town = |town: AtlasPlace| Town {
        name: town.name(),
        position: town.record.position(),
        fame: town.record.fame(),
        is_anglophone: town.record.tongue == Tongue::ENGLISH,
        parents: town.parents().filter_map(|id| atlas.place(id)).flat_map(names).collect(),
    };
    atlas.places().filter(|place| place.record.kind == PlaceKind::Town).map(town).collect()
}

impl Lessons {
    /// Adds a text, with its true position unless it is about no place. `background` is the density
    /// there, per km², of texts that name none.
    pub fn add(
        &mut self,
        table: &Table,
        text: &str,
        truth: Option<LatLon>,
        background: f32,
        weight: f64,
    ) {
        let mut candidates = Candidates::new();
        table.places.weigh(table.file.bytes(), text, &mut candidates);
        for candidate in candidates.iter().filter(|candidate| candidate.crossed.is_none()) {
            let distance_km =
                truth.map_or(f64::INFINITY, |truth| truth.distance_km(candidate.position()));
            self.0.push_candidate(candidate.features, distance_km as f32, candidate.extent_km);
        }
        self.0.end_post(background, weight);
    }

    /// Adds the texts of `other`.
    pub fn append(&mut self, other: &Self) {
        self.0.append(&other.0);
    }

    /// Fits weights from a random start.
    pub fn fit(&self, steps: usize, rate: f32, decay: f32) -> Weights {
        let mut network = Network::random(FEATURES, 0);
        network.fit(&self.0, Schedule { steps, posts_per_step: 256, rate, decay });
        Weights(network)
    }
}

impl Weights {
    /// As `data/place_weights.txt` holds them.
    pub fn to_text(&self) -> String {
        self.0.to_text()
    }
}
