//! What must not be placed, what the radius and the regions promise, and who counts as an author.

use geolect::{BigramOptions, Error, GridModel, Method, Post, Unplaced};

use crate::town::{Town, at};

fn methods() -> [Method; 2] {
    [Method::Adaptive, Method::Bigram(BigramOptions::default())]
}

/// A town's posts, each with four more words from a vocabulary of 300, the first the commonest.
fn chatty(town: &mut Town, authors: usize) -> Vec<Post> {
    let chat = |(n, mut post): (usize, Post)| {
        for place in 0..4 {
            post.text +=
                &format!(" w{}", 300f64.powf(((4 * n + place) as f64 * 0.618_034).fract()) as u32);
        }
        post
    };
    town.posts(authors, 1).into_iter().enumerate().map(chat).collect()
}

#[test]
fn a_text_in_another_language_is_from_elsewhere_unless_every_post_is_to_be_placed() {
    for method in methods() {
        let mut town = Town::at(52.0, 4.0);
        let model =
            GridModel::trainer().method(method).cells(32).train(chatty(&mut town, 1500)).unwrap();
        let foreign = "hüt isch schöns wätter im district0spot0 gäll";
        assert_eq!(model.locate(foreign), Err(Unplaced::Elsewhere(None)));
        assert_eq!(model.locate_within(foreign, 1000.0), Err(Unplaced::Elsewhere(None)));
        assert!(model.locate_within(foreign, f64::INFINITY).is_ok());
        assert_eq!(model.locate("hüt isch schöns wätter"), Err(Unplaced::NoEvidence));

        let own = chatty(&mut town, 500);
        let rejected =
            own.iter().filter(|post| model.locate(&post.text) == Err(Unplaced::Elsewhere(None)));
        assert!(rejected.count() <= 25);
    }
}

#[test]
fn credible_regions_hold_their_level_of_new_authors_posts() {
    for method in methods() {
        let mut town = Town::at(52.0, 4.0);
        let model =
            GridModel::trainer().method(method).cells(64).train(town.posts(1500, 2)).unwrap();
        let held_out = town.posts(1500, 1);
        for (level, least, most) in [(0.9, 0.88, 0.98), (0.99, 0.98, 1.0)] {
            let holds = |post: &&Post| {
                model.posterior(&post.text).region(level).unwrap().contains(post.location)
            };
            let share = held_out.iter().filter(holds).count() as f64 / held_out.len() as f64;
            assert!((least..=most).contains(&share), "{method:?}: {share} at {level}");
        }
    }
}

#[test]
fn the_radius_holds_at_three_tight_places() {
    let posts = |authors: std::ops::Range<usize>, apart: f64| -> Vec<Post> {
        let noise = |n: usize, salt: f64| ((n as f64 * salt).sin() * 43_758.545).fract();
        let post = |n: usize| Post {
            text: format!(
                "{} common{}",
                ["harbour", "castle", "airport"][n % 3],
                (noise(n, 3.1) * 9.0) as i32
            ),
            location: at(
                52.0 + apart * (n % 3) as f64 + noise(n, 12.9) / 500.0,
                4.0 + noise(n, 78.2) / 500.0,
            ),
            author: Some(n.to_string()),
        };
        authors.map(post).collect()
    };
    for (trial, apart) in [0.02, 0.1, 0.3, 5.0].into_iter().enumerate() {
        let model =
            GridModel::trainer().train(posts(1000 * trial..1000 * trial + 900, apart)).unwrap();
        let evaluation = model.evaluate(posts(9000..9600, apart)).unwrap();
        let coverage = evaluation.placed_radius_coverage().unwrap();
        assert!(evaluation.share_placed() > 0.9 && coverage >= 0.85, "{apart}° apart: {coverage}");
    }
}

fn unsigned(posts: Vec<Post>) -> impl Iterator<Item = Post> {
    posts.into_iter().map(|post| Post { author: None, text: post.text + " @mayor", ..post })
}

#[test]
fn posts_without_authors_are_refused_unless_they_are_said_to_be_by_many() {
    let posts: Vec<_> = unsigned(Town::at(52.0, 4.0).posts(300, 1)).collect();
    for method in methods() {
        let refusal = GridModel::trainer().method(method).train(&posts).unwrap_err();
        assert!(matches!(refusal, Error::NoAuthors { unsigned: 300, posts: 300 }), "{refusal}");
    }
    assert!(matches!(GridModel::tuner().tune(&posts), Err(Error::NoAuthors { .. })));

    let model = GridModel::trainer().anonymous(true).train(&posts).unwrap();
    assert!(model.info().authors_inferred && model.info().settings.anonymous);
    assert_eq!(model.locate("@mayor"), Err(Unplaced::NoEvidence));
}

#[test]
fn where_only_some_posts_lack_an_author_they_are_one_persons() {
    let mut town = Town::at(52.0, 4.0);
    let posts = town.posts(200, 1).into_iter().chain(unsigned(town.posts(30, 1)));
    let model = GridModel::trainer().train(posts).unwrap();
    assert_eq!((model.info().posts, model.info().authors), (230, 201));
    assert_eq!(model.locate("@mayor"), Err(Unplaced::NoEvidence));
}

#[test]
fn one_far_post_does_not_show_in_any_box() {
    for method in methods() {
        let posts = Town::at(52.0, 4.0).posts(300, 1);
        // About 20 km north-east of the town: too near to be dropped as an outlier.
        let far = Post { location: at(52.25, 4.3), author: Some("far".into()), ..posts[0].clone() };
        let model = GridModel::trainer().method(method).train(posts.iter().chain([&far])).unwrap();
        assert_eq!(model.info().posts, 301);
        for bounds in [model.info().region, model.info().regions[0].bounds] {
            assert!(bounds.north() <= 52.12 && bounds.east() <= 4.12, "{method:?}: {bounds}");
            let inside = posts.iter().filter(|post| bounds.contains(post.location));
            assert!(inside.count() >= 295, "{method:?}: {bounds}");
        }
        let posterior = model.posterior("");
        assert!(
            posterior.cells().iter().all(|cell| cell.centre().distance_km(far.location) > 10.0)
        );
    }
}

#[test]
fn a_word_is_listed_before_its_prefix() {
    let (bridge, park) = (at(40.7061, -73.9969), at(40.7745, -73.9710));
    let posts = (0..40).map(|n| Post {
        text: ["stuck on the bridge", "picnic in the park"][n % 2].into(),
        location: [bridge, park][n % 2],
        author: Some(format!("author {n}")),
    });
    let terms = GridModel::trainer().train(posts).unwrap().explain("a picnic").terms;
    assert_eq!(terms.iter().map(|term| &term.text[..]).collect::<Vec<_>>(), ["picnic", "picni"]);
}
