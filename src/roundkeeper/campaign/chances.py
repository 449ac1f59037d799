"""The chance of a d20 that is asked for, found by trying the waiting command with other faces."""

from bisect import bisect_left
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest

from msgspec import structs

from roundkeeper.campaign.game import Game
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.questions import Answer, Question

_FACES = range(1, 21)


def chance_of(game: Game, question: Question) -> Fraction | None:
    """None unless the roll is held against a number."""
    if question.dice != "1d20":
        return None
    waiting = game.still_waiting()

    def verdict(face: int) -> bool | None:
        table, _ = game.try_out(structs.replace(waiting, tape=waiting.tape | {question.key: Answer(faces=(face,))}))
        same = next((at for at, (old, new) in enumerate(zip_longest(so_far, table.events)) if old != new), len(so_far))
        verdicts = (event.verdict_on(question.who) for event in table.events[same:])
        return next((each for each in verdicts if each is not None), None)

    with suppress(Refused):  # the rules may yet refuse the command
        so_far = game.try_out(waiting)[0].events
        if (lowest := verdict(_FACES[0])) is not None:
            alike = Fraction(bisect_left(_FACES, True, key=lambda face: verdict(face) != lowest), len(_FACES))
            return alike if lowest else 1 - alike
    return None
