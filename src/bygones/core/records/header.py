"""From a record's tags to its set-up. No tag that could change the game is passed over unsaid."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache

from bygones.core.boards import read_board
from bygones.core.box import Box
from bygones.core.box.registry import Named, all_named, find_box, find_named, game_ids
from bygones.core.errors import FileError, OptionError, UnnamedGameError, quoted
from bygones.core.options import Variant, option_name, read_pairs, whole_number
from bygones.core.play.record import FORMAT
from bygones.core.play.tags import GAME_TAGS, MISNAMED_TAGS, SETUP_TAGS, is_misnamed
from bygones.core.records.moves import looks_like_moves, opens_like
from bygones.core.records.splitting import Record, Tag
from bygones.core.sentences import say
from bygones.core.setup import CUSTOM, Setup

NOT_A_RECORD = say(
    'this is not a record: it needs a tag such as [Game "triple-junction"], or moves'
)

_NEW_IN_FORMAT_2 = "position", "resigned"
_FOREIGN = "variant", "fen"


def read_setup(record: Record, game: str | None, version: int | None) -> Setup:
    """`game` is the reader's word for what was played. The tags that this uses up are removed."""
    box, variant = _played(record, game, foreign=version is None)
    for tag in record.tags.values():
        _check_name(record, tag, box, version)
    with record.tag("players", "2") as players:
        _checked(box.id, players)
    with record.tag("rules") as rules:
        setup = _checked(box.id, players, *_options(record, rules, variant).items())
    used = [*SETUP_TAGS]
    if version != 1 and "position" in record.tags:
        with record.tag("position") as position:
            setup = setup.starting_at(position)
        used.append("position")
    if version is None and {"fen", "setup"} & set(record.tags):
        setup = _from_fen(record, setup)
        used += "fen", "setup"
    if version is None and variant:
        used.append("variant")
    record.tags = {key: tag for key, tag in record.tags.items() if key not in used}
    return setup


def format_of(record: Record) -> int | None:
    """None for a record that was typed, or that another program wrote."""
    if "format" not in record.tags:
        return None
    with record.tag("format") as written:
        version = whole_number("Format", written, range(1, 10**6))
        if version > FORMAT:
            raise OptionError(
                say(
                    "record format {version} needs a newer Bygones; this one reads {format}",
                    version=version,
                    format=FORMAT,
                )
            )
    return version


def _played(record: Record, game: str | None, *, foreign: bool) -> Named:
    said = [] if game is None else [find_named(game)]
    if "game" in record.tags:
        with record.tag("game") as name:
            said.append(find_named(name))
            if said[0].box != said[-1].box:
                raise OptionError(
                    say(
                        "this is a record of {title}, not {other}",
                        title=said[-1].title,
                        other=said[0].title,
                    )
                )
    if foreign:
        tags = {key: tag.value for key, tag in record.tags.items()}
        for box in [said[0].box] if said else map(find_box, game_ids()):
            with record.tag("variant"):
                if box.has("dialect") and (variant := box.dialect.variant_in(tags)):
                    said.append(Named(box, variant))
    if not said:
        raise _unnamed(record)
    return next((named for named in said if named.variant), said[0])


def _unnamed(record: Record) -> FileError:
    """The moves are not tried: a list that happens to fit only one reading may just be mistyped."""
    first = " ".join(line.text for line in record.moves[:9])[:200]
    offered = [named for named in all_named() if not named.variant or named.variant.story]
    fitting = [named for named in reversed(offered) if looks_like_moves(named.box, first)]
    fitting = [named for named in fitting if opens_like(named.box, first)] or fitting
    if not fitting:
        cause = say('a record needs a tag such as [Game "triple-junction"]')
        return FileError(cause if record.tags else NOT_A_RECORD, record.line, record.source)
    cause = say(
        "the record does not name its game, and could be {titles:or}: give {flags:or}",
        titles=[named.title for named in fitting],
        flags=[f"--game {named.id}" for named in fitting],
    )
    choices = tuple((named.id, named.title) for named in fitting)
    return UnnamedGameError(cause, record.line, record.source, choices)


def _check_name(record: Record, tag: Tag, box: Box, version: int | None) -> None:
    key = tag.name.lower()
    if is_misnamed(tag.name, tag.value):
        record.fail(_no_such(tag, MISNAMED_TAGS[key]), tag.line)
    if (version == 1 and key in _NEW_IN_FORMAT_2) or (version and key in _FOREIGN):
        record.notices.append(
            say(
                "In a record of format {version}, the tag {name} is only text.",
                version=version,
                name=tag.name,
            )
        )
    elif key not in GAME_TAGS and (meant := _meant(tag, box)):
        if version is None:
            record.fail(_no_such(tag, meant), tag.line)
        record.notices.append(
            say("The tag {name} is only text. Was it meant as {meant}?", name=tag.name, meant=meant)
        )


def _no_such(tag: Tag, meant: str) -> str:
    return say("there is no tag {name}; did you mean {meant}?", name=tag.name, meant=meant)


def _meant(tag: Tag, box: Box) -> str | None:
    """The tag of ours that this one is probably a slip for."""
    key = option_name(tag.name.replace(" ", "_"))
    for option in box.options.OPTIONS:
        with suppress(OptionError):
            if option.name in (key, key.removeprefix("rules_"), key.removeprefix("rule_")):
                return f'[Rules "{option.name}={option.read(tag.value)}"]'
    if re.match(rf"({'|'.join(option.name for option in box.options.OPTIONS)}) ?=", tag.value):
        return "Rules"
    if "position" in key and "=" in tag.value:
        return "Position"
    if "players" in key and tag.value.isdigit():
        return "Players"
    close = get_close_matches(key, GAME_TAGS, n=1, cutoff=0.8)
    if not close or (close == ["players"] and not tag.value.isdigit()):  # such as Player1
        return None
    return close[0].title()


def _options(record: Record, rules: str, variant: Variant | None) -> dict[str, object]:
    pairs = re.sub(r" ?= ?", "=", re.sub(r"[\s,;]+", " ", rules)).split()
    options: dict[str, object] = {**read_pairs(pairs)}
    if "position" in options:
        raise OptionError(say("a position goes in a tag of its own, Position"))
    if variant:
        for name, value in variant.options.items():
            if str(given := options.setdefault(name, value)).lower() != str(value):
                raise OptionError(
                    say(
                        "{game} has {rule}, not {given}",
                        game=variant.name,
                        rule=f"{name}={value}",
                        given=quoted(given),
                    )
                )
    board = str(options.get("board", CUSTOM if record.board else "")).lower()
    if record.board and board != CUSTOM:
        raise OptionError(say("with a [Board] in the record, write board=custom or no board"))
    if not record.board and (board == CUSTOM or board.endswith(".toml")):
        raise OptionError(say("a record stands alone: put the board between [Board] and [/Board]"))
    if record.board:
        options["board"] = read_board(record.board.text, record.source, record.board.number)
    return options


@lru_cache(maxsize=16)
def _checked(game: str, players: str, *options: tuple[str, object]) -> Setup:
    """The games of one file mostly share a set-up, which is slow to prepare."""
    return Setup.of(game, players, dict(options))


def _from_fen(record: Record, setup: Setup) -> Setup:
    if "fen" not in record.tags:
        if record.value("setup") == "1" and setup.position is None:
            record.fail(
                say("SetUp says that a FEN tag follows, but none does"), record.tags["setup"].line
            )
        return setup
    with record.tag("fen") as fen:
        if setup.position is not None:
            raise OptionError(say("a record starts from its Position or its FEN, not both"))
        if not setup.box.has("dialect"):
            raise OptionError(
                say("{game} has no FEN; use a Position tag", game=setup.box.about.TITLE)
            )
        return setup.starting_at(setup.box.dialect.position_of(setup, fen))
