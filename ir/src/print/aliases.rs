//! Aliases such as `#map1` and `#loc2`: which there are, their names and their order.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use super::attrs::TypeSuffix;
use super::{Layout, Printer};
use crate::attrs::AttrKind;
use crate::builtin::Unregistered;
use crate::limits::with_stack;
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
    /// The parts in which everything that could get an alias has been visited.
    settled: HashSet<Part>,
    /// Makes it print every op, which the tests compare with.
    skips_nothing: bool,
}

/// How many ops inside one are looked at to tell that it can be skipped. Each level of nesting looks again.
const MOST_SKIPPED_OPS: usize = 32;

impl Collector {
    /// Whether printing `op` can find no new alias. Nearly all ops use only the maps of earlier ones.
    fn can_skip(&mut self, op: Op<'_>, layout: &Layout) -> bool {
        if self.skips_nothing || layout.options.locations && op.num_regions() > 0 {
            return false;
        }
        let mut is_settled = |op: Op<'_>| {
            // The generic form also shows attributes that a declared op does not store.
            let mut all = !op.is_registered() || layout.custom_printer(op).is_some();
            op.for_each_part(&mut |part| all = all && self.is_settled(op.ctx(), part));
            all
        };
        match op.num_regions() {
            0 => is_settled(op),
            _ => {
                op.walk().enumerate().all(|(count, op)| count < MOST_SKIPPED_OPS && is_settled(op))
            }
        }
    }

    #[inline]
    fn is_settled(&mut self, ctx: &Context, part: Part) -> bool {
        self.settled.contains(&part) || self.settle(ctx, part)
    }

    #[inline(never)]
    fn settle(&mut self, ctx: &Context, part: Part) -> bool {
        let mut is_settled =
            self.indices.get(&part).is_some_and(|&at| !self.visited[at].is_deferred);
        if !is_settled && stem_of(ctx, part).is_none() && part.opaque_body(ctx).is_none() {
            is_settled = true;
            let mut visit = |child| is_settled = is_settled && self.is_settled(ctx, child);
            with_stack(|| part.for_each_child(ctx, &mut visit));
        }
        is_settled && self.settled.insert(part)
    }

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
        Self::found_by(Collector::default(), op, layout)
    }

    fn found_by(collector: Collector, op: Op<'_>, layout: &Layout) -> Self {
        let mut printer = Printer::new(op.ctx(), layout, Default::default());
        printer.collector = Some(Box::new(collector));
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
            if collector.can_skip(op, self.layout) {
                return;
            }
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::{Ir, PrintOptions, Source};

    fn attr(random: &mut Rng) -> String {
        match random.u32(..5) {
            0 => format!("affine_map<(d0) -> (d0 + {})>", random.u32(1..9)),
            1 => format!("[{}, {}]", attr(random), attr(random)),
            2 => format!("loc(\"file\":{}:1)", random.u32(1..9)),
            3 => ty(random),
            _ => random.u32(..3).to_string(),
        }
    }

    fn ty(random: &mut Rng) -> String {
        if random.bool() { "i32".into() } else { format!("tensor<1xi8, {}>", attr(random)) }
    }

    fn ops(random: &mut Rng, depth: u32) -> String {
        let op = |_| {
            let region = match random.u32(..depth + 2) {
                0 if depth < 3 => {
                    format!("({{ ^bb0(%a{depth}: {}): {} }})", ty(random), ops(random, depth + 1))
                }
                _ => String::new(),
            };
            let (attr, ty, line) = (attr(random), ty(random), random.u32(1..9));
            format!(
                "\"other.op\"() {region} {{key = {attr}}} : () -> {ty} loc(\"file\":{line}:1)\n"
            )
        };
        (0..6).map(op).collect()
    }

    #[test]
    fn skipping_ops_changes_no_alias() {
        let (ctx, mut random) = (Context::new(&[]), Rng::with_seed(1));
        ctx.set_allows_unregistered_dialects(true);
        for locations in [false, true].repeat(50) {
            let (mut ir, text) = (Ir::new(&ctx), ops(&mut random, 0));
            let module = ir.parse(&Source::new("test", text.clone())).unwrap().module;
            let layout = Layout::new(PrintOptions { locations, ..PrintOptions::default() });
            let [quick, plain] = [false, true].map(|skips_nothing| {
                let collector = Collector { skips_nothing, ..Collector::default() };
                let aliases = Aliases::found_by(collector, ir.op(module), &layout).in_order;
                Vec::from_iter(aliases.iter().map(|it| (it.part, it.number, it.is_deferred)))
            });
            assert!(!plain.is_empty() && quick == plain, "{text}");
        }
    }
}
