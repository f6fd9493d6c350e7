use super::*;

fn texts(file: impl Into<Vec<u8>>) -> Vec<String> {
    rows(file, Content::Texts, UNAIDED).iter().map(|row| row[3..].to_owned()).collect()
}

#[test]
fn a_quirk_needs_its_services_marks() {
    let lookalikes = [
        r#"{"photopage":"p","text":"a &amp; b\\n","lat":48,"lon":2}"#,
        r#"{"author_id":null,"id_str":"1","text":"a &amp; b\\n","lat":48,"lon":2}"#,
        "conversation_id,text,lat,lon\n1,a &amp; b\\n,48,2",
    ];
    for file in lookalikes {
        assert_eq!(posts(file), ["|48|2|a &amp; b\\n"], "{file}");
    }
    let photos =
        "{\"secret\":1,\"tags\":\"Eiffel Tower\"}\n{\"ownername\":null,\"tags\":\"a|b c\"}";
    assert_eq!(rows(photos, Content::Photos, UNAIDED), ["|||Eiffel Tower", "|||a+b c"]);
    assert_eq!(texts(r#"{"content":"a <b> c","account":"x"}"#), ["a <b> c"]);
}

#[test]
fn a_tweet_among_other_records_changes_none_of_them() {
    let (tweet, other) = (r#"{"id_str":"1","created_at":"x","text":"&lt;"}"#, r#"{"text":"&lt;"}"#);
    assert_eq!(texts(format!("{other}\n{tweet}\n{other}")), ["&lt;", "<", "&lt;"]);
}

#[test]
fn twarc_csv_has_its_escapes_undone() {
    let file = "id,conversation_id,author_id,text,geo.coordinates.coordinates,author.username\n\
        1,1,5,one\\ntwo &gt; three,\"[2.5, 1.5]\",ana\n";
    assert_eq!(posts(file), ["ana|1.5|2.5|one\ntwo > three"]);
}

#[test]
fn bluesky_is_read_from_feeds_searches_and_the_jetstream() {
    let post = r#"{"uri":"at://1","cid":"c","author":{"did":"d","handle":"ana.example","displayName":"A"},
        "record":{"text":"hi","facets":[{"features":[{"tag":"x"}]}]},"embed":{"text":"quoted"}}"#;
    let files = [
        format!(r#"{{"feed":[{{"post":{post},"reply":{{"parent":{post}}}}}],"cursor":"x"}}"#),
        format!(r#"{{"posts":[{post}]}}{{"posts":[],"cursor":"y"}}"#),
        r#"{"did":"d","kind":"commit","commit":{"rkey":"at://1","record":{"text":"hi"}}}"#.into(),
    ];
    for file in files {
        let mut reader = open(&*file, Content::Texts, UNAIDED).unwrap();
        let row = reader.next_row().unwrap().unwrap();
        assert_eq!((row.id, row.text), (Some("at://1"), "hi"), "{file}");
        assert!(reader.next_row().unwrap().is_none());
    }
}

#[test]
fn mastodon_loses_its_html() {
    let html = r##"<p>Tea &amp; <a href=\"x\">#<span>cake</span></a><br />1 &lt; 2</p><p>It&#39;s on</p>"##;
    let status =
        format!(r#"[{{"content":"{html}","spoiler_text":"","tags":[{{"name":"cake"}}]}}]"#);
    let outbox = format!(
        r#"{{"id":"outbox.json","orderedItems":[{{"actor":"a","published":"x","object":{{"content":"{html}"}}}}]}}"#
    );
    for file in [status, outbox] {
        assert_eq!(texts(file), ["Tea & #cake\n1 < 2\nIt's on"]);
    }
}

#[test]
fn error_pages_empty_pages_and_notices_are_not_rows() {
    let others = [
        r#"{"meta":{"result_count":0}}"#,
        r#"{"errors":[{"title":"Not Found","detail":"gone"}]}"#,
        r#"{"title":"Too Many Requests","detail":"wait","status":429}"#,
        r#"{"stat":"fail","code":100,"message":"Invalid key"}"#,
        r#"{"limit":{"track":3}}"#,
        r#"{"delete":{"status":{"id":1,"user_id":2}}}"#,
        r#"{"sightings":[],"total":0}"#,
    ];
    for other in others {
        let record = r#"{"message":"a","error":null}"#;
        assert_eq!(texts(format!("{other}\n{record}\n{other}")), ["a"], "{other}");
    }
    // A record that lacks its text still gets its answer.
    assert_eq!(texts("{\"text\":\"a\"}\n{\"id\":2,\"meta\":{}}\n{\"likes\":3}"), ["a", "", ""]);
}

#[test]
fn a_login_wins_over_a_name_for_display() {
    let files = [
        "text,lat,lon,user.name,user.login\na,1,2,Ana B,ana\nb,1,2,,bo",
        "text,lat,lon,user_name,user_login\na,1,2,Ana B,ana\nb,1,2,,bo",
        "text,lat,lon,display_name,user_id\na,1,2,Ana B,ana\nb,1,2,,bo",
        r#"{"text":"a","lat":1,"lon":2,"user":{"name":"Ana B","id":"ana"}}{"text":"b","lat":1,"lon":2,"user":"bo"}"#,
    ];
    for file in files {
        assert_eq!(posts(file), ["ana|1|2|a", "bo|1|2|b"], "{file}");
    }
}

#[test]
fn the_account_tells_how_many_rows_lack_an_author_or_a_position() {
    let cases = [
        ("text,lat,lon\na,1,2\nb,1,2", Content::Posts, "found no author in any of the 2 used"),
        ("text,lat,lon,user\na,1,2,\nb,1,2,bo", Content::Posts, "used 1 without an author"),
        ("name\na\nb", Content::Names, "found no position in any of the 2 used"),
        ("name,lat,lon\na,,\nb,1,2", Content::Names, "used 1 without a position"),
        ("tags,user\na|b,ana", Content::Photos, "found no position in any of the 1 used"),
    ];
    for (file, content, words) in cases {
        let account = open(file, content, UNAIDED).and_then(drain).unwrap().1.to_string();
        assert!(account.contains(words), "{account}");
    }
}

#[test]
fn a_bluesky_thread_gives_every_post_in_order() {
    let node = |text: &str, more: &str| {
        format!(r#"{{"post":{{"uri":"u","cid":"c","record":{{"text":"{text}"}}}}{more}}}"#)
    };
    let parent = node("parent", &format!(r#","parent":{}"#, node("first", "")));
    let reply = node("reply", &format!(r#","replies":[{}]"#, node("nested", "")));
    let replies = format!(r#"[{{"uri":"u","blocked":true}},{reply},{}]"#, node("last", ""));
    let thread = node("own", &format!(r#","parent":{parent},"replies":{replies}"#));
    let expected = ["first", "parent", "own", "reply", "nested", "last"];
    assert_eq!(texts(format!(r#"{{"thread":{thread}}}"#)), expected);
}

#[test]
fn likes_boosts_and_other_events_are_not_posts() {
    let event = |rest: &str| format!(r#"{{"did":"d","time_us":1,"kind":{rest}}}"#);
    let jetstream = [
        event(r#""commit","commit":{"rkey":"1","record":{"subject":{"uri":"u"}}}"#),
        event(r#""commit","commit":{"rkey":"2","operation":"delete"}"#),
        event(r#""identity","identity":{"handle":"h"}"#),
        event(r#""commit","commit":{"rkey":"3","record":{"text":"a"}}"#),
        event(r#""commit","commit":{"rkey":"4","record":{"text":""}}"#),
    ];
    assert_eq!(texts(jetstream.join("\n")), ["a", ""]);
    let activity =
        |object: &str| format!(r#"{{"id":"1","actor":"a","published":"x","object":{object}}}"#);
    let (boost, post) =
        (activity(r#""https://b.example/1""#), activity(r#"{"content":"<p>a</p>"}"#));
    assert_eq!(
        texts(format!(r#"{{"id":"outbox.json","orderedItems":[{boost},{post},{boost}]}}"#)),
        ["a"]
    );
}

#[test]
fn telegrams_text_may_be_a_list_of_parts() {
    let file = r##"{"name":"Channel","id":1,"messages":[
        {"id":1,"date":"x","actor_id":"c","action":"create_channel","title":"Channel","text":""},
        {"id":2,"date":"x","from":"Ana","from_id":"7","text":["a, ",{"type":"bold","text":"b"},"!"]},
        {"id":3,"date":"x","from":"Ana","from_id":"7","text":[{"type":"hashtag","text":"#c"}],
         "location_information":{"latitude":1,"longitude":2}}]}"##;
    assert_eq!(texts(file), ["a, b!", "#c"]);
    assert_eq!(posts(file), ["7|1|2|#c"]);
}

#[test]
fn a_facebook_post_is_one_row_in_its_own_letters() {
    let file = r#"[{"timestamp":1,"data":[{"update_timestamp":1}],"title":"Ana shared a link."},
        {"timestamp":1,"data":[{"update_timestamp":1},{"post":"Krak\u00c3\u00b3w"}],"title":"Ana posted."},
        {"timestamp":1,"data":[{"post":"é"},{}],
         "attachments":[{"data":[{"place":{"name":"P","coordinate":{"latitude":1,"longitude":2}}}]}]}]"#;
    assert_eq!(texts(file), ["", "Kraków", "é"]);
    assert_eq!(posts(file), ["|1|2|é"]);
}
