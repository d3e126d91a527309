"""Whole games, told to every listener: by name, in good grammar and with no notation."""

import random
import re

import pytest

import bygones
from bygones.core.play import story
from bygones.core.play.showing import gestures
from bygones.core.sentences import Voice, tell
from tests.helpers import GAMES, play_randomly, played

NAMES = "Ann", "Bob", "Cy", "Di"
VILLAGE = {"board": "village"}
TABLES = [
    ("my-wife-and-i", 2, VILLAGE),
    ("my-wife-and-i", 4, VILLAGE),
    ("my-wife-and-i", 2, {**VILLAGE, "setback": "couple", "setback_reach": "road"}),
    ("my-wife-and-i", 2, {**VILLAGE, "purchases": "turns", "blocked": "couple"}),
    (
        "my-wife-and-i",
        4,
        {**VILLAGE, "purchases": "turns", "aisle_lanes": "one", "fourteen": "own"},
    ),
    ("triple-junction", 2, {"target": 100, "used_line": "barred"}),
    ("triple-junction", 3, {"reuse": "once-ever", "double": "each", "finish": "first-out"}),
    ("triple-junction", 4, {"bent": "yes", "placing": "idle", "beaten": "stay"}),
    ("triple-junction", 2, {"bent": "yes", "reuse": "by-points"}),
    ("pa-ka", 2, {"rounds": 2, "leftover": "minus"}),
    ("pa-ka", 4, {"ending": "lap", "spinners": "shared", "after_miss": "exchange"}),
]

VERBS = (
    "(add|choose|clear|complete|count|draw|earn|fill|gain|land|lay|lose|move|pass|place|put|remove|score"
    "|send|slide|spin|start|stay|stop|take|use|wait|win)"
)
PLAIN = f"{VERBS}|are|have|go(?![?])|fly"
THIRD = f"{VERBS}e?s|is|has|goes|flies"
NAME = "|".join(NAMES)
FAULTS = {
    "a colour": r"\b(Red|Blue|Green|Gold)\b",
    "notation": r"\d/\d|\b[HW] ?\d|\bs\d|=\w|(?<!\w)\+\d|\bx[a-g]\d|[a-j]\d+(-| )[a-j]\d",
    "a raw value": r"[{}\[\]|#]|np\.|None(?! yet)|Who\(",
    "a verb for one after you": rf"\b[Yy]ou(, alongside,)? ({THIRD})\b",
    "a second verb for one after you": rf"^You [^.:]*(,|and) ({THIRD})\b",
    "a verb for you after a name": rf"(?<!and )\b({NAME}|husband|wife)(, alongside,)? ({PLAIN})\b",
    "a second verb for you after a name": rf"^({NAME}) (?!and|to)[^.:]*(,|and) ({PLAIN})\b",
    "a wrong possessive": r"\b[Yy]our?'s|'s's",
    "a wrong plural": r"\b1 (points|tiles|men|lines|turns)",
    "loose ends": r"  | [,.]|\.\.|, and and|^ | $",
}


def all_that_is_said(game, seed):
    """Each is a text, with whether it must be a whole sentence."""
    setup, rng, steps = game.setup, random.Random(seed), list(game.timeline.steps())
    for turn in game.turns():
        events = [e for step in steps[turn.start : turn.stop] for e in story.events(*step, 0)]
        yield story.summary(events), True
        yield from ((event.text, True) for event in story.details(events))
    for number, (before, code, after) in enumerate(steps):
        yield story.prompt(after), True
        yield story.move_in_words(before, code), False
        if number % 5:
            continue
        legal = game.copy(number).timeline.legal()
        for wrong in {rng.randrange(len(setup.box.notation.TOKENS)) for _ in range(4)} - {*legal}:
            yield story.refusal(before, wrong).reason, False
        for gesture in gestures(before, legal[:3]):
            yield from (
                (text, False) for text in (gesture.label, gesture.confirm, *gesture.prompts)
            )
        scene = setup.box.drawing.scene(setup, story.view(after, 0))
        cells = [
            cell for sheet in scene.sheets for row in (sheet.columns, *sheet.rows) for cell in row
        ]
        labels = [piece.label for piece in scene.pieces]
        yield from ((text, False) for text in (*scene.notes, *cells, *labels))
    for panel in setup.box.drawing.panels(setup):
        yield from ((text, False) for text in (panel.title, *(s.label for s in panel.spots)))


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_every_listener_hears_names_in_plain_english(name, players, options):
    game = play_randomly(bygones.new_game(name, players, **options), seed=players, tokens=500)
    voices = [Voice(NAMES[:players], you) for you in (None, *range(players))]
    said = all_that_is_said(game, players)
    heard = {(tell(text, voice), whole) for text, whole in said for voice in voices}
    assert len(heard) > 100
    for text, whole in sorted(heard):
        assert not [fault for fault, sign in FAULTS.items() if re.search(sign, text)], text
        assert not whole or re.fullmatch(r"[A-Z].*[.]", text)


@pytest.mark.parametrize(("name", "at"), list(zip(GAMES, (6, 30, 60), strict=True)))
def test_a_game_from_a_position_is_told_and_drawn_like_the_game_it_came_from(name, at):
    whole = play_randomly(bygones.new_game(name), seed=1, tokens=at)
    part = bygones.new_game(name, position=whole.position())
    for token in play_randomly(whole, seed=2, tokens=20).history[at:]:
        part.play(token)
    assert part.length == 20
    assert [part.events(n) for n in range(20)] == [whole.events(at + n) for n in range(20)]
    one, other = (game.setup.box.drawing.scene(game.setup, game.view(0)) for game in (part, whole))
    assert (one.marks, one.notes) == (other.marks, other.notes)
    assert [sheet.rows[-1] for sheet in one.sheets] == [sheet.rows[-1] for sheet in other.sheets]


def entries(game, you):
    """The game's log for the listener in that seat."""
    voice, steps = Voice(NAMES[: game.players], you), list(game.timeline.steps())
    for turn in game.turns():
        events = [e for step in steps[turn.start : turn.stop] for e in story.events(*step, you)]
        details = [tell(event.text, voice) for event in story.details(events)]
        yield tell(story.summary(events), voice), details


def test_a_chain_of_purchases_is_one_line():
    game = played("my-wife-and-i", "6/5 1/2 H6,W5 H1,W2 4/4 H12,W2")
    # Row 18 is Dry Goods, worth 5, which leads to the Milliner, worth 3, and the Cobbler, worth 2.
    entry, details = list(entries(game, 0))[-1]
    assert entry == (
        "You spin double 4. Your husband goes to row 28 via 3 shops. Your wife goes to row 7."
    )
    assert "Milliner: your husband gains 3 squares." in details


def test_the_opening_is_told_in_its_order():
    game = played("my-wife-and-i", "1/2 5/3 H5", players=4)
    assert list(entries(game, 0))[1][0] == "Bob spins 5 and 3. Bob goes first. Bob goes to row 5."
    game = played("my-wife-and-i", "5/3 1/2")
    assert list(entries(game, 0))[1][0] == "Bob spins 1 and 2. You go first."


def test_a_hand_is_drawn_in_one_line_that_tells_only_its_holder_the_tiles():
    game = played("pa-ka", "+5 +9 +9 +6 +7 +8 +2 +0 +7 +8 +2 +5 +5 +4 +1 +6 s5 =3 c3-e3 +9 +8 +4")
    _, theirs, turn = entries(game, 0)
    assert theirs == ("Bob draws a hand of 8 tiles.", ["Bob draws 8 tiles."])
    assert turn[0] == "You spin 3 out of 5. The tiles 5, 9 and 9 score 23 points."
    assert turn[1][-1] == "You draw 3 tiles: 9, 8 and 4."
    assert list(entries(game, 1))[-1][1][-1] == "Ann draws 3 tiles."


def test_a_line_and_all_its_removals_are_one_entry():
    game = played("triple-junction", "a7 b2 g7 b6 d1 g4 c5 xd1 xg4", players=3)
    assert list(entries(game, 1))[-1][0] == (
        "Ann places a man on c5. That completes a line. "
        "You lose the man on d1. Cy loses the man on g4."
    )


@pytest.mark.parametrize(
    ("you", "prompt"),
    [
        (None, "Ann to move the husband 5 and the wife 1."),
        (1, "Ann to move the husband 5 and the wife 1."),
        (0, "Your turn: move your husband 5 and your wife 1."),
    ],
)
def test_a_prompt_asks_only_the_player_on_turn(you, prompt):
    position = played("my-wife-and-i", "5/1 4/2").timeline.position()
    assert tell(story.prompt(position), Voice(NAMES, you)) == prompt


@pytest.mark.parametrize(
    ("name", "tokens", "words"),
    [
        ("my-wife-and-i", "6/5 1/2 H6,W5 H1,W2 4/4 H10,W4", "Husband 10, wife 4"),
        ("triple-junction", "a7 b2 d7 d2 g7 xd2", "Remove Blue's man on d2"),
        ("pa-ka", "+5 +9 +9 +6 +7 +8 +2 +0 " * 2 + "s3", "Spinner 1 to 3"),
        (
            "pa-ka",
            "+5 +9 +9 +6 +7 +8 +2 +0 " * 2 + "s3 =3 c3-e3",
            "5 + 9 + 9 from c3 to e3, for 23",
        ),
    ],
)
def test_a_move_has_a_name_in_the_players_words(name, tokens, words):
    *_, (before, code, _) = played(name, tokens).timeline.steps()
    assert story.move_in_words(before, code) == words
