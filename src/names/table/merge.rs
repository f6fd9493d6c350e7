//! Makes one place of a street's segments, and of a town that two gazetteers both list.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Record, TableBuilder, index::NameSplitter};
use crate::{EARTH_RADIUS_KM, LatLon, PlaceKind, geo::Point, lists::Lists};

/// Places of one name and sort are joined if they lie in the same or neighbouring cubes of this size.
fn sort_and_cube_km(kind: PlaceKind) -> (PlaceKind, f64) {
    use PlaceKind::*;
    match kind {
        Continent | Country => (kind, 500.0),
        Region | InformalRegion => (kind, 100.0),
        County => (kind, 15.0),
        Town | District | Neighbourhood => (Town, 2.0),
        Street | Nature => (kind, 0.5),
        _ => (kind, 0.2),
    }
}

/// The place that came first keeps its name and kind, so the user's gazetteer goes before the atlas.
pub(crate) fn merge_duplicates(builder: &mut TableBuilder<'_>) {
    let mut splitter = NameSplitter::new();
    let key = |(name, record): (&&str, &Record)| {
        splitter.split(name).key() ^ sort_and_cube_km(record.kind).0 as u64
    };
    let mut by_name: Vec<(u64, u64)> =
        builder.shown.iter().zip(&builder.records).map(key).zip(0..).collect();
    by_name.sort_unstable();

    let lines = Lists::new(builder.records.len(), builder.lines.iter().copied());
    let mut leaders: Vec<u32> = (0..builder.records.len() as u32).collect();
    for namesakes in by_name.chunk_by(|a, b| a.0 == b.0).filter(|namesakes| namesakes.len() > 1) {
        let mut cubes = HashMap::<[i32; 3], u32>::new();
        for &(_, place) in namesakes {
            let record = &builder.records[place as usize];
            let ends =
                lines.of(place as usize).iter().flat_map(|line| [line[0], line[line.len() - 1]]);
            for point in ends.chain([record.point]) {
                let [x, y, z] = cube(point, sort_and_cube_km(record.kind).1);
                for near in
                    (0..27).map(|step| [x + step % 3 - 1, y + step / 3 % 3 - 1, z + step / 9 - 1])
                {
                    if let Some(&other) = cubes.get(&near) {
                        join(&mut leaders, other, place as u32);
                    }
                }
                cubes.insert([x, y, z], place as u32);
            }
        }
    }
    drop((by_name, lines));

    for place in 0..leaders.len() {
        leaders[place] = leaders[leaders[place] as usize];
    }
    let followers = (0..).zip(&leaders).filter(|(place, leader)| place != *leader);
    let followers =
        Lists::new(leaders.len(), followers.map(|(place, &leader): (u32, _)| (leader, place)));
    for (leader, followers) in
        followers.iter().enumerate().filter(|(_, followers)| !followers.is_empty())
    {
        let places = std::iter::once(leader).chain(followers.iter().map(|&place| place as usize));
        let parts: SmallVec<[Record; 8]> = places.map(|place| builder.records[place]).collect();
        builder.records[leader] = whole(&parts);
    }
    let kept: Vec<_> =
        (0..leaders.len()).filter(|&place| leaders[place] as usize == place).collect();
    builder.renumber(&kept, |place| leaders[place] as usize);
}

fn cube(point: Point, km: f64) -> [i32; 3] {
    let vector = LatLon::from(point).to_vector() * (EARTH_RADIUS_KM / km);
    [vector.x, vector.y, vector.z].map(|along| along.floor() as i32)
}

/// Union-find in which a leader always comes before its followers.
fn join(leaders: &mut [u32], first: u32, second: u32) {
    let mut root = |mut place: u32| {
        while leaders[place as usize] != place {
            leaders[place as usize] = leaders[leaders[place as usize] as usize];
            place = leaders[place as usize];
        }
        place
    };
    let (first, second) = (root(first), root(second));
    leaders[first.max(second) as usize] = first.min(second);
}

fn whole(parts: &[Record]) -> Record {
    let most = |value: fn(&Record) -> f32| parts.iter().map(value).fold(f32::MIN, f32::max);
    let mut whole = Record {
        side: parts.iter().map(|part| part.side).min().unwrap_or(parts[0].side),
        ln_population: most(|part| part.ln_population),
        ln_names: most(|part| part.ln_names),
        // The atlas states what lies in its divisions, and that is not guessed from a local one's size.
        is_local: parts[0].is_local
            && (parts[0].kind.level().is_none() || parts[parts.len() - 1].is_local),
        parent: parts.iter().find_map(|part| part.parent),
        geonames_id: parts.iter().map(|part| part.geonames_id).find(|&id| id != 0).unwrap_or(0),
        ..parts[0]
    };
    if !whole.kind.is_town_or_larger() && whole.kind != PlaceKind::Neighbourhood {
        // The part nearest the middle, since the middle of a bent street is not on it.
        let sum = parts.iter().map(|part| part.position().to_vector()).reduce(|a, b| a + b);
        let middle = Point::from(sum.unwrap_or_default().to_lat_lon());
        let from_middle = |part: &&Record| part.point.rough_km(middle).to_bits();
        whole.point = parts.iter().min_by_key(from_middle).map_or(whole.point, |part| part.point);
        let reach_km = parts.iter().map(|part| part.point.rough_km(whole.point) + part.extent_km());
        whole.ln_extent_km = reach_km.fold(0.0, f32::max).ln();
    } else if whole.ln_population > parts[0].ln_population {
        whole.ln_extent_km = most(|part| part.ln_extent_km);
    }
    whole
}
