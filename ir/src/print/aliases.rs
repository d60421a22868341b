//! Aliases such as `#map1` and `#loc2`: which there are, their names and their order.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use super::attrs::TypeSuffix;
use super::{Layout, Printer};
use crate::attrs::AttrKind;
use crate::builtin::Unregistered;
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
            AttrKind::Dialect(custom) => custom.alias(),
            AttrKind::Distinct { referenced, .. } if *referenced != AttrId::UNIT => {
                Some("#distinct")
            }
            _ => None,
        },
    }
}

/// The name for what gets an alias only because the body of an unknown dialect's type or attribute had one for it:
/// its mnemonic, if it has one.
fn stem_for_bodies(ctx: &Context, part: Part) -> String {
    let (sigil, plain) = if matches!(part, Part::Type(_)) { ('!', "type") } else { ('#', "attr") };
    let text = part.opaque_body(ctx).map_or(&[][..], |body| &body.text);
    let len = text.iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'_').count();
    let mnemonic = str::from_utf8(&text[..len]).ok().filter(|it| !it.is_empty());
    format!("{sigil}{}", mnemonic.unwrap_or(plain))
}

/// What looks like an alias in the text of a body, and so is none. No alias may take such a name.
fn unresolved_names(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    memchr::memchr2_iter(b'#', b'!', text).map(move |sigil| {
        &text[sigil..][..=text[sigil + 1..].iter().take_while(is_in_name).count()]
    })
}

struct Visited {
    part: Part,
    stem: Option<Cow<'static, str>>,
    /// Whether its alias is used only in the bodies of unknown dialects' types and attributes.
    is_for_bodies: bool,
    /// Greater than that of any aliased part inside it, so that sorting by it defines each alias
    /// before its use.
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
    /// The parts of unregistered ops' properties that have been searched for bodies.
    searched: HashSet<Part>,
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
    stem: Cow<'static, str>,
    number: usize,
    is_for_bodies: bool,
    is_deferred: bool,
}

#[derive(Default)]
pub(super) struct Aliases {
    in_order: Vec<Alias>,
    indices: HashMap<Part, usize>,
}

impl Aliases {
    fn get(&self, part: Part) -> Option<&Alias> {
        self.indices.get(&part).map(|&index| &self.in_order[index])
    }

    /// Finds the aliases by printing `op` once and discarding the text.
    pub(super) fn of(op: Op<'_>, layout: &Layout) -> Self {
        let mut printer = Printer::new(op.ctx(), layout, Default::default());
        printer.collector = Some(Box::default());
        printer.op(op);
        let mut visited = printer.collector.map(|collector| collector.visited).unwrap_or_default();
        let bodies = visited.iter().filter_map(|entry| entry.part.opaque_body(op.ctx()));
        let taken: HashSet<_> = bodies.flat_map(|body| unresolved_names(&body.text)).collect();
        let is_taken = |stem: &str, number: usize| match number {
            _ if taken.is_empty() => false,
            0 => taken.contains(stem.as_bytes()),
            _ => taken.contains(format!("{stem}{number}").as_bytes()),
        };
        visited.retain(|entry| entry.stem.is_some());
        visited.sort_by(|a, b| (a.depth, &a.stem).cmp(&(b.depth, &b.stem)));
        let mut counts = HashMap::new();
        let in_order: Vec<_> = visited
            .into_iter()
            .filter_map(|Visited { part, stem, is_for_bodies, is_deferred, .. }| {
                let stem = stem?;
                let count = counts.entry(stem.clone()).or_insert(0);
                let number = (*count..).find(|&number| !is_taken(&stem, number))?;
                *count = number + 1;
                Some(Alias { part, stem, number, is_for_bodies, is_deferred })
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
        let alias = self.layout.aliases.get(part).filter(|alias| !alias.is_for_bodies);
        alias.map(|alias| self.alias_name(alias)).is_some()
    }

    /// Writes `part` where the body of an unknown dialect's type or attribute had an alias for it. It gets one again,
    /// since debug information shares so much that its text would otherwise grow exponentially.
    pub(super) fn alias_in_body(&mut self, part: Part) {
        self.collect(part);
        let Some(collector) = &mut self.collector else {
            return match self.layout.aliases.get(part) {
                Some(alias) => self.alias_name(alias),
                None => self.spell(part),
            };
        };
        let entry = &mut collector.visited[collector.indices[&part]];
        if entry.stem.is_none() {
            entry.stem = Some(stem_for_bodies(self.ctx, part).into());
            (entry.is_for_bodies, entry.depth) = (true, entry.depth.max(1));
        }
    }

    fn alias_name(&mut self, alias: &Alias) {
        self.text(&alias.stem);
        if alias.number > 0 {
            self.int(alias.number);
        }
    }

    pub(super) fn spell(&mut self, part: Part) {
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
            stem: stem.map(Cow::from),
            is_for_bodies: false,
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
        super::ops::derived_attr(op).into_iter().for_each(|derived| self.attr(derived.value));
        if let Some(properties) = op.cast().and_then(Unregistered::properties) {
            self.collect_bodies(Part::Attr(properties.id()));
        }
    }

    /// Visits only the types and attributes of unknown dialects within `part`. MLIR gives no alias to anything else
    /// in the properties of an unregistered op.
    fn collect_bodies(&mut self, part: Part) {
        let mut pending = vec![part];
        while let Some(part) = pending.pop() {
            if part.opaque_body(self.ctx).is_some() {
                self.collect(part);
            } else if self.collector.as_mut().is_some_and(|it| it.searched.insert(part)) {
                let first_child = pending.len();
                part.for_each_child(self.ctx, &mut |child| pending.push(child));
                pending[first_child..].reverse();
            }
        }
    }

    fn set_deferring(&mut self, is_deferring: bool) {
        if let Some(collector) = &mut self.collector {
            collector.is_deferring = is_deferring;
        }
    }
}
