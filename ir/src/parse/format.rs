//! Reads an op by its assembly format.

use std::ops::Range;

use super::{Operand, Parser};
use crate::builtin::UNREGISTERED;
use crate::decl::format::{Element, Group, Plan, RuleSource};
use crate::decl::{Arity, AttrForm, ValueDef};
use crate::{Loc, OpDef, OpState, Result, Syntax, Trait, TypeId, counted};

/// An op whose format is being read. A [`Directive`](crate::decl::Directive) adds its part:
/// operands and types by the name of their group, and the rest to `state`.
#[derive(Debug)]
pub struct Draft {
    /// The op so far. Its operands and result types are filled in at the end.
    pub state: OpState,
    operands: Vec<Operand>,
    types: Vec<TypeId>,
    /// What was read for each group of operands, each of results, `operands` and `results`.
    groups: Vec<GroupText>,
}

#[derive(Clone, Debug, Default)]
struct GroupText {
    operands: Range<usize>,
    types: Option<Range<usize>>,
    /// Whether the types are one that each operand has, rather than a list.
    is_shared: bool,
}

impl Draft {
    pub(super) fn boxed() -> Box<Self> {
        let state = OpState::new(&UNREGISTERED, Loc::UNKNOWN);
        Box::new(Self { state, operands: Vec::new(), types: Vec::new(), groups: Vec::new() })
    }

    /// Sets the operands of a group.
    pub fn set_operands(&mut self, group: &str, operands: &[Operand]) {
        let (index, start) = (self.index_named(group), self.operands.len());
        self.operands.extend_from_slice(operands);
        self.groups[index].operands = start..self.operands.len();
    }

    /// Sets the types of a group of operands or results.
    pub fn set_types(&mut self, group: &str, types: &[TypeId]) {
        self.push_types(self.index_named(group), types);
    }

    /// The operands that were read for a group.
    pub fn operands(&self, group: &str) -> &[Operand] {
        &self.operands[self.groups[self.index_named(group)].operands.clone()]
    }

    /// The types that were read for a group.
    pub fn types(&self, group: &str) -> &[TypeId] {
        &self.types[self.groups[self.index_named(group)].types.clone().unwrap_or_default()]
    }

    fn index_named(&self, name: &str) -> usize {
        let found = value_defs(self.state.def).position(|def| def.name == name);
        found.unwrap_or_else(|| {
            panic!("'{}' declares no operand or result '{name}'", self.state.def.name)
        })
    }

    #[inline]
    fn index_of(&self, group: Group) -> usize {
        match group {
            Group::Operand(index) => index,
            Group::Result(index) => self.state.def.signature.operands.len() + index,
            Group::AllOperands => self.groups.len() - 2,
            Group::AllResults => self.groups.len() - 1,
        }
    }

    #[inline]
    fn group(&mut self, group: Group) -> &mut GroupText {
        let index = self.index_of(group);
        &mut self.groups[index]
    }

    #[inline]
    fn push_types(&mut self, index: usize, types: &[TypeId]) {
        self.groups[index].types = Some(self.types.len()..self.types.len() + types.len());
        self.types.extend_from_slice(types);
    }

    #[inline]
    fn imply_type(&mut self, index: usize, ty: TypeId) {
        self.push_types(index, &[ty]);
        self.groups[index].is_shared = true;
    }

    /// Whether the text has one list of operands, and an attribute that divides it.
    fn states_segments(&self) -> bool {
        self.state.def.has_segments()
            && !self.groups[self.index_of(Group::AllOperands)].operands.is_empty()
    }

    /// Distributes `operands`, `type(operands)` and `type(results)` among the declared groups.
    fn spread_whole_lists(&mut self) -> Result {
        let (def, all) = (self.state.def, self.group(Group::AllOperands).clone());
        let part = |whole: &Range<usize>, range: Range<usize>| {
            whole.start + range.start.min(whole.len())..whole.start + range.end.min(whole.len())
        };
        let mut taken = 0;
        for index in 0..def.signature.operands.len() {
            let group = &mut self.groups[index];
            if !all.operands.is_empty() {
                group.operands =
                    part(&all.operands, def.operand_range(index, all.operands.len(), None));
            }
            if let Some(types) = &all.types {
                group.types = Some(part(types, taken..taken + group.operands.len()));
            }
            taken += group.operands.len();
        }
        if let Some(types) = self.group(Group::AllResults).types.clone() {
            for index in 0..def.signature.results.len() {
                self.group(Group::Result(index)).types =
                    Some(part(&types, def.result_range(index, types.len())));
            }
        }
        let given = taken.max(all.operands.len());
        match all.types {
            Some(types) if types.len() != given => Err(self.state.error(format_args!(
                "has {}, but {} for them",
                counted(given, "operand"),
                counted(types.len(), "type")
            ))),
            _ if given > taken => Err(self
                .state
                .error(format_args!("has {}, but takes {taken}", counted(given, "operand")))),
            _ => Ok(()),
        }
    }
}

fn value_defs(def: &OpDef) -> impl Iterator<Item = &'static ValueDef> + use<> {
    def.signature.operands.iter().chain(def.signature.results)
}

impl Parser<'_> {
    pub(super) fn formatted_op(&mut self, draft: &mut Draft) -> Result {
        let (signature, plan) = (draft.state.def.signature, draft.state.def.plan());
        draft.operands.clear();
        draft.types.clear();
        draft.groups.clear();
        draft
            .groups
            .resize(signature.operands.len() + signature.results.len() + 2, GroupText::default());
        self.elements(&plan.elements, plan, draft)?;
        self.complete_types(plan, draft)?;
        self.resolve_groups(draft)
    }

    fn elements(&mut self, elements: &[Element], plan: &Plan, draft: &mut Draft) -> Result {
        let def = draft.state.def;
        for element in elements {
            match *element {
                Element::Space => {}
                Element::Punctuation(text) => self.expect(text)?,
                Element::Keyword(text) => self.expect_keyword(text)?,
                Element::Operands(group) => {
                    let start = draft.operands.len();
                    self.repeat(
                        group.arity(def),
                        |p| p.at("%"),
                        |p| p.operand().map(|operand| draft.operands.push(operand)),
                    )?;
                    draft.group(group).operands = start..draft.operands.len();
                }
                Element::Types { group, prefix } => {
                    let start = draft.types.len();
                    let at_type = |p: &Self| p.at_type() || prefix.is_some() && p.at("<");
                    self.repeat(group.arity(def), at_type, |p| {
                        let ty = if let Some(prefix) = prefix {
                            p.type_after_prefix(prefix)?
                        } else {
                            p.ty()?
                        };
                        draft.types.push(ty);
                        Ok(())
                    })?;
                    draft.group(group).types = Some(start..draft.types.len());
                }
                Element::FunctionalType(inputs, results) => {
                    let (input_types, result_types) = self.function_signature()?;
                    draft.push_types(draft.index_of(inputs), &input_types);
                    draft.push_types(draft.index_of(results), &result_types);
                }
                Element::Attr { slot, qualified } => {
                    let form =
                        if qualified { AttrForm::Full } else { def.signature.attrs[slot].form };
                    draft.state.slots[slot] = Some(self.attr_in_form(form)?);
                }
                Element::Regions { arity, .. } => {
                    self.repeat(arity, |p| p.at("{"), |p| p.op_region(&mut draft.state))?
                }
                Element::Successors { arity, .. } => {
                    self.repeat(
                        arity,
                        |p| p.at("^"),
                        |p| p.successor().map(|block| draft.state.successors.push(block)),
                    )?;
                }
                Element::AttrDict { with_keyword } => {
                    let filled = if with_keyword {
                        self.attr_dict_with_keyword(&mut draft.state)?
                    } else {
                        self.attr_dict(&mut draft.state)?
                    };
                    if filled & (plan.always_outside | plan.newest_outside) != 0 {
                        self.saw_spelling_until(Syntax::Llvm23);
                    }
                }
                Element::PropDict => self.property_dict(&mut draft.state)?,
                Element::Optional { ref then, ref otherwise, .. } => {
                    self.optional_group(then, otherwise, plan, draft)?
                }
                Element::AnyOrder(ref clauses) => self.clauses(clauses, plan, draft)?,
                Element::Newest(ref elements) => {
                    let start = self.pos;
                    self.elements(elements, plan, draft)?;
                    if self.pos != start {
                        self.saw_spelling_since(Syntax::Llvm24);
                    }
                }
                Element::Custom(directive) => (directive.parse)(self, draft)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn repeat(
        &mut self,
        arity: Arity,
        is_there: impl Fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        match arity {
            Arity::One => item(self),
            _ if !is_there(self) => Ok(()),
            Arity::Optional => item(self),
            Arity::Variadic => self.comma_separated(item),
        }
    }

    fn op_region(&mut self, state: &mut OpState) -> Result {
        let region = self.region(&[])?;
        match state.def.implicit_terminator {
            Some(terminator) => self.ir.ensure_terminator(region, terminator, state.loc),
            None if state.def.has(Trait::SingleBlock) && self.ir.region(region).is_empty() => {
                self.ir.add_block(region, &[], state.loc);
            }
            None => {}
        }
        state.regions.push(region);
        Ok(())
    }

    #[inline]
    fn optional_group(
        &mut self,
        then: &[Element],
        otherwise: &[Element],
        plan: &Plan,
        draft: &mut Draft,
    ) -> Result {
        let first = then.iter().position(|element| !matches!(element, Element::Space)).unwrap_or(0);
        if let Element::Custom(directive) = then[first] {
            // Such a directive reads nothing where its part is absent.
            let start = self.pos;
            (directive.parse)(self, draft)?;
            return self.elements(
                if self.pos == start { otherwise } else { &then[first + 1..] },
                plan,
                draft,
            );
        }
        let (taken, skipped) = if self.at_element(&then[first], draft.state.def) {
            (then, otherwise)
        } else {
            (otherwise, then)
        };
        if !draft.state.def.signature.regions.is_empty() {
            let absent = skipped
                .iter()
                .filter(|element| matches!(element, Element::Regions { arity: Arity::One, .. }));
            draft.state.regions.extend(absent.map(|_| self.ir.create_region()));
        }
        if taken.is_empty() { Ok(()) } else { self.elements(taken, plan, draft) }
    }

    #[inline]
    fn at_element(&self, element: &Element, def: &OpDef) -> bool {
        match *element {
            Element::Punctuation(text) => self.at(text),
            Element::Keyword(text) => self.at_keyword(text),
            Element::Operands(_) => self.at("%"),
            Element::Attr { qualified: true, .. } => self.at("#"),
            Element::Attr { slot, .. } => self.at_attr_in_form(def.signature.attrs[slot].form),
            Element::Regions { .. } => self.at("{"),
            Element::Successors { .. } => self.at("^"),
            Element::Types { .. } | Element::FunctionalType(..) => self.at_type(),
            Element::Optional { ref then, .. } => then
                .iter()
                .find(|first| !matches!(first, Element::Space))
                .is_some_and(|first| self.at_element(first, def)),
            _ => false,
        }
    }

    fn clauses(&mut self, clauses: &[Element], plan: &Plan, draft: &mut Draft) -> Result {
        let mut seen = 0u64;
        while let Some(index) =
            clauses.iter().position(|clause| self.at_element(clause, draft.state.def))
        {
            if seen >> index & 1 != 0 {
                return Err(self.error(format_args!("the op has {} twice", self.describe_token())));
            }
            seen |= 1 << index;
            self.elements(&clauses[index..=index], plan, draft)?;
        }
        Ok(())
    }

    /// Fills in the types that the text leaves to exact constraints and type rules.
    fn complete_types(&mut self, plan: &Plan, draft: &mut Draft) -> Result {
        let def = draft.state.def;
        let whole_lists = &draft.groups[draft.index_of(Group::AllOperands)..];
        if whole_lists.iter().any(|all| all.types.is_some() || !all.operands.is_empty())
            && !draft.states_segments()
        {
            draft.spread_whole_lists()?;
        }
        for (index, value) in value_defs(def).enumerate() {
            if let Some(exact) =
                value.constraint.exact.filter(|_| draft.groups[index].types.is_none())
            {
                draft.imply_type(index, exact(self.ctx));
            }
        }
        for rule in &plan.rules {
            let target = draft.index_of(rule.target);
            let source = match rule.source {
                _ if draft.groups[target].types.is_some() => continue,
                RuleSource::Attr(slot) => {
                    draft.state.slots[slot].and_then(|attr| self.ctx.attr(attr).ty())
                }
                RuleSource::Values(group) => draft
                    .group(group)
                    .types
                    .clone()
                    .and_then(|mut types| types.next())
                    .map(|index| self.ctx.ty(draft.types[index])),
            };
            match source.map(|source| (source, (rule.derive)(source))) {
                Some((_, Some(ty))) => draft.imply_type(target, ty),
                Some((source, None)) => {
                    return Err(draft.state.error(format_args!(
                        "cannot have type '{source}' for '{}'",
                        rule.source_name
                    )));
                }
                None if rule.target.arity(def) == Arity::One => {
                    return Err(draft
                        .state
                        .error(format_args!("needs a type for '{}'", rule.source_name)));
                }
                None => {}
            }
        }
        Ok(())
    }

    fn resolve_groups(&mut self, draft: &mut Draft) -> Result {
        let states_segments = draft.states_segments();
        let Draft { state, operands, types, groups } = draft;
        let [declared @ .., all_operands, all_results] = &groups[..] else { return Ok(()) };
        let (operand_groups, result_groups) = declared.split_at(state.def.signature.operands.len());
        let types_of = |group: &GroupText| &types[group.types.clone().unwrap_or_default()];
        for group in
            if states_segments { std::slice::from_ref(all_operands) } else { operand_groups }
        {
            let operands = &operands[group.operands.clone()];
            if group.is_shared {
                for &operand in operands {
                    state.operands.push(self.resolve(operand, types_of(group)[0])?);
                }
            } else {
                self.resolve_all(operands, types_of(group), &mut state.operands)?;
            }
        }
        if state.def.has_segments() && !states_segments {
            state.segments.extend(operand_groups.iter().map(|group| group.operands.len() as i64));
        }
        if all_results.types.is_some() {
            state.result_types.extend_from_slice(types_of(all_results));
            return Ok(());
        }
        for (group, result) in result_groups.iter().zip(state.def.signature.results) {
            if !group.is_shared || result.arity == Arity::One {
                types_of(group).iter().for_each(|&ty| state.result_types.push(ty));
            }
        }
        Ok(())
    }
}
