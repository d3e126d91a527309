"""The one screen and keyboard that a terminal game's players share."""

import subprocess
import sys
from collections.abc import Iterable

from rich.console import RenderableType

from bygones.cli.screen import plain_console
from bygones.core.errors import printable
from bygones.core.sentences import say, tell

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the screen, then what has scrolled off it
_YES = "y", "yes", "agree", "ok"
_YES_WORDS = say("yes y")
"""What else counts as a yes: a translation may list any number of words."""


class Keyboard:
    """It tells each sentence in the spoken language."""

    def __init__(self) -> None:
        self.console = plain_console()
        self.typed_ahead: list[str] = []

    def say(self, text: str, style: str = "", *, to_copy: bool = False) -> None:
        """A terminal gets lines broken between words, unless they hold a command to copy."""
        whole = to_copy or not self.console.is_terminal
        self.console.print(printable(tell(text)), style=style, soft_wrap=whole)

    def show(self, *things: RenderableType) -> None:
        self.console.print(*things)

    def read(self, prompt: str = ">") -> str:
        return self.typed_ahead.pop(0) if self.typed_ahead else _input(prompt)

    def pause(self, prompt: str) -> None:
        """Wait for Enter. Whatever is typed before it is kept for the next prompt."""
        self.typed_ahead += filter(None, [_input(prompt)])

    def first_to_refuse(self, names: Iterable[str], question: str) -> str | None:
        for name in names:
            asked = say("{name}: {question} (yes or no)", name=name, question=question)
            if self.read(asked).lower() not in (*_YES, *tell(_YES_WORDS).split()):
                return name
        return None

    def wipe(self) -> None:
        if sys.platform == "win32":  # its classic console would print the escapes as they are
            subprocess.run("cls", shell=True, check=False)
        else:
            print(_WIPE, end="", flush=True)


def _input(prompt: str) -> str:
    return input(f"{printable(tell(prompt))} ").strip()
