use std::{fmt, io::Write, path::Path, sync::Arc};

use bincode::Options;
use serde::{Deserialize, Serialize};

use super::{
    FormatError, ModelBytes, PendingFile, Section, Sections, Span, Table, Tag, require,
    section::{Contents, codec, contents, decode},
};
use crate::{Error, Result};

/// The version of the model format that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u16 = 3;

/// The high first byte keeps tools from taking the file for text.
const MAGIC: [u8; 8] = *b"\x89GEOLECT";
pub(crate) const HEADER_LEN: usize = 24;
/// The checksum ends the header, and covers the bytes on both sides of it.
const CHECKSUM_AT: usize = HEADER_LEN - 4;

/// A payload of format 1 had no tags. A translator's was all one section, and a locator's is split by its reader.
pub(crate) const TRANSLATOR: Tag = *b"TAGS";
const UNTAGGED: Tag = [0; 4];

/// What a model file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelKind {
    /// A `GridModel`.
    Locator = 1,
    /// A `TagTranslator`.
    Translator = 2,
}

impl ModelKind {
    /// Reads the kind from a model file's header. Only loading checks the rest of the file.
    ///
    /// # Errors
    /// [`Error::Format`] if the bytes do not start as a model that this release can read.
    pub fn of(file: &[u8]) -> Result<Self> {
        Ok(Header::read(file)?.kind()?)
    }
}

/// Reads the format version from a model file's header.
///
/// # Errors
/// [`Error::Format`] if the bytes do not start as a model that this release can read.
pub fn format_version_of(file: &[u8]) -> Result<u16> {
    Ok(Header::read(file)?.version)
}

impl fmt::Display for ModelKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Locator => "locator",
            Self::Translator => "translator",
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Header {
    magic: [u8; 8],
    version: u16,
    kind: u16,
    payload_len: u64,
    checksum: u32,
}

impl Header {
    fn read(file: &[u8]) -> Result<Self, FormatError> {
        if file.is_empty() || !file.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
            return Err(FormatError::NotAModel);
        }
        let truncated = |expected| FormatError::Truncated { expected, actual: file.len() as u64 };
        let header: Self = decode(file.get(..HEADER_LEN).ok_or(truncated(HEADER_LEN as u64))?)?;
        if header.version > FORMAT_VERSION {
            return Err(FormatError::Newer(header.version));
        }
        require(header.version > 0, "its format version is 0")?;
        Ok(header)
    }

    fn kind(&self) -> Result<ModelKind, FormatError> {
        match self.kind {
            1 => Ok(ModelKind::Locator),
            2 => Ok(ModelKind::Translator),
            kind => Err(FormatError::Damaged(format!("its kind is {kind}, which is unknown"))),
        }
    }
}

/// The bytes of a model whose header and checksum are right. Clones share them.
#[derive(Clone)]
pub(crate) struct ModelFile {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    contents: Contents,
}

impl ModelFile {
    pub fn encode(kind: ModelKind, sections: Sections) -> Result<Self, FormatError> {
        let header = Header {
            magic: MAGIC,
            version: FORMAT_VERSION,
            kind: kind as u16,
            payload_len: sections.bytes() as u64,
            checksum: 0,
        };
        let mut file = codec().serialize(&header).unwrap_or_default();
        file.reserve_exact(sections.bytes());
        sections.0.into_iter().for_each(|section| file.extend_from_slice(&section));
        let checksum = checksum(&file);
        file[CHECKSUM_AT..HEADER_LEN].copy_from_slice(&checksum.to_le_bytes());
        Ok(Self { contents: contents(&file, &file[HEADER_LEN..])?, owner: Arc::new(file) })
    }

    pub fn open(
        expected: ModelKind,
        owner: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self> {
        let owner = Arc::new(owner);
        Ok(Self { contents: Self::check(expected, (*owner).as_ref())?, owner })
    }

    /// A file that is part of the program. Its checksum is left to the tests, since working it out would
    /// read every page before the first answer.
    pub fn built_in(file: &'static [u8]) -> Result<Self, FormatError> {
        Header::read(file)?;
        Ok(Self { contents: contents(file, &file[HEADER_LEN..])?, owner: Arc::new(file) })
    }

    fn check(expected: ModelKind, file: &[u8]) -> Result<Contents, FormatError> {
        let header = Header::read(file)?;
        let (stated, actual) =
            (header.payload_len.saturating_add(HEADER_LEN as u64), file.len() as u64);
        if actual < stated {
            return Err(FormatError::Truncated { expected: stated, actual });
        }
        require(actual == stated, "it is longer than its header says")?;
        require(checksum(file) == header.checksum, "its checksum does not match")?;
        let payload = Span::new(file, Table(&file[HEADER_LEN..]));
        match (header.kind()?, header.version) {
            (found, _) if found != expected => Err(FormatError::WrongKind { expected, found }),
            (ModelKind::Translator, 1) => Ok(vec![(TRANSLATOR, payload)]),
            (ModelKind::Locator, 1) => Ok(vec![(UNTAGGED, payload)]),
            _ => contents(file, &file[HEADER_LEN..]),
        }
    }

    pub fn load(expected: ModelKind, path: &Path) -> Result<Self> {
        Self::open(expected, ModelBytes::load(path).map_err(|cause| Error::io(path, cause))?)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let write = || {
            let mut file = PendingFile::create(path)?;
            file.write_all(self.bytes())?;
            file.commit()
        };
        write().map_err(|cause| Error::io(path, cause))
    }

    /// The whole file, header included.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        (*self.owner).as_ref()
    }

    /// The payload of a locator of format 1, until it is [given tags](Self::with_tags).
    pub fn untagged(&self) -> Option<&[u8]> {
        self.contents.first().filter(|it| it.0 == UNTAGGED).map(|it| it.1.of(self.bytes()))
    }

    /// The same file, with its untagged payload cut into sections of at most these lengths.
    pub fn with_tags(&self, lens: impl IntoIterator<Item = (Tag, usize)>) -> Self {
        let mut rest = self.untagged().unwrap_or_default();
        let cut = |(tag, len): (Tag, usize)| {
            let body = rest.split_off(..len.min(rest.len())).unwrap_or_default();
            (tag, Span::new(self.bytes(), Table(body)))
        };
        Self { owner: self.owner.clone(), contents: lens.into_iter().map(cut).collect() }
    }

    /// Each section of one kind, in order. Their [`Table`](super::Table)s borrow from [`Self::bytes`].
    pub fn sections<'a, S: Section + Deserialize<'a>>(&'a self) -> Result<Vec<S>, FormatError> {
        let tagged = self.contents.iter().filter(|(tag, _)| *tag == S::TAG);
        tagged.map(|(_, span)| decode(span.of(self.bytes()))).collect()
    }

    /// A section that older files, or some models, do not have.
    pub fn optional<'a, S: Section + Deserialize<'a>>(&'a self) -> Result<Option<S>, FormatError> {
        let tagged = self.contents.iter().find(|(tag, _)| *tag == S::TAG);
        tagged.map(|(_, span)| decode(span.of(self.bytes()))).transpose()
    }

    pub fn section<'a, S: Section + Deserialize<'a>>(&'a self) -> Result<S, FormatError> {
        let missing =
            || FormatError::Damaged(format!("it has no {} section", S::TAG.escape_ascii()));
        self.optional()?.ok_or_else(missing)
    }
}

fn checksum(file: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    crc.update(&file[..CHECKSUM_AT]);
    crc.update(&file[HEADER_LEN..]);
    crc.finalize()
}
