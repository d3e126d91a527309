"""A table's clocks: whose runs, what a change costs, and how much is left.

Nothing is stored as time passes: each change has a `Reading`, from which the present follows.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE
from bygones.service import frames
from bygones.service.changes import DAY, Change, Reading, TimeControl
from bygones.service.protocol.models import Clock
from bygones.service.tables.table import Table
from bygones.service.uptime import wall_time

TAG = "TimeControl"
PASSING = 30_000
"""The most that passing a shared device may take before the next clock starts."""
MOTION = {"hop": 130, "glide": 340, "longest": 1500, "whirl": 950, "fade": 220, "flash": 520}
PAUSES = {"played": 350, "spun": 450, "forced": 1500, "recorded": 0}
"""These two are the page's own at its slowest pace. A test keeps them so."""
_TRAVELS = "place", "move", "slide", "fly"
_MOVES_AHEAD = 40
_MOST_THOUGHT = 1000


def running(table: Table) -> int | None:
    """The seat that can run out of time now. No bot can, for bots wait while nobody is here."""
    seat = table.game.turn
    if not table.clock or table.over or seat not in table.clock.started:
        return None
    return seat if table.meta.seats[seat].kind == "person" else None


def time_to_run_out(table: Table) -> int | None:
    """In milliseconds, and below 0 if that was some time ago. None while no clock runs."""
    seat, reading = running(table), table.clock
    if seat is None or not reading:
        return None
    waiting = reading.delay + table.uptime.pause(reading.at)
    return reading.left[seat] + waiting - table.uptime.since(reading.at)


def has_run_out(table: Table) -> bool:
    left = time_to_run_out(table)
    return left is not None and left <= 0


def bot_allowance(table: Table) -> int:
    """Milliseconds for the next move: a share of what is left, and so never all of it."""
    control, reading = _clock_of(table)
    left = reading.left[table.game.turn]
    share = left // _MOVES_AHEAD + 1000 * control.increment // 2
    return min(share, left // 4, _MOST_THOUGHT)


def report(table: Table) -> Clock:
    control, reading = _clock_of(table)
    left, seat = list(reading.left), running(table)
    delay = reading.delay - table.uptime.since(reading.at)
    if seat is not None:
        left[seat] = max(left[seat] + min(delay, 0), 0)
    delay = max(delay, 0) + table.uptime.pause(reading.at)
    return Clock(control.minutes, control.increment, control.days, left, seat, delay)


def timed(before: Table, after: Table, change: Change, *, looked: bool) -> Change:
    """The change with its reading. `looked`: a shared device has reached the player on turn."""
    control, old, seat = after.meta.clock, before.clock, before.game.turn
    assert control
    if not old:
        first = _left_after(after.game, control, dict(change.times))
        return change.but(clock=Reading(tuple(first), wall_time()))
    if not (change.alters_state or looked):
        return change
    passed, left = before.uptime.since(old.at), list(old.left)
    rewound = change.keep is not None
    moved = bool(change.tokens) and not rewound
    counts = seat in old.started and not after.meta.seats[seat].resigned
    if running(before) is not None:
        left[seat] = max(left[seat] - max(passed - old.delay, 0), 0)
    elif moved and counts and before.bot_to_move:
        left[seat] -= min(passed, bot_allowance(before))
    delay, passing = max(old.delay - passed, 0), old.passing
    if passing and (looked or moved or rewound):
        delay, passing = max(delay - PASSING, 0), False
    if change.keep is not None:
        kept = {number: time for number, time in before.times.items() if number < change.keep}
        left, delay = _left_after(after.game, control, kept), 0
    elif moved:
        if counts and _ends_turn(after.game, before.game.length):
            left[seat] = control.days * DAY or left[seat] + 1000 * control.increment
        change = change.but(times=((before.game.length, left[seat]),))
        delay = _backlog(before, delay) + _animation(after.game, [how for _, how in change.tokens])
    if (moved or rewound) and after.game.turn != seat and _is_passed(after):
        delay, passing = delay + PASSING, True
    started = _started(before, after, seat if moved else None)
    return change.but(clock=Reading(tuple(left), wall_time(), delay, started, passing))


def _backlog(before: Table, delay: int) -> int:
    """What the page has yet to show of earlier tokens. A person who begins a turn has seen it."""
    if not (delay and before.origins):
        return 0
    seat, last = before.game.turn, before.origins[-1]
    goes_on = before.meta.seats[seat].level or (last.how == "spun" and last.seat == seat)
    return delay + PAUSES[last.how] if goes_on else 0


def _clock_of(table: Table) -> tuple[TimeControl, Reading]:
    assert table.meta.clock
    assert table.clock
    return table.meta.clock, table.clock


def _started(before: Table, after: Table, mover: int | None) -> tuple[int, ...]:
    """Once all are seated, each seat's first move is free: its player may not be here yet.

    With days a move there is time enough to come, so all clocks start together.
    """
    control, reading = _clock_of(before)
    if after.awaits_someone or after.meta.continued != before.meta.continued:
        return ()
    if control.days and (mover is not None or before.awaits_someone):
        return tuple(range(after.game.players))
    return tuple(sorted({*reading.started, *([] if mover is None else [mover])}))


def _ends_turn(game: Game, start: int) -> bool:
    """Whether the tokens from `start` on gave anyone else a turn, even a forced one."""
    turns = {before.state.turn for before, _, _ in game.timeline.steps(start)}
    return len(turns | {game.turn}) > 1


def _is_passed(table: Table) -> bool:
    holder = table.actor
    return table.game.setup.has_secrets and len(table.held_by(holder)) > 1


def _left_after(game: Game, control: TimeControl, times: Mapping[int, int]) -> list[int]:
    left = [control.days * DAY or control.minutes * 60_000] * game.players
    for turn in game.turns() if times else ():
        for number in range(turn.start, turn.stop):
            left[turn.seat] = times.get(number, left[turn.seat])
    return left


def _animation(game: Game, hows: Sequence[str]) -> int:
    """How long the page takes over the last tokens, by what a spectator may know of them."""
    total = pause = 0
    for how, step in zip(hows, game.timeline.steps(game.length - len(hows)), strict=True):
        events, after = story.events(*step, None), step[2]
        leads_on = after.state.to_move == CHANCE and not frames.spin_label(after)
        if leads_on and not any(event.path for event in events):
            continue
        total += pause + MOTION["fade"] + MOTION["whirl"] * any(e.kind == "spin" for e in events)
        for event in events:
            if event.path and event.kind != "spin":
                travel = min(MOTION["hop"] * (len(event.path) - 1), MOTION["longest"])
                travels = len(event.path) > 1 and (event.piece or event.kind in _TRAVELS)
                total += max(travel, MOTION["glide"]) if travels else MOTION["flash"]
        pause = PAUSES[how]
    return total


def tag_of(control: TimeControl) -> str:
    """As PGN has it: `300+3`, or `1/86400` for a move a day."""
    if control.days:
        return f"1/{control.days * DAY // 1000}"
    return f"{control.minutes * 60}+{control.increment}"


def control_in(game: Game) -> TimeControl | None:
    """That of a record which has times, if a table can have it."""
    found = re.fullmatch(r"1/([0-9]{1,9})|([0-9]{1,9})(?:\+([0-9]{1,9}))?", game.tags.get(TAG, ""))
    if found and game.times:
        a_move, base, increment = (int(number or 0) for number in found.groups())
        given = {"days": a_move * 1000 / DAY, "minutes": base / 60, "increment": increment}
        with suppress(msgspec.ValidationError):
            return msgspec.convert(given, TimeControl, strict=False)
    return None
