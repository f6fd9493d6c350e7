//! Reads a model's file into memory. A mapping of it would change under a long run if it were overwritten.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use super::{HEADER_LEN, ModelKind};

pub(super) type Owner = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Stops after the header if that is not a model's, as another file may be huge or have no end.
pub(super) fn read(path: &Path) -> io::Result<Owner> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(HEADER_LEN as u64).read_to_end(&mut bytes)?;
    if ModelKind::of(&bytes).is_ok() {
        #[cfg(target_os = "linux")]
        if let Ok(len @ huge::PAGE..) = usize::try_from(file.metadata()?.len()) {
            return Ok(Arc::new(huge::Pages::read(bytes.chain(file), len)?));
        }
        file.read_to_end(&mut bytes)?;
    }
    Ok(Arc::new(bytes))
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

    pub struct Pages {
        memory: MmapMut,
        used: Range<usize>,
    }

    impl Pages {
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

    impl AsRef<[u8]> for Pages {
        #[inline]
        fn as_ref(&self) -> &[u8] {
            &self.memory[self.used.clone()]
        }
    }
}
