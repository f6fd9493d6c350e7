use clap::{Args, ValueEnum};
use geolect::{Language, PaperOptions, Source, TranslationMethod, io::TranslateOptions};

use crate::{
    failure::{Failure, Result},
    values,
};

#[derive(Args)]
#[command(next_help_heading = "Choosing a translation")]
pub struct MethodArgs {
    /// Use only these of gazetteer, name, atlas, photos and composed, joined by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    sources: Option<Vec<Source>>,
    /// The names' language, where script and position do not tell, such as yue for Cantonese
    #[arg(long, value_name = "LANG", value_parser = values::target_language)]
    from: Option<Language>,
    /// How candidates are ranked [default: ranked]
    #[arg(long)]
    method: Option<RankingName>,
    /// Leave a name untranslated under this confidence; 0 always gives the best guess [default: 0.6]
    #[arg(long, value_name = "P", value_parser = values::probability)]
    min_confidence: Option<f64>,
    /// With fb or sb: drop tags that are found at two distant places of the map (PN)
    #[arg(long)]
    prune: bool,
    /// With fb or sb: bar the translations of regions from the places below them
    #[arg(long)]
    use_hierarchy: bool,
    /// For PN: two places are distant if none of their photos come this close [default: 2]
    #[arg(long, value_name = "KM", value_parser = values::kilometres)]
    tolerance: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RankingName {
    /// Counts, places, sound, meaning and language, with a confidence
    Ranked,
    /// Lee, Lee and Hwang (2014) in full: FB, SB, PN and the hierarchy
    Paper,
    /// The tag on most of the name's photos
    Fb,
    /// The same, weighted by the tag's scarcity
    Sb,
}

impl MethodArgs {
    pub fn apply(&self, options: &mut TranslateOptions) -> Result {
        options.method = self.method()?;
        (options.from, options.sources) = (self.from.clone(), self.sources.clone());
        let is_the_papers = |source: &Source| matches!(source, Source::Gazetteer | Source::Photos);
        if options.method != TranslationMethod::Ranked
            && !self.sources.iter().flatten().all(is_the_papers)
        {
            let reason = "--sources name, atlas and composed need --method ranked";
            return Err(Failure::Usage(reason.into()));
        }
        options.min_confidence = self.min_confidence.unwrap_or(options.min_confidence);
        Ok(())
    }

    /// An option of another method would be ignored, so it is refused.
    fn method(&self) -> Result<TranslationMethod> {
        let refuse = |reason: &str| Err(Failure::Usage(reason.to_owned()));
        let mut options = match self.method.unwrap_or(RankingName::Ranked) {
            RankingName::Ranked if self.prune || self.use_hierarchy || self.tolerance.is_some() => {
                return refuse(
                    "--prune, --use-hierarchy and --tolerance need --method fb, sb or paper",
                );
            }
            RankingName::Ranked => return Ok(TranslationMethod::Ranked),
            _ if self.min_confidence.is_some_and(|p| p > 0.0) => {
                return refuse(
                    "--min-confidence needs --method ranked, as the others give no confidence",
                );
            }
            RankingName::Paper => PaperOptions::default(),
            RankingName::Fb => PaperOptions::FB,
            RankingName::Sb => PaperOptions::SB,
        };
        options.pruning |= self.prune;
        options.hierarchy |= self.use_hierarchy;
        match self.tolerance {
            Some(_) if !options.pruning => return refuse("--tolerance needs --prune"),
            Some(km) => options.tolerance_km = km,
            None => {}
        }
        Ok(TranslationMethod::Paper(options))
    }
}
