//! The usual names of each column.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::io::read::PointOrder;

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::io) enum Role {
    Text,
    /// The whole of a long tweet, whose `text` is then cut short.
    FullText,
    Tags,
    Name,
    Parent,
    Language,
    Translation,
    Accepted,
    Id,
    Author,
    Lat,
    Lon,
    Point,
}

pub(in crate::io) const ROLES: usize = Role::Point as usize + 1;

const LAT_WORDS: [&str; 2] = ["lat", "latitude"];
const LON_WORDS: [&str; 4] = ["lon", "lng", "long", "longitude"];
/// Words that mark a column as something else's than the post's.
const OTHERS_WORDS: [&str; 7] = ["user", "author", "retweeted", "quoted", "bbox", "min", "max"];

impl Role {
    /// Names in tiers, the likeliest first, as [`Heading::key`] spells them. Two columns in one
    /// tier are equally likely.
    fn tiers(self) -> &'static [&'static str] {
        match self {
            Self::Text => &[
                "text",
                "fulltext",
                "tweet tweettext posttext tweetcontent rawcontent texto texte tekst testo текст 文本 正文 微博正文 本文 テキスト 텍스트",
                "content message body caption post comment review title phototitle description \
                 summary tags name 内容 내용",
            ],
            Self::FullText => &["extendedtweetfulltext notetweettext", "fulltext"],
            Self::Tags => &[
                "tags",
                "tag usertags phototags tagstag taglist keywords hashtags 标签 標籤 タグ 태그 теги",
            ],
            Self::Name => &[
                "name",
                "placename toponym localname nom nombre naam nome название 名称 名稱 名前 地名 이름",
                "place label title child",
            ],
            Self::Parent => &["parent parentname"],
            Self::Language => &["lang language", "languagecode langcode locale"],
            Self::Translation => &["translation translatedname"],
            Self::Accepted => &["accepted", "gold answer answers translation translations"],
            Self::Id => &["idstr", "id", "tweetid statusid postid photoid listingid", "osmid fid"],
            Self::Author => &[
                "userscreenname authorusername",
                "author",
                "screenname username userusername ownerusername",
                "owner ownernsid usernsid user",
                "authorid useridstr userid ownerid hostid uid",
                "ownername authorname hostname handle photographer creator",
                "autor auteur autore автор 作者 用户 작성자",
            ],
            Self::Lat => &[
                "lat latitude latitud latitudine breite breitengrad breedtegraad широта 纬度 緯度 위도",
                "y pointy ycoord ycoordinate",
            ],
            Self::Lon => &[
                "lon lng long longitude longitud longitudine lange laenge langengrad laengengrad \
                 lengtegraad долгота 经度 經度 経度 경도",
                "x pointx xcoord xcoordinate",
            ],
            Self::Point => &[
                "coordinatescoordinates geocoordinatescoordinates geometrycoordinates",
                "coordinates coordinate coords coord point tweetcoord",
                "geocoordinates",
                "geometry wkt geom thegeom",
                "geo",
                "position geopoint geolocation gps loc",
                "location",
            ],
        }
    }
}

/// A column's name, without what people vary: case, accents, spaces and punctuation.
pub(in crate::io) struct Heading {
    pub key: String,
    words: Vec<String>,
}

impl Heading {
    pub fn new(name: &str) -> Self {
        let mut words = vec![String::new()];
        let mut after_lowercase = false;
        for letter in name.nfkd().filter(|&letter| !is_combining_mark(letter)).nfc() {
            if !letter.is_alphanumeric() || (after_lowercase && letter.is_uppercase()) {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
                word.extend(letter.to_lowercase());
            }
            after_lowercase = letter.is_lowercase();
        }
        Self { key: words.concat(), words }
    }

    /// How usual this name is for `role`: the lower, the more.
    pub fn rank(&self, role: Role) -> Option<usize> {
        let has_key = |tier: &&str| tier.split(' ').any(|name| name == self.key);
        if let Some(tier) = role.tiers().iter().position(has_key) {
            return Some(2 * tier);
        }
        if role == Role::Text {
            // `caption.text` or `Review Text` is as likely as the last tier.
            let is_named = self.words.last().is_some_and(|word| word == "text");
            return (is_named && !self.has_any(&OTHERS_WORDS))
                .then_some(2 * role.tiers().len() - 2);
        }
        // Longer names such as `Latitude (deg)` and `geo.lat` come after the first tier.
        let is_named = match (self.has_any(&LAT_WORDS), self.has_any(&LON_WORDS)) {
            (true, false) => role == Role::Lat,
            (false, true) => role == Role::Lon,
            _ => role == Role::Point && self.point_order().is_some(),
        };
        (is_named && !self.has_any(&OTHERS_WORDS)).then_some(1)
    }

    /// The order of a point column, where its name tells.
    pub fn point_order(&self) -> Option<PointOrder> {
        let joins = |first: &[&str], second: &[&str]| {
            first.iter().any(|a| second.iter().any(|b| self.key.contains(&[*a, *b].concat())))
        };
        // Twitter's `geo.coordinates` is latitude first, so only these two are sure to be GeoJSON.
        let is_geojson = ["coordinatescoordinates", "geometrycoordinates"];
        if is_geojson.iter().any(|name| self.key.ends_with(name)) {
            Some(PointOrder::LonLat)
        } else if !self.key.contains("lat") {
            None
        } else if joins(&LAT_WORDS, &LON_WORDS) {
            Some(PointOrder::LatLon)
        } else {
            joins(&LON_WORDS, &LAT_WORDS).then_some(PointOrder::LonLat)
        }
    }

    fn has_any(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| wanted.contains(&word.as_str()))
    }
}
