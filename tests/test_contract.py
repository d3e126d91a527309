"""What holds for every registered game, at every player count, under every pair of option values.

`examples/pig` stands for a game from outside, and is held to the parts that it has.
"""

import json
import math
import pickle
import random
import re
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import bygones
from bygones.core.box.registry import find_box
from bygones.core.options import cautions, changes
from bygones.core.play import story
from bygones.core.play.showing import gestures, picture
from bygones.core.play.timeline import stepper
from bygones.core.rulebook.manuscript import manuscript
from bygones.core.seats import REFEREE
from bygones.core.setup import Setup
from bygones.core.structs import duplicate
from bygones.games.pa_ka.options import layout_of
from tests.helpers import play_randomly

bygones.register_game("pig", "pig")
LEVELS = "beginner", "casual", "strong", "expert"


def rules_of(box):
    """The numbers of a game's rules: those of its book, or else those listed in its docstring."""
    if box.has("rulebook"):
        return {rule["number"] for rule in manuscript(box)["rule"]}
    return set(map(int, re.findall(r"^(\d+)\. ", box.about.__doc__, re.M)))


def values_of(game):
    box = find_box(game)
    options = {o.name: [choice.value for choice in o.choices] for o in box.options.OPTIONS}
    return {"players": list(box.about.PLAYERS), **options}


def pairs_in(table):
    return set(combinations(table.items(), 2))


def is_allowed(game, table):
    options = dict(table)
    try:
        Setup.of(game, options.pop("players"), options)
    except bygones.OptionError:
        return False
    return True


def covering(game):
    """A few tables that, between them, have every pair of values that the game allows."""
    rng, values = random.Random(1), values_of(game)
    drawn = [{name: rng.choice(some) for name, some in values.items()} for _ in range(400)]
    candidates = [(table, pairs_in(table)) for table in drawn if is_allowed(game, table)]
    left = set().union(*(pairs for _, pairs in candidates))
    while left:
        table, pairs = max(candidates, key=lambda candidate: len(candidate[1] & left))
        left -= pairs
        yield table


BOXES = {game: find_box(game) for game in bygones.game_ids()}
CASES = [(game, table) for game in BOXES for table in covering(game)]


def cases(games):
    """Give a test each finished game of these."""
    numbers = [number for number, (game, _) in enumerate(CASES) if game in games]
    ids = ["-".join(map(str, [CASES[n][0], *CASES[n][1].values()])) for n in numbers]
    return pytest.mark.parametrize("finished", numbers, ids=ids, indirect=True)


def having(part):
    return cases([game for game, box in BOXES.items() if box.has(part)])


every_case = cases(BOXES)


@pytest.fixture
def finished(request):
    return random_game(request.param)


@cache
def random_game(number):
    game, table = CASES[number]
    return play_randomly(bygones.new_game(game, **table), seed=number)


def moments(game, count):
    """The game cut at its start, at its end, and at random places between."""
    between = random.Random(game.length).sample(range(game.length), min(count, game.length))
    return [game.copy(length) for length in sorted({0, game.length, *between})]


def facts(game):
    return game.history, game.to_move, game.legal_moves(), game.view(REFEREE), game.outcome


def present(game):
    """Where a blocked loser's men stood is the past, which a position need not keep."""
    _, to_move, moves, view, outcome = facts(game)
    return to_move, moves, {**view, "blocked": None}, outcome


@pytest.mark.parametrize("game", BOXES)
def test_the_cases_have_every_pair_of_values_that_the_rules_allow(game):
    columns = [[(name, value) for value in some] for name, some in values_of(game).items()]
    every = {pair for one, other in combinations(columns, 2) for pair in product(one, other)}
    covered = set().union(*(pairs_in(table) for name, table in CASES if name == game))
    assert every - covered <= {(("target", 0), ("removal", "no"))}


@pytest.mark.parametrize("game", BOXES)
def test_options_and_presets_have_words_for_players(game):
    box = BOXES[game]
    options = box.options.OPTIONS
    labels = [option.label(choice.value) for option in options for choice in option.choices]
    assert len(set(labels)) == len(labels)
    texts = [*labels, *(text for option in options for text in (option.heading, option.meaning))]
    texts += [choice.meaning for option in options for choice in option.choices]
    for players in box.about.PLAYERS:
        presets = box.options.presets(players)
        setups = [Setup.of(game, players, preset.options) for preset in presets]
        assert changes(options, setups[0].options) == []
        assert len({preset.id for preset in presets}) == len(set(setups)) == len(presets)
        texts += [text for preset in presets for text in (preset.name, preset.meaning)]
    for name, table in CASES:
        texts += cautions(options, table, table["players"]) if name == game else []
    assert [text for text in texts if re.search("[=_]", text)] == []


@every_case
def test_the_game_ends_and_says_by_which_rule(finished):
    assert finished.to_move is None
    assert finished.legal_moves() == []
    assert finished.chances() == {}
    winners, reason = finished.outcome
    assert list(winners) == sorted(set(winners) & set(range(finished.players)))
    last = finished.events()[-1]
    assert last.kind == "end"
    assert f"(rule {last.rule})" in reason


@every_case
def test_every_token_is_told_with_its_rule(finished):
    rules = rules_of(finished.setup.box)
    for step in finished.copy(min(finished.length, 600)).timeline.steps():
        events = story.events(*step, None)
        assert events
        for event in events:
            assert event.rule in rules
            assert event.text.endswith((".", "!"))
            assert "np." not in event.text


def conserves_pieces(game):
    """Four pieces, of which only partners share a square."""
    spots = game.view(REFEREE)["pieces"]
    assert sorted(spots) == ["blue-H", "blue-W", "red-H", "red-W"]
    assert {spots["red-H"], spots["red-W"]} & {spots["blue-H"], spots["blue-W"]} <= {"start"}


def conserves_men(game):
    """A man is on the board, in hand or removed, until his player is out."""
    view = game.view(REFEREE)
    owners, lost = {}, [0] * game.players
    for mover, token in zip(game.timeline.movers(), game.history, strict=True):
        if token.startswith("x"):
            lost[owners.pop(token[1:])] += 1
        elif "-" in token:
            owners[token[3:]] = owners.pop(token[:2])
        elif token != "pass":
            owners[token] = mover.to_move
    for seat in range(game.players):
        own = {point for point, owner in owners.items() if owner == seat}
        if view["playing"][seat]:
            assert set(view["men"][seat]) == own
            assert len(own) + view["hands"][seat] + lost[seat] == {2: 9, 3: 7, 4: 5}[game.players]
        else:
            assert set(view["men"][seat]) <= (own if game.rules["beaten"] == "stay" else set())


def conserves_tiles(game):
    """Ten tiles of each digit, in the hands, on the layouts or in the pool."""
    view = game.view(REFEREE)
    out = [digit for hand in view["hands"] for digit in hand]
    for seat, cells in enumerate(view["covered"]):
        layout = layout_of(game.setup, seat)
        out += [int(layout[int(cell[1:]) - 1][ord(cell[0]) - ord("a")]) for cell in cells]
    assert len(out) + view["pool"] == 100
    assert all(out.count(digit) <= 10 for digit in range(10))
    for token, probability in game.chances().items():
        if token.startswith("+"):
            assert probability == pytest.approx((10 - out.count(int(token))) / view["pool"])


CONSERVES = {
    "my-wife-and-i": conserves_pieces,
    "triple-junction": conserves_men,
    "pa-ka": conserves_tiles,
}


@cases(CONSERVES)
def test_pieces_and_tiles_are_conserved(finished):
    for game in moments(finished, 12):
        CONSERVES[finished.id](game)


@every_case
def test_the_legal_tokens_play_and_all_others_are_refused_by_a_rule(finished):
    rng, tokens = random.Random(2), finished.setup.box.notation.TOKENS
    for game in moments(finished, 8):
        before, legal = facts(game), game.legal_moves()
        assert len(set(legal)) == len(legal)
        for token in rng.sample(legal, min(len(legal), 5)):
            game.copy().play(token)
        others = sorted(set(tokens) - set(legal))
        for token in rng.sample(others, min(len(others), 25)):
            with pytest.raises(bygones.IllegalTokenError) as refusal:
                game.play(token)
            assert refusal.value.rule in rules_of(game.setup.box)
        assert facts(game) == before
        if game.to_move == bygones.CHANCE:
            assert list(game.chances()) == legal
            assert sum(game.chances().values()) == pytest.approx(1)


@every_case
def test_undo_at_any_token_equals_a_replay_of_the_shorter_record(finished):
    game = bygones.new_game(finished.id, finished.players, **finished.rules)
    states = []
    for token in finished.history[:1000]:
        states.append((game.timeline.state.tobytes(), game.legal_moves()))
        game.play(token)
    while states:
        assert game.undo() == finished.history[len(states) - 1]
        assert (game.timeline.state.tobytes(), game.legal_moves()) == states.pop()


@every_case
def test_records_and_pickles_round_trip(finished):
    for game in moments(finished, 2):
        for twin in bygones.read_record(game.to_record()), pickle.loads(pickle.dumps(game)):
            assert (twin.rules, facts(twin)) == (game.rules, facts(game))


@every_case
def test_a_view_hides_other_hands_and_nothing_else(finished):
    hidden = finished.rules.get("hands") == "hidden"
    for game in moments(finished, 6):
        whole = game.view(REFEREE)
        for viewer in None, *range(game.players):
            expected = {**whole, "seat": viewer}
            if hidden:
                hands = enumerate(whole["hands"])
                expected["hands"] = [hand if seat == viewer else None for seat, hand in hands]
                expected["rows"] = whole["rows"] if viewer == game.turn else []
            assert json.loads(json.dumps(game.view(viewer))) == expected


@having("drawing")
def test_every_legal_move_and_no_other_can_be_made_on_the_drawing(finished):
    drawing = finished.setup.box.drawing
    panels = {panel.id: panel for panel in drawing.panels(finished.setup)}
    for game in moments(finished, 8):
        seat = game.turn if game.to_move in (None, bygones.CHANCE) else game.to_move
        assert picture(game.setup, game.view(None)).startswith("<svg")
        scene = drawing.scene(game.setup, game.view(seat))
        assert all(piece.look in panels[piece.panel].looks for piece in scene.pieces)
        ids = {spot.id for panel in panels.values() for spot in panel.spots}
        assert all(set(event.path) <= ids for event in game.events(seat=seat))
        if game.to_move == seat:
            ways = gestures(game.timeline.position(), game.timeline.legal())
            assert {way.token for way in ways} == set(game.legal_moves())
            ids |= {piece.id for piece in scene.pieces}
            assert all({*way.picks, *way.covers} <= ids for way in ways)


@every_case
def test_the_kernels_copy_has_the_same_future_whatever_it_overwrites(finished):
    setup = finished.setup
    for game in moments(finished, 3):
        target = duplicate(finished.timeline.state)
        setup.box.kernel.copy(setup.rules[0], game.timeline.state[0], target[0])
        listed = np.zeros(2 * setup.box.kernel.MAX_LEGAL, np.int64)
        assert story.view(setup.snapshot(target), REFEREE) == game.view(REFEREE)
        for code in finished.timeline.codes[game.length :]:
            listed[0] = code
            stepper(setup.box)(setup.rules, target, listed, 1, code)
        assert story.view(setup.snapshot(target), REFEREE) == finished.view(REFEREE)


@having("observation")
def test_an_observation_has_its_declared_size_and_range(finished):
    sections = finished.setup.box.observation.sections(finished.setup)
    size = sum(map(math.prod, sections.values()))
    for game in moments(finished, 4):
        _, rules, state = game.timeline.position()
        numbers = np.zeros(size)  # filled uncompiled, so that a write out of bounds raises
        game.setup.box.observation.observe(rules, state, game.turn, numbers)
        assert 0 < abs(numbers).max() <= 1


@having("position")
def test_a_game_goes_on_alike_from_the_text_of_any_position(finished):
    for game in moments(finished, 3):
        twin = bygones.new_game(game.id, game.players, position=game.position(), **game.rules)
        assert present(twin) == present(game)
        for token in finished.history[game.length :]:
            twin.play(token)
        assert present(twin) == present(finished)


@every_case
def test_bots_of_every_level_finish_the_game(finished):
    game = bygones.new_game(finished.id, finished.players, **finished.rules)
    rng = random.Random(3)
    bots = [bygones.bot(level, nodes=40, seed=3) for level in LEVELS]
    while game.to_move is not None and game.length < 100_000:
        if game.to_move == bygones.CHANCE:
            game.spin(rng)
        else:
            game.play(rng.choice(bots).choose(game))
    assert game.outcome
