"""A device at a table, as a test drives it."""

import json
from itertools import count

HERE, LINK = {"kind": "here"}, {"kind": "link"}
PATIENCE = 300
"""Seconds. Long enough to compile a bot on a busy machine."""


def bot(level="random"):
    return {"kind": "bot", "level": level}


def create(server, game="triple-junction", seats=(HERE, HERE), **more):
    answer = server.http.post("tables", json={"game": game, "seats": list(seats), **more})
    assert answer.status_code == 201, answer.text
    return answer.json()


def join(server, ticket, **more):
    body = {"invitation": ticket["invitation"], **more}
    answer = server.http.post(f"tables/{ticket['id']}/join", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def watcher(ticket):
    return {"id": ticket["id"]}


def record_of(server, ticket):
    headers = {"Authorization": f"Bearer {ticket['secret']}"} if "secret" in ticket else {}
    return server.http.get(f"tables/{ticket['id']}/record", headers=headers).text


class Club:
    """Devices at one server or two, which are closed together."""

    def __init__(self, near, far):
        self.near, self.far, self.devices = near, far, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for device in self.devices:
            device.close()

    def open(self, ticket, server=None):
        self.devices.append(Device(server or self.near, ticket))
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


class Client:
    """It keeps the last `state` and `presence`, the `tokens` that it knows, and all it `heard`."""

    def __init__(self):
        self.heard, self.steps, self.entries, self.activity, self.chat = [], {}, [], [], []
        self.state = self.presence = None
        self._ids = count()

    def hear(self, message):
        self.heard.append(message)
        kind = message["type"]
        if kind == "state":
            self.state = state = message
            self.steps = {n: step for n, step in self.steps.items() if n < state["start"]}
            self.steps |= {step["number"]: step for step in state["steps"]}
            first = min([state["start"], *(entry["start"] for entry in state["log"])])
            self.entries = [entry for entry in self.entries if entry["stop"] <= first]
            self.entries += state["log"]
        elif kind == "presence":
            self.presence = message
        elif kind in ("activity", "chat"):
            setattr(self, kind, [*(getattr(self, kind) * message["fresh"]), *message["lines"]])
        return message

    @property
    def told(self):
        """The table's activity, in words."""
        return [line["text"] for line in self.activity]

    def until(self, holds):
        while not holds():
            self.receive()
        return self

    def reply(self, message_id=None):
        while True:
            message = self.receive()
            if message["type"] in ("ok", "error") and message["id"] == message_id:
                return message

    def ask(self, kind, /, **keys):
        message_id = next(self._ids)
        self.send(kind, id=message_id, **keys)
        return self.reply(message_id)

    def do(self, kind, /, **keys):
        reply = self.ask(kind, **keys)
        assert reply["type"] == "ok", reply
        return reply

    def synced(self):
        """Having read all that its own server has sent so far."""
        self.do("ping")
        return self

    def try_move(self, token):
        return self.ask("move", number=self.length, branch=self.state["branch"], token=token)

    def move(self, *tokens):
        for token in tokens:
            self.until(lambda: self.turn)
            self.do("move", number=self.length, branch=self.state["branch"], token=token)

    def act(self, rng):
        """Do whatever the table is waiting for from this device, and return the reply."""
        if self.you["handover"] is not None:
            return self.ask("look", seat=self.you["handover"])
        if self.turn["spin"]:
            return self.ask("spin", number=self.length)
        return self.try_move(rng.choice(self.turn["gestures"])["token"])

    def play_out(self, rng):
        while not self.until(lambda: self.awaited or self.table["result"]).table["result"]:
            assert self.act(rng)["type"] == "ok"

    @property
    def awaited(self):
        return bool(self.turn) or self.you["handover"] is not None

    @property
    def offered(self):
        return self.turn and {gesture["token"] for gesture in self.turn["gestures"]}

    @property
    def tokens(self):
        return [step["token"] for _, step in sorted(self.steps.items())]

    def __getattr__(self, key):
        """`table`, `you`, `turn`, `length` and `frame`, from the last state."""
        return self.state[key]


class Device(Client):
    """At a `Server`, or at a `Local` service."""

    def __init__(self, server, ticket, language="en", **socket_options):
        super().__init__()
        self.ticket = ticket
        self._connection = server.connect(f"tables/{ticket['id']}/socket", **socket_options)
        self.socket = self._connection.__enter__()
        self.send("hello", secret=ticket.get("secret"), language=language)
        self.until(lambda: self.presence)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._connection.__exit__(None, None, None)

    def send(self, kind, /, **keys):
        self.socket.send(json.dumps({"type": kind, **keys}))

    def receive(self):
        return self.hear(json.loads(self.socket.recv(PATIENCE)))
