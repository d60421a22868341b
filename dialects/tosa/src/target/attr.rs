//! `#tosa.target_env`, the attribute that gives a module its target.

use tilir_ir::DialectAttr;
use tilir_ir::attrs::EnumDef;
use tilir_ir::prelude::*;

use super::{Extension, Feature, Level, Profile, Target, Version};

/// The name of the attribute on a module.
const NAME: &str = "tosa.target_env";

/// A [`Target`] as it is written, with its lists in the author's order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetEnv {
    /// The version of the specification.
    pub version: Version,
    /// The level.
    pub level: Level,
    /// The profiles.
    pub profiles: Vec<Profile>,
    /// The extensions.
    pub extensions: Vec<Extension>,
}

impl TargetEnv {
    /// The entry that adds nothing to a list of profiles or extensions. Most tools cannot parse an empty list.
    pub const NOTHING: &str = "none";

    /// The target that a module itself has.
    pub fn on(module: Op<'_>) -> Option<&Self> {
        module.attr(NAME)?.downcast()
    }

    /// Gives a module this target, in place of any other.
    pub fn attach(self, ir: &mut Ir, module: OpId) {
        ir.set_attr(module, NAME, ir.ctx().dialect_attr(self));
    }

    /// The features that it lists.
    pub fn target(&self) -> Target {
        let wider = [
            (self.version != Version::V1_0, Feature::Draft),
            (self.level == Level::None, Feature::NoLevel),
        ];
        let wider = wider.into_iter().filter_map(|(has, feature)| has.then_some(feature));
        let profiles = self.profiles.iter().copied().map(Feature::Profile);
        wider
            .chain(profiles)
            .chain(self.extensions.iter().copied().map(Feature::Extension))
            .collect()
    }

    /// Reads what follows `#tosa.target_env`.
    pub(crate) fn parse(p: &mut Parser<'_>) -> Result<AttrId> {
        let key = |p: &mut Parser<'_>, before: &str, name: &str| {
            p.expect(before)?;
            p.expect_keyword(name)?;
            p.expect("=")
        };
        key(p, "<", "specification_version")?;
        let version = case(p, Version::def(), Version::from_bits)?;
        key(p, ",", "level")?;
        let level = case(p, Level::def(), Level::from_bits)?;
        key(p, ",", "profiles")?;
        let profiles = cases(p, Profile::def(), Profile::from_bits)?;
        key(p, ",", "extensions")?;
        let extensions = cases(p, Extension::def(), Extension::from_bits)?;
        p.expect(">")?;
        Ok(p.ctx().dialect_attr(Self { version, level, profiles, extensions }))
    }
}

fn case<T>(p: &mut Parser<'_>, def: &EnumDef, from_bits: fn(u64) -> Option<T>) -> Result<T> {
    Ok(from_bits(p.enum_value(def)?).expect("the parser reads only cases of the enum"))
}

fn cases<T>(p: &mut Parser<'_>, def: &EnumDef, from_bits: fn(u64) -> Option<T>) -> Result<Vec<T>> {
    let mut cases = Vec::new();
    p.list("[", "]", |p| {
        if !p.eat_keyword(TargetEnv::NOTHING) {
            cases.push(case(p, def, from_bits)?);
        }
        Ok(())
    })?;
    Ok(cases)
}

fn print_cases(p: &mut Printer<'_>, cases: &[impl std::fmt::Display]) {
    match cases {
        [] => p.display(format_args!("[{}]", TargetEnv::NOTHING)),
        _ => p.list("[", "]", cases, |p, case| p.display(case)),
    }
}

impl From<Target> for TargetEnv {
    fn from(target: Target) -> Self {
        let (profiles, extensions) = (target.profiles().collect(), target.extensions().collect());
        Self { version: target.version(), level: target.level(), profiles, extensions }
    }
}

impl DialectAttr for TargetEnv {
    fn dialect(&self) -> &'static str {
        "tosa"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("target_env<specification_version = ");
        p.keyword_or_string(self.version.keyword().as_bytes());
        p.text(", level = ");
        p.keyword_or_string(self.level.keyword().as_bytes());
        p.text(", profiles = ");
        print_cases(p, &self.profiles);
        p.text(", extensions = ");
        print_cases(p, &self.extensions);
        p.text(">");
    }

    fn since(&self) -> Syntax {
        let cases =
            self.extensions.iter().filter_map(|extension| Extension::def().case(extension.bits()));
        cases.map(|case| case.since).max().unwrap_or(Syntax::OLDEST)
    }
}
