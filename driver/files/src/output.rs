//! Writing a tool's output so that a run that fails, or is stopped, leaves the old file as it was.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;
/// From this size on, it pays to [`reserve`] the space for a write.
const LARGE_WRITE: usize = 1 << 20;

/// Where a tool writes its result.
///
/// A regular file gets its new content in one step, at [`commit`](Self::commit); dropping the `Output` instead leaves
/// it untouched. It keeps its mode, and a symbolic link to it stays a link. Devices and pipes are written directly.
/// Writes are not buffered, so make them large.
pub struct Output {
    file: File,
    temp: Option<TempFile>,
}

/// A temporary file that replaces `target` once it is complete.
struct TempFile {
    target: PathBuf,
    /// `None` while it has no name, so that nothing is left of it however the process ends.
    name: Option<TempPath>,
    /// Whether there is no old file. Only then is space reserved, since ext4 puts a file that replaces another on
    /// the disk first unless it has its space already.
    is_new: bool,
}

impl Output {
    /// Standard output, without the line buffer of [`io::stdout`], which would scan all that is written.
    pub fn standard() -> io::Result<Self> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let handle =
            std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        Ok(Output { file: handle.into(), temp: None })
    }

    /// Prepares to write the file at `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        // This changes nothing, and fails where the old file may not be written.
        let old = match OpenOptions::new().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        match (old, follow_links(path)?) {
            (Some((metadata, _)), Some(target)) if metadata.is_file() => {
                Self::replacing(target, Some(&metadata))
            }
            (Some((_, file)), _) => Ok(Output { file, temp: None }),
            (None, Some(target)) => Self::replacing(target, None),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn replacing(target: PathBuf, old: Option<&Metadata>) -> io::Result<Self> {
        let folder = folder_of(&target);
        let (file, name) = match nameless::create(folder) {
            Some(file) => (file, None),
            None => {
                let (file, name) =
                    temp_names().make_in(folder, |path| File::create_new(path))?.into_parts();
                (file, Some(name))
            }
        };
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only a privileged user may give a file away; anyone may keep a group of theirs.
                fchown(&file, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&file, None, Some(old.gid())))
                    .ok();
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Output { file, temp: Some(TempFile { target, name, is_new: old.is_none() }) })
    }

    /// Whether a person would see the bytes, so that binary output should be refused.
    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Puts what was written in the place of the old file.
    pub fn commit(self) -> io::Result<()> {
        let Some(TempFile { target, name, .. }) = self.temp else { return Ok(()) };
        let name = match name {
            Some(name) => name,
            None => match nameless::link(&self.file, &target) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => temp_names()
                    .make_in(folder_of(&target), |path| nameless::link(&self.file, path))?
                    .into_temp_path(),
                linked => return linked,
            },
        };
        name.persist(target).map_err(|failure| failure.error)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() >= LARGE_WRITE && self.temp.as_ref().is_some_and(|temp| temp.is_new) {
            // Only a hint: the write reports a full disk.
            _ = reserve(&self.file, bytes.len());
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Reserves space for the next `len` bytes on ext4, which otherwise accounts for each block alone. That is a fifth of
/// the time of writing weights. Other file systems gain nothing, or stop compressing.
#[cfg(target_os = "linux")]
fn reserve(mut file: &File, len: usize) -> io::Result<()> {
    use rustix::fs::{FallocateFlags, FsWord, fallocate, fstatfs};
    const EXT4: FsWord = 0xEF53;
    if fstatfs(file)?.f_type == EXT4 {
        let offset = io::Seek::stream_position(&mut file)?;
        fallocate(file, FallocateFlags::KEEP_SIZE, offset, len as u64)?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: usize) -> io::Result<()> {
    Ok(())
}

/// The canonical path of the file that writing to `path` replaces or makes; `None` for a stream or a device.
pub fn replaced_file(path: &Path) -> Option<PathBuf> {
    let target = follow_links(path).ok()?.filter(|_| path != crate::STANDARD_STREAM)?;
    let file = folder_of(&target).canonicalize().ok()?.join(target.file_name()?);
    (file.is_file() || !file.exists()).then_some(file)
}

fn temp_names() -> tempfile::Builder<'static, 'static> {
    let mut names = tempfile::Builder::new();
    names.prefix(".tilir-");
    names
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path that `path` leads to, which need not exist; `None` for the name of an open descriptor, such as
/// `/dev/stdout`, whose file belongs to whoever opened it.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(destination) = fs::read_link(&path) else { return Ok(Some(path)) };
        let folder = folder_of(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        path = folder.join(destination);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Files that get a name only when they are complete.
#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// `None` where the file system has no such files, or there is no `/proc` to name them through.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        Path::new(&descriptor_path(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor_path(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
