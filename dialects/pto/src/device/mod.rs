//! The device model: what the pto-isa library does for an op.
//!
//! [`Model::of`] gives, for a verified op on its architecture, the [`Step`]s that the library takes,
//! the memory that each [accesses](MemoryAccess), the [`Scratch`] tile that it needs, the rules for
//! [`Sharing`] bytes, and any [`Defect`]. The verifier, CSE, lint, legalization, the planner,
//! synchronization and the C++ writer all read it, and keep no lists of ops.
//!
//! # Declaring an op
//!
//! A plain op names its pipe, with `.with(&VECTOR)`, or `.with(&IN_PLACE)` if its result may also
//! take the bytes of a source. It then has one step, which accesses each operand as its
//! [role](crate::roles) says, and each operand that it writes is disjoint from all others.
//!
//! Any other op adds a function, as in `.with(&VECTOR.and(quantize_model))`, that says only what
//! differs. It runs for every query, so it must not allocate unless it finds a defect. An operand is
//! named by its key, or by a `Tile` from `tiles!`.
//!
//! ```text
//! fn example_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
//!     let [src, dst] = tiles!(check, Example { src, dst });
//!     let tmp = Example::OPERANDS.tmp;
//!
//!     // Another pipe.
//!     model.runs_on(Pipe::Mte2);
//!
//!     // Several pipes, with the flags and barriers that the library issues, in order. An operand
//!     // that no step names belongs to every step.
//!     model.step(Pipe::S).writes(tmp);
//!     model.flag(Pipe::S, Pipe::V, 0);
//!     model.step(Pipe::V).reads(tmp).reads(src).writes(dst);
//!     model.barrier(Pipe::V);
//!     model.scalar_step_within_vector(); // A flag from V, a step on S, and a flag back.
//!
//!     // Two calls of the library, between which the C++ writer puts a barrier where one is needed.
//!     model.step(Pipe::V).reads(src).writes(dst);
//!     model.next_call();
//!     model.step(Pipe::V).reads(dst).writes(dst);
//!
//!     // Memory that no operand names.
//!     model.step(Pipe::V).works_in(Place::Fixed { space: Vec, start: 188_416, bytes: 256 });
//!     model.step(Pipe::Mte1).works_in(Register::ImageSizeA); // Whatever it held is lost.
//!     model.step(Pipe::Fix).reads(scales_of_an_earlier_op); // Any value; it is live until here.
//!     model.step(Pipe::V).writes(Place::PoppedEntries(queue)); // After all uses of those tiles.
//!
//!     // Operands that are used otherwise than their roles say.
//!     model.destroys(src); // It is copied first if it is read later.
//!     model.overruns(dst, 4096); // So many bytes from its start, even past its end.
//!     model.writes_part_of(dst); // The rest of its valid region is kept.
//!     model.ignores(src);
//!     model.retains(tmp); // Its bytes stay in use to the end of the function.
//!
//!     // Scratch: the least bytes that a user's tile must have, and the tile to add.
//!     model.scratch(Scratch::needed(1024, vec_tile(1, 256, TypeId::F32)).with_row_bytes(256));
//!     model.scratch(Scratch::needed(1024, like(src)).or_placeholder_on_a5(check));
//!     model.scratch(Scratch::optional(32)); // Or `preferred`, `placeholder`, `IGNORED`, `HARMFUL`.
//!
//!     // Sharing. A later rule for a pair replaces an earlier one.
//!     model.share(dst, src, Sharing::InPlace); // Or `Same`, `Disjoint`, `Allowed`.
//!
//!     // A form that the device computes wrongly. Only the first defect counts.
//!     model.refuse(format_args!("would compute only {} columns", 64)); // " on a3" is added.
//!     model.rewrite("would compare for equality", |edit| {
//!         let src = Example(edit.op()).src().id();
//!         let copy = edit.copy_of(src)?;
//!         edit.set_operand(Example::OPERANDS.src, copy);
//!         Ok(())
//!     });
//! }
//! ```
//!
//! Defects that take time to find go in a function of their own, as in `LOADS.except(load_defects)`.
//! Those that many vector ops share are in `ops/vector_defects.rs`.
//!
//! Until windows are resolved, a `pto.subview` has its own shape in its type, but the library will
//! see that of its parent. `Tile::as_compiled` gives the type that formulas must use.
//!
//! # Who acts on it
//!
//! - The verifier refuses a scratch tile that is too small. An op with a scratch operand asks for
//!   that with `.verify_also(scratch_fits)`.
//! - `pto-legalize-for-device` applies rewrites, and looks again at every op that one changes or
//!   makes; reports refusals and overwrites; adds and drops scratch; copies sources; and restores
//!   registers. The tiles that it makes get free bytes, at level3 too.
//! - The planner ties operands that must be the same, and keeps overruns, fixed regions and retained tiles clear.
//! - Synchronization orders each [`Phase`], and keeps clear of the library's event ids.
//! - The C++ writer separates the calls of one op, and refuses an op that still has a defect.

mod cycles;
mod declare;
mod large_products;
mod phases;
mod pipe_sync;
mod rewrite;
mod scratch;
mod staging;
mod views;

use std::fmt;

use smallvec::SmallVec;
use tilir_ir::{Diagnostic, Op, Value};

pub use self::cycles::CYCLES_PER_SECOND;
pub(crate) use self::declare::*;
pub use self::phases::Phase;
pub use self::pipe_sync::{EVENT_IDS, PipeSync, SyncId};
pub use self::rewrite::Edit;
pub(crate) use self::scratch::*;
pub use self::scratch::{Scratch, ScratchNeed, compiled_type};
pub use self::views::ValidSize;
use crate::check::Check;
use crate::roles::MemoryRole;
use crate::{Access, AddressSpace, Arch, Pipe, space_of};

/// The release of pto-isa whose device headers the model describes.
pub const PTO_ISA_RELEASE: &str = "commit 3186c381, of August 2026";

/// What the library does for one op.
#[derive(Clone, Debug)]
pub struct Model<'a> {
    op: Op<'a>,
    /// The pipe that the op is declared with.
    main_pipe: Option<Pipe>,
    steps: SmallVec<[Step; 8]>,
    accesses: SmallVec<[MemoryAccess<'a>; 6]>,
    scratch: Option<Scratch>,
    /// The rule for a result and a source that `sharing` does not list.
    default_sharing: Sharing,
    /// Two sets of operand groups, and their rule. Later entries win.
    sharing: SmallVec<[(GroupSet, GroupSet, Sharing); 4]>,
    retained: GroupSet,
    defect: Option<Defect>,
}

/// A bit for each declared group of operands.
type GroupSet = u32;
/// A bit for each step of a model.
type StepSet = u32;

/// One thing that the library does for an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Instructions of one pipe; see [`Model::accesses_of`]. [`Pipe::All`] stands for work on several
    /// pipes that only full barriers order.
    Work(Pipe),
    /// It sets a flag, and waits for it.
    Flag {
        /// The pipe whose earlier work must finish.
        from: Pipe,
        /// The pipe that waits.
        to: Pipe,
        /// The event id.
        id: u8,
    },
    /// It issues a barrier.
    Barrier(Pipe),
    /// One call of the library ends, and another that depends on it starts.
    NextCall,
}

/// Memory that an op accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place<'a> {
    /// The memory behind a value, which need not be an operand.
    Value(Value<'a>),
    /// A region of a buffer that the library takes without asking.
    Fixed {
        /// The buffer.
        space: AddressSpace,
        /// Its address.
        start: i64,
        /// Its size.
        bytes: i64,
    },
    /// All tiles and slots that are popped from a queue, which take turns in the same memory.
    PoppedEntries(Value<'a>),
    /// A register. Ops use registers in the order of the text, so they need no flags.
    Register(Register),
}

/// A register that one op sets and another reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    /// The size of the image, for the left factor.
    ImageSizeA,
    /// The size of the image, for the right factor.
    ImageSizeB,
    /// The repeat count of `pto.timg2col`.
    ImageRepeat,
    /// The value that pads an image.
    ImagePadding,
    /// The one scale of a quantizing move.
    QuantScalar,
    /// The address of its scales for each column.
    QuantVector,
}

/// What an op does with one [`Place`], over all its steps.
#[derive(Clone, Copy, Debug)]
pub struct MemoryAccess<'a> {
    /// The memory.
    pub place: Place<'a>,
    /// What is done with it.
    pub access: Access,
    /// The index of the declared group, if the place is an operand.
    pub group: Option<usize>,
    /// The bytes that are touched from the start of a value, if they may reach past its end; else 0.
    pub reach: i64,
    /// Whether a source is overwritten with nothing of use.
    pub is_destroyed: bool,
    /// Whether a write keeps part of the valid region.
    pub is_partial: bool,
    read_in: StepSet,
    written_in: StepSet,
}

impl<'a> MemoryAccess<'a> {
    fn new(place: Place<'a>, access: Access, group: Option<usize>) -> Self {
        Self {
            place,
            access,
            group,
            reach: 0,
            is_destroyed: false,
            is_partial: false,
            read_in: 0,
            written_in: 0,
        }
    }

    /// The value, if the place is the memory of one.
    pub fn value(&self) -> Option<Value<'a>> {
        match self.place {
            Place::Value(value) => Some(value),
            _ => None,
        }
    }

    /// What some steps do with the place, if they touch it. One that no step names belongs to all.
    fn within(&self, steps: StepSet) -> Option<Access> {
        if self.read_in | self.written_in == 0 {
            return Some(self.access);
        }
        match (self.read_in & steps != 0, self.written_in & steps != 0) {
            (false, false) => None,
            (true, false) => Some(Access::Read),
            (_, true) if self.access == Access::Scratch => Some(Access::Scratch),
            (false, true) => Some(Access::Write),
            (true, true) => Some(Access::Update),
        }
    }
}

/// Whether two operands, of which the op writes at least one, may have bytes in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// They must have none.
    Disjoint,
    /// They have none, or the same address and strides; the planner may choose either. The kernel may
    /// also start a result of narrower elements at its source's address.
    InPlace,
    /// The kernel may let them overlap, but the planner does not.
    Allowed,
    /// They must start at the same address.
    Same,
}

/// Two operands that must start at the same address.
#[derive(Clone, Copy, Debug)]
pub struct Tie<'a> {
    /// The one whose contents the op expects to find at the other.
    pub source: Value<'a>,
    /// The one that the library works on.
    pub result: Value<'a>,
    /// Whether the op leaves the valid region of the source as it is.
    pub keeps_source: bool,
    names: [&'static str; 2],
}

impl Tie<'_> {
    /// The error for an op whose tie cannot hold, for a `reason`.
    pub fn error(&self, op: Op<'_>, reason: &str) -> Diagnostic {
        let [source, result] = self.names;
        op.error(format_args!(
            "works on the bytes of '{result}' and never reads '{source}', so the two must be the same, but {reason}"
        ))
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ImageSizeA => "the register of image size A",
            Self::ImageSizeB => "the register of image size B",
            Self::ImageRepeat => "the register of the image's repeat count",
            Self::ImagePadding => "the register of the image's padding",
            Self::QuantScalar => "the register of the scale",
            Self::QuantVector => "the register of the scales' address",
        })
    }
}

/// Why the device would compute an op wrongly as it stands.
#[derive(Clone, Debug)]
pub struct Defect {
    /// What the device would do, worded to follow the op's name.
    pub message: std::borrow::Cow<'static, str>,
    /// Turns the op into forms that the device computes rightly, if that is possible.
    pub rewrite: Option<fn(&mut Edit<'_>) -> tilir_ir::Result>,
}

impl Defect {
    /// The error for an op that is left as it is.
    pub fn error(&self, op: Op<'_>) -> Diagnostic {
        op.error(format_args!("{} on {}", self.message, Arch::of(op)))
    }
}

impl<'a> Model<'a> {
    /// The model of a verified op, on its [architecture](Arch::of). It is empty for an op that only
    /// describes or orders, and for those of other dialects.
    #[inline]
    pub fn of(op: Op<'a>) -> Self {
        // Most ops are the same everywhere, so the architecture is looked up only when needed.
        Self::build(op, || Arch::of(op))
    }

    /// The model of an op that is valid on `arch`.
    pub fn on(op: Op<'a>, arch: Arch) -> Self {
        Self::build(op, || arch)
    }

    fn build(op: Op<'a>, arch: impl Fn() -> Arch) -> Self {
        let device = op.def().interface::<Device>().unwrap_or(&NO_PIPE);
        let mut model = Self {
            op,
            main_pipe: device.pipe,
            steps: SmallVec::new(),
            accesses: SmallVec::new(),
            scratch: None,
            default_sharing: device.sharing,
            sharing: SmallVec::new(),
            retained: 0,
            defect: None,
        };
        for (group, operand) in op.def().signature.operands.iter().enumerate() {
            let Some(role) = operand.role::<MemoryRole>() else { continue };
            for value in op.operand_group(group).filter(|value| value.ty().width().is_none()) {
                if role.is_used_on_a5 || !arch().is_a5() {
                    let access = MemoryAccess::new(Place::Value(value), role.access, Some(group));
                    model.accesses.push(access);
                }
            }
        }
        if device.pipe.is_some() || device.describe.is_some() {
            // An op that does work and gives a tile, as a pop does, has filled it.
            let filled = op.results().filter(|&result| space_of(result).is_some());
            let fill = |result| MemoryAccess::new(Place::Value(result), Access::Write, None);
            model.accesses.extend(filled.map(fill));
        }
        if let Some(describe) = device.describe {
            describe(Check { op, arch: arch() }, &mut model);
        }
        if !model.steps.iter().any(|step| matches!(step, Step::Work(_))) {
            let several = (!model.accesses.is_empty()).then_some(Pipe::All);
            model.steps.extend(model.main_pipe.or(several).map(Step::Work));
        }
        model
    }

    /// The op.
    pub fn op(&self) -> Op<'a> {
        self.op
    }

    /// What the library does, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// All memory that the op touches. A scratch tile that the library ignores is left out.
    pub fn accesses(&self) -> &[MemoryAccess<'a>] {
        &self.accesses
    }

    /// What the [`Step::Work`] at an index of [`steps`](Self::steps) touches, and how.
    pub fn accesses_of(&self, step: usize) -> impl Iterator<Item = (&MemoryAccess<'a>, Access)> {
        let is_work = matches!(self.steps[step], Step::Work(_));
        self.accesses_within(1 << step).filter(move |_| is_work)
    }

    fn accesses_within(&self, steps: StepSet) -> impl Iterator<Item = (&MemoryAccess<'a>, Access)> {
        self.accesses.iter().filter_map(move |access| Some((access, access.within(steps)?)))
    }

    /// What the op wants of its scratch operand, if it says.
    pub fn scratch_rule(&self) -> Option<&Scratch> {
        self.scratch.as_ref()
    }

    /// The rule for two of the op's accesses.
    pub fn sharing(&self, first: &MemoryAccess<'_>, second: &MemoryAccess<'_>) -> Sharing {
        let [a, b] = [first, second].map(|access| access.group.map_or(0, |group| 1 << group));
        let names_both = |one, other| one & a != 0 && other & b != 0;
        let mut rules = self.sharing.iter().rev();
        let rule = rules.find(|&&(x, y, _)| names_both(x, y) || names_both(y, x));
        match (rule, first.access, second.access) {
            (Some(&(_, _, rule)), _, _) => rule,
            (None, Access::Read, Access::Read) => Sharing::Allowed,
            (None, Access::Read, Access::Write) | (None, Access::Write, Access::Read) => {
                self.default_sharing
            }
            (None, _, _) => Sharing::Disjoint,
        }
    }

    /// The operands that must be [the same](Sharing::Same).
    pub fn ties(&self) -> impl Iterator<Item = Tie<'a>> {
        let rules = self.sharing.iter().filter(|&&(_, _, rule)| rule == Sharing::Same);
        rules.filter_map(|&(first, second, _)| {
            let declared = self.op.def().signature.operands;
            let mut groups = [first.checked_ilog2()? as usize, second.checked_ilog2()? as usize];
            groups.sort_by_key(|&it| {
                declared[it].role::<MemoryRole>().is_some_and(|it| it.is_output)
            });
            let [source, result] = groups.map(|group| self.op.operand_group(group).next());
            let keeps_source = self.accesses.iter().any(|it| it.value() == result && it.is_partial);
            let names = groups.map(|group| declared[group].name);
            Some(Tie { source: source?, result: result?, keeps_source, names })
        })
    }

    /// The operands whose bytes the library goes on using after the op.
    pub fn retained(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let (op, retained) = (self.op, self.retained);
        let groups = (0..GroupSet::BITS - retained.leading_zeros())
            .filter(move |group| retained >> group & 1 != 0);
        groups.flat_map(move |group| op.operand_group(group as usize))
    }

    /// What is wrong with the op as it stands, if anything.
    pub fn defect(&self) -> Option<Defect> {
        self.defect.clone().or_else(|| {
            let find_defects = self.op.def().interface::<Device>()?.find_defects?;
            let mut model = self.clone();
            find_defects(Check::new(self.op), &mut model);
            model.defect
        })
    }

    /// The declared name of the operand behind an access, for messages.
    pub fn name_of(&self, access: &MemoryAccess<'_>) -> &'static str {
        access.group.map_or("result", |group| self.op.def().signature.operands[group].name)
    }
}

/// Each operand whose memory a verified op touches, and how.
pub fn accesses(op: Op<'_>) -> impl Iterator<Item = (Value<'_>, Access)> {
    let operands = Model::of(op).accesses.into_iter().filter(|access| access.group.is_some());
    operands.filter_map(|access| Some((access.value()?, access.access)))
}

/// The pipe on which a verified op ends. There is none for ops that only describe or order, and for
/// those that only full barriers order.
pub fn pipe_of(op: Op<'_>) -> Option<Pipe> {
    Model::of(op).phases().last().map(|phase| phase.pipe).filter(|&pipe| pipe != Pipe::All)
}

/// The error for a verified op that the device would compute wrongly as it stands.
pub fn defect_of(op: Op<'_>) -> Option<Diagnostic> {
    let device = op.def().interface::<Device>()?;
    device.describe.or(device.find_defects)?;
    Some(Model::of(op).defect()?.error(op))
}
