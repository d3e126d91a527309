"""Whatever is written as a record reads back the same, and none of it can steer a terminal."""

import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bygones
from bygones.cli import app
from bygones.core.boards import board_of
from bygones.core.files.fields import Fields
from bygones.core.play.seating import Player, players_in, with_players
from bygones.core.setup import Setup
from tests.helpers import TABLES, play_randomly, played

LONG_POSITION = (Path(__file__).parents[1] / "samples/cases/long-position.txt").read_text()
AWKWARD = st.sampled_from(
    [*"\r\n\t\0\x1a\x1b\x85\xa0\u200b\u2028\ufeff \"“”'\\[]{}();>*", "\\u{d}", "```", '[a "', "1-0"]
)
TEXTS = st.lists(AWKWARD | st.text(max_size=3), max_size=6).map("".join)
NAMES = st.sampled_from(["Event", "Seat1", "Time Control", "Club-Night", "État", "FEN", "Variant"])


def same(game):
    record = game.to_record()
    twin = bygones.read_record(record.encode())
    assert (twin.setup, twin.history, twin.standing) == (game.setup, game.history, game.standing)
    assert (twin.result and twin.result.winners) == (game.result and game.result.winners)
    assert twin.to_record() == record
    return twin


@settings(max_examples=60)
@given(
    table=st.sampled_from(TABLES),
    seed=st.integers(0, 999),
    before=st.sampled_from([0, 3, 40, 700]),
    after=st.sampled_from([0, 1, 30]),
    resigning=st.booleans(),
)
def test_any_game_reads_back(table, seed, before, after, resigning):
    position = play_randomly(bygones.new_game(*table), seed, before).position() if before else None
    game = play_randomly(bygones.new_game(*table, position=position), seed, after)
    if resigning and not game.result:
        game.resign(game.standing.index("in"))
    same(game)


@settings(max_examples=300)
@given(st.dictionaries(NAMES, TEXTS))
@example({"Event": "a\rb", "Seat1": "\\" * 1000, "Site": "\x1b" * 1000})
def test_any_text_in_a_tag_reads_back(tags):
    game = played("triple-junction", "d2")
    game.tags = dict(tags)
    assert same(game).tags == tags


def test_a_long_position_reads_back_as_an_earlier_release_stored_it():
    header = f'[Format "2"]\n[Game "triple-junction"]\n[Players "4"]\n[Position "{LONG_POSITION}"]'
    assert same(bygones.read_record(header)).position() == LONG_POSITION


def test_the_tags_that_we_add_never_pass_the_limit():
    tags = "".join(f'[Tag{n} "x"]' for n in range(99))
    game = bygones.read_record(
        f'[Format "1"][Game "triple-junction"][Players "4"]{tags}[Board "2"]'
    )
    added = {
        "Date": "1967-08-14",
        "Seed": "1",
        "Dice": "manual",
        "Resigned": "a",
        "OldResigned": "b",
    }
    game.tags = with_players(game.tags | added, [Player("Ann")] * 4)
    game.resign(0)
    assert (
        same(game).tags.items() >= {"Tag98": "x", "OldOldResigned": "a", "OldResigned": "b"}.items()
    )


def test_a_result_tag_that_the_moves_belie_reads_back():
    game = played("triple-junction", "g4-g7 xa1", position="red=a7,d7,g4 blue=a1,d1,d3")
    game.tags["Result"] = "0-1"
    assert "given as 0-1, but the game shows this: Red wins" in same(game).notices[0]


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ({f"Tag{n}": "" for n in range(101)}, "limit of 100 tags"),
        ({"Event": "x" * 1001}, "limit of 1,000 characters"),
        ({"Event": "a", "event": "b"}, "given twice"),
        ({"Rules": "none"}, "cannot be the name"),
    ],
)
def test_what_would_not_read_back_is_not_written(tags, cause):
    game = bygones.new_game("pa-ka")
    game.tags = tags
    with pytest.raises(bygones.BygonesError, match=cause):
        game.to_record()


def test_a_very_large_town_reads_back():
    name = '"\\' * 27 + "\xa0\u200b“]😀"
    places = [{"row": row, "lane": lane} for row in range(1, 207) for lane in (0, 1)]
    town = {
        "game": "my-wife-and-i",
        "name": name,
        "road": 200,
        "aisle": 4,
        "purchases": [place | {"gain": 99, "shop": name} for place in places[:400]],
        "safeties": [place | {"colour": "blue"} for place in places],
    }
    board = board_of(Fields(town, (), "", ""))
    same(play_randomly(bygones.Game(Setup.of("my-wife-and-i", 2, {"board": board})), 1, 20))


def test_a_seats_record_does_not_hold_the_seed():
    game = played("pa-ka", "+1 +2")
    game.tags = {"Seed": "7", "Event": "Club"}
    assert (same(game).tags, bygones.read_record(game.to_record(0)).tags) == (
        game.tags,
        {"Event": "Club"},
    )


def test_names_and_results_hold_no_control_codes():
    code = "\x1b]0;x\x07\x9b2J"
    tags = f'[Seat1 "{code}"][Seats "{code},human"][Result "Red wins: {code}."]'
    game = bygones.read_record(f'[Game "triple-junction"]{tags} d2')
    assert {*players_in(game.tags, 2)[0], game.result.reason} == {"\ufffd]0;x\ufffd\ufffd2J"}
    assert game.to_record().replace("\n", "").isprintable()


def test_error_messages_hold_no_control_codes(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["bygones", "replay", "no\x1b[2Jfile"])
    monkeypatch.setattr(app, "logging", Mock())  # so that other tests keep their log
    with pytest.raises(SystemExit, match=r"^bygones: no\ufffd\[2Jfile: cannot be read"):
        app.main()
