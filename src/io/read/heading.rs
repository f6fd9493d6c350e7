//! What a column's heading says about its role.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{
    content::Role,
    options::PointOrder,
    strings::{is_in, tier_in},
};

/// The tier of the heading `text` among the usual names of a text.
pub(super) const PLAIN_TEXT_TIER: usize = 2;

/// A column's name, without what people vary: case, accents, spaces and punctuation.
pub(super) struct Heading {
    /// The words run together.
    pub key: String,
    words: Vec<String>,
}

/// A column of latitudes or longitudes, or of their hemispheres.
pub(super) struct Coordinate {
    pub role: Role,
    /// The rest of the name, which the other coordinate shares: `pickup` for `pickup_latitude`.
    pub stem: String,
    pub is_x_or_y: bool,
}

impl Heading {
    pub fn new(name: &str) -> Self {
        let letters: Vec<char> = name.nfkd().filter(|&c| !is_combining_mark(c)).nfc().collect();
        let mut spaced = String::new();
        for (at, &letter) in letters.iter().enumerate() {
            let is_lower = |at| letters.get(at).is_some_and(|c: &char| c.is_lowercase());
            // As in `isLongText` and `GPSLat`.
            let starts_word =
                letter.is_uppercase() && (is_lower(at.wrapping_sub(1)) || is_lower(at + 1));
            spaced.extend((starts_word || !letter.is_alphanumeric()).then_some(' '));
            spaced.extend(letter.to_lowercase().filter(|_| letter.is_alphanumeric()));
        }
        let spaced = spaced.replace("latitude", " latitude ").replace("longitude", " longitude ");
        let words: Vec<String> = spaced.split_whitespace().map(str::to_owned).collect();
        Self { key: words.concat(), words }
    }

    /// The tier of usual names for `role` that this heading is in.
    pub fn tier(&self, role: Role) -> Option<usize> {
        tier_in(role.noun(), &self.key).or_else(|| match role {
            _ if self.is_unrelated() => None,
            // `caption.text` or `Review Text` is as likely as `caption`.
            Role::Text if self.words.last()? == "text" => tier_in("text", "caption"),
            Role::Point => self.point_order().map(|_| 0),
            _ => None,
        })
    }

    /// A coordinate's name starts or ends with a word that says so: `pickup_latitude` and
    /// `Lat (deg)` do, and `isLongText` does not.
    pub fn coordinate(&self) -> Option<Coordinate> {
        let mut words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        words.retain(|word| !is_in("units", word));
        let is_hemisphere = words.pop_if(|word| is_in("hemisphere", word)).is_some();
        let axes = [(Role::Lat, Role::NorthSouth, 'y'), (Role::Lon, Role::EastWest, 'x')];
        let found = axes.into_iter().find_map(|(role, hemisphere, letter)| {
            let says_so = |word: &str| is_in(role.noun(), word);
            let stem = match words.as_slice() {
                _ if says_so(&self.key) => String::new(),
                [word, stem @ ..] | [stem @ .., word] if says_so(word) => stem.concat(),
                _ => {
                    let stem = self.key.strip_suffix(letter).or(self.key.strip_prefix(letter))?;
                    let is_plane = stem.is_empty() || is_in("beside x and y", stem);
                    let stem = format!("xy {stem}");
                    return is_plane.then_some(Coordinate { role, stem, is_x_or_y: true });
                }
            };
            let role = if is_hemisphere { hemisphere } else { role };
            Some(Coordinate { role, stem, is_x_or_y: false })
        });
        found.filter(|_| !self.is_unrelated() && self.point_order().is_none())
    }

    /// The order of a point column, where its name tells.
    pub fn point_order(&self) -> Option<PointOrder> {
        let has_any = |pairs: &str| pairs.split(' ').any(|pair| self.key.contains(pair));
        // Twitter's `geo.coordinates` is latitude first, so only these two are sure to be GeoJSON.
        let lon_first =
            "coordinatescoordinates geometrycoordinates lonlat lnglat longlat longitudelat";
        let lat_first = "latlon latlng latitudelon latitudelng geopoint2d";
        (has_any(lon_first).then_some(PointOrder::LonLat))
            .or(has_any(lat_first).then_some(PointOrder::LatLon))
    }

    fn is_unrelated(&self) -> bool {
        self.words.iter().any(|word| is_in("unrelated", word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_punctuation_make_no_difference() {
        assert_eq!(Heading::new(" Längen-Grad ").key, "langengrad");
        assert_eq!(Heading::new("GPSLatitudeRef").words, ["gps", "latitude", "ref"]);
    }

    #[test]
    fn a_coordinate_has_its_word_at_one_end() {
        let read = |name| Heading::new(name).coordinate().map(|it| (it.role, it.stem));
        assert_eq!(read("pickup_latitude"), Some((Role::Lat, "pickup".into())));
        assert_eq!(read("Long (deg)"), Some((Role::Lon, String::new())));
        assert_eq!((read("isLongText"), read("user_lat")), (None, None));
    }
}
