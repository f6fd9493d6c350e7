//! Scripts, and the writing systems of target languages.

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script as Unicode, UnicodeScript};

use super::han;

/// As [`char::is_alphanumeric`], whose search of Unicode's tables took a fifth of a large map's time.
#[inline]
pub fn is_letter_or_digit(letter: char) -> bool {
    is_plain_cyrillic(letter)
        || matches!(letter, 'α'..='ω' | 'א'..='ת' | 'ء'..='ي' | 'ა'..='ჰ' | '가'..='힣')
        || han::is_unified(letter)
        || letter.is_alphanumeric()
}

fn is_plain_cyrillic(letter: char) -> bool {
    ('\u{400}'..'\u{460}').contains(&letter)
}

/// An ISO 15924 code, or zeros for a tag without letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Script(pub [u8; 4]);

impl Script {
    pub const LATIN: Self = Self(*b"Latn");
    pub const CYRILLIC: Self = Self(*b"Cyrl");
    pub const HAN: Self = Self(*b"Hani");
    pub const KANA: Self = Self(*b"Hrkt");
    pub const HANGUL: Self = Self(*b"Hang");

    pub fn named(code: &str) -> Option<Self> {
        Unicode::from_short_name(code).and_then(Self::from_unicode)
    }

    /// The most telling script in `text`: "Gap ストア" and "東京タワー" are both Japanese.
    pub fn of(text: &str) -> Self {
        if text.is_ascii() {
            let has_letters = text.bytes().any(|byte| byte.is_ascii_alphabetic());
            return if has_letters { Self::LATIN } else { Self::default() };
        }
        if text.chars().all(han::is_unified) {
            return Self::HAN;
        }
        if text.chars().all(|letter| letter.is_ascii() || is_plain_cyrillic(letter)) {
            return Self::CYRILLIC;
        }
        let letters = text.nfkd().filter(|letter| letter.is_alphabetic());
        let scripts = letters.filter_map(|letter| Self::from_unicode(letter.script()));
        let telling = |script: &Self| {
            u8::from(*script != Self::LATIN)
                + u8::from(*script != Self::HAN && *script != Self::LATIN)
        };
        scripts.max_by_key(telling).unwrap_or_default()
    }

    fn from_unicode(script: Unicode) -> Option<Self> {
        match script {
            Unicode::Common | Unicode::Inherited | Unicode::Unknown => None,
            Unicode::Hiragana | Unicode::Katakana => Some(Self::KANA),
            _ => script.short_name().as_bytes().try_into().ok().map(Self),
        }
    }

    pub fn has_letters(self) -> bool {
        self != Self::default()
    }

    /// The same for the scripts that one name may mix.
    pub fn family(self) -> Self {
        if self == Self::KANA { Self::HAN } else { self }
    }

    /// Whether several major languages are written in it.
    pub fn is_shared(self) -> bool {
        b"LatnCyrlArabDeva".as_chunks().0.contains(&self.0)
    }

    pub fn is_syllabary(self) -> bool {
        self == Self::KANA || self == Self::HANGUL
    }

    /// Whether its usual romanisation leaves out some or all vowels.
    pub fn omits_vowels(self) -> bool {
        const CODES: &[u8] =
            b"ArabHebrSyrcDevaBengGuruGujrOryaTamlTeluKndaMlymSinhThaiLaooKhmrMymrTibt";
        CODES.as_chunks().0.contains(&self.0)
    }
}

/// How a target language is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    Script(Script),
    SimplifiedChinese,
    TraditionalChinese,
    Japanese,
}

impl Writing {
    /// Its main script.
    pub fn script(self) -> Script {
        if let Self::Script(script) = self { script } else { Script::HAN }
    }

    #[inline]
    pub fn uses(self, script: Script) -> bool {
        match self {
            Self::Script(own) => script == own,
            Self::SimplifiedChinese | Self::TraditionalChinese => script == Script::HAN,
            Self::Japanese => script.family() == Script::HAN,
        }
    }

    /// Whether it writes only some of a tag's spellings.
    #[inline]
    pub fn picks_forms(self) -> bool {
        !matches!(self, Self::Script(_))
    }

    /// Whether the script alone shows that `text` is in this language, or in its other orthography.
    pub fn is_own(self, text: &str) -> bool {
        match self {
            Self::Script(script) => !script.is_shared() && self.can_write(text),
            Self::Japanese => self.can_write(text),
            Self::SimplifiedChinese | Self::TraditionalChinese => {
                Script::of(text) == Script::HAN
                    && text
                        .chars()
                        .all(|form| han::is_used(form, han::SIMPLIFIED | han::TRADITIONAL))
            }
        }
    }

    /// Whether it can write `text`, which has no letter of another script and keeps to one form of Chinese.
    pub fn writes_alone(self, text: &str) -> bool {
        let is_mixed = || match self.script() {
            Script::LATIN => false,
            _ => text.chars().any(|letter| letter.script() == Unicode::Latin),
        };
        let forms = [Self::SimplifiedChinese, Self::TraditionalChinese];
        let is_one_form =
            self != Self::Script(Script::HAN) || forms.iter().any(|it| it.can_write(text));
        self.can_write(text) && !is_mixed() && is_one_form
    }

    pub fn can_write(self, text: &str) -> bool {
        let usage = match self {
            Self::Script(_) => return self.uses(Script::of(text)),
            Self::SimplifiedChinese => han::SIMPLIFIED,
            Self::TraditionalChinese => han::TRADITIONAL,
            Self::Japanese => han::JAPANESE,
        };
        self.uses(Script::of(text)) && text.chars().all(|form| han::is_used(form, usage))
    }
}
