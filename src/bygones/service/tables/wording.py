"""What the referee says of a table, as sentences that can be told in anyone's voice."""

from collections.abc import Sequence

from bygones.core.play import standing, story
from bygones.core.seats import Seat
from bygones.core.sentences import Voice, from_data, paragraph, say, tell, template, who
from bygones.core.setup import Position, Setup
from bygones.service.changes import ActivityKind, Occupant, Proposal, ProposalKind
from bygones.service.tables import takebacks
from bygones.service.tables.table import Logged, Table, held_by

AGREED_DRAW = say("The game is drawn by agreement.")

_BOTS = {
    "random": say("Random bot"),
    "beginner": say("Beginner bot"),
    "casual": say("Casual bot"),
    "strong": say("Strong bot"),
    "expert": say("Expert bot"),
    "perfect": say("Perfect bot"),
}
_ASKING: dict[ProposalKind, str] = {
    "takeback": template(
        "{By} {by:asks|ask} to take back {what:entry=the last entry|other=“{text}”}"
        "{turns:0=|one= and the turn after it|other= and the # turns after it}."
    ),
    "draw": template("{By} {by:offers|offer} a draw."),
    "resign": template("{By} {by:wants|want} to resign."),
    "rematch": template("{By} {by:offers|offer} a rematch."),
    "continue": template("{By} {by:asks|ask} to go on at a new table, with {seats:'s} seat open."),
}
_ACTIVITY: dict[ActivityKind, str] = {
    "notice": "{text}",
    "joined": template("{By} joined."),
    "resumed": template("{By:'s} seat moved to another device."),
    "renamed": template("{text} is now called {name}."),
    "minded": template("{By} handed {seats:'s} seat to a bot."),
    "reopened": template("{By} reopened {seats:'s} seat."),
    "reclaimed": template("{By} took the seat back."),
    "agreed": template("{Seats} agreed."),
    "declined": template(
        "{By} declined {seats:'s} {offer:takeback=request to take back|draw=offer of a draw|"
        "resign=wish to resign|rematch=offer of a rematch|other=request to go on at a new table}."
    ),
    "withdrawn": template(
        "{By} withdrew the {offer:takeback=request to take back|draw=offer of a draw|"
        "resign=wish to resign|rematch=offer of a rematch|other=request to go on at a new table}."
    ),
    "lapsed": template(
        "{By:'s} {offer:takeback=request to take back|draw=offer of a draw|resign=wish to resign|"
        "rematch=offer of a rematch|other=request to go on at a new table} lapsed."
    ),
    "taken-back": template(
        "{By} took back {what:entry=the last entry|other=“{text}”}"
        "{turns:0=|one= and the turn after it|other= and the # turns after it}."
    ),
    "corrected": template("{By} corrected an entry."),
    "resigned": template("{Seats} resigned."),
    "timed-out": template("{By} ran out of time."),
    "drawn": AGREED_DRAW,
    "rematch": template("The rematch has begun."),
    "continued": template("{By} went on at a new table. This one waits for {seats}."),
    "nudged": template("{By} nudged {seats}."),
}
_OF_ONES_OWN: dict[ActivityKind, str] = {
    "minded": template("{By} handed the seat to a bot."),
    "reopened": template("{By} reopened the seat."),
}


def labels(places: Sequence[Seat], seats: Sequence[Occupant]) -> tuple[str, ...]:
    """What each seat is called. Namesakes are told apart by their colours."""
    names = [
        one.name or (place.name if _is_for_a_person(one) else _bot(str(one.level)))
        for place, one in zip(places, seats, strict=True)
    ]
    return tuple(
        _apart(place, one) if names.count(name) > 1 else name
        for name, place, one in zip(names, places, seats, strict=True)
    )


def _bot(level: str) -> str:
    """A host's own bot goes by its name."""
    return _BOTS.get(level, level)


def _apart(place: Seat, one: Occupant) -> str:
    """Bots of one level are "Blue bot" and "Gold bot", which a phone has room for."""
    if one.name:
        return paragraph([place.name, one.name])
    is_plain = " " in place.name or _is_for_a_person(one)
    return place.name if is_plain else say("{Name} bot", name=place.name)


def voice(setup: Setup, seats: Sequence[Occupant], holder: str | None) -> Voice:
    """A device that several people share says "you" to none of them."""
    held = held_by(seats, holder)
    return Voice(tuple(map(tell, labels(setup.seats, seats))), held[0] if len(held) == 1 else None)


def prompt(table: Table, now: Position) -> str:
    """Whose turn it is, or how the game ended."""
    if not (table.over and (result := table.game.result)):
        return story.prompt(now)
    return AGREED_DRAW if result == standing.AGREED_DRAW else story.verdict(now.setup, result)


def proposal(table: Table, asked: Proposal) -> str:
    by = who(table.game.setup, asked.by)
    if asked.correction:
        return say("{By} {by:asks|ask} to correct an entry.", by=by)
    undone = _undone(*takebacks.undone(table, asked.length)) if asked.kind == "takeback" else {}
    return say(_ASKING[asked.kind], by=by, seats=who(table.game.setup, asked.without), **undone)


def preview(table: Table, asked: Proposal, after: Table) -> str:
    """What a proposal would do. For a resignation, `after` is the table that it would leave."""
    setup = table.game.setup
    if asked.kind == "takeback":
        what = say(
            "This takes back {what:entry=the last entry|other=“{text}”}"
            "{turns:0=|one= and the turn after it|other= and the # turns after it}.",
            **_undone(*takebacks.undone(table, asked.length)),
        )
    elif asked.kind == "draw":
        what = say("This ends the game as a draw.")
    elif asked.kind == "rematch":
        what = say("This starts a new game with the same rules, and everyone moves one seat along.")
    elif asked.kind == "continue":
        moved = say(
            "This goes on from here at a new table, where {them:'s} seat is open.",
            them=who(setup, asked.without),
        )
        dealt = say("Its tiles are dealt afresh.") if setup.has_secrets else ""
        what = paragraph([moved, dealt, say("This table stays as it is.")])
    elif result := after.game.result:
        winners = who(setup, *result.winners)
        what = say("This ends the game, and {winners} {winners:wins|win}.", winners=winners)
    else:
        what = say("The others play on. A bot takes the seat, and it cannot win.")
    waiting = who(setup, *asked.waiting)
    return paragraph([what, say("{Them} must agree.", them=waiting) if asked.waiting else ""])


def activity(setup: Setup, line: Logged) -> str:
    what = line.what
    wording = _ASKING[what.proposal or "draw"] if what.kind == "proposed" else _ACTIVITY[what.kind]
    if what.seats == (what.by,):
        wording = _OF_ONES_OWN.get(what.kind, wording)
    title, text = setup.seats[what.by or 0].name, from_data(what.text)
    return say(
        wording,
        by=say("the host") if what.by is None else who(setup, what.by),
        seats=who(setup, *what.seats),
        offer=what.proposal or "draw",
        name=line.seats[what.by or 0].name or title,
        **_undone(text, what.turns) | {"text": text or title},
    )


def notice(table: Table, holder: str | None, seat: int) -> str:
    """To the owner of a seat that can be reclaimed."""
    setup, now = table.game.setup, table.meta.seats[seat]
    others = set(table.held_by(holder)) - {seat}
    if not now.level:
        wording = template(
            "{Seats:'s} seat is open to whoever has the invitation."
            if others
            else "Your seat is open to whoever has the invitation."
        )
    elif now.handed_by in (None, seat):
        wording = template(
            "A bot is minding {seats:'s} seat." if others else "A bot is minding your seat."
        )
    else:
        wording = _ACTIVITY["minded"] if others else template("{By} handed your seat to a bot.")
    return say(wording, by=who(setup, now.handed_by or 0), seats=who(setup, seat))


def _is_for_a_person(one: Occupant) -> bool:
    return not one.level or bool(one.holder) or one.reserved


def _undone(move: str, later_turns: int) -> dict[str, object]:
    return {"what": "move" if move else "entry", "text": move, "turns": later_turns}
