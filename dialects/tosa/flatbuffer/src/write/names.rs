//! The names of tensors, shapes and regions.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};
use tilir_ir::prelude::*;
use tilir_tosa::ports::{input_names, output_names};

/// The name of a tensor or a shape.
pub(super) type Name<'a> = Cow<'a, [u8]>;

/// The prefixes of names that the module does not give, as Arm's tools have them.
pub(super) const INPUT: &str = "TosaInput_";
pub(super) const OUTPUT: &str = "TosaOutput_";
pub(super) const INNER: &str = "layer_";

/// The names that count in every block: those of the variables, and those that are made up.
#[derive(Default)]
pub(super) struct Names<'a> {
    taken: HashSet<Name<'a>>,
    /// The names that the module gives, which none that is made up may take.
    reserved: HashSet<&'a [u8]>,
    /// The next number to try after each prefix.
    counters: HashMap<&'static str, usize>,
}

impl<'a> Names<'a> {
    /// Keeps every block from using a name for anything else.
    pub(super) fn take(&mut self, name: &Name<'a>) {
        self.taken.insert(name.clone());
    }

    /// Keeps the names of the inputs and outputs of `function`, and of the tensors that were read into it.
    pub(super) fn reserve(&mut self, function: Op<'a>) {
        let arguments = function.walk().flat_map(Op::regions).flat_map(Region::arguments);
        let locs = function.walk().map(Op::loc).chain(arguments.map(Value::loc));
        let parts = locs.filter_map(|loc| loc.part(function.ctx()));
        self.reserved.extend(parts.flat_map(|part| &part.names).map(|name| &name[..]));
        let ports = input_names(function).into_iter().chain(output_names(function));
        self.reserved.extend(ports.flatten());
    }

    /// A name that nothing else in the file has: `prefix` and a number.
    pub(super) fn fresh(&mut self, prefix: &'static str) -> Name<'a> {
        loop {
            let counter = self.counters.entry(prefix).or_default();
            let name = Name::from(format!("{prefix}{counter}").into_bytes());
            *counter += 1;
            if !self.reserved.contains(&name[..]) && self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

/// The names that one block keeps from the module. Other blocks may have them too.
#[derive(Default)]
pub(super) struct KeptNames<'a>(HashSet<&'a [u8]>);

impl<'a> KeptNames<'a> {
    /// Takes a name, if it is free in this block.
    pub(super) fn try_take(
        &mut self,
        wanted: &'a [u8],
        everywhere: &Names<'a>,
    ) -> Option<Name<'a>> {
        let is_free = !wanted.is_empty() && !everywhere.taken.contains(wanted);
        (is_free && self.0.insert(wanted)).then_some(wanted.into())
    }
}

/// The names at a location, if it was read from a file and has `count` of them.
pub(super) fn names_at(loc: Loc, ctx: &Context, count: usize) -> &[Box<[u8]>] {
    loc.part(ctx).map(|part| &part.names[..]).filter(|names| names.len() == count).unwrap_or(&[])
}

/// The results of `ops` that may have the name of a tensor that was read, in order of priority.
///
/// Ops that a rewrite makes share the location of the one that it matched. The name belongs to that
/// op if it survives, and else to the last of them, which stands for its result.
pub(super) fn inherited<'a>(ops: impl Iterator<Item = Op<'a>>) -> Vec<(ValueId, &'a [u8])> {
    let mut heirs: Vec<_> =
        ops.filter_map(|op| Some((op, op.loc().part(op.ctx())?.writer?))).collect();
    heirs.reverse();
    heirs.sort_by_key(|&(op, writer)| !op.is(writer));
    let named = |(op, _): (Op<'a>, _)| {
        let names = names_at(op.loc(), op.ctx(), op.num_results());
        op.results().zip(names).map(|(result, name)| (result.id(), &name[..]))
    };
    heirs.into_iter().flat_map(named).collect()
}
