//! Which cores a kernel runs on.

use std::fmt;

use hashbrown::HashSet;
use tilir_ir::{Op, Result, SymbolTables, ensure, match_op};
use tilir_pto::ops::*;
use tilir_pto::{AccToVecMode, Arch, KernelKind};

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

/// The ops of `functions` and of all that they call.
pub(crate) fn reachable_ops<'a>(functions: &[Op<'a>], symbols: &SymbolTables) -> Vec<Op<'a>> {
    let (mut ops, mut seen, mut pending) = (
        Vec::new(),
        functions.iter().map(|function| function.id()).collect::<HashSet<_>>(),
        functions.to_vec(),
    );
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

/// The functions that make up the kernel of `function`: itself, and perhaps one for the other kind of core.
///
/// Some front ends write a kernel as a function for each kind, which the host launches together. The one with more
/// arguments comes first, and the other takes the first of them.
pub fn kernel_functions(function: Op<'_>) -> Result<Vec<Op<'_>>> {
    let root = function.ancestors().last().unwrap_or(function);
    let Some(kind) = kind_of(function).filter(|_| function.walk().any(talks_to_other_kind)) else {
        return Ok(vec![function]);
    };
    let is_peer = |op: &Op<'_>| {
        op.is(&tilir_func::FUNC)
            && kind_of(*op).is_some_and(|own| own != kind)
            && op.walk().any(talks_to_other_kind)
    };
    let mut peers: Vec<_> = root.walk().filter(is_peer).collect();
    if peers.len() > 1 {
        peers.retain(|&peer| imports_from(function, peer) || imports_from(peer, function));
        ensure!(
            function,
            peers.len() == 1,
            "needs a function for the other kind of core, but several would fit; call both from one function"
        );
    }
    let Some(&peer) = peers.first() else { return Ok(vec![function]) };
    let types = |function| tilir_func::Func(function).input_types();
    let [first, second] =
        if types(peer).len() > types(function).len() { [peer, function] } else { [function, peer] };
    if !types(first).starts_with(types(second)) {
        let error = function.error("has other arguments than the function for the other kind of core; call both from one function");
        return Err(error.with_note(peer.loc(), "that function is here"));
    }
    Ok(vec![first, second])
}

fn talks_to_other_kind(op: Op<'_>) -> bool {
    op.cast::<InitializePipe<'_>>().is_some()
        || QueueInit::of(op).is_some()
        || op.cast::<CoreFlag<'_>>().is_some()
        || op.is(&SET_INTRA_BLOCK)
        || op.is(&WAIT_INTRA_BLOCK)
}

fn imports_from(function: Op<'_>, peer: Op<'_>) -> bool {
    let name = peer.symbol_name().and_then(|name| name.as_str());
    function
        .walk()
        .filter_map(Op::cast)
        .any(|import: ImportReservedBuffer<'_>| import.peer_func().as_str() == name)
}

/// The kind of core that a section or a function is for.
pub(crate) fn kind_of(op: Op<'_>) -> Option<KernelKind> {
    match op.cast::<Section<'_>>() {
        Some(section) => Some(section.kind()),
        None => op.callable_body().and_then(|body| kernel_kind(body.ops().next()?)),
    }
}

/// Which vector cores a move from the accumulator writes to.
pub(crate) fn receivers_of(op: Op<'_>) -> AccToVecMode {
    let mode = match_op!(op, {
        it @ TMov | TExtract | TInsert => it.acc_to_vec_mode(),
        _ => None,
    });
    mode.unwrap_or(AccToVecMode::SingleModeVec0)
}

/// The cores of a launch whose kernel has these ops.
pub(crate) fn cores_for(ops: &[Op<'_>], blocks: usize, arch: Arch) -> Vec<Core> {
    let has = |kind| ops.iter().any(|&op| kind_of(op) == Some(kind));
    let (cube, vector) = (has(KernelKind::Cube), has(KernelKind::Vector));
    // On a5, only the first vector core takes part in a queue whose entries are not split, unless the kernel tells
    // the two apart.
    let moves_whole = |&op: &Op<'_>| entry_of(op).is_some() && split_of(op) == 0;
    let tells_apart = ops.iter().any(|&op| {
        op.is(&GET_SUBBLOCK_IDX)
            || op.is(&GET_SUBBLOCK_NUM)
            || receivers_of(op) != AccToVecMode::SingleModeVec0
    });
    let is_shared = cube && (!arch.is_a5() || tells_apart || !ops.iter().any(moves_whole));
    let vector_cores = if is_shared { VECTOR_CORES } else { 1 } * usize::from(vector);
    let mut kinds = Vec::from_iter(cube.then_some((Some(KernelKind::Cube), 0)));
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
