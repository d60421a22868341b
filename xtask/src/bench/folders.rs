//! The files that the workloads read. Each is made once, in a folder for its generator and size.

use std::fs::{self, File};
use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::inputs::generate;
use super::workloads::Workload;
use crate::{Result, random_array};

/// The generated text, in the syntax of LLVM 22.
const GENERATED: &str = "input.mlir";

/// A workload's input of one size.
pub struct Input<'a> {
    pub folder: PathBuf,
    workload: &'a Workload,
    opt: PathBuf,
}

impl<'a> Input<'a> {
    /// Generates the input under `root`, with the workload's arrays. `opt` is `tilir-opt`.
    pub fn new(root: &Path, opt: PathBuf, workload: &'a Workload, size: usize) -> Result<Self> {
        let folder = root.join(format!("{}-{size}", workload.generator_name.replace("::", "-")));
        if !folder.exists() {
            fs::create_dir(&folder)?;
            let file = File::create(folder.join(GENERATED))?;
            generate(workload.generator, size, &mut BufWriter::new(&file))?;
            // Otherwise the kernel would write it out while something is being timed.
            file.sync_all()?;
        }
        for (name, ty) in workload.arrays {
            fs::write(folder.join(name), random_array(ty))?;
        }
        Ok(Self { folder, workload, opt })
    }

    /// The name of the file that a tool reads, in the generation `syntax`.
    pub fn file(&self, syntax: &str) -> Result<String> {
        let preparation = self.workload.preparation;
        if preparation.is_empty() && (syntax == "llvm22" || !self.has_tosa()?) {
            return Ok(GENERATED.into());
        }
        self.converted(&[preparation, &[&format!("--syntax={syntax}")]].concat())
    }

    /// The name of what `tilir-opt` makes of the generated text with some flags.
    pub fn converted(&self, flags: &[&str]) -> Result<String> {
        let flags_text = flags.concat();
        let words: Vec<_> = flags_text
            .split(|it: char| !it.is_alphanumeric())
            .filter(|it| !it.is_empty())
            .collect();
        let name = words.join("-") + if flags.contains(&"--emit-tosa") { ".tosa" } else { ".mlir" };
        if !self.folder.join(&name).exists() {
            let mut opt = Command::new(&self.opt);
            let ended = opt
                .current_dir(&self.folder)
                .args([GENERATED, "-o", &name])
                .args(flags)
                .output()?;
            if !ended.status.success() {
                return Err(String::from_utf8_lossy(&ended.stderr)
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .into());
            }
            File::open(self.folder.join(&name))?.sync_all()?;
        }
        Ok(name)
    }

    /// Of the generated inputs, only TOSA is spelt differently from one generation to the next.
    fn has_tosa(&self) -> Result<bool> {
        let mut start = String::new();
        File::open(self.folder.join(GENERATED))?.take(1024).read_to_string(&mut start)?;
        Ok(start.contains("tosa."))
    }
}
