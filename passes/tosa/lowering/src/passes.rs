//! The passes, each of which lowers some [stages](Stage). Those that MLIR has keep its names and options.

use tilir_pass::{Pass, PassContext, PassDef, PassResult, Pipeline, pass};
use tilir_transforms::Cse;

use crate::{Options, Stage, lower};

/// Every pass of this crate.
pub const PASSES: &[PassDef] = &[
    PassDef::pipeline::<Lower>(),
    PassDef::of::<ToArith>(),
    PassDef::of::<ToLinalg>(),
    PassDef::of::<ToLinalgNamed>(),
    PassDef::pipeline::<ToLinalgPipeline>(),
    PassDef::of::<ToMlProgram>(),
    PassDef::of::<ToScf>(),
    PassDef::of::<ToStructured>(),
    PassDef::of::<ToTensor>(),
];

fn run(cx: &mut PassContext<'_>, stages: &[Stage], options: Options) -> PassResult {
    let statistics = lower(cx.ir, cx.root, stages, options)?;
    cx.count("converted ops", statistics.converted_ops);
    cx.count("casts", statistics.casts);
    Ok(())
}

pass! {
    /// Lowers all of TOSA to linalg, tensor, arith, math, scf and ml_program, and cleans up.
    ///
    /// It infers shapes, and runs `tosa-to-structured`.
    pub struct Lower: "tosa-lower" {
        /// As for `tosa-to-structured`.
        prefer_conv2d_kernel_layout_hwcf: bool = true,
        /// As for `tosa-to-structured`.
        use_32_bit: bool = false,
        /// As for `tosa-to-structured`.
        emulate_narrow_floats: bool = true,
    }
}

impl Pipeline for Lower {
    fn text(&self) -> String {
        let Self { prefer_conv2d_kernel_layout_hwcf: hwcf, use_32_bit, emulate_narrow_floats } =
            self;
        format!(
            "tosa-infer-shapes,tosa-to-structured{{prefer-conv2d-kernel-layout-hwcf={hwcf} \
             use-32-bit={use_32_bit} emulate-narrow-floats={emulate_narrow_floats}}}"
        )
    }
}

pass! {
    /// Lowers every TOSA op and type in one conversion, and then removes dead and repeated ops as `cse` does.
    ///
    /// Unsigned and quantized tensors get their signless storage type, in the signatures of functions too.
    /// A `tosa.custom` becomes a call of a private function.
    pub struct ToStructured: "tosa-to-structured" {
        /// Transpose the weights of 2-D convolutions, for `linalg.conv_2d_nhwc_hwcf`, on which IREE is far faster.
        prefer_conv2d_kernel_layout_hwcf: bool = true,
        /// Rescale 32-bit values without 64-bit integers.
        use_32_bit: bool = false,
        /// Convert floats of at most 8 bits by tables and integer arithmetic, since LLVM has no `arith.extf` and
        /// `arith.truncf` for them.
        emulate_narrow_floats: bool = true,
    }
}

impl Pass for ToStructured {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let options = Options {
            prefer_hwcf: self.prefer_conv2d_kernel_layout_hwcf,
            use_32_bit: self.use_32_bit,
            emulate_narrow_floats: self.emulate_narrow_floats,
        };
        run(cx, Stage::ALL, options)?;
        // Only a tool that has the dialect could read it.
        cx.ir.remove_attr(cx.root, "tosa.target_env");
        // As a pass of its own, it would have the module verified while that is at its largest.
        Cse {}.run(cx)
    }
}

pass! {
    /// Lowers convolutions, pools, matrix products and transposes to named ops of linalg.
    pub struct ToLinalgNamed: "tosa-to-linalg-named" {
        /// Transpose the weights of 2-D convolutions, for `linalg.conv_2d_nhwc_hwcf`.
        prefer_conv2d_kernel_layout_hwcf: bool = false,
    }
}

impl Pass for ToLinalgNamed {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let prefer_hwcf = self.prefer_conv2d_kernel_layout_hwcf;
        run(cx, &[Stage::Named], Options { prefer_hwcf, ..Options::default() })
    }
}

pass! {
    /// Lowers the TOSA ops that compute to linalg, with those that `tosa-to-linalg-named` would.
    ///
    /// Rescales and integer averages keep a `tosa.apply_scale` in their bodies, for `tosa-to-arith`.
    pub struct ToLinalg: "tosa-to-linalg" {
        /// Has no effect, as in MLIR; `tosa-to-linalg-pipeline` has the option that does.
        disable_tosa_decompositions: bool = false,
        /// Has no effect, as in MLIR; `tosa-to-linalg-pipeline` has the option that does.
        aggressive_reduce_constant: bool = false,
    }
}

impl Pass for ToLinalg {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        run(cx, &[Stage::Named, Stage::Generic], Options::default())
    }
}

pass! {
    /// Prepares a graph and lowers the ops that compute to linalg, as MLIR's pipeline of this name does.
    ///
    /// Constants, reshapes and control flow stay; `tosa-lower` leaves nothing. It does not validate.
    pub struct ToLinalgPipeline: "tosa-to-linalg-pipeline" {
        /// Leave out `tosa-optional-decompositions`.
        disable_tosa_decompositions: bool = false,
        /// As for `tosa-layerwise-constant-fold`.
        aggressive_reduce_constant: bool = false,
    }
}

impl Pipeline for ToLinalgPipeline {
    fn text(&self) -> String {
        let decompose =
            if self.disable_tosa_decompositions { "" } else { "tosa-optional-decompositions," };
        format!(
            "{decompose}canonicalize,tosa-infer-shapes,tosa-to-linalg-named,canonicalize,\
             tosa-layerwise-constant-fold{{aggressive-reduce-constant={}}},tosa-to-linalg",
            self.aggressive_reduce_constant
        )
    }
}

pass! {
    /// Lowers `tosa.const` to `arith.constant`, without copying its elements.
    pub struct ToArith: "tosa-to-arith" {
        /// Lower `tosa.apply_scale` too.
        include_apply_rescale: bool = false,
        /// Do so without 64-bit integers, for values of at most 32 bits.
        use_32_bit: bool = false,
    }
}

impl Pass for ToArith {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let stages: &[_] = if self.include_apply_rescale {
            &[Stage::Arith, Stage::ApplyScale]
        } else {
            &[Stage::Arith]
        };
        run(cx, stages, Options { use_32_bit: self.use_32_bit, ..Options::default() })
    }
}

pass! {
    /// Lowers reshapes, slices, pads, concatenations and the ops on `!tosa.shape` to tensor.
    pub struct ToTensor: "tosa-to-tensor" {}
}

impl Pass for ToTensor {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        run(cx, &[Stage::Tensor], Options::default())
    }
}

pass! {
    /// Lowers `tosa.cond_if`, `tosa.while_loop` and `tosa.scatter` to scf.
    pub struct ToScf: "tosa-to-scf" {}
}

impl Pass for ToScf {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        run(cx, &[Stage::Scf], Options::default())
    }
}

pass! {
    /// Lowers variables to the globals of ml_program.
    pub struct ToMlProgram: "tosa-to-mlprogram" {}
}

impl Pass for ToMlProgram {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        run(cx, &[Stage::Variables], Options::default())
    }
}
