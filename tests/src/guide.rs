//! Runs Tilir's commands in `docs/guide.md`, in order, and looks for the lines that it quotes.

use std::fs;

use driver::{Opt, Run, Tool};
use tempfile::TempDir;

use crate::run::npy;

const MODELS: [(&str, &str); 3] = [
    ("classifier.mlir", include_str!("../models/classifier.mlir")),
    ("export.mlir", include_str!("../models/export.mlir")),
    ("quantized.mlir", include_str!("../models/quantized.mlir")),
];

/// The words of each command in a code block, and the lines after it if it has a prompt.
fn commands(guide: &str) -> Vec<(Vec<String>, Vec<String>)> {
    let mut commands = Vec::<(_, Vec<_>)>::new();
    for block in guide.replace("\\\n", "").split("```").skip(1).step_by(2) {
        let (language, lines) = block.split_once('\n').unwrap();
        for line in lines.lines().filter(|_| language != "python") {
            match line.strip_prefix("$ ").or((language == "sh").then_some(line)) {
                Some(command) => commands.push((shlex::split(command).unwrap(), Vec::new())),
                None => commands.last_mut().unwrap().1.push(line.into()),
            }
        }
    }
    commands
}

#[test]
fn the_commands_work_and_print_what_is_quoted() {
    let folder = TempDir::new().unwrap();
    let prefix = format!("{}/", folder.path().display());
    MODELS.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let pixels = (0..4 * 64).flat_map(|at| (at as f32).sin().to_le_bytes());
    let samples = npy("<f4", "False", "4, 1, 8, 8, 1", &Vec::from_iter(pixels));
    fs::write(folder.path().join("samples.npy"), samples).unwrap();
    let file = regex_lite::Regex::new(r"\w+\.(mlir|tosa|npy)\b").unwrap();
    let mut count = 0;
    for (words, quoted) in commands(include_str!("../../docs/guide.md")) {
        let in_folder = |word: &String| file.replace(word, format!("{prefix}$0")).into_owned();
        let args: Vec<String> = words[1..].iter().map(in_folder).collect();
        let args: Vec<&str> = args.iter().map(String::as_str).collect();
        let run = match words[0].as_str() {
            "tilir-opt" => Opt::default().capture(&args, b""),
            "tilir-run" => Run.capture(&args, b""),
            _ => continue,
        };
        let said = (run.stderr + &String::from_utf8_lossy(&run.stdout)).replace(&prefix, "");
        let fails = quoted.iter().any(|line| line.contains(" error: "));
        assert_eq!(run.succeeded, !fails, "{words:?}\n{said}");
        let mut lines = said.lines();
        for line in quoted.iter().filter(|line| *line != "...") {
            assert!(lines.any(|it| it == line), "{words:?} does not print\n{line}\nbut\n{said}");
        }
        count += 1;
    }
    assert!(count >= 10, "only {count} commands were found");
    let ready = fs::read_to_string(folder.path().join("ready.mlir")).unwrap();
    assert_eq!(ready.matches("tosa.transpose").count(), 1);
}
