"""Queen covers beside unidom, then peaceable queens and coverage.

`--peer unidom=PATH` names a build of billbird/unidom; without it, only enprise is timed.
"""

from __future__ import annotations

from harness import Bench, expect_same, heading, row, side_by_side

QUICK = ["cover --size 11 --with Q --count", "peace --size 8 --with Q", "best --size 10 --with 4Q"]
FULL = [
    "cover --size 12 --with Q --independent",
    "cover --size 15 --with Q",
    "cover --size 16 --with Q",
    "cover --size 18 --with Q --independent",
    "cover --size 25 --with Q",
    "cover --size 16 --with Q --total",
    "cover --size 17 --with Q --wrap torus",
    "cover --size 13 --with Q --count",
    "cover --size 14 --with Q --count --distinct",
    "cover --size 12 --with Q --total --count",
    "peace --size 8 --with Q",
    "peace --size 11 --with Q",
    "peace --size 13 --with Q",
    "best --size 11 --with 11Q --fewest",
    "best --size 10 --with 4Q",
    "best --size 12 --with 10N",
    "best --size 8 --with K,Q,2R,B:light,B:dark,2N --total",
]


def run(bench: Bench) -> None:
    budget = 0.2 if bench.quick else 2
    if unidom := bench.peers.get("unidom"):
        heading("queen cover, one thread", "queens", "unidom (s)", "enprise (s)", "times faster")
        for side in range(9, 12) if bench.quick else range(11, 15):
            theirs, ours = side_by_side(
                [unidom, "-I", "queen", "-n", side, "-S", "MDD", "-O", "output_best"],
                bench.enprise("cover --with Q --threads 1 -q --size", side),
                budget=budget,
            )
            expect_same(theirs.output.split()[0], ours.output)
            ratio = theirs.seconds / ours.seconds
            row(f"{side} x {side}", ours.output, theirs.seconds, ours.seconds, ratio)

    heading("question", "answer", "one thread (s)", "all cores (s)")
    for line in QUICK if bench.quick else FULL:
        one, every = side_by_side(
            bench.enprise(line, "-q", "--threads", 1), bench.enprise(line, "-q"), budget=budget
        )
        expect_same(one.output, every.output)
        row(f"`{line}`", one.output, one.seconds, every.seconds)
