"""A quick trial of a board: how long a game is, and whether the seats fare alike."""

import time
from dataclasses import dataclass
from itertools import dropwhile, groupby
from statistics import NormalDist
from threading import Event

from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, COLOUR_NAMES
from bygones.core.sentences import paragraph, say
from bygones.core.setup import Setup
from bygones.lab.entrants import Level
from bygones.lab.estimates import ALPHA, TOO_WIDE, proportion
from bygones.lab.loops import CUT_OFF, Result
from bygones.lab.match import Match, require_play

LEVEL = "casual"
SEED = 1
GAMES = 1000
SECONDS = 5.0
MAX_TOKENS = 5000
_SAMPLE = 5


@dataclass(frozen=True)
class Side:
    name: str
    colour: str
    share: float
    """The part of all the wins that it took; `low` and `high` are its 95% interval."""
    low: float
    high: float


@dataclass(frozen=True)
class Trial:
    """In sentences, but for `sides`."""

    length: str
    fairness: str
    method: str
    sides: list[Side]


@dataclass
class Tally:
    wins: list[int]
    """For each seat, the games that it won, alone or not."""
    games: int = 0
    draws: int = 0
    cut_off: int = 0
    tokens: int = 0

    def add(self, result: Result) -> None:
        self.games += 1
        self.draws += int(result.drawn)
        self.cut_off += int(result.ending == CUT_OFF)
        self.tokens += int(result.tokens)
        for seat in range(len(self.wins)):
            self.wins[seat] += 0 if result.drawn else int(result.winners) >> seat & 1


def trial(setup: Setup, games: int = GAMES, seconds: float = SECONDS) -> Trial:
    """Play `games` in this thread, or as many as fit in `seconds` once the bots are compiled."""
    seats = (Level(LEVEL, LEVEL, None),) * setup.players
    match = Match(require_play(setup), seats, SEED, limit=MAX_TOKENS)
    # Playing the sample first also keeps compiling out of the time allowed.
    sample = [match.game(number) for number in range(_SAMPLE)]
    deadline, tally, never = time.monotonic() + seconds, Tally([0] * setup.players), Event()
    for number in range(games):
        tally.add(match.play([number], never)[0])
        if time.monotonic() >= deadline:
            break
    return report(setup, tally, sum(map(_turns, sample)) / sum(g.length for g in sample))


def _turns(game: Game) -> int:
    """Dealing, or spinning to see who begins, is nobody's turn."""
    states = (before.state for before, _, _ in game.timeline.steps())
    played = dropwhile(lambda state: state.to_move == CHANCE, states)
    return len(list(groupby(state.turn for state in played)))


def report(setup: Setup, result: Tally, turns_per_token: float) -> Trial:
    turns = result.tokens / result.games * turns_per_token / setup.players
    length = say("About {turns:,} turns for each player.", turns=max(1, round(turns)))
    low = say("That is too low: {games:,} games were stopped unfinished.", games=result.cut_off)
    drawn = say("{share:.0%} of the games were drawn.", share=result.draws / result.games)
    wins = _wins_by_side(setup, result)
    return Trial(
        length=paragraph([length, low if result.cut_off else ""]),
        fairness=paragraph([_fairness(wins), drawn if result.draws else ""]),
        method=say(
            "Games played by casual bots: {games:,}. "
            "Each side's share of the wins has its {level:.0%} interval in brackets.",
            games=result.games,
            level=1 - ALPHA,
        ),
        sides=[
            Side(COLOUR_NAMES[colour], colour, *proportion(won / total, 0, total))
            for colour, won in wins.items()
            if (total := sum(wins.values()))
        ],
    )


def _wins_by_side(setup: Setup, result: Tally) -> dict[str, int]:
    """By colour, which partners share along with their wins."""
    return {seat.colour: won for seat, won in zip(setup.seats, result.wins, strict=True)}


def _fairness(wins: dict[str, int]) -> str:
    total = sum(wins.values())
    if not total:
        return say("Nobody won a game.")
    # The more sides there are, the likelier that one of them is lucky, so each test is stricter.
    z = NormalDist().inv_cdf(1 - ALPHA / 2 / (len(wins) if len(wins) > 2 else 1))
    shares = {COLOUR_NAMES[one]: proportion(won / total, 0, total, z) for one, won in wins.items()}
    ahead = [name for name, share in shares.items() if share.low > 1 / len(wins)]
    behind = [name for name, share in shares.items() if share.high < 1 / len(wins)]
    if ahead:
        return say("{sides} won more often than luck would explain.", sides=ahead)
    if behind:
        return say("{sides} won less often than luck would explain.", sides=behind)
    if any(proportion(won / total, 0, total).margin > TOO_WIDE for won in wins.values()):
        return say("Too few games to tell whether a side has an edge.")
    return say("This trial shows no side to have an edge.")
