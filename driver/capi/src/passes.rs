//! The pass manager. C builds a pipeline piece by piece, so it is kept as a tree of texts.

use std::io::Write;

use tilir_bindings::RunOptions;
use tilir_pass::{IrPrinting, Layout, MAX_PIPELINE_DEPTH, PassManager, PipelineError, Selection};

use crate::operations::options;
use crate::prelude::*;
use crate::registry::registry;

type MlirPassDisplayMode = u32;

/// A pass manager, or one that is nested in another.
pub struct Pipeline {
    anchor: String,
    steps: Vec<Step>,
    depth: usize,
    options: RunOptions,
    verifies_each: bool,
}

enum Step {
    Text(String),
    Nested(usize),
}

/// The pipelines of a context.
pub struct Pipelines(Table<Pipeline>);

fn manager(anchor: &str, steps: &str) -> Result<PassManager, PipelineError> {
    let mut manager = PassManager::new(registry().passes(), anchor);
    manager.add(steps).map(|()| manager)
}

impl Pipelines {
    pub fn new() -> Self {
        Self(Table::new())
    }

    fn create(&mut self, anchor: &str, depth: usize) -> usize {
        let (anchor, options) = (anchor.into(), RunOptions::default());
        self.0.insert(Pipeline { anchor, steps: Vec::new(), depth, options, verifies_each: true })
    }

    fn clear(&mut self, number: usize) -> Result {
        std::mem::take(&mut self.0.get(number)?.steps).into_iter().try_for_each(|step| match step {
            Step::Nested(nested) => self.destroy(nested),
            Step::Text(_) => Ok(()),
        })
    }

    fn destroy(&mut self, number: usize) -> Result {
        self.clear(number).and(self.0.remove(number)).map(drop)
    }

    /// The anchor, and the text of the steps.
    fn text(&self, number: usize) -> Result<(&str, String)> {
        let pipeline = self.0.items.get(&number).ok_or_else(stale)?;
        let text = |step: &Step| match step {
            Step::Text(text) => Ok(text.clone()),
            Step::Nested(nested) => {
                self.text(*nested).map(|(anchor, steps)| format!("{anchor}({steps})"))
            }
        };
        Ok((
            &pipeline.anchor,
            pipeline.steps.iter().map(text).collect::<Result<Vec<_>>>()?.join(","),
        ))
    }
}

impl Call<'_> {
    fn pipeline(&mut self, handle: MlirPassManager) -> Result<&mut Pipeline> {
        let number = self.id(handle)?;
        self.pipelines.0.get(number)
    }

    fn manager(&self, handle: MlirPassManager) -> Result<PassManager> {
        let (anchor, steps) = self.pipelines.text(self.id(handle)?)?;
        Ok(manager(anchor, &steps).map_err(|error| error.to_diagnostic(&self.scope.ctx))?)
    }

    fn nest(&mut self, outer: MlirPassManager, anchor: MlirStringRef) -> Result<usize> {
        let depth = self.pipeline(outer)?.depth + 1;
        if depth > MAX_PIPELINE_DEPTH {
            return Err(CallError::misuse(format_args!(
                "pipelines nest at most {MAX_PIPELINE_DEPTH} deep"
            )));
        }
        let nested = self.pipelines.create(anchor.text()?, depth);
        self.pipeline(outer)?.steps.push(Step::Nested(nested));
        Ok(nested)
    }

    fn add_pass(&mut self, handle: MlirPassManager, pass: MlirPass) -> Result {
        let step = Step::Text(pass.name()?.into());
        self.pipeline(handle).map(|pipeline| pipeline.steps.push(step))
    }

    /// Whether a pipeline was parsed. If not, the callback gets the error.
    fn accepts(
        &mut self,
        read: Result<PassManager, PipelineError>,
        callback: MlirStringCallback,
        data: UserData,
    ) -> bool {
        let ctx = &self.scope.ctx;
        read.map_err(|error| {
            self.send(error.to_diagnostic(ctx).render(ctx).to_string(), callback, data)
        })
        .is_ok()
    }
}

fn steps_of(text: &str) -> Option<Step> {
    (!text.trim().is_empty()).then(|| Step::Text(text.into()))
}

api! {
    MANAGERS "The pass manager" cx;

    fn mlirPassManagerCreate(context: MlirContext) -> MlirPassManager =
        cx.id(context).map(|_| cx.pipelines.create("any", 0))?;
    fn mlirPassManagerCreateOnOperation(
        context: MlirContext, anchor: MlirStringRef
    ) -> MlirPassManager =
        cx.id(context).and(anchor.text()).map(|anchor| cx.pipelines.create(anchor, 0))?;
    fn mlirPassManagerDestroy(manager: MlirPassManager) =
        cx.id(manager).and_then(|it| cx.pipelines.destroy(it))?;
    fn mlirPassManagerGetAsOpPassManager(manager: MlirPassManager) -> MlirOpPassManager = manager;
    fn mlirPassManagerGetNestedUnder(
        manager: MlirPassManager, anchor: MlirStringRef
    ) -> MlirOpPassManager = cx.nest(manager, anchor)?;
    fn mlirOpPassManagerGetNestedUnder(
        manager: MlirOpPassManager, anchor: MlirStringRef
    ) -> MlirOpPassManager = cx.nest(manager, anchor)?;
    fn mlirPassManagerAddOwnedPass(manager: MlirPassManager, pass: MlirPass) =
        cx.add_pass(manager, pass)?;
    fn mlirOpPassManagerAddOwnedPass(manager: MlirOpPassManager, pass: MlirPass) =
        cx.add_pass(manager, pass)?;
    fn mlirOpPassManagerAddPipeline(
        manager: MlirOpPassManager, text: MlirStringRef, callback: MlirStringCallback, data: UserData
    ) -> MlirLogicalResult = {
        let read = self::manager(&cx.pipeline(manager)?.anchor, text.text()?);
        cx.accepts(read, callback, data) && {
            cx.pipeline(manager)?.steps.extend(steps_of(text.text()?));
            true
        }
    };
    fn mlirParsePassPipeline(
        manager: MlirOpPassManager, text: MlirStringRef, callback: MlirStringCallback, data: UserData
    ) -> MlirLogicalResult = {
        let text = text.text()?.trim();
        cx.accepts(PassManager::parse(registry().passes(), text), callback, data) && {
            let (anchor, steps) = some(text.strip_suffix(')').and_then(|it| it.split_once('(')), "a pipeline")?;
            cx.id(manager).and_then(|it| cx.pipelines.clear(it))?;
            let pipeline = cx.pipeline(manager)?;
            (pipeline.anchor, pipeline.steps) = (anchor.trim().into(), steps_of(steps).into_iter().collect());
            true
        }
    };
    fn mlirPrintPassPipeline(
        manager: MlirOpPassManager, callback: MlirStringCallback, data: UserData
    ) =
        cx.send(cx.manager(manager)?.to_string(), callback, data);
    /// The op is verified first. What the run prints goes to standard error when it ends.
    fn mlirPassManagerRunOnOp(manager: MlirPassManager, op: MlirOperation) -> MlirLogicalResult = {
        let (mut runner, op, settings) = (cx.manager(manager)?, cx.id(op)?, cx.pipeline(manager)?);
        runner.set_verifies_each(settings.verifies_each);
        let options = settings.options.clone();
        let outcome = cx.work.run(&mut runner, op, &options)?;
        _ = std::io::stderr().write_all(outcome.printed.as_bytes());
        let succeeded = outcome.succeeded();
        cx.emit(outcome.diagnostics);
        succeeded
    };

    fn mlirPassManagerEnableVerifier(manager: MlirPassManager, enable: bool) =
        cx.pipeline(manager)?.verifies_each = enable;
    fn mlirPassManagerEnableTiming(manager: MlirPassManager) =
        cx.pipeline(manager)?.options.timing = true;
    fn mlirPassManagerEnableStatistics(manager: MlirPassManager, mode: MlirPassDisplayMode) =
        cx.pipeline(manager)?.options.statistics = Some(if mode == 0 { Layout::List } else { Layout::Tree });
    fn mlirPassManagerEnableIRPrinting(
        manager: MlirPassManager, beforeAll: bool, afterAll: bool, moduleScope: bool, onlyOnChange: bool,
        onlyOnFailure: bool, flags: MlirOpPrintingFlags, treePath: MlirStringRef
    ) = cx.pipeline(manager)?.options.printing = Some(IrPrinting {
        before: if beforeAll { Selection::All } else { Selection::None },
        after: if afterAll { Selection::All } else { Selection::None },
        only_after_change: onlyOnChange,
        only_after_failure: onlyOnFailure,
        module_scope: moduleScope,
        tree: Some(treePath.text()?).filter(|path| !path.is_empty()).map(Into::into),
        options: options(flags)?,
    });

    /// Every pass is always registered, and pipeline text can name any.
    fn mlirRegisterAllPasses() = ();
    fn mlirRegisterTransformsPasses() = ();
}

macro_rules! passes {
    ($($name:literal $flag:literal),*) => {
        api! {
            PASSES "Passes" cx;
            $(
                fn ["mlirCreateTransforms", $name]() -> MlirPass = $flag;
                fn ["mlirRegisterTransforms", $name]() = ();
            )*
        }
    };
}
passes! {
    "Canonicalizer" "canonicalize", "CSE" "cse", "Inliner" "inline", "SCCP" "sccp",
    "LoopInvariantCodeMotion" "loop-invariant-code-motion", "PrintOpStats" "print-op-stats",
    "StripDebugInfo" "strip-debuginfo", "SymbolDCE" "symbol-dce", "SymbolPrivatize" "symbol-privatize",
    "ViewOpGraph" "view-op-graph"
}
