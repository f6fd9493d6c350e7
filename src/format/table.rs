use serde::{Deserialize, Serialize, Serializer};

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
