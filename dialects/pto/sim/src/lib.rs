//! Runs PTO kernels on a model of the device.
//!
//! [`EVALUATION`] tells the [interpreter](tilir_ir::interpret) what each op does, and a [`Launch`] runs a kernel.
//!
//! Each core has byte-addressed buffers. A tile or a view only describes a [`Region`] of one, and an op reaches memory
//! only by reading or writing a whole region through its `Execution`. That one place checks bounds, tracks which bytes
//! are undefined, and tells the launch's [`Observer`].
//!
//! An op's evaluation is in the module of `ops` that is named as the one that declares it.

mod arithmetic;
mod backlog;
mod block;
mod cores;
mod device;
mod element;
mod execution;
mod footprint;
mod launch;
mod matrix;
mod memory;
mod narrow;
mod observer;
mod ops;
mod pairs;
mod queue;
mod races;
mod region;
mod self_check;
mod signals;
mod tile;
pub mod timing;
mod undefined;
mod view;

pub use cores::{Core, kernel_functions};
pub use element::Element;
pub use launch::{Argument, Contents, Launch, LaunchValue, Outcome, is_kernel, pointee};
pub use memory::{BufferId, BufferName};
pub use observer::{Iteration, Observer, OpStep};
pub use ops::EVALUATION;
pub use region::Region;
pub use self_check::self_check;
pub use signals::Signal;
