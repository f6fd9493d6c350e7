//! Prints how well a table answers a set.

use geolect::maintenance::{Found, Table};

use crate::sets::{Named, Region, Text};

fn placed(table: &Table, text: &Text) -> Option<Found> {
    table.answer(&text.text).filter(|found| found.is_sure && !found.is_outside)
}

/// The shares that are right of all texts, right of those placed, and within their radius.
fn figures(table: &Table, texts: &[Text], near_km: f64) -> String {
    let (mut count, mut right, mut in_radius, mut reachable) = (0.0, 0.0, 0.0, 0.0);
    for (text, truth) in texts.iter().filter_map(|text| Some((text, text.position()?))) {
        let near_km = text.within_km.unwrap_or(near_km);
        reachable += f64::from(
            table
                .candidates(&text.text)
                .iter()
                .any(|named| named.position.distance_km(truth) <= near_km),
        );
        if let Some(found) = placed(table, text) {
            let error_km = found.position.distance_km(truth);
            count += 1.0;
            right += f64::from(error_km <= near_km);
            in_radius += f64::from(error_km <= found.radius_km);
        }
    }
    let all = texts.len() as f64;
    format!(
        "right {:.3}  of placed {:.3}  in radius {:.3}  among the candidates {:.3}",
        right / all,
        right / count,
        in_radius / count,
        reachable / all
    )
}

pub fn named<'a>(world: &Table, set: &Named, placeless: impl Iterator<Item = &'a Text>) {
    let wrongly: Vec<bool> = placeless.map(|text| placed(world, text).is_some()).collect();
    let share =
        wrongly.iter().filter(|&&is_placed| is_placed).count() as f64 / wrongly.len() as f64;
    println!("{:20}{}  placeless placed {share:.3}", set.name, figures(world, &set.texts, 0.0));
}

pub fn region(region: &Region) {
    let is_elsewhere = |text: &&Text| {
        region.table.answer(&text.text).is_some_and(|found| found.is_sure && found.is_outside)
    };
    let elsewhere =
        region.test.iter().filter(is_elsewhere).count() as f64 / region.test.len() as f64;
    let figures = figures(&region.table, &region.test, region.near_km);
    println!(
        "{:20}{figures}  elsewhere {elsewhere:.3}  {} kB",
        region.name,
        region.table.bytes() / 1000
    );
}
