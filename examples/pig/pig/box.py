"""The parts of Pig."""

import pig
from bygones.core.box import Parts
from pig import kernel, narration, notation, options, view
from pig.kernel import Position
from pig.options import Setup

PARTS = Parts[Setup, Position](
    about=pig,
    options=options,
    notation=notation,
    kernel=kernel,
    narration=narration,
    view=view,
)
