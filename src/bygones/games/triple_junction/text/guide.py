"""A game for two with five men each: a diagonal, a block, shelter, a used line and flying."""

from bygones.core.box.script import Cue, Script
from bygones.core.sentences import say

SCRIPT = Script(
    players=2,
    rules={"position": "red-hand=5 blue-hand=5 turn=red"},
    steps=(
        Cue(
            say(
                "Be the last one in: whoever has only two men left is out. You are Red, and for "
                "this lesson you have five men each. Put one on the top left corner."
            ),
            "a7 d2",
            rule=4,
        ),
        Cue(
            say(
                "You want three men in a line, and the diagonals count too. Put your second man "
                "on b6."
            ),
            "b6 f2",
            rule=2,
        ),
        Cue(say("Blue has not stopped you. Finish the line on c5."), "c5", rule=5),
        Cue(say("A new line removes one of Blue's men. Pick the one on f2."), "xf2 a1", rule=6),
        Cue(say("Put a man on a4, ready for later."), "a4 d1", rule=4),
        Cue(
            say(
                "Watch out: Blue can make a line on d3 or on g1. You can block only one. Put your "
                "last man on d3."
            ),
            "d3 g1 xd3",
            rule=4,
        ),
        Cue(
            say(
                "Blue made the other line. With no men left in hand, you slide. Move b6 to its "
                "neighbour, b4."
            ),
            "b6-b4 g1-f2",
            rule=4,
        ),
        Cue(
            say("Now try an old Morris trick: slide back to b6 and make your line again."),
            "b4-b6 f2-e3",
            rule=5,
        ),
        Cue(
            say(
                "Nothing! Each line pays you only once, and that is the heart of this game. You "
                "need a new one. Slide c5 to c4."
            ),
            "c5-c4 e3-d3 xa7",
            rule=5,
        ),
        Cue(say("Blue found a new line first. Slide b6 to b4 to make yours."), "b6-b4", rule=5),
        Cue(
            say("A full line shelters its three men, so you must remove the loose one, on a1."),
            "xa1 d3-e3",
            rule=7,
        ),
        Cue(
            say("You have only three men, so they can fly to any empty point. Fly from c4 to b6."),
            "c4-b6 e3-d3",
            rule=4,
        ),
        Cue(
            say(
                "Blue's old line earns nothing either. Fly from a4 to b2. Blue has no loose man "
                "now, so you may remove the one on d2, and win."
            ),
            "a4-b2 xd2",
            rule=8,
        ),
    ),
    farewell=say(
        "You won! In a real game you have nine men each, and your opponent will block you. "
        "With three or four players, a line removes a man from every rival."
    ),
)
