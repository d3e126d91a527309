from bygones.core.events import View
from pig.kernel import Position
from pig.options import Setup


class PigView(View):
    at_stake: int


def see(position: Position, common: View) -> PigView:
    return {**common, "at_stake": int(position.state.at_stake)}


def has_secrets(setup: Setup) -> bool:
    return False
