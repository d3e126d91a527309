"""The parts of PA-KA."""

from bygones.core.box import Parts
from bygones.games import pa_ka
from bygones.games.pa_ka import board, dealing, notation, options, position, secrets, view
from bygones.games.pa_ka.ai import advice, evaluation, observation, tally, themes
from bygones.games.pa_ka.display import drawing, gestures, kit, terminal, workshop
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.rules import kernel
from bygones.games.pa_ka.rules.state import Position
from bygones.games.pa_ka.text import guide, narration, rulebook

PARTS = Parts[Setup, Position](
    about=pa_ka,
    options=options,
    notation=notation,
    kernel=kernel,
    narration=narration,
    view=view,
    secrets=secrets,
    board=board,
    position=position,
    dealing=dealing,
    drawing=drawing,
    gestures=gestures,
    terminal=terminal,
    kit=kit,
    rulebook=rulebook,
    guide=guide,
    workshop=workshop,
    advice=advice,
    themes=themes,
    sampling=evaluation,
    tally=tally,
    observation=observation,
)
