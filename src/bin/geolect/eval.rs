use std::path::PathBuf;

use clap::Args;
use geolect::{
    ErrorDistribution, Evaluation, Language,
    io::{Content, Reader, facts},
};

use crate::{
    facts::{Facts, FormatArgs, TextTable, km, percent},
    failure::Result,
    input::InputArgs,
    model::{self, AnyModel},
    output::{Output, say},
    progress::Bar,
    report::{self, ReportArgs},
    translate, values,
};

/// Measure a model on posts whose positions are known, or on names whose translations are
///
/// Use authors that the model was not trained on, or the figures will flatter it. Among all posts,
/// one with no known term is scored at the constant guess: the middle of the training posts.
///
/// For a translator, it prints precision, recall, F1 and mean reciprocal rank for each method. A gold
/// name with nothing accepted has no translation, so any answer to it is wrong. Given a map, it hides
/// half of the map's own translations, and measures how many come back.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  geolect eval city.geolect test.csv\n  geolect eval names.geolect gold.csv --to en\n  geolect eval world map.geojson --to en"
)]
pub struct EvalCommand {
    /// A model from `geolect train` or `geolect mine`, or `world` for the built-in one
    model: PathBuf,
    /// Posts with a text and a position, gold names as name,accepted (several joined by |), or a map with name:LANG
    #[arg(required = true, value_name = "POSTS|GOLD")]
    files: Vec<PathBuf>,
    /// For a translator: the language of the accepted names
    #[arg(long, value_name = "LANG", value_parser = values::target_language)]
    to: Option<Language>,
    /// For a translator: the names' language, where script and position do not tell
    #[arg(long, value_name = "LANG", value_parser = values::target_language)]
    from: Option<Language>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl EvalCommand {
    pub fn run(self) -> Result {
        let output = Output::create(None, self.files.iter().chain([&self.model]))?;
        let page = self.report.create(self.files.iter().chain([&self.model]))?;
        let model = match self.to {
            Some(_) => AnyModel::Translator(model::translator(&self.model)?),
            None => model::any(&self.model)?,
        };
        let model = match model {
            AnyModel::Locator(model) => model,
            AnyModel::Translator(translator) => {
                let evaluation = translate::evaluate(
                    &translator,
                    [self.to.clone(), self.from.clone()],
                    &self.input,
                    &self.files,
                )?;
                page.save(|| {
                    report::translator(&self.model, &self.files, self.to.as_ref(), &evaluation)
                })?;
                let json = facts::translation_evaluation(&evaluation);
                return output
                    .save(self.format.choose(translate::methods_table(&evaluation), json));
            }
        };
        let posts = self.input.read(&self.files, Content::Posts, Reader::posts)?;
        let mut bar = Bar::new();
        let evaluation = model.evaluate(bar.along("locating", &posts))?;
        drop(bar);
        let errors = errors(&evaluation);
        page.save(|| report::locator(&model, &self.model, &self.files, &evaluation, &errors))?;
        if 2 * evaluation.outside() > posts.len() {
            say("Most posts lie outside the model's region. Are latitude and longitude swapped?");
        }
        let text = format!("{}\n{errors}", summary(&evaluation));
        output.save(self.format.choose(text, facts::evaluation(&evaluation)))
    }
}

fn summary(evaluation: &Evaluation) -> Facts {
    let (outside, posts) = (evaluation.outside(), evaluation.all().posts());
    let mut facts = Facts::default();
    facts
        .add("placed by default", percent(evaluation.share_placed()))
        .add("in the 90% region", percent(evaluation.region_coverage()))
        .add("outside the model's region", format_args!("{outside} of {posts} posts"));
    facts
}

fn errors(evaluation: &Evaluation) -> TextTable {
    let columns = [evaluation.placed(), Some(evaluation.all()), Some(evaluation.constant())];
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
    let row = |cell: &dyn Fn(&ErrorDistribution) -> String| {
        columns.map(|errors| or_dash(errors.map(cell)))
    };
    let mut table = TextTable::default();
    table
        .add("", ["placed posts", "all posts", "constant guess"])
        .add("posts", row(&|errors| errors.posts().to_string()))
        .add("mean error", row(&|errors| km(errors.mean_km())))
        .add("median error", row(&|errors| km(errors.median_km())));
    for distance in evaluation.distances_km() {
        let shares = row(&|errors| percent(errors.share_within(distance)));
        table.add(format_args!("within {distance} km"), shares);
    }
    let coverage = [evaluation.placed_radius_coverage(), evaluation.radius_coverage(), None];
    table.add("in the 90% radius", coverage.map(|share| or_dash(share.map(percent))));
    table
}
