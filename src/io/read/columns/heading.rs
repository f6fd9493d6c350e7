//! What a column's name says.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::Role;
use crate::io::read::{PointOrder, values::is_among};

/// Words that mark a column as something else's than the post's: a profile's, a quoted post's, a
/// box's, a search's, or what a camera pointed at.
const OTHERS: &str = "user author owner account profile home retweeted quoted reblog bbox bounds \
    viewport min max search query dest";
/// Words beside a coordinate that say nothing of whose it is.
const UNITS: &str = "deg degree degrees dd decimal n north e east wgs wgs84 84";
const HEMISPHERE_WORDS: &str = "ref hem hemi hemisphere dir direction ns ew";
/// What may stand beside `x` and `y` where they are a position.
const PLANE_WORDS: &str =
    "point coord coords coordinate coordinates geom geometry location centroid";

/// A column's name, without what people vary: case, accents, spaces and punctuation.
pub(super) struct Heading {
    /// The words run together.
    pub key: String,
    words: Vec<String>,
}

/// One half of a position, or its hemisphere.
pub(super) struct Axis {
    pub role: Role,
    /// The rest of the name, which the other half shares: `pickup` for `pickup_latitude`.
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

    /// The tier of names for `role` that this one is in.
    pub fn tier(&self, role: Role) -> Option<usize> {
        let listed = role.tiers().iter().position(|tier| is_among(&self.key, tier));
        listed.or_else(|| match role {
            _ if self.is_others() => None,
            // `caption.text` or `Review Text` is as likely as the last tier.
            Role::Text if self.words.last()? == "text" => Some(role.tiers().len() - 1),
            Role::Point => self.point_order().map(|_| 0),
            _ => None,
        })
    }

    /// A coordinate's name starts or ends with a word that says so: `pickup_latitude` and
    /// `Lat (deg)` do, and `isLongText` does not.
    pub fn axis(&self) -> Option<Axis> {
        let mut words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        words.retain(|word| !is_among(word, UNITS));
        let is_hemisphere = words.pop_if(|word| is_among(word, HEMISPHERE_WORDS)).is_some();
        let axes = [(Role::Lat, Role::NorthSouth, 'y'), (Role::Lon, Role::EastWest, 'x')];
        let found = axes.into_iter().find_map(|(role, hemisphere, letter)| {
            let says_so = |word: &str| is_among(word, role.tiers()[0]);
            let stem = match words.as_slice() {
                _ if says_so(&self.key) => String::new(),
                [word, stem @ ..] | [stem @ .., word] if says_so(word) => stem.concat(),
                _ => {
                    let stem = self.key.strip_suffix(letter).or(self.key.strip_prefix(letter))?;
                    let is_plane = stem.is_empty() || is_among(stem, PLANE_WORDS);
                    return is_plane.then(|| Axis {
                        role,
                        stem: format!("xy {stem}"),
                        is_x_or_y: true,
                    });
                }
            };
            Some(Axis {
                role: if is_hemisphere { hemisphere } else { role },
                stem,
                is_x_or_y: false,
            })
        });
        found.filter(|_| !self.is_others() && self.point_order().is_none())
    }

    /// The order of a point column, where its name tells.
    pub fn point_order(&self) -> Option<PointOrder> {
        let has_any = |pairs: &str| pairs.split(' ').any(|pair| self.key.contains(pair));
        // Twitter's `geo.coordinates` is latitude first, so only these two are sure to be GeoJSON.
        if has_any("coordinatescoordinates geometrycoordinates lonlat lnglat longlat longitudelat")
        {
            Some(PointOrder::LonLat)
        } else {
            has_any("latlon latlng latitudelon latitudelng geopoint2d")
                .then_some(PointOrder::LatLon)
        }
    }

    fn is_others(&self) -> bool {
        self.words.iter().any(|word| is_among(word, OTHERS))
    }
}
