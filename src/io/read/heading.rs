//! What a column's heading says about its role.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{content::Role, options::PointOrder, strings::is_among};

/// The tier of the heading `text` among the usual names of a text.
pub(super) const PLAIN_TEXT_TIER: usize = 2;

/// Words that show that a column describes something other than the row itself: a profile, a quoted
/// post, a bounding box, a search, or what a camera pointed at.
const UNRELATED_WORDS: &str = "user author owner account profile home retweeted quoted reblog bbox bounds \
    viewport min max search query dest";
/// Words that give only a coordinate's unit or datum.
const UNIT_WORDS: &str = "deg degree degrees dd decimal n north e east wgs wgs84 84";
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

    /// A tier below all the usual names for `role`.
    pub fn last_resort(role: Role) -> usize {
        usual_names(role).len()
    }

    /// The tier of usual names for `role` that this heading is in.
    pub fn tier(&self, role: Role) -> Option<usize> {
        let listed = usual_names(role).iter().position(|tier| is_among(&self.key, tier));
        listed.or_else(|| match role {
            _ if self.is_unrelated() => None,
            // `caption.text` or `Review Text` is as likely as the last tier.
            Role::Text if self.words.last()? == "text" => Some(usual_names(role).len() - 1),
            Role::Point => self.point_order().map(|_| 0),
            _ => None,
        })
    }

    /// A coordinate's name starts or ends with a word that says so: `pickup_latitude` and
    /// `Lat (deg)` do, and `isLongText` does not.
    pub fn coordinate(&self) -> Option<Coordinate> {
        let mut words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        words.retain(|word| !is_among(word, UNIT_WORDS));
        let is_hemisphere = words.pop_if(|word| is_among(word, HEMISPHERE_WORDS)).is_some();
        let axes = [(Role::Lat, Role::NorthSouth, 'y'), (Role::Lon, Role::EastWest, 'x')];
        let found = axes.into_iter().find_map(|(role, hemisphere, letter)| {
            let says_so = |word: &str| is_among(word, usual_names(role)[0]);
            let stem = match words.as_slice() {
                _ if says_so(&self.key) => String::new(),
                [word, stem @ ..] | [stem @ .., word] if says_so(word) => stem.concat(),
                _ => {
                    let stem = self.key.strip_suffix(letter).or(self.key.strip_prefix(letter))?;
                    let is_plane = stem.is_empty() || is_among(stem, PLANE_WORDS);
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
        self.words.iter().any(|word| is_among(word, UNRELATED_WORDS))
    }
}

/// The usual headings for a role, in tiers, the likeliest first. They are in lower case, without
/// accents or punctuation. Two columns in one tier are equally likely.
fn usual_names(role: Role) -> &'static [&'static str] {
    match role {
        Role::Text => &[
            // The whole of a long tweet, whose `text` is then cut short.
            "extendedtweetfulltext notetweettext",
            "fulltext",
            "text",
            "tweet tweettext posttext tweetcontent rawcontent texto texte tekst testo текст 文本 \
             正文 微博正文 本文 テキスト 텍스트",
            "content message body caption post comment review title phototitle description \
             summary tags name 内容 내용",
        ],
        Role::Tags => &[
            "tags",
            "tag usertags phototags tagstag taglist keywords hashtags 标签 標籤 タグ 태그 теги",
        ],
        Role::Name => &[
            "name",
            "placename toponym localname nom nombre naam nome название 名称 名稱 名前 地名 이름",
            "place label title child",
        ],
        Role::Parent => &["parent parentname"],
        Role::Language => &["lang language", "languagecode langcode locale"],
        Role::Translation => &["translation translatedname"],
        Role::Accepted => &["accepted", "gold answer answers translation translations"],
        Role::Id => {
            &["idstr", "id", "tweetid statusid postid photoid listingid", "osmid fid geonameid"]
        }
        // Logins and ids come before names for display, which are optional and not unique.
        Role::Author => &[
            "userscreenname authorusername userlogin authorlogin ownerlogin authorhandle login",
            "author",
            "screenname username userusername ownerusername accountusername userhandle",
            "owner ownernsid usernsid user",
            "authorid useridstr userid ownerid hostid accountid uid",
            "handle photographer creator autor auteur autore автор 作者 用户 작성자",
            "ownername authorname hostname displayname userdisplayname authordisplayname",
        ],
        Role::Lat => {
            &["lat latitude lattitude latitud latitudine breite breitengrad breedtegraad \
             широта 纬度 緯度 위도"]
        }
        Role::Lon => &["lon lng long longitude longtitude longitud longitudine lange laenge \
             langengrad laengengrad lengtegraad долгота 经度 經度 経度 경도"],
        Role::NorthSouth => &["ns northsouth"],
        Role::EastWest => &["ew eastwest"],
        Role::Point => &[
            "coordinatescoordinates geocoordinatescoordinates",
            "coordinates coordinate coords coord point tweetcoord",
            "geocoordinates",
            "geometry wkt geom thegeom wktgeom geojson geoshape",
            "geometrycoordinates",
            "geo",
            "position geopoint geolocation gps gpsposition gpscoordinates loc",
            "location",
            "place",
            "bounds",
        ],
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
