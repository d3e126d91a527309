import pytest

import bygones
from tests.server.clients import Club
from tests.server.postgres import Postgres
from tests.server.running import Server

bygones.register_game("pig", "pig")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty one."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/tables.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), games=["pig"]) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, postgres):
    """Two servers that start together on an empty PostgreSQL database."""
    folder, url = tmp_path_factory.mktemp("cluster"), postgres.new_database()
    flags = ["--public-url", "https://games.example.org/bygones"]  # only ever a header's text
    pair = [Server(folder, database=url, games=["pig"], flags=flags).launch() for _ in range(2)]
    try:
        yield [one.wait_until_ready() for one in pair]
    finally:
        for one in pair:
            one.stop()
    assert not any("Traceback" in one.log for one in pair)


@pytest.fixture
def club(cluster):
    """Two servers on PostgreSQL, with a table's devices shared between them."""
    with Club(*cluster) as club:
        yield club
