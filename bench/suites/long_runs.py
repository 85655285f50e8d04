"""What a checkpoint costs, and what a residue saves."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor

from harness import Bench, Command, Timing, expect_same, heading, row, run_once, side_by_side


def on_one_core(*commands: Command) -> list[Timing]:
    """All at once, since a shared machine drifts by more than they differ."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with ThreadPoolExecutor(len(commands)) as pool:
            return list(pool.map(run_once, commands))
    finally:
        os.sched_setaffinity(0, cores)


def run(bench: Bench) -> None:
    queens, peace, kings, knights, torus, army, horses = (
        (14, 9, 16, 10, 7, 7, 6) if bench.quick else (20, 14, 31, 17, 12, 10, 9)
    )
    sweep = f"pack --size {kings} --with K --count --any-size"
    heading("problem, one thread", "CPU seconds", "with --checkpoint", "ratio")
    for number, line in enumerate(
        (
            f"place --size {queens} --with nQ --count",
            f"peace --size {peace} --with Q",
            sweep,
            f"cover --size {knights} --with N",
            f"cover --size {torus} --with N --wrap torus --engine branch",
            f"best --size {army} --with Q,2R,2B,2N,K",
            f"cover --size {horses} --with horse",
        )
    ):
        plain = bench.enprise(line, "-q", "--threads", "1")
        without, kept = on_one_core(plain, [*plain, "--checkpoint", bench.scratch / f"run{number}"])
        expect_same(without.output, kept.output)
        ratio = kept.cpu_seconds / without.cpu_seconds
        row(f"`{line}`", without.cpu_seconds, kept.cpu_seconds, ratio)

    heading("problem, one thread", "seconds", "MB", "one residue's seconds", "MB")
    plain = bench.enprise(sweep, "--threads", "1")
    whole, residue = side_by_side([*plain, "-q"], [*plain, "--shard", "1/16"])
    row(f"`{sweep}`", whole.seconds, whole.megabytes, residue.seconds, residue.megabytes)
