//! A dialect of rings, whose slots can be rotated. `README.md` explains it piece by piece.

mod evaluation;
mod lowering;

pub use evaluation::EVALUATION;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Folded};
use tilir_pass::{Pass, PassContext, PassDef, PassResult, pass};

types! {
    static TYPES in "toy";

    /// Slots in a circle, of one bit each.
    Ring = "ring" { slots: u32 }
        .format("`<` $slots `>`")
        .verify(|ring, _| ensure_valid!(ring.storage().is_some(), "a ring has 8, 16 or 32 slots"))
        overrides {
            fn storage_type(&self) -> Option<TypeId> { self.storage() }
        };
}

impl Ring {
    /// The integer type with a bit for each slot.
    fn storage(&self) -> Option<TypeId> {
        match self.slots {
            8 => Some(TypeId::I8),
            16 => Some(TypeId::I16),
            32 => Some(TypeId::I32),
            _ => None,
        }
    }
}

ops! {
    static OPS in "toy";

    /// A `toy.rotate`.
    Rotate {
        operands { input: Ring::CONSTRAINT }
        results { result: Ring::CONSTRAINT = same(input) }
        attrs { steps: I32Attr }

        /// Moves every slot of a ring forward.
        ROTATE = "rotate"
            .format("$input `by` $steps attr-dict `:` type($input)")
            .traits(PURE)
            .with(&Fold(fold_full_turn));
    }
}

/// The toy dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS, lowering::OPS],
    type_tables: &[TYPES],
    attr_tables: &[lowering::ATTRS],
    ..Dialect::new("toy", "Rings whose slots can be rotated.")
};

impl Rotate<'_> {
    /// The number of slots of its ring.
    fn slots(self) -> i64 {
        self.input().ty().downcast::<Ring>().expect("the op is verified").slots.into()
    }
}

/// A whole number of turns changes nothing.
fn fold_full_turn<'a>(op: Op<'a>, _constants: &[Option<Attr<'a>>]) -> Option<Folded> {
    let rotate = Rotate(op);
    (rotate.steps() % rotate.slots() == 0).then(|| rotate.input().into())
}

pass! {
    /// Makes one rotation of two in a row.
    pub struct MergeRotations: "toy-merge-rotations" {}
}

impl Pass for MergeRotations {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let rotations: Vec<_> = cx.op().walk().filter(|op| op.is(&ROTATE)).map(Op::id).collect();
        for id in rotations {
            let outer = Rotate(cx.ir.op(id));
            let Some(inner) = outer.input().defined_as::<Rotate<'_>>() else { continue };
            let (input, steps) = (inner.input().id(), inner.steps() + outer.steps());
            // The shorter way round always fits 32 bits.
            let steps = (steps + outer.slots() / 2).rem_euclid(outer.slots()) - outer.slots() / 2;
            cx.ir.set_operand(id, Rotate::OPERANDS.input, input);
            cx.ir.set(id, Rotate::ATTRS.steps, steps);
            cx.count("merged rotations", 1);
        }
        Ok(())
    }
}

/// The passes of the toy dialect.
pub const PASSES: &[PassDef] = &[PassDef::of::<MergeRotations>(), PassDef::of::<lowering::Lower>()];
