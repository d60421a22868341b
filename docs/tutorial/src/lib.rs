//! A dialect of rings, whose slots can be rotated. `README.md` explains it piece by piece.

use tilir_ir::DialectType;
use tilir_ir::decl::TypeConstraint;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Folded};
use tilir_pass::{Pass, PassContext, PassDef, PassResult, pass};

/// `!toy.ring<8>`
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Ring {
    /// The number of slots, which is not zero.
    pub slots: u32,
}

impl DialectType for Ring {
    fn dialect(&self) -> &'static str {
        "toy"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!("ring<{}>", self.slots));
    }
}

fn parse_type(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<TypeId>> {
    if mnemonic != "ring" {
        return Ok(None);
    }
    let loc = p.loc();
    match p.enclosed("<", ">", Parser::integer)? {
        0 => Err(Diagnostic::error(loc, "a ring has no slots, but needs at least one")),
        slots => Ok(Some(p.ctx().dialect_type(Ring { slots }))),
    }
}

const RING: TypeConstraint = TypeConstraint::new("a ring", |ty| ty.downcast::<Ring>().is_some());

ops! {
    static OPS in "toy";

    /// A `toy.rotate`.
    Rotate {
        operands { input: RING }
        results { result: RING = same(input) }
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
    op_tables: &[OPS],
    parse_type: Some(parse_type),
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
            let steps = cx.ir.ctx().int_attr(TypeId::I32, steps);
            cx.ir.set_operand(id, 0, input);
            cx.ir.set_attr(id, "steps", steps);
            cx.count("merged rotations", 1);
        }
        Ok(())
    }
}

/// The passes of the toy dialect.
pub const PASSES: &[PassDef] = &[PassDef::of::<MergeRotations>()];
