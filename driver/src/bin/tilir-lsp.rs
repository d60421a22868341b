//! Serves an editor over the Language Server Protocol.

use driver::{Lsp, Tool};

fn main() -> std::process::ExitCode {
    Lsp.main()
}
