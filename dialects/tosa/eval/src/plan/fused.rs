//! A step that runs a program, on what a producer has just computed or on stored tensors alone.

use smallvec::SmallVec;
use tilir_numeric::Vectors;

use super::chain::{Chain, LEAST_COLUMNS, LEAST_ROWS, Link, Operand, Rows};
use super::program::{Instruction, Operation};
use super::schedule::{REGISTER_BYTES, REGISTER_PITCH, Schedule, Stage, Store};
use super::scratch::Loaded;
use super::{Area, Areas, Kernel, Lanes, Program, Register, Scratch, Task};
use crate::element::Element;
use crate::error::Result;
use crate::view::Reader;

/// The longest row that a step without a producer makes up for itself.
const LONGEST_ROW: usize = 256;
/// About how many cycles an instruction takes for 16 elements.
const INSTRUCTION_WORK: usize = 3;

/// Computes an area of a product, a pool or a reduction.
pub(crate) trait Producer: Send + Sync {
    /// Writes the task's area to [`Scratch::produced`], and returns the bytes from one of its rows to the next.
    fn produce(&self, task: &Task<'_>, scratch: &mut Scratch) -> Result<usize>;

    /// See [`Kernel::prepare`].
    fn prepare(&self, _vectors: Vectors) {}
}

/// A step while ops may still join it.
pub(super) struct Draft {
    pub producer: Option<(Box<dyn Producer>, Areas)>,
    pub program: Program,
    /// The number of elements.
    pub count: usize,
    pub stores: SmallVec<[Store; 1]>,
}

impl Draft {
    /// About how many cycles the program takes.
    pub fn work(&self) -> usize {
        self.count / 16 * self.work_per_vector()
    }

    fn work_per_vector(&self) -> usize {
        (self.program.instructions.len() + self.stores.len()) * INSTRUCTION_WORK
    }

    /// Rows in which every operand is evenly spaced, unless those are short. Then they are as long as the longest
    /// operand that repeats, so that it is loaded once.
    fn own_areas(&self) -> Areas {
        let views = self.program.instructions.iter().filter_map(|it| match &it.operation {
            Operation::Load(_, view) => Some(view),
            _ => None,
        });
        let row_length = match views.clone().map(|view| view.axes()[0].extent).min() {
            Some(even) if even == self.count => LONGEST_ROW.min(1 << even.trailing_zeros()),
            Some(even @ LEAST_COLUMNS..) => even,
            _ => views.map(|view| view.period()).filter(|&it| it <= LONGEST_ROW).max().unwrap_or(1),
        };
        Areas::contiguous(self.count / row_length, row_length, self.work_per_vector())
    }

    pub fn finish(self) -> (Fused, Areas) {
        let areas = self.producer.as_ref().map_or_else(|| self.own_areas(), |(_, areas)| *areas);
        let Self { producer, program: Program { instructions }, stores, .. } = self;
        let schedule = Schedule::new(&instructions, &stores, areas.row_length);
        let widest = instructions.iter().map(|it| Lanes::of(it.element).width()).max();
        let fused = Fused {
            producer: producer.map(|(it, _)| it),
            has_chains: schedule.stages.iter().any(|stage| matches!(stage, Stage::Chain(..))),
            most_lanes: REGISTER_BYTES / widest.expect("a step computes something"),
            instructions,
            schedule,
            row_length: areas.row_length,
        };
        (fused, areas)
    }
}

pub(super) struct Fused {
    producer: Option<Box<dyn Producer>>,
    instructions: Vec<Instruction>,
    schedule: Schedule,
    has_chains: bool,
    /// The most elements of a block.
    most_lanes: usize,
    row_length: usize,
}

impl Kernel for Fused {
    fn run(&self, task: &mut Task<'_>, scratch: &mut Scratch) -> Result<()> {
        let area = task.area();
        self.prefetch(
            task,
            Area { rows: area.rows.min(2 * self.most_lanes / area.columns), ..area },
        );
        let pitch = self.producer.as_ref().map_or(Ok(0), |it| it.produce(task, scratch))?;
        let produced = (&scratch.produced[..], pitch);
        let is_tiled = self.has_chains && area.rows >= LEAST_ROWS && area.columns >= LEAST_COLUMNS;
        let mut in_place = SmallVec::<[_; 24]>::from_elem(None, self.instructions.len());
        if is_tiled {
            for (id, rows) in in_place.iter_mut().enumerate() {
                *rows = self.in_place(id, task, produced);
            }
        }
        let mut pass = Pass {
            step: self,
            in_place: &in_place,
            is_tiled,
            produced,
            // The one that no value has is for a chain's result on its way to a buffer.
            registers: scratch.registers.sized(self.schedule.size + REGISTER_PITCH),
            gathered: scratch.gathered.sized(2 * REGISTER_BYTES),
        };
        let least = if is_tiled { [LEAST_ROWS, LEAST_COLUMNS] } else { [1, 1] };
        let most_columns = match (area.columns, self.most_lanes / least[0]) {
            (columns, most) if columns <= most => columns,
            (columns, most) => columns.div_ceil(columns.div_ceil(most)).next_multiple_of(64),
        };
        let most_rows = self.most_lanes / most_columns / least[0] * least[0];
        // The tiles of narrow blocks have 8 or 12 rows.
        let most_rows = if most_rows >= 48 { most_rows / 24 * 24 } else { most_rows };
        // A block that would be too small overlaps the one before it.
        for left in (0..area.columns).step_by(most_columns) {
            let left = left.min(area.columns - least[1]);
            if (scratch.loaded.column, scratch.loaded.is_tiled) != (area.column + left, is_tiled) {
                scratch.loaded = Loaded { column: area.column + left, is_tiled, rows: 0 };
            }
            for top in (0..area.rows).step_by(most_rows) {
                let top = top.min(area.rows - least[0]);
                let block = Area {
                    row: area.row + top,
                    rows: most_rows.min(area.rows - top),
                    column: area.column + left,
                    columns: most_columns.min(area.columns - left),
                };
                let rows = (area.rows - top).saturating_sub(2 * most_rows).min(most_rows);
                self.prefetch(task, Area { row: block.row + 2 * most_rows, rows, ..block });
                pass.run(task, &block, scratch.loaded.rows >= block.rows)?;
                scratch.loaded.rows = block.rows.max(scratch.loaded.rows);
            }
        }
        Ok(())
    }

    fn prepare(&self, vectors: Vectors) {
        self.producer.iter().for_each(|producer| producer.prepare(vectors));
    }
}

impl Fused {
    /// Asks for the memory that chains will write, which another core may hold.
    #[inline(always)]
    fn prefetch(&self, task: &mut Task<'_>, part: Area) {
        for stage in &self.schedule.stages {
            if let (Stage::Chain(_, Some((value, buffer))), 1..) = (stage, part.rows) {
                task.write_rows(*buffer, part, value.element.width()).prefetch();
            }
        }
    }

    /// Where chains can read the task's area of a value without a register.
    #[inline(always)]
    fn in_place<'p, 't: 'p>(
        &'p self,
        id: usize,
        task: &Task<'t>,
        (produced, pitch): (&'p [u8], usize),
    ) -> Option<Rows<'p>> {
        let (Instruction { operation, element, .. }, area) = (&self.instructions[id], task.area());
        match operation {
            _ if *element != Element::F32 || self.schedule.slots[id].needs_register => None,
            Operation::Produced => Some(Rows { bytes: produced, pitch, is_splat: false }),
            Operation::Load(place, view) => {
                // What repeats in every row is found sooner in the first.
                let (row, rows) =
                    if self.schedule.slots[id].repeats { (0, 1) } else { (area.row, area.rows) };
                let position = row * self.row_length + area.column;
                let (most, stride) = view.even_rows(position, area.columns, self.row_length)?;
                let stride = if rows == 1 { 0 } else { usize::try_from(stride).ok()? };
                (most >= rows && matches!(view.axes()[0].stride, 0 | 1)).then(|| Rows {
                    bytes: &task.read(place)[view.offset(position) * element.width()..],
                    pitch: stride * element.width(),
                    is_splat: view.axes()[0].stride == 0,
                })
            }
            _ => None,
        }
    }
}

/// One task's run of a program.
struct Pass<'p> {
    step: &'p Fused,
    in_place: &'p [Option<Rows<'p>>],
    /// Whether blocks are large enough for chains. Otherwise those see the registers as rows of their own.
    is_tiled: bool,
    /// The producer's result and its pitch.
    produced: (&'p [u8], usize),
    registers: &'p mut [u8],
    gathered: &'p mut [u8],
}

impl Pass<'_> {
    /// `is_loaded` says that the registers still hold what repeats in every row.
    fn run(&mut self, task: &mut Task<'_>, block: &Area, is_loaded: bool) -> Result<()> {
        let Schedule { stages, slots, .. } = &self.step.schedule;
        for stage in stages {
            match stage {
                Stage::Single(id) if self.in_place[*id].is_some() => {}
                Stage::Single(id) if slots[*id].repeats && is_loaded => {}
                Stage::Single(id) => self.compute(task, block, *id)?,
                Stage::Chain(links, store) => self.chain(task, block, links, *store),
                Stage::Store(store) => self.store(task, block, *store, slots[store.0.id].start),
            }
        }
        Ok(())
    }

    fn chain(
        &mut self,
        task: &mut Task<'_>,
        block: &Area,
        links: &[Link<Operand>],
        store: Option<Store>,
    ) {
        let (area, vectors, in_place) = (task.area(), task.vectors(), self.in_place);
        let corner = [block.row - area.row, block.column - area.column];
        let (registers, spare) = (&mut *self.registers, bytemuck::cast_slice_mut(self.gathered));
        if self.is_tiled {
            let out = store.map(|(Register { id, element }, buffer)| {
                (
                    task.write_rows(buffer, *block, element.width()),
                    self.step.instructions[id].keeps_nans,
                )
            });
            let size = [block.rows, block.columns];
            return Chain { vectors, links, corner, size, in_place, registers, spare, out }.run();
        }
        let columns =
            (block.rows * block.columns).div_ceil(LEAST_ROWS).next_multiple_of(LEAST_COLUMNS);
        let (mut links, start) = (SmallVec::<[_; 16]>::from_slice(links), self.step.schedule.size);
        links.extend(store.map(|(Register { id, .. }, _)| Link::Keep(Operand { id, start })));
        let (links, size) = (&links, [LEAST_ROWS, columns]);
        Chain { vectors, links, corner, size, in_place, registers, spare, out: None }.run();
        if let Some(store) = store {
            self.store(task, block, store, start);
        }
    }

    fn compute(&mut self, task: &Task<'_>, block: &Area, id: usize) -> Result<()> {
        let Fused { instructions, schedule, row_length, .. } = self.step;
        let (Instruction { operation, element, .. }, own) =
            (&instructions[id], schedule.slots[id].start);
        let (count, lanes, width) =
            (block.rows * block.columns, Lanes::of(*element), element.width());
        let (below, rest) = self.registers.split_at_mut(own);
        let (out, above) = rest.split_at_mut(REGISTER_PITCH);
        let out = &mut out[..count * lanes.width()];
        let lanes_of = |operand: &Register| {
            let bytes = match schedule.slots[operand.id].start {
                start if start < own => &below[start..],
                start => &above[start - own - REGISTER_PITCH..],
            };
            &bytes[..count * Lanes::of(operand.element).width()]
        };
        match operation {
            Operation::Apply([first, second, third], run) => {
                run(task.vectors(), [lanes_of(first), lanes_of(second), lanes_of(third)], out)?;
            }
            Operation::Convert(operand, stored) => {
                let bytes = &mut self.gathered[..count * stored.width()];
                Lanes::of(operand.element).encode(*stored, lanes_of(operand), bytes);
                lanes.decode(*stored, bytes, out);
            }
            Operation::Produced => {
                let ((produced, pitch), area) = (self.produced, task.area());
                let start = (block.row - area.row) * pitch + (block.column - area.column) * width;
                let (produced, length) = (&produced[start..], block.columns * width);
                if pitch == length {
                    lanes.decode(*element, &produced[..count * width], out);
                    return Ok(());
                }
                load(*element, out, self.gathered, |bytes| {
                    for (out, row) in bytes.chunks_mut(length).zip(produced.chunks(pitch)) {
                        out.copy_from_slice(&row[..length]);
                    }
                });
            }
            Operation::Load(place, view) => {
                let (source, position) = (task.read(place), block.row * row_length + block.column);
                if view.is_contiguous() && block.is_contiguous(*row_length) {
                    lanes.decode(*element, &source[position * width..][..count * width], out);
                    return Ok(());
                }
                let (reader, size) = (Reader { view, source, width }, [block.rows, block.columns]);
                load(*element, out, self.gathered, |bytes| {
                    reader.copy_rows(position, size, *row_length, bytes, size[1] * width);
                });
            }
            Operation::Link(..) => unreachable!("a link is part of a chain"),
        }
        Ok(())
    }

    /// Stores the register that begins at `start`.
    fn store(&mut self, task: &mut Task<'_>, block: &Area, (value, buffer): Store, start: usize) {
        let (count, Register { id, element }) = (block.rows * block.columns, value);
        let (lanes, width) = (Lanes::of(element), element.width());
        let values = &self.registers[start..][..count * lanes.width()];
        let keeps_bits = self.step.instructions[id].keeps_nans && element == lanes.element();
        let encode = |out: &mut [u8]| match keeps_bits {
            true => out.copy_from_slice(values),
            false => lanes.encode(element, values, out),
        };
        if block.is_contiguous(self.step.row_length) {
            return encode(task.write(buffer, *block, width));
        }
        let (bytes, mut rows) =
            (&mut self.gathered[..count * width], task.write_rows(buffer, *block, width));
        encode(bytes);
        for (row, bytes) in bytes.chunks(block.columns * width).enumerate() {
            rows.row(row).copy_from_slice(bytes);
        }
    }
}

/// Fills a register with the elements that `gather` copies.
fn load(element: Element, out: &mut [u8], gathered: &mut [u8], gather: impl FnOnce(&mut [u8])) {
    let lanes = Lanes::of(element);
    if element == lanes.element() {
        return gather(out);
    }
    let bytes = &mut gathered[..out.len() / lanes.width() * element.width()];
    gather(bytes);
    lanes.decode(element, bytes, out);
}
