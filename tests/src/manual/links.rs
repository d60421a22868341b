//! Each relative link names a file that exists, and a heading that the file has.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::repository;

/// The text of a page outside its code blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that GitHub and GitLab give a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
    let kept: String = heading.trim_start_matches('#').trim().chars().filter(is_kept).collect();
    kept.to_lowercase().replace(' ', "-")
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, section) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let is_section = |line: &str| line.starts_with('#') && anchor(line) == section;
    target.exists() && (section.is_empty() || prose(&target).lines().any(is_section))
}

fn pages() -> impl Iterator<Item = PathBuf> {
    ["", "docs", "docs/reference", "docs/tutorial"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(repository().join(folder)).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([\w./#-]+)\)").unwrap();
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        for found in link.captures_iter(&prose(&page)) {
            count += 1;
            if !leads_somewhere(&page, &found[1]) {
                broken.push(format!("{}: {}", page.display(), &found[1]));
            }
        }
    }
    assert!(count > 100, "only {count} links were found");
    assert!(broken.is_empty(), "{broken:#?}");
}
