//! Checks an op's place among the others: terminators, branches, dominance and isolation.

use super::Verifier;
use crate::types::TypeKind;
use crate::{Block, Diagnostic, Op, Result, Trait, Value, ensure};

#[inline]
pub(super) fn check(op: Op<'_>, verifier: &Verifier) -> Result {
    // Most ops stand in the middle of a block, and use what was defined earlier in it.
    let is_local = |value: Value<'_>| {
        value.block() == op.block() && value.defining_op().is_none_or(|source| source.is_before(op))
    };
    let is_ordinary = op.is_plain()
        && op.next().is_some()
        && !op.has(Trait::Terminator)
        && op.operands().all(is_local);
    if is_ordinary { Ok(()) } else { check_fully(op, verifier) }
}

fn check_fully(op: Op<'_>, verifier: &Verifier) -> Result {
    if op.next().is_some() {
        ensure!(
            op,
            !op.has(Trait::Terminator),
            "is a terminator, but is not the last op of its block"
        );
        ensure!(
            op,
            op.successors().len() == 0,
            "has successors, but is not the last op of its block"
        );
    }
    for successor in op.successors() {
        ensure!(
            op,
            successor.region() == op.parent_region(),
            "branches to a block of another region"
        );
    }
    if op.next().is_none() && !op.might_have(Trait::Terminator) && op != verifier.root {
        ensure!(
            op,
            !op.block().is_some_and(needs_terminator),
            "ends its block, but is not a terminator"
        );
    }
    for (index, value) in op.operands().enumerate() {
        check_operand(op, index, value, verifier)?;
    }
    op.regions().flat_map(|region| region.blocks()).try_for_each(|block| check_block(op, block))
}

fn needs_terminator(block: Block<'_>) -> bool {
    let is_alone = block.prev().is_none() && block.next().is_none();
    !(is_alone && block.parent().is_none_or(|owner| owner.might_have(Trait::NoTerminator)))
}

fn check_block(owner: Op<'_>, block: Block<'_>) -> Result {
    if block.is_entry() {
        ensure!(
            owner,
            block.branches().len() == 0,
            "has a branch to the entry block of its region"
        );
    } else if let Some(token) =
        block.arguments().find(|argument| *argument.ty().kind() == TypeKind::Token)
    {
        return Err(Diagnostic::error(
            token.loc(),
            "only the entry block of a region can take a token",
        ));
    }
    ensure!(
        owner,
        !block.is_empty() || !needs_terminator(block),
        "has an empty block, which needs a terminator"
    );
    Ok(())
}

#[inline]
fn check_operand(user: Op<'_>, index: usize, value: Value<'_>, verifier: &Verifier) -> Result {
    let error = |what: &str| {
        user.error(format_args!("operand {index} {what}"))
            .with_note(value.loc(), "it is defined here")
    };
    if user == verifier.root {
        return if value.is_erased() { Err(error("has been erased")) } else { Ok(()) };
    }
    let Some(home) = value.block().filter(|home| !home.is_erased()) else {
        return Err(error("has been erased, or is in no block"));
    };
    let mut peer = user;
    while peer.block() != Some(home)
        && (home.region().is_none() || peer.parent_region() != home.region())
    {
        match peer.parent() {
            Some(parent) if parent.has(Trait::IsolatedFromAbove) => {
                return Err(error(&format!(
                    "comes from outside '{}', which is isolated from above",
                    parent.name()
                )));
            }
            // Dominance outside the root is not checked.
            Some(parent)
                if parent == verifier.root
                    && !home.parent().is_some_and(|owner| parent.contains(owner)) =>
            {
                return Ok(());
            }
            Some(parent) => peer = parent,
            None => return Err(error("is defined in a region that does not enclose this use")),
        }
    }
    let dominance = &verifier.dominance;
    if dominance.dominates_peer(value, home, peer)
        || !user.block().is_some_and(|block| dominance.is_reachable(block))
    {
        return Ok(());
    }
    Err(error("is used where its definition does not dominate"))
}
