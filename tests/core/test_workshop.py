"""Drafts, their forms and their mistakes."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bygones import FileError, OptionError
from bygones.core.boards import read_board, read_board_file
from bygones.core.box.registry import find_box
from bygones.core.files.fields import read_toml
from bygones.core.workshop import drafts as workshop
from tests.helpers import GAMES

SAMPLES = Path(__file__).parents[1] / "samples"
WIFE, JUNCTION, PA_KA = map(find_box, GAMES)


def draft(box):
    return workshop.draft_of(workshop.shipped_as(box))


def inspect(box, draft, players=2, **rules):
    return workshop.inspect(workshop.fields_of(box, draft), players, rules)


def faults(box, draft):
    return [mistake.field for mistake in inspect(box, draft).mistakes]


def test_the_boards_of_format_1_still_open():
    town = read_board_file(SAMPLES / "town-1.toml")
    assert (town.name, town.plan.road, town.plan.aisle) == ("Saint-Étienne", 20, 3)
    assert town.plan.purchases == ((5, 3, "Épicerie", None), (11, 4, "本屋", 1))
    assert town.plan.safeties == ((2, 0, "red"), (24, 1, "blue"))


@pytest.mark.parametrize(("box", "sample"), [(JUNCTION, "numbers"), (PA_KA, "layouts")])
def test_a_seed_gives_the_board_that_it_gave_in_the_first_release(box, sample):
    assert workshop.shuffled(box, 1) == read_board_file(SAMPLES / f"{sample}-1.toml")
    assert workshop.shuffled(box, 2).plan != workshop.shuffled(box, 1).plan


def test_a_town_cannot_be_shuffled():
    with pytest.raises(OptionError, match="cannot be shuffled"):
        workshop.shuffled(WIFE, 1)


@pytest.mark.parametrize("box", [WIFE, JUNCTION, PA_KA], ids=GAMES)
def test_a_form_has_a_control_for_every_value_of_a_board_and_gives_it_back(box):
    controls = [control for s in workshop.form_of(box).sections for control in s.controls]
    cells = [cell for c in controls if c.kind == "grid" for row in c.rows for cell in row if cell]
    paths = {control.path for control in controls + cells if control.kind != "grid"}
    for board in workshop.shipped(box):
        values = workshop.draft_of(board)
        wanted = {
            (key, *([part] if part else []))
            for key, value in values.items()
            for part in (value if isinstance(value, dict) else [None])
        }
        assert paths == wanted - {("format",), ("game",)}
        assert inspect(box, values).setup.board == board


def test_every_faulty_entry_is_marked_where_it_stands_and_the_rest_is_drawn():
    town = draft(WIFE) | {"name": "x" * 61}
    town["purchases"][1]["row"] = "41"
    town["purchases"][2]["gain"] = ""
    town["purchases"][7]["row"] = "4"
    board, setup, mistakes = inspect(WIFE, town)
    assert [mistake.field for mistake in mistakes] == [
        ("name",),
        ("purchases", 1, "row"),
        ("purchases", 2, "gain"),
        ("purchases", 7, "row"),
    ]
    assert setup is None
    assert [purchase.row for purchase in board.plan.purchases] == [4, 18, 23, 26, 32]


def test_a_faulty_length_is_not_blamed_on_the_shops():
    assert faults(WIFE, draft(WIFE) | {"road": "forty"}) == [("road",)]


def test_faulty_numbers_and_layouts_are_all_marked():
    numbers = draft(JUNCTION)
    numbers["numbers"] |= {"d7": "-1", "g1": "", "z9": "1"}
    assert set(faults(JUNCTION, numbers)) == {("numbers", point) for point in ("d7", "g1", "z9")}
    layouts = draft(PA_KA)
    layouts["layouts"]["a"][3] = "12x"
    layouts["layouts"]["c"] = []
    assert faults(PA_KA, layouts) == [("layouts", "a", 3), ("layouts", "c")]


def test_a_file_gets_the_line_of_each_mistake():
    text = (SAMPLES / "town-1.toml").read_text("utf-8")
    text = text.replace("gain = 3", "gain = 0").replace("gain = 4, ", "").replace("blue", "bleu")
    mistakes = workshop.inspect(read_toml(text, "town"), 2, {}).mistakes
    assert [(mistake.line, mistake.cause.split()[0]) for mistake in mistakes] == [
        (12, "gain"),
        (13, "gain"),
        (8, "unknown"),
    ]


def test_the_list_of_mistakes_is_cut_short():
    assert len(faults(WIFE, draft(WIFE) | {"purchases": [{}] * 300})) == workshop.MAX_MISTAKES
    large = {"purchases": [{"row": 0, "gain": 1, "lane": 0, "shop": "x"}] * 400}
    assert 1 < len(faults(WIFE, draft(WIFE) | large)) < 5


def test_a_draft_with_too_many_values_is_refused_unread():
    with pytest.raises(FileError, match="limit of 10,000 values"):
        workshop.fields_of(JUNCTION, {"numbers": {"a7": [[0] * 100] * 100}})


def test_the_picture_is_for_the_players_chosen_unless_it_needs_more():
    assert (
        workshop.showcase(workshop.shipped_as(JUNCTION), 2, {"target": 0}).options["target"] == 100
    )
    assert len(workshop.panels(workshop.shipped_as(PA_KA), 2)) == 4


@pytest.mark.parametrize("box", [WIFE, JUNCTION, PA_KA], ids=GAMES)
def test_a_blank_board_can_be_drawn(box):
    blank = dict(workshop.form_of(box).blank)
    assert workshop.panels(workshop.sketched(box, blank) or inspect(box, blank).board)


def test_an_aisle_that_traps_pieces_is_a_mistake_only_under_rules_that_make_it_one():
    town = draft(WIFE) | {"aisle": "30"}
    board, setup, (mistake,) = inspect(WIFE, town)
    assert (setup, mistake.field) == (None, ("aisle",))
    assert "nobody could ever win" in mistake.cause
    assert "r70l0" in {spot.id for spot in workshop.panels(board)[0].spots}
    assert inspect(WIFE, town, aisle_moves="creep").mistakes == []


def test_numbers_are_tried_in_a_game_for_points():
    assert inspect(JUNCTION, draft(JUNCTION), 3, bent="yes").setup.options["target"] == 70


def test_cells_from_a_spreadsheet_read_like_typed_digits():
    pasted = draft(PA_KA)
    pasted["layouts"] = {k: ["\t".join(row) for row in v] for k, v in pasted["layouts"].items()}
    assert inspect(PA_KA, pasted).board == workshop.shipped_as(PA_KA)


@pytest.mark.parametrize("name", ['<script>"a" & \\b</script>', "Zoë’s “Café”", "東京 شارع"])
def test_names_stay_text_in_the_file_and_the_picture(name):
    town = draft(WIFE) | {"name": name, "purchases": [{"row": 2, "gain": 1, "shop": name}]}
    board = read_board(inspect(WIFE, town).board.to_toml())
    assert board.name == board.plan.purchases[0].shop == name
    picture = ElementTree.fromstring(workshop.picture(board))
    assert name[:12] in "".join(picture.itertext())
    assert not [element for element in picture.iter() if "script" in element.tag]


KEYS = st.sampled_from(
    [
        "name",
        "road",
        "aisle",
        "purchases",
        "safeties",
        "row",
        "lane",
        "numbers",
        "layouts",
        "a",
        "a7",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=60)
@given(st.sampled_from([WIFE, JUNCTION, PA_KA]), st.integers(0, 9), VALUES)
def test_any_draft_gives_either_a_table_or_its_mistakes(box, place, value):
    values = draft(box)
    faulty = values | {list(values)[place % len(values)]: value}
    _, setup, mistakes = inspect(box, faulty)
    assert (setup is None) == bool(mistakes)
    workshop.sketched(box, faulty)
