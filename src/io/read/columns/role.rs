//! What a column can be for, and its usual names.

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::io) enum Role {
    Text,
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
    /// The hemisphere of a latitude that has no sign, as EXIF keeps it.
    NorthSouth,
    EastWest,
    Point,
}

pub(in crate::io) const ROLES: usize = Role::Point as usize + 1;

/// Where `text` itself is among the names of the text.
pub(super) const PLAIN_TEXT_TIER: usize = 2;

impl Role {
    /// The column's name in messages, which is also its plainest spelling.
    pub fn noun(self) -> &'static str {
        const NOUNS: [&str; ROLES] = [
            "text",
            "tags",
            "name",
            "parent",
            "lang",
            "translation",
            "accepted",
            "id",
            "author",
            "lat",
            "lon",
            "north or south",
            "east or west",
            "point",
        ];
        NOUNS[self as usize]
    }

    /// Names in tiers, the likeliest first, in lower case and without accents or punctuation. Two
    /// columns in one tier are equally likely.
    pub(super) fn tiers(self) -> &'static [&'static str] {
        match self {
            Self::Text => &[
                // The whole of a long tweet, whose `text` is then cut short.
                "extendedtweetfulltext notetweettext",
                "fulltext",
                "text",
                "tweet tweettext posttext tweetcontent rawcontent texto texte tekst testo текст 文本 \
                 正文 微博正文 本文 テキスト 텍스트",
                "content message body caption post comment review title phototitle description \
                 summary tags name 内容 내용",
            ],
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
            Self::Id => {
                &["idstr", "id", "tweetid statusid postid photoid listingid", "osmid fid geonameid"]
            }
            // Logins and ids come before names for display, which are optional and not unique.
            Self::Author => &[
                "userscreenname authorusername userlogin authorlogin ownerlogin authorhandle login",
                "author",
                "screenname username userusername ownerusername accountusername userhandle",
                "owner ownernsid usernsid user",
                "authorid useridstr userid ownerid hostid accountid uid",
                "handle photographer creator autor auteur autore автор 作者 用户 작성자",
                "ownername authorname hostname displayname userdisplayname authordisplayname",
            ],
            Self::Lat => {
                &["lat latitude lattitude latitud latitudine breite breitengrad breedtegraad \
                 широта 纬度 緯度 위도"]
            }
            Self::Lon => &["lon lng long longitude longtitude longitud longitudine lange laenge \
                 langengrad laengengrad lengtegraad долгота 经度 經度 経度 경도"],
            Self::NorthSouth => &["ns northsouth"],
            Self::EastWest => &["ew eastwest"],
            Self::Point => &[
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

    pub fn is_position(self) -> bool {
        self as usize >= Self::Lat as usize
    }
}
