"""Finding puzzles in games that the bots play among themselves."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bygones.bots.analysis import judge
from bygones.bots.budget import Budget
from bygones.bots.levels import bot, skill_of
from bygones.bots.perfect import solution_for
from bygones.bots.puzzles import Goal, Puzzle
from bygones.bots.puzzles.proofs import TooHardError, wins_within
from bygones.core.errors import BygonesError
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.core.setup import Setup

MARGIN = 0.05
"""In a game of chance, the answer's lead over every other move, in every search."""
_LEAST_CHOICES = 3
_WIN_TURNS, _LOSS_TURNS = range(2, 5), range(1, 4)
_MOST_FOR_OTHERS, _LEAST_FOR_SURVIVOR = 0.8, 0.3
_CHECK_NODES = 100_000
_LAST_TOKENS = 40
"""A short forced win lies near the end of its game."""
_LONGEST_GAME = 2000
_MOST_BARREN_GAMES = 400
_JURY = ["random", "beginner", "casual", "strong"] * 4


class _Found(NamedTuple):
    goal: Goal
    answer: list[str]
    turns: int = 0
    line: Sequence[str] = ()
    """Of a win, to the end of the game."""


def mine(setup: Setup, seed: int) -> Iterator[Puzzle]:
    """Without end, one a game at most, and the same for the same seed."""
    rng, seen, barren = random.Random(seed), set(), 0
    while (barren := barren + 1) <= _MOST_BARREN_GAMES:
        for game in _candidates(setup, rng):
            if game.position() not in seen and (found := _examine(game, rng)):
                seen.add(game.position())
                yield _puzzle(game, found, rng)
                barren = 0
                break
    raise BygonesError(f"these rules gave no new puzzle in {_MOST_BARREN_GAMES} games")


def choices(game: Game) -> dict[str, Game]:
    """Where each legal token leads. Tokens that reach one position are one choice."""
    reached: dict[str, tuple[str, Game]] = {}
    for token in game.legal_moves():
        after = _after(game, token)
        reached.setdefault(after.position(), (token, after))
    return dict(reached.values())


def _after(game: Game, *tokens: str) -> Game:
    after = game.copy()
    for token in tokens:
        after.play(token)
    return after


def _candidates(setup: Setup, rng: random.Random) -> Iterator[Game]:
    """The positions of one game, each started afresh from its text, as its solver will have it."""
    game = Game(setup)
    levels = [rng.choice(["beginner", "casual"]) for _ in setup.seats]
    players = [bot(level, nodes=_CHECK_NODES // 10, seed=rng.getrandbits(30)) for level in levels]
    while game.to_move is not None and game.length < _LONGEST_GAME:
        if game.to_move == CHANCE:
            game.spin(rng)
        else:
            game.play(players[game.turn].choose(game))
    lengths = [n for n, mover in enumerate(game.timeline.movers()) if mover.to_move != CHANCE]
    lengths = lengths if setup.box.about.HAS_CHANCE else lengths[-_LAST_TOKENS:]
    for length in rng.sample(lengths, len(lengths)):
        if (earlier := game.copy(length)).timeline.count >= _LEAST_CHOICES:
            yield Game(setup.starting_at(earlier.position()))


def _examine(game: Game, rng: random.Random) -> _Found | None:
    if game.setup.box.about.HAS_CHANCE:
        return _best_odds(game, rng)
    with suppress(TooHardError):
        return _forced_win(game) or _only_defence(game)
    return None


def _best_odds(game: Game, rng: random.Random) -> _Found | None:
    """Searches of growing size, each with other luck, must all agree. The small ones screen."""
    if len(distinct := choices(game)) < _LEAST_CHOICES:
        return None
    box, bests = game.setup.box, set()
    expert, codes = skill_of(box, "expert"), [box.codes[token] for token in distinct]
    for part in (1,) if solution_for(game.setup) else (0.01, 0.1, 1, 1, 3):
        budget = Budget(max(int(part * expert.nodes), 1), None, expert.depth)
        best, second = judge(game, budget, rng.getrandbits(62), lines=2, among=codes)
        bests.add(best.token)
        if best.chance - second.chance < MARGIN or len(bests) > 1:
            return None
    return _Found("odds", [best.token])


def _winners(game: Game, turns: int) -> list[str]:
    seat = game.turn
    return [
        token
        for token, after in choices(game).items()
        if wins_within(after, seat, turns - (after.to_move != seat))
    ]


def _turns_to_win(game: Game, seat: int, most: int) -> int | None:
    return next((turns for turns in range(most + 1) if wins_within(game, seat, turns)), None)


def _forced_win(game: Game) -> _Found | None:
    """One move wins soonest. No other wins a turn later, or even looks like winning."""
    seat = game.turn
    turns = _turns_to_win(game, seat, _WIN_TURNS[-1])
    if turns is None or turns not in _WIN_TURNS or len(keys := _winners(game, turns + 1)) > 1:
        return None
    if _chance(game, [one for one in game.legal_moves() if one not in keys]) > _MOST_FOR_OTHERS:
        return None
    walker, sure, only = game.copy(), 0, True
    while walker.to_move is not None:
        if walker.turn == seat:
            keys = _winners(walker, _turns_to_win(walker, seat, turns) or 0)
            walker.play(keys[0])
            only = only and len(keys) == 1
            sure = walker.length if only else sure
        else:
            lasts = {t: _turns_to_win(g, seat, turns) or 0 for t, g in choices(walker).items()}
            walker.play(max(lasts, key=lasts.__getitem__))
    return _Found("win", walker.history[:sure], turns, walker.history)


def _only_defence(game: Game) -> _Found | None:
    """Every other move loses by force, and this one leaves a game to play."""
    if game.players > 2:
        return None
    rival, left = 1 - game.turn, choices(game)
    for turns in _LOSS_TURNS:
        left = {t: after for t, after in left.items() if not wins_within(after, rival, turns)}
        if len(left) <= 1:
            break
    if len(left) != 1:
        return None
    ((token, after),) = left.items()
    if wins_within(after, rival, turns + 1) or _turns_to_win(game, game.turn, _WIN_TURNS[-1]):
        return None
    return _Found("survive", [token]) if _chance(game, [token]) >= _LEAST_FOR_SURVIVOR else None


def _chance(game: Game, tokens: Sequence[str]) -> float:
    """The mover's, after the best of these."""
    codes = [game.setup.box.codes[token] for token in tokens]
    return judge(game, Budget(_CHECK_NODES), 0, among=codes)[0].chance


def _puzzle(game: Game, found: _Found, rng: random.Random) -> Puzzle:
    box = game.setup.box
    steps = list(_after(game, *found.line or found.answer).timeline.steps())
    defaults = {option.name: option.default for option in box.options.OPTIONS}
    return Puzzle(
        position=game.position(),
        rules={name: value for name, value in game.rules.items() if value != defaults[name]},
        players=game.players,
        answer=found.answer,
        goal=found.goal,
        turns=found.turns,
        theme=box.themes.theme(steps) if box.has("themes") else "",
        difficulty=_difficulty(game, found.answer[0], rng),
    )


def _difficulty(game: Game, key: str, rng: random.Random) -> int:
    """By how many of the bots, four of each level up to strong, miss the first move."""
    goal, missed = _after(game, key).position(), 0
    for level in _JURY:
        player = bot(level, nodes=skill_of(game.setup.box, level).nodes, seed=rng.getrandbits(30))
        missed += _after(game, player.choose(game)).position() != goal
    return min(max((missed - 1) // 2, 1), 5)
