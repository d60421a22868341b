//! A PTO kernel that runs in order, and compiles with no warning, has no race and gives the same bytes once compiled.

use driver::{Run, Tool};
use tilir_ir::Op;
use tilir_pto_sim::{Argument, Launch, is_kernel, kernel_functions, self_check};

use super::{Input, STEP_LIMIT, counterpart, functions};

/// The bytes behind each pointer. Made-up memory would grow to gigabytes for a wild offset.
const MEMORY: usize = 1 << 18;

pub(crate) fn check(bytes: &[u8]) {
    let Some(input) = Input::read(bytes) else { return };
    let kernel = functions(&input.module).filter(|&it| is_kernel(it)).last();
    let kernel = kernel.filter(|&kernel| runs_in_order(kernel));
    let text = String::from_utf8_lossy(bytes);
    let level = if text.contains("addr =") { "level3" } else { "level2" };
    // Pipelining takes ten times as long as all the rest.
    let insert = if bytes.len().is_multiple_of(4) { "insert pipelining=true" } else { "insert" };
    for sync in [insert, "check"] {
        let passes = format!("pto-lower-kernels{{level={level} sync={sync}}}");
        let (compiled, outcome) = input.after(&passes, false);
        if !outcome.succeeded() || tilir_ir::verify(compiled.op()).is_err() {
            return;
        }
        _ = tilir_pto_cpp::emit(compiled.op());
        let Some((kernel, compiled)) =
            kernel.and_then(|it| Some((it, counterpart(it, &compiled)?)))
        else {
            return;
        };
        if outcome.diagnostics.is_empty()
            && let Err(error) = self_check(kernel, compiled, 1)
        {
            let is_excused = error.notes().iter().any(|it| it.message().contains("ran the source"))
                // The compiler looks at each core alone.
                || [" of block ", "other cores"].iter().any(|it| error.message().contains(it));
            assert!(is_excused, "sync={sync}: {}", error.render(&input.ctx));
        }
    }
    if let Some(name) = kernel.and_then(|it| it.symbol_name()?.as_str()) {
        let file = ["--report=-", "--trace=-", "--memory-map=-"][bytes.len() % 3];
        let (function, steps) = (format!("--function={name}"), format!("--max-steps={STEP_LIMIT}"));
        let flags = ["-", "--random-inputs=1", "--allow-races", "--mlir-disable-threading"];
        Run.capture(&[&flags[..], &[file, &function, &steps]].concat(), bytes);
    }
}

/// Whether a kernel ends soon, and within little memory.
fn runs_in_order(kernel: Op<'_>) -> bool {
    let Ok(functions) = kernel_functions(kernel) else { return false };
    let arguments = (0..).map_while(|index| match Argument::made_up(&functions, index, 1)? {
        Argument::Random(_) => Some(Argument::Memory(vec![0; MEMORY])),
        scalar => Some(scalar),
    });
    let printed = Some(&mut String::new());
    let launch = Launch { step_limit: STEP_LIMIT, printed, ..Launch::new(kernel) };
    launch.run(arguments.collect()).is_ok()
}
