"""What the referee says of a table, as sentences that can be told in anyone's voice."""

from collections.abc import Sequence

from bygones.core.play import standing, story
from bygones.core.seats import Seat
from bygones.core.sentences import Voice, paragraph, say, tell, who
from bygones.core.setup import Position, Setup
from bygones.service.changes import ActivityKind, Occupant, Proposal, ProposalKind
from bygones.service.tables import takebacks
from bygones.service.tables.table import Logged, Table, held_by

AGREED_DRAW = "The game is drawn by agreement."

_ASKING: dict[ProposalKind, str] = {
    "takeback": "{By} {by:asks|ask} to take back {undone}.",
    "draw": "{By} {by:offers|offer} a draw.",
    "resign": "{By} {by:wants|want} to resign.",
    "rematch": "{By} {by:offers|offer} a rematch.",
    "continue": "{By} {by:asks|ask} to go on at a new table, with {seats:'s} seat open.",
}
_OFFERS: dict[ProposalKind, str] = {
    "takeback": "request to take back",
    "draw": "offer of a draw",
    "resign": "wish to resign",
    "rematch": "offer of a rematch",
    "continue": "request to go on at a new table",
}
_ACTIVITY: dict[ActivityKind, str] = {
    "notice": "{text}",
    "joined": "{By} joined.",
    "resumed": "{By:'s} seat moved to another device.",
    "renamed": "{text} is now called {name}.",
    "minded": "{By} handed {whose} seat to a bot.",
    "reopened": "{By} reopened {whose} seat.",
    "reclaimed": "{By} took the seat back.",
    "agreed": "{Seats} agreed.",
    "declined": "{By} declined {seats:'s} {offer}.",
    "withdrawn": "{By} withdrew the {offer}.",
    "lapsed": "{By:'s} {offer} lapsed.",
    "taken-back": "{By} took back {undone}.",
    "corrected": "{By} corrected an entry.",
    "resigned": "{Seats} resigned.",
    "drawn": AGREED_DRAW,
    "rematch": "The rematch has begun.",
    "continued": "{By} went on at a new table. This one waits for {seats}.",
    "nudged": "{By} nudged {seats}.",
}


def labels(places: Sequence[Seat], seats: Sequence[Occupant]) -> tuple[str, ...]:
    """What each seat is called. Namesakes are told apart by their colours."""
    names = [
        one.name or (place.name if _is_for_a_person(one) else f"{one.level} bot")
        for place, one in zip(places, seats, strict=True)
    ]
    return tuple(
        _apart(place, one, name)
        if names.count(name) > 1
        else one.name or name[0].upper() + name[1:]
        for name, place, one in zip(names, places, seats, strict=True)
    )


def _apart(place: Seat, one: Occupant, name: str) -> str:
    """Bots of one level are "Blue bot" and "Gold bot", which a phone has room for."""
    if one.name:
        return f"{place.name} {name}"
    return place.name if " " in place.name or _is_for_a_person(one) else f"{place.name} bot"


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
    undone = _undone(*takebacks.undone(table, asked.length)) if asked.kind == "takeback" else ""
    return say(
        _ASKING[asked.kind], by=by, undone=undone, seats=who(table.game.setup, asked.without)
    )


def preview(table: Table, asked: Proposal, after: Table) -> str:
    """What a proposal would do. For a resignation, `after` is the table that it would leave."""
    setup = table.game.setup
    if asked.kind == "takeback":
        what = say("This takes back {it}.", it=_undone(*takebacks.undone(table, asked.length)))
    elif asked.kind == "draw":
        what = "This ends the game as a draw."
    elif asked.kind == "rematch":
        what = "This starts a new game with the same rules, and everyone moves one seat along."
    elif asked.kind == "continue":
        moved = say(
            "This goes on from here at a new table, where {them:'s} seat is open.",
            them=who(setup, asked.without),
        )
        dealt = "Its tiles are dealt afresh." if setup.has_secrets else ""
        what = paragraph([moved, dealt, "This table stays as it is."])
    elif result := after.game.result:
        winners = who(setup, *result.winners)
        what = say("This ends the game, and {winners} {winners:wins|win}.", winners=winners)
    else:
        what = "The others play on. A bot takes the seat, and it cannot win."
    waiting = who(setup, *asked.waiting)
    return paragraph([what, say("{Them} must agree.", them=waiting) if asked.waiting else ""])


def activity(setup: Setup, line: Logged) -> str:
    what = line.what
    template = _ASKING[what.proposal or "draw"] if what.kind == "proposed" else _ACTIVITY[what.kind]
    by, seats = "the host" if what.by is None else who(setup, what.by), who(setup, *what.seats)
    title = setup.seats[what.by or 0].name
    return say(
        template,
        by=by,
        seats=seats,
        whose="the" if what.seats == (what.by,) else say("{them:'s}", them=seats),
        offer=_OFFERS[what.proposal or "draw"],
        undone=_undone(what.text, what.turns),
        text=what.text or title,
        name=line.seats[what.by or 0].name or title,
    )


def notice(table: Table, holder: str | None, seat: int) -> str:
    """To the owner of a seat that can be reclaimed."""
    setup, now = table.game.setup, table.meta.seats[seat]
    is_only_seat = not set(table.held_by(holder)) - {seat}
    whose = "your" if is_only_seat else say("{one:'s}", one=who(setup, seat))
    if not now.level:
        return say("{Whose} seat is open to whoever has the invitation.", whose=whose)
    if now.handed_by in (None, seat):
        return say("A bot is minding {whose} seat.", whose=whose)
    return say("{By} handed {whose} seat to a bot.", by=who(setup, now.handed_by or 0), whose=whose)


def _is_for_a_person(one: Occupant) -> bool:
    return not one.level or bool(one.holder) or one.reserved


def _undone(move: str, later_turns: int) -> str:
    first = say("“{move}”", move=move) if move else "the last entry"
    if not later_turns:
        return first
    later = "the turn" if later_turns == 1 else f"the {later_turns} turns"
    return say("{first} and {later} after it", first=first, later=later)
