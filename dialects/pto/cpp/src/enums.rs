//! What the library calls the cases of the dialect's enums.

use tilir_ir::attrs::EnumDef;
use tilir_pto::*;

/// Where the last word of a case comes from.
enum Words {
    /// Its keyword in the IR, in capitals.
    Capitals,
    /// Its name in Rust.
    Names,
    /// A list in the order of the cases, whose last word also serves those after it.
    Listed(&'static [&'static str]),
}
use Words::{Capitals, Listed, Names};

const PRECISIONS: Words = Listed(&["DEFAULT", "HIGH_PRECISION"]);

// PyPTO looks for a layout under its full name.
#[rustfmt::skip]
static SPELLINGS: &[(&EnumDef, &str, Words)] = &[
    (Pipe::def(), "", Capitals),
    (Event::def(), "", Capitals),
    (BLayout::def(), "BLayout::", Names),
    (SLayout::def(), "SLayout::", Names),
    (PadValue::def(), "PadValue::", Names),
    (CompactMode::def(), "CompactMode::", Names),
    (Layout::def(), "pto::Layout::", Capitals),
    (ConvLayout::def(), "Layout::", Capitals),
    (RoundMode::def(), "RoundMode::CAST_", Listed(&["NONE", "RINT", "ROUND", "FLOOR", "CEIL", "TRUNC", "ODD", "RINT"])),
    (SaturationMode::def(), "SaturationMode::", Capitals),
    (CmpMode::def(), "CmpMode::", Capitals),
    (MaskPattern::def(), "MaskPattern::", Capitals),
    (FmatrixMode::def(), "SetFmatrixMode::FMATRIX_", Capitals),
    (LoadL2Hint::def(), "TLoadL2Hint::", Names),
    (StoreL2Hint::def(), "TStoreL2Hint::", Names),
    (StPhase::def(), "STPhase::", Names),
    (AccPhase::def(), "AccPhase::", Names),
    (AtomicType::def(), "AtomicType::", Names),
    (ReluPreMode::def(), "ReluPreMode::", Names),
    (AccToVecMode::def(), "AccToVecMode::", Names),
    (TInsertMode::def(), "TInsertMode::", Capitals),
    (Coalesce::def(), "Coalesce::", Names),
    (GatherOob::def(), "GatherOOB::", Names),
    (ScatterOob::def(), "ScatterOOB::", Names),
    (ScatterAtomicOp::def(), "ScatterAtomicOp::", Names),
    (ScatterConflict::def(), "ScatterConflict::", Names),
    (DivPrecision::def(), "DivAlgorithm::", PRECISIONS),
    (ExpPrecision::def(), "ExpAlgorithm::", PRECISIONS),
    (LogPrecision::def(), "LogAlgorithm::", PRECISIONS),
    (RecipPrecision::def(), "RecipAlgorithm::", PRECISIONS),
    (RemPrecision::def(), "RemAlgorithm::", PRECISIONS),
    (RsqrtPrecision::def(), "RsqrtAlgorithm::", PRECISIONS),
    (SqrtPrecision::def(), "SqrtAlgorithm::", PRECISIONS),
    (FmodPrecision::def(), "FmodAlgorithm::", PRECISIONS),
    (PowPrecision::def(), "PowAlgorithm::", PRECISIONS),
    (QuantType::def(), "QuantType::", Capitals),
    (MxGroupAxis::def(), "", Listed(&["0", "1"])),
    (Tf32Mode::def(), "sbitset", Listed(&["0", "1"])),
    (VecStoreMode::def(), "VecStoreMode::", Capitals),
    (PrintFormat::def(), "PrintFormat::", Listed(&["Width8_Precision4", "Width8_Precision2", "Width10_Precision6"])),
    (SyncCoreType::def(), "SyncCoreType::", Listed(&["AIVOnly", "AICOnly", "Mix"])),
    (NotifyOp::def(), "comm::NotifyOp::", Names),
    (WaitCmp::def(), "comm::WaitCmp::", Capitals),
    (ReduceOp::def(), "comm::ReduceOp::", Names),
    (UrmaCqePolicy::def(), "comm::urma::UrmaCqePolicy::", Names),
    (AsyncSubmitMode::def(), "comm::AsyncSubmitMode::", Capitals),
    (FixpipeLayout::def(), "LayoutMode_t::", Capitals),
    (FixpipeRelu::def(), "ReluPreMode::", Names),
    (FixpipeQuant::def(), "QuantMode_t::", Listed(&[
        "NoQuant", "F322F16", "F322BF16", "REQ8", "VREQ8", "DEQF16", "VDEQF16", "QF322B8_PRE", "VQF322B8_PRE",
        "QF322F16_PRE", "QF322BF16_PRE", "QS322BF16_PRE", "VQS322BF16_PRE", "QF322HIF8_PRE", "QF322FP8_PRE",
    ])),
];

/// Appends the library's name for a case, and tells whether it has one.
pub(crate) fn spell(def: &EnumDef, value: u64, out: &mut String) -> bool {
    let row = SPELLINGS.iter().find(|(known, ..)| std::ptr::eq(*known, def));
    let position = def.cases.iter().position(|case| case.value == value);
    let (Some((_, prefix, words)), Some(position)) = (row, position) else { return false };
    out.push_str(prefix);
    match words {
        Capitals => out.extend(def.cases[position].keyword.chars().map(|c| c.to_ascii_uppercase())),
        Names => out.push_str(def.cases[position].name),
        Listed(words) => out.push_str(words[position.min(words.len() - 1)]),
    }
    true
}

/// The library's name for a case of one of the enums above.
macro_rules! spelled {
    ($kind:ty, $case:expr) => {{
        let mut name = String::new();
        $crate::enums::spell(<$kind>::def(), $case.bits(), &mut name);
        name
    }};
}
pub(crate) use spelled;
