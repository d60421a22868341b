//! Gives libFuzzer's inputs to the target that `FUZZ_TARGET` names.

#![no_main]

use std::sync::LazyLock;

use tests::Target;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    Target::named(&name).expect("FUZZ_TARGET names a target")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET.run(input));

// Few changes to the bytes of a text get past the parser, so most are made to its tokens.
libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], len: usize, most: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let mutate = |text| match (TARGET.name, rng.u8(..16)) {
        ("text", 4..) | ("editor", 10..) | ("program" | "kernel", 1..7) => Some(tests::mutated(text, &mut rng)),
        ("program" | "kernel", 7..) => tests::reworked(text, &mut rng),
        _ => None,
    };
    match str::from_utf8(&buffer[..len]).ok().and_then(mutate).filter(|it| it.len() <= most) {
        Some(mutant) => {
            buffer[..mutant.len()].copy_from_slice(mutant.as_bytes());
            mutant.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(buffer, len, most),
    }
});
