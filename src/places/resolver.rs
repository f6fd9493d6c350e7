//! Which place of that name is it, or is it one that the model lacks?
//!
//! A softmax chooses among a name's places and "none of these". It sees each place's prominence, whether
//! the text's other places lie near it, and whether the next name holds it or cannot hold it.

use std::ops::Range;

use super::{Findings, PlaceFinder, Referent, referent::CITY};
use crate::{
    PlaceKind,
    learn::{Features, features, flag, logistic, logit, softmax},
    names::{
        Case, Gap, Token,
        table::{NameEntry, NameForm, NameShape, Record, Side},
    },
};

/// So many of a name's places are weighed if it is the text's only name, and if there are others. Any
/// that lies in the place that follows it is weighed too. Other names seldom change the order of a
/// region's places, so a regional model always weighs the first number.
const REFERENTS_ALONE: usize = 5;
const REFERENTS_IN_COMPANY: usize = 24;
/// Nor does it weigh a far namesake whose log odds start this far below those of the name's best place.
const OUTCLASSED: f32 = 5.0;
/// A name is supported by this many of the names on each side of it, which keeps a long text linear.
const CONTEXT: usize = 12;
const NEAR_KM: f32 = 80.0;
/// Before the names are weighed together, this share of each one's probability is spread evenly, so that
/// a few villages of one county can find each other.
const EVEN_SHARE: f32 = 0.3;

/// A match that may be a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    /// Which of the matches it is.
    pub found: usize,
    /// The probabilities that it is a place, and that it only points to one.
    pub place: f32,
    pub pointer: f32,
    /// Which of the names it has.
    pub name: usize,
    /// The probability that it is a place, and is its name's best referent.
    pub confidence: f32,
}

impl Mention {
    pub(super) fn new(found: usize, place: f32, pointer: f32) -> Self {
        Self { found, place, pointer, name: usize::MAX, confidence: 0.0 }
    }
}

/// The mentions that mean one place.
#[derive(Clone, Debug, Default)]
pub(crate) struct MentionGroup {
    /// The first of them.
    pub mention: usize,
    pub count: f32,
    /// Their highest probability of being a place or pointing to one.
    pub weight: f32,
    /// The sum of their log odds of being a place.
    log_odds: f32,
    /// Whether one of its mentions comes after a word with a capital and a comma.
    follows_comma: bool,
    /// The names that stand straight before it and straight after it.
    before: Option<Adjacent>,
    after: Option<Adjacent>,
    pub referents: Range<usize>,
    /// The likeliest referent, and its probability with those that are much the same.
    pub best: usize,
    pub agreement: f32,
    /// Their highest [`Mention::confidence`].
    pub confidence: f32,
    /// What was seen of the likeliest referent.
    pub features: ReferentFeatures,
}

#[derive(Clone, Copy, Debug)]
struct Adjacent {
    name: usize,
    has_comma: bool,
}

features! {
    /// What the resolver sees of one place of a name.
    ReferentFeatures {
        size,
        size_of_city,
        renown,
        country,
        state,
        county,
        feature,
        /// It is a state or county, and a town in it has the same name.
        named_after_town,
        alternate,
        shortened,
        translation,
        translation_in_english,
        code,
        /// Its name is in capitals and the text's is not, or the reverse.
        wrong_case,
        /// Its name is several words and the text's is one, outside a hashtag.
        wrong_spacing,
        /// It is in the user's gazetteer, it is in the model's region, or it holds that region.
        local,
        inside,
        around,
        /// These five grow with how surely the text names other such places.
        same_country,
        same_state,
        near,
        held,
        holds,
        /// "Paris, Texas", for Paris and then for Texas.
        held_after_comma,
        held_after_space,
        holds_before_comma,
        holds_before_space,
        /// It is a state or a country, after a word and a comma. Its prominence then matters less than
        /// its towns.
        qualifier,
        qualifying_state,
        qualifying_code,
        qualifying_renown,
        /// A state, a country or a city beyond the region follows after a comma, and it is not in that.
        contradicted,
        contradicted_city,
        /// The same, with a far larger town.
        contradicted_by_town,
        /// The rest are for a place that the model lacks.
        unknown,
        unknown_among_others,
        unknown_among_namesakes,
    }
}

features! {
    /// What is seen of a mention, once its name is resolved.
    ConfidenceFeatures {
        bias,
        /// The recogniser's log odds, and how much higher they are for the name's other mentions.
        recognised,
        recognised_elsewhere,
        repeated,
        /// The resolver's log odds.
        resolved,
        /// The log probabilities of both steps. With log odds alone the confidence would rise to 1,
        /// which marked texts never reach.
        ln_recognised,
        ln_resolved,
        same_country,
        same_state,
        near,
        related,
        adjacent,
    }
}

/// Gives the mentions their names, referents and confidences.
#[inline(never)]
pub(super) fn resolve(finder: &PlaceFinder<'_>, found: &mut Findings) {
    group(found);
    // From the last, so that "Texas" has its referents when "Paris" needs them.
    (0..found.names.len()).rev().for_each(|name| gather_referents(finder, found, name));
    let mut scores = std::mem::take(&mut found.scores);
    for name in 0..found.names.len() {
        let own = found.names[name].referents.clone();
        scores.clear();
        scores.extend(
            own.clone()
                .map(|at| referent_features(finder, found, name, at))
                .map(|it| (it.dot(&finder.weights.resolver), it)),
        );
        softmax(
            &mut scores,
            |score| &mut score.0,
            unknown_features(found, name).dot(&finder.weights.resolver),
        );
        let best = (0..scores.len())
            .rev()
            .max_by(|&a, &b| scores[a].0.total_cmp(&scores[b].0))
            .unwrap_or(0);
        let referents = &mut found.referents[own.clone()];
        referents
            .iter_mut()
            .zip(&scores)
            .for_each(|(referent, score)| referent.probability = score.0);
        let agreeing = referents.iter().filter(|other| other.agrees_with(&referents[best]));
        let name = &mut found.names[name];
        name.agreement = agreeing.map(|other| other.probability).sum();
        (name.best, name.features) = (own.start + best, scores[best].1);
    }
    found.scores = scores;
    for at in 0..found.mentions.len() {
        let confidence = logistic(confidence_features(found, at).dot(&finder.weights.confidence));
        let name = &mut found.names[found.mentions[at].name];
        (found.mentions[at].confidence, name.confidence) =
            (confidence, name.confidence.max(confidence));
    }
}

/// Gives a name its referents, each with a first guess at its probability.
fn gather_referents(finder: &PlaceFinder<'_>, found: &mut Findings, name: usize) {
    let Findings { matches, mentions, names, referents, .. } = found;
    let (own, start) = (&matches[mentions[names[name].mention].found], referents.len());
    let most =
        if names.len() > 1 && !finder.is_regional { REFERENTS_IN_COMPANY } else { REFERENTS_ALONE };
    let following = names[name].after.map_or(0..0, |after| names[after.name].referents.clone());
    if own.crossed.is_some() {
        referents.push(Referent::new(
            own.entry,
            own.record,
            finder.table.lineage(own.entry.place()),
            finder.within,
        ));
    }
    let has_reason = !following.is_empty() || finder.within.is_some();
    let entries = finder
        .table
        .entries(own.namesakes)
        .filter(|&entry| own.written_form.suits(entry) && own.crossed.is_none());
    for (rank, entry) in entries.enumerate().take(if has_reason { usize::MAX } else { most }) {
        let Some(record) = finder.table.record(entry.place()) else { continue };
        let is_outclassed = finder.is_regional
            && record.side == Side::Outside
            && first_guess(entry, &record) < first_guess(own.entry, &own.record) - OUTCLASSED;
        if is_outclassed && !has_reason {
            continue;
        }
        let referent =
            Referent::new(entry, record, finder.table.lineage(entry.place()), finder.within);
        let is_wanted = || {
            (finder.within.is_some() && referent.record.side == Side::Inside)
                || referents[following.clone()]
                    .iter()
                    .take(REFERENTS_ALONE)
                    .any(|area| area.holds(&referent))
        };
        if (rank < most && !is_outclassed)
            || (referents.len() - start < 2 * REFERENTS_IN_COMPANY && is_wanted())
        {
            referents.push(referent);
        }
    }
    names[name].referents = start..referents.len();
    if names.len() > 1 {
        let own = &mut referents[start..];
        own.iter_mut().for_each(|it| it.prior = first_guess(it.entry, &it.record));
        softmax(own, |referent| &mut referent.prior, 0.0);
        let even = EVEN_SHARE / own.len() as f32;
        own.iter_mut()
            .for_each(|referent| referent.prior = (1.0 - EVEN_SHARE) * referent.prior + even);
    }
}

/// Roughly the log odds that a name means this place, before the text is weighed.
#[inline(always)]
fn first_guess(entry: NameEntry, record: &Record) -> f32 {
    let handicap = flag(entry.form() != NameForm::Main) + 2.0 * flag(record.side == Side::Outside);
    0.7 * record.expected_prominence() - 1.5 * handicap
}

/// What is seen of the referent `at`, which is one of those of `name`.
#[inline]
pub fn referent_features(
    finder: &PlaceFinder<'_>,
    found: &Findings,
    name: usize,
    at: usize,
) -> ReferentFeatures {
    use PlaceKind::*;
    let (own, referent) = (&found.names[name], &found.referents[at]);
    let (record, form, size) =
        (&referent.record, referent.entry.form(), referent.record.expected_size());
    let written = &found.matches[found.mentions[own.mention].found];
    let Token { case, in_hashtag, .. } = found.tokens[written.tokens.start];
    let (is_short, is_one_word) =
        (written.name.len() <= 3, written.tokens.len() == 1 && !in_hashtag);
    let rivals = || found.referents[own.referents.clone()].iter().take(3);
    let is_city_by_name =
        |city: &Referent| city.entry.form() == NameForm::Main && city.record.prominence() >= CITY;
    let is_its_town = |town: &Referent| town.record.kind == Town && referent.holds(town);
    let is_division = matches!(record.kind, Region | County);
    let mut features = ReferentFeatures {
        size: (size - 9.0) / 2.0,
        size_of_city: (size - 12.0).max(0.0) / 2.0,
        renown: record.expected_ln_names() - 3.5,
        country: flag(matches!(record.kind, Country | Continent)),
        state: flag(record.kind == Region),
        county: flag(record.kind == County),
        feature: flag(record.ln_population == 0.0 && !record.is_local),
        named_after_town: flag(is_division && rivals().any(is_its_town)),
        alternate: flag(matches!(form, NameForm::Alternate | NameForm::Adjective)),
        shortened: flag(form == NameForm::Shortened),
        translation: flag(form == NameForm::Translation),
        translation_in_english: flag(form == NameForm::Translation && found.is_english),
        code: flag(form == NameForm::Code),
        wrong_case: flag(
            is_short
                && case != Case::Lower
                && (referent.entry.shape() == NameShape::Capitals) != (case == Case::Upper),
        ),
        wrong_spacing: flag(is_one_word && referent.entry.shape() == NameShape::Words),
        around: flag(record.side == Side::Around),
        inside: flag(finder.is_regional && record.side == Side::Inside),
        local: flag(record.is_local),
        qualifier: flag(own.follows_comma && referent.is_qualifier()),
        ..ReferentFeatures::default()
    };
    // Brasília is Finnish for Brazil, but a country's prominence is no reason to read a city's own name so.
    if form == NameForm::Translation && features.country > 0.0 && rivals().any(is_city_by_name) {
        (features.size, features.size_of_city, features.renown) = Default::default();
    }
    features.qualifying_state = features.qualifier * features.state;
    features.qualifying_code = features.qualifier * features.code;
    features.qualifying_renown = features.qualifier * features.renown;
    if found.names.len() > 1 {
        add_support(found, name, referent, &mut features);
        add_adjacent(found, own, referent, &mut features);
    }
    features
}

#[inline]
pub fn unknown_features(found: &Findings, name: usize) -> ReferentFeatures {
    let namesakes = found.matches[found.mentions[found.names[name].mention].found].namesakes;
    ReferentFeatures {
        unknown: 1.0,
        unknown_among_others: found.names.len().min(2 * CONTEXT).ilog2() as f32,
        unknown_among_namesakes: namesakes.len().ilog2() as f32,
        ..ReferentFeatures::default()
    }
}

/// Makes the names. A name means one place throughout a text, so "London, Ontario" settles an earlier
/// "London". Only "London, England" is then another.
fn group(found: &mut Findings) {
    let Findings { tokens, matches, mentions, names, order, .. } = found;
    // Whether the mention after `at` stands straight after it, and if so whether a comma parts them.
    let comma_after = |mentions: &[Mention], at: usize| {
        let [own, next] =
            [&matches[mentions.get(at)?.found], &matches[mentions.get(at + 1)?.found]];
        let gap = tokens[next.tokens.start].gap;
        let is_adjacent =
            own.tokens.end == next.tokens.start && own.name != next.name && gap <= Gap::Stop;
        is_adjacent.then_some(matches!(gap, Gap::Comma | Gap::OpeningBracket))
    };
    // Sorts by name, then by the state or country that follows, and then by position.
    order.clear();
    order.extend((0..mentions.len()).map(|at| {
        let next =
            (comma_after(mentions, at) == Some(true)).then(|| &matches[mentions[at + 1].found]);
        let qualifier =
            next.filter(|next| next.record.kind.level().is_some()).map(|next| next.entry.place());
        (
            matches[mentions[at].found].name.key(),
            u64::from(qualifier.unwrap_or(u32::MAX)) << 32 | at as u64,
        )
    }));
    order.sort_unstable();
    let mut leaders = [0; 2];
    for (rank, &(key, rest)) in order.iter().enumerate() {
        let (at, qualifier) = (rest as u32 as usize, (rest >> 32) as u32);
        match rank.checked_sub(1).map(|before| order[before]).filter(|before| before.0 == key) {
            None => leaders = [at; 2],
            Some(_) if qualifier == u32::MAX => leaders[1] = leaders[0],
            Some(before) if (before.1 >> 32) as u32 != qualifier => leaders[1] = at,
            Some(_) => {}
        }
        mentions[at].name = leaders[1];
    }
    // Each mention now has the number of its leader, and `order` serves to turn those into names.
    order.iter_mut().for_each(|slot| slot.0 = u64::MAX);
    for (at, mention) in mentions.iter_mut().enumerate() {
        let number = &mut order[mention.name].0;
        if *number == u64::MAX {
            *number = names.len() as u64;
            names.push(MentionGroup { mention: at, ..MentionGroup::default() });
        }
        mention.name = *number as usize;
        let (name, start) = (&mut names[mention.name], matches[mention.found].tokens.start);
        name.count += 1.0;
        name.weight = name.weight.max(mention.place + mention.pointer);
        name.log_odds += logit(mention.place);
        name.follows_comma |=
            tokens[start].gap == Gap::Comma && start > 0 && tokens[start - 1].is_capitalised();
    }
    for at in 1..mentions.len() {
        let Some(has_comma) = comma_after(mentions, at - 1) else { continue };
        let (first, second) = (mentions[at - 1].name, mentions[at].name);
        let keep = |slot: &mut Option<Adjacent>, name| {
            *slot = slot
                .filter(|old| old.has_comma || !has_comma)
                .or(Some(Adjacent { name, has_comma }));
        };
        keep(&mut names[first].after, second);
        keep(&mut names[second].before, first);
    }
}

/// How surely the names around `name` are of places that go with `referent`.
fn add_support(
    found: &Findings,
    name: usize,
    referent: &Referent,
    features: &mut ReferentFeatures,
) {
    let is_small = |referent: &Referent| referent.extent_km < NEAR_KM;
    let mut sums = [0.0; 5];
    for other in (name.saturating_sub(CONTEXT)..found.names.len().min(name + CONTEXT + 1))
        .filter(|&it| it != name)
    {
        let other = &found.names[other];
        for theirs in &found.referents[other.referents.clone()] {
            let [same_country, same_state] = [1, 2]
                .map(|level| referent.lineage[level].map(|own| Some(own) == theirs.lineage[level]));
            let is_itself = theirs.entry.place() == referent.entry.place();
            if is_itself || (same_country == Some(false) && theirs.lineage[1].is_some()) {
                continue;
            }
            let km = referent.km_to(theirs);
            let relations = [
                same_country == Some(true),
                same_state == Some(true),
                is_small(referent) && is_small(theirs) && km < NEAR_KM,
                theirs.holds_at(referent, || km)
                    && theirs.record.kind.level().is_none_or(|level| level > 1),
                referent.holds_at(theirs, || km),
            ];
            let weight = other.weight * theirs.prior;
            sums.iter_mut().zip(relations).for_each(|(sum, is_so)| *sum += weight * flag(is_so));
        }
    }
    [features.same_country, features.same_state, features.near, features.held, features.holds] =
        sums.map(|sum: f32| if sum > 0.0 { (1.0 + 4.0 * sum).ln() } else { 0.0 });
}

/// How `referent` lies to the names straight before and after its own.
fn add_adjacent(
    found: &Findings,
    own: &MentionGroup,
    referent: &Referent,
    features: &mut ReferentFeatures,
) {
    /// "Soho, London" is no list, since London has some fifty times the people.
    const FAR_LARGER: f32 = 4.0;
    const SUBURB_KM: f32 = 20.0;
    let referents =
        |other: Adjacent| found.referents[found.names[other.name].referents.clone()].iter();
    if let Some(before) =
        own.before.filter(|&before| referents(before).any(|theirs| referent.holds(theirs)))
    {
        *if before.has_comma {
            &mut features.holds_before_comma
        } else {
            &mut features.holds_before_space
        } = 1.0;
    }
    let Some(after) = own.after else { return };
    let (areas, weight) = (referents(after).take(REFERENTS_ALONE), found.names[after.name].weight);
    // "Texas, Oklahoma" is a list of states, but "Berlin, Georgia" and "Wyoming, IA" are towns.
    let is_peer = |area: &Referent| {
        let is_in_its_country =
            area.record.kind == PlaceKind::Country || area.lineage[1] == referent.lineage[1];
        area.record.kind == referent.record.kind
            && area.entry.form() != NameForm::Code
            && is_in_its_country
    };
    let is_in_list = referent.record.kind == PlaceKind::Continent
        || (found.referents[own.referents.start].is_qualifier()
            && areas.clone().any(is_peer)
            && referent.is_qualifier());
    let is_division = areas.clone().take(3).any(Referent::is_qualifier);
    if areas
        .clone()
        .any(|area| area.holds(referent) || (!is_division && area.km_to(referent) < SUBURB_KM))
    {
        *if after.has_comma {
            &mut features.held_after_comma
        } else {
            &mut features.held_after_space
        } = 1.0;
    } else if after.has_comma && !is_in_list {
        let is_far_larger =
            |town: &Referent| town.record.size() > referent.record.size() + FAR_LARGER;
        let is_far_city =
            |town: &Referent| is_far_larger(town) && town.record.side > referent.record.side;
        features.contradicted =
            weight * flag(is_division || areas.clone().take(1).any(is_far_city));
        features.contradicted_city = features.contradicted * features.size_of_city;
        features.contradicted_by_town =
            weight * flag(!is_division && areas.take(1).any(is_far_larger));
    }
}

pub(crate) fn confidence_features(found: &Findings, at: usize) -> ConfidenceFeatures {
    let mention = &found.mentions[at];
    let MentionGroup { count, log_odds, agreement, features: best, .. } = found.names[mention.name];
    let recognised = logit(mention.place);
    ConfidenceFeatures {
        bias: 1.0,
        recognised,
        recognised_elsewhere: log_odds / count - recognised,
        repeated: flag(count > 1.0),
        resolved: logit(agreement).min(4.0) - 4.0,
        ln_recognised: mention.place.max(1e-3).ln(),
        ln_resolved: agreement.max(1e-3).ln(),
        same_country: best.same_country.min(2.0),
        same_state: best.same_state,
        near: best.near,
        related: best.held.max(best.holds),
        adjacent: best.adjacent(),
    }
}

impl ReferentFeatures {
    /// 1 if the name before it lies in it, or the name after it holds it.
    pub(crate) fn adjacent(&self) -> f32 {
        self.held_after_comma
            .max(self.held_after_space)
            .max(self.holds_before_comma)
            .max(self.holds_before_space)
    }
}
