"""Solves one problem on a Dask cluster, as shards. Needs the `cluster` extra."""

import importlib
import json
import time
from collections import Counter, deque
from typing import Any, Unpack

from . import _native
from ._keywords import Progress, SolveOptions, refuse_unknown
from ._placement import Placement
from ._problem import Problem, StoppedError
from ._result import Result

__all__ = ["solve"]

_SHARDS_PER_THREAD = 4
_MOST_SHARDS = 10_000


def solve(
    problem: Problem,
    client: Any,
    *,
    shards: int | None = None,
    retries: int = 3,
    **options: Unpack[SolveOptions],
) -> Result:
    """Runs the shards on a distributed.Client, and merges them.

    The options are those of Problem.solve. Limits apply to each shard, and one that they stop
    raises StoppedError. Each shard starts from the best placement that is known when it is sent.
    """
    refuse_unknown(options, SolveOptions.__optional_keys__ - {"shard", "checkpoint"})
    distributed = importlib.import_module("distributed")
    if shards is None:
        shards = min(_SHARDS_PER_THREAD * _threads_of(client), _MOST_SHARDS)
    if not 1 <= shards <= _MOST_SHARDS:
        raise ValueError(f"shards is from 1 to {_MOST_SHARDS}")
    on_progress = options.pop("on_progress", None)
    options.setdefault("threads", 1)
    best = _Best(problem)
    if (start := options.pop("start_from", None)) is not None:
        # Read and checked here, where its file is.
        best.offer(problem.solve(start_from=start, time_limit=0).placement)

    began = time.monotonic()
    waiting = deque(range(1, shards + 1))
    failures: Counter[int] = Counter()
    running: dict[Any, int] = {}
    parts: list[str] = []
    try:
        while waiting or running:
            # Shards are held back until a thread is free, so that they start from later finds.
            for _ in range(min(len(waiting), _threads_of(client) - len(running))):
                asked: SolveOptions = {**options, "shard": (waiting[0], shards)}
                future = client.submit(_run_shard, problem, asked, best.text, pure=False)
                running[future] = waiting.popleft()
            for future in distributed.wait(list(running), return_when="FIRST_COMPLETED").done:
                index = running.pop(future)
                try:
                    part = future.result()
                except (ValueError, StoppedError):
                    raise  # It would only happen again.
                except Exception:
                    failures[index] += 1
                    if failures[index] > retries:
                        raise
                    waiting.appendleft(index)
                    continue
                parts.append(part)
                best.offer_part(part)
                if on_progress:
                    seconds = time.monotonic() - began
                    on_progress(Progress(seconds, best.value, None, len(parts) / shards))
    finally:
        client.cancel(list(running))
    return problem.merge(parts)


class _Best:
    """The best placement that any shard has found."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._sign = -1 if problem.question == "cover" or problem._fields.get("fewest") else 1
        self.value: int | None = None
        self.text: str | None = None

    def offer(self, placement: Placement | None) -> None:
        value = None if placement is None else self._problem.check(placement).value
        if value is not None and (self.value is None or self._sign * (value - self.value) > 0):
            self.value, self.text = value, str(placement)

    def offer_part(self, part: str) -> None:
        if json.loads(part)["part"]["best"] is not None:
            core = _native.read_start(_native.StoredResults("a part", part), self._problem._core)
            self.offer(Placement(self._problem, core))


def _threads_of(client: Any) -> int:
    return max(1, int(sum(client.nthreads().values())))


def _run_shard(problem: Problem, options: SolveOptions, start: str | None) -> str:
    options = {**options, "start_from": None if start is None else problem.placement(start)}
    result = problem.solve(**options)
    if result.status == "stopped":
        index, shards = options["shard"]
        raise StoppedError(f"shard {index}/{shards} stopped: {result.reason}")
    return result.json
