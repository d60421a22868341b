//! Counting multiply-accumulates, weights and live memory. All sums saturate.

use hashbrown::{HashMap, HashSet};
use tilir_ir::limits::with_stack;
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role, variable_access};
use tilir_tosa_eval::{BLOCK_SIZE, Element};

/// What a layer, a function or a module costs.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// The multiply-accumulates of convolutions and matrix products.
    pub macs: u64,
    /// The bytes of the constants and variables that nothing earlier has used.
    pub weight_bytes: u64,
    /// The most bytes of arguments and computed tensors that are needed at once.
    pub live_bytes: u64,
    /// Whether the counts depend on an open extent or on control flow.
    pub is_estimate: bool,
}

impl Cost {
    /// The cost of running one after the other.
    fn then(self, next: Self) -> Self {
        Self { macs: self.macs.saturating_add(next.macs), ..self.or(next) }
    }

    /// The cost of running the costlier one. The weights of both are stored.
    fn or(self, other: Self) -> Self {
        Self {
            macs: self.macs.max(other.macs),
            weight_bytes: self.weight_bytes.saturating_add(other.weight_bytes),
            live_bytes: self.live_bytes.max(other.live_bytes),
            is_estimate: self.is_estimate || other.is_estimate,
        }
    }
}

/// An op that does not compute a constant. Its cost includes that of its regions, whose layers follow it.
pub(super) struct Layer<'a> {
    pub op: Op<'a>,
    /// How many ops with regions it is in, within its function.
    pub depth: usize,
    pub cost: Cost,
}

/// A call counts its callee's work and memory, but not its weights.
pub(super) struct FunctionCost<'a> {
    pub op: Op<'a>,
    pub layers: Vec<Layer<'a>>,
    pub total: Cost,
}

pub(super) struct ModuleCost<'a> {
    pub functions: Vec<FunctionCost<'a>>,
    /// The weights of all functions, and one run of each that no other calls.
    pub total: Cost,
}

impl<'a> ModuleCost<'a> {
    pub fn of(root: Op<'a>) -> Self {
        let mut counter = Counter { symbols: SymbolTables::under(root), ..Counter::default() };
        let functions: Vec<_> = root.walk().filter(|&op| body(op).is_some()).collect();
        functions.iter().for_each(|&function| _ = counter.function(function));
        let mut module = Self { functions: Vec::new(), total: Cost::default() };
        for op in functions {
            let function = counter.functions.remove(&op.id()).flatten().expect("it was counted");
            module.total = module.total.then(match counter.callees.contains(&op.id()) {
                true => Cost { weight_bytes: function.total.weight_bytes, ..Cost::default() },
                false => function.total,
            });
            module.functions.push(function);
        }
        module
    }
}

fn body(function: Op<'_>) -> Option<Region<'_>> {
    function.callable_body().filter(|body| !body.is_empty())
}

#[derive(Default)]
struct Counter<'a> {
    symbols: SymbolTables,
    /// `None` while the function is being counted.
    functions: HashMap<OpId, Option<FunctionCost<'a>>>,
    /// The functions that another calls, other than by recursion.
    callees: HashSet<OpId>,
    /// The ops that compute from constants alone, and whether their weights have been counted.
    constants: HashMap<OpId, bool>,
    /// The names of the variables that have been counted.
    variables: HashSet<AttrId>,
}

/// Where a block runs.
struct Surroundings<'l, 'a> {
    layers: &'l mut Vec<Layer<'a>>,
    depth: usize,
    /// What the blocks around it hold meanwhile.
    held: LiveBytes,
}

/// A sum of sizes. It is wide enough to be exact, so that sizes can be taken off again.
#[derive(Clone, Copy, Default)]
struct LiveBytes {
    bytes: u128,
    /// How many of the tensors have an open extent.
    open: usize,
}

impl LiveBytes {
    fn add(&mut self, ty: Type<'_>) {
        self.bytes += u128::from(bytes_of(ty));
        self.open += usize::from(is_open(ty));
    }

    fn remove(&mut self, ty: Type<'_>) {
        self.bytes -= u128::from(bytes_of(ty));
        self.open -= usize::from(is_open(ty));
    }

    fn cost(self) -> Cost {
        let live_bytes = self.bytes.try_into().unwrap_or(u64::MAX);
        Cost { live_bytes, is_estimate: self.open > 0, ..Cost::default() }
    }
}

impl<'a> Counter<'a> {
    /// `None` for a declaration, and for a recursive call.
    fn function(&mut self, op: Op<'a>) -> Option<Cost> {
        if let Some(known) = self.functions.get(&op.id()) {
            return Some(known.as_ref()?.total);
        }
        let (body, mut layers) = (body(op)?, Vec::new());
        self.functions.insert(op.id(), None);
        let held = LiveBytes::default();
        let total = self.region(body, &mut Surroundings { layers: &mut layers, depth: 0, held });
        self.functions.insert(op.id(), Some(FunctionCost { op, layers, total }));
        Some(total)
    }

    /// Each block counts once, and holds what later blocks use.
    fn region(&mut self, region: Region<'a>, around: &mut Surroundings<'_, 'a>) -> Cost {
        let start = Cost { is_estimate: region.blocks().nth(1).is_some(), ..Cost::default() };
        with_stack(|| {
            region.blocks().fold(start, |cost, block| cost.then(self.block(block, around)))
        })
    }

    fn block(&mut self, block: Block<'a>, around: &mut Surroundings<'_, 'a>) -> Cost {
        let mut live = around.held;
        let mut last_uses = HashMap::<Option<OpId>, Vec<Value<'a>>>::new();
        for argument in block.arguments().filter(|argument| !argument.is_unused()) {
            live.add(argument.ty());
            last_uses.entry(last_user(argument, block)).or_default().push(argument);
        }
        let mut total = live.cost();
        for op in block.ops().filter(|op| op.callable_body().is_none()) {
            if self.computes_constant(op) {
                self.constants.insert(op.id(), false);
                continue;
            }
            let mut dying = last_uses.remove(&Some(op.id())).unwrap_or_default();
            total = total.then(match op.has(Trait::Terminator) {
                true => Cost { weight_bytes: self.new_weights(op), ..live.cost() },
                false => self.layer(op, live, &dying, around),
            });
            for result in op.results() {
                live.add(result.ty());
                match result.is_unused() {
                    true => dying.push(result),
                    false => last_uses.entry(last_user(result, block)).or_default().push(result),
                }
            }
            dying.iter().for_each(|value| live.remove(value.ty()));
        }
        around.held = live;
        total
    }

    /// Adds the layer of an op before which `live` is needed. It is the last user of `dying`.
    fn layer(
        &mut self,
        op: Op<'a>,
        live: LiveBytes,
        dying: &[Value<'a>],
        around: &mut Surroundings<'_, 'a>,
    ) -> Cost {
        let index = around.layers.len();
        around.layers.push(Layer { op, depth: around.depth, cost: Cost::default() });
        let (weight_bytes, mut held) = (self.new_weights(op), live);
        let mut inside = Cost::default();
        if op.num_regions() > 0 || op.callee().is_some() {
            // Operands at their last use become the arguments inside.
            let operands: HashSet<_> = op.operands().collect();
            dying
                .iter()
                .filter(|&value| operands.contains(value))
                .for_each(|value| held.remove(value.ty()));
            inside = if op.callee().is_some() {
                self.call(op, held)
            } else {
                self.regions(op, held, around)
            };
        }
        op.results().types().for_each(|ty| held.add(ty));
        let cost = Cost { macs: macs(op).unwrap_or(0), weight_bytes, ..held.cost() }.then(inside);
        around.layers[index].cost = cost;
        cost
    }

    fn call(&mut self, call: Op<'a>, held: LiveBytes) -> Cost {
        let callee = call.resolve_callee(&self.symbols);
        let Some((callee, cost)) = callee.and_then(|op| Some((op, self.function(op)?))) else {
            return Cost { is_estimate: true, ..Cost::default() };
        };
        self.callees.insert(callee.id());
        let live_bytes = cost.live_bytes.saturating_add(held.cost().live_bytes);
        Cost { weight_bytes: 0, live_bytes, ..cost }
    }

    fn regions(&mut self, op: Op<'a>, held: LiveBytes, around: &mut Surroundings<'_, 'a>) -> Cost {
        let is_loop = op.is(&tilir_tosa::ops::WHILE_LOOP) || op.is(&tilir_scf::WHILE);
        let costs = op.regions().map(|region| {
            self.region(
                region,
                &mut Surroundings { layers: around.layers, depth: around.depth + 1, held },
            )
        });
        costs.fold(
            Cost { is_estimate: true, ..Cost::default() },
            if is_loop { Cost::then } else { Cost::or },
        )
    }

    fn computes_constant(&self, op: Op<'_>) -> bool {
        let is_constant = |value: Value<'_>| {
            value.defining_op().is_some_and(|op| self.constants.contains_key(&op.id()))
        };
        let is_function = op.num_operands() > 0 && op.num_results() > 0 && op.num_regions() == 0;
        op.has(Trait::Constant)
            || is_function && op.is_effect_free() && op.operands().all(is_constant)
    }

    /// The bytes of the constants behind an op's operands, and of its variable, that have not been counted yet.
    fn new_weights(&mut self, user: Op<'a>) -> u64 {
        let variable = variable_access(user).filter(|(name, _)| self.variables.insert(name.id()));
        let (mut bytes, mut users) =
            (variable.map_or(0, |(_, value)| bytes_of(value.ty())), vec![user]);
        while let Some(user) = users.pop() {
            for op in weight_operands(user).filter_map(Value::defining_op) {
                let Some(is_counted @ false) = self.constants.get_mut(&op.id()) else { continue };
                *is_counted = true;
                match op.has(Trait::Constant) {
                    true => bytes = bytes.saturating_add(bytes_of(op.only_result().ty())),
                    false => users.push(op),
                }
            }
        }
        bytes
    }
}

/// The operands other than single numbers that configure the op, such as zero points.
fn weight_operands(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    let is_setting = move |position: usize, value: Value<'_>| {
        let mut settings =
            Opcode::of(op).into_iter().flat_map(|it| it.positions(op, Role::Constant));
        count_of(value.ty()) == 1 && settings.any(|setting| setting == position)
    };
    op.operands()
        .enumerate()
        .filter(move |&(at, value)| !is_setting(at, value))
        .map(|(_, value)| value)
}

/// The last op of `block` that uses a value, itself or in its regions. `None` if another block uses it too.
fn last_user<'a>(value: Value<'a>, block: Block<'a>) -> Option<OpId> {
    let mut users = value.users().map(|user| user.ancestors().find(|op| op.block() == Some(block)));
    let first = users.next()??;
    let later = |last: Op<'a>, user: Op<'a>| if last.is_before(user) { user } else { last };
    users.try_fold(first, |last, user| Some(later(last, user?))).map(Op::id)
}

/// `None` for an op that is no convolution or matrix product.
fn macs(op: Op<'_>) -> Option<u64> {
    let opcode = Opcode::of(op).filter(|opcode| opcode.has_role(Role::Weight))?;
    let (input, weight) = (Role::Input.of(op).ty(), Role::Weight.of(op).ty());
    let kernel = weight.shape().unwrap_or_default();
    let (places, each) = match opcode {
        Opcode::MatMul | Opcode::MatMulT | Opcode::MatMulTBlockScaled => {
            (op.only_result().ty(), product(input.shape().and_then(<[_]>::last)))
        }
        // The weights are `[KH, KW, C, M]`.
        Opcode::DepthwiseConv2d => (op.only_result().ty(), product(kernel.iter().take(2))),
        // The weights of the others are `[OC, ..., IC]`. This one spreads each element of its input.
        Opcode::TransposeConv2d => (input, product(kernel.iter().rev().skip(1))),
        _ => (op.only_result().ty(), product(kernel.iter().skip(1))),
    };
    Some(count_of(places).saturating_mul(each))
}

/// The product of extents, where an open one counts as 1.
fn product<'e>(extents: impl IntoIterator<Item = &'e i64>) -> u64 {
    extents
        .into_iter()
        .fold(1, |count, &extent| count.saturating_mul(extent.try_into().unwrap_or(1)))
}

fn count_of(ty: Type<'_>) -> u64 {
    product(ty.shape().unwrap_or_default())
}

fn is_open(ty: Type<'_>) -> bool {
    ty.is_tensor() && ty.static_shape().is_none()
}

/// The size of a tensor whose elements are packed. Shapes and scalars take none.
fn bytes_of(ty: Type<'_>) -> u64 {
    let count = count_of(ty);
    let packed = |element: Element| count.saturating_mul(element.bits().into()).div_ceil(8);
    match Element::of(ty).ok().filter(|_| ty.is_tensor()) {
        None => 0,
        Some(Element::Bool) => count,
        Some(Element::Scaled(value)) => packed(value.into()) + count.div_ceil(BLOCK_SIZE as u64),
        Some(element) => packed(element),
    }
}
