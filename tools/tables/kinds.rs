//! `kinds.txt`: words for kinds of place, from the presets of OpenStreetMap's iD editor.
//!
//! A line is a language, and then its word for each of [`KINDS`], parted by `|`. English is first.

use std::{fs, io, path::Path};

use serde_json::Value;

/// A preset, and the word that English names use for it.
const KINDS: &str = "aeroway/aerodrome=Airport amenity/bank=Bank amenity/cafe=Cafe \
    amenity/cinema=Cinema amenity/clinic=Clinic amenity/fountain=Fountain amenity/library=Library \
    amenity/marketplace=Market amenity/pharmacy=Pharmacy amenity/restaurant=Restaurant \
    amenity/theatre=Theatre amenity/townhall=Town_Hall amenity/post_office=Post_Office \
    amenity/kindergarten=Kindergarten amenity/school=School amenity/university=University \
    amenity/hospital=Hospital amenity/place_of_worship/christian=Church \
    amenity/place_of_worship/muslim=Mosque amenity/place_of_worship/jewish=Synagogue \
    amenity/monastery=Monastery building/cathedral=Cathedral building/chapel=Chapel \
    barrier/gate=Gate historic/castle=Castle historic/castle/palace=Palace \
    historic/castle/fortress=Fortress historic/monument=Monument historic/memorial=Memorial \
    historic/ruins=Ruins historic/tomb=Tomb landuse/cemetery=Cemetery leisure/park=Park \
    leisure/garden=Garden leisure/stadium=Stadium man_made/bridge=Bridge man_made/tunnel=Tunnel \
    man_made/tower=Tower man_made/lighthouse=Lighthouse man_made/pier=Pier natural/bay=Bay \
    natural/beach=Beach natural/cape=Cape natural/glacier=Glacier natural/valley=Valley \
    natural/volcano=Volcano natural/water/lake=Lake natural/water/reservoir=Reservoir \
    office/diplomatic/embassy=Embassy place/island=Island place/square=Square \
    shop/supermarket=Supermarket tourism/aquarium=Aquarium tourism/artwork/statue=Statue \
    tourism/hotel=Hotel tourism/hostel=Hostel tourism/museum=Museum tourism/zoo=Zoo \
    waterway/canal=Canal waterway/dam=Dam waterway/river=River waterway/waterfall=Waterfall";

const LANGUAGES: &str = "ar be bg bn ca cs da de el es et fa fi fr he hi hr hu hy id it ja ka kk ko \
    lt lv mk nl no pl pt ro ru sk sl sr sv ta th tr uk ur vi zh-CN zh-TW";

pub fn table(package: &Path) -> io::Result<String> {
    let kinds = || KINDS.split(' ').filter_map(|kind| kind.split_once('='));
    let english: Vec<String> = kinds().map(|kind| kind.1.replace('_', " ")).collect();
    let mut table = format!("en|{}\n", english.join("|"));
    for locale in LANGUAGES.split(' ') {
        let file = fs::read(package.join(format!("dist/translations/{locale}.json")))?;
        let presets = &serde_json::from_slice::<Value>(&file)?[locale]["presets"]["presets"];
        table += locale.split('-').next().unwrap_or(locale);
        for (preset, _) in kinds() {
            // A label may go on to list synonyms. One of several words describes, and is no name's.
            let label = presets[preset]["name"].as_str().unwrap_or("");
            let word =
                label.split(['/', ',', '(', '（', '・', '·', '、']).next().unwrap_or("").trim();
            table += &format!("|{}", if word.contains(' ') { "" } else { word }.to_lowercase());
        }
        table.push('\n');
    }
    Ok(table)
}
