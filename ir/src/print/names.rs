//! The names that values and blocks are printed with.

use std::cell::OnceCell;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{PrintOptions, Printer};
use crate::{Block, Op, Region, SideTable, Value, ValueId};

/// What follows the `%` of a value.
#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    /// The value is outside what was named.
    #[default]
    Unknown,
    Number(u32),
    Argument(u32),
    /// An index into [`Names::text_ends`].
    Text(u32),
}

#[derive(Clone, Copy, Default)]
struct Name {
    label: Label,
    /// For one of several results that share a label, its number among them plus one.
    member: u32,
}

#[derive(Default)]
pub(super) struct Names {
    values: SideTable<Name>,
    blocks: SideTable<u32>,
    texts: Vec<u8>,
    text_ends: Vec<usize>,
}

/// The next number of each kind. Sibling regions start from the same ones.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

fn take_next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

/// Takes the names that an op suggests for its results.
pub struct ResultNames<'a> {
    names: &'a mut Names,
    counters: Counters,
    /// The texts that are taken in the current region and those around it.
    taken: HashTable<u32>,
    taken_in_order: Vec<u32>,
    hasher: DefaultHashBuilder,
    /// Whether every op that gets a name is known to be valid.
    is_verified: bool,
}

impl Names {
    /// Names the values of `target` as they would be named in the text of `root`, which holds it.
    pub(super) fn of(root: Op<'_>, target: Op<'_>, options: &PrintOptions) -> Self {
        let ir = root.ir();
        let mut names = Self {
            values: SideTable::new(ir.value_count(), Name::default()),
            blocks: SideTable::new(ir.block_count(), 0),
            ..Self::default()
        };
        let mut namer = ResultNames {
            names: &mut names,
            counters: Counters::default(),
            taken: HashTable::new(),
            taken_in_order: Vec::new(),
            hasher: DefaultHashBuilder::default(),
            is_verified: options.assume_verified || root == target,
        };
        let is_unique = options.generic || options.unique_names;
        let path: hashbrown::HashSet<_> = target.ancestors().collect();
        namer.name_results(root, options);
        let mut pending: Vec<_> = root
            .regions()
            .map(|region| (region, namer.counters, namer.taken_in_order.len(), root == target))
            .collect();
        let mut ops_with_regions = Vec::new();
        while let Some((region, counters, taken, is_printed)) = pending.pop() {
            if !is_unique {
                namer.counters = counters;
            }
            namer.release_from(taken);
            namer.name_region(region, options, &mut ops_with_regions);
            for op in
                ops_with_regions.drain(..).filter(|op| is_printed || is_unique || path.contains(op))
            {
                pending.extend(op.regions().map(|inner| {
                    (inner, namer.counters, namer.taken_in_order.len(), is_printed || op == target)
                }));
            }
        }
        names
    }

    fn text(&self, index: u32) -> &[u8] {
        let index = index as usize;
        &self.texts
            [index.checked_sub(1).map_or(0, |before| self.text_ends[before])..self.text_ends[index]]
    }

    #[inline]
    fn get(&self, value: ValueId) -> Name {
        self.values[value.index()]
    }

    #[inline]
    fn get_mut(&mut self, value: Value<'_>) -> &mut Name {
        &mut self.values[value.id().index()]
    }

    pub(super) fn block_number(&self, block: Block<'_>) -> u32 {
        self.blocks[block.id().index()]
    }
}

/// The names by which a tool shows values to people.
pub struct ValueNames<'a> {
    root: Op<'a>,
    printed: OnceCell<Names>,
}

impl<'a> ValueNames<'a> {
    /// For the values of the module that holds `op`.
    pub fn around(op: Op<'a>) -> Self {
        Self { root: op.ancestors().last().unwrap_or(op), printed: OnceCell::new() }
    }

    /// The [producer's name](Value::producer_name), or else `%` and the name [in the text](Self::in_text).
    pub fn shown(&self, value: Value<'_>) -> String {
        value.producer_name().map_or_else(|| format!("%{}", self.in_text(value)), String::from)
    }

    /// The [written name](Value::written_name), or else the one that the value is printed with. It has no `%`.
    pub fn in_text(&self, value: Value<'_>) -> String {
        if let Some(name) = value.written_name() {
            return name.into();
        }
        let names =
            self.printed.get_or_init(|| Names::of(self.root, self.root, &PrintOptions::default()));
        match names.get(value.id()).label {
            Label::Number(number) => number.to_string(),
            Label::Argument(number) => format!("arg{number}"),
            Label::Text(index) => String::from_utf8_lossy(names.text(index)).into(),
            Label::Unknown => "<unknown>".into(),
        }
    }
}

impl ResultNames<'_> {
    /// Names a result. The results after it that get no name of their own share this one.
    /// Characters that a name cannot have are replaced, and a name that is taken gets a number.
    pub fn set(&mut self, result: Value<'_>, name: impl std::fmt::Display) {
        use std::io::Write;
        let start = self.names.texts.len();
        write!(self.names.texts, "{name}").expect("a vector takes any bytes");
        make_readable(&mut self.names.texts, start);
        let stem_end = self.names.texts.len();
        let index = self.names.text_ends.len() as u32;
        loop {
            let (names, hasher) = (&*self.names, &self.hasher);
            let text = &names.texts[start..];
            let hash = hasher.hash_one(text);
            if self.taken.find(hash, |&other| names.text(other) == text).is_none() {
                self.taken.insert_unique(hash, index, |&other| hasher.hash_one(names.text(other)));
                break;
            }
            self.names.texts.truncate(stem_end);
            self.names.texts.push(b'_');
            self.names.texts.extend_from_slice(
                itoa::Buffer::new().format(take_next(&mut self.counters.conflict)).as_bytes(),
            );
        }
        self.taken_in_order.push(index);
        self.names.text_ends.push(self.names.texts.len());
        self.names.get_mut(result).label = Label::Text(index);
    }

    fn release_from(&mut self, count: usize) {
        for index in self.taken_in_order.drain(count..) {
            if let Ok(entry) = self
                .taken
                .find_entry(self.hasher.hash_one(self.names.text(index)), |&other| other == index)
            {
                entry.remove();
            }
        }
    }

    /// Names what is directly in `region`, and adds its ops that have regions to `ops_with_regions`.
    fn name_region<'a>(
        &mut self,
        region: Region<'a>,
        options: &PrintOptions,
        ops_with_regions: &mut Vec<Op<'a>>,
    ) {
        let namer = region.parent().and_then(|op| Some((op, op.def().argument_name?)));
        let namer = namer.filter(|&(op, _)| !options.generic && self.is_sound(op));
        for (number, block) in (0..).zip(region.blocks()) {
            self.names.blocks[block.id().index()] = number;
            for (index, argument) in block.arguments().enumerate() {
                if let Some((op, name)) = namer.filter(|_| number == 0) {
                    self.set(argument, name(op, index));
                    continue;
                }
                self.names.get_mut(argument).label = match number {
                    0 => Label::Argument(take_next(&mut self.counters.argument)),
                    _ => Label::Number(take_next(&mut self.counters.value)),
                };
            }
            for op in block.ops() {
                self.name_results(op, options);
                if op.num_regions() > 0 {
                    ops_with_regions.push(op);
                }
            }
        }
    }

    /// The ops around one that is printed alone have not been verified with it.
    fn is_sound(&self, op: Op<'_>) -> bool {
        self.is_verified || crate::verify::declared::check(op).is_ok()
    }

    #[inline]
    fn name_results(&mut self, op: Op<'_>, options: &PrintOptions) {
        let Some(first) = op.results().next() else { return };
        if let Some(suggest) =
            op.def().name_results.filter(|_| !options.generic && self.is_sound(op))
        {
            suggest(op, self);
        }
        let name = self.names.get_mut(first);
        if name.label == Label::Unknown {
            name.label = Label::Number(take_next(&mut self.counters.value));
        }
        for (before, result) in op.results().zip(op.results().skip(1)) {
            if self.names.get(result.id()).label == Label::Unknown {
                let before = self.names.get_mut(before);
                before.member = before.member.max(1);
                let name = Name { label: before.label, member: before.member + 1 };
                *self.names.get_mut(result) = name;
            }
        }
    }
}

/// Makes the text from `start` on a name that reads back, and that no number or argument has.
fn make_readable(texts: &mut Vec<u8>, start: usize) {
    let is_allowed =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-');
    if !texts[start..].iter().all(is_allowed) {
        for byte in texts.split_off(start) {
            match byte {
                b' ' => texts.push(b'_'),
                _ if is_allowed(&byte) => texts.push(byte),
                _ => texts.extend_from_slice(format!("{byte:X}").as_bytes()),
            }
        }
    }
    if matches!(texts[start..], [] | [b'0'..=b'9', ..] | [b'a', b'r', b'g', b'0'..=b'9', ..]) {
        texts.insert(start, b'_');
    }
}

impl Printer<'_> {
    #[inline]
    fn label(&mut self, label: Label) {
        self.text("%");
        match label {
            Label::Number(number) => self.int(number),
            Label::Argument(number) => self.list("arg", "", [number], Self::int),
            Label::Text(index) => self.bytes(self.layout.names.text(index)),
            Label::Unknown => self.text("<unknown>"),
        }
    }

    /// Writes the name of a value.
    #[inline]
    pub fn value(&mut self, value: Value<'_>) {
        let name = self.layout.names.get(value.id());
        self.label(name.label);
        if name.member > 0 {
            self.list("#", "", [name.member - 1], Self::int);
        }
    }

    /// Writes the names of values with `, ` between them.
    #[inline]
    pub fn values<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) {
        self.comma_separated(values, Self::value);
    }

    /// Writes `%0:2, %name = `.
    #[inline]
    pub(super) fn result_names(&mut self, op: Op<'_>) {
        let mut names = op.results().map(|result| self.layout.names.get(result.id())).peekable();
        while let Some(name) = names.next() {
            // A group is written once its last member tells its size.
            if names.peek().is_some_and(|next| next.member > 1) {
                continue;
            }
            self.label(name.label);
            if name.member > 0 {
                self.list(":", "", [name.member], Self::int);
            }
            if names.peek().is_some() { self.text(", ") } else { self.text(" = ") }
        }
    }

    /// Writes the name of a block.
    pub fn successor(&mut self, block: Block<'_>) {
        self.text("^bb");
        self.int(self.layout.names.block_number(block));
    }
}
