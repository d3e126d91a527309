"""What is known of a move without a search: wins in this turn, and a game's endgame tables.

A *distance* is how many turns best play takes to end the game, counting this one and both seats'.
It is above 0 if the mover wins, below 0 if it loses, and 0 for a draw.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from bygones.core.contract import share
from bygones.core.play.game import Game
from bygones.core.play.timeline import stepper
from bygones.core.seats import OVER
from bygones.core.setup import Setup
from bygones.core.structs import Structs, duplicate


def distances(game: Game) -> dict[int, int]:
    """By code, for the legal tokens whose distance is known."""
    found = _distances(game.setup, game.timeline.state, game.timeline.legal(), tables=True)
    return {code: distance for code, distance in found if distance is not None}


def winning_now(game: Game) -> list[int]:
    """The codes that win before the turn passes or chance has a say, by what the mover knows."""
    if game.setup.has_secrets:
        return []
    found = _distances(game.setup, game.timeline.state, game.timeline.legal(), tables=False)
    return [code for code, distance in found if distance == 1]


def preference(distance: int) -> float:
    """A quick win is best, and a slow loss better than a quick one."""
    return 1 / distance if distance else 0.0


def _distances(
    setup: Setup, state: Structs, codes: Sequence[int], *, tables: bool
) -> Iterator[tuple[int, int | None]]:
    step, mover = stepper(setup.box), int(state["to_move"][0])
    listed = np.empty(2 * setup.box.kernel.MAX_LEGAL, np.int64)
    for code in codes:
        after, listed[0] = duplicate(state), code
        count = step(setup.rules, after, listed, 1, code)
        to_move = after["to_move"][0]
        if to_move == OVER:
            yield code, {1.0: 1, 0.5: 0, 0.0: -1}.get(share(setup.rules[0], after[0], mover))
        elif to_move == mover and setup.box.has("lookahead"):
            rest = _distances(setup, after, listed[:count].tolist(), tables=tables)
            yield code, _best([distance for _, distance in rest])
        elif tables and setup.box.has("endgame"):
            theirs = setup.box.endgame.probe(setup.snapshot(after))
            yield code, theirs and (-theirs - 1 if theirs > 0 else -theirs + 1)
        else:
            yield code, None


def _best(choices: list[int | None]) -> int | None:
    """A win stands whatever the other choices would bring."""
    known = [distance for distance in choices if distance is not None]
    best = max(known, key=preference, default=0)
    return best if best > 0 or len(known) == len(choices) else None
