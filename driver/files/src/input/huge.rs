//! Reading a large file into huge pages. Page faults are most of the cost, and a huge page saves 511 of every 512.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use memmap2::{Advice, MmapMut};

const HUGE_PAGE: usize = 2 << 20;
/// From this size on, a second thread reads half of the file, if one can start.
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

pub fn read(file: &File, uses_threads: bool) -> io::Result<Pages> {
    let len = isize::try_from(file.metadata()?.len())
        .map_err(|_| io::ErrorKind::FileTooLarge)?
        .unsigned_abs();
    let mut map = MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE))?;
    // Only a hint: a kernel without huge pages refuses it.
    map.advise(Advice::HugePage).ok();
    if len < SMALLEST_SHARED || !uses_threads {
        file.read_exact_at(&mut map[..len], 0)?;
    } else {
        let middle = (len / 2).next_multiple_of(HUGE_PAGE);
        let (front, back) = map[..len].split_at_mut(middle);
        let mut read_back = || file.read_exact_at(back, middle as u64);
        let (front_read, back_read) = std::thread::scope(|scope| {
            let helper = std::thread::Builder::new().spawn_scoped(scope, &mut read_back).ok();
            let front_read = file.read_exact_at(front, 0);
            (front_read, helper.map(|helper| helper.join().expect("reading does not panic")))
        });
        front_read?;
        back_read.unwrap_or_else(read_back)?;
    }
    Ok(Pages { map, len })
}
