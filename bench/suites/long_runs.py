"""What a checkpoint costs."""

from __future__ import annotations

import statistics

from harness import Bench, expect_same, heading, row, run_once


def run(bench: Bench) -> None:
    checkpoint = bench.scratch / "checkpoint.json"
    queens, peace, kings, knights = (14, 9, 16, 7) if bench.quick else (20, 15, 32, 12)
    heading("problem", "seconds", "with --checkpoint", "ratio")
    for line in (
        f"place --size {queens} --with nQ --count",
        f"peace --size {peace} --with Q",
        f"pack --size {kings} --with K --count --any-size",
        f"cover --size {knights} --with N --wrap torus --engine branch --threads 1",
    ):
        plain, saved = [], []
        for _ in range(3):
            checkpoint.unlink(missing_ok=True)
            plain.append(run_once(bench.enprise(line, "-q")))
            saved.append(run_once(bench.enprise(line, "-q", "--checkpoint", checkpoint)))
        expect_same(*(timing.output for timing in plain + saved))
        seconds = [statistics.median(timing.seconds for timing in runs) for runs in (plain, saved)]
        row(f"`{line}`", *seconds, seconds[1] / seconds[0])
