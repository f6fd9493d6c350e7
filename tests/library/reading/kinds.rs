use super::*;

#[test]
fn photos_may_lack_a_position() {
    let file = "author,lat,lon,tags\nana,1,2, a b | c ||\nbo,,,d\nbo,1,2,\ncy,0,0,\"['e', \"\"f's\"\"]\"\n";
    assert_eq!(rows(file, Content::Photos, UNAIDED), ["ana|1|2|a b+c", "bo|||d", "cy|||e+f's"]);
    assert_eq!(rows("tags\na|b\n", Content::Photos, UNAIDED), ["|||a+b"]);
}

#[test]
fn tags_without_the_separator_are_refused_until_it_is_named() {
    let file = "id,tags\n1,a;b c\n";
    assert_refused(file, Content::Photos, UNAIDED, "`tag_separator=';'`");
    assert_eq!(
        rows(file, Content::Photos, |options| options.tag_separator = Some(';')),
        ["|||a+b c"]
    );
}

#[test]
fn names_and_texts_keep_every_row() {
    let names = rows("name,lat,lon\na,1,2\n,1,2\nb,north,2\nc,1,2,3\nd", Content::Names, UNAIDED);
    assert_eq!(names, ["|1|2|a", "|1|2|", "|||b", "|||", "|||d"]);
    assert_eq!(
        rows("{\"text\":\"a\"}\n{\"text\":\n{}\n", Content::Texts, UNAIDED),
        ["|||a", "|||", "|||"]
    );
}

#[test]
fn a_root_of_a_hierarchy_needs_no_comma() {
    let mut reader = open("Parent;Name\n;中国\n中国;北京", Content::Hierarchy, UNAIDED).unwrap();
    assert_eq!(reader.next_row().unwrap().map(|row| (row.text, row.parent)), Some(("中国", None)));
    assert_eq!(
        reader.next_row().unwrap().map(|row| (row.text, row.parent)),
        Some(("北京", Some("中国")))
    );
    assert_eq!(rows("name,parent\n中国\n", Content::Hierarchy, UNAIDED), ["|||中国"]);
}

#[test]
fn a_gazetteer_skips_entries_without_a_translation() {
    let mut reader =
        open("name,language,translation\n京都,en,\n東京,en,Tokyo\n", Content::Gazetteer, UNAIDED)
            .unwrap();
    let row = reader.next_row().unwrap().unwrap();
    assert_eq!((row.number, row.text, row.language, row.translation), (2, "東京", "en", "Tokyo"));
    assert_eq!(reader.blame("no good").to_string(), "file, line 3: no good");
}

#[test]
fn gold_names_may_accept_nothing() {
    assert_eq!(
        rows("name,accepted\n北京,Beijing|Peking\n某地,\n", Content::Gold, UNAIDED),
        ["|||北京Beijing+Peking", "|||某地"]
    );
}

#[test]
fn an_author_is_one_however_accents_are_stored() {
    assert_eq!(
        posts("author,lat,lon,text\nZoe\u{308},1,2,a\nNA,1,2,b"),
        ["Zo\u{EB}|1|2|a", "|1|2|b"]
    );
}

#[test]
fn na_is_a_name_unless_r_wrote_it_for_a_root() {
    let regions =
        |file| open(file, Content::Hierarchy, UNAIDED).unwrap().hierarchy().unwrap().len();
    assert_eq!(regions("name,parent\nNA,\nWindhoek,NA"), 2);
    assert_eq!(regions("name,parent\nWindhoek,NA\nBerlin,DE"), 4);
    assert_eq!(regions("name,parent\nNamibia,NA\nWindhoek,Namibia"), 2);
}
