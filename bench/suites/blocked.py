"""Blocked queens against the cadical command; --peer blocked=FOLDER takes a folder's boards.

The folder's .txt files are square grids with x on each blocked square. Without one, the boards
are random, with so few open squares that they are about as likely to be solvable as not.
"""

from __future__ import annotations

import itertools
import random
from collections import defaultdict
from pathlib import Path

from harness import Bench, expect_same, heading, row, side_by_side

OPEN_SQUARES = {28: 189, 48: 342, 50: 358, 56: 402}
SATISFIABLE, UNSATISFIABLE = 10, 20
PATIENCE = 60  # seconds; a run cut off counts as this


def random_board(bench: Bench, side: int, seed: int) -> Path:
    squares = set(random.Random(seed).sample(range(side * side), OPEN_SQUARES[side]))
    cells = "".join("." if i in squares else "x" for i in range(side * side))
    path = bench.scratch / f"blocked-{side}-{seed}.txt"
    path.write_text("".join(cells[i : i + side] + "\n" for i in range(0, len(cells), side)))
    return path


def plain_encoding(rows: list[str]) -> str:
    """A variable for each open square; a queen in each row and column, and no two in a line."""
    squares = [
        (r, c) for r, cells in enumerate(rows) for c, cell in enumerate(cells) if cell == "."
    ]
    lines: dict[tuple[str, int], list[int]] = defaultdict(list)
    for variable, (r, c) in enumerate(squares, 1):
        for line in ("row", r), ("column", c), ("sum", r + c), ("difference", r - c):
            lines[line].append(variable)
    clauses = [lines[name, i] for name in ("row", "column") for i in range(len(rows))]
    for variables in lines.values():
        clauses += [[-a, -b] for a, b in itertools.combinations(variables, 2)]
    body = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    return f"p cnf {len(squares)} {len(clauses)}\n{body}"


def run(bench: Bench) -> None:
    if "blocked" in bench.peers:
        boards = sorted(bench.peers["blocked"].glob("*.txt"))
    else:
        sides = [28] if bench.quick else list(OPEN_SQUARES)
        boards = [random_board(bench, side, seed) for side in sides for seed in range(6)]
    heading("board", "solvable", "cadical, s", "enprise, one thread, s", "enprise, s")
    totals = [0.0, 0.0, 0.0]
    for board in boards:
        rows = board.read_text().split()
        clauses = bench.scratch / "blocked.cnf"
        clauses.write_text(plain_encoding(rows))
        timings = side_by_side(
            ["cadical", "-q", "-n", clauses],
            bench.enprise("place --with nQ -q --threads 1", board),
            bench.enprise("place --with nQ -q", board),
            budget=0,
            limit=PATIENCE,
        )
        peer, *ours = timings
        expect_same(*(timing.output for timing in ours))
        solvable = ours[0].output == str(len(rows))
        if peer.status >= 0:
            expect_same(peer.status, SATISFIABLE if solvable else UNSATISFIABLE)
        row(board.stem, "yes" if solvable else "no", *(timing.seconds for timing in timings))
        totals = [total + timing.seconds for total, timing in zip(totals, timings, strict=True)]
    row("total", "", *totals)
