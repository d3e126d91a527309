"""The compiled half of a batch. Row `n` of every argument and result is about slot `chosen[n]`.

Finding a game's legal actions costs more than playing one, and a search never asks for those of
most of its leaves. So they are found when first needed, and kept in `allowed`, a bit for each.
"""

from typing import Any, Final

from bygones.adapters.observations import observe
from bygones.adapters.rewards import reward
from bygones.core.compiling import kernel
from bygones.core.contract import copy, legal, pick, play, weight
from bygones.core.jit.bits import has_bit
from bygones.core.jit.luck import below
from bygones.core.jit.machine import copy_struct, prefetch, scramble
from bygones.core.seats import CHANCE, OVER
from bygones.core.structs import Structs

ALL_LEGAL: Final = -1
OUT_OF_RANGE: Final = 1
REPEATED: Final = 2
UNKNOWN: Final = -1
_SHIFT: Final = 6
WORD: Final = 1 << _SHIFT
_BUSY_BYTES: Final = 512
"""Of a state. What is long and seldom read, such as a history, lies after them."""
_CACHE_LINE: Final = 64
_MOST_RESTARTS: Final = 1000


class Settings:
    max_tokens: int
    auto_chance: bool
    auto_reset: bool


class Slot:
    """What is kept beside the state of each game."""

    dice: int
    length: int
    luck: int
    """What picks `random_action`. `UNKNOWN` in a game that has only just been put there."""
    random_action: int
    """`UNKNOWN` until the legal actions are found."""
    stopped: bool


def slot_check(chosen: Any, stamps: Any, stamp: int) -> int:
    """Stamping the slots finds a repeat in a time that does not grow with the batch."""
    fault = 0
    for n in range(len(chosen)):
        if not 0 <= chosen[n] < len(stamps):
            return OUT_OF_RANGE
        if stamps[chosen[n]] == stamp:
            fault = REPEATED
        stamps[chosen[n]] = stamp
    return fault


def legal_actions_of_games(
    rules_in: Structs,
    states: Structs,
    slots: Any,
    allowed: Any,
    codes: Any,
    chosen: Any,
    actions: Any,
) -> int:
    """Find those not yet known, and return the row of the first of `actions` that is illegal."""
    for n in range(len(chosen)):
        slot, bits = slots[chosen[n]], allowed[chosen[n]]
        if slot.random_action == UNKNOWN:
            _find_legal(rules_in[0], states[chosen[n]], slot, bits, codes)
        if len(actions) and not (slot.stopped or _has(bits, actions[n])):
            return n
    return ALL_LEGAL


def batch_of_games(
    rules_in: Structs,
    states: Structs,
    slots: Any,
    allowed: Any,
    codes: Any,
    chosen: Any,
    actions: Any,
    raw_states: Any,
    settings_in: Structs,
    first: Structs,
    finals: Structs,
    observations: Any,
    masks: Any,
    seats: Any,
    rewards: Any,
    terminated: Any,
    truncated: Any,
) -> bool:
    """Play `actions`, if there are any, and go on to where the caller must act again.

    `finals`, `observations` and `masks` may have no rows. Returns False if no such point comes.
    """
    rules, settings, acting = rules_in[0], settings_in[0], len(actions) > 0
    last = len(chosen) - 1
    for n in range(len(chosen)):
        _prefetch(raw_states[chosen[min(n + 2, last)]], _BUSY_BYTES)
        state, slot = states[chosen[n]], slots[chosen[n]]
        token, restarts = actions[n] if acting and not slot.stopped else -1, 0
        # A new game is not cut off before its first decision, or none might ever come.
        fresh = not (acting or slot.stopped)
        while True:
            if token >= 0:
                play(rules, state, token)
                slot.length += 1
            over = state.to_move == OVER
            if over or (slot.length >= settings.max_tokens and not fresh):
                terminated[n] |= over
                truncated[n] |= not over
                for seat in range(rules.players * over):
                    rewards[n, seat] = reward(rules, state, seat)
                if len(finals):
                    copy(rules, state, finals[chosen[n]])
                if not settings.auto_reset:
                    slot.stopped = True
                    break
                if restarts == _MOST_RESTARTS:
                    return False
                copy_struct(first[0], state)
                slot.length, restarts, fresh = 0, restarts + 1, True
            if state.to_move != CHANCE or not settings.auto_chance:
                break
            token = pick(rules, state, _roll(slot), codes)
        seats[n] = state.to_move
        if acting or slot.luck == UNKNOWN:
            slot.luck, slot.random_action = 0 if slot.stopped else _roll(slot), UNKNOWN
        if len(masks):
            _prefetch(masks[n], masks.shape[1])
            count = _find_legal(rules, state, slot, allowed[chosen[n]], codes)
            _clear(masks[n])
            for i in range(count):
                masks[n, codes[i]] = True
            _clear(observations[n])
            _prefetch(observations[min(n + 1, last)], observations.shape[1])
            observe(rules, state, state.turn, observations[n])
    return True


def copies_of_games(
    rules_in: Structs,
    states: Structs,
    slots: Any,
    allowed: Any,
    sources: Any,
    into_states: Structs,
    into_slots: Any,
    into_allowed: Any,
    targets: Any,
) -> None:
    """A copy keeps its own slot's stream of chance, so that two copies part ways."""
    for n in range(len(sources)):
        source, target = sources[n], targets[n]
        copy(rules_in[0], states[source], into_states[target])
        dice = into_slots[target].dice
        copy_struct(slots[source], into_slots[target])
        into_slots[target].dice = dice
        bits, into_bits = allowed[source], into_allowed[target]
        for word in range(len(bits)):
            into_bits[word] = bits[word]


def chances_in_games(
    rules_in: Structs, states: Structs, slots: Any, codes: Any, chosen: Any, out: Any
) -> None:
    for n in range(len(chosen)):
        state = states[chosen[n]]
        if state.to_move == CHANCE and not slots[chosen[n]].stopped:
            for i in range(legal(rules_in[0], state, codes)):
                out[n, codes[i]] = weight(rules_in[0], state, codes[i])


@kernel
def _has(bits: Any, action: int) -> bool:
    return 0 <= action < WORD * len(bits) and has_bit(bits[action >> _SHIFT], action & WORD - 1)


@kernel
def _roll(slot: Slot) -> int:
    slot.dice += 1
    return scramble(slot.dice)


@kernel
def _find_legal(rules: Any, state: Any, slot: Slot, bits: Any, codes: Any) -> int:
    """Set `bits` and the slot's random action. Returns how many actions are listed in `codes`."""
    if slot.stopped:
        slot.random_action = 0
        return 0
    if state.to_move == CHANCE:
        slot.random_action = pick(rules, state, slot.luck, codes)
    count = legal(rules, state, codes)
    if state.to_move != CHANCE:
        slot.random_action = codes[below(slot.luck, count)]
    for word in range(len(bits)):
        bits[word] = 0
    for i in range(count):
        bits[codes[i] >> _SHIFT] |= 1 << (codes[i] & WORD - 1)
    return count


@kernel
def _clear(row: Any) -> None:
    """A row is cleared just before it is filled, so that it crosses the memory bus once."""
    for i in range(len(row)):
        row[i] = 0


@kernel
def _prefetch(row: Any, count: int) -> None:
    """Start to fetch the first `count` items, so that other work fills the wait for memory."""
    for i in range(0, min(count, len(row)), _CACHE_LINE // row.itemsize):
        prefetch(row, i)
