//! Checks a graph against the specification and a target.
//!
//! The checks yield [`Violation`]s, which are data: the pass formats and groups them, target inference
//! solves for what they need, and legalization looks for what it can rewrite.

mod known_shapes;
mod limits;
mod messages;
mod requirements;
mod rules;
mod types;
mod variables;
mod violation;

use hashbrown::HashMap;
use known_shapes::KnownShapes;
pub(crate) use messages::{ErrorFormatter, needs};
pub(crate) use requirements::{Requirement, requirements, smallest_target};
pub(crate) use rules::{implied_operand, is_plain_product};
use tilir_ir::builtin::MODULE;
use tilir_ir::parallel;
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, Preserves, pass};
use tilir_tosa::Opcode;
use tilir_tosa::target::{Feature, Target, TargetEnv};
use types::TypeTable;
pub use violation::{Limit, Violation, ViolationKind, ViolationKind as Fault};

pass! {
    /// Checks that the module conforms to the TOSA specification on its target.
    ///
    /// It checks element types, the signatures that the target's version, profiles and extensions support, the limits
    /// of its level, operands that must be constant, variables, function signatures and every ERROR_IF condition
    /// that can be decided before the graph runs. A module without a target is held to version 1.0 at level 8k, with
    /// both profiles and no extension.
    pub struct Validate: "tosa-validate" {
        /// Require the profiles, extensions and version that each signature needs, and signless integers.
        strict_op_spec_alignment: bool = true,
        /// Accept combinations of element types that no target supports.
        allow_invalid_op_datatype_combinations: bool = false,
        /// Check the arguments and results of functions.
        validate_function_signature: bool = true,
    }
}

impl Pass for Validate {
    const ANCHOR: Option<&str> = Some("builtin.module");
    const PRESERVES: Preserves = Preserves::All;

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        cx.emit_all(self.errors(cx.op()));
        Ok(())
    }
}

/// An error at `module` for each reason why no implementation can be `target`.
pub(crate) fn target_errors(module: Op<'_>, target: Target) -> Vec<Diagnostic> {
    target
        .errors()
        .map(|error| module.error(format_args!("cannot have this target: {error}")))
        .collect()
}

impl Validate {
    /// What the pass reports for `module`.
    pub fn errors(&self, module: Op<'_>) -> Vec<Diagnostic> {
        self.diagnostics(module, true)
    }

    /// An error for each violation in `root` and in the modules inside it that have targets of their own.
    pub(crate) fn diagnostics(&self, root: Op<'_>, suggests_legalizing: bool) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let (mut pending, mut tables) = (vec![root], HashMap::new());
        while let Some(module) = pending.pop() {
            let (scope, target) = (Scope::of(module), Target::of(module));
            // Without a target or a TOSA op, nothing says that the functions are TOSA graphs.
            if Target::attached(module).is_some()
                || scope.ops.iter().any(|(_, opcode)| opcode.is_some())
            {
                errors.extend(target_errors(module, target));
                let types = tables
                    .entry(TypeTable::key(target))
                    .or_insert_with(|| TypeTable::new(module.ctx(), target));
                let violations = self.check(&scope, target, types);
                let mut formatter =
                    ErrorFormatter::new(module.ir(), target, &violations, suggests_legalizing);
                formatter.is_nested = module != root;
                formatter.offer_retargeting(module);
                errors.extend(violations.iter().map(|violation| formatter.error(violation)));
            }
            pending.extend(scope.retargeted.into_iter().rev());
        }
        errors
    }

    /// What keeps the ops in `module` from conforming on `target`. Nested modules with targets of their own are left out.
    pub fn violations(&self, module: Op<'_>, target: Target) -> Vec<Violation> {
        self.check(&Scope::of(module), target, &TypeTable::new(module.ctx(), target))
    }

    fn check(&self, scope: &Scope<'_>, target: Target, types: &TypeTable) -> Vec<Violation> {
        let ir = scope.module.ir();
        let shapes = KnownShapes::new(ir, &scope.ops);
        let mut found = parallel::collect(ir.ctx(), &scope.ops, |ops, found| {
            for &(id, opcode) in ops {
                let mut check =
                    Check { op: ir.op(id), options: self, target, types, shapes: &shapes, found };
                match opcode {
                    Some(opcode) => check.operator(opcode),
                    None if self.validate_function_signature => check.function_signature(),
                    None => {}
                }
            }
        });
        variables::check(ir, &scope.ops, &mut found);
        found
    }
}

/// What one target applies to.
struct Scope<'a> {
    module: Op<'a>,
    /// The TOSA ops, and the functions, which have no opcode.
    ops: Vec<(OpId, Option<Opcode>)>,
    /// The nested modules that have targets of their own.
    retargeted: Vec<Op<'a>>,
}

impl<'a> Scope<'a> {
    fn of(module: Op<'a>) -> Self {
        let mut scope = Self { module, ops: Vec::new(), retargeted: Vec::new() };
        let mut walk = module.walk();
        while let Some(op) = walk.next() {
            let opcode = Opcode::of(op);
            if opcode.is_some() || op.is(&tilir_func::FUNC) {
                scope.ops.push((op.id(), opcode));
            } else if op != module && op.is(&MODULE) && TargetEnv::on(op).is_some() {
                scope.retargeted.push(op);
                walk.skip_regions();
            }
        }
        scope
    }
}

/// The checks of one op. The sibling modules hold its methods.
struct Check<'a> {
    op: Op<'a>,
    options: &'a Validate,
    target: Target,
    types: &'a TypeTable,
    shapes: &'a KnownShapes,
    found: &'a mut Vec<Violation>,
}

impl Check<'_> {
    fn operator(&mut self, opcode: Opcode) {
        if self.operator_types(opcode) {
            self.signature(opcode);
        }
        // A constant has nothing but its type to check, and most ops of a model are constants.
        if matches!(opcode, Opcode::Const | Opcode::ConstShape) {
            return;
        }
        self.argument_limits(opcode);
        self.constant_operands(opcode);
        self.conditions(opcode);
    }

    #[cold]
    fn report(&mut self, fault: ViolationKind) {
        self.found.push(Violation { op: self.op.id(), fault });
    }

    /// The op uses `what`, which only a target with `feature` has.
    fn require(&mut self, feature: Feature, what: &'static str) {
        if !self.target.has(feature) {
            self.report(ViolationKind::Feature { what, feature });
        }
    }
}
