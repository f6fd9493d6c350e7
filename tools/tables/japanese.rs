//! `kanji.txt` and `japanese_names.txt`: how Japanese places and families are pronounced, from IPADIC.

use std::{collections::BTreeMap, fs, io, path::Path};

/// Longer names are nearly all made of shorter ones.
const LONGEST_WORD: usize = 4;
const MOST_KANA_FOR_A_KANJI: usize = 4;
const READINGS_KEPT: usize = 3;
/// A kanji's rarer readings never come first, and are mostly faults of alignment.
const MIN_PERCENT: f64 = 8.0;
const ROUNDS: usize = 8;

struct Word {
    written: Vec<char>,
    kana: Vec<char>,
    /// IPADIC's own, which is lower for a common word.
    cost: i32,
}

/// For each kanji, and whether it starts its word: the probability of each reading.
type Readings = BTreeMap<(char, bool), BTreeMap<String, f64>>;

/// A line of the first table is a kanji, its readings at the start of a word, and those further on,
/// each with its percentage. A line of the second is a word and its readings, the likeliest first.
pub fn tables(ipadic: &Path) -> io::Result<(String, String)> {
    let mut words = read(&ipadic.join("Noun.place.csv"), "地域")?;
    words.extend(read(&ipadic.join("Noun.name.csv"), "姓")?);
    let mut readings = Readings::new();
    for _ in 0..ROUNDS {
        readings = estimate(&words, &readings);
    }

    let mut kanji = BTreeMap::<char, [Vec<String>; 2]>::new();
    for (&(letter, is_first), shares) in &readings {
        let mut shares: Vec<_> = shares.iter().map(|(kana, p)| (kana, 100.0 * p)).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let kept = shares.iter().take(READINGS_KEPT).filter(|share| share.1 >= MIN_PERCENT);
        kanji.entry(letter).or_default()[usize::from(!is_first)] =
            kept.map(|(kana, percent)| format!("{kana}{percent:.0}")).collect();
    }
    kanji.retain(|&letter, lists| is_kanji(letter) && lists.iter().any(|list| !list.is_empty()));
    let line = |(letter, [first, later]): (char, [Vec<String>; 2])| {
        format!("{letter}\t{}\t{}\n", first.join(" "), later.join(" "))
    };

    // A cost is some 800 times a logarithm. Most words share one, and then their kanji decide.
    let mut names = BTreeMap::<String, BTreeMap<String, f64>>::new();
    for word in words.iter().filter(|word| word.written.len() <= LONGEST_WORD) {
        let likelihood: f64 = alignments(word, &readings).iter().map(|found| found.0).sum();
        let of_word = names.entry(word.written.iter().collect()).or_default();
        *of_word.entry(word.kana.iter().collect()).or_default() +=
            (likelihood + 1e-4).sqrt() * (f64::from(-word.cost) / 800.0).exp();
    }
    let name_line = |(written, readings): (String, BTreeMap<String, f64>)| {
        let mut readings: Vec<_> = readings.into_iter().collect();
        readings.sort_by(|a, b| b.1.total_cmp(&a.1));
        let kept: Vec<String> = readings.into_iter().take(READINGS_KEPT).map(|r| r.0).collect();
        format!("{written} {}\n", kept.join(" "))
    };
    Ok((kanji.into_iter().map(line).collect(), names.into_iter().map(name_line).collect()))
}

fn is_kanji(letter: char) -> bool {
    ('\u{3400}'..'\u{a000}').contains(&letter)
}

/// The words of one class that have a kanji, with their pronunciation.
fn read(path: &Path, class: &str) -> io::Result<Vec<Word>> {
    let bytes = fs::read(path)?;
    let text = encoding_rs::EUC_JP.decode(&bytes).0;
    let words = text.lines().filter_map(|line| {
        let fields: Vec<&str> = line.split(',').collect();
        let [written, _, _, cost, .., kana] = fields[..] else { return None };
        let (written, kana) = (written.chars().collect(), kana.chars().collect());
        fields.contains(&class).then_some(Word { written, kana, cost: cost.parse().ok()? })
    });
    Ok(words.filter(|word| word.written.iter().copied().any(is_kanji)).collect())
}

/// One round of expectation and maximisation. Short words are enough, and have few alignments.
fn estimate(words: &[Word], readings: &Readings) -> Readings {
    let mut counts = Readings::new();
    for word in words.iter().filter(|word| (2..=3).contains(&word.written.len())) {
        let found = alignments(word, readings);
        let total: f64 = found.iter().map(|found| found.0).sum();
        for (weight, pieces) in found {
            for (at, kana) in pieces.into_iter().enumerate() {
                let of_kanji = counts.entry((word.written[at], at == 0)).or_default();
                *of_kanji.entry(kana).or_default() += weight / total;
            }
        }
    }
    for shares in counts.values_mut() {
        // The half leaves a kanji that was seen once in doubt.
        let total = shares.values().sum::<f64>() + 0.5;
        shares.values_mut().for_each(|share| *share /= total);
    }
    counts
}

/// Each way to share a word's kana among its letters, with its likelihood.
fn alignments(word: &Word, readings: &Readings) -> Vec<(f64, Vec<String>)> {
    let mut partial = vec![(1.0, 0, Vec::new())];
    for (at, &letter) in word.written.iter().enumerate() {
        let known = readings.get(&(letter, at == 0));
        let longest = if is_kanji(letter) || letter == '々' { MOST_KANA_FOR_A_KANJI } else { 1 };
        let mut next = Vec::new();
        for (weight, start, pieces) in partial {
            let ends = start + 1..=word.kana.len().min(start + longest);
            let starts_syllable =
                |&at: &usize| word.kana.get(at).is_none_or(|&c| !"ャュョッンー".contains(c));
            for end in ends.filter(starts_syllable) {
                let kana: String = word.kana[start..end].iter().collect();
                let p = known.and_then(|shares| shares.get(&kana)).unwrap_or(&0.0) + 1e-6;
                next.push((weight * p, end, [&pieces[..], &[kana]].concat()));
            }
        }
        partial = next;
    }
    partial.into_iter().filter(|one| one.1 == word.kana.len()).map(|one| (one.0, one.2)).collect()
}
