//! Random arith ops.

use super::program::{FLOATS, Generator, INTEGERS, Ty, Value};

/// Every arith op that computes something. A program draws from only a few, so that they meet.
pub const OPS: &[&str] = &[
    "addi",
    "subi",
    "muli",
    "shli",
    "divsi",
    "divui",
    "shrsi",
    "shrui",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
    "remsi",
    "remui",
    "andi",
    "ori",
    "xori",
    "maxsi",
    "maxui",
    "minsi",
    "minui",
    "addui_extended",
    "subui_extended",
    "mulsi_extended",
    "mului_extended",
    "cmpi",
    "select",
    "extsi",
    "extui",
    "trunci",
    "index_cast",
    "index_castui",
    "addf",
    "subf",
    "mulf",
    "divf",
    "remf",
    "maximumf",
    "minimumf",
    "maxnumf",
    "minnumf",
    "maximumnumf",
    "minimumnumf",
    "negf",
    "flush_denormals",
    "cmpf",
    "extf",
    "truncf",
    "convertf",
    "sitofp",
    "uitofp",
    "fptosi",
    "fptoui",
    "bitcast",
];

/// Ops that rewrites combine, which would seldom meet by chance.
pub const THEMES: &[&[&str]] = &[
    &["addi", "subi"],
    &["addi", "subi", "muli"],
    &["muli", "divsi", "divui"],
    &["andi", "ori", "xori"],
    &["andi", "ori", "xori", "extsi", "extui"],
    &["cmpi", "select", "xori"],
    &["cmpi", "extsi", "extui"],
    &["extsi", "extui", "trunci"],
    &["shrsi", "trunci"],
    &["extsi", "extui", "index_cast", "index_castui"],
    &["extsi", "extui", "sitofp", "uitofp", "truncf"],
    &["sitofp", "uitofp", "cmpf"],
    &["extf", "truncf"],
    &["addf", "subf", "mulf", "divf", "negf"],
];

const OVERFLOW: &[&str] = &["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"];
const ROUNDING: &[&str] = &["", "", "", "", "downward", "upward", "toward_zero", "to_nearest_away"];
/// The other flags allow a result to change, so nothing could be compared.
const FASTMATH: &[&str] = &["", "", "", "fastmath<nnan>", "fastmath<ninf>"];

impl Generator {
    /// Appends the op `name` on values that are in scope, or nothing if no types fit.
    pub fn arith(&mut self, name: &str) {
        let on_floats = name.ends_with('f') || name.starts_with("fp") || name == "flush_denormals";
        let lhs = match name {
            "select" | "bitcast" => self.operand_where(|_| true),
            "extsi" | "extui" | "trunci" | "sitofp" | "uitofp" => {
                self.operand_where(|ty| INTEGERS.contains(&ty))
            }
            _ => self.operand_where(|ty| ty.is_float() == on_floats),
        };
        let (ty, flags) = (lhs.ty, self.flags(name));
        if let Some(targets) = cast_targets(name, ty) {
            if let Some(to) = self.rng.choice(targets) {
                self.define(&[to], format!("arith.{name} {lhs} {flags} : {ty} to {to}"));
            }
            return;
        }
        let rhs = self.operand(ty);
        let (lhs, rhs) = if self.rng.u8(..4) == 0 { (rhs, lhs) } else { (lhs, rhs) };
        self.same_typed(name, lhs, rhs, &flags);
    }

    fn same_typed(&mut self, name: &str, lhs: Value, rhs: Value, flags: &str) {
        let (ty, bool) = (lhs.ty, Ty::BOOL);
        let binary = format!("arith.{name} {lhs}, {rhs} {flags} : {ty}");
        match name {
            "negf" | "flush_denormals" => {
                self.define(&[ty], format!("arith.{name} {lhs} {flags} : {ty}"))
            }
            "addui_extended" | "subui_extended" => {
                self.define(&[ty, bool], format!("{binary}, i1"))
            }
            "mulsi_extended" | "mului_extended" => self.define(&[ty, ty], binary),
            "cmpi" | "cmpf" => {
                let def = if ty.is_float() {
                    tilir_arith::CmpFPredicate::def()
                } else {
                    tilir_arith::CmpIPredicate::def()
                };
                let predicate = def.cases[self.rng.usize(..def.cases.len())].keyword;
                self.define(
                    &[bool],
                    format!("arith.{name} {predicate}, {lhs}, {rhs} {flags} : {ty}"),
                )
            }
            "select" => {
                let condition = self.operand(bool);
                self.define(&[ty], format!("arith.select {condition}, {lhs}, {rhs} : {ty}"))
            }
            _ => self.define(&[ty], binary),
        };
    }

    fn flags(&mut self, name: &str) -> String {
        let groups: &[&[&str]] = match name {
            "addi" | "subi" | "muli" | "shli" | "trunci" => &[OVERFLOW],
            "divsi" | "divui" | "shrsi" | "shrui" => &[&["", "exact"]],
            "extui" | "uitofp" | "index_castui" => &[&["", "nneg"]],
            "addf" | "subf" | "mulf" | "divf" | "truncf" | "convertf" => &[ROUNDING, FASTMATH],
            _ if name.ends_with('f') => &[FASTMATH],
            _ => &[],
        };
        groups.iter().map(|group| self.pick(group)).collect::<Vec<_>>().join(" ")
    }
}

/// The types that the op `name` can cast `from` to, if it is a cast.
fn cast_targets(name: &str, from: Ty) -> Option<Vec<Ty>> {
    let among = |types: &[Ty], fits: &dyn Fn(Ty) -> bool| {
        Some(types.iter().copied().filter(|&to| fits(to)).collect())
    };
    let same_kind = if from.is_float() { FLOATS } else { INTEGERS };
    match name {
        "extsi" | "extui" | "extf" => among(same_kind, &|to| to.width > from.width),
        "trunci" | "truncf" => among(same_kind, &|to| to.width < from.width),
        "convertf" => among(FLOATS, &|to| to.width == from.width && to != from),
        "index_cast" | "index_castui" if from == Ty::INDEX => Some(INTEGERS.to_vec()),
        "index_cast" | "index_castui" => Some(vec![Ty::INDEX]),
        "sitofp" | "uitofp" => Some(FLOATS.to_vec()),
        "fptosi" | "fptoui" => Some(INTEGERS.to_vec()),
        // Never from a float: the sign and payload of a NaN that an op makes are unspecified.
        "bitcast" => among(FLOATS, &|to| to.width == from.width && INTEGERS.contains(&from)),
        _ => None,
    }
}
