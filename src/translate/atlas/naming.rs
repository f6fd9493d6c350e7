//! Which of a place's names the target language uses.

use crate::{
    PlaceKind,
    names::{
        Key, Script, Writing,
        atlas::{AtlasPlace, LANGUAGES},
        place_table::NameForm,
    },
    translate::scope::Scope,
};

/// That a name is the one in use: if CLDR states it, if it is the commonest in that language's
/// texts, if it is merely the place's own or its only one in that script, and if it is a guess.
pub const STATED: f64 = 0.97;
const USED: f64 = 0.9;
const ASSUMED: f64 = 0.7;
const GUESSED: f64 = 0.4;

/// A place's name in the target language, and the confidence that it is the one in use. `asked` is
/// the name that is being translated.
pub fn name_of(place: AtlasPlace, asked: &str, scope: &Scope) -> Option<(&'static str, f64)> {
    let codes: &[&str] = match (scope.language.code(), scope.writing) {
        ("zh" | "yue", Writing::TraditionalChinese) => &["zh-Hant", "zh"],
        ("zh" | "yue", _) => &["zh", "zh-Hant"],
        ("no" | "nn", _) => &["nb"],
        (code, _) => &[code],
    };
    let (is_english, is_town) = (codes[0] == "en", place.record.kind == PlaceKind::Town);
    let names = || place.names().filter(|name| scope.writing.can_write(name.text));
    let listed = codes.iter().find_map(|code| names().find(|name| name.is_in(code)));
    if let Some(name) = listed.filter(|name| name.is_stated) {
        return Some((without_title(name.text, place, asked), STATED));
    }
    if scope.writing.script() == Script::LATIN {
        // Every language's texts quote English names. That is no reason to turn Venezia into Venice.
        let text = listed.map_or(place.name(), |name| name.text);
        let is_borrowed = text == place.name()
            && Script::of(asked) == Script::LATIN
            && Key::of(asked) != Key::of(text);
        return match listed {
            _ if is_english => Some((text, USED)),
            _ if is_borrowed => Some((text, GUESSED)),
            Some(_) => Some((text, USED)),
            // Had a listed language a name of its own for the town, the atlas would have it.
            None => (is_town && LANGUAGES.contains(&codes[0])).then_some((text, ASSUMED)),
        };
    }
    if let Some(name) = listed {
        return Some((name.text, USED));
    }
    // Cyrillic and Arabic names may be any of several languages', and Han ones Chinese or Japanese.
    let script = scope.writing.script();
    let is_local = matches!(
        (codes[0], place.country()),
        ("zh" | "zh-Hant", "CN" | "TW" | "HK" | "MO") | ("ja", "JP") | ("ru", "RU")
    );
    let mut unlabelled =
        names().filter(|name| name.languages == 0 && name.form != NameForm::Adjective);
    let only = unlabelled.next()?;
    let is_own = is_local
        || (!script.is_shared() && script != Script::HAN)
        || Script::of(only.text) == Script::KANA;
    Some((only.text, if is_own && unlabelled.next().is_none() { ASSUMED } else { GUESSED }))
}

/// CLDR's names are formal: "préfecture de Kumamoto", 中国香港特别行政区. One that was asked for
/// without its title is answered without.
fn without_title(formal: &'static str, place: AtlasPlace, asked: &str) -> &'static str {
    let letters = |text: &str| text.to_lowercase().replace([' ', '-'], "");
    let others = || {
        place
            .names()
            .filter(|name| name.form != NameForm::Adjective)
            .map(|name| name.text)
            .chain([place.name()])
    };
    let is_part = |part: &str, whole: &str| {
        letters(whole).contains(&letters(part)) && letters(part) != letters(whole)
    };
    let is_country = place.record.kind == PlaceKind::Country;
    // A country's shorter names are mostly other things: Korea, and the States.
    let is_short_form = |short: &&str| match Script::of(formal) {
        Script::LATIN => *short == place.name() && formal.contains(' ') && is_part(short, formal),
        _ => is_part(short, formal) && (!is_country || 2 * short.len() < formal.len()),
    };
    let has_title = others().any(|other| other.len() > "NYC".len() && is_part(other, asked));
    others().find(is_short_form).filter(|_| !has_title).unwrap_or(formal)
}
