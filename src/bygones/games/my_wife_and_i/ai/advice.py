"""What a play achieves, in a sentence."""

from collections.abc import Iterator

from bygones.core.sentences import say
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, in_aisle
from bygones.games.my_wife_and_i.rules.track import PIECES, partner_of, row_of, side_of, square_of
from bygones.games.my_wife_and_i.text.moves import Landing, landings
from bygones.games.my_wife_and_i.text.words import piece_of, role

_MOST_POINTS = 2


def reason(before: Position, code: int, after: Position) -> str:
    play = list(landings(before, code))
    if not play:
        return say("Nothing can move.")
    moved = list(dict.fromkeys(landing.piece for landing in play))
    points = [
        *_captures(before, after),
        *_arrivals(after, moved),
        *_purchases(play),
        *_bought_turns(after, moved),
        *_roadblock(after, moved[0]),
        *_shelter(after, moved),
    ]
    return say("It {gains}.", gains=points[:_MOST_POINTS] or [_progress(before, after, moved)])


def _captures(before: Position, after: Position) -> Iterator[str]:
    caught = [
        say("{piece}", piece=piece_of(before.setup, piece))
        for piece in range(PIECES)
        if row_of(after.state.placement, piece) < row_of(before.state.placement, piece)
    ]
    if caught:
        yield say("sends {caught} back to START", caught=caught)


def _arrivals(after: Position, moved: list[int]) -> Iterator[str]:
    placement, house = after.state.placement, after.rules.house
    arrived = [piece for piece in moved if row_of(placement, piece) >= house]
    if not arrived:
        return
    if row_of(placement, arrived[0]) == row_of(placement, partner_of(arrived[0])):
        yield say("leaves the couple on corners of one number, which is the easiest to clear")
    else:
        yield say("brings {pieces} into the Custom House", pieces=_names(arrived))


def _purchases(play: list[Landing]) -> Iterator[str]:
    if gained := sum(each.rows for each in play if each.is_gain and each.square != IMPOSSIBLE):
        yield say("gains {rows} by shopping", rows=gained)


def _bought_turns(after: Position, moved: list[int]) -> Iterator[str]:
    squares = [square_of(after.state.placement, piece) for piece in moved]
    if turns := sum(int(after.rules.turns_at[square]) for square in squares):
        yield say("gains {turns:a turn|# turns} by shopping", turns=turns)


def _roadblock(after: Position, piece: int) -> Iterator[str]:
    placement = after.state.placement
    row = row_of(placement, piece)
    abreast = row == row_of(placement, partner_of(piece)) and row <= after.rules.road
    if abreast and _is_followed(placement, piece):
        yield say("blocks the road with the couple side by side")


def _shelter(after: Position, moved: list[int]) -> Iterator[str]:
    placement = after.state.placement
    sheltered = [
        piece
        for piece in moved
        if after.rules.safe[side_of(piece), square_of(placement, piece)]
        and _is_followed(placement, piece)
    ]
    if sheltered:
        yield say(
            "puts {pieces} on {count:a safety|safeties}",
            pieces=_names(sheltered),
            count=len(sheltered),
        )


def _progress(before: Position, after: Position, moved: list[int]) -> str:
    rules, placement = after.rules, after.state.placement
    if waiting := [piece for piece in moved if in_aisle(rules, row_of(placement, piece))]:
        return say(
            "brings {pieces} near the Custom House, in the Exit Aisle", pieces=_names(waiting)
        )
    gone = {p: row_of(placement, p) - row_of(before.state.placement, p) for p in moved}
    return say(
        "takes {steps}",
        steps=[say("the {role} {rows} forward", role=role(p), rows=n) for p, n in gone.items()],
    )


def _is_followed(placement: int, piece: int) -> bool:
    opponents = range(1 - side_of(piece), PIECES, 2)
    return any(row_of(placement, other) < row_of(placement, piece) for other in opponents)


def _names(pieces: list[int]) -> str:
    return say("both") if len(pieces) > 1 else say("the {role}", role=role(pieces[0]))
