"""Optimisation beside CP-SAT and HiGHS, which it installs from conda-forge.

`--peer boards=FOLDER` adds that folder's copies of the random boards, named as in BOARDS.
"""

from __future__ import annotations

import json
import random
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import ROOT, Bench, expect_same, figure, geometric_mean, heading, row, side_by_side
from peers.models import leapers_to, read_grid

ENVIRONMENTS = {
    "cpsat": ["python=3.10", "ortools-python=9.6"],
    "highs": ["python=3.12", "highspy=1.15.1"],
}
# name: question, piece, side, mark, share of the squares that are marked
BOARDS = {
    "knights-200-holes": ("pack", "N", 200, "x", 0.2),
    "kings-40-holes": ("pack", "K", 40, "x", 0.2),
    "queens-30-walls": ("pack", "Q", 30, "#", 0.15),
    "knights-30-targets": ("cover", "N", 30, "*", 0.3),
    "knights-50-targets": ("cover", "N", 50, "*", 0.3),
    "pawns-300-targets": ("cover", "P", 300, "*", 0.3),
}
Case = tuple[str, list[str], str]  # its name, our arguments, and the peers' instance


def python_of(bench: Bench, solver: str) -> Path:
    prefix = bench.scratch / solver
    if not (prefix / "bin" / "python").exists():
        conda = next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)
        if conda is None:
            raise SystemExit("installing the peers needs micromamba, mamba or conda")
        create = [conda, "create", "-q", "-y", "-p", str(prefix), "--override-channels"]
        subprocess.run([*create, "-c", "conda-forge", *ENVIRONMENTS[solver]], check=True, stdout=2)
    return prefix / "bin" / "python"


def plain_cases() -> Iterator[Case]:
    cases = [(f"cover --size {n} --with Q", f"dom:Q:{n}") for n in (11, 12, 13, 14)]
    cases += [(f"cover --size {n} --with Q --independent", f"idom:Q:{n}") for n in (11, 12)]
    cases += [(f"cover --size {n} --with N", f"dom:N:{n}") for n in (12, 13, 14, 15)]
    cases += [("cover --size 30 --with K", "dom:K:30"), ("cover --size 12 --with B", "dom:B:12")]
    cases += [(f"peace --size {n} --with Q", f"peace:{n}") for n in (7, 8)]
    cases += [("best --size 10 --with 4Q", "cover:Q:10:4")]
    cases += [("best --size 12 --with 10N", "cover:N:12:10")]
    cases += [(f"place --size {n} --with nQ", f"queens:{n}") for n in (200, 1000)]
    return ((f"`{line}`", line.split(), instance) for line, instance in cases)


def drop_unreachable_targets(path: Path, piece: str, side: int) -> None:
    grid = read_grid(str(path))
    for cell in reversed(list(grid)):
        if grid[cell] == "*" and not leapers_to(grid, piece, cell):
            grid[cell] = "."
    path.write_text("".join("".join(grid[r, c] for c in range(side)) + "\n" for r in range(side)))


def board_cases(bench: Bench) -> Iterator[Case]:
    for name, (question, piece, side, mark, share) in BOARDS.items():
        boards = {name: bench.peers["boards"] / f"{name}.txt"} if "boards" in bench.peers else {}
        for seed in (1, 2):
            path = boards[f"{name}, seed {seed}"] = bench.random_board(side, mark, share, seed)
            drop_unreachable_targets(path, piece, side)
        for label, path in boards.items():
            instance = f"{'pack' if question == 'pack' else 'hit'}:{piece}:{path}"
            yield label, [question, str(path), "--with", piece], instance


def ask_peer(bench: Bench, solver: str, instance: str, limit: float) -> Any:
    command = [str(python_of(bench, solver)), "-B", "-m", "peers.solve", solver, instance]
    done = subprocess.run(
        [*command, str(limit)], cwd=ROOT / "bench", check=True, stdout=subprocess.PIPE
    )
    return json.loads(done.stdout.splitlines()[-1])


def run(bench: Bench) -> None:
    limit = 1 if bench.quick else 20
    cases = [*plain_cases(), *board_cases(bench)]
    heading("problem", "value", "enprise", "CP-SAT 9.6", "HiGHS 1.15", "better peer / enprise")
    ratios = []
    for name, arguments, instance in random.Random(1).sample(cases, 4) if bench.quick else cases:
        command = bench.enprise(
            f"{arguments[0]} --format json --time-limit {limit}", *arguments[1:]
        )
        (timing,) = side_by_side(command, budget=0.5)
        result = json.loads(timing.output)
        ours = {"proven": result["status"] == "solved", "seconds": timing.seconds}
        peers = [ask_peer(bench, solver, instance, limit) for solver in ENVIRONMENTS]
        optima = [peer["value"] for peer in peers if peer["proven"] and peer["value"] is not None]
        if ours["proven"]:
            expect_same(result["value"], *optima)
        times = [each["seconds"] if each["proven"] else limit for each in (ours, *peers)]
        ratios.append(min(times[1:]) / times[0])
        shown = [figure(each["seconds"]) if each["proven"] else "-" for each in (ours, *peers)]
        value = result["value"] if ours["proven"] else f"{result['value']} to {result['bound']}"
        row(name, value, *shown, ratios[-1])
    print(f"\nSeconds; - is no proof in {limit} s, and counts as {limit}.")
    print(f"Geometric mean: {figure(geometric_mean(ratios))}. Least: {figure(min(ratios))}.")
