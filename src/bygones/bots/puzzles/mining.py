"""Finding puzzles in games that the bots play among themselves."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from bygones.bots.analysis import judge
from bygones.bots.budget import Budget
from bygones.bots.levels import bot, skill_of
from bygones.bots.perfect import solution_for
from bygones.bots.puzzles import Goal, Puzzle
from bygones.bots.puzzles.proofs import TooHardError, wins_within
from bygones.bots.search import search_for
from bygones.core.errors import BygonesError
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.core.setup import Setup

MARGIN = 0.05
"""In a game of chance, the answer's lead over every other move, in every search."""
_LEAST_CHOICES = 3
_WIN_TURNS, _LOSS_TURNS = range(2, 5), range(1, 4)
_MOST_FOR_OTHERS, _LEAST_FOR_SURVIVOR = 0.8, 0.3
"""Chances by a search, which has no say in the proof but keeps out answers that seem no better."""
_SURE = 0.99
_GLANCE_NODES, _SCREEN_NODES, _CHECK_NODES = 300, 5_000, 200_000
_LEAST_GAP = 0.1
_STRAY = 0.5
"""The share of positions that follow a random move, since a puzzle needs someone's mistake."""
_MOST_TOKENS, _MOST_TOKENS_A_SEAT = 2000, 50
"""With chance, and without. A long shuffle would bring a draw near, which a solver cannot see."""
_PATIENCE, _MOST_BARREN_GAMES = 8, 400
_JURY = ["random", "beginner", "casual", "strong"] * 4


class _Found(NamedTuple):
    goal: Goal
    answer: list[str]
    turns: int = 0
    then: Sequence[str] = ()


def mine(setup: Setup, seed: int | None) -> Iterator[Puzzle]:
    """Without end, one a game at most, and the same for the same seed."""
    rng, seen, barren = random.Random(seed), set(), 0
    goals: Counter[Goal] = Counter()
    while (barren := barren + 1) <= _MOST_BARREN_GAMES:
        # Defences are ten times as common as wins, and would crowd them out.
        defend = goals["survive"] <= 2 * goals["win"] or barren > _MOST_BARREN_GAMES / 4
        for game in _candidates(setup, rng):
            found = _examine(game, rng, defend, lenient=barren > _PATIENCE)
            if found and (position := game.position()) not in seen:
                seen.add(position)
                goals[found.goal] += 1
                yield _puzzle(Game(setup.starting_at(position)), found, rng)
                barren = 0
                break
    raise BygonesError(f"these rules gave no new puzzle in {_MOST_BARREN_GAMES} games")


def choices(game: Game) -> dict[str, Game]:
    """Where each legal token leads. Tokens that reach one position are one choice."""
    reached: dict[str, tuple[str, Game]] = {}
    for token in game.legal_moves():
        after = game.after(token)
        reached.setdefault(after.position(), (token, after))
    return dict(reached.values())


def _candidates(setup: Setup, rng: random.Random) -> Iterator[Game]:
    """The positions of one game, in any order."""
    game = Game(setup)
    player = bot("casual", nodes=_GLANCE_NODES, seed=rng.getrandbits(30))
    most = _MOST_TOKENS if setup.box.about.HAS_CHANCE else _MOST_TOKENS_A_SEAT * setup.players
    while game.to_move is not None and game.length < most:
        if game.to_move == CHANCE:
            game.spin(rng)
        else:
            game.play(player.choose(game))
    for length in rng.sample(range(game.length), game.length):
        earlier = game.copy(length)
        if earlier.to_move != CHANCE and rng.random() < _STRAY:
            earlier.play(rng.choice(earlier.legal_moves()))
        if earlier.to_move != CHANCE and earlier.timeline.count >= _LEAST_CHOICES:
            yield earlier


def _examine(game: Game, rng: random.Random, defend: bool, lenient: bool) -> _Found | None:
    """Under some rules an only win is rare. With `lenient`, much the quickest one will do."""
    if game.setup.box.about.HAS_CHANCE:
        return _best_odds(game, rng)
    search = search_for(game.setup.box).search
    with suppress(TooHardError):
        for nodes in _GLANCE_NODES, _SCREEN_NODES:
            best, second, *_ = search(game, Budget(nodes), 0, lines=2).chances.values()
            if lenient and best > _SURE:
                return _forced_win(game, _WIN_TURNS[-2], alone=False)
            if best - second < _LEAST_GAP:
                return None
        if best > _SURE and second <= _MOST_FOR_OTHERS:
            return _forced_win(game, _WIN_TURNS[-1], alone=True)
        if defend and second < 1 - _SURE and best >= _LEAST_FOR_SURVIVOR:
            return _only_defence(game)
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


def _forced_win(game: Game, most: int, *, alone: bool) -> _Found | None:
    """One move wins soonest. No other wins a turn later or, with `alone`, looks like winning."""
    seat = game.turn
    turns = _turns_to_win(game, seat, most)
    if turns is None or turns not in _WIN_TURNS or len(_winners(game, turns)) > 1:
        return None
    if len(keys := _winners(game, turns + 1)) > 1:
        return None
    if alone and _chance(game, [t for t in game.legal_moves() if t not in keys]) > _MOST_FOR_OTHERS:
        return None
    walker, sure, only = Game(game.setup.starting_at(game.position())), 0, True
    while walker.to_move is not None:
        if walker.turn == seat:
            keys = _winners(walker, _turns_to_win(walker, seat, turns) or 0)
            walker.play(keys[0])
            only = only and len(keys) == 1
            sure = walker.length if only else sure
        else:
            lasts = {t: _turns_to_win(g, seat, turns) or 0 for t, g in choices(walker).items()}
            walker.play(max(lasts, key=lasts.__getitem__))
    return _Found("win", walker.history[:sure], turns, walker.history[sure:])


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
    steps = list(game.after(*found.answer, *found.then).timeline.steps())
    return Puzzle(
        position=game.position(),
        rules=game.setup.changed_options,
        players=game.players,
        answer=found.answer,
        then=list(found.then),
        goal=found.goal,
        turns=found.turns,
        theme=box.themes.theme(steps) if box.has("themes") else "",
        difficulty=_difficulty(game, found.answer, rng),
    )


def _difficulty(game: Game, answer: Sequence[str], rng: random.Random) -> int:
    """By how many of the bots, four of each level up to strong, miss a move of the answer."""
    line, missed = [game.after(*answer[:length]) for length in range(len(answer) + 1)], 0
    own = [(now, then.position()) for now, then in pairwise(line) if now.turn == game.turn]
    for level in _JURY:
        player = bot(level, nodes=skill_of(game.setup.box, level).nodes, seed=rng.getrandbits(30))
        missed += any(now.after(player.choose(now)).position() != right for now, right in own)
    return min(max((missed - 1) // 2, 1), 5)
