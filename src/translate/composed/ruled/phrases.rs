//! Known names and words, to be used again inside longer names: 九龍 in 九龍公園 is still Kowloon.

use super::{
    frames::{Frames, Sighting, sides},
    generics::Generics,
};
use crate::{
    text::pair_key,
    translate::composed::{
        letters::{WORD_JOINT, Written, hash_of, is_edge, is_in_word, is_syllabic},
        poll::Poll,
        reading::Reader,
    },
};

/// A frame teaches what its stem is called if this many pairs have it.
const MIN_PAIRS: u32 = 2;
/// A phrase is used if this share of its sightings agree.
const MIN_AGREEMENT: f32 = 0.4;

#[derive(Default)]
pub struct Phrases(Poll);

impl Phrases {
    /// Learns a pair as a whole, its stem and its affix, and its words if both sides have as many.
    pub fn add(
        &mut self,
        name: &[char],
        written: &Written,
        sightings: &[Sighting],
        frames: &Frames,
        generics: &Generics,
    ) {
        self.vote(name, &written.text);
        for Sighting { cut, affix, .. } in
            sightings.iter().filter(|one| one.cut.before + one.cut.after > 0)
        {
            let learnt = frames.affixes.get(affix).into_iter().flat_map(|affix| frames.of(affix));
            let learnt = learnt.filter(|frame| frame.1 >= MIN_PAIRS).map(|frame| frame.0);
            let mut all =
                learnt.chain(generics.frames.get(affix).into_iter().flatten().map(|f| &**f));
            let found = all.find_map(|frame| {
                let (before, after) = sides(frame);
                let is_apart = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
                let stem = written.text.strip_prefix(before)?.strip_suffix(after)?;
                (is_apart && before.len() + after.len() > 0).then_some((before, stem, after))
            });
            let Some((before, stem, after)) = found else { continue };
            self.vote(cut.stem(name), stem);
            if cut.before == 0 && before.is_empty() && after.starts_with(' ') {
                self.vote(&name[name.len() - cut.after..], after);
            }
        }
        let (words, translated) = (name.split(|&symbol| symbol == ' '), written.text.split(' '));
        if name.contains(&' ') && words.clone().count() == translated.clone().count() {
            words.zip(translated).for_each(|(word, translation)| self.vote(word, translation));
        }
    }

    fn vote(&mut self, symbols: &[char], text: &str) {
        let symbols = symbols.strip_prefix(&[' ']).unwrap_or(symbols);
        if symbols.len() > 1
            && symbols.iter().any(|&c| is_in_word(c) && !c.is_ascii_digit())
            && !text.trim().is_empty()
        {
            self.0.vote(hash_of(symbols), text.trim());
        }
    }

    /// The reading of `stem` with its longest known phrases put in, and the share of it that they
    /// cover. `None` if it has none.
    pub fn reuse(
        &self,
        stem: &[char],
        reader: Reader,
        generics: &Generics,
    ) -> Option<(String, f32)> {
        let (mut text, mut covered, mut unread, mut at) = (String::new(), 0, 0, 0);
        let read = |text: &mut String, run: &[char]| {
            if !run.is_empty() {
                text.push_str(&reader.readings(run).first()?.text);
            }
            Some(())
        };
        while at < stem.len() {
            let Some((len, phrase)) = self.longest(stem, at, generics) else {
                at += 1;
                continue;
            };
            read(&mut text, &stem[unread..at])?;
            let joint =
                if is_syllabic(stem[at]) && !phrase.contains(' ') { WORD_JOINT } else { ' ' };
            text.extend(
                (at > 0 && is_in_word(stem[at - 1]) && !text.ends_with(['\u{2}', ' ']))
                    .then_some(joint),
            );
            text.push_str(phrase);
            (covered, at, unread) = (covered + len, at + len, at + len);
            text.extend(stem.get(at).is_some_and(|&next| is_in_word(next)).then_some(joint));
        }
        (covered > 0).then(|| read(&mut text, &stem[unread..]))??;
        Some((text, covered as f32 / stem.len() as f32))
    }

    fn longest<'a>(
        &'a self,
        stem: &[char],
        start: usize,
        generics: &'a Generics,
    ) -> Option<(usize, &'a str)> {
        let (mut key, mut found) = (0, None);
        for (len, &symbol) in (1..).zip(&stem[start..]).filter(|_| is_edge(stem, start)) {
            key = pair_key(key, symbol.into());
            if is_edge(stem, start + len) {
                let agreed = self
                    .0
                    .leader(key)
                    .filter(|l| l.votes as f32 >= MIN_AGREEMENT * l.turnout as f32);
                let phrase = agreed.map(|leader| &leader.text).or_else(|| generics.words.get(&key));
                found = phrase.map(|phrase| (len, phrase.as_str())).or(found);
            }
        }
        found
    }
}
