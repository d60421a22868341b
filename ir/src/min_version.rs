//! The minimum version of an op: the oldest [`Syntax`] that can express it.

use std::sync::PoisonError;

use hashbrown::HashMap;

use crate::attrs::AttrKind;
use crate::types::TypeKind;
use crate::{
    Attr, AttrId, Context, Diagnostic, Ir, Op, OpId, Part, Syntax, Type, TypeId, parallel,
};

impl Syntax {
    /// An error for each op under `root` that this generation cannot express.
    /// The ops must be verified.
    pub fn check(self, root: Op<'_>) -> Vec<Diagnostic> {
        let explain = |(op, needs, what)| {
            root.ir()
                .op(op)
                .error(format_args!("cannot be written as {self}: {what} needs {needs}"))
        };
        self.too_new_ops(root).into_iter().map(explain).collect()
    }

    /// This generation, or the oldest later one that can express the verified ops under `root`.
    pub fn at_least_required_by(self, root: Op<'_>) -> Self {
        self.too_new_ops(root).into_iter().map(|(_, needs, _)| needs).fold(self, Self::max)
    }

    /// Replaces each verified op inside `root` that this generation no longer has with what it has instead.
    pub fn replace_dropped_ops(self, ir: &mut Ir, root: OpId) {
        let replacement = |op: Op<'_>| {
            let (since, replace) = op.def().dropped_in?;
            (since <= self).then_some((op.id(), replace))
        };
        let dropped: Vec<_> = ir.op(root).walk().skip(1).filter_map(replacement).collect();
        dropped.into_iter().for_each(|(op, replace)| replace(ir, op));
    }

    /// Each op that needs a later generation, with that generation and the reason.
    fn too_new_ops(self, root: Op<'_>) -> Vec<(OpId, Self, String)> {
        if self == Self::NEWEST {
            return Vec::new();
        }
        let check = VersionCheck::of(root, self);
        let ops: Vec<_> = root.walk().map(Op::id).collect();
        parallel::collect(root.ctx(), &ops, |ops, found| {
            for &id in ops {
                found.extend(
                    check.requirement(root.ir().op(id)).map(|(needs, what)| (id, needs, what)),
                );
            }
        })
    }
}

/// Checks ops against a target generation.
struct VersionCheck {
    target: Syntax,
    /// The types and attributes that the target lacks, with their minimum versions. Usually empty.
    too_new: HashMap<Part, Syntax>,
}

impl VersionCheck {
    fn of(root: Op<'_>, target: Syntax) -> Self {
        let (ctx, mut versions) = (root.ctx(), HashMap::new());
        if ctx.min_version.lock().unwrap_or_else(PoisonError::into_inner).update(ctx) > target {
            for op in root.walk() {
                op.for_each_part(&mut |part| _ = nested_min_version(ctx, part, &mut versions));
            }
            versions.retain(|_, version| *version > target);
        }
        Self { target, too_new: versions }
    }

    /// The minimum version of `op` and the feature that requires it, if the target is too old.
    fn requirement(&self, op: Op<'_>) -> Option<(Syntax, String)> {
        let mut newest = None;
        let mut version = self.target;
        let mut consider = |since: Syntax, what: &dyn Fn() -> String| {
            if since > version {
                version = since;
                newest = Some((since, what()));
            }
        };
        let def = op.def();
        consider(def.since, &|| "the op".into());
        for (slot, attr) in def.signature.attrs.iter().enumerate() {
            if attr.since > self.target && op.has_explicit(slot) {
                consider(attr.since, &|| format!("attribute '{}'", attr.name));
            }
        }
        if let Some((since, what)) = def.min_version.and_then(|hook| hook(op)) {
            consider(since, &|| what.into());
        }
        if !self.too_new.is_empty() {
            op.for_each_part(&mut |part| {
                consider(
                    self.too_new.get(&part).copied().unwrap_or(Syntax::OLDEST),
                    &|| match part {
                        Part::Type(id) => format!("type '{}'", op.ctx().ty(id)),
                        Part::Attr(id) => format!("'{}'", op.ctx().attr(id).brief()),
                    },
                );
            });
        }
        newest
    }
}

/// The minimum version of all the types and attributes in a context. It is updated incrementally,
/// so that printing many small modules does not rescan them each time.
#[derive(Default)]
pub(crate) struct InternedMinVersion {
    /// How many types and attributes have been scanned.
    types: usize,
    attrs: usize,
    version: Option<Syntax>,
}

impl InternedMinVersion {
    fn update(&mut self, ctx: &Context) -> Syntax {
        let (types, attrs) = (self.types..ctx.type_count(), self.attrs..ctx.attr_count());
        (self.types, self.attrs) = (types.end, attrs.end);
        let of_types = types.map(|index| type_min_version(ctx.ty(TypeId::from_index(index))));
        let of_attrs = attrs.map(|index| attr_min_version(ctx.attr(AttrId::from_index(index))));
        self.version = self.version.max(of_types.chain(of_attrs).max());
        self.version.unwrap_or(Syntax::OLDEST)
    }
}

/// The minimum version of `part` and everything nested in it, memoized in `known`.
fn nested_min_version(ctx: &Context, part: Part, known: &mut HashMap<Part, Syntax>) -> Syntax {
    if let Some(&version) = known.get(&part) {
        return version;
    }
    let mut version = match part {
        Part::Type(id) => type_min_version(ctx.ty(id)),
        Part::Attr(id) => attr_min_version(ctx.attr(id)),
    };
    crate::limits::with_stack(|| {
        part.for_each_child(ctx, &mut |child| {
            version = version.max(nested_min_version(ctx, child, known))
        })
    });
    known.insert(part, version);
    version
}

fn type_min_version(ty: Type<'_>) -> Syntax {
    match ty.kind() {
        TypeKind::Token => Syntax::Llvm23,
        TypeKind::MxInt8 => Syntax::Llvm24,
        TypeKind::Float(format) if format.is_recent() => Syntax::Llvm23,
        TypeKind::Dialect(custom) => custom.since(),
        _ => Syntax::OLDEST,
    }
}

fn attr_min_version(attr: Attr<'_>) -> Syntax {
    match attr.kind() {
        AttrKind::Enum { def, value } => def.case(*value).map_or(Syntax::OLDEST, |case| case.since),
        AttrKind::Dense { ty, .. } if attr.ctx().ty(*ty).leads_dense_literal() => Syntax::Llvm23,
        AttrKind::Dialect(custom) => custom.since(),
        _ => Syntax::OLDEST,
    }
}
