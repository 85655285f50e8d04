"""How far each classic sequence goes in a minute, counting every term from n = 1."""

from __future__ import annotations

from harness import Bench, heading, row, run_once

# Sequences that formulas settle at any size stop here.
LARGEST_SIDE = 100

# What is asked of an n x n board; its OEIS entry; an n for which the term is published.
SEQUENCES = [
    ("place --with nQ --count", "A000170", 27),
    ("place --with nN --count", "A201540", 15),
    ("place --with nB --count", "A002465", 15),
    ("pack --with king --count --any-size", "A063443", 16),
    ("pack --with knight --count --any-size", "A141243", 15),
    ("cover --with queen", "A075458", 46),
    ("cover --with queen --count", "A002564", 19),
    ("cover --with knight", "A006075", 21),
    ("peace --with queen", "A250000", 15),
]


def run(bench: Bench) -> None:
    seconds = 0.1 if bench.quick else 60
    heading("sequence", "OEIS", f"n in {seconds} s", "published to at least", "MB")
    for line, entry, published in SEQUENCES:
        sizes = f"--size 1..{LARGEST_SIDE} --format bfile --time-limit {seconds}"
        timing = run_once(bench.enprise(f"{line} {sizes}"))
        if timing.status not in (0, 3):
            raise SystemExit(f"{line} ended with status {timing.status}")
        terms = len(timing.output.splitlines())
        reached = f"{terms}+" if terms == LARGEST_SIDE else terms
        row(f"`{line}`", entry, reached, published, timing.megabytes)
