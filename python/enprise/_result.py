"""The answer to a problem."""

import html
from collections.abc import Generator
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Unpack, cast

from . import _native
from ._keywords import ListOptions, SolveOptions, Style
from ._placement import Placement, Svg, draw, in_notebook

if TYPE_CHECKING:
    from ._problem import Problem

Status = Literal["solved", "impossible", "stopped", "partial"]
_STATUSES: tuple[Status, ...] = ("solved", "impossible", "stopped", "partial")


def _integer(count: _native.Count) -> int:
    # int() refuses text of more than 4300 digits.
    return int(Decimal(count.decimal))


class Result:
    """`solved` and `impossible` are proven. What is unknown, or was not asked for, is None.

    When `stopped`, `value` is the best found and `bound` the proven limit. A finished shard is
    `partial`: it is no answer, but a part for Problem.merge.
    """

    def __init__(
        self,
        problem: "Problem",
        options: SolveOptions,
        core_options: _native.Options,
        core: _native.Result,
    ) -> None:
        self.problem = problem
        self.status: Status = _STATUSES[core.status]
        self.value = core.value
        self.bound = core.bound
        self.placement = None if core.placement is None else Placement(problem, core.placement)
        self.count = None if core.count is None else _integer(core.count)
        self.by_size = None if core.by_size is None else list(map(_integer, core.by_size))
        self.reason = core.reason
        self.engine = core.engine
        self.seconds = core.seconds
        self._core = (problem._core, core_options, core)
        self.summary = _native.summary(*self._core)
        inherited = ListOptions.__optional_keys__ - {"on_progress"}
        self._list_options = {name: value for name, value in options.items() if name in inherited}
        if options.get("by_size"):
            self._list_options["any_size"] = True

    @cached_property
    def json(self) -> str:
        """The line that --format json prints."""
        return _native.json(*self._core)

    @cached_property
    def _text(self) -> str:
        return _native.text(*self._core).rstrip("\n")

    @property
    def _headline(self) -> str:
        if self.count is None:
            return self.summary
        return f"{self.summary} Count: {Decimal(self.count)}."

    def placements(self, **options: Unpack[ListOptions]) -> Generator[Placement, None, None]:
        """Problem.placements, with this solve's options unless others are given."""
        return self.problem.placements(**cast(ListOptions, {**self._list_options, **options}))

    def svg(self, **style: Unpack[Style]) -> Svg:
        placements = [] if self.placement is None else [self.placement]
        return draw(self.problem, placements, style, self.summary)

    def __getstate__(self) -> dict[str, Any]:
        # The native result cannot travel, so all that is made from it is made now.
        return {**vars(self), "json": self.json, "_text": self._text, "_core": None}

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Result: {self._headline}>"

    def _repr_html_(self) -> str:
        picture = in_notebook(self.problem, self.svg) or ""
        return f"<div><p>{html.escape(self._headline)}</p>{picture}</div>"

    def _repr_svg_(self) -> str | None:
        return in_notebook(self.problem, self.svg)
