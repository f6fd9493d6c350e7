//! `scripts.txt`: the script that each language is usually written in, from CLDR. A language is
//! listed again with each region where that differs, as in `pa_PK`.

use std::{collections::BTreeMap, fs, io, path::Path};

pub fn table(cldr: &Path) -> io::Result<String> {
    let xml = fs::read_to_string(cldr.join("supplemental/likelySubtags.xml"))?;
    let mut lines = BTreeMap::<&str, String>::new();
    for line in xml.lines().filter(|line| line.contains("<likelySubtag ")) {
        if let [_, language, _, likely, _] = line.split('"').collect::<Vec<_>>()[..]
            && let Some(script) = likely.split('_').nth(1)
            && !language.starts_with("und")
            && language.split('_').skip(1).all(|subtag| subtag.len() != "Latn".len())
        {
            *lines.entry(script).or_default() += &format!(" {language}");
        }
    }
    Ok(lines.iter().map(|(script, languages)| format!("{script}{languages}\n")).collect())
}
