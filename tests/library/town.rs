//! Invented posts, and what the locator's tests share.

use std::sync::LazyLock;

use geolect::{GridModel, LatLon, Post};

/// A town whose districts each have some words of their own.
pub struct Town {
    /// The south-west corner. The town spans 0.1° each way, in 4×4 districts.
    corner: (f64, f64),
    state: u64,
}

impl Town {
    pub fn at(lat: f64, lon: f64) -> Self {
        Self { corner: (lat, lon), state: 1 }
    }

    /// The posts of new authors. Each has two common words, and two that are local three times in four.
    pub fn posts(&mut self, authors: usize, each: usize) -> Vec<Post> {
        let names: Vec<_> =
            (0..authors).map(|_| format!("author{}", self.below(1 << 30))).collect();
        names.iter().flat_map(|name| vec![name; each]).map(|name| self.post(name)).collect()
    }

    fn post(&mut self, author: &str) -> Post {
        let (north, east) = (self.below(1000), self.below(1000));
        let mut local = || {
            let district =
                if self.below(4) > 0 { north / 250 * 4 + east / 250 } else { self.below(16) };
            format!("district{district}spot{}", self.below(3))
        };
        let local = [local(), local()].join(" ");
        let text = format!("common{} {local} common{}", self.below(3), self.below(9));
        let lon = (self.corner.1 + east as f64 / 1e4 + 180.0).rem_euclid(360.0) - 180.0;
        let location = LatLon::new(self.corner.0 + north as f64 / 1e4, lon).unwrap();
        Post { text, location, author: Some(author.to_owned()) }
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) % bound
    }
}

pub fn at(lat: f64, lon: f64) -> LatLon {
    LatLon::new(lat, lon).unwrap()
}

/// For each text, `each` posts within about 100 m of its position, all by different authors.
pub fn places(texts: &[(&str, f64, f64)], each: usize) -> Vec<Post> {
    let posts = texts.iter().flat_map(|&(text, lat, lon)| {
        (0..each).map(move |n| Post {
            text: text.to_owned(),
            location: at(lat + (n as f64 + 0.5).sin() / 1e3, lon + (n as f64 * 2.3).cos() / 1e3),
            author: Some(format!("author {n} at {lat} {lon}")),
        })
    });
    posts.collect()
}

/// The bundled sample.
pub fn sample_posts() -> Vec<Post> {
    let mut sample = csv::Reader::from_reader(&include_bytes!("../../examples/data/posts.csv")[..]);
    let posts = sample.deserialize().map(|row| {
        let (_id, author, lat, lon, text): (u32, _, _, _, _) = row.unwrap();
        Post { text, location: at(lat, lon), author }
    });
    posts.collect()
}

/// The default model of the bundled sample.
pub fn sample_model() -> &'static GridModel {
    static MODEL: LazyLock<GridModel> =
        LazyLock::new(|| GridModel::trainer().train(sample_posts()).unwrap());
    &MODEL
}

/// Makes a model file's header agree with its payload.
pub fn repair_checksum(file: &mut [u8]) {
    let payload_len = file.len() as u64 - 24;
    file[12..20].copy_from_slice(&payload_len.to_le_bytes());
    let checksum = crc32fast::hash(&[&file[..20], &file[24..]].concat());
    file[20..24].copy_from_slice(&checksum.to_le_bytes());
}

pub fn assert_answers_are_finite(model: &GridModel, text: &str) {
    if let Ok(estimate) = model.locate_within(text, f64::INFINITY) {
        assert!(estimate.expected_error_km.is_finite() && estimate.radius_km.is_finite());
    }
    let total: f64 = model.posterior(text).values().iter().sum();
    assert!((total - 1.0).abs() < 1e-9, "the posterior sums to {total}");
    model.explain(text);
    if let Ok(census) = model.census(&[text]) {
        assert!(census.surface().values().iter().sum::<f64>().is_finite());
    }
}
