"""An exact solver for chess-piece placement problems.

>>> import enprise
>>> enprise.cover(size=8, pieces="Q").value
5
"""

from ._keywords import Progress
from ._native import engine_names, piece_names
from ._native import version as __version__
from ._placement import PlacedPiece, Placement, Svg
from ._problem import Note, Problem, StoppedError, Verdict
from ._questions import best, cover, pack, peace, place
from ._result import Result

__all__ = [
    "Note",
    "PlacedPiece",
    "Placement",
    "Problem",
    "Progress",
    "Result",
    "StoppedError",
    "Svg",
    "Verdict",
    "__version__",
    "best",
    "cover",
    "engine_names",
    "pack",
    "peace",
    "piece_names",
    "place",
]
