//! The pass that says which implementation a module is for.

use tilir_ir::joined;
use tilir_ir::prelude::*;
use tilir_pass::{OptionValue, Pass, PassContext, PassResult, choose, pass};
use tilir_tosa::target::{Extension, Level, Profile, TargetEnv, Version};

/// A version, level, profile or extension as the value of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword<T>(pub T);

macro_rules! keyword_options {
    ($($ty:ty),*) => {$(
        impl OptionValue for Keyword<$ty> {
            fn parse(text: &str) -> Result<Self, String> {
                choose(text, &<$ty>::ALL.iter().map(|&case| (case.keyword(), Self(case))).collect::<Vec<_>>())
            }

            fn text(&self) -> String {
                self.0.keyword().into()
            }

            fn placeholder() -> String {
                if <$ty>::ALL.len() > 2 { "name".into() } else { joined(<$ty>::ALL, "|").to_string() }
            }
        }
    )*};
}
keyword_options!(Version, Level, Profile, Extension);

/// An entry of a list, which may also be `none`.
impl<T: Copy> OptionValue for Keyword<Option<T>>
where
    Keyword<T>: OptionValue,
{
    fn parse(text: &str) -> Result<Self, String> {
        match text {
            TargetEnv::NOTHING => Ok(Self(None)),
            _ => Keyword::<T>::parse(text).map(|Keyword(case)| Self(Some(case))),
        }
    }

    fn text(&self) -> String {
        self.0.map_or(TargetEnv::NOTHING.into(), |case| Keyword(case).text())
    }

    fn placeholder() -> String {
        Keyword::<T>::placeholder()
    }
}

pass! {
    /// Records on the module which TOSA implementation it is for.
    ///
    /// The target replaces any that the module has. An extension needs a profile that it extends, and the
    /// extensions of the 1.1 draft need that version.
    pub struct AttachTarget: "tosa-attach-target" {
        /// The version of the specification.
        version as "specification_version": Keyword<Version> = Keyword(Version::V1_0),
        /// The limits on ranks, sizes and arguments.
        level: Keyword<Level> = Keyword(Level::EightK),
        /// The profiles.
        profiles: Vec<Keyword<Option<Profile>>> = Vec::new(),
        /// The extensions, such as int16, bf16, doubleround, controlflow or dynamic.
        extensions: Vec<Keyword<Option<Extension>>> = Vec::new(),
    }
}

impl Pass for AttachTarget {
    const ANCHOR: Option<&str> = Some("builtin.module");
    const NEEDS_VERIFYING: bool = false;

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let env = TargetEnv {
            version: self.version.0,
            level: self.level.0,
            profiles: self.profiles.iter().filter_map(|profile| profile.0).collect(),
            extensions: self.extensions.iter().filter_map(|extension| extension.0).collect(),
        };
        cx.emit_all(crate::validate::target_errors(cx.op(), env.target()));
        env.attach(cx.ir, cx.root);
        Ok(())
    }
}
