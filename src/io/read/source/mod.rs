//! A file's bytes: counted for progress, unpacked, and decoded.

mod foreign;
mod text;
#[cfg(feature = "xlsx")]
mod workbook;

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use flate2::bufread::MultiGzDecoder;
pub(super) use text::Text;

use super::columns::Wanted;
use crate::{Error, Result};

/// One read fills a pipe's buffer, and its text still fits the processor's cache.
const CHUNK_BYTES: usize = 64 * 1024;

type Bytes = Box<dyn BufRead + Send>;

/// An input that adds the bytes taken from it to a count.
pub(super) struct Counted<R>(pub R, pub Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        self.1.fetch_add(len as u64, Ordering::Relaxed);
        Ok(len)
    }
}

pub(super) fn open(
    name: String,
    input: impl Read + Send + 'static,
    wanted: &Wanted,
) -> Result<Text> {
    let mut bytes: Bytes = Box::new(BufReader::with_capacity(CHUNK_BYTES, input));
    if matches!(start_of(&mut bytes, &name)?, [0x1F] | [0x1F, 0x8B, ..]) {
        bytes = Box::new(BufReader::with_capacity(CHUNK_BYTES, MultiGzDecoder::new(bytes)));
    }
    let start = start_of(&mut bytes, &name)?;
    #[cfg(feature = "xlsx")]
    if start.starts_with(foreign::ZIP) {
        return workbook::open(name, bytes, wanted);
    }
    match foreign::describe(start) {
        Some(reason) => Err(Error::Input { file: name, line: None, reason }),
        None => Ok(Text::new(name, bytes, wanted.options.encoding, wanted.content)),
    }
}

fn start_of<'a>(bytes: &'a mut Bytes, name: &str) -> Result<&'a [u8]> {
    bytes.fill_buf().map_err(|cause| Error::io(name.as_ref(), cause))
}
