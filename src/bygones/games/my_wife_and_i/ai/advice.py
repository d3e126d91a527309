"""What a play achieves, in a sentence or two."""

from collections.abc import Iterator

from bygones.core.sentences import paragraph, say
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, in_aisle
from bygones.games.my_wife_and_i.rules.track import PIECES, partner_of, row_of, side_of, square_of
from bygones.games.my_wife_and_i.text.moves import Landing, landings
from bygones.games.my_wife_and_i.text.words import goes_back, piece_of, role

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
    return paragraph(points[:_MOST_POINTS] or _progress(before, after, moved))


def _captures(before: Position, after: Position) -> Iterator[str]:
    for piece in range(PIECES):
        if row_of(after.state.placement, piece) < row_of(before.state.placement, piece):
            yield goes_back(piece_of(before.setup, piece))


def _arrivals(after: Position, moved: list[int]) -> Iterator[str]:
    placement, house = after.state.placement, after.rules.house
    arrived = [piece for piece in moved if row_of(placement, piece) >= house]
    if not arrived:
        return
    if row_of(placement, arrived[0]) == row_of(placement, partner_of(arrived[0])):
        yield say("The couple then stands on corners of one number, which is the easiest to clear.")
    elif len(arrived) > 1:
        yield say("Both get into the Custom House.")
    else:
        yield say("The {role} gets into the Custom House.", role=role(arrived[0]))


def _purchases(play: list[Landing]) -> Iterator[str]:
    if gained := sum(each.rows for each in play if each.is_gain and each.square != IMPOSSIBLE):
        yield say("Shopping gains {rows:a square|# squares}.", rows=gained)


def _bought_turns(after: Position, moved: list[int]) -> Iterator[str]:
    squares = [square_of(after.state.placement, piece) for piece in moved]
    if turns := sum(int(after.rules.turns_at[square]) for square in squares):
        yield say("Shopping gains {turns:a turn|# turns}.", turns=turns)


def _roadblock(after: Position, piece: int) -> Iterator[str]:
    placement = after.state.placement
    row = row_of(placement, piece)
    abreast = row == row_of(placement, partner_of(piece)) and row <= after.rules.road
    if abreast and _is_followed(placement, piece):
        yield say("Side by side, the couple blocks the road.")


def _shelter(after: Position, moved: list[int]) -> Iterator[str]:
    placement = after.state.placement
    sheltered = [
        piece
        for piece in moved
        if after.rules.safe[side_of(piece), square_of(placement, piece)]
        and _is_followed(placement, piece)
    ]
    if len(sheltered) > 1:
        yield say("Both land on safeties.")
    elif sheltered:
        yield say("The {role} lands on a safety.", role=role(sheltered[0]))


def _progress(before: Position, after: Position, moved: list[int]) -> Iterator[str]:
    for piece in moved:
        row = row_of(after.state.placement, piece)
        if in_aisle(after.rules, row):
            yield say("The {role} gets near the Custom House, in the Exit Aisle.", role=role(piece))
        else:
            rows = int(row - row_of(before.state.placement, piece))
            yield say("The {role} goes {rows} forward.", role=role(piece), rows=rows)


def _is_followed(placement: int, piece: int) -> bool:
    opponents = range(1 - side_of(piece), PIECES, 2)
    return any(row_of(placement, other) < row_of(placement, piece) for other in opponents)
