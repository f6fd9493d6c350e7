use std::{fmt, str::FromStr};

use crate::{Error, Result};

/// Where a translation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A gazetteer, or a name that the map already has.
    Gazetteer,
    /// The photos' tags.
    Photos,
    /// The name itself, which is bilingual: "尖沙咀 Tsim Sha Tsui".
    Name,
    /// A name that the built-in atlas states for the target language.
    Atlas,
    /// A spelling made by rule, and in the style of the names that are known.
    Composed,
}

impl Source {
    /// Every source, in order of precedence.
    pub const ALL: &[Self] =
        &[Self::Gazetteer, Self::Name, Self::Atlas, Self::Photos, Self::Composed];

    /// `gazetteer`, `name`, `atlas`, `photos` or `composed`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gazetteer => "gazetteer",
            Self::Photos => "photos",
            Self::Name => "name",
            Self::Atlas => "atlas",
            Self::Composed => "composed",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl FromStr for Source {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named =
            Self::ALL.iter().find(|source| source.as_str().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| {
            let reason = format!("{text:?} is not gazetteer, name, atlas, photos or composed");
            Error::invalid("source", reason)
        })
    }
}

/// Some of the sources.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sources(u8);

impl Sources {
    pub fn of(sources: &[Source]) -> Self {
        Self(sources.iter().fold(0, |all, &source| all | 1 << source as u8))
    }

    pub fn has(self, source: Source) -> bool {
        self.0 >> source as u8 & 1 == 1
    }
}
