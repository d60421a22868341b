//! Writing MLIR text, byte for byte as the tools of a generation do.

mod aliases;
mod attrs;
mod dense;
mod dictionary;
mod file;
mod format;
mod names;
mod opaque;
mod ops;
mod output;
mod threads;
mod types;

use std::fmt::Display;
use std::io::Write;

use hashbrown::HashMap;
pub use names::{ResultNames, ValueNames};
pub use ops::RegionStyle;
pub use output::DeferredText;

use crate::{AttrId, Context, ResourceId, Syntax};

/// How to print. The default is what `mlir-opt` does without flags.
#[derive(Clone, Debug)]
pub struct PrintOptions {
    /// The generation; by default the one that was read, or a later one if the ops need it.
    /// Call [`Syntax::check`] before choosing an old one.
    pub syntax: Option<Syntax>,
    /// Print every op in generic form.
    pub generic: bool,
    /// Print locations.
    pub locations: bool,
    /// Use no aliases and print no resources.
    pub local_scope: bool,
    /// Leave out what is inside regions.
    pub skip_regions: bool,
    /// Never use one name for two values.
    pub unique_names: bool,
    /// Leave out the data of constants with more elements than this, unless they are splats.
    pub elide_elements_above: Option<u64>,
    /// Leave out resources whose text would be longer than this.
    pub elide_resources_above: Option<u64>,
    /// Print constants with more elements than this in hex.
    pub hex_above: Option<u64>,
    /// Trust that the ops are verified. Otherwise they are checked first, and printed in generic
    /// form if they fail.
    pub assume_verified: bool,
}

impl Default for PrintOptions {
    fn default() -> Self {
        Self {
            syntax: None,
            generic: false,
            locations: false,
            local_scope: false,
            skip_regions: false,
            unique_names: false,
            elide_elements_above: None,
            elide_resources_above: None,
            hex_above: Some(100),
            assume_verified: false,
        }
    }
}

/// What is settled before printing starts, and is shared by all threads that print.
struct Layout {
    options: PrintOptions,
    syntax: Syntax,
    names: names::Names,
    aliases: aliases::Aliases,
    /// The threads among which long blocks are shared, if they are.
    pool: Option<&'static rayon::ThreadPool>,
}

impl Layout {
    fn new(options: PrintOptions) -> Self {
        Self {
            syntax: options.syntax.unwrap_or_default(),
            options,
            names: Default::default(),
            aliases: Default::default(),
            pool: None,
        }
    }
}

/// The writer that dialects' hooks get. No method adds a space unless it says so.
pub struct Printer<'a> {
    ctx: &'a Context,
    layout: &'a Layout,
    out: output::Output<'a>,
    /// Present in the first of two passes, which only collects what needs an alias.
    collector: Option<Box<aliases::Collector>>,
    indent: usize,
    default_dialect: &'static str,
    type_texts: output::TextCache,
    attr_texts: output::TextCache,
    /// Each use of a resource, in order. No text that has one is cached, since threads share caches out of order.
    resources: Vec<ResourceId>,
    distinct_numbers: HashMap<AttrId, usize>,
}

impl<'a> Printer<'a> {
    fn new(ctx: &'a Context, layout: &'a Layout, out: output::Output<'a>) -> Self {
        Self {
            ctx,
            layout,
            out,
            collector: None,
            indent: 0,
            default_dialect: "builtin",
            type_texts: Default::default(),
            attr_texts: Default::default(),
            resources: Vec::new(),
            distinct_numbers: HashMap::new(),
        }
    }

    fn enable_caches(&mut self) {
        self.type_texts.enable(self.ctx.type_count());
        self.attr_texts.enable(self.ctx.attr_count());
    }

    /// The text of types and attributes on their own, without aliases.
    pub fn fragment(
        ctx: &Context,
        options: &PrintOptions,
        print: impl FnOnce(&mut Printer<'_>),
    ) -> String {
        Self::fragment_sharing(ctx, options, &mut HashMap::new(), print).0
    }

    /// Like [`fragment`](Self::fragment), for one of several texts that number distinct attributes alike.
    /// It also returns the resources that the text names.
    pub(crate) fn fragment_sharing(
        ctx: &Context,
        options: &PrintOptions,
        distinct_numbers: &mut HashMap<AttrId, usize>,
        print: impl FnOnce(&mut Printer<'_>),
    ) -> (String, Vec<ResourceId>) {
        let (layout, mut resources) = (Layout::new(options.clone()), Vec::new());
        let text = output::to_text(|sink| {
            let mut printer = Printer::new(ctx, &layout, output::Output::to(sink));
            printer.distinct_numbers = std::mem::take(distinct_numbers);
            print(&mut printer);
            (*distinct_numbers, resources) = (printer.distinct_numbers, printer.resources);
            printer.out.finish()
        });
        (text, resources)
    }

    /// The context.
    #[inline]
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// The generation that is being written.
    #[inline]
    pub fn syntax(&self) -> Syntax {
        self.layout.syntax
    }

    /// The options.
    #[inline]
    pub fn options(&self) -> &'a PrintOptions {
        &self.layout.options
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) {
        self.out.buffer.extend_from_slice(bytes);
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn int(&mut self, value: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// Writes anything that can be displayed.
    pub fn display(&mut self, value: impl Display) {
        write!(self.out.buffer, "{value}").expect("a vector takes any bytes");
    }

    /// Writes a float as MLIR does, without a type.
    pub fn float(&mut self, value: crate::num::ApFloat) {
        value.write_literal(&mut self.out.buffer);
    }

    /// Starts a new line at the current indentation.
    pub fn newline(&mut self) {
        self.text("\n");
        self.write_indent();
    }

    /// Indents the lines that `write` starts by one more level.
    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.indent += ops::INDENT;
        write(self);
        self.indent -= ops::INDENT;
    }

    #[inline]
    fn write_indent(&mut self) {
        // A copy of a fixed length needs no call.
        let end = self.out.buffer.len() + self.indent;
        self.bytes(&[b' '; 16]);
        self.out.buffer.resize(end, b' ');
    }

    /// Writes items with `, ` between them.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut item: impl FnMut(&mut Self, T),
    ) {
        for (index, value) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            item(self, value);
        }
    }

    /// Writes [`comma_separated`](Self::comma_separated) items inside brackets.
    #[inline]
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        items: impl IntoIterator<Item = T>,
        item: impl FnMut(&mut Self, T),
    ) {
        self.text(open);
        self.comma_separated(items, item);
        self.text(close);
    }

    /// Writes bytes as a quoted string.
    pub fn string(&mut self, mut bytes: &[u8]) {
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        self.text("\"");
        while let Some(special) = bytes.iter().position(|byte| !is_plain(byte)) {
            self.bytes(&bytes[..special]);
            match bytes[special] {
                b'\\' => self.text(r"\\"),
                byte => self.display(format_args!("\\{byte:02X}")),
            }
            bytes = &bytes[special + 1..];
        }
        self.bytes(bytes);
        self.text("\"");
    }

    /// Writes a name, in quotes unless it is a plain word.
    pub fn keyword_or_string(&mut self, name: &[u8]) {
        if crate::parse::is_word(name) { self.bytes(name) } else { self.string(name) }
    }

    /// Writes `@name` for a string attribute.
    pub fn symbol_name(&mut self, name: impl Into<AttrId>) {
        self.text("@");
        self.keyword_or_string(self.ctx.name_bytes(name.into()));
    }

    /// Writes `!dialect.body` or `#dialect.body`, or `dialect<body>` where that would not read back.
    fn dialect_member(&mut self, sigil: &str, dialect: &str, print_body: impl FnOnce(&mut Self)) {
        self.text(sigil);
        self.text(dialect);
        let dot = self.out.buffer.len();
        self.text(".");
        print_body(self);
        let body = &self.out.buffer[dot + 1..];
        let after_name = &body[body
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'))
            .count()..];
        if !(body.first().is_some_and(u8::is_ascii_alphabetic)
            && matches!(after_name, [] | [b'<', .., b'>']))
        {
            self.out.buffer[dot] = b'<';
            self.text(">");
        }
    }

    /// Runs `print`, and takes the `!prefix` or `#prefix` off the front of what it wrote, unless
    /// that is all of it.
    fn without_prefix(&mut self, prefix: &str, print: impl FnOnce(&mut Self)) {
        let start = self.out.mark();
        print(self);
        if self.out.since(start).is_some_and(|text| {
            let rest = text.get(1..).and_then(|text| text.strip_prefix(prefix.as_bytes()));
            rest.is_some_and(|rest| !rest.is_empty())
        }) {
            self.out.buffer.drain(start.offset..=start.offset + prefix.len());
        }
    }
}
