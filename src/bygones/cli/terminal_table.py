"""People and bots round one terminal. The service is the referee; this shows and asks."""

import re
import shlex
from collections.abc import Iterable, Sequence
from contextlib import closing

from bygones.bots.levels import Bot
from bygones.cli import rule_pages, screen
from bygones.cli.keyboard import Keyboard
from bygones.cli.saving import SaveFile
from bygones.cli.seating import seat_bot
from bygones.cli.terminal_client import Client, Message
from bygones.core.errors import BygonesError, MalformedTokenError
from bygones.core.play.game import Game
from bygones.core.play.standing import Standing, side_of
from bygones.core.records.moves import tokens_typed
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE, Viewer
from bygones.core.sentences import joined, paragraph, say

_COMMANDS = say("moves, hint, rules [N], undo, draw, resign, save [FILE], help or quit.")
"""A translation keeps these words, which are typed in English, and explains them."""
_PROMPT_LINES = 4


class TerminalTable:
    def __init__(
        self, game: Game, bots: Sequence[Bot | None], seed: int, own_dice: bool, file: SaveFile
    ) -> None:
        """A seat with no bot is a person's."""
        self.game, self.file = game, file
        self._bots, self._own_dice = bots, own_dice
        self._keys, self._names = Keyboard(), screen.voice_of(game).names
        self._people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._covers_hands = len(self._people) > 1 and game.setup.has_secrets
        self._told = self._last_asked = game.length
        self._drawn_at: int | None = None
        self._asked = False
        if file.named:
            self._save()  # a bad path shows before anyone has moved
        self._client = Client(game, self._people, seed, own_dice)

    def run(self) -> bool:
        """Play until the game ends or the players leave. Returns whether they pressed Ctrl-C."""
        interrupted = False
        try:
            with closing(self._client):
                title = self.game.setup.named.title
                self._keys.say(say("{game}. Type a move, or:", game=title), "bold")
                for notice in _COMMANDS, *screen.introduction(self.game):
                    self._keys.say(notice)
                self._play()
        except (KeyboardInterrupt, EOFError) as stop:
            interrupted = isinstance(stop, KeyboardInterrupt)
            self._keys.say("")
        finally:
            if self._covers_hands and not self.game.result:
                self._keys.wipe()
            self._leave()
        return interrupted

    @property
    def _state(self) -> Message:
        return self._client.latest["state"]

    @property
    def _viewer(self) -> Viewer:
        """Who is looking at the screen."""
        viewer: Viewer = self._state["you"]["viewer"]
        return viewer

    def _play(self) -> None:
        game, client = self.game, self._client
        while not game.result:
            if game.length >= MAX_TOKENS:
                self._keys.say(say("A record holds at most {most:,} moves.", most=MAX_TOKENS))
                return
            if game.to_move == CHANCE and not self._own_dice:
                client.send("spin", number=game.length)
                continue
            self._tell(self._told)
            level = self._state["table"]["seats"][game.turn]["level"]
            if level and game.to_move != CHANCE:
                bot = self._bots[game.turn] or seat_bot(game, level, None, None)
                client.play_for_bot(bot.choose(game))
            elif len(game.legal_moves()) == 1:
                self._play_forced()
            else:
                self._ask()
        self._tell(self._told)
        self._keys.show(screen.board(game, self._viewer))
        self._keys.say(screen.prompt(game), "bold")

    def _play_forced(self) -> None:
        """Where the keyboard is passed round, each person sees their own turn, forced or not."""
        if self._covers_hands and self.game.to_move != CHANCE:
            self._begin_asking()
            if not self._keys.typed_ahead:
                self._keys.pause(say("There is no choice. Press Enter to play it."))
        self._client.send("move", number=self.game.length, token=self.game.legal_moves()[0])

    def _ask(self) -> None:
        self._begin_asking()
        try:
            self._obey(self._keys.read())
        except BygonesError as error:
            self._keys.typed_ahead.clear()
            self._keys.say(say("{reason}.", reason=str(error)), "bold")

    def _begin_asking(self) -> None:
        game, self._asked = self.game, True
        since, self._last_asked = min(self._last_asked, game.length), game.length
        try:
            self._save()
        except BygonesError as error:
            advice = say("Type save FILE to keep the game elsewhere.")
            self._keys.say(joined([str(error), advice], ". "), "bold")
        if (seat := self._state["you"]["handover"]) is not None:
            self._keys.wipe()
            self._tell(since)
            name = self._names[seat]
            self._keys.pause(say("Pass the keyboard to {name}, then press Enter.", name=name))
            self._client.send("look", seat=seat)
            self._drawn_at = None
        if not self._keys.typed_ahead and self._drawn_at != game.length:
            self._draw(since)

    def _draw(self, since: int) -> None:
        """If the board pushes the story off the screen, that is told again in short."""
        game, console = self.game, self._keys.console
        board, self._drawn_at = screen.board(game, self._viewer), game.length
        self._keys.show("", board)
        story = [*screen.story_since(game, since, self._viewer)]
        if story and len(story) + len(console.render_lines(board)) + _PROMPT_LINES > console.height:
            self._keys.say(screen.summary_since(game, since, self._viewer))
        self._keys.say(screen.prompt(game), "bold")
        self._keys.say(screen.some_moves(game))

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        game, keys = self.game, self._keys
        match word.lower():
            case "":
                pass
            case "quit" | "exit" | "q":
                raise EOFError
            case "help" | "?":
                keys.say(say("To move: {how}. Or type:", how=game.setup.box.notation.HELP))
                keys.say(_COMMANDS)
            case "rules" | "rule":
                rule_pages.show(rule_pages.reminder(game.setup, rest.strip()))
            case "moves":
                keys.show(screen.all_moves(game))
            case "hint":
                hint = self._client.send("hint")
                keys.say(say("Try {token}. {reason}", token=hint["token"], reason=hint["reason"]))
            case "undo":
                self._take_back()
            case "draw":
                asker = self._asker()
                question = say("{name} offers a draw. Do you agree?", name=self._names[asker])
                self._propose("draw", asker, range(game.players), question)
            case "resign":
                asker = self._asker()
                name, question = self._names[asker], say("Do you resign too?")
                self._propose("resign", asker, side_of(game.setup, asker), question)
                if not game.result and asker not in self._people_in():
                    keys.say(say("{name} resigns. A bot plays on, but cannot win.", name=name))
            case "save":
                self._save(SaveFile(game, rest.strip(" \"'")) if rest else None)
                keys.say(say("Saved in {file}", file=str(self.file.path)))
            case _:
                self._move(line)

    def _move(self, line: str) -> None:
        """Play a token. Several on a line, such as a hand of tiles, are played one by one."""
        trial = self.game.copy()
        try:
            trial.play(_by_its_numbers(line, trial.legal_moves()))
        except MalformedTokenError:
            if len(several := tokens_typed(trial.setup, line)) < 2:
                raise
            self._keys.typed_ahead[:0] = several
        else:
            self._client.send("move", number=self.game.length, token=trial.history[-1])

    def _take_back(self) -> None:
        game, client = self.game, self._client
        if "takeback" not in self._state["you"]["can"]:
            raise BygonesError(say("there is nothing to undo: the last turn held no choice"))
        client.send("propose", kind="takeback")
        if asked := self._state["table"]["proposal"]:
            question = paragraph([asked["text"], say("Do you agree?")])
            agreed = self._all_agree(asked["waiting"], question)
            client.send("answer", accept=agreed)
            if not agreed:
                return
        self._told, self._drawn_at = game.length, None
        self._keys.say(client.latest["activity"]["lines"][-1]["text"])
        if game.to_move == CHANCE and len(game.legal_moves()) == 1:  # nobody typed that entry
            self._take_back()

    def _propose(self, kind: str, asker: int, seats: Iterable[int], question: str) -> None:
        """The service lets a device speak for all its seats, so their people are asked first."""
        if self._all_agree([n for n in self._people_in() if n != asker and n in seats], question):
            self._client.send("propose", kind=kind, seat=asker)

    def _all_agree(self, seats: Sequence[int], question: str) -> bool:
        if name := self._keys.first_to_refuse((self._names[seat] for seat in seats), question):
            self._keys.typed_ahead.clear()
            self._keys.say(say("{name} does not agree, so the game goes on.", name=name), "bold")
        return not name

    def _asker(self) -> int:
        """With own dice, a person may be typing a bot's spin."""
        people, turn = self._people_in(), self.game.turn
        if turn not in people and len(people) != 1:
            raise BygonesError(say("wait for your own turn to do that"))
        return turn if turn in people else people[0]

    def _people_in(self) -> list[int]:
        return [seat for seat in self._people if self.game.standing[seat] is Standing.IN]

    def _tell(self, since: int) -> None:
        for line in screen.story_since(self.game, since, self._viewer):
            self._keys.show(line)
        self._told = self.game.length

    def _save(self, file: SaveFile | None = None) -> None:
        file = file or self.file
        if kept := file.save():
            paths = {"file": str(file.path), "copy": str(kept)}
            self._keys.say(say("What {file} held before is kept in {copy}", **paths))
        self.file = file

    def _leave(self) -> None:
        over = self.game.result
        if over and not (self._asked or self.file.named):
            return
        try:
            self._save()
        except BygonesError:
            print(self.game.to_record())  # so that the game is not lost
            raise
        path = shlex.quote(str(self.file.path))
        review = say("Saved. To go over it: bygones review {file}", file=path)
        resume = say("Saved. To go on: bygones play --resume {file}", file=path)
        self._keys.say(review if over else resume, to_copy=True)


def _by_its_numbers(line: str, tokens: Sequence[str]) -> str:
    """Numbers will do where the tokens differ in nothing else: `5` for `s5`, `5 3` for `5/3`."""
    if re.fullmatch(r"[0-9 ,]+", line) and len({re.sub(r"\d", "", one) for one in tokens}) == 1:
        meant = [one for one in tokens if re.sub(r"\D", "", one) == re.sub(r"\D", "", line)]
        return meant[0] if len(meant) == 1 else line
    return line
