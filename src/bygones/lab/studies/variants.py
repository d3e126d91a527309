"""The variants that a study file asks for, with short names for them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import NamedTuple

from bygones.core.boards import Board, read_board
from bygones.core.box.registry import Named, find_named
from bygones.core.errors import BygonesError, OptionError, quoted
from bygones.core.files.fields import Fields
from bygones.core.files.text import read_file
from bygones.core.options import option_name
from bygones.core.play.game import is_path
from bygones.core.setup import MAX_POSITION, Setup
from bygones.lab.match import require_play

BASELINE = "Baseline"
POSITION, USUAL = "position", "usual"
LONGEST_TEXT = 1000

# The limits on the work of reading a study. Each is checked before that work is done.
MAX_VARIANTS = 2000
MAX_LISTED = 200
MAX_BOARD_TEXT = 1_000_000
MAX_WITH_POSITION = 200


@dataclass(frozen=True)
class Variant:
    name: str
    setup: Setup
    baseline: int
    """The index of the variant that this is compared with: a baseline's is its own."""
    label: str
    """Shorter than `name`, and unlike any other's with as many players."""
    settings: dict[str, str]
    """Each option's value as text, and the position's; a board file goes by its name."""


class Skipped(NamedTuple):
    """A combination that the rules do not allow."""

    name: str
    players: int
    reason: str


@contextmanager
def errors_at(place: Fields, context: str = "") -> Iterator[None]:
    try:
        yield
    except BygonesError as error:
        place.fail(f"{context}{error}")


class _Choice(NamedTuple):
    """One value of one option, checked, and as a variant's name shows it."""

    option: str
    value: object
    shown: str
    place: Fields


class _Change(NamedTuple):
    """How a variant differs from the baseline."""

    choices: tuple[_Choice, ...]
    place: Fields
    name: str = ""
    players: tuple[int, ...] = ()
    may_skip: bool = False


def check_keys(fields: Fields, settings: Sequence[str]) -> None:
    """`settings` are the file's keys that are not about variants."""
    rules = [POSITION, *(option.name for option in _named(fields).box.options.OPTIONS)]
    for key in fields.keys():  # noqa: SIM118
        if option_name(key) in rules:
            fields[key].fail(f"{key} is a rule: put it under [rules] or [vary]")
    fields.only(*settings, "rules", "vary", "variant")


def _named(fields: Fields) -> Named:
    name = fields["game"].text()
    with errors_at(fields["game"]):
        return find_named(name)


def read_variants(
    fields: Fields, folder: Path, settings: Sequence[str], *, combine: bool
) -> tuple[tuple[Variant, ...], tuple[Skipped, ...]]:
    """For each player count: the baseline, then each different set-up that the changes make."""
    reader = _Reader(_named(fields), folder, settings)
    counts = reader.counts(fields.get("players", reader.box.about.PLAYERS[0]))
    rules, vary = fields.get("rules", {}), fields.get("vary", {})
    tables = _one_or_more(fields["variant"]) if "variant" in fields else []
    _check_size(rules, vary, tables, len(counts), combine)
    usual = reader.choices(rules)
    changes = [_Change((), rules, BASELINE), *reader.varied(vary, combine)]
    changes += map(reader.named, tables)
    for change in changes:
        if stray := set(change.players) - set(counts):
            change.place["players"].fail(f"add {min(stray)} to players at the top of the file")
    variants: list[Variant] = []
    for players in counts:
        variants += reader.variants(players, usual, changes, len(variants))
    return tuple(variants), tuple(reader.skipped)


def _check_size(
    rules: Fields, vary: Fields, tables: list[Fields], counts: int, combine: bool
) -> None:
    if len(vary.keys()) > MAX_LISTED:
        vary.fail(f"vary has {len(vary.keys())} entries; the limit is {MAX_LISTED}")
    sizes = [len(_one_or_more(vary[key])) for key in vary.keys()]  # noqa: SIM118
    asked = counts * ((math.prod(sizes) if combine else sum(sizes)) + len(tables))
    shown = f"{asked:,}" if asked < 10**9 else "over a billion"
    if asked > MAX_VARIANTS:
        vary.fail(f"the study asks for {shown} variants; the limit is {MAX_VARIANTS:,}")
    if asked > MAX_WITH_POSITION and (POSITION in rules or POSITION in vary):
        vary.fail(f"{shown} variants start from a position; the limit is {MAX_WITH_POSITION}")


def _one_or_more(place: Fields) -> list[Fields]:
    items = place.items(MAX_LISTED) if isinstance(place.value, list) else [place]
    if not items:
        place.fail(f"{place.label} lists nothing")
    return items


@dataclass
class _Reader:
    game: Named
    folder: Path
    settings: Sequence[str]
    skipped: list[Skipped] = field(default_factory=list)
    _boards: dict[str, Board] = field(default_factory=dict)
    _board_text: int = 0
    _nicknames: dict[object, str] = field(default_factory=dict)
    """Of board files and positions."""

    def __post_init__(self) -> None:
        self.box = self.game.box
        self.options = {option.name: option for option in self.box.options.OPTIONS}

    def counts(self, place: Fields) -> tuple[int, ...]:
        counts = []
        for item in _one_or_more(place):
            counts.append(item.number(1, 10**6))
            if counts[-1] not in self.box.about.PLAYERS:
                with errors_at(item):
                    Setup.of(self.box.id, counts[-1])
        return tuple(dict.fromkeys(counts))

    def choice(self, key: str, place: Fields) -> _Choice:
        name, given = option_name(key), place.value
        if name not in self.options and name in self.settings:
            place.fail(f"{name} belongs at the top of the file, above the first [heading]")
        if isinstance(given, list | dict):
            place.fail(f"{quoted(key)} takes one value here; list several under [vary]")
        if name == POSITION:
            text = place.text(MAX_POSITION)
            number = 1 + sum(isinstance(known, str) for known in self._nicknames)
            shown = self._nicknames.setdefault(text, str(number))
            return _Choice(name, text, f"{name}={shown}", place)
        if isinstance(given, str):
            given = place.text(LONGEST_TEXT)
        elif not isinstance(given, bool):
            given = place.number(-(10**9), 10**9)
        with errors_at(place):
            if name not in self.options:
                Setup.of(self.box.id, self.box.about.PLAYERS[0], {name: given})
            if name == "board" and is_path(given):
                return _Choice(name, self._board(given), f"board={given}", place)
            value = self.options[name].read(given)
        return _Choice(name, value, f"{name}={value}", place)

    def _board(self, path: str) -> Board:
        if path not in self._boards:
            text = read_file(self.folder / path)
            self._board_text += len(text)
            if self._board_text > MAX_BOARD_TEXT:
                limit = f"{MAX_BOARD_TEXT:,} characters"
                raise OptionError(f"the study's board files together are over the limit of {limit}")
            board = self._boards[path] = read_board(text, str(self.folder / path))
            shipped = [choice.value for choice in self.options["board"].choices]
            stem = Path(path).stem
            taken = stem in (*self._nicknames.values(), *shipped)
            self._nicknames.setdefault(board, path if taken else stem)
        return self._boards[path]

    def choices(self, table: Fields) -> tuple[_Choice, ...]:
        return tuple(self.choice(key, table[key]) for key in table.keys())  # noqa: SIM118

    def varied(self, table: Fields, combine: bool) -> list[_Change]:
        keys = table.keys()
        lists = [[self.choice(key, item) for item in _one_or_more(table[key])] for key in keys]
        if combine:
            return [_Change(choices, table, may_skip=True) for choices in product(*lists)]
        return [_Change((one,), one.place) for values in lists for one in values]

    def named(self, table: Fields) -> _Change:
        return _Change(
            self.choices(table.without("name", "players")),
            table,
            table.get("name", "").text(),
            self.counts(table["players"]) if "players" in table else (),
        )

    def variants(
        self, players: int, usual: tuple[_Choice, ...], changes: list[_Change], baseline: int
    ) -> list[Variant]:
        found: dict[Setup, Variant] = {}
        for change in changes:
            if change.players and players not in change.players:
                continue
            shown = " ".join(choice.shown for choice in change.choices)
            chosen = {choice.option: choice.value for choice in (*usual, *change.choices)}
            try:
                setup = require_play(Setup.of(self.game.id, players, chosen))
            except BygonesError as error:
                if not change.may_skip:
                    change.place.fail(f"with {players} players{shown and ' and '}{shown}: {error}")
                self.skipped.append(Skipped(shown, players, str(error)))
                continue
            if change.name and any(change.name == other.name for other in found.values()):
                change.place.fail(f"two variants are named {quoted(change.name)}")
            if setup in found:
                if change.name:
                    twin = found[setup].name
                    change.place.fail(f"{quoted(change.name)} has the same rules as {twin}")
                continue
            settings = {name: str(value) for name, value in setup.options.items()}
            settings[POSITION] = self._nicknames.get(chosen.get(POSITION), USUAL)
            if setup.custom_board:
                settings["board"] = self._nicknames[setup.custom_board]
            label = change.name or _label(settings, next(iter(found.values())).settings)
            while any(label == other.label for other in found.values()):
                label += " again"
            found[setup] = Variant(change.name or shown, setup, baseline, label, settings)
        skipped = [one for one in self.skipped if one.players == players]
        if skipped and len(skipped) == sum(change.may_skip for change in changes):
            cause = f"with {players} players no combination is allowed: {skipped[0].reason}"
            changes[1].place.fail(cause)
        return list(found.values())


def _label(settings: dict[str, str], usual: dict[str, str]) -> str:
    return ", ".join(
        phrase(name, value) for name, value in settings.items() if value != usual[name]
    )


def phrase(option: str, value: str) -> str:
    """An option's value in the fewest words that still say which option it is."""
    words = option.replace("_", " ")
    usual = f"{words} {value}" if value.isdigit() else f"{words}: {value}"
    return {"yes": words, "no": f"no {words}", "none": f"no {words}"}.get(value, usual)
