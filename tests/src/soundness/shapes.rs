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

    fn start(&mut self) -> Shaped {
        let sizes: Shape =
            (0..self.rng.usize(1..4)).map(|_| [1, 1, 2, 3, 4, 6][self.rng.usize(..6)]).collect();
        let dialect = std::mem::replace(&mut self.dialect, "tensor");
        let tensor = self.generate(&sizes);
        let from = self.ty(&tensor);
        self.dialect = dialect;
        if dialect == "tensor" {
            return tensor;
        }
        let name = self.define(format!(
            "bufferization.to_buffer {} : {from} to {}",
            tensor.name,
            self.ty(&tensor)
        ));
        Shaped { name, ..tensor }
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
            let factor = self
                .rng
                .choice((1..=size).filter(|factor| size % factor == 0).collect::<Vec<_>>())
                .unwrap();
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

    /// A window, perhaps without dimensions of size 1.
    fn window(&mut self, it: &Shaped) -> Shaped {
        let mut lists = [Shape::new(), Shape::new(), Shape::new()];
        for &whole in &it.sizes {
            let (offset, step) =
                if self.rng.bool() { (0, 1) } else { (self.rng.i64(0..whole), self.rng.i64(1..3)) };
            let most = (whole - offset - 1) / step + 1;
            let size = if self.rng.bool() { most } else { self.rng.i64(1..=most) };
            lists.iter_mut().zip([offset, size, step]).for_each(|(list, number)| list.push(number));
        }
        let typed = lists.clone().map(|list| self.hide(&list));
        let text: String = lists
            .iter()
            .zip(&typed)
            .map(|(list, typed)| format!("[{}]", self.mixed(list, typed)))
            .collect();
        let kept: Vec<_> = (0..it.sizes.len())
            .filter(|&at| at == 0 || typed[1][at] != 1 || self.rng.bool())
            .collect();
        let sizes: Shape = kept.iter().map(|&at| lists[1][at]).collect();
        let (name, is_buffer) =
            if self.dialect == "memref" { ("subview", true) } else { ("extract_slice", false) };
        let op = format!("{name} {}{text} : {} to", it.name, self.ty(it));
        self.make(
            op,
            &sizes,
            it.typed.window(&typed[0], &typed[1], &typed[2]).select(&kept),
            is_buffer,
        )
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
        let (shape, typed) =
            (self.define(format_args!("tensor.from_elements {values} : {ty}")), self.hide(&sizes));
        self.make_plain(
            format!("reshape {}({shape}) : ({}, {ty}) ->", it.name, self.ty(it)),
            &sizes,
            &typed,
        )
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
        let op = format!(
            "reinterpret_cast {} to offset: [{name}#1], sizes: [{sizes}], strides: [{strides}] : {} to",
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
        writeln!(
            self.text,
            "memref.copy {}, {} : {} to {}",
            it.name,
            new.name,
            self.ty(it),
            self.ty(&new)
        )
        .unwrap();
        new
    }

    /// Returns a size or an element, or writes an element.
    fn probe(&mut self, it: &Shaped) {
        let (name, ty, indices) = (&it.name, self.ty(it), self.indices(&it.sizes));
        let op = match (self.rng.u8(..3), self.dialect) {
            (0, dialect) => {
                format!("{dialect}.dim {name}, {} : {ty}", self.indices(&[it.sizes.len() as i64]))
            }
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
        match self.rng.u8(..12) {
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
        for _ in 0..self.rng.usize(2..7) {
            last = self.step(&last);
            if self.rng.u8(..3) == 0 {
                self.probe(&last);
            }
        }
        let is_buffer = self.dialect == "memref";
        for it in [last, first].into_iter().take(1 + usize::from(is_buffer)) {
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
