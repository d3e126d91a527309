"""Tables as Bygones 0.1 stored them, when others could reopen or take an absent player's seat."""

from bygones.service.changes import MINDERS, STAND_IN, Change, Occupant


def upgraded(change: Change) -> Change:
    """Each seat belongs to whoever had it last. Those before them can watch."""
    if not (meta := change.facts):
        return change
    seats = tuple(map(_upgraded, meta.seats, range(len(meta.seats))))
    if seats == meta.seats:
        return change
    earlier = [one.holder for seat in meta.seats for one in seat.former if one.holder]
    return change.but(facts=meta.but(seats=seats, displaced=(*meta.displaced, *earlier)))


def _upgraded(one: Occupant, seat: int) -> Occupant:
    if one.former and not one.holder:
        one = one.but(holder=one.former[-1].holder, reserved=one.handed_by == seat)
    if one.holder and one.level not in (None, *MINDERS) and one.handed_by != seat:
        one = one.but(level=STAND_IN)
    return one.but(former=())
