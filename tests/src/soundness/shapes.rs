//! Chains of ops on tensors and on buffers. Sizes are known here, and are hidden from the types at random.

use std::fmt::{Display, Write};

use fastrand::Rng;
use tilir_ir::types::Layout;
use tilir_ir::{DYNAMIC, Shape, joined};

/// A tensor or a buffer of `index`.
#[derive(Clone)]
struct Shaped {
    name: String,
    sizes: Shape,
    /// What the type tells.
    typed: Layout,
    /// Whether the type is written with its strides.
    is_strided: bool,
}

struct Chain {
    rng: Rng,
    dialect: &'static str,
    text: String,
    count: usize,
    /// The names and the types of what is returned.
    results: Vec<(String, String)>,
}

fn written(number: i64) -> String {
    if number == DYNAMIC { "?".into() } else { number.to_string() }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn product(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().product() }
}

impl Chain {
    fn new(seed: u64, dialect: &'static str) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            dialect,
            text: String::new(),
            count: 0,
            results: Vec::new(),
        }
    }

    fn define(&mut self, op: impl Display) -> String {
        self.count += 1;
        writeln!(self.text, "%v{} = {op}", self.count).unwrap();
        format!("%v{}", self.count)
    }

    fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").unwrap();
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn ty(&self, it: &Shaped) -> String {
        let shape: String = it.typed.sizes.iter().map(|&size| written(size) + "x").collect();
        let strides = list(it.typed.strides.iter().map(|&stride| written(stride)));
        let layout = format!(", strided<[{strides}], offset: {}>", written(it.typed.offset));
        format!("{}<{shape}index{}>", self.dialect, if it.is_strided { &layout } else { "" })
    }

    /// Adds an op whose text lacks only the type of its result.
    fn make(&mut self, op: String, sizes: &[i64], typed: Layout, is_strided: bool) -> Shaped {
        let made = Shaped { name: String::new(), sizes: sizes.into(), typed, is_strided };
        Shaped { name: self.define(format!("{}.{op} {}", self.dialect, self.ty(&made))), ..made }
    }

    fn make_plain(&mut self, op: String, sizes: &[i64], typed: &[i64]) -> Shaped {
        self.make(op, sizes, Layout::row_major(typed), false)
    }

    /// A constant, or a value that no fold sees through.
    fn value(&mut self, number: i64) -> String {
        let constant = self.define(format_args!("arith.constant {number} : index"));
        if self.rng.bool() {
            constant
        } else {
            self.define(format_args!("func.call @hide({constant}) : (index) -> index"))
        }
    }

    /// The numbers, of which some are dynamic.
    fn hide(&mut self, numbers: &[i64]) -> Shape {
        numbers.iter().map(|&number| if self.rng.u8(..3) == 0 { DYNAMIC } else { number }).collect()
    }

    /// A list with a value for each number that is dynamic in `typed`.
    fn mixed(&mut self, numbers: &[i64], typed: &[i64]) -> String {
        list(numbers.iter().zip(typed).map(|(&number, &own)| {
            if own == DYNAMIC { self.value(number) } else { written(number) }
        }))
    }

    fn dynamic_sizes(&mut self, sizes: &[i64], typed: &[i64]) -> String {
        list(
            sizes
                .iter()
                .zip(typed)
                .filter(|&(_, &own)| own == DYNAMIC)
                .map(|(&size, _)| self.value(size)),
        )
    }

    fn indices(&mut self, sizes: &[i64]) -> String {
        let indices: Shape = sizes.iter().map(|&size| self.rng.i64(0..size)).collect();
        list(indices.into_iter().map(|index| self.value(index)))
    }

    fn region_arguments(rank: usize) -> String {
        format!("^bb0({}):", list((0..rank).map(|at| format!("%i{at}: index"))))
    }

    /// A tensor whose elements are all different.
    fn generate(&mut self, sizes: &[i64]) -> Shaped {
        let typed = self.hide(sizes);
        let dynamic = self.dynamic_sizes(sizes, &typed);
        let first = self.rng.u8(..);
        let mut body = format!(
            "{}\n%e0 = arith.constant {first} : index\n",
            Self::region_arguments(sizes.len())
        );
        for at in 0..sizes.len() {
            writeln!(body, "%m{at} = arith.muli %e{at}, %base : index\n%e{} = arith.addi %m{at}, %i{at} : index", at + 1).unwrap();
        }
        self.make_plain(
            format!("generate {dynamic} {{ {body} tensor.yield %e{} : index }} :", sizes.len()),
            sizes,
            &typed,
        )
    }

    /// A tensor of any origin. An empty one is poison, which anything may replace.
    fn source(&mut self, sizes: &[i64]) -> Shaped {
        let typed = self.hide(sizes);
        match self.rng.u8(..12) {
            0 => {
                let op =
                    format!("splat {}[{}] :", self.value(100), self.dynamic_sizes(sizes, &typed));
                self.make_plain(op.replace("[]", ""), sizes, &typed)
            }
            1 => {
                let op = format!(
                    "from_elements {} :",
                    list((0..product(sizes)).map(|it| self.value(it)))
                );
                self.make_plain(op, sizes, sizes)
            }
            2 => {
                let op = format!("empty({}) :", self.dynamic_sizes(sizes, &typed));
                self.make_plain(op, sizes, &typed)
            }
            3 => {
                let made = self.make_plain("empty() :".into(), sizes, sizes);
                let name = self.define(format!("arith.constant dense<100> : {}", self.ty(&made)));
                Shaped { name, ..made }
            }
            _ => self.generate(sizes),
        }
    }

    fn start(&mut self) -> Shaped {
        let sizes: Shape =
            (0..self.rng.usize(1..4)).map(|_| [1, 1, 2, 3, 4, 6][self.rng.usize(..6)]).collect();
        let dialect = std::mem::replace(&mut self.dialect, "tensor");
        let tensor = self.source(&sizes);
        let tensor = if self.rng.bool() { self.cast(&tensor) } else { tensor };
        let from = self.ty(&tensor);
        self.dialect = dialect;
        if dialect == "tensor" {
            return tensor;
        }
        let tensor = if self.rng.u8(..8) == 0 { self.unset(&tensor, &from) } else { tensor };
        let op =
            format!("bufferization.to_buffer {} : {from} to {}", tensor.name, self.ty(&tensor));
        let probed = Shaped { name: self.define(&op), ..tensor.clone() };
        if self.rng.u8(..4) == 0 {
            let op =
                format!("bufferization.to_tensor {} : {} to {from}", probed.name, self.ty(&probed));
            let again = self.define(op);
            self.results.push((again, from));
        }
        self.probe(&probed);
        Shaped { name: self.define(&op), ..tensor }
    }

    /// A tensor of the same type, from the bufferization dialect.
    fn unset(&mut self, it: &Shaped, ty: &str) -> Shaped {
        let sizes = self.dynamic_sizes(&it.sizes, &it.typed.sizes);
        let name = self.define(format!("bufferization.alloc_tensor({sizes}) : {ty}"));
        Shaped { name, ..it.clone() }
    }

    fn cast(&mut self, it: &Shaped) -> Shaped {
        let (op, sizes) = (format!("cast {} : {} to", it.name, self.ty(it)), self.hide(&it.sizes));
        if !it.is_strided {
            return self.make_plain(op, &it.sizes, &sizes);
        }
        let typed = Layout {
            offset: self.hide(&[it.typed.offset])[0],
            sizes,
            strides: self.hide(&it.typed.strides),
        };
        self.make(op, &it.sizes, typed, true)
    }

    fn collapse(&mut self, it: &Shaped) -> Shaped {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for dimension in 0..it.sizes.len() {
            match groups.last_mut().filter(|_| self.rng.bool()) {
                Some(last) => last.push(dimension),
                None => groups.push(vec![dimension]),
            }
        }
        let merge = |sizes: &[i64]| {
            groups.iter().map(|group| product(&sizes[group[0]..][..group.len()])).collect::<Shape>()
        };
        let op = format!("collapse_shape {} {groups:?} : {} into", it.name, self.ty(it));
        self.make_plain(op, &merge(&it.sizes), &merge(&it.typed.sizes))
    }

    fn expand(&mut self, it: &Shaped) -> Shaped {
        let (mut groups, mut sizes, mut typed) = (Vec::new(), Shape::new(), Shape::new());
        for (&size, &own) in it.sizes.iter().zip(&it.typed.sizes) {
            let factors = (1..=size.max(2)).filter(|factor| size % factor == 0);
            let factor = self.pick(&factors.collect::<Vec<_>>());
            let parts = if it.sizes.len() < 5 && self.rng.bool() {
                vec![factor, size / factor]
            } else {
                vec![size]
            };
            let mut known = if own == DYNAMIC { self.hide(&parts) } else { parts[..].into() };
            if own == DYNAMIC {
                known[self.rng.usize(..parts.len())] = DYNAMIC;
            }
            groups.push((sizes.len()..sizes.len() + parts.len()).collect::<Vec<_>>());
            sizes.extend(parts);
            typed.extend(known);
        }
        let op = format!(
            "expand_shape {} {groups:?} output_shape [{}] : {} into",
            it.name,
            self.mixed(&sizes, &typed),
            self.ty(it)
        );
        self.make_plain(op, &sizes, &typed)
    }

    /// The text of a window, and what it has: perhaps no elements, or not the dimensions of size 1. That has no name.
    fn choose_window(&mut self, it: &Shaped) -> (String, Shaped) {
        let (mut lists, is_strided) = ([(); 3].map(|()| Shape::new()), self.dialect == "memref");
        for &whole in &it.sizes {
            let (offset, step) = match whole == 0 || self.rng.bool() {
                true => (0, 1),
                false => (self.rng.i64(0..whole), self.rng.i64(1..3)),
            };
            let most = (whole - offset - 1) / step + 1;
            let size = match self.rng.u8(..24) {
                0 if !is_strided => 0,
                ..12 if most > 0 => self.rng.i64(1..=most),
                _ => most,
            };
            lists.iter_mut().zip([offset, size, step]).for_each(|(list, number)| list.push(number));
        }
        let mut typed = lists.clone().map(|list| self.hide(&list));
        // The verifier takes a dynamic size not to be 0.
        (0..it.sizes.len()).filter(|&at| it.sizes[at] == 0).for_each(|at| typed[1][at] = 0);
        let text: String = lists
            .iter()
            .zip(&typed)
            .map(|(list, typed)| format!("[{}]", self.mixed(list, typed)))
            .collect();
        let kept: Vec<_> = (0..it.sizes.len())
            .filter(|&at| at == 0 || typed[1][at] != 1 || self.rng.bool())
            .collect();
        let sizes = kept.iter().map(|&at| lists[1][at]).collect();
        let typed = it.typed.window(&typed[0], &typed[1], &typed[2]).select(&kept);
        (text, Shaped { name: String::new(), sizes, typed, is_strided })
    }

    fn window(&mut self, it: &Shaped) -> Shaped {
        let (window, part) = self.choose_window(it);
        let name = if part.is_strided { "subview" } else { "extract_slice" };
        let op = format!("{name} {}{window} : {} to", it.name, self.ty(it));
        self.make(op, &part.sizes, part.typed, part.is_strided)
    }

    /// Replaces an element, or a window once or twice. It may then take that window.
    fn insert(&mut self, it: &Shaped) -> Shaped {
        let mut whole = it.clone();
        if product(&it.sizes) > 0 && self.rng.bool() {
            let op = format!("insert %base into {}[{}] :", it.name, self.indices(&it.sizes));
            return self.make_plain(op, &it.sizes, &it.typed.sizes);
        }
        let (window, part) = self.choose_window(it);
        let extract = |this: &mut Self, whole: &Shaped| {
            let op = format!("extract_slice {}{window} : {} to", whole.name, this.ty(whole));
            this.make_plain(op, &part.sizes, &part.typed.sizes)
        };
        for _ in 0..self.rng.u8(1..3) {
            let new = if self.rng.u8(..4) == 0 {
                extract(self, &whole)
            } else {
                let new = self.source(&part.sizes);
                let op = format!("cast {} : {} to", new.name, self.ty(&new));
                self.make_plain(op, &part.sizes, &part.typed.sizes)
            };
            let op = format!(
                "insert_slice {} into {}{window} : {} into",
                new.name,
                whole.name,
                self.ty(&new)
            );
            whole = self.make_plain(op, &it.sizes, &it.typed.sizes);
        }
        if self.rng.u8(..4) == 0 { extract(self, &whole) } else { whole }
    }

    /// As tiling does, pads the end of a slice in one dimension, and then does so in another.
    fn pad_tiles(&mut self, it: &Shaped) -> Shaped {
        let (rank, mut last) = (it.sizes.len(), it.clone());
        for _ in 0..2 {
            let (axis, mut sizes) = (self.rng.usize(..rank), last.sizes.clone());
            let [zeros, mut offsets, mut high] = [(); 3].map(|()| vec![0; rank]);
            (offsets[axis], high[axis]) = (self.rng.i64(0..sizes[axis]), self.rng.i64(0..3));
            sizes[axis] = self.rng.i64(1..=sizes[axis] - offsets[axis]);
            let window = format!("{offsets:?}{sizes:?}{:?}", vec![1; rank]);
            let op = format!("extract_slice {}{window} : {} to", last.name, self.ty(&last));
            last = self.make_plain(op, &sizes, &sizes);
            sizes[axis] += high[axis];
            let body = format!("{} tensor.yield %base : index", Self::region_arguments(rank));
            let op = format!(
                "pad {} low{zeros:?} high{high:?} {{ {body} }} : {} to",
                last.name,
                self.ty(&last)
            );
            last = self.make_plain(op, &sizes, &sizes);
        }
        last
    }

    /// Takes the elements through other types and back.
    fn convert(&mut self, it: &Shaped) -> Shaped {
        let (ty, mut name) = (self.ty(it), it.name.clone());
        let middle = self.pick(&["f64", "ui64", "i64"]);
        let ops = ["arith.index_cast", "tensor.bitcast", "tensor.bitcast", "arith.index_cast"];
        for (op, ends) in ops.into_iter().zip(["index", "i64", middle, "i64", "index"].windows(2)) {
            let [from, to] = [0, 1].map(|end| ty.replace("index", ends[end]));
            if ends[1] == "index" {
                name = self.define(format!("math.absi {name} : {from}"));
            }
            name = self.define(format!("{op} {name} : {from} to {to}"));
        }
        let converted = Shaped { name, ..it.clone() };
        self.probe(&converted);
        converted
    }

    /// Takes two slices along the first dimension.
    fn gather(&mut self, it: &Shaped) -> Shaped {
        let rows = [(); 2].map(|()| [self.rng.i64(0..it.sizes[0])]);
        let rows = self.define(format_args!("arith.constant dense<{rows:?}> : tensor<2x1xi32>"));
        let [sizes, typed] = [&it.sizes, &it.typed.sizes].map(|sizes| [&[2], &sizes[1..]].concat());
        let op = format!(
            "gather {}[{rows}] gather_dims([0]) : ({}, tensor<2x1xi32>) ->",
            it.name,
            self.ty(it)
        );
        self.make_plain(op, &sizes, &typed)
    }

    fn pad(&mut self, it: &Shaped) -> Shaped {
        let rank = it.sizes.len();
        let amounts: Shape = (0..2 * rank).map(|_| self.rng.i64(-3..2).max(0)).collect();
        let known = self.hide(&amounts);
        let sum = |sizes: &[i64], amounts: &[i64]| {
            let terms = (0..rank).map(|at| [sizes[at], amounts[at], amounts[rank + at]]);
            terms
                .map(|terms| if terms.contains(&DYNAMIC) { DYNAMIC } else { terms.iter().sum() })
                .collect::<Shape>()
        };
        let [low, high] =
            [0..rank, rank..2 * rank].map(|half| self.mixed(&amounts[half.clone()], &known[half]));
        let body = format!(
            "{} tensor.yield {} : index",
            Self::region_arguments(rank),
            ["%base", "%base", "%i0"][self.rng.usize(..3)]
        );
        let op =
            format!("pad {} low[{low}] high[{high}] {{ {body} }} : {} to", it.name, self.ty(it));
        self.make_plain(op, &sum(&it.sizes, &amounts), &sum(&it.typed.sizes, &known))
    }

    fn concat(&mut self, it: &Shaped) -> Shaped {
        if self.rng.u8(..4) == 0 {
            let (op, typed) =
                (format!("concat dim(0) {} : ({}) ->", it.name, self.ty(it)), self.hide(&it.sizes));
            return self.make_plain(op, &it.sizes, &typed);
        }
        let (other, axis, mut sizes) =
            (self.generate(&it.sizes), self.rng.usize(..it.sizes.len()), it.sizes.clone());
        sizes[axis] *= 2;
        let op = format!(
            "concat dim({axis}) {}, {} : ({}, {}) ->",
            it.name,
            other.name,
            self.ty(it),
            self.ty(&other)
        );
        let typed = self.hide(&sizes);
        self.make_plain(op, &sizes, &typed)
    }

    fn reshape(&mut self, it: &Shaped) -> Shaped {
        let mut sizes = it.sizes.clone();
        self.rng.shuffle(&mut sizes);
        let (values, ty) = (
            list(sizes.iter().map(|&size| self.value(size))),
            format!("tensor<{}xindex>", sizes.len()),
        );
        let (mut shape, mut ty) =
            (self.define(format!("tensor.from_elements {values} : {ty}")), ty);
        if self.dialect == "memref" {
            let from = ty.clone();
            ty = ty.replace("tensor", "memref");
            shape = self.define(format!("bufferization.to_buffer {shape} : {from} to {ty}"));
        }
        let (op, typed) = (
            format!("reshape {}({shape}) : ({}, {ty}) ->", it.name, self.ty(it)),
            self.hide(&sizes),
        );
        let reshaped = self.make_plain(op, &sizes, &typed);
        if self.dialect == "memref" {
            let first = self.indices(&[1]);
            self.line(format!("memref.store %base, {shape}[{first}] : {ty}"));
        }
        self.measure(&reshaped);
        reshaped
    }

    fn transpose(&mut self, it: &Shaped) -> Shaped {
        let mut order: Vec<_> = (0..it.sizes.len()).collect();
        let names = |order: &[usize]| list(order.iter().map(|at| format!("d{at}")));
        let from = names(&order);
        self.rng.shuffle(&mut order);
        let op =
            format!("transpose {} ({from}) -> ({}) : {} to", it.name, names(&order), self.ty(it));
        self.make(
            op,
            &Layout::row_major(&it.sizes).select(&order).sizes,
            it.typed.select(&order),
            true,
        )
    }

    /// Takes a buffer apart, and puts it together again.
    fn reinterpret(&mut self, it: &Shaped) -> Shaped {
        let (rank, name) = (it.sizes.len(), format!("{}_parts{}", it.name, self.count));
        let (count, ty) = (2 + 2 * rank, self.ty(it));
        let indices = ", index".repeat(count - 1);
        writeln!(
            self.text,
            "{name}:{count} = memref.extract_strided_metadata {} : {ty} -> memref<index>{indices}",
            it.name
        )
        .unwrap();
        let [sizes, strides] =
            [2, 2 + rank].map(|first| list((first..first + rank).map(|at| format!("{name}#{at}"))));
        let source = if self.rng.bool() {
            (format!("{name}#0"), "memref<index>")
        } else {
            (it.name.clone(), &*ty)
        };
        let zero = self.value(0);
        let offset = self.define(format!("arith.addi {name}#1, {zero} : index"));
        let op = format!(
            "reinterpret_cast {} to offset: [{offset}], sizes: [{sizes}], strides: [{strides}] : {} to",
            source.0, source.1
        );
        let unknown = Shape::from_elem(DYNAMIC, rank);
        self.make(
            op,
            &it.sizes,
            Layout { offset: DYNAMIC, sizes: unknown.clone(), strides: unknown },
            true,
        )
    }

    fn copy(&mut self, it: &Shaped) -> Shaped {
        let typed = self.hide(&it.sizes);
        let op = format!("alloc({}) :", self.dynamic_sizes(&it.sizes, &typed));
        let new = self.make_plain(op, &it.sizes, &typed);
        let target = if self.rng.u8(..4) == 0 { it } else { &new };
        self.line(format!(
            "memref.copy {}, {} : {} to {}",
            it.name,
            target.name,
            self.ty(it),
            self.ty(target)
        ));
        target.clone()
    }

    /// Copies a buffer and clones the copy, uses both, and frees one.
    fn clone_and_free(&mut self, it: &Shaped) -> Shaped {
        let typed = self.hide(&it.sizes);
        let op = format!("alloc({}) :", self.dynamic_sizes(&it.sizes, &typed));
        let owned = self.make_plain(op, &it.sizes, &typed);
        self.line(format!(
            "memref.copy {}, {} : {} to {}",
            it.name,
            owned.name,
            self.ty(it),
            self.ty(&owned)
        ));
        let source = if self.rng.bool() { self.cast(&owned) } else { owned };
        let (ty, indices) = (self.ty(&source), self.indices(&it.sizes));
        let name = self.define(format!("bufferization.clone {} : {ty} to {ty}", source.name));
        let mut pair = [Shaped { name, ..source.clone() }, source];
        self.rng.shuffle(&mut pair);
        let [freed, kept] = pair;
        if self.rng.u8(..3) == 0 {
            let written = self.pick(&[&freed.name, &kept.name]);
            self.line(format!("memref.store %base, {written}[{indices}] : {ty}"));
        }
        let read = self.define(format!("memref.load {}[{indices}] : {ty}", freed.name));
        self.results.push((read, "index".into()));
        let [yes, no] = [true, false].map(|it| self.define(format_args!("arith.constant {it}")));
        let (freed, both) = (&freed.name, format!("{}, {} : {ty}, {ty}", freed.name, kept.name));
        let free = match self.rng.u8(..3) {
            0 => format!("bufferization.dealloc ({both}) if ({yes}, {no})"),
            _ => format!("memref.dealloc {freed} : {ty}"),
        };
        self.line(free);
        kept
    }

    /// Gives the same buffer back through ops that do nothing to it.
    fn detour(&mut self, it: &Shaped) -> Shaped {
        let (name, ty) = (&it.name, self.ty(it));
        let far = format!("{}, 1>", &ty[..ty.len() - 1]);
        let name = match self.rng.u8(..3) {
            0 => {
                let aligned = self.define(format!("memref.assume_alignment {name}, 8 : {ty}"));
                self.define(format!("memref.assume_alignment {aligned}, 8 : {ty}"))
            }
            1 => {
                let moved = self.define(format!("memref.memory_space_cast {name} : {ty} to {far}"));
                self.define(format!("memref.memory_space_cast {moved} : {far} to {ty}"))
            }
            _ => self.define(format!(
                "memref.alloca_scope -> {ty} {{
                   %unread = memref.alloca() : memref<index>
                   memref.store %base, %unread[] : memref<index>
                   memref.alloca_scope.return {name} : {ty}
                 }}"
            )),
        };
        Shaped { name, ..it.clone() }
    }

    /// Copies a buffer into bytes that are viewed in its shape.
    fn view(&mut self, it: &Shaped) -> Shaped {
        let shift = self.pick(&[0, 8]);
        let ty = format!("memref<{}xi8>", 8 * product(&it.sizes) + shift);
        let bytes = self.define(format!("memref.alloc() : {ty}"));
        let bytes = self.define(format!("memref.cast {bytes} : {ty} to memref<?xi8>"));
        let (shift, typed) = (self.value(shift), self.hide(&it.sizes));
        let op = format!(
            "view {bytes}[{shift}][{}] : memref<?xi8> to",
            self.dynamic_sizes(&it.sizes, &typed)
        );
        let view = self.make_plain(op, &it.sizes, &typed);
        self.line(format!(
            "memref.copy {}, {} : {} to {}",
            it.name,
            view.name,
            self.ty(it),
            self.ty(&view)
        ));
        view
    }

    /// Moves one element onto another, and hints at that.
    fn transfer(&mut self, it: &Shaped) {
        let (name, ty, one) = (&it.name, self.ty(it), self.value(1));
        let [from, to] = [(); 2].map(|()| format!("{name}[{}]", self.indices(&it.sizes)));
        let counter = self.define("memref.alloca() : memref<2xi32>");
        let tag = self.define(format!("memref.cast {counter} : memref<2xi32> to memref<?xi32>"));
        let number = self.define("arith.constant 3 : i32");
        self.line(format!(
            "memref.prefetch {from}, read, locality<0>, data : {ty}
             memref.dma_start {from}, {to}, {one}, {tag}[{one}] : {ty}, {ty}, memref<?xi32>
             memref.dma_wait {tag}[{one}], {one} : memref<?xi32>"
        ));
        for kind in ["assign", "muli"] {
            let op = format!(
                "memref.atomic_rmw {kind} {number}, {tag}[{one}] : (i32, memref<?xi32>) -> i32"
            );
            let old = self.define(op);
            self.results.push((old, "i32".into()));
        }
    }

    /// Returns a size.
    fn measure(&mut self, it: &Shaped) {
        let (dialect, dimension) = (self.dialect, self.indices(&[it.sizes.len() as i64]));
        let size = self.define(format!("{dialect}.dim {}, {dimension} : {}", it.name, self.ty(it)));
        self.results.push((size, "index".into()));
    }

    /// Returns a size or an element, or writes an element.
    fn probe(&mut self, it: &Shaped) {
        let (name, ty, is_empty) = (&it.name, self.ty(it), product(&it.sizes) == 0);
        let indices = if is_empty { String::new() } else { self.indices(&it.sizes) };
        let op = match (self.rng.u8(..if is_empty { 1 } else { 3 }), self.dialect) {
            (0, dialect) if self.rng.u8(..8) == 0 => format!("{dialect}.rank {name} : {ty}"),
            (0, _) => return self.measure(it),
            (_, "tensor") => format!("tensor.extract {name}[{indices}] : {ty}"),
            (1, _) => format!("memref.load {name}[{indices}] : {ty}"),
            _ => {
                return writeln!(self.text, "memref.store %base, {name}[{indices}] : {ty}")
                    .unwrap();
            }
        };
        let result = self.define(op);
        self.results.push((result, "index".into()));
    }

    fn step(&mut self, it: &Shaped) -> Shaped {
        let (is_tensor, is_small) = (self.dialect == "tensor", product(&it.sizes) < 50);
        let has_elements = product(&it.sizes) > 0;
        match self.rng.u8(..18) {
            12 | 13 if is_tensor => self.insert(it),
            14 if is_tensor && is_small && has_elements => self.pad_tiles(it),
            15 if is_tensor && self.rng.bool() => self.convert(it),
            15 if is_tensor && has_elements => self.gather(it),
            12 | 13 if !is_tensor => self.clone_and_free(it),
            14 if !is_tensor && self.rng.bool() => self.detour(it),
            14 if !is_tensor => self.view(it),
            15 if !is_tensor && !it.is_strided => self.reshape(it),
            16 if !is_tensor => {
                self.transfer(it);
                it.clone()
            }
            17 if !it.is_strided => {
                let collapsed = self.collapse(it);
                self.expand(&collapsed)
            }
            0..3 if !it.is_strided => self.collapse(it),
            3..6 if !it.is_strided => self.expand(it),
            0 | 1 | 6 => self.window(it),
            7 | 8 if is_tensor && is_small => self.pad(it),
            9 if is_tensor && self.rng.bool() => self.reshape(it),
            9 if is_tensor && is_small => self.concat(it),
            2 | 3 | 7 if !is_tensor => self.transpose(it),
            4 | 8 if !is_tensor => self.reinterpret(it),
            9 if !is_tensor => self.copy(it),
            _ => self.cast(it),
        }
    }

    fn program(mut self) -> String {
        let first = self.start();
        let mut last = first.clone();
        self.probe(&first);
        for _ in 0..self.rng.usize(2..7) {
            last = self.step(&last);
            if self.rng.u8(..3) == 0 {
                self.probe(&last);
            }
        }
        let is_buffer = self.dialect == "memref";
        let count = 1 + usize::from(is_buffer && self.rng.u8(..4) > 0);
        for it in [last, first].into_iter().take(count) {
            let own = self.ty(&it);
            let dialect = std::mem::replace(&mut self.dialect, "tensor");
            let ty = self.ty(&Shaped { is_strided: false, ..it.clone() });
            self.dialect = dialect;
            let name = if is_buffer {
                self.define(format_args!("bufferization.to_tensor {} : {own} to {ty}", it.name))
            } else {
                it.name
            };
            self.results.push((name, ty));
        }
        let (names, types): (Vec<_>, Vec<_>) = self.results.into_iter().unzip();
        let (names, types) = (joined(&names, ", "), joined(&types, ", ").to_string());
        format!(
            "func.func private @hide(%x: index) -> index {{ return %x : index }}
             func.func @main(%unused: i1) -> ({types}) {{
               %base = arith.constant 100 : index
               {}
               return {names} : {types}
             }}",
            self.text
        )
    }
}

pub fn tensors(seed: u64) -> String {
    Chain::new(seed, "tensor").program()
}

pub fn buffers(seed: u64) -> String {
    Chain::new(seed, "memref").program()
}
