//! `--split-input-file`: the sections of a file, which are processed apart.

use std::ops::Range;

use memchr::{memchr, memmem};

/// What separates sections unless the user names something else.
pub const DEFAULT_MARKER: &str = "// -----";

/// The ranges of `text` between the markers. A marker that opens a comment takes the rest of its line with it.
pub fn split(text: &[u8], marker: &str) -> Vec<Range<usize>> {
    let (finder, mut sections, mut start) = (memmem::Finder::new(marker), Vec::new(), 0);
    while let Some(found) = finder.find(&text[start..]).filter(|_| !marker.is_empty()) {
        sections.push(start..start + found);
        start += found + marker.len();
        if marker.starts_with("//") {
            start = memchr(b'\n', &text[start..]).map_or(text.len(), |end| start + end);
        }
    }
    sections.push(start..text.len());
    sections
}

/// The offsets of the lines that look like a mistyped marker: they lack its last one or two characters.
pub(crate) fn near_misses<'a>(
    section: &'a [u8],
    marker: &'a str,
) -> impl Iterator<Item = usize> + 'a {
    let stem = marker
        .as_bytes()
        .split_last_chunk::<2>()
        .map(|(stem, _)| stem)
        .filter(|stem| stem.len() > "// ".len());
    stem.into_iter().flat_map(|stem| memmem::find_iter(section, stem)).filter(move |&start| {
        let line = section[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        marker.as_bytes().starts_with(line.trim_ascii_end())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_ends_with_its_line() {
        let text = "a\n// -----\nb\n// ------- c\r\nd\n// -----";
        let sections: Vec<_> =
            split(text.as_bytes(), DEFAULT_MARKER).into_iter().map(|range| &text[range]).collect();
        assert_eq!(sections, ["a\n", "\nb\n", "\nd\n", ""]);
    }

    #[test]
    fn only_a_short_marker_is_a_near_miss() {
        let found: Vec<_> =
            near_misses(b"// ----\r\n// --- title ---\n// --\n", DEFAULT_MARKER).collect();
        assert_eq!(found, [0]);
    }
}
