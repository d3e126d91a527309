"""A change in the making, tried on a copy so that a refusal or a failed write costs nothing."""

import time
from dataclasses import replace

from bygones.core.play.game import Game
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE
from bygones.server import frames
from bygones.server.errors import RefusedError
from bygones.server.storage.changes import Change, Facts, How, Sitter, new_id
from bygones.server.storage.store import Entry
from bygones.server.tables.chance import Fate, new_seed
from bygones.server.tables.table import Table


class Draft:
    def __init__(self, table: Table) -> None:
        self.table = replace(table, game=table.game.copy())
        """The table as it will be, but for its `origins`, which are not to be touched."""
        self.sequel: Entry | None = None
        """A new table, to be stored before this change points to it."""
        self._facts = table.facts
        self._keep: int | None = None
        self._tokens: list[tuple[str, How]] = []

    def note(self, **facts: object) -> None:
        self.table.facts = self.table.facts.but(**facts)

    def reseat(self, seat: int, **sitter: object) -> None:
        seats = list(self.table.facts.seats)
        seats[seat] = seats[seat].but(**sitter)
        self.note(seats=tuple(seats))

    def play(self, token: str, how: How = "played") -> None:
        self.table.game.play(token)
        self._add_last(how)

    def spin(self) -> None:
        game, facts = self.table.game, self.table.facts
        game.spin(Fate(facts.seed, facts.branch, game.length))
        self._add_last("spun")

    def take_back(self, length: int) -> None:
        self.table.game.timeline.rewind(length)
        self._keep = length
        self.note(branch=self.table.facts.branch + 1)

    def finish(self, header: str | None = None) -> Entry:
        """Play all that needs nobody's decision, and return the journal's next entry."""
        table = self.table
        while not table.over and table.game.length < MAX_TOKENS and self._play_unasked():
            pass
        if table.game.to_move is None and self._tokens:
            self.note(proposal=None)
        facts = table.facts if header or table.facts is not self._facts else None
        change = Change(header=header, keep=self._keep, facts=facts, tokens=tuple(self._tokens))
        return Entry(table.id, table.version + 1, int(time.time()), change.stored())

    def _add_last(self, how: How) -> None:
        game = self.table.game
        if game.length > MAX_TOKENS:
            raise RefusedError(f"The game has reached the limit of {MAX_TOKENS:,} tokens.")
        self._tokens.append((game.setup.box.notation.TOKENS[game.timeline.codes[-1]], how))

    def _play_unasked(self) -> bool:
        game, facts = self.table.game, self.table.facts
        line, by_bot = game.timeline, facts.seats[game.turn].kind == "bot"
        if game.to_move == CHANCE:
            if facts.own_dice or (not by_bot and frames.spin_label(line.position())):
                return False
            self.spin()
            return True
        # A move that asks to be confirmed waits even if it is the only one. Hurrying it would
        # tell the others that a hidden hand had no choice.
        if line.count > 1 or frames.gesture_of(line.position(), line.legal()[0]).confirm:
            return False
        self.play(game.legal_moves()[0], "forced")
        return True


def first_entry(
    game: Game, seats: tuple[Sitter, ...], host: str, *, own_dice: bool, hints: bool
) -> Entry:
    """The entry that makes a table, which plays on from `game`."""
    facts = Facts(
        seats=seats, host=host, invitation=new_id(), seed=new_seed(), own_dice=own_dice, hints=hints
    )
    opening = game.copy(0)
    draft = Draft(Table(new_id(), opening, facts, created=0))
    for token in game.history:
        draft.play(token, "recorded")
    return draft.finish(header=opening.to_record())
