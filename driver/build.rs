//! Links the tools and the examples so that they start quickly on Linux, where loading is about half the time of a small job.
//!
//! - They get a fixed address. The declarations of ops are tables full of pointers, each of which the loader would
//!   otherwise rewrite at every start.
//! - A release build holds its own copy of the C library, if that is installed as an archive.
//!   `TILIR_SHARED_LIBC=1` turns this off.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=TILIR_SHARED_LIBC");
    let setting = |key| env::var(key).unwrap_or_default();
    if !setting("TARGET").ends_with("linux-gnu")
        || setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
    {
        return Ok(());
    }
    link_with("-no-pie");
    let folder = PathBuf::from(setting("OUT_DIR"));
    let wants_archive = setting("PROFILE") == "release"
        && setting("TARGET") == setting("HOST")
        && setting("TILIR_SHARED_LIBC").is_empty();
    if wants_archive && has_libc_archive() {
        redirect_to_archives(&folder)?;
        link_with(&format!("-L{}", folder.display()));
        link_with("-static");
    }
    Ok(())
}

fn link_with(argument: &str) {
    for targets in ["bins", "examples"] {
        println!("cargo::rustc-link-arg-{targets}={argument}");
    }
}

/// From version 2.34 on, threads and the rest are all in `libc.a`.
fn has_libc_archive() -> bool {
    let answer = |program: &str, question: &str| {
        let output = Command::new(program).arg(question).output().ok()?;
        Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
    };
    let is_installed = |name| {
        answer("cc", &format!("-print-file-name={name}"))
            .is_some_and(|path| Path::new(&path).is_absolute())
    };
    let minor_version = answer("getconf", "GNU_LIBC_VERSION")
        .and_then(|it| it.strip_prefix("glibc 2.")?.parse::<u32>().ok());
    minor_version >= Some(34) && ["libc.a", "libm.a", "libgcc_eh.a"].into_iter().all(is_installed)
}

/// Rust asks the linker for shared libraries, and its switch for archives, `crt-static`, cannot be set for some targets
/// of a workspace alone. These linker scripts are found first, and stand for the archives.
fn redirect_to_archives(folder: &Path) -> io::Result<()> {
    let archives = "GROUP(-l:libm.a -l:libc.a -l:libgcc_eh.a -l:libgcc.a)\n";
    ["libc.so", "libm.so", "libgcc_s.so"]
        .iter()
        .try_for_each(|name| fs::write(folder.join(name), archives))
}
