//! Reads the marked texts.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    ops::Range,
    path::Path,
};

use flate2::read::GzDecoder;
use geolect::{
    Bounds, GridModel, LatLon, Post,
    io::{Content, ReadOptions, Reader},
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::Result;

/// So many of a region's posts are used, which keeps the largest region from deciding alone.
const POSTS_PER_REGION: usize = 10_000;

/// A text and the names in it.
#[derive(Clone, Default, Deserialize)]
pub struct Text {
    pub text: String,
    #[serde(default)]
    pub lang: String,
    #[serde(default)]
    pub places: Vec<Mark>,
    #[serde(default)]
    pub others: Vec<Mark>,
    /// Where the whole text is about, or from.
    #[serde(skip)]
    pub subject: Option<Mark>,
    /// Whether whatever is not marked is sure to be no place, and to point to none.
    #[serde(skip)]
    pub is_complete: bool,
}

/// A name in a text. Its offsets are in characters in a file, and in bytes once it is read.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Mark {
    pub start: usize,
    pub end: usize,
    #[serde(rename = "type")]
    pub class: Class,
    pub adjective: bool,
    pub lat: Option<f64>,
    pub lon: Option<f64>,
    pub within_km: f64,
    pub geonames_id: Option<u32>,
    /// For an invented text, the number of the atlas's place that it means.
    #[serde(skip)]
    pub number: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Class {
    #[default]
    Place,
    #[serde(rename = "PER")]
    Person,
    #[serde(rename = "ORG")]
    Organisation,
    #[serde(rename = "MISC")]
    Thing,
}

pub struct Set {
    pub name: String,
    pub texts: Vec<Text>,
}

pub struct Sets {
    /// Texts whose names are marked.
    pub spans: Vec<Text>,
    /// The same, with each place's position.
    pub mentions: Vec<Set>,
    /// Texts that are about one place, or about none.
    pub named: Vec<Set>,
    /// Geotagged posts, each set with a model of its gazetteer alone.
    pub regions: Vec<(Set, GridModel)>,
}

impl Mark {
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn overlaps(&self, span: &Range<usize>) -> bool {
        self.start < span.end && span.start < self.end
    }

    pub fn position(&self) -> Option<LatLon> {
        LatLon::new(self.lat?, self.lon?).ok()
    }

    pub fn at(position: LatLon, within_km: f64) -> Self {
        Self { lat: Some(position.lat()), lon: Some(position.lon()), within_km, ..Self::default() }
    }
}

impl Sets {
    pub fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Listed {
            set: String,
            r#use: String,
        }
        #[derive(Deserialize)]
        struct Region {
            corpus: String,
            gazetteer: String,
        }
        let mut spans = Vec::new();
        for listed in rows::<Listed>(File::open(folder.join("spans/index.csv"))?)? {
            if listed.r#use == "fit" {
                spans.extend(marked(&folder.join(format!("spans/{}.jsonl.gz", listed.set)))?);
            }
        }
        let regions = rows::<Region>(File::open(folder.join("reference.csv"))?)?.into_iter();
        let regions = regions.map(|Region { corpus, gazetteer }| {
            let posts = folder.join(format!("posts/{corpus}/train.csv.gz"));
            region(corpus, &posts, &folder.join(format!("gazetteers/{gazetteer}.csv.gz")))
        });
        Ok(Self {
            spans,
            mentions: each_file(&folder.join("mentions"), ".jsonl.gz", marked)?,
            named: each_file(&folder.join("named"), ".csv.gz", named)?,
            regions: regions.collect::<Result<_>>()?,
        })
    }
}

fn each_file(
    folder: &Path,
    ending: &str,
    read: fn(&Path) -> Result<Vec<Text>>,
) -> Result<Vec<Set>> {
    let mut sets = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(ending) {
            sets.push(Set { name: name.into(), texts: read(&entry.path())? });
        }
    }
    sets.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(sets)
}

fn marked(path: &Path) -> Result<Vec<Text>> {
    let read = |line: std::io::Result<String>| {
        let mut text: Text = serde_json::from_str(&line?)?;
        let bytes: Vec<_> =
            text.text.char_indices().map(|it| it.0).chain([text.text.len()]).collect();
        for mark in text.places.iter_mut().chain(&mut text.others) {
            (mark.start, mark.end) = (bytes[mark.start], bytes[mark.end]);
            mark.start += usize::from(text.text[mark.span()].starts_with('#'));
        }
        Ok(text)
    };
    BufReader::new(GzDecoder::new(File::open(path)?)).lines().map(read).collect()
}

fn named(path: &Path) -> Result<Vec<Text>> {
    #[derive(Deserialize)]
    struct Row {
        text: String,
        lat: Option<f64>,
        lon: Option<f64>,
        within_km: Option<f64>,
    }
    let text = |Row { text, lat, lon, within_km }| {
        let subject = within_km.map(|within_km| Mark { lat, lon, within_km, ..Mark::default() });
        Text { text, subject, ..Text::default() }
    };
    Ok(rows(GzDecoder::new(File::open(path)?))?.into_iter().map(text).collect())
}

fn region(name: String, posts: &Path, gazetteer: &Path) -> Result<(Set, GridModel)> {
    let open = |file, content| Reader::open([file], content, &ReadOptions::default());
    let (posts, places) =
        (open(posts, Content::Posts)?.posts()?, open(gazetteer, Content::Places)?.places()?);
    let bounds = Bounds::around(posts.iter().map(|post| post.location)).ok_or("no posts")?;
    let model = GridModel::trainer().gazetteer(&places).bounds(bounds).train(&[] as &[Post])?;
    let text = |post: &Post| Text {
        text: post.text.clone(),
        subject: Some(Mark::at(post.location, 0.0)),
        ..Text::default()
    };
    let texts = posts.iter().step_by(posts.len().div_ceil(POSTS_PER_REGION)).map(text).collect();
    Ok((Set { name, texts }, model))
}

fn rows<T: DeserializeOwned>(file: impl Read) -> Result<Vec<T>> {
    Ok(csv::Reader::from_reader(file).deserialize().collect::<csv::Result<_>>()?)
}
