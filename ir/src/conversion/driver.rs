//! Giving each illegal op to its patterns.

use smallvec::SmallVec;

use super::replacements::Replacements;
use super::target::Legality;
use super::{ConversionRewriter, Target, TypeConverter};
use crate::{Diagnostic, Ir, OpDef, OpId, Result, ValueIds};

/// How often an op may be replaced by another illegal one. Real lowerings take a few steps, so more
/// than this means that the patterns go round in a circle.
const MOST_STEPS: usize = 16;

type Apply<'a> = dyn FnMut(&mut ConversionRewriter<'_>, OpId) -> Result + 'a;

struct Pattern<'a> {
    /// `None` for a pattern that is tried on every illegal op.
    root: Option<&'a OpDef>,
    apply: Box<Apply<'a>>,
}

/// A type converter, a target and the patterns that lead there; see the [module](super).
pub struct Conversion<'a> {
    types: TypeConverter<'a>,
    target: Target<'a>,
    patterns: Vec<Pattern<'a>>,
}

/// What a conversion did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConversionStatistics {
    /// How many ops were replaced or changed.
    pub converted_ops: usize,
    /// How many casts were left between converted values and others.
    pub casts: usize,
}

impl<'a> Conversion<'a> {
    /// A conversion without patterns.
    pub fn new(types: TypeConverter<'a>, target: Target<'a>) -> Self {
        Self { types, target, patterns: Vec::new() }
    }

    /// Adds a pattern for one kind of op. It replaces the op or makes it legal; or else it returns
    /// the reason why it cannot, having changed nothing, and the next pattern is tried.
    pub fn pattern(
        &mut self,
        root: &'a OpDef,
        apply: impl FnMut(&mut ConversionRewriter<'_>, OpId) -> Result + 'a,
    ) -> &mut Self {
        self.patterns.push(Pattern { root: Some(root), apply: Box::new(apply) });
        self
    }

    /// Adds a [`pattern`](Self::pattern) that is tried on every illegal op.
    pub fn pattern_for_any_op(
        &mut self,
        apply: impl FnMut(&mut ConversionRewriter<'_>, OpId) -> Result + 'a,
    ) -> &mut Self {
        self.patterns.push(Pattern { root: None, apply: Box::new(apply) });
        self
    }

    /// Converts `root` and the ops inside it. A pattern should change `root` only in place.
    ///
    /// The error names the first op that stayed illegal, with its patterns' reasons as notes.
    /// Nothing is rolled back: the other ops are converted, with casts to those that stay.
    pub fn apply(&mut self, ir: &mut Ir, root: OpId) -> Result<ConversionStatistics> {
        let mut replacements = Replacements::default();
        let converted = self.convert_all(ir, root, &mut replacements);
        let committed = replacements.commit(ir, &self.types);
        let converted_ops = converted?;
        committed.map(|()| ConversionStatistics { converted_ops, casts: replacements.cast_count() })
    }

    fn convert_all(&mut self, ir: &mut Ir, root: OpId, done: &mut Replacements) -> Result<usize> {
        // A stack of ops, each with the number of steps that led to it.
        let mut pending: Vec<(OpId, usize)> = ir.op(root).walk().map(|op| (op.id(), 0)).collect();
        pending.reverse();
        let (mut converted, mut first_error) = (0, None);
        while let Some((op, steps)) = pending.pop() {
            if ir.op(op).is_erased() || done.is_removed(op) {
                continue;
            }
            let legality = self.legality(ir, op, done);
            if legality == Legality::Legal {
                continue;
            }
            if steps == MOST_STEPS {
                let circle = || stayed_illegal(ir, op, "its patterns keep making illegal ops");
                return Err(first_error.unwrap_or_else(circle));
            }
            let operands = ir.op(op).operands().ids();
            let operands = operands.iter().map(|&it| done.converted(ir, &self.types, it)).collect();
            let first_new = ir.op_count();
            match self.convert(ir, op, operands, legality, done) {
                Ok(()) => converted += 1,
                Err(error) => first_error = first_error.or(Some(error)),
            }
            done.remove_nested(ir);

            let new_ops = (first_new..ir.op_count()).map(OpId::from_index);
            let to_convert = new_ops.filter(|&new| !done.is_cast(new)).rev();
            pending.extend(to_convert.map(|new| (new, steps + 1)));
        }
        first_error.map_or(Ok(converted), Err)
    }

    fn legality(&self, ir: &Ir, op: OpId, done: &Replacements) -> Legality {
        let op = ir.op(op);
        let uses_retyped = || op.operands().any(|value| done.is_stand_in(value.id()));
        match self.target.legality(op, &self.types) {
            Legality::RightTypes if uses_retyped() => Legality::WrongTypes,
            Legality::RightTypes => Legality::Legal,
            legality => legality,
        }
    }

    fn convert(
        &mut self,
        ir: &mut Ir,
        op: OpId,
        operands: ValueIds,
        legality: Legality,
        replacements: &mut Replacements,
    ) -> Result {
        let (def, types) = (ir.op(op).def(), &self.types);
        let mut rw = ConversionRewriter { ir, types, replacements, matched: op, operands };
        let state_of = |rw: &ConversionRewriter<'_>| (rw.revision(), rw.replacements.count());
        let before = state_of(&rw);
        let mut reasons = SmallVec::<[Diagnostic; 2]>::new();
        let explained = |error: Diagnostic, reasons: &[Diagnostic]| {
            reasons.iter().fold(error, |error, reason| error.with_note(reason.loc(), reason))
        };
        for pattern in self.patterns.iter_mut().filter(|it| it.root.is_none_or(|root| root == def))
        {
            let Err(reason) = (pattern.apply)(&mut rw, op) else {
                let is_gone = rw.op(op).is_erased() || rw.replacements.is_removed(op);
                let is_legal = || self.target.legality(rw.op(op), types) != Legality::Illegal;
                if is_gone || state_of(&rw) != before && is_legal() {
                    return Ok(());
                }
                return Err(stayed_illegal(
                    &rw,
                    op,
                    "its pattern neither replaced it nor made it legal",
                ));
            };
            reasons.push(reason);
            if state_of(&rw) != before {
                let error = stayed_illegal(&rw, op, "its pattern edited the IR and then failed");
                return Err(explained(error, &reasons));
            }
        }
        if legality == Legality::WrongTypes {
            rw.update_types();
            return Ok(());
        }
        Err(explained(stayed_illegal(&rw, op, "no pattern converts it"), &reasons))
    }
}

fn stayed_illegal(ir: &Ir, op: OpId, why: &str) -> Diagnostic {
    ir.op(op).error(format_args!("is illegal after the conversion: {why}"))
}

impl std::fmt::Debug for Conversion<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conversion").field("patterns", &self.patterns.len()).finish_non_exhaustive()
    }
}
