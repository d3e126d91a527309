from xml.etree import ElementTree

import pytest

from bygones.core.drawing import svg
from bygones.core.drawing.style import in_ink


def lines(words, width=73):
    drawn = ElementTree.fromstring(svg.group(svg.fitted(0, 0, words, 14, width, 2)))
    return [line.text for line in drawn]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Baker", ["Baker"]),
        ("Fishmonger", ["Fishmonger"]),
        ("Ironmonger and Sons", ["Ironmonger", "and Sons"]),
        ("東京都中央区日本橋百貨店", ["東京都中央区日", "本橋百貨店"]),
    ],
)
def test_a_name_is_shrunk_or_broken_to_fit(words, expected):
    assert lines(words) == expected


def test_a_name_that_cannot_fit_is_cut_short():
    assert lines("W" * 60) == ["WWWWWWW…"] * 2


def test_text_that_looks_like_a_colour_is_not_recoloured():
    words = 'x fill="#123456" <text fill="#123456">'
    assert ElementTree.fromstring(in_ink(svg.text(0, 0, words, 9, fill="#b3362b"))).text == words
