"""The routes of the rulebooks and the workshop."""

import json
from pathlib import Path

import pytest

TOWN = (Path(__file__).parents[1] / "samples" / "town-1.toml").read_text("utf-8")


def draft_of(server, game):
    return server.http.get(f"games/{game}/workshop").json()["boards"][0]


def check(server, game, draft):
    body = json.dumps({"game": game, "draft": draft})
    answer = server.http.post(
        "workshop/check", content=body, headers={"Content-Type": "application/json"}
    )
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_the_rulebook_follows_the_setup(server):
    setup = {"game": "my-wife-and-i", "players": 4, "board": TOWN}
    book = server.http.post("rulebook", json=setup).json()
    assert book["edition"] == "For 4 players, on the board “Saint-Étienne”."
    rule = book["chapters"][0]["rules"][5]
    assert "本屋 (row 11 on the right, worth 4)" in rule["clauses"][0]["text"]
    own = rule["questions"][0]["readings"][-1]
    assert (own["chosen"], own["mark"], own["options"]) == (True, "ruling", {"board": "custom"})


@pytest.mark.parametrize("part", ["guide", "workshop"])
def test_a_game_without_the_part_says_so(server, part):
    answer = server.http.get(f"games/pig/{part}")
    assert answer.status_code == 400
    assert answer.json()["error"]["message"] == f"Pig comes with no {part}"


def test_a_file_opens_in_any_encoding_and_checks_back_to_the_same_board(server):
    opened = server.http.post("workshop/open", content=TOWN.encode("utf-16")).json()
    checked = check(server, opened["game"], opened["draft"])
    assert checked["mistakes"] == []
    assert server.http.post("workshop/open", content=checked["board"]).json() == opened
    assert checked["places"]["r11l1"] == {"row": 11, "lane": 1}


def test_a_bad_file_is_refused_with_its_line(server):
    answer = server.http.post("workshop/open", content=TOWN.replace("road = 20", "road = 0"))
    assert (answer.status_code, answer.json()["error"]["line"]) == (400, 4)


def test_a_half_typed_layout_is_drawn_as_it_is_but_gives_no_file(server):
    draft = draft_of(server, "pa-ka")
    draft["layouts"]["b"] = ["777"]
    checked = check(server, "pa-ka", draft)
    assert checked["board"] is None
    assert [mistake["field"] for mistake in checked["mistakes"]] == [["layouts", "b"]]
    assert [panel["backdrop"].count(">·<") for panel in checked["panels"]] == [0, 97, 0, 0]


@pytest.mark.parametrize("name", ["a\0b", ["a"], "x" * 100_000])
def test_a_name_that_no_file_could_hold_is_a_mistake(server, name):
    checked = check(server, "triple-junction", draft_of(server, "triple-junction") | {"name": name})
    assert checked["board"] is None
    assert len(checked["mistakes"][0]["message"]) < 100


def test_a_seed_must_be_a_whole_number(server):
    answer = server.http.post("workshop/shuffle", json={"game": "pa-ka", "seed": "1.5"})
    assert "the seed must be a whole number" in answer.json()["error"]["message"]


def test_a_guide_speaks_to_the_learner(server):
    lessons = server.http.get("games/triple-junction/guide").json()["lessons"]
    own = [play for lesson in lessons for play in lesson["plays"] if play["seat"] == 0]
    assert own[0]["summary"].startswith("You ")


def test_a_game_with_no_rulebook_says_so(server):
    refusal = server.http.post("rulebook", json={"game": "pig"}).json()["error"]
    assert refusal["message"] == "Pig comes with no rulebook"
