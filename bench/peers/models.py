"""Placement problems as the 0/1 programmes that a competent user would write.

Instances (P is one of K Q R B N; FILE is a grid of '.', '#', 'x' and '*'):
  dom:P:n      fewest pieces that occupy or attack every square
  idom:P:n     the same, with no piece attacking another
  peace:n      largest equal armies of queens that do not attack each other
  cover:P:n:k  most squares occupied or attacked by k pieces
  pack:P:FILE  most non-attacking pieces
  hit:P:FILE   fewest pieces attacking every '*' (K, N, or P for a pawn)
  queens:n     one placement of n queens
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

Cell = tuple[int, int]
Grid = dict[Cell, str]

STRAIGHT = [(0, 1), (1, 0)]
DIAGONAL = [(1, 1), (1, -1)]
SLIDES = {"Q": STRAIGHT + DIAGONAL, "R": STRAIGHT, "B": DIAGONAL}
LEAPS = {
    "K": [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c],
    "N": [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)],
    "P": [(-1, -1), (-1, 1)],
}


def square(n: int) -> Grid:
    return {(r, c): "." for r in range(n) for c in range(n)}


def read_grid(path: str) -> Grid:
    rows = Path(path).read_text().split()
    return {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}


def lines(grid: Grid, steps: list[Cell]) -> Iterator[list[Cell]]:
    """The usable cells of each maximal wall-free run along the given steps."""
    for dr, dc in steps:
        for r, c in grid:
            if grid.get((r - dr, c - dc), "#") != "#":
                continue
            run = []
            while grid.get((r, c), "#") != "#":
                if grid[r, c] == ".":
                    run.append((r, c))
                r, c = r + dr, c + dc
            if run:
                yield run


def leapers_to(grid: Grid, piece: str, cell: Cell) -> list[Cell]:
    """The usable cells from which a leaper attacks the cell."""
    origins = ((cell[0] - dr, cell[1] - dc) for dr, dc in LEAPS[piece])
    return [origin for origin in origins if grid.get(origin) == "."]


def cliques(grid: Grid, piece: str) -> Iterable[list[Cell]]:
    """Maximal groups of mutual attackers: lines, 2x2 blocks or knight pairs."""
    if piece in SLIDES:
        return lines(grid, SLIDES[piece])
    if piece == "K":
        blocks = ([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in grid)
        return ([a for a in block if grid.get(a) == "."] for block in blocks)
    usable = (a for a in grid if grid[a] == ".")
    return ([a, b] for a in usable for b in leapers_to(grid, piece, a) if a < b)


def dominators(grid: Grid, piece: str) -> dict[Cell, set[Cell]]:
    """For each usable cell, the cells whose piece occupies or attacks it."""
    result = {a: {a} for a in grid if grid[a] == "."}
    for group in cliques(grid, piece):
        for a in group:
            result[a].update(group)
    return result


@dataclass
class Row:
    """low <= sum(plus) - sum(minus) <= high."""

    plus: list[int]
    minus: list[int] = field(default_factory=list)
    low: float = -math.inf
    high: float = math.inf


@dataclass
class Model:
    """A 0/1 programme whose objective, if any, is a plain sum of variables."""

    size: int = 0
    rows: list[Row] = field(default_factory=list)
    objective: list[int] = field(default_factory=list)
    maximise: bool = False

    def variable(self) -> int:
        self.size += 1
        return self.size - 1

    def layer(self, grid: Grid) -> dict[Cell, int]:
        return {a: self.variable() for a in grid if grid[a] == "."}

    def at_most_one(self, x: dict[Cell, int], groups: Iterable[list[Cell]]) -> None:
        self.rows += [Row([x[a] for a in g], high=1) for g in groups if len(g) > 1]


def dominate(grid: Grid, piece: str, independent: bool) -> Model:
    model = Model()
    x = model.layer(grid)
    for group in dominators(grid, piece).values():
        model.rows.append(Row([x[a] for a in sorted(group)], low=1))
    if independent:
        model.at_most_one(x, cliques(grid, piece))
    model.objective = list(x.values())
    return model


def peaceable(grid: Grid) -> Model:
    """Each line belongs to one army; a queen needs all four of its lines."""
    model = Model(maximise=True)
    white, black = model.layer(grid), model.layer(grid)
    for line in lines(grid, SLIDES["Q"]):
        is_white = model.variable()
        for a in line:
            model.rows.append(Row([white[a]], [is_white], high=0))
            model.rows.append(Row([black[a], is_white], high=1))
    model.objective = list(white.values())
    model.rows.append(Row(model.objective, list(black.values()), low=0, high=0))
    return model


def cover(grid: Grid, piece: str, k: int) -> Model:
    model = Model(maximise=True)
    x, covered = model.layer(grid), model.layer(grid)
    for cell, group in dominators(grid, piece).items():
        model.rows.append(Row([x[a] for a in sorted(group)], [covered[cell]], low=0))
    model.rows.append(Row(list(x.values()), low=k, high=k))
    model.objective = list(covered.values())
    return model


def pack(grid: Grid, piece: str) -> Model:
    model = Model(maximise=True)
    x = model.layer(grid)
    model.at_most_one(x, cliques(grid, piece))
    model.objective = list(x.values())
    return model


def hit(grid: Grid, piece: str) -> Model:
    model = Model()
    x = model.layer(grid)
    for target in (a for a in grid if grid[a] == "*"):
        model.rows.append(Row([x[a] for a in leapers_to(grid, piece, target)], low=1))
    model.objective = list(x.values())
    return model


def queens(grid: Grid) -> Model:
    model = Model()
    x = model.layer(grid)
    model.rows += [Row([x[a] for a in g], low=1, high=1) for g in lines(grid, STRAIGHT)]
    model.at_most_one(x, lines(grid, DIAGONAL))
    return model


def build(instance: str) -> Model:
    match instance.split(":"):
        case ["dom" | "idom" as kind, piece, n]:
            return dominate(square(int(n)), piece, kind == "idom")
        case ["peace", n]:
            return peaceable(square(int(n)))
        case ["cover", piece, n, k]:
            return cover(square(int(n)), piece, int(k))
        case ["pack", piece, path]:
            return pack(read_grid(path), piece)
        case ["hit", "K" | "N" | "P" as piece, path]:
            return hit(read_grid(path), piece)
        case ["queens", n]:
            return queens(square(int(n)))
    raise SystemExit(f"unknown instance: {instance}")
