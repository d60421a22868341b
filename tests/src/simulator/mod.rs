//! PTO kernels in `tilir-run`.

mod convolution;
mod coverage;
mod errors;
mod fixpipe;
mod launches;
mod low_precision;
mod pipelining;
mod printing;
mod races;
mod special_ops;
mod synchronization;
mod timing;
mod values;

use crate::run::{Folder, npy};

/// A kernel on `f32` memory at `%in` and `%out`, with the constants `%c0` to `%c64`.
struct Kernel {
    body: String,
    /// How many values have been named.
    names: usize,
}

/// A tile as an operand: its name and its type.
#[derive(Clone)]
struct Tile(String, String);

impl Kernel {
    fn new() -> Self {
        let constants = (0..=64).map(|n| format!("%c{n} = arith.constant {n} : index\n"));
        Self { body: constants.collect(), names: 0 }
    }

    fn line(&mut self, text: impl AsRef<str>) {
        self.body += text.as_ref();
        self.body.push('\n');
    }

    /// Gives a name to the result of an op.
    fn define(&mut self, op: impl AsRef<str>) -> String {
        self.names += 1;
        let name = format!("%v{}", self.names);
        self.line(format!("{name} = {}", op.as_ref()));
        name
    }

    fn tile(&mut self, ty: &str) -> Tile {
        self.tile_with("", ty)
    }

    fn tile_with(&mut self, operands: &str, ty: &str) -> Tile {
        let ty = format!("!pto.tile_buf<{ty}>");
        Tile(self.define(format!("pto.alloc_tile {operands} : {ty}")), ty)
    }

    fn scalar(&mut self, value: &str, ty: &str) -> Tile {
        Tile(self.define(format!("arith.constant {value} : {ty}")), ty.into())
    }

    /// `op` may have attributes after its name.
    fn op(&mut self, op: &str, ins: &[&Tile], out: &Tile) {
        let (op, attributes) = op.split_once(' ').unwrap_or((op, ""));
        let (names, types): (Vec<_>, Vec<_>) =
            ins.iter().map(|Tile(name, ty)| (&**name, &**ty)).unzip();
        self.line(format!(
            "pto.{op} ins({} {attributes} : {}) outs({} : {})",
            names.join(", "),
            types.join(", "),
            out.0,
            out.1
        ));
    }

    /// A new tile with the result of an op.
    fn apply(&mut self, op: &str, ins: &[&Tile], ty: &str) -> Tile {
        let out = self.tile(ty);
        self.op(op, ins, &out);
        out
    }

    /// As [`apply`](Self::apply), for an op whose attributes follow its destination.
    fn apply_with(&mut self, op: &str, ins: &[&Tile], ty: &str, attributes: &str) -> Tile {
        let out = self.apply(op, ins, ty);
        self.body.pop();
        self.line(format!(" {attributes}"));
        out
    }

    /// A dense array behind `pointer`, from the byte `start` on. `ty` has its sizes and its element type.
    fn array(&mut self, pointer: &str, start: usize, ty: &str) -> Tile {
        let mut parts = ty.split('x');
        let sizes = Vec::from_iter(parts.clone().map_while(|size| size.parse::<usize>().ok()));
        let element = Vec::from_iter(parts.by_ref().skip(sizes.len())).join("x");
        let element = element.split(',').next().unwrap();
        let mut list = |number: &dyn Fn(usize) -> usize| {
            Vec::from_iter(
                (0..sizes.len()).map(|at| self.scalar(&number(at).to_string(), "index").0),
            )
            .join(", ")
        };
        let (shape, zeros) = (list(&|at| sizes[at]), list(&|_| 0));
        let strides = list(&|at| sizes[at + 1..].iter().product());
        let words = self.scalar(&(start / 4).to_string(), "index").0;
        let first =
            self.define(format!("pto.addptr {pointer}, {words} : !pto.ptr<f32> -> !pto.ptr<f32>"));
        let typed =
            self.define(format!("pto.castptr {first} : !pto.ptr<f32> -> !pto.ptr<{element}>"));
        let whole = self.define(format!("pto.make_tensor_view {typed}, shape = [{shape}], strides = [{strides}] : !pto.tensor_view<{ty}>"));
        let part = format!("!pto.partition_tensor_view<{ty}>");
        let op = format!(
            "pto.partition_view {whole}, offsets = [{zeros}], sizes = [{shape}] : !pto.tensor_view<{ty}> -> {part}"
        );
        Tile(self.define(op), part)
    }

    /// A new tile with the array at the byte `start` of the input. `layout` continues its type.
    fn loaded(&mut self, start: usize, space: &str, ty: &str, layout: &str) -> Tile {
        let array = self.array("%in", start, ty);
        self.apply("tload", &[&array], &format!("{space}, {ty}{layout}"))
    }

    fn store_at(&mut self, tile: &Tile, start: usize, ty: &str) {
        let array = self.array("%out", start, ty);
        self.op("tstore", &[tile], &array);
    }

    /// As [`run`](Self::run) on an architecture, for bytes.
    fn run_bytes(&self, arch: &str, input: &[u8], len: usize) -> Vec<u8> {
        let [in_order, lowered] = ["--in-order", "--enable-insert-sync"].map(|way| {
            let flags = format!("{way} --pto-arch={arch}");
            let words = run(&self.text(), &flags, &from_bytes(input, f32::from_le_bytes), len / 4);
            to_bytes(words.unwrap_or_else(|error| panic!("{flags}: {error}")), f32::to_le_bytes)
        });
        assert_eq!(in_order, lowered);
        in_order
    }

    /// A row-major matrix behind `pointer`, from the row `first` on.
    fn view(&mut self, pointer: &str, first: &str, [rows, cols]: [usize; 2]) -> Tile {
        let whole = self.define(format!(
            "pto.make_tensor_view {pointer}, shape = [%c64, %c{cols}], strides = [%c{cols}, %c1] : !pto.tensor_view<?x?xf32>"
        ));
        let ty = format!("!pto.partition_tensor_view<{rows}x{cols}xf32>");
        let part = format!(
            "pto.partition_view {whole}, offsets = [{first}, %c0], sizes = [%c{rows}, %c{cols}] : !pto.tensor_view<?x?xf32> -> {ty}"
        );
        Tile(self.define(part), ty)
    }

    fn load(&mut self, tile: &Tile, shape: [usize; 2]) {
        let view = self.view("%in", "%c0", shape);
        self.op("tload", &[&view], tile);
    }

    fn store(&mut self, tile: &Tile, shape: [usize; 2]) {
        let view = self.view("%out", "%c0", shape);
        self.op("tstore", &[tile], &view);
    }

    fn text(&self) -> String {
        format!(
            "func.func @kernel(%in: !pto.ptr<f32>, %out: !pto.ptr<f32>) {{\n{}return\n}}",
            self.body
        )
    }

    /// The `len` elements of `%out`, which must be the same in order and when lowered.
    fn run(&self, input: &[f32], len: usize) -> Vec<f32> {
        let [in_order, lowered] = ["--in-order", "--enable-insert-sync"]
            .map(|flags| run(&self.text(), flags, input, len).unwrap());
        assert_eq!(format!("{in_order:?}"), format!("{lowered:?}"));
        in_order
    }

    /// The messages of a run in order.
    fn error(&self, input: &[f32], len: usize) -> String {
        run(&self.text(), "--in-order", input, len).unwrap_err()
    }
}

fn to_bytes<T, const N: usize>(
    values: impl IntoIterator<Item = T>,
    bytes: fn(T) -> [u8; N],
) -> Vec<u8> {
    values.into_iter().flat_map(bytes).collect()
}

fn from_bytes<T, const N: usize>(bytes: &[u8], value: fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(value).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    npy(
        "<f4",
        "False",
        &format!("{},", values.len()),
        &to_bytes(values.iter().copied(), f32::to_le_bytes),
    )
}

/// What is behind the second pointer, which starts as `len` zeros; or the messages, without their places.
fn run(text: &str, flags: &str, input: &[f32], len: usize) -> Result<Vec<f32>, String> {
    let folder = Folder::with(&[("in", floats(input)), ("out", floats(&vec![0.0; len]))]);
    let run = folder.capture(text, &format!("{flags} --input @in @out --output arg1=@result"));
    if run.stderr.is_empty() {
        let file = folder.read("result").unwrap();
        return Ok(from_bytes(&file[file.len() - 4 * len..], f32::from_le_bytes));
    }
    assert_eq!(run.succeeded, folder.read("result").is_some());
    let messages = run.stderr.lines().filter(|line| line.starts_with("<stdin>"));
    Err(Vec::from_iter(messages.map(|line| line.split_once(": ").unwrap().1)).join("\n"))
}

/// 0, 1, 2 and so on.
fn counting(len: usize) -> Vec<f32> {
    (0..len).map(|index| index as f32).collect()
}

const MAT: &str = "blayout=col_major, slayout=row_major";
const LEFT: &str = "slayout=row_major";
const RIGHT: &str = "slayout=col_major";
const ACC: &str = "blayout=col_major, slayout=row_major, fractal=1024";

/// A kernel, and its accumulator with twice the product of the first `m` by `k` and `k` by `n` inputs.
fn product([m, k, n]: [usize; 3], stored_rows: usize) -> (Kernel, Tile) {
    let (mut kernel, height) = (Kernel::new(), m.next_multiple_of(16));
    let mut factor = |space: &str, layout: &str, height: usize, [rows, cols]: [usize; 2]| {
        let valid = format!("valid_row = %c{rows} valid_col = %c{cols}");
        let [staged, factor] = [("mat", MAT), (space, layout)].map(|(space, layout)| {
            kernel.tile_with(&valid, &format!("{space}, {height}x{cols}xf32, valid=?x?, {layout}"))
        });
        kernel.load(&staged, [rows, cols]);
        kernel.op("tmov", &[&staged], &factor);
        factor
    };
    let (lhs, rhs) = (factor("left", LEFT, height, [m, k]), factor("right", RIGHT, k, [k, n]));
    let acc = kernel.tile_with(
        &format!("valid_row = %c{m} valid_col = %c{n}"),
        &format!("acc, {height}x{n}xf32, valid=?x?, {ACC}"),
    );
    kernel.op("tmatmul", &[&lhs, &rhs], &acc);
    kernel.op("tmatmul.acc", &[&acc, &lhs, &rhs], &acc);
    kernel.line(format!("pto.set_validshape {}, %c{stored_rows}, %c{n} : {}", acc.0, acc.1));
    (kernel, acc)
}
