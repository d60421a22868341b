//! Timing whole processes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

/// A command line, which runs in the folder of the inputs and writes the file `output` there.
pub struct Invocation {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub output: &'static str,
}

/// The cost of one run.
#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    pub peak_bytes: u64,
}

impl Invocation {
    fn command(&self, folder: &Path) -> Command {
        _ = fs::remove_file(folder.join(self.output));
        let mut command = Command::new(&self.program);
        command.args(&self.args).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Whether it ends with `status` within `limit`; otherwise it is stopped. Some peers would take hours.
    pub fn ends_within(&self, limit: Duration, folder: &Path, status: i32) -> io::Result<bool> {
        let (deadline, mut child) = (Instant::now() + limit, self.command(folder).spawn()?);
        while child.try_wait()?.is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill()?;
        Ok(child.wait()?.code() == Some(status))
    }

    /// Runs it once. It is an error if it does not end with `status`.
    pub fn measure(&self, folder: &Path, status: i32) -> crate::Result<Cost> {
        let mut command = self.command(folder);
        let start = Instant::now();
        let ended = command.spawn()?.wait4()?;
        let time = start.elapsed();
        if ended.status.code() != Some(status) {
            return Err(format!("{} ended with {}", self.name(), ended.status).into());
        }
        Ok(Cost { time, peak_bytes: ended.rusage.maxrss })
    }

    pub fn name(&self) -> std::ffi::os_str::Display<'_> {
        self.program.file_name().unwrap_or_default().display()
    }
}

impl Cost {
    /// The median time and the highest peak.
    pub fn summary(mut costs: Vec<Cost>) -> Cost {
        costs.sort_by_key(|cost| cost.time);
        let peak_bytes = costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or(0);
        Cost { peak_bytes, ..costs[costs.len() / 2] }
    }
}

/// Compares in small pieces, since the peak memory of a child counts that of its parent.
pub fn same_content(a: &Path, b: &Path) -> io::Result<bool> {
    let mut files = [BufReader::new(File::open(a)?), BufReader::new(File::open(b)?)];
    loop {
        let mut pieces = [Vec::new(), Vec::new()];
        for (file, piece) in files.iter_mut().zip(&mut pieces) {
            file.take(1 << 16).read_to_end(piece)?;
        }
        if pieces[0] != pieces[1] || pieces[0].is_empty() {
            return Ok(pieces[0] == pieces[1]);
        }
    }
}
