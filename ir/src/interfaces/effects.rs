//! What an op does to memory, and whether it may run where the program would not have run it.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::decl::ValueDef;
use crate::{Op, OpId, Ops, Region, Trait, Value, Values};

/// A kind of effect on memory. It is also a role for [`Effects::OfRoles`]: `memref: MEMREF => Access::Read`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reads it.
    Read,
    /// Changes it.
    Write,
    /// Obtains it.
    Allocate,
    /// Gives it up.
    Free,
}

/// One effect of one op.
#[derive(Clone, Copy, Debug)]
pub struct Effect<'a> {
    /// What is done.
    pub access: Access,
    /// The value whose memory it is done to, if one is known.
    pub value: Option<Value<'a>>,
}

/// The interface that lists all effects of an op, apart from those of the ops in its regions.
///
/// An op without it, [`Trait::NoMemoryEffect`] or [`Trait::RecursiveEffects`] may do anything.
#[derive(Clone, Copy, Debug)]
pub enum Effects {
    /// They are the [`Access`] roles that its operands and results are declared with, of which each may have several.
    OfRoles,
    /// It has one effect, on memory that no value names.
    Anywhere(Access),
    /// A function visits them.
    Computed(for<'a> fn(Op<'a>, &mut dyn FnMut(Effect<'a>))),
}

/// The interface of an op that is [`Trait::Speculatable`] only where a test holds.
#[derive(Clone, Copy, Debug)]
pub struct SpeculatableIf(pub fn(Op<'_>) -> bool);

impl<'a> Op<'a> {
    /// Visits the effects of the op itself. Returns whether they are known.
    pub fn own_effects(self, visit: &mut dyn FnMut(Effect<'a>)) -> bool {
        match self.interface::<Effects>() {
            None => return self.has(Trait::NoMemoryEffect) || self.has(Trait::RecursiveEffects),
            Some(Effects::Computed(compute)) => compute(self, visit),
            Some(Effects::OfRoles) => {
                let mut visit_group = |def: &ValueDef, values: Values<'a>| {
                    for &access in def.roles_of() {
                        values
                            .clone()
                            .for_each(|value| visit(Effect { access, value: Some(value) }));
                    }
                };
                let signature = self.def().signature;
                (0..)
                    .zip(signature.operands)
                    .for_each(|(at, def)| visit_group(def, self.operand_group(at)));
                (0..)
                    .zip(signature.results)
                    .for_each(|(at, def)| visit_group(def, self.result_group(at)));
            }
            Some(&Effects::Anywhere(access)) => visit(Effect { access, value: None }),
        }
        true
    }

    /// Whether the effects of the op itself are known, and each passes a test.
    #[inline]
    pub fn own_effects_all(self, mut test: impl FnMut(Effect<'a>) -> bool) -> bool {
        let mut holds = true;
        self.has(Trait::NoMemoryEffect)
            || self.own_effects(&mut |effect| holds &= test(effect)) && holds
    }

    /// Finds an op that fails a test, among this one and those whose effects count as its own.
    #[inline]
    fn find_failing(self, test: impl Fn(Op<'a>) -> bool) -> Option<Op<'a>> {
        if !test(self) {
            Some(self)
        } else if self.has(Trait::RecursiveEffects) {
            self.find_failing_inside(&test)
        } else {
            None
        }
    }

    /// The search runs backwards, since stores tend to come late.
    fn find_failing_inside(self, test: &dyn Fn(Op<'a>) -> bool) -> Option<Op<'a>> {
        let mut pending: SmallVec<[Ops<'a>; 8]> = SmallVec::new();
        let mut entered = Some(self);
        loop {
            if let Some(op) = entered.take() {
                op.regions().flat_map(Region::blocks).for_each(|block| pending.push(block.ops()));
            }
            match pending.last_mut()?.next_back() {
                None => drop(pending.pop()),
                Some(op) if !test(op) => return Some(op),
                Some(op) => entered = op.has(Trait::RecursiveEffects).then_some(op),
            }
        }
    }

    /// Whether the effects of the op and of the ops that it runs are known, and each passes a test.
    pub fn effects_all(self, test: impl Fn(Effect<'a>) -> bool + Copy) -> bool {
        self.find_failing(|op| op.own_effects_all(test)).is_none()
    }

    /// Whether neither the op nor any that it runs touches memory.
    #[inline]
    pub fn is_effect_free(self) -> bool {
        self.effects_all(|_| false)
    }

    /// Whether the op touches no memory and may run where the program would not have run it, leaving
    /// aside the ops in its regions.
    pub fn is_pure_itself(self) -> bool {
        self.own_effects_all(|_| false)
            && self
                .interface::<SpeculatableIf>()
                .map_or(self.has(Trait::Speculatable), |test| test.0(self))
    }

    /// Whether the op may be moved to any place where its operands are available.
    pub fn is_pure(self) -> bool {
        self.find_failing(Self::is_pure_itself).is_none()
    }

    /// Whether the op could be erased if its results were unused. To ask this of many ops with
    /// regions, use a [`Removability`].
    #[inline]
    pub fn is_removable(self) -> bool {
        !self.is_structural() && self.find_failing(Self::has_no_observable_effect).is_none()
    }

    /// Whether the op is needed whatever its effects.
    #[inline]
    fn is_structural(self) -> bool {
        self.has(Trait::Terminator) || self.has(Trait::Symbol)
    }

    /// Whether the op only reads, apart from what it does to memory that it allocates and returns.
    #[inline]
    fn has_no_observable_effect(self) -> bool {
        self.has(Trait::NoMemoryEffect) || self.changes_only_its_allocations()
    }

    fn changes_only_its_allocations(self) -> bool {
        let (mut allocated, mut changed) = (SmallVec::<[_; 2]>::new(), SmallVec::<[_; 4]>::new());
        let is_known = self.own_effects(&mut |Effect { access, value }| match access {
            Access::Read => {}
            Access::Allocate if value.and_then(Value::defining_op) == Some(self) => {
                allocated.push(value)
            }
            _ => changed.push(value),
        });
        is_known && changed.iter().all(|value| allocated.contains(value))
    }
}

/// Caches [`Op::is_removable`], so that nested regions are not searched again for each enclosing
/// op.
///
/// Erasing ops keeps it exact. If an op with effects is moved out of another, the other may still
/// count as not removable.
#[derive(Debug, Default)]
pub struct Removability {
    /// For some ops with regions, an op inside that has effects.
    effectful_ops: HashMap<OpId, OpId>,
}

impl Removability {
    /// Whether the op could be erased if its results were unused.
    #[inline]
    pub fn allows(&mut self, op: Op<'_>) -> bool {
        if op.has(Trait::RecursiveEffects) { self.allows_nest(op) } else { op.is_removable() }
    }

    fn allows_nest(&mut self, op: Op<'_>) -> bool {
        if op.is_structural() {
            return false;
        }
        let known = |parent: Op<'_>| {
            let effectful = self.effectful_ops.get(&parent.id()).copied();
            effectful.filter(|&effectful| !op.ir().op(effectful).is_erased())
        };
        let is_harmless = |inner: Op<'_>| {
            inner.has_no_observable_effect() && (inner.num_regions() == 0 || known(inner).is_none())
        };
        let Some(found) = op.find_failing(is_harmless) else { return true };
        let effectful = known(found).unwrap_or(found.id());
        for inner in found.ancestors().take_while(|&inner| inner != op) {
            self.effectful_ops.extend(inner.parent().map(|parent| (parent.id(), effectful)));
        }
        false
    }
}
