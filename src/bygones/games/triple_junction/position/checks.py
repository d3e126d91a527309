"""What a position must be like. It need not be one that play from the opening could reach."""

from types import SimpleNamespace
from typing import Any

from bygones.core.box.position_text import impossible
from bygones.core.contract import finish
from bygones.core.jit.bits import has_bit
from bygones.core.jit.machine import count_bits
from bygones.core.seats import OVER
from bygones.core.sentences import say
from bygones.games.triple_junction.geometry import neighbours, roads
from bygones.games.triple_junction.notation import PASS, TOKENS, points_of
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.position.text import ENDINGS, code_of, entries_of, fill
from bygones.games.triple_junction.rules import kernel
from bygones.games.triple_junction.rules.bitboards import filled_lines, lines_in
from bygones.games.triple_junction.rules.moves import (
    can_move,
    empty_points,
    flies,
    is_barred,
    is_in,
    men_after,
    men_left,
    next_seat,
)
from bygones.games.triple_junction.rules.state import FEWEST_MEN, NOBODY, Position, State
from bygones.games.triple_junction.rules.tokens import end_of, move_code, start_of
from bygones.games.triple_junction.text.reading import line_name


def read(setup: Setup, text: str, state: Any) -> None:
    # Replaying 200 moves on a NumPy record would be slow, as each field is a costly look-up.
    plain: Any = SimpleNamespace(**dict(zip(state.dtype.names, state.item(), strict=True)))
    _read(setup, text, plain)
    for name, value in vars(plain).items():
        state[name] = value


def _read(setup: Setup, text: str, state: State) -> None:
    fill(setup, text, state)
    entries, position = entries_of(setup, text), Position(setup, setup.rules_snapshot, state)
    recent = [code_of(setup, "recent", word) for word in entries.words("recent")]
    over = entries.one_of("over", ENDINGS, NOBODY)
    for seat in range(setup.players):
        _check_men(position, seat)
        _check_lines(position, seat)
    if not is_in(state, state.turn):
        impossible(
            say("it is {name}'s turn, but that player is out", name=_name(position, state.turn))
        )
    if len(recent) > min(state.quiet, position.rules.quiet_limit):
        impossible(say("it has more recent moves than quiet turns (rule 11)"))
    if state.victim != NOBODY:
        _check_removal(position)
    elif state.owed or state.toll:
        impossible(say("men are owed, but it does not say whose"))
    else:
        _begin_turn(position, recent, over)
    if over != NOBODY and (state.to_move, state.ending) != (OVER, over):
        impossible(say("the rules do not end the game in the way that it says"))


def _check_men(position: Position, seat: int) -> None:
    _, rules, state = position
    name, men = _name(position, seat), men_left(state, seat)
    if men > rules.men:
        impossible(
            say(
                "{name} has {men} men on the board and in hand, of {most} (rule 3)",
                name=name,
                men=int(men),
                most=int(rules.men),
            )
        )
    if is_in(state, seat):
        if men < FEWEST_MEN:
            impossible(
                say(
                    "{name} has fewer than three men, so needs more or must be out (rule 8)",
                    name=name,
                )
            )
    elif state.hands[seat]:
        impossible(say("{name} is out, but has men in hand (rule 8)", name=name))
    elif men and not rules.beaten_stay:
        impossible(say("{name} is out, but has men on the board (rule 8)", name=name))


def _check_lines(position: Position, seat: int) -> None:
    _, rules, state = position
    name, score, used = _name(position, seat), state.scores[seat], state.used.tolist()
    if score and not rules.target:
        impossible(say("{name} has a score, but this game has no target (rule 14)", name=name))
    if 0 < rules.target <= score and (seat != state.turn or state.victim != NOBODY):
        impossible(
            say("{name} has reached the target, so play cannot have gone on (rule 14)", name=name)
        )
    if rules.free_reuse and any(used[seat]):
        impossible(
            say(
                "{name} has used lines, but in this game a line pays every time (rule 5)", name=name
            )
        )
    for rival in range(seat if rules.once_ever else 0):
        for line in set(lines_in(used[seat])).intersection(lines_in(used[rival])):
            both, twice = [_name(position, rival), name], line_name(line)
            impossible(
                say("{both} have both used the line {line} (rule 13)", both=both, line=twice)
            )
    if rules.by_points:
        kernel.use_lines_by_points(rules, state, seat)


def _check_removal(position: Position) -> None:
    _, rules, state = position
    mover, victim = _name(position, state.turn), _name(position, state.victim)
    men = state.men[state.turn]
    lines = sum(count_bits(filled_lines(men, p) & rules.lines[p]) for p in range(rules.pages))
    if not rules.removal:
        impossible(say("no man is ever removed in this game (rule 6)"))
    if state.victim == state.turn:
        impossible(say("players remove an opponent's man, never one of their own (rule 6)"))
    if not (is_in(state, state.victim) and state.men[state.victim]):
        impossible(say("{victim} has no man that could be removed (rule 6)", victim=victim))
    if not lines:
        impossible(say("{mover} is to remove a man, but has no line (rule 6)", mover=mover))
    most = lines if rules.double_each else 1
    if not state.owed <= state.toll <= most:
        impossible(
            say(
                "{victim} owes more men than {mover}'s lines can have earned (rule 6)",
                victim=victim,
                mover=mover,
            )
        )
    if state.quiet:
        impossible(say("a removal follows a fresh line, so no quiet turns lead up to it (rule 11)"))


def _begin_turn(position: Position, recent: list[int], over: int) -> None:
    """As after any move, the rules may put the player out, or end the game."""
    _, rules, state = position
    has_won = 0 < rules.target <= state.scores[state.turn]
    if recent and (has_won or kernel.too_few_in(rules, state)):
        impossible(say("the game is decided, so no quiet moves can have led here"))
    if has_won:
        finish(state, kernel.TARGET, 1 << state.turn)
    elif not kernel.too_few_in(rules, state):
        _replay(position, recent)
    elif over in (kernel.BLOCKED, kernel.FIRST_BLOCKED):
        kernel.finish_by_men(rules, state, kernel.BLOCKED, kernel.FIRST_BLOCKED)
    else:
        kernel.finish_by_men(rules, state, kernel.LAST_IN, kernel.FIRST_OUT)


def _replay(position: Position, recent: list[int]) -> None:
    """Take the moves back and play them again, so that the kernel counts the repetitions."""
    _, rules, state = position
    playing, last = state.playing, state.last_move
    for move in reversed(recent):
        _take_back(position, move)
    kernel.begin_turn(rules, state)
    for move in recent:
        if state.to_move == OVER or state.playing != playing:
            impossible(
                say(
                    "the game, or a player's part in it, ended before the recent move {move}",
                    move=TOKENS[move],
                )
            )
        if not _is_legal(position, move):
            impossible(say("the recent move {move} was not legal", move=TOKENS[move]))
        quiet = state.quiet
        kernel.play(rules, state, move)
        if state.quiet != quiet + 1:
            impossible(
                say(
                    "the recent move {move} made a fresh line, so it was no quiet move",
                    move=TOKENS[move],
                )
            )
    if last not in (PASS, state.last_move):
        impossible(
            say("the last move is {move}, but the recent moves end otherwise", move=TOKENS[last])
        )


def _take_back(position: Position, move: int) -> None:
    state = position.state
    seats = range(position.setup.players)
    seat = next(s for s in seats if is_in(state, s) and next_seat(state, s) == state.turn)
    state.to_move = state.turn = seat
    state.quiet -= 1
    if move == PASS:
        return
    start, end = start_of(move), end_of(move)
    if not (has_bit(state.men[seat], end) and has_bit(empty_points(state), start)):
        impossible(
            say(
                "{name} cannot have played the recent move {move}",
                name=_name(position, seat),
                move=TOKENS[move],
            )
        )
    state.men[seat] = men_after(state.men[seat], move_code(end, start))


def _is_legal(position: Position, move: int) -> bool:
    """For a move that could be taken back. Listing every legal move would be slow uncompiled."""
    setup, rules, state = position
    if move == PASS:
        return not can_move(rules, state)
    start, end = points_of(move)
    reaches = end in neighbours(start, roads(setup.options)) or flies(rules, state, state.turn)
    barred = rules.barred and is_barred(rules, state, move)
    return reaches and not barred and not state.hands[state.turn]


def _name(position: Position, seat: int) -> str:
    return position.setup.seats[seat].name
