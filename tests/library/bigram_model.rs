//! The bigram method as a whole: its answers, its radius and its file.

use geolect::{
    BigramOptions, GeoSmoother, GridModel, LatLon, Method, Post, TermKind, Trainer, Unplaced,
};

use crate::town::{Town, assert_answers_are_finite};

fn trainer<'a>(grid: usize, smoothing: Option<(f64, usize)>) -> Trainer<'a> {
    let mut options = BigramOptions::default();
    options.grid = grid;
    (options.alpha, options.diameter) = smoothing.unzip();
    GridModel::trainer().method(Method::Bigram(options))
}

#[test]
fn the_answer_is_the_centre_of_the_cell_where_theta_is_highest() {
    let mut town = Town::at(52.0, 4.0);
    let posts = town.posts(60, 10);
    let [plain, smoothed] =
        [0.0, 0.9].map(|alpha| trainer(8, Some((alpha, 3))).train(&posts).unwrap());
    for post in town.posts(40, 1) {
        let theta =
            GeoSmoother::rings(0.9, 3).unwrap().smooth(&plain.posterior(&post.text)).unwrap();
        let estimate = smoothed.locate_within(&post.text, f64::INFINITY).unwrap();
        assert_eq!(estimate.location, theta.top_cells(1)[0].0.centre());
        let (expected, actual) = (theta.normalized().unwrap(), smoothed.posterior(&post.text));
        assert!(expected.values().iter().zip(actual.values()).all(|(a, b)| (a - b).abs() < 1e-12));
    }
}

#[test]
fn strangers_are_located_with_an_honest_radius_anywhere_on_the_globe() {
    for (lat, lon) in [(40.7, -74.0), (-16.8, 179.95), (89.8, 20.0)] {
        let mut town = Town::at(lat, lon);
        let model = trainer(4, None).train(town.posts(300, 10)).unwrap();
        let evaluation = model.evaluate(town.posts(1000, 1)).unwrap();
        let mean_km = evaluation.all().mean_km();
        assert!(mean_km < 0.6 * evaluation.constant().mean_km());
        assert!((0.87..0.96).contains(&evaluation.radius_coverage().unwrap()));
        let estimates = evaluation.outcomes().iter().map(|post| post.estimate.unwrap());
        let expected_km =
            estimates.map(|estimate| estimate.expected_error_km).sum::<f64>() / 1000.0;
        assert!((expected_km / mean_km - 1.0).abs() < 0.1, "expected {expected_km}, not {mean_km}");
    }
}

#[test]
fn training_chooses_a_smoothing_under_which_a_sure_cell_wins() {
    let mut town = Town::at(52.0, 4.0);
    let (posts, strangers) = (town.posts(200, 10), town.posts(300, 1));
    let [chosen, paper] =
        [None, Some((0.9, 4))].map(|smoothing| trainer(4, smoothing).train(&posts).unwrap());
    let Method::Bigram(options) = chosen.info().settings.method else { panic!("not bigram") };
    assert!(options.alpha.unwrap() < 8.0 / 9.0);
    let mean_km = |model: &GridModel| model.evaluate(&strangers).unwrap().all().mean_km();
    assert!(mean_km(&chosen) < 0.8 * mean_km(&paper));
}

#[test]
fn tiny_corpora_and_empty_cells_give_finite_results() {
    let texts = ["pier", "pier", "on the pier", "hill", "never again"];
    for (step, authors, grid) in
        [(0.0, 1, 8), (0.0, 5, 1), (0.01, 1, 1), (0.01, 5, 128), (80.0, 2, 15)]
    {
        let posts: Vec<Post> = (0..5)
            .map(|n| Post {
                text: texts[n].to_owned(),
                location: LatLon::new(90.0 - step * n as f64 / 2.0, 180.0 - step * n as f64)
                    .unwrap(),
                author: Some((n % authors).to_string()),
            })
            .collect();
        for smoothing in [None, Some((1.0, 1))] {
            let model = trainer(grid, smoothing).min_authors(1).train(&posts).unwrap();
            assert_eq!(model.locate("nothing known here"), Err(Unplaced::NoEvidence));
            assert!(model.locate_within("pier", f64::INFINITY).is_ok());
            for text in
                ["", "pier", "the pier hill", &"pier x ".repeat(if grid < 99 { 9999 } else { 9 })]
            {
                assert_answers_are_finite(&model, text);
            }
        }
    }
}

#[test]
fn an_explanation_names_each_pair_and_where_it_points() {
    let trainer = trainer(4, Some((0.1, 1))).bounds("4,52,4.1,52.1".parse().unwrap());
    let model = trainer.train(Town::at(52.0, 4.0).posts(200, 10)).unwrap();
    let explanation = model.explain("District0Spot1 district0spot2, whatever");
    let names: Vec<_> = explanation.terms.iter().map(|term| &term.text[..]).collect();
    assert_eq!(names, ["district0spot1 district0spot2", "district0spot2 <misc>"]);
    let strongest = &explanation.terms[0];
    assert!(strongest.kind == TermKind::Pair && strongest.lift > 5.0);
    assert!(strongest.peak.distance_km(LatLon::new(52.0125, 4.0125).unwrap()) < 0.2);
    assert!(model.local_terms()[12][0].starts_with("district0spot"));
}

#[test]
fn an_explanation_never_points_at_an_empty_cell() {
    let trainer = trainer(8, Some((0.5, 8))).bounds("4,52,4.2,52.2".parse().unwrap());
    let model = trainer.train(Town::at(52.0, 4.0).posts(200, 10)).unwrap();
    // No post has an unknown word, so every cell with posts finds one less likely than chance.
    let peak = model.explain("common1 whatever").terms[0].peak;
    assert!(peak.lat() < 52.1 && peak.lon() < 4.1, "{peak}");
}

#[test]
fn the_file_is_the_same_at_any_thread_count_and_holds_no_rare_word_or_author() {
    let mut posts = Town::at(52.0, 4.0).posts(100, 10);
    for post in &mut posts[..20] {
        post.text += " secretword @secretfriend";
    }
    let mut options = BigramOptions::default();
    options.keep_mentions = true;
    let train = |trainer: Trainer| trainer.method(Method::Bigram(options)).train(&posts).unwrap();
    let [one, three] = [1, 3].map(|threads| train(GridModel::trainer().threads(threads)));
    assert!(one.as_bytes() == three.as_bytes());
    let file = String::from_utf8_lossy(one.as_bytes());
    assert!(file.contains("district") && !file.contains("secret") && !file.contains("author"));

    let knows = |model: &GridModel| {
        ["secretword", "@secretfriend"].map(|text| model.locate(text) != Err(Unplaced::NoEvidence))
    };
    assert_eq!(knows(&GridModel::from_bytes(one.as_bytes().to_vec()).unwrap()), [true, false]);
    assert_eq!(knows(&train(GridModel::trainer().keep_rare_mentions(true))), [true, true]);
    assert_eq!(knows(&train(GridModel::trainer().min_authors(3))), [false, false]);
}

#[test]
fn a_size_limit_is_kept_or_refused() {
    let mut town = Town::at(52.0, 4.0);
    let posts = town.posts(200, 10);
    let limit = trainer(4, None).train(&posts).unwrap().as_bytes().len() / 2;
    let small = trainer(4, None).max_size(limit).train(&posts).unwrap();
    assert!(small.as_bytes().len() <= limit);
    let evaluation = small.evaluate(town.posts(300, 1)).unwrap();
    assert!(evaluation.all().mean_km() < 0.8 * evaluation.constant().mean_km());
    let refusal = trainer(4, None).max_size(200).train(&posts).unwrap_err();
    assert!(refusal.to_string().contains("this grid needs"), "{refusal}");
}
