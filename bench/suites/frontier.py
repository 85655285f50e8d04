"""Short-range pieces on one thread and on all: counts, long boards, wrapped boards and covers."""

from __future__ import annotations

from harness import Bench, expect_same, heading, row, side_by_side

QUICK = [
    "place --size 6x100 --with 20N --count",
    "pack --size 10x1000 --with K --count --any-size",
    "cover --size 12 --with N",
]
COUNTS = [
    *QUICK[:2],
    "place --size 14 --with 14K --count",
    "place --size 11 --with 11N --count",
    "place --size 16 --with 16empress --count",
    "pack --size 16 --with K --count",
    "pack --size 16 --with K --count --any-size",
    "pack --size 12 --with N --count --any-size",
    "pack --size 16 --with N --count --any-size",
    "pack --size 10 --with N --count --any-size --wrap torus",
    "pack --size 11 --with N --count --any-size --wrap torus",
    "cover --size 12 --with K --count --any-size",
    "cover --size 12 --with wazir --count --any-size",
    "cover --size 14 --with K --count",
    "cover --size 12 --with N --count",
    "cover --size 14 --with N --count",
]
OPTIMA = [
    *(f"cover --size {side} --with N" for side in range(12, 17)),
    "cover --size 14 --with N --total",
    "cover --size 16 --with wazir",
    "cover --size 16 --with wazir --engine frontier",
    "cover --size 13 --with wazir --wrap torus",
]


def shortened(number: str) -> str:
    return number if len(number) <= 24 else f"{number[:10]}... ({len(number):,} digits)"


def run(bench: Bench) -> None:
    heading("problem", "answer", "seconds, one thread", "all threads", "MB")
    for line in QUICK if bench.quick else [*COUNTS, *OPTIMA]:
        one, every = side_by_side(
            bench.enprise(f"{line} -q --threads 1"),
            bench.enprise(f"{line} -q"),
            budget=0.1 if bench.quick else 1,
        )
        expect_same(one.status, every.status, 0)
        expect_same(one.output, every.output)
        row(f"`{line}`", shortened(one.output), one.seconds, every.seconds, every.megabytes)
