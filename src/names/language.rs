//! Language tags.

use std::{fmt, str::FromStr};

use oxilangtag::LanguageTag;

use super::{Script, Writing};
use crate::{Error, Result};

/// A line for each script: its code, then the languages that are usually written in it, each with
/// its region if that decides.
const USUAL_SCRIPTS: &str = include_str!("../../data/scripts.txt");

/// A BCP 47 language tag, such as `en`, `zh-Hant` or `sr-Latn`.
///
/// ```
/// let language: geolect::Language = "ZH-hant".parse()?;
/// assert_eq!(language.as_str(), "zh-Hant");
/// assert!("zh_Hant".parse::<geolect::Language>().is_err());
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Language(LanguageTag<String>);

impl Language {
    /// The tag, in its standard case.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// Checks that geolect can translate into it, which catches slips such as `jp` for `ja`.
    ///
    /// # Errors
    /// Unless the tag names a script, or geolect knows the language's usual one.
    pub fn check_script(&self) -> Result<()> {
        self.writing().map(drop)
    }

    /// Whether `name`, which is in `other`, will do as a name in this language. `en` serves `en-GB`
    /// and `zh-Hant` serves `zh-TW`, but a reading such as `ja-Hira` or `ja-Latn` is no `ja` name.
    ///
    /// ```
    /// let taiwan: geolect::Language = "zh-TW".parse()?;
    /// assert!(taiwan.accepts(&"zh".parse()?, "臺灣"));
    /// assert!(!taiwan.accepts(&"zh".parse()?, "台湾"));
    /// # Ok::<(), geolect::Error>(())
    /// ```
    pub fn accepts(&self, other: &Self, name: &str) -> bool {
        if self == other || self.code() != other.code() || other.has_variant() {
            return self == other;
        }
        let (Ok(own), Ok(theirs)) = (self.writing(), other.writing()) else { return false };
        // Maps also keep readings under tags of their own, such as `ja-RM` and `zh-pinyin`.
        let is_plain = other.as_str() == other.code();
        let is_any_chinese = own == Writing::Script(Script::HAN) && theirs.script() == Script::HAN;
        (own == theirs && (is_plain || own.uses(Script::of(name))))
            || ((other.0.script().is_none() || is_any_chinese) && own.can_write(name))
    }

    /// The language alone: `zh` for `zh-Hant-TW`.
    pub(crate) fn code(&self) -> &str {
        self.0.primary_language()
    }

    /// Whether it is a special form of its language, such as the pronunciation `en-fonipa`.
    pub(crate) fn has_variant(&self) -> bool {
        self.0.variant().or(self.0.private_use()).is_some()
    }

    pub(crate) fn region(&self) -> Option<&str> {
        self.0.region()
    }

    /// The script that the tag names, or else the one that CLDR finds likeliest for its language and region.
    pub(crate) fn writing(&self) -> Result<Writing> {
        let usual = |wanted: &str| {
            USUAL_SCRIPTS.lines().find_map(|line| {
                let (script, languages) = line.split_once(' ')?;
                languages.split(' ').any(|language| language == wanted).then_some(script)
            })
        };
        let script = match (self.0.script(), self.code(), self.region()) {
            (Some(script), ..) => Some(script),
            // Maps keep either form of Chinese under plain `zh`.
            (_, "zh", None) => Some("Hani"),
            (_, code, region) => {
                region.and_then(|region| usual(&format!("{code}_{region}"))).or_else(|| usual(code))
            }
        };
        let unknown = |what| Error::invalid("language", format!("{:?} {what}", self.as_str()));
        let script = script.ok_or_else(|| {
            unknown(
                "is no language that geolect knows: use a language's shortest code (en, ja, ko, \
                 zh), or add its script (as in sr-Latn)",
            )
        })?;
        Ok(match script {
            "Hans" => Writing::SimplifiedChinese,
            "Hant" => Writing::TraditionalChinese,
            "Jpan" => Writing::Japanese,
            "Kore" => Writing::Script(Script::HANGUL),
            "Hira" | "Kana" | "Hrkt" => Writing::Script(Script::KANA),
            code => Writing::Script(
                Script::named(code).ok_or_else(|| unknown("names a script that is unknown"))?,
            ),
        })
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The grammar also allows longer first parts, but none is assigned: "english" is a slip.
        let parsed = LanguageTag::parse_and_normalize(text.trim()).ok();
        parsed.filter(|tag| (2..=3).contains(&tag.primary_language().len())).map(Self).ok_or_else(
            || {
                let reason = format!("{text:?} is not a BCP 47 tag such as en, pt-BR or zh-Hant");
                Error::invalid("language", reason)
            },
        )
    }
}

impl fmt::Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl serde::Serialize for Language {
    fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}
