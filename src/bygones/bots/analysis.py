"""The best that is known of a position: from a solved table, endgame tables or a search."""

import random
from collections.abc import Sequence

from bygones.bots import lookahead
from bygones.bots.budget import ENDLESS, Budget, checked_nodes, checked_seconds, checked_seed
from bygones.bots.levels import DEFAULT_SECONDS, skill_of
from bygones.bots.lines import Line, best_lines, played_out
from bygones.bots.perfect import solution_for
from bygones.bots.search import best_first, require_decision, search_for
from bygones.core.contract import share
from bygones.core.errors import OptionError, quoted
from bygones.core.options import whole_number
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE

MAX_LINES = 1000


def analyse(
    game: Game,
    lines: int = 3,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
) -> list[Line]:
    """The best moves of the seat to move, by what it knows, the best first.

    It thinks for at most `seconds` (1 by default). With a `seed`, and `nodes` in place of
    `seconds`, it repeats exactly. The game is left as it was.
    """
    if not isinstance(game, Game):
        raise OptionError(f"game must be a Game, as new_game makes, not {quoted(game)}")
    lines = whole_number("lines", lines, range(1, MAX_LINES + 1))
    seconds, nodes, seed = checked_seconds(seconds), checked_nodes(nodes), checked_seed(seed)
    require_decision(game)
    if seconds is None and nodes is None:
        seconds = DEFAULT_SECONDS
    budget = Budget(nodes or ENDLESS, seconds, skill_of(game.setup.box, "expert").depth)
    found = judge(game, budget, random.Random(seed).getrandbits(62), lines=lines)
    return [played_out(game, line) for line in found]


def judge(
    game: Game, budget: Budget, seed: int, *, lines: int = 1, among: Sequence[int] = ()
) -> list[Line]:
    """`best_lines`, or exact ones from a solved table."""
    if solution := solution_for(game.setup):
        chances, codes = best_first(solution.chances(game)), game.setup.box.codes
        wanted = [token for token in chances if not among or codes[token] in among]
        return [Line(token, chances[token], [token]) for token in wanted[:lines]]
    return best_lines(game, budget, seed, lines=lines, among=among)


def _has_alpha_beta(game: Game) -> bool:
    return game.setup.box.has("lookahead") and len(lookahead.seats_in(game)) == 2


def winning_chances(game: Game, budget: Budget, seed: int) -> list[float]:
    """Each seat's chance as the referee sees it, or its share of a finished game."""
    seats, mover = range(game.players), game.to_move
    if mover is None:
        _, rules, state = game.timeline.position()
        return [float(share(rules, state, seat)) for seat in seats]
    solution = solution_for(game.setup)
    if mover != CHANCE and (solution or _has_alpha_beta(game)):
        chance = judge(game, budget, seed)[0].chance
        pair = seats if solution else lookahead.seats_in(game)
        return [chance if seat == mover else (1 - chance) * (seat in pair) for seat in seats]
    if solution and any(one.to_move != CHANCE for one in game.timeline.movers()):
        chance = solution.look_up(game)
        return [chance, 1 - chance]
    return search_for(game.setup.box).estimate(game, budget, seed)
