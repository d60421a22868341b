//! Lets the result of an elementwise op take the bytes of a source that nothing reads afterwards.

use hashbrown::HashMap;
use tilir_ir::decl::OpDef;
use tilir_ir::{DYNAMIC, Op, Value};
use tilir_pto::{TileType, accesses, ops};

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
    let is_elementwise = if op.is(&ops::TDIVS) {
        // A scalar is spread over the result before it is divided by a tile.
        op.operand(0) == source
    } else if op.is(&ops::TSEL) || op.is(&ops::TSELS) {
        // The first operand is a mask of bits.
        op.operand(0) != source
    } else if [&ops::TPARTADD, &ops::TPARTMUL, &ops::TPARTMAX, &ops::TPARTMIN]
        .iter()
        .any(|def| op.is(def))
    {
        // If the valid regions differ, one source is first copied to the result.
        let is_fixed = |tile: &TileType| !tile.valid().contains(&DYNAMIC);
        op.operands().all(|tile| tile.ty() == result.ty())
            && result.ty().downcast::<TileType>().is_some_and(is_fixed)
    } else {
        ELEMENTWISE.iter().any(|def| op.is(def))
    };
    is_elementwise
        && layout(source).is_some_and(|own| Some(own) == layout(result))
        && accesses(op).all(|(value, access)| value != source || !access.writes())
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
