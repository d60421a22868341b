//! The whole of the lowering.

use tilir_pass::{Pipeline, choice, pass};

choice! {
    /// How much a kernel leaves to the compiler.
    pub enum Level {
        /// The same as `level2`.
        One = "level1",
        /// The compiler gives tiles their addresses.
        Two = "level2",
        /// The kernel gives every address.
        Three = "level3",
    }
}

choice! {
    /// What is done about races between pipes.
    pub enum Synchronization {
        /// Warn of them.
        Check = "check",
        /// Do not look for them.
        Ignore = "ignore",
        /// Insert the flags and barriers that are needed.
        Insert = "insert",
        /// Let all pipes finish before each op.
        BarrierAll = "barrier-all",
    }
}

pass! {
    /// Does all that `tilir-ptoas` does before it writes C++.
    pub struct LowerKernels: "pto-lower-kernels" {
        /// Whether the kernel gives its addresses (level3) or has them planned.
        level: Level = Level::Two,
        /// What is done about races between pipes.
        sync: Synchronization = Synchronization::Check,
        /// Gives each view of global memory a layout.
        infer_layout: bool = true,
        /// Lets the pipes overlap more. The flags that this needs are inserted, also with `sync=check`.
        pipelining: bool = false,
    }
}

impl Pipeline for LowerKernels {
    fn text(&self) -> String {
        let level = if self.level == Level::Three { "level3" } else { "level2" };
        // `any` reaches the inner modules; in a named pipeline `builtin.module` would be the top
        // one.
        let on_functions = |pass| format!("func.func({pass}),any(func.func({pass}))");
        let layout = if self.infer_layout { "pto-infer-layout," } else { "" };
        let planning = match self.level {
            Level::Three => String::new(),
            Level::One | Level::Two => on_functions("pto-plan-memory") + ",",
        };
        // Windows are told apart best before they become addresses. But ptoas's coverage check
        // sees only the addresses, so flags are inserted for those.
        let resolve = "pto-resolve-buffer-select,canonicalize,cse";
        let sync = match self.sync {
            Synchronization::Check | Synchronization::Ignore if self.pipelining => {
                Synchronization::Insert
            }
            sync => sync,
        };
        let pipelining = if self.pipelining { "pto-pipeline-kernels," } else { "" };
        let last_steps = match sync {
            Synchronization::Check => {
                format!("{},{resolve}", on_functions("pto-check-sync{warn=true}"))
            }
            Synchronization::Ignore => resolve.to_owned(),
            Synchronization::Insert => format!("{resolve},{}", on_functions("pto-insert-sync")),
            Synchronization::BarrierAll => {
                format!("{resolve},{}", on_functions("pto-inject-barrier-all-sync"))
            }
        };
        let barriers = matches!(sync, Synchronization::Check | Synchronization::Ignore);
        let flags = on_functions("pto-avoid-library-flags");
        // The early `canonicalize` shows the analyses constant addresses, strides and trip counts.
        format!(
            "pto-apply-target{{level={level}}},pto-inline-backend-helpers,\
             pto-normalize-uncovered-tile-sections,pto-assign-default-frontend-pipe-id,\
             pto-lower-frontend-pipe-ops,pto-infer-validate-pipe-init,pto-lowering-sync-to-pipe,\
             canonicalize,{layout}pto-a5-normalize-tmov,pto-rematerialize-fixpipe-vector-quant,\
             pto-legalize-for-device{{level={level} barriers={barriers}}},\
             {planning}pto-resolve-reserved-buffers,pto-remove-identity-tmov,{flags},\
             {pipelining}{last_steps}"
        )
    }
}
