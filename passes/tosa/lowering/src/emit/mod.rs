//! What patterns build with. A [`Lowering`] reads one TOSA op and writes the ops that replace it.

mod convert;
mod extents;
mod narrow_floats;
mod scalars;
mod structured;
mod tensors;

use hashbrown::HashMap;
use tilir_ir::ValueIds;
use tilir_ir::conversion::ConversionRewriter;
use tilir_ir::decl::OperandIndex;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::constant_home;
use tilir_tosa::types::shape_length;
use tilir_tosa::{NanMode, Opcode, Role};

pub(crate) use self::extents::{Extent, Extents};
pub(crate) use self::scalars::Extremum;
use crate::Options;
use crate::element::Element;

/// The highest rank that is lowered. The specification's largest level allows 32.
const MOST_AXES: usize = 64;

/// A lowered tensor or scalar, with what its bits mean.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Data {
    pub value: ValueId,
    pub element: Element,
}

impl Data {
    /// Another value of the same kind.
    pub fn with(self, value: ValueId) -> Self {
        Self { value, ..self }
    }

    pub fn with_sign(self, is_unsigned: bool) -> Self {
        Self { element: self.element.with_sign(is_unsigned), ..self }
    }
}

/// What the patterns of one conversion share.
#[derive(Default)]
pub(crate) struct Shared {
    pub options: Options,
    /// The symbols as they were before the conversion.
    pub symbols: SymbolTables,
    /// The function that stands for a custom operator, by the module, its name and its signature.
    pub declarations: HashMap<(OpId, String, TypeId), AttrId>,
    /// Each constant is made once, at the start of its function.
    constants: HashMap<(BlockId, AttrId), ValueId>,
    last_constant: HashMap<BlockId, OpId>,
    /// The extents that tensors of dynamic shape were made with. Those that are one value are known
    /// to be equal, and need no broadcast.
    extents: HashMap<ValueId, Extents>,
    /// For other tensors, the `tensor.dim` of an axis that a block has so far.
    measured: HashMap<(ValueId, usize, BlockId), ValueId>,
}

/// The lowering of one op.
pub(crate) struct Lowering<'a, 'r> {
    pub rw: &'a mut ConversionRewriter<'r>,
    pub ctx: &'a Context,
    pub shared: &'a mut Shared,
    op: OpId,
    loc: Loc,
    position: Position,
    constant_home: BlockId,
}

impl<'a, 'r> Lowering<'a, 'r> {
    /// Refuses an op that no pattern could lower, so that patterns may rely on ranks and elements.
    pub fn new(
        rw: &'a mut ConversionRewriter<'r>,
        ctx: &'a Context,
        shared: &'a mut Shared,
        id: OpId,
    ) -> Result<Self> {
        use Opcode::*;
        let op = rw.op(id);
        let takes_any_tensor = matches!(
            Opcode::of(op),
            None | Some(
                CondIf | WhileLoop | Yield | Custom | Identity | VariableRead | VariableWrite
            )
        );
        for ty in op.operands().types().chain(op.results().types()).filter(|_| !takes_any_tensor) {
            ensure!(
                op,
                !ty.is_tensor() || ty.rank().is_some_and(|rank| rank <= MOST_AXES),
                "has '{ty}', but needs a known rank of at most {MOST_AXES}; see --tosa-infer-shapes"
            );
            let is_known = Element::of(ty).is_some() || shape_length(ty).is_some();
            ensure!(op, is_known, "has '{ty}', whose elements cannot be lowered");
        }
        tilir_tosa::shapes::check_exact(op)?;
        let block = op.block().ok_or_else(|| op.error("is in no block"))?;
        let (loc, constant_home) = (op.loc(), constant_home(block).id());
        Ok(Self { rw, ctx, shared, op: id, loc, position: Position::Before(id), constant_home })
    }
}

/// Reading the op, which keeps its TOSA types until the conversion ends.
impl Lowering<'_, '_> {
    pub fn op(&self) -> Op<'_> {
        self.rw.op(self.op)
    }

    pub fn opcode(&self) -> Opcode {
        Opcode::of(self.op()).expect("only the patterns of TOSA's ops ask")
    }

    pub fn axis(&self) -> usize {
        tilir_tosa::axis(self.op()).unwrap_or_default() as usize
    }

    pub fn extremum(&self, largest: bool) -> Extremum {
        Extremum { largest, ignores_nan: tilir_tosa::nan_mode(self.op()) == NanMode::Ignore }
    }

    /// The lowered form of an operand that is no shape.
    pub fn operand(&self, operand: impl OperandIndex) -> Data {
        let written = self.op().operand(operand.position_in(self.op()));
        let element = Element::of(written.ty()).expect("`new` checked the elements");
        Data { value: self.rw.converted(written), element }
    }

    pub fn input(&self) -> Data {
        self.operand(Role::Input)
    }

    /// The lowered operands that have a role.
    pub fn operands(&self, role: Role) -> smallvec::SmallVec<[Data; 3]> {
        self.opcode().positions(self.op(), role).map(|position| self.operand(position)).collect()
    }

    /// The elements of the first result.
    pub fn element(&self) -> Element {
        Element::of(self.op().result(0).ty()).expect("`new` checked the elements")
    }

    /// Refuses what the verifier lets through but has no meaning, such as the logarithm of an integer.
    pub fn require(&self, is_defined: bool) -> Result {
        ensure!(
            self.op(),
            is_defined,
            "is not defined on these element types; --tosa-validate lists those that it takes"
        );
        Ok(())
    }

    pub fn type_of(&self, value: ValueId) -> TypeId {
        self.rw.value(value).type_id()
    }
}

/// Writing ops.
impl Lowering<'_, '_> {
    pub fn create(&mut self, state: OpState) -> OpId {
        self.build(|b| b.create(state))
    }

    /// Makes an op and returns its first result.
    pub fn value(&mut self, state: OpState) -> ValueId {
        self.build(|b| b.create_value(state))
    }

    /// Lends a builder at the current position.
    pub fn build<T>(&mut self, build: impl FnOnce(&mut Builder<'_>) -> T) -> T {
        build(&mut self.rw.ir_mut().builder(self.position, self.loc))
    }

    /// Makes a region of one block. What `fill` writes goes there.
    pub fn region(
        &mut self,
        argument_types: &[TypeId],
        fill: impl FnOnce(&mut Self, &[ValueId]),
    ) -> RegionId {
        let region = self.rw.ir_mut().create_region();
        let block = self.rw.ir_mut().add_block(region, argument_types, self.loc);
        let outside = std::mem::replace(&mut self.position, Position::End(block));
        fill(self, &self.rw.block(block).arguments().ids());
        self.position = outside;
        region
    }

    /// Moves the ops of one of the op's regions to the current position, with `arguments` for its own.
    pub fn inline_region(&mut self, index: usize, arguments: &[ValueId]) {
        if let Some(block) = self.op().region(index).entry().map(Block::id) {
            self.rw.inline_block(block, self.position, arguments);
        }
    }

    /// The `arith.constant` of a number.
    pub fn constant(&mut self, number: AttrId) -> ValueId {
        let (home, shared) = (self.constant_home, &mut *self.shared);
        *shared.constants.entry((home, number)).or_insert_with(|| {
            let last = shared.last_constant.get(&home);
            let position = last.map_or(Position::Start(home), |&last| Position::After(last));
            let state = tilir_arith::CONSTANT::build(self.ctx, self.ctx.attr(number));
            let op = self.rw.ir_mut().build(position, state.or_at(self.loc));
            shared.last_constant.insert(home, op);
            self.rw.op(op).result(0).id()
        })
    }

    /// Replaces the op. Where a shape is more or less precise than its result's, the conversion casts it.
    pub fn finish(&mut self, values: &[ValueId]) -> Result {
        self.rw.replace(self.op, values)
    }

    pub fn results(&self, op: OpId) -> ValueIds {
        self.rw.op(op).results().ids()
    }
}
