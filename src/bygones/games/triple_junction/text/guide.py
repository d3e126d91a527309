"""A game for four, with a diagonal, shelter, a used line and flying."""

from bygones.core.box.script import Cue, Script

SCRIPT = Script(
    players=4,
    steps=(
        Cue(
            "Be the last one in: a player left with two men is out. You remove rivals' men by "
            "making lines of three. You are Red. Put a man on the top left corner.",
            "a7 b2 g7 e3",
            rule=4,
        ),
        Cue(
            "The diagonals count as lines too. Put your second man next to the first, on b6.",
            "b6 d1 g4 e4",
            rule=2,
        ),
        Cue("Nobody has stopped you. Finish the line on c5.", "c5", rule=5),
        Cue(
            "A new line removes a man from every rival. Pick Blue's on d1, then Green's on g4, "
            "then Gold's on e4.",
            "xd1 xg4 xe4 d2 f4 d3",
            rule=6,
        ),
        Cue(
            "Gold has two along the bottom of the inner square. Block that line, on c3.",
            "c3 f2 xf4 xd3 xc3 g4 a1",
            rule=4,
        ),
        Cue(
            "But Blue made a line too. It could only remove your loose man, because a full line "
            "shelters its three. Put your last man on d5.",
            "d5 g1 b4 d1",
            rule=7,
        ),
        Cue(
            "With no men left in hand, you slide. Move c5 to its neighbour, c4.",
            "c5-c4 d2-d3 b4-e4 e3-a4",
            rule=4,
        ),
        Cue(
            "Green and Gold are down to three men, so theirs can fly anywhere. Now try an old "
            "Morris trick: slide back to c5 and make your line again.",
            "c4-c5 d3-d2 e4-f4 d1-b4",
            rule=5,
        ),
        Cue(
            "Nothing! Each line pays you only once, and that is the heart of this game. You need "
            "a new one. Slide a7 to d7.",
            "a7-d7 g1-d1 g7-g1 a1-c3",
            rule=5,
        ),
        Cue("Slide b6 to d6, for a new line down the middle.", "b6-d6", rule=5),
        Cue(
            "Blue's line is sheltered, so remove the man on d1. Then remove Green's on g1 and "
            "Gold's on c3, which puts them both out.",
            "xd1 xg1 xc3 f2-g7",
            rule=8,
        ),
        Cue("Only Blue is left. Head for e5: first slide d6 to f6.", "d6-f6 g7-a1", rule=4),
        Cue(
            "Slide f6 to e5 for your third line, and remove the man on a1 to win.",
            "f6-e5 xa1",
            rule=8,
        ),
    ),
    farewell="You are the last one in. Real opponents will block you, as you blocked Gold. With "
    "two players each has nine men, and with three, seven; the rest is the same.",
)
