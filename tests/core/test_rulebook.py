"""The rulebooks against the engine: its options, the rules that it cites, and its positions."""

import random
import re
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import pytest

import bygones
from bygones.core.boards import read_board
from bygones.core.box.registry import find_box
from bygones.core.options import Mark
from bygones.core.rulebook.findings import findings_html
from bygones.core.rulebook.manuscript import manuscript, replay, rulebook, tailored
from bygones.core.rulebook.readings import varied
from bygones.core.setup import Setup
from bygones.core.workshop import drafts
from tests.helpers import GAMES, TABLES

LAST_RULE = {"my-wife-and-i": 19, "triple-junction": 14, "pa-ka": 15}
OWN_EXAMPLES = {
    "my-wife-and-i": [{"purchases": "turns"}, {"aisle_lanes": "one"}, {"blocked": "couple"}],
    "triple-junction": [{"placing": "idle"}, {"reuse": "by-points"}, {"finish": "first-out"}],
    "pa-ka": [{"leftover": "minus"}],
}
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


def own_board(game, **options):
    board = replace(drafts.shipped_as(find_box(game)), name="From the attic")
    return Setup.of(game, 2, {**options, "board": board})


@cache
def editions(game):
    """The book for each player count, under each preset and each reading that it offers."""
    box, setups = find_box(game), set()
    for players in box.about.PLAYERS:
        usual = Setup.of(game, players)
        questions = [asked for rule in rulebook(usual).rules for asked in rule.questions]
        ways = [reading.options for asked in questions for reading in asked.readings]
        ways += [preset.options for preset in box.options.presets(players)]
        setups |= {varied(usual, way) for way in ways}
    setups |= {own_board(game, **preset.options) for preset in box.options.presets(2)}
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
            for clause in rule.clauses:
                assert bool(clause.places) == (clause.mark is Mark.STATED), clause


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_every_option_is_there_with_a_way_to_play_each_reading(game, players):
    setup = Setup.of(game, players)
    asked = {q.option: (rule, q) for rule in rulebook(setup).rules for q in rule.questions}
    assert set(asked) == set(setup.options) >= set(manuscript(setup.box)["findings"])
    for option in setup.box.options.OPTIONS:
        rule, question = asked[option.name]
        assert rule.number == option.rule
        assert [r.value for r in question.readings] == [c.value for c in option.choices]
        assert [r.value for r in question.readings if r.chosen] == [option.default]
        for reading in question.readings:
            assert Setup.of(game, players, reading.options).options[option.name] == reading.value


@pytest.mark.parametrize("game", GAMES)
def test_each_reading_changes_the_words_of_its_rule(game):
    players, books = 3 if game == "triple-junction" else 2, editions(game)
    for usual in books[Setup.of(game, players)].rules:
        for question in usual.questions:
            setups = [Setup.of(game, players, reading.options) for reading in question.readings]
            texts = {books[setup].rules[usual.number - 1].text for setup in setups}
            assert len(texts) == len(question.readings), question.option


@pytest.mark.parametrize("game", GAMES)
def test_no_words_of_a_manuscript_are_out_of_every_edition(game):
    printed = " ".join(map(repr, editions(game).values())).replace("\\'", "'")
    text = manuscript(find_box(game))
    written = [step["text"] for step in text["start"]]
    for rule in text["rule"]:
        written += [example["caption"] for example in rule.get("example", ())]
        marks = ["yours", *(mark.value for mark in Mark)]
        written += [clause[mark] for clause in rule["clause"] for mark in marks if mark in clause]
    for words in written:
        for run in re.split(r"\{[^}]+\}", " ".join(words.split())):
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
    # These are about what may not be done, or are told under the rule that moves or scores.
    told_as = {("triple-junction", 7): {6}, ("pa-ka", 7): {10}}
    told_as |= {("my-wife-and-i", number): {7} for number in (8, 9, 10, 18)}
    for options in {}, *OWN_EXAMPLES[game]:
        setup = Setup.of(game, players, options)
        for rule in tailored(setup)["rule"]:
            for example in rule.get("example", ()):
                diagram = replay(setup, example)
                ElementTree.fromstring(diagram.svg())
                shown = {rule["number"], *told_as.get((game, rule["number"]), ())}
                assert "play" not in example or shown & {event.rule for event in diagram.events}
                assert players != 2 or diagram.setup.players == 2


@pytest.mark.parametrize("game", GAMES)
def test_house_rules_drop_an_example_rather_than_change_what_it_shows(game):
    def happenings(edition):
        diagrams = [diagram for rule in edition.rules for diagram in rule.diagrams]
        return {d.caption[:20]: {(e.kind, e.path) for e in d.events} for d in diagrams}

    for setup, edition in editions(game).items():
        usual = happenings(editions(game)[Setup.of(game, setup.players)])
        for caption, events in happenings(edition).items():
            assert events >= usual.get(caption, set()), (edition.edition, caption)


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
        "For 2 players, on the board “<b>Zoë & {road}</b>”. House rule: bad doubles send both back."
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


@pytest.mark.parametrize("game", GAMES)
def test_no_edition_calls_anything_lost_or_shows_an_options_syntax(game):
    for edition in editions(game).values():
        words = [edition.edition, *edition.start, *edition.history, *edition.lost]
        for rule in edition.rules:
            words += [rule.text, *(clause.why for clause in rule.clauses), *rule.house_rules]
            words += [q.finding for q in rule.questions]
            words += [r.label + r.meaning for q in rule.questions for r in q.readings]
        assert not re.findall(
            r".{20}(?:is lost|are lost\b(?!\.)|the lost|survived|\w=\w)", " ".join(words)
        )


@pytest.mark.parametrize("game", GAMES)
def test_each_lead_names_what_it_would_settle(game):
    setup = Setup.of(game)
    points = [point for lead in rulebook(setup).leads for point in lead.points]
    assert all(point.options or point.keys for point in points)
    keys = set(drafts.draft_of(setup.board)) - {"format", "game", "name"}
    assert {key for point in points for key in point.keys} == keys


def test_the_diary_is_linked_and_its_next_page_would_settle_the_ending():
    diary = book("pa-ka").leads[0]
    assert diary.url == "https://sacksonportal.museumofplay.org/s/sackson-portal/item/4718"
    assert "13 August" in diary.source
    assert diary.points[0].settles == "It would settle “Penalty” (rule 11)."
    assert {"ending", "leftover"} <= {name for point in diary.points for name in point.options}


@pytest.mark.parametrize(
    ("game", "number", "words", "mark"),
    [
        ("my-wife-and-i", 11, "A corner of your own colour protects you", Mark.RULING),
        ("my-wife-and-i", 10, "a count that ends in the house", Mark.INFERRED),
        ("my-wife-and-i", 11, "in the aisle too", Mark.INFERRED),
        ("my-wife-and-i", 11, "both go", Mark.RULING),
        ("triple-junction", 6, "take one man", Mark.INFERRED),
        ("triple-junction", 12, "Not in use", Mark.INFERRED),
        ("pa-ka", 2, "on no other", Mark.INFERRED),
        ("pa-ka", 11, "below zero", Mark.INFERRED),
    ],
)
def test_what_the_source_does_not_say_is_not_marked_as_stated(game, number, words, mark):
    assert [c.mark for c in rule(number, game).clauses if words in c.text] == [mark]


def test_a_stated_clause_gives_its_place_in_the_source():
    (place,) = rule(13, "triple-junction").clauses[0].places
    assert (place.paragraph, place.topic) == (5, "one use of a line for everyone")
    assert place.url.endswith("/item/4718")
    (place,) = rule(16, "my-wife-and-i").clauses[0].places
    assert (place.paragraph, place.topic, place.url) == (13, "doubles of 2 and 3", "")


@pytest.mark.parametrize(
    ("game", "number"), [("my-wife-and-i", 6), ("triple-junction", 14), ("pa-ka", 1)]
)
def test_a_users_board_is_not_called_ours(game, number):
    edition = rulebook(own_board(game, **({"target": 100} if number == 14 else {})))
    (clause,) = [c for c in edition.rules[number - 1].clauses if "From the attic" in c.text]
    assert clause.yours
    assert not re.search(r"\bours?\b", f"{clause.why} {edition.lost[0]}", re.I)


def test_the_minute_and_the_rule_both_tell_of_bent_lines():
    edition = book("triple-junction", 4, bent="yes")
    assert any("Lines may bend" in step for step in edition.start)
    assert edition.rules[11].house_rules == ("bent lines",)
    assert "last player" in edition.cautions[0]


def test_the_findings_tell_of_each_game_with_no_file_name_option_syntax_or_budget():
    html = findings_html()
    assert all(f'id="{game}"' in html for game in GAMES)
    assert "<b>Plays best:</b> The game ends soon after the last tile is drawn." in html
    assert not re.search(r"[=@_]|\.toml|nodes", re.sub("<.*?>", "", html))


def test_pa_kas_ending_is_all_ours():
    marks = {clause.mark for rule in book("pa-ka").rules[11:] for clause in rule.clauses}
    assert marks == {Mark.RULING}
