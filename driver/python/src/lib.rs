//! `tilir._core`: the native part of the Python package.
//!
//! It has what is hot or must see the arena. The classes of types and attributes, and everything
//! else that can be said in terms of these, are in Python.

mod affine;
mod attributes;
mod blocks;
mod builder;
mod context;
mod convert;
mod dialects;
mod lists;
mod operation;
mod parametric;
mod passes;
mod patterns;
mod registry;
mod run;
mod scope;
mod tools;
mod types;
mod values;

pub use registry::install;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        affine::{AffineExpr, make_affine_expr},
        attributes::{Attribute, make_attribute},
        blocks::{Block, Region},
        builder::{DeclaredOp, DeclaredOpView},
        context::Context,
        dialects::{
            DeclaredEnum, dialect_members, dialect_names, dialect_parametrics, undeclared_pto_ops,
        },
        lists::{
            BlockArgumentList, BlockList, Items, OpOperandList, OpResultList, OpSuccessors,
            OperationIterator, OperationList, RegionSequence,
        },
        operation::{OpView, Operation, OperationBase, SymbolTable},
        parametric::DeclaredParametric,
        passes::PassManager,
        patterns::{PatternRewriter, apply_patterns_greedily, walk_and_apply_patterns},
        run::{Runner, TensorBytes},
        scope::{InsertionPoint, Location, current},
        tools::{capture_ptoas, capture_run, run_tool},
        types::{Type, float_formats, make_type},
        values::{BlockArgument, OpOperand, OpResult, Value, ValueGroup, enable_value_casters},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
