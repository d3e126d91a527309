"""The compiled half of a batch. Row `n` of every argument and result is about slot `chosen[n]`."""

from typing import Any, Final

from bygones.adapters.observations import observe
from bygones.adapters.rewards import reward
from bygones.core.compiling import kernel
from bygones.core.contract import copy, legal, pick, play, weight
from bygones.core.jit.luck import below
from bygones.core.jit.machine import copy_struct, scramble
from bygones.core.seats import CHANCE, OVER
from bygones.core.structs import Structs

ALL_LEGAL: Final = -1
NO_DECISION: Final = -2
_MOST_RESTARTS: Final = 1000


class Settings:
    max_tokens: int
    auto_chance: bool
    auto_reset: bool


class Slot:
    """What is kept beside the state of each game."""

    dice: int
    length: int
    count: int
    """How many actions are legal: none in a game that has stopped."""
    random_action: int
    """-1 in a game that has only just been put there."""


def batch_of_games(
    rules_in: Structs,
    settings_in: Structs,
    first: Structs,
    states: Structs,
    slots: Any,
    listed: Any,
    chosen: Any,
    actions: Any,
    seats: Any,
    rewards: Any,
    terminated: Any,
    truncated: Any,
    observations: Any,
    masks: Any,
) -> int:
    """Play `actions`, if there are any, and go on to where the caller must act again.

    If an action is illegal, change nothing and return its row. The last two may have no rows.
    """
    rules, settings, acting = rules_in[0], settings_in[0], len(actions) > 0
    for n in range(len(actions)):
        if not _allows(slots[chosen[n]], listed[chosen[n]], actions[n]):
            return n
    for n in range(len(chosen)):
        state, slot, codes = states[chosen[n]], slots[chosen[n]], listed[chosen[n]]
        token, restarts = actions[n] if acting and slot.count else -1, 0
        # A new game is not cut off before its first decision, or none might ever come.
        fresh = not acting and (slot.count > 0 or slot.random_action < 0)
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
                if not settings.auto_reset:
                    break
                if restarts == _MOST_RESTARTS:
                    return NO_DECISION
                copy_struct(first[0], state)
                slot.length, restarts, fresh = 0, restarts + 1, True
            if state.to_move != CHANCE or not settings.auto_chance:
                break
            token = pick(rules, state, _roll(slot), codes)
        stopped = not settings.auto_reset and (terminated[n] or truncated[n])
        slot.count, seats[n] = 0 if stopped else legal(rules, state, codes), state.to_move
        if acting or slot.random_action < 0:
            _draw_action(rules, state, slot, codes)
        if len(masks):
            _show(rules, state, slot, codes, observations[n], masks[n])
    return ALL_LEGAL


def copies_of_games(
    rules_in: Structs,
    states: Structs,
    slots: Any,
    listed: Any,
    sources: Any,
    into_states: Structs,
    into_slots: Any,
    into_listed: Any,
    targets: Any,
) -> None:
    """A copy keeps its own slot's stream of chance, so that two copies part ways."""
    for n in range(len(sources)):
        source, target = sources[n], targets[n]
        slot, twin = slots[source], into_slots[target]
        copy(rules_in[0], states[source], into_states[target])
        twin.length, twin.count, twin.random_action = slot.length, slot.count, slot.random_action
        for i in range(slot.count):
            into_listed[target, i] = listed[source, i]


def chances_in_games(
    rules_in: Structs, states: Structs, slots: Any, listed: Any, chosen: Any, out: Any
) -> None:
    for n in range(len(chosen)):
        state, codes = states[chosen[n]], listed[chosen[n]]
        for i in range(slots[chosen[n]].count * (state.to_move == CHANCE)):
            out[n, codes[i]] = weight(rules_in[0], state, codes[i])


@kernel
def _allows(slot: Slot, codes: Any, action: int) -> bool:
    """A game that has stopped takes any action, and ignores it."""
    found = slot.count == 0
    for i in range(slot.count):
        found |= codes[i] == action
    return found


@kernel
def _roll(slot: Slot) -> int:
    slot.dice += 1
    return scramble(slot.dice)


@kernel
def _draw_action(rules: Any, state: Any, slot: Slot, codes: Any) -> None:
    slot.random_action = 0
    if slot.count and state.to_move != CHANCE:
        slot.random_action = codes[below(_roll(slot), slot.count)]
    elif slot.count:
        slot.random_action = pick(rules, state, _roll(slot), codes)
        legal(rules, state, codes)  # `pick` may have used them as scratch


@kernel
def _show(rules: Any, state: Any, slot: Slot, codes: Any, observation: Any, mask: Any) -> None:
    """A row is cleared just before it is filled, so that it crosses the memory bus once."""
    for i in range(len(mask)):
        mask[i] = False
    for i in range(slot.count):
        mask[codes[i]] = True
    for i in range(len(observation)):
        observation[i] = 0
    observe(rules, state, state.turn, observation)
