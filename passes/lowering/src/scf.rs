//! `convert-scf-to-cf`.

use tilir_arith::{ADDI, CmpIPredicate, INDEX_CAST};
use tilir_cf::{BR, COND_BR, SWITCH, Switch};
use tilir_ir::conversion::{Conversion, ConversionRewriter, Target, TypeConverter};
use tilir_ir::num::ApInt;
use tilir_ir::prelude::*;
use tilir_ir::{NamedAttr, TypeIds, ValueIds};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_scf::*;
use tilir_shaped::Mixed;

use crate::ints::Arithmetic;

pass! {
    /// Lowers the loops and conditionals of scf to blocks and the branches of cf.
    ///
    /// A parallel loop becomes a nest of sequential ones. An `scf.forall` must have no shared tensors.
    pub struct ScfToControlFlow: "convert-scf-to-cf" {
        /// Has no effect, since nothing is ever rolled back.
        allow_pattern_rollback: bool = true,
    }
}

type Lower = fn(&mut Emitter<'_, '_>) -> ValueIds;

static PATTERNS: [(&OpDef, Lower); 7] = [
    (&FOR, for_loop),
    (&IF, conditional),
    (&WHILE, while_loop),
    (&EXECUTE_REGION, execute_region),
    (&INDEX_SWITCH, index_switch),
    (&PARALLEL, parallel),
    (&FORALL, forall),
];

fn is_lowered(op: Op<'_>) -> bool {
    PATTERNS.iter().any(|(def, _)| op.is(def))
}

impl Pass for ScfToControlFlow {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let ops: Vec<_> = cx.op().walk().skip(1).filter(|&op| is_lowered(op)).map(Op::id).collect();
        ops.iter().try_for_each(|&op| check(cx.ir.op(op)))?;
        // Each op is made the start of a block. From the last one back, that moves every other op only once.
        for &op in ops.iter().rev() {
            cx.ir.split_block(op);
        }
        let root = cx.root;
        let target = Target::default().illegal_if(|op| is_lowered(op) && op.id() != root);
        let mut conversion = Conversion::new(TypeConverter::new(|_| None), target);
        for (def, lower) in PATTERNS {
            conversion.pattern(def, move |rw, op| {
                let results = lower(&mut Emitter::new(rw, op));
                rw.replace(op, &results)
            });
        }
        conversion.apply(cx.ir, root)?;
        Ok(())
    }
}

fn check(op: Op<'_>) -> Result {
    let has_tensors = op.cast::<Forall<'_>>().is_some_and(|it| !it.outputs().is_empty());
    ensure!(
        op,
        !has_tensors,
        "has shared tensors, which branches cannot express; bufferize it first"
    );
    let Some(parent) = op.parent().filter(|parent| parent.dialect_name() != DIALECT.name) else {
        return Ok(());
    };
    let is_one_block = parent.has(Trait::SingleBlock) || parent.has(Trait::GraphRegions);
    ensure!(
        op,
        !is_one_block,
        "cannot become blocks inside '{}', which may have only one",
        parent.name()
    );
    Ok(())
}

/// Writes the blocks for one op, between the ops before it and the block that it starts.
struct Emitter<'e, 'r> {
    rw: &'e mut ConversionRewriter<'r>,
    op: OpId,
    /// The block that is being filled. It has no terminator yet.
    current: BlockId,
    /// Where control goes after the op.
    exit: BlockId,
}

/// The range of an induction variable.
#[derive(Clone, Copy)]
struct Counter {
    lower: ValueId,
    upper: ValueId,
    step: ValueId,
    is_unsigned: bool,
}

impl<'e, 'r> Emitter<'e, 'r> {
    fn new(rw: &'e mut ConversionRewriter<'r>, op: OpId) -> Self {
        let exit = rw.op(op).block().expect("the op is inside the root");
        let (current, exit) = (exit.prev().expect("its block was split").id(), exit.id());
        Self { rw, op, current, exit }
    }

    fn op(&self) -> Op<'_> {
        self.rw.op(self.op)
    }

    fn builder(&mut self) -> Builder<'_> {
        let loc = self.op().loc();
        self.rw.ir_mut().builder(Position::End(self.current), loc)
    }

    fn region(&self) -> RegionId {
        self.rw.block(self.exit).region().expect("the op is inside the root").id()
    }

    /// A block that is in no region yet.
    fn block(&mut self, types: &[TypeId]) -> (BlockId, ValueIds) {
        let block = self.rw.ir_mut().create_block();
        (block, self.add_arguments(block, types))
    }

    fn add_arguments(&mut self, block: BlockId, types: &[TypeId]) -> ValueIds {
        let loc = self.op().loc();
        types.iter().map(|&ty| self.rw.ir_mut().add_argument(block, ty, loc)).collect()
    }

    /// Goes on in another block, which follows all so far.
    fn enter(&mut self, block: BlockId) {
        let (region, exit) = (self.region(), self.exit);
        if block != exit {
            self.rw.ir_mut().insert_block(block, region, Some(exit));
        }
        self.current = block;
    }

    fn jump(&mut self, to: BlockId, values: &[ValueId]) {
        self.builder().create(BR::build(values, to));
    }

    /// The op's attributes for LLVM, such as loop annotations, which belong on the branch back.
    fn annotated(&self, branch: OpState) -> OpState {
        let is_for_llvm =
            |entry: &&NamedAttr| self.rw.ctx().name_bytes(entry.name).starts_with(b"llvm.");
        OpState {
            discardable: self.op().discardable().iter().filter(is_for_llvm).copied().collect(),
            ..branch
        }
    }

    /// Appends the code of a region, with `arguments` for its own. Returns its last terminator, which is removed, and
    /// goes on where that was.
    fn inline(&mut self, region: RegionId, arguments: &[ValueId]) -> OpId {
        let source = self.rw.region(region);
        let (first, last) =
            source.entry().zip(source.last_block()).expect("the region has a block");
        let (first, last, end) =
            (first.id(), last.id(), last.last_op().expect("the op is verified").id());
        self.rw.inline_block(first, Position::End(self.current), arguments);
        if first != last {
            let (target, exit) = (self.region(), self.exit);
            self.rw.ir_mut().move_blocks(region, target, Some(exit));
            self.current = last;
        }
        self.rw.erase(end);
        end
    }

    /// Appends a region as [`inline`](Self::inline) does, and returns what it yields.
    fn run(&mut self, region: RegionId, arguments: &[ValueId]) -> ValueIds {
        let end = self.inline(region, arguments);
        self.rw.op(end).operands().ids()
    }

    /// Emits a region as a block of its own, which then passes what it yields to another.
    fn branch(&mut self, start: BlockId, region: RegionId, to: BlockId) {
        self.enter(start);
        let yielded = self.run(region, &[]);
        self.jump(to, &yielded);
    }

    /// Emits a nest of loops that carry `inits`, and returns their last values. `body` gets the induction variables and
    /// the carried values, and returns those of the next iteration.
    fn nest(
        &mut self,
        counters: &[Counter],
        inits: &[ValueId],
        body: impl FnOnce(&mut Self, &[ValueId], &[ValueId]) -> ValueIds,
    ) -> ValueIds {
        let (mut variables, mut carried, mut open) =
            (ValueIds::new(), ValueIds::from(inits), Vec::new());
        for counter in counters {
            carried.insert(0, counter.lower);
            let types: TypeIds =
                carried.iter().map(|&value| self.rw.value(value).type_id()).collect();
            let ((header, arguments), (inside, _)) = (self.block(&types), self.block(&[]));
            let after = if open.is_empty() { self.exit } else { self.block(&[]).0 };
            self.jump(header, &carried);
            self.enter(header);
            let goes_on = self.builder().compare(counter.below(), arguments[0], counter.upper);
            self.builder().create(COND_BR::build(goes_on, &[], &[], inside, after));
            self.enter(inside);
            variables.push(arguments[0]);
            carried = arguments[1..].into();
            open.push((counter, header, arguments, after));
        }
        let mut yielded = body(self, &variables, &carried);
        let innermost = open.last().map(|&(_, header, ..)| header);
        for (counter, header, arguments, after) in open.into_iter().rev() {
            yielded.insert(0, counter.advance(&mut self.builder(), arguments[0]));
            let back = BR::build(&yielded, header);
            let back = if innermost == Some(header) { self.annotated(back) } else { back };
            self.builder().create(back);
            self.enter(after);
            yielded = arguments[1..].into();
        }
        if counters.is_empty() {
            self.jump(self.exit, &[]);
        }
        yielded
    }
}

impl Counter {
    fn below(self) -> CmpIPredicate {
        if self.is_unsigned { CmpIPredicate::Ult } else { CmpIPredicate::Slt }
    }

    /// Whether to guard against a step after the last iteration that wraps around. That is undefined behaviour in
    /// MLIR, so a loop over an `index` pays for the guard only if its constants show the need.
    fn may_wrap(self, ir: &Ir) -> bool {
        let [upper, step] =
            [self.upper, self.step].map(|it| ir.value(it).constant().and_then(Attr::as_int));
        let Some((upper, step)) = upper.zip(step) else {
            return !ir.value(self.step).ty().is_index() && !step.is_some_and(ApInt::is_one);
        };
        let overflow = upper.add_overflow(&step.sub(&ApInt::one(step.width())));
        if self.is_unsigned { overflow.unsigned } else { overflow.signed }
    }

    /// The next value of the variable. One that would wrap around ends the loop instead.
    fn advance(self, b: &mut Builder<'_>, variable: ValueId) -> ValueId {
        let next = b.binary(&ADDI, variable, self.step);
        if !self.may_wrap(b.ir) {
            return next;
        }
        let has_wrapped = b.compare(self.below(), next, variable);
        b.select(has_wrapped, self.upper, next)
    }
}

fn for_loop(e: &mut Emitter<'_, '_>) -> ValueIds {
    let view = For(e.op());
    let [lower, upper, step] = [view.lower_bound(), view.upper_bound(), view.step()].map(Value::id);
    let counter = Counter { lower, upper, step, is_unsigned: view.unsigned_cmp().is_some() };
    let (inits, body) = (view.init_args().ids(), view.region().id());
    e.nest(&[counter], &inits, |e, variables, carried| e.run(body, &[variables, carried].concat()))
}

/// The counters of some dimensions, with constants for the lower bounds, then the upper ones, then the steps.
fn counters(e: &mut Emitter<'_, '_>, dimensions: &[Dimension]) -> Vec<Counter> {
    let b = &mut e.builder();
    let parts: [fn(&Dimension) -> Mixed; 3] = [|it| it.lower, |it| it.upper, |it| it.step];
    let [lowers, uppers, steps] = parts.map(|part| {
        let value = |entry| match entry {
            Mixed::Static(number) => b.splat(TypeId::INDEX, number),
            Mixed::Dynamic(value) => value,
        };
        dimensions.iter().map(part).map(value).collect::<ValueIds>()
    });
    let counter = |(at, dimension): (usize, &Dimension)| Counter {
        lower: lowers[at],
        upper: uppers[at],
        step: steps[at],
        is_unsigned: dimension.is_unsigned,
    };
    dimensions.iter().enumerate().map(counter).collect()
}

fn parallel(e: &mut Emitter<'_, '_>) -> ValueIds {
    let view = Parallel(e.op());
    let (dimensions, inits, body) = (view.dimensions(), view.init_vals().ids(), view.region().id());
    let counters = counters(e, &dimensions);
    e.nest(&counters, &inits, |e, variables, totals| {
        let reduce = e.inline(body, variables);
        let reduce = e.rw.op(reduce);
        let (terms, reductions): (_, Vec<_>) =
            (reduce.operands().ids(), reduce.regions().map(Region::id).collect());
        let combine = |(index, region)| e.run(region, &[totals[index], terms[index]])[0];
        reductions.into_iter().enumerate().map(combine).collect()
    })
}

fn forall(e: &mut Emitter<'_, '_>) -> ValueIds {
    let (dimensions, body) = (Forall(e.op()).dimensions(), Forall(e.op()).region().id());
    let counters = counters(e, &dimensions);
    e.nest(&counters, &[], |e, variables, _| e.run(body, variables))
}

fn conditional(e: &mut Emitter<'_, '_>) -> ValueIds {
    let view = If(e.op());
    let (condition, types, then) =
        (view.condition().id(), view.results().type_ids(), view.then_region().id());
    let otherwise = Some(view.else_region()).filter(|region| !region.is_empty()).map(Region::id);
    let (join, results) =
        if types.is_empty() { (e.exit, ValueIds::new()) } else { e.block(&types) };
    let if_true = e.block(&[]).0;
    let if_false = if otherwise.is_some() { e.block(&[]).0 } else { join };
    e.builder().create(COND_BR::build(condition, &[], &[], if_true, if_false));
    e.branch(if_true, then, join);
    otherwise.into_iter().for_each(|otherwise| e.branch(if_false, otherwise, join));
    if join != e.exit {
        e.enter(join);
        e.jump(e.exit, &[]);
    }
    results
}

fn while_loop(e: &mut Emitter<'_, '_>) -> ValueIds {
    let view = While(e.op());
    let (inits, before, after) = (view.inits().ids(), view.before().id(), view.after().id());
    let types = [view.inits().type_ids(), view.results().type_ids()];
    let first = view.after().single_block().and_then(Block::first_op);
    let only_forwards =
        first.is_some_and(|it| it.is(&YIELD) && it.operands().eq(view.after().arguments()));

    let (header, arguments) = e.block(&types[0]);
    e.jump(header, &inits);
    e.enter(header);
    let end = e.inline(before, &arguments);
    let (holds, results) =
        (Condition(e.rw.op(end)).condition().id(), Condition(e.rw.op(end)).args().ids());
    if only_forwards {
        let back = e.annotated(COND_BR::build(holds, &results, &[], header, e.exit));
        e.builder().create(back);
        return results;
    }
    let ((body, arguments), exit) = (e.block(&types[1]), e.exit);
    e.builder().create(COND_BR::build(holds, &results, &[], body, exit));
    e.enter(body);
    let yielded = e.run(after, &arguments);
    let back = e.annotated(BR::build(&yielded, header));
    e.builder().create(back);
    results
}

fn execute_region(e: &mut Emitter<'_, '_>) -> ValueIds {
    let region = ExecuteRegion(e.op()).region();
    let (entry, body) = (region.entry().expect("the op is verified").id(), region.id());
    let ends = region.blocks().filter_map(Block::last_op).filter(|end| end.is(&YIELD));
    let ends: Vec<_> = ends.map(|end| (end.id(), end.operands().ids())).collect();
    let (target, exit, types) = (e.region(), e.exit, e.op().results().type_ids());
    e.jump(entry, &[]);
    e.rw.ir_mut().move_blocks(body, target, Some(exit));
    for (end, yielded) in ends {
        let loc = e.rw.op(end).loc();
        e.rw.ir_mut().builder(Position::Before(end), loc).create(BR::build(&yielded, exit));
        e.rw.erase(end);
    }
    e.add_arguments(exit, &types)
}

fn index_switch(e: &mut Emitter<'_, '_>) -> ValueIds {
    let (view, ctx) = (IndexSwitch(e.op()), e.rw.ctx().clone());
    let (index, cases, types) = (view.arg().id(), view.cases().to_vec(), view.results().type_ids());
    let regions: Vec<_> =
        view.case_regions().chain([view.default_region()]).map(Region::id).collect();
    let blocks: Vec<_> = regions.iter().map(|_| e.block(&[]).0).collect();
    let flag = e.builder().cast(&INDEX_CAST, index, TypeId::I64);
    let (default, others) = (blocks[cases.len()], &blocks[..cases.len()]);
    let mut switch = SWITCH::build(&ctx, flag, &[], &[], &vec![0; cases.len()], default, others);
    if !cases.is_empty() {
        let ty = ctx.vector_type(&[cases.len() as i64], TypeId::I64);
        switch.slots[Switch::ATTRS.case_values.slot] = ctx.dense_from_i64s(ty, &cases);
    }
    e.builder().create(switch);
    for (block, region) in blocks.into_iter().zip(regions) {
        e.branch(block, region, e.exit);
    }
    e.add_arguments(e.exit, &types)
}
