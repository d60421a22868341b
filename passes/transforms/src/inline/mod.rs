//! `inline`.

mod graph;
mod splice;

use tilir_ir::limits::MAX_NESTING;
use tilir_ir::{Op, OpId, Result, Severity};
use tilir_pass::{Pass, PassContext, PassManager, PassResult, pass};

use crate::symbols::symbol_table;
use graph::{CallGraph, FunctionId, Site, call_sites};
use splice::Splicer;

/// Copies may add this many ops, and [`GROWTH_FACTOR`] times those of the input. Each level of calls can double them.
const GROWTH_ALLOWANCE: usize = 2_000_000;
const GROWTH_FACTOR: usize = 8;
/// Inlining a chain of single-use functions bottom-up moves the same ops at every level. After this
/// many moves, the rest of the chain is inlined top-down, which moves each op once.
const MAX_MOVES: usize = 16;

pass! {
    /// Replaces calls by the bodies of their callees, and simplifies each function before and after.
    ///
    /// Callees are done before their callers. A private function is erased once its last call is inlined, or if it has
    /// none. A call stays if it or its callee has `no_inline`, if the callee is recursive or holds an op that may not
    /// be inlined, or if the callee has several blocks and the call's region allows only one. The pass stops copying,
    /// with a warning, once it has added two million ops and eight times those of its input.
    pub struct Inline: "inline" {
        /// The passes that simplify a function.
        default_pipeline: String = "canonicalize".into(),
        /// Inline only callees with at most this many ops for each hundred of the caller.
        inlining_threshold: u32 = u32::MAX,
        /// How often to simplify a function and inline the calls that this reveals.
        max_iterations: u32 = 4,
        /// The passes for functions of a given kind, as in `func.func(canonicalize,cse)`.
        op_pipelines: Vec<String> = Vec::new(),
    }
}

impl Pass for Inline {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        self.run_on_chosen(cx, &|_| true)
    }
}

impl Inline {
    /// Runs as the pass does, but inlines and erases only the functions that pass `is_chosen`.
    pub fn run_on_chosen(
        &self,
        cx: &mut PassContext<'_>,
        is_chosen: &dyn Fn(Op<'_>) -> bool,
    ) -> PassResult {
        let pipelines =
            self.op_pipelines.iter().map(|text| cx.pipeline(text)).collect::<Result<_>>()?;
        let (graph, order) = CallGraph::of(symbol_table(cx.op())?);
        let budget = Some(GROWTH_ALLOWANCE + GROWTH_FACTOR * graph.total_size());
        let mut inliner = Inliner {
            options: self,
            is_chosen,
            cx,
            graph,
            pipelines,
            splicer: Splicer::default(),
            budget,
        };
        inliner.run(&order).map_or(Ok(()), Err)
    }
}

struct Inliner<'a, 'cx> {
    options: &'a Inline,
    is_chosen: &'a dyn Fn(Op<'_>) -> bool,
    cx: &'a mut PassContext<'cx>,
    graph: CallGraph,
    /// One for each kind of function that has been met.
    pipelines: Vec<PassManager>,
    splicer: Splicer,
    /// How many more ops may be copied; `None` once that has run out.
    budget: Option<usize>,
}

/// Why the pass ends early: `None` if a pipeline has reported it.
type Failure = Option<tilir_ir::Diagnostic>;

impl Inliner<'_, '_> {
    fn run(&mut self, callees_first: &[FunctionId]) -> Failure {
        let mut deferred = Vec::new();
        for &id in callees_first {
            if self.defers(id) {
                deferred.push(id);
            } else if let Err(failure) = self.process(id) {
                return failure;
            }
        }
        // Those whose one call could not be inlined are still there.
        deferred.into_iter().rev().find_map(|id| self.process(id).err()).flatten()
    }

    /// Whether inlining the function's calls is deferred until it has itself been inlined; see
    /// [`MAX_MOVES`].
    fn defers(&mut self, id: FunctionId) -> bool {
        let callees = call_sites(self.body(id), 0).into_iter();
        let callees = callees.filter_map(|site| self.graph.callee(self.cx.ir.op(site.call), id));
        let moves = callees
            .filter(|&callee| self.graph[callee].has_one_use())
            .map(|callee| self.graph[callee].moves + 1)
            .max();
        self.graph[id].moves = moves.unwrap_or(0);
        self.graph[id].has_one_use() && self.graph[id].moves > MAX_MOVES
    }

    fn body(&self, id: FunctionId) -> impl Iterator<Item = Op<'_>> {
        self.cx.ir.op(self.graph[id].op).children()
    }

    fn process(&mut self, id: FunctionId) -> Result<(), Failure> {
        let op = self.graph[id].op;
        if self.cx.ir.op(op).is_erased() {
            return Ok(());
        }
        if self.graph[id].is_dead() && (self.is_chosen)(self.cx.ir.op(op)) {
            self.graph.release(self.cx.ir, id);
            self.erase(id);
            return Ok(());
        }
        for _ in 0..self.options.max_iterations.max(1) {
            self.graph.release(self.cx.ir, id);
            self.simplify(op)?;
            self.graph.acquire(self.cx.ir, id);
            if !self.inline_calls(id) {
                return Ok(());
            }
        }
        self.graph.release(self.cx.ir, id);
        self.graph.acquire(self.cx.ir, id);
        Ok(())
    }

    fn erase(&mut self, id: FunctionId) {
        self.cx.ir.erase(self.graph[id].op);
        self.cx.count("erased functions", 1);
    }

    fn simplify(&mut self, function: OpId) -> Result<(), Failure> {
        let kind = self.cx.ir.op(function).name();
        let index = self
            .pipelines
            .iter()
            .position(|pipeline| pipeline.anchor() == kind)
            .unwrap_or(self.pipelines.len());
        if index == self.pipelines.len() {
            self.pipelines
                .push(self.cx.pipeline(&format!("{kind}({})", self.options.default_pipeline))?);
        }
        if self.cx.run_pipeline(&self.pipelines[index], function) { Ok(()) } else { Err(None) }
    }

    /// Inlines the calls of a function and those that they bring in, and says whether there were any.
    fn inline_calls(&mut self, caller: FunctionId) -> bool {
        // The last call goes first, so that splitting a block moves only the ops up to the next call.
        let mut pending = call_sites(self.body(caller), 0);
        let mut has_inlined = false;
        while let Some(site) = pending.pop() {
            let Some(callee) = self.accepted_callee(site, caller) else { continue };
            let is_last_use = self.graph[callee].has_one_use();
            let ir = &mut *self.cx.ir;
            let original =
                ir.op(self.graph[callee].op).callable_body().expect("it is in the graph").id();
            let body = if is_last_use {
                ir.take_blocks(original)
            } else {
                self.splicer.copy(ir, original)
            };
            self.graph.note_inlining(ir.op(site.call), caller, ir.region(body), callee);
            pending.extend(call_sites(ir.region(body).ops(), site.depth));
            self.splicer.replace_call(ir, site.call, body);
            if is_last_use {
                self.graph.release(self.cx.ir, callee);
                self.erase(callee);
            }
            self.cx.count("inlined calls", 1);
            has_inlined = true;
        }
        has_inlined
    }

    /// The callee, if this call can and should be inlined.
    fn accepted_callee(&mut self, site: Site, caller: FunctionId) -> Option<FunctionId> {
        let call = self.cx.ir.op(site.call);
        let id = self.graph.callee(call, caller)?;
        let (callee, threshold) = (&self.graph[id], self.options.inlining_threshold);
        let percent = callee.size.saturating_mul(100) / self.graph[caller].size.max(1);
        let is_accepted = callee.may_be_inlined()
            && (self.is_chosen)(self.cx.ir.op(callee.op))
            && (threshold == u32::MAX || threshold > 0 && percent <= threshold as usize)
            && site.depth + callee.depth <= MAX_NESTING / 2
            && (callee.has_one_use() || self.budget.is_some())
            && splice::fits(call, self.cx.ir.op(callee.op));
        if is_accepted && !callee.has_one_use() {
            self.budget = self.budget?.checked_sub(callee.size);
            if self.budget.is_none() {
                let message =
                    "and later calls are kept, since inlining has reached its limit on growth";
                self.cx.emit(call.diagnostic(Severity::Warning, message));
                return None;
            }
        }
        is_accepted.then_some(id)
    }
}
