//! Dialect conversion: rewriting illegal ops into legal ones, while the types of values change.
//!
//! A [`Conversion`] has a [`TypeConverter`], a [`Target`] that says which ops are legal, and
//! patterns. It visits ops in the order of the text, and gives each illegal one to its patterns.
//! Ops that a pattern makes are converted in turn.
//!
//! Replacements take effect only at the end. A pattern therefore reads its op as it was written,
//! with the original types and constants, and asks its [`ConversionRewriter`] for the converted
//! operands. Where a converted value meets an op that stays, or the other way round, the type
//! converter materializes a cast.
//!
//! A pass that changes only types needs no patterns and no target:
//! see [`TypeConverter::convert_in_place`].
//!
//! ```
//! use tilir_ir::conversion::{Conversion, Target, TypeConverter};
//! use tilir_ir::prelude::*;
//!
//! ops! {
//!     static OPS in "demo";
//!
//!     /// An op with one operand.
//!     Unary {
//!         operands { input: ANY }
//!         results { result: ANY = same(input) }
//!         all { .format("$input attr-dict `:` type($input)") }
//!
//!         /// Negates an index.
//!         NEG_INDEX = "neg_index";
//!         /// Negates an integer.
//!         NEG = "neg";
//!     }
//! }
//!
//! static DEMO: Dialect = Dialect { op_tables: &[OPS], ..Dialect::new("demo", "An example.") };
//! let mut ir = Ir::new(&Context::new(&[&DEMO]));
//! ir.ctx().set_allows_unregistered_dialects(true);
//! let text = r#"%x = "io.get"() : () -> index  %y = demo.neg_index %x : index"#;
//! let module = ir.parse(&tilir_ir::Source::new("demo", text))?.module;
//!
//! let types = TypeConverter::new(|ty| ty.is_index().then_some(TypeId::I64));
//! Conversion::new(types, Target::default().illegal_op(&NEG_INDEX))
//!     .pattern(&NEG_INDEX, |rw, op| {
//!         let input = rw.converted(Unary(rw.op(op)).input());
//!         rw.replace_with(op, NEG::build(input)).map(drop)
//!     })
//!     .apply(&mut ir, module)?;
//! assert_eq!(ir.op(module).to_string().lines().skip(2).take(2).collect::<Vec<_>>(), [
//!     "  %1 = unrealized_conversion_cast %0 : index to i64",
//!     "  %2 = demo.neg %1 : i64",
//! ]);
//! # Ok::<(), tilir_ir::Diagnostic>(())
//! ```

mod driver;
mod in_place;
mod replacements;
mod rewriter;
mod target;
mod types;

pub use driver::{Conversion, ConversionStatistics};
pub use rewriter::ConversionRewriter;
pub use target::Target;
pub use types::TypeConverter;
