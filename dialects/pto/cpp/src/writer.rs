//! The state of a function that is being written, and the choice of a rule for each op.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};
use std::rc::Rc;

use hashbrown::HashMap;
use tilir_ir::{Block, Context, Op, OpDef, Result, TypeId, Value, ValueId};
use tilir_pto::Arch;

use crate::functions::FunctionState;
use crate::names::{Names, is_numbering};
use crate::queues::Consumers;
use crate::scalars::OperandType;
use crate::template::{Template, Templates};
use crate::view_types::ViewParams;
use crate::{
    communication, control, instructions, locals, pointers, queues, scalars, sync, tiles, views,
};

/// A piece of C++ that is cheap to share.
pub(crate) type Text = Rc<str>;

/// Deeper code is not indented further, so that the output grows no faster than the input.
const MAX_INDENT: usize = 32;

/// How ops of one kind become C++.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// A [template](crate::template) of statements, one a line.
    Statements(&'static str),
    /// A template of the expression that is the op's result.
    Expression(&'static str),
    /// An expression of the scalars `$0`, `$1` and `$2`, which are first cast in a certain way.
    Compute(OperandType, &'static str),
    /// A function, for what no template can express.
    Custom(for<'a> fn(&mut Writer<'a>, Op<'a>) -> Result),
}

/// Ops with their rules.
pub(crate) type Rules = &'static [(&'static [&'static OpDef], Rule)];

pub(crate) fn rules() -> impl Iterator<Item = &'static (&'static [&'static OpDef], Rule)> {
    let tables = [
        instructions::RULES,
        sync::RULES,
        tiles::RULES,
        locals::RULES,
        views::RULES,
        pointers::RULES,
        scalars::RULES,
        control::RULES,
        queues::RULES,
        communication::RULES,
    ];
    tables.into_iter().flatten()
}

pub(crate) fn rule_for(def: &OpDef) -> Option<Rule> {
    rules().find(|(ops, _)| ops.iter().any(|&op| std::ptr::eq(op, def))).map(|&(_, rule)| rule)
}

/// Writes one line of C++, with the arguments of `format!`.
macro_rules! put {
    ($writer:expr, $($format:tt)*) => { $writer.line(format_args!($($format)*)) };
}
pub(crate) use put;

/// The type aliases at the top of a function.
#[derive(Default)]
pub(crate) struct Aliases {
    pub(crate) declarations: String,
    by_spelling: HashMap<String, Text>,
    pub(crate) by_type: HashMap<TypeId, Text>,
}

pub(crate) struct Writer<'a> {
    pub(crate) module: Op<'a>,
    pub(crate) ctx: &'a Context,
    pub(crate) arch: Arch,
    pub(crate) out: String,
    pub(crate) depth: usize,
    pub(crate) names: Names<'a>,
    pub(crate) aliases: Aliases,
    pub(crate) current: FunctionState<'a>,
    /// The definitions that go before all functions.
    pub(crate) preamble: String,
    pub(crate) structs: HashMap<TypeId, Text>,
    pub(crate) templates: Templates,
    pub(crate) views: HashMap<ValueId, ViewParams>,
    pub(crate) consumers: Option<Consumers>,
    helpers: Vec<&'static str>,
    rules: HashMap<*const OpDef, Option<Rule>>,
    /// By value: its expression, and its C++ type where its IR type does not tell that.
    bindings: tilir_ir::SideTable<(Option<Text>, Option<Text>)>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(module: Op<'a>, names: Names<'a>) -> Self {
        Self {
            module,
            ctx: module.ctx(),
            arch: Arch::of(module),
            out: String::new(),
            depth: 0,
            names,
            aliases: Aliases::default(),
            current: FunctionState::default(),
            preamble: String::new(),
            structs: HashMap::new(),
            templates: Templates::default(),
            views: HashMap::new(),
            consumers: None,
            helpers: Vec::new(),
            rules: HashMap::new(),
            bindings: tilir_ir::SideTable::new(module.ir().value_count(), (None, None)),
        }
    }

    pub(crate) fn indent(&mut self) {
        self.out.extend(std::iter::repeat_n("  ", self.depth.min(MAX_INDENT)));
    }

    pub(crate) fn line(&mut self, text: fmt::Arguments<'_>) {
        self.indent();
        _ = self.out.write_fmt(text);
        self.out.push('\n');
    }

    /// Writes `head`, then `body` in braces.
    pub(crate) fn braced(
        &mut self,
        head: impl Display,
        body: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        put!(self, "{head} {{");
        self.indented(body)?;
        put!(self, "}}");
        Ok(())
    }

    pub(crate) fn indented(&mut self, body: impl FnOnce(&mut Self) -> Result) -> Result {
        self.depth += 1;
        body(self)?;
        self.depth -= 1;
        Ok(())
    }

    /// Puts a definition before all functions, once.
    pub(crate) fn require(&mut self, helper: &'static str) {
        if !self.helpers.contains(&helper) {
            self.helpers.push(helper);
            self.preamble.extend(["\n", helper]);
        }
    }

    /// The name that the function gives to a long type.
    pub(crate) fn alias(&mut self, stem: impl Display, spelling: String) -> Text {
        let Aliases { declarations, by_spelling, .. } = &mut self.aliases;
        let declare = |spelling: &String| {
            let name = self.names.alias(&stem.to_string());
            declarations.extend(["  using ", &name, " = ", spelling, ";\n"]);
            name
        };
        by_spelling.entry(spelling).or_insert_with_key(declare).clone()
    }

    /// The expression for a value; it needs no parentheses as an operand.
    pub(crate) fn text(&self, value: Value<'_>) -> Text {
        self.bindings[value.id().index()]
            .0
            .clone()
            .expect("definitions are written before their uses")
    }

    pub(crate) fn bind(&mut self, value: Value<'_>, text: Text) {
        self.bindings[value.id().index()].0 = Some(text);
    }

    /// Lets `value` be another name for `original`.
    pub(crate) fn bind_same(&mut self, value: Value<'_>, original: Value<'_>) {
        self.bindings[value.id().index()] = self.bindings[original.id().index()].clone();
        if let Some(params) = self.views.get(&original.id()).cloned() {
            self.views.insert(value.id(), params);
        }
    }

    /// Runs `write`, which gives `value` another variable, and then gives it back its own.
    pub(crate) fn rebinding(
        &mut self,
        value: Value<'_>,
        write: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let (binding, params) =
            (self.bindings[value.id().index()].clone(), self.views.get(&value.id()).cloned());
        write(self)?;
        self.bindings[value.id().index()] = binding;
        self.views.remove(&value.id());
        self.views.extend(params.map(|params| (value.id(), params)));
        Ok(())
    }

    pub(crate) fn set_type(&mut self, value: Value<'_>, ty: Text) {
        self.bindings[value.id().index()].1 = Some(ty);
    }

    /// The C++ type of a value.
    pub(crate) fn type_of(&mut self, value: Value<'a>) -> Result<Text> {
        match &self.bindings[value.id().index()].1 {
            Some(ty) => Ok(ty.clone()),
            None => self.local_type(value.ty(), value.loc()),
        }
    }

    /// The name that the author gave a value: the one in the text or, if that only numbers it, the
    /// one in its `loc`.
    pub(crate) fn given_name(&self, value: Value<'a>) -> Option<Cow<'a, str>> {
        let written = value.written_name().filter(|name| !is_numbering(name));
        written.map(Cow::from).or_else(|| value.loc().producer_name(self.ctx))
    }

    /// Gives a value a unique name, after its given name or else its number.
    pub(crate) fn name(&mut self, value: Value<'a>) -> Text {
        let hint = self.given_name(value).or_else(|| value.written_name().map(Cow::from));
        let name = self.names.variable(&hint.unwrap_or_default());
        self.bind(value, name.clone());
        name
    }

    /// Declares a variable that stands for no value of the IR, and gives its name.
    pub(crate) fn temporary(&mut self, ty: &str, hint: &str, expression: impl Display) -> Text {
        let name = self.names.variable(hint);
        put!(self, "{ty} {name} = {expression};");
        name
    }

    /// Declares the variable of a value, with its contents.
    pub(crate) fn define(&mut self, value: Value<'a>, expression: impl Display) -> Result {
        let (ty, name) = (self.type_of(value)?, self.name(value));
        put!(self, "{ty} {name} = {expression};");
        Ok(())
    }

    /// Declares the variable of a value, without contents.
    pub(crate) fn declare(&mut self, value: Value<'a>) -> Result {
        let (ty, name) = (self.type_of(value)?, self.name(value));
        put!(self, "{ty} {name};");
        Ok(())
    }

    /// Writes the ops of a block, but for its terminator.
    pub(crate) fn ops(&mut self, block: Block<'a>) -> Result {
        let terminator = block.terminator();
        block.ops().filter(|&op| Some(op) != terminator).try_for_each(|op| self.op(op))
    }

    pub(crate) fn op(&mut self, op: Op<'a>) -> Result {
        if let Some(error) = tilir_pto::device::defect_of(op) {
            return Err(error);
        }
        let def = op.def();
        match *self.rules.entry(def).or_insert_with(|| rule_for(def)) {
            Some(Rule::Statements(template)) => self.statements(op, Template(template)),
            Some(Rule::Expression(template)) => self.define_result(op, Template(template)),
            Some(Rule::Compute(operand_type, expression)) => {
                self.compute(op, operand_type, expression)
            }
            Some(Rule::Custom(write)) => write(self, op),
            None => Err(op.error("cannot be written as C++ for the pto-isa library")),
        }
    }
}
