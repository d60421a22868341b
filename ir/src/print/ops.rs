//! Ops, regions and blocks.

use super::{Layout, Printer};
use crate::builtin::Unregistered;
use crate::decl::{CustomForm, PrintFn};
use crate::limits::with_stack;
use crate::{AttrId, Block, NamedAttr, Op, Region, Trait, Value};

pub(super) const INDENT: usize = 2;

/// What is written of a region's first block.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    /// Its label, if it has arguments.
    pub arguments: bool,
    /// Its terminator.
    pub terminator: bool,
    /// Its label, if it has no ops.
    pub empty_block: bool,
}

impl RegionStyle {
    /// Arguments and terminator.
    pub const FULL: Self = Self { arguments: true, terminator: true, empty_block: false };
    /// For an op that writes the arguments itself.
    pub const BODY: Self = Self { arguments: false, ..Self::FULL };
    /// As in the generic form, where an empty block differs from none.
    pub const GENERIC: Self = Self { empty_block: true, ..Self::FULL };

    /// The same, with the terminator only if `wanted`.
    pub const fn with_terminator(self, wanted: bool) -> Self {
        Self { terminator: wanted, ..self }
    }
}

/// See [`OpDef::derived_attr`](crate::OpDef::derived_attr).
pub(super) fn derived_attr(op: Op<'_>) -> Option<NamedAttr> {
    let derive = op.def().derived_attr.filter(|_| crate::verify::declared::check(op).is_ok())?;
    derive(op).filter(|derived| op.discardable().iter().all(|entry| entry.name != derived.name))
}

impl Layout {
    /// What writes the custom form of an op, if that is the form to write.
    #[inline]
    pub(super) fn custom_printer(&self, op: Op<'_>) -> Option<PrintFn> {
        let (def, syntax) = (op.def(), self.syntax);
        let is_generic = self.options.generic
            || def.generic_until.is_some_and(|until| syntax <= until)
            || def.prints_generic.is_some_and(|test| test(op, syntax));
        match def.form {
            CustomForm::Format(_) if !is_generic => Some(Printer::formatted_op),
            CustomForm::Hooks(_, print) if !is_generic => Some(print),
            _ => None,
        }
    }
}

impl Printer<'_> {
    /// Writes an op with its results and location.
    pub(super) fn op(&mut self, op: Op<'_>) {
        if self.collector.is_some() {
            return self.collect_from(op);
        }
        self.result_names(op);
        if !self.custom_op(op) {
            self.generic_op(op);
        }
        self.op_location(op.loc());
    }

    /// Writes the custom form, if that is the one to write.
    pub(super) fn custom_op(&mut self, op: Op<'_>) -> bool {
        let (def, Some(print)) = (op.def(), self.layout.custom_printer(op)) else { return false };
        let (name, prefix) = (def.name.as_bytes(), self.default_dialect.as_bytes());
        let short = name.get(prefix.len() + 1..).filter(|short| {
            name[prefix.len()] == b'.' && name.starts_with(prefix) && !short.contains(&b'.')
        });
        self.bytes(short.unwrap_or(name));
        print(self, op);
        true
    }

    fn generic_op(&mut self, op: Op<'_>) {
        let unregistered = op.cast::<Unregistered<'_>>();
        match unregistered {
            Some(op) => self.string(op.name()),
            None => self.list("\"", "\"", [op.def().name], Self::text),
        }
        self.list("(", ")", op.operands(), Self::value);
        if op.successors().len() > 0 {
            self.list("[", "]", op.successors(), Self::successor);
        }
        let has_properties = self.syntax() >= op.def().properties_since;
        match unregistered.map(Unregistered::properties) {
            Some(Some(properties)) => self.list(" <", ">", [properties], Self::attr),
            None if has_properties => self.generic_properties(op),
            Some(None) | None => {}
        }
        if op.num_regions() > 0 {
            self.list(" (", ")", op.regions(), |p, region| p.region(region, RegionStyle::GENERIC));
        }
        if !has_properties {
            self.attr_dict(op, &[]);
        } else if let Some(derived) = derived_attr(op) {
            let entries = [op.discardable(), &[derived]].concat();
            self.optional_dictionary(Some(op.ctx().dictionary_attr(&entries)));
        } else {
            self.optional_dictionary(Some(op.discardable_dictionary()));
        }
        self.text(" : ");
        self.op_signature(op);
    }

    /// Writes `%name: type`, then the dictionary `attrs` unless it is empty, then the location.
    pub fn argument(&mut self, argument: Value<'_>, attrs: Option<AttrId>) {
        self.value(argument);
        self.text(": ");
        self.ty(argument.type_id());
        // MLIR does not look here for what needs an alias.
        if self.collector.is_none() {
            self.optional_dictionary(attrs);
        }
        if self.options().locations {
            self.argument_location(argument.loc());
        }
    }

    /// Writes ` {...}` for a dictionary that is there and is not empty.
    pub fn optional_dictionary(&mut self, attrs: Option<AttrId>) {
        if let Some(attrs) = attrs.filter(|&attrs| attrs != AttrId::EMPTY_DICTIONARY) {
            self.text(" ");
            self.attr(attrs);
        }
    }

    /// Writes `{ ... }`.
    pub fn region(&mut self, region: Region<'_>, style: RegionStyle) {
        if self.options().skip_regions {
            return self.text("{...}");
        }
        let inner_dialect = region.parent().map_or("", |op| op.def().default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, inner_dialect);
        self.text("{\n");
        for block in region.blocks() {
            if !block.is_entry()
                || style.arguments && !block.arguments().is_empty()
                || style.empty_block && block.is_empty()
            {
                self.block_label(block);
            }
            with_stack(|| self.block_ops(block, style.terminator || !block.is_entry()));
        }
        self.write_indent();
        self.text("}");
        self.default_dialect = outer_dialect;
    }

    pub(super) fn block_label(&mut self, block: Block<'_>) {
        self.write_indent();
        self.successor(block);
        if !block.arguments().is_empty() {
            self.list("(", ")", block.arguments(), |p, argument| p.argument(argument, None));
        }
        self.text(":");
        let mut predecessors: Vec<_> = block.predecessors().collect();
        predecessors.sort_by_key(|&predecessor| self.layout.names.block_number(predecessor));
        match predecessors.len() {
            0 if block.is_entry() => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.display(format_args!("  // {count} preds: ")),
        }
        self.comma_separated(predecessors, Self::successor);
        self.text("\n");
    }

    pub(super) fn block_ops(&mut self, block: Block<'_>, with_terminator: bool) {
        let mut ops = block.ops();
        if !with_terminator && block.last_op().is_some_and(|last| last.has(Trait::Terminator)) {
            ops.next_back();
        }
        self.indent += INDENT;
        // Each nesting level counts the ops inside it again, so only the outer levels are printed
        // in parallel.
        if let Some(pool) = self.layout.pool
            && self.out.has_sink()
            && self.indent <= 8 * INDENT
        {
            self.op_lines_in_parallel(pool, ops);
        } else {
            ops.for_each(|op| self.op_line(op));
        }
        self.indent -= INDENT;
    }

    #[inline]
    pub(super) fn op_line(&mut self, op: Op<'_>) {
        self.write_indent();
        self.op(op);
        self.text("\n");
        self.out.flush_if_full();
    }
}
