"""People and bots round one terminal."""

import random
import re
import shlex
from collections.abc import Sequence

from rich.columns import Columns

from bygones.bots.hints import hint
from bygones.bots.levels import Bot
from bygones.cli import screen
from bygones.cli.saving import SaveFile
from bygones.core.errors import BygonesError, MalformedTokenError
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.showing import gestures
from bygones.core.records.reading import MAX_TOKENS
from bygones.core.seats import CHANCE, Viewer

_COMMANDS = "moves, hint, undo, save [FILE], help or quit"
_MOVES_SHOWN = 12
_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the screen, then what has scrolled off it


class TerminalTable:
    def __init__(
        self, game: Game, bots: Sequence[Bot | None], seed: int, own_dice: bool, file: SaveFile
    ) -> None:
        """A seat with no bot is a person's."""
        self.game, self.file = game, file
        self._bots, self._seed, self._own_dice = bots, seed, own_dice
        self._console = screen.plain_console()
        people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._takes_turns = len(people) > 1 and game.setup.has_secrets
        self._viewer: Viewer = people[0] if len(people) == 1 else None
        """Who is looking at the screen."""
        self._told = self._last_asked = game.length
        self._drawn_at: int | None = None
        self._typed_ahead: list[str] = []
        self._asked = False

    def run(self) -> bool:
        """Play until the game ends or the players leave. Returns whether they pressed Ctrl-C."""
        if self.file.named:
            self._save()  # a bad path shows before anyone has moved
        interrupted = False
        try:
            self._say(f"{self.game.setup.box.lid.TITLE}. Type a move, or {_COMMANDS}.", "bold")
            self._play()
        except (KeyboardInterrupt, EOFError) as stop:
            interrupted = isinstance(stop, KeyboardInterrupt)
            self._say("")
        if self._takes_turns and self.game.to_move is not None:
            self._wipe()
        self._leave()
        return interrupted

    def _play(self) -> None:
        game = self.game
        while game.to_move is not None:
            if game.length == MAX_TOKENS:
                self._say(f"The game has reached a record's limit of {MAX_TOKENS:,} tokens.")
                return
            if self._is_for_a_person():
                self._ask()
            elif game.to_move == CHANCE:
                # Seeded by the place in the game, so that undo and resume do not spin anew.
                game.spin(random.Random(f"{self._seed} {game.length}"))
            else:
                bot = self._bots[game.to_move]
                game.play(bot.choose(game) if bot else game.legal_moves()[0])
            self._tell(self._told)
        self._console.print(screen.board(game, self._viewer))
        self._say(story.prompt(game.timeline.position()), "bold")

    def _is_for_a_person(self) -> bool:
        seat = self.game.to_move
        if seat is None or len(self.game.legal_moves()) == 1:
            return False
        return self._own_dice if seat == CHANCE else self._bots[seat] is None

    def _ask(self) -> None:
        game = self.game
        seat = game.turn if game.to_move == CHANCE else game.timeline.words[0]
        self._asked = True
        try:
            self._save()
        except BygonesError as error:
            self._say(f"{error}. Type save FILE to keep the game elsewhere.", "bold")
        if self._takes_turns and self._bots[seat] is None and seat != self._viewer:
            self._hand_over(seat)
        self._last_asked = game.length
        if not self._typed_ahead and self._drawn_at != game.length:
            self._draw()
        line = self._typed_ahead.pop(0) if self._typed_ahead else input("> ").strip()
        try:
            self._obey(line)
        except BygonesError as error:
            self._typed_ahead.clear()
            self._say(f"{error}.", "bold")

    def _hand_over(self, seat: int) -> None:
        self._wipe()
        self._tell(min(self._last_asked, self.game.length))
        line = input(f"Pass the keyboard to {self.game.setup.seats[seat].name}, then press Enter. ")
        self._viewer, self._drawn_at = seat, None
        self._typed_ahead = [line.strip()] if line.strip() else []

    def _wipe(self) -> None:
        self._viewer = None
        print(_WIPE, end="", flush=True)

    def _draw(self) -> None:
        game, moves = self.game, sorted(self.game.legal_moves())
        self._drawn_at = game.length
        self._console.print("", screen.board(game, self._viewer))
        self._say(story.prompt(game.timeline.position()), "bold")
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
                self._say(f"Try {advice.token}. {advice.reason}")
            case "undo":
                self._undo()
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
            if len(line.split()) == 1:
                raise
            self._typed_ahead = line.split()

    def _list_moves(self) -> None:
        game = self.game
        if game.to_move == CHANCE:
            self._say("  ".join(game.legal_moves()))
            return
        labels = {
            g.token: g.label for g in gestures(game.timeline.position(), game.timeline.legal())
        }
        rows = [token if token == label else f"{token}: {label}" for token, label in labels.items()]
        self._console.print(Columns(map(self._console.render_str, sorted(rows)), padding=(0, 3)))

    def _undo(self) -> None:
        """Go back to the last thing that a person typed."""
        taken = []
        while self.game.length:
            taken.append(self.game.undo())
            if self._is_for_a_person():
                self._told, self._drawn_at = self.game.length, None
                self._say("Taken back.")
                return
        for token in reversed(taken):
            self.game.play(token)
        raise BygonesError("there is nothing to undo")

    def _tell(self, since: int) -> None:
        for event in screen.events_since(self.game, since, self._viewer):
            self._console.print(screen.event_line(self.game.setup, event))
        self._told = self.game.length

    def _save(self, file: SaveFile | None = None) -> None:
        file = file or self.file
        if kept := file.save():
            self._say(f"What {file.path} held before is kept in {kept}")
        self.file = file

    def _leave(self) -> None:
        over = self.game.to_move is None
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
        self._console.print(text, style=style, soft_wrap=True)
