//! Finds which kind of core runs each op of a kernel that does not say.

use tilir_func::Func;
use tilir_ir::{AttrClass, BlockId, Builder, Ir, Op, OpId, Position, Result, ensure};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::ops::{self, End, Flag, KERNEL_KIND, Section};
use tilir_pto::{AddressSpace, KernelKind, Pipe, pipe_of, space_of};

use super::{before, modules};

pass! {
    /// Assigns tile ops to cube or vector cores, where no section or kernel kind does.
    ///
    /// If all functions of a module use one kind of core, the module gets that `pto.kernel_kind`.
    /// Otherwise each function that uses one kind gets it, and in the others each run of tile ops
    /// goes into a section.
    pub struct InferSections: "pto-normalize-uncovered-tile-sections" {}
}

impl Pass for InferSections {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let lacks_kind = |op: Op<'_>| op.attr(KERNEL_KIND).is_none();
        for module in modules(cx.op()) {
            let is_defined = |op: &Op<'_>| op.is(&tilir_func::FUNC) && !Func(*op).is_declaration();
            let functions = cx.ir.op(module).children().filter(is_defined);
            if !lacks_kind(cx.ir.op(module)) || !functions.clone().any(lacks_kind) {
                continue;
            }
            let kinds: Vec<_> =
                functions.map(|op| (op.id(), CoreUsage::of(op).only_kind())).collect();
            if let Some(kind) =
                kinds[0].1.filter(|&kind| kinds.iter().all(|own| own.1 == Some(kind)))
            {
                set_kind(cx.ir, module, kind);
                continue;
            }
            for (function, kind) in kinds {
                match kind {
                    _ if !lacks_kind(cx.ir.op(function)) => {}
                    Some(kind) => set_kind(cx.ir, function, kind),
                    None => wrap_runs(cx.ir, function)?,
                }
            }
        }
        Ok(())
    }
}

fn set_kind(ir: &mut Ir, op: OpId, kind: KernelKind) {
    ir.set_attr(op, KERNEL_KIND, KernelKind::encode(ir.ctx(), kind));
}

/// The kinds of core that an op and those inside it need, outside of sections.
#[derive(Clone, Copy, Default)]
struct CoreUsage {
    cube: bool,
    vector: bool,
    has_section: bool,
}

impl CoreUsage {
    fn of(root: Op<'_>) -> Self {
        let (mut usage, mut walk) = (Self::default(), root.walk());
        while let Some(op) = walk.next() {
            if op.cast::<Section<'_>>().is_some() {
                usage.has_section = true;
                walk.skip_regions();
            }
            let kind = kind_of(op);
            usage.cube |= kind == Some(KernelKind::Cube);
            usage.vector |= kind == Some(KernelKind::Vector);
        }
        usage
    }

    fn only_kind(self) -> Option<KernelKind> {
        (self.cube != self.vector && !self.has_section).then_some(if self.cube {
            KernelKind::Cube
        } else {
            KernelKind::Vector
        })
    }
}

/// The only kind of core that has a pipe.
fn owner_of(pipe: Pipe) -> Option<KernelKind> {
    match pipe {
        Pipe::M | Pipe::Mte1 | Pipe::Fix => Some(KernelKind::Cube),
        Pipe::V | Pipe::Mte3 => Some(KernelKind::Vector),
        _ => None,
    }
}

fn kind_of(op: Op<'_>) -> Option<KernelKind> {
    if let Some(end) = op.interface::<End>() {
        return Some(end.core);
    }
    if let Some(flag) = op.cast::<Flag<'_>>() {
        // Both ends of a flag get one answer, since one end alone would hang its core.
        return owner_of(flag.src_pipe()).or(owner_of(flag.dst_pipe()));
    }
    let Some(pipe) = pipe_of(op) else {
        return owner_of(ops::core_flag_of(op)?.0);
    };
    let uses = |test: fn(AddressSpace) -> bool| op.operands().filter_map(space_of).any(test);
    use AddressSpace::{Acc, Bias, Left, Mat, Right, Scaling, Vec};
    if uses(|space| matches!(space, Left | Right | Acc | Bias | Scaling)) {
        Some(KernelKind::Cube)
    } else if uses(|space| space == Vec) {
        Some(KernelKind::Vector)
    } else if uses(|space| space == Mat) {
        Some(KernelKind::Cube)
    } else {
        owner_of(pipe)
    }
}

/// Puts each run of ops for one kind of core into a section.
fn wrap_runs(ir: &mut Ir, function: OpId) -> Result {
    let Some(body) = Func(ir.op(function)).body().single_block() else { return Ok(()) };
    let mut kinds = Vec::new();
    for op in body.ops() {
        let usage = CoreUsage::of(op);
        let kind = usage.only_kind();
        ensure!(
            op,
            kind.is_some() || !usage.cube && !usage.vector,
            "holds work for more than one core or section; put each part in a pto.section.cube or a pto.section.vector"
        );
        ensure!(
            op,
            kind.is_none() || op.is_unused(),
            "runs on one kind of core, but its result is used in a kernel for both; put it and its users in a section"
        );
        kinds.push((op.id(), kind));
    }
    for run in kinds.chunk_by(|a, b| a.1 == b.1) {
        let (first, Some(kind)) = run[0] else { continue };
        let block = create_section(&mut before(ir, first), kind);
        for &(op, _) in run {
            ir.detach(op);
            ir.insert(op, Position::End(block));
        }
    }
    Ok(())
}

/// Makes an empty section for one kind of core, and returns its block.
pub(crate) fn create_section(builder: &mut Builder<'_>, kind: KernelKind) -> BlockId {
    let body = builder.ir.create_region();
    let block = builder.ir.add_block(body, &[], builder.loc);
    builder.create(match kind {
        KernelKind::Cube => ops::SECTION_CUBE::build(body),
        KernelKind::Vector => ops::SECTION_VECTOR::build(body),
    });
    block
}
