use std::path::PathBuf;

use clap::Args;
use geolect::{
    BigramOptions, Bounds, GridModel, Method, ModelKind, RegionInfo, Settings, io::facts,
};

use crate::{
    facts::{Facts, FormatArgs, km, size},
    failure::Result,
    model::{self, Model},
    output::print,
    translate,
};

/// Describe a model: its kind, region, settings, sizes and estimated error
///
/// It also checks the whole file, so it fails on a damaged one.
#[derive(Args)]
pub struct Inspect {
    /// A model from `geolect train` or `geolect mine`, or `world` for the built-in one
    model: PathBuf,
    #[command(flatten)]
    format: FormatArgs,
}

impl Inspect {
    pub fn run(self) -> Result {
        let model = model::any(&self.model)?;
        let (kind, bytes) = match &model {
            Model::Locator(model) => (ModelKind::Locator, model.as_bytes()),
            Model::Translator(translator) => (ModelKind::Translator, translator.as_bytes()),
        };
        let mut shown = Facts::default();
        shown.add("kind", kind).add("format version", geolect::format_version_of(bytes)?);
        let json = match &model {
            Model::Locator(model) => {
                describe_locator(model, &mut shown);
                facts::locator(model)
            }
            Model::Translator(translator) => {
                translate::describe(translator, &mut shown);
                facts::translator(translator)
            }
        };
        print(self.format.choose(|| shown, || json))
    }
}

/// What `train` reports.
pub fn training(model: &GridModel) -> Facts {
    let mut facts = Facts::default();
    describe_locator(model, &mut facts);
    facts
}

fn describe_locator(model: &GridModel, facts: &mut Facts) {
    let info = model.info();
    if !info.regions.is_empty() {
        facts.add("settings", options(&info.settings).join(" "));
    }
    facts
        .add("region", extent(info.region))
        .add("places", info.places)
        .add("size", size(model.as_bytes().len()));
    if info.regions.is_empty() {
        facts.add("places a post", "at the place that it is about, if that is likely enough");
        return;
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
        facts.add(
            "places a post",
            "if its region is 90% sure, and its expected error is within that region's limit",
        );
        for (number, region) in (1..).zip(&info.regions) {
            let RegionInfo { bounds, posts, authors, cells, max_error_km, .. } = region;
            let (extent, cells, limit) = (extent(*bounds), cells.len(), km(*max_error_km));
            facts.add(
                format_args!("region {number}"),
                format_args!(
                    "{extent}: {posts} posts by {authors} authors, {cells} cells, limit {limit}"
                ),
            );
        }
    }
    match info.held_out {
        Some(error) => {
            let [mean, median, constant] =
                [error.mean_km, error.median_km, error.constant_mean_km].map(km);
            facts.add(
                "held-out error",
                format_args!("mean {mean}, median {median} (constant guess: mean {constant})"),
            )
        }
        None => facts.add("held-out error", "unknown: under ten authors could be held out").add(
            "radius",
            "spans the whole region, as under ten authors are too few to calibrate it",
        ),
    };
    if info.authors_inferred {
        facts.add("authors", "inferred, so this error and the radius may be too hopeful; give an author column if you can");
    }
}

fn extent(bounds: Bounds) -> String {
    let (south, north, west, east) = (bounds.south(), bounds.north(), bounds.west(), bounds.east());
    format!("latitude {south:.2} to {north:.2}, longitude {west:.2} to {east:.2}")
}

/// The settings as the options of `train` that give them.
fn options(settings: &Settings) -> Vec<String> {
    let mut options = match settings.method {
        Method::Bigram(bigram) => bigram_options(&bigram),
        _ => vec![format!("--method adaptive --cells {}", settings.cells)],
    };
    options.push(format!("--min-authors {}", settings.min_authors));
    options.extend(
        (!settings.atlas && settings.method == Method::Adaptive).then(|| "--no-atlas".to_owned()),
    );
    options.extend(settings.anonymous.then(|| "--anonymous".to_owned()));
    options.extend(settings.keep_rare_mentions.then(|| "--keep-rare-mentions".to_owned()));
    options.extend(settings.bounds.map(|bounds| format!("--bounds {bounds}")));
    options.extend(settings.max_size.map(|bytes| format!("--max-size {bytes}")));
    options
}

fn bigram_options(bigram: &BigramOptions) -> Vec<String> {
    let defaults = BigramOptions::default();
    let mut options = vec![format!("--method bigram --grid {}", bigram.grid)];
    options.extend(bigram.alpha.map(|alpha| format!("--alpha {alpha}")));
    options.extend(bigram.diameter.map(|diameter| format!("--diameter {diameter}")));
    options.push(format!("--language-model {}", bigram.language_model));
    options
        .extend((bigram.lambda != defaults.lambda).then(|| format!("--lambda {}", bigram.lambda)));
    options.extend(bigram.stopwords.map(|words| format!("--stopwords {words}")));
    let switches = [
        (bigram.english_only, "--english-only"),
        (!bigram.misc, "--no-misc"),
        (bigram.keep_hashtags, "--keep-hashtags"),
        (bigram.keep_mentions, "--keep-mentions"),
        (bigram.keep_links, "--keep-links"),
        (bigram.keep_punctuation, "--keep-punctuation"),
    ];
    options
        .extend(switches.into_iter().filter(|&(is_on, _)| is_on).map(|(_, name)| name.to_owned()));
    options
}
