//! Files as each system names and holds them.

use std::{fs::File, io::Read};

use crate::harness::Sandbox;

const PHOTOS: &str = "tags\n愛河|Love River\n";

#[test]
fn paths_may_have_accents_spaces_and_any_script() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("Données 東京")).unwrap();
    let sandbox = sandbox.file("Données 東京/été 🗽.csv", PHOTOS);
    sandbox.run(&["mine", "Données 東京/été 🗽.csv", "-o", "Données 東京/modèle"]).success();
    sandbox.run(&["inspect", "Données 東京/modèle"]).success();
    sandbox.run(&["inspect", "Données 東京/żaden"]).fails(1, "Données 東京/żaden");
}

#[test]
fn a_model_that_another_program_has_open_is_replaced() {
    let sandbox = Sandbox::with_locator();
    let (old, mut held) = (sandbox.bytes("model"), File::open(sandbox.path("model")).unwrap());
    sandbox.pipe(&["mine", "-", "-o", "model"], PHOTOS).success();
    sandbox.run(&["translate", "model", "--to", "en", "--name", "愛河"]).success();
    let mut seen = Vec::new();
    held.read_to_end(&mut seen).unwrap();
    drop(held);
    assert!(seen == old);
    assert_eq!(sandbox.files(), ["model"]);
}

#[test]
fn an_output_may_be_the_null_device() {
    let (sandbox, null) = (Sandbox::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    sandbox.pipe(&["mine", "-", "-o", null], PHOTOS).success();
    assert!(sandbox.files().is_empty());
}

#[test]
#[cfg(windows)]
fn a_model_that_another_program_has_locked_stays_whole() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;

    let sandbox = Sandbox::with_locator();
    let old = sandbox.bytes("model");
    let _held = File::options().read(true).share_mode(FILE_SHARE_READ).open(sandbox.path("model"));
    sandbox.pipe(&["mine", "-", "-o", "model"], PHOTOS).fails(1, "cannot write model");
    assert!(sandbox.bytes("model") == old);
    assert_eq!(sandbox.files(), ["model"]);
}

#[test]
#[cfg(windows)]
fn wildcards_are_expanded() {
    let sandbox = Sandbox::new().file("a.csv", PHOTOS).file("b.csv", PHOTOS);
    sandbox.run(&["mine", "*.csv", "-o", "model"]).success().says("2 files: 2 rows read");
}
