"""Passes and rewrite patterns that are written in Python."""

import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tilir import ir
from tilir.dialects import arith, func
from tilir.passmanager import PassManager
from tilir.rewrite import (
    GreedyRewriteConfig,
    GreedyRewriteStrictness,
    RewritePatternSet,
    apply_patterns_and_fold_greedily,
    walk_and_apply_patterns,
)

TEXT = """
func.func @f(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32 loc("sum")
  %twice = arith.addi %sum, %sum : i32
  return %twice : i32
}
func.func @g() -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %five = arith.addi %two, %three : i32
  return %five : i32
}
"""
DRIVERS = [apply_patterns_and_fold_greedily, walk_and_apply_patterns]


@pytest.fixture
def sums():
    with ir.Context():
        yield ir.Module.parse(TEXT)


def body(module, index=0):
    return module.body.operations[index].regions[0].blocks[0]


def names(module, index=0):
    return [op.operation.name.split(".")[1] for op in body(module, index)]


def frozen(*patterns):
    found = RewritePatternSet()
    for pattern in patterns:
        found.add(*(pattern if isinstance(pattern, tuple) else (arith.AddIOp, pattern)))
    return found.freeze()


def run(module, *steps, **options):
    manager = PassManager("builtin.module")
    for step in steps:
        manager.add(step, **options)
    manager.run(module.operation)


def becomes(build):
    def pattern(op, rewriter):
        with rewriter.ip:
            rewriter.replace_op(op, build(op.lhs, op.rhs))

    return pattern


def test_the_manual_s_example_runs():
    manual = (Path(__file__).parents[3] / "docs/embedding.md").read_text()
    section = manual.split("### Passes and patterns in Python")[1]
    subprocess.check_call([sys.executable, "-c", section.split("```python\n")[1].split("```")[0]])


def test_passes_run_in_order_among_ours(sums):
    seen = []

    def look(op, pass_):
        seen.append((op.name, len(names(sums, 1))))

    run(sums, look, "canonicalize", look)
    assert seen == [("builtin.module", 4), ("builtin.module", 2)]


def test_a_pass_for_another_op_runs_on_each_child(sums):
    seen = []
    run(sums, lambda op, _: seen.append(op.opview.name.value), op_name="func.func")
    assert seen == ["f", "g"]


def test_a_pass_has_its_name_in_pipelines_and_reports(sums, capsys):
    manager = PassManager("builtin.module")
    manager.add(lambda op, _: None, "nothing")
    manager.enable_timing()
    manager.run(sums.operation)
    assert str(manager) == "builtin.module(nothing)" and "nothing" in capsys.readouterr().err


def test_a_failed_pass_stops_the_pipeline(sums):
    def give_up(op, pass_):
        pass_.signal_pass_failure()

    def complain(op, pass_):
        body(sums).operations[0].location.emit_error("no sums here")

    for step, message in [(give_up, "the pass 'give_up' failed"), (complain, "no sums here")]:
        with pytest.raises(ir.MLIRError) as error:
            run(sums, step, "canonicalize")
        assert [it.message for it in error.value.error_diagnostics] == [message]
    assert len(names(sums, 1)) == 4


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_reaches_the_caller_and_leaves_all_usable(sums, error):
    def fail(op, _):
        raise error

    def nested(op, _):
        apply_patterns_and_fold_greedily(op, frozen(fail))

    jobs = [lambda step=step: run(sums, step, "canonicalize") for step in (fail, nested)]
    for job in jobs + [lambda apply=apply: apply(sums, frozen(fail)) for apply in DRIVERS]:
        with pytest.raises(type(error)) as raised:
            job()
        assert raised.value is error and raised.traceback[-1].name == "fail"
    run(sums, "canonicalize")
    assert names(sums, 1) == ["constant", "return"]


def erase_the_sum(module):
    body(module).operations[0].erase()


def retype_an_argument(module):
    body(module).arguments[0].set_type(ir.F32Type.get())


def use_too_early(module):
    first, second, _ = body(module)
    first.operands[0] = second.result


def drop_the_return(module):
    body(module).operations[2].erase()


def use_a_loose_op(module):
    loose = arith.ConstantOp(ir.IntegerType.get_signless(32), 1, ip=False)
    body(module).operations[0].operands[0] = loose.result


def replace_by_a_later_value(module):
    body(module).arguments[1].replace_all_uses_with(body(module).operations[1].result)


def replace_by_another_type(module):
    wide = arith.constant(ir.IndexType.get(), 1, ip=ir.InsertionPoint.at_block_begin(body(module)))
    body(module).arguments[1].replace_all_uses_with(wide)


def replace_by_a_value_of_another_function(module):
    body(module).arguments[1].replace_all_uses_with(body(module, 1).operations[0].result)


DAMAGES = [erase_the_sum, retype_an_argument, use_too_early, drop_the_return, use_a_loose_op]
DAMAGES += [
    replace_by_a_later_value,
    replace_by_another_type,
    replace_by_a_value_of_another_function,
]


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("kind", ["pass", "pattern"])
def test_invalid_ir_is_blamed_on_its_maker(sums, damage, kind):
    def culprit(op, _):
        damage(sums)

    with pytest.raises(ir.MLIRError, match=f"valid before the {kind} 'culprit' ran"):
        if kind == "pass":
            run(sums, culprit, "canonicalize")
        else:
            apply_patterns_and_fold_greedily(sums, frozen(culprit))


def test_a_callback_may_not_erase_its_root(sums):
    function = sums.body.operations[0]
    with pytest.raises(ir.MLIRError, match="erased the op that it runs on"):
        apply_patterns_and_fold_greedily(function, frozen(lambda op, _: function.erase()))
    with pytest.raises(ir.MLIRError, match="erased the op that it runs on"):
        run(sums, lambda op, _: op.erase(), "cse")


@pytest.mark.parametrize("apply", DRIVERS)
def test_a_pattern_may_erase_the_function_around_its_op(sums, apply):
    def erase_f(op, _):
        return op.parent.opview.name.value != "f" or op.parent.erase()

    apply(sums, frozen(erase_f))
    assert [function.name.value for function in sums.body] == ["g"]


def test_what_outlives_a_callback_is_safe(sums):
    kept = []

    def keep(op, rewriter):
        kept.append((op, op.result, rewriter))
        rewriter.replace_op(op, [op.lhs])

    apply_patterns_and_fold_greedily(sums, frozen(keep))
    run(sums, lambda op, pass_: kept.append(pass_))
    (op, value, rewriter), pass_ = kept[0], kept[-1]
    for use in [lambda: op.lhs, lambda: value.type, lambda: rewriter.ip, pass_.signal_pass_failure]:
        with pytest.raises(RuntimeError):
            use()


def test_runs_within_runs_end(sums):
    manager = PassManager("builtin.module")
    manager.add(lambda op, _: manager.run(op))
    with pytest.raises(RuntimeError, match="cannot use the PassManager that runs it"):
        manager.run(sums.operation)

    def again(op, _):
        run(sums, again)

    with pytest.raises(ValueError, match="at most 32 deep"):
        run(sums, again)


def test_a_manager_in_a_cycle_is_freed():
    class Step:
        def __call__(self, op, pass_):
            pass

    step = Step()
    step.manager = PassManager()
    step.manager.add(step)
    weak = weakref.ref(step)
    del step
    gc.collect()
    assert weak() is None


def test_threads_share_a_context_and_a_manager(sums):
    patterns = frozen(becomes(arith.MulIOp))
    manager = PassManager.parse("builtin.module(cse)")
    manager.add(lambda op, _: apply_patterns_and_fold_greedily(op, patterns))

    def job(index):
        module = ir.Module.parse(TEXT, sums.context)
        if index % 2:
            manager.run(module.operation)
        else:
            apply_patterns_and_fold_greedily(module, patterns)
        return names(module)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(job, range(64))) == [["muli", "muli", "return"]] * 64


def test_the_greedy_driver_folds_and_visits_new_ops(sums):
    chain = frozen(becomes(arith.MulIOp), ("arith.muli", becomes(arith.ShLIOp)))
    apply_patterns_and_fold_greedily(sums, chain)
    assert names(sums) == ["shli", "shli", "return"]
    assert str(body(sums).operations[0].location) == 'loc("sum")'
    assert body(sums, 1).operations[0].literal_value == 5


def test_the_walk_and_a_strict_driver_leave_new_ops_alone(sums):
    chain = frozen(becomes(arith.MulIOp), (arith.MulIOp, becomes(arith.ShLIOp)))
    strict = GreedyRewriteConfig()
    strict.strictness, strict.enable_folding = GreedyRewriteStrictness.EXISTING_OPS, False
    other = ir.Module.parse(TEXT)
    walk_and_apply_patterns(sums, chain)
    apply_patterns_and_fold_greedily(other, chain, strict)
    for module in sums, other:
        assert names(module) == ["muli", "muli", "return"] and "muli" in names(module, 1)


@pytest.mark.parametrize("apply", DRIVERS)
def test_the_highest_benefit_that_matches_wins(sums, apply):
    by_benefit = [becomes(arith.MulIOp), becomes(arith.ShLIOp), lambda op, _: True]
    apply(sums, frozen(*((arith.AddIOp, fn, benefit) for benefit, fn in enumerate(by_benefit))))
    assert names(sums) == ["shli", "shli", "return"]


def test_a_pattern_may_edit_in_place_and_add_functions(sums):
    def outline(op, _):
        if "outlined" in op.attributes:
            return True
        op.attributes["outlined"] = ir.UnitAttr.get()
        name = f"helper{len(sums.body.operations)}"
        func.FuncOp(name, ([], []), visibility="private", ip=ir.InsertionPoint(sums.body))

    apply_patterns_and_fold_greedily(sums, frozen(outline))
    assert str(sums).count("{outlined}") == 2 and len(sums.body.operations) == 4


def test_edits_to_another_module_are_no_match(sums):
    others = []
    apply_patterns_and_fold_greedily(
        sums, frozen(lambda op, _: others.append(ir.Module.parse(TEXT)) or True)
    )
    assert others and all(len(names(other, 1)) == 4 for other in others)


def test_patterns_that_undo_each_other_are_stopped(sums):
    cycle = frozen(becomes(arith.MulIOp), (arith.MulIOp, becomes(arith.AddIOp)))
    config = GreedyRewriteConfig(max_iterations=1)
    with pytest.raises(RuntimeError, match="failed to converge"):
        apply_patterns_and_fold_greedily(sums, cycle, config)


def test_a_pattern_that_always_adds_ops_is_stopped(sums):
    def grow(op, rewriter):
        with rewriter.ip:
            rewriter.replace_op(op, arith.AddIOp(arith.AddIOp(op.lhs, op.rhs), op.rhs))

    with pytest.raises(RuntimeError, match="failed to converge; the last to match was 'grow'"):
        apply_patterns_and_fold_greedily(sums, frozen(grow))
    assert sums.operation.verify()


def test_an_edit_without_a_match_is_an_error(sums):
    def sly(op, _):
        op.operands[0] = op.rhs
        return True

    with pytest.raises(ir.MLIRError, match="'sly' edited the IR and then reported no match"):
        apply_patterns_and_fold_greedily(sums, frozen(sly))


@pytest.mark.parametrize(
    "misuse, message",
    [
        (lambda op, rewriter: rewriter.erase_op(op), "still has uses"),
        (lambda op, rewriter: rewriter.replace_op(op, op), "its own result"),
        (lambda op, rewriter: rewriter.replace_op(op, [op.lhs, op.rhs]), "1 results, but got 2"),
    ],
)
def test_the_rewriter_refuses_before_it_edits(sums, misuse, message):
    before = str(sums)
    with pytest.raises(ValueError, match=message):
        walk_and_apply_patterns(sums, frozen(misuse))
    assert str(sums) == before


def test_a_misspelt_root_is_refused(sums):
    with pytest.raises(ValueError, match="arith.addi"):
        frozen(("arith.adi", print))


@pytest.mark.parametrize(
    "replace",
    [
        lambda op, rewriter: rewriter.replace_op(op, op.rhs),
        lambda op, rewriter: rewriter.replace_op(op, values=iter([op.rhs])),
    ],
)
def test_an_op_is_replaced_with_a_value_or_any_iterable(sums, replace):
    walk_and_apply_patterns(sums, frozen(replace))
    assert body(sums).operations[0].operands[0] == body(sums).arguments[1]


def test_a_replacement_with_an_erased_value_changes_nothing():
    def replace(op, rewriter):
        gone = arith.MulIOp(op.lhs, op.rhs, ip=False)
        values = [op.lhs, gone.result]
        gone.erase()
        rewriter.replace_op(op, values)

    with ir.Context():
        module = ir.Module.parse("""func.func @f(%x: i32) -> (i32, i32) {
            %low, %high = arith.mului_extended %x, %x : i32
            return %low, %high : i32, i32 }""")
        before = str(module)
        with pytest.raises(RuntimeError, match="the value has been erased"):
            walk_and_apply_patterns(module, frozen(("arith.mului_extended", replace)))
        assert str(module) == before


@pytest.mark.parametrize("apply", DRIVERS)
def test_the_location_of_the_match_is_current_during_a_pattern(sums, apply):
    seen = set()

    def look(op, _):
        with ir.Location.name("inner") as inner:
            assert ir.Location.current is inner
        seen.update([ir.Location.current, op.location, ir.Location(op.location.attr)])
        return True

    with ir.Location.name("outer") as outer:
        apply(sums.body.operations[0], frozen(look))
        assert ir.Location.current is outer
    assert sorted(map(str, seen)) == ['loc("-":4:12)', 'loc("sum")']


def test_an_invalid_new_op_is_shown_at_the_text_of_the_match(sums):
    with pytest.raises(ir.MLIRError, match="valid before the pattern 'pattern' ran") as error:
        apply_patterns_and_fold_greedily(sums.body.operations[0], frozen(becomes(arith.MulFOp)))
    assert "%twice = arith.addi %sum, %sum" in str(error.value)


def test_what_a_pattern_leaves_unused_is_erased_in_the_same_round(sums):
    seen = []

    def skip_the_sum(op, rewriter):
        seen.append(op)
        rewriter.replace_op(op, body(sums).arguments[0])

    apply_patterns_and_fold_greedily(sums.body.operations[0], frozen(skip_the_sum))
    assert names(sums) == ["return"] and len(seen) == 1


def test_the_property_of_an_operand_is_read_only(sums):
    op = body(sums).operations[0]
    with pytest.raises(AttributeError, match="op.operands"):
        op.lhs = op.rhs
