"""From a state to its entries, and back."""

from typing import Final

from bygones.core.box.position_text import Entries, impossible, join_entries, unreadable
from bygones.core.errors import quoted
from bygones.core.jit.machine import lowest_bit
from bygones.core.seats import OVER
from bygones.core.sentences import say
from bygones.games.triple_junction import geometry
from bygones.games.triple_junction.notation import PASS, POINT_COUNT, TOKENS
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.rules.bitboards import ALL_POINTS, PAGE, lines_in, points_in
from bygones.games.triple_junction.rules.kernel import mark_used
from bygones.games.triple_junction.rules.moves import empty_points, is_in
from bygones.games.triple_junction.rules.state import HISTORY, NOBODY, Position, State
from bygones.games.triple_junction.rules.tokens import is_move, move_code

ENDINGS: Final = (
    "last-in",
    "blocked",
    "target",
    "repetition",
    "no-progress",
    "ahead-at-repetition",
    "ahead-at-no-progress",
    "first-out",
    "first-blocked",
)
"""In the order of the kernel's."""
_HALTS: Final = ENDINGS[3:7]
_LINE_THROUGH: Final = {tuple(sorted(line)): line for line in geometry.LINES}
MAX_SCORE: Final = 999_999
MOST_LINES_AT_ONCE: Final = 16
"""No point lies on more lines, bent ones included."""


def colours(setup: Setup) -> list[str]:
    return [seat.colour for seat in setup.seats]


def write(position: Position) -> str:
    setup, _, state = position
    names, over = colours(setup), ENDINGS[state.ending] if state.to_move == OVER else ""
    entries: dict[str, object] = {}
    for seat, name in enumerate(names):
        entries[name] = points_in(state.men[seat])
        entries[f"{name}-hand"] = state.hands[seat]
        entries[f"{name}-score"] = state.scores[seat]
        entries[f"{name}-used"] = list(map("-".join, lines_in(state.used.tolist()[seat])))
    entries["out"] = [name for seat, name in enumerate(names) if not is_in(state, seat)]
    entries["turn"] = names[state.turn]
    if state.victim != NOBODY:
        entries["remove"] = names[state.victim]
        if state.toll > 1:
            entries["owed"], entries["each"] = state.owed, state.toll
    recent = _recent(state) if over in ("", *_HALTS) else []
    entries["quiet"] = state.quiet
    entries["recent"] = [TOKENS[code] for code in recent]
    if state.last_move != PASS and not any(map(is_move, recent)):
        entries["last"] = TOKENS[state.last_move]
    return join_entries({**entries, "over": over})


def _recent(state: State) -> list[int]:
    """The quiet moves that led here with the same players in. Rule 10 needs nothing earlier."""
    moves, after = [], ALL_POINTS ^ int(empty_points(state))
    history = state.history.tolist()
    for ago in range(1, state.quiet + 1):
        first, second = history[(state.turns - ago) % HISTORY]
        if first >> 2 * POINT_COUNT != state.playing:
            break
        before = (first | second | (first | second) >> POINT_COUNT) & ALL_POINTS
        start, end = before & ~after, after & ~before
        moves.append(move_code(lowest_bit(start), lowest_bit(end)) if start else PASS)
        after = before
    return moves[::-1]


def entries_of(setup: Setup, text: str) -> Entries:
    own = [name + kind for name in colours(setup) for kind in ("", "-hand", "-score", "-used")]
    common = ["out", "turn", "remove", "owed", "each", "quiet", "recent", "last", "over"]
    return Entries(text, [*own, *common])


def fill(setup: Setup, text: str, state: State) -> None:
    """Each entry is checked by itself, and not against the others."""
    entries, names, rules = entries_of(setup, text), colours(setup), setup.rules_snapshot
    out = entries.some_of("out", names)
    for seat, name in enumerate(names):
        points = entries.some_of(name, geometry.RING_ORDER, say("a point of the board"))
        men = sum(1 << point for point in points)
        if shared := points_in(men & ~empty_points(state)):
            impossible(say("two men stand on {point}", point=shared[0]))
        state.men[seat] = men
        state.hands[seat] = entries.number(f"{name}-hand", 0, rules.men)
        state.scores[seat] = entries.number(f"{name}-score", 0, MAX_SCORE)
        state.playing |= (seat not in out) << seat
        for word in dict.fromkeys(entries.words(f"{name}-used")):
            page, bit = divmod(_line_number(setup, word), PAGE)
            mark_used(state, seat, 1 << bit, page)
    first_in = lowest_bit(state.playing or 1)
    state.to_move = state.turn = entries.one_of("turn", names, first_in)
    state.victim = entries.one_of("remove", names, NOBODY)
    state.owed = entries.number("owed", 1, MOST_LINES_AT_ONCE, int(state.victim != NOBODY))
    state.toll = entries.number("each", 1, MOST_LINES_AT_ONCE, state.owed)
    state.quiet = entries.number("quiet", 0, rules.quiet_limit, len(entries.words("recent")))
    state.last_move = code_of(setup, "last", entries.word("last") or "pass")


def code_of(setup: Setup, key: str, word: str) -> int:
    code = setup.box.codes.get(word)
    if code is None or not (is_move(code) or code == PASS):
        unreadable(
            say("{key} has {word}, which is not a move such as d2-d3", key=key, word=quoted(word))
        )
    return code


def _line_number(setup: Setup, word: str) -> int:
    line = _LINE_THROUGH.get(tuple(sorted(word.split("-"))))
    if not line or line not in geometry.lines(setup.options):
        unreadable(
            say("{word} is not a line under these rules; write one as a7-d7-g7", word=quoted(word))
        )
    return geometry.LINES.index(line)
