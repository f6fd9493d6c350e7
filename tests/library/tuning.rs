//! The parameter search, and evaluation.

use std::ops::ControlFlow;

use geolect::{BigramOptions, Error, GridModel, LatLon, Method, Post, Split};

use crate::town::Town;

#[test]
fn the_search_tries_every_setting_of_the_paper_on_a_70_15_15_split() {
    let posts = Town::at(52.0, 4.0).posts(200, 5);
    let tuning = GridModel::tuner().threads(1).tune(&posts).unwrap();
    assert_eq!([tuning.training_posts, tuning.held_out_posts, tuning.test_posts], [700, 150, 150]);
    assert_eq!(tuning.tried.len(), 10 * (5..=15).sum::<usize>());
    assert!(tuning.tried.iter().all(|tried| tried.mean_error_km >= tuning.best.mean_error_km));
    assert!(tuning.by_grid().map(|tried| tried.diameter).eq(5..=15));
    assert!(tuning.best_by_grid().any(|tried| tried == tuning.best));
    assert_eq!(tuning.test_by_diameter.len(), tuning.best.grid);
    assert!(tuning.test.mean_km() < 0.8 * tuning.test_constant.mean_km());

    assert_eq!(GridModel::tuner().threads(3).tune(&posts).unwrap().tried, tuning.tried);
    assert_ne!(GridModel::tuner().seed(1).tune(&posts).unwrap().tried, tuning.tried);
}

#[test]
fn each_figure_of_the_search_is_what_a_trained_model_gets() {
    // With twenty authors who wrote the same posts, every split trains on fourteen copies.
    let posts = Town::at(52.0, 4.0).posts(1, 150);
    let copies = |authors: usize| -> Vec<Post> {
        let copy = |author: usize| {
            posts.iter().map(move |post| Post { author: Some(author.to_string()), ..post.clone() })
        };
        (0..authors).flat_map(copy).collect()
    };
    let town = "4,52,4.1,52.1".parse().unwrap();
    let tuning = GridModel::tuner().bounds(town).grids(5..=6).tune(copies(20)).unwrap();
    let mean_km = |grid, alpha, diameter| {
        let mut options = BigramOptions::default();
        (options.grid, options.alpha, options.diameter) = (grid, Some(alpha), Some(diameter));
        let trainer = GridModel::trainer().bounds(town).method(Method::Bigram(options));
        let model = trainer.train(copies(14)).unwrap();
        model.evaluate(&posts).unwrap().all().mean_km()
    };
    let best = tuning.best;
    let tried = tuning
        .tried
        .iter()
        .skip(3)
        .step_by(9)
        .map(|it| (it.grid, it.alpha, it.diameter, it.mean_error_km));
    let tested = (1..)
        .zip(&tuning.test_by_diameter)
        .map(|(diameter, errors)| (best.grid, best.alpha, diameter, errors.mean_km()));
    for (grid, alpha, diameter, km) in
        tried.chain(tested).chain([(8, 0.9, 8, tuning.test_at_paper_settings.mean_km())])
    {
        assert!((mean_km(grid, alpha, diameter) - km).abs() < 1e-9, "{grid} {alpha} {diameter}");
    }
}

#[test]
fn only_a_split_by_post_lets_a_model_recognise_its_authors() {
    let homes = Town::at(52.0, 4.0).posts(60, 1);
    let at_home = |post: &Post| {
        vec![Post { text: format!("{0} {0}", post.author.as_ref().unwrap()), ..post.clone() }; 8]
    };
    let posts: Vec<Post> = homes.iter().flat_map(at_home).collect();
    let [by_author, by_post] = [Split::Author, Split::Post]
        .map(|split| GridModel::tuner().min_authors(1).split(split).tune(&posts).unwrap());
    assert!(by_author.test.mean_km() > 0.8 * by_author.test_constant.mean_km());
    assert!(by_post.test.mean_km() < 0.2 * by_post.test_constant.mean_km());
}

#[test]
fn three_authors_are_enough_to_search_and_the_busiest_is_trained_on() {
    let mut town = Town::at(52.0, 4.0);
    let posts = [town.posts(2, 1), town.posts(1, 30)].concat();
    let tuning = GridModel::tuner().tune(&posts).unwrap();
    assert_eq!([tuning.training_posts, tuning.held_out_posts, tuning.test_posts], [30, 1, 1]);
    assert!(tuning.tried.iter().all(|tried| tried.mean_error_km.is_finite()));
    assert!(matches!(GridModel::tuner().tune(&posts[1..]), Err(Error::TooLittleData(_))));
}

#[test]
fn the_search_can_be_cancelled_between_grids() {
    let tuner = GridModel::tuner().on_progress(|progress| {
        if progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert!(matches!(tuner.tune(Town::at(52.0, 4.0).posts(20, 2)), Err(Error::Cancelled)));
}

#[test]
fn an_evaluation_gives_the_figures_worked_out_by_hand() {
    let model = GridModel::trainer().train(Town::at(52.0, 4.0).posts(200, 5)).unwrap();
    let (known, unknown) = ("district5spot0 district5spot1", "qwerty");
    let estimate = model.locate(known).unwrap();
    assert!((0.3..20.0).contains(&estimate.radius_km));
    let post = |text: &str, from: LatLon, km_north: f64| Post {
        text: text.to_owned(),
        location: LatLon::new(from.lat() + (km_north / 6371.0088).to_degrees(), from.lon())
            .unwrap(),
        author: None,
    };
    let missing = post(known, LatLon::new(0.0, 0.0).unwrap(), 0.0);
    let posts = [
        post(known, estimate.location, 0.1),
        post(unknown, model.constant_guess(), 1.5),
        post(known, estimate.location, 50.0),
        post(known, estimate.location, 0.2),
        missing.clone(),
    ];
    let evaluation = model.evaluate(&posts).unwrap();
    let (all, placed) = (evaluation.all(), evaluation.placed().unwrap());
    let figures = [all.mean_km(), all.median_km(), all.quantile_km(1.0), placed.median_km()];
    assert!(
        figures.iter().zip([12.95, 0.85, 50.0, 0.2]).all(|(a, b)| (a - b).abs() < 1e-6),
        "{figures:?}"
    );
    assert_eq!(
        [all.share_within(1.0), all.share_within(2.0), evaluation.share_placed()],
        [0.5, 0.75, 0.75]
    );
    assert_eq!(evaluation.radius_coverage(), Some(2.0 / 3.0));
    assert_eq!(evaluation.outcomes()[1].estimate, None);
    assert!(evaluation.outcomes()[0].in_region && !evaluation.outcomes()[2].in_region);
    assert_eq!(evaluation.distances_km(), [1.0, 2.0, 4.0, 5.0, 10.0]);
    assert!(matches!(model.evaluate([missing]), Err(Error::TooLittleData(_))));
}
