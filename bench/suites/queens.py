"""Counting and placing queens. `--peer kluev18=PATH` is N-Queens-Count-Sol built for that size."""

from __future__ import annotations

import statistics

from harness import Bench, Command, expect_same, heading, row, run_once, side_by_side

SHARDS = 16


def count(bench: Bench, side: int, threads: int, *more: str) -> Command:
    return bench.enprise(f"place --size {side} --with nQ --count --threads {threads}", *more)


def beside_peers(bench: Bench) -> None:
    plain = bench.baseline("plain_queens")
    heading("queens", "threads", "enprise, s", "bitmask, s", "ratio", "Kluev, s", "ratio")
    speed_ups = []
    for side in (12, 13) if bench.quick else (16, 17, 18):
        peer = bench.peers.get(f"kluev{side}")
        seconds = []
        for threads in 1, 2:
            commands = [count(bench, side, threads, "-q"), *([[peer, threads]] if peer else [])]
            ours, *theirs = side_by_side(*commands, budget=0.2 if bench.quick else 10)
            bitmask = run_once([plain, side, threads])
            expect_same(ours.output, bitmask.output, *(run.output.split()[1] for run in theirs))
            against = [theirs[0].seconds, theirs[0].seconds / ours.seconds] if peer else ["-", "-"]
            ratio = bitmask.seconds / ours.seconds
            row(side, threads, ours.seconds, bitmask.seconds, ratio, *against)
            seconds.append(ours.seconds)
        speed_ups.append((side, seconds[0] / seconds[1]))
    heading("queens", "two threads against one")
    for side, speed_up in speed_ups:
        row(side, speed_up)


def in_shards(bench: Bench) -> None:
    side = 14 if bench.quick else 18
    shards = [
        count(bench, side, 1, "--shard", f"{i}/{SHARDS}", "--format", "json")
        for i in range(1, SHARDS + 1)
    ]
    whole, *parts = side_by_side(
        count(bench, side, 1, "-q"), *shards, budget=0.2 if bench.quick else 20
    )
    stored = bench.scratch / "queen-shards.json"
    stored.write_text("".join(part.output + "\n" for part in parts))
    expect_same(whole.output, run_once(bench.enprise("merge -q", stored)).output)
    seconds = [part.cpu_seconds for part in parts]
    heading(f"{side} queens, CPU s", f"in {SHARDS} shards", "ratio", "slowest shard against mean")
    row(
        whole.cpu_seconds,
        sum(seconds),
        sum(seconds) / whole.cpu_seconds,
        max(seconds) / statistics.fmean(seconds),
    )


def other_problems(bench: Bench) -> None:
    side, large = (12, 500) if bench.quick else (17, 5000)
    lines = [
        f"place --size {side + 1} --with {side + 1}amazon --count",
        f"place --size {side + 3} --with 5Q --count",
        f"place --size {side - 2} --with {side - 3}Q --count",
        f"pack --size {side - 4} --with Q --count --any-size",
        f"pack --size {side} --with Q --count --wrap torus",
        *(f"place --size {size} --with nQ" for size in (200, 1000, large)),
    ]
    commands = {f"`{line}`": bench.enprise(line, "-q") for line in lines}
    holes = bench.random_board(side, "x", 0.1)
    commands[f"count {side} queens among 10% holes"] = bench.enprise(
        "place --with nQ --count -q", holes
    )
    heading("problem", "answer", "seconds", "MB")
    for name, command in commands.items():
        (timing,) = side_by_side(command, budget=0.1 if bench.quick else 2)
        row(name, timing.output, timing.seconds, timing.megabytes)


def run(bench: Bench) -> None:
    beside_peers(bench)
    in_shards(bench)
    other_problems(bench)
