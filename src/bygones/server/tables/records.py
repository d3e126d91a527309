"""A table as a record, and a record as a new table."""

import time
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import asdict

from bygones.bots.levels import NAMES
from bygones.core.errors import BygonesError
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.seating import HUMAN, Player, players_in, with_players
from bygones.core.play.standing import Declared
from bygones.core.records.moves import DEALT
from bygones.core.records.reading import read_record, readers
from bygones.server.errors import TooLargeError
from bygones.server.protocol.responses import OpenedRecord, RecordedGame, RecordedSeat
from bygones.server.requests import NewTable, SeatRequest, name_from_record
from bygones.server.storage.changes import STAND_IN, Metadata, Occupant, new_id
from bygones.server.tables.chance import new_seed
from bygones.server.tables.reports import setup_report
from bygones.server.tables.table import Table

MAX_GAMES = 200
MAX_DEALT = 5
"""Games of one file whose unseen tokens must be dealt, which takes a search."""


def record(table: Table, holder: str | None) -> str:
    """In a live game with hidden hands, only a device with every seat gets all the tokens."""
    held, game = table.held_by(holder), table.game.copy()
    game.tags = _tags(table)
    if table.over or len(held) == game.players:
        return game.to_record()
    return game.to_record(held[0] if len(held) == 1 else None)


def opened(text: str, named: str | None, index: int) -> OpenedRecord:
    games = _games_in(text, named)
    if index >= len(games):
        raise BygonesError(f"index counts from 0, and the file's last game is {len(games) - 1}")
    game, result = games[index], games[index].result
    return OpenedRecord(
        **asdict(setup_report(game.setup)),
        record=text if len(games) == 1 and not named else game.to_record(),
        length=game.length,
        tags=game.tags,
        over=result is not None,
        result=story.verdict(game.setup, result) if result else None,
        seats=recorded_seats(game),
        notices=game.notices,
        games=[
            RecordedGame(
                one.setup.box.about.TITLE, [s.name for s in recorded_seats(one)], one.length
            )
            for one in games
        ],
    )


def _games_in(text: str, named: str | None) -> list[Game]:
    unread = list(islice(readers(text, game=named), MAX_GAMES + 1))
    if len(unread) > MAX_GAMES:
        raise TooLargeError(f"The file is over the limit here of {MAX_GAMES} games.")
    games: list[Game] = []
    for read in unread:
        games.append(read())
        if sum(DEALT in game.notices for game in games) > MAX_DEALT:
            raise TooLargeError(
                f"The file is over the limit here of {MAX_DEALT} games with hidden tiles left out."
            )
    return games


def recorded_seats(game: Game) -> list[RecordedSeat]:
    """A bot that this server does not have, such as a user's own, gets a stand-in."""
    return [
        RecordedSeat("here", name_from_record(name), None)
        if kind.lower() == HUMAN
        else RecordedSeat("bot", name_from_record(name), kind if kind in NAMES else STAND_IN)
        for name, kind in players_in(game.tags, game.players)
    ]


def game_for(asked: NewTable) -> Game:
    if asked.record is None:
        if asked.length is not None:
            raise BygonesError("length needs a record to cut")
        if asked.seats and "players" not in asked.model_fields_set:
            asked.players = len(asked.seats)
        return Game(asked.setup())
    if asked.rules or asked.board or asked.position:
        raise BygonesError("a record has its own rules, board and position")
    game = read_record(asked.record)
    if asked.length is not None:  # to play on from there, though it be where someone resigned
        game = game.copy(asked.length)
        game.declared = Declared()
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
    )


def _tags(table: Table) -> dict[str, str]:
    """A person's seat is recorded as theirs, though a bot may be minding it."""
    players = [
        Player(one.name, one.level if one.level and not one.is_a_persons else HUMAN)
        for one in table.meta.seats
    ]
    outdated = "date", "result", "seed"  # a terminal game's seed would give its hidden draws away
    kept = {k: v for k, v in table.game.tags.items() if k.lower() not in outdated}
    date = time.strftime("%Y-%m-%d", time.gmtime(table.created))
    tags = with_players({**kept, "Date": date}, players)
    if result := table.game.result:
        tags["Result"] = story.verdict(table.game.setup, result)
    return tags
