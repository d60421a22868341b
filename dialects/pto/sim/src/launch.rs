//! Runs a kernel on all its cores.

use tilir_ir::interpret::{Datum, Evaluate, Machine, Trap, TrapKind};
use tilir_ir::num::ApInt;
use tilir_ir::{Diagnostic, Op, Result, Severity, SymbolTables, Type, counted, ensure};
use tilir_pto::{AddressSpace, Arch, PointerType};

use crate::cores::{cores_for, kernel_functions, kind_of, reachable_ops};
use crate::device::{Device, when};
use crate::execution::descriptor;
use crate::memory::{Buffer, BufferName};
use crate::ops::Console;
use crate::queue::check_balance;
use crate::races::RaceChecker;
use crate::view::Pointer;
use crate::{Core, Element, Observer, OpStep};

/// Whether a function is a PTO kernel, which needs a [`Launch`] to run.
pub fn is_kernel(function: Op<'_>) -> bool {
    let mut parameters = function.callable_body().into_iter().flat_map(|body| body.arguments());
    parameters.any(|parameter| pointee(parameter.ty()).is_some())
        || function.walk().any(is_pto)
        || kind_of(function).is_some()
}

fn is_pto(op: Op<'_>) -> bool {
    op.dialect_name() == tilir_pto::DIALECT.name
}

/// What an argument of type `ty` points at, if it is a pointer into global memory.
pub fn pointee(ty: Type<'_>) -> Option<Type<'_>> {
    let pointer =
        ty.downcast::<PointerType>().filter(|pointer| pointer.space == AddressSpace::Gm)?;
    Some(ty.ctx().ty(pointer.element))
}

/// The value of one of a kernel's arguments.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A number.
    Scalar(Datum),
    /// The bytes behind a pointer.
    Memory(Vec<u8>),
    /// Memory with contents that depend on this seed, and that is as large as the kernel needs.
    Random(u64),
    /// An integer that the launch gives each core.
    OfLaunch(LaunchValue),
}

/// A fact about the launch, which some front ends pass as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchValue {
    /// As `pto.get_block_idx`.
    BlockIndex,
    /// As `pto.get_block_num`.
    BlockCount,
    /// As `pto.get_subblock_idx`.
    SubblockIndex,
}

/// An argument whose memory has been made.
enum Bound {
    Same(Datum),
    OfLaunch(LaunchValue),
}

impl Bound {
    fn on(&self, core: &Core, blocks: usize, ty: Type<'_>) -> Datum {
        let number = match self {
            Self::Same(value) => return value.clone(),
            Self::OfLaunch(LaunchValue::BlockIndex) => core.block,
            Self::OfLaunch(LaunchValue::BlockCount) => blocks,
            Self::OfLaunch(LaunchValue::SubblockIndex) => core.subblock,
        };
        ApInt::from_u64(ty.width().unwrap_or(64), number as u64).into()
    }
}

/// What is behind a pointer when the kernel has ended.
#[derive(Debug)]
pub struct Contents {
    /// The bytes.
    pub bytes: Vec<u8>,
    /// Whether the kernel wrote any, unless they are the slots of a queue.
    pub is_written: bool,
    /// Whether each byte is undefined. It may be empty if none is.
    pub is_undefined: Vec<bool>,
    /// If the kernel left some undefined, the error for a caller that takes them as a result. It is a warning if they
    /// come only from the padding of products.
    pub undefined: Option<Diagnostic>,
}

/// What a launch leaves.
pub struct Outcome {
    /// For each argument that is a pointer, its memory.
    pub memory: Vec<Option<Contents>>,
    /// The races and unbalanced flags, if those are warnings.
    pub warnings: Vec<Diagnostic>,
    /// The launch's observer.
    pub observer: Option<Box<dyn Observer>>,
}

/// How a kernel is run. Its context must have the [`EVALUATION`](crate::EVALUATION), and its module be verified.
pub struct Launch<'a> {
    /// The kernel.
    pub function: Op<'a>,
    /// How many blocks run it.
    pub blocks: usize,
    /// The severity of races and unbalanced flags. With `None`, the order of the pipes is not checked.
    pub races: Option<Severity>,
    /// How many ops may run, on all cores together.
    pub step_limit: u64,
    /// What watches the run.
    pub observer: Option<Box<dyn Observer>>,
    /// Gets what the kernel prints, also if it then fails.
    pub printed: Option<&'a mut String>,
}

impl<'a> Launch<'a> {
    /// A launch of one block, with no limit, no check for races and no observer.
    pub fn new(function: Op<'a>) -> Self {
        Self {
            function,
            blocks: 1,
            races: None,
            step_limit: u64::MAX,
            observer: None,
            printed: None,
        }
    }

    /// Runs the kernel on the arguments of the first of its [functions](kernel_functions).
    pub fn run(self, arguments: Vec<Argument>) -> Result<Outcome> {
        let Self { function, blocks, races, step_limit, observer, printed } = self;
        let root = function.ancestors().last().unwrap_or(function);
        let (functions, arch) = (kernel_functions(function)?, Arch::of(function));
        let ops = reachable_ops(&functions, &SymbolTables::under(root));
        ops.iter().try_for_each(|&op| check_simulated(op))?;
        // They are refused if an earlier launch has added them, or if the context has no calls.
        for extension in [&crate::ops::CALLS, &crate::ops::CASTS] {
            _ = function.ctx().extend(extension);
        }

        let mut device = Box::<Device>::default();
        (device.arch, device.cores, device.observer) =
            (arch, cores_for(&ops, blocks, arch), observer);
        device.race_checker = races.map(|it| RaceChecker::new(device.arch, &device.cores, it));
        device.states.resize_with(device.cores.len(), Default::default);
        device.console = printed.is_some().then(Console::default);
        let count = arguments.len();
        let values = bind(functions[0], arguments, &mut device)?;
        if let Some(observer) = &mut device.observer {
            observer.start(&device.cores);
        }
        let call = |core: &Core| {
            let function =
                *functions.iter().find(|&&it| kind_of(it) == core.kind).unwrap_or(&function);
            let types =
                tilir_func::Func(function).input_types().iter().map(|&ty| function.ctx().ty(ty));
            (
                function,
                values.iter().zip(types).map(|(value, ty)| value.on(core, blocks, ty)).collect(),
            )
        };
        let calls: Vec<_> = device.cores.iter().map(call).collect();
        let mut machine = Machine::new(root).with_step_limit(step_limit);
        *machine.state() = Some(device);
        let ended = machine.run_cores(calls);
        let mut device =
            machine.state::<Option<Box<Device>>>().take().expect("each op puts it back");
        if let Some((printed, console)) = printed.zip(device.console.take()) {
            *printed = console.0;
        }
        ended.map_err(|trap| explain(trap, &OpStep::new(machine.failed_step()), &device))?;
        check_balance(&device.rings, function.ir())?;

        let warnings = device.race_checker.map(RaceChecker::end).transpose();
        let warnings = warnings.map_err(|trap| trap.diagnostic)?.unwrap_or_default();
        let mut memory = Vec::from_iter((0..count).map(|_| None));
        for buffer in device.buffers {
            if let BufferName::Argument(index) = buffer.name {
                let undefined = buffer
                    .first_undefined()
                    .and_then(|origin| device.history.report_result(origin));
                memory[index] = Some(Contents {
                    bytes: buffer.bytes,
                    is_written: buffer.is_written && !buffer.has_slots,
                    is_undefined: buffer.undefined,
                    undefined,
                });
            }
        }
        Ok(Outcome { memory, warnings, observer: device.observer })
    }
}

/// The error for a trap at `step`, with what the device knows of its cause.
fn explain(Trap { kind, diagnostic }: Trap, step: &OpStep<'_, '_>, device: &Device) -> Diagnostic {
    match kind {
        TrapKind::Deadlock => device.deadlock(step.op.ir()).unwrap_or(diagnostic),
        TrapKind::Undefined => {
            let message = diagnostic.message();
            let error = Diagnostic::error(
                diagnostic.loc(),
                format_args!("{message}{}", when(&device.cores, step)),
            );
            let origin = device.states[step.core()].last_poison;
            if message.contains("poison") { device.history.explain(error, origin) } else { error }
        }
        TrapKind::Limit | TrapKind::Error => diagnostic,
    }
}

fn check_simulated(op: Op<'_>) -> Result {
    if is_pto(op) && op.interface::<Evaluate>().is_none() {
        ensure!(
            op,
            !op.name().starts_with("pto.comm."),
            "works between several devices, but only one is simulated"
        );
        return Err(op.error("is not simulated"));
    }
    Ok(())
}

/// The value of each argument. Those of pointers get their buffers.
fn bind(function: Op<'_>, arguments: Vec<Argument>, device: &mut Device) -> Result<Vec<Bound>> {
    let types = tilir_func::Func(function).input_types();
    ensure!(
        function,
        types.len() == arguments.len(),
        "takes {}, but was given {}",
        counted(types.len(), "argument"),
        arguments.len()
    );
    let value = |(index, argument)| {
        let (ty, name) = (function.ctx().ty(types[index]), BufferName::Argument(index));
        let buffer = match (argument, pointee(ty).and_then(Element::of)) {
            (Argument::Scalar(value), None) => return Ok(Bound::Same(value)),
            (Argument::OfLaunch(value), None) => return Ok(Bound::OfLaunch(value)),
            (Argument::Memory(bytes), Some(_)) => Buffer::new(name, bytes),
            (Argument::Random(seed), Some(element)) => Buffer::random(name, element, seed),
            _ => {
                return Err(function.error(format_args!(
                    "was given an argument {index} that is not of type '{ty}'"
                )));
            }
        };
        Ok(Bound::Same(descriptor(Pointer { buffer: device.add(buffer), address: 0 })))
    };
    arguments.into_iter().enumerate().map(value).collect()
}
