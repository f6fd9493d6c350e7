//! Dirt in a corpus is dropped, and what only looks like dirt is kept.

use geolect::{GridModel, Post};

use crate::town::{Town, at, places};

fn clean() -> Vec<Post> {
    Town::at(52.0, 4.0).posts(300, 3)
}

fn train_with(extra: impl IntoIterator<Item = Post>) -> GridModel {
    GridModel::trainer().cells(32).train(clean().into_iter().chain(extra)).unwrap()
}

/// Copies of the first posts of the clean corpus, changed.
fn copies(count: usize, change: impl Fn(usize, &mut Post)) -> Vec<Post> {
    let mut posts: Vec<Post> = clean().into_iter().step_by(2).cycle().take(count).collect();
    posts.iter_mut().enumerate().for_each(|(index, post)| change(index, post));
    posts
}

#[test]
fn each_kind_of_dirt_is_counted_and_leaves_the_answers_as_they_were() {
    let scattered =
        copies(8, |n, post| post.location = at(15.0 * n as f64 - 60.0, 40.0 * n as f64 - 170.0));
    let swapped =
        copies(12, |_, post| post.location = at(post.location.lon(), post.location.lat()));
    let dirt = [
        (copies(200, |_, post| post.location = at(0.0, 0.0)), "200 at 0,0"),
        (copies(5, |_, post| post.text = "https://example.com/x !!".into()), "5 without a word"),
        (copies(300, |_, post| post.text = "RT @news: district0spot0".into()), "300 retweeted"),
        (scattered, "8 far from all others"),
        (swapped, "12 far from all others"),
        (copies(225, |_, post| post.location = at(52.05005, 4.05005)), "225 on a default position"),
    ];
    let expected = train_with([]);
    assert_eq!(expected.info().dropped.total(), 0);
    for (posts, account) in dirt {
        let model = train_with(posts);
        assert_eq!(model.info().dropped.to_string(), account);
        assert_eq!(model.info().region, expected.info().region, "{account}");
        assert_eq!(model.locate("district0spot0"), expected.locate("district0spot0"), "{account}");
    }
}

#[test]
fn a_bot_with_a_third_of_the_corpus_owns_no_word() {
    let bot = copies(450, |_, post| {
        *post = Post {
            text: format!("district0spot0 {}", post.text),
            location: at(52.099, 4.099),
            author: Some("bot".into()),
        };
    });
    let model = train_with(bot);
    assert_eq!(model.info().dropped.flood, 360);
    assert!(
        model.locate("district0spot0").unwrap().location.distance_km(at(52.0125, 4.0125)) < 2.0
    );
}

#[test]
fn a_popular_venue_keeps_its_posts() {
    let fans = copies(225, |n, post| {
        post.location = at(52.05005, 4.05005);
        post.text.push_str(if n % 5 == 0 { " stadium" } else { "" });
    });
    let model = train_with(fans);
    assert_eq!(model.info().dropped.total(), 0);
    assert!(model.locate("stadium").unwrap().location.distance_km(at(52.05, 4.05)) < 0.5);
}

#[test]
fn town_level_positions_and_a_small_second_city_keep_their_posts() {
    let snapped = Town::at(52.0, 4.0).posts(1000, 2).into_iter().map(|post| {
        let snap = |angle: f64| (angle * 40.0).floor() / 40.0;
        Post { location: at(snap(post.location.lat()), snap(post.location.lon())), ..post }
    });
    assert_eq!(GridModel::trainer().train(snapped).unwrap().info().dropped.total(), 0);

    let model = train_with(places(&[("lisbon", 38.72, -9.14)], 12));
    assert_eq!(model.info().dropped.total(), 0);
    assert!(
        model
            .locate_within("lisbon", f64::INFINITY)
            .unwrap()
            .location
            .distance_km(at(38.72, -9.14))
            < 5.0
    );
    let near_home = model.locate_within("district0spot0 district0spot1", f64::INFINITY).unwrap();
    assert!(near_home.location.distance_km(at(52.0125, 4.0125)) < 2.0);
}

#[test]
fn without_authors_near_copies_count_as_one_and_a_shared_position_does_not() {
    let unsigned = |text: String, lat| Post { text, location: at(lat, 4.0), author: None };
    let bot =
        (0..50).map(|n| unsigned(format!("the wind at the weather station is now {n}"), 52.0));
    let people = (0..30).map(|n| unsigned(format!("a{n} b{n} c{n}"), 52.1));
    let authors = GridModel::trainer()
        .min_authors(1)
        .anonymous(true)
        .train(bot.chain(people))
        .unwrap()
        .info()
        .authors;
    assert_eq!(authors, 31);
}
