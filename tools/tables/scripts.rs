//! `scripts.txt`: the script that each language is usually written in, from CLDR.

use std::{collections::BTreeMap, fs, io, path::Path};

pub fn table(cldr: &Path) -> io::Result<String> {
    let xml = fs::read_to_string(cldr.join("supplemental/likelySubtags.xml"))?;
    let mut lines = BTreeMap::<&str, String>::new();
    for line in xml.lines().filter(|line| line.contains("<likelySubtag ")) {
        if let [_, language, _, likely, _] = line.split('"').collect::<Vec<_>>()[..]
            && let Some(script) = likely.split('_').nth(1)
            && !language.contains('_')
            && language != "und"
        {
            *lines.entry(script).or_default() += &format!(" {language}");
        }
    }
    Ok(lines.iter().map(|(script, languages)| format!("{script}{languages}\n")).collect())
}
