"""A change in the making, tried on a copy so that a refusal or a failed write costs nothing."""

import random
import time
from collections.abc import Iterable
from typing import Any

from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.standing import AGREED_DRAW, Declared
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE
from bygones.core.sentences import as_data, say
from bygones.service import frames
from bygones.service.changes import (
    STAND_IN,
    Activity,
    ActivityKind,
    Change,
    ChatLine,
    How,
    Metadata,
    Result,
    new_id,
)
from bygones.service.errors import RefusedError
from bygones.service.journal import Entry
from bygones.service.tables import clocks
from bygones.service.tables.chance import Fate
from bygones.service.tables.table import Table

MAX_ACTIVITY = 5000


class Transaction:
    def __init__(self, table: Table) -> None:
        self.table = Table(**vars(table))  # several times quicker than `copy`
        """Its `game` and `meta` are as they will be. The rest is as it was, and is only read."""
        self.table.game = table.game.copy()
        self.next_table: Entry | None = None
        """A new table, to be stored before this change points to it."""
        self.chat: ChatLine | None = None
        self.mover: int | None = None
        """The seat whose player has just acted, for as long as its turn lasts."""
        self.looked = False
        """A shared device has reached the player on turn, whose clock was waiting for that."""
        self._before = table
        self._keep: int | None = None
        self._tokens: list[tuple[str, How]] = []
        self._activity: list[Activity] = []

    def update(self, **meta: object) -> None:
        self.table.set_meta(self.table.meta.but(**meta))

    def reseat(self, seat: int, **occupant: object) -> None:
        seats = list(self.table.meta.seats)
        seats[seat] = seats[seat].but(**occupant)
        self.update(seats=tuple(seats))

    def log(self, kind: ActivityKind, by: int | None = None, *seats: int, **details: Any) -> None:
        text = as_data(details.pop("text", ""))
        self._activity.append(Activity(kind=kind, by=by, seats=seats, text=text, **details))

    def check_room_in_log(self) -> None:
        """For what can be repeated without end. Answering, reclaiming and resigning always work."""
        if self.table.activity_count >= MAX_ACTIVITY:
            raise RefusedError(
                say(
                    "This table has reached its limit of {most:,} offers and changes of seat.",
                    most=MAX_ACTIVITY,
                )
            )

    def drop_proposal(self) -> None:
        """What it was made under has changed."""
        if proposal := self.table.meta.proposal:
            self.log("lapsed", proposal.by, proposal=proposal.kind)
            self.update(proposal=None)

    def play(self, token: str, how: How = "played") -> None:
        self._before_token()
        self.table.game.play(token)
        self._add_last(how)

    def spin(self) -> None:
        game, meta = self.table.game, self.table.meta
        self._before_token()
        if meta.same_luck:  # by the place alone, as a terminal's saved game expects of its seed
            game.spin(random.Random(f"{int(meta.seed, 16)} {game.length}"))
        else:
            game.spin(Fate(meta.seed, meta.branch, game.length))
        self._add_last("spun")

    def take_back(self, length: int) -> None:
        self.table.game.timeline.rewind(length)
        self._keep = length
        self.update(branch=self.table.meta.branch + 1)

    def finish(self, header: str | None = None, times: tuple[tuple[int, int], ...] = ()) -> Change:
        """Play all that needs nobody's decision, and return what has changed."""
        table = self.table
        while not table.over and table.game.length < MAX_TOKENS and self._play_unasked():
            pass
        if table.meta.proposal and self._tokens:
            if table.over:
                self.update(proposal=None)
            elif table.still_in != self._before.still_in:
                self.drop_proposal()
        change = Change(
            header=header,
            keep=self._keep,
            facts=table.meta if header or table.meta is not self._before.meta else None,
            tokens=tuple(self._tokens),
            activity=tuple(self._activity),
            chat=self.chat,
            times=times,
        )
        if table.meta.clock:
            return clocks.timed(self._before, table, change, looked=self.looked)
        return change

    def entry(self, change: Change) -> Entry:
        return Entry(self.table.id, self.table.version + 1, int(time.time()), change.stored())

    def _before_token(self) -> None:
        """A take back undoes one turn of its asker's at most, even if bots play on meanwhile."""
        asked = self.table.meta.proposal
        if (
            asked
            and asked.kind == "takeback"
            and (asked.correction or asked.by == self.table.game.turn)
        ):
            self.drop_proposal()

    def _add_last(self, how: How) -> None:
        game = self.table.game
        if game.length > MAX_TOKENS:
            raise RefusedError(
                say("The game has reached the limit of {most:,} tokens.", most=MAX_TOKENS)
            )
        self._tokens.append((game.setup.box.notation.TOKENS[game.timeline.codes[-1]], how))
        if game.turn != self.mover:
            self.mover = None

    def _waits_for_spin(self) -> bool:
        table, game = self.table, self.table.game
        is_bot = table.meta.seats[game.turn].level
        if table.meta.own_dice:
            return not is_bot or table.spins_for(game.turn) is not None
        return not is_bot and bool(frames.spin_label(game.timeline.position()))

    def _play_unasked(self) -> bool:
        table, game = self.table, self.table.game
        line, occupant = game.timeline, table.meta.seats[game.turn]
        if game.to_move == CHANCE:
            if self._waits_for_spin():
                return False
            self.spin()
            return True
        if line.count > 1:
            return False
        # People who share a device each get their own turn, even one that holds no choice.
        sharing = table.played_by(occupant.holder)
        if len(sharing) > 1 and game.turn in sharing and self.mover is None:
            return False
        # A move that asks to be confirmed waits even if it is the only one. Hurrying it would
        # tell the others that a hidden hand had no choice.
        if frames.gesture_of(line.position(), line.legal()[0]).confirm:
            return False
        self.play(game.legal_moves()[0], "forced")
        return True


def first_entry(
    game: Game,
    meta: Metadata,
    notices: Iterable[str] = (),
    *,
    own: bool = False,
    left: tuple[int, ...] | None = None,
) -> Entry:
    """The entry that makes a table, which plays on from `game` or shows how it ended.

    If the game is these players' `own`, its moves can be taken back as if they were made here.
    The clocks show what is `left`, or else what the game's own times give.
    """
    opening = game.copy(0)
    opening.declared = Declared()
    opening.tags = {name: text for name, text in game.tags.items() if name.lower() != "result"}
    change = Transaction(Table(new_id(), opening, meta, created=0))
    for token in game.history:
        change.mover = change.table.game.turn
        spun = change.table.game.to_move == CHANCE and not meta.own_dice
        change.play(token, "recorded" if not own else "spun" if spun else "played")
    for seat in game.declared.resigned:
        level = meta.seats[seat].level or (None if game.result else STAND_IN)
        change.reseat(seat, resigned=True, level=level, timed_out=seat in game.declared.timed_out)
    if (result := game.result) and not change.table.over:
        by_resigning = game.declared.resigned and list(result.winners) == change.table.still_in
        reason = "" if result == AGREED_DRAW or by_resigning else as_data(result.reason)
        text = str(story.verdict(game.setup, result))
        change.update(agreed=Result(winners=result.winners, text=text, reason=reason))
    for notice in notices:
        change.log("notice", text=notice)
    times = tuple((number, round(1000 * seconds)) for number, seconds in game.declared.times)
    first = change.finish(opening.to_record(), times)
    return change.entry(
        first.but(clock=first.clock.but(left=left)) if left and first.clock else first
    )
