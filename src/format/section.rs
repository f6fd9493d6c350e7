//! A payload is a run of tagged sections, so a release can add one and leave the others alone.

use bincode::Options;
use serde::{Deserialize, Serialize, Serializer};

use super::FormatError;

pub(crate) type Tag = [u8; 4];

/// The contents of one kind of section. A released layout never changes: a new fact goes in a new
/// section, whose absence means what older files meant. Integers have fixed widths, so no `usize`.
pub(crate) trait Section {
    const TAG: Tag;
}

/// Encoded sections, in the order that they will have in a file.
#[derive(Clone, Default)]
pub(crate) struct Sections(pub(super) Vec<Vec<u8>>);

impl Sections {
    pub fn of<S: Section + Serialize>(section: &S) -> Self {
        let mut sections = Self::default();
        sections.push(section);
        sections
    }

    pub fn push<S: Section + Serialize>(&mut self, section: &S) {
        let len = encoded_len(section);
        let mut bytes = Vec::with_capacity(len);
        let frame = (S::TAG, (len - FRAME_LEN) as u64, section);
        // Encoding fails only for sequences of unknown length, which no section has.
        let encoded = codec().serialize_into(&mut bytes, &frame);
        debug_assert!(encoded.is_ok());
        self.0.push(bytes);
    }

    pub fn append(&mut self, mut others: Self) {
        self.0.append(&mut others.0);
    }

    /// The bytes that they take in a file.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

/// A section's tag and length.
const FRAME_LEN: usize = 12;

/// The bytes that `section` takes in a file.
pub(crate) fn encoded_len(section: &impl Serialize) -> usize {
    FRAME_LEN + body_len(section)
}

/// The same without its tag and length.
pub(crate) fn body_len(section: &impl Serialize) -> usize {
    codec().serialized_size(section).unwrap_or_default() as usize
}

/// Where each section of a file lies.
pub(super) type Contents = Vec<(Tag, Span)>;

/// Lists the sections of `payload`, which ends `file`.
pub(super) fn contents(file: &[u8], mut payload: &[u8]) -> Result<Contents, FormatError> {
    let mut contents = Vec::new();
    while !payload.is_empty() {
        let (tag, body): (Tag, Table<'_>) = decode_start(payload)?;
        contents.push((tag, Span::new(file, body)));
        payload = &payload[FRAME_LEN + body.0.len()..];
    }
    Ok(contents)
}

pub(super) fn codec() -> impl Options {
    bincode::options().with_fixint_encoding()
}

/// Decodes from a slice, never from a reader, so that a false length cannot allocate.
pub(super) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, FormatError> {
    codec().deserialize(bytes).map_err(undecodable)
}

/// As [`decode`], where more may follow.
pub(crate) fn decode_start<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, FormatError> {
    codec().allow_trailing_bytes().deserialize(bytes).map_err(undecodable)
}

fn undecodable(error: bincode::Error) -> FormatError {
    FormatError::Damaged(format!("its contents do not decode ({error})"))
}

/// A large table in a payload. Decoding borrows it from the file, so it is never copied and has
/// no alignment: read its numbers with `as_chunks` and `from_le_bytes`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct Table<'a>(pub &'a [u8]);

impl Serialize for Table<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// Where a [`Table`] lies in its file, for a model to keep in place of the borrow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    start: usize,
    len: usize,
}

impl Span {
    /// `table` must be empty, or have been decoded from `file`.
    pub fn new(file: &[u8], table: Table<'_>) -> Self {
        if table.0.is_empty() {
            return Self::default();
        }
        Self {
            start: table.0.as_ptr().addr().wrapping_sub(file.as_ptr().addr()),
            len: table.0.len(),
        }
    }

    #[inline]
    pub fn of(self, file: &[u8]) -> &[u8] {
        &file[self.start..][..self.len]
    }
}
