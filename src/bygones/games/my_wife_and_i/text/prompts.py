"""Whose turn it is, and what the spin in hand lets that player do."""

from itertools import groupby

from bygones.core.seats import CHANCE
from bygones.core.sentences import Who, ask, say, series, who
from bygones.games.my_wife_and_i.notation import LUCKY_MOVES
from bygones.games.my_wife_and_i.rules.kernel import is_lucky
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.track import PIECES
from bygones.games.my_wife_and_i.text.moves import PieceStep, legal_steps
from bygones.games.my_wife_and_i.text.words import either, role

_FOURTEEN = (
    ("", "14, split between both"),
    ("the {role} 14", "14, with the {role} or split between both"),
    ("14 with either piece", "14, with one piece or split between both"),
)
"""By how many pieces can take all 14, and by whether it can be split."""


def prompt(position: Position) -> str:
    mover = who(position.setup, position.state.turn)
    if position.state.to_move == CHANCE:
        return ask(mover, _spin(position))
    plays = legal_steps(position)
    if plays == [[]]:
        return ask(mover, "pass, as nothing can move")
    if is_lucky(position.state):
        return ask(mover, _lucky(position, mover, plays))
    orders = _orders(position, mover, plays)
    if len(plays[0]) < len(orders):  # each could move, but then the other could not
        return ask(mover, say("move {orders}", orders=series(orders, "or")))
    return ask(mover, say("move {orders}", orders=orders))


def _spin(position: Position) -> str:
    state = position.state
    if state.opening:
        return "spin to see who goes first"
    task = "spin again" if state.lucky_doubles else "spin"
    if state.owed:
        return say("{task} ({owed:1 more turn|# more turns} to come)", task=task, owed=state.owed)
    return task


def _lucky(position: Position, mover: Who, plays: list[list[PieceStep]]) -> str:
    small = [play for play in plays if sum(step.rows for step in play) < LUCKY_MOVES]
    whole = [play for play in plays if play not in small]
    alone = [play[0].piece for play in whole if len(play) == 1]
    ways = _orders(position, mover, small)
    if whole:
        ways = [say("just {way}", way=way) for way in ways]
        fourteen = _FOURTEEN[len(alone)][len(whole) > len(alone)]
        ways.insert(0, say(fourteen, role=role(alone[0]) if alone else ""))
    return say("move {ways}", ways=series(ways, "or"))


def _orders(position: Position, mover: Who, plays: list[list[PieceStep]]) -> list[str]:
    """For each piece that can move, such as "the wife 2 or 3"."""
    order = "{counts}" if position.setup.players == PIECES else "{mover:the|your} {role} {counts}"
    steps = sorted({step for play in plays for step in play})
    return [
        say(order, mover=mover, role=role(piece), counts=either(step.rows for step in counts))
        for piece, counts in groupby(steps, key=lambda step: step.piece)
    ]
