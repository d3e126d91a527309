"""What a move achieves, in a sentence, for hints and reviews."""

from bygones.core.seats import OVER
from bygones.core.sentences import listing
from bygones.games.triple_junction.ai.features import gaps, within_reach
from bygones.games.triple_junction.geometry import LINES, POINTS
from bygones.games.triple_junction.notation import PASS, REMOVE, points_of
from bygones.games.triple_junction.rules.bitboards import PAGE
from bygones.games.triple_junction.rules.moves import empty_points, open_roads
from bygones.games.triple_junction.rules.state import Position
from bygones.games.triple_junction.text.reading import completed_by, name, seats_in, spelt


def reason(before: Position, code: int, after: Position) -> str:
    seat = int(before.state.turn)
    if after.state.to_move == OVER and after.state.winners >> seat & 1:
        return "It draws the game." if after.state.drawn else "It wins the game."
    if code == PASS:
        return "No man can move."
    if code >= REMOVE:
        return f"It {_removal(before, code, after)}."
    gains = _line(before, code) + _block(before, code) + _threat(before, after)
    return f"It {listing(gains[:2]) if gains else _quiet_gain(before, code, after)}."


def _line(before: Position, code: int) -> list[str]:
    fresh = completed_by(before, code).fresh
    if not fresh:
        return []
    made = f"the fresh line {spelt(fresh[0])}" if len(fresh) == 1 else f"{len(fresh)} fresh lines"
    points = sum(map(before.setup.plan.value, fresh))
    return [f"completes {made}" + (f" for {points} points" if before.rules.target else "")]


def _block(before: Position, code: int) -> list[str]:
    end = points_of(code)[-1]
    stopped = [name(before, seat) for seat in seats_in(before)[1:] if end in _threats(before, seat)]
    return [f"stops {listing(stopped)} from making a line at {end}"] if stopped else []


def _threat(before: Position, after: Position) -> list[str]:
    seat = int(before.state.turn)
    threats = _threats(after, seat)
    if set(threats) <= set(_threats(before, seat)):
        return []
    return [f"threatens {'a line' if len(threats) == 1 else 'lines'} at {listing(threats)}"]


def _removal(before: Position, code: int, after: Position) -> str:
    victim = int(before.state.victim)
    loser = name(before, victim)
    if not after.state.playing >> victim & 1:
        return f"puts {loser} out"
    ended = [point for point in _threats(before, victim) if point not in _threats(after, victim)]
    if ended:
        return f"ends {loser}'s threat of a line at {listing(ended)}"
    if opened := _threat(before, after):
        return f"clears the way, and {opened[0]}"
    if _slides(after, victim) < _slides(before, victim):
        return f"takes a man that gave {loser} room to move"
    return f"takes the man on {points_of(code)[0]}, which {loser} should miss most later on"


def _quiet_gain(before: Position, code: int, after: Position) -> str:
    seat, *rivals = seats_in(before)
    end = points_of(code)[-1]
    if pairs := [p for p in _open_pairs(after, seat) if p not in _open_pairs(before, seat)]:
        return f"makes two in a line, with {listing(pairs)} still open"
    for rival in rivals:
        if end in _open_pairs(before, rival):
            return f"fills the gap in {name(before, rival)}'s line at {end}"
    for rival in rivals:
        left = _slides(after, rival)
        if left < min(_slides(before, rival), 4) and not after.state.hands[rival]:
            few = ("no slide", "only one slide", "only two slides", "only three slides")[left]
            return f"hems {name(before, rival)} in, leaving {few}"
    if _slides(after, seat) > _slides(before, seat):
        return f"takes {end}, and gains room to move"
    return "is a quiet move, which leaves the best chances further ahead"


def _threats(position: Position, seat: int) -> list[str]:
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
        if slots >> slot & 1
    }
    return sorted(found, key=POINTS.index)


def _slides(position: Position, seat: int) -> int:
    _, rules, state = position
    return int(open_roads(rules, state.men[seat], empty_points(state))).bit_count()
