//! Refits `data/atlas_confidence.txt`, and prints its figures with each set left out of the fit.
//!
//! `SETS/maps/index.csv` lists maps as `map,to`, and each map's folder has `known.csv.gz`, with the
//! columns `name,lat,lon,translation`. Each folder of `SETS/tags` has `photos.csv.gz`, and its right
//! answers as `name,accepted` in `gold.csv` for English, or in `gold-LANG.csv`.

use std::{
    collections::HashMap,
    env,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use geolect::{
    Language, LatLon,
    maintenance::{AtlasFeatures, AtlasQuery, Choices, Features, Key},
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Row = HashMap<String, String>;

/// A set counts as at most this many names, so that one country's habits do not decide the weights.
const SET_SIZE: f32 = 200.0;
/// It keeps a feature that few names have near 0.
const PENALTY: f64 = 1.0;
const BANDS: [f32; 6] = [0.0, 0.4, 0.6, 0.8, 0.9, 1.01];

/// What the atlas saw of each name that it answered, and whether it was right.
struct Set {
    name: String,
    answers: Vec<(AtlasFeatures, bool)>,
}

fn main() -> Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: atlas_confidence SETS")?);
    let mut sets = Vec::new();
    for map in rows(&folder.join("maps/index.csv"))? {
        sets.push(of_map(&folder.join("maps").join(&map["map"]), &map["to"].parse()?)?);
    }
    for photos in sorted_entries(&folder.join("tags"))? {
        sets.push(of_photos(&photos)?);
    }
    sets.retain(|set| !set.answers.is_empty());

    println!("{:24}answers  confidence  right", "left out");
    let mut pooled = Vec::new();
    for left_out in &sets {
        let weights = fit(sets.iter().filter(|set| set.name != left_out.name));
        let confidence = |features: AtlasFeatures| 1.0 / (1.0 + (-features.dot(&weights)).exp());
        let start = pooled.len();
        pooled.extend(left_out.answers.iter().map(|it| (confidence(it.0), it.1)));
        print_row(&left_out.name, pooled[start..].iter());
    }
    for (&least, &most) in BANDS.iter().zip(&BANDS[1..]) {
        let band = pooled.iter().filter(|it| (least..most).contains(&it.0));
        print_row(&format!("all, from {least}"), band);
    }
    let heading =
        "# The log odds that a map uses the atlas's name. Fitted by tools/atlas_confidence.rs.\n";
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/atlas_confidence.txt");
    Ok(fs::write(file, heading.to_owned() + &fit(sets.iter()).to_text())?)
}

fn fit<'a>(sets: impl Iterator<Item = &'a Set>) -> AtlasFeatures {
    let mut choices = Choices::default();
    for Set { answers, .. } in sets {
        let weight = f32::min(1.0, SET_SIZE / answers.len() as f32);
        answers.iter().for_each(|&answer| choices.push([answer], Default::default(), weight));
    }
    choices.fit(PENALTY)
}

fn print_row<'a>(label: &str, answers: impl Iterator<Item = &'a (f32, bool)> + Clone) {
    let count = answers.clone().count();
    let confidence = answers.clone().map(|it| it.0).sum::<f32>() / count as f32;
    let right = answers.filter(|it| it.1).count() as f32 / count as f32;
    println!("{label:24}{count:7}{confidence:12.3}{right:7.3}");
}

/// Each name is asked with its position and without.
fn of_map(folder: &Path, language: &Language) -> Result<Set> {
    let mut answers = Vec::new();
    for row in rows(&folder.join("known.csv.gz"))? {
        for location in position(&row).map(Some).into_iter().chain([None]) {
            let query = AtlasQuery { name: &row["name"], location, photographed: &[], from: None };
            answers.extend(judged(&query, language, &row["translation"]));
        }
    }
    Ok(Set { name: file_name(folder), answers })
}

/// Each name is asked with its photos and without.
fn of_photos(folder: &Path) -> Result<Set> {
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
        // Where no right name is known, the atlas's cannot be judged.
        for row in rows(&path)?.iter().filter(|row| !row["accepted"].is_empty()) {
            let name = &row["name"];
            let photographed = positions.get(&Key::of(name)).map_or(&[][..], Vec::as_slice);
            for photographed in [photographed, &[]] {
                let query = AtlasQuery { name, location: None, photographed, from: None };
                answers.extend(judged(&query, &language, &row["accepted"]));
            }
        }
    }
    Ok(Set { name: file_name(folder), answers })
}

/// The sets list few names that need no translating, so they cannot judge an answer that leaves one as it is.
fn judged(query: &AtlasQuery<'_>, to: &Language, accepted: &str) -> Option<(AtlasFeatures, bool)> {
    let found = query.answer(to).filter(|found| Key::of(found.text) != Key::of(query.name))?;
    Some((found.features, accepted.split('|').any(|name| Key::of(name) == Key::of(found.text))))
}

fn position(row: &Row) -> Option<LatLon> {
    LatLon::new(row["lat"].parse().ok()?, row["lon"].parse().ok()?).ok()
}

fn rows(path: &Path) -> Result<Vec<Row>> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let is_packed = path.extension().is_some_and(|extension| extension == "gz");
    let bytes: Box<dyn Read> =
        if is_packed { Box::new(flate2::read::GzDecoder::new(file)) } else { Box::new(file) };
    Ok(csv::Reader::from_reader(bytes).deserialize().collect::<csv::Result<_>>()?)
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
