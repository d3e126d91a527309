"""A table as a record, and a record as a new table."""

import time
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import asdict

from bygones.bots.levels import NAMES
from bygones.core.errors import BygonesError, FileError, UnnamedGameError, quoted
from bygones.core.files.text import clean_text
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.seating import HUMAN, Player, players_in, with_players
from bygones.core.play.standing import Declared
from bygones.core.records.moves import DEALT
from bygones.core.records.reading import read_record, readers
from bygones.core.seats import REFEREE
from bygones.core.sentences import say
from bygones.service.changes import STAND_IN, Metadata, Occupant, new_id
from bygones.service.errors import TooLargeError, describe
from bygones.service.protocol.requests import NewTable, SeatRequest, name_from_record
from bygones.service.protocol.responses import OpenedRecord, RecordedGame, RecordedSeat
from bygones.service.tables import clocks
from bygones.service.tables.chance import new_seed
from bygones.service.tables.reports import setup_report
from bygones.service.tables.table import Table

MAX_GAMES = 200
MAX_DEALT = 5
"""Games of one file whose unseen tokens must be dealt, which takes a search."""


def record(table: Table, holder: str | None) -> str:
    """In a live game, a device that several people share is given none of their hands."""
    held, game = table.held_by(holder), table.timed_game()
    game.tags = _tags(table)
    return game.to_record(REFEREE if table.over else held[0] if len(held) == 1 else None)


def opened(file: bytes, named: str | None, index: int | None) -> OpenedRecord:
    """Without an `index`, the first game that can be read."""
    text = clean_text(file)
    games = _games_in(text, named)
    if index is None:
        index = next((n for n, one in enumerate(games) if isinstance(one, Game)), 0)
    if index >= len(games):
        raise BygonesError(f"index counts from 0, and the file's last game is {len(games) - 1}")
    if isinstance(game := games[index], FileError):
        raise game
    result = game.result
    return OpenedRecord(
        **asdict(setup_report(game.setup)),
        record=text if len(games) == 1 and not named else game.to_record(),
        length=game.length,
        tags=game.tags,
        over=result is not None,
        result=story.verdict(game.setup, result) if result else None,
        seats=recorded_seats(game),
        notices=game.notices,
        index=index,
        games=list(map(_listed, games)),
    )


def _listed(game: Game | FileError) -> RecordedGame:
    if isinstance(game, FileError):
        return RecordedGame("", [], 0, describe(game)[1])
    names = [seat.name for seat in recorded_seats(game)]
    return RecordedGame(game.setup.named.title, names, game.length, None)


def _games_in(text: str, named: str | None) -> list[Game | FileError]:
    unread = list(islice(readers(text, game=named), MAX_GAMES + 1))
    if len(unread) > MAX_GAMES:
        raise TooLargeError(say("The file is over the limit here of {most} games.", most=MAX_GAMES))
    games: list[Game | FileError] = []
    for read in unread:
        try:
            games.append(read())
        except UnnamedGameError:
            raise
        except FileError as error:
            games.append(error)
        if sum(isinstance(game, Game) and DEALT in game.notices for game in games) > MAX_DEALT:
            raise TooLargeError(
                say(
                    "The file is over the limit here of {most} games with hidden tiles left out.",
                    most=MAX_DEALT,
                )
            )
    return games


def recorded_seats(game: Game) -> list[RecordedSeat]:
    return list(map(_recorded_seat, players_in(game.tags, game.players)))


def _recorded_seat(player: Player) -> RecordedSeat:
    """A bot that the service lacks, such as a user's own, keeps its name and gets a stand-in."""
    name, kind = player
    if kind.lower() == HUMAN:
        return RecordedSeat("here", name_from_record(name), None)
    if kind in NAMES:
        return RecordedSeat("bot", name_from_record(name), kind)
    return RecordedSeat("bot", name_from_record(name or kind + " bot"), STAND_IN)


def notices(game: Game, meta: Metadata) -> list[str]:
    """The reader's, and that a stand-in plays on under another bot's name."""
    lacking = [] if game.result else _lacking(game, meta).values()
    told = [
        say("The casual bot plays on for {bot}, which is not here.", bot=quoted(one.kind))
        for one in lacking
    ]
    return [*game.notices, *told]


def _lacking(game: Game, meta: Metadata) -> dict[int, Player]:
    """By seat, the record's bots for which a stand-in sits."""
    return {
        seat: player
        for seat, player in enumerate(players_in(game.tags, game.players))
        if player.kind.lower() not in (HUMAN, *NAMES)
        and _recorded_seat(player)
        == RecordedSeat("bot", meta.seats[seat].name, meta.seats[seat].level)
    }


def game_for(asked: NewTable) -> Game:
    if asked.record is None:
        if asked.length is not None:
            raise BygonesError("length needs a record to cut")
        if asked.seats and asked.players is None:
            asked.players = len(asked.seats)
        return Game(asked.setup())
    if asked.rules or asked.board or asked.position:
        raise BygonesError("a record has its own rules, board and position")
    game = read_record(asked.record)
    if asked.length is not None:  # to play on from there, though it be where someone resigned
        game = game.copy(asked.length)
        game.declared = Declared()
        game.tags.pop(clocks.TAG, None)
    elif asked.clock:  # the record's times are of another clock
        game.declared = game.declared._replace(times=())
    return game


def metadata_for(asked: NewTable, game: Game, host: str) -> Metadata:
    wanted: Sequence[SeatRequest | RecordedSeat] = asked.seats or recorded_seats(game)
    if len(wanted) != game.players:
        raise BygonesError(f"the game is for {game.players} players, so it needs as many seats")
    seats = tuple(
        Occupant(
            holder=host if seat.kind == "here" else None,
            level=(seat.level or STAND_IN) if seat.kind == "bot" else None,
            name=seat.name,
        )
        for seat in wanted
    )
    return Metadata(
        seats=seats,
        host=host,
        invitation=new_id(),
        seed=new_seed(),
        own_dice=asked.own_dice,
        hints=asked.hints,
        clock=asked.clock or clocks.control_in(game),
    )


def _tags(table: Table) -> dict[str, str]:
    """A person's seat is recorded as theirs, though a bot may be minding it."""
    players = [
        Player(one.name, one.level if one.level and not one.holder else HUMAN)
        for one in table.meta.seats
    ]
    for seat, player in _lacking(table.game, table.meta).items():
        if not any(one.seat == seat and one.how == "played" for one in table.origins):
            players[seat] = player
    outdated = "date", "result", "seed"  # a terminal game's seed would give its hidden draws away
    kept = {k: v for k, v in table.game.tags.items() if k.lower() not in outdated}
    date = time.strftime("%Y-%m-%d", time.gmtime(table.created))
    tags = with_players({**kept, "Date": date}, players)
    if table.meta.clock:
        tags = {name: text for name, text in tags.items() if name.lower() != clocks.TAG.lower()}
        tags[clocks.TAG] = clocks.tag_of(table.meta.clock)
    if result := table.game.result:
        tags["Result"] = story.verdict(table.game.setup, result)
    return tags
