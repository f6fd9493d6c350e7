use std::io::Write;

use crate::harness::Sandbox;

const HOSTILE: &str = "text\nSunset \u{1B}]0;owned\u{7} \u{9B}2J\n";

#[test]
fn an_option_in_a_librarys_message_is_spelt_as_its_flag() {
    let sandbox = Sandbox::new().file("pairs.csv", "text,coords\n`a`,\"[1, 2]\"\n");
    sandbox
        .run(&["convert", "pairs.csv"])
        .fails(1, "--point-order lat,lon or --point-order lon,lat");
    sandbox
        .run(&["convert", "pairs.csv", "--id-column", "`x`"])
        .fails(1, "--id-column \"`x`\" is not");
}

#[test]
fn a_cut_gzip_file_replaces_no_model_and_has_its_whole_rows_answered() {
    let rows: String = (0..3000).map(|n| format!("post {n},40.7,-74.0\n")).collect();
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(packer, "text,lat,lon\n{rows}").unwrap();
    let packed = packer.finish().unwrap();
    let sandbox = Sandbox::with_locator().file("cut.csv.gz", &packed[..packed.len() / 2]);
    let model = sandbox.bytes("model");
    sandbox.run(&["train", "cut.csv.gz", "-o", "model"]).fails(1, "cut off");
    assert!(sandbox.bytes("model") == model);
    let run = sandbox.run(&["locate", "model", "cut.csv.gz"]).fails(1, "cut off");
    assert!(run.column("id").len() > 1000);
}

#[test]
fn convert_shows_a_gazetteer_of_places() {
    let map = r#"{"type":"Feature","geometry":{"type":"Point","coordinates":[2,1]},
        "properties":{"name":"Ash","name:ru":"Эш","alt_name":"Esk","place":"town","population":900}}"#;
    let run = Sandbox::new().pipe(&["convert", "--as", "places", "-"], map).success();
    let header = "name,alternate_names,lat,lon,kind,population,extent_km,country,state,geonames_id";
    assert_eq!(run.stdout, format!("{header}\nAsh,Эш|Esk,1.0000000,2.0000000,town,900,,,,\n"));
}

#[test]
fn messages_never_hold_an_escape_sequence() {
    let name = "\u{1B}]0;owned\u{7}.csv";
    for args in [&["convert", name][..], &["inspect", "model", name]] {
        let stderr = Sandbox::new().run(args).stderr;
        assert!(stderr.contains(".csv") && !stderr.contains(['\u{1B}', '\u{7}']), "{stderr:?}");
    }
}

#[test]
fn rows_keep_their_control_characters_in_a_pipe() {
    let run = Sandbox::new().pipe(&["convert", "--as", "texts", "-"], HOSTILE).success();
    assert!(run.stdout.ends_with(&HOSTILE[5..]));
}

/// util-linux's `script` gives the command a terminal.
#[test]
#[cfg(target_os = "linux")]
fn rows_lose_their_control_characters_on_a_terminal() {
    let sandbox = Sandbox::new().file("posts.csv", HOSTILE);
    for output in ["-", "/dev/tty"] {
        let line =
            format!("'{}' convert --as texts posts.csv -o {output}", env!("CARGO_BIN_EXE_geolect"));
        let mut script = std::process::Command::new("script");
        let shown =
            script.args(["-qec", &line, "/dev/null"]).current_dir(sandbox.path(".")).output();
        let shown = String::from_utf8(shown.unwrap().stdout).unwrap();
        assert!(shown.contains("Sunset ␛]0;owned␇ ¿2J"), "{shown:?}");
    }
}
