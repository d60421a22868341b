//! The files of `--input`, and which array in a `.npz` file belongs to which argument.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use hashbrown::HashMap;
use tilir_ir::{Source, clip, joined};
use tilir_npy::{Archive, Array};
use tilir_tools::{Session, Stop};

use super::ports::{File, Port, is_number, split_name};

/// The input files that have been read. Each is read once, since it may be a pipe.
#[derive(Default)]
pub(super) struct Inputs(HashMap<String, Arc<Source>>);

impl Inputs {
    fn source(&mut self, path: &str, session: &mut Session) -> Result<&Source, Stop> {
        if !self.0.contains_key(path) {
            self.0.insert(path.into(), session.read(Path::new(path))?);
        }
        Ok(&self.0[path])
    }

    /// Whether a value of `--input` is a `.npz` file without the name of an argument.
    pub fn is_archive(&mut self, given: &str, session: &mut Session) -> bool {
        split_name(given).is_none()
            && !is_number(given)
            && self.source(given, session).is_ok_and(|source| Archive::is_one(source.bytes()))
    }

    fn names(&self, path: &str) -> Result<Vec<String>, Stop> {
        let names = Archive::open(self.0[path].bytes()).and_then(|archive| archive.names());
        names.map_err(|why| Stop::error(format_args!("cannot read '{path}' as a .npz file: {why}")))
    }

    /// Gives each argument that has no file yet the array of its name in one of `archives`.
    ///
    /// Other arrays, such as labels, may be there. But if an argument is left without a value, one of them may be
    /// misspelt, and a random value must not take its place.
    pub fn assign_archives(&self, ports: &mut [Port], archives: &[&String]) -> Result<(), Stop> {
        let mut arrays: HashMap<String, Vec<&str>> = HashMap::new();
        for path in archives {
            self.names(path)?
                .into_iter()
                .for_each(|name| arrays.entry(name).or_default().push(path));
        }
        for port in ports.iter_mut() {
            for part in 0..port.files.len() {
                let found: Vec<_> =
                    port.array_names(part).filter_map(|name| arrays.remove_entry(&name)).collect();
                match &found[..] {
                    [] => {}
                    _ if port.files[part].is_some() => {}
                    [(name, paths)] if paths.len() == 1 => {
                        port.files[part] =
                            Some(File { path: paths[0].into(), array: Some(name.clone()) })
                    }
                    _ => return Err(Stop::error(format_args!("{port} is given twice"))),
                }
            }
        }
        let mut unused: Vec<_> = arrays.into_keys().collect();
        unused.sort_unstable();
        match ports.iter().find(|port| !port.has_files()) {
            Some(port) if !unused.is_empty() => Err(Stop::error(format_args!(
                "{port} has no array of its name, and no argument is called: {}",
                clip(joined(&unused, ", "), 200)
            ))),
            _ => Ok(()),
        }
    }

    /// The array in one of a port's files. Of a `.npz` file that was given by name, that is the array of that name,
    /// or else the only one.
    pub fn array(
        &mut self,
        port: &Port,
        part: usize,
        session: &mut Session,
    ) -> Result<Array, Stop> {
        let file = port.files[part].as_ref().expect("the port has its files");
        let unreadable =
            |kind, why| Stop::error(format_args!("cannot read {file} as a .{kind} file: {why}"));
        let read = |bytes: Cow<'_, [u8]>| Array::read(&bytes).map_err(|why| unreadable("npy", why));
        let bytes = self.source(&file.path, session)?.bytes();
        if !Archive::is_one(bytes) {
            return read(bytes.into());
        }
        let name = match &file.array {
            Some(name) => name.clone(),
            None => {
                let names = self.names(&file.path)?;
                let own = port.array_names(part).find(|name| names.contains(name));
                own.or_else(|| (names.len() == 1).then(|| names[0].clone())).ok_or_else(|| {
                    let names = clip(joined(&names, ", "), 200);
                    Stop::error(format_args!("{file} has no array for {port}; it has: {names}"))
                })?
            }
        };
        let archive = Archive::open(self.0[&file.path].bytes());
        let archive = archive.map_err(|why| unreadable("npz", why))?;
        read(archive.array(&name).map_err(|why| unreadable("npz", why))?)
    }
}
