import json

from bygones.site.answers import record
from bygones.site.wishes import Wishes


def test_nothing_that_is_recorded_offers_a_game_or_a_language_that_was_left_out():
    recorded = {one.path: one.contents for one in record(Wishes.of(["pa-ka"], ["es"]))}
    assert {"games", "games/pa-ka/picture", "rulebook"} <= recorded.keys()
    assert [one["code"] for one in json.loads(recorded["languages"]["es"])["languages"]] == ["es"]
    for path, contents in recorded.items():
        assert contents.keys() == {"es"}
        assert b"triple-junction" not in contents["es"], path
