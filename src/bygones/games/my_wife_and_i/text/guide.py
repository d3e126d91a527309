"""Once round the village, with a shop, a capture, a blocked road and both kinds of double."""

from bygones.core.box.script import Cue, Script
from bygones.core.sentences import say

SCRIPT = Script(
    players=2,
    rules={"board": "village"},
    steps=(
        Cue(
            say(
                "You are the red couple. To win, get both husband and wife round the village and "
                "out through the Custom House before Blue does. Spin to see who starts."
            ),
            "3/1 2/1",
            rule=13,
        ),
        Cue(
            say(
                "Your outer 3 beats Blue's 2, so you start. Your husband (the top hat) walks the "
                "outer number and your wife the inner. Move him first, to the Grocer."
            ),
            "H3,W1 H2,W1",
            rule=12,
        ),
        Cue(
            say(
                "A shop sends you on by its number. Now look at Blue: the wife is on a blue "
                "square, which is safe, but the husband is on a red one. Spin."
            ),
            "2/1",
            rule=4,
        ),
        Cue(
            say("Move your husband 2 and your wife 1. She stops right beside Blue's husband."),
            "H2,W1 4/3 H4,W3",
            rule=11,
        ),
        Cue(
            say(
                "That sent him back to START. But Blue has moved since, and those two now stand "
                "side by side. On the road nobody can jump. Spin."
            ),
            "6/5",
            rule=8,
        ),
        Cue(
            say(
                "Your wife cannot get by, so she loses her move. Your husband still walks his 6, "
                "into the Exit Aisle."
            ),
            "H6 2/2",
            rule=19,
        ),
        Cue(
            say("Bad luck for Blue: double 2 or double 3 sends the husband back to START. Spin."),
            "4/4",
            rule=16,
        ),
        Cue(
            say(
                "Any other double is lucky: 14 squares, to share as you like. Walk your husband 3, "
                "into the Custom House, and then your wife the other 11."
            ),
            "H3,W11",
            rule=18,
        ),
        Cue(
            say(
                "A lucky double also gives you another spin, though three in a row would send you "
                "back. Spin again."
            ),
            "2/6",
            rule=17,
        ),
        Cue(
            say(
                "Your wife is in the aisle, and needs an exact count to enter the house. From "
                "there she may use either number or their total, so walk her 2."
            ),
            "W2 5/1 H5,W1",
            rule=10,
        ),
        Cue(
            say(
                "He waits on a corner marked 1, and she on a 2. To leave, you need both numbers "
                "from one spin. Good luck!"
            ),
            "1/2",
            rule=15,
        ),
    ),
    farewell=say(
        "You are through customs, together. A real game goes round a bigger town, and the "
        "Spinawheel will not always be so kind."
    ),
)
