//! The bigram method's language models and preprocessing, against values worked out by hand.

use geolect::{BigramOptions, GridModel, LanguageModel, LatLon, Method, Post, Trainer, Unplaced};

/// The bigrams are `a b` 3 times, `a c` twice, and `b c` and `c <misc>` once. So n₁ = 2, n₂ = 1 and
/// n₃ = 1, which give d₁ = d₂ = 0.5. With n₄ = 0, d₃ falls back to 1.5.
const WORKED: [&str; 7] = ["a b", "a b", "a b", "a c", "a c", "b c", "c z"];

/// One cell's language model, read from a model's posteriors.
///
/// The model has a second cell with as many posts but no words, where every word is equally likely.
/// The odds between the two cells are then a text's probability in the first, times a known factor.
struct Cell {
    model: GridModel,
    vocabulary_size: f64,
}

impl Cell {
    fn new(texts: &[&str], vocabulary_size: usize, change: impl Fn(&mut BigramOptions)) -> Self {
        let model = train(texts, "#dropped", change);
        assert_eq!(model.info().posts as usize, 2 * texts.len());
        Self { model, vocabulary_size: vocabulary_size as f64 }
    }

    fn odds(&self, text: &str) -> f64 {
        let posterior = self.model.posterior(text);
        posterior.values()[0] / posterior.values()[3]
    }

    /// The known word in front makes the text count even if both the others are unknown.
    fn probability(&self, previous: &str, word: &str) -> f64 {
        let odds = self.odds(&format!("a {previous} {word}")) / self.odds(&format!("a {previous}"));
        odds / self.vocabulary_size
    }
}

/// `texts` are in the north-west of a 2×2 grid, and as many posts of `other` in the south-east.
fn train(texts: &[&str], other: &str, change: impl Fn(&mut BigramOptions)) -> GridModel {
    // The paper keeps a word whoever used it.
    train_with(GridModel::trainer().min_authors(1), texts, other, change)
}

fn train_with(
    trainer: Trainer,
    texts: &[&str],
    other: &str,
    change: impl Fn(&mut BigramOptions),
) -> GridModel {
    let mut options = BigramOptions::default();
    (options.grid, options.alpha, options.stopwords) = (2, Some(0.0), Some(0));
    change(&mut options);
    let posts = texts.iter().enumerate().flat_map(|(n, &text)| {
        let offset = 0.5 * n as f64 / texts.len() as f64;
        [(text, 11.2, 10.2), (other, 10.2, 11.2)].map(|(text, lat, lon)| Post {
            text: text.to_owned(),
            location: LatLon::new(lat + offset, lon + offset).unwrap(),
            author: Some(format!("{n} {lat}")),
        })
    });
    let trainer = trainer.bounds("10,10,12,12".parse().unwrap());
    trainer.method(Method::Bigram(options)).train(posts).unwrap()
}

fn interpolated(options: &mut BigramOptions) {
    (options.language_model, options.lambda) = (LanguageModel::Interpolated, 0.7);
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() < 1e-5, "{actual} is not {expected}");
}

#[test]
fn kneser_ney_gives_the_worked_probabilities() {
    // a, b, c and <misc> complete 0, 1, 2 and 1 distinct bigrams. With a half added to each,
    // P꜀ is 1/12, 1/4, 5/12 and 1/4. After a, λ = (1.5 + 0.5) / 5 = 0.4.
    let cell = Cell::new(&WORKED, 4, |_| {});
    assert_near(cell.probability("a", "b"), (3.0 - 1.5) / 5.0 + 0.4 / 4.0);
    assert_near(cell.probability("a", "c"), (2.0 - 0.5) / 5.0 + 0.4 * 5.0 / 12.0);
    assert_near(cell.probability("a", "a"), 0.4 / 12.0);
    assert_near(cell.probability("c", "unknown"), 0.5 + 0.5 / 4.0);
    assert_near(cell.probability("unknown", "c"), 5.0 / 12.0);
}

#[test]
fn interpolation_gives_the_worked_probabilities() {
    // a, b, c and <misc> occur 5, 4, 4 and 1 times. With a half added to each, that is 16 in all.
    let cell = Cell::new(&WORKED, 4, interpolated);
    assert_near(cell.probability("a", "b"), 0.7 * 3.0 / 5.0 + 0.3 * 4.5 / 16.0);
    assert_near(cell.probability("a", "a"), 0.3 * 5.5 / 16.0);
    assert_near(cell.probability("unknown", "c"), 4.5 / 16.0);
}

#[test]
fn a_pair_of_too_few_authors_leaves_its_probability_to_the_unigrams() {
    // Of the pairs after a, only `a b` has three authors. So λ = (1.5 + 2) / 5 = 0.7.
    let model = train_with(GridModel::trainer().min_authors(3), &WORKED, "#dropped", |_| {});
    let cell = Cell { model, vocabulary_size: 4.0 };
    assert_near(cell.probability("a", "b"), 0.3 + 0.7 / 4.0);
    assert_near(cell.probability("a", "c"), 0.7 * 5.0 / 12.0);
}

#[test]
fn a_post_is_the_product_of_its_pairs_and_a_lone_word_its_unigram() {
    let cell = Cell::new(&WORKED, 4, |_| {});
    assert_near(cell.odds("a b c") / 16.0, 0.4 * (0.5 + 0.5 * 5.0 / 12.0));
    assert_near(cell.odds("c") / 4.0, 5.0 / 12.0);
    assert_near(cell.odds(""), 1.0);
}

#[test]
fn both_language_models_sum_to_one_over_the_vocabulary() {
    let words: Vec<String> = ('a'..='p').map(String::from).collect();
    let texts: Vec<String> = (0..90usize)
        .map(|n| {
            [n, n * n / 7, n * n * n / 11].map(|n| &words[n % 16][..]).join(" ")
                + &format!(" once{n}")
        })
        .collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    for (misc, model) in [true, false].into_iter().flat_map(|misc| [(misc, false), (misc, true)]) {
        let rare = (0..if misc { 1 } else { texts.len() }).map(|n| format!("once{n}"));
        let vocabulary: Vec<String> = words.iter().cloned().chain(rare).collect();
        let cell = Cell::new(&texts, vocabulary.len(), |options| {
            options.misc = misc;
            if model {
                interpolated(options);
            }
        });
        for previous in &vocabulary[..=words.len()] {
            assert_near(vocabulary.iter().map(|word| cell.probability(previous, word)).sum(), 1.0);
        }
    }
}

#[test]
fn the_prior_is_each_cells_share_of_the_posts() {
    let mut options = BigramOptions::default();
    (options.grid, options.alpha) = (2, Some(0.0));
    let posts = [(1.9, 1.1), (1.8, 1.2), (1.7, 1.3), (1.1, 1.9)].map(|(lat, lon)| Post {
        text: "hello".to_owned(),
        location: LatLon::new(lat, lon).unwrap(),
        author: Some("the same".to_owned()),
    });
    let prior = GridModel::trainer()
        .min_authors(1)
        .method(Method::Bigram(options))
        .train(posts)
        .unwrap()
        .prior();
    assert_near(prior.values()[0], 0.75);
    assert_near(prior.values()[3], 0.25);
    assert_eq!(prior.values()[1..3], [0.0, 0.0]);
}

#[test]
fn each_step_of_preprocessing_is_an_option() {
    let mut texts = vec!["the pier, #sunset @harbour https://example.org/x the 码 the"; 4];
    texts.push("once");
    let knows = |model: &GridModel, text| {
        model.locate_within(text, f64::INFINITY) != Err(Unplaced::NoEvidence)
    };
    let default = train(&texts, "elsewhere", |_| {});
    type Change = fn(&mut BigramOptions);
    let steps: [(&str, bool, Change); 7] = [
        ("#sunset", false, |options| options.keep_hashtags = true),
        ("@harbour", false, |options| options.keep_mentions = true),
        ("www.example.com", false, |options| options.keep_links = true),
        (",", false, |options| options.keep_punctuation = true),
        ("once", false, |options| options.misc = false),
        ("码", true, |options| options.english_only = true),
        ("THE", true, |options| options.stopwords = Some(1)),
    ];
    for (changed, _, change) in steps {
        let model = train(&texts, "elsewhere", change);
        assert!(knows(&model, "pier"));
        for (text, by_default, _) in steps {
            assert_eq!(knows(&default, text), by_default, "{text}");
            assert_eq!(
                knows(&model, text),
                by_default != (text == changed),
                "{text} with {changed}"
            );
        }
    }
}

#[test]
fn dropped_words_leave_their_neighbours_side_by_side() {
    let cell = Cell::new(&WORKED, 4, |_| {});
    assert_eq!(cell.odds("A, #tag @name http://example.org/c B!"), cell.odds("a b"));
}

#[test]
fn stopwords_are_one_in_a_hundred_words_up_to_two_hundred() {
    for (words_per_post, stopwords) in [(1, 0), (45, 4), (3000, 200)] {
        let text =
            |post| (0..words_per_post).map(|n| format!("w{post}x{n} w{post}x{n} ")).collect();
        let texts: Vec<String> = (0..10).map(text).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let model = train(&texts, "#dropped", |options| options.stopwords = None);
        let Method::Bigram(chosen) = model.info().settings.method else { panic!("not bigram") };
        assert_eq!(chosen.stopwords, Some(stopwords));
    }
}
