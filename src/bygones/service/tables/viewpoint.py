"""What one connection sees of a table, and so where hidden hands are guarded."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bygones.core.drawing.scene import Gesture
from bygones.core.errors import BygonesError
from bygones.core.languages import ENGLISH, Language, speaking
from bygones.core.play import story
from bygones.core.play.showing import gestures, outcomes
from bygones.core.seats import CHANCE, REFEREE, Viewer
from bygones.core.sentences import Voice, paragraph, say
from bygones.service import frames
from bygones.service.changes import Occupant
from bygones.service.encoding import told
from bygones.service.errors import ForbiddenError
from bygones.service.protocol.messages import Moment, State
from bygones.service.protocol.models import Action, Activity, DiceEntry, Turn, You
from bygones.service.tables import chat, next_tables, proposals, seats, takebacks, wording
from bygones.service.tables.narration import Narration
from bygones.service.tables.table import Logged, Table
from bygones.service.tables.update import Update


class Viewpoint:
    def __init__(self, table: Table, holder: str | None, language: Language = ENGLISH) -> None:
        self.table, self.holder, self.language = table, holder, language
        self.seats: list[int] = []
        self.viewer: int | None = None
        self.voice: Voice | None = None
        self._shared = False
        """Whether people who must not see each other's hands take turns at this device."""
        self._occupants: tuple[Occupant, ...] = ()
        self._lasting: tuple[object, You] | None = None
        self.follow()

    def follow(self) -> bool:
        """Keep up with the table. True if the steps that were sent would now be told otherwise."""
        table, before = self.table, (self.seats, self.voice)
        if table.meta.seats is not self._occupants:
            self._sit()
        # When the turn passes to another seat of this device, show it, or first cover up.
        if table.game.turn in self._played and table.game.turn != self.viewer:
            self.viewer = None if self._shared else table.game.turn
        return (self.seats, self.voice) != before

    def _sit(self) -> None:
        table, setup = self.table, self.table.game.setup
        self._occupants, self._played = table.meta.seats, table.played_by(self.holder)
        if (held := table.held_by(self.holder)) != self.seats:
            self.seats, self._shared = held, setup.has_secrets and len(held) > 1
            self.viewer = held[0] if held and not self._shared else None
        with speaking(self.language):
            self.voice = wording.voice(setup, table.meta.seats, self.holder)

    def look(self, seat: int | None) -> None:
        if seat is not None:
            seats.check_held(self.table, self.holder, seat)
        if seat is not None or self._shared:
            self.viewer = seat

    @property
    def _reader(self) -> Viewer:
        """Whose account of events is sent. A log stays on a shared screen, so it tells no hand."""
        return None if self._shared else self.viewer

    @property
    def past_reader(self) -> Viewer:
        return REFEREE if self.table.over else self._reader

    @property
    def _handover(self) -> int | None:
        turn = self.table.game.turn
        waiting = self._shared and turn in self._played and not self.table.over
        return turn if waiting and turn != self.viewer else None

    @property
    def _to_act(self) -> bool:
        return bool(self.holder) and self.table.actor == self.holder and self._handover is None

    @property
    def may_hint(self) -> bool:
        game = self.table.game
        return self._to_act and game.to_move != CHANCE and self.table.allows_hints(game.turn)

    @property
    def may_analyse(self) -> bool:
        table = self.table
        allowed = bool(self.seats) and all(map(table.allows_hints, self.seats))
        return table.over or table.meta.hints or allowed

    def state(self, update: Update) -> State:
        return State(
            table=update.report,
            you=self._you(update),
            branch=self.table.meta.branch,
            length=self.table.game.length,
            start=update.start,
            steps=update.steps(self.viewer, self._reader),
            log=update.log(self._reader),
            frame=update.frame(self.viewer),
            turn=self._turn(update) if self._to_act else None,
        )

    def activity(self, lines: Iterable[Logged]) -> list[Activity]:
        """Each line names the people who sat there at the time."""
        setup, shown = self.table.game.setup, []
        for line in lines:
            number, at, length, what, occupants = line
            text = told(wording.activity(setup, line), wording.voice(setup, occupants, self.holder))
            shown.append(Activity(number, at, length, what.kind, what.by, what.seats, text))
        return shown

    def _you(self, update: Update) -> You:
        table, holder = self.table, self.holder
        if not self._lasting or self._lasting[0] is not update.report.seats:
            self._lasting = update.report.seats, self._lasting_part(update)
        you = self._lasting[1]
        can = proposals.open_to(table, holder, update.still_in)
        if self.may_hint:
            can.append("hint")
        can += you.can
        if chat.to_nudge(table, holder):
            can.append("nudge")
        entries = self._entries() if table.meta.own_dice and "takeback" in can else ()
        return replace(you, viewer=self.viewer, handover=self._handover, can=can, entries=entries)

    def _lasting_part(self, update: Update) -> You:
        """What holds until the table's report is made anew, which few moves bring about."""
        table, holder = self.table, self.holder
        is_host = holder == table.meta.host
        inviting = (is_host or self.seats) and any(seat.open for seat in update.report.seats)
        can: list[Action] = ["review"] if table.over else []
        if self.may_analyse:
            can.append("analyse")
        if chat.may_write(table, holder):
            can.append("chat")
        reclaim = [] if table.over else seats.reclaimable(table, holder)
        notices = dict.fromkeys(wording.notice(table, holder, seat) for seat in reclaim)
        return You(
            seats=self.seats,
            host=is_host,
            viewer=None,
            handover=None,
            invitation=table.meta.invitation if inviting else None,
            can=can,
            reclaim=reclaim,
            notice=paragraph(notices) if notices else None,
            hand_over=seats.for_a_bot(table, holder),
            reopen=seats.to_reopen(table, holder),
            continue_without=next_tables.can_go_without(table, holder),
            next_table=table.next_table(holder),
            entries=(),
        )

    def _entries(self) -> list[DiceEntry]:
        game, entries = self.table.game, []
        for number in takebacks.correctable(self.table, self.holder):
            line = game.timeline.copy(number)
            before = line.position()
            choices = outcomes(before, line.legal())
            seen = story.token_as_seen(before, game.timeline.codes[number], self.viewer)
            entries += [
                DiceEntry(number, one.label, choices) for one in choices if one.token == seen
            ]
        return entries

    def _turn(self, update: Update) -> Turn:
        game = self.table.game
        if game.to_move != CHANCE:
            return Turn(game.turn, gestures(update.position, game.timeline.legal()), None)
        if self.table.meta.own_dice:
            buttons = outcomes(update.position, game.timeline.legal())
            return Turn(game.turn, buttons, None)
        return Turn(game.turn, (), frames.spin_label(update.position))

    def explain(self, picks: Sequence[str]) -> None:
        """Raise the refusal that these picks would meet, if they mean a token. Play nothing."""
        game = self.table.game
        if not self._to_act:
            raise ForbiddenError(say("It is not your turn."))
        if game.to_move != CHANCE and game.setup.box.has("gestures"):
            part = game.setup.box.gestures
            if token := part.attempt(game.timeline.position(), picks):
                game.after(token)

    def past(self, message_id: int | None, number: int, show: str | None) -> Moment:
        """The position after `number` tokens. Once the game is over, its mover's hand is shown."""
        self.check_number(number)
        table, game = self.table, self.table.game.copy(number)
        position, narration = game.timeline.position(), Narration(table)
        standing = game.standing
        open_hands = table.over and game.setup.has_secrets
        frame = frames.frame(position, game.turn if open_hands else self.viewer)
        if number == table.game.length:
            frame.prompt = wording.prompt(table, position)
        before = narration.transitions(max(number - 1, 0), number)
        step = next((narration.step(one, self.past_reader) for one in before), None)
        shown: list[Gesture | None] = [None, None]
        if show is not None:
            if game.setup.has_secrets and not table.over:  # trying tokens would reveal a hand
                raise ForbiddenError(say("Moves can be shown once the game is over."))
            by_chance = game.to_move == CHANCE
            game.play(show)
            codes = game.timeline.codes[-1], *table.game.timeline.codes[number : number + 1]
            for place, code in enumerate(() if by_chance else codes):
                shown[place] = frames.gesture_of(position, code)
        return Moment(message_id, number, frame, standing, step, shown[0], shown[1])

    def check_number(self, number: int) -> None:
        if number > self.table.game.length:
            raise BygonesError(f"the game has only {self.table.game.length} tokens")
