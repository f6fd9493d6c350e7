//! geolect as a WebAssembly module that imports nothing, for `geolect.mjs`.
//!
//! A call takes its input from a buffer, and leaves its output there. If it returns false, that is a
//! message.

use std::{cell::RefCell, error::Error, io::Cursor};

use geolect::{
    GridModel, TagTranslator,
    io::{
        Content, Format, LocateOptions, ReadOptions, Reader, TranslateOptions, locate_texts,
        place_texts, translate_names,
    },
};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static LOCATOR: RefCell<GridModel> = GridModel::world().into();
    static TRANSLATOR: RefCell<TagTranslator> = TagTranslator::world().into();
}

/// Makes the buffer `len` bytes long, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// The length of the latest output.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_len() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// From a file of posts to a model's bytes.
#[unsafe(no_mangle)]
pub extern "C" fn train() -> bool {
    call(|file| {
        let posts = read(file, Content::Posts)?.corpus()?;
        Ok(GridModel::trainer().train_corpus(posts)?.as_bytes().to_vec())
    })
}

/// From a file of photos to a model's bytes.
#[unsafe(no_mangle)]
pub extern "C" fn mine() -> bool {
    call(|file| {
        let photos = read(file, Content::Photos)?.photos()?;
        Ok(TagTranslator::miner().mine_set(photos)?.as_bytes().to_vec())
    })
}

/// Takes a model's bytes, which replace the model of that kind. At first both are `world`.
#[unsafe(no_mangle)]
pub extern "C" fn load() -> bool {
    call(|model| {
        match geolect::ModelKind::of(&model)? {
            geolect::ModelKind::Locator => LOCATOR.set(GridModel::from_bytes(model)?),
            _ => TRANSLATOR.set(TagTranslator::from_bytes(model)?),
        }
        Ok(Vec::new())
    })
}

/// From a text to its row, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn locate() -> bool {
    answer(|model, text, rows, options| locate_texts(model, [text], rows, options))
}

/// From a text to a row for each place that it names, as JSON Lines.
#[unsafe(no_mangle)]
pub extern "C" fn places() -> bool {
    answer(|model, text, rows, options| place_texts(model, [text], rows, options))
}

/// From a language tag, a space and a name to the name's row, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn translate() -> bool {
    call(|input| {
        let (to, name) = str::from_utf8(&input)?.split_once(' ').ok_or("there is no language")?;
        let (mut options, mut row) = (TranslateOptions::new(to.parse()?), Vec::new());
        options.rows.format = Format::Jsonl;
        TRANSLATOR
            .with_borrow(|model| translate_names(model, &[name.into()], &mut row, &options))?;
        Ok(row)
    })
}

fn answer<T>(
    write: impl FnOnce(&GridModel, &str, &mut Vec<u8>, &LocateOptions) -> geolect::Result<T>,
) -> bool {
    call(|text| {
        let (text, mut rows) = (String::from_utf8(text)?, Vec::new());
        let mut options = LocateOptions::default();
        options.rows.format = Format::Jsonl;
        LOCATOR.with_borrow(|model| write(model, &text, &mut rows, &options))?;
        Ok(rows)
    })
}

fn read(file: Vec<u8>, content: Content) -> geolect::Result<Reader> {
    Reader::new("input", Cursor::new(file), content, &ReadOptions::default())
}

fn call(work: impl FnOnce(Vec<u8>) -> Result<Vec<u8>, Box<dyn Error>>) -> bool {
    let outcome = work(BUFFER.take());
    let has_worked = outcome.is_ok();
    BUFFER.set(outcome.unwrap_or_else(|error| error.to_string().into_bytes()));
    has_worked
}
