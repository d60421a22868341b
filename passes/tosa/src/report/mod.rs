//! What a model costs: `--tosa-report`.

mod cost;

use std::fmt::Write;

use serde_json::json;
use tilir_ir::prelude::*;
use tilir_ir::{ValueNames, clip};
use tilir_pass::{Pass, PassContext, PassResult, pass};

use self::cost::{Cost, FunctionCost, Layer, ModuleCost};

pass! {
    /// Prints the multiply-accumulates, weight bytes and peak live memory of each layer and function, to standard error.
    ///
    /// The counts assume that constants are folded and that the other ops run as written. A dynamic dimension counts
    /// as 1, a loop as one iteration, and a conditional as its more expensive branch.
    pub struct Report: "tosa-report" {
        /// Print a JSON object.
        json: bool = false,
    }
}

impl Pass for Report {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (module, names) = (ModuleCost::of(cx.op()), ValueNames::around(cx.op()));
        let report = if self.json {
            format!("{:#}\n", to_json(&module, &names))
        } else {
            table(&module, &names)
        };
        cx.print(report);
        Ok(())
    }
}

fn function_name(function: Op<'_>) -> &str {
    function.symbol_name().and_then(Attr::as_str).unwrap_or_default()
}

/// The name of an op's first result.
fn layer_name(op: Op<'_>, names: &ValueNames<'_>) -> Option<String> {
    op.results().next().map(|result| names.shown(result))
}

fn to_json(module: &ModuleCost<'_>, names: &ValueNames<'_>) -> serde_json::Value {
    let with_cost = |cost: Cost, memory: &str, mut object: serde_json::Value| {
        object["macs"] = cost.macs.into();
        object["weight_bytes"] = cost.weight_bytes.into();
        object[memory] = cost.live_bytes.into();
        object["exact"] = (!cost.is_estimate).into();
        object
    };
    let layer = |&Layer { op, depth, cost }: &Layer<'_>| {
        let types: Vec<_> = op.results().types().map(|ty| ty.to_string()).collect();
        let location = op.loc().place(op.ctx()).map(|place| place.to_string());
        let layer = json!({
            "name": layer_name(op, names), "op": op.name(), "types": types, "location": location, "depth": depth
        });
        with_cost(cost, "live_bytes", layer)
    };
    let function = |function: &FunctionCost<'_>| {
        let layers: Vec<_> = function.layers.iter().map(layer).collect();
        let object = json!({"name": function_name(function.op), "layers": layers});
        with_cost(function.total, "peak_live_bytes", object)
    };
    let functions: Vec<_> = module.functions.iter().map(function).collect();
    with_cost(module.total, "peak_live_bytes", json!({"functions": functions}))
}

/// The cells of a line: three of text, then three numbers.
type Row = [String; 6];

fn table(module: &ModuleCost<'_>, names: &ValueNames<'_>) -> String {
    let mut sections: Vec<Vec<Row>> =
        module.functions.iter().map(|it| function_rows(it, names)).collect();
    if module.functions.len() != 1 {
        sections
            .push(vec![row(["all functions".into(), String::new(), String::new()], module.total)]);
    }
    let width = |column: usize| {
        sections.iter().flatten().map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let widths: [usize; 6] = std::array::from_fn(width);
    let line = |row: &Row| {
        let cell = |(column, (text, width)): (usize, (&String, usize))| match column {
            ..3 => format!("{text:<width$}"),
            _ => format!("{text:>width$}"),
        };
        row.iter().zip(widths).enumerate().map(cell).collect::<Vec<_>>().join("  ") + "\n"
    };
    let sections: Vec<String> =
        sections.iter().map(|rows| rows.iter().map(line).collect()).collect();
    let mut table = sections.join("\n");
    if module.total.is_estimate {
        _ = writeln!(
            table,
            "~ is an estimate: an open extent counts as 1, a loop once, and a choice as its costlier branch. \
             --tosa-input-shape fixes extents."
        );
    }
    table
}

fn function_rows(function: &FunctionCost<'_>, names: &ValueNames<'_>) -> Vec<Row> {
    // Deeper layers are not indented further, so that the table stays narrow.
    const MOST_INDENTS: usize = 8;
    let shown = |name: &str| clip(name.escape_debug(), 48);
    let title = format!("@{}", shown(function_name(function.op)));
    let header = [&title, "op", "result", "MACs", "weight bytes", "live bytes"].map(String::from);
    let layers = function.layers.iter().map(|&Layer { op, depth, cost }| {
        let name = "  ".repeat(depth.min(MOST_INDENTS))
            + &shown(&layer_name(op, names).unwrap_or_default());
        let result = op.results().types().next().map(|ty| {
            let extent =
                |&extent: &i64| if extent == DYNAMIC { "?x".into() } else { format!("{extent}x") };
            let extents: String = ty.shape().unwrap_or_default().iter().map(extent).collect();
            clip(format_args!("{extents}{}", ty.storage_element()), 40)
        });
        row([name, op.name().into(), result.unwrap_or_default()], cost)
    });
    let total = row(["total, and peak".into(), String::new(), String::new()], function.total);
    [header].into_iter().chain(layers).chain([total]).collect()
}

fn row([name, op, result]: [String; 3], cost: Cost) -> Row {
    let estimated = |count| {
        format!("{}{}", if cost.is_estimate && count > 0 { "~" } else { "" }, grouped(count))
    };
    [name, op, result, estimated(cost.macs), grouped(cost.weight_bytes), estimated(cost.live_bytes)]
}

/// A number with commas between its thousands.
fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
