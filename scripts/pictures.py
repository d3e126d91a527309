#!/usr/bin/env python3
"""Remake the pictures of the table in docs/images. It needs what `scripts/test` installs."""

import io
import random
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

import bygones

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from benchmarks.playing import decisions  # noqa: E402
from tests.browser.chromium import PATIENCE, Visitors, chromium  # noqa: E402
from tests.browser.playing import open_table, resize  # noqa: E402
from tests.server.running import Server  # noqa: E402

DESKTOP, PHONE = (1280, 760), (375, 667)
MARGIN = 48
# By game: the players, and how many tokens to play first.
TABLES = {"my-wife-and-i": (2, 24), "triple-junction": (3, 30), "pa-ka": (3, 84)}


def table(game_id: str) -> dict[str, object]:
    """A game under way, in which the first seat has something to do on the board."""
    players, tokens = TABLES[game_id]
    game, rng = bygones.new_game(game_id, players), random.Random(3)
    for _ in decisions(game, rng):
        if game.length >= tokens and game.to_move == 0 and len(game.legal_moves()) > 1:
            break
        game.play(rng.choice(game.legal_moves()))
    if game.legal_moves()[0].startswith("s"):  # a spinner to choose: show a row to lay instead
        game.play(game.legal_moves()[0])
        game.play("=3")
    bots = [{"kind": "bot", "level": level} for level in ("casual", "beginner")]
    seats = [{"kind": "here"}, *bots][:players]
    return {"record": game.to_record(), "seats": seats, "hints": True}


def main() -> None:
    expect.set_options(timeout=PATIENCE)
    folder, phones = ROOT / "docs" / "images", []
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(scratch) as server,
        chromium() as browser,
        Visitors(browser, server.url) as visitors,
    ):
        for game in TABLES:
            scheme = "dark" if game == "triple-junction" else "light"
            settings = {"device_scale_factor": 1.5, "color_scheme": scheme}
            page = open_table(visitors.visit, server, table(game), **settings)
            resize(page, *DESKTOP)
            Image.open(io.BytesIO(page.screenshot())).save(folder / f"{game}.webp", quality=80)
            resize(page, *PHONE)
            phones.append(Image.open(io.BytesIO(page.screenshot())))
    width, height = phones[0].size
    sheet = Image.new("RGBA", (len(phones) * (width + MARGIN) - MARGIN, height))
    for n, phone in enumerate(phones):
        sheet.paste(phone, (n * (width + MARGIN), 0))
    sheet.save(folder / "phones.webp", quality=80)


if __name__ == "__main__":
    main()
