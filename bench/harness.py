"""What every suite needs: timing whole processes side by side, and printing tables."""

from __future__ import annotations

import math
import os
import random
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Command = Sequence[str | int | Path]


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float  # peak; never reads below this script's own, about 15
    output: str
    status: int  # negative if it was killed at the limit


def run_once(command: Command, limit: float = 600) -> Timing:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as output, open(os.devnull, "rb") as source:
        streams = [(source.fileno(), 0), (output.fileno(), 1)]
        actions = [(os.POSIX_SPAWN_DUP2, old, new) for old, new in streams]
        child: list[int] = []
        watchdog = threading.Timer(limit, lambda: os.kill(child[0], signal.SIGKILL))
        watchdog.daemon = True
        watchdog.start()
        start = time.perf_counter()
        child.append(os.posix_spawnp(words[0], words, os.environ, file_actions=actions))
        _, status, usage = os.wait4(child[0], 0)
        seconds = time.perf_counter() - start
        watchdog.cancel()
        output.seek(0)
        text = output.read().decode(errors="replace").strip()
    cpu = usage.ru_utime + usage.ru_stime
    return Timing(seconds, cpu, usage.ru_maxrss / 1024, text, os.waitstatus_to_exitcode(status))


def side_by_side(*commands: Command, budget: float = 2, limit: float = 600) -> list[Timing]:
    """Runs the commands in turn, round after round for `budget` seconds; gives median times."""
    rounds: list[list[Timing]] = []
    start = time.perf_counter()
    while not rounds or (time.perf_counter() - start < budget and len(rounds) < 500):
        rounds.append([run_once(command, limit) for command in commands])
    return [
        replace(
            runs[-1],
            seconds=statistics.median(run.seconds for run in runs),
            cpu_seconds=statistics.median(run.cpu_seconds for run in runs),
        )
        for runs in zip(*rounds, strict=True)
    ]


@dataclass(frozen=True)
class Bench:
    """Handed to each suite's `run`."""

    program: Path
    scratch: Path  # kept between runs
    quick: bool  # small sizes, to see that the suite works
    peers: Mapping[str, Path]  # from --peer NAME=PATH

    def enprise(self, line: str, *more: str | int | Path) -> Command:
        return [self.program, *line.split(), *more]

    def baseline(self, name: str) -> Path:
        """Compiles bench/baselines/NAME.cpp as well as this machine allows."""
        source = ROOT / "bench" / "baselines" / f"{name}.cpp"
        binary = self.scratch / name
        if not binary.exists() or binary.stat().st_mtime < source.stat().st_mtime:
            options = ["-std=c++20", "-O3", "-march=native", "-pthread"]
            subprocess.run(["g++", *options, str(source), "-o", str(binary)], check=True)
        return binary

    def random_board(self, side: int, mark: str, share: float, seed: int = 1) -> Path:
        """A square grid file with `mark` on about this share of its squares."""
        path = self.scratch / f"board-{side}-{ord(mark)}-{share}-{seed}.txt"
        draw = random.Random(seed).random
        with path.open("w") as board:
            for _ in range(side):
                board.write("".join(mark if draw() < share else "." for _ in range(side)) + "\n")
        return path


def expect_same(*answers: object) -> None:
    """A time for a wrong answer means nothing."""
    if len({str(answer) for answer in answers}) != 1:
        raise SystemExit(f"the answers differ: {answers}")


def geometric_mean(ratios: Iterable[float]) -> float:
    return math.exp(statistics.fmean(math.log(ratio) for ratio in ratios))


def figure(number: float) -> str:
    """Three significant digits, without an exponent."""
    if number <= 0 or number >= 100:
        return f"{number:,.0f}"
    return f"{number:.{2 - math.floor(math.log10(number))}f}"


def heading(*columns: str) -> None:
    """Starts a Markdown table."""
    print()
    row(*columns)
    print("|---" * len(columns) + "|", flush=True)


def row(*cells: object) -> None:
    shown = (figure(cell) if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(shown) + " |", flush=True)
