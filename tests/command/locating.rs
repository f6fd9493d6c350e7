use std::{
    io::{BufRead, BufReader, Write},
    sync::mpsc,
    thread,
    time::Duration,
};

use geolect::GridModel;

use crate::harness::Sandbox;

const POSTS: &str = "id,text\n1178024297124171419,Hot dog on the boardwalk\nb,qwxz\nc,\"two\nlines\"\nd,\ne,too,many\n";

#[test]
fn every_row_gets_a_row_in_order_with_its_id_as_written() {
    let run = Sandbox::with_locator().pipe(&["locate", "model"], POSTS).success();
    assert!(run.stdout.starts_with("id,lat,lon,expected_error_km,radius_km,status,place,kind,country,state,geonames_id,confidence\n"));
    assert_eq!(run.column("id"), ["1178024297124171419", "b", "c", "d", "e"]);
    assert_eq!(run.column("status")[..2], ["ok", "no_evidence"]);
    assert_eq!(run.column("lat")[1], "");
    run.says("5 rows read, 3 used").says("1 broken (first at line 7");
}

#[test]
fn the_figures_are_the_librarys() {
    let sandbox = Sandbox::with_locator();
    let estimate = GridModel::load(sandbox.path("model")).unwrap().locate("boardwalk").unwrap();
    let (lat, lon) = estimate.location.into();
    let expected = format!(
        "1,{lat:.5},{lon:.5},{:.3},{:.3},ok,,,,,,",
        estimate.expected_error_km, estimate.radius_km
    );
    let run = sandbox.run(&["locate", "model", "--text", "boardwalk"]).success();
    assert_eq!(run.stdout.lines().nth(1), Some(&*expected));
}

#[test]
fn a_post_past_the_limit_has_no_position() {
    let sandbox = Sandbox::with_locator();
    let run = sandbox.run(&["locate", "model", "--text", "boardwalk", "--max-error", "0"]);
    assert_eq!([run.column("lat"), run.column("status")], [[""], ["too_uncertain"]]);
    sandbox.run(&["locate", "model", "--max-error", "-1"]).fails(2, "kilometres");
}

#[test]
fn geojson_is_longitude_first_and_keeps_unplaced_rows() {
    let sandbox = Sandbox::with_locator();
    let map = sandbox.pipe(&["locate", "model", "--format", "geojson"], POSTS).success().json();
    let [placed, unknown] = [0, 1].map(|index| &map["features"][index]);
    assert_eq!(map["features"].as_array().unwrap().len(), 5);
    assert!((placed["geometry"]["coordinates"][0].as_f64().unwrap() + 73.98).abs() < 0.05);
    assert_eq!(placed["properties"]["id"], "1178024297124171419");
    assert!(unknown["geometry"].is_null() && unknown["properties"]["lat"].is_null());

    sandbox.pipe(&["locate", "model", "-o", "none.geojson"], "text\n").success();
    let empty: serde_json::Value = serde_json::from_str(&sandbox.text("none.geojson")).unwrap();
    assert_eq!(empty["features"], serde_json::json!([]));
}

#[test]
fn kept_columns_are_renamed_where_they_collide() {
    let run = Sandbox::with_locator().pipe(
        &["locate", "model", "--keep-columns"],
        "Lat,status,input_status,text\n1,\" a,b\",c,hi\n",
    );
    assert!(run.stdout.starts_with("id,lat,lon,expected_error_km,radius_km,status,place,kind,country,state,geonames_id,confidence,input_Lat,input_status,input_input_status,text\n"));
    assert_eq!(run.column("input_status"), [" a,b"]);
}

#[test]
fn kept_json_members_are_all_carried_through() {
    let sandbox = Sandbox::with_locator();
    let posts = "{\"text\":\"a\",\"n\":[1,\n 2]}\n{\"late\":1.50,\"text\":\"b\"}\n";
    let csv = sandbox.pipe(&["locate", "model", "--keep-columns"], posts).success();
    assert_eq!(csv.column("text"), ["a", "b"]);
    assert_eq!(csv.column("other_fields"), ["", "{\"late\":1.50}"]);
    let lines =
        sandbox.pipe(&["locate", "model", "--keep-columns", "--format", "jsonl"], posts).stdout;
    let lines: Vec<_> = lines.lines().collect();
    assert!(
        lines[0].ends_with(r#","text":"a","n":[1,2]}"#)
            && lines[1].ends_with(r#","late":1.50,"text":"b"}"#)
    );
}

#[test]
fn any_number_of_threads_gives_the_same_output() {
    let posts: String = (0..20_000)
        .map(|n| format!("{n},{}\n", ["boardwalk", "the park", "qwxz"][n % 3]))
        .collect();
    let sandbox = Sandbox::with_locator().file("posts.csv", format!("id,text\n{posts}"));
    let [one, five] = ["1", "5"].map(|threads| {
        sandbox.run(&["locate", "model", "posts.csv", "--threads", threads]).success()
    });
    assert!(one.stdout == five.stdout && one.stderr == five.stderr);
    assert!(one.column("id").into_iter().eq((0..20_000).map(|n| n.to_string())));
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_is_sent() {
    let sandbox = Sandbox::with_locator();
    let layouts = [
        ("text\n", "boardwalk\n", "--raw-text"),
        ("", "{\"text\":\"boardwalk\"}\n", "--raw-text"),
        ("", "boardwalk\n", "--no-header"),
    ];
    for ((header, line, option), threads) in
        layouts.into_iter().flat_map(|layout| [(layout, "1"), (layout, "3")])
    {
        let args = ["locate", "model", "--format", "jsonl", "--threads", threads, option];
        let mut child = sandbox.command(&args).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (send, answers) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| send.send(line.unwrap()))
        });
        stdin.write_all(header.as_bytes()).unwrap();
        for number in 1..=3 {
            stdin.write_all(line.as_bytes()).unwrap();
            // The wait only keeps a fault from hanging the test.
            let answer = answers.recv_timeout(Duration::from_secs(60)).unwrap();
            assert!(answer.starts_with(&format!("{{\"id\":\"{number}\"")), "{answer}");
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_model_may_come_through_a_pipe() {
    let sandbox = Sandbox::with_locator();
    let run =
        sandbox.pipe(&["locate", "-", "--text", "boardwalk"], sandbox.bytes("model")).success();
    assert_eq!(run.column("status"), ["ok"]);
}

#[test]
fn a_file_that_is_no_whole_model_is_named_with_its_fault() {
    let sandbox = Sandbox::with_locator();
    let mut model = sandbox.bytes("model");
    let cut = model[..model.len() / 2].to_vec();
    model[100] ^= 1;
    let sandbox =
        sandbox.file("cut", cut).file("altered", model).file("csv", POSTS).file("empty", "");
    for (file, fault) in [
        ("cut", "cut short"),
        ("altered", "damaged"),
        ("csv", "not a geolect model"),
        ("empty", "not a geolect model"),
    ] {
        sandbox.run(&["locate", file, "--text", "a"]).fails(1, fault).says(file);
        sandbox.run(&["inspect", file]).fails(1, fault);
    }
    sandbox.run(&["locate", "model", "model"]).fails(1, "this is a geolect model");
}

#[test]
fn a_blank_row_is_a_row_unless_it_trails() {
    let sandbox = Sandbox::with_locator();
    let layouts = ["text\nT\n\n \nT\n\n\n", "text,n\nT,1\n,\n\n,\nT,2\n,\n,\n"];
    for (layout, end) in
        layouts.iter().flat_map(|l| ["\n", "\r\n", "\r", "\r\r\n"].map(|end| (l, end)))
    {
        let posts = layout.replace('T', "Hot dog on the boardwalk").replace('\n', end);
        let run = sandbox.pipe(&["locate", "model", "--keep-columns"], &posts).success();
        assert_eq!(run.column("status"), ["ok", "no_evidence", "no_evidence", "ok"], "{posts:?}");
        assert_eq!(run.column("id"), ["1", "2", "3", "4"]);
    }
    let names = sandbox.pipe(&["convert", "-", "--as", "names"], "name\na\n\nb\n\n").says("line 3");
    assert_eq!(names.column("name"), ["a", "", "b"]);
}

#[test]
fn a_text_given_as_a_file_is_pointed_to_its_option() {
    Sandbox::with_locator().run(&["locate", "model", "hot dog"]).fails(1, "--text");
}

#[test]
fn a_model_that_is_overwritten_while_in_use_goes_on_answering() {
    use std::io::{BufRead, BufReader, Write};

    let sandbox = Sandbox::with_locator();
    let mut child = sandbox.command(&["locate", "model", "--no-header"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
    let mut ask = || {
        writeln!(input, "stuck on the bridge").unwrap();
        rows.next().unwrap().unwrap().split_once(',').unwrap().1.to_owned()
    };
    let before = ask();
    std::fs::write(sandbox.path("model"), "no longer a model").unwrap();
    assert!(before.contains(",ok") && ask() == before, "{before}");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn bounds_keep_an_answer_within_them() {
    let locate = |bounds: &str| {
        let options = ["--text", "pizza in the park", "--max-error", "inf", "--bounds", bounds];
        Sandbox::with_locator().run(&[&["locate", "model"], &options[..]].concat())
    };
    let lat: f64 = locate("-74.1,40.5,-73.9,40.6").success().column("lat")[0].parse().unwrap();
    assert!((40.5..=40.6).contains(&lat), "{lat}");
    locate("4,52,5,53").fails(2, "holds no cell");
}
