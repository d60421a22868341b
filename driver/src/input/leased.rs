//! A map of a file that stays as it was, whatever happens to the file.
//!
//! A plain map shows later writes, and kills the process if the file shrinks. This one is held under a lease
//! (`fcntl(2)`): the kernel makes anyone who wants to change the file wait, and tells a thread of ours, which puts a
//! copy in the place of the map and then lets them go on.

use std::fs::{File, Metadata};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::thread::JoinHandleExt;
use std::sync::{Arc, Weak, mpsc};
use std::thread::JoinHandle;

use libc::c_int;
use memmap2::{Mmap, MmapMut};

/// The signal by which the kernel asks for a lease back.
const RECALL: c_int = libc::SIGIO;
/// From `<linux/fcntl.h>`; the `libc` crate lacks them.
const F_SETOWN_EX: c_int = 15;
const F_OWNER_TID: c_int = 0;

pub struct Map {
    bytes: Arc<Mmap>,
    /// Declared last, so that it finds the bytes gone when it is told to end.
    _keeper: Keeper,
}

impl AsRef<[u8]> for Map {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Map {
    /// Fails where there is no lease to be had: the file is another user's, is open for writing, or is remote.
    pub fn new(file: &File, name: &str) -> io::Result<Self> {
        let (file, name) = (file.try_clone()?, name.to_owned());
        let (sender, receiver) = mpsc::sync_channel(1);
        let keeper = Keeper(Some(std::thread::Builder::new().spawn(move || {
            if let Err(error) = keep(&file, sender) {
                eprintln!("error: cannot read '{name}': {error}");
                std::process::exit(1);
            }
        })?));
        Ok(Map { bytes: receiver.recv().map_err(io::Error::other)??, _keeper: keeper })
    }
}

/// The thread that holds the lease.
struct Keeper(Option<JoinHandle<()>>);

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            // SAFETY: the thread has not been joined, so its id is valid. It blocked the signal before it answered.
            unsafe { libc::pthread_kill(thread.as_pthread_t(), RECALL) };
            _ = thread.join();
        }
    }
}

/// Sends a map of the file, and guards it. An error means that the bytes can no longer be trusted.
fn keep(file: &File, sender: mpsc::SyncSender<io::Result<Arc<Mmap>>>) -> io::Result<()> {
    let recall = Recall::block();
    let mut held = (Weak::new(), None);
    let mapped = Lease::take(file).and_then(|lease| {
        // SAFETY: nobody can change the file while we hold the lease, and the map is replaced before we give it up.
        let bytes = Arc::new(unsafe { Mmap::map(file) }?);
        held = (Arc::downgrade(&bytes), Some(lease));
        Ok(bytes)
    });
    _ = sender.send(mapped);
    let (bytes, Some(lease)) = held else { return Ok(()) };
    recall.wait();
    bytes.upgrade().map_or(Ok(()), |bytes| lease.check().and_then(|()| replace_with_copy(&bytes)))
}

/// Proof that this thread blocks [`RECALL`], which would otherwise end the process.
struct Recall(libc::sigset_t);

impl Recall {
    fn block() -> Self {
        let mut signals = MaybeUninit::uninit();
        // SAFETY: `sigemptyset` initializes the set, and the mask of no other thread changes.
        unsafe {
            libc::sigemptyset(signals.as_mut_ptr());
            libc::sigaddset(signals.as_mut_ptr(), RECALL);
            libc::pthread_sigmask(libc::SIG_BLOCK, signals.as_ptr(), std::ptr::null_mut());
            Self(signals.assume_init())
        }
    }

    fn wait(&self) {
        // SAFETY: both pointers are to live values.
        unsafe { libc::sigwait(&self.0, &mut 0) };
    }
}

struct Lease<'a> {
    file: &'a File,
    at_start: Metadata,
}

impl<'a> Lease<'a> {
    /// The calling thread, and no other, will get the [`RECALL`].
    fn take(file: &'a File) -> io::Result<Self> {
        let descriptor = file.as_raw_fd();
        // SAFETY: the descriptor is open, and `owner` is laid out as a `struct f_owner_ex`.
        let is_granted = unsafe {
            let owner: [c_int; 2] = [F_OWNER_TID, libc::syscall(libc::SYS_gettid) as c_int];
            libc::fcntl(descriptor, F_SETOWN_EX, owner.as_ptr()) == 0
                && libc::fcntl(descriptor, libc::F_SETLEASE, libc::F_RDLCK) == 0
        };
        if is_granted {
            Ok(Self { file, at_start: file.metadata()? })
        } else {
            Err(io::Error::last_os_error())
        }
    }

    /// The kernel waits only so long, 45 seconds by default, which a suspended process can outlast.
    fn check(&self) -> io::Result<()> {
        let version = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        if version(&self.file.metadata()?) == version(&self.at_start) {
            return Ok(());
        }
        Err(io::Error::other("it changed while it was in use"))
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        // SAFETY: the descriptor is open.
        unsafe { libc::fcntl(self.file.as_raw_fd(), libc::F_SETLEASE, libc::F_UNLCK) };
    }
}

fn replace_with_copy(map: &Mmap) -> io::Result<()> {
    let mut copy = MmapMut::map_anon(map.len())?;
    copy.copy_from_slice(map);
    let (flags, len) = (libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED, map.len());
    // SAFETY: in one step the pages of `map` give way to others with the same bytes, so readers see no change.
    if unsafe { libc::mremap(copy.as_mut_ptr().cast(), len, len, flags, map.as_ptr()) }
        == libc::MAP_FAILED
    {
        return Err(io::Error::last_os_error());
    }
    // Its pages are now those of `map`, which frees them.
    std::mem::forget(copy);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_of(content: &[u8]) -> tempfile::TempPath {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        std::fs::write(&path, content).unwrap();
        path
    }

    #[test]
    fn the_bytes_outlast_a_change_to_the_file() {
        let content: Vec<u8> = (0..200_000u32).flat_map(u32::to_le_bytes).collect();
        let path = file_of(&content);
        let source = crate::input::map_file(&path).unwrap();
        std::fs::write(&path, "short").unwrap();
        assert!(source.bytes() == content);
    }

    #[test]
    fn a_file_that_is_open_for_writing_is_not_mapped() {
        let path = file_of(b"module {}");
        let _writer = File::options().append(true).open(&path).unwrap();
        assert!(Map::new(&File::open(&path).unwrap(), "input").is_err());
    }
}
