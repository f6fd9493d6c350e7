//! The page of `eval` for a translator.

use std::path::{Path, PathBuf};

use geolect::{
    Candidate, Figures, JudgedAnswer, Language, Source, TranslationEvaluation, TranslationMethod,
    io::figures::words::{count, one_line},
};
use maud::{Markup, html};

use super::{
    chart::{Axis, BASELINE, Chart, MAIN, Mark, OTHER, Series},
    page::{figure, file_names, page, tile},
};
use crate::{facts::percent, failure::Result, translate::methods};

/// Nobody reads more, and a browser opens a page with this many at once.
const MOST_WRONG_ANSWERS: usize = 2000;

pub fn translator(
    model_path: &Path,
    files: &[PathBuf],
    language: Option<&Language>,
    evaluation: &TranslationEvaluation,
) -> Result<String> {
    let answers = &evaluation.answers;
    let lede = html! {
        "Measured on " (count(answers.len())) " names from " bdi { (file_names(files)) }
        ", of which "
        (count(evaluation.answerable)) " have an accepted translation"
        @if let Some(language) = language { " into " code { (language) } } "."
    };
    let given = answers.iter().filter(|judged| judged.answer.translation().is_some()).count();
    let mut wrong: Vec<_> = answers.iter().filter(|judged| judged.is_wrong()).collect();
    let confidence = |judged: &JudgedAnswer| {
        judged.answer.best.as_ref().and_then(|best| best.confidence).unwrap_or(0.0)
    };
    wrong.sort_by(|a, b| confidence(b).total_cmp(&confidence(a)));
    let right = given - wrong.len();
    let [precision, recall] =
        [given, evaluation.answerable].map(|whole| right as f64 / whole.max(1) as f64);
    let body = html! {
        dl.tiles {
            (tile("Translated", count(given), format!("of {} names", count(answers.len()))))
            (tile("Wrong", count(wrong.len()), "listed below"))
            @if given > 0 {
                (tile("Precision", percent(precision), "of the translations are right"))
            }
            (tile("Recall", percent(recall), "of those that have a translation"))
        }
        h2 { "The methods compared" }
        div.pair {
            (figure(
                "Precision, recall, F1 and mean reciprocal rank",
                methods(evaluation),
                "FB, SB and PN are the frequency score, the scarcity score and the pruning of \
                 Lee, Lee and Hwang (2014), as in their Table 6.",
            ))
            (figure(
                "Precision against recall",
                trade_off(evaluation, (given > 0).then_some((recall, precision))),
                html! {
                    "Along the line, " code { "--min-confidence" }
                    " rises from 0 at the right to 0.95 at the left, in steps of 0.05."
                },
            ))
        }
        h2 { "The wrong answers" }
        @if wrong.is_empty() { p { "There are none." } } @else { (wrong_answers(&wrong)) }
    };
    Ok(page(&format!("How well {} translates names", file_names(&[model_path])), lede, body))
}

fn trade_off(evaluation: &TranslationEvaluation, default: Option<(f64, f64)>) -> Chart {
    let point =
        |figures: Figures| (figures.answered > 0).then_some((figures.recall, figures.precision));
    let rows = |is_wanted: fn(&TranslationMethod) -> bool| {
        evaluation
            .methods
            .iter()
            .filter(move |row| is_wanted(&row.method))
            .filter_map(move |row| point(row.figures))
    };
    let paper = rows(|method| matches!(method, TranslationMethod::Paper(_)));
    let baselines =
        rows(|method| matches!(method, TranslationMethod::Sound | TranslationMethod::Gazetteer));
    Chart {
        x: Axis::share("recall", 0.0),
        y: Axis::share("precision", 0.0),
        series: vec![
            Series::new(
                "each confidence",
                Mark::DottedLine,
                MAIN,
                evaluation.curve.iter().filter_map(|at| point(at.figures)),
            ),
            Series::new("default", Mark::LargeDot, MAIN, default),
            Series::new("the paper’s methods", Mark::Dots, OTHER, paper),
            Series::new("baselines", Mark::Dots, BASELINE, baselines),
        ],
    }
}

fn wrong_answers(wrong: &[&JudgedAnswer]) -> Markup {
    html! {
        p {
            "The most confident come first. The evidence is the photos that have both tags, their \
             owners, and how far apart the two tags’ photos are centred."
            @if wrong.len() > MOST_WRONG_ANSWERS {
                " Only the first " (count(MOST_WRONG_ANSWERS)) " are shown."
            }
        }
        div.scroll { table.answers {
            tr {
                @for heading in ["name", "answer", "accepted"] { th.text scope="col" { (heading) } }
                @for heading in ["confidence", "photos", "owners", "apart"] {
                    th scope="col" { (heading) }
                }
                th.text scope="col" { "runners-up" }
            }
            @for judged in wrong.iter().take(MOST_WRONG_ANSWERS) {
                @if let Some(best) = &judged.answer.best {
                    tr {
                        td.text { (list([&judged.gold.place.name])) }
                        td.text { (list([&best.text])) }
                        td.text { (list(&judged.gold.accepted)) }
                        td {
                            @if let Some(confidence) = best.confidence {
                                (format!("{confidence:.2}"))
                            }
                        }
                        (evidence(best))
                        td.text { (list(judged.answer.runners_up.iter().map(|other| &other.text))) }
                    }
                }
            }
        } }
    }
}

fn evidence(candidate: &Candidate) -> Markup {
    let evidence = candidate.evidence;
    html! {
        @if candidate.source != Source::Photos {
            td colspan="3" { small { "source: " (candidate.source.as_str()) } }
        } @else {
            td { (count(evidence.photos)) }
            td { (count(evidence.owners)) }
            td { @if let Some(apart_km) = evidence.distance_km { (format!("{apart_km:.1} km")) } }
        }
    }
}

/// One on each line. `bdi` keeps a right-to-left name from reordering what is around it.
fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> Markup {
    let mut names = names.into_iter().peekable();
    html! {
        @if names.peek().is_none() { small { "none" } }
        @for name in names { div { bdi { (one_line(name)) } } }
    }
}
