//! What each name in a section means.
//!
//! It is worked out from the tokens and the source map, not from the IR, so it holds in ops that have errors too.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::HashMap;
use tilir_ir::parse::{Token, TokenKind, parse_fragment};
use tilir_ir::symbols::SYMBOL_NAME;
use tilir_ir::{Context, Trait, ValueId};

use crate::section::Section;

/// Each kind has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Value,
    Block,
    Symbol,
    AttrAlias,
    TypeAlias,
}

impl Kind {
    pub fn sigil(self) -> char {
        match self {
            Self::Value => '%',
            Self::Block => '^',
            Self::Symbol => '@',
            Self::AttrAlias => '#',
            Self::TypeAlias => '!',
        }
    }
}

/// The index in the source map of the region that holds a value or a block, or of the op that holds a symbol. It is none
/// at the top level, and for aliases.
pub type Scope = Option<usize>;

/// What a definition gives its name to.
#[derive(Clone, Debug)]
pub enum Subject {
    /// Some results of an op of the source map.
    Results {
        op: usize,
        indices: Range<usize>,
    },
    Argument(Option<ValueId>),
    Block,
    /// An op of the source map.
    Symbol(usize),
    /// With the text of its definition.
    Alias(Range<usize>),
}

/// A definition or a use of a name.
#[derive(Clone, Debug)]
pub struct Mention {
    pub kind: Kind,
    /// With its sigil. The name of a symbol in generic form is a string without one.
    pub range: Range<usize>,
    /// Where it is defined, or where the search for it starts.
    pub scope: Scope,
    /// Set if it is a definition.
    pub subject: Option<Subject>,
    /// The index of the mention that defines it.
    pub definition: Option<usize>,
    /// The `1` of `%pair#1`, and the offset after that.
    pub result: Option<(usize, usize)>,
    /// Whether it follows `::`.
    is_nested: bool,
}

pub struct Names {
    /// In the order of the text.
    pub mentions: Vec<Mention>,
}

impl Names {
    pub fn of(section: &Section) -> Self {
        let mut mentions = Collector::new(section).mentions();
        let mut defined = HashMap::new();
        for (index, mention) in mentions.iter().enumerate().filter(|(_, it)| it.subject.is_some()) {
            defined.entry((mention.kind, mention.scope, mention.name(section))).or_insert(index);
        }
        for index in 0..mentions.len() {
            let (kind, name) = (mentions[index].kind, mentions[index].name(section));
            let find = |scope| defined.get(&(kind, scope, name.clone())).copied();
            let mut scope = mentions[index].scope;
            let definition = match kind {
                _ if mentions[index].subject.is_some() => Some(index),
                Kind::Value => section.regions_outward(scope).find_map(find),
                Kind::Symbol if mentions[index].is_nested => {
                    let outer = mentions[index - 1].definition.map(|it| &mentions[it].subject);
                    if let Some(Some(Subject::Symbol(table))) = outer {
                        scope = Some(*table);
                        find(scope)
                    } else {
                        None
                    }
                }
                Kind::Symbol => symbol_scopes(section, scope).find_map(find),
                _ => find(scope),
            };
            (mentions[index].scope, mentions[index].definition) = (scope, definition);
        }
        Self { mentions }
    }

    /// The index of the mention under a cursor, which may be right after it.
    pub fn at(&self, offset: usize) -> Option<usize> {
        let index = self.mentions.partition_point(|it| it.range.start <= offset).checked_sub(1)?;
        let mention = &self.mentions[index];
        (offset <= mention.result.map_or(mention.range.end, |(_, end)| end)).then_some(index)
    }

    /// The definition at an index, and its uses.
    pub fn mentions_of(&self, definition: usize) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| mention.definition == Some(definition))
    }

    pub fn definitions(&self, kind: Kind) -> impl Iterator<Item = (&Mention, &Subject)> {
        let of_kind = self.mentions.iter().filter(move |mention| mention.kind == kind);
        of_kind.filter_map(|mention| Some((mention, mention.subject.as_ref()?)))
    }
}

/// Where a symbol is looked for from `op`: in each op up to the nearest that is known to be a symbol table.
pub fn symbol_scopes(section: &Section, op: Option<usize>) -> impl Iterator<Item = Scope> {
    let is_table =
        |op: usize| section.map().ops[op].def.is_some_and(|it| it.has(Trait::SymbolTable));
    let mut is_done = false;
    let outward = section.ops_outward(op).map(Some).chain([None]);
    outward.take_while(move |scope| !std::mem::replace(&mut is_done, scope.is_some_and(is_table)))
}

impl Mention {
    /// Without its sigil, its quotes and its escapes.
    pub fn name<'a>(&self, section: &'a Section) -> Cow<'a, [u8]> {
        plain_name(&section.bytes()[self.range.clone()])
    }

    /// Whether it is the string of a `sym_name`.
    pub fn is_string(&self, section: &Section) -> bool {
        section.bytes()[self.range.start] == b'"'
    }
}

/// The name in a token that is a string, or has a sigil.
pub fn plain_name(token: &[u8]) -> Cow<'_, [u8]> {
    match if token.starts_with(b"\"") { token } else { &token[1..] } {
        [b'"', name @ .., b'"'] if !name.contains(&b'\\') => name.into(),
        quoted @ [b'"', ..] => {
            let name =
                parse_fragment(&Context::new(&[]), quoted, |p| p.string().map(Cow::into_owned));
            name.map_or(quoted.into(), Cow::Owned)
        }
        name => name.into(),
    }
}

/// Whether a token is a given key of a dictionary, with quotes or without.
pub fn is_key(token: &[u8], key: &str) -> bool {
    token.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(token)
        == key.as_bytes()
}

/// Finds the mentions, and which of them are definitions.
struct Collector<'a> {
    section: &'a Section,
    /// By the offset of the name.
    definitions: HashMap<usize, (Kind, Scope, Subject)>,
}

impl<'a> Collector<'a> {
    fn new(section: &'a Section) -> Self {
        let mut this = Self { section, definitions: HashMap::new() };
        let map = section.map();
        for op in 0..map.ops.len() {
            this.add_results(op);
            if let Some(name) = this.symbol_name(op) {
                let parent = section.ops_outward(Some(op)).nth(1);
                this.definitions.insert(name.start, (Kind::Symbol, parent, Subject::Symbol(op)));
            }
        }
        let arguments = map.arguments.iter().map(|argument| {
            (
                argument.offset,
                (Kind::Value, Some(argument.region), Subject::Argument(argument.value)),
            )
        });
        let labels = map
            .labels
            .iter()
            .map(|&offset| (offset, (Kind::Block, section.region_at(offset), Subject::Block)));
        let aliases = map.aliases.iter().map(|range| {
            let is_type = section.bytes()[range.start] == b'!';
            let kind = if is_type { Kind::TypeAlias } else { Kind::AttrAlias };
            (range.start, (kind, None, Subject::Alias(range.clone())))
        });
        this.definitions.extend(arguments.chain(labels).chain(aliases));
        this
    }

    fn add_results(&mut self, op: usize) {
        let (section, span) = (self.section, &self.section.map().ops[op]);
        let (mut tokens, mut first) = (section.tokens(span.range.start), 0usize);
        while let Some(name) = tokens.next().filter(|token| token.start < span.name) {
            if name.kind != TokenKind::Value {
                continue;
            }
            let mut after = tokens.clone();
            let count = after.next().filter(|it| it.is(b':')).and_then(|_| after.next());
            let count = count.and_then(|it| section.text(it.range()).parse().ok()).unwrap_or(1);
            let indices = first..first.saturating_add(count);
            first = indices.end;
            let subject = Subject::Results { op, indices };
            self.definitions.insert(name.start, (Kind::Value, span.region, subject));
        }
    }

    /// The token that names the symbol that an op defines.
    fn symbol_name(&self, op: usize) -> Option<Token> {
        let (section, span) = (self.section, &self.section.map().ops[op]);
        let known = match section.op(op) {
            Some(op) => Some(op.symbol_name()?.as_bytes()?),
            None => {
                // An op of an unknown name is taken for a symbol only where functions stand.
                let is_in_table = symbol_scopes(section, Some(op)).nth(2).is_none();
                span.def.map_or(is_in_table, |def| def.has(Trait::Symbol)).then_some(None)?
            }
        };
        let (mut recent, mut first_symbol, mut is_past_name) = ([None::<Token>; 2], None, false);
        for token in section.own_tokens(op) {
            let fits =
                || known.is_none_or(|known| *plain_name(&section.bytes()[token.range()]) == *known);
            let is_value_of_key = matches!(recent, [Some(key), Some(equals)]
                if equals.is(b'=') && is_key(&section.bytes()[key.range()], SYMBOL_NAME));
            match token.kind {
                TokenKind::String if is_value_of_key && fits() => return Some(token),
                TokenKind::Symbol if !is_past_name && fits() => {
                    (first_symbol, is_past_name) = (Some(token), true);
                }
                TokenKind::Other(b'(' | b'{') => is_past_name |= known.is_none(),
                _ => {}
            }
            recent = [recent[1], Some(token)];
        }
        first_symbol
    }

    /// The region in which the search for a value starts. Some ops repeat the names of a region's arguments in front of it,
    /// as `%name = %initial`.
    fn scope_of(&self, value: Token) -> Scope {
        let (section, regions) = (self.section, &self.section.map().regions);
        let next = regions.partition_point(|region| region.range.start < value.start);
        let is_argument = section.tokens(value.end).next().is_some_and(|it| it.is(b'='))
            && regions.get(next).is_some_and(|it| Some(it.op) == section.op_at(value.start));
        if is_argument { Some(next) } else { section.region_at(value.start) }
    }

    fn mentions(mut self) -> Vec<Mention> {
        let (section, mut mentions) = (self.section, Vec::<Mention>::new());
        let (mut recent, mut body_depth) = ([None::<Token>; 3], 0usize);
        for token in section.tokens(section.range.start) {
            let [outer, first_colon, before] = recent;
            recent = [first_colon, before, Some(token)];
            let follows = |kinds: &[TokenKind]| before.is_some_and(|it| kinds.contains(&it.kind));
            // In the body of a dialect's type or attribute, `%` and `^` are the dialect's own syntax.
            body_depth = match token.kind {
                _ if token.follows_line_break => 0,
                TokenKind::Other(b'<')
                    if body_depth > 0 || follows(&[TokenKind::Attr, TokenKind::Type]) =>
                {
                    body_depth + 1
                }
                TokenKind::Other(b'>') => body_depth.saturating_sub(1),
                _ => body_depth,
            };
            let text = &section.bytes()[token.range()];
            let is_alias =
                || !text.contains(&b'.') && section.bytes().get(token.end) != Some(&b'<');
            let (kind, scope, subject) = match (self.definitions.remove(&token.start), token.kind) {
                (Some((kind, scope, subject)), _) if text.len() > 1 => (kind, scope, Some(subject)),
                (_, TokenKind::Value) if body_depth == 0 => {
                    (Kind::Value, self.scope_of(token), None)
                }
                (_, TokenKind::Block) if body_depth == 0 => {
                    (Kind::Block, section.region_at(token.start), None)
                }
                (_, TokenKind::Symbol) => (Kind::Symbol, section.op_at(token.start), None),
                (_, TokenKind::Attr)
                    if follows(&[TokenKind::Value]) && text[1].is_ascii_digit() =>
                {
                    let value = mentions
                        .last_mut()
                        .filter(|it| Some(it.range.start) == before.map(|it| it.start));
                    if let Some(value) = value {
                        let index = section.text(token.start + 1..token.end).parse();
                        value.result = Some((index.unwrap_or(usize::MAX), token.end));
                    }
                    continue;
                }
                (_, TokenKind::Attr) if is_alias() => (Kind::AttrAlias, None, None),
                (_, TokenKind::Type) if is_alias() => (Kind::TypeAlias, None, None),
                _ => continue,
            };
            let is_nested = kind == Kind::Symbol
                && outer.is_some_and(|it| it.kind == TokenKind::Symbol)
                && [first_colon, before].iter().all(|it| it.is_some_and(|it| it.is(b':')));
            let range = token.range();
            mentions.push(Mention {
                kind,
                range,
                scope,
                subject,
                definition: None,
                result: None,
                is_nested,
            });
        }
        mentions
    }
}
