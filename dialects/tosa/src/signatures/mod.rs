//! Which element types each operator supports, and on which targets.
//!
//! All of it is in one table. Validation, target inference, the legality of rewrites, an op's
//! [`availability`] and the [`reference()`] page are derived from that table, so none can disagree
//! with another.

mod element;
mod reference;
mod table;

use std::fmt::{self, Display};

pub use element::ElementType;
pub use reference::reference;
use table::{ABSENT, SAME};
use tilir_ir::decl::{OperandIndex, OperandKey};
use tilir_ir::{Attr, Op, Type, TypeId, joined};

use crate::target::{Extension, Feature, Profile, Target};
use crate::{Opcode, Role};

const MAX_COLUMNS: usize = 4;

/// The signatures of one op, or of several that agree.
#[derive(Debug, PartialEq)]
struct Table {
    columns: &'static [Column],
    rows: &'static [Row],
}

/// A name, and the places of an op that share one element type.
type Column = (&'static str, &'static [Place]);

/// Where an op has an element type. Shapes have none, and are passed over.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Operand(OperandKey),
    /// The operands that have a role.
    All(Role),
    /// The first operand that has a role.
    First(Role),
    Inputs,
    Outputs,
    /// The first result of an op that gives values and perhaps their scales.
    OutputValues,
    /// Its second result.
    OutputScales,
    /// An accumulator's or a variable's.
    TypeAttr,
}

#[derive(Debug, PartialEq)]
struct Row {
    /// A set of types for each column.
    types: &'static [u32],
    /// Feature bits; of two profiles, either will do.
    needs: u32,
}

impl Row {
    #[inline]
    fn matches(&self, types: &[Option<ElementType>; MAX_COLUMNS]) -> bool {
        for (column, &set) in self.types.iter().enumerate() {
            let fits = match (set, types[column]) {
                (SAME, ty) => ty == types[0],
                (_, Some(ty)) => set & ty.bit() != 0,
                (_, None) => set & ABSENT != 0,
            };
            if !fits {
                return false;
            }
        }
        true
    }
}

/// An operator with the element types that tell its signatures apart, such as a convolution's
/// input, weight, output and accumulator. `Display` lists the types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    opcode: Opcode,
    types: [Option<ElementType>; MAX_COLUMNS],
}

/// Two element types where an operator takes one, and the name of that group of its tensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mixed(pub &'static str, pub ElementType, pub ElementType);

impl Signature {
    /// A signature from its types, in the order of the op's columns in the [`reference()`].
    pub fn new(opcode: Opcode, columns: &[ElementType]) -> Self {
        Self { opcode, types: std::array::from_fn(|index| columns.get(index).copied()) }
    }

    /// The signature of an op. `element` gives the element type of a type, or `None` for a shape;
    /// it is [`ElementType::of`], or a cache of that.
    #[inline]
    pub fn of(
        op: Op<'_>,
        opcode: Opcode,
        element: impl Fn(TypeId) -> Option<ElementType>,
    ) -> Result<Self, Mixed> {
        let mut signature = Self::new(opcode, &[]);
        let mut mixed = None;
        for (&(name, places), column) in columns(opcode).iter().zip(&mut signature.types) {
            let mut add = |ty: TypeId| match (*column, element(ty)) {
                (None, found) => *column = found,
                (Some(known), Some(found)) if known != found => {
                    mixed = Some(Mixed(name, known, found))
                }
                _ => {}
            };
            for &place in places {
                match place {
                    Place::Operand(key) => add(op.operand(key.position_in(op)).type_id()),
                    Place::All(role) => opcode.operands(op, role).for_each(|v| add(v.type_id())),
                    Place::First(role) => add(op.operand(opcode.position(op, role)).type_id()),
                    Place::Inputs => op.operands().for_each(|v| add(v.type_id())),
                    Place::Outputs => op.results().for_each(|v| add(v.type_id())),
                    Place::OutputValues => op.results().take(1).for_each(|v| add(v.type_id())),
                    Place::OutputScales => op.results().skip(1).for_each(|v| add(v.type_id())),
                    Place::TypeAttr => {
                        let attrs = op.slots().iter().flatten().map(|&attr| op.ctx().attr(attr));
                        attrs.filter_map(Attr::as_type).for_each(|ty| add(ty.id()));
                    }
                }
            }
        }
        mixed.map_or(Ok(signature), Err)
    }

    /// The operator.
    pub fn opcode(self) -> Opcode {
        self.opcode
    }

    /// The output type, if the table has just one beside the signature's other types.
    pub(crate) fn only_output(mut self) -> Option<ElementType> {
        let table = table::of(self.opcode)?;
        let column =
            table.columns.iter().position(|(_, places)| places.contains(&Place::Outputs))?;
        let mut outputs = ElementType::all().filter(|&ty| {
            self.types[column] = Some(ty);
            table.rows.iter().any(|row| row.matches(&self.types))
        });
        outputs.next().filter(|_| outputs.next().is_none())
    }

    /// The least targets that support the signature; any one of them will do. There is none if no
    /// version of the specification has it.
    pub fn needs(self) -> Vec<Target> {
        let mut needs = Vec::new();
        self.any_need(|need| {
            needs.push(need);
            false
        });
        Target::least(needs)
    }

    /// Whether a target supports the signature.
    #[inline]
    pub fn is_supported_by(self, target: Target) -> bool {
        self.any_need(|need| target.includes(need))
    }

    #[inline]
    fn any_need(self, mut accept: impl FnMut(Target) -> bool) -> bool {
        const PROFILES: [u32; 2] =
            [Feature::Profile(Profile::Int).bit(), Feature::Profile(Profile::Float).bit()];
        /// `mx_common` and the extension of each format, which end the list.
        const MX: u32 = !(Feature::Extension(Extension::MxCommon).bit() - 1);

        let Some(table) = table::of(self.opcode) else { return accept(Target::BARE) };
        let types = self.types[..table.columns.len()].iter().flatten();
        let has_scales = self.types.contains(&Some(ElementType::F8E8M0));
        let implied = types
            .clone()
            .fold(table::since(self.opcode), |bits, ty| bits | ty.extensions(has_scales));
        // `mxfp` is the older name for all the MX extensions, from before `!tosa.block_scaled`.
        let has_older_name = implied & MX != 0 && types.max() < Some(&ElementType::ScaledF4E2M1);
        for row in table.rows.iter().filter(|row| row.matches(&self.types)) {
            for profile in PROFILES {
                let bits = row.needs & !(PROFILES[0] | PROFILES[1]) | profile | implied;
                let older = bits & !MX | Feature::Extension(Extension::Mxfp).bit();
                if row.needs & profile != 0
                    && (accept(Target::from_bits(bits))
                        || has_older_name && accept(Target::from_bits(older)))
                {
                    return true;
                }
            }
        }
        false
    }

    /// Every signature that an operator has on some target.
    pub fn all(opcode: Opcode) -> Vec<Self> {
        let mut all = Vec::new();
        for row in table::of(opcode).map_or(&[][..], |table| table.rows) {
            let mut partial = vec![Self::new(opcode, &[])];
            for (column, &set) in row.types.iter().enumerate().filter(|&(_, &set)| set != ABSENT) {
                let widen = |known: Self| {
                    let fits = move |ty: &ElementType| {
                        set & ty.bit() != 0 || set == SAME && known.types[0] == Some(*ty)
                    };
                    ElementType::all().filter(fits).map(move |ty| {
                        let mut next = known;
                        next.types[column] = Some(ty);
                        next
                    })
                };
                partial = partial.into_iter().flat_map(widen).collect();
            }
            all.append(&mut partial);
        }
        all.sort_by_key(|signature| signature.types);
        all.dedup();
        all
    }

    /// The signatures of the operator that differ from this one in the fewest types, the earlier
    /// ones counting for more: those that `target` supports, if there are any.
    pub fn nearest(self, target: Target) -> Vec<Self> {
        let distance = |other: &Self| {
            let differs = [0, 1, 2, 3].map(|column| self.types[column] != other.types[column]);
            (
                !other.is_supported_by(target),
                differs.iter().filter(|&&differs| differs).count(),
                differs,
            )
        };
        let mut all = Self::all(self.opcode);
        let least = all.iter().map(distance).min();
        all.retain(|other| Some(distance(other)) == least);
        all
    }

    /// The element types, by column.
    pub fn types(self) -> impl Iterator<Item = ElementType> + Clone {
        self.types.into_iter().flatten()
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match columns(self.opcode) {
            _ if self.types().count() == 1 => joined(self.types(), "").fmt(f),
            columns => {
                let named = columns
                    .iter()
                    .zip(self.types)
                    .filter_map(|((name, _), ty)| Some(format!("{name} {}", ty?)));
                write!(f, "({})", joined(named, ", "))
            }
        }
    }
}

#[inline]
fn columns(opcode: Opcode) -> &'static [Column] {
    table::of(opcode).map_or(&[], |table| table.columns)
}

/// Whether a target supports an operator on these types, one for each column of the operator in
/// the [`reference()`]: the input and the output for a cast, one type for most ops.
pub fn allows(target: Target, opcode: Opcode, types: &[Type<'_>]) -> bool {
    let elements: Option<Vec<_>> = types.iter().map(|&ty| ElementType::of(ty)).collect();
    elements.is_some_and(|elements| Signature::new(opcode, &elements).is_supported_by(target))
}

/// Every feature that some signature of an operator needs.
pub fn availability(opcode: Opcode) -> Target {
    Signature::all(opcode).into_iter().flat_map(Signature::needs).fold(Target::BARE, Target::union)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_signature_needs_a_target_that_can_exist() {
        for &opcode in Opcode::ALL.iter().filter(|&&opcode| table::of(opcode).is_some()) {
            let (signatures, available) = (Signature::all(opcode), availability(opcode));
            assert!(!signatures.is_empty(), "{opcode:?}");
            for signature in signatures {
                let needs = signature.needs();
                assert!(!needs.is_empty(), "{signature:?}");
                for need in needs {
                    assert_eq!(need.errors().next(), None, "{signature:?}");
                    assert!(need.profiles().next().is_some(), "{signature:?}");
                    assert!(available.includes(need), "{signature:?}");
                    for feature in need.features() {
                        assert!(
                            !signature.is_supported_by(need.minus(feature.into())),
                            "{signature:?}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn rows_fill_their_columns() {
        for table in Opcode::ALL.iter().filter_map(|&opcode| table::of(opcode)) {
            assert!(table.columns.len() <= MAX_COLUMNS);
            assert!(
                table.rows.iter().all(|row| row.types.len() == table.columns.len()),
                "{table:?}"
            );
        }
    }

    #[test]
    fn an_op_that_older_tools_lack_needs_the_draft() {
        for &opcode in
            Opcode::ALL.iter().filter(|opcode| opcode.def().since > tilir_ir::Syntax::OLDEST)
        {
            let mut needs = Signature::all(opcode).into_iter().flat_map(Signature::needs);
            assert!(needs.all(|need| need.has(Feature::Draft)), "{opcode:?}");
        }
    }

    #[test]
    fn a_type_brings_its_extension_to_an_op_that_has_its_own() {
        let needs = Signature::new(Opcode::Dim, &[ElementType::Bf16]).needs();
        assert_eq!(
            joined(needs, "; ").to_string(),
            "specification_version=1.1.draft level=8k profiles=pro_fp extensions=bf16,shape"
        );
    }

    #[test]
    fn element_types_are_listed_in_their_order() {
        assert!(ElementType::all().enumerate().all(|(index, ty)| ty as usize == index));
    }
}
