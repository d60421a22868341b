//! The cycle model: how long a step keeps its pipe busy.
//!
//! It is an estimate. The rates are those that pto-isa's cost model gives for a3, and a5 borrows
//! them. It knows nothing of caches, of strides, or of cores that compete for global memory.

use smallvec::SmallVec;
use tilir_ir::{Op, OpDef, TypeId, Value};

use super::{Model, Step};
use crate::ops::*;
use crate::{
    Access, AddressSpace, BLayout, CompactMode, Pipe, SLayout, TileType, element_bytes, space_of,
};

/// The clock that the cycles are of.
pub const CYCLES_PER_SECOND: f64 = 1.85e9;

/// The bytes that a vector instruction handles in one repeat.
const REPEAT_BYTES: u64 = 256;

/// The timing of a vector instruction.
#[derive(Clone, Copy)]
struct Instruction {
    startup: u64,
    per_repeat: u64,
    /// What a barrier within the op then waits for the last result.
    drain: u64,
}

const fn timing(startup: u64, per_repeat: u64, drain: u64) -> Instruction {
    Instruction { startup, per_repeat, drain }
}

const ABS: Instruction = timing(13, 1, 16);
/// Also differences, maxima and minima.
const ADD: Instruction = timing(10, 2, 14);
const ADD_SCALAR: Instruction = timing(13, 1, 18);
const BITWISE: Instruction = timing(8, 2, 12);
const CONVERT: Instruction = timing(14, 2, 18);
const DIVIDE: Instruction = timing(11, 4, 19);
const EXP: Instruction = timing(13, 2, 18);
const FILL: Instruction = timing(11, 1, 13);
const GATHER: Instruction = timing(24, 2, 0);
const LOG: Instruction = timing(13, 2, 20);
const MAX_SCALAR: Instruction = timing(10, 1, 13);
const MERGE: Instruction = timing(20, 20, 0);
const MIN_SCALAR: Instruction = timing(14, 1, 16);
const MULTIPLY: Instruction = timing(10, 2, 15);
const MULTIPLY_SCALAR: Instruction = timing(11, 1, 15);
const RSQRT: Instruction = timing(10, 1, 14);
const SELECT: Instruction = timing(13, 2, 14);
/// Repeats each element of a column over a block.
const SPREAD: Instruction = timing(0, 0, 18);
const SQRT: Instruction = timing(14, 2, 25);
const SUM_LANES: Instruction = timing(14, 7, 32);
/// Any instruction that has not been measured.
const OTHER: Instruction = timing(6, 2, 0);

/// How the library builds a vector op from instructions.
#[derive(Clone, Copy)]
enum Recipe {
    /// Each instruction goes over the whole result, with barriers between.
    Whole(&'static [Instruction]),
    /// The same, for one row after another.
    RowByRow(&'static [Instruction]),
    /// The first folds each row of the source into one repeat, and the second reduces that.
    ReduceRows(Instruction, Instruction),
    /// It folds one row of the source after another into the result.
    ReduceColumns(Instruction),
    /// One instruction, or one for each row from `i32` to `f16`, between two changes of the saturation mode.
    Convert,
    /// Bytes are only moved.
    Copy,
}

use Recipe::{ReduceColumns, ReduceRows, RowByRow, Whole};

/// A vector op that is not listed counts as one [`OTHER`] instruction.
static RECIPES: &[(&[&OpDef], Recipe)] = &[
    (&[&TADD, &TSUB, &TMAX, &TMIN, &TPARTADD, &TPARTMAX, &TPARTMIN], Whole(&[ADD])),
    (&[&TCOLEXPANDADD, &TCOLEXPANDSUB, &TCOLEXPANDMAX, &TCOLEXPANDMIN], Whole(&[ADD])),
    (&[&TMUL, &TPARTMUL, &TCOLEXPANDMUL], Whole(&[MULTIPLY])),
    (&[&TDIV, &TCOLEXPANDDIV], Whole(&[DIVIDE])),
    (&[&TADDS, &TSUBS], Whole(&[ADD_SCALAR])),
    (&[&TMULS, &TNEG, &TLRELU], Whole(&[MULTIPLY_SCALAR])),
    (&[&TDIVS, &TRECIP], Whole(&[FILL, DIVIDE])),
    (&[&TMAXS, &TRELU], Whole(&[MAX_SCALAR])),
    (&[&TMINS], Whole(&[MIN_SCALAR])),
    (&[&TABS], Whole(&[ABS])),
    (&[&TEXP], Whole(&[EXP])),
    (&[&TLOG], Whole(&[LOG])),
    (&[&TSQRT], Whole(&[SQRT])),
    (&[&TRSQRT], Whole(&[RSQRT])),
    (&[&TCVT], Recipe::Convert),
    (&[&TEXPANDS, &TFILLPAD, &TROWEXPAND], Whole(&[FILL])),
    (&[&TADDC, &TSUBC], Whole(&[ADD, ADD])),
    (&[&TADDSC, &TSUBSC], Whole(&[ADD_SCALAR, ADD])),
    (&[&TADDRELU], Whole(&[ADD, MAX_SCALAR])),
    (&[&TAND, &TOR, &TNOT], Whole(&[BITWISE])),
    (&[&TANDS, &TORS], Whole(&[FILL, BITWISE])),
    (&[&TXOR], Whole(&[BITWISE; 4])),
    (&[&TXORS], Whole(&[FILL, BITWISE, FILL, BITWISE, BITWISE, BITWISE])),
    (&[&TPOW], Whole(&[ABS, LOG, MULTIPLY, EXP])),
    (&[&TPOWS], Whole(&[ABS, LOG, MULTIPLY_SCALAR, EXP])),
    (&[&TPRELU], Whole(&[MULTIPLY, OTHER, SELECT])),
    (&[&TSELS], Whole(&[SELECT])),
    (&[&TMRGSORT], Whole(&[MERGE])),
    (&[&TQUANT], Whole(&[SPREAD, MULTIPLY, CONVERT, CONVERT, CONVERT])),
    (&[&TCOLEXPANDEXPDIF], Whole(&[ADD, EXP])),
    (&[&TROWEXPANDADD, &TROWEXPANDSUB, &TROWEXPANDMAX, &TROWEXPANDMIN], Whole(&[SPREAD, ADD])),
    (&[&TROWEXPANDMUL], Whole(&[SPREAD, MULTIPLY])),
    (&[&TROWEXPANDDIV], Whole(&[SPREAD, DIVIDE])),
    (&[&TROWEXPANDEXPDIF], Whole(&[SPREAD, ADD, EXP])),
    (&[&TSEL], RowByRow(&[FILL, SELECT])),
    (&[&TTRI], RowByRow(&[FILL, FILL])),
    (&[&TGATHER], RowByRow(&[MULTIPLY_SCALAR, GATHER])),
    (&[&TDEQUANT], RowByRow(&[CONVERT, ADD_SCALAR, MULTIPLY_SCALAR])),
    (&[&TFMOD, &TFMODS], RowByRow(&[DIVIDE, CONVERT, MULTIPLY, ADD])),
    (&[&TREM, &TREMS], RowByRow(&[DIVIDE, CONVERT, MULTIPLY, ADD, MULTIPLY, OTHER, ADD, SELECT])),
    (&[&TROWSUM], ReduceRows(ADD, SUM_LANES)),
    (&[&TROWMAX, &TROWMIN, &TROWARGMAX, &TROWARGMIN], ReduceRows(ADD, OTHER)),
    (&[&TROWPROD], ReduceRows(MULTIPLY, SUM_LANES)),
    (&[&TCOLSUM, &TCOLMAX, &TCOLMIN, &TCOLARGMAX, &TCOLARGMIN], ReduceColumns(ADD)),
    (&[&TCOLPROD], ReduceColumns(MULTIPLY)),
    (&[&TMOV, &TEXTRACT, &TINSERT, &TCONCAT, &TCOLEXPAND], Recipe::Copy),
];

/// The part of a tile that an op goes over.
#[derive(Clone, Copy)]
struct Extent {
    space: AddressSpace,
    access: Access,
    /// The rows; or the columns, for a tile without boxes that is stored by columns.
    lines: u64,
    line_len: u64,
    element: TypeId,
    element_bytes: u64,
    /// Whether each line starts where the last ends.
    is_dense: bool,
}

impl Extent {
    fn of(value: Value<'_>, access: Access, valid: Option<[usize; 2]>) -> Option<Self> {
        let (ty, ctx) = (value.ty().downcast::<TileType>()?, value.ty().ctx());
        let declared = |axis: usize| u64::try_from(ty.valid()[axis]).ok();
        let mut shape = [0, 1].map(|axis| {
            let known = valid.map(|valid| valid[axis] as u64).or(declared(axis));
            known.unwrap_or(ty.shape()[axis] as u64)
        });
        let is_factor = matches!(ty.space, AddressSpace::Left | AddressSpace::Right);
        if is_factor && access.writes() && ty.config.compact != CompactMode::Normal {
            shape = ty.shape().map(|len| len as u64);
        }
        let is_by_columns =
            ty.config.slayout == SLayout::NoneBox && ty.config.blayout == BLayout::ColMajor;
        let along = usize::from(!is_by_columns);
        Some(Self {
            space: ty.space,
            access,
            lines: shape[1 - along],
            line_len: shape[along],
            element: ty.element,
            element_bytes: element_bytes(ctx.ty(ty.element)).unwrap_or(1) as u64,
            is_dense: shape[along] == ty.shape()[along] as u64,
        })
    }

    fn elements(&self) -> u64 {
        self.lines.saturating_mul(self.line_len)
    }

    fn repeats_per_line(&self) -> u64 {
        (self.line_len * self.element_bytes).div_ceil(REPEAT_BYTES)
    }
}

impl<'a> Model<'a> {
    /// The estimated cycles of the step at an index of [`steps`](Self::steps). Only work takes any.
    ///
    /// `valid_shape` gives the valid rows and columns of a tile, where they are known. Any other
    /// tile has those of its type, and a dynamic size counts as the whole.
    pub fn cycles(
        &self,
        step: usize,
        valid_shape: impl Fn(Value<'a>) -> Option<[usize; 2]>,
    ) -> u64 {
        let Step::Work(pipe) = self.steps[step] else { return 0 };
        let tiles = self.accesses.iter().filter(|it| it.access != Access::Scratch);
        let tiles =
            tiles.filter_map(|it| Extent::of(it.value()?, it.access, valid_shape(it.value()?)));
        let tiles: SmallVec<[Extent; 4]> = tiles.collect();
        let whole_op = match pipe {
            Pipe::S => self.scalar_cycles(&tiles),
            Pipe::V => vector_cycles(self.op, &tiles),
            Pipe::M => product_cycles(&tiles),
            _ => {
                let space = |wanted: fn(Access) -> bool| {
                    let accesses = self.accesses_of(step).filter(|&(_, access)| wanted(access));
                    let mut spaces = accesses.filter_map(|(it, _)| space_of(it.value()?));
                    spaces.next().unwrap_or(AddressSpace::Gm)
                };
                move_cycles(space(|it| it == Access::Read), space(Access::writes), &tiles)
            }
        };
        let steps_on_pipe = self.steps.iter().filter(|&&it| it == Step::Work(pipe)).count();
        (whole_op / steps_on_pipe as u64).max(1)
    }

    /// The scalar unit takes a cycle for each element that it computes, or for each row that it prepares for another
    /// pipe.
    fn scalar_cycles(&self, tiles: &[Extent]) -> u64 {
        let result = tiles.iter().find(|tile| tile.access.writes());
        let Some(result) = result.filter(|_| !self.op.is(&TSETVAL)) else { return 1 };
        let is_helping =
            self.steps.iter().any(|it| matches!(it, Step::Work(pipe) if *pipe != Pipe::S));
        if is_helping { result.lines } else { result.elements() }
    }
}

fn vector_cycles(op: Op<'_>, tiles: &[Extent]) -> u64 {
    let Some(first) = tiles.first() else { return 0 };
    let source = tiles.iter().find(|tile| tile.access.reads()).unwrap_or(first);
    let result = tiles.iter().find(|tile| tile.access.writes()).unwrap_or(first);
    // A repeat holds as many elements as fit for the widest type.
    let element_bytes = source.element_bytes.max(result.element_bytes);
    let per_line = Extent { element_bytes, ..*result }.repeats_per_line();
    // An op on one dense tile goes through it as one line. Others start a repeat for each line.
    let is_one_line = tiles.len() <= 2 && tiles.iter().all(|tile| tile.is_dense);
    let (lines, line_len) = match is_one_line && !op.is(&TCVT) {
        true => (1, result.elements()),
        false => (result.lines, result.line_len),
    };
    let repeats = lines * (line_len * element_bytes).div_ceil(REPEAT_BYTES);
    // A repeat that is not full needs the mask of lanes to be set, and restored.
    let masking = 2 * u64::from(!(line_len * element_bytes).is_multiple_of(REPEAT_BYTES));

    let busy = |it: Instruction, repeats: u64| it.startup + it.per_repeat.saturating_mul(repeats);
    let drained = |it: Instruction, repeats| busy(it, repeats) + it.drain + 1;
    let in_turn = |instructions: &[Instruction], repeats| {
        let (&last, earlier) = instructions.split_last().expect("a recipe has instructions");
        earlier.iter().map(|&it| drained(it, repeats)).sum::<u64>() + busy(last, repeats)
    };
    let row_by_row = |instructions: &[Instruction]| {
        let row: u64 = instructions.iter().map(|&it| drained(it, per_line)).sum();
        result.lines.saturating_sub(1) * row + in_turn(instructions, per_line)
    };
    let recipe = RECIPES.iter().find(|(ops, _)| ops.iter().any(|def| op.is(def)));
    match recipe.map_or(Whole(&[OTHER]), |&(_, recipe)| recipe) {
        _ if divides_in_place(op, result) => masking + busy(MULTIPLY_SCALAR, repeats),
        Whole(instructions) => masking + in_turn(instructions, repeats),
        RowByRow(instructions) => masking + row_by_row(instructions),
        Recipe::Convert if (source.element, result.element) == (TypeId::I32, TypeId::F16) => {
            2 + masking + row_by_row(&[CONVERT])
        }
        Recipe::Convert => 2 + masking + busy(CONVERT, repeats),
        ReduceRows(fold, reduce) => {
            let folds = source.repeats_per_line().saturating_sub(1);
            folds * drained(fold, source.lines) + drained(reduce, source.lines)
        }
        ReduceColumns(fold) => {
            source.lines.saturating_sub(1) * drained(fold, source.repeats_per_line())
        }
        Recipe::Copy => {
            // Only `tinsert` leaves most of its result as it is.
            let copied = if op.is(&TINSERT) { source } else { result };
            move_cycles(source.space, result.space, &[*copied])
        }
    }
}

/// Whether the op divides floats by a scalar where they are, for which the library multiplies by its inverse.
fn divides_in_place(op: Op<'_>, result: &Extent) -> bool {
    op.is(&TDIVS)
        && [TypeId::F32, TypeId::F16].contains(&result.element)
        && op.operands().skip(1).any(|operand| operand == op.operand(0))
}

/// The cube unit multiplies a box of 16 rows of 32 bytes by another in a cycle, or in two for `f32`.
fn product_cycles(tiles: &[Extent]) -> u64 {
    const STARTUP: u64 = 6;
    let factor = |space| tiles.iter().find(|tile| tile.space == space);
    let (Some(left), Some(right)) = (factor(AddressSpace::Left), factor(AddressSpace::Right))
    else {
        return STARTUP;
    };
    let depth = (left.line_len * left.element_bytes).div_ceil(32);
    let boxes = left.lines.div_ceil(16) * depth * right.line_len.div_ceil(16);
    STARTUP + boxes * if left.element_bytes == 4 { 2 } else { 1 }
}

/// A move goes over the smaller of its source and its result, at the rate of the path between them.
fn move_cycles(from: AddressSpace, to: AddressSpace, tiles: &[Extent]) -> u64 {
    use AddressSpace::{Acc, Gm, Left, Mat, Right, Vec};
    let gibibytes_per_second = match (from, to) {
        (Gm, Vec) => 100.9,
        (Gm, Mat) => 135.0,
        (Vec, Gm | Mat) => 188.46,
        (Vec, Vec) => 1024.0,
        (Acc, Gm) => 70.0,
        (Acc, _) => 128.0,
        (_, Left) => 441.0,
        (_, Right) => 220.5,
        _ => 32.0,
    };
    let ends = tiles.iter().filter(|tile| tile.space == from || tile.space == to);
    // A factor is filled whole, whatever is valid in its source.
    let ends = ends.filter(|tile| !matches!(to, Left | Right) || tile.space == to);
    let Some(moved) = ends.min_by_key(|tile| tile.elements()) else { return 0 };
    // The rates out of the accumulator are for elements of two bytes, and hold for all.
    let element_bytes = if from == Acc { 2 } else { moved.element_bytes };
    let bytes_per_cycle = gibibytes_per_second * f64::from(1 << 30) / CYCLES_PER_SECOND;
    (moved.elements() as f64 * element_bytes as f64 / bytes_per_cycle) as u64
}
