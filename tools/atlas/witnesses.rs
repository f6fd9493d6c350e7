//! Which sources speak of a subdivision. They date from different years, and countries renumber their
//! subdivisions, so one code may be another place's in each: CLDR's `IR-07` is Tehran, and today's is Fars.

use crate::{
    Sources,
    geonames::Subdivision,
    natural_earth::Feature,
    place::{are_alike, letters},
};

pub struct Witnesses<'a> {
    pub cldr_code: Option<&'a str>,
    /// GeoNames' names with their languages, unless its code has passed to another subdivision since.
    pub tagged: Vec<(&'a str, &'a str)>,
    /// Its shape, unless that is misnamed, or named for a larger subdivision from which it was split.
    pub named_shape: Option<&'a Feature>,
}

impl<'a> Witnesses<'a> {
    pub fn of(stated: &'a Subdivision, shape: Option<&'a Feature>, sources: &'a Sources) -> Self {
        let cldr = &sources.cldr;
        let mut tagged: Vec<_> = sources.geonames.tagged(&stated.code).collect();
        let older: Vec<&str> = tagged.iter().map(|it| it.1).collect();
        // GeoNames' current names are tied to the place by its id, and a shape by the towns in it.
        let mut sure: Vec<&str> =
            stated.aliases.iter().chain(&stated.name).map(|it| &**it).collect();
        let is_named = |shape: &&Feature| {
            let is_known = |name| sure.iter().chain(&older).any(|own| are_alike(own, name));
            sure.len() + older.len() == 0 || is_known(shape.get("name_en"))
        };
        let named_shape = shape.filter(is_named);
        sure.extend(named_shape.iter().flat_map(|it| it.names()).map(|it| it.1));

        let own = cldr.subdivision(&stated.iso_code.replace('-', "").to_lowercase());
        // A county has too few other names to check.
        let Some(own) = own.filter(|_| stated.code.split('.').count() == 2) else {
            return Self { cldr_code: own, tagged, named_shape };
        };
        let in_common = |code: &str, names: &[&str]| {
            let names: Vec<String> = names.iter().map(|name| letters(name)).collect();
            cldr.all_names(code).filter(|name| names.contains(&letters(name))).count()
        };
        let code_of = |names: &[&str]| {
            let is_sibling = |code: &&String| code.len() == own.len() && code[..2] == own[..2];
            let siblings = cldr.names[0].1.keys().filter(is_sibling);
            let best = siblings.map(|code| (in_common(code, names), &**code)).max();
            best.filter(|it| it.0 > 0).map(|it| it.1)
        };
        let is_confirmed = in_common(own, &sure) + in_common(own, &older) > 0;
        let renumbered = (!is_confirmed).then(|| code_of(&sure)).flatten();
        if in_common(renumbered.unwrap_or(own), &older) == 0 && code_of(&older).is_some() {
            tagged.clear();
        }
        let is_alike = |name: &&str| are_alike(name, &cldr.names[0].1[own]);
        let is_own = is_confirmed || tagged.is_empty() || sure.iter().chain(&older).any(is_alike);
        let cldr_code = renumbered.or(is_own.then_some(own));
        Self { cldr_code, tagged, named_shape }
    }
}
