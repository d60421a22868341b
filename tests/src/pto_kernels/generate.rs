//! Random kernels: ops of every family on tiles, views, slots and popped entries that may be moved,
//! in loops, branches and helper functions.

use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::sync::{LazyLock, Mutex};

use fastrand::Rng;

use super::memory;
use super::templates::{Template, families};

const TILE: &str = "!pto.tile_buf<vec, 8x32xf32>";
const PART: &str = "!pto.partition_tensor_view<8x32xf32>";
const SLOTS: &str = "!pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2>";
const SUM: &str =
    "!pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>";
/// The flags that a kernel may use itself.
const OWN_FLAGS: [&str; 2] =
    ["[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID5>]", "[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID5>]"];
/// The alias class of tiles whose addresses the kernel gives.
const PLACED: usize = 0;

/// What a kernel does with flags of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnFlags {
    None,
    /// Sets and waits alternate on every path.
    Balanced,
    Arbitrary,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Target {
    arch: &'static str,
    is_cube: bool,
}

impl Target {
    fn module(self, functions: &str) -> String {
        format!("module attributes {{pto.target_arch = \"{}\"}} {{\n{functions}}}\n", self.arch)
    }
}

pub struct Kernel {
    pub text: String,
    /// Whether it gives all addresses, and may move tiles.
    pub is_level3: bool,
}

pub fn kernel(rng: &mut Rng, own_flags: OwnFlags) -> Kernel {
    generate(rng, own_flags, false)
}

/// A kernel for the simulator. It takes only pointers and numbers, works on one core of one device, loads its new
/// tiles, and stores its last ones at the end of each block.
pub fn runnable_kernel(rng: &mut Rng) -> Kernel {
    generate(rng, OwnFlags::None, true)
}

fn generate(rng: &mut Rng, own_flags: OwnFlags, is_runnable: bool) -> Kernel {
    let target = Target { arch: if rng.bool() { "a3" } else { "a5" }, is_cube: rng.u8(..4) == 0 };
    let (mut functions, is_level3) = (String::new(), !target.is_cube && rng.u8(..3) == 0);
    let helper = (rng.u8(..3) == 0).then(|| {
        let mut writer = Writer { is_runnable, ..Writer::new(rng, target) };
        writer.next_address = is_level3.then_some(0);
        for _ in 0..if target.is_cube { 0 } else { 2 } {
            let tile = writer.parameter(TILE);
            writer.add_tile(tile, TILE, None);
        }
        writer.block(2);
        functions += &writer.function("private @helper");
        let names: Vec<_> =
            (0..writer.parameters.len()).map(|index| format!("%arg{index}")).collect();
        let body = format!(
            "func.call @helper({}) : ({}) -> ()",
            names.join(", "),
            writer.parameters.join(", ")
        );
        Template { parameters: writer.parameters, body }
    });
    let mut writer =
        Writer { helper, own_flags, may_place: true, is_runnable, ..Writer::new(rng, target) };
    writer.next_address = is_level3.then_some(40960);
    if !target.is_cube {
        if !is_level3 {
            writer.fill_most_of_vec();
        }
        functions += &writer.open_queue().unwrap_or_default();
    }
    let balanced = OWN_FLAGS.iter().filter(|_| own_flags == OwnFlags::Balanced);
    balanced.clone().for_each(|flag| writer.line(format!("pto.set_flag{flag}")));
    writer.block(0);
    balanced.for_each(|flag| writer.line(format!("pto.wait_flag{flag}")));
    Kernel { text: target.module(&(functions + &writer.function("@kernel"))), is_level3 }
}

/// Whether a template compiles for a target when its operands are new tiles.
fn is_supported(template: &Template, target: Target) -> bool {
    static KNOWN: LazyLock<Mutex<HashMap<(String, Target), bool>>> = LazyLock::new(Mutex::default);
    *KNOWN.lock().unwrap().entry((template.body.clone(), target)).or_insert_with(|| {
        let mut rng = Rng::with_seed(0);
        let mut writer = Writer::new(&mut rng, target);
        let operands = template.parameters.iter().map(|ty| match is_tile(ty) {
            true => writer.allocate(ty, None, None).name,
            false => writer.parameter(ty),
        });
        let operands: Vec<_> = operands.collect();
        writer.line(template.instantiate(&operands, 0));
        super::compiled(&["--pto-lower-kernels"], &target.module(&writer.function("@kernel")))
            .is_ok()
    })
}

fn is_tile(ty: &str) -> bool {
    ty.contains("tile_buf<")
}

#[derive(Clone)]
struct Tile {
    name: String,
    ty: String,
    /// One op gets no two tiles of an alias class, since most refuse operands that overlap.
    class: usize,
    /// Whether it has the strides of a wider tile, so that only ops on tiles take it.
    is_strided: bool,
}

struct Writer<'a> {
    rng: &'a mut Rng,
    target: Target,
    helper: Option<Template>,
    own_flags: OwnFlags,
    /// Whether low addresses of vec are set aside for the function to use as it likes.
    may_place: bool,
    is_runnable: bool,
    /// At level3, the address for the next tile that needs bytes of its own.
    next_address: Option<usize>,
    has_queue: bool,
    parameters: Vec<String>,
    text: String,
    /// The tiles and the loop counters in scope.
    tiles: Vec<Tile>,
    counters: Vec<String>,
    names: usize,
}

impl<'a> Writer<'a> {
    fn new(rng: &'a mut Rng, target: Target) -> Self {
        Self {
            rng,
            target,
            helper: None,
            own_flags: OwnFlags::None,
            may_place: false,
            is_runnable: false,
            next_address: None,
            has_queue: false,
            parameters: vec!["!pto.ptr<f32>".into()],
            text: String::new(),
            tiles: Vec::new(),
            counters: Vec::new(),
            names: 0,
        }
    }

    fn function(&self, name: &str) -> String {
        let parameters = self.parameters.iter().enumerate();
        let parameters: Vec<_> = parameters.map(|(index, ty)| format!("%p{index}: {ty}")).collect();
        let kind = if self.target.is_cube { "cube" } else { "vector" };
        let constants =
            [0, 1, 2, 4, 8, 32].map(|n| format!("%c{n} = arith.constant {n} : index\n"));
        format!(
            "func.func {name}({}) attributes {{pto.kernel_kind = #pto.kernel_kind<{kind}>}} {{\n{}\
             %tensor = pto.make_tensor_view %p0, shape = [%c32, %c32], strides = [%c32, %c1] : !pto.tensor_view<?x?xf32>\n\
             {}return\n}}\n",
            parameters.join(", "),
            constants.concat(),
            self.text
        )
    }

    fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn number(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    fn define(&mut self, op: impl Display) -> String {
        let name = format!("%v{}", self.number());
        self.line(format!("{name} = {op}"));
        name
    }

    fn parameter(&mut self, ty: &str) -> String {
        if let Some(element) = memory::element_of_view(ty).filter(|_| self.is_runnable) {
            let (pointer, name) =
                (self.parameter(&format!("!pto.ptr<{element}>")), format!("%v{}", self.number()));
            self.line(memory::view(&name, &pointer, ty));
            return name;
        }
        self.parameters.push(ty.into());
        format!("%p{}", self.parameters.len() - 1)
    }

    /// Loads a tile from memory of its own, if tiles of its type can be loaded.
    fn load(&mut self, name: &str, ty: &str) {
        if let Some(staged) = memory::staged_in_mat(ty) {
            let staging = self.allocate(&staged, None, None).name;
            self.line(format!("pto.tmov ins({staging} : {staged}) outs({name} : {ty})"));
        } else if let Some(part) = memory::view_for(ty, true) {
            let view = self.parameter(&part);
            self.line(format!("pto.tload ins({view} : {part}) outs({name} : {ty})"));
        }
    }

    fn store_last_tiles(&mut self) {
        for Tile { name, ty, .. } in Vec::from_iter(self.tiles.iter().rev().take(8).cloned()) {
            if let Some(part) = memory::view_for(&ty, false) {
                let view = self.parameter(&part);
                self.line(format!("pto.tstore ins({name} : {ty}) outs({view} : {part})"));
            }
        }
    }

    /// Leaves so little of vec to the planner that it has to reuse bytes.
    fn fill_most_of_vec(&mut self) {
        let rows = if self.target.arch == "a3" { 184 } else { 248 } - self.rng.usize(8..32);
        let ty = format!("!pto.tile_buf<vec, {rows}x256xf32>");
        let address = self.define("arith.constant 0 : i64");
        let tile = self.define(format!("pto.alloc_tile addr = {address} : {ty}"));
        // The tile needs a use. That never runs, since arguments of this type are 0.
        let (number, zero) = (self.parameter("i32"), self.define("arith.constant 0 : i32"));
        let never = self.define(format!("arith.cmpi ne, {number}, {zero} : i32"));
        self.line(format!("scf.if {never} {{\npto.tprint ins({tile} : {ty})\n}}"));
    }

    /// Perhaps opens a queue from the cube core. Returns the function of that core.
    fn open_queue(&mut self) -> Option<String> {
        self.has_queue = self.rng.u8(..3) == 0 && !self.is_runnable;
        self.has_queue.then_some(())?;
        let slots = self.rng.usize(1..3);
        let open = |ring: &str| match self.target.arch {
            "a3" => format!(
                "{{dir_mask = 1, slot_size = 1024, local_slot_num = {slots}}} (gm_slot_buffer = {ring} : !pto.ptr<f32>, c2v_consumer_buf = %buffer : i32)"
            ),
            _ => format!(
                "{{dir_mask = 1, slot_size = 1024, slot_num = {slots}}} (c2v_consumer_buf = %buffer : i32)"
            ),
        };
        let (sender, receiver) = (open("%ring"), open(&format!("%p{}", self.parameters.len())));
        self.parameter("!pto.ptr<f32>");
        let size = 1024 * slots;
        let place = self.next_address.map_or("auto = true", |_| "auto = false, base = 28672");
        self.line(format!("%buffer = pto.reserve_buffer {{name = \"sums\", size = {size}, location = #pto.address_space<vec>, {place}}} -> i32"));
        self.line(format!("pto.aiv_initialize_pipe {receiver}"));
        let address = self.next_address.map_or("", |_| "addr = %zero");
        Some(format!(
            "func.func @cube(%ring: !pto.ptr<f32>) attributes {{pto.kernel_kind = #pto.kernel_kind<cube>}} {{
            %buffer = pto.import_reserved_buffer {{name = \"sums\", peer_func = @kernel}} -> i32
            pto.aic_initialize_pipe {sender}
            %zero = arith.constant 0 : i64
            %sum = pto.alloc_tile {address} : {SUM}
            pto.tpush_to_aiv(%sum : {SUM}) {{split = 0}}
            return\n}}\n"
        ))
    }

    /// 0 or 1: a constant, or one that depends on a loop's counter or on an argument.
    fn bit(&mut self) -> String {
        let number = match self.rng.u8(..4) {
            0 => return "%c0".into(),
            1 => return "%c1".into(),
            _ => self.rng.choice(&self.counters).cloned(),
        };
        let number = number.unwrap_or_else(|| self.parameter("index"));
        self.define(format!("arith.remui {number}, %c2 : index"))
    }

    fn condition(&mut self) -> String {
        if self.rng.bool() {
            return self.parameter("i1");
        }
        let bit = self.bit();
        self.define(format!("arith.cmpi eq, {bit}, %c0 : index"))
    }

    /// One of a few addresses at which tiles overlap, written in one of several ways.
    fn address(&mut self) -> String {
        let address = 32768 + 512 * self.rng.i64(0..6);
        match self.rng.u8(..5) {
            0 => self.define(format!("pto.constant {address} : i64")),
            1 => {
                let narrow = self.define(format!("arith.constant {} : i16", address as i16));
                self.define(format!("arith.extui {narrow} : i16 to i64"))
            }
            2 => {
                let [even, odd] =
                    [address, 32768].map(|it| self.define(format!("arith.constant {it} : i64")));
                let condition = self.condition();
                self.define(format!("arith.select {condition}, {even}, {odd} : i64"))
            }
            _ => self.define(format!("arith.constant {address} : i64")),
        }
    }

    fn add_tile(&mut self, name: String, ty: &str, class: Option<usize>) -> Tile {
        let class = class.unwrap_or_else(|| self.number());
        self.tiles.push(Tile { name, ty: ty.into(), class, is_strided: false });
        self.tiles.last().unwrap().clone()
    }

    /// Allocates a tile or slots. Without an `address` they get bytes of their own.
    fn allocate(&mut self, ty: &str, address: Option<String>, class: Option<usize>) -> Tile {
        let is_new = address.is_none();
        let address = address.or_else(|| {
            let next = self.next_address?;
            self.next_address = Some(next + if ty == TILE { 1024 } else { 4096 });
            Some(self.define(format!("arith.constant {next} : i64")))
        });
        let address = address.map(|address| format!("addr = {address}")).unwrap_or_default();
        let op = if ty == SLOTS { "alloc_multi_tile" } else { "alloc_tile" };
        let name = self.define(format!("pto.{op} {address} : {ty}"));
        if self.is_runnable && is_new {
            self.load(&name, ty);
        }
        self.add_tile(name, ty, class)
    }

    /// Mostly one of the last few tiles of a type, so that older ones die.
    fn tile(&mut self, ty: &str, is_wanted: impl Fn(&Tile) -> bool) -> Tile {
        let recent = self.tiles.iter().rev().filter(|tile| tile.ty == ty && is_wanted(tile));
        let recent: Vec<_> = recent.take(5).cloned().collect();
        let old = self.rng.choice(recent).filter(|_| self.rng.u8(..5) > 0);
        old.unwrap_or_else(|| self.allocate(ty, None, None))
    }

    fn dense_tile(&mut self) -> Tile {
        self.tile(TILE, |tile| !tile.is_strided)
    }

    fn operand(&mut self, ty: &str, classes: &mut Vec<usize>, takes_windows: bool) -> String {
        if is_tile(ty) {
            let tile = self.tile(ty, |tile| {
                !classes.contains(&tile.class) && (takes_windows || !tile.is_strided)
            });
            classes.push(tile.class);
            tile.name
        } else if ty == PART {
            let (bit, step) = (self.bit(), ["%c4", "%c8"][self.rng.usize(..2)]);
            let row = self.define(format!("arith.muli {bit}, {step} : index"));
            self.define(format!("pto.partition_view %tensor, offsets = [{row}, %c0], sizes = [%c8, %c32] : !pto.tensor_view<?x?xf32> -> {PART}"))
        } else {
            let is_shared = |other: &String| other == ty && ty.contains("view");
            let old = self.parameters.iter().position(is_shared);
            old.map_or_else(|| self.parameter(ty), |index| format!("%p{index}"))
        }
    }

    fn instantiate(&mut self, template: &Template) {
        let (mut classes, is_call) = (Vec::new(), template.body.starts_with("func.call"));
        let (mut accumulator, takes_windows) = (None, self.rng.u8(..3) == 0);
        let operands = template.parameters.iter().map(|ty| match ty.as_str() {
            // Different pointers and views that a function is given are different memory.
            _ if is_call && !is_tile(ty) => self.parameter(ty),
            _ if is_call => self.operand(ty, &mut Vec::new(), false),
            // A product that accumulates does so in place.
            _ if ty.contains("<acc") => {
                accumulator.get_or_insert_with(|| self.operand(ty, &mut classes, false)).clone()
            }
            // Many ops need equal strides, so few get a strided window.
            _ => self.operand(ty, &mut classes, takes_windows),
        });
        let operands: Vec<_> = operands.collect();
        let suffix = self.number();
        self.line(template.instantiate(&operands, suffix));
    }

    fn any_op(&mut self) {
        loop {
            let family = self.rng.choice(families()).unwrap();
            let Some(template) = self.rng.choice(family) else { continue };
            if self.is_runnable
                && ["pto.comm.", "pto.tdump"].iter().any(|op| template.body.contains(op))
            {
                continue;
            }
            if template.is_for_cube() == self.target.is_cube && is_supported(template, self.target)
            {
                return self.instantiate(template);
            }
        }
    }

    fn load_or_store(&mut self) {
        let (tile, part) =
            (self.tile(TILE, |_| true).name, self.operand(PART, &mut Vec::new(), true));
        let line = match self.rng.bool() {
            true => format!("pto.tload ins({part} : {PART}) outs({tile} : {TILE})"),
            false => format!("pto.tstore ins({tile} : {TILE}) outs({part} : {PART})"),
        };
        self.line(line);
    }

    /// Brings into scope a tile that is no plain allocation, or moves one.
    fn derive_tile(&mut self) {
        let Tile { name: source, class, .. } = self.dense_tile();
        let may_move = self.may_place && self.next_address.is_some();
        match self.rng.u8(..if may_move { 12 } else { 6 + u8::from(self.may_place) }) {
            0 => {
                let square = "!pto.tile_buf<vec, 16x16xf32>";
                let view = self.define(format!("pto.treshape {source} : {TILE} -> {square}"));
                let back = self.define(format!("pto.treshape {view} : {square} -> {TILE}"));
                self.add_tile(back, TILE, Some(class));
            }
            1 => {
                let integers = "!pto.tile_buf<vec, 8x32xi32>";
                let view = self.define(format!("pto.bitcast {source} : {TILE} -> {integers}"));
                self.add_tile(view, integers, Some(class));
            }
            2 | 3 => {
                let is_strided = self.rng.u8(..3) == 0;
                let ty = format!(
                    "!pto.tile_buf<vec, {}xf32>",
                    if is_strided { "8x64" } else { "16x32" }
                );
                let (whole, bit) = (self.tile(&ty, |_| true), self.bit());
                let offset = self.define(format!("arith.muli {bit}, %c8 : index"));
                let offsets =
                    if is_strided { format!("%c0, {offset}") } else { format!("{offset}, %c0") };
                let name = self.define(format!(
                    "pto.subview {}[{offsets}] sizes [8, 32] : {ty} -> {TILE}",
                    whole.name
                ));
                self.tiles.push(Tile { name, ty: TILE.into(), class: whole.class, is_strided });
            }
            4 => {
                let slots = self.tile(SLOTS, |_| true);
                let bit = self.bit();
                let slot = self.define(format!(
                    "pto.multi_tile_get {}[{bit}] : {SLOTS} -> {TILE}",
                    slots.name
                ));
                self.add_tile(slot, TILE, Some(slots.class));
            }
            5 => {
                let pointer = self
                    .define(format!("pto.tile_buf_addr {source} : {TILE} -> !pto.ptr<f32, ub>"));
                let address =
                    self.define(format!("pto.castptr {pointer} : !pto.ptr<f32, ub> -> i64"));
                self.allocate(TILE, Some(address), Some(class));
            }
            6 => {
                let address = self.address();
                self.allocate(TILE, Some(address), Some(PLACED));
            }
            kind => {
                let declared =
                    (kind == 7).then(|| self.define(format!("pto.declare_tile -> {TILE}")));
                // Control flow copies a tile, but may be folded away, so what it passes is not moved.
                let Some(tile) =
                    declared.or_else(|| Some(source).filter(|it| it.starts_with("%v")))
                else {
                    return;
                };
                let address = self.address();
                let moved =
                    self.define(format!("pto.tassign {tile}, {address} : {TILE} -> {TILE}"));
                self.tiles
                    .iter_mut()
                    .filter(|it| it.class == class)
                    .for_each(|it| it.class = PLACED);
                self.add_tile(moved, TILE, Some(PLACED));
            }
        }
    }

    /// A copy of a tile's descriptor, for control flow to pass on.
    fn passed_tile(&mut self) -> Tile {
        let tile = self.dense_tile();
        let name = self.define(format!("pto.copy_tile_descriptor {} : {TILE}", tile.name));
        Tile { name, ..tile }
    }

    fn pop(&mut self) {
        let tile = self.define(format!("pto.tpop_from_aic {{split = 0}} -> {TILE}"));
        let popped = self.add_tile(tile, TILE, None);
        (0..self.rng.u8(1..3)).for_each(|_| self.any_op());
        self.line("pto.tfree_from_aic {split = 0}");
        self.tiles.retain(|tile| tile.class != popped.class);
    }

    fn use_own_flag(&mut self) {
        let flag = OWN_FLAGS[self.rng.usize(..2)];
        let uses: &[_] = match self.own_flags {
            OwnFlags::Arbitrary if self.rng.bool() => &["set"],
            OwnFlags::Arbitrary => &["wait"],
            _ => &["wait", "set"],
        };
        uses.iter().for_each(|verb| self.line(format!("pto.{verb}_flag{flag}")));
    }

    fn block(&mut self, depth: usize) {
        for _ in 0..self.rng.usize([8..20, 1..8, 1..6, 1..4][depth].clone()) {
            let is_vector = !self.target.is_cube;
            match self.rng.u8(..if depth < 3 { 24 } else { 20 }) {
                0..5 if is_vector => self.load_or_store(),
                5..10 if is_vector => self.derive_tile(),
                10 if self.has_queue => self.pop(),
                11 if self.helper.is_some() => self.instantiate(&self.helper.clone().unwrap()),
                12..15 if self.own_flags != OwnFlags::None => self.use_own_flag(),
                0..20 => self.any_op(),
                _ => self.control_flow(depth),
            }
        }
        if self.is_runnable {
            self.store_last_tiles();
        }
    }

    /// Writes the ops of a region. Returns a tile for it to yield, if it `yields`.
    fn region(
        &mut self,
        depth: usize,
        own: Option<Tile>,
        counter: Option<&str>,
        yields: bool,
    ) -> Option<Tile> {
        let (tiles, counters) = (self.tiles.clone(), self.counters.clone());
        self.tiles.extend(own);
        self.counters.extend(counter.map(String::from));
        self.block(depth + 1);
        let yielded = yields.then(|| self.passed_tile());
        yielded.iter().for_each(|tile| self.line(format!("scf.yield {} : {TILE}", tile.name)));
        (self.tiles, self.counters) = (tiles, counters);
        yielded
    }

    fn control_flow(&mut self, depth: usize) {
        let (number, yields) = (self.number(), !self.target.is_cube && self.rng.u8(..3) == 0);
        let (counter, result) = (format!("%i{number}"), format!("%result{number}"));
        let (assigns, types) = if yields {
            (format!("{result} = "), format!("-> ({TILE})"))
        } else {
            Default::default()
        };
        let yielded = match self.rng.u8(..7) {
            0..3 => {
                let end =
                    if self.rng.u8(..4) == 0 { "%c2".into() } else { self.parameter("index") };
                let first = yields.then(|| self.passed_tile());
                let carried =
                    first.clone().map(|tile| Tile { name: format!("%carried{number}"), ..tile });
                let arguments =
                    first.map(|tile| format!("iter_args(%carried{number} = {})", tile.name));
                let arguments = arguments.unwrap_or_default();
                self.line(format!(
                    "{assigns}scf.for {counter} = %c0 to {end} step %c1 {arguments} {types} {{"
                ));
                self.region(depth, carried, Some(&counter), yields)
            }
            3..6 => {
                let condition = self.condition();
                self.line(format!("{assigns}scf.if {condition} {types} {{"));
                let yielded = self.region(depth, None, None, yields);
                if yields || self.rng.bool() {
                    self.line("} else {");
                    self.region(depth, None, None, yields);
                }
                yielded
            }
            _ => {
                let end = self.parameter("index");
                self.line(format!("{result} = scf.while ({counter} = %c0) : (index) -> index {{"));
                self.region(depth, None, Some(&counter), false);
                let goes_on = self.define(format!("arith.cmpi ult, {counter}, {end} : index"));
                self.line(format!(
                    "scf.condition({goes_on}) {counter} : index\n}} do {{\n^body({counter}: index):"
                ));
                self.region(depth, None, Some(&counter), false);
                let next = self.define(format!("arith.addi {counter}, %c1 : index"));
                self.line(format!("scf.yield {next} : index"));
                None
            }
        };
        self.line("}");
        self.tiles.extend(yielded.map(|tile| Tile { name: result, ..tile }));
    }
}
