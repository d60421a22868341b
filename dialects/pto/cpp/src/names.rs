//! Identifiers and string literals that are safe in C++, whatever the input calls them.

use std::fmt::Write;
use std::rc::Rc;

use hashbrown::HashMap;

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr \
    operator or or_eq private protected public register reinterpret_cast requires restrict return \
    short signed sizeof static static_assert static_cast struct switch template this thread_local \
    throw true try typedef typeid typename typeof union unsigned using virtual void volatile while \
    xor xor_eq half pto";

/// What a variable must not hide or be replaced by: the names that our C++ uses, and macros.
const LIBRARY_NAMES: &str = "aclFloat16ToFloat aicore block_idx block_num cce dcci dsb errno getFFTSMsg \
    ffts_cross_core_sync get_block_idx get_block_num get_buf get_ctrl get_l2_cache_offset \
    get_subblockdim get_subblockid i386 linux math_errhandling pipe_barrier rls_buf sbitset0 \
    sbitset1 set_ctrl set_ffts_base_addr set_flag set_intra_block set_loop_size_outtol1 \
    set_mask_norm set_vector_mask std stderr stdin stdout tilir_bitcast tilir_random tilir_round trap unix \
    wait_flag wait_flag_dev wait_intra_block";

/// Longer hints are cut, so that the output grows no faster than the input.
const MAX_NAME_BYTES: usize = 96;

/// Whether a function can have this name in C++.
pub(crate) fn is_function_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// Whether a value's name is one that a printer makes up, such as `7` or `arg0`.
pub(crate) fn is_numbering(name: &str) -> bool {
    name.strip_prefix("arg").unwrap_or(name).parse::<u64>().is_ok()
}

/// Hands out the names of one function's variables and types, each once.
pub(crate) struct Names<'a> {
    /// What no function may use for a variable.
    reserved: hashbrown::HashSet<&'a str>,
    /// For each name in use, the last number that was put after it.
    taken: HashMap<Rc<str>, u32>,
    scratch: String,
}

impl<'a> Names<'a> {
    pub(crate) fn new(functions: impl Iterator<Item = &'a str>) -> Self {
        let mut reserved = hashbrown::HashSet::with_capacity(192);
        reserved.extend(KEYWORDS.split(' ').chain(LIBRARY_NAMES.split(' ')));
        reserved.extend(functions);
        Self { reserved, taken: HashMap::new(), scratch: String::new() }
    }

    pub(crate) fn start_function(&mut self) {
        self.taken = HashMap::with_capacity(100);
    }

    /// A name like `hint` that starts in lower case, as the library's types, instructions and
    /// macros do not, and has no double underscore, which C++ reserves.
    pub(crate) fn variable(&mut self, hint: &str) -> Rc<str> {
        let name = &mut self.scratch;
        name.clear();
        let hint = &hint[..hint.floor_char_boundary(MAX_NAME_BYTES)];
        for word in hint.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
        {
            if !name.is_empty() {
                name.push('_');
            } else if !word.as_bytes()[0].is_ascii_lowercase() {
                name.push('v');
            }
            name.push_str(word);
        }
        if name.is_empty() {
            name.push('v');
        } else if name.ends_with("_t") {
            name.push('_');
        }
        self.make_unique()
    }

    /// A name for what belongs to a variable; `part` is our own word.
    pub(crate) fn part_of(&mut self, variable: &str, part: &str) -> Rc<str> {
        variable.trim_end_matches('_').clone_into(&mut self.scratch);
        self.scratch.extend(["_", part]);
        self.make_unique()
    }

    /// A name for a type; `stem` is our own word, and starts in upper case.
    pub(crate) fn alias(&mut self, stem: &str) -> Rc<str> {
        stem.clone_into(&mut self.scratch);
        self.make_unique()
    }

    fn make_unique(&mut self) -> Rc<str> {
        let Self { reserved, taken, scratch: name } = self;
        let is_free = |name: &str| !taken.contains_key(name) && !reserved.contains(name);
        if !is_free(name) {
            let stem: Rc<str> = name.as_str().into();
            let mut number = taken.get(&stem).copied().unwrap_or(0);
            while !is_free(name) {
                number += 1;
                name.clear();
                _ = write!(name, "{}_{number}", stem.trim_end_matches('_'));
            }
            taken.insert(stem, number);
        }
        let name: Rc<str> = name.as_str().into();
        taken.insert(name.clone(), 0);
        name
    }
}

/// A string literal with exactly these bytes.
pub(crate) fn string_literal(bytes: &[u8]) -> String {
    let mut literal = String::from('"');
    for &byte in bytes {
        match byte {
            // Two question marks could start a trigraph.
            b'"' | b'\\' | b'?' => literal.extend(['\\', char::from(byte)]),
            b'\n' => literal.push_str("\\n"),
            b' '..=b'~' => literal.push(char::from(byte)),
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    literal + "\""
}
