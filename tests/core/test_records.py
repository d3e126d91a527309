import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bygones
from bygones.core.boards import read_board
from bygones.core.box.registry import find_box
from tests.helpers import GAMES, play_randomly

RECORD = """[Format "1"]
[Game "triple-junction"]
[Players "2"]
[Rules "reuse=once-ever flying=no"]
[Red "Zoë"]

1. a7 b2  2. b6 d2
3. c5 xd2 {the first diagonal} f2
"""
TOKENS = ["a7", "b2", "b6", "d2", "c5", "xd2", "f2"]
BOARDS = sorted(Path(bygones.__file__).parent.glob("games/*/boards/*.toml"))
SAMPLES = Path(__file__).parents[1] / "samples"
STORED = sorted(SAMPLES.glob("record-*.txt"))

AS_PEOPLE_SAVE = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a str": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "title": lambda text: "Christmas at Gran's [part 2]\n\n" + text,
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
    "fenced": lambda text: f"```text\n{text}```\n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"', "”").encode("cp1252"),
}


@pytest.mark.parametrize("save", [*AS_PEOPLE_SAVE.values(), str.upper], ids=[*AS_PEOPLE_SAVE, "A"])
def test_a_record_reads_the_same_however_it_was_saved(save):
    game = bygones.read_record(save(RECORD))
    assert (game.history, game.rules["reuse"], game.rules["flying"]) == (TOKENS, "once-ever", "no")
    assert [name.lower() for name in game.tags.values()] == ["zoë"]


@pytest.mark.parametrize("save", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
@pytest.mark.parametrize("path", BOARDS, ids=lambda path: path.stem)
def test_a_board_file_reads_the_same_however_it_was_saved(path, save):
    clean = path.read_text("utf-8")
    assert read_board(save(clean)) == read_board(clean)


@pytest.mark.parametrize(
    ("name", "players", "length", "winners"),
    [("my-wife-and-i", 4, 115, (1, 3)), ("triple-junction", 3, 216, (2,)), ("pa-ka", 2, 76, (1,))],
)
def test_the_records_of_format_1_still_open(name, players, length, winners):
    game = bygones.read_record((SAMPLES / f"record-1-{name}.txt").read_bytes())
    assert (game.id, game.players, game.length) == (name, players, length)
    assert (game.outcome.winners, game.tags) == (winners, {"Event": 'Zoë’s "club" night'})


def test_only_the_game_tag_is_needed():
    game = bygones.read_record('[Game "Triple Junction"] d2 d3')
    assert (game.players, game.history, game.rules["reuse"]) == (2, ["d2", "d3"], "once-each")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("f2\n", "a7\n", 8, r"a7 is not allowed.*rule 4"),
        ("b6", "banana", 7, "'banana' is not a move"),
        ("diagonal}", "diagonal", 8, "both of its braces"),
        ('"1"', '"3"', 1, "needs a newer Bygones"),
        ('"2"', '"5"', 3, "for 2, 3 or 4 players"),
        ("flying=no", "flying=maybe", 4, "choose from yes, no"),
        ("flying=no", "flying", 4, "name=value"),
        ("flying=no", "board=/etc/passwd", 4, "unknown value of board"),
        ("flying=no", "board=mine.toml", 4, "stands alone"),
        ("[Players", "[Player", 3, "did you mean Players"),
        ("[Red", "[Game", 5, "given twice"),
        ('"Zoë"]', '"Zoë"', 5, "write a tag on one line"),
        ("f2\n", 'f2\n[Game "pa-ka"]', 9, "one game"),
        ("triple-junction", "chess", 2, "unknown game"),
    ],
)
def test_a_bad_record_gets_its_line_and_cause(old, new, line, cause):
    with pytest.raises(bygones.FileError, match=f"^line {line}: .*{cause}"):
        bygones.read_record(RECORD.replace(old, new))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (RECORD + " " * 20_000_000, "limit of 20,000,000 bytes"),
        ("title\n" * 1001 + RECORD, "limit of 1,000 lines"),
        (RECORD + "(a1)" * 10_001, "limit of 10,000 variations"),
        (RECORD + "a1 " * 100_000, "limit of 100,000 tokens"),
        ("".join(f'[Tag{n} "x"]\n' for n in range(101)), "limit of 100 tags"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        ("", "needs a tag"),
    ],
    ids=range(7),
)
def test_what_is_past_a_limit_or_not_a_record_is_refused(data, cause):
    with pytest.raises(bygones.FileError, match=cause):
        bygones.read_record(data)


@pytest.mark.parametrize("name", GAMES)
def test_every_option_is_written_out(name):
    record = bygones.new_game(name).to_record()
    assert all(f"{option.name}=" in record for option in find_box(name).options.OPTIONS)


@pytest.mark.parametrize("path", BOARDS, ids=lambda path: path.stem)
def test_a_record_carries_its_custom_board(path, tmp_path):
    own = tmp_path / "own.toml"
    own.write_bytes(path.read_bytes())
    game = play_randomly(bygones.new_game(read_board(own.read_bytes()).box.id, board=own), 1, 60)
    own.unlink()
    twin = bygones.read_record(game.to_record())
    assert (twin.setup, twin.history) == (game.setup, game.history)


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    splinters = st.text(max_size=4) | st.sampled_from(
        [
            *"[]{}\"'=,\n\\-.",
            "[Board]",
            "[/Board]",
            "0",
            "-1",
            "9" * 30,
            "1e400",
            "nan",
            "[[",
            "true",
        ]
    )
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(splinters) + text[at + draw(st.integers(0, 6)) :]
    return text


@settings(max_examples=400)
@given(damaged([path.read_text("utf-8") for path in BOARDS]) | st.binary())
def test_a_damaged_board_file_is_refused_cleanly_or_written_back_the_same(data):
    try:
        board = read_board(data)
    except bygones.FileError:
        return
    assert read_board(board.to_toml()) == board


@settings(max_examples=400)
@given(st.data())
def test_a_damaged_record_is_refused_cleanly_or_written_back_the_same(data):
    text = data.draw(damaged([RECORD, *(path.read_text("utf-8") for path in STORED)]))
    try:
        game = bygones.read_record(text)
    except bygones.FileError:
        return
    twin = bygones.read_record(game.to_record())
    assert (twin.setup, twin.history) == (game.setup, game.history)


@given(st.sampled_from(GAMES), st.text("abdghHWsx0123456789-,/+= ²٣", max_size=8) | st.text())
def test_any_text_is_played_as_a_legal_token_or_refused(name, text):
    game = bygones.new_game(name)
    legal = game.legal_moves()
    with contextlib.suppress(bygones.MalformedTokenError, bygones.IllegalTokenError):
        game.play(text)
    assert set(game.history) <= set(legal)
