//! A step that runs a program, on what a producer has just computed or on stored tensors alone.

use smallvec::SmallVec;
use tilir_numeric::Vectors;

use super::program::{Instruction, Operation};
use super::{Area, Areas, BufferId, Kernel, Lanes, Program, Register, Scratch, Task};
use crate::element::Element;
use crate::error::Result;
use crate::view::Reader;

/// The most lanes of a register. A dozen registers stay in the first cache, and starting a loop costs little.
const BLOCK: usize = 512;
/// The bytes from one register to the next. They are no multiple of a page, whose addresses would share cache sets.
const REGISTER_PITCH: usize = 8 * BLOCK + 192;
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
    pub stores: SmallVec<[(Register, BufferId); 1]>,
}

impl Draft {
    /// About how many cycles the program takes.
    pub fn work(&self) -> usize {
        self.count / 16 * self.work_per_vector()
    }

    fn work_per_vector(&self) -> usize {
        (self.program.instructions.len() + self.stores.len()) * INSTRUCTION_WORK
    }

    /// Rows as long as the longest operand that repeats, so that it is loaded once.
    fn own_areas(&self) -> Areas {
        let periods = self.program.instructions.iter().filter_map(|it| match &it.operation {
            Operation::Load(_, view) => Some(view.period()).filter(|&period| period <= BLOCK),
            _ => None,
        });
        let row_length = periods.max().unwrap_or(1);
        Areas::contiguous(self.count / row_length, row_length, self.work_per_vector())
    }

    pub fn finish(self) -> (Fused, Areas) {
        let areas = self.producer.as_ref().map_or_else(|| self.own_areas(), |(_, areas)| *areas);
        let Self { producer, program: Program { instructions }, stores, .. } = self;
        let repeats = |instruction: &Instruction| match &instruction.operation {
            Operation::Load(_, view) => areas.row_length.is_multiple_of(view.period()),
            _ => false,
        };
        let mut last_uses: SmallVec<[usize; 8]> = (0..instructions.len()).collect();
        for (index, instruction) in instructions.iter().enumerate() {
            operands(instruction).iter().for_each(|operand| last_uses[operand.id] = index);
        }
        stores.iter().for_each(|(value, _)| last_uses[value.id] = usize::MAX);

        let (mut slots, mut free, mut slot_count) =
            (SmallVec::<[Slot; 8]>::new(), SmallVec::<[usize; 8]>::new(), 0);
        for (index, instruction) in instructions.iter().enumerate() {
            let repeats = repeats(instruction);
            let register = (!repeats).then(|| free.pop()).flatten().unwrap_or(slot_count);
            slot_count = slot_count.max(register + 1);
            let lanes = Lanes::of(instruction.element);
            slots.push(Slot { start: register * REGISTER_PITCH, lanes, repeats });
            for &Register { id, .. } in operands(instruction) {
                if last_uses[id] == index && !slots[id].repeats {
                    last_uses[id] = usize::MAX;
                    free.push(slots[id].start / REGISTER_PITCH);
                }
            }
        }
        let (producer, row_length) = (producer.map(|(it, _)| it), areas.row_length);
        (Fused { producer, instructions, slots, slot_count, stores, row_length }, areas)
    }
}

fn operands(instruction: &Instruction) -> &[Register] {
    match &instruction.operation {
        Operation::Produced | Operation::Load(..) => &[],
        Operation::Convert(operand, _) => std::slice::from_ref(operand),
        Operation::Apply(operands, _) => operands,
    }
}

/// Where the result of an instruction is.
#[derive(Clone, Copy)]
struct Slot {
    start: usize,
    lanes: Lanes,
    /// Whether it loads the same elements in every row, so that they can stay for the next block.
    repeats: bool,
}

pub(super) struct Fused {
    producer: Option<Box<dyn Producer>>,
    instructions: Vec<Instruction>,
    slots: SmallVec<[Slot; 8]>,
    slot_count: usize,
    stores: SmallVec<[(Register, BufferId); 1]>,
    row_length: usize,
}

impl Kernel for Fused {
    fn run(&self, task: &mut Task<'_>, scratch: &mut Scratch) -> Result<()> {
        let pitch = self.producer.as_ref().map_or(Ok(0), |it| it.produce(task, scratch))?;
        let registers = scratch.registers.sized(self.slot_count * REGISTER_PITCH);
        let (gathered, area) = (scratch.gathered.sized(8 * BLOCK), task.area());
        let produced_width = self.instructions[0].element.width();
        let most_columns = match area.columns {
            columns @ ..=BLOCK => columns,
            columns => columns.div_ceil(columns.div_ceil(BLOCK)).next_multiple_of(64),
        };
        let most_rows = BLOCK / most_columns;
        for left in (0..area.columns).step_by(most_columns) {
            for top in (0..area.rows).step_by(most_rows) {
                let block = Area {
                    row: area.row + top,
                    rows: most_rows.min(area.rows - top),
                    column: area.column + left,
                    columns: most_columns.min(area.columns - left),
                };
                let is_loaded = scratch.loaded.is_some_and(|[column, columns, rows]| {
                    [column, columns] == [block.column, block.columns] && rows >= block.rows
                });
                if !is_loaded {
                    scratch.loaded = Some([block.column, block.columns, block.rows]);
                }
                let produced = scratch.produced.get(top * pitch + left * produced_width..);
                let produced = (produced.unwrap_or_default(), pitch);
                self.compute(task, block, is_loaded, produced, registers, gathered)?;
                self.store(task, block, registers, gathered);
            }
        }
        Ok(())
    }

    fn prepare(&self, vectors: Vectors) {
        self.producer.iter().for_each(|producer| producer.prepare(vectors));
    }
}

impl Fused {
    fn compute(
        &self,
        task: &Task<'_>,
        block: Area,
        is_loaded: bool,
        (produced, pitch): (&[u8], usize),
        registers: &mut [u8],
        gathered: &mut [u8],
    ) -> Result<()> {
        let (count, vectors) = (block.rows * block.columns, task.vectors());
        for (Instruction { operation, element, .. }, slot) in
            self.instructions.iter().zip(&self.slots)
        {
            if slot.repeats && is_loaded {
                continue;
            }
            let (below, rest) = registers.split_at_mut(slot.start);
            let (out, above) = rest.split_at_mut(REGISTER_PITCH);
            let out = &mut out[..count * slot.lanes.width()];
            let lanes_of = |operand: &Register| {
                let Slot { start, lanes, .. } = self.slots[operand.id];
                let bytes = match start < slot.start {
                    true => &below[start..],
                    false => &above[start - slot.start - REGISTER_PITCH..],
                };
                &bytes[..count * lanes.width()]
            };
            match operation {
                Operation::Apply([first, second, third], run) => {
                    run(vectors, [lanes_of(first), lanes_of(second), lanes_of(third)], out)?;
                }
                Operation::Convert(operand, stored) => {
                    let (from, bytes) =
                        (Lanes::of(operand.element), &mut gathered[..count * stored.width()]);
                    from.encode(*stored, lanes_of(operand), bytes);
                    slot.lanes.decode(*stored, bytes, out);
                }
                Operation::Produced => {
                    let length = block.columns * element.width();
                    if pitch == length {
                        slot.lanes.decode(*element, &produced[..block.rows * length], out);
                        continue;
                    }
                    load(*element, out, gathered, |bytes| {
                        for (out, row) in bytes.chunks_mut(length).zip(produced.chunks(pitch)) {
                            out.copy_from_slice(&row[..length]);
                        }
                    });
                }
                Operation::Load(place, view) => {
                    let (source, width) = (task.read(place), element.width());
                    let position = block.row * self.row_length + block.column;
                    if view.is_contiguous() && self.is_contiguous(block) {
                        let bytes = &source[position * width..][..count * width];
                        slot.lanes.decode(*element, bytes, out);
                        continue;
                    }
                    let (reader, size) =
                        (Reader { view, source, width }, [block.rows, block.columns]);
                    load(*element, out, gathered, |bytes| {
                        reader.copy_rows(position, size, self.row_length, bytes, size[1] * width);
                    });
                }
            }
        }
        Ok(())
    }

    fn is_contiguous(&self, block: Area) -> bool {
        block.rows == 1 || block.columns == self.row_length
    }

    fn store(&self, task: &mut Task<'_>, block: Area, registers: &[u8], gathered: &mut [u8]) {
        let count = block.rows * block.columns;
        for &(Register { id, element }, buffer) in &self.stores {
            let (Slot { start, lanes, .. }, width) = (self.slots[id], element.width());
            let values = &registers[start..][..count * lanes.width()];
            let keeps_bits = self.instructions[id].keeps_nans && element == lanes.element();
            let encode = |out: &mut [u8]| match keeps_bits {
                true => out.copy_from_slice(values),
                false => lanes.encode(element, values, out),
            };
            if self.is_contiguous(block) {
                encode(task.write(buffer, block, width));
                continue;
            }
            encode(&mut gathered[..count * width]);
            let rows = block.row..block.row + block.rows;
            for (row, bytes) in rows.zip(gathered.chunks(block.columns * width)) {
                task.write(buffer, Area { row, rows: 1, ..block }, width).copy_from_slice(bytes);
            }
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
