//! A rough guess at a text's language, among the main ones in Latin letters. A Spanish post's
//! Córdoba is not in Alabama, and a German post's nouns are not towns in Nigeria.

/// A language's code, and some of its commonest words. A table stores a language as its line here, from 1.
pub(super) const COMMON_WORDS: [(&str, &str); 12] = [
    (
        "en",
        "the and of to is for with that was are this at from have you on it my we be not will has near after since last",
    ),
    ("es", "el los las y es del por con una que para"),
    ("pt", "os não do da em com uma um que para no"),
    ("fr", "le les et est des du une dans pour sur avec"),
    ("de", "der die das und ist mit von ein eine nicht im"),
    ("it", "il di che della con una nel sono per"),
    ("nl", "het een van ik niet met op voor naar je"),
    ("id", "yang dan di ini dengan tidak ke dari"),
    ("tr", "bir ve bu için ile çok"),
    ("pl", "się nie jest jak że oraz"),
    ("sv", "och att är på inte som"),
    ("hr", "je su sam što ali nije"),
];

/// The votes for all languages are added up in one number, with this many bits each.
pub(super) const VOTE_BITS: u32 = 5;
pub(super) const MAX_VOTES: usize = (1 << VOTE_BITS) - 1;

/// One of [`COMMON_WORDS`], or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tongue(pub(super) u8);

impl Tongue {
    pub const UNKNOWN: Self = Self(0);
    pub const ENGLISH: Self = Self(1);
    pub const GERMAN: Self = Self(5);

    /// Any language that is not listed is the same other one.
    #[cfg(feature = "maintenance")]
    pub fn named(code: &str) -> Self {
        let code = if ["sr", "bs"].contains(&code) { "hr" } else { code };
        Self(
            1 + COMMON_WORDS
                .iter()
                .position(|(known, _)| *known == code)
                .unwrap_or(COMMON_WORDS.len()) as u8,
        )
    }

    /// The language that has the most votes, unless two tie.
    pub(super) fn elected(votes: u64) -> Self {
        let (mut winner, mut most) = (Self::UNKNOWN, 0);
        for line in 0..COMMON_WORDS.len() as u8 {
            let votes = votes >> (VOTE_BITS * u32::from(line)) & MAX_VOTES as u64;
            winner = if votes == most {
                Self::UNKNOWN
            } else if votes > most {
                Self(line + 1)
            } else {
                winner
            };
            most = most.max(votes);
        }
        winner
    }
}
