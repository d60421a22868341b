//! Bringing a tool's input into memory.

#[cfg(target_os = "linux")]
mod huge;
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "maps and leases have no safe interface")]
mod leased;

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
    load(path, false)
}

/// Like [`read_file`], but a large file is copied only once someone wants to change it. That takes a thread, which a
/// forked child would lack, so this is for a tool's own process.
pub(crate) fn map_file(path: &Path) -> io::Result<Arc<Source>> {
    load(path, true)
}

#[cfg_attr(not(target_os = "linux"), allow(unused_variables, reason = "only Linux has leases"))]
fn load(path: &Path, may_map: bool) -> io::Result<Arc<Source>> {
    let (name, file) = (path.display().to_string(), File::open(path)?);
    #[cfg(target_os = "linux")]
    if file.metadata().map(|metadata| metadata.is_file() && metadata.len() >= LARGE_FILE)? {
        if may_map && let Ok(map) = leased::Map::new(&file, &name) {
            return Ok(Source::new(name, map));
        }
        return Ok(Source::new(name, huge::read(&file)?));
    }
    read_stream(name, file)
}

pub(crate) fn read_stream(name: String, mut stream: impl Read) -> io::Result<Arc<Source>> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    Ok(Source::new(name, bytes))
}
