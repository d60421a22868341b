//! Bringing a tool's input into memory.

#[cfg(target_os = "linux")]
mod huge;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use tilir_ir::Source;

/// Below this size, plain reading is the quickest.
#[cfg(target_os = "linux")]
const LARGE_FILE: u64 = 512 << 10;

/// Reads a whole file. The result is a copy and not a map of it, so the file may change or be replaced afterwards.
pub fn read_file(path: &Path) -> io::Result<Arc<Source>> {
    read_file_with_threading(path, true)
}

/// As [`read_file`], which reads a large file on two threads; with `uses_threads` off, no thread is started.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn read_file_with_threading(path: &Path, uses_threads: bool) -> io::Result<Arc<Source>> {
    let (name, file) = (path.display().to_string(), File::open(path)?);
    #[cfg(target_os = "linux")]
    if file.metadata().map(|metadata| metadata.is_file() && metadata.len() >= LARGE_FILE)? {
        return Ok(Source::new(name, huge::read(&file, uses_threads)?));
    }
    read_stream(name, file)
}

/// Reads a stream to its end.
pub fn read_stream(name: String, mut stream: impl Read) -> io::Result<Arc<Source>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    Ok(Source::new(name, bytes))
}
