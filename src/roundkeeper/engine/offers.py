"""Walking through what an offered action still needs.

A game's steps are a plain function, which asks the `Walk` for one thing after another and returns the command. As with
a rule that waits for an answer, it runs again from the start for each pick, so nothing is kept between two picks.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any, Generic, Literal

from msgspec import Meta, Struct, structs

from roundkeeper.dice import DiceError
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import LONGEST_LINE, Given, Language, quoted, split
from roundkeeper.engine.phrases import Seated, Why
from roundkeeper.engine.questions import Waiting
from roundkeeper.engine.slots import MOST_WORDS
from roundkeeper.engine.table import Library, S, Table

Square = tuple[int, int]
BLANK = "{}"
_Text = Annotated[str, Meta(max_length=LONGEST_LINE)]


class Choice(Struct, frozen=True):
    value: str  # what a pick says
    label: str
    detail: str = ""
    creature: str = ""  # its id, if the choice is one that can also be picked in the order or on the map
    obstacle: str = ""  # why the rules refuse it
    ticked: bool = False
    aside: bool = False  # it is seldom meant, and may be folded away


class OfferStep(Struct, frozen=True):
    """`square` and `corner` take X,Y. `area` takes that, or several of its choices."""

    kind: Literal["one", "several", "square", "corner", "area", "number", "text"]
    prompt: str
    choices: Sequence[Choice] = ()
    least: int = 1  # of the picks, or of the number; a step whose `skip` is worded may also be left empty
    most: int | None = None
    skip: str = ""
    command: str = ""  # with {} for a creature, where odds can be given
    reach: int = 0  # squares from the actor that the map should show
    anchor: Square | None = None  # the corner that was picked before


class Provocation(Struct, frozen=True):
    square: Square
    by: list[str]


class Sketch(Struct, frozen=True):
    """What picking a square would come to."""

    label: str = ""
    area: Sequence[Square] = ()
    route: Sequence[Square] = ()
    lines: Sequence[tuple[Square, Square]] = ()  # from corner to corner
    provokes: Sequence[Provocation] = ()
    warning: str = ""
    obstacle: str = ""


class Begun(Struct, frozen=True):
    """An offer's `command` and `needs`, with the values picked at each step so far.

    `switches` are words to go with the command. With `trying`, the last pick is a square that is only looked at.
    """

    command: _Text
    needs: _Text = ""
    picks: Annotated[list[Annotated[list[_Text], Meta(max_length=MOST_WORDS)]], Meta(max_length=20)] = []
    switches: Annotated[list[_Text], Meta(max_length=40)] = []
    trying: bool = False


class Progress(Struct, frozen=True, omit_defaults=True):
    """One of: the next step, the sketch of a square that was tried, the finished command, or why it cannot go on."""

    step: OfferStep | None = None
    sketch: Sketch | None = None
    command: str = ""
    error: str = ""


class _Stopped(Exception):
    def __init__(self, progress: Progress) -> None:
        self.progress = progress


class _Trial(Table[S]):
    """It takes the first option of each choice, and stops at the first die: the rules object before they roll."""

    def ask(self, who: Seated, why: str, text: Why, options: Sequence[str], told_options: Sequence[str] = ()) -> str:
        return options[0]


class Walk(Generic[S]):
    """For a seat, `state` is the table as the players know it, so no step can tell a secret."""

    def __init__(self, state: S, language: Language, library: Library, begun: Begun, *, is_gm: bool) -> None:
        self.state, self.language, self.library, self.is_gm = state, language, library, is_gm
        self.command, self.needs = begun.command, begun.needs
        self._begun = begun
        self._picks = list(begun.picks)

    def progress(self, steps: "Steps[S]") -> Progress:
        try:
            return Progress(command=self.in_full(steps(self)))
        except _Stopped as stopped:
            return stopped.progress
        except Refused as refusal:
            return Progress(error=str(refusal))

    def in_full(self, command: str) -> str:
        return " ".join((command, *map(quoted, self._begun.switches)))

    def given(self, command: str) -> Given:
        return self.language.parse(split(command), self.state, self.library)[1]

    def obstacle(self, command: str) -> str:
        """Why the rules would refuse it now."""
        state = self.state.fork()
        state.real_dice, state.dice = frozenset({"all"}), {}
        table = _Trial(state, self.library, seed="", attended=True)
        with suppress(Waiting, DiceError, LookupError):  # a key may be of somebody whom the players do not see
            try:
                usage, given = self.language.parse(split(self.in_full(command)), state, self.library)
                usage.run(table, given)
            except Refused as refusal:
                return str(refusal).partition(" Usage: ")[0]
        return ""

    def creatures(self, ids: Iterable[str]) -> list[Choice]:
        return [Choice(quoted(who), self.state.name_of(who), creature=who) for who in ids]

    def one(self, prompt: str, choices: Iterable[Choice], tried_in: str = "", *, skip: str = "") -> str:
        """The value picked; nothing, if it was skipped. Each is tried in the blank of `tried_in` for its obstacle."""
        picked = self._pick(OfferStep("one", prompt, list(choices), most=1, skip=skip, command=tried_in))
        return picked[0] if picked else ""

    def several(
        self,
        prompt: str,
        choices: Iterable[Choice],
        tried_in: str = "",
        *,
        most: int | None = None,
        skip: str = "",
    ) -> list[str]:
        return self._pick(OfferStep("several", prompt, list(choices), 1, most, skip, tried_in))

    def number(self, prompt: str, least: int, most: int, usual: Iterable[int] = (), *, skip: str = "") -> int | None:
        choices = [Choice(str(each), str(each)) for each in usual]
        picked = self._next(OfferStep("number", prompt, choices, least, most, skip))
        if skip and not picked:
            return None
        if len(picked) != 1 or not re.fullmatch("[+-]?[0-9]{1,7}", picked[0]) or not least <= int(picked[0]) <= most:
            raise Refused(f"Give a number from {least} to {most}.")
        return int(picked[0])

    def text(self, prompt: str) -> str:
        """Quoted, so that it stays one word of the command."""
        if not (words := " ".join(self._next(OfferStep("text", prompt))).strip()):
            raise Refused("Write something first.")
        return quoted(words)

    def square(
        self, prompt: str, sketch: Callable[[Square], Sketch], reach: int = 0, *, skip: str = ""
    ) -> Square | None:
        picked = self._next(OfferStep("square", prompt, skip=skip, reach=reach))
        if skip and not picked:
            return None
        if (square := self._square_in(picked, sketch)) is None:
            raise Refused("Pick a square of the map.")
        return square

    def corner(
        self, prompt: str, sketch: Callable[[Square], Sketch], reach: int = 0, anchor: Square | None = None
    ) -> Square:
        """Of the grid. It has the number of the square to its lower right."""
        picked = self._next(OfferStep("corner", prompt, reach=reach, anchor=anchor))
        if (corner := self._square_in(picked, sketch)) is None:
            raise Refused("Pick a corner of the grid.")
        return corner

    def area(
        self, prompt: str, sketch: Callable[[Square], Sketch], within: Iterable[Choice], tried_in: str = ""
    ) -> str:
        """The words for a square, or for the creatures that are said to be in the area."""
        step = OfferStep("area", prompt, list(within), command=tried_in)
        picked = self._next(step, tries=False)
        square = self._square_in(picked, sketch)
        return f"{square[0]},{square[1]}" if square else " ".join(_among(step, picked))

    def _square_in(self, picked: list[str], sketch: Callable[[Square], Sketch]) -> Square | None:
        if not (found := re.fullmatch("(-?[0-9]{1,3}),(-?[0-9]{1,3})", " ".join(picked))):
            return None
        square = int(found[1]), int(found[2])
        if self._begun.trying and not self._picks:
            raise _Stopped(Progress(sketch=sketch(square)))
        return square

    def _pick(self, step: OfferStep) -> list[str]:
        if not (step.choices or step.skip):
            raise Refused("There is nothing to choose from just now.")
        return _among(step, self._next(step))

    def _next(self, step: OfferStep, *, tries: bool = True) -> list[str]:
        if self._picks:
            return self._picks.pop(0)
        choices = [self._tried(each, step.command) if tries and step.command else each for each in step.choices]
        command = step.command and self.in_full(step.command)
        raise _Stopped(Progress(step=structs.replace(step, choices=choices, command=command)))

    def _tried(self, choice: Choice, command: str) -> Choice:
        return structs.replace(choice, obstacle=choice.obstacle or self.obstacle(filled(command, choice.value)))


Steps = Callable[[Walk[S]], str]


def _among(step: OfferStep, picked: list[str]) -> list[str]:
    if not {each.value for each in step.choices}.issuperset(picked):
        raise Refused("That is no longer one of the choices.")
    if not (picked or step.skip):
        raise Refused("Pick at least one.")
    if step.most is not None and len(picked) > step.most:
        raise Refused(f"Pick {step.most} at most.")
    return picked


def filled(command: str, words: str) -> str:
    """The last blank, since a creature's name comes before it."""
    before, blank, after = command.rpartition(BLANK)
    return " ".join(filter(None, (before.strip(), words, after.strip()))) if blank else f"{command} {words}".strip()


def labelled(values: Iterable[str]) -> list[Choice]:
    return [Choice(quoted(value), value[:1].upper() + value[1:]) for value in dict.fromkeys(values)]


def pick_targets(walk: Walk[Any]) -> str:
    """The steps of an offer that needs only a `target`, or several."""
    everybody = walk.creatures(walk.state.sides())
    if walk.needs == "target":
        return filled(walk.command, walk.one("Who is the target?", everybody, walk.command))
    return filled(walk.command, " ".join(walk.several("Who are the targets?", everybody, walk.command)))
