//! The README's picture: the simulator's traces of one kernel, without and with pipelining.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use driver::{Run, Tool};
use serde_json::Value;

use crate::{Result, repository};

const KERNEL: &str = "tests/programs/scale.pto";
const FLAGS: [&str; 2] = ["--enable-insert-sync", "--enable-pipelining"];

/// Each pipe, with what it does in this kernel and its colour.
const PIPES: [(&str, &str, &str); 3] =
    [("MTE2", "load", "#3987e5"), ("V", "multiply", "#d9822b"), ("MTE3", "store", "#1f9e74")];

/// A grey that can be read on both white and black, since the picture has no background.
const TEXT_COLOUR: &str = "#737d88";

const WIDTH: usize = 720;
const LABEL_WIDTH: usize = 92;
const ROW_HEIGHT: usize = 22;
/// A title, the pipes and a gap.
const PANEL_HEIGHT: usize = (PIPES.len() + 1) * ROW_HEIGHT + 12;

/// One execution of an op.
struct Work {
    pipe: String,
    start: u64,
    end: u64,
}

pub fn path() -> PathBuf {
    repository().join("docs/timeline.svg")
}

pub fn picture() -> Result<String> {
    let runs = FLAGS.into_iter().map(simulate).collect::<Result<Vec<_>>>()?;
    let cycles = |run: &[Work]| run.iter().map(|work| work.end).max().unwrap_or(0);
    let longest = runs.iter().map(|run| cycles(run)).max().unwrap_or(0);
    let pixels = |cycles: u64| (cycles * (WIDTH - LABEL_WIDTH) as u64) as f64 / longest as f64;

    let height = runs.len() * PANEL_HEIGHT;
    let mut svg = format!(
        "<!-- Made by `cargo xtask docs` from the traces of {KERNEL}. -->\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"{TEXT_COLOUR}\">\n"
    );
    for (panel, (flag, run)) in FLAGS.iter().zip(&runs).enumerate() {
        let top = panel * PANEL_HEIGHT;
        let title = format!("{flag}: {} cycles, estimated", cycles(run));
        writeln!(svg, r#"<text y="{}" font-weight="bold">{title}</text>"#, top + 15)?;
        for (row, (pipe, job, colour)) in (1..).zip(PIPES) {
            let y = top + row * ROW_HEIGHT;
            writeln!(svg, r#"<text y="{}">{pipe} {job}</text>"#, y + 14)?;
            write!(svg, r#"<path fill="{colour}" d=""#)?;
            for work in run.iter().filter(|work| work.pipe == pipe) {
                // A pixel is left free, so that neighbours can be told apart.
                let width = pixels(work.end - work.start) - 1.0;
                let x = LABEL_WIDTH as f64 + pixels(work.start);
                write!(svg, "M{x:.1} {y}h{width:.1}v{}h-{width:.1}z", ROW_HEIGHT - 4)?;
            }
            writeln!(svg, r#""/>"#)?;
        }
    }
    Ok(svg + "</svg>\n")
}

/// The work in the trace of `tilir-run` with a flag.
fn simulate(flag: &str) -> Result<Vec<Work>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("trace.json");
    let args = ["-", flag, "--random-inputs=1", &format!("--trace={}", file.display())];
    let run = Run.capture(&args, &fs::read(repository().join(KERNEL))?);
    if !run.succeeded {
        return Err(run.stderr.into());
    }
    let trace: Value = serde_json::from_slice(&fs::read(file)?)?;
    Ok(work_in(&trace).ok_or("the trace lacks a field")?)
}

fn work_in(trace: &Value) -> Option<Vec<Work>> {
    let events = trace["traceEvents"].as_array()?;
    let work = |event: &Value| {
        let names_track = |it: &&Value| it["name"] == "thread_name" && it["tid"] == event["tid"];
        let pipe = events.iter().find(names_track)?["args"]["name"].as_str()?.into();
        let start = event["ts"].as_u64()?;
        Some(Work { pipe, start, end: start + event["dur"].as_u64()? })
    };
    events.iter().filter(|event| event["cat"] == "work").map(work).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_current() {
        let is_current = fs::read_to_string(path()).ok() == Some(picture().unwrap());
        assert!(is_current, "run `cargo xtask docs`: docs/timeline.svg is stale");
    }
}
