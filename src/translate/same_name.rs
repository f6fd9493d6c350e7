//! Tells a name that is in the target language already.

use super::{
    Candidate, Source, Target,
    finding::{DECISIVE, Finding},
    source::Sources,
    spelling::Profile,
};
use crate::names::{Script, Writing};

/// A name is in the target language if its words make that this likely. For English, whose
/// dictionary must agree too, less will do.
const PLAINLY_IN_LANGUAGE: f32 = 0.85;
const IN_LANGUAGE: f32 = 0.4;
/// Without spaces, one English word may be there by chance: "tower" in "treptowerpark".
const MOSTLY_ENGLISH: f32 = 0.5;

/// A tag has lost its capitals, spaces and punctuation, and is no other name for that.
fn letters(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

impl Target {
    /// Whether a name needs no translating, unless the atlas knows better.
    pub(super) fn is_in_target_language(
        &self,
        name: &str,
        sources: Sources,
        finding: &Finding,
    ) -> bool {
        let (writing, code) = (self.scope.writing, self.language().code());
        let is_overruled = |found: &Candidate| {
            found.source == Source::Atlas
                && found.score >= DECISIVE
                && letters(&found.text) != letters(name)
        };
        if !writing.can_write(name) || finding.candidates.iter().any(is_overruled) {
            return false;
        }
        if let Some(from) = &self.from {
            let is_foreign =
                |own: Writing| writing.script() == Script::LATIN && own.script() != Script::LATIN;
            // On a map in another script, a name in Latin letters is a brand's, the same everywhere.
            if from.code() == code || from.writing().is_ok_and(is_foreign) {
                return true;
            }
            if from.writing().is_ok_and(|own| own.script() == writing.script())
                && !writing.script().is_shared()
            {
                return false;
            }
        }
        if writing.is_own(name) {
            return true;
        }
        let form = Profile::new(name, code).form;
        let is_by_words = match code {
            "en" if form.has_foreign_word || form.has_foreign_letter => false,
            "en" => {
                form.seems_native
                    && (form.fluency >= MOSTLY_ENGLISH || name.contains(' '))
                    && (form.in_language >= IN_LANGUAGE
                        || (form.is_common_word && !form.has_language))
            }
            _ => form.has_language && form.in_language >= PLAINLY_IN_LANGUAGE,
        };
        is_by_words || (sources.has(Source::Photos) && self.is_translation(name))
    }
}
