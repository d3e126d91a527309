"""Positions as text: every state round-trips, and no text that is accepted is unsafe."""

import random
import re
from collections import Counter

import numpy as np
import pytest

import bygones
from bygones.core.box.registry import find_box
from bygones.core.play.editing import edit, open_draft
from bygones.core.play.showing import picture
from bygones.core.seats import OVER, REFEREE
from bygones.core.setup import Setup
from bygones.core.structs import duplicate
from tests.helpers import GAMES, play, play_randomly

TJ, WIFE, PA_KA = "triple-junction", "my-wife-and-i", "pa-ka"
RARER_KEYS = {TJ: ("remove", "recent", "out"), WIFE: ("waiting", "owed"), PA_KA: ("idle", "step")}


def any_table(game, rng):
    box = find_box(game)
    while True:
        options = {option.name: rng.choice(option.choices).value for option in box.options.OPTIONS}
        try:
            return bygones.new_game(game, rng.choice(box.about.PLAYERS), **options)
        except bygones.OptionError:
            continue


def play_on(game, rng):
    """One token. Men often go back where they came from, so that positions repeat."""
    if game.to_move == bygones.CHANCE:
        return game.spin(rng)
    moves, latest = game.legal_moves(), game.history[-game.players :]
    back = [move for move in moves if "-".join(move.split("-")[::-1]) in latest]
    game.play(token := rng.choice(back if back and rng.random() < 0.7 else moves))
    return token


def facts(game):
    return game.view(REFEREE), game.legal_moves(), game.chances(), game.outcome


def moments(name, games, share):
    """Random games at their ends, wherever an entry is still rare, and at a share of the rest."""
    rng, seen = random.Random(name), Counter()
    for _ in range(games):
        game = any_table(name, rng)
        while game.to_move is not None:
            seen.update(keys := re.findall(r"(\S+)=", game.position()))
            if min(map(seen.get, keys)) < 6 or rng.random() < share:
                yield game
            play_on(game, rng)
        yield game


@pytest.mark.parametrize("name", GAMES)
def test_every_state_comes_back_from_its_text_with_the_same_future(name):
    keys = set()
    for number, game in enumerate(moments(name, 12, 0.02)):
        text = game.position()
        keys |= set(re.findall(r"(\S+)=", text))
        twin = bygones.new_game(name, game.players, position=text, **game.rules)
        assert (twin.position(), facts(twin)) == (text, facts(game))
        original, rng = game.copy(), random.Random(number)
        for _ in range(40):
            if twin.to_move is not None:
                original.play(play_on(twin, rng))
        assert (twin.position(), facts(twin)) == (original.position(), facts(original))
    assert keys >= {"over", *RARER_KEYS[name]}


def damaged(text, others, rng):
    entries = text.split()
    for _ in range(rng.choice([1, 1, 2, 3])):
        at = rng.randrange(len(entries))
        key, _, value = entries[at].partition("=")
        words = value.split(",")
        match rng.randrange(6):
            case 0 if len(entries) > 1:
                del entries[at]
            case 1 | 2:
                new = rng.choice(rng.choice(others).split())
                entries = [e for e in entries if e.split("=")[0] != new.split("=")[0]] + [new]
            case 3:
                number = str(rng.choice([-1, 0, 1, 2, 3, 7, 9, 18, 49, 99, 200, 407, 503, 10**30]))
                entries[at] = f"{key}={re.sub('[0-9]+', number, value, count=1)}"
            case 4:
                entries[at] = (
                    f"{key}={','.join(rng.choices(words, k=rng.randrange(len(words) + 2)))}"
                )
            case _:
                place = rng.randrange(len(entries[at]))
                sign = rng.choice("0123456789abcdefg=,-./ é٣")
                entries[at] = entries[at][:place] + sign + entries[at][place + 1 :]
    return " ".join(entries)


def play_uncompiled(setup, rng, tokens):
    """As plain Python, where an index out of bounds raises."""
    kernel, rules, state = setup.box.kernel, setup.rules_snapshot, duplicate(setup.first_state)[0]
    listed, scratch = np.zeros((2, kernel.MAX_LEGAL), np.int64)
    for _ in range(tokens):
        if state.to_move == OVER:
            assert 0 < state.winners < 1 << setup.players
            break
        assert 0 <= state.turn < setup.players
        count = kernel.legal(rules, state, listed)
        token = kernel.pick(rules, state, rng.getrandbits(63), scratch)
        assert token in listed[:count]
        assert 0 <= token < len(setup.box.notation.TOKENS)
        kernel.play(rules, state, int(token))


def fuzz(name, games, tries, tokens):
    rng, seen, accepted, causes = random.Random(1), [], 0, set()
    for game in moments(name, games, 0.01):
        seen.append(game.position())
        for _ in range(tries):
            text = damaged(seen[-1], seen, rng)
            try:
                setup = game.setup.starting_at(text)
            except bygones.OptionError as error:
                causes.add(str(error).partition(":")[0])
                continue
            accepted += 1
            assert setup.starting_at(setup.position).position == setup.position, text
            play_uncompiled(setup, rng, tokens)
    return accepted, causes


@pytest.mark.parametrize("name", GAMES)
def test_damaged_text_is_refused_or_safe_to_play_from(name):
    accepted, causes = fuzz(name, games=6, tries=6, tokens=10)
    assert accepted > 50
    assert causes == {"cannot read the position", "the position is impossible"}


MEN = "red=a7,d7,g7,b4 blue=a1,d1,d3"
HANDS = "red-hand=01234567 blue-hand=23456789"


@pytest.mark.parametrize(
    ("game", "options", "text", "cause"),
    [
        (TJ, {}, "", "write entries such as"),
        (TJ, {}, f"a7 {MEN}", "write entries such as"),
        (TJ, {}, f"{MEN} green=e5", "unknown entry 'green'"),
        (TJ, {}, f"{MEN} trun=red", "did you mean turn"),
        (TJ, {}, f"{MEN} red=e5", "'red' is given twice"),
        (TJ, {}, f"{MEN},d4", "'d4', which is not a point"),
        (TJ, {}, f"{MEN},d3", "blue has d3 twice"),
        (TJ, {}, f"{MEN},a7", "two men stand on a7"),
        (TJ, {}, f"{MEN} red-hand=6", "Red has 10 men"),
        (TJ, {}, "red=a7,d7,g7 blue=a1,d1", "Blue has fewer than three men"),
        (TJ, {}, f"{MEN} out=blue", "Blue is out, but has men on the board"),
        (TJ, {}, f"{MEN} red-score=6", "no target"),
        (TJ, {"target": 6}, f"{MEN} blue-score=6", "Blue has reached the target"),
        (TJ, {}, f"{MEN} red-used=a4-a7-d7", "not a line under these rules"),
        (TJ, {"reuse": "free"}, f"{MEN} red-used=a7-d7-g7", "pays every time"),
        (TJ, {"reuse": "once-ever"}, f"{MEN} red-used=a7-d7-g7 blue-used=g7-d7-a7", "both used"),
        (TJ, {}, f"{MEN} remove=red", "never one of their own"),
        (TJ, {}, f"{MEN} turn=blue remove=red", "has no line"),
        (TJ, {}, f"{MEN} remove=blue owed=2", "owes more men"),
        (TJ, {}, f"{MEN} recent=a4-b4", "Blue cannot have played the recent move a4-b4"),
        (TJ, {}, f"{MEN} turn=blue recent=e5-b4", "e5-b4 was not legal"),
        (TJ, {}, f"{MEN} turn=blue recent=g4-g7", "made a fresh line"),
        (TJ, {}, f"{MEN} quiet=101", "from 0 to 100"),
        (TJ, {}, f"{MEN} over=blocked", "do not end the game in the way"),
        (WIFE, {}, "red-h=47.0", "a row from 1 to 46"),
        (WIFE, {}, "red-h=5.0 red-w=5.0", "share a square of row 5"),
        (WIFE, {}, "red-h=41.0 blue-w=41.0", "share a square of row 41"),
        (WIFE, {"aisle_lanes": "one"}, "red-h=41.0 blue-w=41.1", "share a square of row 41"),
        (WIFE, {}, "turn=red-w", "choose from red, blue"),
        (WIFE, {}, "spin=7/1", "two numbers from 1 to 6"),
        (WIFE, {}, "spin=2/2", "ends the turn at once"),
        (WIFE, {}, "spin=4/4 lucky=0", "must be counted"),
        (WIFE, {}, "red-h=45.0 red-w=46.0 spin=1/2", "clears the Custom House"),
        (WIFE, {}, "owed=2", "purchases give squares"),
        (WIFE, {}, "opening=spins red-h=1.0", "left START before playing"),
        (WIFE, {}, "opening=higher spin=2/6 waiting=3/1", "higher outer number"),
        (WIFE, {}, "over=cleared last=1/2", "does not clear"),
        (PA_KA, {}, "red-hand=012345678", "at most 8 digits"),
        (PA_KA, {}, "red-hand=77777777 blue-hand=77701234", "11 tiles of 7"),
        (PA_KA, {}, f"{HANDS} pool=222222222", "more than 10 tiles of 2"),
        (PA_KA, {}, "red-hand=01234567 blue-hand=1", "Blue holds 1 tile,"),
        (PA_KA, {}, f"{HANDS} red=k1", "not a cell"),
        (PA_KA, {}, f"{HANDS} red=a1,b1,c1,d1,e1,f1,g1,h1,i1", "longer than 8"),
        (PA_KA, {}, f"{HANDS} turn=blue", "Red has used 1 of the six spinners, not 0"),
        (PA_KA, {}, f"{HANDS} step=lay spinner=3 spun=4 red-used=3", "the number 4"),
        (PA_KA, {}, f"{HANDS} step=lay spinner=3 red-used=3", "needs one after"),
        (PA_KA, {}, f"{HANDS} step=draw spinner=3 spun=1 red-used=3", "room in the hand"),
        (PA_KA, {}, f"{HANDS} step=deal", "fills the hands in turn"),
        (PA_KA, {}, f"{HANDS} red=a1 laps=12", "too few tiles are laid"),
        (PA_KA, {"rounds": 1}, f"{HANDS} red=a1 laps=6 turn=blue red-used=3", "with round 1"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_a_refusal_names_what_is_wrong(game, options, text, cause):
    with pytest.raises(bygones.OptionError, match=cause):
        bygones.new_game(game, position=text, **options)


def test_a_position_reads_the_same_however_it_is_typed():
    typed = (
        "\ufeff Turn = BLUE;\r\nBlue = a1 d1, d3;  RED=b4,g7,d7,a7, Red_Used=g7\u2013a7\u2013d7\n"
    )
    clean = "red=a7,d7,g7,b4 red-used=a7-d7-g7 blue=d3,a1,d1 turn=blue"
    assert bygones.new_game(TJ, position=typed).position() == clean


def test_a_position_remembers_the_repetitions_that_led_to_it():
    there_and_back = "b4-c4 d3-e3 c4-b4 e3-d3"
    once = play(bygones.new_game(TJ, position=MEN), there_and_back).position()
    assert once.endswith("recent=b4-c4,d3-e3,c4-b4,e3-d3")
    assert "rule 10" in play(bygones.new_game(TJ, position=once), there_and_back).outcome.reason


def test_the_rules_apply_as_the_turn_of_a_position_begins():
    game = bygones.new_game(TJ, position="red=a7,d7,a4,b6 blue=g7,d6,c5,b4,a1")
    assert (game.outcome.winners, game.position().split()[-1]) == ((1,), "over=blocked")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_longest_game_of_pa_ka_fits_the_score_pad(players):
    """All but one of the rounds that the tiles allow have gone, and one tile is left to draw."""
    hands = " ".join(
        f"{c}-hand=0123456{7 + n % 3}"
        for n, c in enumerate(["red", "blue", "green", "gold"][:players])
    )
    text = f"{hands} pool=9 laps={6 * (99 - 8 * players)}"
    game = play_randomly(bygones.new_game(PA_KA, players, position=text), seed=1)
    assert game.view(None)["round"] == 100 - 8 * players
    with pytest.raises(bygones.OptionError, match="would have ended"):
        bygones.new_game(PA_KA, players, position=f"{hands} pool=9 laps={6 * (100 - 8 * players)}")


def test_an_editor_goes_through_impossible_drafts_to_a_position():
    setup = Setup.of(TJ)
    draft = open_draft(setup, setup.box.position.controls(setup).blank)
    for point in "a7", "d7", "g7", "a1", "e5":
        draft = edit(setup, draft.text, "red-man", point)
    assert (draft.position, "Blue has fewer than three" in draft.problem) == (None, True)
    for control, value in ("blue-man", "a1"), ("empty", "e5"), ("blue-hand", "2"), ("turn", "blue"):
        draft = edit(setup, draft.text, control, value)
    assert draft.position == "red=a7,d7,g7 blue=a1 blue-hand=2 turn=blue"
    assert (draft.values["blue-hand"], draft.values["red-hand"]) == ("2", "0")
    assert edit(setup, draft.text, "red-man", "d7").view["men"][0] == ["a7", "g7"]


def test_a_draft_keeps_what_it_can_for_another_player_count():
    text = "red=a7 blue=d2,g1 gold=a1 red-hand=2 turn=gold"
    assert edit(Setup.of(TJ, 3), text, "players", "").text == "red=a7 blue=d2,g1 red-hand=2"
    assert edit(Setup.of(TJ, 4), text, "players", "").text == text


@pytest.mark.parametrize("name", GAMES)
def test_whatever_the_controls_make_can_be_drawn(name):
    rng = random.Random(1)
    for _ in range(6):
        game = play_randomly(any_table(name, rng), seed=1, tokens=rng.choice([0, 30, 9999]))
        setup, text = game.setup, game.position()
        controls = setup.box.position.controls(setup)
        spots = {spot.id for panel in setup.box.drawing.panels(setup) for spot in panel.spots}
        for tool in controls.tools:
            assert set(tool.spots) <= spots
            text = edit(setup, text, tool.id, rng.choice(list(tool.spots))).text
        for field in controls.fields:
            value = rng.choice([*(field.numbers or field.choices or ["77777777", "1"])])
            draft = edit(setup, text, field.key, str(value))
            assert draft.values[field.key] == str(value)
            assert bool(draft.position) != bool(draft.problem)
            assert picture(setup, draft.view).startswith("<svg")
            text = draft.text
