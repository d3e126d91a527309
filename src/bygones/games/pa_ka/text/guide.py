"""One round, with an extension, a single tile and a miss."""

from bygones.core.box.script import Cue, Script
from bygones.core.sentences import say

SCRIPT = Script(
    players=2,
    rules={"rounds": 1},
    after="+5 +9 +9 +6 +7 +8 +2 +0 +7 +8 +2 +5 +5 +4 +1 +6",
    steps=(
        Cue(
            say(
                "The highest score wins. You score by laying your tiles on matching digits, in a "
                "row as long as you spin. Choose the spinner that goes up to 5."
            ),
            "s5 =3",
            rule=5,
        ),
        Cue(
            say(
                "A 3, so you need three cells in a line that match your tiles. You hold 5, 9 and "
                "9. Drag along them on the layout, from c3 to e3, or tap both ends."
            ),
            "c3-e3 +9 +8 +4 s4 =3 i5-i7 +6 +3 +2",
            rule=7,
        ),
        Cue(
            say(
                "That scored 23, and you drew new tiles. Blue has a layout too. You must use all "
                "six spinners before any comes back. Choose the one up to 6."
            ),
            "s6 =5",
            rule=5,
        ),
        Cue(
            say(
                "Outlines show the rows that score most. But old tiles count towards a row too, "
                "though they score nothing. Add 6 and 7: drag from c3 to g3."
            ),
            "c3-g3 +1 +1 s7 =3 c7-e7 +4 +5 +4",
            rule=10,
        ),
        Cue(say("Now choose the smallest spinner, up to 3."), "s3 =1", rule=5),
        Cue(
            say(
                "A 1 means a tile that stands alone, with nothing beside, above or below it. A "
                "corner may touch, so put your 9 on h2."
            ),
            "h2 +3 s8 =7 miss",
            rule=8,
        ),
        Cue(
            say("Blue had no row to lay, and lost points. Choose the spinner up to 4."),
            "s4 =4",
            rule=5,
        ),
        Cue(
            say(
                "Rows go down as well as across, and may grow out of other rows. Drag from e3 to "
                "e6."
            ),
            "e3-e6 +8 +1 +3 s5 =4 a5-a8 +3 +0 +1 +8",
            rule=7,
        ),
        Cue(
            say(
                "Only the two big spinners are left, and you must face them. Choose the one up to "
                "8."
            ),
            "s8 =8 miss s3 =3 a5-c5 +1 +4",
            rule=11,
        ),
        Cue(
            say(
                "You had no row of 8. A miss costs the spinner's top number, whatever you spun, so "
                "big spinners are risky. Choose your last one."
            ),
            "s7 =7",
            rule=11,
        ),
        Cue(
            say(
                "A 7, and you are ready: your row of four needs just 0, 2 and 8. Drag from e3 to "
                "e9. No row may ever grow longer than 8."
            ),
            "e3-e9 +6 +4 +7 s6 =3 e1-e3 +0 +7 +2",
            rule=9,
        ),
    ),
    farewell=say(
        "You won, by five points. A full game goes on for more rounds, until the tiles run "
        "out. The art is in saving the big spinners for when your hand and your layout are "
        "ready for them."
    ),
)
