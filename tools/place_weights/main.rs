//! Fits `data/place_weights.txt`, and prints each set's figures with that set left out of the fit.
//!
//! Each argument names files of one kind, which are gzipped CSV with the columns `text`, `lat` and `lon`:
//!
//! - `named=FILE`: texts with the position of the place that they name, and `within_km`, how near is right;
//! - `placeless=FILE`: texts that name no place;
//! - `written=FILE`: posts from many regions, with where they were written;
//! - `region=GAZETTEER,TRAIN,TEST,KM`: one region's posts, and how near is right. Those that share a
//!   gazetteer are left out together.

mod lessons;
mod report;
mod rewrite;
mod sets;

use std::{env, fs, path::Path};

use geolect::maintenance::{Lessons, Table, Weights};

use sets::Sets;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const STEPS: usize = 6000;
const RATE: f32 = 0.01;
const DECAY: f32 = 0.35;

fn main() -> Result<()> {
    let mut sets = Sets::read(env::args().skip(1))?;
    let mut world = Table::world()?;
    let groups = lessons::gather(&sets, &world)?;
    let fit = |left_out: &[&str]| -> Weights {
        let mut lessons = Lessons::default();
        for (name, group) in groups.iter().filter(|(name, _)| !left_out.contains(&name.as_str())) {
            lessons.append(group);
            // The placeless texts weigh the same with half of them left out.
            if !left_out.is_empty() && lessons::PLACELESS.contains(&name.as_str()) {
                lessons.append(group);
            }
        }
        lessons.fit(STEPS, RATE, DECAY)
    };

    // Each fit leaves out a named set, a region and half of the placeless texts.
    let mut regions: Vec<String> = sets.regions.iter().map(|region| region.group.clone()).collect();
    regions.sort();
    regions.dedup();
    for fold in 0..sets.named.len().max(regions.len()) {
        let (named, region) = (sets.named.get(fold), regions.get(fold).map_or("", String::as_str));
        let weights =
            fit(&[named.map_or("", |set| &set.name), region, lessons::PLACELESS[fold % 2]]);
        world.set_weights(&weights);
        if let Some(named) = named {
            report::named(&world, named, sets.placeless.iter().skip(fold % 2).step_by(2));
        }
        for region in sets.regions.iter_mut().filter(|other| other.group == region) {
            region.table.set_weights(&weights);
            report::region(region);
        }
    }
    let weights = fit(&[]);
    println!("with nothing left out:");
    world.set_weights(&weights);
    sets.named.iter().for_each(|named| report::named(&world, named, sets.placeless.iter()));
    for region in &mut sets.regions {
        region.table.set_weights(&weights);
        report::region(region);
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/place_weights.txt");
    Ok(fs::write(path, weights.to_text())?)
}
