"""Each guided game replays, and what it says is what happens."""

import pytest

from bygones.core.box.registry import find_box
from bygones.core.play import story
from bygones.core.rulebook.guide import LEARNER, guide
from bygones.core.rulebook.manuscript import rulebook
from tests.helpers import GAMES


def events_of(lessons):
    plays = [play for lesson in lessons for play in lesson.plays]
    return [event for play in plays for event in story.events(*play[:3], LEARNER)]


@pytest.mark.parametrize("game", GAMES)
def test_the_learner_starts_every_step_and_wins_within_a_few_minutes(game):
    setup, lessons, _ = guide(find_box(game))
    assert all(lesson.plays[0].gestures for lesson in lessons)
    assert sum(bool(play.gestures) for lesson in lessons for play in lesson.plays) <= 20
    assert story.outcome(lessons[-1].plays[-1].after).winners == (LEARNER,)
    assert {lesson.rule for lesson in lessons} <= {rule.number for rule in rulebook(setup).rules}


@pytest.mark.parametrize(
    ("game", "special"),
    [
        ("my-wife-and-i", {"purchase", "safe", "capture", "blocked", "setback", "lucky", "clear"}),
        ("triple-junction", {"line", "capture", "slide", "fly", "used-line", "out"}),
        ("pa-ka", {"spinner", "row", "miss"}),
    ],
)
def test_it_meets_the_special_rules(game, special):
    assert special <= {event.kind for event in events_of(guide(find_box(game)).lessons)}


def test_pa_kas_farewell_has_the_right_score():
    _, lessons, farewell = guide(find_box("pa-ka"))
    red, blue = 23 + 13 + 9 + 20 - 8 + 10, 14 + 12 - 8 + 21 + 8 + 15
    assert lessons[-1].plays[-1].after.state.scores[:2].tolist() == [red, blue]
    assert red - blue == 5
    assert "by five points" in farewell


def test_either_order_will_do_where_it_makes_no_difference():
    lessons = guide(find_box("my-wife-and-i")).lessons
    assert {gesture.token for gesture in lessons[3].plays[0].gestures} == {"H2,W1", "W1,H2"}
    # Here a wife who went first would push her husband into the other lane.
    assert {gesture.token for gesture in lessons[1].plays[0].gestures} == {"H3,W1"}


@pytest.mark.parametrize(
    ("game", "aim"),
    [
        ("my-wife-and-i", "Custom House"),
        ("triple-junction", "last one in"),
        ("pa-ka", "highest score"),
    ],
)
def test_it_opens_with_the_aim_and_each_step_fits_a_phone(game, aim):
    lessons = guide(find_box(game)).lessons
    assert aim in lessons[0].say
    assert max(len(lesson.say) for lesson in lessons) <= 170
