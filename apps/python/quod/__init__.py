"""An exact solver for combinatorial games and puzzles.

>>> import quod
>>> quod.game("kayles").period()
(71, 12)
"""

from quod import _core
from quod._answer import Answer, Picture
from quod._errors import ConjectureWarning, InputError, LimitReached, ProofRejected, QuodError, RulesWarning
from quod._graph import GraphAnswer, solve
from quod._puzzle import Puzzle, ask, game, games, load, parse
from quod._values import Family, GameValue, Opaque

__version__ = _core.version()
__all__ = [
    "Answer",
    "ConjectureWarning",
    "Family",
    "GameValue",
    "GraphAnswer",
    "InputError",
    "LimitReached",
    "Opaque",
    "Picture",
    "ProofRejected",
    "Puzzle",
    "QuodError",
    "RulesWarning",
    "ask",
    "game",
    "games",
    "load",
    "parse",
    "solve",
]
