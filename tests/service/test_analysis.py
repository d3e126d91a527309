"""The analysis board's routes."""

import pytest

MORRIS = {"game": "triple-junction", "rules": {"diagonals": "none", "reuse": "free"}}
WIN_IN_ONE = "red=a7,d7,g4,b2 blue=a1,d2,c5 turn=red"
"""Only g4-g7 makes a line, and any removal then leaves Blue two men."""


def post(server, route, **body):
    reply = server.http.post(f"analysis{route}", json=body)
    assert reply.is_success, reply.text
    return reply.json()


def test_a_variation_is_cut_into_moves_and_told_by_name(server):
    tokens = ["a7", "b2", "d7", "f2", "g7", "xb2"]
    stage = post(server, "", **MORRIS, tokens=tokens, names=["Ada", "Bo"], since=3)
    plies = [(ply["tokens"], ply["seat"], ply["number"]) for ply in stage["plies"][1:]]
    assert plies == [(["f2"], 1, 2), (["g7"], 0, 3), (["xb2"], 0, 3)]
    assert "Bo" in stage["frame"]["prompt"]
    assert len({gesture["token"] for gesture in stage["gestures"]}) == 24 - 4


def test_a_line_becomes_a_record_and_comes_back(server):
    line = {**MORRIS, "position": WIN_IN_ONE, "tokens": ["g4-g7"], "names": ["Ada", ""]}
    record = server.http.post("analysis/record", json=line).text
    assert '[Seat1 "Ada"]' in record
    read = server.http.post("analysis/tokens", content=record).json()
    assert read["tokens"] == ["g4-g7"]
    assert "blue=c5,d2,a1" in read["position"]


def test_a_deal_comes_by_itself_and_a_spin_on_request(server):
    [deal] = post(server, "", game="pa-ka", players=3)["plies"]
    assert len(deal["tokens"]) == 3 * 8
    chosen = {"game": "pa-ka", "players": 3, "tokens": [*deal["tokens"], "s3"], "since": 25}
    stage = post(server, "", **chosen)
    assert stage["spin"]
    assert [gesture["token"] for gesture in stage["gestures"]] == ["=1", "=2", "=3"]
    assert post(server, "", **chosen, spin=True)["plies"][1]["tokens"][0] in ("=1", "=2", "=3")


def test_a_win_in_one_is_the_best_line_and_fills_the_bar(server):
    found = post(server, "/lines", **MORRIS, position=WIN_IN_ONE, seconds=1)
    best = found["lines"][0]
    assert (best["gesture"]["token"], best["label"]) == ("g4-g7", "wins in 1")
    assert found["chances"] == [1, 0]
    assert len(found["lines"]) == 3


def test_an_impossible_draft_is_drawn_and_explained(server):
    draft = post(server, "/edit", **MORRIS, control="red-man", value="a7")
    assert (draft["position"], draft["values"]["red-hand"]) == (None, "9")
    assert "Red" in draft["problem"]
    assert "a7" in [piece["spot"] for piece in draft["scene"]["pieces"]]
    mended = post(server, "/edit", **MORRIS, text=draft["text"], control="red-hand", value="8")
    assert "red=a7" in mended["position"]


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("", {"tokens": ["a7", "a7"]}, "move 2"),
        ("", {"since": 1}, "only 0 tokens"),
        ("", {"spin": True}, "nothing to spin"),
        ("/lines", {"seconds": 11}, "10"),
        ("/edit", {"control": "red-man", "value": "z9"}, "z9"),
    ],
)
def test_a_bad_request_says_what_is_wrong(server, route, body, words):
    reply = server.http.post(f"analysis{route}", json={**MORRIS, **body})
    assert reply.is_client_error
    assert words in reply.json()["error"]["message"]
