//! The reports of `--mlir-timing` and `--mlir-pass-statistics`.

use std::fmt::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::schedule::{Instance, Schedule, Step};

/// What one pass of a pipeline has cost and counted, over all its runs and threads.
#[derive(Default)]
pub(crate) struct PassMetrics {
    nanoseconds: AtomicU64,
    verifier_nanoseconds: AtomicU64,
    counts: Mutex<Vec<(&'static str, u64)>>,
}

impl PassMetrics {
    pub fn add_time(&self, running: Duration, verifying: Duration) {
        self.nanoseconds.fetch_add(running.as_nanos() as u64, Ordering::Relaxed);
        self.verifier_nanoseconds.fetch_add(verifying.as_nanos() as u64, Ordering::Relaxed);
    }

    pub fn count(&self, name: &'static str, amount: u64) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        match counts.binary_search_by_key(&name, |&(name, _)| name) {
            Ok(index) => counts[index].1 += amount,
            Err(index) => counts.insert(index, (name, amount)),
        }
    }

    fn counts(&self) -> Vec<(&'static str, u64)> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// How a report lists the passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// As the pipeline nests them.
    #[default]
    Tree,
    /// Flat, with all instances of a pass added up.
    List,
}

/// The time of one stage of a run. For work on several threads it is the sum over the threads.
#[derive(Clone, Debug)]
pub struct Timing {
    /// What the stage is called.
    pub name: String,
    /// Its time, with that of its parts.
    pub time: Duration,
    /// The stages within it.
    pub parts: Vec<Timing>,
}

impl Timing {
    /// A stage without parts.
    pub fn new(name: impl Into<String>, time: Duration) -> Self {
        Timing { name: name.into(), time, parts: Vec::new() }
    }

    pub(crate) fn of_steps(schedule: &Schedule) -> Vec<Timing> {
        let read =
            |nanoseconds: &AtomicU64| Duration::from_nanos(nanoseconds.load(Ordering::Relaxed));
        let mut stages = Vec::new();
        for step in &schedule.steps {
            match step {
                Step::Pass(Instance { def, metrics, .. }) => {
                    stages.push(Timing::new(def.name, read(&metrics.nanoseconds)));
                    let verifying = read(&metrics.verifier_nanoseconds);
                    stages
                        .extend((!verifying.is_zero()).then(|| Timing::new("(verify)", verifying)));
                }
                Step::Nested(nested) => {
                    let parts = Self::of_steps(nested);
                    let time = parts.iter().map(|part| part.time).sum();
                    stages.push(Timing { name: pipeline_name(nested), time, parts });
                }
            }
        }
        stages
    }

    /// The table of this stage's parts, each with its share of the whole.
    pub fn table(&self, layout: Layout) -> String {
        let mut rows = Vec::new();
        self.collect_rows(layout, 0, &mut rows);
        if layout == Layout::List {
            rows.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        }
        let accounted: Duration = self.parts.iter().map(|part| part.time).sum();
        rows.extend([
            ("Rest".into(), self.time.saturating_sub(accounted)),
            ("Total".into(), self.time),
        ]);
        let mut table = heading("Execution time report");
        let total = self.time.as_secs_f64();
        _ = writeln!(
            table,
            "  Total Execution Time: {total:.4} seconds\n\n  ----Wall Time----  ----Name----"
        );
        for (name, time) in rows {
            _ = writeln!(
                table,
                "  {:8.4} ({:5.1}%)  {name}",
                time.as_secs_f64(),
                100.0 * time.as_secs_f64() / total
            );
        }
        table
    }

    fn collect_rows(&self, layout: Layout, indent: usize, rows: &mut Vec<(String, Duration)>) {
        for part in &self.parts {
            match (layout, rows.iter_mut().find(|(name, _)| *name == part.name)) {
                (Layout::Tree, _) => rows.push((format!("{:indent$}{}", "", part.name), part.time)),
                (Layout::List, Some((_, time))) => *time += part.time,
                (Layout::List, None) => rows.push((part.name.clone(), part.time)),
            }
            part.collect_rows(layout, indent + 2, rows);
        }
    }
}

pub(crate) fn statistics(schedule: &Schedule, layout: Layout) -> String {
    let mut report = heading("Pass statistics report");
    _ = match layout {
        Layout::Tree => write_tree(schedule, 0, &mut report),
        Layout::List => {
            let mut passes = schedule.passes();
            passes.sort_by_key(|pass| pass.def.name);
            passes.chunk_by(|a, b| a.def.name == b.def.name).try_for_each(|mentions| {
                let sum = PassMetrics::default();
                mentions
                    .iter()
                    .flat_map(|pass| pass.metrics.counts())
                    .for_each(|(name, amount)| sum.count(name, amount));
                write_counts(mentions[0].def.name, &sum, 0, &mut report)
            })
        }
    };
    report + "\n"
}

fn write_tree(schedule: &Schedule, indent: usize, out: &mut String) -> fmt::Result {
    schedule.steps.iter().try_for_each(|step| match step {
        Step::Pass(pass) => write_counts(pass.def.name, &pass.metrics, indent, out),
        Step::Nested(nested) => {
            writeln!(out, "{:indent$}{}", "", pipeline_name(nested))?;
            write_tree(nested, indent + 2, out)
        }
    })
}

fn write_counts(pass: &str, metrics: &PassMetrics, indent: usize, out: &mut String) -> fmt::Result {
    writeln!(out, "{:indent$}{pass}", "")?;
    metrics
        .counts()
        .iter()
        .try_for_each(|(name, amount)| writeln!(out, "{:indent$}  (S) {amount} {name}", ""))
}

fn pipeline_name(schedule: &Schedule) -> String {
    format!("'{}' Pipeline", schedule.anchor)
}

fn heading(title: &str) -> String {
    let rule = format!("==={:-<73}===\n", "");
    format!("{rule}{}\n{rule}", format!("{:^80}", format!("... {title} ...")).trim_end())
}
