"""Trying a puzzle."""

# Red's d2-g7 threatens d7 and g4, and Blue can block only one.
FORK = {
    "game": "morris",
    "position": "red=a7,g1,d2 blue=b6,c3,e4",
    "answer": ["d2-g7", "b6-d7", "a7-g4"],
    "then": ["xd7"],
    "goal": "win",
    "turns": 2,
    "theme": "fork",
}


def attempt(server, puzzle, **more):
    return server.http.post("puzzles/try", json=puzzle | more).json()


def test_a_right_move_gets_its_reply_and_the_last_one_the_end(server):
    first = attempt(server, FORK)
    assert (first["task"], first["theme"]) == ("Win in 2 turns.", "Two threats at once")
    on = attempt(server, FORK, token="d2-g7")
    assert (on["verdict"], on["at"], len(on["plays"])) == ("open", 2, 2)
    end = attempt(server, FORK, at=2, token="a7-g4")
    assert end["verdict"] == "solved"
    assert end["plays"][-1]["frame"]["view"]["winners"] == [0]


def test_a_wrong_try_is_shown_its_refutation_and_may_be_made_again(server):
    block = {"game": "morris", "position": "red=a7,g1,d2 blue=b6,d6,c3", "answer": ["d2-f6"]}
    wrong = attempt(server, block, goal="survive", token="d2-d1")
    assert (wrong["verdict"], wrong["at"]) == ("wrong", 0)
    assert wrong["text"].startswith("That loses. Blue can answer")
    assert wrong["plays"][-1]["frame"]["view"]["winners"] == [1]
    assert "d2" in wrong["frame"]["view"]["men"][0]


def test_for_ones_own_mistake_any_move_as_good_will_do(server):
    own = {"game": "morris", "position": "red=a7,d7,d2 blue=b6,d6,c3", "answer": ["d2-g7"]}
    assert attempt(server, own, token="d2-d1")["verdict"] == "wrong"
    forks = {"game": "morris", "position": FORK["position"], "answer": ["d2-g7"]}
    assert attempt(server, forks, token="d2-a1")["verdict"] == "solved"


def test_no_other_hand_is_shown_and_the_odds_are_told(server):
    puzzle = server.http.get("puzzles/pa-ka").json()["puzzles"][0]
    puzzle = {"game": "pa-ka"} | {key: v for key, v in puzzle.items() if key != "difficulty"}
    first = attempt(server, puzzle)
    other = next(one["token"] for one in first["gestures"] if one["token"] != puzzle["answer"][0])
    wrong = attempt(server, puzzle, token=other)
    assert "but the best move wins" in wrong["text"]
    assert wrong["plays"][0]["frame"]["view"]["hands"][1 - first["seat"]] is None


def test_bad_puzzles_are_refused(server):
    assert attempt(server, FORK, at=1)["error"]["message"].startswith("The solver has no move")
    assert attempt(server, FORK, at=3)["error"]["code"] == "invalid"
    assert attempt(server, FORK, token="a7-b6")["error"]["code"] == "illegal"
    assert "move 1" in attempt(server, FORK, answer=["a1-a4"])["error"]["message"]
