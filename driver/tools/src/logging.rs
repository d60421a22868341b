//! Logs on standard error, as `RUST_LOG` asks for them.

use std::io::Write;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

/// Starts logging if `RUST_LOG` is set, to a level such as `debug` or to a list such as `tilir_pass=info,tilir_ir=debug`.
pub(crate) fn start() {
    let Ok(setting) = std::env::var("RUST_LOG") else { return };
    match setting.parse::<Targets>() {
        Ok(targets) if !setting.is_empty() => {
            let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
            // Its own report of a failed write would panic on the same closed pipe.
            let lines = lines
                .log_internal_errors(false)
                .with_span_events(FmtSpan::CLOSE)
                .with_timer(tracing_subscriber::fmt::time::uptime());
            // This fails only where the embedding program has a subscriber of its own.
            _ = tracing_subscriber::registry().with(lines).with(targets).try_init();
        }
        Ok(_) => {}
        Err(error) => _ = writeln!(std::io::stderr(), "warning: RUST_LOG is ignored: {error}"),
    }
}
