"""Dealing the tiles that a record leaves out, so that every row in it is in hand and no miss is."""

from collections.abc import Mapping, Sequence
from random import Random

from bygones.core.play.spelling import code_of
from bygones.core.play.timeline import Timeline
from bygones.games.pa_ka.dealing.constraints import UNSEEN, read_constraints
from bygones.games.pa_ka.dealing.search import Search
from bygones.games.pa_ka.notation import DIGITS, DRAW, TOKENS
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.secrets import deal_again as deal_again

_LEAST_WORK, _MOST_WORK = 30_000, 1_000_000
"""The most takes under a second, and the usual whole game needs a fiftieth of it."""
_WORK_A_SQUARED_TOKEN = 20
"""The search grows harder as the pool runs out, and a short record must be cheap to refuse."""
_WORK_A_RESTART = 100_000
"""A search that has taken so long is less likely to end soon than a new one."""
_WORK_A_REPLAYED_TOKEN = 20


def deal(setup: Setup, tokens: Sequence[str], rng: Random) -> list[str]:
    """If no deal is found, the one that lasts longest."""
    codes = [UNSEEN if token == "+?" else _code(setup, token) for token in tokens]
    constraints, playable = read_constraints(setup, codes)
    left = min(_LEAST_WORK + _WORK_A_SQUARED_TOKEN * playable**2, _MOST_WORK)
    best: list[int] | None = None
    while best is None or (len(best) < playable and left > 0):
        search = Search(constraints, rng)
        search.run(min(left, _WORK_A_RESTART))
        dealt = _played(setup, codes[:playable], search.best)
        best = max(best or [], dealt, key=len)
        left -= search.work + _WORK_A_REPLAYED_TOKEN * playable
    best += [DRAW] * (len(codes) - len(best))
    return [TOKENS[best[n]] if codes[n] == UNSEEN else token for n, token in enumerate(tokens)]


def _played(setup: Setup, codes: Sequence[int], digits: Mapping[int, int]) -> list[int]:
    """As far as the rules allow: with penalty=tile, a deal can reach the target too soon."""
    line = Timeline(setup)
    for number, code in enumerate(codes):
        options = [code]
        if code == UNSEEN:
            options = [DRAW + digits.get(number, 0), *range(DRAW, DRAW + DIGITS)]
        if not any(map(line.advance, options)):
            break
    return line.codes


def _code(setup: Setup, token: str) -> int:
    code = code_of(setup.box, token)
    return len(TOKENS) if code is None else code  # never legal
