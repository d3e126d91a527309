import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.server.clients import HERE, LINK, Device, create, join, record_of

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=5,
)
NUMBER = st.integers(-1, 20)
WORD = st.sampled_from(["s3", "a1", "+7", "=1", "miss", "takeback", "draw", "random", "0:a1", ""])
KEYS = {
    "hello": {"secret": WORD},
    "move": {"number": st.just(16) | NUMBER, "token": WORD},
    "spin": {"number": st.just(16) | NUMBER},
    "look": {"seat": NUMBER},
    "propose": {"kind": WORD, "seat": NUMBER},
    "answer": {"accept": st.booleans()},
    "rename": {"seat": NUMBER, "name": WORD},
    "bot": {"seat": st.sampled_from([0, 2, 3]), "level": WORD},
    "reclaim": {"seat": NUMBER},
    "frame": {"number": NUMBER, "show": st.none() | WORD},
    "log": {"start": NUMBER, "stop": NUMBER},
    "explain": {"picks": st.lists(WORD, max_size=3)},
    "reopen": {"seat": st.sampled_from([0, 2, 3])},
    "preview": {"kind": WORD, "seat": NUMBER},
    "correct": {"number": NUMBER, "token": WORD},
    "chat": {"text": WORD, "name": WORD},
    "nudge": {},
    "hint": {},
    "review": {},
}
NEARLY_RIGHT = st.one_of(
    st.fixed_dictionaries({"type": st.just(kind), **keys}) for kind, keys in KEYS.items()
)
FIELDS = st.sampled_from(sorted({"type", "id", *(key for keys in KEYS.values() for key in keys)}))
SPOILT = st.builds(
    lambda message, key, value: message | {key: value}, NEARLY_RIGHT, FIELDS, ANYTHING
)


def test_no_message_of_a_rival_upsets_the_server_or_touches_my_game(server):
    ticket = create(server, "pa-ka", [HERE, LINK])
    rival = join(server, ticket)
    before = record_of(server, ticket).partition("\n\n")[2]
    viewers = set()
    with Device(server, ticket), Device(server, rival) as fuzzer:

        @settings(max_examples=400)
        @given((NEARLY_RIGHT | SPOILT | ANYTHING).map(json.dumps) | st.text() | st.binary())
        def check(text):
            fuzzer.socket.send(text)
            while (reply := fuzzer.receive())["type"] not in ("ok", "error"):
                viewers.add(fuzzer.frame["view"]["seat"])
            assert reply.get("code") != "unavailable"

        check()
    assert record_of(server, ticket).partition("\n\n")[2] == before
    assert viewers == {1}


@pytest.mark.parametrize("path", ["tables", "setups", "summaries", "records", "tables/0/join"])
def test_no_body_upsets_the_server(server, path):
    usual = {"game": "pa-ka", "rules": {}, "seats": [HERE, HERE]} if path == "tables" else {}
    keys = ["game", "players", "rules", "board", "record", "length", "seats", "tables", "name"]
    options = st.dictionaries(st.sampled_from(["board", "layouts", "rounds"]), ANYTHING)
    spoilt = st.dictionaries(st.sampled_from(keys), ANYTHING | options, min_size=1, max_size=2)

    @settings(max_examples=40)
    @given(spoilt.map(lambda keys: json.dumps(usual | keys).encode()) | st.binary())
    def check(body):
        answer = server.http.post(path, content=body, headers={"Content-Type": "application/json"})
        assert answer.is_success or (
            answer.status_code == 400 and answer.json()["error"]["message"]
        )

    check()


@pytest.mark.parametrize(
    ("text", "message_id", "cause"),
    [
        ("", None, "invalid JSON"),
        ("[" * 4000, None, "expected `object`"),
        ('{"type": "rename", "seat": 0, "name": "\\ud800"}', None, "invalid JSON"),
        ('{"id": 7, "type": "cheat"}', 7, "'cheat'"),
        ('{"id": 7, "type": "move", "token": "d2"}', 7, "missing required field `number`"),
        ('{"id": 7, "type": "move", "number": true, "token": "d2"}', 7, "'number': expected `int`"),
        (
            '{"id": 7, "type": "move", "number": 0, "token": "d2", "seat": 1}',
            7,
            "unknown field `seat`",
        ),
        ('{"id": [], "type": "ping"}', None, "'id'"),
    ],
)
def test_a_malformed_message_is_told_its_fault(server, text, message_id, cause):
    with Device(server, create(server)) as me:
        me.socket.send(text)
        reply = me.reply(message_id)
        assert (reply["code"], cause in reply["message"]) == ("invalid", True)
        me.move("d2")


def test_the_first_message_must_be_hello(server):
    with server.connect(f"tables/{create(server)['id']}/socket") as socket:
        socket.send('{"type": "move", "number": 0, "token": "d2"}')
        assert json.loads(socket.recv())["message"] == "say hello first"
