//! Links the tools at a fixed address on Linux.
//!
//! The declarations of ops are tables full of pointers. In a position-independent program the loader rewrites every
//! one at each start, which is a large part of the time of a small job.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key| std::env::var(key).unwrap_or_default();
    let is_static = target("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if target("TARGET").ends_with("linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
