//! Saving, loading, and refusing a locator's file.

use geolect::{BigramOptions, Error, FormatError, GridModel, Method, Post, TagTranslator};

use crate::{
    allocations::allocated_by,
    town::{Town, assert_answers_are_finite, repair_checksum, sample_model},
};

fn refusal(bytes: &[u8]) -> FormatError {
    match GridModel::from_bytes(bytes.to_vec()) {
        Err(Error::Format(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_model_loads_from_a_path_and_in_place_from_an_unaligned_buffer() {
    let (model, folder) = (sample_model(), tempfile::tempdir().unwrap());
    let path = folder.path().join("model");
    std::fs::write(&path, "an older file").unwrap();
    model.save(&path).unwrap();
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(GridModel::load(&path).unwrap().locate("the bridge"), model.locate("the bridge"));
    assert!(
        model
            .save(folder.path().join("missing/model"))
            .unwrap_err()
            .to_string()
            .contains("missing")
    );

    struct Shifted(Vec<u8>);
    impl AsRef<[u8]> for Shifted {
        fn as_ref(&self) -> &[u8] {
            &self.0[1..]
        }
    }
    let buffer = Shifted([&[0], model.as_bytes()].concat());
    let address = buffer.as_ref().as_ptr();
    let borrowed = GridModel::from_bytes(buffer).unwrap();
    assert_eq!(borrowed.as_bytes().as_ptr(), address);
    assert_eq!(borrowed.locate("the bridge"), model.locate("the bridge"));
}

#[test]
fn a_query_allocates_nothing_once_the_threads_buffers_have_grown() {
    let (model, long) = (sample_model(), "Central Park picnic ".repeat(29));
    for text in ["the Brooklyn Bridge", "唐人街 🗽", "Таймс Square", "a\u{300} Central Park", &long]
    {
        model.locate_within(text, f64::INFINITY).unwrap();
        let (answer, bytes) = allocated_by(|| model.locate_within(text, f64::INFINITY));
        assert!(answer.is_ok() && bytes == 0, "{text}: {bytes} bytes");
    }
}

#[test]
fn a_refusal_says_whether_the_file_is_cut_damaged_newer_or_something_else() {
    let file = sample_model().as_bytes();
    let altered = |at: usize, value: u8| [&file[..at], &[value], &file[at + 1..]].concat();
    assert_eq!(refusal(b""), FormatError::NotAModel);
    assert_eq!(refusal(b"id,author,lat,lon,text\n1,a,2,3,hello\n"), FormatError::NotAModel);
    assert_eq!(refusal(&altered(8, 4)), FormatError::Newer(4));
    assert!(matches!(refusal(&[file, b"\n"].concat()), FormatError::Damaged(_)));
    for at in (1..file.len()).step_by(97) {
        assert!(matches!(refusal(&file[..at]), FormatError::Truncated { .. }), "cut at {at}");
        assert!(
            at < 24 || matches!(refusal(&altered(at, !file[at])), FormatError::Damaged(_)),
            "altered at {at}"
        );
    }
    let error = TagTranslator::from_bytes(file.to_vec()).unwrap_err();
    assert_eq!(error.to_string(), "the model is a locator, but a translator is needed");
}

#[test]
fn no_cut_or_altered_byte_under_a_repaired_checksum_causes_a_panic_or_a_large_allocation() {
    let posts = Town::at(52.0, 4.0)
        .posts(14, 1)
        .into_iter()
        .zip(["a b", "b a c", "c a"].into_iter().cycle());
    let posts: Vec<Post> = posts.map(|(post, text)| Post { text: text.into(), ..post }).collect();
    let mut bigram = BigramOptions::default();
    bigram.grid = 2;
    for method in [Method::Adaptive, Method::Bigram(bigram)] {
        let file = GridModel::trainer()
            .atlas(false)
            .method(method)
            .train(&posts)
            .unwrap()
            .as_bytes()
            .to_vec();
        let mut loaded = 0;
        for at in 24..file.len() {
            let altered =
                [0, 1, 0x7f, 0xff].map(|value| [&file[..at], &[value], &file[at + 1..]].concat());
            for mut bytes in altered.into_iter().chain([file[..at].to_vec()]) {
                repair_checksum(&mut bytes);
                let (model, allocated) = allocated_by(|| GridModel::from_bytes(bytes));
                // serde reserves up to a mebibyte for a list before it finds that the length is false.
                assert!(
                    allocated < (1 << 20) + 32 * file.len(),
                    "{allocated} bytes for a change at {at}"
                );
                if let Ok(model) = model {
                    assert_answers_are_finite(&model, "a b a c x");
                    model.local_terms();
                    loaded += 1;
                }
            }
        }
        assert!(loaded > file.len());
    }
}
