"""A guided first game, as a game's `guide` part writes it down."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bygones.core.options import Value


class Cue(NamedTuple):
    say: str
    tokens: str
    """The learner's own, and whatever the spins, the draws and the other seats do."""
    rule: int


class Script(NamedTuple):
    players: int
    steps: Sequence[Cue]
    farewell: str
    rules: Mapping[str, Value] = {}
    after: str = ""
    """Tokens that are played before the first step, such as a deal."""
