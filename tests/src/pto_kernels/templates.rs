//! The ops that random kernels are made of: the valid case of each op, with its operands left open.

use std::sync::OnceLock;

use regex_lite::{Captures, Regex};

/// Moves that connect the buffers of a cube core, which the valid cases lack.
const CUBE_MOVES: &str = "
  func.func @load(%arg0: !pto.partition_tensor_view<32x64xf16>, %arg1: !pto.tile_buf<mat, 32x64xf16, blayout=col_major, slayout=row_major>) {
    pto.tload ins(%arg0 : !pto.partition_tensor_view<32x64xf16>) outs(%arg1 : !pto.tile_buf<mat, 32x64xf16, blayout=col_major, slayout=row_major>)
    return
  }
  func.func @right(%arg0: !pto.tile_buf<mat, 64x16xf16, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<right, 64x16xf16, slayout=col_major>) {
    pto.tmov ins(%arg0 : !pto.tile_buf<mat, 64x16xf16, blayout=col_major, slayout=row_major>) outs(%arg1 : !pto.tile_buf<right, 64x16xf16, slayout=col_major>)
    return
  }
  func.func @store(%arg0: !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>, %arg1: !pto.partition_tensor_view<32x16xf32>) {
    pto.tstore ins(%arg0 : !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>) outs(%arg1 : !pto.partition_tensor_view<32x16xf32>)
    return
  }
";

/// Some ops, whose open operands are `%arg0`, `%arg1` and so on.
#[derive(Clone)]
pub struct Template {
    pub parameters: Vec<String>,
    pub body: String,
}

impl Template {
    /// The ops with the given operands. `suffix` makes the names of their results unique.
    pub fn instantiate(&self, operands: &[String], suffix: usize) -> String {
        static NAME: OnceLock<Regex> = OnceLock::new();
        let name = NAME.get_or_init(|| Regex::new(r"%(?:arg(\d+)|(\w+))").unwrap());
        let replacement = |name: &Captures<'_>| match name.get(1) {
            Some(index) => operands[index.as_str().parse::<usize>().unwrap()].clone(),
            None => format!("%local{suffix}_{}", &name[2]),
        };
        name.replace_all(&self.body, replacement).into_owned()
    }

    pub fn is_for_cube(&self) -> bool {
        self.parameters.iter().any(|ty| ty.contains("tile_buf<") && !ty.contains("tile_buf<vec"))
    }
}

/// The templates of each family of ops on tiles.
pub fn families() -> &'static [Vec<Template>] {
    static FAMILIES: OnceLock<Vec<Vec<Template>>> = OnceLock::new();
    FAMILIES.get_or_init(|| {
        let files = ["ops-elementwise", "ops-rows", "ops-movement", "ops-matmul", "ops-comm"];
        let cases = crate::pto::cases(&files);
        cases.iter().map(String::as_str).chain([CUBE_MOVES]).map(templates_in).collect()
    })
}

fn templates_in(text: &str) -> Vec<Template> {
    let functions = text.split("func.func @").skip(1).filter_map(|function| {
        let (head, rest) = function.split_once('\n')?;
        let signature = head.split_once('(')?.1.rsplit_once(')')?.0;
        let parameters = signature
            .split("%arg")
            .skip(1)
            .map(|parameter| Some(parameter.split_once(": ")?.1.trim_end_matches(", ").to_owned()));
        let body = rest.split_once("    return")?.0.to_owned();
        Some(Template { parameters: parameters.collect::<Option<_>>()?, body })
    });
    functions.filter(|template| template.body.contains("tile_buf<")).collect()
}
