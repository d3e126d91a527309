"""The study file. `docs/studies.md` gives the format."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from bygones.core.boards import read_board_file
from bygones.core.box.registry import find_box
from bygones.core.errors import BygonesError, quoted
from bygones.core.files.fields import Fields, read_toml
from bygones.core.files.text import read_file
from bygones.core.options import option_name
from bygones.core.play.game import is_path
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.setup import Setup
from bygones.lab.entrants import Entrant, read_entrant
from bygones.lab.match import Match
from bygones.lab.simulation import MAX_SEED

FORMAT = 1
MAX_VARIANTS = 200
MIN_GAMES, USUAL_GAMES, MAX_GAMES = 10, 1000, 10**9
FINEST, ROUGHEST = 0.0001, 0.25
BASELINE = "Baseline"

_LONGEST_TEXT = 1000
_SETTINGS = (
    *("format", "name", "game", "players", "bot", "weaker", "games", "precision"),
    *("seed", "opening", "max_tokens", "combine"),
)


@dataclass(frozen=True)
class Variant:
    name: str
    setup: Setup
    baseline: int
    """The index of the variant that this is compared with: a baseline's is its own."""


@dataclass(frozen=True)
class Study:
    name: str
    variants: tuple[Variant, ...]
    bot: Entrant
    weaker: Entrant | None
    games: int
    """For each variant; with a `precision`, at most."""
    precision: float | None
    seed: int
    opening: int
    max_tokens: int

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


def read_study(path: str | os.PathLike[str]) -> Study:
    """Board files are looked for beside the study."""
    fields = read_toml(read_file(path), str(path))
    version = fields.get("format", FORMAT)
    if version.number(1, 10**6) > FORMAT:
        version.fail(f"study format {version.value} needs a newer Bygones; this one reads {FORMAT}")
    variants = _variants(fields, Path(path).expanduser().parent)
    bot, weaker = _entrant(fields.get("bot", "casual")), fields.get("weaker", "random")
    rival = None if weaker.text(_LONGEST_TEXT).lower() == "none" else _entrant(weaker)
    precision = _precision(fields["precision"]) if "precision" in fields else None
    games = fields.get("games", MAX_GAMES if precision else USUAL_GAMES)
    return Study(
        name=fields.get("name", "").text(200) or f"A study of {variants[0].setup.box.lid.TITLE}",
        variants=variants,
        bot=bot,
        weaker=None if rival == bot else rival,
        games=games.number(MIN_GAMES, MAX_GAMES),
        precision=precision,
        seed=fields.get("seed", 1).number(0, MAX_SEED),
        opening=fields.get("opening", 0).number(0, MAX_TOKENS),
        max_tokens=fields.get("max_tokens", MAX_TOKENS).number(1, MAX_TOKENS),
    )


@contextmanager
def _blaming(field: Fields, context: str = "") -> Iterator[None]:
    try:
        yield
    except BygonesError as error:
        field.fail(f"{context}{error}")


def _entrant(field: Fields) -> Entrant:
    name = field.text(_LONGEST_TEXT)
    with _blaming(field):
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


@dataclass(frozen=True)
class _Choice:
    """One value of one option, checked, and as a variant's name shows it."""

    option: str
    value: object
    shown: str
    field: Fields


@dataclass(frozen=True)
class _Change:
    """How a variant differs from the baseline."""

    choices: tuple[_Choice, ...]
    field: Fields
    name: str = ""
    players: tuple[int, ...] = ()


class _Reader:
    def __init__(self, game: str, folder: Path) -> None:
        self.game, self.folder = game, folder
        self.options = {option.name: option for option in find_box(game).options.OPTIONS}

    def counts(self, field: Fields) -> tuple[int, ...]:
        counts = []
        for item in _one_or_more(field):
            counts.append(item.number(1, 10**6))
            with _blaming(item):
                Setup.of(self.game, counts[-1])
        return tuple(dict.fromkeys(counts))

    def choice(self, key: str, field: Fields) -> _Choice:
        name, given = option_name(key), field.value
        if name not in self.options and name in _SETTINGS:
            field.fail(f"{name} belongs at the top of the file, above the first [heading]")
        if isinstance(given, list | dict):
            field.fail(f"{quoted(key)} takes one value here; list several under [vary]")
        if isinstance(given, str):
            given = field.text(_LONGEST_TEXT)
        elif not isinstance(given, bool):
            given = field.number(-(10**9), 10**9)
        with _blaming(field):
            if name not in self.options:
                Setup.of(self.game, find_box(self.game).lid.PLAYERS[0], {name: given})
            if name == "board" and is_path(given):
                board = read_board_file(self.folder / given)
                return _Choice(name, board, f"board={given}", field)
            value = self.options[name].read(given)
        return _Choice(name, value, f"{name}={value}", field)

    def choices(self, table: Fields) -> tuple[_Choice, ...]:
        return tuple(self.choice(key, table[key]) for key in table.keys())  # noqa: SIM118

    def varied(self, table: Fields, combine: bool) -> Iterator[_Change]:
        keys = table.keys()
        lists = [[self.choice(key, item) for item in _one_or_more(table[key])] for key in keys]
        if not combine:
            yield from (_Change((one,), one.field) for values in lists for one in values)
        elif (count := math.prod(map(len, lists))) > MAX_VARIANTS:
            table.fail(f"these make {count:,} combinations; the limit is {MAX_VARIANTS} variants")
        else:
            yield from (_Change(choices, table) for choices in product(*lists))

    def named(self, table: Fields) -> _Change:
        return _Change(
            self.choices(table.without("name", "players")),
            table,
            table.get("name", "").text(),
            self.counts(table["players"]) if "players" in table else (),
        )


def _one_or_more(field: Fields) -> list[Fields]:
    items = field.items(MAX_VARIANTS) if isinstance(field.value, list) else [field]
    if not items:
        field.fail(f"{field.label} lists nothing")
    return items


def _variants(fields: Fields, folder: Path) -> tuple[Variant, ...]:
    """For each player count: the baseline, then each different set-up that the changes make."""
    name = fields["game"].text()
    with _blaming(fields["game"]):
        box = find_box(name)
    reader = _Reader(box.id, folder)
    for key in fields.keys():  # noqa: SIM118
        if option_name(key) in reader.options:
            fields[key].fail(f"{key} is a rule: put it under [rules] or [vary]")
    fields.only(*_SETTINGS, "rules", "vary", "variant")
    counts = reader.counts(fields.get("players", box.lid.PLAYERS[0]))
    rules = fields.get("rules", {})
    usual = {choice.option: choice.value for choice in reader.choices(rules)}
    changes = [
        _Change((), rules, BASELINE),
        *reader.varied(fields.get("vary", {}), _yes(fields.get("combine", False))),
        *map(reader.named, _one_or_more(fields["variant"]) if "variant" in fields else []),
    ]
    for change in changes:
        if stray := set(change.players) - set(counts):
            change.field["players"].fail(f"add {min(stray)} to players at the top of the file")
    variants: list[Variant] = []
    for players in counts:
        setups = _setups(box.id, players, usual, changes)
        variants += [Variant(name, setup, len(variants)) for setup, name in setups.items()]
    if len(variants) > MAX_VARIANTS:
        fields.fail(f"the study has {len(variants)} variants; the limit is {MAX_VARIANTS}")
    return tuple(variants)


def _setups(
    game: str, players: int, usual: Mapping[str, object], changes: list[_Change]
) -> dict[Setup, str]:
    names: dict[Setup, str] = {}
    for change in changes:
        if change.players and players not in change.players:
            continue
        shown = " ".join(choice.shown for choice in change.choices)
        chosen = {choice.option: choice.value for choice in change.choices}
        with _blaming(change.field, f"with {players} players{shown and ' and '}{shown}: "):
            setup = Setup.of(game, players, {**usual, **chosen})
        if change.name and change.name in names.values():
            change.field.fail(f"two variants are named {quoted(change.name)}")
        if change.name and setup in names:
            change.field.fail(f"{quoted(change.name)} has the same rules as {names[setup]}")
        names.setdefault(setup, change.name or shown)
    return names


def _yes(field: Fields) -> bool:
    if isinstance(field.value, bool):
        return field.value
    return field.choice("true", "false", "yes", "no") in ("true", "yes")
