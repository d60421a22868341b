//! The rewriter and its driver, on a small dialect of 64-bit integers.

use super::*;
use crate::prelude::*;
use crate::{Source, verify};

/// A role: the direction in which data passes through an operand.
#[derive(Debug, PartialEq)]
enum Direction {
    In,
    Out,
}

/// A role of another type.
struct Indexing;

ops! {
    static OPS in "t";

    /// A `t.const`.
    Const {
        results { result: I64 }
        attrs { value: I64Attr }

        /// A number.
        CONST = "const".format("$value attr-dict").traits(PURE).traits(&[Trait::Constant]);
    }

    /// A `t.get`.
    Get {
        results { result: I64 }

        /// An unknown number.
        GET = "get".format("attr-dict");
    }

    /// An op on one number.
    Unary {
        operands { input: I64 }
        results { result: I64 }
        all { .format("$input attr-dict").traits(PURE) }

        /// Negates.
        NEG = "neg";
        /// Gives the magnitude.
        ABS = "abs".with(&patterns![abs_of_neg]);
    }

    /// A `t.add`.
    Add {
        operands { lhs: I64, rhs: I64 }
        results { result: I64 }

        /// Adds.
        ADD = "add"
            .format("$lhs `,` $rhs attr-dict")
            .traits(PURE)
            .traits(&[Trait::Commutative])
            .with(&Fold(fold_add));
    }

    /// An op that consumes a number.
    Consumer {
        operands { input: I64 }
        all { .format("$input attr-dict") }

        /// Has an effect, and so keeps its operand alive.
        PUT = "put";
        /// Ends the body of a `t.let`.
        YIELD = "yield".traits(&[Trait::Terminator]);
    }

    /// An op with a body of one argument.
    Let {
        operands { input: I64 }
        results { result: I64 }
        regions { body }
        all { .format("$input $body attr-dict") }

        /// Runs its body on its operand.
        LET = "let";
        /// The same, but the body sees nothing from outside.
        ISOLATED = "isolated".traits(&[Trait::IsolatedFromAbove]);
    }

    /// A `t.copy`.
    Transfer {
        operands {
            source: I64 => Direction::In,
            mask[?]: I64 => Direction::In,
            indices[*]: I64 => Indexing,
            target: I64 => Direction::Out,
        }
        attrs { count: I64Attr, tag[?]: I64Attr }

        /// Has operands of every arity.
        COPY = "copy";
    }
}

static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    interfaces: &[&Materialize(materialize_number)],
    ..Dialect::new("t", "For tests.")
};

/// Negative numbers have no op, so that a fold can fail.
fn materialize_number(ctx: &Context, value: AttrId, _: TypeId, _: Loc) -> Option<OpState> {
    Some(CONST::build(ctx, ctx.attr(value).as_i64().filter(|&it| it >= 0)?))
}

fn fold_add(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let rhs = constants[Add::OPERANDS.rhs]?.as_i64()?;
    match constants[Add::OPERANDS.lhs] {
        Some(lhs) => Some(op.ctx().int_attr(TypeId::I64, lhs.as_i64()? + rhs).into()),
        None => (rhs == 0).then(|| Add(op).lhs().into()),
    }
}

fn abs_of_neg(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let neg = Unary(rw.op(op)).input().defined_by(&NEG)?;
    rw.replace_with(op, ABS::build(Unary(neg).input()));
    Some(())
}

/// Replaces an op with an equal one, and so always matches.
fn rebuild(rw: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    rw.replace_with(op, OpState::like(rw.op(op)));
    Some(())
}

struct Module {
    ir: Ir,
    root: OpId,
}

impl Module {
    fn parse(text: &str) -> Self {
        let mut ir = Ir::new(&Context::new(&[&DIALECT]));
        let root = ir.parse(&Source::new("test", text.as_bytes().to_vec())).unwrap().module;
        assert_eq!(verify(ir.op(root)), Ok(()));
        Self { ir, root }
    }

    /// The ops of the module on one line, once they are verified.
    fn text(&self) -> String {
        assert_eq!(verify(self.ir.op(self.root)), Ok(()));
        let text = self.ir.op(self.root).to_string();
        let words: Vec<_> = text.split_whitespace().collect();
        words[2..words.len() - 1].join(" ")
    }

    fn all(&self, def: &OpDef) -> Vec<OpId> {
        self.ir.op(self.root).walk().filter(|op| op.is(def)).map(Op::id).collect()
    }

    fn canonicalize(&mut self, options: &Greedy) -> Outcome {
        canonicalize(&mut self.ir, self.root, options)
    }

    fn apply(&mut self, set: &mut PatternSet<'_>, options: &Greedy) -> Outcome {
        set.apply(&mut self.ir, self.root, options)
    }
}

fn canonical(text: &str) -> String {
    let mut module = Module::parse(text);
    assert!(module.canonicalize(&Greedy::default()).check().unwrap().converged);
    module.text()
}

const NEGATED: &str = "%0 = t.get %1 = t.neg %0 t.put %1";
const ABS_OF_NEG: &str = "%0 = t.get %1 = t.neg %0 %2 = t.abs %1 t.put %2";

#[test]
fn a_replacement_takes_the_place_the_location_and_the_uses() {
    let mut module = Module::parse(NEGATED);
    let neg = module.all(&NEG)[0];
    let (input, loc) = (Unary(module.ir.op(neg)).input().id(), module.ir.op(neg).loc());
    let abs = Rewriter::new(&mut module.ir, neg).replace_with(neg, ABS::build(input));
    assert_eq!(module.text(), "%0 = t.get %1 = t.abs %0 t.put %1");
    assert!(module.ir.op(neg).is_erased() && module.ir.op(abs).loc() == loc);
}

#[test]
fn an_inlined_body_gets_its_arguments_and_gives_what_it_yielded() {
    let mut module = Module::parse(
        "%x = t.get %r = t.let %x { ^bb0(%a: i64): %n = t.neg %a t.put %a t.yield %n } t.put %r",
    );
    let op = module.all(&LET)[0];
    let view = Let(module.ir.op(op));
    let (body, input) = (view.body().entry().unwrap().id(), view.input().id());
    let mut rw = Rewriter::new(&mut module.ir, op);
    let yielded = rw.inline_body(body, Position::Before(op), &[input]);
    rw.replace(op, &yielded);
    drop(rw);
    assert_eq!(module.text(), "%0 = t.get %1 = t.neg %0 t.put %0 t.put %1");
}

#[test]
fn ops_are_visited_from_the_first_or_from_the_last() {
    let visits = |top_down| {
        let text = "%x = t.get %r = t.let %x { ^bb0(%a: i64): t.yield %a } t.put %r";
        let mut names = Vec::new();
        let outcome = Module::parse(text).apply(
            PatternSet::default().add_for_any_op("record", |rw, op| {
                names.push(rw.op(op).def().name);
                None
            }),
            &Greedy { top_down, ..Greedy::default() },
        );
        assert!(outcome.converged && !outcome.changed);
        names
    };
    assert_eq!(visits(true), ["t.get", "t.let", "t.yield", "t.put"]);
    // This is the reverse of post-order, so a parent still comes before what it holds.
    assert_eq!(visits(false), ["t.put", "t.let", "t.yield", "t.get"]);
}

#[test]
fn one_round_follows_new_ops_and_erases_what_they_leave_dead() {
    let mut module = Module::parse(
        "%0 = t.get %1 = t.neg %0 %2 = t.neg %1 %3 = t.neg %2 %4 = t.abs %3 t.put %4",
    );
    let outcome = module.canonicalize(&Greedy {
        max_iterations: Some(1),
        regions: RegionSimplification::Disabled,
        ..Greedy::default()
    });
    assert_eq!(outcome.rewrites, 3);
    assert_eq!(module.text(), "%0 = t.get %1 = t.abs %0 t.put %1");
}

#[test]
fn a_postponed_op_comes_back_after_all_others() {
    let mut names = Vec::new();
    Module::parse(NEGATED).apply(
        PatternSet::default().add_for_any_op("record", |rw, op| {
            require(!(rw.op(op).is(&GET) && rw.postpone(op)))?;
            names.push(rw.op(op).def().name);
            None
        }),
        &Greedy::default(),
    );
    assert_eq!(names, ["t.neg", "t.put", "t.get"]);
}

#[test]
fn only_unused_ops_without_effects_are_erased() {
    assert_eq!(canonical("%0 = t.get %1 = t.neg %0 %2 = t.neg %1"), "%0 = t.get");
}

#[test]
fn folds_give_constants_or_existing_values() {
    let sums = "%a = t.const 2 %b = t.const 3 %c = t.add %a, %b %d = t.add %c, %c t.put %d";
    assert_eq!(canonical(sums), "%0 = t.const 10 t.put %0");
    // The zero first moves to the right, where the fold looks for it.
    let identity = "%zero = t.const 0 %x = t.get %sum = t.add %zero, %x t.put %sum";
    assert_eq!(canonical(identity), "%0 = t.get t.put %0");

    let mut module = Module::parse(sums);
    let outcome = module.canonicalize(&Greedy { fold: false, ..Greedy::default() });
    assert!(!outcome.changed && module.all(&ADD).len() == 2);
}

#[test]
fn a_fold_does_not_overwrite_a_constant_that_has_other_users() {
    assert_eq!(
        canonical("%a = t.const 2 %b = t.add %a, %a t.put %a t.put %b"),
        "%0 = t.const 2 %1 = t.const 4 t.put %0 t.put %1"
    );
}

#[test]
fn a_fold_to_a_constant_without_an_op_changes_nothing() {
    let text = "%0 = t.const -2 %1 = t.add %0, %0 t.put %1";
    assert_eq!(canonical(text), text);
}

#[test]
fn equal_constants_merge_but_do_not_leave_an_isolated_op() {
    let constants = |parent: &str, unique_constants| {
        let mut module = Module::parse(&format!(
            "%x = t.get %one = t.const 1 t.put %one
             %r = t.{parent} %x {{ ^bb0(%a: i64): %again = t.const 1 t.yield %again }}"
        ));
        let outcome = module.canonicalize(&Greedy { unique_constants, ..Greedy::default() });
        assert!(!outcome.changed);
        (module.all(&CONST).len(), module.text().starts_with("%0 = t.const 1"))
    };
    assert_eq!(constants("let", true), (1, true));
    assert_eq!(constants("isolated", true), (2, true));
    assert_eq!(constants("let", false), (2, false));
}

#[test]
fn the_limits_stop_a_pattern_that_always_matches() {
    let run = |max_iterations, max_rewrites| {
        let mut module = Module::parse(NEGATED);
        let options = Greedy { max_iterations, max_rewrites, ..Greedy::default() };
        let outcome = module.apply(PatternSet::default().add(&NEG, "rebuild", rebuild), &options);
        assert!(outcome.changed && !outcome.converged && outcome.error.is_none());
        assert_eq!(module.text(), NEGATED);
        outcome.rewrites
    };
    assert_eq!(run(Some(3), Some(5)), 15);
    // Without a limit of the caller's, a round still ends.
    assert!(run(Some(1), None) < 10_000);
}

#[test]
fn a_pattern_that_always_adds_an_op_does_not_multiply_them_in_each_round() {
    let grow = |rw: &mut Rewriter<'_>, op| {
        rw.build(OpState::new(&GET, Loc::UNKNOWN));
        rebuild(rw, op)
    };
    let options = Greedy { max_iterations: Some(3), ..Greedy::default() };
    let outcome =
        Module::parse(NEGATED).apply(PatternSet::default().add(&NEG, "grow", grow), &options);
    // The third round would have 16 changes for each of 19,000 ops.
    assert!(!outcome.converged && (100_000..160_000).contains(&outcome.rewrites), "{outcome:?}");
}

#[test]
fn convergence_takes_a_round_without_changes() {
    let converges = |rounds| {
        let options = Greedy { max_iterations: Some(rounds), ..Greedy::default() };
        Module::parse(ABS_OF_NEG).canonicalize(&options).converged
    };
    assert!(!converges(1) && converges(2));
}

#[test]
fn patterns_are_selected_by_name_and_by_dialect() {
    let fires = |options| Module::parse(ABS_OF_NEG).canonicalize(&options).changed;
    let names = |name: &str| vec![name.to_owned()];
    assert!(fires(Greedy { enabled_patterns: names("abs_of_neg"), ..Greedy::default() }));
    assert!(!fires(Greedy { enabled_patterns: names("other"), ..Greedy::default() }));
    assert!(!fires(Greedy { disabled_patterns: names("abs_of_neg"), ..Greedy::default() }));
    assert!(fires(Greedy { dialects: names("t"), ..Greedy::default() }));
    assert!(!fires(Greedy { dialects: names("builtin"), ..Greedy::default() }));
}

#[test]
fn a_pattern_that_edits_and_reports_no_match_is_an_error_at_once() {
    type Edit = fn(&mut Rewriter<'_>, OpId);
    let edits: [Edit; 4] = [
        // Each new op would be given to the pattern in its turn.
        |rw, op| _ = rw.build(OpState::like(rw.op(op))),
        |rw, op| _ = rebuild(rw, op),
        |rw, op| rw.erase(op),
        |rw, op| rw.untracked().set_attr(op, "note", AttrId::UNIT),
    ];
    for (edit, top_down) in edits.into_iter().flat_map(|edit| [(edit, true), (edit, false)]) {
        let (mut module, mut calls) = (Module::parse(NEGATED), 0);
        let outcome = module.apply(
            PatternSet::default().add(&PUT, "careless", |rw, op| {
                calls += 1;
                edit(rw, op);
                None
            }),
            &Greedy { top_down, max_iterations: None, ..Greedy::default() },
        );
        assert!(calls == 1 && !outcome.converged);
        let error = outcome.check().unwrap_err().to_string();
        assert!(error.contains("'t.put' op was given to the pattern 'careless'"), "{error}");

        // The driver leaves no op marked as pending, which a later run would skip.
        let mut visits = 0;
        module.apply(
            PatternSet::default().add(&GET, "count", |_, _| {
                visits += 1;
                None
            }),
            &Greedy::default(),
        );
        assert!(visits > 0);
    }
}

#[test]
fn a_set_tries_its_patterns_in_order_until_one_matches() {
    let tried = std::cell::RefCell::new(Vec::new());
    let mut set = PatternSet::default();
    for (name, matches) in [("declines", false), ("erases", true), ("too late", true)] {
        let tried = &tried;
        set.add(&PUT, name, move |rw, op| {
            tried.borrow_mut().push(name);
            matches.then(|| rw.erase(op))
        });
    }
    let mut module = Module::parse(NEGATED);
    assert_eq!(module.apply(&mut set, &Greedy::default()).rewrites, 1);
    assert_eq!(*tried.borrow(), ["declines", "erases"]);
    assert_eq!(module.text(), "%0 = t.get");
}

#[test]
fn a_set_replaces_the_canonicalization_patterns() {
    let (mut module, mut set) = (Module::parse(ABS_OF_NEG), PatternSet::default());
    assert!(!module.apply(&mut set, &Greedy::default()).changed);
    set.add_all(&ABS, patterns![abs_of_neg]);
    assert_eq!(module.apply(&mut set, &Greedy::default()).rewrites, 1);
}

/// A `t.copy` of five distinct values, or of the first and the last of them.
fn transfer(has_every_group: bool) -> (Module, OpId, [ValueId; 5]) {
    let mut module = Module::parse("%0 = t.get");
    let (ctx, get) = (module.ir.ctx().clone(), module.all(&GET)[0]);
    let mut b = module.ir.builder(Position::After(get), Loc::UNKNOWN);
    let values @ [source, mask, i, j, target] = [(); 5].map(|()| b.create_value(GET::build()));
    let op = b.create(match has_every_group {
        true => COPY::build(&ctx, source, Some(mask), &[i, j], target, 7).with(
            &ctx,
            Transfer::ATTRS.tag,
            9,
        ),
        false => COPY::build(&ctx, source, None, &[], target, 7),
    });
    assert_eq!(verify(module.ir.op(module.root)), Ok(()));
    (module, op, values)
}

#[test]
fn typed_builders_fill_optional_and_variadic_groups() {
    let (module, op, [source, mask, i, j, target]) = transfer(true);
    let full = Transfer(module.ir.op(op));
    assert!(full.source() == source && full.mask().unwrap() == mask && full.target() == target);
    assert_eq!((&full.indices().ids()[..], full.count(), full.tag()), (&[i, j][..], 7, Some(9)));

    let (module, op, [.., target]) = transfer(false);
    let bare = Transfer(module.ir.op(op));
    assert!(bare.mask().is_none() && bare.indices().is_empty() && bare.tag().is_none());
    assert!(bare.target() == target);
}

#[test]
fn a_key_finds_its_operand_after_groups_of_any_size() {
    for has_every_group in [true, false] {
        let (mut module, op, [source, ..]) = transfer(has_every_group);
        let mut expected = module.ir.op(op).operands().ids();
        *expected.last_mut().unwrap() = source;
        let mut rw = Rewriter::new(&mut module.ir, op);
        rw.set_operand(op, Transfer::OPERANDS.target, source);
        rw.set(op, Transfer::ATTRS.count, 8);
        assert_eq!((rw.op(op).operands().ids(), Transfer(rw.op(op)).count()), (expected, 8));
    }
}

#[test]
#[should_panic(expected = "the op has an operand in this group")]
fn a_key_of_an_empty_group_selects_no_other_operand() {
    let (mut module, op, [source, ..]) = transfer(false);
    module.ir.set_operand(op, Transfer::OPERANDS.mask, source);
}

#[test]
#[should_panic(expected = "position differs from op to op")]
fn a_key_after_an_optional_group_indexes_no_list() {
    let _ = vec![0; 5][Transfer::OPERANDS.target];
}

#[test]
fn roles_are_found_by_their_type() {
    use Direction::{In, Out};
    let roles = |has_every_group| {
        let (module, op, _) = transfer(has_every_group);
        let op = module.ir.op(op);
        let directions = op.operands_with_role::<Direction>().map(|(it, role)| (it.index(), role));
        let indices = op.operands_with_role::<Indexing>().map(|(it, _)| it.index());
        (directions.collect::<Vec<_>>(), indices.collect::<Vec<_>>())
    };
    assert_eq!(roles(true), (vec![(0, &In), (1, &In), (4, &Out)], vec![2, 3]));
    assert_eq!(roles(false), (vec![(0, &In), (1, &Out)], vec![]));
}
