//! The model file. docs/model-format.md gives its byte layout.

mod container;
mod error;
mod load;
mod perfect_hash;
mod save;
mod section;

pub use container::{FORMAT_VERSION, ModelKind, format_version_of};
pub(crate) use container::{HEADER_LEN, ModelFile, TRANSLATOR};
pub use error::FormatError;
pub(crate) use error::require;
pub use load::ModelBytes;
pub(crate) use perfect_hash::{PerfectHash, PerfectHashBuild};
pub use save::PendingFile;
pub(crate) use section::{
    Section, Sections, Span, Table, Tag, body_len, decode_start, encoded_len,
};
