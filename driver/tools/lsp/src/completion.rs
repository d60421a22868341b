//! What can be written at the cursor.

use std::ops::Range;

use hashbrown::HashSet;
use serde_json::{Value, json};
use tilir_ir::attrs::{EnumDef, EnumStyle};
use tilir_ir::decl::{AttrForm, doc_summary};
use tilir_ir::parse::{Token, TokenKind};
use tilir_ir::{OpDef, Trait, clip};

use crate::document::Query;
use crate::names::{Kind, Mention, Scope, Subject, is_key, symbol_scopes};
use crate::protocol::Answer;
use crate::section::Section;

// The protocol's kinds of items.
const FUNCTION: u8 = 3;
const FIELD: u8 = 5;
const VARIABLE: u8 = 6;
const CLASS: u8 = 7;
const REFERENCE: u8 = 18;
const ENUM_MEMBER: u8 = 20;
const CONSTANT: u8 = 21;

const BUILTIN_TYPES: [&str; 15] = [
    "tensor", "memref", "vector", "complex", "tuple", "index", "i1", "i8", "i16", "i32", "i64",
    "f16", "bf16", "f32", "f64",
];

struct Item {
    label: String,
    kind: u8,
    detail: String,
}

fn item(label: impl Into<String>, kind: u8, detail: impl Into<String>) -> Item {
    Item { label: label.into(), kind, detail: detail.into() }
}

/// The place of the cursor.
struct Site<'a> {
    section: &'a Section,
    /// What has been typed of the name, which an item replaces.
    typed: Range<usize>,
    /// Where the name's token starts. That of an op in generic form starts with a quote.
    start: usize,
    starts_line: bool,
    /// The token before that.
    previous: Option<Token>,
}

pub fn complete(query: &Query<'_>) -> Answer {
    let site = query.cursor()?.and_then(|(section, offset)| {
        Site::at(section, query.document.text.line_around(offset).start, offset)
    });
    let Some(site) = site else { return Ok(json!([])) };
    let items = match site.section.bytes()[site.typed.clone()].first() {
        _ if site.start != site.typed.start => site.words(),
        Some(b'%') => site.values(),
        Some(b'^') => site.blocks(),
        Some(b'@') => site.symbols(),
        Some(b'#') => site.aliases(Kind::AttrAlias).chain(site.dialect_attrs()).collect(),
        Some(b'!') => site.aliases(Kind::TypeAlias).chain(site.dialect_types()).collect(),
        _ => site.words(),
    };
    let describe = |Item { label, kind, detail }| {
        let edit = query.document.text.edit(site.typed.clone(), &label);
        json!({ "label": label, "kind": kind, "detail": detail, "textEdit": edit })
    };
    Ok(items.into_iter().map(describe).collect::<Value>())
}

impl<'a> Site<'a> {
    /// None in a comment, a number, or a string that is not the name of an op.
    fn at(section: &'a Section, line_start: usize, offset: usize) -> Option<Self> {
        let line_start = line_start.max(section.range.start);
        let (mut before, mut last) = (None, None);
        for token in section.tokens(line_start).take_while(|token| token.start < offset) {
            (before, last) = (last, Some(token));
        }
        let is_name = |token: &Token| match token.kind {
            TokenKind::Other(byte) => b"%^@#!".contains(&byte),
            kind => kind != TokenKind::Digraph,
        };
        let current = last.filter(|token| offset <= token.end && is_name(token));
        let on_line = if current.is_some() { before } else { last };
        let start = current.map_or(offset, |token| token.start);
        let gap = &section.bytes()[on_line.map_or(line_start, |it| it.end.min(start))..start];
        let kind = current.map(|token| token.kind);
        if gap.contains(&b'/') || kind == Some(TokenKind::Number) {
            return None;
        }
        let previous = on_line.or_else(|| {
            let ops = &section.map().ops;
            let earlier = ops.partition_point(|op| op.range.start < start).checked_sub(1)?;
            section.tokens(ops[earlier].range.start).take_while(|it| it.start < start).last()
        });
        let is_string = kind == Some(TokenKind::String);
        let typed = start + usize::from(is_string)..offset;
        let site = Self { section, typed, start, starts_line: on_line.is_none(), previous };
        (!is_string || site.is_at_op_name()).then_some(site)
    }

    /// The innermost region. Its `}` may be missing, so the token before the cursor decides.
    fn region(&self) -> Scope {
        let section = self.section;
        section.region_at(self.start).or_else(|| {
            let previous = self.previous.filter(|it| !it.is(b'}'))?;
            section.region_at(previous.start)
        })
    }

    /// The op whose own text the cursor is in, or right after.
    fn op(&self) -> Option<usize> {
        let op = self.section.op_at(self.previous?.start)?;
        (self.section.map().ops[op].region == self.region()).then_some(op)
    }

    /// The tokens of that op in front of the cursor.
    fn earlier_tokens(&self) -> impl Iterator<Item = Token> {
        let tokens = self.op().into_iter().flat_map(|op| self.section.own_tokens(op));
        tokens.take_while(|token| token.start < self.start)
    }

    /// The brackets that are open at the cursor, and the token before the last token.
    fn open_brackets(&self) -> (Vec<Token>, Option<Token>) {
        let (mut open, mut recent) = (Vec::new(), [None; 2]);
        for token in self.earlier_tokens() {
            match token.kind {
                TokenKind::Other(b'(' | b'[' | b'{' | b'<') => open.push(token),
                TokenKind::Other(b')' | b']' | b'}' | b'>') => drop(open.pop()),
                _ => {}
            }
            recent = [recent[1], Some(token)];
        }
        (open, recent[0])
    }

    fn is_at_op_name(&self) -> bool {
        let Some(previous) = self.previous.filter(|_| self.op().is_some()) else {
            let section = self.section;
            let in_alias = section
                .map()
                .aliases
                .iter()
                .any(|it| it.start < self.start && self.start <= it.end);
            return self.starts_line || !in_alias && self.previous.is_some_and(|it| !it.is(b'='));
        };
        let only_results = self.earlier_tokens().all(|token| {
            matches!(
                token.kind,
                TokenKind::Value | TokenKind::Number | TokenKind::Other(b':' | b',' | b'=')
            )
        });
        only_results && previous.is(b'=')
            || self.starts_line && !previous.is(b',') && self.open_brackets().0.is_empty()
    }

    fn words(&self) -> Vec<Item> {
        if self.is_at_op_name() {
            return self.ops();
        }
        let (Some(previous), (open, before)) = (self.previous, self.open_brackets()) else {
            return Vec::new();
        };
        let def = self.op().and_then(|op| self.section.map().ops[op].def);
        let attrs = def.map_or(&[][..], |def| def.signature.attrs);
        let text = |token: Token| &self.section.bytes()[token.range()];
        // The `<` of properties follows a blank, and that of a type its name.
        let is_dictionary = open.last().is_some_and(|bracket| {
            bracket.is(b'{') || bracket.is(b'<') && self.section.bytes()[bracket.start - 1] == b' '
        });
        match previous.kind {
            TokenKind::Other(b'{' | b'<' | b',') if is_dictionary => {
                let own = self.op().into_iter().flat_map(|op| self.section.own_tokens(op));
                let written =
                    HashSet::<_>::from_iter(own.filter(|it| it.start != self.start).map(text));
                let absent = attrs.iter().filter(|attr| !written.contains(attr.name.as_bytes()));
                absent.map(|attr| item(attr.name, FIELD, attr.summary)).collect()
            }
            TokenKind::Other(b'=') => {
                let attr = attrs
                    .iter()
                    .find(|attr| before.is_some_and(|key| is_key(text(key), attr.name)));
                match attr.map(|attr| attr.form) {
                    Some(AttrForm::Enum(def)) => cases(def).collect(),
                    _ => Vec::new(),
                }
            }
            TokenKind::Other(b'<')
                if let Some(def) = before.and_then(|it| self.enum_named(text(it))) =>
            {
                cases(def).collect()
            }
            TokenKind::Other(b':') | TokenKind::Digraph => self.types(),
            TokenKind::Other(b',' | b'(') if self.earlier_tokens().any(|it| it.is(b':')) => {
                self.types()
            }
            _ => self.values(),
        }
    }

    fn ops(&self) -> Vec<Item> {
        let (ctx, typed) = (self.section.ctx(), self.section.text(self.typed.clone()));
        let owner = self.region().map(|region| self.section.map().regions[region].op);
        let owner = owner.map(|op| self.section.map().ops[op].def);
        let short = owner.map_or("builtin", |def| def.map_or("", OpDef::inner_dialect));
        let named = ctx.dialect_of(&typed).map(|dialect| dialect.name);
        let dialects =
            ctx.dialects().filter(|dialect| named.is_none_or(|name| name == dialect.name));
        let defs = Vec::from_iter(dialects.flat_map(|dialect| ctx.ops_of(dialect)));
        let may_be_short = named.is_none() && self.start == self.typed.start;
        let short_items = defs.iter().filter(|def| may_be_short && def.dialect_name() == short);
        let short_items =
            short_items.map(|def| item(&def.name[short.len() + 1..], FUNCTION, def.summary()));
        short_items.chain(defs.iter().map(|def| item(def.name, FUNCTION, def.summary()))).collect()
    }

    /// The definitions of a kind, other than the one that is being typed.
    fn definitions(
        &self,
        kind: Kind,
    ) -> impl Iterator<Item = (&'a Mention, &'a Subject)> + use<'a> {
        let start = self.start;
        self.section.names().definitions(kind).filter(move |(name, _)| name.range.start != start)
    }

    /// Those that are defined before the cursor, in its region or one around that, within its function.
    fn values(&self) -> Vec<Item> {
        let (section, map) = (self.section, self.section.map());
        let mut scopes = HashSet::new();
        for scope in section.regions_outward(self.region()) {
            scopes.insert(scope);
            let owner = scope.and_then(|region| map.ops[map.regions[region].op].def);
            if owner.is_some_and(|def| def.has(Trait::IsolatedFromAbove)) {
                break;
            }
        }
        let unfinished = self.op().filter(|_| !self.starts_line);
        let visible = self
            .definitions(Kind::Value)
            .filter(|(name, _)| name.range.start < self.start && scopes.contains(&name.scope));
        let mut items = Vec::new();
        let mut add = |label: String, value: Option<tilir_ir::Value<'_>>| {
            items.push(item(
                label,
                VARIABLE,
                value.map(|it| clip(it.ty(), 200)).unwrap_or_default(),
            ));
        };
        for (name, subject) in visible {
            let name = section.text(name.range.clone());
            match *subject {
                Subject::Results { op, .. }
                    if Some(op) == unfinished || self.start < map.ops[op].range.end => {}
                Subject::Results { op, ref indices } => match section.op(op) {
                    Some(op) if indices.len() > 1 => {
                        for (number, index) in indices.clone().enumerate() {
                            add(format!("{name}#{number}"), op.results().get(index));
                        }
                    }
                    op => add(name.into(), op.and_then(|op| op.results().get(indices.start))),
                },
                Subject::Argument(value) => add(name.into(), value.map(|id| section.ir.value(id))),
                _ => {}
            }
        }
        items
    }

    fn blocks(&self) -> Vec<Item> {
        let region = self.region();
        let labels = self.definitions(Kind::Block).filter(|(name, _)| name.scope == region);
        labels.map(|(name, _)| item(self.section.text(name.range.clone()), REFERENCE, "")).collect()
    }

    fn symbols(&self) -> Vec<Item> {
        let (section, names) = (self.section, self.section.names());
        let scopes = match section.bytes()[..self.start].strip_suffix(b"::") {
            Some(before) => {
                let outer = names.at(before.len()).and_then(|it| names.mentions[it].definition);
                match outer.and_then(|it| names.mentions[it].subject.as_ref()) {
                    Some(&Subject::Symbol(table)) => vec![Some(table)],
                    _ => Vec::new(),
                }
            }
            None => symbol_scopes(section, section.op_at(self.start)).collect(),
        };
        let visible =
            self.definitions(Kind::Symbol).filter(|(name, _)| scopes.contains(&name.scope));
        let describe = |(name, subject): (&Mention, &Subject)| {
            let text = section.text(name.range.clone());
            let def =
                if let &Subject::Symbol(op) = subject { section.map().ops[op].def } else { None };
            let label = format!("@{}", text.strip_prefix('@').unwrap_or(&text));
            item(label, FUNCTION, def.map_or("", |def| def.name))
        };
        visible.map(describe).collect()
    }

    fn aliases(&self, kind: Kind) -> impl Iterator<Item = Item> {
        let earlier = self.definitions(kind).filter(|(name, _)| name.range.start < self.start);
        earlier.map(|(name, _)| item(self.section.text(name.range.clone()), CONSTANT, ""))
    }

    fn types(&self) -> Vec<Item> {
        let builtin = BUILTIN_TYPES.iter().map(|&name| item(name, CLASS, ""));
        builtin.chain(self.aliases(Kind::TypeAlias)).chain(self.dialect_types()).collect()
    }

    fn dialect_types(&self) -> impl Iterator<Item = Item> {
        let ctx = self.section.ctx();
        let defs = ctx.dialects().flat_map(|dialect| ctx.types_of(dialect));
        defs.map(|def| item(format!("!{}", def.name), CLASS, doc_summary(def.doc)))
    }

    fn dialect_attrs(&self) -> impl Iterator<Item = Item> {
        let ctx = self.section.ctx();
        let defs = ctx.dialects().flat_map(|dialect| ctx.attrs_of(dialect));
        let declared = defs.map(|def| item(format!("#{}", def.name), CLASS, doc_summary(def.doc)));
        declared.chain(self.enums().map(|(name, def)| item(format!("#{name}"), CLASS, def.name)))
    }

    /// The enums that are written `#name<case>`.
    fn enums(&self) -> impl Iterator<Item = (&'static str, &'static EnumDef)> {
        let all = self.section.ctx().dialects().flat_map(|dialect| dialect.enums);
        all.filter_map(|&def| {
            if let EnumStyle::Angled(name) = def.style { Some((name, def)) } else { None }
        })
    }

    fn enum_named(&self, token: &[u8]) -> Option<&'static EnumDef> {
        let name = token.strip_prefix(b"#")?;
        self.enums().find(|(own, _)| own.as_bytes() == name).map(|(_, def)| def)
    }
}

fn cases(def: &'static EnumDef) -> impl Iterator<Item = Item> {
    def.cases.iter().map(|case| item(case.keyword, ENUM_MEMBER, def.name))
}
