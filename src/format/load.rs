//! Reads a model's file into memory. A mapping of it would change under a long run if it were overwritten.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use super::{HEADER_LEN, ModelKind};

pub(super) type Owner = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The bytes of a model of either kind, for [`ModelKind::of`] and then that kind's `from_bytes`.
pub struct ModelBytes(Storage);

enum Storage {
    Heap(Vec<u8>),
    #[cfg(target_os = "linux")]
    HugePages(huge::HugePages),
}

impl ModelBytes {
    /// Reads a stream. It stops after the header if that is not a model's, as the rest may have no end.
    ///
    /// # Errors
    /// If the stream cannot be read.
    pub fn read(stream: impl Read) -> io::Result<Self> {
        Self::read_sized(stream, 0)
    }

    /// Reads a file, as [`Self::read`] does. A large one goes into memory that is quicker to query.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn load(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Self::read_sized(&file, file.metadata()?.len())
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn read_sized(mut stream: impl Read, len: u64) -> io::Result<Self> {
        let mut bytes = Vec::new();
        stream.by_ref().take(HEADER_LEN as u64).read_to_end(&mut bytes)?;
        if ModelKind::of(&bytes).is_ok() {
            #[cfg(target_os = "linux")]
            if let Ok(len @ huge::PAGE..) = usize::try_from(len) {
                return Ok(Self(Storage::HugePages(huge::HugePages::read(
                    bytes.chain(stream),
                    len,
                )?)));
            }
            stream.read_to_end(&mut bytes)?;
        }
        Ok(Self(Storage::Heap(bytes)))
    }
}

impl AsRef<[u8]> for ModelBytes {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        match &self.0 {
            Storage::Heap(bytes) => bytes,
            #[cfg(target_os = "linux")]
            Storage::HugePages(pages) => pages.as_ref(),
        }
    }
}

/// In small pages, faults take most of the time to load a large model, and a twentieth of each query goes
/// on finding its pages.
#[cfg(target_os = "linux")]
mod huge {
    use std::{
        io::{self, Read},
        ops::Range,
    };

    use memmap2::{Advice, MmapMut};

    pub const PAGE: usize = 2 << 20;

    pub struct HugePages {
        memory: MmapMut,
        used: Range<usize>,
    }

    impl HugePages {
        pub fn read(mut file: impl Read, len: usize) -> io::Result<Self> {
            // With room to start and end on a page's edge.
            let mut memory = MmapMut::map_anon(len.saturating_add(2 * PAGE))?;
            // A system without huge pages refuses, and gives small ones.
            let _ = memory.advise(Advice::HugePage);
            let start = memory.as_ptr().addr().wrapping_neg() % PAGE;
            file.read_exact(&mut memory[start..start + len])?;
            Ok(Self { memory, used: start..start + len })
        }
    }

    impl AsRef<[u8]> for HugePages {
        #[inline]
        fn as_ref(&self) -> &[u8] {
            &self.memory[self.used.clone()]
        }
    }
}
