//! Reading a tool's input into memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use tilir_ir::Source;

/// Reads a whole file. The result is a copy and not a map of it, so the file may change or be replaced afterwards.
pub fn read_file(path: &Path) -> io::Result<Arc<Source>> {
    let (name, file) = (path.display().to_string(), File::open(path)?);
    #[cfg(target_os = "linux")]
    if let Some(bytes) = huge::read(&file)? {
        return Ok(Source::new(name, bytes));
    }
    read_stream(name, file)
}

pub(crate) fn read_stream(name: String, mut stream: impl Read) -> io::Result<Arc<Source>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    Ok(Source::new(name, bytes))
}

/// Page faults are most of the cost of reading a large file, and a huge page saves 511 of every 512.
#[cfg(target_os = "linux")]
mod huge {
    use std::fs::File;
    use std::io;
    use std::os::unix::fs::FileExt;

    use memmap2::{Advice, MmapMut};

    const HUGE_PAGE: usize = 2 << 20;
    /// Below this size, clearing a huge page costs more than the faults that it saves.
    const SMALLEST_MAPPED: usize = 512 << 10;
    /// From this size on, a second thread reads half of the file.
    const SMALLEST_SHARED: usize = 8 << 20;

    pub struct Pages {
        map: MmapMut,
        len: usize,
    }

    impl AsRef<[u8]> for Pages {
        fn as_ref(&self) -> &[u8] {
            &self.map[..self.len]
        }
    }

    /// Reads a large regular file, and leaves any other to the caller.
    pub fn read(file: &File) -> io::Result<Option<Pages>> {
        let metadata = file.metadata()?;
        let len = isize::try_from(metadata.len())
            .map_err(|_| io::ErrorKind::FileTooLarge)?
            .unsigned_abs();
        if !metadata.is_file() || len < SMALLEST_MAPPED {
            return Ok(None);
        }
        let mut map = MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE))?;
        // Only a hint: a kernel without huge pages refuses it.
        map.advise(Advice::HugePage).ok();
        if len < SMALLEST_SHARED {
            file.read_exact_at(&mut map[..len], 0)?;
        } else {
            let middle = (len / 2).next_multiple_of(HUGE_PAGE);
            let (front, back) = map[..len].split_at_mut(middle);
            std::thread::scope(|scope| {
                let back = std::thread::Builder::new()
                    .spawn_scoped(scope, || file.read_exact_at(back, middle as u64))?;
                file.read_exact_at(front, 0).and(back.join().expect("reading does not panic"))
            })?;
        }
        Ok(Some(Pages { map, len }))
    }
}
