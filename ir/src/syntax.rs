//! The generations of MLIR's text, and what each can express.

use std::fmt;
use std::str::FromStr;
use std::sync::PoisonError;

use crate::attrs::AttrKind;
use crate::types::TypeKind;
use crate::{Attr, AttrId, Context, Diagnostic, Op, Part, Type, TypeId, parallel};

/// A generation of MLIR's text. All are read with no flag; printing picks one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Syntax {
    /// What ptoas reads. It is inferred from PTO text and cannot be asked for, as it has no TOSA 1.0.
    Llvm19,
    /// LLVM 22: inherent attributes in dictionaries.
    Llvm22,
    /// What torch-mlir reads: dictionaries, with newer ops and types.
    Llvm23,
    /// LLVM 24: inherent attributes as keywords.
    #[default]
    Llvm24,
}

impl Syntax {
    /// The generation that everything without a marker belongs to.
    pub const OLDEST: Self = Self::Llvm19;
    /// Every generation that can be asked for, oldest first.
    pub const ALL: [Self; 3] = [Self::Llvm22, Self::Llvm23, Self::Llvm24];

    /// The name that `--syntax` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Llvm19 => "llvm19",
            Self::Llvm22 => "llvm22",
            Self::Llvm23 => "llvm23",
            Self::Llvm24 => "llvm24",
        }
    }

    /// An error for each op under `root` that this generation cannot express.
    /// The ops must be verified.
    pub fn check(self, root: Op<'_>) -> Vec<Diagnostic> {
        let explain = |(op, needs, what)| {
            root.ir()
                .op(op)
                .error(format_args!("cannot be written as {self}: {what} needs {needs}"))
        };
        self.novelties(root).into_iter().map(explain).collect()
    }

    /// This generation, or the oldest later one that can express the verified ops under `root`.
    pub fn raised_to_hold(self, root: Op<'_>) -> Self {
        self.novelties(root).into_iter().map(|(_, needs, _)| needs).fold(self, Self::max)
    }

    fn novelties(self, root: Op<'_>) -> Vec<(crate::OpId, Self, String)> {
        if self == Self::Llvm24 {
            return Vec::new();
        }
        let ages = Ages::of(root, self);
        let ops: Vec<_> = root.walk().map(Op::id).collect();
        parallel::collect(root.ctx(), &ops, |ops, found| {
            for &id in ops {
                found.extend(ages.novelty(root.ir().op(id)).map(|(needs, what)| (id, needs, what)));
            }
        })
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is no [`Syntax`].
#[derive(Debug, thiserror::Error)]
#[error("unknown syntax '{0}'; there are llvm22, llvm23 and llvm24")]
pub struct UnknownSyntax(String);

impl FromStr for Syntax {
    type Err = UnknownSyntax;

    fn from_str(name: &str) -> Result<Self, UnknownSyntax> {
        Self::ALL
            .into_iter()
            .find(|syntax| syntax.name() == name)
            .ok_or_else(|| UnknownSyntax(name.into()))
    }
}

/// The types and attributes of some ops that are too new for a generation. Usually their context has none,
/// and then no op's types need a look.
struct Ages {
    target: Syntax,
    too_new: hashbrown::HashMap<Part, Syntax>,
}

impl Ages {
    fn of(root: Op<'_>, target: Syntax) -> Self {
        let (ctx, mut ages) = (root.ctx(), hashbrown::HashMap::new());
        if ctx.census.lock().unwrap_or_else(PoisonError::into_inner).newest(ctx) > target {
            for op in root.walk() {
                op.for_each_part(&mut |part| _ = whole_age(ctx, part, &mut ages));
            }
            ages.retain(|_, age| *age > target);
        }
        Self { target, too_new: ages }
    }

    /// The newest thing about `op` that the target lacks, and the generation that has it.
    fn novelty(&self, op: Op<'_>) -> Option<(Syntax, String)> {
        let mut newest = None;
        let mut age = self.target;
        let mut consider = |since: Syntax, what: &dyn Fn() -> String| {
            if since > age {
                age = since;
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
        if let Some((since, what)) = def.novelty.and_then(|novelty| novelty(op)) {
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

/// The newest generation among a context's types and attributes, so that a program which prints
/// many small modules does not look at them all each time.
#[derive(Default)]
pub(crate) struct Census {
    types: usize,
    attrs: usize,
    newest: Option<Syntax>,
}

impl Census {
    fn newest(&mut self, ctx: &Context) -> Syntax {
        let made = (ctx.type_count(), ctx.attr_count());
        while ctx.types.try_get(self.types).is_some() {
            self.newest = self.newest.max(Some(type_age(ctx.ty(TypeId::from_index(self.types)))));
            self.types += 1;
        }
        while ctx.attrs.try_get(self.attrs).is_some() {
            self.newest = self.newest.max(Some(attr_age(ctx.attr(AttrId::from_index(self.attrs)))));
            self.attrs += 1;
        }
        // An entry that another thread is still filling hides those after it.
        self.newest
            .filter(|_| self.types >= made.0 && self.attrs >= made.1)
            .unwrap_or(Syntax::Llvm24)
    }
}

/// The first generation that has `part` and all that it holds.
fn whole_age(ctx: &Context, part: Part, known: &mut hashbrown::HashMap<Part, Syntax>) -> Syntax {
    if let Some(&age) = known.get(&part) {
        return age;
    }
    let mut age = match part {
        Part::Type(id) => type_age(ctx.ty(id)),
        Part::Attr(id) => attr_age(ctx.attr(id)),
    };
    crate::limits::with_stack(|| {
        part.for_each_child(ctx, &mut |child| age = age.max(whole_age(ctx, child, known)))
    });
    known.insert(part, age);
    age
}

fn type_age(ty: Type<'_>) -> Syntax {
    match ty.kind() {
        TypeKind::Token => Syntax::Llvm23,
        TypeKind::MxInt8 => Syntax::Llvm24,
        TypeKind::Float(format) if format.is_recent() => Syntax::Llvm23,
        TypeKind::Dialect(custom) => custom.since(),
        _ => Syntax::OLDEST,
    }
}

fn attr_age(attr: Attr<'_>) -> Syntax {
    match attr.kind() {
        AttrKind::Enum { def, value } => def.case(*value).map_or(Syntax::OLDEST, |case| case.since),
        AttrKind::Dense { ty, .. } if attr.ctx().ty(*ty).leads_dense_literal() => Syntax::Llvm23,
        AttrKind::Dialect(custom) => custom.since(),
        _ => Syntax::OLDEST,
    }
}
