//! `alphabets.txt`: standard romanisations, found by asking ICU's `uconv` to apply CLDR's transforms.
//!
//! `data/spellings.txt` describes the layout. Here, `^` before a run is the start of a word.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Seek, Write},
    path::Path,
    process::Command,
};

use any_ascii::any_ascii;

/// A language, its transform, its letter l (which changes no neighbour), and whether maps keep the
/// standard's accents.
const STANDARDS: [(&str, &str, char, bool); 12] = [
    ("ru", "ru-ru_Latn/BGN", 'л', false),
    ("uk", "uk-uk_Latn/BGN", 'л', false),
    ("kk", "kk-kk_Latn/BGN", 'л', false),
    ("sr", "sr-sr_Latn/BGN", 'л', true),
    ("bg", "bg-bg_Latn/BGN", 'л', false),
    ("be", "be-be_Latn/BGN", 'л', false),
    ("mn", "mn-mn_Latn/MNS", 'л', true),
    ("ky", "ky-ky_Latn/BGN", 'л', false),
    ("mk", "mk-mk_Latn/BGN", 'л', true),
    ("el", "Greek-Latin/UNGEGN", 'λ', false),
    ("hy", "hy-hy_Latn/BGN", 'լ', false),
    ("ka", "ka-ka_Latn/BGN", 'ლ', false),
];

/// Where a national standard is newer than CLDR's (Ukraine's of 2010, Bulgaria's of 2009, North
/// Macedonia's of 2013), or CLDR departs from the standard. An entry without `=` is a run that
/// needs none of its own.
const AMENDMENTS: [(&str, &str); 8] = [
    ("uk", "є=ie ї=i й=i ю=iu я=ia ^є=ye ^ї=yi ^й=y ^ю=yu ^я=ya зг=zgh"),
    ("bg", "х=h ъ=a й=y ь=y ия>$=ia"),
    ("mk", "ѓ=gj ќ=kj"),
    ("sr", "ћ=ć"),
    ("kk", "й=y"),
    ("ky", "й=y в=v ф=f ц=ts щ=shch ь="),
    ("el", "αϋ εϋ ηϋ οϋ ιυ ιϋ γκ μπ>$=b"),
    ("hy", "եի թո չո ցո փո քո"),
];

type Entries = BTreeMap<String, String>;

pub fn table(cldr: &Path, pinyin: Vec<String>) -> io::Result<String> {
    let mut table = "# Made by tools/tables from CLDR's transforms.\n".to_owned();
    let mut add = |name: &str, entries: Entries| {
        let entries: Vec<String> =
            entries.iter().map(|(from, to)| format!("{from}={to}").replace('^', "^<")).collect();
        table += &format!("\n[{name}]\n{}\n", entries.join(" "));
    };
    for (language, transform, neutral, keeps_accents) in STANDARDS {
        let letters = letters_of(cldr, language)?;
        let mut entries = probe(transform, &letters, neutral, keeps_accents)?;
        let amended = AMENDMENTS.iter().filter(|amended| amended.0 == language);
        for amendment in amended.flat_map(|own| own.1.split(' ')) {
            match amendment.split_once('=') {
                Some((from, to)) => drop(entries.insert(from.into(), to.into())),
                None => entries.retain(|from, _| !from.contains(amendment)),
            }
        }
        add(language, entries);
    }
    // Palladius's system, a syllable at a time.
    let written = apply("zh_Latn_PINYIN-ru", &pinyin)?;
    add("zh-Cyrl", pinyin.into_iter().zip(written).collect());
    Ok(table)
}

/// The letters in CLDR's main list for a language.
fn letters_of(cldr: &Path, language: &str) -> io::Result<String> {
    let xml = fs::read_to_string(cldr.join(format!("main/{language}.xml")))?;
    let list = xml.split("<exemplarCharacters>").nth(1).and_then(|rest| rest.split('<').next());
    // A name loses its Greek stress marks before it is read.
    let is_kept = |letter: &char| letter.is_alphabetic() && !"άέήίόύώΐΰ".contains(*letter);
    Ok(list.unwrap_or("").chars().filter(is_kept).collect())
}

/// Tries each letter, each pair, and each third letter after a pair that needed an entry.
fn probe(transform: &str, letters: &str, l: char, keeps_accents: bool) -> io::Result<Entries> {
    let (mut entries, mut stems) = (Entries::new(), vec![String::new()]);
    for length in 1..=3 {
        let runs: Vec<String> = stems
            .iter()
            .flat_map(|stem| letters.chars().map(move |c| format!("{stem}{c}")))
            .collect();
        stems = if length == 1 { runs.clone() } else { Vec::new() };
        for (mark, before) in [("", l.to_string()), ("^", String::new())] {
            let words: Vec<String> = runs.iter().map(|run| format!("{before}{run}{l}")).collect();
            for (run, written) in runs.iter().zip(apply(transform, &words)?) {
                let mut written: String = written.chars().filter(|c| c.is_lowercase()).collect();
                if !keeps_accents {
                    written = any_ascii(&written);
                }
                let written = &written[usize::from(mark.is_empty())..written.len() - 1];
                let run = format!("{mark}{run}");
                if predicted(&entries, &run).as_deref() != Some(written) {
                    stems.extend((length == 2 && mark.is_empty()).then(|| run.clone()));
                    entries.insert(run, written.to_owned());
                }
            }
        }
    }
    Ok(entries)
}

/// What the entries so far make of `run`.
fn predicted(entries: &Entries, run: &str) -> Option<String> {
    if run.is_empty() {
        return Some(String::new());
    }
    run.char_indices().rev().find_map(|(at, letter)| {
        let (head, rest) = run.split_at(at + letter.len_utf8());
        let written = entries.get(head).or_else(|| entries.get(head.strip_prefix('^')?))?;
        Some(format!("{written}{}", predicted(entries, rest)?))
    })
}

fn apply(transform: &str, words: &[String]) -> io::Result<Vec<String>> {
    let mut input = tempfile::tempfile()?;
    words.iter().try_for_each(|word| writeln!(input, " {word} "))?;
    input.rewind()?;
    let arguments = ["-f", "utf-8", "-t", "utf-8", "-x", transform];
    let output = Command::new("uconv").args(arguments).stdin(input).output()?;
    if !output.status.success() {
        return Err(io::Error::other(format!("uconv cannot apply {transform}")));
    }
    Ok(String::from_utf8_lossy(&output.stdout).lines().map(|line| line.trim().into()).collect())
}
