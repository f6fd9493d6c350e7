//! What the network sees of a match and a place. Each number is mostly within ±2. Fitting pulls
//! weights towards 0, so those that must count though few texts show them are scaled up.

use super::{
    matches::{Match, Reading},
    pool::Pair,
};
use crate::{
    PlaceKind,
    names::place_table::{Case, Gap, NameForm, Role, Side, Style, Token, Tongue},
};

pub(crate) const FEATURES: usize = 68;
/// The feature that is 1 after a word such as "in".
#[cfg(feature = "maintenance")]
pub(super) const CUE: usize = 1;

/// What holds for a whole text.
pub(super) struct Context<'a> {
    tokens: &'a [Token],
    /// The share of its words that have a capital. Where all do, or none, a capital says nothing.
    capitals: f32,

    is_chatter: bool,
    tongue: Tongue,
    ln_region_km: f32,
}

impl<'a> Context<'a> {
    pub fn new(
        tokens: &'a [Token],
        Style { tongue, is_chatter }: Style,
        ln_region_km: f32,
    ) -> Self {
        let capitals = tokens.iter().filter(|token| token.is_capitalised()).count() as f32;
        let lower = tokens.iter().filter(|token| token.case == Case::Lower).count() as f32;

        Self {
            tokens,
            is_chatter,
            capitals: capitals / (capitals + lower).max(1.0),
            tongue,
            ln_region_km,
        }
    }

    pub fn features(&self, found: &Match<'_>, pair: &Pair) -> [f32; FEATURES] {
        use PlaceKind::*;
        let (first, last) = (&self.tokens[found.words.start], &self.tokens[found.words.end - 1]);
        let before = found.words.start.checked_sub(1).map(|at| &self.tokens[at]);
        let next = self.tokens.get(found.words.end);
        let (touching_before, touching_next) = (
            before.filter(|_| first.gap <= Gap::Space),
            next.filter(|next| next.gap <= Gap::Space),
        );
        let role_before =
            before.filter(|_| first.gap != Gap::Start).map_or(Role::None, |token| token.role);
        let role_next = touching_next.map_or(Role::None, |token| token.role);
        let is_name_part = |token: &Token| {
            token.is_capitalised()
                && matches!(token.role, Role::None | Role::Street | Role::Feature)
        };
        let is_joined = |token: &Token| token.gap == Gap::Joined && token.case != Case::Lone;

        let flag = |is_so: bool| f32::from(u8::from(is_so));
        let is_cased = !matches!(first.case, Case::Caseless | Case::Lone);
        // A script without capitals lies halfway, so what is learned of one script serves the others.
        let has_capital =
            if is_cased { flag(first.is_capitalised() && last.case != Case::Lower) } else { 0.5 };

        let (record, entry) = (&pair.record, pair.entry);
        let [lower, capital] = [entry.commonness().lower, entry.commonness().capital]
            .map(|level| f32::from(level) / 3.0);
        let is_one_word = found.words.len() == 1 || first.case == Case::Lone;
        let is_known_tongue = self.tongue != Tongue::UNKNOWN && record.tongue != Tongue::UNKNOWN;
        let is_sentence_start = matches!(first.gap, Gap::Start | Gap::Stop);
        [
            record.ln_extent_km / 3.0,
            flag(role_before == Role::Cue),
            // The place.
            record.ln_population / 6.0 - 1.0,
            record.ln_names / 2.0 - 1.0,
            flag(record.kind == Country),
            flag(record.kind == Region),
            flag(record.kind == County),
            flag(record.kind == Town),
            flag(matches!(record.kind, District | Neighbourhood)),
            flag(matches!(record.kind, Station | Stop)),
            flag(record.kind == Street),
            flag(matches!(record.kind, Landmark | Park)),
            flag(record.side == Side::Around),
            flag(record.side == Side::Outside),
            self.ln_region_km / 3.0 - 2.0,
            (record.ln_extent_km - self.ln_region_km).max(-4.0) / 3.0 + 1.0,
            // The name.
            found.name.len().min(16) as f32 / 5.0 - 1.5,
            flag(found.name.len() <= 3),
            (found.words.len() - 1).min(4) as f32 / 2.0,
            flag(first.case == Case::Lone),
            flag(first.case == Case::Caseless),
            flag(entry.form() == NameForm::Alternate),
            flag(entry.form() == NameForm::Shortened),
            flag(entry.form() == NameForm::Adjective),
            flag(entry.is_code()),
            lower * flag(is_one_word),
            lower * flag(!is_cased),
            lower * flag(!is_one_word),
            capital,
            entry.rivalry(),
            found.namesakes.iter().len().ilog2() as f32 / 3.0,
            flag(is_known_tongue && record.tongue == self.tongue),
            flag(is_known_tongue && record.tongue != self.tongue && self.tongue != Tongue::ENGLISH),
            flag(is_known_tongue && record.tongue != self.tongue && self.tongue == Tongue::ENGLISH),
            // How it is written.
            flag(first.case == Case::Lower && self.capitals > 0.0),
            has_capital,
            has_capital * (1.0 - self.capitals) * flag(!is_sentence_start),
            flag(self.tongue == Tongue::ENGLISH),
            flag(self.is_chatter),
            self.capitals,
            flag(self.capitals == 0.0 && is_cased),
            2.0 * lower * (1.0 - has_capital),
            flag(first.case == Case::Upper),
            flag(entry.is_code() && first.case != Case::Upper),
            flag(found.reading == Reading::Inflected),
            flag(found.reading == Reading::Cut),
            flag(first.word_gap == Gap::Hashtag),
            flag(first.word_gap == Gap::Mention),
            flag(is_joined(first) || next.is_some_and(is_joined)),
            flag(found.is_inside_longer),
            found.repeats.min(3) as f32 / 2.0,
            // The words around it.
            flag(is_sentence_start),
            flag(found.words.start == 0),
            flag(role_before == Role::WeakCue),
            flag(
                matches!(role_before, Role::Generic | Role::Direction)
                    || role_next == Role::Generic,
            ),
            flag(role_before == Role::Title),
            flag(matches!(role_next, Role::Street | Role::Feature) || role_before == Role::Street),
            flag(touching_before.is_some_and(is_name_part)) * (1.2 - self.capitals),
            flag(touching_next.is_some_and(is_name_part)) * (1.2 - self.capitals),
            flag(first.gap == Gap::Comma),
            flag(touching_next.is_none()),
            // The other places.
            2.0 * pair.within,
            2.0 * pair.holds,
            2.0 * pair.holder_follows,
            2.0 * pair.follows_held,
            2.0 * pair.contradicted,
            pair.earlier,
            pair.others,
        ]
    }
}
