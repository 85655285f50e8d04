"""What a checkpoint costs."""

from __future__ import annotations

import statistics
from concurrent.futures import ThreadPoolExecutor

from harness import Bench, expect_same, heading, row, run_once

ROUNDS = 3


def run(bench: Bench) -> None:
    checkpoint = bench.scratch / "checkpoint.json"
    queens, peace, kings, knights = (14, 9, 16, 7) if bench.quick else (20, 14, 31, 12)
    heading("problem, one thread", "seconds", "with --checkpoint", "ratio")
    for line in (
        f"place --size {queens} --with nQ --count",
        f"peace --size {peace} --with Q",
        f"pack --size {kings} --with K --count --any-size",
        f"cover --size {knights} --with N --wrap torus --engine branch",
    ):
        plain = bench.enprise(line, "-q", "--threads", "1")
        rounds = []
        for _ in range(ROUNDS):
            for stale in bench.scratch.glob("checkpoint.json*"):
                stale.unlink()
            # At the same time, since a shared machine drifts by more than the cost.
            with ThreadPoolExecutor(2) as pool:
                pair = list(pool.map(run_once, [plain, [*plain, "--checkpoint", checkpoint]]))
            expect_same(*(timing.output for timing in pair))
            rounds.append([timing.seconds for timing in pair])
        seconds = [statistics.fmean(column) for column in zip(*rounds, strict=True)]
        row(f"`{line}`", *seconds, seconds[1] / seconds[0])
