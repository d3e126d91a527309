import pytest

import bygones
from tests.server.clients import HERE, LINK, Device, create, join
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


@pytest.fixture(params=["sqlite", "postgresql"])
def club(request):
    """One server on SQLite, or two on PostgreSQL with a table's devices shared between them."""
    if request.param == "sqlite":
        club = Club(request.getfixturevalue("server"), request.getfixturevalue("server"))
    else:
        club = Club(*request.getfixturevalue("cluster"))
    yield club
    for device in club.devices:
        device.close()


@pytest.fixture
def new_club(club):
    """Its devices speak protocol 2."""
    club.protocol = 2
    return club


class Club:
    def __init__(self, near, far):
        self.near, self.far, self.devices, self.protocol = near, far, [], None

    def open(self, ticket, server=None):
        self.devices.append(Device(server or self.near, ticket, self.protocol))
        return self.devices[-1]

    def host(self, game="triple-junction", seats=(HERE, HERE), **more):
        return self.open(create(self.near, game, seats, **more))

    def friends(self, game="triple-junction", seats=(HERE, LINK), **more):
        """The host, then a device on the far server for each link, all seated and connected."""
        ticket = create(self.near, game, seats, **more)
        guests = [join(self.far, ticket) for seat in seats if seat["kind"] == "link"]
        devices = [self.open(ticket), *(self.open(guest, self.far) for guest in guests)]
        people = [n for n, seat in enumerate(seats) if seat["kind"] != "bot"]
        return [d.until(lambda d=d: d.presence["connected"] == people) for d in devices]
