"""Lines of play for the analysis board. No table is involved, so no hand is anyone's secret."""

from collections.abc import Sequence

from bygones.core.errors import BygonesError, quoted
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.showing import gestures
from bygones.core.seats import CHANCE, REFEREE
from bygones.core.sentences import Voice, say, tell
from bygones.core.setup import Position, Setup
from bygones.service import frames
from bygones.service.protocol.analysis import Ply, Stage

MAX_TOKENS = 10_000


def played(setup: Setup, tokens: Sequence[str]) -> Game:
    if len(tokens) > MAX_TOKENS:
        raise BygonesError(
            say(
                "analysis takes up to {most:,} tokens, not {count:,}",
                most=MAX_TOKENS,
                count=len(tokens),
            )
        )
    game = Game(setup)
    for number, token in enumerate(tokens, 1):
        try:
            game.play(token)
        except BygonesError as error:
            raise BygonesError(
                say(
                    "move {number}, {token}: {error}",
                    number=number,
                    token=quoted(token),
                    error=str(error),
                )
            ) from None
    return game


def voice(setup: Setup, names: Sequence[str] = (), you: int | None = None) -> Voice:
    given = dict(enumerate(names))
    called = tuple(given.get(n) or tell(seat.name) for n, seat in enumerate(setup.seats))
    return Voice(called, you)


def stage(game: Game, since: int, *, spin: bool) -> Stage:
    """The end of `game`, after the spin if one is wanted and any draws that are then due."""
    if since > game.length:
        raise BygonesError(f"there are only {game.length} tokens, so since cannot be {since}")
    if spin:
        game.spin()
    while game.to_move == CHANCE:
        game.spin()
        if not _is_draw(*next(game.timeline.steps(game.length - 1))):
            game.undo()
            break
    position = game.timeline.position()
    return Stage(
        plies=plies(game, since),
        frame=frames.frame(position, game.turn),
        events=[
            event
            for step in game.timeline.steps(_last_ply(game))
            for event in story.events(*step, game.turn)
        ],
        gestures=gestures(position, game.timeline.legal()) if game.to_move is not None else [],
        spin=(frames.spin_label(position) or say("Spin")) if game.to_move == CHANCE else None,
        position=game.position() if game.setup.box.has("position") else None,
    )


def plies(game: Game, since: int) -> list[Ply]:
    """The first holds the draws that come before any move."""
    numbers = [turn.number for turn in game.turns() for _ in range(turn.start, turn.stop)]
    found = [Ply([], game.turn, 0, "")]
    for index, (before, code, after) in enumerate(game.timeline.steps(since), since):
        if not _is_draw(before, code, after):
            label = story.move_in_words(before, code)
            found.append(Ply([], int(before.state.turn), numbers[index], label))
        found[-1].tokens.append(game.setup.box.notation.TOKENS[code])
    return found


def _last_ply(game: Game) -> int:
    for start in reversed(range(game.length)):
        if not _is_draw(*next(game.timeline.steps(start))):
            return start
    return game.length


def _is_draw(before: Position, code: int, after: Position) -> bool:
    """Chance that just happens. A spin waits even where a table hurries it, so it can be chosen."""
    if before.state.to_move != CHANCE or frames.spin_label(before):
        return False
    return all(event.kind != "spin" for event in story.events(before, code, after, REFEREE))
