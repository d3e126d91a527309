"""The parts of My Wife and I."""

from bygones.core.box import Parts
from bygones.games import my_wife_and_i
from bygones.games.my_wife_and_i import board, notation, options, position, view
from bygones.games.my_wife_and_i.ai import advice, evaluation, observation, solving, tally, themes
from bygones.games.my_wife_and_i.display import drawing, gestures, kit, terminal, workshop
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.rules import kernel
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.text import guide, narration, rulebook

PARTS = Parts[Setup, Position](
    about=my_wife_and_i,
    options=options,
    notation=notation,
    kernel=kernel,
    narration=narration,
    view=view,
    board=board,
    position=position,
    drawing=drawing,
    gestures=gestures,
    terminal=terminal,
    kit=kit,
    rulebook=rulebook,
    guide=guide,
    workshop=workshop,
    advice=advice,
    themes=themes,
    expectimax=evaluation,
    solving=solving,
    tally=tally,
    observation=observation,
)
