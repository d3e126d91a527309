"""How hard a bot tries. Each game's search part gives one of these for each level."""

from typing import NamedTuple


class Skill(NamedTuple):
    nodes: int
    """The level's budget wherever play must repeat exactly, as in simulations."""
    capped: bool = True
    """Whether the level stops at `nodes` even with time to spare."""
    depth: int = 0
    """How far it looks, in its search's own steps; 0 for no limit."""
    temperature: float = 0.0
    """A move this much worse in log-odds is 1/e as likely to be played; 0 plays the best."""
    epsilon: float = 0.0
    """How often it plays at random, unless it can win in this turn."""
    cooling: float = 1.0
    """What `temperature` is divided by with over two players, where a move shifts the odds less."""
