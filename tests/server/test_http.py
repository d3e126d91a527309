import io
import json
import re

import pdfplumber
import pytest
import segno
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

import bygones
from bygones.core.setup import Setup
from tests.helpers import GAMES
from tests.server.clients import HERE, Device, create, record_of
from tests.server.running import Server
from tests.service.test_books import TOWN, check

MORRIS = '[Game "triple-junction"]\n[Event "Café night"]\n\n1. a7 b2  2. b6 d2  3. c5 xd2'


def error_of(answer):
    return answer.status_code, answer.json()["error"]


def test_every_preset_of_the_catalogue_makes_a_set_up(server):
    games = {game["id"]: game for game in server.http.get("games").json()["games"]}
    assert [games[game]["chance"] for game in GAMES] == [True, False, True]
    assert games["my-wife-and-i"]["players"] == [2, 4]
    rounds = next(option for option in games["pa-ka"]["options"] if option["name"] == "rounds")
    assert (rounds["numbers"], rounds["choices"][0]["value"]) == ([0, 20], 0)
    for game in games.values():
        for players, presets in game["presets"].items():
            assert len(game["seats"][players]) == int(players)
            for preset in presets:
                body = {"game": game["id"], "players": int(players), "rules": preset["options"]}
                rules = server.http.post("setups", json=body).json()["rules"]
                assert rules.items() >= preset["options"].items()


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_picture_and_panels_for_its_scene(server, game):
    picture = server.http.get(f"games/{game}/picture")
    assert (picture.headers["content-type"], picture.text[:4]) == ("image/svg+xml", "<svg")
    ticket = create(server, game)
    panels = server.http.get(f"tables/{ticket['id']}").json()["panels"]
    with Device(server, ticket) as me:
        assert me.frame["scene"]["main"] in [panel["id"] for panel in panels]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "unknown game"),
        ({"game": "pako"}, "did you mean pa-ka?"),
        ({"game": "my-wife-and-i", "seats": [HERE] * 3}, "for 2 or 4 players"),
        ({"game": "pa-ka", "players": 3, "seats": [HERE] * 2}, "needs as many seats"),
        ({"game": "pa-ka", "rules": {"rounds": 21}}, "from 0 to 20"),
        ({"game": "pa-ka", "seats": [HERE, {"kind": "ghost"}]}, "'seats.1.kind'"),
        ({"game": "pa-ka", "own-dice": True}, "`own-dice`"),
        ({"game": "pa-ka", "length": 3}, "needs a record"),
        ({"record": MORRIS, "length": 7}, "has 6 tokens"),
        ({"record": MORRIS, "rules": {"bent": "yes"}}, "has its own rules"),
        ({"record": MORRIS + " d2 d2"}, "line 4"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, body, cause):
    status, error = error_of(server.http.post("tables", json=body))
    assert (status, error["code"]) == (400, "invalid")
    assert cause in error["message"]


def test_a_custom_board_comes_as_text_and_never_as_a_path(server, tmp_path):
    text = Setup.of("triple-junction").board.to_toml()
    text = re.sub("name = .*", 'name = "Mine"', text)
    (tmp_path / "mine.toml").write_text(text)
    path = str(tmp_path / "mine.toml")
    for body in {"rules": {"board": path}}, {"board": path}:
        assert (
            server.http.post("tables", json={"game": "triple-junction", **body}).status_code == 400
        )
    record = f'[Game "triple-junction"] [Rules "board={path}"]'
    assert server.http.post("tables", json={"record": record}).status_code == 400
    ticket = create(server, board=text)
    assert server.http.get(f"tables/{ticket['id']}").json()["table"]["board"] == text
    assert bygones.read_record(record_of(server, ticket)).setup.board.name == "Mine"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_opens_in_any_encoding_and_plays_on_from_any_point(server, encoding):
    data = MORRIS.replace("\n", "\r\n").encode(encoding)
    opened = server.http.post("records", content=data).json()
    assert (opened["length"], opened["over"], opened["tags"]) == (6, False, {"Event": "Café night"})
    with Device(server, create(server, record=opened["record"], length=5)) as me:
        assert me.offered == {"xb2", "xd2"}
        me.move("xb2")
    saved = bygones.read_record(record_of(server, me.ticket))
    assert (saved.history[4:], saved.tags["Event"]) == (["c5", "xb2"], "Café night")


def test_a_qr_code_holds_its_link(server):
    link = "http://192.168.1.2:1918/#/t/abc/join/def"
    drawn = server.http.post("qr", json={"text": link}).text
    dark = sum(map(int, re.findall(r"h(\d+)", re.search(r'stroke="#000" d="(.*?)"', drawn)[1])))
    assert dark == sum(map(sum, segno.make_qr(link).matrix))
    assert server.http.post("qr", json={"text": "😀" * 500}).status_code == 200
    assert server.http.post("qr", json={"text": "x" * 501}).status_code == 400


def test_the_print_button_gives_a_pdf_and_its_warnings(server):
    board = re.sub("name = .*", 'name = "棋"', Setup.of("triple-junction").board.to_toml())
    answer = server.http.post(
        "kit", json={"game": "triple-junction", "board": board, "paper": "letter"}
    )
    with pdfplumber.open(io.BytesIO(answer.content)) as pdf:
        assert sorted(pdf.pages[0].mediabox[2:]) == [612, 792]
    assert "棋" in json.loads(answer.headers["Bygones-Warnings"])[0]
    assert error_of(server.http.post("kit", json={"game": "pig"}))[1]["message"].endswith("no kit")


def test_the_page_is_compressed_guarded_and_revalidated(server):
    page = server.http.get(server.url)
    assert (page.headers["content-encoding"], page.headers["cache-control"]) == ("gzip", "no-cache")
    again = server.http.get(server.url, headers={"If-None-Match": page.headers["etag"]})
    assert again.status_code == 304
    for answer in page, server.http.get("status"), server.http.get("nothing"):
        policy = answer.headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
    assert error_of(server.http.get(f"{server.url}static/%2e%2e/app.py"))[1]["code"] == "missing"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1918", "Origin": "http://localhost:1918"}, 200),
        ({"Host": "192.168.1.2:1918"}, 200),
        ({"Host": "[::1]:1918"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "other.example@localhost"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Host": "localhost:1918", "Origin": "http://localhost:8080"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    assert server.http.post("setups", json={"game": "pig"}, headers=headers).status_code == status


def test_a_page_of_another_site_gets_no_socket(server):
    ticket = create(server)
    with pytest.raises(InvalidStatus, match="403"):
        Device(server, ticket, origin="https://other.example")
    Device(server, ticket, origin=server.url.rstrip("/")).close()


def test_a_body_over_the_limit_is_refused_however_it_is_sent(server):
    for path in "tables", "records":
        for content in b" " * 2_500_001, iter([b" " * 1_250_000, b" " * 1_250_001]):
            status, error = error_of(server.http.post(path, content=content))
            assert (status, error["code"]) == (413, "too-large")


def test_a_table_is_played_without_waiting_for_the_compiler(tmp_path):
    cold = Server(tmp_path, games=["pig"], env={"BYGONES_CACHE": str(tmp_path / "cache")})
    with cold, Device(cold, create(cold, "pig")) as me:
        me.move("roll")
        assert "Pig" not in cold.http.get("status").json()["compiling"]
        assert "Compiling" not in cold.log


def test_an_oversized_message_closes_only_its_own_socket(server):
    ticket = create(server)
    with Device(server, ticket) as me, Device(server, ticket) as noisy:
        noisy.send("move", number=0, token="d2" + " " * 4096)
        with pytest.raises(ConnectionClosed) as closed:
            noisy.reply()
        assert closed.value.rcvd.code == 1009
        me.move("a7")
        assert me.tokens == ["a7"]


def test_a_large_board_gets_the_same_answers_from_a_worker(server):
    padded = TOWN + "\n" * 9000
    small, large = (server.http.post("workshop/open", content=text) for text in (TOWN, padded))
    assert small.json() == large.json()
    refused = server.http.post("workshop/open", content=padded.replace("road = 20", "road = 0"))
    assert (refused.status_code, refused.json()["error"]["line"]) == (400, 4)
    draft = small.json()["draft"]
    spaced = draft | {"road": "20" + " " * 9000}
    assert check(server, "my-wife-and-i", spaced) == check(server, "my-wife-and-i", draft)


def test_kits_that_differ_have_different_names(server):
    wish = {"game": "my-wife-and-i", "players": 4, "ink": True, "rules": {"aisle_lanes": "one"}}
    kit = server.http.post("kit", json=wish | {"board": TOWN})
    assert kit.headers["content-disposition"].endswith(
        "''my-wife-and-i-saint-%C3%A9tienne-a-narrow-aisle-4-players-a4-black-and-white.pdf"
    )


def test_the_keyring_is_kept_in_a_cookie_that_scripts_cannot_erase(server):
    keys = [{"id": f"{n:020x}", "secret": "s" * 48} for n in range(50)]
    cookie = server.http.put("keyring/seats", json={"tables": keys}).headers["set-cookie"]
    assert ("HttpOnly" in cookie, "Path" in cookie, len(cookie) < 4096) == (True, False, True)
    assert server.http.get("keyring/seats").json() == {"tables": keys}
    server.http.cookies.clear()
    assert server.http.get("keyring/seats", headers={"Cookie": "seats=x|."}).json()["tables"] == []


def test_a_wrong_secret_closes_the_socket_for_good(server):
    with pytest.raises(ConnectionClosed) as closed:
        Device(server, create(server) | {"secret": "guess"})
    assert closed.value.rcvd.code == 4403


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_client_that_names_a_protocol_is_served_compressed_whole_states(server, protocol):
    ticket = create(server)
    with server.connect(f"tables/{ticket['id']}/socket") as socket:
        assert "permessage-deflate" in socket.response.headers["Sec-WebSocket-Extensions"]
        socket.send(json.dumps({"type": "hello", "secret": ticket["secret"], "protocol": protocol}))
        socket.send(json.dumps({"type": "move", "number": 0, "token": "d2"}))
        state = next(one for one in map(json.loads, socket) if one.get("length") == 1)
    assert (state["type"], state["frame"]["view"]["men"][0]) == ("state", ["d2"])
    assert server.http.post("summaries", json={"tables": [], "protocol": protocol}).is_success
    assert server.http.get(f"tables/{ticket['id']}?protocol={protocol}").is_success


@pytest.mark.parametrize(
    ("offer", "most_of_plain"),
    [({}, 0.08), ({"server_max_window_bits": 9}, 0.3), ({"server_no_context_takeover": True}, 0.3)],
)
def test_compressed_states_arrive_whole_between_short_messages(server, offer, most_of_plain):
    class Counted(ClientPerMessageDeflateFactory):
        def process_response_params(self, *agreed):
            extension = super().process_response_params(*agreed)
            decode = extension.decode
            extension.decode = lambda frame, **more: (
                sizes.append(len(frame.data)) or decode(frame, **more)
            )
            return extension

    ticket, sizes, plain = create(server), [], []
    with (
        Device(server, ticket, compression=None) as witness,
        Device(server, ticket, extensions=[Counted(**offer)]) as device,
    ):
        sizes.clear()
        for token in "d2", "f4", "b6", "a7", "g1", "c3":
            device.move(token)
            device.do("chat", text=f"I like {token}")
            assert device.state == witness.synced().state
            plain.append(len(json.dumps(device.state, separators=(",", ":"))))
    assert sum(sizes) - 6 * 200 < most_of_plain * sum(plain)  # 200 for the chat and the replies


def test_metrics_count_what_happens(server):
    def read():
        text = server.http.get(f"{server.url}metrics").text
        return {name: float(value) for name, value in re.findall(r"(?m)^(bygones\S+) (\S+)$", text)}

    before = read()
    with Device(server, create(server)) as me:
        me.move("d2")
        me.try_move("d2")
        after = read()
    for name in "bygones_change_seconds_count", 'bygones_errors_total{code="illegal"}':
        assert after[name] == before.get(name, 0) + 1
    assert min(after["bygones_open_tables"], after["bygones_sockets"]) >= 1
