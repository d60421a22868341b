//! Templates: C++ with holes for the parts of an op.
//!
//! | Hole | Becomes |
//! | --- | --- |
//! | `@` | the op's name in capitals, without its dialect: `TMATMUL_ACC` |
//! | `$name` | the operands or the attribute of that name; an error if the op has none |
//! | `#name` | the C++ types of those operands |
//! | `{a,b?yes}`, `{a,b?yes\|no}` | `yes` if the op has `a` or `b`, other than as a default; else `no` |
//!
//! A template is compiled at its first use with each kind of op. Its names are checked against the
//! declarations: by a test for those in the tables of rules, and by [`template!`] for those in
//! code.

use std::fmt::Write;
use std::rc::Rc;

use hashbrown::HashMap;
use tilir_ir::decl::Signature;
use tilir_ir::{AttrKind, Op, OpDef, Result, ensure};
use tilir_pto::device::{Model, Step};
use tilir_pto::{Arch, Pipe};

use crate::enums;
use crate::names::string_literal;
use crate::writer::{Writer, put};

/// The text of a template.
#[derive(Clone, Copy)]
pub(crate) struct Template(pub &'static str);

/// A template for the ops of some families: `template!(TPush | TPop, "@($tile)")`. It fails to
/// compile if it names an operand or an attribute that one of the families lacks.
macro_rules! template {
    ($($family:ident)|+, $text:expr) => {
        const {
            $(assert!($crate::template::names_only_parts_of($family::signature(), $text), "a template names an undeclared part");)+
            $crate::template::Template($text)
        }
    };
}
pub(crate) use template;

/// Whether each name in the holes of a template is that of an operand or an attribute.
pub(crate) const fn names_only_parts_of(signature: &Signature, template: &str) -> bool {
    let (mut rest, mut is_in_condition) = (template.as_bytes(), false);
    while let [mark, after @ ..] = rest {
        rest = after;
        is_in_condition = *mark == b'{' || is_in_condition && *mark == b',';
        if is_in_condition || matches!(mark, b'$' | b'#') {
            let mut length = 0;
            while length < rest.len()
                && (rest[length].is_ascii_alphanumeric() || rest[length] == b'_')
            {
                length += 1;
            }
            let name;
            (name, rest) = rest.split_at(length);
            if !declares(signature, name) {
                return false;
            }
        }
    }
    true
}

const fn declares(signature: &Signature, name: &[u8]) -> bool {
    let (operands, mut index) = (signature.operands.len(), 0);
    while index < operands + signature.attrs.len() {
        let declared = match index.checked_sub(operands) {
            None => signature.operands[index].name.as_bytes(),
            Some(slot) => signature.attrs[slot].name.as_bytes(),
        };
        let mut equal = 0;
        while equal < name.len() && equal < declared.len() && name[equal] == declared[equal] {
            equal += 1;
        }
        if equal == name.len() && equal == declared.len() {
            return true;
        }
        index += 1;
    }
    false
}

#[derive(Clone, Copy)]
enum Part {
    Operands(usize),
    Attribute(usize),
}

enum Piece {
    Text(&'static str),
    OpName(String),
    NewLine,
    Value(Part),
    Type(usize),
    Choice { any_of: Vec<Part>, yes: Vec<Piece>, no: Vec<Piece> },
}

#[derive(Default)]
pub(crate) struct Templates(HashMap<(*const OpDef, *const str), Rc<[Piece]>>);

fn part_named(def: &OpDef, name: &str) -> Part {
    let operands = def.signature.operands.iter().position(|operand| operand.name == name);
    let part = operands.map(Part::Operands).or_else(|| {
        def.signature.attrs.iter().position(|attr| attr.name == name).map(Part::Attribute)
    });
    part.unwrap_or_else(|| panic!("a template for {} names '{name}'", def.name))
}

/// Takes pieces off `text`, up to its end or that of a branch.
fn compile(def: &OpDef, text: &mut &'static str) -> Vec<Piece> {
    let take_until = |text: &mut &'static str, is_end: fn(char) -> bool| {
        let taken;
        (taken, *text) = text.split_at(text.find(is_end).unwrap_or(text.len()));
        taken
    };
    let part =
        |text: &mut _| part_named(def, take_until(text, |c| !c.is_alphanumeric() && c != '_'));
    let mut pieces = Vec::new();
    loop {
        pieces.push(Piece::Text(take_until(text, |c| "@$#{|}\n".contains(c))));
        let Some(mark) = text.chars().next().filter(|mark| !"|}".contains(*mark)) else {
            return pieces;
        };
        *text = &text[1..];
        pieces.push(match mark {
            '\n' => Piece::NewLine,
            '@' => Piece::OpName(
                def.name["pto.".len()..]
                    .to_ascii_uppercase()
                    .replace("COMM.", "comm::")
                    .replace('.', "_"),
            ),
            '{' => {
                let any_of = take_until(text, |c| c == '?')
                    .split(',')
                    .map(|name| part_named(def, name))
                    .collect();
                let mut branch = |opener| match text.strip_prefix(opener) {
                    Some(rest) => {
                        *text = rest;
                        compile(def, text)
                    }
                    None => Vec::new(),
                };
                let (yes, no) = (branch('?'), branch('|'));
                *text = &text[1..];
                Piece::Choice { any_of, yes, no }
            }
            _ => match part(text) {
                Part::Operands(group) if mark == '#' => Piece::Type(group),
                part => Piece::Value(part),
            },
        });
    }
}

fn has(op: Op<'_>, part: Part) -> bool {
    match part {
        Part::Operands(group) => !op.operand_group(group).is_empty(),
        Part::Attribute(slot) => {
            op.slot(slot).is_some_and(|attr| !op.def().signature.attrs[slot].is_default(attr))
        }
    }
}

impl<'a> Writer<'a> {
    /// Writes the statements of a template, for an op that gives no value.
    pub(crate) fn statements(&mut self, op: Op<'a>, template: Template) -> Result {
        ensure!(op, op.is_unused(), "has no tensor result in C++; use its destination");
        self.indent();
        self.expand(op, template)?;
        self.out.push_str(";\n");
        Ok(())
    }

    /// Defines the result of `op` as the expression of a template.
    pub(crate) fn define_result(&mut self, op: Op<'a>, template: Template) -> Result {
        let expression = self.expression(op, template)?;
        self.define(op.only_result(), expression)
    }

    pub(crate) fn expression(&mut self, op: Op<'a>, template: Template) -> Result<String> {
        let start = self.out.len();
        self.expand(op, template)?;
        Ok(self.out.split_off(start))
    }

    fn expand(&mut self, op: Op<'a>, Template(template): Template) -> Result {
        let entry = self.templates.0.entry((op.def(), template));
        let pieces = entry.or_insert_with(|| compile(op.def(), &mut { template }).into()).clone();
        self.pieces(op, &pieces)
    }

    fn pieces(&mut self, op: Op<'a>, pieces: &[Piece]) -> Result {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.out.push_str(text),
                Piece::OpName(name) => self.out.push_str(name),
                Piece::NewLine => {
                    self.out.push_str(";\n");
                    self.barrier_between_calls(op);
                    self.indent();
                }
                Piece::Choice { any_of, yes, no } => {
                    self.pieces(
                        op,
                        if any_of.iter().any(|&part| has(op, part)) { yes } else { no },
                    )?;
                }
                &Piece::Value(Part::Attribute(slot)) => self.attribute(op, slot)?,
                &(Piece::Value(Part::Operands(group)) | Piece::Type(group)) => {
                    let (values, name) =
                        (op.operand_group(group), op.def().signature.operands[group].name);
                    ensure!(
                        op,
                        !values.is_empty(),
                        "needs its operand '{name}' to be written as C++"
                    );
                    for (index, value) in values.enumerate() {
                        let text = if matches!(piece, Piece::Type(_)) {
                            self.template_argument(value)?
                        } else {
                            self.text(value)
                        };
                        self.out.extend([if index > 0 { ", " } else { "" }, &text]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes one call of an op wait for the one before, if its model says that it depends on that.
    fn barrier_between_calls(&mut self, op: Op<'a>) {
        let arch = Arch::of(op);
        let model = Model::on(op, arch);
        if !model.steps().contains(&Step::NextCall) {
            return;
        }
        match *model.phases() {
            [phase] if arch.orders_itself(phase.pipe) => {}
            [phase] => put!(self, "pipe_barrier({});", phase.pipe),
            _ => put!(self, "pipe_barrier({});", Pipe::All),
        }
    }

    fn attribute(&mut self, op: Op<'a>, slot: usize) -> Result {
        let def = &op.def().signature.attrs[slot];
        let attr = op.slot(slot).or_else(|| {
            def.default.as_ref().map(|default| self.ctx.attr((default.make)(self.ctx)))
        });
        let attr = attr.ok_or_else(|| {
            op.error(format_args!("needs its attribute '{}' to be written as C++", def.name))
        })?;
        if let &AttrKind::Enum { def: kind, value } = attr.kind() {
            ensure!(
                op,
                enums::spell(kind, value, &mut self.out),
                "has no C++ for {} = {attr}",
                def.name
            );
        } else if let Some(flag) = attr.as_bool() {
            _ = write!(self.out, "{flag}");
        } else if let Some(number) = attr.as_i64() {
            _ = write!(self.out, "{number}");
        } else {
            self.out.push_str(&string_literal(attr.as_bytes().unwrap_or_default()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tilir_pto::ops::TMov;

    use super::*;
    use crate::writer::{Rule, rules};

    #[test]
    fn every_template_in_a_table_fits_its_ops() {
        for &(ops, rule) in rules() {
            let (Rule::Statements(template) | Rule::Expression(template)) = rule else { continue };
            for def in ops {
                let mut rest = template;
                compile(def, &mut rest);
                assert!(
                    rest.is_empty() && names_only_parts_of(def.signature, template),
                    "{}",
                    def.name
                );
            }
        }
    }

    #[test]
    fn a_misspelt_name_is_found_in_each_kind_of_hole() {
        let fits = |template| names_only_parts_of(TMov::signature(), template);
        assert!(fits("@{fp,stPhase?<#dst, $stPhase>|x,y}($dst, $src)"));
        for wrong in ["$sr", "$src0", "#dest", "{pf?x}", "{fp,phase?x}", "{fp?$f}", "{fp?|#f}"] {
            assert!(!fits(wrong), "{wrong}");
        }
    }
}
