"""From a state to its entries, and back."""

import re
from typing import Final

from bygones.core.box.position_text import NONE, Entries, impossible, join_entries, unreadable
from bygones.core.errors import quoted
from bygones.core.jit.bits import has_bit
from bygones.core.seats import CHANCE, OVER
from bygones.core.sentences import say
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.notation import CELLS, DIGITS, HAND, LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.options import Setup, layout_of
from bygones.games.pa_ka.rules.grid import band_of, bit_of, place_of
from bygones.games.pa_ka.rules.state import (
    CHOOSING,
    COPIES,
    DRAWING,
    LAYING,
    ROUND,
    STEPS,
    TILES,
    Position,
    State,
)
from bygones.games.pa_ka.rules.tiles import listed, tile
from bygones.games.pa_ka.view import covered_cells, last_laid

ENDINGS: Final = ("hand-empty", "idle-round", "last-round", "last-lap", "rounds", "target")
"""In the order of the kernel's."""
MAX_SCORE: Final = 9999
_KEYS: Final = (
    "pool",
    "laps",
    "turn",
    "step",
    "spinner",
    "spun",
    "idle",
    "pointers",
    "pad",
    "over",
)
_TOPS: Final = tuple(map(str, SPINNERS))


def colours(setup: Setup) -> list[str]:
    return [seat.colour for seat in setup.seats]


def used_keys(setup: Setup) -> list[str]:
    """The entry of each cycle of spinners."""
    shared = setup.options["spinners"] == "shared"
    return ["used"] if shared else [f"{name}-used" for name in colours(setup)]


def most_laps(setup: Setup) -> int:
    """Play goes on only while each round takes a tile from the pool (rules 13 and 14)."""
    return ROUND * (setup.options["rounds"] or TILES - HAND * setup.players)


def turns_scored(state: State) -> int:
    """The complete turns, and this one if only its draws are left."""
    return int(state.turns + (state.step == DRAWING and state.to_move != OVER))


def tiles_unseen(setup: Setup, state: State) -> list[int]:
    """By digit: how many tiles are neither laid nor in a hand. Below 0 if too many are."""
    left = [COPIES] * DIGITS
    for seat in range(setup.players):
        digits = "".join(layout_of(setup, seat))
        laid = (int(digits[cell]) for cell in covered_cells(state, seat))
        for digit in *laid, *listed(state.hands[seat]):
            left[digit] -= 1
    return left


def write(position: Position) -> str:
    setup, _, state = position
    names, over, scored = colours(setup), state.to_move == OVER, turns_scored(state)
    entries: dict[str, object] = {}
    for seat, name in enumerate(names):
        entries[name] = [CELLS[cell] for cell in covered_cells(state, seat)]
        entries[f"{name}-hand"] = _heap_word(state.hands[seat])
        entries[f"{name}-score"] = state.scores[seat]
    for cycle, key in enumerate(used_keys(setup)):
        entries[key] = [top for top in SPINNERS if has_bit(state.used[cycle], top)]
    if state.pool_size != sum(tiles_unseen(setup, state)):
        entries["pool"] = _heap_word(state.pool) or NONE
    entries["laps"] = state.turns // setup.players
    entries["turn"] = names[0 if over else state.turn]
    entries["step"] = "" if over or state.step == CHOOSING else STEPS[state.step]
    entries["spinner"], entries["spun"] = state.spinner, state.spun
    entries["idle"] = scored - state.idle_since
    for seat, name in enumerate(names):
        entries[f"{name}-last"] = [CELLS[cell] for cell in last_laid(state, seat)]
    pointers, pad = state.pointers.tolist()[SPINNERS[0] :], state.pad.tolist()[:scored]
    entries["pointers"], entries["pad"] = any(pointers) and pointers, any(pad) and pad
    return join_entries({**entries, "over": ENDINGS[state.ending] if over else ""})


def entries_of(setup: Setup, text: str) -> Entries:
    own = [name + kind for name in colours(setup) for kind in ("", "-hand", "-score", "-last")]
    return Entries(text, [*own, *used_keys(setup), *_KEYS])


def sketch(setup: Setup, text: str, state: State) -> None:
    entries, names = entries_of(setup, text), colours(setup)
    for seat, name in enumerate(names):
        _sketch_layout(entries, name, state, seat)
        hand = _digits(entries, f"{name}-hand", HAND)
        state.hands[seat], state.hand_sizes[seat] = sum(map(tile, hand)), len(hand)
        state.scores[seat] = entries.number(f"{name}-score", -MAX_SCORE, MAX_SCORE)
    for cycle, key in enumerate(used_keys(setup)):
        state.used[cycle] = sum(1 << SPINNERS[n] for n in entries.some_of(key, _TOPS))
    unseen = [digit for digit, left in enumerate(tiles_unseen(setup, state)) for _ in range(left)]
    pool = _digits(entries, "pool", TILES) if "pool" in entries else unseen
    for digit in set(pool):
        if pool.count(digit) > unseen.count(digit):
            impossible(
                say("with the pool, there are more than 10 tiles of {digit} (rule 3)", digit=digit)
            )
    state.pool, state.pool_size = sum(map(tile, pool)), len(pool)
    _sketch_turn(setup, entries, state)


def _sketch_layout(entries: Entries, name: str, state: State, seat: int) -> None:
    kind = say("a cell from a1 to j10")
    covered, last = (entries.some_of(key, CELLS, kind) for key in (name, f"{name}-last"))
    for cell in covered:
        for place in place_of(cell), place_of(cell, down=True):
            state.covered[seat, band_of(place)] |= bit_of(place)
    down = len({cell // SIZE for cell in last}) > 1
    if not set(last) <= set(covered) or (down and len({cell % SIZE for cell in last}) > 1):
        impossible(
            say("the tiles that were laid last must be on the layout, and in one line (rule 7)")
        )
    for place in (place_of(cell, down) for cell in last):
        state.last_band[seat] = band_of(place)
        state.last_laid[seat] |= bit_of(place)


def _sketch_turn(setup: Setup, entries: Entries, state: State) -> None:
    state.turn = entries.one_of("turn", colours(setup))
    state.step = entries.one_of("step", STEPS, CHOOSING)
    state.to_move = state.turn if state.step in (CHOOSING, LAYING) else CHANCE
    laps = entries.number("laps", 0, most_laps(setup))
    state.turns = laps * setup.players + (state.turn if STEPS[state.step] != "deal" else 0)
    state.spinner = entries.number("spinner", SPINNERS[0], SPINNERS[-1])
    state.spun = entries.number("spun", 1, LONGEST_ROW)
    scored, none_gone = (
        turns_scored(state),
        state.pool_size + sum(state.hand_sizes.tolist()) == TILES,
    )
    state.idle_since = scored - entries.number("idle", 0, scored, scored if none_gone else 0)
    pointers = entries.numbers("pointers", 0, LONGEST_ROW) or [0] * len(SPINNERS)
    if len(pointers) != len(SPINNERS) or any(map(int.__gt__, pointers, SPINNERS)):
        unreadable(
            say("the pointers need a number for each of the six spinners, from 0 to its top")
        )
    state.pointers[SPINNERS[0] :] = pointers
    if state.spinner and state.spun and "pointers" not in entries:
        state.pointers[state.spinner] = min(state.spun, state.spinner)
    pad = entries.numbers("pad", 1 - DIGITS, HAND * (DIGITS - 1))
    if pad and (len(pad) != scored or scored > len(state.pad)):
        unreadable(
            say(
                "the score pad needs a score for each of the {turns} turns played, not {count}",
                turns=int(scored),
                count=len(pad),
            )
        )
    state.pad[: len(pad)] = pad


def _digits(entries: Entries, key: str, most: int) -> list[int]:
    word = "".join(entries.words(key))
    if not re.fullmatch(f"[0-9]{{0,{most}}}", word):
        unreadable(
            say(
                "write at most {most} digits, one for each tile, not {given}",
                most=most,
                given=quoted(word),
            )
        )
    return list(map(int, word))


def _heap_word(heap: int) -> str:
    return "".join(map(str, listed(heap)))
