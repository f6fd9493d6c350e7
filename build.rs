//! Deflates the largest tables of `data/`, which would otherwise be a third of
//! the C library, and each is inflated when it is first needed.

use std::{collections::BTreeMap, env, error::Error, fs, path::PathBuf};

use miniz_oxide::deflate::compress_to_vec;

const BEST_COMPRESSION: u8 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let pack =
        |name, table: &[u8]| fs::write(out.join(name), compress_to_vec(table, BEST_COMPRESSION));
    for name in [
        "alphabets.txt",
        "english.txt",
        "han.txt",
        "japanese_names.txt",
        "generics.txt",
        "glossary.txt",
        "kanji.txt",
        "kinds.txt",
        "ngrams.bin",
        "spellings.txt",
        "word_languages.txt",
    ] {
        let path = format!("data/{name}");
        println!("cargo::rerun-if-changed={path}");
        pack(name, &fs::read(path)?)?;
    }
    let han = fs::read_to_string("data/han.txt")?;
    fs::write(out.join("first_forms.rs"), han_forms(&han, |_| true))?;
    // The lowest bit of a usage digit says that simplified Chinese writes the form.
    fs::write(out.join("simple_forms.rs"), han_forms(&han, |usage| usage & 1 == 1))?;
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

/// The source of a `text::variants::HanForms`. In each family, the first form whose usage digit is
/// `preferred` stands for the others, or else the first of all.
fn han_forms(table: &str, preferred: fn(u8) -> bool) -> String {
    let mut replacements = BTreeMap::new();
    for line in table.lines() {
        let [forms, usages, ..] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        let forms: Vec<usize> = forms.chars().map(|form| form as usize).collect();
        let chosen = forms[usages.bytes().position(preferred).unwrap_or(0)];
        replacements
            .extend(forms.iter().filter(|&&form| form != chosen).map(|&form| (form, chosen)));
    }
    let mut replaced = [0u64; 0xa000 / 64];
    replacements.keys().for_each(|form| replaced[form / 64] |= 1 << (form % 64));
    let ranks: Vec<usize> =
        (0..replaced.len()).map(|at| replacements.range(..64 * at).count()).collect();
    let forms: Vec<usize> = replacements.into_values().collect();
    format!("HanForms {{ replaced: {replaced:?}, ranks: {ranks:?}, forms: &{forms:?} }}")
}
