//! A file's bytes, counted for progress and unpacked if they are gzip.

use std::{
    io::{self, BufRead, BufReader, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use flate2::bufread::MultiGzDecoder;

/// One read fills a pipe's buffer, and its text still fits the processor's cache.
pub(super) const CHUNK_BYTES: usize = 64 * 1024;

/// Files that people mistake for ones that geolect reads, by their first bytes.
const FOREIGN: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a workbook or a zip archive: save the sheet as CSV, or unzip it"),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook: save the sheet as CSV"),
    (b"PAR1\x15", "a Parquet file: export it as CSV"),
    (b"SQLite format 3\0", "an SQLite or GeoPackage database: export it as CSV or GeoJSON"),
    (b"BZh91AY&SY", "packed with bzip2: pipe it in through bzcat"),
    (b"\xFD7zXZ\0", "packed with xz: pipe it in through xzcat"),
    (b"\x28\xB5\x2F\xFD", "packed with zstd: pipe it in through zstdcat"),
    (b"<?xml", "XML: export it as CSV or GeoJSON"),
];

pub(super) type Bytes = Box<dyn BufRead + Send>;

/// The number of bytes taken from the inputs, before unpacking.
#[derive(Clone, Default)]
pub(super) struct ByteCount(Arc<AtomicU64>);

impl ByteCount {
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

struct Counted<R>(R, ByteCount);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => {
                    return result.inspect(|&len| {
                        self.1.0.fetch_add(len as u64, Ordering::Relaxed);
                    });
                }
            }
        }
    }
}

pub(super) fn unpack(input: impl Read + Send + 'static, count: &ByteCount) -> io::Result<Bytes> {
    let mut bytes = BufReader::with_capacity(CHUNK_BYTES, Counted(input, count.clone()));
    let start = bytes.fill_buf()?;
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(io::Error::other(format!("this is {what}")));
    }
    if crate::ModelKind::of(start).is_ok() {
        return Err(io::Error::other("this is a geolect model, where a file of rows is needed"));
    }
    Ok(if matches!(start, [0x1F] | [0x1F, 0x8B, ..]) {
        Box::new(BufReader::with_capacity(CHUNK_BYTES, MultiGzDecoder::new(bytes)))
    } else {
        Box::new(bytes)
    })
}
