//! The functions under a symbol table, how often each is referred to, and an order with callees first.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use tilir_ir::interfaces::{Callee, Inlining};
use tilir_ir::{Ir, Op, OpId, Region, Trait};

use crate::references::References;
use crate::symbols::{hides_its_symbols, is_discardable, is_symbol};

pub(super) type FunctionId = NodeIndex;

/// A callable symbol with a body.
pub(super) struct Function {
    pub op: OpId,
    /// The number of ops inside it.
    pub size: usize,
    /// How deep regions nest inside its body.
    pub depth: usize,
    /// The length of the longest chain of callees that have no other use.
    pub moves: usize,
    table: OpId,
    /// The references to it, which are kept true through every edit.
    uses: usize,
    is_discardable: bool,
    is_recursive: bool,
    /// Whether its dialects let it and all its ops be inlined.
    is_allowed: bool,
}

impl Function {
    pub fn is_dead(&self) -> bool {
        self.is_discardable && self.uses == 0
    }

    /// Whether it can be erased once one reference to it is removed.
    pub fn has_one_use(&self) -> bool {
        self.is_discardable && self.uses == 1
    }

    pub fn may_be_inlined(&self) -> bool {
        self.is_allowed && !self.is_recursive
    }
}

pub(super) struct CallGraph {
    /// The edges are the references at the start, calls or not, since simplification can turn any into a call.
    functions: DiGraph<Function, ()>,
    ids: HashMap<OpId, FunctionId>,
    references: References,
}

impl CallGraph {
    /// The graph, and its functions with callees before their callers.
    pub fn of(root: Op<'_>) -> (Self, Vec<FunctionId>) {
        let mut graph = CallGraph {
            functions: DiGraph::new(),
            ids: HashMap::new(),
            references: References::under(root),
        };
        let (mut tables, mut others) = (vec![(root, hides_its_symbols(root, false))], Vec::new());
        while let Some((table, hides)) = tables.pop() {
            for op in table.children() {
                if is_symbol(op) && op.callable_body().is_some() {
                    graph.add(op, table.id(), is_discardable(op, hides));
                } else {
                    tables.extend(
                        op.has(Trait::SymbolTable).then(|| (op, hides_its_symbols(op, hides))),
                    );
                    others.push((op, table));
                }
            }
        }
        for (op, table) in others.into_iter().chain([(root, root)]) {
            let len = if op.has(Trait::SymbolTable) { 1 } else { usize::MAX };
            graph.visit_references(op.walk().take(len), table, |function, _| function.uses += 1);
        }
        for caller in graph.functions.node_indices() {
            for callee in graph.acquire(root.ir(), caller) {
                graph.functions.add_edge(caller, callee, ());
                graph[caller].is_recursive |= callee == caller;
            }
        }
        // Unlike Tarjan's algorithm in petgraph, this one does not recurse.
        let cycles = kosaraju_scc(&graph.functions);
        cycles
            .iter()
            .filter(|cycle| cycle.len() > 1)
            .flatten()
            .for_each(|&id| graph[id].is_recursive = true);
        (graph, cycles.concat())
    }

    fn add(&mut self, op: Op<'_>, table: OpId, is_discardable: bool) {
        let op = op.id();
        let function = Function {
            op,
            table,
            is_discardable,
            size: 0,
            depth: 0,
            moves: 0,
            uses: 0,
            is_recursive: false,
            is_allowed: false,
        };
        self.ids.insert(op, self.functions.add_node(function));
    }

    pub fn total_size(&self) -> usize {
        self.functions.node_weights().map(|function| function.size).sum()
    }

    /// The function that a call inside `caller` names.
    pub fn callee(&self, call: Op<'_>, caller: FunctionId) -> Option<FunctionId> {
        let Callee::Symbol(reference) = call.callee()? else { return None };
        // A body that came from another table would lose the meaning of its references.
        let callee = self
            .references
            .tables
            .get(call.ir().op(self[caller].table), reference.as_flat_symbol()?)?;
        self.ids.get(&callee.id()).copied()
    }

    fn visit_references<'a>(
        &mut self,
        users: impl Iterator<Item = Op<'a>>,
        table: Op<'a>,
        mut visit: impl FnMut(&mut Function, FunctionId),
    ) {
        for user in users {
            self.references.of(user, table, |symbol| {
                if let Some(&id) = self.ids.get(&symbol.id()) {
                    visit(&mut self.functions[id], id);
                }
            });
        }
    }

    /// Stops counting the references of a function, before it is changed or erased.
    pub fn release(&mut self, ir: &Ir, id: FunctionId) {
        self.visit_references(ir.op(self[id].op).walk(), ir.op(self[id].table), |function, _| {
            function.uses -= 1
        });
    }

    /// Measures a function and counts its references, which it returns.
    pub fn acquire(&mut self, ir: &Ir, id: FunctionId) -> Vec<FunctionId> {
        let (op, mut referred) = (ir.op(self[id].op), Vec::new());
        self.visit_references(op.walk(), ir.op(self[id].table), |function, id| {
            function.uses += 1;
            referred.push(id);
        });
        let function = &mut self[id];
        (function.size, function.depth, function.is_allowed) = (0, 0, is_allowed(op));
        walk_with_depth(op.children(), |op, depth| {
            function.size += 1;
            function.depth = function.depth.max(depth);
            function.is_allowed &= is_allowed(op);
            true
        });
        referred
    }

    /// Updates the graph for replacing `call` by `body`, which is the callee's own if this is its
    /// last use and otherwise a copy.
    pub fn note_inlining(
        &mut self,
        call: Op<'_>,
        caller: FunctionId,
        body: Region<'_>,
        callee: FunctionId,
    ) {
        let table = call.ir().op(self[caller].table);
        if !self[callee].has_one_use() {
            self.visit_references(body.walk(), table, |function, _| function.uses += 1);
        }
        self.visit_references(std::iter::once(call), table, |function, _| function.uses -= 1);
        self[caller].size += self[callee].size;
    }
}

impl Index<FunctionId> for CallGraph {
    type Output = Function;

    fn index(&self, id: FunctionId) -> &Function {
        &self.functions[id]
    }
}

impl IndexMut<FunctionId> for CallGraph {
    fn index_mut(&mut self, id: FunctionId) -> &mut Function {
        &mut self.functions[id]
    }
}

pub(super) fn inlining(op: Op<'_>) -> Option<&'static Inlining> {
    op.dialect_interface()
}

/// Whether an op may take part in inlining. Inside a symbol table, references mean something else.
fn is_allowed(op: Op<'_>) -> bool {
    !op.has(Trait::SymbolTable) && inlining(op).is_some_and(|inlining| (inlining.allows)(op))
}

/// A call, and how many regions are between it and the body of its function.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub call: OpId,
    pub depth: usize,
}

/// The calls among and inside `ops` that may be inlined where they are, in order. `ops` are at `depth`.
pub(super) fn call_sites<'a>(ops: impl Iterator<Item = Op<'a>>, depth: usize) -> Vec<Site> {
    let mut sites = Vec::new();
    walk_with_depth(ops, |op, within| {
        if op.callee().is_some() && is_allowed(op) {
            sites.push(Site { call: op.id(), depth: depth + within });
        }
        op.num_regions() > 0 && inlining(op).is_some() && !op.has(Trait::SymbolTable)
    });
    sites
}

/// Visits `ops`, and the ops inside those for which `visit` says so, each with the number of ops around it.
fn walk_with_depth<'a>(
    ops: impl Iterator<Item = Op<'a>>,
    mut visit: impl FnMut(Op<'a>, usize) -> bool,
) {
    let mut around = Vec::new();
    for top in ops {
        let mut walk = top.walk();
        while let Some(op) = walk.next() {
            while around.pop_if(|&mut last| op.parent() != Some(last)).is_some() {}
            if visit(op, around.len()) { around.push(op) } else { walk.skip_regions() }
        }
    }
}
