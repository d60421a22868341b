"""The installed wheel: its launcher, its tools and its files."""

import subprocess
import sys
from importlib import metadata
from pathlib import Path

DRIVER = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_scripts_for_other_bindings_run_unchanged(tmp_path):
    (tmp_path / "sibling.py").write_text("from ptoas.mlir.dialects.arith import ConstantOp\n")
    (tmp_path / "script.py").write_text(
        "import sys, mlir.ir, sibling\n"
        "from mlir.ir import *\n"
        "from mlir.dialects import arith\n"
        "assert __name__ == '__main__' and arith.ConstantOp is sibling.ConstantOp\n"
        "with mlir.ir.Context(), Location.unknown():\n"
        "    print(arith.ConstantOp(FloatTF32Type.get(), float(sys.argv[1])))\n"
        "sys.exit(3)\n"
    )
    done = run(sys.executable, "-m", "tilir", tmp_path / "script.py", "1.5")
    assert (done.stdout.strip(), done.returncode) == (
        "%cst = arith.constant 1.500000e+00 : tf32",
        3,
    )
    assert run(sys.executable, "-m", "tilir", tmp_path / "absent.py").returncode == 1


def test_every_tool_is_installed():
    tools = sorted(path.stem for path in (DRIVER / "src/bin").iterdir())
    assert sorted(entry.name for entry in metadata.distribution("tilir").entry_points) == tools
    folder = Path(sys.executable).parent
    for tool in tools:
        assert tool in run(folder / tool, "--help").stdout
    assert run(folder / "tilir-opt", input="module {}").stdout == "module {\n}\n\n"
    assert run(folder / "tilir-opt", input="module {").returncode == 1


def test_the_wheel_has_one_package_with_stubs():
    files = [file for file in metadata.files("tilir") if file.parts[0] != ".."]
    assert {file.parts[0] for file in files if ".dist-info" not in file.parts[0]} == {"tilir"}
    assert {"py.typed", "_core.pyi", "_pto_ops_gen.pyi"} <= {file.name for file in files}


def test_importing_leaves_the_slow_modules_alone():
    code = (
        "import sys; before = set(sys.modules)\n"
        "from tilir.dialects import arith, func, pto, scf\n"
        "print((set(sys.modules) - before) & {'typing', 'enum', 're', 'inspect', 'numpy'})"
    )
    assert run(sys.executable, "-c", code).stdout == "set()\n"


def test_the_manual_s_example_runs():
    manual = (DRIVER.parent / "docs/embedding.md").read_text()
    example = manual.split("```python\n")[1].split("```")[0]
    done = run(sys.executable, "-c", example)
    assert done.returncode == 0, done.stderr


def test_a_forked_child_does_not_wait_for_its_parent_s_threads():
    code = (
        "import os, signal\n"
        "from tilir import ir\n"
        "text = ''.join(f'%v{i} = arith.constant 0 : i32\\n' for i in range(40_000))\n"
        "lines = lambda: str(ir.Module.parse(text, ir.Context())).count('\\n')\n"
        "print(lines(), flush=True)\n"
        "if os.fork() == 0:\n"
        "    signal.alarm(60)\n"
        "    print(lines(), flush=True)\n"
        "else:\n"
        "    os.wait()\n"
    )
    assert run(sys.executable, "-c", code).stdout == "40002\n40002\n"
