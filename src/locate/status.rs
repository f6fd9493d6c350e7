use super::{Estimate, Unplaced};

/// What became of a post, as one word for a table or a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has a position.
    Ok,
    /// See [`Unplaced::TooUncertain`].
    TooUncertain,
    /// See [`Unplaced::NoEvidence`].
    NoEvidence,
    /// See [`Unplaced::Elsewhere`].
    Elsewhere,
}

impl Status {
    /// Every status, in the order of their discriminants.
    pub const ALL: &[Self] = &[Self::Ok, Self::TooUncertain, Self::NoEvidence, Self::Elsewhere];

    /// The status of what [`GridModel::locate`](crate::GridModel::locate) answered.
    #[inline]
    pub fn of(answer: &Result<Estimate, Unplaced>) -> Self {
        match answer {
            Ok(_) => Self::Ok,
            Err(Unplaced::TooUncertain(_)) => Self::TooUncertain,
            Err(Unplaced::NoEvidence) => Self::NoEvidence,
            Err(Unplaced::Elsewhere(_)) => Self::Elsewhere,
        }
    }

    /// The word in the column `status`.
    #[inline]
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::TooUncertain => "too_uncertain",
            Self::NoEvidence => "no_evidence",
            Self::Elsewhere => "elsewhere",
        }
    }
}
