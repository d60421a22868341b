//! The vocabulary in which ops declare their models.

use std::fmt::Display;

use tilir_ir::decl::OperandKey;
use tilir_ir::{Diagnostic, Result, Value};

use super::{Defect, Edit, GroupSet, MemoryAccess, Model, Place, Register, Sharing, Step, StepSet};
use crate::check::{Check, Layouts, Tile, round_up};
use crate::{Access, Arch, Pipe};

/// Says how an op differs from what its pipe and its roles imply.
pub(crate) type Describe = for<'a> fn(Check<'a>, &mut Model<'a>);

/// The interface that declares the model of an op.
#[derive(Clone, Copy)]
pub(crate) struct Device {
    pub(super) pipe: Option<Pipe>,
    pub(super) sharing: Sharing,
    pub(super) describe: Option<Describe>,
    pub(super) find_defects: Option<Describe>,
}

/// For an op whose function names its pipes.
pub(crate) const NO_PIPE: Device =
    Device { pipe: None, sharing: Sharing::Disjoint, describe: None, find_defects: None };
pub(crate) const VECTOR: Device = Device::on(Pipe::V);
/// A vector op that reads each element of its sources before it writes that element of its result.
pub(crate) const IN_PLACE: Device = Device { sharing: Sharing::InPlace, ..VECTOR };
pub(crate) const CUBE: Device = Device::on(Pipe::M);
pub(crate) const LOADS: Device = Device::on(Pipe::Mte2);
pub(crate) const SCALAR_UNIT: Device = Device::on(Pipe::S);

impl Device {
    pub const fn on(pipe: Pipe) -> Self {
        Self { pipe: Some(pipe), ..NO_PIPE }
    }

    /// The same, as amended by a function.
    pub const fn and(self, describe: Describe) -> Self {
        Self { describe: Some(describe), ..self }
    }

    /// The same, but for the defects that a function finds. Only [`Model::defect`] calls it,
    /// so it may take time to look at other ops.
    pub const fn except(self, find_defects: Describe) -> Self {
        Self { find_defects: Some(find_defects), ..self }
    }
}

/// What a declaration speaks of. An optional operand that is absent selects nothing.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Nothing,
    Group(usize),
    /// For a value, every operand that has it; or, if there is none, the value itself.
    Place(Place<'a>),
}

impl From<OperandKey> for Subject<'_> {
    fn from(key: OperandKey) -> Self {
        Self::Group(key.group())
    }
}

impl<'a> From<Tile<'a>> for Subject<'a> {
    fn from(tile: Tile<'a>) -> Self {
        let declared = tile.check.op.def().signature.operands;
        let group = declared.iter().position(|operand| operand.name == tile.name);
        group.map_or(tile.value.into(), Self::Group)
    }
}

impl<'a> From<Value<'a>> for Subject<'a> {
    fn from(value: Value<'a>) -> Self {
        Self::Place(Place::Value(value))
    }
}

impl<'a> From<Place<'a>> for Subject<'a> {
    fn from(place: Place<'a>) -> Self {
        Self::Place(place)
    }
}

impl From<Register> for Subject<'_> {
    fn from(register: Register) -> Self {
        Self::Place(Place::Register(register))
    }
}

impl<'a, T: Into<Subject<'a>>> From<Option<T>> for Subject<'a> {
    fn from(subject: Option<T>) -> Self {
        subject.map_or(Self::Nothing, Into::into)
    }
}

impl Subject<'_> {
    fn selects(self, access: &MemoryAccess<'_>) -> bool {
        match self {
            Self::Nothing => false,
            Self::Group(group) => access.group == Some(group),
            Self::Place(place) => access.place == place,
        }
    }
}

/// A step that is being declared.
pub(crate) struct Work<'m, 'a> {
    model: &'m mut Model<'a>,
    step: StepSet,
}

impl<'a> Work<'_, 'a> {
    pub fn reads(self, subject: impl Into<Subject<'a>>) -> Self {
        self.touches(subject.into(), Access::Read)
    }

    pub fn writes(self, subject: impl Into<Subject<'a>>) -> Self {
        self.touches(subject.into(), Access::Write)
    }

    /// It overwrites the memory with nothing of use.
    pub fn works_in(self, subject: impl Into<Subject<'a>>) -> Self {
        self.touches(subject.into(), Access::Scratch)
    }

    /// It accesses every operand as its role says, also those that other steps name.
    pub fn uses_all_operands(self) -> Self {
        for known in self.model.accesses.iter_mut().filter(|known| known.group.is_some()) {
            known.touch(self.step, known.access);
        }
        self
    }

    fn touches(self, subject: Subject<'a>, access: Access) -> Self {
        if let Subject::Place(place) = subject
            && self.model.selected(subject).next().is_none()
        {
            self.model.accesses.push(MemoryAccess::new(place, access, None));
        }
        self.model.selected(subject).for_each(|known| known.touch(self.step, access));
        self
    }
}

impl MemoryAccess<'_> {
    fn touch(&mut self, step: StepSet, access: Access) {
        if access.reads() {
            self.read_in |= step;
        }
        if access.writes() {
            self.written_in |= step;
            if self.access == Access::Read {
                self.access = Access::Update;
            }
        }
    }
}

impl<'a> Model<'a> {
    fn selected(&mut self, subject: Subject<'a>) -> impl Iterator<Item = &mut MemoryAccess<'a>> {
        self.accesses.iter_mut().filter(move |access| subject.selects(access))
    }

    fn groups(&mut self, subject: Subject<'a>) -> GroupSet {
        if let Subject::Group(group) = subject {
            return 1 << group;
        }
        self.selected(subject).filter_map(|access| access.group).fold(0, |all, it| all | 1 << it)
    }

    /// Replaces the pipe that the op is declared with.
    pub(crate) fn runs_on(&mut self, pipe: impl Into<Option<Pipe>>) {
        self.main_pipe = pipe.into();
    }

    /// Adds a step of work.
    pub(crate) fn step(&mut self, pipe: Pipe) -> Work<'_, 'a> {
        let step = 1 << self.steps.len();
        self.steps.push(Step::Work(pipe));
        Work { model: self, step }
    }

    /// Adds a flag that the library sets and waits for.
    pub(crate) fn flag(&mut self, from: Pipe, to: Pipe, id: u8) {
        self.steps.push(Step::Flag { from, to, id });
    }

    /// Adds a barrier that the library issues.
    pub(crate) fn barrier(&mut self, pipe: Pipe) {
        self.steps.push(Step::Barrier(pipe));
    }

    /// Ends one call of the library. The C++ template of the op has a line for each.
    pub(crate) fn next_call(&mut self) {
        self.steps.push(Step::NextCall);
    }

    /// Adds a step on the scalar pipe, between flag 0 from the vector pipe and flag 0 back.
    pub(crate) fn scalar_step_within_vector(&mut self) -> Work<'_, 'a> {
        self.flag(Pipe::V, Pipe::S, 0);
        let step = self.step(Pipe::S).step;
        self.flag(Pipe::S, Pipe::V, 0);
        Work { model: self, step }
    }

    /// The library has no work for the op.
    pub(crate) fn does_nothing(&mut self) {
        self.main_pipe = None;
        self.accesses.clear();
    }

    /// Replaces the access that an operand's role gives.
    pub(crate) fn set_access(&mut self, operand: impl Into<Subject<'a>>, access: Access) {
        self.selected(operand.into()).for_each(|known| known.access = access);
    }

    /// The library does not touch the operand.
    pub(crate) fn ignores(&mut self, operand: impl Into<Subject<'a>>) {
        let operand = operand.into();
        self.accesses.retain(|access| !operand.selects(access));
    }

    /// The library reads a source, and leaves nothing of use in it.
    pub(crate) fn destroys(&mut self, source: impl Into<Subject<'a>>) {
        for known in self.selected(source.into()) {
            known.is_destroyed = true;
            known.access = Access::Update;
            known.written_in |= known.read_in;
        }
    }

    /// The library writes so many bytes from the start of a tile, which may be more than it has.
    pub(crate) fn overruns(&mut self, tile: impl Into<Subject<'a>>, bytes: i64) {
        self.selected(tile.into()).for_each(|known| known.reach = bytes);
    }

    /// The library keeps part of the valid region of a result.
    pub(crate) fn writes_part_of(&mut self, result: impl Into<Subject<'a>>) {
        self.selected(result.into()).for_each(|known| known.is_partial = true);
    }

    /// The library keeps the address of an operand, and may use its bytes at any later time.
    pub(crate) fn retains(&mut self, operand: impl Into<Subject<'a>>) {
        self.retained |= self.groups(operand.into());
    }

    /// Sets the rule for two operands.
    pub(crate) fn share(
        &mut self,
        first: impl Into<Subject<'a>>,
        second: impl Into<Subject<'a>>,
        rule: Sharing,
    ) {
        let (first, second) = (self.groups(first.into()), self.groups(second.into()));
        self.sharing.push((first, second, rule));
    }

    /// Sets the rule for each result and each source that [`share`](Self::share) does not name.
    pub(crate) fn share_by_default(&mut self, rule: Sharing) {
        self.default_sharing = rule;
    }

    /// The device would compute the op wrongly, as `what_it_would_do` says, and nothing helps.
    #[cold]
    pub(crate) fn refuse(&mut self, what_it_would_do: impl Display) {
        self.defect.get_or_insert_with(|| Defect {
            message: what_it_would_do.to_string().into(),
            rewrite: None,
        });
    }

    /// Refuses the op if it breaks a rule that is written in the verifier's vocabulary. The error
    /// then gives the rule, and the `consequence` of breaking it.
    pub(crate) fn require<T>(&mut self, rule: Result<T>, consequence: &str) {
        if let Err(error) = rule {
            self.refuse(format_args!("{}; otherwise {consequence}", self.reason(&error)));
        }
    }

    /// Refuses the op with an error about it that says what the device would do.
    pub(crate) fn refuse_with(&mut self, error: &Diagnostic) {
        self.refuse(self.reason(error));
    }

    /// The message of an error about the op, without its name and its architecture.
    fn reason<'e>(&self, error: &'e Diagnostic) -> &'e str {
        let prefix = format!("'{}' op ", self.op.name());
        let message = error.message().strip_prefix(&prefix).unwrap_or(error.message());
        let strip_arch = |arch: &Arch| message.strip_suffix(&format!(" on {arch}"));
        Arch::ALL.iter().find_map(strip_arch).unwrap_or(message)
    }

    /// The library writes each line of a result up to the end of its last block, given the `valid`
    /// rows and columns. That is refused if it reaches other elements of a window's parent.
    pub(crate) fn writes_whole_blocks(&mut self, result: Tile<'a>, valid: [Option<i64>; 2]) {
        let along = usize::from(result.is(Layouts::ROW_MAJOR));
        let own = result.ty.shape()[along];
        let written = round_up(valid[along].unwrap_or(own), result.element().per_block());
        if written > own && !result.is_boxed() && result.as_compiled().ty != result.ty {
            self.refuse(format_args!(
                "has a window of {own} elements in a line as '{}', but the device would write {written}",
                result.name
            ));
        }
    }

    /// The device would compute the op wrongly, as `what_it_would_do` says, unless it is rewritten.
    pub(crate) fn rewrite(
        &mut self,
        what_it_would_do: &'static str,
        rewrite: fn(&mut Edit<'_>) -> Result,
    ) {
        self.defect
            .get_or_insert(Defect { message: what_it_would_do.into(), rewrite: Some(rewrite) });
    }
}
