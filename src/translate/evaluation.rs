//! Measures each method against gold names, as the paper's section 4 does.

use serde::Serialize;

use super::{
    answer::{Answer, AnswerStatus, Candidate, Source, Sources},
    feature::Feature,
    input::{GoldName, PaperOptions, PlaceName, TranslationMethod},
    lookup::NameLookup,
};
use crate::{Error, Result, names::Key, sort::SortCompact};

/// The curve's minimum confidences are the multiples of one over this.
const CURVE_STEPS: u32 = 20;

/// How well a translator does on gold names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TranslationEvaluation {
    /// The gold names that have an accepted translation. Recall and MRR are over these.
    pub answerable: usize,
    /// The paper's two offline baselines (its Table 5), the nine rows of its Table 6, the default
    /// method on photos, and then each source alone and all together. A cut-down translator has only
    /// the gazetteer and the default.
    pub methods: Vec<MethodFigures>,
    /// The target's own method at each minimum confidence from 0 to 0.95.
    pub curve: Vec<CurvePoint>,
    /// The target's own answer for each gold name, in order.
    pub answers: Vec<JudgedAnswer>,
}

/// One row of the table of methods.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MethodFigures {
    /// The heading that the row stands under.
    pub group: &'static str,
    /// The row's name, such as `SB + PN`.
    pub label: String,
    /// The method. It has only the photos unless its label names other sources.
    pub method: TranslationMethod,
    /// What it achieved.
    pub figures: Figures,
}

/// Precision and recall at one minimum confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The confidence that an answer needed.
    pub min_confidence: f64,
    /// What was achieved with it.
    pub figures: Figures,
}

/// The paper's measures. A ratio with nothing to divide by is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The names that were given a translation.
    pub answered: usize,
    /// The share of those translations that are right.
    pub precision: f64,
    /// The share of answerable names that were translated right.
    pub recall: f64,
    /// The harmonic mean of precision and recall.
    pub f1: f64,
    /// The mean of one over the rank of the first right candidate.
    pub mrr: f64,
}

/// An answer beside its gold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JudgedAnswer {
    /// The name and its accepted translations.
    pub gold: GoldName,
    /// What the target answered.
    pub answer: Answer,
    /// Where the first accepted candidate came, from 1. Equivalent spellings are accepted.
    pub rank: Option<usize>,
}

impl JudgedAnswer {
    /// Whether a translation was given that is not accepted.
    pub fn is_wrong(&self) -> bool {
        self.answer.status == AnswerStatus::Ok && self.rank != Some(1)
    }
}

pub(super) fn evaluate_map(
    lookup: &NameLookup,
    features: &[Feature],
) -> Result<TranslationEvaluation> {
    let (language, key) =
        (&lookup.view.language, |it: &Feature| Key::of(lookup.name_of(it)).map(|key| key.0));
    // A name that the language uses as it is would test nothing.
    let translated = features.iter().filter_map(|it| Some((it, it.given_name(language)?)));
    let translated =
        translated.filter(|(it, name)| key(it).is_some() && lookup.name_of(it) != *name);
    let mut keys: Vec<_> = translated.clone().map(|it| key(it.0)).collect();
    keys.sort_compact_by_key(|&key| key);
    keys.dedup();
    let Some(&middle) = keys.get(keys.len() / 2) else {
        let reason =
            format!("no name has a translation to measure on, as `name:{language}` or `accepted`");
        return Err(Error::TooLittleData(reason));
    };
    let gold = translated.filter(|it| key(it.0) >= middle).map(|(it, name)| {
        let place = PlaceName { name: lookup.name_of(it).into(), location: it.location };
        (it, GoldName { place, accepted: vec![name.into()] })
    });
    evaluate(&lookup.clone().with_map(features, &|it| key(it) < middle), &gold.collect::<Vec<_>>())
}

pub(super) fn evaluate(
    lookup: &NameLookup,
    gold: &[(&Feature, GoldName)],
) -> Result<TranslationEvaluation> {
    let answerable = gold.iter().filter(|name| !name.1.accepted.is_empty()).count();
    if answerable == 0 {
        return Err(Error::TooLittleData("no gold name has an accepted translation".into()));
    }
    let check_all = |row: &NameLookup| gold.iter().map(|it| check(row, it)).collect::<Vec<_>>();
    let measure = |(group, label, row): MethodRow| {
        let figures =
            Figures::new(&check_all(&row), answerable, |it| it.status == AnswerStatus::Ok);
        MethodFigures { group, label, method: row.method, figures }
    };
    let (methods, answers) = (rows(lookup).into_iter().map(measure).collect(), check_all(lookup));
    let point = |step| {
        let min_confidence = f64::from(step) / f64::from(CURVE_STEPS);
        let passes = |best: &Candidate| best.confidence.is_none_or(|p| p >= min_confidence);
        let figures = Figures::new(&answers, answerable, |a| {
            a.status != AnswerStatus::SameName && a.best.as_ref().is_some_and(passes)
        });
        CurvePoint { min_confidence, figures }
    };
    let curve = (0..CURVE_STEPS).map(point).collect();
    Ok(TranslationEvaluation { answerable, methods, curve, answers })
}

/// A row of the table: its group, its label, and how it answers.
type MethodRow = (&'static str, String, NameLookup);

fn rows(lookup: &NameLookup) -> Vec<MethodRow> {
    use TranslationMethod::{Gazetteer, Paper, Ranked, Sound};
    let row = |group, label: &str, method, sources: &[Source]| {
        let row =
            NameLookup { sources: Sources::of(sources), ..lookup.clone().with_method(method) };
        (group, label.to_owned(), row)
    };
    let (info, photos) = (&lookup.view.store.summary, &[Source::Photos]);
    let with_gazetteer =
        row("Default", "gazetteer + ranked", Ranked, &[Source::Gazetteer, Source::Photos]);
    let mut rows = vec![row("Baselines", "gazetteer alone", Gazetteer, &[Source::Gazetteer])];
    if lookup.is_cut_down() {
        rows.push(with_gazetteer);
        return rows;
    }
    if info.photos > 0 {
        rows.insert(0, row("Baselines", "sound alone", Sound, photos));
        for (group, hierarchy) in [("Without hierarchy", false), ("With hierarchy", true)] {
            let scores = [PaperOptions::FB, PaperOptions::SB].map(|s| s.with_hierarchy(hierarchy));
            let parts = scores.into_iter().flat_map(|score| [score, score.with_pruning(true)]);
            let all = parts.chain(hierarchy.then(PaperOptions::default));
            rows.extend(all.map(|paper| row(group, &paper.to_string(), Paper(paper), photos)));
        }
        let mut best_guess = row("Default", "ranked, best guess", Ranked, photos);
        best_guess.2.min_confidence = 0.0;
        rows.extend([best_guess, row("Default", "ranked", Ranked, photos)]);
        let has_gazetteer = info.gazetteer_entries > 0 || !lookup.known.pairs.is_empty();
        rows.extend(has_gazetteer.then_some(with_gazetteer));
    }
    rows.extend(Source::ALL.iter().map(|&it| row("By source", it.as_str(), Ranked, &[it])));
    rows.push(row("By source", "all sources", Ranked, Source::ALL));
    rows
}

fn check(lookup: &NameLookup, (feature, gold): &(&Feature, GoldName)) -> JudgedAnswer {
    let finding = lookup.look_up(feature, lookup.sources, usize::MAX);
    let place = finding.candidates.iter().position(|candidate| gold.accepts(&candidate.text));
    let answer = finding.into_answer(lookup.min_confidence);
    JudgedAnswer { gold: gold.clone(), answer, rank: place.map(|at| at + 1) }
}

impl Figures {
    fn new(judged: &[JudgedAnswer], answerable: usize, is_given: impl Fn(&Answer) -> bool) -> Self {
        let ratio = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let given = || judged.iter().filter(|one| is_given(&one.answer));
        let (answered, right) =
            (given().count(), given().filter(|one| one.rank == Some(1)).count());
        let precision = ratio(right as f64, answered as f64);
        let recall = ratio(right as f64, answerable as f64);
        let reciprocals =
            judged.iter().filter_map(|one| one.rank).fold(0.0, |sum, rank| sum + 1.0 / rank as f64);
        let f1 = ratio(2.0 * precision * recall, precision + recall);
        Self { answered, precision, recall, f1, mrr: ratio(reciprocals, answerable as f64) }
    }
}
