//! What a TOSA implementation offers: a version of the specification, a level, profiles and
//! extensions.

mod attr;
mod limit;

use std::fmt::{self, Display};

pub(crate) use attr::ATTRS;
pub use attr::TargetEnv;
pub use limit::Limit;
use tilir_ir::{Op, enum_attr, joined};

enum_attr! {
    /// A version of the specification.
    Version: Angled("tosa.specification_version") {
        V1_0 = 0 "1.0",
        V1_1Draft = 1 "1.1.draft",
    }

    /// The ranges of ranks, sizes and arguments that an implementation supports.
    Level: Angled("tosa.level") {
        None = 0 "none",
        EightK = 1 "8k",
    }

    /// A base set of operators and types.
    Profile: Angled("tosa.prof") {
        Int = 1 "pro_int",
        Float = 2 "pro_fp",
    }

    /// An optional set of operators and types, on top of a profile.
    Extension: Angled("tosa.ext") {
        Int16 = 1 "int16",
        Int4 = 2 "int4",
        Bf16 = 3 "bf16",
        Fp8E4M3 = 4 "fp8e4m3",
        Fp8E5M2 = 5 "fp8e5m2",
        Fft = 6 "fft",
        Variable = 7 "variable",
        ControlFlow = 8 "controlflow",
        DoubleRound = 9 "doubleround",
        InexactRound = 10 "inexactround",
        Dynamic = 11 "dynamic",
        Mxfp = 12 "mxfp",
        Int64 = 13 "int64",
        MxfpConv = 14 "mxfp_conv" since Llvm23,
        Shape = 15 "shape",
        MxCommon = 16 "mx_common" since Llvm23,
        MxFp4E2M1 = 17 "mx_fp4e2m1" since Llvm23,
        MxFp6E2M3 = 18 "mx_fp6e2m3" since Llvm23,
        MxFp6E3M2 = 19 "mx_fp6e3m2" since Llvm23,
        MxFp8E4M3 = 20 "mx_fp8e4m3" since Llvm23,
        MxFp8E5M2 = 21 "mx_fp8e5m2" since Llvm23,
        MxInt8 = 22 "mx_int8" since Llvm23,
    }
}

impl Extension {
    /// The first version that has the extension.
    pub const fn version(self) -> Version {
        if self as u32 >= Self::Mxfp as u32 { Version::V1_1Draft } else { Version::V1_0 }
    }

    /// The profiles that it extends; a target with the extension has at least one of them.
    pub const fn profiles(self) -> &'static [Profile] {
        match self {
            Self::Int16 | Self::Int4 | Self::DoubleRound | Self::InexactRound => &[Profile::Int],
            Self::Variable | Self::ControlFlow | Self::Dynamic | Self::Int64 | Self::Shape => {
                Profile::ALL
            }
            _ => &[Profile::Float],
        }
    }
}

/// One thing that a target may have beyond [`Target::BARE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// Version 1.1.draft rather than 1.0.
    Draft,
    /// Level `none` rather than 8k.
    NoLevel,
    /// A profile.
    Profile(Profile),
    /// An extension.
    Extension(Extension),
}

impl Feature {
    /// The feature's place in a [`Target`].
    pub(crate) const fn bit(self) -> u32 {
        1 << match self {
            Self::Draft => 0,
            Self::NoLevel => 1,
            Self::Profile(profile) => 1 + profile as u32,
            Self::Extension(extension) => 3 + extension as u32,
        }
    }
}

impl Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draft => write!(f, "version {}", Version::V1_1Draft),
            Self::NoLevel => write!(f, "level {}", Level::None),
            Self::Profile(profile) => write!(f, "profile {profile}"),
            Self::Extension(extension) => write!(f, "extension {extension}"),
        }
    }
}

/// A set of [`Feature`]s: what an implementation offers, or the least that an op needs.
///
/// `Display` gives the options of `tosa-attach-target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target(u32);

impl Target {
    /// Version 1.0 at level 8k, without a profile.
    pub const BARE: Self = Self(0);
    /// What a module without a target is held to: version 1.0 at level 8k, with both profiles.
    pub const DEFAULT: Self =
        Self::BARE.with(Feature::Profile(Profile::Int)).with(Feature::Profile(Profile::Float));
    /// Every feature.
    pub const EVERYTHING: Self = Self((Feature::Extension(Extension::MxInt8).bit() << 1) - 1);

    /// The target of the nearest module, from `op` outwards, that has one.
    pub fn attached(op: Op<'_>) -> Option<Self> {
        std::iter::successors(Some(op), |op| op.parent())
            .find_map(TargetEnv::on)
            .map(TargetEnv::target)
    }

    /// The [`attached`](Self::attached) target, or else the [default](Self::DEFAULT).
    pub fn of(op: Op<'_>) -> Self {
        Self::attached(op).unwrap_or(Self::DEFAULT)
    }

    /// The least target with these [`Feature::bit`]s: an extension of the draft brings that version.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        let draft = bits >= Feature::Extension(Extension::Mxfp).bit();
        Self(if draft { bits | Feature::Draft.bit() } else { bits })
    }

    /// Those of `targets` that include no other, the smallest first: version 1.0 before the draft, then level 8k
    /// before none, then by the number of extensions and of profiles.
    pub fn least(mut targets: Vec<Self>) -> Vec<Self> {
        let size = |it: Self| {
            (
                it.version(),
                it.has(Feature::NoLevel),
                it.extensions().count(),
                it.profiles().count(),
                it,
            )
        };
        targets.sort_by_key(|&target| size(target));
        let mut least: Vec<Self> = Vec::new();
        for target in targets {
            if !least.iter().any(|&smaller| target.includes(smaller)) {
                least.push(target);
            }
        }
        least
    }

    /// This target and a feature.
    #[must_use]
    pub const fn with(self, feature: Feature) -> Self {
        Self(self.0 | feature.bit())
    }

    /// The features of either target.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The features that `other` lacks.
    #[must_use]
    pub const fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether the target has a feature.
    pub const fn has(self, feature: Feature) -> bool {
        self.0 & feature.bit() != 0
    }

    /// Whether the target has every feature of `other`.
    pub const fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The version of the specification.
    pub const fn version(self) -> Version {
        if self.has(Feature::Draft) { Version::V1_1Draft } else { Version::V1_0 }
    }

    /// The level.
    pub const fn level(self) -> Level {
        if self.has(Feature::NoLevel) { Level::None } else { Level::EightK }
    }

    /// The profiles.
    pub fn profiles(self) -> impl Iterator<Item = Profile> + Clone {
        Profile::ALL.iter().copied().filter(move |&profile| self.has(Feature::Profile(profile)))
    }

    /// The extensions.
    pub fn extensions(self) -> impl Iterator<Item = Extension> + Clone {
        Extension::ALL
            .iter()
            .copied()
            .filter(move |&extension| self.has(Feature::Extension(extension)))
    }

    /// The features: version, level, profiles and extensions, in that order.
    pub fn features(self) -> impl Iterator<Item = Feature> + Clone {
        let wider = [Feature::Draft, Feature::NoLevel]
            .into_iter()
            .filter(move |&feature| self.has(feature));
        wider
            .chain(self.profiles().map(Feature::Profile))
            .chain(self.extensions().map(Feature::Extension))
    }

    /// This target with the version and a profile for each of its extensions, so that it has no
    /// [`errors`](Self::errors).
    #[must_use]
    pub fn completed(self) -> Self {
        let mut extensions: Vec<_> = self.extensions().collect();
        // A profile that one extension insists on also serves those that take either.
        extensions.sort_by_key(|extension| extension.profiles().len());
        extensions.into_iter().fold(Self::from_bits(self.0), |target, extension| {
            let profiles = extension.profiles();
            let is_met = target.profiles().any(|profile| profiles.contains(&profile));
            if is_met { target } else { target.with(Feature::Profile(profiles[0])) }
        })
    }

    /// Why no implementation can be this target: a message for each extension that lacks its
    /// version or its profile.
    pub fn errors(self) -> impl Iterator<Item = String> {
        self.extensions().filter_map(move |extension| {
            let (version, profiles) = (extension.version(), extension.profiles());
            if version > self.version() {
                Some(format!(
                    "extension {extension} needs version {version}, but the target has {}",
                    self.version()
                ))
            } else if !profiles.iter().any(|&profile| self.has(Feature::Profile(profile))) {
                Some(format!(
                    "extension {extension} extends {}, which the target lacks",
                    joined(profiles, " or ")
                ))
            } else {
                None
            }
        })
    }
}

impl From<Feature> for Target {
    fn from(feature: Feature) -> Self {
        Self::BARE.with(feature)
    }
}

impl FromIterator<Feature> for Target {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        features.into_iter().fold(Self::BARE, Self::with)
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "specification_version={} level={}", self.version(), self.level())?;
        if self.profiles().next().is_some() {
            write!(f, " profiles={}", joined(self.profiles(), ","))?;
        }
        if self.extensions().next().is_some() {
            write!(f, " extensions={}", joined(self.extensions(), ","))?;
        }
        Ok(())
    }
}
