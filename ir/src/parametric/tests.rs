use std::sync::Arc;

use super::{ParamValue, ParametricDef};
use crate::num::ApFloat;
use crate::parse::{parse_attr, parse_type};
use crate::prelude::*;
use crate::{AttrClass, DialectExtension, Part, RegistrationError, Shape};

enum_attr! {
    /// A direction.
    Way: Angled("toy.way") { Left = 0 "left", Right = 1 "right", Up = 2 "up" since Llvm23 }
}

types! {
    static TYPES in "toy";

    /// Slots that can be rotated.
    Ring = "ring" { slots: u8 }
        .format("`<` $slots `>`")
        .verify(|ring, _| ensure_valid!(ring.slots > 0, "a ring needs at least one slot"));
    /// No parameters.
    Nothing = "nothing" overrides {
        fn is_memref_element(&self) -> bool {
            true
        }
    };
    /// A shape, and groups.
    Grid = "grid" { shape: Shape, element: TypeId, turn: Option<Turn>, way: Way = Way::Left }
        .format("`<` $shape $element (`,` $turn^)? (`going` qualified($way)^) : (`still`)? `>`");
    /// Values without names.
    Row = "row" { name: String, scale: ApFloat, sizes: Shape, is_open: bool = true, tag: Option<AttrId> }
        .format("`<` params `>`");
    /// A group that starts with a value.
    Record = "record" { way: Option<Way>, fields: Vec<TypeId> }
        .format("`<` ($way^ `:` ` `)? `` $fields `>`");
}

attrs! {
    static ATTRS in "toy";

    /// The default format.
    #[derive(Copy)]
    Turn = "turn" { steps: i64, way as "direction": Way = Way::Left };
    /// Lists, and a default that needs the context.
    Table = "table" {
        rows: Vec<[u16; 2]> = Vec::new(),
        fill: AttrId = |ctx: &Context| ctx.int_attr(TypeId::I8, 0),
        pad: [i64; 2] = [0; 2],
    }
    .format("`<` full-struct($rows, $fill, custom<DimensionList>($pad)) `>`");
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Link {
    Queue(TypeId),
    Bus { bytes: u32 },
}

types! {
    static LINKS in "toy";

    impl Link {
        /// Stored as it is written.
        QUEUE = "queue" for (Link::Queue(element)) { element: TypeId }.format("`<` $element `>`");
        /// Stored otherwise.
        BUS = "bus" for (Link::Bus { bytes }) { bits: u32 = 8 => bytes * 8 }
            new (Link::Bus { bytes: bits / 8 });
    }
}

static DIALECT: Dialect = Dialect {
    type_tables: &[TYPES],
    attr_tables: &[ATTRS],
    enums: &[Way::def()],
    ..Dialect::new("toy", "Toys.")
};
static EXTENSION: DialectExtension =
    DialectExtension { type_tables: &[LINKS], ..DialectExtension::of("toy") };

fn context() -> Arc<Context> {
    let ctx = Context::new(&[&DIALECT]);
    ctx.extend(&EXTENSION).unwrap();
    ctx
}

fn parse(ctx: &Arc<Context>, text: &str) -> Result<Part> {
    match text.starts_with('#') {
        true => parse_attr(ctx, text).map(Part::Attr),
        false => parse_type(ctx, text).map(Part::Type),
    }
}

fn text_of(ctx: &Context, part: Part) -> String {
    match part {
        Part::Type(id) => ctx.ty(id).to_string(),
        Part::Attr(id) => ctx.attr(id).to_string(),
    }
}

#[test]
fn text_and_values_read_back() {
    let ctx = context();
    for text in [
        "!toy.ring<8>",
        "!toy.nothing",
        "memref<2x!toy.nothing>",
        "!toy.grid<f32 still>",
        "!toy.grid<2x?xi8, <steps = -1> going #toy.way<right>>",
        r#"!toy.row<"a\22b", 1.500000e+00, 2x?>"#,
        r#"!toy.row<"", 1.500000e+00, [], true, [unit]>"#,
        "!toy.record<>",
        "!toy.record<right : i8, !toy.record<f32>>",
        "!toy.queue<i8>",
        "!toy.bus<bits = 32>",
        "#toy.turn<steps = 3>",
        "#toy.turn<steps = 3, direction = up>",
        "#toy.table<rows=[[1, 2], [3, 4]], fill=0 : i8, pad=0x1>",
    ] {
        let part = parse(&ctx, text).unwrap_or_else(|error| panic!("{text}: {}", error.message()));
        assert_eq!(text_of(&ctx, part), text);
        if let Some(declared) = part.declared(&ctx) {
            assert_eq!(declared.def().get(&ctx, declared.values(&ctx)), Ok(part), "{text}");
        }
    }
}

#[test]
fn other_spellings_print_in_the_usual_one() {
    let ctx = context();
    for (text, usual) in [
        (r#"#toy.turn<direction = "left", steps = 3>"#, "#toy.turn<steps = 3>"),
        ("#toy<table<>>", "#toy.table<rows=[], fill=0 : i8, pad=0x0>"),
        ("!toy.grid<i8, #toy.turn<steps = 1> still>", "!toy.grid<i8, <steps = 1> still>"),
    ] {
        assert_eq!(text_of(&ctx, parse(&ctx, text).unwrap()), usual);
    }
}

#[test]
fn an_op_s_format_leaves_out_a_prefix_only_before_parameters() {
    attrs! {
        static MARKS in "toy";

        /// No parameters.
        Mark = "mark";
    }
    let ctx = context();
    let in_form =
        |attr, form| Printer::fragment(&ctx, &Default::default(), |p| p.attr_in_form(attr, form));
    let turn = ctx.dialect_attr(Turn { steps: 1, way: Way::Left });
    assert_eq!(in_form(turn, Turn::FORM), "<steps = 1>");
    assert_eq!(in_form(ctx.dialect_attr(Mark), Mark::FORM), format!("#{}", MARKS[0].name));
}

#[test]
fn errors_are_located() {
    let ctx = context();
    for (text, expected) in [
        ("!toy.ring<0>", "1:11: error: a ring needs at least one slot"),
        ("!toy.ring<256>", "1:11: error: found 256, but expected an integer from 0 to 255"),
        ("!toy.row<\"\", 1.0>", "1:17: error: expected ',', found '>'"),
        ("!toy.grid<i8, unit still>", "1:11: error: 'turn' of 'toy.grid' must be a #toy.turn"),
        ("!toy.grid<i8, >", "1:15: error: expected an attribute"),
        ("#toy.turn<>", "1:11: error: 'toy.turn' needs 'steps'"),
        ("#toy.turn<steps = 1, steps = 2>", "1:22: error: 'steps' is given twice"),
        ("#toy.turn<step = 1>", "1:11: error: expected one of steps, direction, found 'step'"),
        ("#toy.table<pad=1>", "1:12: error: 'pad' of 'toy.table' must be a list of 2 items"),
    ] {
        let error = parse(&ctx, text).unwrap_err().render(&ctx).to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
    let negative = vec![ParamValue::List(vec![ParamValue::Int(-2)]), ParamValue::Type(TypeId::I8)];
    assert!(Grid::def().get(&ctx, negative).unwrap_err().starts_with("'shape' of 'toy.grid'"));
    assert!(Nothing::def().get(&ctx, vec![ParamValue::Absent]).is_err());
}

#[test]
fn children_and_generation_follow_from_the_parameters() {
    let ctx = context();
    let children = |text| {
        let mut texts = Vec::new();
        let part = parse(&ctx, text).unwrap();
        part.for_each_child(&ctx, &mut |child| texts.push(text_of(&ctx, child)));
        texts
    };
    assert_eq!(children("!toy.record<i8, f32>"), ["i8", "f32"]);
    assert_eq!(children("!toy.queue<i8>"), ["i8"]);
    assert_eq!(children("#toy.table<>"), ["0 : i8"]);

    let since = |text| parse(&ctx, text).unwrap().declared(&ctx).unwrap().since();
    assert_eq!(since("!toy.grid<i8, <steps = 1> still>"), Syntax::OLDEST);
    assert_eq!(since("!toy.grid<i8, <steps = 1, direction = up> still>"), Syntax::Llvm23);
}

#[test]
fn an_extension_cannot_redeclare() {
    static AGAIN: DialectExtension =
        DialectExtension { attr_tables: &[ATTRS], ..DialectExtension::of("toy") };
    static FOREIGN: DialectExtension =
        DialectExtension { type_tables: &[LINKS], ..DialectExtension::of("builtin") };
    assert_eq!(context().extend(&AGAIN), Err(RegistrationError::DuplicateMember("toy.turn")));
    assert_eq!(
        context().extend(&FOREIGN),
        Err(RegistrationError::ForeignMember("toy.queue", "builtin"))
    );
}

#[test]
fn wrong_formats_are_found() {
    types! {
        static WRONG in "toy";

        /// Leaves a parameter out.
        Short = "short" { a: u8, b: u8 }.format("`<` $a `>`");
        /// Names no parameter.
        Misspelt = "misspelt" { a: u8 }.format("`<` $b `>`");
        /// Could be read without its parameter.
        Grouped = "grouped" { a: u8 }.format("(`<` $a^ `>`)?");
    }
    let errors: Vec<_> = WRONG.iter().copied().map(ParametricDef::check).collect();
    let expected =
        ["'b' is missing", "'$b' is no parameter", "'a' is required, but in an optional group"];
    assert_eq!(errors, expected.map(|message| Err(message.into())));
}
