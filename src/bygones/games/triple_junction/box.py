"""The parts of Triple Junction."""

from bygones.core.box import Parts
from bygones.games import triple_junction
from bygones.games.triple_junction import (
    board,
    dialect,
    notation,
    options,
    position,
    standing,
    view,
)
from bygones.games.triple_junction.ai import advice, endgame, evaluation, observation, tally, themes
from bygones.games.triple_junction.display import drawing, gestures, kit, terminal, workshop
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.rules import kernel
from bygones.games.triple_junction.rules.state import Position
from bygones.games.triple_junction.text import guide, narration, rulebook

PARTS = Parts[Setup, Position](
    about=triple_junction,
    options=options,
    notation=notation,
    kernel=kernel,
    narration=narration,
    view=view,
    standing=standing,
    board=board,
    position=position,
    dialect=dialect,
    drawing=drawing,
    gestures=gestures,
    terminal=terminal,
    kit=kit,
    rulebook=rulebook,
    guide=guide,
    workshop=workshop,
    advice=advice,
    themes=themes,
    lookahead=evaluation,
    endgame=endgame,
    tally=tally,
    observation=observation,
)
