//! Compiles an op's assembly format and type rules into the plan that parser, printer, verifier
//! and builder interpret.

use super::format_text::{FormatText, is_keyword};
use super::{Arity, CustomForm, Directive, OpDef, ValueDef};
use crate::{Op, Type, TypeId, Values};

/// Operands or results whose types a format writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Operand(usize),
    Result(usize),
    AllOperands,
    AllResults,
}

impl Group {
    pub(crate) fn def(self, op: &OpDef) -> Option<&'static ValueDef> {
        match self {
            Self::Operand(index) => Some(&op.signature.operands[index]),
            Self::Result(index) => Some(&op.signature.results[index]),
            Self::AllOperands | Self::AllResults => None,
        }
    }

    #[inline(always)]
    pub(crate) fn values(self, op: Op<'_>) -> Values<'_> {
        match self {
            Self::Operand(index) => op.operand_group(index),
            Self::Result(index) => op.result_group(index),
            Self::AllOperands => op.operands(),
            Self::AllResults => op.results(),
        }
    }

    pub(crate) fn arity(self, op: &OpDef) -> Arity {
        self.def(op).map_or(Arity::Variadic, |def| def.arity)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Element {
    /// Printed, and ignored when reading.
    Space,
    Punctuation(&'static str),
    Keyword(&'static str),
    Operands(Group),
    Attr {
        slot: usize,
        qualified: bool,
    },
    /// The region at an index, or all from there on.
    Regions {
        first: usize,
        arity: Arity,
    },
    Successors {
        first: usize,
        arity: Arity,
    },
    Types {
        group: Group,
        prefix: Option<&'static str>,
    },
    FunctionalType(Group, Group),
    AttrDict {
        with_keyword: bool,
    },
    PropDict,
    /// Printed if any anchor is present, and read if its first element is there.
    Optional {
        anchors: Vec<Element>,
        then: Vec<Element>,
        otherwise: Vec<Element>,
    },
    /// Each clause is an `Optional` that starts with a keyword.
    AnyOrder(Vec<Element>),
    Newest(Vec<Element>),
    Custom(&'static Directive),
}

/// Where a [`Rule`] gets its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleSource {
    Values(Group),
    Attr(usize),
}

/// A [`TypeRule`](super::TypeRule) with its names resolved.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) target: Group,
    pub(crate) source: RuleSource,
    pub(crate) source_name: &'static str,
    pub(crate) derive: fn(Type<'_>) -> Option<TypeId>,
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) elements: Vec<Element>,
    /// Each comes after the rule that gives its source's type.
    pub(crate) rules: Vec<Rule>,
    pub(crate) sorted_slots: Vec<usize>,
    /// The slots that the format prints outside its dictionary in every generation.
    pub(crate) always_outside: u64,
    /// The same, from LLVM 24 on.
    pub(crate) newest_outside: u64,
}

impl Plan {
    pub(crate) fn compile(def: &OpDef) -> Result<Self, String> {
        let mut plan = Self {
            sorted_slots: (0..def.slot_count()).collect(),
            rules: rules_of(def)?,
            ..Self::default()
        };
        plan.sorted_slots.sort_by_key(|&slot| def.slot_name(slot));
        if let CustomForm::Format(text) = def.form {
            let mut compiler = Compiler {
                def,
                text: FormatText::new(text),
                plan: &mut plan,
                in_newest: false,
                mentioned: Vec::new(),
            };
            let elements = compiler.sequence(&mut Vec::new())?;
            compiler.finish()?;
            plan.elements = elements;
        }
        Ok(plan)
    }
}

fn groups_of(def: &OpDef) -> impl Iterator<Item = (Group, &'static ValueDef)> + use<> {
    let operands = def
        .signature
        .operands
        .iter()
        .enumerate()
        .map(|(index, value)| (Group::Operand(index), value));
    operands.chain(
        def.signature
            .results
            .iter()
            .enumerate()
            .map(|(index, value)| (Group::Result(index), value)),
    )
}

fn rules_of(def: &OpDef) -> Result<Vec<Rule>, String> {
    // A rule names its source as Rust does, which may differ in case and underscores from the text.
    let is_same = |a: &str, b: &str| {
        let letters = |name: &'_ str| name.replace('_', "").to_ascii_lowercase();
        a == b || letters(a) == letters(b)
    };
    let mut pending = Vec::new();
    for (target, value) in groups_of(def) {
        let Some(rule) = &value.rule else { continue };
        let values = groups_of(def).find(|(_, value)| is_same(value.name, rule.source));
        let attr = || def.signature.attrs.iter().position(|attr| is_same(attr.name, rule.source));
        let source = values
            .map(|(group, _)| RuleSource::Values(group))
            .or_else(|| attr().map(RuleSource::Attr));
        let source = source
            .ok_or_else(|| format!("a type rule names '{}', which the op lacks", rule.source))?;
        pending.push(Rule { target, source, source_name: rule.source, derive: rule.derive });
    }
    let mut ordered = Vec::new();
    while !pending.is_empty() {
        let is_ready = |rule: &Rule| {
            pending.iter().all(|other| rule.source != RuleSource::Values(other.target))
        };
        let ready = pending.iter().position(is_ready).ok_or("the type rules form a cycle")?;
        ordered.push(pending.remove(ready));
    }
    Ok(ordered)
}

/// A part of the op that the format has dealt with.
#[derive(PartialEq)]
enum Mention {
    Values(Group),
    Types(Group),
    Dictionary,
}

struct Compiler<'a> {
    def: &'a OpDef,
    text: FormatText,
    plan: &'a mut Plan,
    in_newest: bool,
    mentioned: Vec<Mention>,
}

impl Compiler<'_> {
    fn parenthesized<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        self.text.expect("(")?;
        let result = inside(self)?;
        self.text.expect(")").map(|()| result)
    }

    /// Elements up to a `)`, a `|` or the end. Those marked `^` go to `anchors` too.
    fn sequence(&mut self, anchors: &mut Vec<Element>) -> Result<Vec<Element>, String> {
        let mut elements = Vec::new();
        while !matches!(self.text.rest().chars().next(), None | Some(')' | '|')) {
            let mut parts = Vec::new();
            if self.text.eat("`") {
                self.literal(&mut elements)?;
            } else if self.text.eat("(") {
                elements.push(self.optional_group()?);
            } else {
                let element = self.directive(&mut parts)?;
                self.push_spaced(element, &mut elements);
            }
            if self.text.eat("^") {
                anchors.extend(if parts.is_empty() {
                    elements.last().cloned().into_iter().collect()
                } else {
                    parts
                });
            }
        }
        Ok(elements)
    }

    fn literal(&mut self, elements: &mut Vec<Element>) -> Result<(), String> {
        let (has_space, literal) = self.text.literal()?;
        elements.extend(has_space.then_some(Element::Space));
        elements.extend(literal.map(|it| {
            if is_keyword(it) { Element::Keyword(it) } else { Element::Punctuation(it) }
        }));
        Ok(())
    }

    fn push_spaced(&mut self, element: Element, elements: &mut Vec<Element>) {
        match element {
            Element::AnyOrder(_) | Element::Newest(_) => {}
            Element::AttrDict { .. } | Element::PropDict => self.text.self_spaced_value(),
            Element::Attr { slot, .. } if self.is_unit(slot) => {}
            _ => elements.extend(self.text.space_before_value().then_some(Element::Space)),
        }
        elements.push(element);
    }

    fn is_unit(&self, slot: usize) -> bool {
        self.def.signature.attrs[slot].form == super::AttrForm::Unit
    }

    fn optional_group(&mut self) -> Result<Element, String> {
        let mut anchors = Vec::new();
        let then = self.sequence(&mut anchors)?;
        self.text.expect(")")?;
        let otherwise = if self.text.eat(":") {
            self.parenthesized(|this| this.sequence(&mut Vec::new()))?
        } else {
            Vec::new()
        };
        self.text.expect("?")?;
        if anchors.is_empty() {
            return Err("an optional group has no anchor".into());
        }
        Ok(Element::Optional { anchors, then, otherwise })
    }

    /// A variable or a directive. A custom directive's arguments go to `parts`.
    fn directive(&mut self, parts: &mut Vec<Element>) -> Result<Element, String> {
        Ok(match self.text.word() {
            name @ ("attr-dict" | "attr-dict-with-keyword") => {
                self.mentioned.push(Mention::Dictionary);
                Element::AttrDict { with_keyword: name != "attr-dict" }
            }
            "prop-dict" => {
                self.plan.newest_outside = u64::MAX;
                Element::PropDict
            }
            "operands" => self.operands(Group::AllOperands),
            "regions" => Element::Regions { first: 0, arity: Arity::Variadic },
            "successors" => Element::Successors { first: 0, arity: Arity::Variadic },
            "type" => {
                let group = self.parenthesized(Self::typed_group)?;
                Element::Types {
                    group,
                    prefix: group.def(self.def).and_then(|value| value.constraint.prefix),
                }
            }
            "functional-type" => self.parenthesized(|this| {
                let inputs = this.typed_group()?;
                this.text.expect(",")?;
                Ok(Element::FunctionalType(inputs, this.typed_group()?))
            })?,
            "qualified" => match self.parenthesized(|this| this.directive(parts))? {
                Element::Attr { slot, .. } => Element::Attr { slot, qualified: true },
                Element::Types { group, .. } => Element::Types { group, prefix: None },
                _ => return Err("only an attribute or a type can be qualified".into()),
            },
            "oilist" => Element::AnyOrder(self.parenthesized(Self::clauses)?),
            "newest" => {
                self.in_newest = true;
                let elements = self.parenthesized(|this| this.sequence(&mut Vec::new()))?;
                self.in_newest = false;
                Element::Newest(elements)
            }
            "custom" => self.custom(parts)?,
            word => self.variable(
                word.strip_prefix('$')
                    .ok_or_else(|| format!("unknown element '{word}{}'", self.text.rest()))?,
            )?,
        })
    }

    fn clauses(&mut self) -> Result<Vec<Element>, String> {
        let mut clauses = Vec::new();
        loop {
            let then = self.sequence(&mut Vec::new())?;
            let is_variable = |element: &&Element| {
                matches!(
                    element,
                    Element::Operands(_) | Element::Attr { .. } | Element::Regions { .. }
                )
            };
            let anchors = then.iter().filter(is_variable).cloned().collect();
            clauses.push(Element::Optional { anchors, then, otherwise: Vec::new() });
            if !self.text.eat("|") {
                return Ok(clauses);
            }
        }
    }

    fn custom(&mut self, parts: &mut Vec<Element>) -> Result<Element, String> {
        self.text.expect("<")?;
        let name = self.text.word();
        self.text.expect(">")?;
        self.text.expect("(")?;
        while !self.text.eat(")") {
            parts.push(self.directive(&mut Vec::new())?);
            self.text.eat(",");
        }
        let found = self.def.directives.iter().find(|directive| directive.name == name);
        found.map(Element::Custom).ok_or_else(|| format!("the op has no directive '{name}'"))
    }

    fn operands(&mut self, group: Group) -> Element {
        self.mentioned.push(Mention::Values(group));
        // Where the text shows each group, it need not state their sizes.
        if group != Group::AllOperands && self.def.has_segments() {
            self.plan.always_outside |= 1 << self.def.signature.attrs.len();
        }
        Element::Operands(group)
    }

    fn typed_group(&mut self) -> Result<Group, String> {
        let group = match self.text.word() {
            "operands" => Group::AllOperands,
            "results" => Group::AllResults,
            word => {
                let found = groups_of(self.def)
                    .find(|(_, value)| word.strip_prefix('$') == Some(value.name));
                found.ok_or_else(|| format!("'{word}' is no operand or result"))?.0
            }
        };
        self.mentioned.push(Mention::Types(group));
        Ok(group)
    }

    fn variable(&mut self, name: &str) -> Result<Element, String> {
        let signature = self.def.signature;
        let part = |parts: &[super::PartDef]| {
            parts.iter().position(|part| part.name == name).map(|index| (index, parts[index].arity))
        };
        if let Some(index) = signature.operands.iter().position(|operand| operand.name == name) {
            Ok(self.operands(Group::Operand(index)))
        } else if let Some(slot) = signature.attrs.iter().position(|attr| attr.name == name) {
            *if self.in_newest {
                &mut self.plan.newest_outside
            } else {
                &mut self.plan.always_outside
            } |= 1 << slot;
            Ok(Element::Attr { slot, qualified: false })
        } else if let Some((first, arity)) = part(signature.regions) {
            Ok(Element::Regions { first, arity })
        } else if let Some((first, arity)) = part(signature.successors) {
            Ok(Element::Successors { first, arity })
        } else {
            Err(format!("the op has no part '{name}'"))
        }
    }

    /// Checks that the format was read to its end and says everything about the op.
    fn finish(&mut self) -> Result<(), String> {
        if !self.text.rest().is_empty() {
            return Err(format!("unexpected \"{}\"", self.text.rest()));
        }
        if !self.mentioned.contains(&Mention::Dictionary) {
            return Err("the format lacks attr-dict".into());
        }
        for (group, value) in groups_of(self.def) {
            let is_operand = matches!(group, Group::Operand(_));
            let all = if is_operand { Group::AllOperands } else { Group::AllResults };
            let has = |kind: fn(Group) -> Mention| {
                self.mentioned.contains(&kind(group)) || self.mentioned.contains(&kind(all))
            };
            if is_operand && !has(Mention::Values) {
                return Err(format!("the format lacks operand '{}'", value.name));
            }
            if !has(Mention::Types) && value.rule.is_none() && value.constraint.exact.is_none() {
                return Err(format!("the format lacks the type of '{}'", value.name));
            }
        }
        Ok(())
    }
}
