//! Random programs of linalg and tensor ops, in the combinations that canonicalization looks for.

use std::fmt::Write;

use fastrand::Rng;

use super::program::commas;

/// A tensor of `i32`.
#[derive(Clone)]
struct Tensor {
    name: String,
    shape: Vec<i64>,
    ty: String,
}

fn type_of(sizes: impl IntoIterator<Item = impl ToString>) -> String {
    format!(
        "tensor<{}i32>",
        sizes.into_iter().map(|size| size.to_string() + "x").collect::<String>()
    )
}

struct Generator {
    rng: Rng,
    text: String,
    count: usize,
}

impl Generator {
    /// Adds an op whose text has `$` for the type of its result.
    fn add(&mut self, op: &str, shape: &[i64], ty: String) -> Tensor {
        self.count += 1;
        let name = format!("%t{}", self.count);
        writeln!(self.text, "{name} = {}", op.replace('$', &ty)).unwrap();
        Tensor { name, shape: shape.into(), ty }
    }

    fn add_static(&mut self, op: &str, shape: &[i64]) -> Tensor {
        self.add(op, shape, type_of(shape))
    }

    fn cast(&mut self, x: &Tensor, is_vague: bool) -> Tensor {
        let size =
            |size: &i64| if is_vague && self.rng.bool() { "?".into() } else { size.to_string() };
        let ty = type_of(x.shape.iter().map(size));
        if ty == x.ty {
            x.clone()
        } else {
            self.add(&format!("tensor.cast {} : {} to $", x.name, x.ty), &x.shape, ty)
        }
    }

    /// The same tensor, from an op that no pattern sees through.
    fn opaque(&mut self, x: Tensor) -> Tensor {
        let op = format!("bufferization.alloc_tensor() copy({}) : $", x.name);
        self.add(&op, &x.shape, x.ty)
    }

    fn scalar(&mut self) -> &'static str {
        self.rng.choice(["%x", "%x", "%seven"]).unwrap()
    }

    fn empty(&mut self, shape: &[i64]) -> Tensor {
        self.add_static("tensor.empty() : $", shape)
    }

    fn fill(&mut self, shape: &[i64]) -> Tensor {
        let (init, scalar) = (self.empty(shape), self.scalar());
        self.add_static(
            &format!("linalg.fill ins({scalar} : i32) outs({} : $) -> $", init.name),
            shape,
        )
    }

    fn source(&mut self, shape: &[i64]) -> Tensor {
        match self.rng.u8(..4) {
            0 => self.fill(shape),
            1 => self.add_static("arith.constant dense<7> : $", shape),
            _ => {
                let bytes = (0..shape.iter().product::<i64>() * 4)
                    .map(|_| format!("{:02X}", self.rng.u8(..)));
                let bytes: String = bytes.collect();
                self.add_static(&format!("arith.constant dense<\"0x{bytes}\"> : $"), shape)
            }
        }
    }

    fn permutation(&mut self, rank: usize) -> Vec<usize> {
        let mut permutation: Vec<_> = (0..rank).collect();
        if self.rng.u8(..4) > 0 {
            self.rng.shuffle(&mut permutation);
        }
        permutation
    }

    /// An op with `ins` and `outs`, whose operands' types may be vague.
    fn structured(&mut self, head: &str, x: &Tensor, shape: &[i64], tail: &str) -> Tensor {
        let (init, is_vague) = (self.source(shape), self.rng.bool());
        let (x, init) = (self.cast(x, is_vague), self.cast(&init, is_vague));
        let (x, init) =
            if self.rng.bool() { (self.opaque(x), self.opaque(init)) } else { (x, init) };
        self.add(
            &format!("{head} ins({} : {}) outs({} : $) {tail} -> $", x.name, x.ty, init.name),
            shape,
            init.ty,
        )
    }

    fn generic(&mut self, x: &Tensor) -> Tensor {
        let (rank, order) = (x.shape.len(), self.permutation(x.shape.len()));
        let map = |results: &[usize]| {
            let dims = |positions: &[usize]| commas(positions.iter().map(|at| format!("d{at}")));
            format!("affine_map<({}) -> ({})>", dims(&(0..rank).collect::<Vec<_>>()), dims(results))
        };
        let other = if self.rng.bool() { order.clone() } else { self.permutation(rank) };
        let shape: Vec<_> =
            other.iter().map(|at| x.shape[order.iter().position(|it| it == at).unwrap()]).collect();
        let iterators = commas(vec!["\"parallel\""; rank]);
        let head = format!(
            "linalg.generic {{indexing_maps = [{}, {}], iterator_types = [{iterators}]}}",
            map(&order),
            map(&other)
        );
        let sum = "%i = linalg.index 0 : index %n = arith.index_cast %i : index to i32 %s = arith.addi %a, %n : i32 linalg.yield %s";
        let body = self.rng.choice(["linalg.yield %a", "linalg.yield %b", sum]).unwrap();
        self.structured(&head, x, &shape, &format!("{{ ^bb0(%a: i32, %b: i32): {body} : i32 }}"))
    }

    /// An op that needs the same sizes in both types.
    fn mover(&mut self, op: &str, x: &Tensor, shape: &[i64], list: &str) -> Tensor {
        let (x, init) = (self.cast(x, false), self.empty(shape));
        self.add_static(
            &format!("linalg.{op} ins({} : {}) outs({} : $) {list}", x.name, x.ty, init.name),
            shape,
        )
    }

    fn pad(&mut self, x: &Tensor) -> Tensor {
        let is_vague = self.rng.bool();
        let (x, rank) = (self.cast(x, is_vague), x.shape.len());
        let low: Vec<_> = (0..rank).map(|at| if at < 2 { self.rng.i64(0..2) } else { 0 }).collect();
        let shape: Vec<_> = x.shape.iter().zip(&low).map(|(size, low)| size + low).collect();
        let (indices, scalar) =
            (commas((0..rank).map(|at| format!("%i{at}: index"))), self.scalar());
        let body = format!("{{ ^bb0({indices}): tensor.yield {scalar} : i32 }}");
        self.add_static(
            &format!(
                "tensor.pad {} low{low:?} high{:?} {body} : {} to $",
                x.name,
                vec![0; rank],
                x.ty
            ),
            &shape,
        )
    }

    /// Inserts padded copies into a fill, where they may overlap.
    fn insert(&mut self, x: &Tensor) -> Tensor {
        let (padded, rank) = (self.pad(x), x.shape.len());
        let (mut shape, mut strides) = (padded.shape.clone(), vec![1; rank]);
        (shape[0], strides[0]) = (shape[0] * 3, self.rng.i64(1..3));
        let mut whole = self.fill(&shape);
        for _ in 0..2 {
            let mut offsets = vec![0; rank];
            offsets[0] = self.rng.i64(0..=padded.shape[0]);
            let window = format!("{offsets:?} {:?} {strides:?}", padded.shape);
            whole = self.add_static(
                &format!(
                    "tensor.insert_slice {} into {}{window} : {} into $",
                    padded.name, whole.name, padded.ty
                ),
                &shape,
            );
        }
        whole
    }

    /// Packs, and may unpack and pack again.
    fn tiles(&mut self, x: &Tensor) -> Tensor {
        let (outer, inner, tile) =
            (self.permutation(x.shape.len()), self.rng.usize(..x.shape.len()), self.rng.i64(1..4));
        let count =
            |at: usize| if at == inner { (x.shape[at] + tile - 1) / tile } else { x.shape[at] };
        let packed: Vec<_> = outer.iter().map(|&at| count(at)).chain([tile]).collect();
        let layout = format!(
            "outer_dims_perm = {outer:?} inner_dims_pos = [{inner}] inner_tiles = [{tile}]"
        );
        let mut latest = x.clone();
        for step in 0..self.rng.usize(1..4) {
            let (op, shape) = if step == 1 { ("unpack", &x.shape) } else { ("pack", &packed) };
            let is_padded = op == "pack" && (x.shape[inner] % tile != 0 || self.rng.bool());
            let padding = if is_padded {
                format!("padding_value({} : i32)", self.scalar())
            } else {
                String::new()
            };
            let (dest, is_vague) = (self.source(shape), self.rng.u8(..3) == 0);
            let (source, dest) = (self.cast(&latest, is_vague), self.cast(&dest, is_vague));
            latest = self.add(
                &format!(
                    "linalg.{op} {} {padding} {layout} into {} : {} -> $",
                    source.name, dest.name, source.ty
                ),
                shape,
                dest.ty,
            );
        }
        latest
    }

    fn step(&mut self, x: &Tensor) -> Tensor {
        let (rank, mut shape) = (x.shape.len(), x.shape.clone());
        match self.rng.u8(..12) {
            0 | 1 => {
                let permutation = self.permutation(rank);
                let shape: Vec<_> = permutation.iter().map(|&at| x.shape[at]).collect();
                self.mover("transpose", x, &shape, &format!("permutation = {permutation:?}"))
            }
            2 | 3 => {
                let added = self.rng.usize(..=rank);
                shape.insert(added, self.rng.i64(1..3));
                self.mover("broadcast", x, &shape, &format!("dimensions = [{added}]"))
            }
            4 => self.structured("linalg.copy", x, &shape, ""),
            5 => self.generic(x),
            6 => self.pad(x),
            7 => self.insert(x),
            8 => {
                let (x, other) = (self.cast(x, false), self.fill(&shape));
                shape[0] *= 2;
                self.add_static(
                    &format!(
                        "tensor.concat dim(0) {}, {} : ({2}, {2}) -> $",
                        x.name, other.name, x.ty
                    ),
                    &shape,
                )
            }
            9 => {
                let (x, group) = (self.cast(x, false), (0..rank).collect::<Vec<_>>());
                self.add_static(
                    &format!("tensor.collapse_shape {} [{group:?}] : {} into $", x.name, x.ty),
                    &[shape.iter().product()],
                )
            }
            10 => {
                let x = self.tiles(x);
                let (x, mut shape) = (self.cast(&x, false), x.shape);
                shape[0] = (shape[0] - 1).max(1);
                let (zeros, ones) = (vec![0; shape.len()], vec![1; shape.len()]);
                self.add_static(
                    &format!(
                        "tensor.extract_slice {}{zeros:?} {shape:?} {ones:?} : {} to $",
                        x.name, x.ty
                    ),
                    &shape,
                )
            }
            _ => self.tiles(x),
        }
    }
}

pub fn chain(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), text: String::new(), count: 0 };
    let shape: Vec<_> = (0..generator.rng.usize(1..4)).map(|_| generator.rng.i64(1..5)).collect();
    let mut latest = generator.source(&shape);
    for _ in 0..3 {
        if latest.shape.iter().product::<i64>() < 100 {
            latest = generator.step(&latest);
        }
    }
    let Tensor { name, shape, ty } = generator.cast(&latest, false);
    format!(
        "func.func @main(%bit: i1) -> ({ty}, i32) {{
           %x = arith.extsi %bit : i1 to i32
           %seven = arith.constant 7 : i32
           %zero = arith.constant 0 : index
           %nothing = memref.alloca() : memref<0x2xi32>
           linalg.fill ins(%x : i32) outs(%nothing : memref<0x2xi32>)
           {}
           %first = tensor.extract {name}[{}] : {ty}
           return {name}, %first : {ty}, i32
         }}",
        generator.text,
        commas(vec!["%zero"; shape.len()])
    )
}
