//! Splits a name as mappers write it, and finds the half that is in the target language:
//! `尖沙咀 Tsim Sha Tsui`, `A;B`, `A / B`, `A - B` and `清水寺（きよみずでら）`.

use smallvec::SmallVec;

use super::{
    answer::{Candidate, Source},
    spelling::{Likeness, TagProfile, is_common_word},
};
use crate::names::{Script, Writing, han};

const OPENING: [char; 3] = ['(', '（', '['];
const CLOSING: [char; 3] = [')', '）', ']'];
/// What stands between two names of one place. The first two never stand within a name.
const SEPARATORS: [&str; 6] = [";", "|", " / ", " - ", " – ", " — "];

/// The probability that one half is the whole name in the target language. On Hong Kong's map, where
/// nearly every name has two halves, that holds a little over nine times in ten.
const TWO_NAMES: f64 = 0.92;
/// A reading in brackets is a fair name, which a real translation should displace.
const READING: f64 = 0.7;
/// Two names in one script are one name twice if they account for this much of each other.
const ALIKE: f32 = 0.3;
/// In two scripts, each half must account for this much of the other.
const WHOLLY: f32 = 0.65;
/// A translation has at least this many letters for each Han character or Hangul syllable.
const LETTERS_PER_SYLLABLE: f32 = 1.5;
/// Of two names in one script, one is the target's if it is this much likelier to be.
const CLEARLY_BETTER: f32 = 0.5;
/// A half that is less likely to be in the target language is in another. Where maps give a second
/// script, though, it is meant for readers of English.
const ANOTHER_LANGUAGE: f32 = 0.2;

/// What parts a name's halves.
#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    /// A space or a dash, which also stand within one name.
    Space,
    Separator,
    /// The second is in brackets, where it may be only a reading.
    Brackets,
}

/// A name in the target's script and in another.
pub struct BilingualHalves {
    pub local: String,
    pub target: String,
    pub joint: Joint,
    pub is_local_first: bool,
}

impl BilingualHalves {
    /// Whether they are one name twice. A brand or "Terminal 2" is only a part of its name.
    fn are_two_names(&self, is_habit: &dyn Fn() -> bool) -> bool {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count() as f32;
        let (local, target) = (&self.local, &self.target);
        let [first, second] = if self.is_local_first { [local, target] } else { [target, local] };
        let is_initials =
            [first, second].iter().any(|it| it.is_ascii() && !it.contains(char::is_lowercase));
        // Where maps join two names with only a space, the one in syllables comes first.
        let is_usual = [Script::HAN, Script::HANGUL].contains(&Script::of(first).family())
            && letters(second) >= LETTERS_PER_SYLLABLE * letters(first);
        let is_alike = || {
            let [local, target] = [local, target].map(|it| TagProfile::new(it, "en"));
            let likeness = Likeness::new(&local, &target);
            let is_whole = likeness.of_name.min(likeness.of_candidate) >= WHOLLY;
            is_whole && !likeness.drops_head && local.form.digits == target.form.digits
        };
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        let is_numbered_twice = !digits(local).is_empty() && digits(local) == digits(target);
        let is_parted =
            self.joint == Joint::Separator || (is_usual && (is_numbered_twice || is_habit()));
        (is_parted && !is_initials && !is_common_word(target)) || is_alike()
    }
}

/// The ways in which a name may be looked up.
pub struct NameForms<'a> {
    pub whole: &'a str,
    pub halves: Option<BilingualHalves>,
    /// The names that it lists, if they are several and it has no halves.
    pub listed: SmallVec<[&'a str; 2]>,
    /// Whether the first of those is surely the whole name, and no half of a route's or a district's.
    is_first_whole: bool,
    /// That of the target language.
    writing: Writing,
}

impl<'a> NameForms<'a> {
    /// `is_habit` says whether the map gives its names in two languages as a rule.
    pub fn of(name: &'a str, writing: Writing, is_habit: &dyn Fn() -> bool) -> Self {
        let whole = name.trim();
        let (halves, listed) = (halves(whole, writing), SmallVec::new());
        let mut forms = Self { whole, halves, listed, is_first_whole: true, writing };
        if forms.halves.is_some() {
            forms.halves = forms.halves.filter(|halves| halves.are_two_names(is_habit));
            return forms;
        }
        let separator = SEPARATORS.iter().position(|&separator| whole.contains(separator));
        if let Some((outer, inner)) = bracketed(whole) {
            // In its own script a bracket tells places apart, as in "Frankfurt (Oder)", and stays.
            let is_reading = inner.chars().all(|c| matches!(c, 'ぁ'..='ゖ' | 'ー' | ' ' | '・'))
                || (inner.chars().all(|c| matches!(c, 'ァ'..='ー'))
                    && outer.chars().all(han::is_unified));
            if is_reading || are_in_two_scripts(outer, inner) {
                forms.listed.extend([outer, inner]);
            }
        } else if let Some(at) = separator {
            let parts = whole.split(SEPARATORS[at]).map(str::trim);
            forms.listed.extend(parts.filter(|part| !part.is_empty()));
            forms.is_first_whole =
                at < 2 || matches!(forms.listed[..], [a, b] if are_in_two_scripts(a, b));
        }
        forms
    }

    /// The one name to compose from.
    pub fn local(&self) -> &str {
        let first = self.listed.first().copied().filter(|_| self.is_first_whole);
        self.halves.as_ref().map(|halves| &*halves.local).or(first).unwrap_or(self.whole)
    }

    /// The names to look up, the whole first.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        let local = self.halves.as_ref().map(|halves| &*halves.local);
        [self.whole].into_iter().chain(local).chain(self.listed.iter().copied())
    }

    /// The part that is in `language`, if there is one.
    pub fn candidate(&self, language: &str) -> Option<Candidate> {
        let profile = |text: &str| TagProfile::new(text, language);
        let (text, confidence) = match (&self.halves, &self.listed[..]) {
            (Some(halves), _) => {
                let own = profile(&halves.target);
                let confidence = if halves.joint == Joint::Brackets { READING } else { TWO_NAMES };
                let is_foreign = own.form.has_language && own.form.in_language < ANOTHER_LANGUAGE;
                (!is_foreign || language == "en").then_some((&*halves.target, confidence))?
            }
            (_, &[first, second]) if self.writing.script().is_shared() => {
                let [one, other] = [first, second].map(profile);
                let lead = one.form.in_language - other.form.in_language;
                let is_clear =
                    lead.abs() >= CLEARLY_BETTER && Likeness::new(&one, &other).mutual() >= ALIKE;
                is_clear.then_some((if lead > 0.0 { first } else { second }, READING))?
            }
            _ => return None,
        };
        self.writing.can_write(text).then(|| Candidate::new(Source::Name, text.into(), confidence))
    }

    /// The two halves, if they are surely one name twice, and so a pair to learn from.
    pub fn sure_halves(self) -> Option<(String, String)> {
        let halves = self.halves.filter(|halves| halves.joint != Joint::Brackets)?;
        Some((halves.local, halves.target))
    }

    /// Whether the listed names may be two places', as in "Paris - Lyon".
    pub fn may_be_route(&self) -> bool {
        !self.is_first_whole
    }
}

fn bracketed(name: &str) -> Option<(&str, &str)> {
    let (outer, inner) = name.strip_suffix(CLOSING)?.split_once(OPENING)?;
    Some((outer.trim(), inner.trim()))
}

fn are_in_two_scripts(one: &str, other: &str) -> bool {
    let (one, other) = (Script::of(one), Script::of(other));
    one.has_letters() && other.has_letters() && one.family() != other.family()
}

pub fn halves(name: &str, writing: Writing) -> Option<BilingualHalves> {
    // One name of a list may be the target's. Otherwise the two scripts share the words.
    let is_target = |text: &str| Script::of(text).family() == writing.script().family();
    let is_local = |text: &str| Script::of(text).has_letters() && !is_target(text);
    if name.is_ascii() {
        return None;
    }
    let in_brackets = bracketed(name).map(|(outer, inner)| {
        (vec![outer, inner], if is_local(outer) { Joint::Brackets } else { Joint::Space })
    });
    let lists =
        SEPARATORS.iter().chain(&["/", "／"]).filter(|&&separator| name.contains(separator));
    let lists = lists.map(|separator| {
        let joint =
            if SEPARATORS[3..].contains(separator) { Joint::Space } else { Joint::Separator };
        (name.split(separator).map(str::trim).collect(), joint)
    });
    for (parts, joint) in in_brackets.into_iter().chain(lists) {
        let is_mixed =
            |part: &&str| part.split(' ').any(is_target) && part.split(' ').any(is_local);
        if let Some(local) = parts.iter().position(|part| is_local(part))
            && let Some(target) = parts.iter().position(|part| is_target(part))
            && !parts.iter().any(is_mixed)
        {
            let is_local_first = local < target;
            let (local, target) = (parts[local].into(), parts[target].into());
            return Some(BilingualHalves { local, target, joint, is_local_first });
        }
    }
    let words =
        || name.split(|c: char| c.is_whitespace() || OPENING.contains(&c) || CLOSING.contains(&c));
    let (local, target) = (words().position(is_local)?, words().position(is_target)?);
    Some(BilingualHalves {
        local: without(name, &is_target),
        target: without(name, &is_local),
        joint: Joint::Space,
        is_local_first: local < target,
    })
}

/// The name without the words that are `dropped`, and the numbers that follow those.
fn without(name: &str, dropped: &dyn Fn(&str) -> bool) -> String {
    let (mut kept, mut is_dropping) = (String::new(), false);
    let is_gap = |c: char| c.is_whitespace() || OPENING.contains(&c) || CLOSING.contains(&c);
    for piece in name.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if Script::of(word).has_letters() {
            is_dropping = dropped(word);
        }
        // A number goes with the word before it. A word in syllables would have taken it in, so beside
        // those it goes with the half in Latin letters.
        let drops_number =
            if name.contains(|c| c >= '\u{3040}') { dropped("a") } else { is_dropping };
        let is_number =
            word.starts_with(|c: char| c.is_ascii_digit()) && !Script::of(word).has_letters();
        if !(dropped(word) || (is_number && drops_number)) {
            kept.push_str(word);
        }
        match piece[word.len()..].chars().next() {
            Some(gap) if OPENING.contains(&gap) => kept.push('('),
            Some(gap) if CLOSING.contains(&gap) => kept = format!("{})", kept.trim_end()),
            Some(_) if !kept.ends_with([' ', '(']) => kept.push(' '),
            _ => {}
        }
    }
    let words: Vec<&str> = kept.split("()").flat_map(str::split_whitespace).collect();
    words.join(" ").trim_matches([' ', '-', '/', ',']).to_owned()
}
