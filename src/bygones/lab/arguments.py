"""The arguments that `simulate` and `tournament` share, checked so that a mistake is named."""

import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from bygones.core.errors import OptionError, quoted
from bygones.core.files.atomic import expanded
from bygones.core.options import read_pairs, whole_number
from bygones.core.play.game import local_setup
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.setup import Setup
from bygones.lab.entrants import Entrant, Player, check_entrant, read_entrant
from bygones.lab.match import Match, require_play

MAX_SEED = 2**62
MAX_ENTRANTS = 100

Rules = Mapping[str, object] | str | None
"""Options by name, or `"name=value name=value"` as in a record."""


def read_setup(game: str, players: object, rules: Rules, position: str | None) -> Setup:
    if not isinstance(game, str):
        raise OptionError(f'game must be an id such as "pa-ka", not {quoted(game)}')
    if isinstance(rules, str):
        try:
            rules = read_pairs(rules.split())
        except OptionError as error:
            raise OptionError(f"rules: {error}") from None
    rules = {} if rules is None else rules
    if not (isinstance(rules, Mapping) and all(isinstance(name, str) for name in rules)):
        raise OptionError(f"rules must map the names of options to values, not {quoted(rules)}")
    start = {} if position is None else {"position": position}
    return require_play(local_setup(game, players, {**rules, **start}))


def read_entrants(argument: str, players: Iterable[Player]) -> list[Entrant]:
    if isinstance(players, str | bytes | set | Mapping) or not isinstance(players, Iterable):
        raise OptionError(f'{argument} is a list of bots, such as ["casual", "random"]')
    listed = list(players)
    if len(listed) > MAX_ENTRANTS:
        raise OptionError(f"{argument} has {len(listed):,} bots; the limit is {MAX_ENTRANTS}")
    return [read_entrant(player) for player in listed]


def read_match(
    setup: Setup,
    entrants: Sequence[Entrant],
    seed: int | None,
    rotate: bool,
    opening: int,
    max_tokens: int,
) -> Match:
    for entrant in entrants:
        check_entrant(entrant, setup)
    return Match(
        setup,
        tuple(entrants),
        secrets.randbits(32) if seed is None else whole_number("seed", seed, range(MAX_SEED + 1)),
        read_switch("rotate", rotate),
        whole_number("opening", opening, range(MAX_TOKENS + 1)),
        whole_number("max_tokens", max_tokens, range(1, MAX_TOKENS + 1)),
    )


def read_switch(argument: str, given: object) -> bool:
    if isinstance(given, str):  # "no" would count as true
        raise OptionError(f"{argument} must be True or False, not {quoted(given)}")
    return bool(given)


def read_path(argument: str, given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise OptionError(f"{argument} must be a path, not {quoted(given)}")
    return expanded(given)


def check_callback(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise OptionError(f"progress must be a function, not {quoted(progress)}")
