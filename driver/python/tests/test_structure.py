"""Traversal and mutation, and what happens to handles that outlive their objects."""

import gc
import io
import threading

import pytest

from tilir.dialects import arith, func
from tilir.ir import *
from tilir.passmanager import PassManager

TEXT = """
func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one {note = "a"} : i32
  %b = arith.muli %a, %a : i32
  return %b : i32
}
func.func private @g() -> i32 {
  %c = arith.constant 3 : i32
  %r = call @f(%c) : (i32) -> i32
  return %r : i32
}"""


@pytest.fixture
def parsed():
    with Context():
        yield Module.parse(TEXT)


def body(parsed):
    return parsed.body.operations[0].entry_block


def names(block):
    return [op.operation.name for op in block]


def test_traversal(parsed):
    one, add, mul, ret = body(parsed).operations
    assert isinstance(add, arith.AddIOp) and add.rhs == one.result and add.rhs.owner == one
    assert body(parsed).operations[-1] == ret and body(parsed).operations[1:3] == [add, mul]
    assert [(use.owner, use.operand_number) for use in add.result.uses] == [(mul, 1), (mul, 0)]
    assert (add.lhs.arg_number, add.lhs.get_name(), add.result.get_name()) == (0, "%arg0", "%0")
    assert str(add.lhs) == "BlockArgument(<block argument> of type 'i32' at index: 0)"
    assert add.parent.opview.name.value == "f" and add.is_before_in_block(ret)
    assert dict(add.attributes.items())["note"].value == "a"
    assert (add.location.filename, add.location.start_line) == ("-", 4)
    assert str(body(parsed)).startswith("^bb0(%arg0: i32):\n  %c1_i32 = arith.constant 1")
    with pytest.raises(IndexError):
        add.operands[2]


def test_walks(parsed):
    seen = []

    def visit(op):
        seen.append(op.name)
        return WalkResult.SKIP if op.name == "func.func" else WalkResult.ADVANCE

    parsed.operation.walk(visit, WalkOrder.PRE_ORDER)
    assert seen == ["builtin.module", "func.func", "func.func"]
    seen.clear()
    parsed.operation.walk(lambda op: seen.append(op.name) or WalkResult.INTERRUPT)
    assert seen == ["arith.constant"]
    parsed.operation.walk(lambda op: op.parent and op.erase(), WalkOrder.PRE_ORDER)
    assert str(parsed) == "module {\n}\n"


def test_mutation(parsed):
    one, add, mul, ret = body(parsed).operations
    with InsertionPoint.after(add):
        twice = arith.addi(add, add)
    add.result.replace_all_uses_except(twice, twice.owner)
    mul.operands[1] = one
    del add.attributes["note"]
    add.overflowFlags = arith.IntegerOverflowFlags.nsw
    copy = mul.clone(ip=False)
    InsertionPoint.at_block_terminator(body(parsed)).insert(copy)
    ret.replace_uses_of_with(mul.result, copy.result)
    mul.erase()
    assert str(body(parsed)).splitlines()[2:] == [
        "  %0 = arith.addi %arg0, %c1_i32 overflow<nsw> : i32",
        "  %1 = arith.addi %0, %0 : i32",
        "  %2 = arith.muli %1, %c1_i32 : i32",
        "  return %2 : i32",
    ]


@pytest.mark.parametrize("victims", [(0,), (1,), (0, 1)])
def test_iteration_survives_erasure(parsed, victims):
    ops, seen = list(body(parsed)), []
    for op in body(parsed):
        seen.append(op)
        for victim in victims if op == ops[0] else ():
            ops[victim].erase()
    assert seen == [op for index, op in enumerate(ops) if index == 0 or index not in victims]


def test_symbols(parsed):
    table = SymbolTable(parsed.operation)
    assert table.insert(table["f"].clone(ip=False)).value == "f_0"
    SymbolTable.replace_all_symbol_uses("f", "f_0", parsed.operation)
    del table["f"]
    assert "f" not in table and parsed.operation.verify() and "call @f_0(" in str(parsed)


def test_erased_things_raise(parsed):
    block = body(parsed)
    op, region, argument, ip = (
        block.operations[1],
        block.region,
        block.arguments[0],
        InsertionPoint(block),
    )
    result, operands = op.result, op.operands
    parsed.body.operations[0].erase()
    for use in (
        lambda: op.name,
        lambda: str(op),
        lambda: op.attributes["note"],
        op.erase,
        op.verify,
        lambda: result.type,
        lambda: argument.owner,
        lambda: len(operands),
        lambda: list(block),
        lambda: region.blocks[0],
        lambda: arith.addi(result, result),
        lambda: func.ReturnOp([], ip=ip),
        lambda: PassManager().run(op),
    ):
        with pytest.raises(RuntimeError, match="erased"):
            use()


def test_wrong_arguments_raise(parsed):
    function, add = parsed.body.operations[0], body(parsed).operations[1]
    foreign = IndexType.get(Context())
    for kind, message, use in (
        (ValueError, "another Context", lambda: add.result.set_type(foreign)),
        (ValueError, "into itself", lambda: function.move_before(add)),
        (ValueError, "into itself", lambda: body(parsed).append(parsed.operation)),
        (ValueError, "still has uses", lambda: body(parsed).erase_argument(0)),
        (ValueError, "did you mean 'arith.addi'", lambda: Operation.create("arith.adi")),
        (ValueError, "unregistered", lambda: Operation.create("demo.op")),
        (ValueError, "at most", lambda: Operation.create("func.func", regions=2**40)),
        (TypeError, "'rhs' of AddIOp: expected a Value", lambda: arith.AddIOp(add, 1)),
        (TypeError, "is missing 'rhs'", lambda: arith.AddIOp(add)),
        (TypeError, "no parameter 'flags'", lambda: arith.addi(add, add, flags=1)),
        (RuntimeError, "__init__", lambda: OpView.__new__(OpView).name),
    ):
        with pytest.raises(kind, match=message):
            use()
    assert parsed.operation.verify()


def test_a_context_is_current_only_in_its_block_and_its_thread():
    seen = []
    with Context() as context:
        index = IndexType.get()
        thread = threading.Thread(target=lambda: seen.append(Context.current))
        thread.start()
        thread.join()
        assert Context.current is context and seen == [None]
    with pytest.raises(RuntimeError, match="no Context"):
        IndexType.get()
    del context
    gc.collect()
    assert str(RankedTensorType.get([2], index)) == "tensor<2xindex>"


def test_threads_share_a_context(parsed):
    def work():
        for _ in range(20):
            own = Module.parse(TEXT, parsed.context)
            manager.run(own.operation)
            texts.add(str(own))

    manager, texts = PassManager.parse("builtin.module(inline,symbol-dce)"), set()
    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(texts) == 1 and "@g" not in texts.pop()


def test_errors_carry_their_diagnostics(parsed):
    with pytest.raises(MLIRError, match=r"-:2:1: error: .* symbol") as raised:
        Module.parse("func.func private @f()\nfunc.func private @f()")
    (fault,) = raised.value.error_diagnostics
    assert fault.severity == DiagnosticSeverity.ERROR and fault.notes[0].location.start_line == 1

    body(parsed).operations[-1].erase()
    assert str(parsed).startswith('"builtin.module"')
    for use in (parsed.operation.verify, lambda: PassManager.parse("any(cse)").run(parsed)):
        with pytest.raises(MLIRError, match="terminator"):
            use()

    seen = []
    with parsed.context.attach_diagnostic_handler(lambda it: seen.append(it.message) or True):
        Location.unknown().emit_error("mine")
    assert seen == ["mine"]


def test_pipelines(parsed, capsys):
    manager = PassManager("builtin.module")
    manager.add("inline")
    manager.enable_ir_printing()
    manager.run(parsed.operation)
    assert "IR Dump After" in capsys.readouterr().err
    assert "func.call" not in names(parsed.body.operations[-1].entry_block)
    with pytest.raises(ValueError, match="did you mean 'cse'"):
        PassManager.parse("builtin.module(cs)")


def test_bytecode_and_files(parsed, tmp_path):
    written = io.BytesIO()
    parsed.operation.write_bytecode(written)
    (tmp_path / "f.mlirbc").write_bytes(written.getvalue())
    assert str(Module.parse(written.getvalue())) == str(parsed)
    assert str(Module.parseFile(tmp_path / "f.mlirbc")) == str(parsed)
    with pytest.raises(FileNotFoundError):
        Module.parseFile(tmp_path / "absent")


def test_each_module_keeps_the_syntax_that_it_was_read_in(parsed):
    text = "func.func @f(%x: tensor<2xf32>) {{ %0 = tosa.reverse %x {} : (tensor<2xf32>) -> tensor<2xf32> return }}"
    old, new = (Module.parse(text.format(axis)) for axis in ("{axis = 0 : i32}", "axis(0)"))
    assert "{axis = 0 : i32}" in str(old) and "axis(0)" in str(new)
    assert new.operation.get_asm(syntax="llvm22") == str(old)


def test_a_malformed_op_does_not_break_its_neighbours(module):
    good = arith.ConstantOp(IndexType.get(), 1)
    valueless = Operation.create("arith.constant", [IndexType.get()])
    assert str(good) == "%c1 = arith.constant 1 : index"
    typeless = Operation.create("func.func", regions=1).regions[0].blocks.append()
    for op in (arith.AddIOp(valueless, good), func.ReturnOp([], ip=InsertionPoint(typeless))):
        assert f'"{op.name}"(' in str(op)
        with pytest.raises(MLIRError):
            op.verify()


def test_an_edit_ends_what_is_known_of_validity():
    with Context():
        module = Module.parse("func.func @f() { return }")
        assert module.operation.verify() and "func.func @f" in str(module)
        module.body.operations[0].regions[0].blocks[0].operations[0].erase()
        assert '"func.func"()' in str(module)
        with pytest.raises(MLIRError):
            module.operation.verify()
