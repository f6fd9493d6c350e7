//! Rebuilds tables in `data/` from the packages that `data/README.md` names.

mod alphabets;
mod english;
mod han;
mod japanese;
mod kinds;
mod languages;
mod readings;
mod scripts;
mod usage;
mod word_languages;

use std::{env, error::Error, fs, path::Path};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folders: Vec<_> = env::args_os().skip(1).collect();
    let [presets, wordfreq] = &folders[..] else {
        return Err("give the folder of id-tagging-schema, and the one that holds wordfreq".into());
    };
    let ipadic = Path::new("/usr/share/mecab/dic/ipadic");
    let unihan = Path::new("/usr/share/unicode");
    let scowl = Path::new("/usr/share/dict/scowl");
    let cldr = Path::new("/usr/share/unicode/cldr/common");
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data");
    let words = english::Words::read(scowl)?;
    fs::write(output.join("english.txt"), words.table())?;
    let han = han::table(unihan, &words)?;
    let pinyin =
        han.lines().filter_map(|line| line.split('\t').nth(2)).flat_map(str::split_whitespace);
    let pinyin = readings::distinct(pinyin.map(String::from).collect());
    fs::write(output.join("alphabets.txt"), alphabets::table(cldr, pinyin)?)?;
    fs::write(output.join("han.txt"), han)?;
    let (kanji, names) = japanese::tables(ipadic)?;
    fs::write(output.join("kanji.txt"), kanji)?;
    fs::write(output.join("japanese_names.txt"), names)?;
    let kinds = kinds::table(Path::new(presets))?;
    let glossary = fs::read_to_string(output.join("glossary.txt"))?;
    let languages = word_languages::table(&glossary, &kinds, Path::new(wordfreq))?;
    fs::write(output.join("word_languages.txt"), languages)?;
    fs::write(output.join("kinds.txt"), kinds)?;
    fs::write(output.join("ngrams.bin"), languages::table(cldr)?)?;
    fs::write(output.join("scripts.txt"), scripts::table(cldr)?)?;
    Ok(())
}
