from bygones.core.compiling import kernel
from bygones.core.contract import CommonRules, CommonState, finish
from bygones.core.seats import CHANCE
from bygones.core.setup import Setup
from bygones.core.structs import Ints
from pig.notation import HOLD, ROLL

MAX_LEGAL = 6
GOAL_REACHED = 0


class Rules(CommonRules):
    goal: int


class State(CommonState):
    at_stake: int


def prepare(setup: Setup, rules: Rules) -> None:
    rules.goal = int(setup.options["goal"])


def start(rules: Rules, state: State) -> None:
    state.to_move = state.turn = 0


def legal(rules: Rules, state: State, out: Ints) -> int:
    if state.to_move == CHANCE:
        for face in range(1, 7):
            out[face - 1] = face
        return 6
    out[0], out[1] = ROLL, HOLD
    return 2 if state.at_stake else 1


def play(rules: Rules, state: State, token: int) -> None:
    if token == ROLL:
        state.to_move = CHANCE
    elif token == HOLD:
        hold(rules, state)
    elif token == 1:
        end_turn(rules, state)
    else:
        state.at_stake += token
        state.to_move = state.turn


@kernel
def hold(rules: Rules, state: State) -> None:
    state.scores[state.turn] += state.at_stake
    if state.scores[state.turn] >= rules.goal:
        finish(state, GOAL_REACHED, 1 << state.turn)
    else:
        end_turn(rules, state)


@kernel
def end_turn(rules: Rules, state: State) -> None:
    state.at_stake = 0
    state.to_move = state.turn = (state.turn + 1) % rules.players
