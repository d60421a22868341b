//! `--dump`: a file for each tensor that a run computes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hashbrown::{HashMap, HashSet};
use tilir_files::replaced_file;
use tilir_ir::prelude::*;
use tilir_tools::Stop;
use tilir_tosa_eval::Tensor;

use super::layer_names::LayerNames;
use super::ports::{Port, parts};

/// The file that lists the others, in the order in which they were computed.
const INDEX: &str = "index.tsv";
/// A loop could otherwise fill the disk.
const MOST_FILES: usize = 100_000;
/// File systems allow 255 bytes, and suffixes need some of them.
const MOST_NAME_BYTES: usize = 160;

/// A folder that is being filled. No file that is there already is replaced.
pub(super) struct Dump<'a> {
    folder: PathBuf,
    index: File,
    names: LayerNames<'a>,
    /// How often each stem has been tried. They are in lower case, since a file system may ignore case.
    tries: HashMap<String, usize>,
    /// The files of `--output`, which are written later.
    reserved: HashSet<PathBuf>,
    files: usize,
    error: Option<Stop>,
}

impl<'a> Dump<'a> {
    pub fn create(folder: &Path, module: Op<'a>, outputs: &[Port]) -> Result<Self, Stop> {
        let path = folder.join(INDEX);
        fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        let outputs = outputs.iter().flat_map(Port::files);
        let reserved: HashSet<_> = outputs.filter_map(|it| replaced_file(Path::new(it))).collect();
        if path.exists() || replaced_file(&path).is_some_and(|path| reserved.contains(&path)) {
            return Err(Stop::error(format_args!(
                "'{}' would be lost; remove the earlier dump, or name another folder",
                path.display()
            )));
        }
        let index = File::create_new(&path).and_then(|mut index| {
            index.write_all(b"file\tname\top\ttype\tlocation\n").map(|()| index)
        });
        Ok(Self {
            folder: folder.into(),
            index: index.map_err(|error| cannot_write(&path, &error))?,
            names: LayerNames::new(module),
            tries: HashMap::new(),
            reserved,
            files: 0,
            error: None,
        })
    }

    pub fn add_argument(&mut self, port: &Port, tensor: &Tensor) {
        self.add(port.name(), [port.name(), "argument", ""], tensor);
    }

    pub fn add_result(&mut self, value: Value<'_>, tensor: &Tensor) {
        let (op, name) = (value.defining_op().expect("it is a result"), self.names.name(value));
        let stem = self.names.stem(value);
        let place = op.loc().place(op.ctx()).map(|place| place.to_string()).unwrap_or_default();
        self.add(&stem, [&name, op.name(), &place], tensor);
    }

    /// The first error, after which nothing more was written.
    pub fn finish(mut self) -> Result<(), Stop> {
        self.error.take().map_or(Ok(()), Err)
    }

    fn add(&mut self, stem: &str, [name, op, place]: [&str; 3], tensor: &Tensor) {
        let has_failed = self.error.is_some();
        let mut write = || -> io::Result<()> {
            let parts = parts(tensor).map_err(|why| io::Error::other(format!("'{name}' {why}")))?;
            for (part, suffix) in parts.iter().zip(["", ".scales"]) {
                let (file_name, mut file) = self.new_file(&(safe_stem(stem) + suffix))?;
                tilir_npy::write(part, &mut file)?;
                let [name, place] = [name, place].map(|text| text.replace(char::is_control, " "));
                let line = format!("{file_name}\t{name}\t{op}\t{part}\t{place}\n");
                self.index.write_all(line.as_bytes())?;
            }
            Ok(())
        };
        if let Some(Err(error)) = (!has_failed).then(&mut write) {
            self.error = Some(cannot_write(&self.folder, &error));
        }
    }

    /// Makes `STEM.npy`, or else `STEM.2.npy` and so on.
    fn new_file(&mut self, stem: &str) -> io::Result<(String, File)> {
        self.files += 1;
        if self.files > MOST_FILES {
            return Err(io::Error::other(format!("a dump has at most {MOST_FILES} files")));
        }
        loop {
            let tries = self.tries.entry(stem.to_lowercase()).or_default();
            *tries += 1;
            let name =
                if *tries == 1 { format!("{stem}.npy") } else { format!("{stem}.{tries}.npy") };
            let path = self.folder.join(&name);
            if replaced_file(&path).is_some_and(|path| self.reserved.contains(&path)) {
                continue;
            }
            match File::create_new(path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => return Ok((name, file?)),
            }
        }
    }
}

impl Drop for Dump<'_> {
    /// An index of nothing would only stand in the way of the next try.
    fn drop(&mut self) {
        if self.files == 0 {
            _ = fs::remove_file(self.folder.join(INDEX));
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Stop {
    Stop::error(format_args!("cannot write the dump '{}': {error}", path.display()))
}

/// A name that is one plain file on any system, and that a shell need not quote.
fn safe_stem(name: &str) -> String {
    let keep = |char: char| if char.is_alphanumeric() || "._-".contains(char) { char } else { '_' };
    let mut stem: String = name.chars().map(keep).collect();
    stem.truncate(stem.floor_char_boundary(MOST_NAME_BYTES));
    let first = stem.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_windows_device = matches!(
        first.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    if first.is_empty() || first.starts_with('-') || is_windows_device {
        stem.insert(0, '_');
    }
    stem
}
