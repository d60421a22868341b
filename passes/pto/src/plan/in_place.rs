//! Lets the result of an elementwise op take the bytes of a source that nothing reads afterwards.

use hashbrown::HashMap;
use tilir_ir::decl::OpDef;
use tilir_ir::{DYNAMIC, Op, Value};
use tilir_pto::{Arch, TileType, accesses, ops};

use super::liveness::Tenant;

/// The ops for which pto-isa reads each element of the sources before it writes that of the result.
/// Others, such as `pto.trecip`, fill the result first.
#[rustfmt::skip]
static ELEMENTWISE: &[&OpDef] = &[
    &ops::TMOV, &ops::TABS, &ops::TNEG, &ops::TNOT, &ops::TRELU, &ops::TLRELU,
    &ops::TEXP, &ops::TLOG, &ops::TSQRT,
    &ops::TADD, &ops::TSUB, &ops::TMUL, &ops::TDIV, &ops::TMAX, &ops::TMIN, &ops::TADDRELU,
    &ops::TAND, &ops::TOR, &ops::TSHL, &ops::TSHR,
    &ops::TADDS, &ops::TSUBS, &ops::TMULS, &ops::TMAXS, &ops::TMINS, &ops::TSHLS, &ops::TSHRS,
    &ops::TROWEXPANDADD, &ops::TROWEXPANDSUB, &ops::TROWEXPANDMUL, &ops::TROWEXPANDDIV,
    &ops::TROWEXPANDMAX, &ops::TROWEXPANDMIN, &ops::TROWEXPANDEXPDIF,
    &ops::TCOLEXPANDADD, &ops::TCOLEXPANDSUB, &ops::TCOLEXPANDMUL, &ops::TCOLEXPANDDIV,
    &ops::TCOLEXPANDMAX, &ops::TCOLEXPANDMIN, &ops::TCOLEXPANDEXPDIF,
];

/// Whether an op may write `result` over `source`.
pub(super) fn may_overwrite(op: Op<'_>, source: Value<'_>, result: Value<'_>) -> bool {
    let layout = |tile: Value<'_>| {
        let tile = tile.ty().downcast::<TileType>()?;
        Some((tile.space, tile.element, tile.rows, tile.cols, tile.config))
    };
    reads_before_writing(op, source)
        && layout(source).is_some_and(|own| Some(own) == layout(result))
        && accesses(op).all(|(value, access)| value != source || !access.writes())
}

fn reads_before_writing(op: Op<'_>, source: Value<'_>) -> bool {
    let is_any_of = |defs: &[&OpDef]| defs.iter().any(|def| op.is(def));
    if op.is(&ops::TDIVS) {
        // Before a5 it spreads the scalar over the result or, in place, rounds in another way.
        Arch::of(op).is_a5()
    } else if is_any_of(&[&ops::TSEL, &ops::TSELS]) {
        // The first operand is a mask of bits.
        op.operand(0) != source
    } else if is_any_of(&[&ops::TPARTADD, &ops::TPARTMUL, &ops::TPARTMAX, &ops::TPARTMIN]) {
        // If the valid regions differ, one source is first copied to the result.
        let is_fixed = |tile: &TileType| !tile.valid().contains(&DYNAMIC);
        op.operands().all(|tile| tile.ty() == source.ty())
            && source.ty().downcast::<TileType>().is_some_and(is_fixed)
    } else {
        is_any_of(ELEMENTWISE)
    }
}

/// Joins each tenant with those that follow it in place. Returns them, and which holds each of the
/// given ones.
pub(super) fn joined<'a>(tenants: &[Tenant<'a>]) -> (Vec<Tenant<'a>>, Vec<usize>) {
    let (mut joined, mut holders) = (Vec::<Tenant<'a>>::new(), Vec::new());
    let mut holder_of = HashMap::<_, usize>::new();
    for tenant in tenants {
        let holder = tenant.heir_of.and_then(|source| holder_of.get(&source).copied());
        match holder {
            Some(holder) => joined[holder].life.end = tenant.life.end,
            None => joined.push(tenant.clone()),
        }
        let holder = holder.unwrap_or(joined.len() - 1);
        holder_of.insert(tenant.op.id(), holder);
        holders.push(holder);
    }
    (joined, holders)
}
