//! `#tosa.target_env`, the attribute that gives a module its target.

use tilir_ir::attrs::EnumDef;
use tilir_ir::prelude::*;

use super::{Extension, Feature, Level, Profile, Target, Version};

/// The name of the attribute on a module.
const NAME: &str = "tosa.target_env";

attrs! {
    pub(crate) static ATTRS in "tosa";

    /// The target of a module as it is written, with its lists in the author's order.
    TargetEnv = "target_env" {
        /// The version of the specification.
        version as "specification_version": Version,
        /// The level.
        level: Level,
        /// The profiles.
        profiles: Vec<Profile> = Vec::new(),
        /// The extensions.
        extensions: Vec<Extension> = Vec::new(),
    }
    .format(
        "`<` `specification_version` `=` $specification_version `,` `level` `=` $level `,`
        `profiles` `=` `[` ($profiles^) : (`` `none`)? `]` `,`
        `extensions` `=` `[` ($extensions^) : (`` `none`)? `]` `>`"
    )
    .parse(TargetEnv::parse);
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

    /// The edit that gives this target to a module whose text has another.
    pub fn replacing_that_of(self, module: Op<'_>) -> tilir_ir::Edit {
        let value = module.ctx().attr(module.ctx().dialect_attr(self)).to_string();
        tilir_ir::Edit::ReplaceAttr { op: module.loc(), name: NAME, value }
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

    /// Unlike the format, this reads empty lists, and `none` among other entries.
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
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
        Ok(Self { version, level, profiles, extensions })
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

impl From<Target> for TargetEnv {
    fn from(target: Target) -> Self {
        let (profiles, extensions) = (target.profiles().collect(), target.extensions().collect());
        Self { version: target.version(), level: target.level(), profiles, extensions }
    }
}
