//! The enums of the dialect.

use tilir_ir::attrs::EnumDef;
use tilir_ir::{TypeId, enum_attr, flags_attr};

// Memory and tiles.
enum_attr! {
    /// A memory of the device.
    AddressSpace: Angled("pto.address_space") {
        Zero = 0 "zero", Gm = 1 "gm", Mat = 2 "mat", Left = 3 "left", Right = 4 "right", Acc = 5 "acc",
        Vec = 6 "vec", Bias = 7 "bias", Scaling = 8 "scaling",
    }
    /// The order of a tile's elements, or of its boxes if it has them.
    BLayout: Angled("pto.blayout") { RowMajor = 0 "row_major", ColMajor = 1 "col_major" }
    /// The order of the elements inside each box of a tile.
    SLayout: Angled("pto.slayout") { NoneBox = 0 "none_box", RowMajor = 1 "row_major", ColMajor = 2 "col_major" }
    /// What fills a tile outside its valid region.
    PadValue: Angled("pto.pad_value") { Null = 0 "null", Zero = 1 "zero", Max = 2 "max", Min = 3 "min" }
    /// How tightly a tile's valid region is stored.
    CompactMode: Angled("pto.compact_mode") { Null = 0 "null", Normal = 1 "normal", RowPlusOne = 2 "row_plus_one" }
    /// How a view's elements lie in global memory.
    Layout: Angled("pto.layout") {
        Nd = 0 "nd", Dn = 1 "dn", Nz = 2 "nz", MxAZz = 3 "mx_a_zz", MxBNn = 4 "mx_b_nn", MxANd = 5 "mx_a_nd",
        MxADn = 6 "mx_a_dn", MxBNd = 7 "mx_b_nd", MxBDn = 8 "mx_b_dn",
    }
    /// The order of the dimensions of a convolution's image or weights.
    ConvLayout: Angled("pto.conv_layout") {
        Nc1hwc0 = 0 "nc1hwc0", Ndc1hwc0 = 1 "ndc1hwc0", FractalZ = 2 "fractal_z", FractalZ3d = 3 "fractal_z_3d",
        Nchw = 4 "nchw", Nhwc = 5 "nhwc", Gnchw = 6 "gnchw", Gnc1hwc0 = 7 "gnc1hwc0", Ncdhw = 8 "ncdhw",
    }
    /// Which register set describes an image, and whether `pto.timg2col` fills it itself.
    FmatrixMode: Angled("pto.fmatrix_mode") {
        AAuto = 0 "a_auto", BAuto = 1 "b_auto", AManual = 2 "a_manual", BManual = 3 "b_manual",
    }
}

// Cores and synchronization.
enum_attr! {
    /// The core that a function runs on.
    KernelKind: Angled("pto.kernel_kind") { Cube = 0 "cube", Vector = 1 "vector" }
    /// The cores that a function can run on.
    FuncCoreType: Angled("pto.func_core_type") {
        Aic = 1 "AIC", Aiv = 2 "AIV", Mix = 3 "MIX", AicOrAiv = 4 "AIC_OR_AIV",
    }
    /// The cores that a module uses.
    ModuleCoreType: Angled("pto.module_core_type") { Aic = 1 "AIC", Aiv = 2 "AIV", Mix = 3 "MIX" }
    /// A hardware queue. Ops of one pipe start in order; different pipes run side by side.
    Pipe: Angled("pto.pipe") {
        S = 0 "PIPE_S", V = 1 "PIPE_V", M = 2 "PIPE_M", Mte1 = 3 "PIPE_MTE1", Mte2 = 4 "PIPE_MTE2",
        Mte3 = 5 "PIPE_MTE3", All = 6 "PIPE_ALL", Mte4 = 7 "PIPE_MTE4", Mte5 = 8 "PIPE_MTE5", V2 = 9 "PIPE_V2",
        Fix = 10 "PIPE_FIX", VirtualMte2L1a = 11 "VIRTUAL_PIPE_MTE2_L1A",
        VirtualMte2L1b = 12 "VIRTUAL_PIPE_MTE2_L1B", Num = 13 "PIPE_NUM", Unassigned = 99 "PIPE_UNASSIGNED",
    }
    /// One of the flags between two pipes.
    Event: Angled("pto.event") {
        Id0 = 0 "EVENT_ID0", Id1 = 1 "EVENT_ID1", Id2 = 2 "EVENT_ID2", Id3 = 3 "EVENT_ID3", Id4 = 4 "EVENT_ID4",
        Id5 = 5 "EVENT_ID5", Id6 = 6 "EVENT_ID6", Id7 = 7 "EVENT_ID7",
    }
    /// A kind of op, standing for the pipe that runs it.
    SyncOpType: Angled("pto.sync_op_type") {
        Load = 0 "TLOAD", StoreAcc = 1 "TSTORE_ACC", StoreVec = 2 "TSTORE_VEC", MatToLeft = 3 "TMOV_M2L",
        MatToScaling = 4 "TMOV_M2S", MatToBias = 5 "TMOV_M2B", MatToVec = 6 "TMOV_M2V", VecToMat = 7 "TMOV_V2M",
        Matmul = 8 "TMATMUL", Vector = 9 "TVEC", VectorWait = 10 "TVECWAIT_EVENT",
    }
    /// Another spelling of [`SyncOpType`], with the same numbers.
    PipeEventType: Angled("pto.pipe_event_type") {
        Load = 0 "TLOAD", StoreAcc = 1 "TSTORE_ACC", StoreVec = 2 "TSTORE_VEC", MatToLeft = 3 "TMOV_M2L",
        MatToScaling = 4 "TMOV_M2S", MatToBias = 5 "TMOV_M2B", MatToVec = 6 "TMOV_M2V", VecToMat = 7 "TMOV_V2M",
        Matmul = 8 "TMATMUL", Vector = 9 "TVEC", VectorWait = 10 "TVECWAIT_EVENT",
    }
    /// The memory that a fence orders.
    FenceScope: Angled("pto.fence_scope") { LocalMemory = 0 "local_memory", Gm = 1 "gm", All = 2 "all" }
    /// Whether a barrier across cores uses hardware or a workspace in memory.
    SyncAllMode: Angled("pto.sync_all_mode") { Hard = 0 "hard", Soft = 1 "soft" }
    /// The cores that join a barrier.
    SyncCoreType: Angled("pto.sync_core_type") { AivOnly = 0 "aiv_only", AicOnly = 1 "aic_only", Mix = 2 "mix" }
}

// Loads, stores and moves.
enum_attr! {
    /// What a load puts around the data.
    PadMode: Angled("pto.padmode") {
        PadNull = 0 "PadNull", PadFirstElem = 1 "PadFirstElem", PadValue = 2 "PadValue",
    }
    /// Whether a load goes through the L2 cache.
    LoadCachePolicy: Angled("pto.load_cache_policy") { Default = 0 "default", L2Bypass = 1 "l2_bypass" }
    /// How the L2 cache treats loaded lines.
    LoadL2Hint: Angled("pto.load_l2_hint") {
        NormalFirstVictim = 0 "normal_first_victim", NormalLastVictim = 1 "normal_last_victim",
        NormalPersistent = 2 "normal_persistent", NotAllocKeep = 4 "not_alloc_keep",
        NotAllocClean = 5 "not_alloc_clean", NotAllocDrop = 6 "not_alloc_drop",
    }
    /// How the L2 cache treats stored lines.
    StoreL2Hint: Angled("pto.store_l2_hint") {
        NormalFirstVictim = 0 "normal_first_victim", NormalLastVictim = 1 "normal_last_victim",
        NormalPersistent = 2 "normal_persistent", NotAllocClean = 4 "not_alloc_clean",
    }
    /// Where a store stands in a chain of accumulations.
    StPhase: Spaced("pto.st_phase") { Unspecified = 0 "unspecified", Partial = 2 "partial", Final = 3 "final" }
    /// Whether a store adds to memory.
    AtomicType: Spaced("pto.atomic_type") { AtomicNone = 0 "atomic_none", AtomicAdd = 1 "atomic_add" }
    /// The activation applied on the way out of the accumulator.
    ReluPreMode: Spaced("pto.relu_pre_mode") {
        NoRelu = 0 "no_relu", NormalRelu = 1 "normal_relu", ScalarRelu = 2 "scalar_relu",
        VectorRelu = 3 "vector_relu", Pwl = 4 "pwl",
    }
    /// Which vector cores receive an accumulator.
    AccToVecMode: Angled("pto.acc_to_vec_mode") {
        SingleModeVec0 = 0 "single_mode_vec0", SingleModeVec1 = 1 "single_mode_vec1",
        DualModeSplitM = 2 "dual_mode_split_m", DualModeSplitN = 3 "dual_mode_split_n",
    }
    /// Into how many transfers an insertion is split.
    TInsertMode: Angled("pto.tinsert_mode") { Split2 = 2 "split2", Split4 = 3 "split4" }
    /// Which of every four elements are chosen, read from the right.
    MaskPattern: Angled("pto.mask_pattern") {
        P0101 = 1 "P0101", P1010 = 2 "P1010", P0001 = 3 "P0001", P0010 = 4 "P0010", P0100 = 5 "P0100",
        P1000 = 6 "P1000", P1111 = 7 "P1111",
    }
    /// Whether an index stands for a row or an element.
    Coalesce: Spaced("pto.coalesce") { Row = 0 "row", Elem = 1 "elem" }
    /// What a gather does with an index out of bounds.
    GatherOob: Spaced("pto.gather_oob") {
        Undefined = 0 "undefined", Clamp = 1 "clamp", Wrap = 2 "wrap", Zero = 3 "zero",
    }
    /// What a scatter does with an index out of bounds.
    ScatterOob: Spaced("pto.scatter_oob") {
        Undefined = 0 "undefined", Skip = 1 "skip", Clamp = 2 "clamp", Wrap = 3 "wrap",
    }
    /// How a scatter combines with memory.
    ScatterAtomicOp: Spaced("pto.scatter_atomic_op") {
        None = 0 "none", Add = 1 "add", Max = 2 "max", Min = 3 "min",
    }
    /// Which element wins when indices repeat.
    ScatterConflict: Spaced("pto.scatter_conflict") { Default = 0 "default", Last = 1 "last" }
}

// Arithmetic on tiles.
enum_attr! {
    /// A comparison of tiles.
    CmpMode: Spaced("pto.cmp") { Eq = 0 "eq", Ne = 1 "ne", Lt = 2 "lt", Le = 3 "le", Gt = 4 "gt", Ge = 5 "ge" }
    /// How a conversion of tiles rounds.
    RoundMode: Spaced("pto.round_mode") {
        None = 0 "NONE", Rint = 1 "RINT", Round = 2 "ROUND", Floor = 3 "FLOOR", Ceil = 4 "CEIL",
        Trunc = 5 "TRUNC", Odd = 6 "ODD", CastRint = 7 "CAST_RINT",
    }
    /// Whether a conversion of tiles saturates.
    SaturationMode: Spaced("pto.saturation_mode") { On = 0 "ON", Off = 1 "OFF" }
    /// The algorithm of a division.
    DivPrecision: Spaced("pto.div_precision") {
        Intrinsic = 0 "intrinsic", DiffCompensation = 1 "diff_compensation",
        Ulp1FtzTrue = 2 "precision_1ulp_ftz_true", Ulp0FtzTrue = 3 "precision_0ulp_ftz_true",
        Ulp0FtzFalse = 4 "precision_0ulp_ftz_false", Ulp1FtzFalse = 5 "precision_1ulp_ftz_false",
    }
    /// The algorithm of `pto.texp`.
    ExpPrecision: Spaced("pto.exp_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// The algorithm of `pto.tlog`.
    LogPrecision: Spaced("pto.log_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// The algorithm of `pto.trecip`.
    RecipPrecision: Spaced("pto.recip_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// The algorithm of `pto.trem`.
    RemPrecision: Spaced("pto.rem_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// The algorithm of `pto.trsqrt`.
    RsqrtPrecision: Spaced("pto.rsqrt_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// The algorithm of `pto.tsqrt`.
    SqrtPrecision: Spaced("pto.sqrt_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// The algorithm of `pto.tfmod`.
    FmodPrecision: Spaced("pto.fmod_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// The algorithm of `pto.tpow` and `pto.tpows`.
    PowPrecision: Spaced("pto.pow_precision") { Default = 0 "default", HighPrecision = 1 "high_precision" }
    /// Where a product stands in a chain of accumulations.
    AccPhase: Spaced("pto.acc_phase") { Unspecified = 0 "unspecified", Partial = 2 "partial", Final = 3 "final" }
    /// How f32 factors are rounded to tf32.
    Tf32Mode: Spaced("pto.tf32_mode") { RoundEven = 0 "round_even", RoundAway = 1 "round_away" }
    /// The format that a tile is quantized to.
    QuantType: Spaced("pto.quant_type") {
        Int8Sym = 0 "INT8_SYM", Int8Asym = 1 "INT8_ASYM", Mxfp8 = 2 "MXFP8", Mxfp4E2m1 = 3 "MXFP4_E2M1",
    }
    /// How the scale of a group is chosen.
    QuantScaleAlg: Spaced("pto.quant_scale_alg") { Ocp = 0 "ocp", Nv = 1 "nv" }
    /// The axis along which 32 elements share a scale.
    MxGroupAxis: Spaced("pto.mx_group_axis") { Axis0 = 0 "axis0", Axis1 = 1 "axis1" }
    /// The layout in which quantized data is written.
    VecStoreMode: Spaced("pto.vec_store_mode") { Nd = 0 "nd", Nz = 1 "nz" }
    /// The width and digits of printed elements.
    PrintFormat: Spaced("pto.print_format") {
        Width8Precision4 = 0 "width8_precision4", Width8Precision2 = 1 "width8_precision2",
        Width10Precision6 = 2 "width10_precision6",
    }
}

// Scalars.
enum_attr! {
    /// How an op reads signless integers.
    IntSignedness: Angled("pto.signedness") { Signed = 0 "signed", Unsigned = 1 "unsigned" }
    /// Whether a conversion of scalars saturates.
    Saturation: Angled("pto.saturation") { Disable = 0 "nosat", Enable = 1 "sat" }
    /// How a conversion of scalars rounds.
    FloatRoundingMode: Integer(TypeId::I32) {
        ToNearestEven = 0 "to_nearest_even", Downward = 1 "downward", Upward = 2 "upward",
        TowardZero = 3 "toward_zero", ToNearestAway = 4 "to_nearest_away", ToOdd = 5 "to_odd",
        Hybrid = 6 "hybrid",
    }
    /// A comparison of scalars. All after `ge` are for floats only.
    ScalarCmpPredicate: Angled("pto.scalar_cmp_predicate") {
        Eq = 0 "eq", Ne = 1 "ne", Lt = 2 "lt", Le = 3 "le", Gt = 4 "gt", Ge = 5 "ge", False = 6 "false",
        Oeq = 7 "oeq", Ogt = 8 "ogt", Oge = 9 "oge", Olt = 10 "olt", Ole = 11 "ole", One = 12 "one",
        Ord = 13 "ord", Ueq = 14 "ueq", Ugt = 15 "ugt", Uge = 16 "uge", Ult = 17 "ult", Ule = 18 "ule",
        Une = 19 "une", Uno = 20 "uno", True = 21 "true",
    }
}

// Between cores and devices.
enum_attr! {
    /// How a notification changes its signal.
    NotifyOp: Spaced("pto.notify_op") { AtomicAdd = 0 "atomic_add", Set = 1 "set" }
    /// A comparison of a signal.
    WaitCmp: Spaced("pto.wait_cmp") { Eq = 0 "eq", Ne = 1 "ne", Gt = 2 "gt", Ge = 3 "ge", Lt = 4 "lt", Le = 5 "le" }
    /// How a reduction across devices combines elements.
    ReduceOp: Spaced("pto.reduce_op") { Sum = 0 "sum", Max = 1 "max", Min = 2 "min" }
    /// Which transfers report their completion.
    UrmaCqePolicy: Angled("pto.urma_cqe_policy") { NoCqe = 0 "no_cqe", OneCqe = 1 "one_cqe", Final = 2 "final" }
    /// When a transfer is handed to the engine.
    AsyncSubmitMode: Angled("pto.async_submit_mode") {
        Immediate = 0 "immediate", Defer = 1 "defer", DeferAndSubmit = 2 "defer_and_submit",
    }
    /// An engine for transfers; a parameter of `!pto.dma_session`.
    DmaEngine: Integer(TypeId::I32) { Sdma = 0 "sdma", Urma = 1 "urma", Rdma = 2 "rdma" }
    /// The layout in which a pushed accumulator arrives.
    FixpipeLayout: Integer(TypeId::I32) { Nz2nd = 0 "nz2nd", Nz2dn = 1 "nz2dn", Nz2nz = 2 "nz2nz" }
    /// The activation applied to a pushed accumulator.
    FixpipeRelu: Integer(TypeId::I32) { NoRelu = 0 "no_relu", NormalRelu = 1 "normal_relu" }
    /// The conversion applied to a pushed accumulator.
    FixpipeQuant: Integer(TypeId::I32) {
        NoConvert = 0 "no_convert", F32F16 = 1 "f32_f16", F32Bf16 = 2 "f32_bf16", Req8Scalar = 3 "req8_scalar",
        Req8Vec = 4 "req8_vec", Deqf16Scalar = 5 "deqf16_scalar", Deqf16Vec = 6 "deqf16_vec",
        Qf322b8PreScalar = 7 "qf322b8_pre_scalar", Qf322b8PreVec = 8 "qf322b8_pre_vec",
        Qf322f16PreScalar = 9 "qf322f16_pre_scalar", Qf322bf16PreScalar = 10 "qf322bf16_pre_scalar",
        Qs322bf16PreScalar = 11 "qs322bf16_pre_scalar", Qs322bf16PreVec = 12 "qs322bf16_pre_vec",
        Qf322hif8PreScalar = 13 "qf322hif8_pre_scalar", Qf322fp8PreScalar = 14 "qf322fp8_pre_scalar",
    }
}

flags_attr! {
    /// The overflows that an integer op promises not to have.
    Overflow: Angled("pto.overflow"), separated by ", " { NONE = 0 "none", NSW = 1 "nsw", NUW = 2 "nuw" }
    /// The liberties that may be taken with a float op.
    FastMath: Angled("pto.fastmath"), separated by "," {
        NONE = 0 "none", REASSOC = 1 "reassoc", NNAN = 2 "nnan", NINF = 4 "ninf", NSZ = 8 "nsz", ARCP = 16 "arcp",
        CONTRACT = 32 "contract", AFN = 64 "afn", FAST = 127 "fast",
    }
}

#[rustfmt::skip]
pub(crate) static ENUMS: &[&EnumDef] = &[
    AddressSpace::def(), BLayout::def(), SLayout::def(), PadValue::def(), CompactMode::def(), Layout::def(),
    ConvLayout::def(), FmatrixMode::def(), KernelKind::def(), FuncCoreType::def(), ModuleCoreType::def(),
    Pipe::def(), Event::def(), SyncOpType::def(), PipeEventType::def(), FenceScope::def(), SyncAllMode::def(),
    SyncCoreType::def(), PadMode::def(), LoadCachePolicy::def(), LoadL2Hint::def(), StoreL2Hint::def(),
    StPhase::def(), AtomicType::def(), ReluPreMode::def(), AccToVecMode::def(), TInsertMode::def(),
    MaskPattern::def(), Coalesce::def(), GatherOob::def(), ScatterOob::def(), ScatterAtomicOp::def(),
    ScatterConflict::def(), CmpMode::def(), RoundMode::def(), SaturationMode::def(), DivPrecision::def(),
    ExpPrecision::def(), LogPrecision::def(), RecipPrecision::def(), RemPrecision::def(), RsqrtPrecision::def(),
    SqrtPrecision::def(), FmodPrecision::def(), PowPrecision::def(), AccPhase::def(), Tf32Mode::def(),
    QuantType::def(), QuantScaleAlg::def(), MxGroupAxis::def(), VecStoreMode::def(), PrintFormat::def(),
    IntSignedness::def(), Saturation::def(), ScalarCmpPredicate::def(), NotifyOp::def(), WaitCmp::def(),
    ReduceOp::def(), UrmaCqePolicy::def(), AsyncSubmitMode::def(), Overflow::def(), FastMath::def(),
];

impl SyncOpType {
    /// The pipe that runs ops of this kind.
    pub const fn pipe(self) -> Pipe {
        match self {
            Self::Load => Pipe::Mte2,
            Self::StoreVec => Pipe::Mte3,
            Self::StoreAcc | Self::MatToScaling | Self::VecToMat => Pipe::Fix,
            Self::MatToLeft | Self::MatToBias => Pipe::Mte1,
            Self::Matmul => Pipe::M,
            Self::MatToVec | Self::Vector | Self::VectorWait => Pipe::V,
        }
    }
}

impl MaskPattern {
    /// One element in this many is chosen.
    pub const fn step(self) -> i64 {
        match self {
            Self::P1111 => 1,
            Self::P0101 | Self::P1010 => 2,
            Self::P0001 | Self::P0010 | Self::P0100 | Self::P1000 => 4,
        }
    }
}
