"""One round, with an extension, a single tile and a miss."""

from bygones.core.box.script import Cue, Script

SCRIPT = Script(
    players=2,
    rules={"rounds": 1},
    after="+5 +9 +9 +6 +7 +8 +2 +0 +7 +8 +2 +5 +5 +4 +1 +6",
    steps=(
        Cue(
            "You are Red, with a layout of 100 digits and 8 tiles on your rack. Every turn starts "
            "with a spinner of your choice. Pick the one that goes up to 5.",
            "s5 =3",
            rule=5,
        ),
        Cue(
            "A 3, so you need three cells in a line that match tiles you hold. You have 5, 9 and "
            "9, and so does the third row. Pick its two ends, c3 and e3, and confirm.",
            "c3-e3 +9 +8 +4 s4 =3 i5-i7 +6 +3 +2",
            rule=7,
        ),
        Cue(
            "You scored 5 + 9 + 9 and drew new tiles, and Blue played on another layout. Your "
            "first spinner is now out of use until you have tried all six. Pick the 6.",
            "s6 =5",
            rule=5,
        ),
        Cue(
            "Five in a line would be hard to find, but old tiles count. Add 6 and 7 to your row: "
            "pick c3 and g3. Only the two new tiles will score.",
            "c3-g3 +1 +1 s7 =3 c7-e7 +4 +5 +4",
            rule=10,
        ),
        Cue("Now try the smallest spinner, the 3.", "s3 =1", rule=5),
        Cue(
            "A 1 means a tile that stands alone, with nothing beside, above or below it. A corner "
            "may touch, so put your 9 on h2.",
            "h2 +3 s8 =7 miss",
            rule=8,
        ),
        Cue("Blue could not make a row, and paid for it. Pick the 4.", "s4 =4", rule=5),
        Cue(
            "Rows go down as well as across, and may grow out of other rows. Pick e3 and e6.",
            "e3-e6 +8 +1 +3 s5 =4 a5-a8 +3 +0 +1 +8",
            rule=7,
        ),
        Cue(
            "Only the two big spinners are left, and sooner or later you must face them. Pick the "
            "8.",
            "s8 =8 miss s3 =3 a5-c5 +1 +4",
            rule=11,
        ),
        Cue(
            "There was no row of 8 to make. A miss costs the top number of the spinner, whatever "
            "you spun, so big spinners are the risky ones. Pick your last, the 7.",
            "s7 =7",
            rule=11,
        ),
        Cue(
            "This time you are ready: your row of four needs just 0, 2 and 8. Pick e3 and e9. It "
            "could take one more tile after that, but no row may ever be longer than 8.",
            "e3-e9 +6 +4 +7 s6 =3 e1-e3 +0 +7 +2",
            rule=9,
        ),
    ),
    farewell="You won, by five points. A full game goes on for more rounds, until the tiles run "
    "out. The art is in saving the big spinners for when your hand and your layout are "
    "ready for them.",
)
