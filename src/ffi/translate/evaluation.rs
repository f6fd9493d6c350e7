use crate::{Figures, GoldName, TranslationEvaluation, ffi::*};

/// A name with its right answers.
#[repr(C)]
pub struct geolect_gold_name<'a> {
    /// The name to translate.
    pub place: geolect_place<'a>,
    /// Every right translation. If there is none, the right answer is to give none.
    pub accepted: *const geolect_text<'a>,
    /// The number of `accepted`.
    pub accepted_count: usize,
}

/// The measures of Lee, Lee and Hwang (2014). A ratio with nothing to divide by is 0.
#[repr(C)]
pub struct geolect_figures {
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

impl From<Figures> for geolect_figures {
    fn from(Figures { answered, precision, recall, f1, mrr, .. }: Figures) -> Self {
        Self { answered, precision, recall, f1, mrr }
    }
}

/// One row of the table of methods.
#[repr(C)]
pub struct geolect_method_figures {
    /// The heading that the row stands under.
    pub group: geolect_text<'static>,
    /// The row's name, such as "SB + PN".
    pub label: geolect_text<'static>,
    /// What the method achieved.
    pub figures: geolect_figures,
}

/// Precision and recall at one least confidence.
#[repr(C)]
pub struct geolect_curve_point {
    /// The confidence that an answer needed.
    pub min_confidence: f64,
    /// What was achieved with it.
    pub figures: geolect_figures,
}

/// The answer for a gold name.
#[repr(C)]
pub struct geolect_judged_answer {
    /// What the target answered.
    pub answer: *const geolect_answer,
    /// Where the first accepted candidate came, from 1, or 0 if there was none.
    pub rank: usize,
    /// Whether a translation was given that is not accepted.
    pub is_wrong: bool,
}

/// How well a translator does on gold names. A record, which you free with
/// `geolect_translation_evaluation_free`.
#[repr(C)]
pub struct geolect_translation_evaluation {
    /// Private.
    storage: Box<geolect_storage>,
    /// The gold names that have an accepted translation. Recall and MRR are over these.
    pub answerable: usize,
    /// The baselines, the rows of the paper's Table 6, and the default method.
    pub methods: *const geolect_method_figures,
    /// The number of `methods`.
    pub method_count: usize,
    /// The target's own method at each least confidence from 0 to 0.95.
    pub curve: *const geolect_curve_point,
    /// The number of points in `curve`.
    pub curve_count: usize,
    /// The target's own answer for each gold name, in order.
    pub answers: *const geolect_judged_answer,
    /// The number of `answers`.
    pub answer_count: usize,
}

impl From<TranslationEvaluation> for geolect_translation_evaluation {
    fn from(evaluation: TranslationEvaluation) -> Self {
        let TranslationEvaluation { answerable, methods, curve, answers, .. } = evaluation;
        let mut storage = Box::<geolect_storage>::default();
        let (methods, method_count) =
            storage.list(methods, |storage, row| geolect_method_figures {
                group: storage.text(row.group),
                label: storage.text(row.label),
                figures: row.figures.into(),
            });
        let (curve, curve_count) = storage.list(curve, |_, point| geolect_curve_point {
            min_confidence: point.min_confidence,
            figures: point.figures.into(),
        });
        let (answers, answer_count) =
            storage.list(answers, |storage, judged| geolect_judged_answer {
                rank: judged.rank.unwrap_or(0),
                is_wrong: judged.is_wrong(),
                answer: storage.one(Some(judged.answer.into())),
            });
        Self {
            storage,
            answerable,
            methods,
            method_count,
            curve,
            curve_count,
            answers,
            answer_count,
        }
    }
}

exports!(
    /// Measures every method on `gold`, whose names join the map's names for the paper's pruning.
    unsafe fn geolect_target_evaluate(
        target: &geolect_target,
        gold: [geolect_gold_name<'_>; count],
    ) -> Created<geolect_translation_evaluation> {
        let gold = each(gold, "gold", |name| {
            // SAFETY: each comes with `accepted_count` texts.
            let accepted = unsafe { array(name.accepted, name.accepted_count, "accepted") }?;
            let accepted = each(accepted, "accepted", |text| text.get("text").map(str::to_owned))?;
            Ok(GoldName { place: name.place.get()?, accepted })
        })?;
        Ok(target.0.evaluate(&gold)?.into())
    }

    /// Frees an evaluation of a translator, with its answers.
    fn geolect_translation_evaluation_free(evaluation: Box<geolect_translation_evaluation>);
);
