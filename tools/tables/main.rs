//! Rebuilds tables in `data/` from the Debian packages that `data/README.md` names.

mod english;
mod han;
mod languages;
#[path = "../../src/translate/spelling/ngrams.rs"]
mod ngrams;
mod readings;
mod scripts;

use std::{error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let unihan = Path::new("/usr/share/unicode");
    let scowl = Path::new("/usr/share/dict/scowl");
    let cldr = Path::new("/usr/share/unicode/cldr/common");
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data");
    let words = english::Words::read(scowl)?;
    fs::write(output.join("english.txt"), words.table())?;
    fs::write(output.join("han.txt"), han::table(unihan, &words)?)?;
    fs::write(output.join("ngrams.bin"), languages::table(cldr)?)?;
    fs::write(output.join("scripts.txt"), scripts::table(cldr)?)?;
    Ok(())
}
