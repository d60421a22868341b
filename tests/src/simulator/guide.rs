//! Follows `docs/kernel-guide.md`.

use std::fs;

use driver::{Ptoas, Run, Tool};
use tempfile::TempDir;

#[test]
fn the_guide_shows_what_its_commands_do() {
    let folder = TempDir::new().unwrap();
    let prefix = format!("{}/", folder.path().display());
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let run = |command: &str| {
        let words = command.split(' ').map(|word| {
            let (flag, value) = word.split_at(word.find('=').map_or(0, |at| at + 1));
            let is_file = [".pto", ".json", ".svg", ".cpp"].iter().any(|it| value.ends_with(it));
            format!("{flag}{}{value}", if is_file { &prefix } else { "" })
        });
        let words = Vec::from_iter(words);
        let run = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["tilir-run", args @ ..] => Run.capture(args, b""),
            ["tilir-ptoas", args @ ..] => Ptoas.capture(args, b""),
            ["grep", "-v", word, from, ">", to] => {
                let kept = read(from)
                    .lines()
                    .filter(|it| !it.contains(word))
                    .collect::<Vec<_>>()
                    .join("\n");
                write(to, kept);
                return String::new();
            }
            _ => panic!("the guide has an unknown command: {command}"),
        };
        (String::from_utf8(run.stdout).unwrap() + &run.stderr).replace(&prefix, "")
    };

    for block in include_str!("../../../docs/kernel-guide.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("mlir", kernel) => write("scale.pto", kernel.into()),
            ("diff", diff) => {
                let (kept, added) = diff[1..].split_once('\n').unwrap();
                let changed = format!("{kept}\n{}", added.replace('+', "").trim_end());
                write("scale.pto", read("scale.pto").replace(kept, &changed));
            }
            ("console", session) => {
                for step in session.split("$ ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap();
                    let output = run(command);
                    let is_shown = match shown.strip_suffix("...\n") {
                        Some(start) => output.starts_with(start),
                        None => output == shown,
                    };
                    assert!(is_shown, "{command} gives:\n{output}");
                }
            }
            ("json", quoted) => {
                let bare = |text: &str| String::from_iter(text.split_whitespace());
                let report = read("report.json");
                assert!(quoted.lines().all(|it| bare(&report).contains(&bare(it))), "{report}");
            }
            // The tests of the Python package run that block.
            (language, _) => assert_eq!(language, "python"),
        }
    }
    let [before, after] = ["report.json", "faster.json"].map(|name| {
        serde_json::from_str::<serde_json::Value>(&read(name)).unwrap()["cycles"].as_u64().unwrap()
    });
    assert!(after < before * 3 / 4, "{after} against {before}");
    assert!(read("trace.json").contains("wait for MTE3") && read("map.svg").contains("line 11"));
    assert!(read("scale.cpp").contains("TMULS"));
}
