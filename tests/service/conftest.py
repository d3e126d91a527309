import pytest

import bygones
from tests.server.clients import Club
from tests.service.local import Local

bygones.register_game("pig", "pig")


@pytest.fixture
def server():
    with Local() as local:
        yield local


@pytest.fixture
def club(server):
    with Club(server, server) as club:
        yield club
