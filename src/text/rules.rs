use crate::FormatError;

/// The rules by which text is folded and split. A model keeps hashes, which cannot be remade, so it
/// is always asked under the rules that it was made with. Any change to a text's words needs new rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    First = 1,
    /// Adds the variants of `variants.rs`, HTML's escapes and subdivision flags.
    Second = 2,
}

impl Rules {
    /// What new models are made with.
    pub const CURRENT: Self = Self::Second;

    pub fn from_number(number: u16) -> Result<Self, FormatError> {
        [Self::First, Self::Second]
            .into_iter()
            .find(|&rules| rules as u16 == number)
            .ok_or_else(|| FormatError::Damaged("it splits text in an unknown way".into()))
    }
}
