//! Deflates the largest tables of `data/`, which would otherwise be a third of
//! the C library, and each is inflated when it is first needed.

use std::{env, error::Error, fs, path::PathBuf};

use miniz_oxide::deflate::compress_to_vec;

const BEST_COMPRESSION: u8 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    // Only `tools/refit` sets this. It needs a module of its own inside the ranker.
    println!("cargo::rustc-check-cfg=cfg(refit)\ncargo::rerun-if-env-changed=GEOLECT_REFIT");
    if env::var_os("GEOLECT_REFIT").is_some() {
        println!("cargo::rustc-cfg=refit");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let pack =
        |name, table: &[u8]| fs::write(out.join(name), compress_to_vec(table, BEST_COMPRESSION));
    for name in ["english.txt", "han.txt", "ngrams.bin"] {
        let path = format!("data/{name}");
        println!("cargo::rerun-if-changed={path}");
        pack(name, &fs::read(path)?)?;
    }
    Ok(pack("latin.txt", latin().as_bytes())?)
}

/// A line for each code point up to the emoji, with its Latin letters and digits from `any_ascii`.
/// Most of that crate's half a megabyte is for characters that no place's name has.
fn latin() -> String {
    let is_needed = |letter: &char| {
        let has_own_rules = ('가'..='힣').contains(letter);
        let is_ancient_or_notation = ('\u{12000}'..'\u{1e000}').contains(letter);
        !has_own_rules && !is_ancient_or_notation
    };
    let lines = (0..0x1f000).flat_map(|code| {
        let latin = char::from_u32(code).filter(is_needed).map_or("", any_ascii::any_ascii_char);
        latin.chars().filter(char::is_ascii_alphanumeric).chain(['\n'])
    });
    lines.collect::<String>().to_ascii_lowercase()
}
