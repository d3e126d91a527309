"""What a table against people withholds, whatever a client asks for."""

from tests.server.clients import HERE, LINK, Device, create, join, record_of, watcher

HANDS = "red-hand=01234567 blue-hand=99999999"


def test_no_route_gives_advice_or_the_position(server):
    host = create(server, "pa-ka", [HERE, LINK], position=HANDS)
    friend = join(server, host)
    assert "99999999" in record_of(server, friend)
    for ticket in host, watcher(host):
        with Device(server, ticket) as me:
            assert not {"hint", "review", "analyse"} & set(me.you["can"])
            assert [me.ask(kind)["code"] for kind in ("hint", "review")] == ["refused"] * 2
            assert me.ask("frame", number=0, show="s3")["code"] == "forbidden"
            assert me.do("frame", number=0)["frame"]["view"]["hands"][1] is None
        summaries = server.http.post("summaries", json={"tables": [watcher(host)]})
        table = server.http.get(f"tables/{host['id']}")
        for told in str(me.heard), summaries.text, table.text, record_of(server, ticket):
            assert "hand=99999999" not in told


def test_the_seed_of_a_terminal_game_is_not_passed_on(server):
    saved = '[Game "pa-ka"] [Seed "7654321"] [Event "Club night"]' + " +1 +2" * 8
    record = record_of(server, watcher(create(server, seats=[HERE, LINK], record=saved)))
    assert "Club night" in record
    assert "7654321" not in record
