//! Running a plan on a team of threads.
//!
//! Every thread walks through all steps, and starts one when the tasks of those before it are done. It takes its own
//! share of the tasks first, which keeps a part of an image in one core's cache from step to step, and then helps
//! the others. Steps take microseconds, so a thread that waits spins instead of sleeping.
//!
//! Tasks write to interleaved parts of one buffer, which references cannot express. This file has the `unsafe` for that.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{OnceLock, PoisonError};

use rayon::prelude::*;
use smallvec::SmallVec;
use tilir_numeric::Vectors;

use super::{Area, Areas, Buffer, BufferId, Evaluator, Home, Place, Plan, Scratch};
use crate::aligned::AlignedBytes;
use crate::error::{EvalError, Result};
use crate::operator::Tensors;
use crate::parallel::{keep_awake, team_for, with_threads};
use crate::tensor::{Storage, Tensor};

/// How often a waiting thread spins before it offers its core to another, which may be the one that it waits for.
const SPINS: u32 = 2_000;

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Memory that is borrowed exclusively for a run, and that its threads share.
#[derive(Clone, Copy)]
struct Shared<'m> {
    start: *mut u8,
    size: usize,
    borrow: PhantomData<&'m mut [u8]>,
}

// SAFETY: it is only reached through `Task`, which keeps the threads' accesses apart.
unsafe impl Sync for Shared<'_> {}

impl<'m> Shared<'m> {
    fn new(bytes: &'m mut [u8]) -> Self {
        Self { start: bytes.as_mut_ptr(), size: bytes.len(), borrow: PhantomData }
    }
}

/// A counter in a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

/// The state of one run. Tasks are numbered through all steps.
struct Run<'r> {
    plan: &'r Plan,
    arguments: &'r [Tensor],
    arena: Shared<'r>,
    results: &'r [Shared<'r>],
    evaluator: Evaluator<'r>,
    /// For each thread, the number from which on the tasks of its shares are free.
    next_tasks: SmallVec<[Counter; 2]>,
    done_tasks: Counter,
    has_stopped: AtomicBool,
    error: &'r OnceLock<EvalError>,
}

/// One area of one step, with the right to write it.
pub(crate) struct Task<'t> {
    run: &'t Run<'t>,
    step: usize,
    areas: &'t Areas,
    area: Area,
}

impl<'t> Task<'t> {
    pub fn area(&self) -> Area {
        self.area
    }

    pub fn vectors(&self) -> Vectors {
        self.run.plan.vectors
    }

    pub fn evaluator(&self) -> Evaluator<'t> {
        self.run.evaluator
    }

    /// The bytes of a constant, an argument or what an earlier step wrote.
    #[inline]
    pub fn read<'p>(&self, place: &'p Place) -> &'p [u8]
    where
        't: 'p,
    {
        let buffer = match place {
            Place::Constant(bytes) => return bytes,
            Place::Buffer(id) => &self.run.plan.buffers[*id],
        };
        if let Home::Argument(index) = buffer.home {
            return self.run.arguments[index].bytes();
        }
        assert!(buffer.writer < Some(self.step));
        // SAFETY: earlier steps are done, and no buffer that this step writes shares bytes with one that it reads.
        unsafe { std::slice::from_raw_parts(self.start_of(buffer, 0..buffer.size), buffer.size) }
    }

    /// A part of the task's area in a buffer of its step: whole rows, or a part of one.
    #[inline]
    pub fn write(&mut self, id: BufferId, part: Area, width: usize) -> &mut [u8] {
        assert!(part.is_contiguous(self.areas.row_length));
        let RowsMut { start, rows, length, .. } = self.write_rows(id, part, width);
        // SAFETY: the rows have no gaps between them.
        unsafe { std::slice::from_raw_parts_mut(start, rows * length) }
    }

    /// Any part of the task's area in a buffer of its step.
    #[inline(always)]
    pub(super) fn write_rows(&mut self, id: BufferId, part: Area, width: usize) -> RowsMut<'_> {
        let (buffer, pitch) = (&self.run.plan.buffers[id], self.areas.row_length * width);
        assert!(self.area.contains(part) && part.rows > 0);
        assert!(buffer.writer == Some(self.step) && buffer.size == self.areas.elements() * width);
        let (first, length) = (part.row * pitch + part.column * width, part.columns * width);
        let start = self.start_of(buffer, first..first + (part.rows - 1) * pitch + length);
        RowsMut { start, rows: part.rows, length, pitch, borrow: PhantomData }
    }

    /// All of a buffer of a step that has only this task.
    pub fn write_whole(&mut self, id: BufferId) -> &mut [u8] {
        let buffer = &self.run.plan.buffers[id];
        assert!(buffer.writer == Some(self.step) && self.areas.count() == 1);
        // SAFETY: no other task runs.
        unsafe {
            std::slice::from_raw_parts_mut(self.start_of(buffer, 0..buffer.size), buffer.size)
        }
    }

    #[inline]
    fn start_of(&self, buffer: &Buffer, bytes: Range<usize>) -> *mut u8 {
        let (memory, offset) = match buffer.home {
            Home::Arena(offset) => (self.run.arena, offset),
            Home::Result(index) => (self.run.results[index], 0),
            Home::Registers | Home::Argument(_) => unreachable!("no step stores the buffer"),
        };
        assert!(bytes.end <= buffer.size && offset + buffer.size <= memory.size);
        memory.start.wrapping_add(offset + bytes.start)
    }
}

/// Rows of a buffer, between which other tasks may write.
pub(super) struct RowsMut<'r> {
    start: *mut u8,
    rows: usize,
    /// The bytes of a row, and from one to the next.
    length: usize,
    pitch: usize,
    borrow: PhantomData<&'r mut [u8]>,
}

impl RowsMut<'_> {
    /// Starts to bring the rows into this core's cache, to be written.
    #[inline(always)]
    pub fn prefetch(&mut self) {
        #[cfg(target_arch = "x86_64")]
        for row in 0..self.rows {
            for line in self.row(row).iter().step_by(64) {
                // SAFETY: it is only a hint, which the processors that lack it ignore.
                unsafe {
                    std::arch::asm!("prefetchw [{}]", in(reg) line, options(nostack, readonly, preserves_flags))
                };
            }
        }
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &mut [u8] {
        assert!(row < self.rows);
        // SAFETY: the bytes lie in one task's area, which no other task has, and nothing reads them in its step.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(row * self.pitch), self.length) }
    }
}

/// Releases the other threads if this one panics.
struct StopOnPanic<'s>(&'s AtomicBool);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Ordering::Relaxed);
        }
    }
}

impl Run<'_> {
    fn work(&self, thread: usize) {
        let _guard = StopOnPanic(&self.has_stopped);
        let mut scratch = SCRATCH.take().unwrap_or_default();
        if let Err(error) = with_threads(false, || self.walk(thread, &mut scratch)) {
            _ = self.error.set(error);
            self.has_stopped.store(true, Ordering::Relaxed);
        }
        SCRATCH.set((scratch.size() <= Scratch::MOST_KEPT).then_some(scratch));
    }

    fn walk(&self, thread: usize, scratch: &mut Scratch) -> Result<()> {
        let (threads, mut end) = (self.next_tasks.len(), 0);
        for (index, step) in self.plan.steps.iter().enumerate() {
            let (first, count) = (end, step.areas.count());
            end += count;
            if thread >= count {
                continue;
            }
            if !self.wait_for(first) {
                break;
            }
            scratch.start_step();
            let (sharers, mut done) = (threads.min(count), 0);
            for owner in (thread..sharers).chain(0..thread) {
                let share = [owner, owner + 1].map(|owner| first + owner * count / sharers);
                while let Some(number) = self.claim(owner, share[0]..share[1]) {
                    let (areas, area) = (&step.areas, step.areas.area(number - first));
                    step.kernel.run(&mut Task { run: self, step: index, areas, area }, scratch)?;
                    done += 1;
                }
            }
            self.done_tasks.0.fetch_add(done, Ordering::Release);
        }
        Ok(())
    }

    /// The next task of a thread's share that nobody has taken.
    fn claim(&self, owner: usize, share: Range<usize>) -> Option<usize> {
        let next = |free: usize| Some(free.max(share.start)).filter(|&task| task < share.end);
        let advance = |free| next(free).map(|task| task + 1);
        next(
            self.next_tasks[owner]
                .0
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance)
                .ok()?,
        )
    }

    /// Waits until this many tasks are done. Returns false if they never will be.
    fn wait_for(&self, tasks: usize) -> bool {
        let mut spins = 0;
        while self.done_tasks.0.load(Ordering::Acquire) < tasks {
            if self.has_stopped.load(Ordering::Relaxed) {
                return false;
            }
            if spins < SPINS {
                spins += 1;
                std::hint::spin_loop();
            } else {
                std::thread::yield_now();
            }
        }
        true
    }
}

impl Plan {
    /// Computes the results from arguments of the types that the plan was built for. If several tasks fail, which
    /// error is returned depends on the threads.
    pub fn run(&self, arguments: &[Tensor], evaluator: Evaluator<'_>) -> Result<Tensors> {
        let team = team_for(self.work);
        if self.has_run.swap(true, Ordering::Relaxed) {
            let prepare = |step: &super::Step| step.kernel.prepare(self.vectors);
            self.prepared.call_once(|| match team {
                Some((pool, _)) => pool.install(|| self.steps.par_iter().for_each(prepare)),
                None => self.steps.iter().for_each(prepare),
            });
            if let Some((pool, threads)) = team {
                keep_awake(pool, threads - 1);
            }
        }
        let spare_arenas = || self.spare_arenas.lock().unwrap_or_else(PoisonError::into_inner);
        let mut arena = spare_arenas().pop().unwrap_or_else(|| AlignedBytes::new(self.arena_size));
        let is_result = |buffer: &&Buffer| matches!(buffer.home, Home::Result(_));
        let mut results: SmallVec<[Vec<u8>; 2]> =
            self.buffers.iter().filter(is_result).map(|buffer| vec![0; buffer.size]).collect();

        let threads = team.map_or(1, |(_, threads)| threads);
        let error = OnceLock::new();
        let shared_results: SmallVec<[_; 2]> =
            results.iter_mut().map(|it| Shared::new(it)).collect();
        let run = Run {
            plan: self,
            arguments,
            arena: Shared::new(&mut arena),
            results: &shared_results,
            evaluator,
            next_tasks: (0..threads).map(|_| Counter::default()).collect(),
            done_tasks: Counter::default(),
            has_stopped: AtomicBool::new(false),
            error: &error,
        };
        match team {
            Some((pool, _)) => pool.in_place_scope(|scope| {
                let run = &run;
                (1..threads).for_each(|thread| scope.spawn(move |_| run.work(thread)));
                run.work(0);
            }),
            None => run.work(0),
        }
        drop(run);
        drop(shared_results);
        if self.arena_size > 0 {
            spare_arenas().push(arena);
        }
        match error.into_inner() {
            Some(error) => Err(error),
            None => Ok(self.tensors(arguments, results.into_iter().map(Storage::from).collect())),
        }
    }

    fn tensors(&self, arguments: &[Tensor], results: SmallVec<[Storage; 2]>) -> Tensors {
        let tensor = |value: &super::Value| {
            let bytes = match &value.place {
                Place::Constant(bytes) => bytes,
                Place::Buffer(id) => match self.buffers[*id].home {
                    Home::Argument(index) => arguments[index].storage(),
                    Home::Result(index) => &results[index],
                    Home::Registers | Home::Arena(_) => unreachable!("a result outlives its run"),
                },
            };
            Tensor::stored(value.element, value.shape(), bytes.clone())
        };
        self.results.iter().map(tensor).collect()
    }
}
