//! The confidence in a name that the atlas states.

use std::{collections::HashMap, path::Path};

use geolect::{
    Language, LatLon,
    maintenance::{
        Choices, Features, Key,
        translator::{AtlasFeatures, AtlasQuery},
    },
};

use crate::{
    PENALTY, Result, SET_SIZE, print_left_out, save,
    sets::{LabelledMap, file_name, position, rows, sorted_entries},
};

/// What the atlas saw of each name that it answered, and whether it was right.
type Answers = Vec<(AtlasFeatures, bool)>;

pub fn refit(folder: &Path) -> Result<()> {
    let mut sets = Vec::new();
    for map in LabelledMap::read_all(folder)? {
        sets.push((map.name.clone(), of_map(&map)));
    }
    for photos in sorted_entries(&folder.join("tags"))? {
        sets.push((file_name(&photos), of_photos(&photos)?));
    }
    sets.retain(|set| !set.1.is_empty());
    print_left_out(&sets, |answers, others| {
        let weights = fit(others);
        answers.iter().map(|it| (1.0 / (1.0 + (-it.0.dot(&weights)).exp()), it.1)).collect()
    });
    let heading = format!(
        "The log odds that a map uses the atlas's name.\nFitted by tools/refit to {} maps and sets of photos.",
        sets.len()
    );
    save("atlas.txt", &heading, &fit(sets.iter().map(|set| &set.1).collect()))
}

fn fit(sets: Vec<&Answers>) -> AtlasFeatures {
    let mut choices = Choices::default();
    for answers in sets {
        let weight = f32::min(1.0, SET_SIZE / answers.len() as f32);
        answers.iter().for_each(|&answer| choices.push([answer], Default::default(), weight));
    }
    choices.fit(PENALTY)
}

/// Each name is asked with its position and without.
fn of_map(map: &LabelledMap) -> Answers {
    let mut answers = Vec::new();
    for pair in &map.pairs {
        for location in pair.location.map(Some).into_iter().chain([None]) {
            let query = AtlasQuery { name: &pair.name, location, photographed: &[], from: None };
            answers.extend(checked(&query, &map.to, &pair.translation));
        }
    }
    answers
}

/// Each name is asked with its photos and without.
fn of_photos(folder: &Path) -> Result<Answers> {
    let mut positions = HashMap::<_, Vec<LatLon>>::new();
    for photo in rows(&folder.join("photos.csv.gz"))? {
        for tag in photo["tags"].split('|') {
            positions.entry(Key::of(tag)).or_default().extend(position(&photo));
        }
    }
    let mut answers = Vec::new();
    for path in sorted_entries(folder)? {
        let file = file_name(&path);
        let Some(suffix) = file.strip_prefix("gold").and_then(|it| it.strip_suffix(".csv")) else {
            continue;
        };
        let language = suffix.strip_prefix('-').unwrap_or("en").parse()?;
        // Where no right name is known, the atlas's cannot be checked.
        for row in rows(&path)?.iter().filter(|row| !row["accepted"].is_empty()) {
            let name = &row["name"];
            let photographed = positions.get(&Key::of(name)).map_or(&[][..], Vec::as_slice);
            for photographed in [photographed, &[]] {
                let query = AtlasQuery { name, location: None, photographed, from: None };
                answers.extend(checked(&query, &language, &row["accepted"]));
            }
        }
    }
    Ok(answers)
}

/// The sets list few names that need no translating, so they cannot test an answer that leaves one as it is.
fn checked(query: &AtlasQuery<'_>, to: &Language, accepted: &str) -> Option<(AtlasFeatures, bool)> {
    let found = query.answer(to).filter(|found| Key::of(found.text) != Key::of(query.name))?;
    Some((found.features, accepted.split('|').any(|name| Key::of(name) == Key::of(found.text))))
}
