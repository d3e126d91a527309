"""What a move achieves, in a sentence, for hints and reviews."""

from bygones.core.jit.bits import has_bit
from bygones.core.seats import OVER
from bygones.core.sentences import paragraph, say, who
from bygones.games.triple_junction.ai.features import gaps, within_reach
from bygones.games.triple_junction.geometry import LINES, POINTS
from bygones.games.triple_junction.notation import PASS, points_of
from bygones.games.triple_junction.rules.bitboards import PAGE
from bygones.games.triple_junction.rules.moves import (
    empty_points,
    flies,
    is_in,
    makes_lines,
    open_roads,
)
from bygones.games.triple_junction.rules.state import Position
from bygones.games.triple_junction.rules.tokens import is_removal
from bygones.games.triple_junction.text.narration import gain
from bygones.games.triple_junction.text.reading import completed_by, filled_by, seats_in

_FEW_SLIDES = 4


def reason(before: Position, code: int, after: Position) -> str:
    seat = int(before.state.turn)
    if after.state.to_move == OVER and has_bit(after.state.winners, seat):
        return say("It draws the game.") if after.state.drawn else say("It wins the game.")
    if code == PASS:
        return say("No man can move.")
    if is_removal(code):
        return _removal(before, code, after)
    fresh = completed_by(before, code).fresh
    gains = [gain(before, fresh)] if fresh else []
    gains += _block(before, code) + _threat(before, after)
    return paragraph(gains[:2]) if gains else _quiet_gain(before, code, after)


def _block(before: Position, code: int) -> list[str]:
    end = points_of(code)[-1]
    if stopped := [seat for seat in seats_in(before)[1:] if end in threats(before, seat)]:
        rivals = who(before.setup, *stopped)
        return [say("It stops {rivals} from making a line at {end}.", rivals=rivals, end=end)]
    return []


def _threat(before: Position, after: Position) -> list[str]:
    seat = int(before.state.turn)
    made = threats(after, seat)
    if set(made) <= set(threats(before, seat)):
        return []
    return [say("It threatens {points:a line|lines} at {points}.", points=made)]


def _removal(before: Position, code: int, after: Position) -> str:
    victim = int(before.state.victim)
    loser = who(before.setup, victim)
    if not is_in(after.state, victim):
        return say("It puts {loser} out.", loser=loser)
    if ended := [p for p in threats(before, victim) if p not in threats(after, victim)]:
        return say("It ends {loser:'s} threat of a line at {points}.", loser=loser, points=ended)
    if opened := _threat(before, after):
        return paragraph([say("It clears the way."), *opened])
    if _slides(after, victim) < _slides(before, victim):
        return say("It takes a man that gave {loser} room to move.", loser=loser)
    return say("It takes the man that {loser} should miss most later on.", loser=loser)


def _quiet_gain(before: Position, code: int, after: Position) -> str:
    seat, *rivals = seats_in(before)
    end = points_of(code)[-1]
    if not makes_lines(before.rules, before.state, seat) and filled_by(before, code):
        return say("It fills a line, which shelters its men and can pay once the placing is over.")
    if pairs := [p for p in _open_pairs(after, seat) if p not in _open_pairs(before, seat)]:
        return say("It makes two in a line, with {points} still open.", points=pairs)
    for rival in rivals:
        if end in _open_pairs(before, rival):
            owner = who(before.setup, rival)
            return say("It fills the gap in {owner:'s} line at {end}.", owner=owner, end=end)
    for rival in rivals:
        left = _slides(after, rival)
        sliding = not after.state.hands[rival] and not flies(after.rules, after.state, rival)
        if sliding and left < min(_slides(before, rival), _FEW_SLIDES):
            return say(
                "It hems {rival} in, leaving {left:0=no slide|one=only one slide|other=only # "
                "slides}.",
                rival=who(before.setup, rival),
                left=left,
            )
    if _slides(after, seat) > _slides(before, seat) and not flies(after.rules, after.state, seat):
        return say("It gains room to move.")
    return say("It is a quiet move, which leaves the best chances further ahead.")


def threats(position: Position, seat: int) -> list[str]:
    """The points at which `seat` could make a fresh line with one move."""
    _, rules, state = position
    return _points([within_reach(rules, state, seat, page) for page in range(rules.pages)])


def _open_pairs(position: Position, seat: int) -> list[str]:
    _, rules, state = position
    return _points([gaps(rules, state, seat, page) for page in range(rules.pages)])


def _points(slots_by_page: list[int]) -> list[str]:
    found = {
        LINES[PAGE * page + slot % PAGE][slot // PAGE]
        for page, slots in enumerate(slots_by_page)
        for slot in range(3 * PAGE)
        if has_bit(slots, slot)
    }
    return sorted(found, key=POINTS.index)


def _slides(position: Position, seat: int) -> int:
    _, rules, state = position
    return int(open_roads(rules, state.men[seat], empty_points(state))).bit_count()
