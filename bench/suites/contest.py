"""The three contest shapes on a 100 MB board, and start-up."""

from __future__ import annotations

import subprocess

from harness import Bench, expect_same, heading, row, side_by_side


def run(bench: Bench) -> None:
    side = 1000 if bench.quick else 10_000
    board = bench.scratch / f"pawns-{side}.txt"
    with board.open("w") as file:
        subprocess.run([bench.baseline("pawn_board"), str(side)], stdout=file, check=True)
    lines, plain, *ours = side_by_side(
        ["wc", "-l", board],
        [bench.baseline("plain_pawns"), board],
        bench.enprise("cover --with pawn -q", board),
        bench.enprise("best --with knight -q", board),
        bench.enprise("place --with knight --count -q", board),
        budget=1 if bench.quick else 20,
    )
    expect_same(plain.output, ours[0].output)
    names = ["`cover --with pawn`", "`best --with knight`", "`place --with knight --count`"]
    heading(f"{side:,} x {side:,}, 30% enemies", "seconds", "times `wc -l`", "MB")
    for name, timing in zip(
        ["`wc -l`", "plain pawn solution", *names], [lines, plain, *ours], strict=True
    ):
        row(name, timing.seconds, timing.seconds / lines.seconds, timing.megabytes)

    hello, small = side_by_side(
        [bench.baseline("hello")], bench.enprise("place --size 8 --put Ra1,Nb2 --with N --count -q")
    )
    expect_same(small.output, 44)
    heading("start-up", "milliseconds", "ratio")
    for name, timing in ("one line through iostream", hello), ("an 8 x 8 question", small):
        row(name, timing.seconds * 1000, timing.seconds / hello.seconds)
