//! What a caller of the default locator can rely on.

use std::ops::ControlFlow;

use geolect::{BigramOptions, Bounds, Error, GridModel, LatLon, Method, Post, TermKind, Unplaced};

use crate::town::{Town, at, places, sample_model, sample_posts};

#[test]
fn new_authors_are_located_with_an_honest_radius_anywhere_on_the_globe() {
    for (lat, lon) in [(52.0, 4.0), (-16.8, 179.95), (89.8, 20.0)] {
        let mut town = Town::at(lat, lon);
        let model = GridModel::trainer().cells(64).train(town.posts(1000, 3)).unwrap();
        let (mut error, mut constant, mut inside) = (0.0, 0.0, 0);
        for post in town.posts(1000, 1) {
            let estimate = model.locate_within(&post.text, f64::INFINITY).unwrap();
            error += estimate.location.distance_km(post.location);
            constant += model.constant_guess().distance_km(post.location);
            inside += u32::from(estimate.location.distance_km(post.location) <= estimate.radius_km);
        }
        assert!(error < 0.6 * constant, "at {lat},{lon}: {error} against {constant}");
        assert!((860..=940).contains(&inside), "at {lat},{lon}: {inside} of 1000");
    }
}

#[test]
fn a_worldwide_corpus_tells_continents_apart() {
    let cities = [
        ("suva", -18.14, 178.44),
        ("apia", -13.83, -171.76),
        ("tromso", 69.65, 18.96),
        ("quito", -0.18, -78.47),
        ("perth", -31.95, 115.86),
    ];
    let model = GridModel::trainer().train(places(&cities, 30)).unwrap();
    for (name, lat, lon) in cities {
        assert!(model.locate(name).unwrap().location.distance_km(at(lat, lon)) < 5.0, "{name}");
    }
}

#[test]
fn text_that_says_nothing_of_place_gets_no_position() {
    let model = sample_model();
    for text in ["", " \n", "?!", "zzyzx qwfp", "https://example.com/brooklyn/bridge"] {
        assert_eq!(model.locate_within(text, f64::INFINITY), Err(Unplaced::NoEvidence), "{text:?}");
    }
    for text in ["is it Friday yet", "long day at work"] {
        let Err(Unplaced::TooUncertain(best)) = model.locate(text) else {
            panic!("{text} was placed")
        };
        assert_eq!(model.locate_within(text, f64::INFINITY), Ok(best));
    }
}

#[test]
fn unknown_words_case_commas_and_repeats_change_nothing() {
    // A place name is judged by the words around it too, so only the words' own answer is exact.
    let model = GridModel::trainer().atlas(false).train(sample_posts()).unwrap();
    let answer = model.locate("coney island");
    assert!(answer.unwrap().location.distance_km(at(40.574, -73.979)) < 1.0);
    let long = format!("{} coney island", "zzyzx ".repeat(2000));
    for text in [
        "zzyzx Coney Island qwfp",
        "CONEY, ISLAND!",
        "#coney #island",
        "coney island www.example.com/x",
        &long,
    ] {
        assert_eq!(model.locate(text), answer, "{text:.40}");
        let with_names = sample_model().locate_within(text, f64::INFINITY).unwrap();
        assert!(with_names.location.distance_km(at(40.574, -73.979)) < 1.0, "{text:.40}");
    }
    assert_eq!(model.locate("coney island zzyzx coney island"), answer);
    let once = model.explain("hot dog coney").terms.len();
    assert_eq!(model.explain(&format!("hot dog{}", " coney".repeat(60))).terms.len(), once);
}

#[test]
fn scripts_without_spaces_are_located() {
    let phrases = [
        ("今天在外滩看夜景", 31.24, 121.49),
        ("あさくさでおまいり", 31.30, 121.30),
        ("ไปเที่ยวตลาดน้ำ", 31.10, 121.60),
        ("🗽🎡", 31.0, 121.2),
    ];
    let model = GridModel::trainer().train(places(&phrases, 20)).unwrap();
    for (text, (_, lat, lon)) in
        ["外滩人很多", "あさくさがすき", "ตลาดน้ำสวย", "wow🗽wow"].into_iter().zip(phrases)
    {
        assert!(model.locate(text).unwrap().location.distance_km(at(lat, lon)) < 2.0, "{text}");
    }
}

#[test]
fn one_word_of_a_fixed_phrase_is_enough() {
    let phrases = [
        ("penguins of the zoo", 52.0, 4.0),
        ("trains at the station", 52.05, 4.0),
        ("sand on the beach", 52.0, 4.08),
        ("art in the museum", 52.05, 4.08),
    ];
    let model = GridModel::trainer().train(places(&phrases, 75)).unwrap();
    for word in ["penguins", "zoo"] {
        assert!(model.locate(word).unwrap().location.distance_km(at(52.0, 4.0)) < 0.5, "{word}");
    }
}

#[test]
fn a_term_tied_to_one_point_is_placed_within_its_cell() {
    let mut posts =
        places(&[("harbour", 52.0, 4.0), ("castle", 52.03, 4.0), ("airport", 53.0, 5.0)], 30);
    posts.iter_mut().for_each(|post| post.text.insert_str(0, "at the "));
    let model = GridModel::trainer().cells(2).train(posts).unwrap();
    // The cell's centre is 1.7 km from both.
    assert!(model.locate("castle").unwrap().location.distance_km(at(52.03, 4.0)) < 0.4);
    assert!(model.locate("harbour").unwrap().location.distance_km(at(52.0, 4.0)) < 0.4);
}

#[test]
fn tiny_corpora_train_and_few_authors_get_a_radius_that_spans_the_region() {
    let posts = places(&[("north pier", 52.1, 4.0), ("south park", 52.0, 4.0)], 10);
    let model = GridModel::trainer().train(&posts).unwrap();
    assert!(model.locate("pier").unwrap().location.distance_km(at(52.1, 4.0)) < 1.0);
    assert!(model.info().held_out.is_some());

    for authors in [1, 2, 7] {
        let signed = posts
            .iter()
            .enumerate()
            .map(|(n, post)| Post { author: Some((n % authors).to_string()), ..post.clone() });
        let model = GridModel::trainer().min_authors(1).train(signed).unwrap();
        let estimate = model.locate_within("pier", f64::INFINITY).unwrap();
        assert!(estimate.location.lat() > 52.05);
        assert_eq!(model.info().held_out, None);
        assert!(
            posts
                .iter()
                .all(|post| post.location.distance_km(estimate.location) <= estimate.radius_km)
        );
    }
}

#[test]
fn posts_on_one_point_give_that_point() {
    let post = |n: u32| Post {
        text: "same".into(),
        location: at(10.0, 20.0),
        author: Some(n.to_string()),
    };
    let model = GridModel::trainer().train((0..200).map(post)).unwrap();
    let estimate = model.locate_within("same", f64::INFINITY).unwrap();
    assert!(estimate.location.distance_km(at(10.0, 20.0)) < 0.01 && estimate.radius_km < 0.1);
}

#[test]
fn bad_settings_and_too_few_posts_are_named() {
    let posts = Town::at(52.0, 4.0).posts(20, 1);
    let message = |result: geolect::Result<GridModel>| result.unwrap_err().to_string();
    assert!(message(GridModel::trainer().cells(0).train(&posts)).contains("cells"));
    assert!(message(GridModel::trainer().cells(2049).train(&posts)).contains("2048"));
    assert!(message(GridModel::trainer().min_authors(0).train(&posts)).contains("authors"));
    assert!(message(GridModel::trainer().min_authors(500).train(&posts)).contains("no term"));
    assert!(message(GridModel::trainer().max_size(100).train(&posts)).contains("maximum size"));
    assert!(message(GridModel::trainer().train(&posts[..3])).contains("3 usable posts"));
    let elsewhere = "100,10,101,11".parse().unwrap();
    assert!(
        message(GridModel::trainer().bounds(elsewhere).train(&posts))
            .contains("20 outside the bounds")
    );
    assert!(LatLon::new(139.7, 35.7).unwrap_err().to_string().contains("swapped"));
    assert!(LatLon::new(f64::NAN, 0.0).is_err());
}

#[test]
fn training_can_be_cancelled_at_every_report() {
    let posts = Town::at(52.0, 4.0).posts(60, 2);
    for allowed in 0.. {
        let mut reports = 0;
        let result = GridModel::trainer().on_progress(|_| {
            reports += 1;
            if reports > allowed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match result.train(&posts) {
            Ok(_) => return assert!(allowed >= 7),
            Err(error) => assert!(matches!(error, Error::Cancelled) && reports == allowed + 1),
        }
    }
}

#[test]
fn threads_change_neither_the_model_nor_its_answers() {
    let mut town = Town::at(52.0, 4.0);
    let mut posts = town.posts(300, 4);
    posts.iter_mut().step_by(3).for_each(|post| post.author = None);
    let [model, other] = [1, 3].map(|threads| {
        GridModel::trainer().anonymous(true).threads(threads).train(&posts).unwrap()
    });
    assert!(model.as_bytes() == other.as_bytes());

    let texts: Vec<String> = town.posts(1500, 1).into_iter().map(|post| post.text).collect();
    let answers: Vec<_> = texts.iter().map(|text| model.locate(text)).collect();
    std::thread::scope(|scope| {
        for threads in 0..4 {
            let (model, texts, answers) = (&model, &texts, &answers);
            scope.spawn(move || {
                assert!(
                    model.locate_batch(texts, model.default_max_error_km(), threads).unwrap()
                        == *answers
                )
            });
        }
    });
}

#[test]
fn a_size_limit_is_kept_and_the_radius_stays_honest() {
    let mut town = Town::at(52.0, 4.0);
    let (posts, strangers) = (town.posts(750, 4), town.posts(1000, 1));
    let full = GridModel::trainer().atlas(false).cells(32).train(&posts).unwrap();
    let limit = full.as_bytes().len() / 2;
    let small = GridModel::trainer().atlas(false).cells(32).max_size(limit).train(&posts).unwrap();
    assert!((limit * 9 / 10..=limit).contains(&small.as_bytes().len()));
    let [full, small] = [full, small].map(|model| {
        let answers = strangers
            .iter()
            .filter_map(|post| Some((post, model.locate_within(&post.text, f64::INFINITY).ok()?)));
        answers
            .map(|(post, estimate)| {
                (estimate.location.distance_km(post.location), estimate.radius_km)
            })
            .collect::<Vec<_>>()
    });
    let mean = |answers: &[(f64, f64)]| {
        answers.iter().map(|answer| answer.0).sum::<f64>() / answers.len() as f64
    };
    assert!(mean(&small) < 1.1 * mean(&full), "{} against {}", mean(&small), mean(&full));
    let inside =
        small.iter().filter(|(error, radius)| error <= radius).count() as f64 / small.len() as f64;
    assert!((0.86..=0.94).contains(&inside), "{inside}");
}

#[test]
fn a_model_holds_no_author_rare_word_or_rare_mention() {
    let mut posts = places(&[("harbour @portauthority", 52.0, 4.0), ("castle", 52.1, 4.0)], 20);
    posts.extend(places(&[("market", 52.0, 4.1)], 80));
    posts[0].text.push_str(" secretword hello @myneighbour");
    let model = GridModel::trainer().train(&posts).unwrap();
    let holds =
        |text: &str| model.as_bytes().windows(text.len()).any(|bytes| bytes == text.as_bytes());
    assert!(
        holds("harbour")
            && !holds("secret")
            && !holds("neighbour")
            && !holds(posts[0].author.as_ref().unwrap())
    );
    assert!(posts.iter().all(|post| {
        !model.as_bytes().windows(8).any(|bytes| bytes == post.location.lat().to_le_bytes())
    }));

    let knows = |model: &GridModel, text| model.locate_within(text, f64::INFINITY).is_ok();
    assert!(
        !knows(&model, "secretword")
            && knows(&model, "@portauthority")
            && !knows(&model, "@myneighbour")
    );
    assert!(knows(
        &GridModel::trainer().min_authors(1).keep_rare_mentions(true).train(&posts).unwrap(),
        "@myneighbour"
    ));
    assert!(knows(&GridModel::trainer().min_authors(1).train(&posts).unwrap(), "secretword"));
}

#[test]
fn an_explanation_puts_the_telling_terms_first() {
    let (model, text) = (sample_model(), "good morning from the Coney Island boardwalk");
    let explanation = model.explain(text);
    assert_eq!(explanation.answer, model.locate(text));
    let term = |text: &str, kind| {
        explanation.terms.iter().find(|term| term.text == text && term.kind == kind).unwrap()
    };
    let (name, greeting) = (term("coney island", TermKind::Pair), term("morning", TermKind::Word));
    assert!(
        name.lift > 1.0 && name.lift > greeting.lift && term("board", TermKind::Prefix).lift > 1.0
    );
    assert!(name.peak.distance_km(at(40.574, -73.979)) < 1.0);
    assert!(explanation.terms.is_sorted_by(|a, b| a.lift >= b.lift));
    assert!((model.posterior(text).values().iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(model.posterior("zzyzx").values(), model.prior().values());
}

#[test]
fn without_authors_one_persons_words_and_home_stay_out_of_the_model() {
    let home = at(52.2, 4.2);
    let diary = (0..12).map(|n| Post {
        text: format!("a{n} b{n} c{n} insulin d{n} e{n} @mydoctor{}", n / 6),
        location: home,
        author: None,
    });
    let others =
        Town::at(52.0, 4.0).posts(60, 1).into_iter().map(|post| Post { author: None, ..post });
    let posts: Vec<Post> = diary.chain(others).collect();
    for method in [Method::Bigram(BigramOptions::default()), Method::Adaptive] {
        let model = GridModel::trainer().anonymous(true).method(method).train(&posts).unwrap();
        assert!(
            model.info().authors_inferred
                && !model.as_bytes().windows(7).any(|bytes| bytes == b"insulin")
        );
        assert!(model.cells().iter().all(|cell| cell.centre().distance_km(home) > 0.09));
        assert_eq!(model.locate("@mydoctor0"), Err(Unplaced::NoEvidence));
    }
}

#[test]
fn a_small_corpus_gives_the_posts_that_it_places_an_honest_radius() {
    let (mut town, mut inside, mut placed) = (Town::at(52.0, 4.0), 0, 0);
    for authors in [15, 35, 60, 100, 200] {
        let model = GridModel::trainer().train(town.posts(authors, 1)).unwrap();
        for post in town.posts(200, 1) {
            if let Ok(estimate) = model.locate(&post.text) {
                assert!(estimate.radius_km >= estimate.expected_error_km);
                placed += 1;
                inside +=
                    u32::from(estimate.location.distance_km(post.location) <= estimate.radius_km);
            }
        }
    }
    assert!(placed > 300 && inside * 100 >= placed * 86, "{inside} of {placed}");
}

#[test]
fn narrowing_twice_keeps_to_both_boxes() {
    let towns = [("suva", -18.0, 178.0), ("labasa", -18.0, 179.5), ("lakeba", -18.0, -178.8)];
    let model = GridModel::trainer().train(places(&towns, 30)).unwrap();
    let [west, east, apart] = ["177,-19,179.9,-17", "179,-19,-178,-17", "-179,-19,-178,-17"]
        .map(|text| text.parse::<Bounds>().unwrap());
    let both = model.within(west).unwrap().within(east).unwrap();
    for (name, ..) in towns {
        let answer = both.locate_within(name, f64::INFINITY).unwrap().location;
        assert!(west.contains(answer) && east.contains(answer), "{name} is at {answer}");
    }
    assert!(model.within(apart).is_ok() && model.within(west).unwrap().within(apart).is_err());
}

#[cfg(all(feature = "atlas", feature = "io"))]
#[test]
fn answers_serialize_with_their_public_fields() {
    let json = |text| serde_json::to_value(GridModel::world().locate(text)).unwrap();
    let place = &json("Snow in Denver")["Ok"]["place"];
    assert_eq!((&place["kind"], &place["span"]), (&"town".into(), &vec![8, 14].into()));
    assert_eq!(json("")["Err"], "no_evidence");
}
