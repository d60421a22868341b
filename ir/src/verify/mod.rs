//! The verifier.
//!
//! It works in two stages, so that the second may trust the first: every op against its
//! declaration, then each op's place among the others and its hand-written rules.

mod agreement;
pub(crate) mod declared;
mod placement;

use hashbrown::HashSet;

use crate::decl::JointRules;
use crate::{Diagnostic, Dominance, Op, OpId, SymbolTables, Trait, parallel};

/// Checks `root` and all ops inside it, and returns the first error of each invalid op, in the order
/// of the text. Symbol references are checked if their table is at or under `root`.
pub fn verify(root: Op<'_>) -> Result<(), Vec<Diagnostic>> {
    let _span = tracing::debug_span!("verify").entered();
    outside_dependencies(root).try_for_each(declared::check).map_err(|error| vec![error])?;
    let (ir, verifier) = (root.ir(), Verifier::of(root));
    let mut errors = parallel::collect(root.ctx(), &verifier.ops, |ops, errors| {
        let mut passed = declared::Passed::default();
        errors.extend(ops.iter().filter_map(|&id| Some((id, passed.check(ir.op(id)).err()?))));
    });
    let malformed: HashSet<OpId> = errors.iter().map(|&(id, _)| id).collect();
    let symbols_are_sound = !malformed.iter().any(|&id| ir.op(id).has(Trait::Symbol));
    let check_rules = |op| {
        if !malformed.is_empty() && adjacent_ops(op).any(|near| malformed.contains(&near.id())) {
            return Ok(());
        }
        placement::check(op, &verifier)?;
        op.def().verify.map_or(Ok(()), |rules| rules(op))?;
        op.def().verify_also.map_or(Ok(()), |rules| rules(op))?;
        if symbols_are_sound { verifier.check_symbol_uses(op) } else { Ok(()) }
    };
    errors.extend(parallel::collect(root.ctx(), &verifier.ops, |ops, errors| {
        errors.extend(ops.iter().filter_map(|&id| Some((id, check_rules(ir.op(id)).err()?))));
    }));
    if malformed.is_empty() {
        verifier.check_joint_rules(root, &mut errors);
    }
    errors.extend(
        verifier
            .redefinitions
            .iter()
            .map(|&(again, first)| (again, redefinition(ir.op(again), ir.op(first)))),
    );
    if errors.is_empty() {
        return Ok(());
    }
    let ranks: hashbrown::HashMap<OpId, usize> = verifier.ops.iter().copied().zip(0..).collect();
    errors.sort_by_key(|(id, _)| ranks[id]);
    Err(errors.into_iter().map(|(_, error)| error).collect())
}

/// Checks only that the symbols under `root` are distinct and that references to them are right: what is left to
/// check when the ops inside it have been changed, and verified, one by one.
pub fn verify_symbol_uses(root: Op<'_>) -> Result<(), Vec<Diagnostic>> {
    let verifier = Verifier::of(root);
    let mut errors = parallel::collect(root.ctx(), &verifier.ops, |ops, errors| {
        errors.extend(
            ops.iter().filter_map(|&id| verifier.check_symbol_uses(root.ir().op(id)).err()),
        );
    });
    errors.extend(
        verifier
            .redefinitions
            .iter()
            .map(|&(again, first)| redefinition(root.ir().op(again), root.ir().op(first))),
    );
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// The ops outside `root` that its verification relies on: those that define its operands, and its
/// parent if `root` is a terminator or requires a certain parent.
fn outside_dependencies(root: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    let reach = if root.has(Trait::IsolatedFromAbove) { 1 } else { usize::MAX };
    let definers = root.walk().take(reach).flat_map(Op::operands).filter_map(|it| it.defining_op());
    let is_tied = root.has(Trait::Terminator) || !root.def().parents.is_empty();
    let parent = root.parent().filter(|_| is_tied);
    definers.filter(move |&op| !op.is_erased() && !root.contains(op)).chain(parent)
}

/// The ops that the rules of `op` may read through typed accessors.
fn adjacent_ops(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    let definers = op.operands().filter_map(|value| value.defining_op());
    op.ancestors().take(2).chain(definers).chain(op.children())
}

fn redefinition(again: Op<'_>, first: Op<'_>) -> Diagnostic {
    let name = again.symbol_name().map(|name| name.brief()).unwrap_or_default();
    again
        .error(format_args!("defines symbol {name} a second time"))
        .with_note(first.loc(), "the first definition is here")
}

/// What one walk gathers, so that each op can then be checked on its own.
struct Verifier {
    root: OpId,
    ops: Vec<OpId>,
    /// The ops that have each set of joint rules.
    joint: Vec<(&'static JointRules, Vec<OpId>)>,
    dominance: Dominance,
    symbols: SymbolTables,
    /// Each symbol whose name is taken, with the op that has it.
    redefinitions: Vec<(OpId, OpId)>,
}

impl Verifier {
    fn of(root: Op<'_>) -> Self {
        let (mut dominance, mut symbols) = (Dominance::default(), SymbolTables::default());
        let (mut ops, mut redefinitions) = (Vec::new(), Vec::new());
        let mut joint = Vec::<(&JointRules, Vec<_>)>::new();
        for op in root.walk() {
            ops.push(op.id());
            if let Some(rules) = op.def().joint_rules {
                match joint.iter_mut().find(|(known, _)| std::ptr::eq(*known, rules)) {
                    Some((_, members)) => members.push(op.id()),
                    None => joint.push((rules, vec![op.id()])),
                }
            }
            if op.is_plain() {
                continue;
            }
            op.regions().for_each(|region| dominance.add_region(region));
            if op.could_be_symbol_table() {
                let taken =
                    op.children().filter_map(|symbol| Some((symbol.id(), symbols.insert(symbol)?)));
                redefinitions.extend(taken.filter(|_| op.is_registered()));
            }
        }
        Self { root: root.id(), ops, joint, dominance, symbols, redefinitions }
    }

    fn check_joint_rules(&self, root: Op<'_>, errors: &mut Vec<(OpId, Diagnostic)>) {
        for (rules, members) in &self.joint {
            let mut invalid: HashSet<OpId> = errors.iter().map(|&(id, _)| id).collect();
            let members: Vec<_> = members.iter().map(|&id| root.ir().op(id)).collect();
            rules.0(root, &members, &mut |op, error| {
                errors.extend(invalid.insert(op.id()).then_some((op.id(), error)));
            });
        }
    }

    fn check_symbol_uses(&self, op: Op<'_>) -> crate::Result {
        op.def()
            .verify_symbols
            .filter(|_| self.has_table_of(op))
            .map_or(Ok(()), |rules| rules(op, &self.symbols))
    }

    fn has_table_of(&self, op: Op<'_>) -> bool {
        let is_table = |op: &Op<'_>| op.has(Trait::SymbolTable);
        op.ancestors().find(|op| is_table(op) || *op == self.root).as_ref().is_some_and(is_table)
    }
}
