//! The index dialect: arithmetic on `index` values, whose width is that of the target.
//!
//! The interpreter computes in 64 bits. An op is folded only where 32 bits would give the same.

mod eval;
mod simplify;

use tilir_arith::{self as arith, CmpIPredicate, MakesPoisonIf};
use tilir_ir::interfaces::Inlining;
use tilir_ir::patterns;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Materialize};

pub use crate::eval::EVALUATION;
use crate::simplify::{compare_difference, merge_constants};

/// The index dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[BINARY_OPS, OPS],
    enums: &[IndexCmpPredicate::def()],
    interfaces: &[&Materialize(materialize), &Inlining::ALWAYS],
    ..Dialect::new("index", "Arithmetic on index values, whose width is that of the target.")
};

enum_attr! {
    /// What `index.cmp` tests.
    IndexCmpPredicate: Spaced("index.cmp_predicate") {
        Eq = 0 "eq",
        Ne = 1 "ne",
        Slt = 2 "slt",
        Sle = 3 "sle",
        Sgt = 4 "sgt",
        Sge = 5 "sge",
        Ult = 6 "ult",
        Ule = 7 "ule",
        Ugt = 8 "ugt",
        Uge = 9 "uge",
    }
}

impl From<IndexCmpPredicate> for CmpIPredicate {
    fn from(predicate: IndexCmpPredicate) -> Self {
        Self::from_bits(predicate.bits()).expect("both list the same cases")
    }
}

/// The interface that names the op of arith that computes the same at any one width.
#[derive(Clone, Copy, Debug)]
struct Like(&'static OpDef);

const INTEGER_OR_INDEX: TypeConstraint =
    TypeConstraint::new("an integer or index", |ty| ty.is_integer() || ty.is_index());
const COMMUTATIVE: &[Trait] = &[Trait::Commutative, Trait::Speculatable];
const SHIFT: MakesPoisonIf = MakesPoisonIf(|op| {
    let count = BinaryOp(op).rhs().constant().and_then(Attr::as_i64);
    count.is_none_or(|count| !(0..32).contains(&count))
});

ops! {
    static BINARY_OPS in "index";

    /// An op that computes an index from two.
    BinaryOp {
        operands { lhs: INDEX, rhs: INDEX }
        results { result: INDEX = same(lhs) }
        all {
            .format("$lhs `,` $rhs attr-dict")
            .traits(&[Trait::NoMemoryEffect])
            .with(&Fold(simplify::fold_binary))
        }

        /// Adds.
        ADD = "add".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::ADDI));
        /// Multiplies.
        MUL = "mul".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::MULI));
        /// The bits that are set in both operands.
        AND = "and".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::ANDI));
        /// The bits that are set in either operand.
        OR = "or".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::ORI));
        /// The bits that are set in exactly one operand.
        XOR = "xor".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::XORI));
        /// The larger signed index.
        MAXS = "maxs".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::MAXSI));
        /// The larger unsigned index.
        MAXU = "maxu".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::MAXUI));
        /// The smaller signed index.
        MINS = "mins".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::MINSI));
        /// The smaller unsigned index.
        MINU = "minu".traits(COMMUTATIVE).with(&patterns![merge_constants]).with(&Like(&arith::MINUI));
        /// Subtracts.
        SUB = "sub".traits(PURE).with(&Like(&arith::SUBI));
        /// Divides as signed, toward zero. Division by zero is undefined behaviour.
        DIVS = "divs".with(&Like(&arith::DIVSI));
        /// Divides as unsigned, toward zero. Division by zero is undefined behaviour.
        DIVU = "divu".with(&Like(&arith::DIVUI));
        /// Divides as signed, rounding up. Division by zero is undefined behaviour.
        CEILDIVS = "ceildivs".with(&Like(&arith::CEILDIVSI));
        /// Divides as unsigned, rounding up. Division by zero is undefined behaviour.
        CEILDIVU = "ceildivu".with(&Like(&arith::CEILDIVUI));
        /// Divides as signed, rounding down. Division by zero is undefined behaviour.
        FLOORDIVS = "floordivs".with(&Like(&arith::FLOORDIVSI));
        /// The signed remainder. Division by zero is undefined behaviour.
        REMS = "rems".with(&Like(&arith::REMSI));
        /// The unsigned remainder. Division by zero is undefined behaviour.
        REMU = "remu".with(&Like(&arith::REMUI));
        /// Shifts left. A count of the width or more gives poison.
        SHL = "shl".traits(PURE).with(&SHIFT).with(&Like(&arith::SHLI));
        /// Shifts right, filling with the sign. A count of the width or more gives poison.
        SHRS = "shrs".traits(PURE).with(&SHIFT).with(&Like(&arith::SHRSI));
        /// Shifts right, filling with zeros. A count of the width or more gives poison.
        SHRU = "shru".traits(PURE).with(&SHIFT).with(&Like(&arith::SHRUI));
    }
}

ops! {
    static OPS in "index";

    /// An `index.cmp`.
    CmpOp {
        operands { lhs: INDEX, rhs: INDEX }
        results { result: I1 }
        attrs { pred: IndexCmpPredicate }

        /// Compares indices.
        CMP = "cmp"
            .format("$pred `(` $lhs `,` $rhs `)` attr-dict")
            .traits(PURE)
            .with(&Fold(simplify::fold_comparison))
            .with(&patterns![compare_difference]);
    }

    /// A cast between `index` and an integer type.
    CastOp {
        operands { input: INTEGER_OR_INDEX }
        results { output: INTEGER_OR_INDEX }
        all {
            .format("$input attr-dict `:` type($input) `to` type($output)")
            .traits(PURE)
            .with(&Fold(simplify::fold_cast))
            .verify(verify_cast)
        }

        /// Truncates, or extends with the sign.
        CASTS = "casts";
        /// Truncates, or extends with zeros.
        CASTU = "castu";
    }

    /// An `index.sizeof`.
    SizeOfOp {
        results { result: INDEX }

        /// The number of bits in an index.
        SIZEOF = "sizeof".format("attr-dict").traits(PURE);
    }

    /// An `index.constant`.
    ConstantOp {
        results { result: INDEX }
        attrs { value: IndexAttr }

        /// An index.
        CONSTANT = "constant"
            .format("attr-dict $value")
            .traits(PURE)
            .traits(&[Trait::Constant])
            .name_results(|op, names| {
                names.set(op.only_result(), format_args!("idx{}", ConstantOp(op).value()))
            });
    }

    /// An `index.bool.constant`.
    BoolConstantOp {
        results { result: I1 }
        attrs { value: BoolAttr }

        /// The result of a comparison that is known.
        BOOL_CONSTANT = "bool.constant"
            .format("attr-dict $value")
            .traits(PURE)
            .traits(&[Trait::Constant])
            .name_results(|op, names| names.set(op.only_result(), BoolConstantOp(op).value()));
    }
}

fn verify_cast(op: Op<'_>) -> Result {
    let (from, to) = (CastOp(op).input().ty(), CastOp(op).output().ty());
    let is_valid = from.is_index() != to.is_index();
    ensure!(op, is_valid, "casts '{from}' to '{to}', but exactly one must be 'index'");
    Ok(())
}

fn materialize(ctx: &Context, value: AttrId, ty: TypeId, loc: Loc) -> Option<OpState> {
    let value = ctx.attr(value);
    let state = match value.ty().filter(|&own| own == ty)?.id() {
        TypeId::INDEX => CONSTANT::build(ctx, value.as_i64()?),
        TypeId::I1 => BOOL_CONSTANT::build(ctx, value.as_bool()?),
        _ => return None,
    };
    Some(state.results(&[ty]).or_at(loc))
}
