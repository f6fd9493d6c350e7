//! Reads a model's file into memory. A mapping of it would change under a long run if it were overwritten.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use super::{HEADER_LEN, ModelKind};

/// The bytes of a model of either kind, for [`ModelKind::of`] and then that kind's `from_bytes`.
pub struct ModelBytes {
    heap: Vec<u8>,
    /// A large model's memory, and where in it the bytes lie.
    #[cfg(target_os = "linux")]
    huge_pages: Option<(memmap2::MmapMut, std::ops::Range<usize>)>,
}

impl ModelBytes {
    #[cfg(target_os = "linux")]
    const HUGE_PAGE: usize = 2 << 20;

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
        let mut heap = Vec::new();
        stream.by_ref().take(HEADER_LEN as u64).read_to_end(&mut heap)?;
        if ModelKind::of(&heap).is_ok() {
            #[cfg(target_os = "linux")]
            if let Ok(len @ Self::HUGE_PAGE..) = usize::try_from(len) {
                return Self::in_huge_pages(heap.chain(stream), len);
            }
            stream.read_to_end(&mut heap)?;
        }
        Ok(Self {
            heap,
            #[cfg(target_os = "linux")]
            huge_pages: None,
        })
    }

    /// In small pages, faults take most of the time to load a large model, and a twentieth of each query
    /// goes on finding its pages.
    #[cfg(target_os = "linux")]
    fn in_huge_pages(mut stream: impl Read, len: usize) -> io::Result<Self> {
        // With room to start and end on a page's edge.
        let mut memory = memmap2::MmapMut::map_anon(len.saturating_add(2 * Self::HUGE_PAGE))?;
        // A system without huge pages refuses, and gives small ones.
        let _ = memory.advise(memmap2::Advice::HugePage);
        let start = memory.as_ptr().addr().wrapping_neg() % Self::HUGE_PAGE;
        stream.read_exact(&mut memory[start..start + len])?;
        Ok(Self { heap: Vec::new(), huge_pages: Some((memory, start..start + len)) })
    }
}

impl AsRef<[u8]> for ModelBytes {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        #[cfg(target_os = "linux")]
        if let Some((memory, used)) = &self.huge_pages {
            return &memory[used.clone()];
        }
        &self.heap
    }
}
