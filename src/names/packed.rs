//! The tables of `data/` that `build.rs` deflates. Each use inflates one anew.

/// The bytes of a table, by its file's name.
macro_rules! bytes {
    ($name:literal) => {
        $crate::names::packed::inflate(include_bytes!(concat!(env!("OUT_DIR"), "/", $name)))
    };
}

/// The same for a table of text.
macro_rules! text {
    ($name:literal) => {
        String::from_utf8($crate::names::packed::bytes!($name)).expect("the table is text")
    };
}

pub(crate) use {bytes, text};

pub fn inflate(table: &[u8]) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec(table).expect("the build script deflated it")
}
