import threading
from concurrent.futures import CancelledError

import pytest

import bygones
from bygones.lab.pools import open_pool
from bygones.lab.workers import in_batches, timed


@pytest.mark.parametrize("jobs", [1, 3])
def test_batches_cover_each_deal_once_in_order(jobs):
    with open_pool(jobs, None) as workers:
        task = lambda first, deals, stop: range(first, first + deals)  # noqa: E731
        batches = list(in_batches(workers, task, range(15, 5000), 300))
    assert [deal for _, deals in batches for deal in deals] == list(range(15, 5000))
    assert all(end == deals.stop for end, deals in batches)
    assert max(len(deals) for _, deals in batches) <= 300


def test_a_stop_reaches_into_a_search_that_would_never_end():
    def think(first, deals, stop):
        game = bygones.new_game("pig")
        game.play("roll")
        game.play("=4")
        stop.set()
        bygones.bot("expert", nodes=10**15).choose(game)

    with pytest.raises(CancelledError):
        timed(think, 0, 1, threading.Event())
