//! The name that the atlas states for a place in the target language.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{
    answer::{Candidate, Source},
    composed::KnownPair,
    feature::KindClass,
    spelling::is_common_word,
};
use crate::{
    Language, LatLon, PlaceKind,
    learn::{Features, features, flag, logistic, logit},
    names::{
        Key, Script, Writing,
        atlas::{Atlas, AtlasName, AtlasPlace},
        han,
        table::NameForm,
    },
};

/// A position is at a place within so many times its extent, and this much more for its outskirts.
const EXTENTS: f32 = 2.5;
const OUTSKIRTS_KM: f32 = 6.0;
/// Without a position, a namesake is a rival unless it is this much less prominent. Prominence is a
/// logarithm, so it then has a twentieth of the people.
const CLEAR_LEAD: f32 = 3.0;
/// No map spells a place this prominent, a city of some millions, in its own way.
const VERY_PROMINENT: f32 = 23.0;
/// The logarithm of 100,000 people. A larger town has a settled name abroad.
const LARGE_TOWN: f32 = 11.5;
/// So many known pairs are compared with the atlas.
const SAMPLE: usize = 4000;
/// The measured agreement is smoothed as if this many more pairs had agreed as often as expected.
const PRIOR_PAIRS: f32 = 5.0;

features! {
    /// What tells whether a map would use the atlas's name.
    AtlasFeatures {
        bias,
        prominence,
        country,
        /// A state or a county, which maps write with a title or without.
        division,
        /// A lake, a landmark or the like.
        feature,
        /// No source says which language the name that was asked is in.
        unlabelled,
        /// The answer only spells the name in Latin letters, which maps do in several ways.
        romanised,
        /// There is no position, so it may be a lesser place of the same name.
        unplaced,
        unplaced_prominence,
        /// Another place of that name is nearly as prominent, and is translated otherwise.
        rivalled,
    }
}

static WEIGHTS: LazyLock<AtlasFeatures> = LazyLock::new(|| {
    Features::parse(include_str!("../../data/translator/atlas.txt"))
        .expect("the file has each weight")
});

/// How much more often than expected the atlas spells places as the map does, in log odds.
#[derive(Clone, Copy)]
pub(super) struct MapAgreement(f32);

impl MapAgreement {
    pub fn measure(examples: &[KnownPair], language: &Language) -> Self {
        let (mut pairs, mut agreed, mut expected) = (0.0, 0.0, 0.0);
        let sample = examples.iter().step_by(examples.len() / SAMPLE + 1);
        for KnownPair { name, translation, location, .. } in sample {
            let query = AtlasQuery { name, location: *location, photographed: &[], from: None };
            if let Some(found) = query.answer(language).filter(|it| !it.is_prominent) {
                pairs += 1.0;
                agreed += flag(Key::of(found.text) == Key::of(translation));
                expected += logistic(found.features.dot(&WEIGHTS));
            }
        }
        let usual = expected / f32::max(pairs, 1.0);
        Self(logit((agreed + PRIOR_PAIRS * usual) / (pairs + PRIOR_PAIRS)) - logit(usual))
    }
}

/// A name to look up in the atlas.
pub struct AtlasQuery<'a> {
    /// The name as it is written.
    pub name: &'a str,
    /// Where it is on the map.
    pub location: Option<LatLon>,
    /// Where photos have it as a tag. That says less than a position: people tag a restaurant "Italia".
    pub photographed: &'a [LatLon],
    /// Its language, if the caller knows it.
    pub from: Option<&'a Language>,
}

/// The atlas's translation of a name.
pub struct StatedName {
    /// The translation.
    pub text: &'static str,
    /// What its confidence is made from.
    pub features: AtlasFeatures,
    place: AtlasPlace,
    is_prominent: bool,
    /// Whether English has other names for it that are as good, as a museum or a small town may.
    has_variants: bool,
}

/// A place that has the name that was asked.
#[derive(Clone, Copy)]
struct Namesake {
    place: AtlasPlace,
    /// That name, as the atlas has it.
    name: AtlasName<'static>,
}

impl StatedName {
    /// Whether a translation that the photos are sure of is the better answer. People prefer a name without
    /// its title, such as "Great Wall". Into other languages than English, the photos often take a third
    /// language's name for the target's, so there only such a part counts.
    pub(super) fn yields_to(&self, typed: &str) -> bool {
        let is_foreign =
            |name: AtlasName<'_>| name.languages != 0 && Key::of(name.text) == Key::of(typed);
        let is_other = Key::of(typed) != Key::of(self.text) && !self.place.names().any(is_foreign);
        is_part(typed, self.text) || (self.has_variants && is_other)
    }

    pub(super) fn is_small_town(&self) -> bool {
        let record = self.place.record;
        record.kind.level().is_none() && (1.0..LARGE_TOWN).contains(&record.ln_population)
    }

    /// Whether a feature of this class can be the place. A shop or a stop is only named after a town.
    pub(super) fn suits(&self, class: KindClass) -> bool {
        match class {
            KindClass::Business => false,
            KindClass::Street | KindClass::Stop | KindClass::Site => {
                self.place.record.kind.is_site()
            }
            _ => true,
        }
    }

    pub(super) fn candidate(self, agreement: MapAgreement) -> Candidate {
        let score = self.features.dot(&WEIGHTS) + if self.is_prominent { 0.0 } else { agreement.0 };
        Candidate::new(Source::Atlas, self.text.to_owned(), logistic(score).into())
    }
}

impl AtlasQuery<'_> {
    /// The name in `language` of the place that is meant, if a source states one.
    pub fn answer(&self, language: &Language) -> Option<StatedName> {
        use PlaceKind::*;
        let namesakes = self.namesakes()?;
        let writing = namesakes.first().and_then(|_| language.writing().ok())?;
        let stated = |place| self.stated_name(place, language.code(), writing);
        let placed = self.placed(&namesakes, |place| stated(place) == Some(self.name));
        let meant = match placed {
            Some(placed) => placed,
            None if self.location.is_some() => return None,
            None => namesakes.iter().copied().find(|it| self.may_mean_from_afar(it))?,
        };
        let (text, record) = (stated(meant.place)?, meant.place.record);

        let is_rival = |&Namesake { place, .. }: &Namesake| {
            place.record.prominence() + CLEAR_LEAD > record.prominence()
                && place.lineage()[1] != meant.place.lineage()[1]
                && stated(place).is_none_or(|own| Key::of(own) != Key::of(text))
        };
        let (unplaced, feature) = (flag(placed.is_none()), flag(record.ln_population == 0.0));
        let prominence = (record.prominence().min(26.0) - 19.0) / 3.0;
        let is_latin = Script::of(self.name) == Script::LATIN;
        let features = AtlasFeatures {
            bias: 1.0,
            prominence,
            country: flag(matches!(record.kind, Country | Continent)),
            division: flag(matches!(record.kind, Region | County)),
            feature,
            unlabelled: flag(!meant.is_stated()),
            romanised: flag(!is_latin && writing.script() == Script::LATIN),
            unplaced,
            unplaced_prominence: unplaced * prominence,
            rivalled: unplaced * flag(namesakes.iter().any(is_rival)),
        };
        let is_prominent = is_prominent(meant.place);
        let is_settled =
            is_prominent || (record.ln_population > 0.0 && Key::of(text) == Key::of(self.name));
        let has_variants = language.code() == "en" && !is_settled;
        Some(StatedName { text, features, place: meant.place, is_prominent, has_variants })
    }

    /// The most prominent first.
    fn namesakes(&self) -> Option<SmallVec<[Namesake; 4]>> {
        let (key, is_latin) = (Key::of(self.name)?, Script::of(self.name) == Script::LATIN);
        let namesake = |(place, _): (AtlasPlace, NameForm)| {
            let own = AtlasName { text: place.name(), form: NameForm::Main, languages: 0 };
            let names = [own].into_iter().chain(place.names());
            // The index holds only a part of each key, so its text decides.
            let is_same = |name: &AtlasName<'_>| {
                Key::of(name.text) == Some(key)
                    || Key::of_respellings(name.text).any(|it| it == key)
            };
            let name = names.filter(is_same).min_by_key(|name| name.form)?;
            // A nickname or a code finds a place in a text, but a map that has one means it as it is.
            let is_proper = name.languages != 0
                || match name.form {
                    NameForm::Main => true,
                    NameForm::Translation => !is_initials(name.text),
                    NameForm::Alternate | NameForm::Shortened => !is_latin,
                    NameForm::Adjective | NameForm::Code => false,
                };
            is_proper.then_some(Namesake { place, name })
        };
        Some(Atlas::get()?.namesakes(self.name).filter_map(namesake).collect())
    }

    /// The namesake that is at the name's position, or at most of its photos. One whose name `is_right`
    /// already comes first, and then a town before the state or the country that is named like it.
    fn placed(
        &self,
        namesakes: &[Namesake],
        is_right: impl Fn(AtlasPlace) -> bool,
    ) -> Option<Namesake> {
        let positions =
            if self.location.is_some() { self.location.as_slice() } else { self.photographed };
        let rank = |namesake: &Namesake| {
            let record = namesake.place.record;
            let distances = positions.iter().map(|&at| record.point.rough_km(at.into()));
            let near = distances.filter(|&km| km <= EXTENTS * record.extent_km() + OUTSKIRTS_KM);
            let is_at_few = 2 * near.clone().count() < positions.len();
            let least_km = near.map(f32::to_bits).min()?;
            let (is_changed, is_division) =
                (!is_right(namesake.place), record.kind.level().is_some());
            Some((is_at_few, is_changed, !namesake.is_stated(), is_division, least_km))
        };
        let ranked = namesakes.iter().filter_map(|it| Some((rank(it)?, *it)));
        ranked.min_by_key(|it| it.0).map(|it| it.1)
    }

    /// Whether the name may mean a place that nothing shows it to be at. A tag that is used only elsewhere
    /// means something there, unless everyone knows the place. And "island" is seldom German for Iceland.
    fn may_mean_from_afar(&self, Namesake { place, name }: &Namesake) -> bool {
        let in_own_language =
            AtlasName::bits(self.from.map(Language::code).as_slice()) & name.languages != 0;
        let is_foreign = name.text != place.name() && !in_own_language;
        (self.photographed.is_empty() || is_prominent(*place))
            && !(is_foreign && is_common_word(self.name))
    }

    /// No language stands in for another, and no script for another.
    fn stated_name(&self, place: AtlasPlace, code: &str, writing: Writing) -> Option<&'static str> {
        let codes: &[&str] = match (code, writing) {
            ("en", _) => return Some(place.name()).filter(|name| writing.can_write(name)),
            ("zh" | "yue", Writing::TraditionalChinese) => &["zh-Hant", "zh"],
            ("zh" | "yue", _) => &["zh", "zh-Hant"],
            ("no", _) => &["nb"],
            _ => &[code],
        };
        // A language may have a name with a title and one without, and the answer follows the question.
        let has_title = match Script::of(self.name) {
            Script::LATIN => is_part(place.name(), self.name),
            _ => place.record.kind != PlaceKind::Town || self.name.ends_with(['市', '시']),
        };
        let stated_in = |&code: &&str| {
            let bit = AtlasName::bits(&[code]);
            let stated =
                place.names().filter(|name| name.languages & bit != 0).map(|name| name.text);
            stated.filter(|text| writing.can_write(text)).min_by_key(|text| {
                (*text != self.name, if has_title { !text.len() } else { text.len() })
            })
        };
        codes.iter().find_map(stated_in)
    }
}

impl Namesake {
    /// Whether a source gives the name as this place's in some language.
    fn is_stated(&self) -> bool {
        self.name.languages != 0 || self.name.form == NameForm::Main
    }
}

fn is_prominent(place: AtlasPlace) -> bool {
    place.record.kind == PlaceKind::Country || place.record.prominence() >= VERY_PROMINENT
}

/// Such as "EU", which is French for the United States.
fn is_initials(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

/// Whether `part` is `whole` without some of its first or last words. In Han, each character is a word.
fn is_part(part: &str, whole: &str) -> bool {
    let is_cut = |letter: char| !letter.is_alphanumeric() || han::is_unified(letter);
    let mut cuts = whole.char_indices().filter(|&(at, letter)| at > 0 && is_cut(letter));
    let key = Key::of(part);
    key != Key::of(whole)
        && cuts.any(|(at, _)| Key::of(&whole[..at]) == key || Key::of(&whole[at..]) == key)
}

#[cfg(all(test, feature = "atlas"))]
mod tests {
    use crate::{AnswerStatus, Source, TagTranslator, names::atlas::Atlas};

    #[test]
    fn every_english_name_translates_to_itself() {
        let english = TagTranslator::world().target("en".parse().unwrap(), &[]).unwrap();
        let english = english.with_sources(&[Source::Atlas]).unwrap();
        let changed = Atlas::get().unwrap().places().filter_map(|place| {
            let answer = english.translate_at(place.name(), Some(place.record.position()));
            (answer.status != AnswerStatus::SameName)
                .then(|| (place.name(), answer.status, answer.best.map(|best| best.text)))
        });
        assert_eq!(changed.collect::<Vec<_>>(), []);
    }
}
