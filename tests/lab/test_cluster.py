import socket

import pytest

import bygones
from benchmarks.local_cluster import local_cluster
from bygones.lab import cluster, run_study, simulate, tournament
from bygones.lab.cluster import play_batch

RANDOM = ["random", "random"]
STUDY = """
game = "pig"
bot = "tests.lab.own_bots:Seeded"
games = 30
rules = { goal = 20 }
vary = { goal = [5, 10, 15] }
race = true
finalists = 1
"""


def test_a_cluster_gives_what_threads_give_whatever_befalls_it(tmp_path, study_file, monkeypatch):
    """One test, since real processes are slow to start."""
    study = study_file(STUDY)
    on_threads = run_study(study, tmp_path / "threads")
    expected = simulate("pig", RANDOM, 300_000, seed=1)
    duel = "pig", ["tests.lab.own_bots:Seeded", "tests.lab.own_bots:HoldAt20"], 200
    test = {"seed": 1, "rules": "goal=20", "sprt": (0, 50)}
    rated = tournament(*duel, jobs=1, records=tmp_path / "here.txt", **test)
    with local_cluster(2) as (address, scheduler, workers):
        assert tournament(*duel, scheduler=address, records=tmp_path / "there.txt", **test) == rated
        assert (tmp_path / "there.txt").read_text() == (tmp_path / "here.txt").read_text()
        assert run_study(study, tmp_path / "cluster", scheduler=address) == on_threads

        def kill_a_worker(so_far):
            if so_far.games > 1000:
                workers[0].kill()

        result = simulate("pig", RANDOM, 300_000, seed=1, scheduler=address, progress=kill_a_worker)
        assert workers[0].wait() < 0
        assert result == expected

        (tmp_path / "only_here.py").write_text("from tests.lab.own_bots import HoldAt20")
        monkeypatch.syspath_prepend(tmp_path)
        with pytest.raises(bygones.BygonesError, match=r"on a worker, .* no module only_here"):
            simulate("pig", ["only_here:HoldAt20", "random"], scheduler=address)

        with monkeypatch.context() as patch:
            patch.setattr(bygones, "__version__", "0.0.1")
            with pytest.raises(bygones.BygonesError, match=r"a worker has Bygones .* is 0\.0\.1"):
                simulate("pig", RANDOM, scheduler=address)

        with pytest.raises(bygones.BygonesError, match="connection to the Dask scheduler was lost"):
            simulate("pig", RANDOM, 10**12, scheduler=address, progress=lambda _: scheduler.kill())


def test_a_scheduler_that_is_not_there_is_reported(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for address in (f"tcp://127.0.0.1:{port}", f"nonsense://127.0.0.1:{port}", ""):
            with pytest.raises(bygones.BygonesError, match="no Dask scheduler answers"):
                simulate("pig", RANDOM, scheduler=address)


def test_a_worker_of_another_release_plays_nothing():
    with pytest.raises(bygones.BygonesError, match=r"a worker has Bygones .*, but this is 0\.1\.0"):
        play_batch("0.1.0", b"", 0, 1)
