//! The architectures, and which one an op is meant for.

use std::fmt;
use std::str::FromStr;

use tilir_ir::{Context, Op};

use crate::{AddressSpace, BLayout, Pipe};

/// The module attribute that names the architecture.
pub const TARGET_ARCH: &str = "pto.target_arch";
/// The module attribute that names the device, such as `Ascend910B1`.
const DEVICE_SPEC: &str = "pto.device-spec";
const A5_DEVICES: [&str; 2] = ["Ascend950", "Ascend910_95"];

/// A generation of Ascend processors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Arch {
    /// Ascend 910B. It has the instructions of [`A3`](Self::A3).
    A2,
    /// Ascend 910C.
    #[default]
    A3,
    /// Ascend 950.
    A5,
}

impl Arch {
    /// Every architecture, oldest first.
    pub const ALL: [Self; 3] = [Self::A2, Self::A3, Self::A5];

    /// The architecture of `op`: a5 if the nearest module that names a target names an a5 device,
    /// else the one [forced](Self::force) on its context, else that module's, else a3.
    pub fn of(op: Op<'_>) -> Self {
        let mut modules = op.ancestors().filter(|op| op.is(&tilir_ir::builtin::MODULE));
        let target = modules.find_map(|module| {
            let attributes = op.ctx().attr(module.discardable_dictionary());
            let text = |name: &str| attributes.get(name).and_then(|attr| attr.as_str());
            Some((text(TARGET_ARCH), text(DEVICE_SPEC))).filter(|&target| target != (None, None))
        });
        let (named, device) = target.unwrap_or_default();
        if device.is_some_and(|name| A5_DEVICES.iter().any(|family| name.starts_with(family))) {
            return Self::A5;
        }
        op.ctx().setting::<Self>().or_else(|| named?.parse().ok()).unwrap_or_default()
    }

    /// Makes this the architecture of all ops in `ctx`, in place of their modules' [`TARGET_ARCH`].
    pub fn force(self, ctx: &Context) {
        ctx.set_setting(self);
    }

    /// The name that `--pto-arch` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::A2 => "a2",
            Self::A3 => "a3",
            Self::A5 => "a5",
        }
    }

    /// Whether this is a5. The other two share their rules.
    pub const fn is_a5(self) -> bool {
        matches!(self, Self::A5)
    }

    /// The first value on a2 and a3, the second on a5.
    pub fn choose<T>(self, before_a5: T, on_a5: T) -> T {
        if self.is_a5() { on_a5 } else { before_a5 }
    }

    /// Whether the hardware orders the ops of a pipe that depend on each other.
    pub fn orders_itself(self, pipe: Pipe) -> bool {
        pipe == Pipe::S || self.is_a5() && matches!(pipe, Pipe::V | Pipe::M)
    }

    /// The layout that every `left` tile has, whatever its type says.
    pub fn left_layout(self) -> BLayout {
        self.choose(BLayout::RowMajor, BLayout::ColMajor)
    }

    /// The size in bytes of an on-chip buffer. On a5, MX scales have two more buffers of the size of
    /// `scaling`, in which their addresses follow from those of their factors.
    pub fn capacity(self, space: AddressSpace) -> Option<i64> {
        let kibibytes = match space {
            AddressSpace::Zero | AddressSpace::Gm => return None,
            AddressSpace::Vec => self.choose(192, 248),
            AddressSpace::Mat => 512,
            AddressSpace::Left | AddressSpace::Right => 64,
            AddressSpace::Acc => self.choose(128, 256),
            AddressSpace::Bias => self.choose(1, 4),
            AddressSpace::Scaling => self.choose(2, 4),
        };
        Some(kibibytes * 1024)
    }
}

impl AddressSpace {
    /// What the address of a tile in this buffer must be a multiple of, on the device.
    pub const fn alignment(self) -> i64 {
        match self {
            Self::Left | Self::Right | Self::Acc => 512,
            Self::Scaling => 128,
            Self::Bias => 64,
            Self::Vec | Self::Mat => 32,
            Self::Zero | Self::Gm => 1,
        }
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is no [`Arch`].
#[derive(Debug, thiserror::Error)]
#[error("unknown architecture '{0}'; there are a2, a3 and a5")]
pub struct UnknownArch(String);

impl FromStr for Arch {
    type Err = UnknownArch;

    /// Ignores case, and reads `a2a3`, which producers write for code that runs on both, as a3.
    fn from_str(name: &str) -> Result<Self, UnknownArch> {
        let named = Self::ALL.into_iter().find(|arch| name.eq_ignore_ascii_case(arch.name()));
        named
            .or(name.eq_ignore_ascii_case("a2a3").then_some(Self::A3))
            .ok_or_else(|| UnknownArch(name.into()))
    }
}
