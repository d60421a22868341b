//! The custom forms.

use std::fmt;

use smallvec::SmallVec;
use tilir_arith::AtomicRMWKind as Reduction;
use tilir_cf::assignments::{self, Arguments};
use tilir_cf::bodies::*;
use tilir_ir::affine::{AffineExpr, AffineKind, AffineMap, VariableWriter};
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::parse::Operand;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, Shape, ValueIds};
use tilir_shaped::mixed;

use crate::applied::Inputs;
use crate::attrs::{GroupSizesAttr, ReductionsAttr, StepsAttr};
use crate::*;

/// One list of expressions in which values stand for dimensions and symbols, as in `%i + symbol(%n)`. A value keeps
/// the kind that it first has in the list.
struct InlineList<'i> {
    inputs: &'i mut Inputs,
    seen: SmallVec<[(ValueId, AffineExpr); 4]>,
}

impl<'i> InlineList<'i> {
    fn new(inputs: &'i mut Inputs) -> Self {
        Self { inputs, seen: SmallVec::new() }
    }

    fn variable(&mut self, value: ValueId, is_symbol: bool) -> AffineExpr {
        if let Some((_, known)) = self.seen.iter().find(|(seen, _)| *seen == value) {
            return known.clone();
        }
        let variable = self.inputs.get(value, is_symbol);
        self.seen.push((value, variable.clone()));
        variable
    }

    fn parse(&mut self, p: &mut Parser<'_>) -> Result<AffineExpr> {
        p.affine_expr(&mut |p| {
            let is_symbol = p.eat_keyword("symbol");
            let value =
                if is_symbol { p.enclosed("(", ")", index_operand)? } else { index_operand(p)? };
            Ok(self.variable(value, is_symbol))
        })
    }

    /// The results of a map as they are read back from their text.
    fn reread(&mut self, applied: &Applied) -> Vec<AffineExpr> {
        applied.map.results.iter().map(|result| self.rebuild(result, applied)).collect()
    }

    fn rebuild(&mut self, expr: &AffineExpr, applied: &Applied) -> AffineExpr {
        match (expr.kind(), applied.operand_for(expr)) {
            (AffineKind::Binary(op, lhs, rhs), _) => {
                AffineExpr::binary(op, self.rebuild(lhs, applied), self.rebuild(rhs, applied))
            }
            (_, Some(value)) => self.variable(value, expr.as_dim().is_none()),
            _ => expr.clone(),
        }
    }
}

/// Gives the maps that are written inline the operands that their text has, in its order.
pub(crate) fn renumber_inputs(ir: &mut Ir, id: OpId) {
    let op = ir.op(id);
    let reread = |lists: &[Applied]| {
        let mut inputs = Inputs::default();
        let results =
            lists.iter().flat_map(|list| InlineList::new(&mut inputs).reread(list)).collect();
        inputs.finish(results)
    };
    let mut state = OpState::like(op);
    if let Some(view) = op.cast::<Parallel<'_>>() {
        state =
            simplify::with_parallel_bounds(op, &view.bounds_by_dimension().map(|it| reread(&it)));
    }
    for access in accesses(op).into_iter().rev() {
        simplify::set_map(
            &mut state,
            op.ctx(),
            access.slot,
            access.inputs(),
            &reread(&[access.indices()]),
        );
    }
    tilir_ir::rewrite::Rewriter::new(ir, id).update(id, &state);
}

struct InlineWriter<'p, 'a> {
    p: &'p mut Printer<'a>,
    ir: &'p Ir,
    dims: &'p [ValueId],
    symbols: &'p [ValueId],
}

impl fmt::Write for InlineWriter<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.p.text(text);
        Ok(())
    }
}

impl VariableWriter for InlineWriter<'_, '_> {
    fn variable(&mut self, is_symbol: bool, position: u32) -> fmt::Result {
        let (open, values, close) =
            if is_symbol { ("symbol(", self.symbols, ")") } else { ("", self.dims, "") };
        self.p.list(open, close, [self.ir.value(values[position as usize])], Printer::value);
        Ok(())
    }
}

fn print_inline(
    p: &mut Printer<'_>,
    [open, close]: [&str; 2],
    ir: &Ir,
    map: &AffineMap,
    operands: &[ValueId],
) {
    let (dims, symbols) = operands.split_at(map.dims as usize);
    p.list(open, close, &map.results, |p, result| {
        result
            .write(&mut InlineWriter { p, ir, dims, symbols })
            .expect("the printer takes any text");
    });
}

fn index_operand(p: &mut Parser<'_>) -> Result<ValueId> {
    let operand = p.operand()?;
    p.resolve(operand, TypeId::INDEX)
}

/// Reads `(dimensions)[symbols]`, of which there must be as many as given.
fn parse_inputs(p: &mut Parser<'_>, dims: u32, symbols: u32) -> Result<ValueIds> {
    let loc = p.loc();
    let mut values: ValueIds = p.list_of("(", ")", index_operand)?;
    let given_dims = values.len();
    if p.at("[") {
        values.extend(p.list_of::<_, ValueIds>("[", "]", index_operand)?);
    }
    for (noun, given, needed) in
        [("dimension", given_dims, dims), ("symbol", values.len() - given_dims, symbols)]
    {
        if given != needed as usize {
            let message =
                format_args!("expected {}, found {given}", counted(needed as usize, noun));
            return Err(Diagnostic::error(loc, message));
        }
    }
    Ok(values)
}

/// Writes the map or the set in a slot, and then `(dimensions)[symbols]`.
fn print_applied(p: &mut Printer<'_>, op: Op<'_>, slot: usize, dims: u32, operands: Values<'_>) {
    op.slot(slot).into_iter().for_each(|attr| p.attr(attr));
    p.list("(", ")", operands.clone().slice(0..dims as usize), Printer::value);
    if operands.len() > dims as usize {
        p.list("[", "]", operands.skip(dims as usize), Printer::value);
    }
}

/// Reads an attribute that must be of a class.
fn parse_attr<'a, C: AttrClass>(p: &mut Parser<'a>) -> Result<(AttrId, C::Value<'a>)> {
    let (loc, attr) = (p.loc(), p.attr()?);
    let value = C::decode(p.ctx().attr(attr));
    Ok((
        attr,
        value.ok_or_else(|| Diagnostic::error(loc, format_args!("expected {}", C::SUMMARY)))?,
    ))
}

/// Writes the attributes that are not inherent, and the alignment.
fn print_other_attrs(p: &mut Printer<'_>, op: Op<'_>) {
    let inherent = op.def().signature.attrs.iter().filter(|attr| !attr.optional);
    let elided: SmallVec<[&str; 8]> =
        inherent.map(|attr| attr.name).chain([SEGMENT_SIZES]).collect();
    p.attr_dict(op, &elided);
}

pub(crate) fn parse_mapped(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let (attr, map) = parse_attr::<AffineMapAttr>(p)?;
    state.slots[Mapped::ATTRS.map.slot] = Some(attr);
    state.operands = parse_inputs(p, map.dims, map.symbols)?;
    state.result_types.push(TypeId::INDEX);
    p.attr_dict(state).map(drop)
}

pub(crate) fn print_mapped(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(" ");
    print_applied(p, op, Mapped::ATTRS.map.slot, Mapped(op).map().dims, op.operands());
    print_other_attrs(p, op);
}

/// Reads a number, a value or a map, which needs `keyword` before it if it has several results.
fn parse_bound(p: &mut Parser<'_>, state: &mut OpState, keyword: &str, slot: usize) -> Result {
    let (loc, has_keyword) = (p.loc(), p.eat_keyword(keyword));
    let bound = if p.at("%") {
        let mut inputs = Inputs::default();
        let symbol = inputs.push(index_operand(p)?, true);
        inputs.finish(vec![symbol])
    } else if p.at_number() {
        Applied::constants(&[p.integer()?])
    } else {
        let (_, map) = parse_attr::<AffineMapAttr>(p)?;
        Applied { operands: parse_inputs(p, map.dims, map.symbols)?, map: map.clone() }
    };
    if bound.map.results.len() > 1 && !has_keyword {
        return Err(Diagnostic::error(
            loc,
            format_args!("a bound with several results needs '{keyword}' before it"),
        ));
    }
    state.push_operand_group(&bound.operands);
    state.slots[slot] = Some(AffineMapAttr::encode(p.ctx(), &bound.map));
    Ok(())
}

fn print_bound(p: &mut Printer<'_>, op: Op<'_>, keyword: &str, slot: usize, operands: Values<'_>) {
    let map = op.slot(slot).and_then(Attr::as_affine_map).expect("the op is verified");
    match (&map.results[..], map.dims, map.symbols) {
        ([only], 0, 0) if let Some(number) = only.as_constant() => p.int(number),
        ([only], 0, 1) if *only == AffineExpr::symbol(0) => p.value(operands.at(0)),
        (results, ..) => {
            p.text(if results.len() > 1 { keyword } else { "" });
            print_applied(p, op, slot, map.dims, operands);
        }
    }
}

pub(crate) fn parse_for(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let counter = index_argument(p)?;
    p.expect("=")?;
    parse_bound(p, state, "max", For::ATTRS.lower_map.slot)?;
    p.expect_keyword("to")?;
    parse_bound(p, state, "min", For::ATTRS.upper_map.slot)?;
    let step = if p.eat_keyword("step") { p.integer()? } else { 1 };
    state.slots[For::ATTRS.step.slot] = Some(IndexAttr::encode(p.ctx(), step));
    let (mut arguments, inits) = parse_carried(p, "iter_args", state)?;
    state.push_operand_group(&inits);
    arguments.insert(0, counter);
    parse_body(p, state, &arguments)?;
    p.attr_dict(state).map(drop)
}

pub(crate) fn print_for(p: &mut Printer<'_>, op: Op<'_>) {
    let view = For(op);
    p.list(" ", " = ", [view.induction_variable()], Printer::value);
    print_bound(p, op, "max ", For::ATTRS.lower_map.slot, view.lower_operands());
    p.text(" to ");
    print_bound(p, op, "min ", For::ATTRS.upper_map.slot, view.upper_operands());
    if view.step() != 1 {
        p.text(" step ");
        p.int(view.step());
    }
    assignments::print(p, " iter_args(", view.iter_args(), view.inits());
    print_result_list(p, op);
    print_body(p, view.region());
    print_other_attrs(p, op);
}

pub(crate) fn parse_if(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let (attr, set) = parse_attr::<IntegerSetAttr>(p)?;
    state.slots[If::ATTRS.condition.slot] = Some(attr);
    state.operands = parse_inputs(p, set.dims, set.symbols)?;
    parse_branches(p, state)
}

pub(crate) fn print_if(p: &mut Printer<'_>, op: Op<'_>) {
    let view = If(op);
    p.text(" ");
    print_applied(p, op, If::ATTRS.condition.slot, view.condition().dims, op.operands());
    p.optional_arrow_types(op.results().types());
    print_branches(p, view.then_region(), view.else_region());
    print_other_attrs(p, op);
}

/// Reads `(bound, ...)`, where each bound is an expression or `keyword(expression, ...)`.
fn parse_grouped_bounds(
    p: &mut Parser<'_>,
    state: &mut OpState,
    keyword: &str,
    [map, groups]: [usize; 2],
) -> Result {
    let (mut inputs, mut results) = (Inputs::default(), Vec::new());
    let sizes: Shape = p.list_of("(", ")", |p| {
        let (mut list, before) = (InlineList::new(&mut inputs), results.len());
        let mut item = |p: &mut Parser<'_>| list.parse(p).map(|expr| results.push(expr));
        if p.eat_keyword(keyword) {
            p.list("(", ")", item)?
        } else {
            item(p)?
        }
        Ok((results.len() - before) as i64)
    })?;
    let bounds = inputs.finish(results);
    state.operands.extend(bounds.operands);
    state.slots[map] = Some(AffineMapAttr::encode(p.ctx(), &bounds.map));
    state.slots[groups] = Some(GroupSizesAttr::encode(p.ctx(), sizes));
    Ok(())
}

fn parse_reduction(p: &mut Parser<'_>) -> Result<Reduction> {
    let (loc, name) = (p.loc(), p.keyword_or_string("a kind of reduction")?);
    let kind = Reduction::ALL.iter().copied().find(|kind| kind.keyword().as_bytes() == &*name);
    kind.ok_or_else(|| {
        let kinds: Vec<_> = Reduction::ALL.iter().map(|kind| kind.keyword()).collect();
        Diagnostic::error(
            loc,
            format_args!("expected one of these reductions: {}", kinds.join(", ")),
        )
    })
}

pub(crate) fn parse_parallel(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let keys = Parallel::ATTRS;
    let counters: Arguments = p.list_of("(", ")", index_argument)?;
    p.expect("=")?;
    parse_grouped_bounds(p, state, "max", [keys.lower_map.slot, keys.lower_groups.slot])?;
    p.expect_keyword("to")?;
    parse_grouped_bounds(p, state, "min", [keys.upper_map.slot, keys.upper_groups.slot])?;
    let steps = if p.eat_keyword("step") {
        p.list_of("(", ")", Parser::integer::<i64>)?
    } else {
        vec![1; counters.len()]
    };
    state.slots[keys.steps.slot] = Some(StepsAttr::encode(p.ctx(), steps));
    let kinds =
        if p.eat_keyword("reduce") { p.list_of("(", ")", parse_reduction)? } else { Vec::new() };
    state.slots[keys.reductions.slot] = Some(ReductionsAttr::encode(p.ctx(), kinds));
    state.result_types = p.optional_arrow_types()?;
    parse_body(p, state, &counters)?;
    p.attr_dict(state).map(drop)
}

pub(crate) fn print_parallel(p: &mut Printer<'_>, op: Op<'_>) {
    let view = Parallel(op);
    p.list(" (", ")", view.body().arguments(), Printer::value);
    for ((open, keyword), bounds) in
        [(" = (", "max("), (" to (", "min(")].into_iter().zip(view.bounds_by_dimension())
    {
        p.list(open, ")", bounds, |p, bound| {
            let brackets = if bound.map.results.len() == 1 { ["", ""] } else { [keyword, ")"] };
            print_inline(p, brackets, op.ir(), &bound.map, &bound.operands);
        });
    }
    if view.steps().iter().any(|&step| step != 1) {
        p.list(" step (", ")", view.steps(), |p, step| p.int(step));
    }
    if op.num_results() > 0 {
        p.list(" reduce (", ")", view.reductions(), |p, kind| p.string(kind.keyword().as_bytes()));
    }
    print_result_list(p, op);
    print_body(p, view.region());
    print_other_attrs(p, op);
}

/// `%memref[indices]`, whose type comes later in the text.
struct Subscript {
    memref: Operand,
    indices: Applied,
}

impl Subscript {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (memref, mut inputs) = (p.operand()?, Inputs::default());
        let mut list = InlineList::new(&mut inputs);
        let results = p.list_of("[", "]", |p| list.parse(p))?;
        drop(list);
        Ok(Self { memref, indices: inputs.finish(results) })
    }

    /// Gives an op the memref, the map's operands, and the map in a slot.
    fn add_to(self, p: &mut Parser<'_>, state: &mut OpState, slot: usize, ty: TypeId) -> Result {
        state.operands.push(p.resolve(self.memref, ty)?);
        state.operands.extend(self.indices.operands);
        state.slots[slot] = Some(AffineMapAttr::encode(p.ctx(), &self.indices.map));
        Ok(())
    }
}

fn print_subscript(p: &mut Printer<'_>, access: MemoryAccess<'_>) {
    p.value(access.memref());
    print_inline(p, ["[", "]"], access.memref().ir(), access.map, &access.operands().ids());
}

/// Reads the attributes, the type of the memref, and that of the value if it is a vector. Returns both types.
fn parse_access_types(p: &mut Parser<'_>, state: &mut OpState) -> Result<(TypeId, TypeId)> {
    p.attr_dict(state)?;
    let memref = p.colon_type()?;
    if !moves_vector(state.def) {
        return Ok((memref, p.ctx().ty(memref).element().id()));
    }
    p.expect(",")?;
    Ok((memref, p.ty()?))
}

pub(crate) fn moves_vector(def: &OpDef) -> bool {
    [&VECTOR_LOAD, &VECTOR_STORE].contains(&def)
}

fn print_access(p: &mut Printer<'_>, op: Op<'_>, value: Value<'_>) {
    let access = accesses(op)[0];
    print_subscript(p, access);
    print_other_attrs(p, op);
    p.text(" : ");
    p.types(
        [access.memref().type_id()]
            .into_iter()
            .chain(moves_vector(op.def()).then(|| value.type_id())),
    );
}

pub(crate) fn parse_load(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let subscript = Subscript::parse(p)?;
    let (memref, result) = parse_access_types(p, state)?;
    state.result_types.push(result);
    subscript.add_to(p, state, Load::ATTRS.map.slot, memref)
}

pub(crate) fn print_load(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(" ");
    print_access(p, op, Load(op).result());
}

pub(crate) fn parse_store(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let value = p.operand()?;
    p.expect(",")?;
    let subscript = Subscript::parse(p)?;
    let (memref, ty) = parse_access_types(p, state)?;
    state.operands.push(p.resolve(value, ty)?);
    subscript.add_to(p, state, Store::ATTRS.map.slot, memref)
}

pub(crate) fn print_store(p: &mut Printer<'_>, op: Op<'_>) {
    p.list(" ", ", ", [Store(op).value()], Printer::value);
    print_access(p, op, Store(op).value());
}

pub(crate) fn parse_prefetch(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let subscript = Subscript::parse(p)?;
    p.expect(",")?;
    tilir_memref::parse_prefetch_hint(p, state)?;
    let (memref, _) = parse_access_types(p, state)?;
    subscript.add_to(p, state, Prefetch::ATTRS.map.slot, memref)
}

pub(crate) fn print_prefetch(p: &mut Printer<'_>, op: Op<'_>) {
    let view = Prefetch(op);
    p.text(" ");
    print_subscript(p, accesses(op)[0]);
    p.text(", ");
    tilir_memref::print_prefetch_hint(p, op);
    print_other_attrs(p, op);
    p.text(" : ");
    p.ty(view.memref().type_id());
}

/// A DMA op has a subscript for each of its attributes, then its counts, and then the memrefs' types.
pub(crate) fn parse_dma(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let mut subscripts = Vec::new();
    for _ in state.def.signature.attrs {
        subscripts.push(Subscript::parse(p)?);
        p.expect(",")?;
    }
    let mut counts = ValueIds::new();
    while p.at("%") {
        counts.push(index_operand(p)?);
        if !p.eat(",") {
            break;
        }
    }
    p.attr_dict(state)?;
    for (slot, subscript) in subscripts.into_iter().enumerate() {
        p.expect(if slot == 0 { ":" } else { "," })?;
        let ty = p.ty()?;
        subscript.add_to(p, state, slot, ty)?;
    }
    state.operands.extend(counts);
    Ok(())
}

pub(crate) fn print_dma(p: &mut Printer<'_>, op: Op<'_>) {
    let accesses = accesses(op);
    p.list(" ", ", ", accesses.iter().copied(), print_subscript);
    p.values(views::counts(op));
    print_other_attrs(p, op);
    p.text(" : ");
    p.types(accesses.iter().map(|access| access.memref().type_id()));
}

/// Reads `(sizes)` and the attributes, and returns the sizes that are values.
fn parse_basis(p: &mut Parser<'_>, state: &mut OpState) -> Result<ValueIds> {
    let (numbers, operands) = mixed::parse(p, "(", ")")?;
    state.set_inherent(Linearize::ATTRS.static_basis.name, I64ArrayAttr::encode(p.ctx(), &numbers));
    p.attr_dict(state)?;
    p.expect(":")?;
    operands.into_iter().map(|operand| p.resolve(operand, TypeId::INDEX)).collect()
}

fn print_basis(p: &mut Printer<'_>, op: Op<'_>, open: &str, basis: &[Option<mixed::Mixed>]) {
    mixed::print(p, open, ")", op.ir(), &basis::given(basis));
    print_other_attrs(p, op);
    p.text(" : ");
    p.types(op.results().types());
}

pub(crate) fn parse_delinearize(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let linear = p.operand()?;
    p.expect_keyword("into")?;
    let sizes = parse_basis(p, state)?;
    state.result_types = p.types()?;
    state.operands.push(p.resolve(linear, state.result_types[0])?);
    state.operands.extend(sizes);
    Ok(())
}

pub(crate) fn print_delinearize(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(" ");
    p.value(Delinearize(op).linear_index());
    print_basis(p, op, " into (", &Delinearize(op).basis());
}

pub(crate) fn parse_linearize(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    state.slots[Linearize::ATTRS.disjoint.slot] = p.eat_keyword("disjoint").then_some(AttrId::UNIT);
    let indices = p.enclosed("[", "]", Parser::operands)?;
    p.expect_keyword("by")?;
    let (sizes, ty) = (parse_basis(p, state)?, p.ty()?);
    let indices: ValueIds =
        indices.into_iter().map(|index| p.resolve(index, ty)).collect::<Result<_>>()?;
    state.push_operand_group(&indices);
    state.push_operand_group(&sizes);
    state.result_types.push(ty);
    Ok(())
}

pub(crate) fn print_linearize(p: &mut Printer<'_>, op: Op<'_>) {
    let view = Linearize(op);
    p.list(
        if view.disjoint() { " disjoint [" } else { " [" },
        "]",
        view.multi_index(),
        Printer::value,
    );
    print_basis(p, op, " by (", &view.basis());
}
