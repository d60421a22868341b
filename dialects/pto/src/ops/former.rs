//! Ops that ptoas had before 0.80. They are read as today's, and never printed.

use tilir_ir::prelude::*;

use super::{CASTPTR, LOAD, STORE};
use crate::constraints::BARE_POINTER;

fn becomes(today: &'static OpDef, ctx: &Context, state: &mut OpState) -> Result {
    state.set_def(ctx, today);
    Ok(())
}

ops! {
    pub(crate) static FORMER in "pto";

    /// `pto.load_scalar`
    LoadScalar {
        operands { ptr: BARE_POINTER, offset: INDEX }
        results { value: ANY }

        /// Today's `pto.load`.
        LOAD_SCALAR = "load_scalar".upgrade(|ctx, state| becomes(&LOAD, ctx, state))
            .format("$ptr `[` $offset `]` attr-dict `:` type($ptr) `->` type($value)");
    }

    /// `pto.store_scalar`
    StoreScalar {
        operands { ptr: BARE_POINTER, offset: INDEX, value: ANY }

        /// Today's `pto.store`.
        STORE_SCALAR = "store_scalar".upgrade(|ctx, state| becomes(&STORE, ctx, state))
            .format("$value `,` $ptr `[` $offset `]` attr-dict `:` type($ptr) `,` type($value)");
    }

    /// `pto.ptrtoint`
    PtrToInt {
        operands { ptr: BARE_POINTER }
        results { result: ANY }

        /// Today's `pto.castptr`.
        PTRTOINT = "ptrtoint".upgrade(|ctx, state| becomes(&CASTPTR, ctx, state))
            .format("$ptr attr-dict `:` type($ptr) `->` type($result)");
    }

    /// `pto.inttoptr`
    IntToPtr {
        operands { addr: INTEGER }
        results { result: BARE_POINTER }

        /// Today's `pto.castptr`.
        INTTOPTR = "inttoptr".upgrade(|ctx, state| becomes(&CASTPTR, ctx, state))
            .format("$addr attr-dict `:` type($addr) `->` type($result)");
    }
}
