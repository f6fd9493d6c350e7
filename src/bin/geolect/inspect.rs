use std::path::PathBuf;

use clap::Args;
use geolect::{
    BigramOptions, Bounds, GridModel, HeldOutError, Method, ModelKind, RegionInfo, Settings,
    io::facts,
};

use crate::{
    facts::{Facts, FormatArgs, km, size},
    failure::Result,
    model::{self, AnyModel},
    output::print,
    translate,
};

/// Describe a model: its kind, region, settings, sizes and estimated error
///
/// It also checks the whole file, so it fails on a damaged one.
#[derive(Args)]
pub struct InspectCommand {
    /// A model from `geolect train` or `geolect mine`, or `world` for the built-in one
    model: PathBuf,
    #[command(flatten)]
    format: FormatArgs,
}

impl InspectCommand {
    pub fn run(self) -> Result {
        let model = model::any(&self.model)?;
        let (kind, bytes) = match &model {
            AnyModel::Locator(model) => (ModelKind::Locator, model.as_bytes()),
            AnyModel::Translator(translator) => (ModelKind::Translator, translator.as_bytes()),
        };
        let mut shown = Facts::default();
        shown.add("kind", kind).add("format version", geolect::format_version_of(bytes)?);
        let json = match &model {
            AnyModel::Locator(model) => {
                shown.0.extend(training(model).0);
                facts::locator(model)
            }
            AnyModel::Translator(translator) => {
                translate::describe(translator, &mut shown);
                facts::translator(translator)
            }
        };
        print(self.format.choose(shown, json))
    }
}

/// What `train` reports too.
pub fn training(model: &GridModel) -> Facts {
    let (info, mut facts) = (model.info(), Facts::default());
    if !info.regions.is_empty() {
        facts.add("settings", options(&info.settings));
    }
    facts
        .add("region", extent(info.region))
        .add("places", info.places)
        .add("size", size(model.as_bytes().len()));
    if info.regions.is_empty() {
        facts.add("places a post", "at the place that it is about, if that is likely enough");
        return facts;
    }
    facts
        .add("posts", format_args!("{} by {} authors", info.posts, info.authors))
        .add("posts dropped", info.dropped)
        .add("cells", info.regions.iter().map(|region| region.cells.len()).sum::<usize>())
        .add("terms", info.terms);
    if let [only] = &info.regions[..] {
        let limit = km(only.max_error_km);
        facts.add("places a post", format_args!("if its expected error is at most {limit}"));
    } else {
        let rule =
            "if its region is 90% sure, and its expected error is within that region's limit";
        facts.add("places a post", rule);
        for (number, region) in (1..).zip(&info.regions) {
            let RegionInfo { bounds, posts, authors, cells, max_error_km, .. } = region;
            let (extent, cells, limit) = (extent(*bounds), cells.len(), km(*max_error_km));
            let sizes = format!("{posts} posts by {authors} authors, {cells} cells, limit {limit}");
            facts.add(format_args!("region {number}"), format_args!("{extent}: {sizes}"));
        }
    }
    if let Some(HeldOutError { mean_km, median_km, constant_mean_km, .. }) = info.held_out {
        let [mean, median, constant] = [mean_km, median_km, constant_mean_km].map(km);
        let errors = format!("mean {mean}, median {median} (constant guess: mean {constant})");
        facts.add("held-out error", errors);
    } else {
        let radius = "spans the whole region, as under ten authors are too few to calibrate it";
        facts.add("held-out error", "unknown: under ten authors could be held out");
        facts.add("radius", radius);
    }
    if info.authors_inferred {
        facts.add("authors", "inferred, so this error and the radius may be too hopeful; give an author column if you can");
    }
    facts
}

fn extent(bounds: Bounds) -> String {
    let (south, north, west, east) = (bounds.south(), bounds.north(), bounds.west(), bounds.east());
    format!("latitude {south:.2} to {north:.2}, longitude {west:.2} to {east:.2}")
}

/// The settings as the options of `train` that give them.
fn options(settings: &Settings) -> String {
    let switch = |is_on: bool, name: &str| is_on.then(|| format!("--{name}"));
    let method = match settings.method {
        Method::Bigram(bigram) => vec![
            Some(format!("--method bigram --grid {}", bigram.grid)),
            bigram.alpha.map(|alpha| format!("--alpha {alpha}")),
            bigram.diameter.map(|diameter| format!("--diameter {diameter}")),
            Some(format!("--language-model {}", bigram.language_model)),
            (bigram.lambda != BigramOptions::default().lambda)
                .then(|| format!("--lambda {}", bigram.lambda)),
            bigram.stopwords.map(|words| format!("--stopwords {words}")),
            switch(bigram.english_only, "english-only"),
            switch(!bigram.misc, "no-misc"),
            switch(bigram.keep_hashtags, "keep-hashtags"),
            switch(bigram.keep_mentions, "keep-mentions"),
            switch(bigram.keep_links, "keep-links"),
            switch(bigram.keep_punctuation, "keep-punctuation"),
        ],
        _ => vec![Some(format!("--method adaptive --cells {}", settings.cells))],
    };
    let others = [
        Some(format!("--min-authors {}", settings.min_authors)),
        switch(!settings.atlas && settings.method == Method::Adaptive, "no-atlas"),
        switch(settings.anonymous, "anonymous"),
        switch(settings.keep_rare_mentions, "keep-rare-mentions"),
        settings.bounds.map(|bounds| format!("--bounds {bounds}")),
        settings.max_size.map(|bytes| format!("--max-size {bytes}")),
    ];
    method.into_iter().chain(others).flatten().collect::<Vec<_>>().join(" ")
}
