//! Printing an op from start to end: its aliases, its text and its resources.

use std::fmt;
use std::io::{self, Write};

use super::aliases::Aliases;
use super::names::Names;
use super::output::{DeferredText, Output, Sink, to_text};
use super::{Layout, PrintOptions, Printer};
use crate::attrs::{ExternalValue, ResourceData};
use crate::{Block, Ir, Op, Trait, Value, parallel};

impl Op<'_> {
    /// Writes the op as MLIR does. One that no block holds is written as a file, with its aliases,
    /// its resources and a final newline.
    pub fn write_to(self, sink: &mut dyn Write, options: &PrintOptions) -> io::Result<()> {
        self.print_to(Sink::Writer(sink), options)
    }

    /// What [`write_to`](Self::write_to) writes, for a sink that may edit the IR.
    pub fn to_deferred_text(self, options: &PrintOptions) -> DeferredText {
        let mut text = DeferredText::default();
        self.print_to(Sink::Deferred(&mut text), options).expect("nothing is written yet");
        text
    }

    fn print_to(self, sink: Sink<'_>, options: &PrintOptions) -> io::Result<()> {
        let _span = tracing::debug_span!("print").entered();
        let is_file = self.block().is_none() && !options.local_scope;
        let layout = self.layout(options, is_file);
        let out = match sink {
            Sink::Writer(sink) => Output::to(sink),
            Sink::Deferred(text) => Output::deferred(text),
        };
        let mut printer = Printer::new(self.ctx(), &layout, out);
        if self.num_regions() > 0 {
            printer.enable_caches();
        }
        printer.alias_definitions(false);
        printer.op(self);
        if is_file {
            printer.text("\n");
            printer.alias_definitions(true);
            printer.resource_section(self.ir());
        }
        printer.out.finish()
    }

    /// What [`write_to`](Self::write_to) writes.
    pub fn to_text(self, options: &PrintOptions) -> String {
        to_text(|sink| self.write_to(sink, options))
    }

    fn layout(self, options: &PrintOptions, is_file: bool) -> Layout {
        let ends_scope = |op: &Op<'_>| {
            op.parent().is_none() || options.local_scope && op.has(Trait::IsolatedFromAbove)
        };
        let root = self.ancestors().find(ends_scope).unwrap_or(self);
        let mut layout = Layout::new(options.clone());
        let is_valid = options.assume_verified || crate::verify(self).is_ok();
        layout.options.generic |= !is_valid;
        // The arena may hold many other modules.
        let is_large = self.ctx().uses_threads()
            && self.ir().op_count() >= parallel::MIN_OPS
            && self.walk().nth(parallel::MIN_OPS).is_some();
        let (pool, settled_options) =
            (is_large.then(parallel::pool).flatten(), layout.options.clone());
        let name_values = |names: &mut Names| *names = Names::of(root, self, &settled_options);
        let mut choose_syntax_and_aliases = || {
            if options.syntax.is_none() {
                let read = self.ir().syntax();
                layout.syntax = if is_valid { read.at_least_required_by(self) } else { read };
            }
            let derives_attrs =
                || layout.options.generic && self.walk().any(|op| op.def().derived_attr.is_some());
            if is_file && (options.locations || self.ctx().may_need_aliases() || derives_attrs()) {
                layout.aliases = Aliases::of(self, &layout);
            }
        };
        let mut names = Names::default();
        match pool {
            Some(pool) => parallel::share(
                pool,
                [&mut names].into_iter(),
                name_values,
                choose_syntax_and_aliases,
            ),
            None => {
                choose_syntax_and_aliases();
                name_values(&mut names);
            }
        }
        layout.names = names;
        // Distinct attributes are numbered in the order in which they are printed.
        let has_distinct = self.ctx().distinct_count.load(std::sync::atomic::Ordering::Relaxed) > 0;
        layout.pool = pool.filter(|_| !has_distinct);
        layout
    }
}

impl Value<'_> {
    /// How ops refer to the value, such as `%arg0`.
    pub fn name(self, options: &PrintOptions) -> String {
        let owner = self.defining_op().or_else(|| self.block()?.parent());
        text_within(self.ir(), owner, options, |p| p.value(self))
    }
}

impl Block<'_> {
    /// The text of the block's label and ops.
    pub fn to_text(self, options: &PrintOptions) -> String {
        text_within(self.ir(), self.parent(), options, |p| {
            p.block_label(self);
            p.block_ops(self, true);
        })
    }
}

/// What `print` writes where values and blocks have the names that they have in `owner`.
fn text_within(
    ir: &Ir,
    owner: Option<Op<'_>>,
    options: &PrintOptions,
    print: impl FnOnce(&mut Printer<'_>),
) -> String {
    let unnamed = || Layout::new(PrintOptions { generic: true, ..options.clone() });
    let layout = owner.map_or_else(unnamed, |op| op.layout(options, false));
    to_text(|sink| {
        let mut printer = Printer::new(ir.ctx(), &layout, Output::to(sink));
        printer.default_dialect = owner.map_or("", |op| op.def().default_dialect);
        print(&mut printer);
        printer.out.finish()
    })
}

impl fmt::Display for Op<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_erased() {
            return write!(f, "<erased {}>", self.name());
        }
        f.write_str(self.to_text(&PrintOptions::default()).trim_end())
    }
}

impl fmt::Debug for Op<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The value of an entry of the resource section.
#[derive(Clone, Copy)]
enum Content<'a> {
    Bool(bool),
    String(&'a [u8]),
    Blob(&'a ResourceData),
}

struct Entry<'a> {
    group: &'a str,
    key: &'a str,
    content: Content<'a>,
}

impl<'a> Printer<'a> {
    fn resource_section(&mut self, ir: &'a Ir) {
        let mut seen = hashbrown::HashSet::new();
        let used =
            self.resources.iter().filter(|&&id| seen.insert(id)).map(|&id| self.ctx.resource(id));
        let own = used.filter_map(|resource| {
            Some(Entry {
                group: "builtin",
                key: resource.name(),
                content: Content::Blob(resource.data()?),
            })
        });
        let external = ir.external_resources().iter().map(|resource| {
            let content = match &resource.value {
                ExternalValue::Bool(value) => Content::Bool(*value),
                ExternalValue::String(text) => Content::String(text),
                ExternalValue::Blob(data) => Content::Blob(data),
            };
            Entry { group: &resource.group, key: &resource.key, content }
        });
        let mut sections: Vec<(_, Vec<_>)> =
            vec![("dialect_resources", own.collect()), ("external_resources", external.collect())];
        sections.retain_mut(|(_, entries)| {
            entries.retain(|entry| self.is_short_enough(entry.content));
            !entries.is_empty()
        });
        if sections.is_empty() {
            return;
        }
        self.text("\n{-#");
        self.lines(sections, |p, (name, entries)| {
            p.display(format_args!("{name}: {{"));
            p.lines(entries.chunk_by(|a, b| a.group == b.group), |p, group| {
                p.display(format_args!("{}: {{", group[0].group));
                p.lines(group, Self::resource_entry);
                p.text("}");
            });
            p.text("}");
        });
        self.text("#-}\n");
    }

    fn is_short_enough(&self, content: Content<'_>) -> bool {
        let len = match content {
            Content::Bool(_) => 0,
            Content::String(text) => text.len() + r#""""#.len(),
            Content::Blob(data) => 2 * data.blob.len() + r#""0x00000000""#.len(),
        };
        self.options().elide_resources_above.is_none_or(|limit| len as u64 <= limit)
    }

    /// Writes each item on a line of its own, further indented, with commas between them.
    fn lines<T>(&mut self, items: impl IntoIterator<Item = T>, mut item: impl FnMut(&mut Self, T)) {
        self.indent += 2;
        for (index, value) in items.into_iter().enumerate() {
            self.text(if index > 0 { "," } else { "" });
            self.newline();
            item(self, value);
            self.out.flush_if_full();
        }
        self.indent -= 2;
        self.newline();
    }

    fn resource_entry(&mut self, entry: &Entry<'a>) {
        self.keyword_or_string(entry.key.as_bytes());
        self.text(": ");
        match entry.content {
            Content::Bool(value) => self.display(value),
            Content::String(text) => self.string(text),
            Content::Blob(data) => {
                self.text("\"0x");
                self.out.hex(&data.alignment.to_le_bytes());
                self.out.blob(&data.blob);
                self.text("\"");
            }
        }
    }
}
