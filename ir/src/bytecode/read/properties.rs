//! Inherent attributes in the form that each op's declaration gives them.
//!
//! The form lists the attributes in the order of their names, without the names. So a file only
//! says which attributes its producer knew by how well the list fits each generation's declaration.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Cursor, File};
use crate::bytecode::version;
use crate::decl::{AttrDef, AttrForm};
use crate::{AttrId, OpDef, Result, Syntax, TypeId};

/// The most sets of missing attributes that are tried for one op from an old producer.
const MOST_GUESSES: usize = 64;

type Slots = SmallVec<[Option<AttrId>; 8]>;

/// The properties that have been decoded, by op and index: ops share equal ones.
#[derive(Default)]
pub(super) struct Known(HashMap<(&'static OpDef, u64), Slots>);

impl Known {
    /// The slots of an op whose properties the next number names.
    pub(super) fn slots(
        &mut self,
        file: &mut File<'_>,
        def: &'static OpDef,
        cursor: &mut Cursor<'_>,
    ) -> Result<&Slots> {
        let index = cursor.number()?;
        Ok(match self.0.entry((def, index)) {
            hashbrown::hash_map::Entry::Occupied(known) => known.into_mut(),
            hashbrown::hash_map::Entry::Vacant(new) => {
                let bytes = cursor.pick(&file.properties, index, "set of properties")?.clone();
                new.insert(file.best_fit(def, &bytes)?)
            }
        })
    }
}

impl File<'_> {
    fn best_fit(&mut self, def: &OpDef, bytes: &Cursor<'_>) -> Result<Slots> {
        let likeliest = self.syntax;
        let slots_where = |test: &dyn Fn(&AttrDef) -> bool| {
            (0..)
                .zip(def.signature.attrs)
                .filter(|(_, attr)| test(attr))
                .fold(0u64, |set, (slot, _)| set | 1 << slot)
        };
        let unknown_to = |syntax: Syntax| slots_where(&|attr| attr.since > syntax);
        let first_error = match self.slots_without(unknown_to(likeliest), def, bytes.clone()) {
            Ok(slots) => return Ok(slots),
            Err(error) => error,
        };
        let older = Syntax::ALL.into_iter().rev().filter(|&other| other < likeliest);
        for syntax in older.chain(Syntax::ALL.into_iter().filter(|&other| other > likeliest)) {
            if let Ok(slots) = self.slots_without(unknown_to(syntax), def, bytes.clone()) {
                self.syntax = syntax.min(likeliest);
                return Ok(slots);
            }
        }
        // Releases before LLVM 22, such as that of ptoas, lack some more optional attributes.
        let optional = slots_where(&|attr| !attr.is_required() && attr.since <= Syntax::Llvm22);
        let subsets =
            std::iter::successors(Some(optional), |&set| (set != 0).then(|| (set - 1) & optional));
        let mut subsets: Vec<_> =
            subsets.take(if likeliest <= Syntax::Llvm22 { MOST_GUESSES } else { 0 }).collect();
        subsets.sort_by_key(|set| set.count_ones());
        let fit = subsets.into_iter().find_map(|set| {
            self.slots_without(set | unknown_to(likeliest), def, bytes.clone()).ok()
        });
        fit.ok_or_else(|| {
            first_error.with_note(
                crate::Loc::UNKNOWN,
                format_args!("these are the properties of a '{}'", def.name),
            )
        })
    }

    /// Reads the list as if the op lacked the attributes of a set of slots.
    fn slots_without(
        &mut self,
        unknown: u64,
        def: &OpDef,
        mut cursor: Cursor<'_>,
    ) -> Result<Slots> {
        let mut slots: Slots = smallvec::smallvec![None; def.slot_count()];
        let has_inline_segments = def.has_segments() && self.version >= version::SEGMENTS_INLINE;
        for &slot in def.sorted_slots() {
            slots[slot] = match def.signature.attrs.get(slot) {
                None if has_inline_segments => None,
                None => Some(self.attr(&mut cursor)?),
                Some(attr) if unknown >> slot & 1 != 0 || attr.is_unit_property() => None,
                Some(attr) => {
                    let (index, is_there) = if attr.is_required() {
                        (cursor.number()?, true)
                    } else {
                        cursor.flagged()?
                    };
                    let value = is_there.then(|| self.attr_at(index, &cursor)).transpose()?;
                    // An enum may once have been a string, which the op's upgrade hook converts.
                    let fits = |value| {
                        (attr.accepts)(value)
                            || matches!(attr.form, AttrForm::Enum(_)) && value.as_bytes().is_some()
                    };
                    if value.is_some_and(|value| !fits(self.ctx.attr(value))) {
                        return Err(cursor.error(format_args!(
                            "attribute '{}' must be {}",
                            attr.name, attr.summary
                        )));
                    }
                    value
                }
            };
        }
        // Properties that are not attributes follow those that are, as a byte each.
        for (slot, attr) in def.signature.attrs.iter().enumerate() {
            if attr.is_unit_property() && unknown >> slot & 1 == 0 {
                slots[slot] = (cursor.byte()? != 0).then_some(AttrId::UNIT);
            }
        }
        if has_inline_segments {
            let sizes = segment_sizes(&mut cursor, def.signature.operands.len())?;
            slots[def.signature.attrs.len()] = Some(self.ctx.int_array_attr(TypeId::I32, &sizes));
        }
        // A newer producer may know more attributes, which is harmless while they are absent.
        while !cursor.is_empty() {
            if cursor.number()? != 0 {
                return Err(cursor.error("the op has a property that is not known"));
            }
        }
        Ok(slots)
    }
}

/// All sizes in order, or those that are not zero, each above its position.
fn segment_sizes(cursor: &mut Cursor<'_>, groups: usize) -> Result<Vec<i64>> {
    let (count, is_sparse) = cursor.flagged()?;
    let position_bits = if is_sparse && count > 0 { cursor.small::<u8>()?.min(16) } else { 0 };
    let mut sizes = vec![0; groups];
    for index in 0..cursor.checked_count(count)? {
        let number: u32 = cursor.small()?;
        let position = if is_sparse { number as usize % (1 << position_bits) } else { index };
        let size = sizes.get_mut(position).ok_or_else(|| {
            cursor.error(format_args!("the op has only {groups} groups of operands"))
        })?;
        *size = (number >> position_bits).cast_signed().into();
    }
    Ok(sizes)
}
