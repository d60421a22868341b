//! Which cores a kernel runs on.

use std::fmt;

use hashbrown::HashSet;
use tilir_ir::{Op, SymbolTables};
use tilir_pto::KernelKind;
use tilir_pto::ops::{Section, kernel_kind};

/// How many vector cores go with one cube core.
pub(crate) const VECTOR_CORES: usize = 2;

/// One core of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Core {
    /// Its block.
    pub block: usize,
    /// Its kind. A kernel that names no kind runs on one core that can do everything.
    pub kind: Option<KernelKind>,
    /// Which of its block's vector cores it is.
    pub subblock: usize,
    /// Whether its block has a cube core and vector cores.
    pub is_mixed: bool,
}

impl fmt::Display for Core {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Some(KernelKind::Cube) => write!(f, "the cube core of block {}", self.block),
            Some(_) if self.is_mixed => {
                write!(f, "vector core {} of block {}", self.subblock, self.block)
            }
            _ => write!(f, "block {}", self.block),
        }
    }
}

/// The ops of `function` and of all that it calls.
pub(crate) fn reachable_ops<'a>(function: Op<'a>, symbols: &SymbolTables) -> Vec<Op<'a>> {
    let (mut ops, mut seen, mut pending) =
        (Vec::new(), HashSet::<_>::from([function.id()]), vec![function]);
    while let Some(function) = pending.pop() {
        for op in function.walk() {
            let callee = op
                .cast::<tilir_func::Call<'_>>()
                .and_then(|_| symbols.resolve(op, op.slot(tilir_func::Call::ATTRS.callee.slot)?));
            pending.extend(callee.filter(|callee| seen.insert(callee.id())));
            ops.push(op);
        }
    }
    ops
}

/// The cores of a launch whose kernel has these ops.
pub(crate) fn cores_for(ops: &[Op<'_>], blocks: usize) -> Vec<Core> {
    let kind_of = |op: &Op<'_>| match op.cast::<Section<'_>>() {
        Some(section) => Some(section.kind()),
        None => op.callable_body().and_then(|body| kernel_kind(body.ops().next()?)),
    };
    let has = |kind| ops.iter().filter_map(kind_of).any(|own| own == kind);
    let (cube, vector) = (has(KernelKind::Cube), has(KernelKind::Vector));
    let mut kinds = Vec::from_iter(cube.then_some((Some(KernelKind::Cube), 0)));
    let vector_cores = if cube { VECTOR_CORES } else { 1 } * usize::from(vector);
    kinds.extend((0..vector_cores).map(|subblock| (Some(KernelKind::Vector), subblock)));
    if kinds.is_empty() {
        kinds.push((None, 0));
    }
    let of_block = |block| {
        kinds.iter().map(move |&(kind, subblock)| Core {
            block,
            kind,
            subblock,
            is_mixed: cube && vector,
        })
    };
    (0..blocks).flat_map(of_block).collect()
}
