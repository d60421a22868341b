//! An `opt` tool for a dialect that the tools' crate has never seen.

use tilir_ir::prelude::*;
use tilir_tools::{Opt, Registry, SettingFlag, Tool};

ops! {
    static OPS in "dice";

    /// A `dice.roll`.
    Roll {
        /// Valid only in a context that has a number of sides.
        ROLL = "roll".format("attr-dict").verify(|op| match op.ctx().setting::<u8>() {
            Some(_) => Ok(()),
            None => Err(op.error("needs --sides")),
        });
    }
}

static DICE: Dialect = Dialect { op_tables: &[OPS], ..Dialect::new("dice", "Dice.") };

fn dice_opt() -> Opt {
    let sides = SettingFlag::of::<u8>("sides", "N", "The sides of a die");
    Opt::new("dice-opt", Registry::default().with_dialect(&DICE).with_setting_flag(sides))
}

#[test]
fn it_has_only_what_its_registry_has() {
    let dialects = dice_opt().capture(&["--show-dialects"], b"").stdout;
    assert_eq!(dialects, b"Available Dialects: builtin,dice\n");
    let refused = dice_opt().capture(&["--pto-arch=a5"], b"").stderr;
    assert!(refused.contains("there is no flag '--pto-arch'"), "{refused}");
}

#[test]
fn a_setting_flag_reaches_every_context() {
    let input = b"dice.roll\n// -----\ndice.roll\n";
    let run = dice_opt().capture(&["--sides=6", "--split-input-file", "--verify-roundtrip"], input);
    assert!(run.succeeded, "{}", run.stderr);
    assert!(dice_opt().capture(&[], input).stderr.contains("needs --sides"));
    assert!(dice_opt().capture(&["--sides=many"], input).stderr.contains("invalid value 'many'"));
}
