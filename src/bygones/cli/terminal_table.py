"""People and bots round one terminal."""

import random
import re
import shlex
from collections.abc import Sequence

from rich.columns import Columns

from bygones.bots.hints import hint
from bygones.bots.levels import Bot
from bygones.cli import screen
from bygones.cli.keyboard import Keyboard
from bygones.cli.saving import SaveFile
from bygones.cli.seating import STAND_IN, seat_bot
from bygones.cli.terminal_referee import TerminalReferee
from bygones.core.errors import BygonesError, MalformedTokenError
from bygones.core.play.game import Game
from bygones.core.play.showing import gestures
from bygones.core.records.moves import tokens_typed
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE, Viewer
from bygones.core.sentences import tell

_COMMANDS = "moves, hint, undo, draw, resign, save [FILE], help or quit"
_MOVES_SHOWN = 12


class TerminalTable:
    def __init__(
        self, game: Game, bots: Sequence[Bot | None], seed: int, own_dice: bool, file: SaveFile
    ) -> None:
        """A seat with no bot is a person's."""
        self.game, self.file = game, file
        self._bots, self._seed, self._own_dice = list(bots), seed, own_dice
        self._keys, self._voice = Keyboard(), screen.voice_of(game)
        people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._referee = TerminalReferee(game, people, self._keys)
        self._takes_turns = len(people) > 1 and game.setup.has_secrets
        self._viewer: Viewer = people[0] if len(people) == 1 else None
        """Who is looking at the screen."""
        self._told = self._last_asked = game.length
        self._drawn_at: int | None = None
        self._asked = False

    def run(self) -> bool:
        """Play until the game ends or the players leave. Returns whether they pressed Ctrl-C."""
        if self.file.named:
            self._save()  # a bad path shows before anyone has moved
        interrupted = False
        try:
            self._say(f"{self.game.setup.box.about.TITLE}. Type a move, or {_COMMANDS}.", "bold")
            for notice in screen.introduction(self.game):
                self._say(notice)
            self._play()
        except (KeyboardInterrupt, EOFError) as stop:
            interrupted = isinstance(stop, KeyboardInterrupt)
            self._say("")
        finally:
            if self._takes_turns and not self.game.result:
                self._keys.wipe()
            self._leave()
        return interrupted

    def _play(self) -> None:
        game = self.game
        while not game.result:
            if game.length == MAX_TOKENS:
                self._say(f"The game has reached a record's limit of {MAX_TOKENS:,} tokens.")
                return
            if game.to_move != CHANCE or self._own_dice:
                self._tell(self._told)
            if game.turn in game.declared.resigned and not self._bots[game.turn]:
                self._bots[game.turn] = seat_bot(game, STAND_IN, None, None)
            if self._is_for_a_person():
                self._ask()
            elif game.to_move == CHANCE:
                # Seeded by the place in the game, so that undo and resume do not spin anew.
                game.spin(random.Random(f"{self._seed} {game.length}"))
            elif bot := self._bots[game.turn]:
                game.play(bot.choose(game))
            else:
                self._play_forced()
        self._tell(self._told)
        self._keys.show(screen.board(game, self._viewer))
        self._say(screen.prompt(game), "bold")

    def _is_for_a_person(self) -> bool:
        seat = self.game.to_move
        if seat is None or len(self.game.legal_moves()) == 1:
            return False
        return self._own_dice if seat == CHANCE else self._bots[seat] is None

    def _play_forced(self) -> None:
        """Where the keyboard is passed round, each person sees their own turn, forced or not."""
        game = self.game
        if self._takes_turns:
            self._begin_asking()
            if not self._keys.typed_ahead:
                self._draw()
                self._keys.pause("There is no choice. Press Enter to play it. ")
        game.play(game.legal_moves()[0])

    def _ask(self) -> None:
        self._begin_asking()
        if not self._keys.typed_ahead and self._drawn_at != self.game.length:
            self._draw()
        try:
            self._obey(self._keys.read())
        except BygonesError as error:
            self._keys.typed_ahead.clear()
            self._say(f"{error}.", "bold")

    def _begin_asking(self) -> None:
        game, self._asked = self.game, True
        try:
            self._save()
        except BygonesError as error:
            self._say(f"{error}. Type save FILE to keep the game elsewhere.", "bold")
        if self._takes_turns and self._bots[game.turn] is None and game.turn != self._viewer:
            self._viewer = None
            self._keys.wipe()
            self._tell(min(self._last_asked, game.length))
            name = self._voice.names[game.turn]
            self._keys.pause(f"Pass the keyboard to {name}, then press Enter. ")
            self._viewer, self._drawn_at = game.turn, None
        self._last_asked = game.length

    def _draw(self) -> None:
        game, moves = self.game, sorted(self.game.legal_moves())
        self._drawn_at = game.length
        self._keys.show("", screen.board(game, self._viewer))
        self._say(screen.prompt(game), "bold")
        if game.to_move == CHANCE:
            self._say(f"Type what came up, from {moves[0]} to {moves[-1]}.")
        elif len(moves) <= _MOVES_SHOWN:
            self._say("Moves: " + "  ".join(moves))
        else:
            self._say(f"Moves: {'  '.join(moves[:4])} and {len(moves) - 4} more; type moves.")

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        match word.lower():
            case "":
                pass
            case "quit" | "exit" | "q":
                raise EOFError
            case "help" | "?":
                self._say(f"To move, {self.game.setup.box.notation.HELP}. Or type {_COMMANDS}.")
            case "moves":
                self._list_moves()
            case "hint":
                advice = hint(self.game)
                self._say(f"Try {advice.token}. {tell(advice.reason, self._voice)}")
            case "undo":
                self._referee.take_back(self._viewer, one_entry=self._own_dice)
                self._told, self._drawn_at = self.game.length, None
            case "draw":
                self._referee.offer_draw()
            case "resign":
                self._referee.resign()
            case "save":
                self._save(SaveFile(self.game, rest.strip(" \"'")) if rest else None)
                self._say(f"Saved in {self.file.path}")
            case _:
                self._move(line)

    def _move(self, line: str) -> None:
        """Play a token. Several on a line, such as a hand of tiles, are played one by one."""
        if self.game.to_move == CHANCE and re.fullmatch(r"[0-9 ,]+", line):
            digits = re.sub(r"\D", "", line)
            outcomes = [t for t in self.game.legal_moves() if re.sub(r"\D", "", t) == digits]
            line = outcomes[0] if len(outcomes) == 1 else line
        try:
            self.game.play(line)
        except MalformedTokenError:
            if len(several := tokens_typed(self.game.setup, line)) < 2:
                raise
            self._keys.typed_ahead[:0] = several

    def _list_moves(self) -> None:
        game = self.game
        if game.to_move == CHANCE:
            self._say("  ".join(game.legal_moves()))
            return
        ways = gestures(game.timeline.position(), game.timeline.legal())
        labels = {way.token: tell(way.label, self._voice) for way in ways}
        rows = [token if token == label else f"{token}: {label}" for token, label in labels.items()]
        self._keys.show(Columns(map(self._keys.console.render_str, sorted(rows)), padding=(0, 3)))

    def _tell(self, since: int) -> None:
        for line in screen.story_since(self.game, since, self._viewer):
            self._keys.show(line)
        self._told = self.game.length

    def _save(self, file: SaveFile | None = None) -> None:
        file = file or self.file
        if kept := file.save():
            self._say(f"What {file.path} held before is kept in {kept}")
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
        next_step = f"To go over it: bygones review {path}"
        self._say(f"Saved. {next_step if over else f'To go on: bygones play --resume {path}'}")

    def _say(self, text: str, style: str = "") -> None:
        self._keys.say(text, style)
