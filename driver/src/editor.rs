//! `tilir-lsp`, and what TOSA and PTO add to it.

use std::ffi::OsString;
use std::str::{FromStr, ParseBoolError};

use tilir_ir::decl::ValueDef;
use tilir_ir::{Diagnostic, Ir, Mapping, Op, OpId, Value, builtin, joined};
use tilir_lsp::Hooks;
use tilir_pass::PassManager;
use tilir_pto::device::Model;
use tilir_pto::location::{Footprint, bytes_of};
use tilir_pto::ops::{ReserveBuffer, address_of};
use tilir_pto::roles::{ElementValue, MemoryRole, Reassigned, ViewSource};
use tilir_pto::{Access, Arch, Pipe, space_of};
use tilir_tosa::target::TargetEnv;
use tilir_tosa_passes::Validate;

use crate::{Registry, Session, SettingFlag, Stop, Tool};

/// `tilir-lsp`, the language server.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lsp;

impl Lsp {
    /// The same server, called `name`, that knows what `registry` holds. That must include the PTO passes if it includes
    /// the dialect.
    pub fn with_registry(
        name: &'static str,
        registry: impl Into<tilir_registry::Registry>,
    ) -> tilir_lsp::Lsp {
        let registry = registry.into().with_setting_flag(PTO_RACES);
        tilir_lsp::Lsp::new(name, registry).with_hooks(TOSA).with_hooks(PTO)
    }

    /// Its flags.
    pub fn command(&self) -> clap::Command {
        Self::with_registry("tilir-lsp", Registry::standard()).command()
    }
}

impl Tool for Lsp {
    fn run(&self, args: Vec<OsString>, session: &mut Session) -> Result<(), Stop> {
        Self::with_registry("tilir-lsp", Registry::standard()).run(args, session)
    }
}

const TOSA: Hooks = Hooks { check: check_tosa_targets, ..Hooks::NONE };

const PTO: Hooks = Hooks {
    check: check_kernels,
    describe_value: describe_tile,
    describe_op: describe_pipes,
    roles: pto_roles,
};

/// Validates each module that has a target.
fn check_tosa_targets(ir: &mut Ir, root: OpId, _: &tilir_registry::Registry) -> Vec<Diagnostic> {
    let (mut errors, mut pending) = (Vec::new(), vec![ir.op(root)]);
    while let Some(module) = pending.pop() {
        match TargetEnv::on(module) {
            Some(_) => errors.extend(Validate::default().errors(module)),
            None => pending.extend(module.children().filter(|op| op.is(&builtin::MODULE))),
        }
    }
    errors
}

/// Whether races are reported. A kernel that leaves its flags to the compiler has one at almost every op.
#[derive(Clone, Copy)]
struct ReportsRaces(bool);

impl FromStr for ReportsRaces {
    type Err = ParseBoolError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

const PTO_RACES: SettingFlag = SettingFlag::of::<ReportsRaces>(
    "pto-races",
    "BOOL",
    "Warn of races; turn it off for kernels that are compiled with --enable-insert-sync [default: true]",
);

/// Lints the kernels, and lowers a copy as `tilir-ptoas` does: races depend on the addresses that tiles get.
fn check_kernels(ir: &mut Ir, root: OpId, registry: &tilir_registry::Registry) -> Vec<Diagnostic> {
    let module = ir.op(root);
    if !module.walk().any(|op| op.def().dialect_name() == tilir_pto::DIALECT.name) {
        return Vec::new();
    }
    let has_address = |op: Op<'_>| {
        address_of(op).is_some()
            || op.cast::<ReserveBuffer<'_>>().is_some_and(|it| it.base().is_some())
    };
    let level = if module.walk().any(has_address) { "level3" } else { "level2" };
    let reports_races = ir.ctx().setting().is_none_or(|ReportsRaces(reports)| reports);
    let sync = if reports_races { "check" } else { "ignore" };
    let text = format!(
        "builtin.module(func.func(pto-lint),any(func.func(pto-lint)),pto-lower-kernels{{level={level} sync={sync}}})"
    );
    let mut pipeline = match PassManager::parse(registry.passes(), &text) {
        Ok(pipeline) => pipeline,
        Err(error) => return vec![error.to_diagnostic(ir.ctx())],
    };
    pipeline.set_verifies_each(false);
    let copy = ir.clone_op(root, &mut Mapping::default());
    let mut found = pipeline.run(ir, copy).diagnostics;
    // The lint warns of what lowering then refuses, and an inlined function is checked at each call.
    found.sort_by_key(|diagnostic| !diagnostic.is_error());
    let mut seen = std::collections::HashSet::new();
    found.retain(|diagnostic| seen.insert((diagnostic.loc(), diagnostic.message().to_owned())));
    found
}

fn describe_tile(tile: Value<'_>, is_verified: bool) -> Option<String> {
    let (bytes, space) = (bytes_of(tile)?, space_of(tile)?);
    let mut text = format!("{bytes} bytes in `{space}`");
    let Some(source) = tile.block().and_then(|block| block.parent()).filter(|_| is_verified) else {
        return Some(text + ".");
    };
    if let Some(capacity) = Arch::of(source).capacity(space) {
        text += &format!(", which holds {capacity}");
    }
    if let Some(start) = tile.defining_op().and_then(Footprint::of).and_then(|it| it.start) {
        text += &format!(", at address {start}");
    }
    text += ".";
    let models = Vec::from_iter(tile.users().map(Model::of));
    for (verb, does) in [("Written", Access::writes as fn(Access) -> bool), ("Read", Access::reads)]
    {
        let does_so = |model: &&Model<'_>| {
            model.accesses().iter().any(|it| it.value() == Some(tile) && does(it.access))
        };
        let pipes = list_of_pipes(models.iter().filter(does_so));
        text.extend(pipes.map(|pipes| format!(" {verb} on {pipes}.")));
    }
    Some(text)
}

fn describe_pipes(op: Op<'_>) -> Option<String> {
    list_of_pipes([&Model::of(op)]).map(|pipes| format!("Runs on {pipes}."))
}

/// The pipes that some ops use; none if they use none.
fn list_of_pipes<'m, 'a: 'm>(models: impl IntoIterator<Item = &'m Model<'a>>) -> Option<String> {
    let pipes = models.into_iter().flat_map(Model::phases).map(|phase| phase.pipe);
    let names = std::collections::BTreeSet::from_iter(pipes.map(|pipe: Pipe| format!("`{pipe}`")));
    (!names.is_empty()).then(|| joined(&names, " and ").to_string())
}

/// What PTO's ops do with a declared operand or result, for their reference.
pub fn pto_roles(def: &ValueDef) -> Vec<String> {
    let roles = [
        def.role::<MemoryRole>().map(ToString::to_string),
        def.role::<ViewSource>().map(|_| "viewed by the result".into()),
        def.role::<Reassigned>().map(|_| "given a new address".into()),
        def.role::<ElementValue>().map(|_| "converted to the element type".into()),
    ];
    roles.into_iter().flatten().collect()
}
