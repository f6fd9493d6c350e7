//! The places that a text may be about, each with its probability.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::{
    Network, crossing,
    features::Context,
    matches::Matches,
    pool::{self, Pool},
    qualifier, search,
};
use crate::{
    LatLon,
    names::place_table::{PlaceTable, Record, Side, Tokens, tokenise},
};

pub(crate) const MAX_CANDIDATES: usize = 12;

/// It has room for a crossing too, so it never allocates.
pub(crate) type Candidates = SmallVec<[Candidate; MAX_CANDIDATES + 1]>;

/// A name in a text, and one place that has it.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    /// The place's number in the table.
    pub place: u32,
    /// For a crossing, the other street. The record is then the crossing's.
    pub crossed: Option<u32>,
    pub record: Record,
    pub extent_km: f32,
    /// The same for every spelling of the name.
    pub name_key: u64,
    /// The name's bytes in the text.
    pub span: Range<usize>,
    /// Only refitting needs them, and they are most of its size.
    #[cfg(feature = "maintenance")]
    pub features: [f32; super::FEATURES],
    /// The log odds that the text is about this place, against its being about none.
    pub score: f32,
    pub probability: f32,
    /// Whether the text says where the place is, as in "Paris, Texas".
    pub is_qualified: bool,
    /// Half of the posts that are about the place are within this distance of it.
    pub scale_km: f32,
}

impl Candidate {
    pub fn position(&self) -> LatLon {
        self.record.position()
    }

    pub fn is_outside(&self) -> bool {
        self.record.side == Side::Outside
    }
}

/// Replaces `candidates` with those of `text`.
pub(super) fn weigh(
    table: &PlaceTable<&[u8]>,
    network: &Network,
    text: &str,
    candidates: &mut Candidates,
) {
    candidates.clear();
    let (mut tokens, mut matches, mut pool) = (Tokens::new(), Matches::new(), Pool::new());
    let style = tokenise(text, &mut tokens);

    search::find(table, text, &tokens, style.tongue, &mut matches);
    if matches.is_empty() {
        return;
    }
    pool::fill(table, &matches, &mut pool);
    let context = Context::new(&tokens, style, table.region_km.max(1.0).ln());
    for pair in &pool {
        let found = &matches[pair.name];
        let features = context.features(found, pair);
        let output = dispatch!(Level::new(), simd => network.output(simd, &features));
        candidates.push(Candidate {
            place: pair.entry.place(),
            crossed: None,
            record: pair.record,
            extent_km: pair.extent_km,
            name_key: found.name.key(),
            span: found.span.clone(),
            #[cfg(feature = "maintenance")]
            features,
            score: output.score,
            probability: 0.0,
            is_qualified: false,
            scale_km: pair.extent_km * output.ln_factor().exp(),
        });
    }
    qualifier::settle(&tokens, &matches, &pool, candidates);
    if table.has_crossings() {
        candidates.extend(crossing::find(table, &matches, candidates));
    }
    normalise(candidates);
}

fn normalise(candidates: &mut [Candidate]) {
    /// Odds past e⁴⁰ are certainty, and their sum stays finite.
    const MAX_SCORE: f32 = 40.0;
    let mut total = 1.0;
    for candidate in candidates.iter_mut() {
        candidate.probability = candidate.score.min(MAX_SCORE).exp();
        total += candidate.probability;
    }
    candidates.iter_mut().for_each(|candidate| candidate.probability /= total);
}
