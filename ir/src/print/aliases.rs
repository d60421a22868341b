//! Aliases such as `#map1` and `#loc2`: which there are, their names and their order.

use hashbrown::HashMap;

use super::attrs::TypeSuffix;
use super::{Layout, Printer};
use crate::attrs::AttrKind;

use crate::types::{LONGEST_INLINE_TUPLE, TypeKind};
use crate::{AttrId, Context, Op, Part};

/// The name that a type or an attribute is printed under, if it gets one.
fn stem_of(ctx: &Context, part: Part) -> Option<&'static str> {
    match part {
        Part::Type(id) => match ctx.ty(id).kind() {
            TypeKind::Tuple(members) if members.len() > LONGEST_INLINE_TUPLE => Some("!tuple"),
            _ => None,
        },
        Part::Attr(id) => match ctx.attr(id).kind() {
            AttrKind::AffineMap(_) => Some("#map"),
            AttrKind::IntegerSet(_) => Some("#set"),
            AttrKind::Location(_) => Some("#loc"),
            AttrKind::Distinct { referenced, .. } if *referenced != AttrId::UNIT => {
                Some("#distinct")
            }
            _ => None,
        },
    }
}

struct Visited {
    part: Part,
    stem: Option<&'static str>,
    /// Above that of everything that it holds, if any of that has an alias; so in this order each
    /// alias is defined before it is used.
    depth: usize,
    /// Whether only locations of ops lead to it, so that it can be defined after them.
    is_deferred: bool,
    children: std::ops::Range<usize>,
}

/// Every type and attribute that printing reaches, in order.
#[derive(Default)]
pub(super) struct Collector {
    indices: HashMap<Part, usize>,
    visited: Vec<Visited>,
    children: Vec<usize>,
    /// The children so far of everything that is being visited.
    open: Vec<usize>,
    is_deferring: bool,
}

impl Collector {
    fn require_early(&mut self, index: usize) {
        let mut pending = vec![index];
        while let Some(index) = pending.pop() {
            if std::mem::take(&mut self.visited[index].is_deferred) {
                pending.extend(&self.children[self.visited[index].children.clone()]);
            }
        }
    }
}

struct Alias {
    part: Part,
    stem: &'static str,
    number: usize,
    is_deferred: bool,
}

#[derive(Default)]
pub(super) struct Aliases {
    in_order: Vec<Alias>,
    indices: HashMap<Part, usize>,
}

impl Aliases {
    /// Finds the aliases by printing `op` once into nothing.
    pub(super) fn of(op: Op<'_>, layout: &Layout) -> Self {
        let mut printer = Printer::new(op.ctx(), layout, Default::default());
        printer.collector = Some(Box::default());
        printer.op(op);
        let mut visited = printer.collector.map(|collector| collector.visited).unwrap_or_default();
        visited.retain(|entry| entry.stem.is_some());
        visited.sort_by_key(|entry| (entry.depth, entry.stem));
        let mut counts = HashMap::new();
        let in_order: Vec<_> = visited
            .iter()
            .filter_map(|&Visited { part, stem, is_deferred, .. }| {
                let count = counts.entry(stem?).or_insert(0);
                Some(Alias {
                    part,
                    stem: stem?,
                    number: std::mem::replace(count, *count + 1),
                    is_deferred,
                })
            })
            .collect();
        Self { indices: in_order.iter().map(|alias| alias.part).zip(0..).collect(), in_order }
    }
}

impl Printer<'_> {
    /// Writes the alias of `part` if it has one; returns whether nothing more is to be written.
    pub(super) fn alias(&mut self, part: Part) -> bool {
        if self.collector.is_some() {
            self.collect(part);
            return true;
        }
        let aliases = &self.layout.aliases;
        aliases.indices.get(&part).map(|&index| self.alias_name(&aliases.in_order[index])).is_some()
    }

    fn alias_name(&mut self, alias: &Alias) {
        self.text(alias.stem);
        if alias.number > 0 {
            self.int(alias.number);
        }
    }

    fn spell(&mut self, part: Part) {
        match part {
            Part::Type(id) => self.spell_type(id),
            Part::Attr(id) => self.spell_attr(id, TypeSuffix::Always),
        }
    }

    /// Writes the definitions that go before the op, or those that go after it.
    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        for alias in
            self.layout.aliases.in_order.iter().filter(|alias| alias.is_deferred == deferred)
        {
            self.alias_name(alias);
            self.text(" = ");
            self.spell(alias.part);
            self.text("\n");
            self.out.flush_if_full();
        }
    }

    fn collect(&mut self, part: Part) {
        let Some(collector) = &mut self.collector else { return };
        let next = collector.visited.len();
        let index = *collector.indices.entry(part).or_insert(next);
        collector.open.push(index);
        if index != next {
            if !collector.is_deferring && collector.visited[index].is_deferred {
                collector.require_early(index);
            }
            return;
        }
        let (stem, first_child) = (stem_of(self.ctx, part), collector.open.len());
        collector.visited.push(Visited {
            part,
            stem,
            depth: 0,
            is_deferred: collector.is_deferring,
            children: 0..0,
        });
        self.spell(part);
        let Some(Collector { visited, children, open, .. }) = self.collector.as_deref_mut() else {
            return;
        };
        let deepest =
            open[first_child..].iter().map(|&child| visited[child].depth).max().unwrap_or(0);
        visited[index].depth = if deepest > 0 { deepest + 1 } else { usize::from(stem.is_some()) };
        visited[index].children = children.len()..children.len() + open.len() - first_child;
        children.extend(open.drain(first_child..));
    }

    /// Visits an op in the order in which MLIR looks for aliases, which is not quite that of its text.
    pub(super) fn collect_from(&mut self, op: Op<'_>) {
        if self.options().locations {
            self.set_deferring(true);
            self.attr(op.loc().to_attr(self.ctx));
            self.set_deferring(false);
        }
        if let Some(collector) = &mut self.collector {
            collector.open.clear();
        }
        if self.custom_op(op) {
            return;
        }
        op.regions().for_each(|region| self.region(region, super::RegionStyle::GENERIC));
        self.op_signature(op);
        op.attrs().into_iter().for_each(|(_, attr)| self.attr(attr));
    }

    fn set_deferring(&mut self, is_deferring: bool) {
        if let Some(collector) = &mut self.collector {
            collector.is_deferring = is_deferring;
        }
    }
}
