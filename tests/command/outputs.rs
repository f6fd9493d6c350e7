//! What is written stays text, and no mishap loses a file.

use std::{fs::File, io::Write};

use crate::harness::{Run, SAMPLE_POSTS, Sandbox};

#[test]
fn text_that_a_spreadsheet_would_run_gets_an_apostrophe() {
    let sandbox =
        Sandbox::new().file("in.csv", "id;text\n-5;=1+1\n+1e3;@you\n-1,5;-inf\n-a;+1+1\n");
    let run = sandbox.run(&["convert", "in.csv", "--as", "texts"]).success();
    assert_eq!(run.column("id"), ["-5", "+1e3", "-1,5", "'-a"]);
    assert_eq!(run.column("text"), ["'=1+1", "'@you", "'-inf", "'+1+1"]);
    assert_eq!(
        sandbox.run(&["convert", "in.csv", "--as", "texts", "--raw-text"]).column("text")[0],
        "=1+1"
    );
    let json = sandbox.run(&["convert", "in.csv", "--as", "texts", "--format", "geojson"]).json();
    assert_eq!(json["features"][0]["properties"]["text"], "=1+1");
}

#[test]
fn convert_writes_plain_csv() {
    let sandbox = Sandbox::new();
    let posts = sandbox
        .pipe(&["convert", "-"], "Tweet;Y;X\n京 \"a\", b;-0,00000001;-179,99999999\n")
        .success();
    assert_eq!(
        posts.stdout,
        "id,author,lat,lon,text\n1,,0.0000000,-180.0000000,\"京 \"\"a\"\", b\"\n"
    );
    let photos = sandbox
        .pipe(&["convert", "-", "--as", "photos", "--tag-separator", "space"], "tags\na b\n");
    assert_eq!(photos.stdout, "id,author,lat,lon,tags\n1,,,,a|b\n");
}

#[test]
fn numbers_are_written_as_the_standard_library_writes_them() {
    let lons: Vec<f64> = (0..20_000).map(|n| f64::from(n - 10_000) * 0.017_931_7).collect();
    let posts: String = lons.iter().map(|lon| format!("1,{lon},a\n")).collect();
    let run = Sandbox::new().pipe(&["convert", "-"], format!("lat,lon,text\n{posts}"));
    assert!(run.column("lon").into_iter().eq(lons.iter().map(|lon| format!("{lon:.7}"))));
    assert!(run.column("id").into_iter().eq((1..=20_000).map(|n| n.to_string())));
}

#[test]
fn an_output_that_is_also_an_input_is_refused() {
    let sandbox = Sandbox::with_locator().file("in.csv", "lat,lon,text\n1,2,a\n");
    std::fs::hard_link(sandbox.path("in.csv"), sandbox.path("link.csv")).unwrap();
    sandbox.run(&["train", "in.csv", "-o", "./link.csv"]).fails(2, "also the input");
    sandbox.run(&["locate", "model", "in.csv", "-o", "model"]).fails(2, "also the input");
    let appended = File::options().append(true).open(sandbox.path("in.csv")).unwrap();
    let run = sandbox.command(&["convert", "in.csv"]).stdout(appended).output().unwrap();
    Run::from(run).fails(2, "also the input");
    assert_eq!(sandbox.text("in.csv"), "lat,lon,text\n1,2,a\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::with_locator();
    for args in
        [&["locate", "model", SAMPLE_POSTS][..], &["convert", SAMPLE_POSTS], &["inspect", "model"]]
    {
        let (_, closed) = std::io::pipe().unwrap();
        let run = Run::from(sandbox.command(args).stdout(closed).output().unwrap()).success();
        assert!(!run.stderr.contains("error") && !run.stderr.contains("panic"), "{}", run.stderr);
        let (_, closed) = std::io::pipe().unwrap();
        Run::from(sandbox.command(args).stderr(closed).output().unwrap()).success();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::with_locator();
    let full = File::options().write(true).open("/dev/full").unwrap();
    let run = sandbox.command(&["locate", "model", SAMPLE_POSTS]).stdout(full).output().unwrap();
    Run::from(run).fails(1, "cannot write standard output: No space left");
}

#[test]
fn an_interrupted_run_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::with_locator().file("out", "old");
    let model = sandbox.bytes("model");
    for args in [&["locate", "model", "-o", "out"][..], &["train", "-", "-o", "model"]] {
        let mut child = sandbox.command(args).spawn().unwrap();
        // More than a pipe holds, so the command is well under way when this returns.
        let posts = format!("lat,lon,text\n{}", format!("1,2,{:700}\n", "boardwalk").repeat(1000));
        child.stdin.as_ref().unwrap().write_all(posts.as_bytes()).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(sandbox.bytes("model") == model);
        assert_eq!(
            (sandbox.text("out"), sandbox.files()),
            ("old".into(), vec!["model".into(), "out".into()])
        );
    }
}

#[test]
fn a_folder_that_does_not_exist_is_reported_before_the_work() {
    Sandbox::new()
        .pipe(&["train", "-", "-o", "absent/model"], "")
        .fails(1, "cannot write absent/model");
}

#[test]
fn a_model_replaces_only_a_model_or_an_empty_file() {
    let sandbox = Sandbox::new().file("g1.csv", "lat,lon,text\n1,2,a\n");
    for command in ["train", "mine", "tune"] {
        sandbox.run(&[command, "-o", "g1.csv", SAMPLE_POSTS]).fails(2, "not a geolect model");
    }
    assert_eq!(sandbox.text("g1.csv"), "lat,lon,text\n1,2,a\n");
    for old in [&b""[..], b"\x89GEOLECT", &[&b"\x89GEOLECT"[..], &[0xFF; 99]].concat()] {
        let sandbox = Sandbox::new().file("model", old);
        sandbox.pipe(&["mine", "-", "-o", "model"], "tags\na|b\n").success();
        sandbox.run(&["inspect", "model"]).success();
    }
}

#[test]
fn an_extension_of_another_format_needs_the_format_named() {
    let sandbox = Sandbox::with_locator();
    for name in ["x.json", "x.TSV", "x.csv.gz"] {
        sandbox.run(&["locate", "model", "--text", "a", "-o", name]).fails(2, "--format");
        sandbox.run(&["convert", SAMPLE_POSTS, "-o", name]).fails(2, "--format");
        sandbox.run(&["translate", "model", "--to", "en", "-o", name]).fails(2, "--format");
    }
    assert_eq!(sandbox.files(), ["model"]);
    sandbox.run(&["locate", "model", "--text", "a", "-o", "x.json", "--format", "jsonl"]).success();
    assert!(sandbox.text("x.json").starts_with('{'));
    sandbox.run(&["locate", "model", "--text", "a", "-o", "x.txt"]).success();
}
