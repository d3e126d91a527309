"""A device at a table, as a test drives it."""

import json
from itertools import count

from websockets.sync.client import connect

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


def patched(old, patch):
    """By `docs/api.md`."""
    if isinstance(patch, dict):
        new = (old or {}).copy()
        for key, part in patch.items():
            key = int(key) if isinstance(old, list) else key
            if part == ["-"]:
                del new[key]
            else:
                new[key] = patched(old[key] if isinstance(old, list) else new.get(key), part)
        return new
    if not isinstance(patch, list):
        return patch
    if patch[0] == "=":
        return patch[1]
    if patch[0] == "#":
        _, length, shared, columns = patch
        return [shared | {key: columns[key][row] for key in columns} for row in range(length)]
    runs = [
        old[run[0] : run[1]] if isinstance(run, list) else patched(None, run["new"])
        for run in patch[1:]
    ]
    return "".join(runs) if isinstance(old, str) else [item for run in runs for item in run]


def next_state(last, patch):
    scene, steps = last["frame"]["scene"], []
    for step in patch["steps"]:
        if step["scene"] is not None:
            scene = patched(scene, step["scene"])
            step = {**step, "scene": scene}
        steps.append(step)
    before = {**last, "frame": {**last["frame"], "scene": scene}}
    return {**patched(before, patch["changes"]), "steps": steps, "log": patch["log"]}


class Client:
    """It keeps the last `state` and `presence`, the `tokens` that it knows, and all it `heard`."""

    def __init__(self):
        self.heard, self.steps, self.entries, self.activity, self.chat = [], {}, [], [], []
        self.state = self.presence = None
        self._ids = count()

    def hear(self, message):
        self.heard.append(message)
        kind = message["type"]
        if kind in ("state", "patch"):
            self.state = state = message if kind == "state" else next_state(self.state, message)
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
    """Over a real socket. By default it speaks as a client of the first release does."""

    def __init__(self, server, ticket, protocol=None, **socket_options):
        super().__init__()
        self.ticket = ticket
        url = server.socket_url(ticket["id"])
        options = {"proxy": None, "max_size": None, "max_queue": None, "open_timeout": PATIENCE}
        self._connection = connect(url, **options | socket_options)
        self.socket = self._connection.__enter__()
        version = {"protocol": protocol} if protocol else {}
        self.send("hello", secret=ticket.get("secret"), **version)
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
