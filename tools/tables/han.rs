//! `han.txt`: the forms, readings and meanings of the Han characters in general use, from Unihan.

use std::{collections::BTreeMap, fs, io, path::Path};

use crate::{english::Words, readings};

/// Later senses in a definition are seldom the ones that a name uses.
const MEANINGS_KEPT: usize = 6;

/// Words of Unihan's definitions that describe the character and are not its meaning.
const NOT_MEANINGS: &str = "the and for with from used name surname kind form variant same \
    radical kangxi number simplified particle classifier numerary adjunct etc not that which";

/// The fields of each character.
pub struct Unihan(BTreeMap<char, BTreeMap<String, String>>);

impl Unihan {
    fn read(folder: &Path) -> io::Result<Self> {
        let mut characters = BTreeMap::<char, BTreeMap<_, _>>::new();
        for file in ["Readings", "Variants", "OtherMappings", "DictionaryLikeData"] {
            let packed = fs::File::open(folder.join(format!("Unihan_{file}.txt.bz2")))?;
            for line in io::read_to_string(bzip2::read::BzDecoder::new(packed))?.lines() {
                if let [code, field, value] = line.split('\t').collect::<Vec<_>>()[..]
                    && let Some(character) = code_points(code).next()
                    && !line.starts_with('#')
                    && character < '\u{A000}'
                {
                    let fields = characters.entry(character).or_default();
                    fields.insert(field.to_owned(), value.to_owned());
                }
            }
        }
        Ok(Self(characters))
    }

    pub fn field(&self, character: char, field: &str) -> &str {
        let value = self.0.get(&character).and_then(|fields| fields.get(field));
        value.map_or("", String::as_str)
    }

    pub fn has(&self, character: char, fields: &[&str]) -> bool {
        fields.iter().any(|f| !self.field(character, f).is_empty())
    }

    /// Characters that are one another's simplified, traditional or Japanese forms.
    fn families(&self) -> Vec<Vec<char>> {
        let mut parent = BTreeMap::new();
        let root = |parent: &BTreeMap<char, char>, mut character| {
            while let Some(&above) = parent.get(&character) {
                character = above;
            }
            character
        };
        for &character in self.0.keys() {
            let fields = ["kSimplifiedVariant", "kZVariant", "kJinmeiyoKanji"];
            let variants = fields.map(|field| code_points(self.field(character, field)));
            for variant in variants.into_iter().flatten() {
                let (a, b) = (root(&parent, character), root(&parent, variant));
                if a != b && self.0.contains_key(&variant) {
                    parent.insert(a.max(b), a.min(b));
                }
            }
        }
        let mut families = BTreeMap::<char, Vec<char>>::new();
        for &character in self.0.keys() {
            let family = families.entry(root(&parent, character)).or_default();
            family.push(character);
        }
        families.into_values().collect()
    }

    fn is_in_general_use(&self, character: char) -> bool {
        let in_first_big5_level = ("A440"..="C67E").contains(&self.field(character, "kBigFive"));
        let in_hong_kong =
            self.has(character, &["kHKSCS"]) && self.has(character, &["kPhonetic", "kCheungBauer"]);
        in_first_big5_level || in_hong_kong || self.has(character, &["kGB0", "kJis0"])
    }

    /// A digit whose bits say that simplified Chinese (1), traditional Chinese (2) and Japanese (4)
    /// write this form.
    fn usage(&self, form: char, family: &[char]) -> char {
        let chinese = self.has(form, &["kTGH", "kGB0", "kGB1", "kBigFive", "kHKSCS"]);
        let japanese = self.has(form, &["kJis0", "kJis1", "kJIS0213"]);
        // Hong Kong's set also has some simplified forms, which traditional text does not use.
        let is_hong_kong_form = self.has(form, &["kHKSCS"]) && !self.has(form, &["kTGH"]);
        let unrivalled =
            |sets: &[&str]| self.has(form, sets) || !family.iter().any(|&c| self.has(c, sets));
        let bits = u8::from(chinese && unrivalled(&["kTGH"]))
            | u8::from(chinese && (unrivalled(&["kBigFive"]) || is_hong_kong_form)) << 1
            | u8::from(japanese && unrivalled(&["kJoyoKanji", "kJinmeiyoKanji"])) << 2;
        char::from(b'0' + bits)
    }

    fn meanings(&self, family: &[char], english: &Words) -> Vec<String> {
        let everyday = ["kFrequency", "kGradeLevel", "kJoyoKanji", "kJinmeiyoKanji"];
        let mut meanings = Vec::new();
        for &form in family.iter().filter(|&&c| self.has(c, &everyday)) {
            let senses = self.field(form, "kDefinition").split([';', ',']);
            let short_senses = senses.filter(|sense| sense.split_whitespace().count() <= 3);
            let words = short_senses.flat_map(str::split_whitespace);
            let telling = |word: &&str| {
                english.contains(word) && !NOT_MEANINGS.split(' ').any(|other| other == *word)
            };
            meanings.extend(words.filter(telling).take(MEANINGS_KEPT).map(String::from));
        }
        readings::distinct(meanings)
    }
}

/// One line a family. Its columns are the forms, their usage digits, the Mandarin, Cantonese,
/// Japanese and Korean readings, and the meanings.
pub fn table(folder: &Path, english: &Words) -> io::Result<String> {
    let unihan = Unihan::read(folder)?;
    let mut table = String::new();
    for family in unihan.families() {
        let mut used = family.clone();
        used.retain(|&form| unihan.is_in_general_use(form));
        if used.is_empty() {
            continue;
        }
        let columns = [
            family.iter().collect(),
            family.iter().map(|&c| unihan.usage(c, &family)).collect(),
            readings::mandarin(&unihan, &used).join(" "),
            readings::cantonese(&unihan, &used).join(" "),
            readings::japanese(&unihan, &used).join(" "),
            readings::korean(&unihan, &used).join(" "),
            unihan.meanings(&used, english).join(" "),
        ];
        table += columns.join("\t").trim_end();
        table.push('\n');
    }
    Ok(table)
}

fn code_points(value: &str) -> impl Iterator<Item = char> {
    value.split("U+").skip(1).filter_map(|rest| {
        let digits = rest.split(|c: char| !c.is_ascii_hexdigit()).next()?;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    })
}
