"""The study file. `docs/studies.md` gives the format."""

import math
import os
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from bygones.core.errors import quoted
from bygones.core.files.fields import Fields, read_toml
from bygones.core.files.text import read_file
from bygones.core.records.reading import MAX_TOKENS
from bygones.lab.arguments import MAX_SEED, read_path
from bygones.lab.entrants import Entrant, check_entrant, read_entrant
from bygones.lab.match import Match
from bygones.lab.studies.criteria import Criteria, read_criteria
from bygones.lab.studies.race import Race
from bygones.lab.studies.variants import (
    LONGEST_TEXT,
    Skipped,
    Variant,
    check_keys,
    errors_at,
    read_variants,
)

FORMAT = 2
MIN_GAMES, USUAL_GAMES, MAX_GAMES = 10, 1000, 10**9
FINEST, ROUGHEST = 0.0001, 0.25
RACED_ABOVE = 200
"""With more variants than this, a study races them unless it says otherwise."""
USUAL_FINALISTS, MAX_FINALISTS = 4, 100

_SETTINGS = (
    *("format", "name", "game", "players", "bot", "weaker", "games", "precision"),
    *("seed", "opening", "max_tokens", "combine", "race", "finalists", "confirm", "criteria"),
)


@dataclass(frozen=True)
class Study:
    name: str
    variants: tuple[Variant, ...]
    skipped: tuple[Skipped, ...]
    bot: Entrant
    weaker: Entrant | None
    games: int
    """For each variant; with a `precision` or in a race, at most."""
    precision: float | None
    seed: int
    opening: int
    max_tokens: int
    criteria: Criteria
    race: Race | None

    @cached_property
    def groups(self) -> list[range]:
        """The variants' indices for each player count, the baseline first."""
        starts = sorted({variant.baseline for variant in self.variants})
        return [range(*ends) for ends in pairwise([*starts, len(self.variants)])]

    @property
    def has_shared_bot(self) -> bool:
        return self.bot.shared or bool(self.weaker and self.weaker.shared)

    def match(self, variant: Variant) -> Match:
        """The study's bot in every seat."""
        entrants = (self.bot,) * variant.setup.players
        return Match(variant.setup, entrants, self.seed, False, self.opening, self.max_tokens)

    def skill_match(self, variant: Variant) -> Match:
        """The study's bot on one side, and the weaker bot on the others."""
        assert self.weaker
        entrants = tuple(self.weaker if seat.side else self.bot for seat in variant.setup.seats)
        return Match(variant.setup, entrants, self.seed, True, self.opening, self.max_tokens)


def read_study(file: str | os.PathLike[str]) -> Study:
    """Board files are looked for beside the study."""
    path = read_path("file", file)
    fields = read_toml(read_file(path), str(file))
    version = fields.get("format", FORMAT)
    if version.number(1, 10**6) > FORMAT:
        version.fail(f"study format {version.value} needs a newer Bygones; this one reads {FORMAT}")
    check_keys(fields, _SETTINGS)
    bot, weaker = _entrant(fields.get("bot", "casual")), fields.get("weaker", "random")
    rival = None if weaker.text(LONGEST_TEXT).lower() == "none" else _entrant(weaker)
    rival = None if rival == bot else rival
    precision = _precision(fields["precision"]) if "precision" in fields else None
    games = fields.get("games", MAX_GAMES if precision else USUAL_GAMES).number(
        MIN_GAMES, MAX_GAMES
    )
    name, seed = fields.get("name", "").text(200), fields.get("seed", 1).number(0, MAX_SEED)
    opening = fields.get("opening", 0).number(0, MAX_TOKENS)
    max_tokens = fields.get("max_tokens", MAX_TOKENS).number(1, MAX_TOKENS)
    criteria = read_criteria(fields.get("criteria", {}), has_skill=bool(rival))
    # The variants are the only costly part, so they come after the cheap checks.
    combine = _yes(fields.get("combine", False))
    variants, skipped = read_variants(fields, path.parent, _SETTINGS, combine=combine)
    for key, entrant in ("bot", bot), ("weaker", rival):
        for variant in variants:
            with errors_at(fields.get(key, ""), f"in {quoted(variant.label)}: "):
                check_entrant(entrant or bot, variant.setup)
    return Study(
        name=name or f"A study of {variants[0].setup.named.title}",
        variants=variants,
        skipped=skipped,
        bot=bot,
        weaker=rival,
        games=games,
        precision=precision,
        seed=seed,
        opening=opening,
        max_tokens=max_tokens,
        criteria=criteria,
        race=_race(fields, games, usual=len(variants) > RACED_ABOVE and not precision),
    )


def _race(fields: Fields, games: int, *, usual: bool) -> Race | None:
    if not _yes(fields.get("race", usual)):
        for key in ("finalists", "confirm"):
            if key in fields:
                fields[key].fail(f"{key} is for a race: add race = true")
        return None
    if "precision" in fields:
        fields["precision"].fail("a race plays a set number of games: give games, not precision")
    return Race(
        fields.get("finalists", USUAL_FINALISTS).number(1, MAX_FINALISTS),
        fields.get("confirm", games).number(MIN_GAMES, MAX_GAMES),
    )


def _entrant(field: Fields) -> Entrant:
    name = field.text(LONGEST_TEXT)
    with errors_at(field):
        return read_entrant(name)


def _precision(field: Fields) -> float:
    try:
        text = str(field.value).strip()
        value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = math.nan
    if not FINEST <= value <= ROUGHEST:
        field.fail(f'precision must be from {FINEST} to {ROUGHEST}, written as 0.02 or "2%"')
    return value


def _yes(field: Fields) -> bool:
    if isinstance(field.value, bool):
        return field.value
    return field.choice("true", "false", "yes", "no") in ("true", "yes")
