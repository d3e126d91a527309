"""The rulebooks against the engine: its options, the rules that it cites, and its positions."""

import random
import re
from functools import cache
from xml.etree import ElementTree

import pytest

import bygones
from bygones.core.boards import read_board
from bygones.core.box.registry import find_box
from bygones.core.options import Mark
from bygones.core.rulebook.manuscript import holds, manuscript, replay, rulebook
from bygones.core.rulebook.readings import varied
from bygones.core.setup import Setup
from tests.helpers import GAMES, TABLES

LAST_RULE = {"my-wife-and-i": 19, "triple-junction": 14, "pa-ka": 15}
TOWN = """
game = "my-wife-and-i"
name = "<b>Zoë & {road}</b>"
road = 1
aisle = 3
safeties = [{ row = 1, lane = 0, colour = "red" }]
purchases = [{ row = 1, gain = 2, lane = 1, shop = "</text>本屋 {0}" }]
"""


def book(game, players=2, **options):
    return rulebook(Setup.of(game, players, options))


def rule(number, *table, **options):
    return book(*table, **options).rules[number - 1]


@cache
def editions(game):
    """The book for each player count, under each preset and each reading that it offers."""
    box, setups = find_box(game), set()
    for players in box.lid.PLAYERS:
        usual = Setup.of(game, players)
        questions = [asked for rule in rulebook(usual).rules for asked in rule.questions]
        ways = [reading.options for asked in questions for reading in asked.readings]
        ways += [preset.options for preset in box.options.presets(players)]
        setups |= {varied(usual, way) for way in ways}
    if game == "my-wife-and-i":
        setups.add(Setup.of(game, 2, {"board": read_board(TOWN)}))
    return {setup: rulebook(setup) for setup in setups}


@pytest.mark.parametrize("game", GAMES)
def test_every_edition_has_every_rule_with_its_evidence(game):
    for edition in editions(game).values():
        assert [rule.number for rule in edition.rules] == list(range(1, LAST_RULE[game] + 1))
        for rule in edition.rules:
            assert rule.text.endswith((".", "!")), rule
            assert all(clause.why.endswith(".") for clause in rule.clauses), rule


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_option_is_there_with_a_way_to_play_each_reading(game, players):
    setup = Setup.of(game, players)
    asked = {q.option: (rule, q) for rule in rulebook(setup).rules for q in rule.questions}
    assert set(asked) == set(setup.options) == set(manuscript(setup.box)["findings"])
    for option in setup.box.options.OPTIONS:
        rule, question = asked[option.name]
        assert rule.number == option.rule
        assert [r.value for r in question.readings] == [c.value for c in option.choices]
        assert [r.value for r in question.readings if r.chosen] == [option.default]
        for reading in question.readings:
            assert Setup.of(game, players, reading.options).options[option.name] == reading.value


@pytest.mark.parametrize("game", GAMES)
def test_each_reading_changes_the_words_of_its_rule(game):
    for usual in book(game).rules:
        for question in usual.questions:
            texts = {rule(usual.number, game, **r.options).text for r in question.readings}
            assert len(texts) == len(question.readings), question.option


@pytest.mark.parametrize("game", GAMES)
def test_no_words_of_a_manuscript_are_out_of_every_edition(game):
    printed = " ".join(map(repr, editions(game).values())).replace("\\'", "'")
    text = manuscript(find_box(game))
    written = [step["text"] for step in text["start"]]
    for rule in text["rule"]:
        written += [example["caption"] for example in rule.get("example", ())]
        written += [c[mark.value] for c in rule["clause"] for mark in Mark if mark.value in c]
    for words in written:
        for run in re.split(r"\{\w+\}", " ".join(words.split())):
            assert run in printed


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_rule_that_the_engine_cites_is_in_the_book(game, players):
    box, rng = find_box(game), random.Random(players)
    cited = {ending.rule for ending in box.narration.ENDINGS}
    for preset in box.options.presets(players):
        play = bygones.new_game(game, players, **preset.options)
        while play.to_move is not None and play.length < 120:
            legal = play.legal_moves()
            for token in set(rng.sample(box.notation.TOKENS, 3)) - set(legal):
                with pytest.raises(bygones.IllegalTokenError) as refusal:
                    play.play(token)
                cited.add(refusal.value.rule)
            play.play(rng.choice(legal))
            cited |= {event.rule for event in play.events()}
    assert len(cited) > LAST_RULE[game] / 2
    assert cited <= {rule.number for rule in book(game, players).rules}


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_example_replays_and_shows_its_own_rule(game, players):
    setup = Setup.of(game, players)
    # These are about what may not be done, or are told under the rule that moves or scores.
    told_as = {("triple-junction", 7): 6, ("pa-ka", 7): 10}
    told_as |= {("my-wife-and-i", number): 7 for number in (8, 10, 18)}
    for rule in manuscript(setup.box)["rule"]:
        for example in rule.get("example", ()):
            if holds(example.get("when", ""), {**setup.options, "players": players}):
                diagram = replay(setup, example)
                ElementTree.fromstring(diagram.svg())
                shown = {rule["number"], told_as.get((game, rule["number"]))}
                assert "play" not in example or shown & {event.rule for event in diagram.events}


@pytest.mark.parametrize("game", GAMES)
def test_house_rules_drop_an_example_rather_than_change_what_it_shows(game):
    def happenings(edition):
        diagrams = [diagram for rule in edition.rules for diagram in rule.diagrams]
        return {d.caption[:20]: {(e.kind, e.path) for e in d.events} for d in diagrams}

    for setup, edition in editions(game).items():
        usual = happenings(editions(game)[Setup.of(game, setup.players)])
        for caption, events in happenings(edition).items():
            assert events >= usual[caption], (edition.edition, caption)


def test_an_example_is_drawn_under_the_rules_chosen():
    (usual,) = rule(6, "triple-junction").diagrams
    (scoring,) = rule(6, "triple-junction", target=100).diagrams
    assert "removes Blue's man on d2" in usual.caption
    assert "It scores 6" in scoring.caption  # 1 + 2 + 3
    assert rule(5, "triple-junction").diagrams
    assert not rule(5, "triple-junction", used_line="barred").diagrams


def test_a_diagram_in_ink_has_no_colour():
    for diagram in rule(11, "my-wife-and-i").diagrams:
        assert set(re.findall(r'"(#\w+)"', diagram.svg(ink=True))) == {"#000", "#fff"}


@pytest.mark.parametrize(("players", "men"), [(2, 9), (3, 7), (4, 5)])
def test_the_book_follows_the_player_count(players, men):
    edition = book("triple-junction", players)
    assert edition.start[0].startswith(f"Take {men} men each.")
    assert f"{50 * players} turns" in edition.rules[10].text


def test_the_book_follows_the_board_and_keeps_its_names_as_text():
    edition = book("my-wife-and-i", board=read_board(TOWN), setback="couple")
    assert edition.edition == (
        "For 2 players, on the board “<b>Zoë & {road}</b>”, with setback=couple."
    )
    assert "the road is 1 row long and the Exit Aisle 3 rows" in edition.rules[5].text
    assert "</text>本屋 {0} (row 1 on the right, worth 2)" in edition.rules[5].text
    assert "only the coloured squares" in edition.rules[3].text
    drawn = ElementTree.fromstring(edition.rules[2].diagrams[0].svg())
    assert "<b>Zoë & {road}</b>" in "".join(drawn.itertext())


def test_a_reading_keeps_the_other_house_rules_and_brings_what_it_needs():
    def way(number, option, value, **options):
        questions = rule(number, "triple-junction", 3, **options).questions
        readings = next(asked.readings for asked in questions if asked.option == option)
        return next(reading.options for reading in readings if reading.value == value)

    assert way(6, "removal", "no", flying="no") == {"flying": "no", "removal": "no", "target": 70}
    assert way(14, "target", 33, target=33) == {"target": 33}
    assert way(14, "target", 0, target=33, removal="no") == {}


@pytest.mark.parametrize(
    ("game", "cites", "lost", "unoffered"),
    [
        ("my-wife-and-i", "24 December 1918, page 13", "The 1918 board", 3),
        ("triple-junction", "Sid Sackson, diary for 1967", "The numbers printed on the points", 2),
        ("pa-ka", "Sid Sackson, diary for 1967", "The four printed layouts", 1),
    ],
)
def test_the_history_cites_its_source_and_says_what_is_lost(game, cites, lost, unoffered):
    edition = book(game)
    assert cites in edition.source
    assert edition.lost[0].startswith(lost)
    assert sum(len(rule.unoffered) for rule in edition.rules) == unoffered


def test_pa_kas_ending_is_all_ours():
    marks = {clause.mark for rule in book("pa-ka").rules[11:] for clause in rule.clauses}
    assert marks == {Mark.RULING}
