use crate::harness::{SAMPLE_POSTS, Sandbox};

#[test]
fn several_files_in_several_layouts_train_the_same_model_as_one() {
    let sandbox = Sandbox::with_locator();
    let json = sandbox.run(&["convert", SAMPLE_POSTS, "--format", "jsonl"]).success().stdout;
    let sample = std::fs::read_to_string(SAMPLE_POSTS).unwrap();
    let first: String = sample.split_inclusive('\n').take(101).collect();
    let rest: String = json.split_inclusive('\n').skip(100).collect();
    let sandbox = sandbox.file("first.csv", first);
    sandbox
        .pipe(&["train", "first.csv", "-", "-o", "again", "--threads", "1"], rest)
        .success()
        .says("2 files");
    assert!(sandbox.bytes("again") == sandbox.bytes("model"));
}

#[test]
fn the_account_gives_each_reason_with_its_first_line() {
    let sample = std::fs::read_to_string(SAMPLE_POSTS).unwrap();
    let dirty =
        sample.replacen('\n', "\na,x,0,0,hello\nb,x,40.7,-74,\nc,x,40.7,-74,RT @x hello\n", 1);
    (Sandbox::new().pipe(&["train", "-", "-o", "model"], dirty).success())
        .says("2 skipped")
        .says("1 at 0,0, which stands for no position (first at line 2)")
        .says("1 without text (first at line 3)")
        .says("1 retweeted");
}

#[test]
fn inspect_shows_the_settings_that_train_was_given() {
    let sandbox = Sandbox::new();
    let settings = [
        "--method adaptive --cells 9 --min-authors 2 --keep-rare-mentions --bounds -75,40,-73,41 --max-size 500000",
        "--method bigram --grid 4 --alpha 0.5 --diameter 2 --language-model interpolated --stopwords 3 --english-only",
    ];
    for options in settings {
        let args: Vec<_> =
            ["train", SAMPLE_POSTS, "-o", "model"].into_iter().chain(options.split(' ')).collect();
        sandbox.run(&args).success();
        let shown = sandbox.run(&["inspect", "model"]).success().stdout;
        assert!(shown.contains(options) && shown.contains("locator"), "{shown}");
    }
}

#[test]
fn few_authors_are_told_why_the_radius_is_wide() {
    let posts =
        format!("author,lat,lon,text\n{}", "a,1,2,by the pier\nb,1.1,2,on the hill\n".repeat(10));
    Sandbox::new()
        .pipe(&["train", "-", "-o", "model"], posts)
        .success()
        .says("spans the whole region");
}

#[test]
fn bad_usage_exits_with_2_before_anything_is_read() {
    let cases = [
        ("--grid", "4", "--method bigram"),
        ("--cells", "0", "cells"),
        ("--max-size", "big", "1.5MB"),
        ("--encoding", "klingon", "unknown"),
    ];
    for (option, value, words) in cases {
        Sandbox::new().run(&["train", "absent.csv", "-o", "model", option, value]).fails(2, words);
    }
}

#[test]
fn a_failed_training_leaves_the_model_whole() {
    let sandbox = Sandbox::with_locator();
    let old = sandbox.bytes("model");
    for (posts, words) in
        [("", "empty"), ("text\nhi", "--lat-column"), ("lat,lon,text\n1,2,hi", "too little data")]
    {
        sandbox.pipe(&["train", "-", "-o", "model"], posts).fails(1, words);
    }
    sandbox.run(&["train", SAMPLE_POSTS, "absent.csv", "-o", "model"]).fails(1, "absent.csv");
    assert!(sandbox.bytes("model") == old);
    assert_eq!(sandbox.files(), ["model"]);
}

#[test]
fn eval_sets_the_error_beside_a_constant_guesss() {
    let shown = Sandbox::with_locator().run(&["eval", "model", SAMPLE_POSTS]).success().stdout;
    let means = shown.lines().find_map(|line| line.strip_prefix("mean error")).unwrap();
    let km: Vec<f64> = means.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!(
        matches!(km[..], [placed, all, constant] if placed <= all && all < constant),
        "{shown}"
    );
    assert!(
        ["within 1 km", "within 2 km", "within 4 km", "90% radius"]
            .iter()
            .all(|row| shown.contains(row))
    );
}

#[test]
fn explain_puts_the_telling_term_first() {
    let sandbox = Sandbox::with_locator();
    let shown = sandbox.run(&["explain", "model", "qwxz boardwalk"]).success().stdout;
    let strongest = shown.lines().skip_while(|line| !line.contains("lift")).nth(1).unwrap();
    assert!(strongest.contains(" board") && !shown.contains("qwxz"), "{shown}");
    assert!(sandbox.run(&["explain", "model", "qwxz"]).success().stdout.contains("no_evidence"));
}

#[test]
fn bounds_that_drop_every_post_are_told_their_order() {
    let args = ["train", SAMPLE_POSTS, "-o", "model", "--bounds", "40,-75,41,-73"];
    Sandbox::new().run(&args).fails(1, "W,S,E,N");
}

#[test]
fn posts_without_authors_need_anonymous() {
    let rows: String = (0..60)
        .map(|n| format!("52.{},4,a{n} b{n} {}\n", n % 2, ["pier", "park"][n % 2]))
        .collect();
    let sandbox = Sandbox::new().file("posts.csv", format!("lat,lon,text\n{rows}"));
    for command in ["train", "tune"] {
        sandbox.run(&[command, "posts.csv", "-o", "model"]).fails(1, "--anonymous");
        sandbox.run(&[command, "posts.csv", "-o", "model", "--anonymous"]).success();
    }
}
