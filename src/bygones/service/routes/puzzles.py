"""The shipped puzzles, and the judging of a try at any puzzle."""

from typing import Literal

from bygones.bots import puzzles
from bygones.bots.analysis import judge
from bygones.bots.budget import Budget
from bygones.bots.hints import reason_for
from bygones.bots.levels import DEFAULT_SECONDS, skill_of
from bygones.bots.lines import Line, played_out
from bygones.bots.wording import in_words
from bygones.core.box.registry import all_named, find_named
from bygones.core.errors import BygonesError
from bygones.core.play import story
from bygones.core.play.game import Game
from bygones.core.play.showing import gestures
from bygones.core.seats import CHANCE
from bygones.core.sentences import paragraph, say, who
from bygones.service import frames, variations
from bygones.service.protocol.puzzles import (
    Attempt,
    AttemptRequest,
    Play,
    Puzzles,
    PuzzleSet,
    PuzzleSets,
)
from bygones.service.routes.routing import Answer, Call, Routes, as_json

routes = Routes()

_AS_GOOD = 0.01
_LONGEST_REFUTATION = 12


@routes.add("GET puzzles")
async def list_sets(call: Call) -> Answer:
    found = [one for one in all_named() if puzzles.file_of(one).is_file()]
    return as_json(PuzzleSets([PuzzleSet(one.id, one.box.id, one.title) for one in found]))


@routes.add("GET puzzles/{game}")
async def read_set(call: Call, game: str) -> Answer:
    named = find_named(game)
    return as_json(Puzzles(named.id, named.box.id, named.title, puzzles.shipped(named)))


@routes.add("POST puzzles/try")
async def try_puzzle(call: Call) -> Answer:
    body = call.body(AttemptRequest)
    if body.token is None or (body.token,) == body.answer[body.at : body.at + 1]:
        return await call.run(lambda: _attempt(body))
    return await call.run_long(_attempt, body)  # a refutation needs a search


def _attempt(body: AttemptRequest) -> Answer:
    whole = variations.played(body.setup(), [*body.tokens, *body.answer, *body.then])
    start, movers = len(body.tokens), whole.timeline.movers()
    seat = movers[start].to_move
    asked = range(start, start + len(body.answer))
    own = [n for n in asked if movers[n].to_move == seat != CHANCE]
    if start + body.at not in own:
        raise BygonesError(say("The solver has no move to make there."))
    now = whole.copy(start + body.at)
    shown, text = now.copy(), ""
    verdict: Literal["open", "wrong", "solved"] = "open"
    if body.token is not None:
        shown.play(body.token)
        if refutation := _refutation(body, now, shown):
            verdict, text = "wrong", refutation
        elif later := [n for n in own if n > now.length]:
            shown = whole.copy(later[0])
            text = paragraph([say("Right so far."), story.prompt(shown.timeline.position())])
        else:
            verdict, text = "solved", reason_for(now, body.token)
            shown = whole if body.then else shown
    plays = [
        Play(frames.frame(after, seat), story.events(before, code, after, seat))
        for before, code, after in shown.timeline.steps(now.length)
    ]
    now = shown if verdict == "open" else now
    position, box = now.timeline.position(), now.setup.box
    attempt = Attempt(
        seat=seat,
        task=puzzles.task(body.goal, body.turns),
        theme=box.themes.THEMES.get(body.theme, "") if box.has("themes") else "",
        verdict=verdict,
        text=text,
        plays=plays,
        at=now.length - start,
        frame=frames.frame(position, seat),
        gestures=gestures(position, now.timeline.legal()),
        hint=frames.gesture_of(position, whole.timeline.codes[now.length]),
    )
    return as_json(attempt, variations.voice(now.setup, you=seat))


def _refutation(body: AttemptRequest, now: Game, tried: Game) -> str:
    """Empty for a right move. For a wrong one, what follows it is played on `tried`."""
    right = now.after(body.answer[body.at])
    if right.position() == tried.position():
        return ""
    own, best = (_line(now, game.timeline.codes[-1]) for game in (tried, right))
    if body.goal == "better" and own.chance >= best.chance - _AS_GOOD:
        return ""
    if now.setup.box.about.HAS_CHANCE:
        return say(
            "After that you win {own:.0%} of games, but the best move wins {best:.0%}.",
            own=own.chance,
            best=best.chance,
        )
    reply = ""
    for token in played_out(now, own).tokens[1:_LONGEST_REFUTATION]:
        if tried.turn != now.turn:
            rival, move = who(now.setup, tried.turn), in_words(tried, token)
            reply = reply or say("{Rival} can answer “{move}”.", rival=rival, move=move)
        elif reply and own.chance > 0:  # only a forced loss is worth following to its end
            break
        tried.play(token)
    verdict = {
        "win": say("That does not win in time."),
        "survive": say("That loses."),
    }.get(body.goal, say("There is a better move."))
    return paragraph([verdict, reply])


def _line(game: Game, code: int) -> Line:
    skill = skill_of(game.setup.box, "expert")
    budget = Budget(skill.nodes, DEFAULT_SECONDS / 2, skill.depth)
    return judge(game, budget, 0, among=[code])[0]
