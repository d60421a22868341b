//! Checks an op against its declaration: structure first, then constraints, type rules and traits.

use crate::decl::attr_classes::ints_of_type;
use crate::decl::format::{Group, RuleSource};
use crate::decl::{Arity, AttrDef, PartDef, SEGMENT_SIZES, ValueDef};
use crate::symbols::SYMBOL_VISIBILITY;
use crate::{Diagnostic, Op, Result, Trait, Type, TypeId, Values, Visibility, counted, ensure};

/// A cache of recently verified ops. Whether a plain op matches its declaration depends only on its
/// types and attributes, and most ops have the same ones as a recent op.
pub(super) struct Passed<'a>([Option<Op<'a>>; 64]);

impl Default for Passed<'_> {
    fn default() -> Self {
        Self([None; _])
    }
}

impl<'a> Passed<'a> {
    #[inline]
    pub(super) fn check(&mut self, op: Op<'a>) -> Result {
        let def = op.def();
        if !op.is_plain() || !def.parents.is_empty() || def.has(Trait::Symbol) {
            return check(op);
        }
        let result_type = op.results().next().map_or(0, |result| result.type_id().index());
        let key = (std::ptr::from_ref(def).addr() ^ result_type) as u64;
        let recent = &mut self.0[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58) as usize];
        if !recent.is_some_and(|recent| recent.has_types_and_slots_of(op)) {
            check(op)?;
            *recent = Some(op);
        }
        Ok(())
    }
}

pub(crate) fn check(op: Op<'_>) -> Result {
    if !op.is_registered() {
        return Ok(());
    }
    let signature = op.def().signature;
    check_inputs(op)?;
    check_count(op, "result", signature.results, signature.flexible_results, op.num_results())?;
    check_types(op, "result", signature.results, op.results(), |index| op.result_group(index))?;
    check_type_rules(op)?;
    check_traits(op)
}

/// Checks what the accessors of all parts but the results rely on.
#[inline]
pub(crate) fn check_inputs(op: Op<'_>) -> Result {
    let signature = op.def().signature;
    if op.def().has_segments() {
        check_segments(op)?;
    } else {
        check_count(
            op,
            "operand",
            signature.operands,
            signature.flexible_operands,
            op.num_operands(),
        )?;
    }
    if !(op.is_plain() && signature.regions.is_empty() && signature.successors.is_empty()) {
        check_parts(op, "region", signature.regions, op.num_regions())?;
        check_parts(op, "successor", signature.successors, op.successors().len())?;
    }
    check_attrs(op)?;
    check_types(op, "operand", signature.operands, op.operands(), |index| op.operand_group(index))
}

#[inline]
fn check_count(
    op: Op<'_>,
    noun: &str,
    groups: &[ValueDef],
    flexible: usize,
    count: usize,
) -> Result {
    if count == groups.len() - flexible {
        Ok(())
    } else {
        check_flexible_count(op, noun, groups, flexible, count)
    }
}

#[inline(never)]
fn check_flexible_count(
    op: Op<'_>,
    noun: &str,
    groups: &[ValueDef],
    flexible: usize,
    count: usize,
) -> Result {
    let fixed = groups.len() - flexible;
    let found = counted(count, noun);
    ensure!(op, flexible > 0, "has {found}, but needs {fixed}");
    ensure!(op, count > fixed, "has {found}, but needs at least {fixed}");
    ensure!(
        op,
        (count - fixed).is_multiple_of(flexible),
        "has {found}, but its {flexible} lists must be equally long"
    );
    let each = (count - fixed) / flexible;
    ensure!(
        op,
        groups.iter().all(|group| group.arity == Arity::One || group.arity.allows(each)),
        "has {found}, but takes at most {}",
        groups.len()
    );
    Ok(())
}

#[inline(never)]
fn check_segments(op: Op<'_>) -> Result {
    let signature = op.def().signature;
    let groups = signature.operands;
    let sizes = op.slot(signature.attrs.len()).and_then(|sizes| ints_of_type(sizes, TypeId::I32));
    let Some(sizes) = sizes.filter(|sizes| sizes.len() == groups.len()) else {
        return Err(op.error(format_args!(
            "needs '{SEGMENT_SIZES}', an array<i32> of {} sizes",
            groups.len()
        )));
    };
    for (&size, group) in sizes.iter().zip(groups) {
        let fits = usize::try_from(size).is_ok_and(|size| group.arity.allows(size));
        ensure!(op, fits, "cannot have {size} operands for '{}'", group.name);
    }
    let total: i64 = sizes.iter().sum();
    let found = counted(op.num_operands(), "operand");
    ensure!(
        op,
        total == op.num_operands() as i64,
        "has {found}, but '{SEGMENT_SIZES}' adds up to {total}"
    );
    Ok(())
}

#[inline]
fn check_parts(op: Op<'_>, noun: &str, parts: &[PartDef], count: usize) -> Result {
    let is_open = parts.last().is_some_and(|last| last.arity == Arity::Variadic);
    let fixed = parts.len() - usize::from(is_open);
    let bound = if is_open { "at least " } else { "" };
    ensure!(
        op,
        count == fixed || is_open && count > fixed,
        "has {}, but needs {bound}{fixed}",
        counted(count, noun)
    );
    Ok(())
}

#[inline]
fn check_attrs(op: Op<'_>) -> Result {
    for (def, value) in op.def().signature.attrs.iter().zip(op.slots()) {
        let AttrDef { name, summary, .. } = def;
        match value.map(|id| op.ctx().attr(id)) {
            Some(attr) => ensure!(
                op,
                (def.accepts)(attr),
                "attribute '{name}' is {}, but must be {summary}",
                attr.brief()
            ),
            None => ensure!(op, !def.is_required(), "needs attribute '{name}', {summary}"),
        }
    }
    Ok(())
}

/// `values` are those of all `groups`, and their number has been checked.
#[inline(always)]
fn check_types<'a>(
    op: Op<'a>,
    noun: &str,
    groups: &[ValueDef],
    values: Values<'a>,
    group: impl Fn(usize) -> Values<'a>,
) -> Result {
    let mut types = values.types();
    for (index, def) in groups.iter().enumerate() {
        let count = if def.arity == Arity::One { 1 } else { group(index).len() };
        if let Some(ty) = types.by_ref().take(count).find(|&ty| !(def.constraint.accepts)(ty)) {
            return Err(wrong_type(op, noun, def, ty));
        }
    }
    Ok(())
}

#[cold]
fn wrong_type(op: Op<'_>, noun: &str, def: &ValueDef, ty: Type<'_>) -> Diagnostic {
    let (name, summary) = (def.name, def.constraint.summary);
    op.error(format_args!("{noun} '{name}' has type '{ty}', but must be {summary}"))
}

#[inline]
fn check_type_rules(op: Op<'_>) -> Result {
    for rule in &op.def().plan().rules {
        let source = match rule.source {
            RuleSource::Attr(slot) => op.inherent(slot).and_then(|attr| attr.ty()),
            RuleSource::Values(group) => group.values(op).types().next(),
        };
        let Some(source) = source else { continue };
        let implied = (rule.derive)(source);
        if let Some(value) = rule.target.values(op).find(|value| Some(value.type_id()) != implied) {
            let name = rule.target.def(op.def()).map_or("", |def| def.name);
            let noun = if matches!(rule.target, Group::Operand(_)) { "operand" } else { "result" };
            let implied = implied.map_or("no type".into(), |id| format!("'{}'", op.ctx().ty(id)));
            let (ty, source_name) = (value.ty(), rule.source_name);
            return Err(op.error(format_args!(
                "{noun} '{name}' has type '{ty}', but '{source_name}' of type '{source}' \
                 calls for {implied}"
            )));
        }
    }
    Ok(())
}

#[inline]
fn check_traits(op: Op<'_>) -> Result {
    let def = op.def();
    if !def.parents.is_empty() {
        let is_allowed = op.parent().is_some_and(|parent| def.parents.contains(&parent.name()));
        ensure!(op, is_allowed, "must be directly inside '{}'", def.parents.join("' or '"));
    }
    if def.has(Trait::Symbol) {
        check_symbol(op)?;
    }
    for (index, region) in op.regions().enumerate() {
        let Some(entry) = region.entry() else { continue };
        ensure!(
            op,
            entry.next().is_none() || !def.has(Trait::SingleBlock),
            "region {index} has several blocks, but takes at most one"
        );
        ensure!(
            op,
            entry.arguments().is_empty() || !def.has(Trait::NoRegionArguments),
            "region {index} has arguments, but takes none"
        );
        if let Some(terminator) = def.implicit_terminator {
            let ends_right = entry.last_op().is_some_and(|last| last.is(terminator));
            ensure!(op, ends_right, "region {index} must end with '{}'", terminator.name);
        }
    }
    Ok(())
}

fn check_symbol(op: Op<'_>) -> Result {
    if op.symbol_name().is_none() {
        return Ok(());
    }
    if let Some(visibility) = op.attr(SYMBOL_VISIBILITY) {
        let is_known = visibility.as_bytes().and_then(Visibility::from_keyword).is_some();
        ensure!(
            op,
            is_known,
            "has visibility {}, but it must be \"public\", \"private\" or \"nested\"",
            visibility.brief()
        );
    }
    if let Some(parent) = op.parent() {
        ensure!(
            op,
            parent.might_have(Trait::SymbolTable),
            "defines a symbol inside '{}', which is no symbol table",
            parent.name()
        );
    }
    Ok(())
}
