use self::{geolect_bigram_flag::*, geolect_language_model::*};
use crate::{BigramOptions, LanguageModel, ffi::*};

/// The options of the bigram method of Doran, Gokhale and Dagnino (2014). Training checks their
/// ranges. While one thread sets one, no other may use them.
pub struct geolect_bigram_options(pub(in crate::ffi) BigramOptions);

/// How the bigram method turns a cell's counts into probabilities.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum geolect_language_model {
    /// Modified Kneser-Ney: the default.
    GEOLECT_LANGUAGE_MODEL_KNESER_NEY = 0,
    /// A fixed mix of the bigram's and the unigram's frequencies.
    GEOLECT_LANGUAGE_MODEL_INTERPOLATED = 1,
}

/// The bigram method's switches. Only the first is on by default.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum geolect_bigram_flag {
    /// Words that occur once, and unknown words, count as one and the same word.
    GEOLECT_BIGRAM_MISC = 1,
    /// Words with a character outside ASCII are dropped.
    GEOLECT_BIGRAM_ENGLISH_ONLY = 2,
    /// A hashtag counts, as the word without its sign.
    GEOLECT_BIGRAM_KEEP_HASHTAGS = 4,
    /// A mention counts.
    GEOLECT_BIGRAM_KEEP_MENTIONS = 8,
    /// Links count, all as one word.
    GEOLECT_BIGRAM_KEEP_LINKS = 16,
    /// Each ASCII punctuation mark counts as a word.
    GEOLECT_BIGRAM_KEEP_PUNCTUATION = 32,
}

fn flags(options: &mut BigramOptions) -> [(geolect_bigram_flag, &mut bool); 6] {
    [
        (GEOLECT_BIGRAM_MISC, &mut options.misc),
        (GEOLECT_BIGRAM_ENGLISH_ONLY, &mut options.english_only),
        (GEOLECT_BIGRAM_KEEP_HASHTAGS, &mut options.keep_hashtags),
        (GEOLECT_BIGRAM_KEEP_MENTIONS, &mut options.keep_mentions),
        (GEOLECT_BIGRAM_KEEP_LINKS, &mut options.keep_links),
        (GEOLECT_BIGRAM_KEEP_PUNCTUATION, &mut options.keep_punctuation),
    ]
}

/// What a bigram model was trained with, given or chosen. A record that belongs to its model.
#[repr(C)]
pub struct geolect_bigram_settings {
    /// The paper's g.
    pub grid: usize,
    /// The paper's alpha.
    pub alpha: f64,
    /// The paper's d.
    pub diameter: usize,
    /// How counts became probabilities.
    pub language_model: geolect_language_model,
    /// The bigram's weight in the interpolated model.
    pub bigram_weight: f64,
    /// How many of the most frequent words were dropped.
    pub stopwords: usize,
    /// The sum of each `geolect_bigram_flag` that was on.
    pub flags: u32,
}

impl From<BigramOptions> for geolect_bigram_settings {
    fn from(mut options: BigramOptions) -> Self {
        Self {
            grid: options.grid,
            alpha: options.alpha.unwrap_or(f64::NAN),
            diameter: options.diameter.unwrap_or(0),
            language_model: match options.language_model {
                LanguageModel::KneserNey => GEOLECT_LANGUAGE_MODEL_KNESER_NEY,
                LanguageModel::Interpolated => GEOLECT_LANGUAGE_MODEL_INTERPOLATED,
            },
            bigram_weight: options.lambda,
            stopwords: options.stopwords.unwrap_or(0),
            flags: flags(&mut options).iter().map(|(flag, on)| *flag as u32 * **on as u32).sum(),
        }
    }
}

exports!(
    /// Makes the default options: a grid of 8 by 8, with alpha and d chosen on held-out authors.
    fn geolect_bigram_options_new() -> Box<geolect_bigram_options> {
        Box::new(geolect_bigram_options(BigramOptions::default()))
    }

    /// Makes the paper's own options: g = 8, alpha = 0.9, d = 8, 200 stopwords and English only.
    fn geolect_bigram_options_paper() -> Box<geolect_bigram_options> {
        Box::new(geolect_bigram_options(BigramOptions::paper()))
    }

    /// The paper's g: the region is cut into g rows and g columns. From 1 to 128.
    fn geolect_bigram_options_set_grid(options: &mut geolect_bigram_options, grid: usize) {
        options.0.grid = grid;
    }

    /// The paper's alpha, the weight of a cell's neighbours, from 0 to 1.
    fn geolect_bigram_options_set_alpha(options: &mut geolect_bigram_options, alpha: f64) {
        options.0.alpha = Some(alpha);
    }

    /// The paper's d, the number of rings of neighbours, from 1 to g.
    fn geolect_bigram_options_set_diameter(options: &mut geolect_bigram_options, diameter: usize) {
        options.0.diameter = Some(diameter);
    }

    /// `language_model` is a `geolect_language_model`.
    fn geolect_bigram_options_set_language_model(
        options: &mut geolect_bigram_options,
        language_model: u32,
    ) -> Checked<()> {
        let models = [
            (GEOLECT_LANGUAGE_MODEL_KNESER_NEY as u32, LanguageModel::KneserNey),
            (GEOLECT_LANGUAGE_MODEL_INTERPOLATED as u32, LanguageModel::Interpolated),
        ];
        options.0.language_model = member(models, language_model, "geolect_language_model")?;
        Ok(())
    }

    /// The paper's lambda, the bigram's weight in the interpolated model: at least 0 and below 1. The
    /// default is 0.5.
    fn geolect_bigram_options_set_bigram_weight(options: &mut geolect_bigram_options, weight: f64) {
        options.0.lambda = weight;
    }

    /// How many of the most frequent words to drop. By default 200, or 1% of the distinct words if that
    /// is fewer.
    fn geolect_bigram_options_set_stopwords(options: &mut geolect_bigram_options, words: usize) {
        options.0.stopwords = Some(words);
    }

    /// Switches one `geolect_bigram_flag`.
    fn geolect_bigram_options_set_flag(
        options: &mut geolect_bigram_options,
        flag: u32,
        on: bool,
    ) -> Checked<()> {
        let flags = flags(&mut options.0).map(|(flag, on)| (flag as u32, on));
        *member(flags, flag, "geolect_bigram_flag")? = on;
        Ok(())
    }

    /// Frees bigram options.
    fn geolect_bigram_options_free(options: Box<geolect_bigram_options>);
);
