"""A question about a board, and all that can be done with one."""

import os
import sys
import warnings
from collections.abc import Generator, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Unpack, cast

from . import _native
from ._keywords import (
    Grid,
    ListOptions,
    Pieces,
    Progress,
    Question,
    Setting,
    SolveOptions,
    Style,
    assign,
    refuse_unknown,
)
from ._placement import PlacedPiece, Placement, Svg, draw, in_notebook
from ._request import request_fields
from ._result import Result

_SECONDS_BETWEEN_POLLS = 0.05


class Note(UserWarning):
    """Something worth knowing about a problem, such as a board that marks no target."""


class StoppedError(RuntimeError):
    """A limit cut a list of placements short."""


class Verdict(NamedTuple):
    """The judgement of a placement. It is true if the placement is valid."""

    valid: bool
    value: int | None
    reason: str

    def __bool__(self) -> bool:
        return self.valid


class Problem:
    """A question, a board, the pieces and the rules. Bad input raises ValueError.

    The board is grid or FEN text, a Path or a list of rows; or give size= or fen= instead.
    """

    def __init__(
        self,
        question: Question,
        board: Grid | None = None,
        *,
        pieces: Pieces,
        **setting: Unpack[Setting],
    ) -> None:
        self.question = question
        self._fields = request_fields(board, pieces, setting)
        for note in self._read[1]:
            warnings.warn(note, Note, stacklevel=_depth_in_package())

    @cached_property
    def _read(self) -> tuple[_native.Problem, list[str]]:
        request = _native.Request(str(self.question))
        assign(request, self._fields)
        return _native.read_problem(request)

    @property
    def _core(self) -> _native.Problem:
        return self._read[0]

    @property
    def rows(self) -> int:
        return self._core.rows

    @property
    def columns(self) -> int:
        return self._core.columns

    @property
    def fingerprint(self) -> str:
        """A digest of all that decides the answers."""
        return _native.fingerprint(self._core)

    def solve(self, **options: Unpack[SolveOptions]) -> Result:
        """The value and one placement that reaches it, and any counts asked for."""
        refuse_unknown(options, SolveOptions.__optional_keys__)
        try:
            next(self._run(options, lists=False))
        except StopIteration as end:
            result: Result = end.value
        return result

    def placements(self, **options: Unpack[ListOptions]) -> Generator[Placement, None, None]:
        """Each placement that reaches the value, found only as fast as they are taken.

        Raises StoppedError if a limit comes before the last.
        """
        refuse_unknown(options, ListOptions.__optional_keys__)
        result = yield from self._run(cast(SolveOptions, options), lists=True)
        if result.status == "stopped":
            raise StoppedError(f"the list is not complete: {result.reason}")

    def merge(self, parts: Iterable[Result | str | os.PathLike[str]]) -> Result:
        """The answer, from the results of all its shards, their JSON text or their files."""
        stored = [_stored(part, f"parts[{index}]") for index, part in enumerate(parts)]
        fingerprint, core, result = _native.merge(stored)
        if fingerprint != self.fingerprint:
            raise ValueError("these are the parts of another problem")
        return Result(self, {"distinct": core.distinct, "any_size": core.any_size}, core, result)

    def placement(self, pieces: str | Iterable[str | PlacedPiece]) -> Placement:
        """Reads new pieces, valid or not: "Qa1,zebra@c3". A lower-case letter is a black piece."""
        text = pieces if isinstance(pieces, str) else ",".join(map(str, pieces))
        return Placement(self, _native.read_placement(text, self._core))

    def check(self, pieces: str | Iterable[str | PlacedPiece]) -> Verdict:
        """Judges a placement by the rules alone."""
        valid, value, reason = _native.check(self._core, self.placement(pieces)._core)
        return Verdict(valid, value if valid else None, reason)

    def svg(self, placements: Iterable[Placement] = (), **style: Unpack[Style]) -> Svg:
        """The board, or a contact sheet of these placements."""
        return draw(self, [placements] if isinstance(placements, Placement) else placements, style)

    def _run(self, options: SolveOptions, *, lists: bool) -> Generator[Placement, None, Result]:
        core = _native.Options()
        fields: dict[str, object] = {**options, "on_progress": None}
        if (checkpoint := options.get("checkpoint")) is not None:
            fields["checkpoint"] = os.fsencode(checkpoint)
        if isinstance(start := options.get("start_from"), Placement):
            fields["start_from"] = start._core
        elif start is not None:
            fields["start_from"] = _native.read_start(_stored(start, "start_from"), self._core)
        assign(core, fields)
        on_progress = options.get("on_progress")
        job = _native.Job(self._core, core, lists)
        reported = 0.0
        try:
            finished = False
            while not finished:
                finished, found, progress = job.poll(_SECONDS_BETWEEN_POLLS)
                yield from (Placement(self, placement) for placement in found)
                if on_progress and progress[0] > reported:
                    reported = progress[0]
                    on_progress(Progress(*progress))
        finally:
            job.cancel()
        return Result(self, options, core, job.take_result())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_read"}

    def __repr__(self) -> str:
        pieces = self._fields["pieces"]
        return f"<Problem: {self.question} {self.rows} x {self.columns} with {pieces}>"

    def _repr_svg_(self) -> str | None:
        return in_notebook(self, self.svg)


def _stored(result: Result | str | os.PathLike[str], name: str) -> _native.StoredResults:
    if isinstance(result, os.PathLike):
        return _native.StoredResults(os.fspath(result), Path(result).read_bytes())
    return _native.StoredResults(name, result.json if isinstance(result, Result) else result)


def _depth_in_package() -> int:
    """The stack level of the user's own call, as seen by this function's caller."""
    depth = 1
    while sys._getframe(depth).f_globals.get("__package__") == __package__:
        depth += 1
    return depth
