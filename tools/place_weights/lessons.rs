//! Turns the sets into texts to fit on, in groups that can be left out.
//!
//! One set of weights serves the whole world and any region, so each set is shown to several tables.

use std::{collections::HashMap, f64::consts::PI};

use geolect::{
    Bounds, LatLon,
    maintenance::{Lessons, Named, Table},
};

use crate::{
    Result,
    rewrite::Rewriter,
    sets::{Region, Sets, Text},
};

pub const PLACELESS: [&str; 2] = ["even placeless", "odd placeless"];

/// One over the area that people live on, in km².
const WORLD_DENSITY: f32 = 1.0 / 3e7;
/// How many boxes are drawn around the places of each named set, and their half-widths in degrees.
const BOXES: usize = 12;
const BOX_DEGREES: [f64; 4] = [0.3, 1.0, 3.0, 6.0];

/// Each kind of text's total weight, for each set. A named set shown to the world has 1.
const PLACELESS_IN_WORLD: f64 = 16.0;
const WRITTEN_IN_WORLD: f64 = 0.5;
const REGION_IN_WORLD: f64 = 0.5;
const REWRITTEN: f64 = 0.6;
const NAMED_IN_BOXES: f64 = 0.4;
const OWN_POSTS: f64 = 2.0;
const FOREIGN_POSTS: f64 = 0.1;

/// No more of a set's texts than this are used.
const MAX_TEXTS: usize = 30_000;

pub fn gather(sets: &Sets, world: &Table) -> Result<Vec<(String, Lessons)>> {
    let mut groups = Vec::new();
    for (half, name) in PLACELESS.into_iter().enumerate() {
        let mut lessons = Lessons::default();
        let texts: Vec<&Text> = sets
            .placeless
            .iter()
            .skip(half)
            .step_by(2)
            .filter(|text| !is_about_afar(text, world))
            .collect();
        add(&mut lessons, world, &texts, PLACELESS_IN_WORLD / 2.0, |_| WORLD_DENSITY);
        groups.push((name.to_owned(), lessons));
    }
    let mut lessons = Lessons::default();
    add(&mut lessons, world, &some(&sets.written, MAX_TEXTS), WRITTEN_IN_WORLD, |_| WORLD_DENSITY);
    groups.push(("written".into(), lessons));

    let mut rewriter = Rewriter::new();
    for set in &sets.named {
        let mut lessons = Lessons::default();
        add(&mut lessons, world, &some(&set.texts, MAX_TEXTS), 1.0, |_| WORLD_DENSITY);
        let rewritten = rewriter.rewrite(&set.texts, world);
        add(&mut lessons, world, &some(&rewritten, MAX_TEXTS), REWRITTEN, |_| WORLD_DENSITY);
        for (index, middle) in
            some(&set.texts, BOXES).iter().filter_map(|text| text.position()).enumerate()
        {
            add_box(
                &mut lessons,
                sets,
                &set.texts,
                middle,
                BOX_DEGREES[index % BOX_DEGREES.len()],
            )?;
        }
        groups.push((set.name.clone(), lessons));
    }
    for region in &sets.regions {
        groups.push((region.group.clone(), of_region(region, sets, world)));
    }
    Ok(groups)
}

/// A region that only the atlas knows, with the texts about it, some about other places, and some about none.
fn add_box(
    lessons: &mut Lessons,
    sets: &Sets,
    texts: &[Text],
    middle: LatLon,
    degrees: f64,
) -> Result<()> {
    let (lat, lon) = (middle.lat(), middle.lon());
    let Ok(bounds) = Bounds::new(lat - degrees, lon - degrees, lat + degrees, lon + degrees) else {
        return Ok(());
    };
    let table = Table::of_region(None, &|at| bounds.contains(at), &[middle])?;
    let (inside, outside): (Vec<Text>, Vec<Text>) = texts
        .iter()
        .cloned()
        .partition(|text| text.position().is_some_and(|at| bounds.contains(at)));
    let density = (1.0 / ((2.0 * degrees * 111.0).powi(2) * lat.to_radians().cos())) as f32;
    let weight = NAMED_IN_BOXES / BOXES as f64;
    // A lone text may not count as much as a whole set.
    let share = (inside.len() as f64 / 20.0).min(1.0);
    add(lessons, &table, &some(&inside, 300), weight * share, |_| density);
    add(lessons, &table, &some(&outside, 300), weight / 2.0, |_| WORLD_DENSITY);
    add(lessons, &table, &some(&sets.placeless, 300), weight, |_| density);
    Ok(())
}

fn of_region(region: &Region, sets: &Sets, world: &Table) -> Lessons {
    let mut lessons = Lessons::default();
    // Posts that name nothing lie where posts usually do.
    let usual: Vec<LatLon> =
        some(&region.train, 200).iter().filter_map(|text| text.position()).collect();
    let scale_km = usual.windows(2).map(|pair| pair[0].distance_km(pair[1])).sum::<f64>()
        / usual.len() as f64
        / 5.0;
    let density = |at: LatLon| {
        let bump = |other: &LatLon| (1.0 + (other.distance_km(at) / scale_km).powi(2)).powi(-2);
        (usual.iter().map(bump).sum::<f64>() / usual.len() as f64 / (PI * scale_km * scale_km))
            as f32
    };
    let own = some(&region.train, MAX_TEXTS);
    add(&mut lessons, &region.table, &own, OWN_POSTS, density);
    // These show the world what else looks like a name.
    let everyday: Vec<&Text> =
        own.iter().copied().filter(|text| !is_about_afar(text, world)).collect();
    add(&mut lessons, world, &everyday, REGION_IN_WORLD, |_| WORLD_DENSITY);
    let mut foreign = some(&sets.written, MAX_TEXTS / 4);
    foreign.retain(|text| text.position().is_some_and(|at| !region.bounds.contains(at)));
    add(&mut lessons, &region.table, &foreign, FOREIGN_POSTS, |_| WORLD_DENSITY);
    lessons
}

/// "In Paris" is about Paris, wherever it was written, and whatever a set's label says.
fn is_about_afar(text: &Text, world: &Table) -> bool {
    const WELL_KNOWN: f32 = 18.0;
    let cued: Vec<_> =
        world.candidates(&text.text).into_iter().filter(|named| named.follows_cue).collect();
    let is_plain = |named: &Named| {
        named.fame > WELL_KNOWN && text.text[named.span.clone()].starts_with(char::is_uppercase)
    };
    let is_near =
        |named: &Named| text.position().is_some_and(|at| at.distance_km(named.position) < 300.0);
    cued.iter().any(is_plain) && !cued.iter().any(is_near)
}

/// The texts share `weight`. An author of n of them counts as √n.
fn add(
    lessons: &mut Lessons,
    table: &Table,
    texts: &[&Text],
    weight: f64,
    density: impl Fn(LatLon) -> f32,
) {
    let mut counts = HashMap::<&str, f64>::new();
    texts
        .iter()
        .filter_map(|text| text.author.as_deref())
        .for_each(|author| *counts.entry(author).or_default() += 1.0);
    let share =
        |text: &Text| text.author.as_deref().map_or(1.0, |author| counts[author].sqrt().recip());
    let total: f64 = texts.iter().map(|text| share(text)).sum();
    for text in texts {
        let truth = text.position();
        lessons.add(
            table,
            &text.text,
            truth,
            truth.map_or(WORLD_DENSITY, &density),
            weight * share(text) / total,
        );
    }
}

fn some(texts: &[Text], most: usize) -> Vec<&Text> {
    texts.iter().step_by(texts.len().div_ceil(most).max(1)).collect()
}
