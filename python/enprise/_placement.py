"""New pieces on a board, and pictures of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Unpack, overload

from . import _native
from ._keywords import Style, refuse_unknown

if TYPE_CHECKING:
    from ._problem import Problem

_MOST_SQUARES_IN_NOTEBOOK = 10_000


class PlacedPiece(NamedTuple):
    """`piece` is the letter of an orthodox piece, else its name. Row 0 is the top."""

    piece: str
    colour: str
    square: str
    row: int
    column: int

    def __str__(self) -> str:
        if self.piece in set("KQRBNP"):
            return (self.piece if self.colour == "white" else self.piece.lower()) + self.square
        # A bare letter could be taken for a grid character.
        is_plain = self.colour == "white" and len(self.piece) > 1
        return f"{'' if is_plain else self.colour + '-'}{self.piece}@{self.square}"


class Svg(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Placement(Sequence[PlacedPiece]):
    """The new pieces of an answer. As a string it is what --placement and Problem.check read."""

    def __init__(self, problem: "Problem", core: _native.Placement) -> None:
        self.problem = problem
        self._core = core

    @cached_property
    def _pieces(self) -> tuple[PlacedPiece, ...]:
        return tuple(map(PlacedPiece._make, self._core.pieces()))

    def grid(self) -> str:
        """The whole board with these pieces, as a grid file holds it."""
        return _native.diagram(self.problem._core, self._core, False)

    def fen(self) -> str:
        """The same as a FEN, which holds only pieces and walls."""
        return _native.diagram(self.problem._core, self._core, True).strip()

    def svg(self, **style: Unpack[Style]) -> Svg:
        return draw(self.problem, [self], style)

    @overload
    def __getitem__(self, index: int) -> PlacedPiece: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[PlacedPiece]: ...
    def __getitem__(self, index: int | slice) -> PlacedPiece | Sequence[PlacedPiece]:
        return self._pieces[index]

    def __iter__(self) -> Iterator[PlacedPiece]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Placement) and sorted(self) == sorted(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[Callable[[str], "Placement"], tuple[str]]:
        return self.problem.placement, (str(self),)

    def __str__(self) -> str:
        return ",".join(map(str, self))

    def __repr__(self) -> str:
        text = str(self)
        return f"<Placement: {text:.200}{'...' if len(text) > 200 else ''}>"

    def _repr_svg_(self) -> str | None:
        return in_notebook(self.problem, self.svg)


def draw(problem: "Problem", placements: Iterable[Placement], style: Style, title: str = "") -> Svg:
    refuse_unknown(style, Style.__optional_keys__)
    picture = _native.Picture(
        problem._core,
        style.get("attack_lines", False),
        style.get("heat_map", False),
        style.get("coordinates", True),
    )
    for placement in placements:
        picture.add(placement._core)
    return Svg(picture.svg(title))


def in_notebook(problem: "Problem", svg: Callable[[], Svg]) -> str | None:
    """What _repr_svg_ returns: nothing for a board that would swamp the page."""
    return str(svg()) if problem.rows * problem.columns <= _MOST_SQUARES_IN_NOTEBOOK else None
