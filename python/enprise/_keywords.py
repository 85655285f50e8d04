"""The keyword arguments of the package. Each is the command's option of the same name."""

import difflib
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

if TYPE_CHECKING:
    from ._placement import Placement
    from ._result import Result

Question = Literal["cover", "best", "place", "pack", "peace"]
Grid = str | bytes | os.PathLike[str] | Iterable[Iterable[object]]
Pieces = str | Iterable[str] | Mapping[str, int]


class Progress(NamedTuple):
    """How a solve stands: the best value found, the proven limit, the share of a count done."""

    seconds: float
    value: int | None
    bound: int | None
    fraction: float | None


class Setting(TypedDict, total=False):
    """The board and the rules."""

    size: int | tuple[int, int] | str
    fen: str
    put: str | Iterable[str]
    legend: str | Mapping[str, str]
    define: str | Iterable[str] | Mapping[str, str]
    targets: Literal["marked", "all"]
    wrap: Literal["none", "cylinder", "torus"]
    weights: Grid
    xray: bool
    total: bool
    independent: bool
    fewest: bool


class ListOptions(TypedDict, total=False):
    """Which placements are meant, and what finding them may take."""

    distinct: bool
    any_size: bool
    time_limit: float | None
    memory_limit: int
    threads: int
    engine: str
    on_progress: Callable[[Progress], object]


class SolveOptions(ListOptions, total=False):
    """Those, and what to count. Most are set on _native.Options by name."""

    count: bool
    count_only: bool
    by_size: bool
    mod: int
    checkpoint: str | os.PathLike[str]
    shard: tuple[int, int]
    start_from: "Placement | Result | str | os.PathLike[str] | None"


class Keywords(Setting, SolveOptions, total=False):
    """All that the five questions take."""


class Style(TypedDict, total=False):
    """What a picture shows."""

    attack_lines: bool
    heat_map: bool
    coordinates: bool


def refuse_unknown(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            near = difflib.get_close_matches(name, known, n=1)
            hint = f"; did you mean {near[0]!r}?" if near else ""
            raise TypeError(f"unexpected keyword argument {name!r}{hint}")


def assign(target: object, fields: Mapping[str, object]) -> None:
    """Sets the fields of a native object. None leaves the default."""
    for name, value in fields.items():
        if value is None:
            continue
        try:
            setattr(target, name, value)
        except TypeError:
            raise ValueError(f"{name} cannot be {value!r:.80}") from None
