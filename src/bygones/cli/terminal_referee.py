"""Taking back, resigning and agreeing a draw, round one terminal."""

from collections.abc import Sequence

from bygones.cli import screen
from bygones.cli.keyboard import Keyboard
from bygones.core.errors import BygonesError
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.standing import Standing, side_of
from bygones.core.play.turns import has_chance_since, take_back_point
from bygones.core.seats import CHANCE, Viewer
from bygones.core.sentences import listing, tell

_SECONDS_TO_ANSWER = 1.0


class TerminalReferee:
    """It is always the person at the prompt who asks."""

    def __init__(self, game: Game, people: Sequence[int], keys: Keyboard) -> None:
        self._game, self._people, self._keys = game, people, keys
        self._voice = screen.voice_of(game)

    def take_back(self, viewer: Viewer, *, one_entry: bool) -> None:
        """Undo the latest turn that a person moved in or, with `one_entry`, one typed token."""
        game = self._game
        length = self._last_entry() if one_entry else self._last_choice()
        lost = story.summary(game.setup, screen.events_since(game, length, viewer))
        # Whoever goes back past a spin or a draw knows what is coming.
        if not one_entry and has_chance_since(game.timeline, length):
            seen_by_all = story.summary(game.setup, screen.events_since(game, length, None))
            asker = game.timeline.movers()[length].turn
            question = f"may this be taken back? {tell(seen_by_all, self._voice)}"
            self._require_consent([seat for seat in self._people_in() if seat != asker], question)
        while game.length > length:
            game.undo()
        self._keys.say(f"Taken back. {tell(lost, self._voice)}".strip())

    def resign(self) -> None:
        game, seat = self._game, self._asker()
        side = side_of(game.setup, seat)
        partners = [other for other in self._people_in() if other in side and other != seat]
        self._require_consent(partners, "do you resign too?")
        game.resign(seat)
        if not game.result:
            self._keys.say(f"{self._voice.names[seat]} resigns. A bot plays on, but cannot win.")

    def offer_draw(self) -> None:
        from bygones.bots.draws import would_play_on

        game, seat = self._game, self._asker()
        bots = [other for other in self._seats_in() if other not in self._people]
        if bots and (against := would_play_on(game, bots, _SECONDS_TO_ANSWER)):
            names = listing([self._voice.names[other] for other in against])
            raise BygonesError(f"{names} would rather play on")
        others = [other for other in self._people_in() if other != seat]
        self._require_consent(others, f"{self._voice.names[seat]} offers a draw. Do you agree?")
        game.agree_draw()

    def _asker(self) -> int:
        """With own dice, a person may be typing a bot's spin."""
        people, turn = self._people_in(), self._game.turn
        if turn not in people and len(people) != 1:
            raise BygonesError("wait for your own turn to do that")
        return turn if turn in people else people[0]

    def _seats_in(self) -> list[int]:
        return [seat for seat, one in enumerate(self._game.standing) if one is Standing.IN]

    def _people_in(self) -> list[int]:
        return [seat for seat in self._seats_in() if seat in self._people]

    def _require_consent(self, seats: Sequence[int], question: str) -> None:
        if name := self._keys.first_to_refuse((self._voice.names[s] for s in seats), question):
            raise BygonesError(f"{name} does not agree, so the game goes on")

    def _last_choice(self) -> int:
        """Spins come by themselves here, so a turn counts from its first move."""
        line, people = self._game.timeline, self._people_in()
        moved = [n for n, mover in enumerate(line.movers()) if mover.to_move in people]
        if not moved:
            raise BygonesError("there is nothing to undo")
        seat = line.movers()[moved[-1]].turn
        length = take_back_point(line.copy(moved[-1] + 1), seat)
        if length is None:
            name = self._voice.names[seat]
            raise BygonesError(f"there is nothing to undo: {name}'s last turn held no choice")
        return length

    def _last_entry(self) -> int:
        game, typists = self._game, (CHANCE, *self._people)
        for length, mover in reversed(list(enumerate(game.timeline.movers()))):
            if mover.to_move in typists and game.timeline.copy(length).count > 1:
                return length
        raise BygonesError("there is nothing to undo")
