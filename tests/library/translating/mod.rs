//! `TagTranslator`, on invented photos.

#[cfg(feature = "atlas")]
mod atlas;
mod bad_input;
mod bilingual;
mod composing;
mod features;
mod gazetteer;
mod model_file;
mod paper;
mod ranked;
mod sources;
mod spellings;
mod standards;

use geolect::{Hierarchy, LatLon, Photo, Source, TagTranslator, Target};

const TAIPEI: (f64, f64) = (25.037, 121.5);
const KAOHSIUNG: (f64, f64) = (22.625, 120.289);
const LUKANG: (f64, f64) = (24.05, 120.435);

fn at(position: (f64, f64)) -> Option<LatLon> {
    Some(position.try_into().unwrap())
}

/// Photos, each by an owner of its own.
#[derive(Clone, Default)]
struct Photos(Vec<Photo>);

impl Photos {
    /// `count` photos without a position. `tags` are joined by `|`.
    fn with(self, count: usize, tags: &str) -> Self {
        self.add(count, tags, None)
    }

    fn with_at(self, count: usize, tags: &str, position: (f64, f64)) -> Self {
        self.add(count, tags, at(position))
    }

    fn add(mut self, count: usize, tags: &str, location: Option<LatLon>) -> Self {
        for _ in 0..count {
            let author = Some(format!("invented owner {}", self.0.len()));
            self.0.push(Photo {
                tags: tags.split('|').map(String::from).collect(),
                location,
                author,
            });
        }
        self
    }

    fn mine(self) -> TagTranslator {
        TagTranslator::miner().threads(1).mine(self.0).unwrap()
    }

    fn into(self, language: &str) -> Target {
        target(&self.mine(), language)
    }
}

fn photos() -> Photos {
    Photos::default()
}

/// A target with only the photos and the gazetteer, so that no other source can hide a fault in them.
fn target(translator: &TagTranslator, language: &str) -> Target {
    with_all_sources(translator, language)
        .with_sources(&[Source::Gazetteer, Source::Photos])
        .unwrap()
}

fn with_all_sources(translator: &TagTranslator, language: &str) -> Target {
    translator.target(language.parse().unwrap(), &[]).unwrap()
}

fn world(language: &str) -> Target {
    with_all_sources(&TagTranslator::world(), language)
}

fn translation(target: &Target, name: &str) -> Option<String> {
    target.translate(name).translation().map(String::from)
}

/// Each name lies in the one after it.
fn nested(names: &[&str]) -> Hierarchy {
    let mut hierarchy = Hierarchy::new();
    names.windows(2).for_each(|pair| hierarchy.add(pair[0], Some(pair[1])));
    hierarchy
}

/// Two temples with one name, and a river.
fn namesakes() -> Photos {
    photos()
        .with_at(6, "龍山寺|Bangka Longshan Temple|incense", TAIPEI)
        .with_at(4, "龍山寺|Lukang Longshan Temple|incense", LUKANG)
        .with_at(5, "愛河|Love River|night", KAOHSIUNG)
        .with_at(1, "剝皮寮|canon|night|travel", TAIPEI)
}
