"""A table as an environment renders it."""

import io
import json
from importlib.resources import files
from typing import Final

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from bygones.core.errors import OptionError, require_extra, unknown
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.showing import picture

_PIXELS: Final = 600
"""Every frame is a square of this size, as video recorders need."""
_FONTS: Final = "fontpkg_ibm_plex_serif", "fontpkg_fira_sans"

Frame = str | NDArray[np.uint8] | None


def render_modes(game: Game, wanted: str | None) -> list[str]:
    """Those that a game has, among which `wanted` must be."""
    modes = ["ansi", "human", *["rgb_array"] * game.setup.box.has("drawing")]
    if wanted not in (None, *modes):
        raise OptionError(unknown("render_mode", wanted, modes))
    return modes


def render(game: Game, seat: int, mode: str) -> Frame:
    """As `seat` sees it: pixels, text that is returned for `ansi`, or text that is printed."""
    setup, view = game.setup, game.view(seat)
    if mode == "rgb_array":
        return _pixels(picture(setup, view))
    drawn = setup.box.has("terminal")
    table = setup.box.terminal.draw(setup, view) if drawn else json.dumps(view)
    console = Console(markup=False, highlight=False, emoji=False)
    with console.capture() as capture:
        console.print(table, story.prompt(game.timeline.position()), sep="\n")
    if mode == "ansi":
        return capture.get()
    print(capture.get())
    return None


def _pixels(svg: str) -> NDArray[np.uint8]:
    require_extra("gymnasium", "resvg_py")
    from PIL import Image, ImageOps
    from resvg_py import svg_to_bytes

    png = svg_to_bytes(
        svg,
        width=_PIXELS,
        height=_PIXELS,
        background="white",
        skip_system_fonts=True,  # so that frames are the same on every machine
        font_dirs=[str(files(package)) for package in _FONTS],
        serif_family="IBM Plex Serif",
        sans_serif_family="Fira Sans",
    )
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return np.array(ImageOps.pad(image, (_PIXELS, _PIXELS), color="white"))
