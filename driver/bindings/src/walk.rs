//! A walk whose visitor may edit the ops.

use tilir_ir::{Ir, Op, OpId};

/// Yields an op and all ops inside it, and borrows nothing between its steps. The children of an
/// op are those that it has when the walk enters it; erased ones are passed over.
#[derive(Debug)]
pub struct Walker {
    /// The worklist, as a stack.
    steps: Vec<Step>,
    is_pre_order: bool,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Reach(OpId),
    Enter(OpId),
    Leave(OpId),
}

impl Walker {
    /// A walk that yields each op before those inside it, or after them.
    pub fn new(root: OpId, is_pre_order: bool) -> Self {
        Self { steps: vec![Step::Reach(root)], is_pre_order }
    }

    /// The next op.
    pub fn next(&mut self, ir: &Ir) -> Option<OpId> {
        loop {
            match self.steps.pop()? {
                Step::Reach(op) | Step::Enter(op) | Step::Leave(op) if ir.op(op).is_erased() => {}
                Step::Reach(op) if self.is_pre_order => {
                    self.steps.push(Step::Enter(op));
                    return Some(op);
                }
                Step::Reach(op) => self.steps.extend([Step::Leave(op), Step::Enter(op)]),
                Step::Enter(op) => {
                    let first = self.steps.len();
                    self.steps.extend(ir.op(op).children().map(Op::id).map(Step::Reach));
                    self.steps[first..].reverse();
                }
                Step::Leave(op) => return Some(op),
            }
        }
    }

    /// In pre-order, leaves out the ops inside the one that was yielded last.
    pub fn skip_regions(&mut self) {
        self.steps.pop_if(|step| matches!(step, Step::Enter(_)));
    }
}
