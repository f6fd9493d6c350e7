//! Prints the C header: `cargo tool header > include/geolect.h`.
//!
//! cbindgen puts all types before all functions. Running it once for each topic keeps a type beside
//! its functions, so that the header can be read from top to bottom.

use std::{
    error::Error,
    io::{self, Write},
    path::Path,
};

/// Each section's files under `src/ffi`. A section may use only the types of those before it.
const SECTIONS: [(&str, &str); 16] = [
    ("Versions", "version"),
    ("Statuses and errors", "status"),
    ("Text, callbacks and files", "text callback file memory"),
    ("Positions", "geo/position"),
    ("Cells and their outlines", "geo/cells"),
    ("Surfaces and regions", "geo/surface"),
    ("Smoothing", "geo/smoother"),
    ("Locating posts", "locate/model locate/query locate/places locate/explanation"),
    ("Counting a set of posts", "geo/area locate/census"),
    ("Training", "locate/corpus locate/trainer locate/bigram"),
    ("What a model says about itself", "locate/info"),
    ("Evaluating a model", "locate/evaluation"),
    ("Tuning the bigram method", "locate/tuner"),
    ("Translating names", "translate/translator translate/target translate/query"),
    ("Mining", "translate/mining"),
    ("Evaluating a translator", "translate/evaluation"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut config = cbindgen::Config::from_file(root.join("cbindgen.toml"))?;
    let (header, trailer) = (config.header.take(), config.trailer.take());
    let mut out = io::stdout().lock();

    writeln!(out, "{}", header.unwrap_or_default())?;
    writeln!(out, "/* The release that this header is from. */")?;
    let manifest = std::fs::read_to_string(root.join("Cargo.toml"))?;
    let version = manifest.lines().find_map(|line| line.strip_prefix("version = "));
    let numbers = version.ok_or("Cargo.toml has no version")?.trim_matches('"').split(['.', '-']);
    for (part, number) in ["MAJOR", "MINOR", "PATCH"].into_iter().zip(numbers) {
        writeln!(out, "#define GEOLECT_VERSION_{part} {number}")?;
    }
    for (title, files) in SECTIONS {
        let mut builder = cbindgen::Builder::new().with_config(config.clone());
        for file in files.split(' ') {
            let path = root.join(format!("src/ffi/{file}.rs"));
            for name in type_names(&std::fs::read_to_string(&path)?) {
                builder = builder.include_item(name);
            }
            builder = builder.with_src(path);
        }
        let mut section = Vec::new();
        builder.generate()?.write(&mut section);
        writeln!(out, "\n/* {:=<94} */\n", format!("==== {title} "))?;
        writeln!(out, "{}", String::from_utf8(section)?.trim())?;
    }
    Ok(write!(out, "\n{}", trailer.unwrap_or_default())?)
}

/// cbindgen leaves out a type that no function of its own section uses, unless it is named.
fn type_names(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| match line.split([' ', '(', '<']).collect::<Vec<_>>()[..] {
        ["pub", "struct" | "enum" | "type", name, ..] => Some(name),
        _ => None,
    })
}
