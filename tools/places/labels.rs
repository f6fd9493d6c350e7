//! Makes the recogniser's examples from marked texts.

use std::collections::{HashMap, HashSet};

use geolect::{
    Gazetteer, GridModel, LatLon, Place, PlaceKind, Post,
    maintenance::{Affixes, Key, Probe, ProbedMatch, Random, words},
};
use unicode_script::{Script, UnicodeScript};

use crate::{
    NO_ROWS, Result,
    invent::Inventor,
    recogniser::Example,
    sets::{Class, Mark, Text},
    weights_with,
    words::Vocabulary,
};

/// A text's examples see a table of words that was made without it, as a new text does.
const FOLDS: usize = 5;
/// The shares of texts that are also seen with another place, with another person, and in another case.
const PLACE_SWAPPED: f64 = 0.5;
const PERSON_SWAPPED: f64 = 0.5;
const RESTYLED: f64 = 0.2;
const INVENTED: usize = 120_000;

const NOTHING: [f32; 2] = [0.0, 0.0];
const PLACE: [f32; 2] = [1.0, 0.0];
const POINTER: [f32; 2] = [0.0, 1.0];

/// The bytes of `affixes.bin`: each affix that is seen on several places' names, and not mostly by chance.
pub fn affixes(
    world: &GridModel,
    texts: &[Text],
    usage: &[u8],
    inventor: &mut Inventor,
) -> Result<[u8; Affixes::BYTES]> {
    const LEAST_NAMES: usize = 2;
    const LEAST_SHARE: f32 = 0.2;
    let weights = weights_with(usage, Affixes(&[u8::MAX; _]), &NO_ROWS)?;
    let mut probe = Probe::new(world, &weights).ok_or("the world has no places")?;
    // For each affix, the names that it was rightly cut from, and those that it was wrongly cut from.
    let mut names = HashMap::<u64, [HashSet<u64>; 2]>::new();
    let invented: Vec<_> = (0..INVENTED).map(|_| inventor.sentence()).collect();
    for text in texts.iter().chain(&invented) {
        let matches = probe.matches(&text.text);
        for own in matches.iter().filter(|own| !own.in_hashtag) {
            if let (Some(affix), Some([place, pointer])) = (own.affix, target(own, &matches, text))
            {
                names.entry(affix).or_default()[usize::from(place + pointer < 0.7)]
                    .insert(own.name);
            }
        }
    }
    let mut bytes = [0; _];
    for (affix, [right, wrong]) in names {
        let (byte, bit) = Affixes::place_of(affix);
        if right.len() >= LEAST_NAMES
            && right.len() as f32 >= LEAST_SHARE * (right.len() + wrong.len()) as f32
        {
            bytes[byte] |= bit;
        }
    }
    eprintln!("affixes: {}", bytes.iter().map(|byte: &u8| byte.count_ones()).sum::<u32>());
    Ok(bytes)
}

pub fn examples(
    world: &GridModel,
    texts: &[Text],
    vocabulary: &Vocabulary,
    affixes: Affixes<'_>,
    inventor: &mut Inventor,
) -> Result<Vec<Example>> {
    let mut random = Random::new(3);
    let gazetteer = users_places(texts, &mut random)?;
    let users_names: Vec<_> = gazetteer.places().map(|place| format!("[{}]", place.name)).collect();
    let with_users_places =
        GridModel::trainer().gazetteer(&gazetteer).world(true).train(&[] as &[Post])?;
    let mut examples = Vec::new();
    for fold in 0..FOLDS {
        // Neighbouring texts are often of one article, so they share a fold.
        let part = |is_own: bool| {
            let blocks = texts.chunks(100).enumerate();
            blocks.filter(move |(at, _)| (at % FOLDS == fold) == is_own).flat_map(|it| it.1)
        };
        let usage = vocabulary.table(part(false));
        let weights = weights_with(&usage, affixes, &NO_ROWS)?;
        let [mut probe, mut local] = [world, &with_users_places]
            .map(|model| Probe::new(model, &weights).expect("it has places"));
        let mut add = |text: &Text, random: &mut Random| {
            let restyled = (random.fraction() < RESTYLED).then(|| restyled(text, random));
            for text in restyled.iter().chain([text]) {
                examples.extend(labelled(&probe.matches(&text.text), text, |_| true));
                examples.extend(labelled(&local.matches(&text.text), text, |own| own.is_local));
            }
        };
        for text in part(true) {
            add(text, &mut random);
            let swapped = [
                (inventor.with_other_place(text), PLACE_SWAPPED),
                (inventor.with_other_person(text), PERSON_SWAPPED),
            ];
            for (swapped, share) in swapped {
                if let Some(swapped) = swapped.filter(|_| random.fraction() < share) {
                    add(&swapped, &mut random);
                }
            }
        }
        for _ in 0..INVENTED / FOLDS {
            add(&inventor.sentence(), &mut random);
        }
        for name in users_names.iter().skip(fold).step_by(FOLDS) {
            add(&inventor.framing(name), &mut random);
        }
    }
    eprintln!("recogniser: {} examples from {} texts", examples.len(), texts.len());
    Ok(examples)
}

/// A stand-in for a user's gazetteer. Real ones have places that no atlas has, and also shops and
/// stops that are named after firms and ordinary words.
fn users_places(texts: &[Text], random: &mut Random) -> Result<Gazetteer> {
    let mut gazetteer = Gazetteer::new();
    for Text { text, places, others, .. } in texts {
        let places = places.iter().map(|mark| (mark.span(), 0.3));
        let places = places.filter(|place| !text[place.0.clone()].starts_with(char::is_lowercase));
        let firms = others
            .iter()
            .filter(|mark| mark.class != Class::Person)
            .map(|mark| (mark.span(), 0.02));
        let words = words(text).into_iter().map(|word| (word.0, 0.0005));
        for (span, chance) in places.chain(firms).chain(words) {
            if random.fraction() >= chance {
                continue;
            }
            let mut place =
                Place::new(&text[span], LatLon::new(random.fraction(), random.fraction())?);
            // People leave out a title such as this.
            if random.below(4) == 0 {
                place.name += if place.name.ends_with(|last: char| last.script() == Script::Han) {
                    "站"
                } else {
                    " Station"
                };
                place.kind = PlaceKind::Station;
            }
            gazetteer.push(&place)?;
        }
    }
    Ok(gazetteer)
}

/// The text in lower case, in title case or in capitals. Letters whose length would change keep theirs.
fn restyled(text: &Text, random: &mut Random) -> Text {
    let (style, mut before) = (random.below(10), ' ');
    let restyle = |letter: char| {
        let opens = std::mem::replace(&mut before, letter) == ' ';
        let changed = match style {
            0..5 => letter.to_lowercase().next(),
            5..8 if !opens => None,
            _ => letter.to_uppercase().next(),
        };
        changed.filter(|it| it.len_utf8() == letter.len_utf8()).unwrap_or(letter)
    };
    Text { text: text.text.chars().map(restyle).collect(), ..text.clone() }
}

fn labelled(
    matches: &[ProbedMatch],
    text: &Text,
    is_wanted: fn(&ProbedMatch) -> bool,
) -> Vec<Example> {
    let example =
        |own: &ProbedMatch| Some(Example { rows: own.rows, target: target(own, matches, text)? });
    matches.iter().filter(|own| is_wanted(own)).filter_map(example).collect()
}

/// `None` where the marks do not say.
fn target(own: &ProbedMatch, matches: &[ProbedMatch], text: &Text) -> Option<[f32; 2]> {
    // What a mark has beside a match.
    let rest = |mark: &Mark, own: &ProbedMatch| {
        let (start, end) =
            (own.span.start.clamp(mark.start, mark.end), own.span.end.clamp(mark.start, mark.end));
        text.text[mark.start..start].to_owned() + &text.text[end..mark.end]
    };
    let covers = |mark: &Mark, own: &ProbedMatch| Key::of(&rest(mark, own)).is_none();
    let holds = |mark: &Mark| mark.start <= own.span.start && own.span.end <= mark.end;
    let is_better = |other: &ProbedMatch| {
        other.span != own.span
            && other.span.start <= own.span.start
            && own.span.end <= other.span.end
            && other.affix.is_none()
    };

    if let Some(mark) = text.places.iter().find(|mark| mark.overlaps(&own.span)) {
        let rest = rest(mark, own);
        return match () {
            _ if own.is_adjective && !text.is_complete => Some([0.2, 0.8]),
            _ if covers(mark, own) && own.span.len() < mark.span().len() + 12 => Some(PLACE),
            _ if covers(mark, own) => None,
            _ if !holds(mark)
                || matches.iter().any(|other| is_better(other) || covers(mark, other)) =>
            {
                Some(NOTHING)
            }
            // "Paris, Texas" and "southern California" are sometimes one mark.
            _ if rest.contains(',') || !rest.contains(char::is_uppercase) => {
                (own.prominence > 17.0 || rest.contains(',')).then_some(PLACE)
            }
            // "Boston Harbor" is at Boston, but "Lincoln Street" is not at Lincoln.
            _ => Some([0.15, 0.35]),
        };
    }
    match text.others.iter().find(|mark| mark.overlaps(&own.span)) {
        Some(mark)
            if mark.class == Class::Person || !holds(mark) || matches.iter().any(is_better) =>
        {
            Some(NOTHING)
        }
        Some(_) if text.is_complete => Some(POINTER),
        // A user who lists a hospital or a depot means its site.
        Some(mark) if own.is_local && mark.class == Class::Organisation && covers(mark, own) => {
            Some([0.7, 0.1])
        }
        // Some sets take a country that acts for an organisation.
        Some(mark) if covers(mark, own) && own.kind == PlaceKind::Country && !own.is_adjective => {
            Some([0.7, 0.3])
        }
        Some(mark) if mark.class == Class::Organisation && own.prominence > 17.0 => {
            Some([0.1, 0.8])
        }
        Some(mark) if mark.class == Class::Organisation => {
            Some(if covers(mark, own) { [0.0, 0.1] } else { [0.0, 0.3] })
        }
        Some(_) if own.is_adjective || own.affix.is_some() => Some([0.0, 0.7]),
        _ if text.is_complete => Some(NOTHING),
        // Most sets mark no adjectives, and many mark nothing inside a hashtag.
        None if own.is_adjective => Some([0.0, 0.7]),
        None if own.in_hashtag
            && own.prominence > if own.affix.is_none() { 18.0 } else { 21.0 } =>
        {
            None
        }
        Some(_) if own.prominence > 20.0 => Some([0.15, 0.3]),
        _ => Some(NOTHING),
    }
}
