"""Lines and judgements in words, for analysis and review."""

from collections.abc import Sequence
from itertools import groupby

from bygones.bots.hints import reason_for
from bygones.bots.lines import Line
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.sentences import paragraph, say, who


def in_words(game: Game, token: str) -> str:
    return story.move_in_words(game.timeline.position(), game.setup.box.codes[token])


def numbered(game: Game, tokens: Sequence[str]) -> str:
    """Tokens that follow `game`, with the numbers that its record would give them."""
    walker = game.after(*tokens)
    history, parts = walker.history, []
    for number, lap in groupby(walker.turns(), lambda turn: turn.number):
        turns = list(lap)
        start, stop = turns[0].start, turns[-1].stop
        if stop > game.length:
            mark = "." if start >= game.length else "..."
            parts.append(" ".join([f"{number}{mark}", *history[max(start, game.length) : stop]]))
    return "  ".join(parts)


def explain(game: Game, played: Line, best: Line, *, missed_win: bool) -> str:
    """The mistake, the better move, and the reply that punishes the mistake."""
    verdict = say(
        "{Mover} chose “{played}” and missed “{best}”, which wins at once."
        if missed_win
        else "{Mover} chose “{played}” ({before}). Better was “{best}” ({after}).",
        mover=who(game.setup, game.turn),
        played=in_words(game, played.token),
        best=in_words(game, best.token),
        before=played.summary,
        after=best.summary,
    )
    if missed_win:
        return verdict
    return paragraph([verdict, reason_for(game, best.token), _punishment(game, played)])


def _punishment(game: Game, played: Line) -> str:
    walker = game.copy()
    for token in played.tokens:
        if walker.turn != game.turn:
            return say(
                "After the move played, {rival} can answer “{reply}”.",
                rival=who(game.setup, walker.turn),
                reply=in_words(walker, token),
            )
        walker.play(token)
    return ""
