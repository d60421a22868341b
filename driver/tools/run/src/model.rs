//! A module and the function of it that is run.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use tilir_files::{Module, read_module};
use tilir_ir::interpret::Machine;
use tilir_ir::prelude::*;
use tilir_ir::{Visibility, clip};
use tilir_pto::ops::{self as pto, MULTI_BUFFER_ADDRS, ReserveBuffer, address_of};
use tilir_ptoas_tool::lowering;
use tilir_tools::{Registry, Session, Stop};
use tilir_tosa_eval::{Tensor, Tensors};

use super::progress::{self, Progress};

pub(super) struct Model {
    pub path: PathBuf,
    module: Module,
    function: OpId,
}

impl Model {
    pub fn read(
        path: &Path,
        registry: &Registry,
        args: &ArgMatches,
        session: &mut Session,
    ) -> Result<Self, Stop> {
        let (ctx, source) = (registry.context(), session.read(path)?);
        ctx.set_uses_threads(!args.contains_id("mlir-disable-threading"));
        lowering::force_arch(&ctx, args);
        let module = session.check(&ctx, read_module(&ctx, &source))?;
        session.report(&ctx, &module.warnings)?;
        let wanted = args.get_one::<String>("function").map(|name| name.trim_start_matches('@'));
        let function = choose_function(module.op(), wanted, "--function")
            .map_err(|why| Stop::error(format_args!("'{}' {why}", source.name())))?;
        Ok(Self { path: path.into(), module, function })
    }

    pub fn function(&self) -> Op<'_> {
        self.module.ir.op(self.function)
    }

    /// Lowers a kernel as `tilir-ptoas` does.
    pub fn lower(
        &mut self,
        registry: &Registry,
        args: &ArgMatches,
        session: &mut Session,
    ) -> Result<(), Stop> {
        let ctx = self.module.ir.ctx().clone();
        let level = if self.module.op().walk().any(needs_address) { "level2" } else { "level3" };
        // The run finds the races that happen, which the compiler's warnings of possible ones would bury.
        let defaults = lowering::Defaults { level, sync: "ignore" };
        let pipeline = session.check(&ctx, lowering::pipeline(&ctx, registry, args, &defaults))?;
        let name = self.function().symbol_name().and_then(Attr::as_str).map(str::to_owned);
        let outcome = pipeline.run(&mut self.module.ir, self.module.root);
        session.report(&ctx, &outcome.diagnostics)?;
        session.check(&ctx, lowering::verify(self.module.op()))?;
        let function = choose_function(self.module.op(), name.as_deref(), "--function");
        self.function =
            function.map_err(|why| Stop::error(format_args!("the lowered kernel {why}")))?;
        Ok(())
    }

    pub fn run(
        &self,
        arguments: &[Tensor],
        step_limit: u64,
        session: &mut Session,
    ) -> Result<Tensors, Stop> {
        let function = self.function();
        let model = tilir_tosa_eval::Model::new(&self.module.ir, self.function);
        let model = model.with_step_limit(step_limit);
        // The interpreter can show which op it has reached, so it is not left to the model.
        let results = progress::show_time_during(|| model.run_planned(arguments, &[])).map_or_else(
            || tilir_tosa_eval::call(&mut self.machine(step_limit), function, arguments),
            Ok,
        );
        session.discard(model);
        session.check(function.ctx(), results.map_err(|diagnostic| vec![diagnostic]))
    }

    /// Runs op by op, and shows `watcher` each tensor that an op gives.
    pub fn watch<'a>(
        &'a self,
        arguments: &[Tensor],
        step_limit: u64,
        mut watcher: impl FnMut(Value<'a>, &Tensor),
    ) -> Result<Tensors> {
        let ir = &self.module.ir;
        let mut machine = self.machine(step_limit).with_result_observer(|op, results| {
            for (value, datum) in
                op.results().zip(results).filter(|(value, _)| value.ty().is_shaped())
            {
                if let Ok(tensor) = Tensor::from_datum(datum, value.ty()) {
                    watcher(ir.value(value.id()), &tensor);
                }
            }
        });
        tilir_tosa_eval::call(&mut machine, self.function(), arguments)
    }

    fn machine(&self, step_limit: u64) -> Machine<'_> {
        let machine = Machine::new(self.module.op()).with_step_limit(step_limit);
        match Progress::on_terminal(self.function()) {
            Some(progress) => machine.with_observer(move |op| progress.reach(op)),
            None => machine,
        }
    }
}

/// Whether an op leaves its address to the compiler.
fn needs_address(op: Op<'_>) -> bool {
    if op.is(&pto::ALLOC_TILE) || op.is(&pto::ALLOC_MULTI_TILE) {
        return address_of(op).is_none() && op.attr(MULTI_BUFFER_ADDRS).is_none();
    }
    op.cast::<ReserveBuffer<'_>>().is_some_and(|buffer| buffer.base().is_none())
}

/// The function called `wanted`; without a name, `main`, or else the only public one, or else the only one.
/// `option` is how the user gives a name.
pub(super) fn choose_function(
    module: Op<'_>,
    wanted: Option<&str>,
    option: &str,
) -> Result<OpId, String> {
    let has_body = |op: &Op<'_>| op.is(&tilir_func::FUNC) && op.callable_body().is_some();
    let functions: Vec<(&str, Op<'_>)> = module
        .walk()
        .filter(has_body)
        .filter_map(|op| Some((op.symbol_name()?.as_str()?, op)))
        .collect();
    let public: Vec<_> =
        functions.iter().filter(|(_, op)| op.visibility() == Visibility::Public).copied().collect();
    let named = functions.iter().find(|(name, _)| *name == wanted.unwrap_or("main"));
    let names =
        || clip(functions.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "), 200);
    match (named, wanted, &functions[..], &public[..]) {
        (Some((_, function)), ..)
        | (_, None, [(_, function)], _)
        | (_, None, _, [(_, function)]) => Ok(function.id()),
        (_, _, [], _) => Err("has no function to run".into()),
        (_, Some(wanted), ..) => {
            Err(format!("has no function called '{wanted}'; it has: {}", names()))
        }
        _ => Err(format!("has several functions; choose one with {option}: {}", names())),
    }
}
