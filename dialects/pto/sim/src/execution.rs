//! One run of one op: its operands, and its only way to memory.

use std::any::Any;
use std::fmt::Display;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::decl::{OperandIndex, OperandKey};
use tilir_ir::interpret::{Datum, ElementType, Flow, MAX_ELEMENTS, Result, Step, Trap};
use tilir_ir::{Op, Type};
use tilir_numeric::Lane;
use tilir_pto::roles::scratch_group;
use tilir_pto::{Access, AddressSpace, Arch, accesses};

use crate::arithmetic::Compute;
use crate::backlog::Wait;
use crate::block::Block;
use crate::device::{CoreState, Device, when, with_device};
use crate::matrix::Matrix;
use crate::memory::{Buffer, BufferId, BufferName};
use crate::races::HiddenWrite;
use crate::region::{Region, Runs, Shape};
use crate::tile::Tile;
use crate::undefined::{DEFINED, Origin, SEVERE};
use crate::view::{Pointer, View};
use crate::{Core, Element, OpStep};

/// An address as an integer has, above this many bits, the buffer that it is in, unless that is on chip.
const ADDRESS_BITS: u32 = 40;

/// What an op does.
pub(crate) type Evaluation = fn(&mut Execution<'_, '_>) -> Result<()>;

/// A value that ops can change in place, as they can a tile's address and valid region.
pub(crate) fn descriptor<T: Any + Send>(value: T) -> Datum {
    Datum::Opaque(Arc::new(Mutex::new(value)))
}

/// An op that is running on a device.
pub(crate) struct Execution<'e, 'a> {
    pub op: Op<'a>,
    pub step: &'e OpStep<'e, 'a>,
    pub device: &'e mut Device,
    /// What the op waits for, if it is blocked.
    pub awaited: Option<String>,
    has_used_scratch: bool,
}

/// Runs the op of `step` by `evaluate`.
pub(crate) fn execute(step: &mut Step<'_>, evaluate: Evaluation) -> Result<Flow> {
    with_device(step, |step, device| {
        if !device.issue(&OpStep::new(step), evaluate)? {
            return Ok(device.blocked());
        }
        std::mem::swap(&mut step.values, &mut device.results);
        Ok(Flow::Finish)
    })
}

/// Operands and results.
impl<'e, 'a> Execution<'e, 'a> {
    pub fn new(step: &'e OpStep<'e, 'a>, device: &'e mut Device) -> Self {
        device.results.clear();
        Self { op: step.op, step, device, awaited: None, has_used_scratch: false }
    }

    /// Leaves the op's results in the device, or else says what it waits for.
    pub fn run(&mut self, evaluate: Evaluation) -> Result<Option<Box<Wait>>> {
        evaluate(self)?;
        let Some(what) = self.awaited.take() else { return self.finish().map(|()| None) };
        Ok(Some(Box::new(Wait { op: self.op.id(), when: self.when().to_string(), what })))
    }

    pub fn state(&mut self) -> &mut CoreState {
        &mut self.device.states[self.step.core()]
    }

    pub fn arch(&self) -> Arch {
        self.device.arch
    }

    pub fn core(&self) -> Core {
        self.device.cores[self.step.core()]
    }

    /// Continues a sentence about the op with its iteration and, if there are several, its core.
    pub fn when(&self) -> impl Display + use<> {
        when(&self.device.cores, self.step)
    }

    /// An error that says `what` the op does, and when.
    pub fn error(&self, what: impl Display) -> Trap {
        self.op.error(format_args!("{what}{}", self.when())).into()
    }

    /// The error for an access past the end of something, which says `what` the op does.
    pub fn out_of_bounds(&self, what: impl Display) -> Trap {
        self.op.error(format_args!("is out of bounds{}: it {what}", self.when())).into()
    }

    /// The error for a form of the op that has no evaluation, such as "with a scale".
    pub fn unsupported(&self, form: impl Display) -> Trap {
        self.op.error(format_args!("is not simulated {form}")).into()
    }

    /// Adds a result.
    #[inline]
    pub fn give(&mut self, result: Datum) -> Result<()> {
        self.device.results.push(result);
        Ok(())
    }

    /// The operand, if it is an optional one that the op has.
    pub fn optional(&self, operand: OperandKey) -> Option<OperandKey> {
        (!self.op.operand_range(operand.group()).is_empty()).then_some(operand)
    }

    pub fn type_of(&self, operand: impl OperandIndex) -> Type<'a> {
        self.op.operand(operand.position_in(self.op)).ty()
    }

    pub fn datum(&self, operand: impl OperandIndex) -> &'e Datum {
        &self.step.values[operand.position_in(self.op)]
    }

    /// An operand that was made by [`descriptor`].
    pub fn descriptor<T: Any>(&self, operand: impl OperandIndex) -> Result<MutexGuard<'e, T>> {
        self.unlock(self.datum(operand))
    }

    /// The contents of a value that was made by [`descriptor`].
    pub fn unlock<'d, T: Any>(&self, datum: &'d Datum) -> Result<MutexGuard<'d, T>> {
        match datum.downcast::<Mutex<T>>() {
            Some(descriptor) => Ok(descriptor.lock().unwrap_or_else(PoisonError::into_inner)),
            None if datum.is_poison() => Err(self.depends_on_poison()),
            None => Err(self.unsupported("on operands of these types")),
        }
    }

    pub fn tile(&self, operand: impl OperandIndex) -> Result<Tile> {
        self.descriptor(operand).map(|tile| *tile)
    }

    pub fn view(&self, operand: impl OperandIndex) -> Result<View> {
        self.descriptor::<View>(operand).map(|view| view.clone())
    }

    pub fn pointer(&self, operand: impl OperandIndex) -> Result<Pointer> {
        self.descriptor(operand).map(|pointer| *pointer)
    }

    /// An integer that decides what the op does, and so must be defined.
    pub fn int(&self, operand: impl OperandIndex) -> Result<i64> {
        match self.datum(operand) {
            Datum::Number(number) => {
                Ok(i64::from_number(number, self.type_of(operand).is_unsigned()))
            }
            _ => Err(self.depends_on_poison()),
        }
    }

    /// A float that must be defined.
    pub fn float(&self, operand: OperandKey) -> Result<f64> {
        match self.datum(operand) {
            Datum::Number(number) => Ok(f64::from_number(number, false)),
            _ => Err(self.depends_on_poison()),
        }
    }

    /// The integers of a variadic group.
    pub fn ints(&self, operands: OperandKey) -> Result<SmallVec<[i64; 5]>> {
        self.op.operand_range(operands.group()).map(|position| self.int(position)).collect()
    }

    /// An integer that counts, and so must not be negative.
    pub fn count(&self, operand: impl OperandIndex) -> Result<usize> {
        let value = self.int(operand)?;
        usize::try_from(value)
            .map_err(|_| self.error(format_args!("is given the negative size or offset {value}")))
    }

    fn depends_on_poison(&self) -> Trap {
        Trap::undefined(self.op, "depends on poison")
    }

    /// A scalar operand, converted to `number` and spread over `shape`.
    pub fn scalar<T: Compute>(
        &mut self,
        operand: OperandKey,
        number: ElementType,
        shape: Shape,
    ) -> Matrix<T> {
        if let Datum::Number(value) = self.datum(operand) {
            let value = T::from_number(value, self.type_of(operand).is_unsigned());
            return Matrix::filled(shape, value.rounded(number), DEFINED);
        }
        let what = format!("is given an undefined scalar{}", self.when());
        let cause = self.state().last_poison;
        Matrix::filled(shape, T::default(), self.device.history.record(self.op, 0, cause, what))
    }
}

/// Memory.
impl Execution<'_, '_> {
    /// The bytes in `space` that the op has to itself, each time that it runs.
    pub fn own_buffer(&mut self, space: AddressSpace, size: usize) -> BufferId {
        let owner = self.device.owner(self.step.core(), space);
        self.device.own_buffer(owner, self.op.id(), BufferName::Tile(space), size)
    }

    /// The address that a kernel sees when it casts a pointer to an integer.
    pub fn address_of(&self, pointer: Pointer) -> i64 {
        match self.device.buffers[pointer.buffer.0].name {
            BufferName::OnChip { .. } => pointer.address,
            _ => ((pointer.buffer.0 as i64 + 1) << ADDRESS_BITS).wrapping_add(pointer.address),
        }
    }

    /// The inverse of [`address_of`](Self::address_of).
    pub fn pointer_at(&mut self, space: AddressSpace, address: i64) -> Pointer {
        let number = address.saturating_add(1 << (ADDRESS_BITS - 1)) >> ADDRESS_BITS;
        let is_on_chip = |buffer: &Buffer| matches!(buffer.name, BufferName::OnChip { .. });
        match usize::try_from(number - 1)
            .ok()
            .filter(|&index| self.device.buffers.get(index).is_some_and(|it| !is_on_chip(it)))
        {
            Some(index) => {
                Pointer { buffer: BufferId(index), address: address - (number << ADDRESS_BITS) }
            }
            None => Pointer { buffer: self.device.on_chip(self.step.core(), space), address },
        }
    }

    /// The runs of a region, unless it is too large to list them.
    fn runs_of(&self, region: &Region) -> Result<Runs> {
        if !region.has_at_most(MAX_ELEMENTS) {
            let [rows, cols] = region.shape();
            let limit = format_args!("at most {MAX_ELEMENTS} can be simulated");
            return Err(Trap::limit(
                self.op,
                format_args!("accesses {rows}x{cols} elements, but {limit}"),
            ));
        }
        Ok(region.runs())
    }

    /// Checks an access to the `runs` of a region and tells the observer. Gives their span.
    fn access(&mut self, access: Access, region: &Region, runs: &Runs) -> Result<Range<i64>> {
        let Some(span) = runs.span() else { return Ok(0..0) };
        let buffer = &mut self.device.buffers[region.buffer.0];
        let name = buffer.name;
        if let Err(size) = buffer.reach(&span) {
            let verb = if access.writes() { "writes" } else { "reads" };
            return Err(match (name, size) {
                (BufferName::Tile(_), 0) => {
                    self.error(format_args!("{verb} {name} that no op has given an address"))
                }
                _ if span.start < 0 => {
                    self.out_of_bounds(format_args!("{verb} bytes {span:?} of {name}"))
                }
                _ => self.out_of_bounds(format_args!(
                    "{verb} bytes {span:?} of {name}, which has {size}"
                )),
            });
        }
        if let Some(observer) = &mut self.device.observer {
            observer.access(self.step, access, region, name)?;
        }
        if let Some(checker) = &mut self.device.race_checker {
            checker.access(access, region.buffer, runs, name);
        }
        Ok(span)
    }

    pub fn read(&mut self, region: &Region) -> Result<Block> {
        let runs = self.runs_of(region)?;
        self.access(Access::Read, region, &runs)?;
        let Device { buffers, history, cores, .. } = &mut *self.device;
        let buffer = &buffers[region.buffer.0];
        Ok(buffer.read(region, &runs, |bytes| {
            let when = when(cores, self.step);
            let what =
                format_args!("reads uninitialized bytes within {bytes:?} of {}{when}", buffer.name);
            match region.shape() {
                [1, 1] => history.record_latest(self.op, bytes.start, what),
                _ => history.record(self.op, bytes.start, DEFINED, what),
            }
        }))
    }

    /// Stores a block of the shape and the element size of `region`. An op reads all that it needs first, since its
    /// scratch is overwritten now.
    pub fn write(&mut self, region: &Region, block: Block) -> Result<()> {
        if block.element.size != region.element.size {
            return Err(self.unsupported("between elements of different sizes"));
        }
        debug_assert_eq!(block.shape, region.shape());
        self.use_scratch()?;
        let runs = self.runs_of(region)?;
        let span = self.access(Access::Write, region, &runs)?;
        let mut block = block.ordered(runs.is_by_columns);
        let name = self.device.buffers[region.buffer.0].name;
        if matches!(name, BufferName::Argument(_)) && !block.origins.are_defined() {
            // This may be a result, and then the error is to name the store.
            let (when, mut stored) = (self.when(), HashMap::new());
            for origin in block.origins.0.iter_mut().filter(|origin| **origin != DEFINED) {
                *origin = *stored.entry(*origin).or_insert_with(|| {
                    let what = format_args!(
                        "writes undefined values within bytes {span:?} of {name}{when}"
                    );
                    self.device.history.record(self.op, span.start as usize, *origin, what)
                });
            }
        }
        self.device.buffers[region.buffer.0].write(&runs, &block);
        Ok(())
    }

    /// Leaves a region undefined, as the library does with memory that it works in.
    pub fn clobber(&mut self, region: &Region) -> Result<()> {
        self.invalidate(region, Access::Scratch, "clobbers", SEVERE)
    }

    /// Leaves the rest of a product's last boxes undefined.
    pub fn leave_padding(&mut self, region: &Region) -> Result<()> {
        self.invalidate(region, Access::Write, "leaves padding within", 0)
    }

    fn invalidate(
        &mut self,
        region: &Region,
        access: Access,
        verb: &str,
        severity: Origin,
    ) -> Result<()> {
        let runs = self.runs_of(region)?;
        let span = self.access(access, region, &runs)?;
        if span.is_empty() {
            return Ok(());
        }
        let (name, when) = (self.device.buffers[region.buffer.0].name, self.when());
        let what = format_args!("{verb} bytes {span:?} of {name}{when}");
        let origin = self.device.history.record(self.op, span.start as usize, DEFINED, what)
            & !SEVERE
            | severity;
        runs.for_each(|run| self.device.buffers[region.buffer.0].invalidate(run, origin));
        Ok(())
    }

    /// Clobbers the scratch tiles that the op uses on this architecture.
    fn use_scratch(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_used_scratch, true)
            || scratch_group(self.op.def()).is_none()
        {
            return Ok(());
        }
        for (scratch, _) in accesses(self.op).filter(|&(_, access)| access == Access::Scratch) {
            let position = self.op.operands().position(|operand| operand == scratch);
            if let Some(tile) = position.and_then(|position| self.tile(position).ok()) {
                self.clobber(&tile.region(tile.valid))?;
            }
        }
        Ok(())
    }

    /// The first rows and columns of a tile, as they are stored.
    pub fn read_tile(&mut self, tile: &Tile, shape: Shape) -> Result<Block> {
        self.read(&tile.window(self, [0, 0], shape)?)
    }

    /// Stores a block in the first rows and columns of a tile.
    pub fn write_tile(&mut self, tile: &Tile, block: Block) -> Result<()> {
        self.write(&tile.window(self, [0, 0], block.shape)?, block)
    }

    /// The first rows and columns of a tile, as numbers.
    pub fn load<T: Lane>(&mut self, tile: &Tile, shape: Shape) -> Result<Matrix<T>> {
        Ok(Matrix::decode(self.read_tile(tile, shape)?, tile.element.arithmetic(self.op)?))
    }

    /// Rounds numbers to the type of a tile, and stores them in its first rows and columns.
    pub fn store<T: Lane>(&mut self, tile: &Tile, matrix: Matrix<T>) -> Result<()> {
        self.write_tile(tile, matrix.encode(tile.element.arithmetic(self.op)?))
    }

    /// Clobbers the bytes outside its operands that the library overwrites.
    fn write_hidden(&mut self, write: HiddenWrite) -> Result<()> {
        let (buffer, bytes) = match write {
            HiddenWrite::Fixed { space, start, bytes } => {
                (self.device.on_chip(self.step.core(), space), start..start + bytes)
            }
            HiddenWrite::Overrun { position, bytes } => {
                let tile = self.tile(position)?;
                // The model takes a dynamic size to be the whole, and says nothing of less.
                if (0..2)
                    .any(|axis| tile.ty.valid()[axis] < 0 && tile.valid[axis] < tile.shape()[axis])
                {
                    return Ok(());
                }
                let end =
                    tile.address.saturating_add((tile.storage_len() * tile.element.size) as i64);
                (tile.buffer, end..tile.address.saturating_add(bytes))
            }
        };
        let end = bytes.end.min(self.device.buffers[buffer.0].bytes.len() as i64);
        let len = end.saturating_sub(bytes.start).max(0) as usize;
        self.clobber(&Region::row(buffer, bytes.start, Element::BYTE, len))
    }

    fn finish(&mut self) -> Result<()> {
        self.device.progress += 1;
        let plan = self.device.race_checker.as_mut().map(|checker| checker.plan(self.op));
        if let Some(plan) = &plan {
            plan.hidden_writes.iter().try_for_each(|&write| self.write_hidden(write))?;
        }
        if let Some(observer) = &mut self.device.observer {
            observer.finish(self.step)?;
        }
        if let (Some(checker), Some(plan)) = (&mut self.device.race_checker, &plan) {
            checker.finish(self.step, plan)?;
        }
        if self.device.results.len() < self.op.num_results() {
            return Err(self.unsupported("with a tensor as its result"));
        }
        Ok(())
    }
}
