//! Timing processes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Result;

/// A peer whose first run takes longer than this is left out. Some would take hours.
const LONGEST_RUN: Duration = Duration::from_secs(20);
/// What a first run may take, on top of twice the time of the peer to beat.
const TIME_TO_WARM_UP: Duration = Duration::from_millis(50);
/// A series goes on for this long, up to this many runs.
const SHORTEST_SERIES: Duration = Duration::from_millis(600);
const MOST_RUNS: usize = 15;

/// A command line, which runs in the folder of the inputs and writes the file or folder `output` there.
pub struct Invocation {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub output: &'static str,
    /// The status with which it must end.
    pub status: i32,
    /// Whether it takes the [`Method`] as its last arguments, times itself, and prints the seconds.
    pub times_itself: bool,
}

/// How a command is timed.
#[derive(Clone, Copy)]
pub struct Method {
    /// How many runs count, at least.
    pub runs: usize,
    /// Whether processor time counts, and not wall time.
    pub counts_processor_time: bool,
    /// Whether the peak memory must be right, which makes each start a little slower.
    pub measures_memory: bool,
}

/// The cost of one run.
#[derive(Clone, Copy)]
pub struct Cost {
    /// The time that counts.
    pub time: Duration,
    wall_time: Duration,
    pub peak_bytes: u64,
}

impl Invocation {
    fn command(&self, folder: &Path) -> Command {
        let output = folder.join(self.output);
        _ = fs::remove_file(&output).or_else(|_| fs::remove_dir_all(&output));
        let mut command = Command::new(&self.program);
        command.args(&self.args).current_dir(folder);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// The median time and the highest peak of some runs in a row.
    ///
    /// They follow one that does not count. A virtual machine gives idle memory back to its host, and whichever process
    /// touches that next may pay more for it than for its own work.
    pub fn measure(&self, folder: &Path, method: Method) -> Result<Cost> {
        if self.times_itself {
            return self.run(folder, method);
        }
        self.run(folder, method)?;
        self.series(self.run(folder, method)?, folder, method)
    }

    /// Sums up `first` and the runs after it. A quick command runs more often, so that one stall cannot slow most runs.
    fn series(&self, first: Cost, folder: &Path, method: Method) -> Result<Cost> {
        let (start, mut costs) = (Instant::now(), vec![first]);
        while costs.len() < method.runs
            || costs.len() < MOST_RUNS && start.elapsed() < SHORTEST_SERIES
        {
            costs.push(self.run(folder, method)?);
        }
        Ok(Cost::summary(costs))
    }

    /// Like [`measure`](Self::measure) for a peer, but gives up once that has failed or is clearly slower than `best`.
    pub fn challenge(&self, folder: &Path, method: Method, best: Option<Cost>) -> Option<Cost> {
        let limit = best.map_or(LONGEST_RUN, |best| 2 * best.wall_time + TIME_TO_WARM_UP);
        let cost = if self.times_itself {
            self.run(folder, method).ok()?
        } else {
            self.ends_within(limit, folder).ok().filter(|&it| it)?;
            let is_close = |cost: &Cost| best.is_none_or(|best| cost.time < best.time.mul_f64(1.2));
            let first = self.run(folder, method).ok().filter(is_close)?;
            self.series(first, folder, method).ok()?
        };
        best.is_none_or(|best| cost.time < best.time).then_some(cost)
    }

    /// Whether it ends as it should within `limit`; otherwise it is stopped.
    fn ends_within(&self, limit: Duration, folder: &Path) -> io::Result<bool> {
        let (deadline, mut child) = (Instant::now() + limit, self.command(folder).spawn()?);
        while child.try_wait()?.is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill()?;
        Ok(child.wait()?.code() == Some(self.status))
    }

    fn run(&self, folder: &Path, method: Method) -> Result<Cost> {
        let mut command = self.command(folder);
        if method.measures_memory {
            start_by_fork(&mut command);
        }
        if self.times_itself {
            let clock = if method.counts_processor_time { "processor" } else { "wall" };
            command.args([&method.runs.to_string(), clock]).stdout(Stdio::piped());
        }
        let (start, mut child) = (Instant::now(), command.spawn()?);
        let printed = child.stdout.take().map(io::read_to_string).transpose()?;
        let (ended, wall_time) = (child.wait4()?, start.elapsed());
        if ended.status.code() != Some(self.status) {
            return Err(format!("{} ended with {}", self.name(), ended.status).into());
        }
        let time = match printed {
            Some(seconds) => Duration::try_from_secs_f64(seconds.trim().parse()?)?,
            None if method.counts_processor_time => ended.rusage.utime + ended.rusage.stime,
            None => wall_time,
        };
        Ok(Cost { time, wall_time, peak_bytes: ended.rusage.maxrss })
    }

    pub fn name(&self) -> std::ffi::os_str::Display<'_> {
        self.program.file_name().unwrap_or_default().display()
    }

    /// The words of the command, quoted for a shell.
    pub fn line(&self) -> Result<String> {
        let args = self.args.iter().map(OsString::as_os_str);
        let words: Vec<_> = std::iter::once(self.program.as_os_str())
            .chain(args)
            .map(|it| it.to_string_lossy())
            .collect();
        Ok(shlex::try_join(words.iter().map(|word| &**word))?)
    }
}

impl Cost {
    /// The median time and the highest peak.
    fn summary(mut costs: Vec<Cost>) -> Cost {
        costs.sort_by_key(|cost| cost.time);
        let peak_bytes = costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or(0);
        Cost { peak_bytes, ..costs[costs.len() / 2] }
    }
}

/// Starts a command by `fork`. Otherwise it begins in this program's memory, all of which counts in its peak.
#[allow(unsafe_code, reason = "a hook is the only way to ask for `fork`")]
fn start_by_fork(command: &mut Command) {
    // SAFETY: the hook does nothing.
    #[cfg(unix)]
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || Ok(()));
    }
}

/// Compares in small pieces, since the peak memory of a child counts the heap of its parent.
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
