//! Does what a page of the manual tells its reader to do, in a folder of its own.

use std::fs;
use std::process::Command;

use driver::{Captured, Opt, Ptoas, Run, Tool};
use regex_lite::{Regex, escape};
use tempfile::TempDir;

use super::repository;
use crate::file_check::Checks;

pub struct Reader {
    folder: TempDir,
    /// The file that the page last said to save.
    saved: String,
}

impl Reader {
    /// Acts on each code block of a page, in order.
    pub fn follow(page: &str) -> Self {
        let mut reader = Self { folder: TempDir::new().unwrap(), saved: String::new() };
        // The guides run among the models, and the README at the top of the repository.
        reader.copy_files("tests/models", "");
        reader.copy_files("tests/models", "tests/models");
        reader.copy_files("tests/programs", "tests/programs");

        let text = fs::read_to_string(repository().join(page)).unwrap().replace("\\\n", "");
        let parts: Vec<_> = text.split("```").collect();
        for pair in parts.chunks_exact(2) {
            let (prose, (language, code)) = (pair[0], pair[1].split_once('\n').unwrap());
            match language {
                "mlir" => reader.save(prose, code),
                "diff" => reader.add_lines(code),
                "sh" => code.lines().for_each(|command| reader.run_script_line(command)),
                "console" => code.split("$ ").skip(1).for_each(|step| reader.run_shown(step)),
                "json" => reader.find_in_report(code),
                // The tests of the Python package run those that need no other project.
                _ => assert_eq!(language, "python", "{page} has a block that is not checked"),
            }
        }
        reader
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn copy_files(&self, from: &str, to: &str) {
        let to = self.folder.path().join(to);
        fs::create_dir_all(&to).unwrap();
        let entries = fs::read_dir(repository().join(from)).unwrap().map(Result::unwrap);
        for file in entries.filter(|entry| entry.path().is_file()) {
            fs::copy(file.path(), to.join(file.file_name())).unwrap();
        }
    }

    /// Saves a file under the name that the prose gives it, and runs it if it is a lit test.
    fn save(&mut self, prose: &str, code: &str) {
        let (_, rest) = prose.rsplit_once("Save this as `").expect("the prose names the file");
        self.saved = rest.split_once('`').unwrap().0.into();
        self.write(&self.saved, code);
        for line in code.lines().filter_map(|line| line.strip_prefix("// RUN: ")) {
            let command = line.strip_suffix(" | FileCheck %s").unwrap().replace("%s", &self.saved);
            let (succeeded, output) = self.run(&command).unwrap();
            assert!(succeeded, "{command} fails:\n{output}");
            Checks::parse(code, &["CHECK"]).unwrap().check(&output).unwrap();
        }
    }

    /// Applies a diff of one line of context, followed by additions.
    fn add_lines(&self, diff: &str) {
        let lines: Vec<_> = diff.lines().map(|line| &line[1..]).collect();
        self.write(&self.saved, &self.read(&self.saved).replace(lines[0], &lines.join("\n")));
    }

    fn run_script_line(&self, command: &str) {
        if let Some((succeeded, output)) = self.run(command) {
            assert!(succeeded, "{command} fails:\n{output}");
        }
    }

    /// Runs a command and compares its output with the lines below it, where a closing `...` stands for any text.
    fn run_shown(&self, step: &str) {
        let (command, shown) = step.split_once('\n').unwrap();
        let (succeeded, output) = self.run(command).expect("only our tools' output is shown");
        let pieces: Vec<_> = shown.split("...\n").map(escape).collect();
        let pattern = Regex::new(&format!(r"(?s)\A{}\n*\z", pieces.join(".*"))).unwrap();
        assert!(pattern.is_match(&output), "{command} prints:\n{output}");
        assert_eq!(succeeded, !shown.contains("error: "), "{command} prints:\n{output}");
    }

    fn find_in_report(&self, quoted: &str) {
        let bare = |text: &str| String::from_iter(text.split_whitespace());
        let report = self.read("report.json");
        assert!(quoted.lines().all(|line| bare(&report).contains(&bare(line))), "{report}");
    }

    /// Whether a command succeeds, and what it prints. Nothing for the tools of other projects.
    fn run(&self, command: &str) -> Option<(bool, String)> {
        // Our tools run in this process, whose working directory all tests share.
        let prefix = format!("{}/", self.folder.path().display());
        let file = Regex::new(r"[\w/]+\.(mlir|mlirbc|tosa|npy|pto|json|svg|cpp)$").unwrap();
        let words = shlex::split(command).unwrap();
        let words = Vec::from_iter(words.iter().map(|it| file.replace(it, format!("{prefix}$0"))));
        let run = match &Vec::from_iter(words.iter().map(|word| &**word))[..] {
            ["tilir-opt", args @ ..]
            | ["cargo", "run", "--release", "-p", "driver", "--", args @ ..] => {
                Opt::default().capture(args, b"")
            }
            ["tilir-run", args @ ..] => Run.capture(args, b""),
            ["tilir-ptoas", args @ ..] => Ptoas.capture(args, b""),
            ["grep" | "sed", ..] => self.run_in_shell(command),
            _ => return None,
        };
        let output = String::from_utf8(run.stdout).unwrap() + &run.stderr;
        Some((run.succeeded, output.replace(&prefix, "")))
    }

    fn run_in_shell(&self, command: &str) -> Captured {
        let mut shell = Command::new("sh");
        let run = shell.args(["-c", command]).current_dir(self.folder.path()).output().unwrap();
        let stderr = String::from_utf8(run.stderr).unwrap();
        Captured { succeeded: run.status.success(), stdout: run.stdout, stderr }
    }
}
