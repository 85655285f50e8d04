"""How the two large packs grow with the board, and queens among walls against the clock.

`--peer boards=FOLDER` adds that folder's queens-30-walls.txt.
"""

from __future__ import annotations

import json

from harness import Bench, heading, row, run_once, side_by_side

PACKS = {"knights, 20% holes": ("N", "x"), "rooks, 20% walls": ("R", "#")}


def large_packs(bench: Bench) -> None:
    heading("pack", "side", "value", "seconds", "MB", "microseconds a square")
    for name, (piece, mark) in PACKS.items():
        for side in (200, 400) if bench.quick else (200, 400, 700, 1000, 1400, 2000):
            board = bench.random_board(side, mark, 0.2)
            command = bench.enprise(f"pack --with {piece} -q", board)
            (timing,) = side_by_side(command, budget=0 if bench.quick else 2)
            if timing.status != 0:
                raise SystemExit(f"no proof for {name} on a side of {side}")
            each = timing.seconds * 1e6 / side**2
            row(name, f"{side:,}", timing.output, timing.seconds, timing.megabytes, each)


def queens_among_walls(bench: Bench) -> None:
    boards = {}
    if "boards" in bench.peers:
        boards["queens-30-walls"] = bench.peers["boards"] / "queens-30-walls.txt"
    for seed in (1,) if bench.quick else (1, 2):
        boards[f"seed {seed}"] = bench.random_board(30, "#", 0.15, seed)
    heading("queens on 30 x 30, 15% walls", "time limit", "best found", "bound", "seconds")
    for name, board in boards.items():
        for limit in (0.2,) if bench.quick else (0.2, 2, 300):
            command = bench.enprise(f"pack --with Q --format json --time-limit {limit}", board)
            timing = run_once(command)
            result = json.loads(timing.output)
            row(name, str(limit), result["value"], result["bound"], timing.seconds)


def run(bench: Bench) -> None:
    large_packs(bench)
    queens_among_walls(bench)
