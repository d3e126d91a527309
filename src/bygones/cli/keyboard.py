"""The one screen and keyboard that a terminal game's players share."""

import subprocess
import sys
from collections.abc import Iterable

from rich.console import RenderableType

from bygones.cli.screen import plain_console
from bygones.core.errors import printable

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the screen, then what has scrolled off it
_YES = "y", "yes", "agree", "ok"


class Keyboard:
    def __init__(self) -> None:
        self.console = plain_console()
        self.typed_ahead: list[str] = []

    def say(self, text: str, style: str = "") -> None:
        self.console.print(printable(text), style=style, soft_wrap=True)

    def show(self, *things: RenderableType) -> None:
        self.console.print(*things)

    def read(self, prompt: str = "> ") -> str:
        return self.typed_ahead.pop(0) if self.typed_ahead else input(printable(prompt)).strip()

    def pause(self, prompt: str) -> None:
        """Wait for Enter. Whatever is typed before it is kept for the next prompt."""
        self.typed_ahead += filter(None, [input(printable(prompt)).strip()])

    def first_to_refuse(self, names: Iterable[str], question: str) -> str | None:
        asked = (n for n in names if self.read(f"{n}: {question} (yes or no) ").lower() not in _YES)
        return next(asked, None)

    def wipe(self) -> None:
        if sys.platform == "win32":  # its classic console would print the escapes as they are
            subprocess.run("cls", shell=True, check=False)
        else:
            print(_WIPE, end="", flush=True)
