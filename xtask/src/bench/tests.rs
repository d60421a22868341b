//! The workloads cover the product, and their inputs are what they are said to be. Nothing is timed here.

use std::collections::BTreeSet;

use driver::{Opt, Ptoas, Registry, Tool};

use super::inputs::generate;
use super::workloads::{Job, WORKLOADS, Workload};
use crate::random_array;

fn input(workload: &Workload, size: usize) -> Vec<u8> {
    let mut text = Vec::new();
    generate(workload.generator, size, &mut text).unwrap();
    text
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
    words.map(|word| word.trim_start_matches('-').to_owned())
}

/// A pass has a row if that names it. PTO's passes need each other's results, so they may also be steps of `tilir-ptoas`.
#[test]
fn every_pass_has_a_row() {
    let mut timed = BTreeSet::new();
    for workload in WORKLOADS {
        match workload.job {
            Job::Opt(flags) => timed.extend(flags.iter().flat_map(|flag| words(flag))),
            Job::Ptoas(flags) => {
                let run = Ptoas.capture(&[flags, &["--mlir-timing"]].concat(), &input(workload, 1));
                assert!(run.succeeded, "{}: {}", workload.name, run.stderr);
                timed.extend(words(&run.stderr).filter(|word| word.starts_with("pto-")));
            }
            _ => {}
        }
    }
    let registry = Registry::standard();
    let missing: Vec<_> = registry.passes().names().filter(|name| !timed.contains(*name)).collect();
    assert!(missing.is_empty(), "add rows to workloads.rs for {missing:?}");
}

#[test]
fn tilir_opt_accepts_or_refuses_each_small_input() {
    let folder = tempfile::tempdir().unwrap();
    for workload in WORKLOADS {
        let (Job::Opt(flags) | Job::Translate(flags)) = workload.job else { continue };
        let mut flags: Vec<_> = flags.iter().map(|&flag| flag.to_owned()).collect();
        for (name, ty) in workload.arrays {
            let path = folder.path().join(name);
            std::fs::write(&path, random_array(ty)).unwrap();
            flags.iter_mut().for_each(|flag| *flag = flag.replace(name, path.to_str().unwrap()));
        }
        let mut file = input(workload, workload.sizes[0]);
        if !workload.preparation.is_empty() {
            let run = Opt::default().capture(workload.preparation, &file);
            assert!(run.succeeded, "{}: {}", workload.name, run.stderr);
            file = run.stdout;
        }
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        let run = Opt::default().capture(&flags, &file);
        assert_eq!(run.succeeded, workload.is_valid, "{}: {}", workload.name, run.stderr);
    }
}

/// Names alone do not count, since a tool forgets them.
#[test]
fn inputs_are_seeded_and_do_not_repeat() {
    let mut seen = BTreeSet::new();
    for workload in WORKLOADS.iter().filter(|workload| seen.insert(workload.generator_name)) {
        let [small, _] = workload.sizes;
        let text = input(workload, small);
        assert!(text == input(workload, small), "{} is not seeded", workload.generator_name);
        let shapes = |text: Vec<u8>| {
            let unnamed =
                |line: &str| line.split([' ', '(']).filter(|word| !word.contains('%')).collect();
            String::from_utf8(text)
                .unwrap()
                .lines()
                .map(unnamed)
                .collect::<BTreeSet<String>>()
                .len()
        };
        let (few, more) = (shapes(text), shapes(input(workload, 4 * small)));
        // A literal or a count is one line at any size, and nested regions have nothing but names to differ in.
        let has_few_lines = few <= 4 || workload.name == "deep-regions";
        assert!(
            has_few_lines || 2 * more > 3 * few,
            "{}: {few}, then {more}",
            workload.generator_name
        );
    }
}
