"""Whose turn it is, and what the spin in hand lets that player do."""

from bygones.core.seats import CHANCE
from bygones.core.sentences import Who, paragraph, say, who
from bygones.games.my_wife_and_i.notation import LUCKY_MOVES
from bygones.games.my_wife_and_i.rules.kernel import is_lucky
from bygones.games.my_wife_and_i.rules.state import Position, State
from bygones.games.my_wife_and_i.rules.track import PIECES
from bygones.games.my_wife_and_i.text.moves import PieceStep, legal_steps
from bygones.games.my_wife_and_i.text.words import role


def prompt(position: Position) -> str:
    setup, _, state = position
    mover = who(setup, state.turn)
    if state.to_move == CHANCE:
        return _spin(state, mover)
    plays = legal_steps(position)
    if not plays[0]:
        return say("{mover:you=Your turn: pass|other=# to pass}, as nothing can move.", mover=mover)
    if is_lucky(state) and any(len(play) > 1 for play in plays):
        return _share(mover, plays)
    counts = _counts(plays)
    if len(counts) > 1:
        his, hers = counts.values()
        return _both(mover, his, hers, together=len(plays[0]) > 1)
    [(piece, rows)] = counts.items()
    if setup.players == PIECES and piece == state.turn:
        return say("{mover:you=Your turn: move|other=# to move} {rows:or}.", mover=mover, rows=rows)
    return say(
        "{mover:you=Your turn: move your|other=# to move the} {role} {rows:or}.",
        mover=mover,
        role=role(piece),
        rows=rows,
    )


def _spin(state: State, mover: Who) -> str:
    if state.opening:
        return say(
            "{mover:you=Your turn: spin|other=# to spin} to see who goes first.", mover=mover
        )
    spin = say(
        "{mover:you=Your turn: spin|other=# to spin} again."
        if state.lucky_doubles
        else "{mover:you=Your turn: spin|other=# to spin}.",
        mover=mover,
    )
    if not state.owed:
        return spin
    owed = say("{owed:1 more turn is|# more turns are} to come.", owed=int(state.owed))
    return paragraph([spin, owed])


def _share(mover: Who, plays: list[list[PieceStep]]) -> str:
    share = say("{mover:you=Your turn: share|other=# to share} 14 between the couple.", mover=mover)
    small = _counts([play for play in plays if len(play) == 1 and play[0].rows < LUCKY_MOVES])
    instead = (
        say("Or the {role} may move just {rows:or}.", role=role(piece), rows=rows)
        for piece, rows in small.items()
    )
    return paragraph([share, *instead])


def _both(mover: Who, his: list[int], hers: list[int], together: bool) -> str:
    return say(
        "{mover:you=Your turn: move your husband {his:or} and your wife {hers:or}"
        "|other=# to move the husband {his:or} and the wife {hers:or}}."
        if together
        else "{mover:you=Your turn: move|other=# to move} the husband {his:or}, "
        "or else the wife {hers:or}.",
        mover=mover,
        his=his,
        hers=hers,
    )


def _counts(plays: list[list[PieceStep]]) -> dict[int, list[int]]:
    """How far each piece can go, the husband first."""
    counts: dict[int, list[int]] = {}
    for piece, rows in sorted({step for play in plays for step in play}):
        counts.setdefault(piece, []).append(int(rows))
    return counts
