"""The hand-out, read back from the PDF."""

import io
from itertools import combinations

import pdfplumber
import pytest
import zxingcpp

from bygones import OptionError
from bygones.core.languages import languages, speaking
from bygones.core.rulebook.handout import handout
from bygones.core.setup import Setup
from bygones.printing.handout import make_handout

MM = 72 / 25.4
LONGEST = "https://example.org/Zoë's/#/kiosk?".ljust(199, "x")
CROWDED = {
    "my-wife-and-i": {"purchases": "turns", "crossing": "sideways", "aisle_lanes": "one"}
    | {"setback_reach": "road", "house_capture": "always", "fourteen": "own"},
    "triple-junction": {"bent": "yes", "placing": "idle", "target": 70, "reuse": "by-points"}
    | {"used_line": "barred", "double": "each", "finish": "first-out", "beaten": "stay"},
    "pa-ka": {"spinners": "shared", "hands": "open", "after_miss": "exchange", "rounds": 3}
    | {"target": 100, "leftover": "minus", "penalty": "tile", "cross_limit": "no"},
}


def page_of(setup, *more):
    (page,) = pdfplumber.open(io.BytesIO(make_handout(setup, *more).pdf)).pages
    return page


def scanned(page):
    return [code.text for code in zxingcpp.read_barcodes(page.to_image(resolution=200).original)]


@pytest.mark.parametrize("game", CROWDED)
def test_the_most_crowded_sheet_fits_in_its_frame_and_its_code_can_be_read(game):
    with speaking(languages()["de"]):  # the longest
        page = page_of(Setup.of(game, 4, CROWDED[game]), "letter", True, LONGEST)
    assert scanned(page) == [LONGEST]
    words = [w for w in page.extract_words(extra_attrs=["fontname"]) if "Plex" in w["fontname"]]
    for word in words:
        assert 12 * MM < word["x0"] < word["x1"] < page.width - 12 * MM
        assert 12 * MM < word["top"] < word["bottom"] < page.height - 12 * MM
    for a, b in combinations(words, 2):
        across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 1, (a["text"], b["text"])


def test_without_an_address_it_invites_nobody_anywhere():
    page = page_of(Setup.of("triple-junction", 3, {}))
    assert (round(page.width / MM), round(page.height / MM), scanned(page)) == (210, 297, [])
    assert "Take 7 men each." in page.extract_text()
    assert "Scan" not in page.extract_text()


def test_it_follows_the_house_rules_and_says_whose_they_are():
    usual = handout(Setup.of("triple-junction", 4, {}))
    varied = handout(Setup.of("triple-junction", 4, {"flying": "no", "reuse": "once-ever"}))
    assert ["fly" in " ".join(text.more) for text in (usual, varied)] == [True, False]
    assert usual.house_rules == ""
    assert varied.house_rules == "The source's: a line pays once in the game. Ours: no flying."


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("", "in full"),
        ("example.org/games", "in full"),
        ("https://[", "in full"),
        ("https://example.org/\x1b[2J", "in full"),
        ("https://me:secret@example.org/", "password"),
        (LONGEST + "x", "limit of 200"),
    ],
)
def test_a_bad_address_is_explained(address, cause):
    with pytest.raises(OptionError, match=cause):
        make_handout(Setup.of("pa-ka", 2, {}), url=address)
