//! `print-op-stats`.

use std::fmt::Write;

use hashbrown::HashMap;
use tilir_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Prints how many ops of each kind there are, to standard error.
    pub struct PrintOpStats: "print-op-stats" {
        /// Print a JSON object.
        json: bool = false,
    }
}

impl Pass for PrintOpStats {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let mut counts = HashMap::<&str, usize>::new();
        cx.op().walk().for_each(|op| *counts.entry(op.name()).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable();
        let report = if self.json { json(&counts) } else { table(&counts) };
        cx.print(report);
        Ok(())
    }
}

fn json(counts: &[(&str, usize)]) -> String {
    let entries: Vec<_> = counts
        .iter()
        .map(|&(name, count)| format!("  {} : {count}", serde_json::Value::from(name)))
        .collect();
    format!("{{\n{}\n}}\n", entries.join(",\n"))
}

/// One op a line, with the dots of the names under each other.
fn table(counts: &[(&str, usize)]) -> String {
    let split = |name: &str| name.find('.').map_or(0, |dot| dot + 1);
    let dialect_width = counts.iter().map(|&(name, _)| split(name)).max().unwrap_or(0) + 2;
    let op_width = counts.iter().map(|&(name, _)| name.len() - split(name)).max().unwrap_or(0);
    let mut table = String::from("Operations encountered:\n-----------------------\n");
    let padding = |text: &str, width: usize| " ".repeat(width - text.len());
    for &(name, count) in counts {
        let (dialect, op) = name.split_at(split(name));
        _ = writeln!(
            table,
            "{}{name}{} , {count}",
            padding(dialect, dialect_width),
            padding(op, op_width)
        );
    }
    table
}
