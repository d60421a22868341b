#!/usr/bin/env python3
"""Check tilir-run against Arm's reference model, by the specification's accuracy rules.

    pip install tosa-tools
    tosa_verif_build_tests -o cases --test-selection-criteria default --tensor-dim-range 1,6
    dialects/tosa/eval/conformance.py cases --run target/release/tilir-run

Each case is run in the reference model's precise mode, once, and `tosa_verify` judges our results.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np

# Arm's files pack these types along the last axis; ours hold one element a byte.
PACKED_BITS = {"f4E2M1FN": 4, "f6E2M3FN": 6, "f6E3M2FN": 6}


def call(tool: str, *arguments: str, folder: Path) -> subprocess.CompletedProcess[str]:
    # With a PATH, the reference model starts a debugger on errors.
    command = [shutil.which(tool) or tool, *arguments]
    return subprocess.run(command, cwd=folder, env={}, capture_output=True, text=True, errors="replace", check=False)


def repack(source: Path, target: Path, bits_from: int, bits_to: int) -> None:
    codes = np.load(source).view(np.uint8)
    used = min(bits_from, bits_to)
    bits = np.unpackbits(codes[..., None], axis=-1, bitorder="little")[..., : used if bits_to == used else 8]
    fields = bits.reshape(*codes.shape[:-1], -1, 8 if bits_to == used else used)
    np.save(target, np.packbits(fields, axis=-1, bitorder="little")[..., 0])


def packed_bits(ty: str) -> int:
    return next((bits for name, bits in PACKED_BITS.items() if name in ty), 8)


def with_scales(file: str, ty: str) -> list[str]:
    return [file, file.replace(".npy", "_scale.npy")] if "block_scaled" in ty else [file]


def prepare(case: Path) -> str:
    """Return the case as MLIR, with the reference results beside it; empty if Arm's tools refuse it."""
    model = case / "model.mlir"
    if not model.exists():
        text = call("tosa-translate", "--deserialize", "test.tosa", folder=case)
        reference = call("tosa_reference_model", "--test_desc", "desc.json", "--precise_mode=1", folder=case)
        model.write_text("" if text.returncode or reference.returncode else text.stdout)
    return model.read_text()


def fault(case: Path, model: str, run: Path) -> str | None:
    """Return what is wrong with our results, or None."""
    description = json.loads((case / "desc.json").read_text())
    signature = next(line for line in model.splitlines() if "func.func @main" in line)
    types = {name: ty for ty, name in re.findall(r'(\S+>) \{tosa.tensor_name = "([^"]+)"', signature)}
    inputs = dict(zip(description["ifm_name"], description["ifm_file"]))
    references = dict(zip(description["ofm_name"], description["ofm_file"]))
    flags = []
    for name, ty in types.items():
        files = with_scales(inputs.get(name, f"ours-{name}.npy"), ty)
        if name in inputs and packed_bits(ty) < 8:
            repack(case / files[0], case / f"unpacked-{files[0]}", packed_bits(ty), 8)
            files[0] = f"unpacked-{files[0]}"
        flags += [f"--{'input' if name in inputs else 'output'}={file}" for file in files]
    done = call(str(run), "model.mlir", *flags, folder=case)
    if done.returncode:
        return done.stderr

    tensors = description["meta"]["compliance"]["tensors"]
    scale_of = {name: tensors[name].get("scale_tensor_name") for name in references}
    for name in (name for name in references if name not in scale_of.values()):
        ours, theirs = with_scales(f"ours-{name}.npy", types[name]), with_scales(references[name], types[name])
        if scale_of[name] in references:
            ours, theirs = [*ours, f"ours-{scale_of[name]}.npy"], [*theirs, references[scale_of[name]]]
        if packed_bits(types[name]) < 8:
            repack(case / ours[0], case / ours[0], 8, packed_bits(types[name]))
        flags = ["--ofm_name", name, "--imp_result_file", ",".join(ours), "--ref_result_file", ",".join(theirs)]
        if description["test_requirements"]["bounds_file_required"]:
            flags += ["--bnd_result_file", f"bounds_{theirs[0]}"]
        verdict = call("tosa_verify", "--test_desc", "desc.json", *flags, folder=case)
        if verdict.returncode:
            return verdict.stdout + verdict.stderr
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, help="where the generator wrote its cases")
    parser.add_argument("--run", type=Path, default=Path("target/release/tilir-run"))
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    for case in sorted(file.parent for folder in args.folders for file in folder.rglob("desc.json")):
        if not (model := prepare(case)):
            counts["refused by Arm's tools"] += 1
        elif found := fault(case, model, args.run.resolve()):
            counts["differ"] += 1
            print(f"{case}: {' '.join(found.split())[:300]}", flush=True)
        else:
            counts["agree"] += 1
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return 1 if counts["differ"] else 0


if __name__ == "__main__":
    sys.exit(main())
