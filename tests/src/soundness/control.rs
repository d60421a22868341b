//! Random control flow, calls and memory accesses. Every loop ends.

use super::program::{Generator, Ty, Value, commas, declared, types_of, with_types};

impl Generator {
    /// Fills a region that may have several blocks, and leaves its last block open.
    pub fn blocks(&mut self, depth: u32) {
        self.statements(depth);
        for _ in 0..self.rng.u8(..3).saturating_sub(self.rng.u8(..2)) {
            if self.rng.u8(..4) == 0 { self.block_loop(depth) } else { self.diamond(depth) }
        }
    }

    fn statements(&mut self, depth: u32) {
        for _ in 0..self.rng.u32(..=2 + depth) {
            match self.rng.u8(..if depth == 0 { 8 } else { 18 }) {
                0 => self.observe(),
                1 => self.call(),
                2..8 => {
                    let name = self.ops[self.rng.usize(..self.ops.len())];
                    self.arith(name);
                }
                8..11 => self.conditional(depth - 1),
                11 | 12 => self.counted_loop(depth - 1),
                13 => self.while_loop(depth - 1),
                14 => self.index_switch(depth - 1),
                15 => self.execute_region(depth - 1),
                16 => self.parallel(depth - 1),
                _ => self.memory(depth - 1),
            }
        }
    }

    /// Up to three values, for an op to carry.
    fn some_values(&mut self) -> Vec<Value> {
        (0..self.rng.u8(..4)).map(|_| self.operand_where(|_| true)).collect()
    }

    /// Runs `body` with `arguments` in scope, and then takes all that it defined out of scope.
    fn scoped(&mut self, arguments: &[Value], body: impl FnOnce(&mut Self)) {
        let outer = self.scope.len();
        self.scope.extend(arguments);
        body(self);
        self.scope.truncate(outer);
    }

    /// Random statements, a yield of values of these types, and the closing brace.
    fn yielding(&mut self, arguments: &[Value], types: &[Ty], depth: u32) {
        self.scoped(arguments, |this| {
            this.statements(depth);
            this.close("scf.yield", types);
        });
    }

    fn close(&mut self, terminator: &str, types: &[Ty]) {
        let values = self.operands(types);
        self.line(format!("{terminator} {}\n}}", with_types(&values)));
    }

    fn observe(&mut self) {
        let value = self.operand_where(|_| true);
        self.line(format!("func.call @observe_{0}({value}) : ({0}) -> ()", value.ty));
    }

    fn call(&mut self) {
        let Some((name, inputs, results)) = self.rng.choice(&self.functions).cloned() else {
            return;
        };
        let arguments = commas(self.operands(&inputs));
        self.define(
            &results,
            format!(
                "func.call {name}({arguments}) : ({}) -> ({})",
                commas(&inputs),
                commas(&results)
            ),
        );
    }

    fn condition(&mut self) -> Value {
        if self.rng.bool() {
            self.arith("cmpi");
        }
        self.operand_where(|ty| ty == Ty::BOOL)
    }

    /// An index from 0 to 3.
    fn small_index(&mut self) -> Value {
        let value = self.operand_where(|ty| !ty.is_float() && ty != Ty::INDEX);
        let index = self
            .emit(&[Ty::INDEX], format!("arith.index_castui {value} : {} to index", value.ty))[0];
        let mask = self.literal(Ty::INDEX, 3);
        self.emit(&[Ty::INDEX], format!("arith.andi {index}, {mask} : index"))[0]
    }

    fn conditional(&mut self, depth: u32) {
        let (condition, types) = (self.condition(), types_of(&self.some_values()));
        let results = self.emit(&types, format!("scf.if {condition} -> ({}) {{", commas(&types)));
        self.yielding(&[], &types, depth);
        if !types.is_empty() || self.rng.bool() {
            self.line("else {");
            self.yielding(&[], &types, depth);
        }
        self.scope.extend(results);
    }

    fn counted_loop(&mut self, depth: u32) {
        let (ty, inits) = (Ty::I4, self.some_values());
        let (lower, step) = (self.operand(ty), self.pick(&[1, 1, 2, 3, 7]));
        let upper = match self.rng.u8(..3) {
            0 => {
                let distance = self.operand(ty);
                let flags = self.pick(&["", "overflow<nsw>", "overflow<nuw>"]);
                self.emit(&[ty], format!("arith.addi {lower}, {distance} {flags} : {ty}"))[0]
            }
            _ => self.operand(ty),
        };
        let (step, types) = (self.literal(ty, step), types_of(&inits));
        let arguments = self.fresh(&[&[ty], &types[..]].concat());
        let carried = match inits.is_empty() {
            true => String::new(),
            false => format!(
                "iter_args({}) -> ({})",
                assignments(&arguments[1..], &inits),
                commas(&types)
            ),
        };
        let (unsigned, counter) = (self.pick(&["", "", "unsigned"]), arguments[0]);
        let results = self.emit(
            &types,
            format!(
                "scf.for {unsigned} {counter} = {lower} to {upper} step {step} {carried} : {ty} {{"
            ),
        );
        self.yielding(&arguments, &types, depth);
        self.scope.extend(results);
    }

    /// Counts `counter` down, and gives the rest and whether to go on.
    fn count_down(&mut self, counter: Value) -> (Value, Value) {
        let [zero, one] = [0, 1].map(|value| self.literal(Ty::INDEX, value));
        let rest = self.emit(&[Ty::INDEX], format!("arith.subi {counter}, {one} : index"))[0];
        (rest, self.emit(&[Ty::BOOL], format!("arith.cmpi sgt, {counter}, {zero} : index"))[0])
    }

    fn while_loop(&mut self, depth: u32) {
        let inits = [vec![self.small_index()], self.some_values()].concat();
        let (inputs, outputs) =
            (types_of(&inits), [vec![Ty::INDEX], types_of(&self.some_values())].concat());
        let (before, after) = (self.fresh(&inputs), self.fresh(&outputs));
        let signature = format!("({}) -> ({})", commas(&inputs), commas(&outputs));
        let results = self.emit(
            &outputs,
            format!("scf.while ({}) : {signature} {{", assignments(&before, &inits)),
        );
        self.scoped(&before, |this| {
            let (rest, goes_on) = this.count_down(before[0]);
            this.scope.push(goes_on);
            this.statements(depth);
            let forwarded = [vec![rest], this.operands(&outputs[1..])].concat();
            this.line(format!("scf.condition({goes_on}) {}", with_types(&forwarded)));
        });
        self.line(format!("}} do {{\n^bb0({}):", declared(&after)));
        self.scoped(&after, |this| {
            this.statements(depth);
            let yielded = [vec![after[0]], this.operands(&inputs[1..])].concat();
            this.line(format!("scf.yield {}\n}}", with_types(&yielded)));
        });
        self.scope.extend(results);
    }

    fn index_switch(&mut self, depth: u32) {
        let (index, types) = (self.small_index(), types_of(&self.some_values()));
        let arrow = if types.is_empty() { String::new() } else { format!("-> {}", commas(&types)) };
        let results = self.emit(&types, format!("scf.index_switch {index} {arrow}"));
        for label in ["case 2", "case 0", "default"].into_iter().skip(self.rng.usize(..3)) {
            self.line(format!("{label} {{"));
            self.yielding(&[], &types, depth);
        }
        self.scope.extend(results);
    }

    fn execute_region(&mut self, depth: u32) {
        let types = types_of(&self.some_values());
        let results = self.emit(&types, format!("scf.execute_region -> ({}) {{", commas(&types)));
        self.scoped(&[], |this| {
            this.blocks(depth);
            this.close("scf.yield", &types);
        });
        self.scope.extend(results);
    }

    /// A sum, which does not depend on the order of the iterations.
    fn parallel(&mut self, depth: u32) {
        let (lower, upper, init) = (self.small_index(), self.small_index(), self.operand(Ty::I4));
        let (step, names) = (self.rng.u8(1..3), self.fresh(&[Ty::INDEX, Ty::I4, Ty::I4]));
        let (step, counter) = (self.literal(Ty::INDEX, step), names[0]);
        let header = format!(
            "scf.parallel ({counter}) = ({lower}) to ({upper}) step ({step}) init ({init}) -> i4 {{"
        );
        let results = self.emit(&[Ty::I4], header);
        self.scoped(&[counter], |this| {
            this.statements(depth);
            let term = this.operand(Ty::I4);
            this.line(format!("scf.reduce({term} : i4) {{\n^bb0({}):", declared(&names[1..])));
            let sum = this.emit(&[Ty::I4], format!("arith.addi {} : i4", commas(&names[1..])));
            this.line(format!("scf.reduce.return {}\n}}\n}}", with_types(&sum)));
        });
        self.scope.extend(results);
    }

    /// Equal loads around a store that may run in a loop.
    fn memory(&mut self, depth: u32) {
        let (cell, first) = (format!("%cell{}", self.fresh_name()), self.operand(Ty::I4));
        let load = format!("memref.load {cell}[] : memref<i4>");
        self.line(format!(
            "{cell} = memref.alloca() : memref<i4>\nmemref.store {first}, {cell}[] : memref<i4>"
        ));
        self.define(&[Ty::I4], &load);
        let (counter, upper) = (self.fresh(&[Ty::INDEX]), self.small_index());
        let [zero, one] = [0, 1].map(|value| self.literal(Ty::INDEX, value));
        self.line(format!("scf.for {} = {zero} to {upper} step {one} {{", counter[0]));
        self.scoped(&counter, |this| {
            this.define(&[Ty::I4], &load);
            this.statements(depth);
            let value = this.operand(Ty::I4);
            this.line(format!("memref.store {value}, {cell}[] : memref<i4>\n}}"));
        });
        self.define(&[Ty::I4], &load);
    }

    /// `^label(%a, %b : i8, i4)`
    fn target(&mut self, label: usize, types: &[Ty]) -> String {
        let values = self.operands(types);
        if values.is_empty() {
            format!("^b{label}")
        } else {
            format!("^b{label}({})", with_types(&values))
        }
    }

    fn open_block(&mut self, label: usize, types: &[Ty]) -> Vec<Value> {
        let arguments = self.fresh(types);
        self.line(format!("^b{label}({}):", declared(&arguments)));
        self.scope.extend(&arguments);
        arguments
    }

    /// A branch to two blocks, which go on to a third or to each other.
    fn diamond(&mut self, depth: u32) {
        let (labels, types) = ([(); 3].map(|()| self.fresh_name()), types_of(&self.some_values()));
        let [first, second, third] = [0, 1, 2].map(|index| {
            let label = if self.rng.u8(..4) == 0 { self.pick(&labels) } else { labels[index] };
            self.target(label, &types)
        });
        let (condition, flag) = (self.condition(), self.operand(Ty::I4));
        let branch = match self.rng.u8(..3) {
            0 => format!("cf.switch {flag} : i4, [default: {third}, 1: {first}, -8: {second}]"),
            _ => format!("cf.cond_br {condition}, {first}, {second}"),
        };
        self.line(branch);
        for index in 0..2 {
            self.scoped(&[], |this| {
                this.open_block(labels[index], &types);
                this.statements(depth.saturating_sub(1));
                let (onward, last) =
                    (this.target(labels[index + 1], &types), this.target(labels[2], &types));
                let branch = if this.rng.bool() {
                    format!("cf.br {last}")
                } else {
                    format!("cf.cond_br {condition}, {onward}, {last}")
                };
                this.line(branch);
            });
        }
        self.open_block(labels[2], &types);
        self.statements(depth);
    }

    fn block_loop(&mut self, depth: u32) {
        let inits = [vec![self.small_index()], self.some_values()].concat();
        let (header, exit, types) = (self.fresh_name(), self.fresh_name(), types_of(&inits));
        self.line(format!("cf.br ^b{header}({})", with_types(&inits)));
        let counter = self.open_block(header, &types)[0];
        let (rest, goes_on) = self.count_down(counter);
        self.statements(depth.saturating_sub(1));
        let again = [vec![rest], self.operands(&types[1..])].concat();
        self.line(format!("cf.cond_br {goes_on}, ^b{header}({}), ^b{exit}", with_types(&again)));
        self.open_block(exit, &[]);
    }
}

/// `%a = %x, %b = %y`
fn assignments(names: &[Value], values: &[Value]) -> String {
    commas(names.iter().zip(values).map(|(name, value)| format!("{name} = {value}")))
}
