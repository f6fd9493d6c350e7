//! The few words that have a part to play around a place name.

use std::sync::LazyLock;

use super::{
    Spelling,
    tongue::{COMMON_WORDS, VOTE_BITS},
};

/// What a word says of the name beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    None,
    /// A place usually follows: "in", "near".
    Cue,
    /// A place may follow: "from", "of".
    WeakCue,
    /// Part of a street's name.
    Street,
    /// Part of the name of some other small thing, which may be named after a far-off place.
    Feature,
    /// Says what a place is, and is often left out: "County", "Station", 区.
    Generic,
    Direction,
    /// A person or a storm follows.
    Title,
}

/// Spellings of one word. Names are keyed by the first. St is both Street and Saint.
pub(super) const SAME_WORDS: [(Role, &str); 34] = [
    (Role::Street, "street st saint sint sankt"),
    (Role::Street, "avenue ave av"),
    (Role::Street, "road rd"),
    (Role::Street, "boulevard blvd bd"),
    (Role::Street, "drive dr"),
    (Role::Street, "lane ln"),
    (Role::Street, "place pl"),
    (Role::Street, "parkway pkwy"),
    (Role::Street, "highway hwy"),
    (Role::Street, "expressway expy"),
    (Role::Street, "turnpike tpke"),
    (Role::Street, "route rte"),
    (Role::Street, "strasse str"),
    (Role::Street, "ulica ul"),
    (Role::Street, "улица ул"),
    (Role::Feature, "square sq"),
    (Role::Feature, "park pk"),
    (Role::Feature, "center centre ctr"),
    (Role::Feature, "beach bch"),
    (Role::Feature, "university univ"),
    (Role::Feature, "hospital hosp"),
    (Role::None, "heights hts"),
    (Role::None, "mount mt"),
    (Role::None, "fort ft"),
    (Role::None, "point pt"),
    (Role::None, "harbor harbour"),
    (Role::None, "sainte ste"),
    (Role::Generic, "township twp"),
    (Role::Generic, "station stn"),
    (Role::Direction, "north n"),
    (Role::Direction, "south s"),
    (Role::Direction, "east e"),
    (Role::Direction, "west w"),
    (Role::None, "gardens garden gdns"),
];

/// Each is keyed as its number, as "14th" is.
pub(super) const ORDINALS: &str =
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";

const OTHER_WORDS: [(Role, &str); 7] = [
    (
        Role::Cue,
        "in at near around outside across throughout te bij naar uit nabij bei nach aus im dans \
         pres en em na u iz kod в во из под около біля у في قرب در στην στη στο di 在 近 离 距 于 到",
    ),
    (
        Role::WeakCue,
        "from to of on off for van op von vo uf z ve do de da a au sur на до от من الى",
    ),
    (
        Role::Street,
        "way court terrace straat laan weg gasse rue via calle avenida rua проспект شارع 路 街 道 弄",
    ),
    (
        Role::Feature,
        "school college high hotel church bridge river lake airport cafe bar club post news \
         fc united",
    ),
    (
        Role::Generic,
        "county city town village state province district region governorate prefecture parish \
         borough municipality department division oblast gemeente landkreis kreis kanton bahnhof \
         provincia estado departamento область край город محافظة مدينة ولاية منطقة استان \
         市 区 县 省 镇 乡 州 都 府 町 站 駅",
    ),
    (Role::Direction, "northern southern eastern western central downtown"),
    (
        Role::Title,
        "mr mrs ms sen rep gov president judge sheriff mayor coach by hurricane cyclone typhoon",
    ),
];

#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    written: Spelling,
    pub usual: Spelling,
    pub role: Role,
    /// A vote for each language that it is a common word of.
    pub votes: u64,
}

/// An open hash table, so sparse that an unknown word nearly always meets an empty slot.
pub(super) struct Lexicon {
    slots: [u16; Self::SLOTS],
    words: [Known; Lexicon::WORDS],
}

/// Boxed, since its room would otherwise be in every program's file.
pub(super) static LEXICON: LazyLock<Box<Lexicon>> = LazyLock::new(|| {
    let mut lexicon =
        Box::new(Lexicon { slots: [0; Lexicon::SLOTS], words: [Known::default(); Lexicon::WORDS] });
    let mut len = 0;
    let mut add = |word: &str, usual: Option<Spelling>, role: Role, votes: u64| {
        let written = Spelling::of(word);
        let slot = lexicon.slot(written);
        if lexicon.slots[slot] == 0 {
            len += 1;
            lexicon.slots[slot] = len;
            lexicon.words[usize::from(len)] =
                Known { written, usual: usual.unwrap_or(written), role, votes };
        }
        lexicon.words[usize::from(lexicon.slots[slot])].votes |= votes;
    };
    for (role, words) in SAME_WORDS {
        let usual = words.split(' ').next().map(Spelling::of);
        words.split(' ').for_each(|word| add(word, usual, role, 0));
    }
    for (number, word) in (1..).zip(ORDINALS.split(' ')) {
        let digits = [number / 10, number % 10].into_iter().skip(usize::from(number < 10));
        add(word, Some(digits.map(|digit: u16| u16::from(b'0') + digit).collect()), Role::None, 0);
    }
    for (role, words) in OTHER_WORDS {
        words.split(' ').for_each(|word| add(word, None, role, 0));
    }
    for (line, (_, words)) in COMMON_WORDS.into_iter().enumerate() {
        words
            .split(' ')
            .for_each(|word| add(word, None, Role::None, 1 << (VOTE_BITS as usize * line)));
    }
    lexicon
});

impl Lexicon {
    const SLOTS: usize = 8192;
    const WORDS: usize = 512;

    /// The word's slot, or the empty one where it would be.
    #[inline(always)]
    fn slot(&self, word: Spelling) -> usize {
        let mut slot = (word.key() >> 40) as usize % Self::SLOTS;
        // Whether a word is known cannot be predicted, so this has one test for both.
        while (self.slots[slot] != 0) & (self.in_slot(slot).written != word) {
            slot = (slot + 1) % Self::SLOTS;
        }
        slot
    }

    #[inline(always)]
    fn in_slot(&self, slot: usize) -> &Known {
        &self.words[usize::from(self.slots[slot]) % Self::WORDS]
    }

    /// An unknown word gets an entry with no letters, role or votes.
    #[inline(always)]
    pub fn get(&self, word: Spelling) -> &Known {
        self.in_slot(self.slot(word))
    }
}
