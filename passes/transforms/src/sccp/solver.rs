//! The data-flow solver: a lattice value for each value, along executable paths.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use tilir_ir::interfaces::{Branch, Callable, Constants, RegionBranch};
use tilir_ir::rewrite::{FoldResult, fold};
use tilir_ir::{
    Attr, AttrId, Block, BlockId, Op, OpDef, OpId, Region, Trait, Value, ValueId, Values,
    Visibility,
};

use crate::references::References;

/// A [wide](Op::is_wide) op can be visited once for each of its operands, as when a loop rotates
/// its carried values. After this many visits its results are overdefined.
const MOST_WIDE_VISITS: u32 = 32;

/// The lattice value of a value that an executable path defines. Before that it has no entry.
#[derive(Clone, Copy)]
pub(super) enum LatticeValue {
    /// It is this constant, which an op of this kind gave first.
    Constant(AttrId, &'static OpDef),
    Varies,
}

pub(super) struct Solver<'a> {
    facts: HashMap<ValueId, LatticeValue>,
    /// The blocks that can run, each with its closest symbol table.
    live: HashMap<BlockId, Option<Op<'a>>>,
    /// The ops to look at, the wide ones after all others, and both as a set.
    pending: [VecDeque<Op<'a>>; 2],
    queued: HashSet<OpId>,
    wide_visits: HashMap<OpId, u32>,
    /// Whether the current op has reached the visit limit, so that its operands count as
    /// overdefined.
    is_blind: bool,
    /// The ops that folded to a value without using it.
    watchers: HashMap<ValueId, Vec<Op<'a>>>,
    /// For each callable, what its returns have passed, and the calls that can run.
    returned: HashMap<OpId, Vec<Option<LatticeValue>>>,
    callers: HashMap<OpId, Vec<Op<'a>>>,
    linked_calls: HashSet<OpId>,
    /// The callables whose call sites are all known.
    enclosed: HashSet<OpId>,
    references: References,
}

impl<'a> Solver<'a> {
    pub fn solve(root: Op<'a>) -> HashMap<ValueId, LatticeValue> {
        let mut references = References::under(root);
        let mut solver = Self {
            facts: HashMap::new(),
            live: HashMap::new(),
            pending: Default::default(),
            wide_visits: HashMap::new(),
            is_blind: false,
            queued: HashSet::new(),
            watchers: HashMap::new(),
            returned: HashMap::new(),
            callers: HashMap::new(),
            linked_calls: HashSet::new(),
            enclosed: enclosed_callables(root, &mut references),
            references,
        };
        root.regions().for_each(|region| solver.enter_with_unknown_arguments(region));
        while let Some(op) = solver.pending.iter_mut().find_map(VecDeque::pop_front) {
            solver.queued.remove(&op.id());
            solver.visit(op);
        }
        solver.facts
    }

    fn enqueue(&mut self, op: Op<'a>) {
        if op.block().is_some_and(|block| self.live.contains_key(&block.id()))
            && self.queued.insert(op.id())
        {
            self.pending[usize::from(op.is_wide())].push_back(op);
        }
    }

    fn reach(&mut self, block: Block<'a>) {
        if !self.live.contains_key(&block.id()) {
            self.live.insert(block.id(), block.parent().and_then(|owner| self.table_of(owner)));
            block.ops().for_each(|op| self.enqueue(op));
        }
    }

    /// A cached [`Op::nearest_symbol_table`].
    fn table_of(&self, op: Op<'a>) -> Option<Op<'a>> {
        let around = op.block().and_then(|block| self.live.get(&block.id()));
        match around {
            Some(&table) if !op.might_have(Trait::SymbolTable) => table,
            _ => op.nearest_symbol_table(),
        }
    }

    /// Enters a region with arguments of which nothing is known.
    fn enter_with_unknown_arguments(&mut self, region: Region<'a>) {
        self.vary(region.arguments());
        region.entry().into_iter().for_each(|entry| self.reach(entry));
    }

    fn join(&mut self, value: Value<'a>, fact: Option<LatticeValue>) {
        let mut known = self.facts.get(&value.id()).copied();
        if let Some(joined) = join(&mut known, fact).then_some(known).flatten() {
            self.facts.insert(value.id(), joined);
            let watchers = self.watchers.remove(&value.id()).unwrap_or_default();
            value.users().chain(watchers).for_each(|user| self.enqueue(user));
        }
    }

    fn vary(&mut self, values: Values<'a>) {
        values.for_each(|value| self.join(value, Some(LatticeValue::Varies)));
    }

    fn fact(&self, operand: Value<'_>) -> Option<LatticeValue> {
        if self.is_blind {
            Some(LatticeValue::Varies)
        } else {
            self.facts.get(&operand.id()).copied()
        }
    }

    fn pass(&mut self, from: Values<'a>, to: Values<'a>) {
        from.zip(to).for_each(|(from, to)| self.join(to, self.fact(from)));
    }

    /// Counts a visit of a wide op, and says whether it has had too many.
    fn reached_visit_limit(&mut self, op: Op<'a>) -> bool {
        let visits = self.wide_visits.entry(op.id()).or_default();
        *visits += 1;
        *visits > MOST_WIDE_VISITS
    }

    fn visit(&mut self, op: Op<'a>) {
        if op.is_wide() && self.reached_visit_limit(op) {
            // It stays in the set, so that it is never queued again.
            self.queued.insert(op.id());
            self.is_blind = true;
            self.vary(op.results());
        }
        self.interpret(op);
        self.is_blind = false;
    }

    fn interpret(&mut self, op: Op<'a>) {
        let constant = |operand: Value<'a>| match self.fact(operand)? {
            LatticeValue::Constant(attr, _) => Some(Some(op.ctx().attr(attr))),
            LatticeValue::Varies => Some(None),
        };
        let Some(constants) =
            op.operands().map(constant).collect::<Option<Vec<Option<Attr<'a>>>>>()
        else {
            return;
        };
        if op.interface::<RegionBranch>().is_some() {
            self.follow_regions(op, op, &constants);
        } else if op.num_regions() > 0 {
            self.vary(op.results());
            if !self.enclosed.contains(&op.id()) {
                op.regions().for_each(|region| self.enter_with_unknown_arguments(region));
            }
        } else if op.callee().is_some() {
            self.call(op);
        } else {
            self.fold(op, &constants);
        }
        if op.successors().len() > 0 {
            self.follow_branch(op, &constants);
        } else if let Some(owner) =
            op.parent().filter(|_| op.next().is_none() && op.might_have(Trait::Terminator))
        {
            self.follow_regions(owner, op, &constants);
            self.return_from(owner, op);
        }
    }

    fn fold(&mut self, op: Op<'a>, constants: &Constants<'a>) {
        let folded = fold(op, constants).filter(|folded| !folded.results().is_empty());
        let Some(folded) = folded else { return self.vary(op.results()) };
        for (result, &folded) in op.results().zip(folded.results()) {
            let fact = match folded {
                FoldResult::Constant(attr) => Some(LatticeValue::Constant(attr, op.def())),
                FoldResult::Value(value) => {
                    self.watchers.entry(value).or_default().push(op);
                    self.facts.get(&value).copied()
                }
            };
            self.join(result, fact);
        }
    }

    fn follow_branch(&mut self, op: Op<'a>, constants: &Constants<'a>) {
        let taken = op.interface::<Branch>().and_then(|branch| (branch.taken)(op, constants));
        let passed = op.passed_operands().unwrap_or_default();
        for (index, dest) in op
            .successors()
            .enumerate()
            .filter(|&(index, _)| taken.is_none_or(|taken| taken == index))
        {
            match passed.get(index).cloned() {
                Some(operands) => self.pass(operands, dest.arguments()),
                None => self.vary(dest.arguments()),
            }
            self.reach(dest);
        }
    }

    fn follow_regions(&mut self, op: Op<'a>, source: Op<'a>, constants: &Constants<'a>) {
        let Some(RegionBranch(edges)) = op.interface() else { return };
        for edge in edges(op, source, constants) {
            self.pass(source.operands().slice(edge.operands.clone()), edge.inputs(op));
            self.vary(edge.targets(op).slice(0..edge.first_input));
            self.vary(edge.targets(op).slice(edge.first_input + edge.operands.len()..usize::MAX));
            edge.region
                .and_then(|index| op.region(index).entry())
                .into_iter()
                .for_each(|entry| self.reach(entry));
        }
    }

    fn call(&mut self, call: Op<'a>) {
        let callee = call.resolve_callee_in(&self.references.tables, self.table_of(call));
        let Some((callee, entry)) =
            callee.and_then(|callee| Some((callee.id(), callee.callable_body()?.entry()?)))
        else {
            return self.vary(call.results());
        };
        if self.linked_calls.insert(call.id()) {
            self.callers.entry(callee).or_default().push(call);
        }
        call.call_arguments()
            .into_iter()
            .for_each(|arguments| self.pass(arguments, entry.arguments()));
        self.reach(entry);
        let returned = self.returned.get(&callee).cloned().unwrap_or_default();
        call.results().zip(returned).for_each(|(result, fact)| self.join(result, fact));
    }

    /// A terminator that is not known to return could return anything.
    fn return_from(&mut self, callee: Op<'a>, terminator: Op<'a>) {
        let Some((_, results)) = callee
            .interface::<Callable>()
            .and_then(|callable| (callable.signature)(callee).as_function())
        else {
            return;
        };
        let operands = Some(terminator.operands()).filter(|_| terminator.has(Trait::ReturnLike));
        let mut returned =
            self.returned.remove(&callee.id()).unwrap_or_else(|| vec![None; results.len()]);
        let mut changed = false;
        for (index, known) in returned.iter_mut().enumerate() {
            let operand = operands.as_ref().and_then(|operands| operands.get(index));
            changed |= join(
                known,
                operand.map_or(Some(LatticeValue::Varies), |operand| self.fact(operand)),
            );
        }
        self.returned.insert(callee.id(), returned);
        if changed {
            self.callers
                .get(&callee.id())
                .cloned()
                .into_iter()
                .flatten()
                .for_each(|call| self.enqueue(call));
        }
    }
}

/// Joins a lattice value from one more path. Returns whether the result changed.
fn join(known: &mut Option<LatticeValue>, new: Option<LatticeValue>) -> bool {
    *known = match (*known, new) {
        (_, None) | (Some(LatticeValue::Varies), _) => return false,
        (Some(LatticeValue::Constant(old, _)), Some(LatticeValue::Constant(new, _)))
            if old == new =>
        {
            return false;
        }
        (None, new) => new,
        _ => Some(LatticeValue::Varies),
    };
    true
}

/// The callables that nothing outside can call, and that nothing but calls refers to.
fn enclosed_callables(root: Op<'_>, references: &mut References) -> HashSet<OpId> {
    let is_hidden = |op: &Op<'_>| match op.visibility() {
        Visibility::Public => false,
        Visibility::Private => true,
        Visibility::Nested => root.block().is_none(),
    };
    let callables = root
        .walk()
        .skip(1)
        .filter(|op| op.has(Trait::Symbol) && op.interface::<Callable>().is_some());
    let mut enclosed: HashSet<_> = callables.filter(is_hidden).map(Op::id).collect();
    if enclosed.is_empty() {
        return enclosed;
    }
    // Each op, the table around it, and whether that is certain to be the closest.
    let mut pending = vec![(root, None, false)];
    while let Some((user, around, is_closest)) = pending.pop() {
        let mut callee = user.resolve_callee_in(&references.tables, around.filter(|_| is_closest));
        let own = user.has(Trait::SymbolTable).then_some(user);
        for table in own.into_iter().chain(around) {
            references.of(user, table, |symbol| {
                if callee.take_if(|callee| *callee == symbol).is_none() {
                    enclosed.remove(&symbol.id());
                }
            });
        }
        // An unregistered op may be a table of its own, so a call inside it is only a reference.
        let is_closest = own.is_some() || is_closest && user.is_registered();
        pending.extend(user.children().map(|child| (child, own.or(around), is_closest)));
    }
    enclosed
}
