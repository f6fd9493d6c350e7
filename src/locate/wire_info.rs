//! Converts what a model says about itself to and from its section of the file.

use super::{
    BigramOptions, Dropped, HeldOutError, LanguageModel, Method, ModelInfo, Settings,
    sections::Options,
};
use crate::{
    Bounds, ModelKind, Result,
    format::{ModelFile, Sections, wire},
    text::Rules,
};

/// A setting too large for this processor, such as a size of 5 GB on a 32-bit one, is no limit here.
fn size(stored: u64) -> usize {
    usize::try_from(stored).unwrap_or(usize::MAX)
}

impl ModelInfo {
    pub(crate) fn without_posts(settings: Settings, region: Bounds) -> Self {
        let (posts, authors, authors_inferred, dropped, terms, held_out, places, regions) =
            Default::default();
        Self {
            settings,
            region,
            posts,
            authors,
            authors_inferred,
            dropped,
            terms,
            held_out,
            places,
            regions,
        }
    }

    /// The file of a locator with these facts and `tables`.
    pub(crate) fn encode(&self, tables: Sections) -> Result<ModelFile> {
        let mut sections = Sections::of(&wire::TextRules(Rules::CURRENT as u16));
        sections.push(&wire::Training::from(self));
        sections.push(&Options { anonymous: self.settings.anonymous, atlas: self.settings.atlas });
        sections.append(tables);
        Ok(ModelFile::encode(ModelKind::Locator, sections)?)
    }
}

impl From<&ModelInfo> for wire::Training {
    fn from(info: &ModelInfo) -> Self {
        let ModelInfo { settings, dropped, .. } = info;
        Self {
            method: match settings.method {
                Method::Adaptive => wire::Method::Adaptive,
                Method::Bigram(options) => wire::Method::Bigram(options.into()),
            },
            cells: settings.cells as u64,
            bounds: settings.bounds,
            min_authors: settings.min_authors as u64,
            keep_rare_mentions: settings.keep_rare_mentions,
            max_size: settings.max_size.map(|bytes| bytes as u64),
            region: info.region,
            posts: info.posts,
            authors: info.authors,
            authors_inferred: info.authors_inferred,
            dropped: [
                dropped.no_position,
                dropped.out_of_bounds,
                dropped.no_words,
                dropped.retweets,
                dropped.far_off,
                dropped.default_position,
                dropped.flood,
            ],
            terms: info.terms,
            held_out_km: (info.held_out)
                .map(|error| [error.mean_km, error.median_km, error.constant_mean_km]),
        }
    }
}

impl From<wire::Training> for ModelInfo {
    fn from(stored: wire::Training) -> Self {
        let [no_position, out_of_bounds, no_words, retweets, far_off, default_position, flood] =
            stored.dropped;
        Self {
            settings: Settings {
                method: match stored.method {
                    wire::Method::Adaptive => Method::Adaptive,
                    wire::Method::Bigram(options) => Method::Bigram(options.into()),
                },
                cells: size(stored.cells),
                bounds: stored.bounds,
                min_authors: size(stored.min_authors),
                keep_rare_mentions: stored.keep_rare_mentions,
                max_size: stored.max_size.map(size),
                ..Settings::default()
            },
            region: stored.region,
            posts: stored.posts,
            authors: stored.authors,
            authors_inferred: stored.authors_inferred,
            dropped: Dropped {
                no_position,
                out_of_bounds,
                no_words,
                retweets,
                far_off,
                default_position,
                flood,
            },
            terms: stored.terms,
            regions: Vec::new(),
            places: 0,
            held_out: stored.held_out_km.map(|[mean_km, median_km, constant_mean_km]| {
                HeldOutError { mean_km, median_km, constant_mean_km }
            }),
        }
    }
}

impl From<BigramOptions> for wire::BigramOptions {
    fn from(options: BigramOptions) -> Self {
        Self {
            grid: options.grid as u64,
            alpha: options.alpha,
            diameter: options.diameter.map(|rings| rings as u64),
            language_model: match options.language_model {
                LanguageModel::KneserNey => wire::LanguageModel::KneserNey,
                LanguageModel::Interpolated => wire::LanguageModel::Interpolated,
            },
            lambda: options.lambda,
            stopwords: options.stopwords.map(|words| words as u64),
            misc: options.misc,
            english_only: options.english_only,
            keep_hashtags: options.keep_hashtags,
            keep_mentions: options.keep_mentions,
            keep_links: options.keep_links,
            keep_punctuation: options.keep_punctuation,
        }
    }
}

impl From<wire::BigramOptions> for BigramOptions {
    fn from(stored: wire::BigramOptions) -> Self {
        Self {
            grid: size(stored.grid),
            alpha: stored.alpha,
            diameter: stored.diameter.map(size),
            language_model: match stored.language_model {
                wire::LanguageModel::KneserNey => LanguageModel::KneserNey,
                wire::LanguageModel::Interpolated => LanguageModel::Interpolated,
            },
            lambda: stored.lambda,
            stopwords: stored.stopwords.map(size),
            misc: stored.misc,
            english_only: stored.english_only,
            keep_hashtags: stored.keep_hashtags,
            keep_mentions: stored.keep_mentions,
            keep_links: stored.keep_links,
            keep_punctuation: stored.keep_punctuation,
        }
    }
}
