//! The half of a bilingual name that is in the target language.

mod forms;

pub(super) use self::forms::Forms;
use self::forms::{Halves, Joint};
use super::{
    Candidate, Source,
    scope::Scope,
    spelling::{Likeness, Profile},
};
use crate::names::Script;

/// That the half is the whole name in the target language. On Hong Kong's map, where nearly every
/// name has two halves, a little over nine in ten are.
const TWO_NAMES: f64 = 0.92;
/// A reading in brackets is a fair name, which a real translation should displace.
const READING: f64 = 0.7;
/// A brand's word beside a local one, as in "Starbucks 渋谷店", is most often only part of the name.
const ONE_NAME: f64 = 0.3;
/// Two halves are one name twice if they account for this much of each other.
const ALIKE: f32 = 0.3;
/// A translation has at least this many letters for each Han character or Hangul syllable.
const LETTERS_PER_SYLLABLE: f32 = 1.5;
/// Of two names in one script, one is the target's if it is this much likelier to be.
const CLEARLY_BETTER: f32 = 0.5;
/// A half that is less likely to be in the target language is in another. Where maps give a second
/// script, though, it is meant for readers of English.
const ANOTHER_LANGUAGE: f32 = 0.2;

pub(super) fn candidate(forms: &Forms<'_>, scope: &Scope) -> Option<Candidate> {
    let profile = |text: &str| Profile::new(text, scope.language.code());
    let (text, confidence) = match (&forms.halves, &forms.listed[..]) {
        (Some(halves), _) => {
            let own = profile(&halves.target);
            let is_alike = Likeness::new(&profile(&halves.local), &[], &own).mutual() >= ALIKE;
            (!own.form.has_language
                || own.form.in_language >= ANOTHER_LANGUAGE
                || scope.language.code() == "en")
                .then_some((&*halves.target, confidence(halves, is_alike)))?
        }
        (_, &[first, second]) if scope.writing.script().is_shared() => {
            let [one, other] = [first, second].map(profile);
            let lead = one.form.in_language - other.form.in_language;
            let is_clear =
                lead.abs() >= CLEARLY_BETTER && Likeness::new(&one, &[], &other).mutual() >= ALIKE;
            is_clear.then_some((if lead > 0.0 { first } else { second }, READING))?
        }
        _ => return None,
    };
    scope.writing.can_write(text).then(|| Candidate::new(Source::Name, text.to_owned(), confidence))
}

/// The two halves, if they are surely one name twice, and so a pair to learn from.
pub(super) fn sure_halves(forms: Forms<'_>) -> Option<(String, String)> {
    let halves = forms.halves.filter(|halves| confidence(halves, false) == TWO_NAMES)?;
    Some((halves.local, halves.target))
}

fn confidence(halves: &Halves, is_alike: bool) -> f64 {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count() as f32;
    let (first, second) = if halves.is_local_first {
        (&halves.local, &halves.target)
    } else {
        (&halves.target, &halves.local)
    };
    // Where maps join two names with only a space, the one in syllables comes first.
    let is_usual = [Script::HAN, Script::HANGUL].contains(&Script::of(first).family())
        && letters(second) >= LETTERS_PER_SYLLABLE * letters(first);
    match halves.joint {
        Joint::Brackets if is_alike || is_usual || halves.target.contains(char::is_lowercase) => {
            READING
        }
        Joint::Separator => TWO_NAMES,
        Joint::Space if is_alike || is_usual => TWO_NAMES,
        _ => ONE_NAME,
    }
}
