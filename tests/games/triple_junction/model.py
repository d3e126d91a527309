"""The rules page written out again with sets and names, sharing nothing with the kernel."""

from collections import Counter
from itertools import combinations

from tests.games.triple_junction.diagrams import POINTS


def _lines(text):
    return [tuple(line.split()) for line in text.split(",")]


SIDES = _lines(
    "a7 d7 g7, b6 d6 f6, c5 d5 e5, c3 d3 e3, b2 d2 f2, a1 d1 g1,"
    "a7 a4 a1, b6 b4 b2, c5 c4 c3, e5 e4 e3, f6 f4 f2, g7 g4 g1"
)
MIDDLES = _lines("d7 d6 d5, d3 d2 d1, a4 b4 c4, e4 f4 g4")
DIAGONALS = _lines("a7 b6 c5, g7 f6 e5, a1 b2 c3, g1 f2 e3")


class Model:
    def __init__(self, players, rules):
        self.rules, self.players = rules, players
        drawn = SIDES + MIDDLES + (DIAGONALS if rules["diagonals"] != "none" else [])
        self.adjacent = {point: set() for point in POINTS}
        for first, middle, last in drawn:
            self.adjacent[middle] |= {first, last}
            self.adjacent[first].add(middle)
            self.adjacent[last].add(middle)
        straight = SIDES + MIDDLES + (DIAGONALS if rules["diagonals"] == "lines" else [])
        bent = [(p, *ends) for p in POINTS for ends in combinations(self.adjacent[p], 2)]
        self.lines = set(map(frozenset, bent if rules["bent"] == "yes" else straight))
        self.men = [frozenset()] * players
        self.used = [frozenset()] * players
        self.hands = [{2: 9, 3: 7, 4: 5}[players]] * players
        self.scores = [0] * players
        self.playing = list(range(players))
        self.turn, self.quiet, self.victims, self.winners = 0, 0, [], None
        self.seen = Counter()

    def legal(self):
        if self.winners is not None:
            return set()
        if self.victims:
            men = self.men[self.victims[0]]
            sheltered = {point for line in self.lines if line <= men for point in line}
            exposed = men - sheltered if self.rules["shelter"] == "lines" else men
            return {f"x{point}" for point in exposed or men}
        return self._moves() or {"pass"}

    def _moves(self):
        men, empty = self.men[self.turn], set(POINTS).difference(*self.men)
        flies = self.rules["flying"] == "yes" and len(men) == 3
        moves = {f"{a}-{b}" for a in men for b in empty if flies or b in self.adjacent[a]}
        moves = empty if self.hands[self.turn] else moves
        if self.rules["used_line"] == "idle":
            return moves
        return {move for move in moves if not self._completed(move) or self._fresh(move)}

    def _after(self, move):
        return self.men[self.turn] - {move[:2]} | {move[-2:]}

    def _completed(self, move):
        if self.rules["placing"] == "idle" and "-" not in move:
            return set()
        men = self._after(move)
        return {line for line in self.lines if move[-2:] in line and line <= men}

    def _fresh(self, move):
        spent = self.used if self.rules["reuse"] == "once-ever" else [self.used[self.turn]]
        return self._completed(move).difference(*spent)

    def play(self, token):
        if token == "pass":
            self.quiet += 1
        elif token[0] == "x":
            victim = self.victims.pop(0)
            self.men[victim] -= {token[1:]}
            if len(self.men[victim]) + self.hands[victim] < 3:
                self._put_out(victim)
        else:
            self._move(token)
        self.victims = [seat for seat in self.victims if self.men[seat] and seat in self.playing]
        if self.winners is None and not self.victims:
            self._next_turn()

    def _move(self, move):
        seat, fresh = self.turn, self._fresh(move)
        self.quiet = 0 if fresh or self.hands[seat] else self.quiet + 1
        self.men[seat] = self._after(move)
        self.hands[seat] -= "-" not in move
        if self.rules["reuse"] != "free":
            self.used[seat] |= fresh
        if self.rules["reuse"] == "by-points":
            points = set().union(*self.used[seat])
            self.used[seat] |= {line for line in self.lines if line <= points}
        if self.rules["target"]:
            self.scores[seat] += sum(POINTS.index(point) + 1 for line in fresh for point in line)
            if self.scores[seat] >= self.rules["target"]:
                self.winners = (seat,)
                return
        if fresh and self.rules["removal"] == "yes":
            each = len(fresh) if self.rules["double"] == "each" else 1
            rivals = [(seat + step) % self.players for step in range(1, self.players)]
            self.victims = [rival for rival in rivals for _ in range(each)]

    def _put_out(self, seat):
        self.playing.remove(seat)
        self.hands[seat] = 0
        if self.rules["beaten"] == "leave":
            self.men[seat] = frozenset()

    def _next_turn(self):
        most = {"standard": 2, "loses": 4, "passes": 0}[self.rules["blocked"]]
        while len(self.playing) > (self.players - 1 if self.rules["finish"] == "first-out" else 1):
            self.turn = min(self.playing, key=lambda seat: (seat - self.turn - 1) % self.players)
            if len(self.playing) > most or self._moves():
                self._check_for_a_draw()
                return
            self._put_out(self.turn)
        self._most({seat: len(self.men[seat]) + self.hands[seat] for seat in self.playing})

    def _check_for_a_draw(self):
        position = (*self.men, *self.hands, *self.used, *self.scores, *self.playing, self.turn)
        self.seen[position] += 1
        if self.seen[position] == 3 or self.quiet == 50 * self.players:
            self._most({seat: self.scores[seat] for seat in self.playing})

    def _most(self, counts):
        leaders = [seat for seat in counts if counts[seat] == max(counts.values())]
        self.winners = tuple(leaders) if len(leaders) == 1 else ()
