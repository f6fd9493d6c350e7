//! Invents texts. Most of the atlas's names are in no corpus, and neither are the plain sentences that
//! people try first. So names are put into the slots of `invented/`, and into the corpora's own texts.

use std::{collections::HashMap, fs, ops::Range, path::Path};

use geolect::{
    PlaceKind,
    maintenance::{AtlasName, Key, LANGUAGES, NameForm, ProbedPlace, Random, atlas_places},
};

use crate::{
    Result,
    sets::{Class, Mark, Text},
};

/// The ways in which a town is written with what holds it, for any sentence that has a town.
const QUALIFIED: [&str; 12] = [
    "<town>, <its state>",
    "<town>, <its state>",
    "<town>, <its code>",
    "<town>, <its code>",
    "<town>, <its country>",
    "<town> <its state>",
    "<town> <its code>",
    "<town>, <its state>, <its country>",
    "<stray town>, <its state>",
    "<stray town>, <its state>",
    "<stray town>, <its code>",
    "<stray town>, <its code>",
];
/// What a hashtag has before a name, and after it.
const TAG_HEADS: &str = "PrayFor Visit Save Love Help Free Only Living Explore StandWith";
const TAG_TAILS: &str =
    "Floods Strong Quake Fire Storm Life News Weather Pride Protest Attack Relief Food 2019";
/// The countries whose people write a state's code after a town, and how often that is with a comma.
const WITH_CODES: [(&str, f64); 4] = [("US", 1.0), ("CA", 1.0), ("AU", 0.5), ("BR", 0.05)];

struct Known {
    place: ProbedPlace,
    name: &'static str,
    code: Option<&'static str>,
    others: Vec<AtlasName<'static>>,
}

/// Places to draw from, each with the running sum of their chances.
#[derive(Default)]
struct Urn(Vec<(f64, usize)>);

pub struct Inventor {
    places: Vec<Known>,
    /// By slot, and then by language.
    urns: HashMap<(&'static str, String), Urn>,
    /// The towns of each name.
    namesakes: HashMap<Key, Vec<usize>>,
    /// Each sentence with its language, and those English ones that have one slot, for a town.
    sentences: Vec<(String, String)>,
    frames: Vec<String>,
    /// The people of the corpora, by language.
    people: HashMap<String, Vec<String>>,
    random: Random,
}

impl Urn {
    fn add(&mut self, place: usize, chance: f64) {
        self.0.push((self.0.last().map_or(0.0, |last| last.0) + chance, place));
    }

    fn draw(&self, random: &mut Random) -> usize {
        let target = random.fraction() * self.0[self.0.len() - 1].0;
        self.0[self.0.partition_point(|it| it.0 < target)].1
    }
}

impl Known {
    /// Its name in a language. Where that is not stated, a language in Latin letters uses the English.
    fn name_in(&self, language: &str) -> Option<&'static str> {
        const NOT_LATIN: [&str; 12] =
            ["ru", "uk", "ar", "fa", "he", "hi", "zh", "ja", "ko", "th", "el", "kk"];
        let bit = LANGUAGES.iter().position(|&code| code == language).map_or(0, |at| 1 << at);
        let stated = self
            .others
            .iter()
            .find(|name| name.languages & bit != 0 && name.form != NameForm::Adjective);
        stated.map(|name| name.text).or((!NOT_LATIN.contains(&language)).then_some(self.name))
    }
}

impl Inventor {
    pub fn new(corpus: &[Text], random: Random) -> Result<Self> {
        let places: Vec<_> = atlas_places()
            .map(|(place, name, code, others)| Known { place, name, code, others })
            .collect();
        let mut namesakes = HashMap::<_, Vec<_>>::new();
        for (at, town) in places.iter().enumerate().filter(|it| it.1.place.kind == PlaceKind::Town)
        {
            namesakes.entry(Key::of(town.name).unwrap_or_default()).or_default().push(at);
        }
        let mut people = HashMap::<_, Vec<_>>::new();
        for text in corpus {
            let names = text
                .others
                .iter()
                .filter(|mark| mark.class == Class::Person)
                .map(|mark| &text.text[mark.span()]);
            let names = names.filter(|name| {
                !name.starts_with(|first: char| first == '@' || first.is_lowercase())
            });
            people.entry(text.lang.clone()).or_default().extend(names.map(String::from));
        }

        let mut files: Vec<_> = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("places/invented")
            .read_dir()?
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<_>>()?;
        files.sort();
        let mut sentences = Vec::new();
        for path in files {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let language = if stem.len() == 2 { &*stem } else { "en" };
            let text = fs::read_to_string(&path)?;
            for line in text.lines().filter(|line| !line.starts_with("# ")) {
                // A sentence with a slot is new each time.
                let copies = if line.contains('<') { 4 } else { 1 };
                sentences
                    .extend(std::iter::repeat_n((language.to_owned(), line.to_owned()), copies));
            }
        }
        let is_frame = |(language, line): &&(String, String)| {
            language == "en"
                && line.matches(['<', '[', '{']).count() == 1
                && line.contains("<town>")
                && !line.contains('#')
        };
        let frames = sentences.iter().filter(is_frame).map(|it| it.1.clone()).collect();
        Ok(Self { places, urns: HashMap::new(), namesakes, sentences, frames, people, random })
    }

    /// A place for a slot. The prominent are the likelier, but less so than in real texts.
    fn draw(&mut self, slot: &'static str, language: &str) -> usize {
        use PlaceKind::*;
        let urn = self.urns.entry((slot, language.into())).or_insert_with(|| {
            let mut urn = Urn::default();
            let chance_of_code = |place: &ProbedPlace| {
                let country = place.lineage[2]
                    .and(place.lineage[1])
                    .and_then(|it| self.places[usize::from(it)].code);
                WITH_CODES.iter().find(|it| Some(it.0) == country).map_or(0.0, |it| it.1)
            };
            for (at, known) in
                self.places.iter().enumerate().filter(|it| it.1.name_in(language).is_some())
            {
                let (kind, prominence) = (known.place.kind, f64::from(known.place.prominence));
                match slot {
                    "country" if kind == Country => urn.add(at, 1.0),
                    "state" if kind == Region => urn.add(at, (0.6 * prominence).exp()),
                    "town" if kind == Town => urn.add(at, (0.5 * prominence.min(23.0)).exp()),
                    "feature" if matches!(kind, Landmark | Nature | InformalRegion | Park) => {
                        urn.add(at, (0.7 * prominence).exp())
                    }
                    "surname" if kind == Town && prominence < 20.0 && !known.name.contains(' ') => {
                        urn.add(at, (0.3 * prominence).exp())
                    }
                    "town with code" if kind == Town => urn.add(at, chance_of_code(&known.place)),
                    _ => {}
                }
            }
            urn
        });
        urn.draw(&mut self.random)
    }

    /// One of the invented sentences, or an English frame with a name alone or with what holds it.
    pub fn sentence(&mut self) -> Text {
        if self.random.below(3) == 0 {
            return self.framed();
        }
        let (language, line) = self.sentences[self.random.below(self.sentences.len())].clone();
        self.filled(&line, &language)
    }

    /// A sentence about one place.
    pub fn framed(&mut self) -> Text {
        match self.random.below(11) {
            0..3 => self.framing("<town>"),
            3..5 => self.framing("<country>"),
            5 => self.framing("<state>"),
            6 => self.framing("<feature>"),
            _ => {
                let form = QUALIFIED[self.random.below(QUALIFIED.len())];
                self.framing(form)
            }
        }
    }

    /// A sentence about a slot or a `[name]`, or just that.
    pub fn framing(&mut self, name: &str) -> Text {
        let frame = match self.random.below(5) {
            0 => "<town>",
            _ => &self.frames[self.random.below(self.frames.len())],
        };
        let mut pick =
            |list: &'static str| list.split(' ').nth(self.random.below(list.split(' ').count()));
        let (head, tail) =
            (pick(TAG_HEADS).unwrap_or_default(), pick(TAG_TAILS).unwrap_or_default());
        let style = self.random.below(if name.contains("<its") { 1 } else { 24 });
        let name = match style {
            1 => format!("#{name}"),
            2 | 3 => format!("#{head}{name}"),
            4 | 5 => format!("#{name}{tail}"),
            6 => format!("{name}{}", 1990 + self.random.below(40)),
            _ => name.into(),
        };
        let mut text = self.filled(&frame.replace("<town>", &name), "en");
        if matches!(style, 3 | 5) {
            text.text.make_ascii_lowercase();
        }
        text
    }

    /// A sentence in another language than English, all of whose places are the atlas's.
    pub fn foreign(&mut self) -> Text {
        loop {
            let text = self.sentence();
            if text.lang != "en" && text.places.iter().all(|mark| mark.number.is_some()) {
                return text;
            }
        }
    }

    /// An English sentence that names no place.
    pub fn placeless(&mut self) -> Text {
        loop {
            let text = self.sentence();
            if text.lang == "en"
                && text.places.is_empty()
                && text.others.iter().all(|mark| mark.class == Class::Person)
            {
                return text;
            }
        }
    }

    /// Fills a line's slots, and makes marks of its `[places]` and `{pointers}`.
    fn filled(&mut self, line: &str, language: &str) -> Text {
        let mut text = Text { lang: language.into(), is_complete: true, ..Text::default() };
        let (mut rest, mut town) = (line, 0);
        while let Some((open, close)) = rest
            .find(['<', '[', '{'])
            .and_then(|open| Some((open, open + rest[open..].find(['>', ']', '}'])?)))
        {
            text.text += &rest[..open];
            let (inner, mut mark) = (&rest[open + 1..close], Mark::default());
            let (name, place): (String, _) = match (&rest[open..=open], inner) {
                ("[", _) => (inner.into(), None),
                ("{", _) => {
                    mark.class = Class::Organisation;
                    (inner.into(), None)
                }
                (_, "person" | "surname") => {
                    mark.class = Class::Person;
                    (self.person(language, inner == "surname"), None)
                }
                (_, "town" | "stray town") => {
                    let is_coded = line.contains("<its code>")
                        || (line.contains("<its state>") && self.random.below(2) == 0);
                    town = self.draw(if is_coded { "town with code" } else { "town" }, language);
                    match inner {
                        "town" => (self.name(town, language), Some(town)),
                        _ => {
                            // It has the position of a town that the atlas has, and the name of one elsewhere.
                            mark = Mark::at(self.places[town].place.position, 0.0);
                            (self.stray_name(town), None)
                        }
                    }
                }
                (_, "feature") => {
                    let place = self.draw("feature", language);
                    let Known { name, others, .. } = &self.places[place];
                    let is_english = |other: &&AtlasName<'_>| {
                        other.form < NameForm::Adjective && other.text.is_ascii()
                    };
                    let names: Vec<_> = others
                        .iter()
                        .filter(is_english)
                        .map(|other| other.text)
                        .chain([*name])
                        .collect();
                    if !text.text.ends_with('#') && self.random.below(2) == 0 {
                        text.text += "the ";
                    }
                    (names[self.random.below(names.len())].into(), Some(place))
                }
                (_, "country" | "state") => {
                    let place =
                        self.draw(if inner == "state" { "state" } else { "country" }, language);
                    (self.name(place, language), Some(place))
                }
                _ => {
                    let [_, country, state, _] =
                        self.places[town].place.lineage.map(|it| it.map(usize::from));
                    let area = state.filter(|_| inner != "its country").or(country).unwrap_or(town);
                    let code = self.places[area]
                        .code
                        .and_then(|code| code.split_once('-'))
                        .filter(|_| inner == "its code");
                    (
                        code.map_or_else(|| self.name(area, language), |code| code.1.into()),
                        Some(area),
                    )
                }
            };
            if let Some(place) = place.map(|place| &self.places[place].place) {
                mark = Mark { number: Some(place.number), ..Mark::at(place.position, 161.0) };
            }
            let is_in_tag = text.text.rsplit(' ').next().is_some_and(|word| word.starts_with('#'));
            mark.start = text.text.len();
            text.text += &if is_in_tag {
                name.replace(|letter: char| !letter.is_alphanumeric(), "")
            } else {
                name
            };
            mark.end = text.text.len();
            if mark.class == Class::Place { &mut text.places } else { &mut text.others }.push(mark);
            rest = &rest[close + 1..];
        }
        text.text += rest;
        text.subject = text.places.iter().find(|mark| mark.number.is_some()).cloned();
        text
    }

    fn name(&self, place: usize, language: &str) -> String {
        self.places[place].name_in(language).unwrap_or(self.places[place].name).into()
    }

    /// The name of a town, where none in the state of `town` has it.
    fn stray_name(&mut self, town: usize) -> String {
        loop {
            let slot = ["town", "town with code"][self.random.below(2)];
            let other = self.draw(slot, "en");
            let state = |place: usize| self.places[place].place.lineage[2];
            let namesakes =
                self.namesakes.get(&Key::of(self.places[other].name).unwrap_or_default());
            if namesakes
                .is_some_and(|all| all.iter().all(|&namesake| state(namesake) != state(town)))
            {
                return self.name(other, "en");
            }
        }
    }

    /// Someone from the corpora. A third of those in Latin letters get a town's name for a surname.
    fn person(&mut self, language: &str, is_surname: bool) -> String {
        let people =
            self.people.get(language).filter(|it| !it.is_empty()).unwrap_or(&self.people["en"]);
        let mut words: Vec<_> =
            people[self.random.below(people.len())].split(' ').map(String::from).collect();
        if words[0].is_ascii() && self.random.below(3) == 0 {
            let town = self.draw("surname", "en");
            words.truncate(1);
            words.push(self.name(town, "en"));
        }
        words[if is_surname { words.len() - 1 } else { 0 }..].join(" ")
    }

    /// The text with another name for one of its places.
    pub fn with_other_place(&mut self, text: &Text) -> Option<Text> {
        let old = text.places.get(self.random.below(text.places.len()))?.span();
        let slot = ["town", "town", "town", "town", "state", "country"][self.random.below(6)];
        Some(self.swapped(text, old, slot))
    }

    /// The text with a town's name for the last name of one of its people.
    pub fn with_other_person(&mut self, text: &Text) -> Option<Text> {
        let mark = text.others.get(self.random.below(text.others.len()))?;
        let last = text.text[mark.span()].rsplit(' ').next()?;
        let is_name = mark.class == Class::Person && last.starts_with(char::is_uppercase);
        is_name.then(|| self.swapped(text, mark.end - last.len()..mark.end, "surname"))
    }

    fn swapped(&mut self, text: &Text, old: Range<usize>, slot: &'static str) -> Text {
        let place = self.draw(slot, &text.lang);
        let (name, mut swapped) = (self.name(place, &text.lang), text.clone());
        swapped.text.replace_range(old.clone(), &name);
        let is_kept = |mark: &Mark| mark.end == old.end || !mark.overlaps(&old);
        swapped.places.retain(is_kept);
        swapped.others.retain(is_kept);
        for mark in swapped.places.iter_mut().chain(&mut swapped.others) {
            for offset in [&mut mark.start, &mut mark.end].into_iter().filter(|it| **it >= old.end)
            {
                *offset = *offset + name.len() - old.len();
            }
        }
        swapped
    }
}
