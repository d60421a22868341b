//! Making attributes of maps and sets that no text has spelled out.

use hashbrown::HashSet;

use super::{AffineExpr, AffineKind, AffineMap, IntegerSet};
use crate::limits::MAX_AFFINE_INPUTS;
use crate::{AttrId, AttrKind, Context};

impl Context {
    /// `affine_map<...>`, or why there can be none: it has too many inputs, or uses one that it lacks.
    pub fn affine_map_attr(&self, map: AffineMap) -> Result<AttrId, String> {
        check(map.dims, map.symbols, map.results.iter())?;
        Ok(self.intern_attr(AttrKind::AffineMap(map)))
    }

    /// `affine_set<...>`; see [`affine_map_attr`](Self::affine_map_attr).
    pub fn integer_set_attr(&self, set: IntegerSet) -> Result<AttrId, String> {
        check(set.dims, set.symbols, set.constraints.iter().map(|it| &it.expr))?;
        Ok(self.intern_attr(AttrKind::IntegerSet(set)))
    }
}

fn check<'a>(
    dims: u32,
    symbols: u32,
    mut exprs: impl Iterator<Item = &'a AffineExpr>,
) -> Result<(), String> {
    if dims.max(symbols) > MAX_AFFINE_INPUTS {
        return Err(format!(
            "an affine map or a set has at most {MAX_AFFINE_INPUTS} dimensions, and as many symbols"
        ));
    }
    let (mut pending, mut seen) = (Vec::new(), HashSet::new());
    while let Some(expr) = pending.pop().or_else(|| exprs.next()) {
        match expr.kind() {
            AffineKind::Binary(_, lhs, rhs) if seen.insert(expr) => pending.extend([lhs, rhs]),
            AffineKind::Dim(at) if at >= dims => return Err(undeclared(expr)),
            AffineKind::Symbol(at) if at >= symbols => return Err(undeclared(expr)),
            _ => {}
        }
    }
    Ok(())
}

fn undeclared(expr: &AffineExpr) -> String {
    format!("{expr} is used, but is not among the inputs")
}
