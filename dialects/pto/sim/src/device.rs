//! The state of a launch.

use std::fmt::{self, Display};

use hashbrown::HashMap;
use tilir_ir::interpret::{Datum, Result, Step};
use tilir_ir::{AttrId, OpId};
use tilir_pto::device::Register;
use tilir_pto::{AddressSpace, Arch, KernelKind};

use crate::backlog::Backlog;
use crate::memory::{Buffer, BufferId, BufferName};
use crate::ops::{Console, Scales};
use crate::queue::{OpenRing, Queue};
use crate::races::RaceChecker;
use crate::signals::Signals;
use crate::undefined::{History, Origin};
use crate::view::Extents;
use crate::{Core, Iteration, Observer, OpStep};

/// What one core keeps beside its buffers.
#[derive(Default)]
pub(crate) struct CoreState {
    /// The origin of the undefined scalar that it read last. Scalars carry none: they are just poison.
    pub last_poison: Origin,
    /// The queues that it knows by an id, and the strides of their slots in global memory.
    pub named_queues: HashMap<i64, (Queue, Option<Extents>)>,
    /// The scales of its next pushes to each of those.
    pub push_scales: HashMap<i64, Scales>,
    /// The configuration of the image that each register was last set from, unless that is the default.
    pub image_registers: HashMap<Register, Option<AttrId>>,
    pub backlog: Backlog,
}

/// The cores and the memory.
#[derive(Default)]
pub(crate) struct Device {
    pub arch: Arch,
    pub cores: Vec<Core>,
    /// One for each core.
    pub states: Vec<CoreState>,
    pub buffers: Vec<Buffer>,
    pub history: History,
    pub race_checker: Option<RaceChecker>,
    pub observer: Option<Box<dyn Observer>>,
    /// What the kernel has printed, if that is wanted.
    pub console: Option<Console>,
    pub signals: Signals,
    /// Each direction of each queue that a core has opened.
    pub rings: Vec<OpenRing>,
    /// The results of the op that is running.
    pub results: Vec<Datum>,
    /// How many ops have ended.
    pub progress: u64,
    /// The buffers of the cores, which are made on first use. Each factor's buffer has another for its MX scales.
    on_chip: HashMap<(usize, AddressSpace, bool), BufferId>,
    /// The buffer that an op without an address has on a core.
    own: HashMap<(usize, OpId), BufferId>,
}

/// Lends `work` the device that the op of `step` runs on.
pub(crate) fn with_device<'a, T>(
    step: &mut Step<'a>,
    work: impl FnOnce(&mut Step<'a>, &mut Device) -> Result<T>,
) -> Result<T> {
    let device = step.state::<Option<Box<Device>>>().take();
    let mut device =
        device.ok_or_else(|| step.op.error("cannot be run outside the launch of a kernel"))?;
    let outcome = work(step, &mut device);
    *step.state() = Some(device);
    outcome
}

/// Continues a sentence about an op with its iteration and, if there are several `cores`, its core.
pub(crate) fn when(cores: &[Core], step: &OpStep<'_, '_>) -> impl Display + use<> {
    let iteration = Iteration::of(step);
    let core = cores.get(step.core()).copied().filter(|_| cores.len() > 1);
    fmt::from_fn(move |f| {
        write!(f, "{iteration}")?;
        core.map_or(Ok(()), |core| write!(f, " on {core}"))
    })
}

impl Device {
    /// Whether the kernel is lowered and runs on the pipes, rather than in order.
    pub fn follows_pipes(&self) -> bool {
        self.race_checker.is_some()
    }

    pub fn add(&mut self, buffer: Buffer) -> BufferId {
        self.buffers.push(buffer);
        BufferId(self.buffers.len() - 1)
    }

    /// The bytes that an op has to itself on a core, each time that it runs.
    pub fn own_buffer(&mut self, core: usize, op: OpId, name: BufferName, size: usize) -> BufferId {
        *self.own.entry((core, op)).or_insert_with(|| {
            self.buffers.push(Buffer::uninitialized(name, size));
            BufferId(self.buffers.len() - 1)
        })
    }

    /// The core that has the buffer that `core` means by `space`. In a block the cube core comes first.
    pub fn owner(&self, core: usize, space: AddressSpace) -> usize {
        match self.cores[core] {
            Core { is_mixed: true, kind: Some(KernelKind::Cube), .. }
                if space == AddressSpace::Vec =>
            {
                core + 1
            }
            Core { is_mixed: true, kind: Some(KernelKind::Vector), subblock, .. }
                if space != AddressSpace::Vec =>
            {
                core - 1 - subblock
            }
            _ => core,
        }
    }

    /// The on-chip buffer that a core means by `space`.
    pub fn on_chip(&mut self, core: usize, space: AddressSpace) -> BufferId {
        self.chip_buffer(core, space, false)
    }

    /// The buffer for the MX scales of the factors in `space`.
    pub fn scale_buffer(&mut self, core: usize, space: AddressSpace) -> BufferId {
        self.chip_buffer(core, space, true)
    }

    fn chip_buffer(&mut self, core: usize, space: AddressSpace, is_for_scales: bool) -> BufferId {
        let core = self.owner(core, space);
        *self.on_chip.entry((core, space, is_for_scales)).or_insert_with(|| {
            let space = if is_for_scales { AddressSpace::Scaling } else { space };
            let size = self.arch.capacity(space).unwrap_or(0) as usize;
            self.buffers.push(Buffer::uninitialized(BufferName::OnChip { core, space }, size));
            BufferId(self.buffers.len() - 1)
        })
    }

    /// What the second vector core of a cube core has in place of a buffer of the first, if there is such a core.
    pub fn on_second_vector_core(&mut self, cube: usize, buffer: BufferId) -> Option<BufferId> {
        let second = self.owner(cube, AddressSpace::Vec) + 1;
        self.cores.get(second).filter(|core| core.subblock == 1)?;
        let Buffer { name, ref bytes, .. } = self.buffers[buffer.0];
        Some(match self.own.iter().find(|(_, own)| **own == buffer) {
            Some((&(_, op), _)) => self.own_buffer(second, op, name, bytes.len()),
            None => self.on_chip(second, AddressSpace::Vec),
        })
    }
}
