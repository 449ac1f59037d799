"""The table: a rule's only source of chance and choice, and its only way to change the state."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from roundkeeper import dice
from roundkeeper.engine.audience import THE_GM, Audience
from roundkeeper.engine.errors import Breach, Refused
from roundkeeper.engine.events import Detail, DiceQueued, Event, Overruled, Said, Shown, State, Tone, Who
from roundkeeper.engine.phrases import Phrase, Seated, Why, details_of
from roundkeeper.engine.questions import Answer, Question, Waiting
from roundkeeper.engine.totals import NOTHING, Part, Total

S = TypeVar("S", bound=State)
T = TypeVar("T")
R = TypeVar("R")


class Homebrew(Struct, frozen=True):
    """The user's own content."""

    texts: tuple[tuple[str, str], ...] = ()  # each after its file's name
    unreadable: tuple[str, ...] = ()  # each names a file and the cause


class Library(Protocol):
    """What a rule may fetch from outside the fight."""

    def creature(self, reference: str) -> object:
        """The one creature that a name or a path stands for; anything else is refused."""

    def names(self) -> Iterable[str]: ...

    def text(self, path: str) -> str: ...

    def homebrew(self) -> Homebrew: ...

    def characters(self) -> object:
        """The user's character files, in the form that the game knows them."""


class Rolled(Struct, frozen=True, gc=False):
    total: Total
    natural: int | None  # what the dice showed; unknown if only a total was called out

    @property
    def value(self) -> int:
        return self.total.value


class Table(Generic[S]):
    """One attempt at one command, on a fork of the state."""

    played_by_bots = False  # so no GM will rule on what a script leaves open
    weighs_odds = False  # so nothing that moves them may be assumed

    def __init__(
        self,
        state: S,
        library: Library,
        *,
        seed: str,
        tape: dict[str, Answer] | None = None,
        attended: bool = False,
        overrule: bool = False,
    ) -> None:
        self.state = state
        self.library = library
        self.attended = attended  # somebody is there to be asked
        self.overrule = overrule
        self.is_secret = False
        self.tape = dict(tape or {})
        self.events: list[Event] = []
        self.result: dict[str, object] = {}
        self.depth = 0  # of interruptions within interruptions
        self.under_way: set[object] = set()  # what must not set itself off again
        self._seed = seed
        self._asked: dict[str, int] = {}
        self._scope = ""  # which step of which batch is under way
        self._about: tuple[str, ...] = ()
        self._is_unheard = False

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def say(
        self,
        template: str,
        *details: Detail | Seated,
        tone: Tone = "plain",
        topic: str = "",
        heard: Audience = THE_GM,
        success: bool | None = None,
        hint: str = "",
    ) -> None:
        heard = THE_GM if self.is_secret or self._is_unheard else heard
        self.events.append(Said(template, details_of(details), tone, topic, heard, success, hint))

    def show(self, template: str, *details: Detail | Seated) -> None:
        """Tell the players, and not the GM, what their characters see."""
        if not (self.is_secret or self._is_unheard):
            self.events.append(Shown(template, details_of(details)))

    def remind(
        self, template: str, *details: Detail | Seated, topic: str = "", heard: Audience = THE_GM, hint: str = ""
    ) -> None:
        """Hand the GM something that is not automated."""
        self.say(template, *details, tone="reminder", topic=topic, heard=heard, hint=hint)

    def breach(self, message: str, topic: str = "", *, hint: str = "") -> None:
        """Refuse what the rules forbid, unless the GM overrules them."""
        if not self.overrule:
            raise Breach(message, topic, hint=hint)
        if (overruled := Overruled(message, topic)) not in self.events:
            self.emit(overruled)

    def ask(self, who: Seated, why: str, text: Why, options: Sequence[str], told_options: Sequence[str] = ()) -> str:
        """A person's choice. With nobody to ask, it is the first option."""
        key = self._key(who, why)
        if key in self.tape:
            return self.tape[key].choice
        if self.attended and len(options) > 1:
            raise self._waiting(key, who, text, options=tuple(options), told_options=tuple(told_options))
        return options[0]

    def ask_total(self, who: Seated, why: Why) -> Rolled:
        """A finished roll from somebody whose numbers are on paper."""
        key = self._key(who, self.worded(why))
        if key in self.tape:
            return _called(self.tape[key].total or 0)
        if self.attended:
            raise self._waiting(key, who, why)
        text = f"{self.state.name_of(who.id)}: {self.worded(why)}"
        raise Refused(f"{text} is on paper only, so the command must give its total.")

    def ask_figure(
        self, who: Seated, what: str, text: Why, usual: Sequence[int], allowed: tuple[int, int]
    ) -> int | None:
        """A number from somebody's sheet. None with nobody to ask."""
        key = f"{who.id}: its {what}"  # not numbered, since it is the same whatever needs it
        if key in self.tape:
            return self.tape[key].total
        if self.attended:
            raise self._waiting(key, who, text, options=(), usual=tuple(usual), allowed=allowed)
        return None

    def roll(self, who: Seated, why: Why, expression: str, bonus: Total = NOTHING, called: int | None = None) -> Rolled:
        """Roll from the queue of real faces, else from an answer, else from the generator."""
        if called is not None:
            return _called(called)
        parsed = dice.parse(expression)
        key = self._key(who, self.worded(why))
        answer = self.tape.get(key)
        if answer is None and parsed.pools and self._waits_for(who, parsed):
            raise self._waiting(key, who, why, dice=expression, bonus=bonus.value)
        if answer and answer.total is not None:
            return _called(answer.total)
        if answer and answer.sum is not None:
            shown, label = answer.sum + (parsed.constant or 0), expression
        else:
            rolled = dice.roll(parsed, self._drawer(key, answer.faces if answer else ()))
            faces = tuple(die.face for die in rolled.dice)
            self.tape[key] = Answer(faces=faces)
            shown, label = rolled.total, f"{expression} ({', '.join(map(str, faces))})" if faces else "base"
        return Rolled(Total(shown + bonus.value, (Part(label, shown), *bonus.parts)), shown)

    def worded(self, why: Why) -> str:
        """As the GM reads it."""
        return why if isinstance(why, str) else why.worded(self.state.name_of)

    @contextmanager
    def in_secret(self, secret: bool = True) -> Iterator[None]:
        """Within this, nobody is asked anything and the players are told nothing."""
        before = self.attended, self.is_secret
        self.attended, self.is_secret = self.attended and not secret, self.is_secret or secret
        try:
            yield
        finally:
            self.attended, self.is_secret = before

    @contextmanager
    def unheard(self, unheard: bool = True) -> Iterator[None]:
        """Within this, every question goes to the GM and the players are told nothing."""
        before, self._is_unheard = self._is_unheard, self._is_unheard or unheard
        try:
            yield
        finally:
            self._is_unheard = before

    @contextmanager
    def about(self, creature: Seated) -> Iterator[None]:
        """Within this, a question reaches a player only if the players see that creature."""
        before, self._about = self._about, (*self._about, creature.id)
        try:
            yield
        finally:
            self._about = before

    @contextmanager
    def overruled(self) -> Iterator[None]:
        """Within this, a breach is only noted: for what comes due by itself and cannot be refused."""
        overrule, self.overrule = self.overrule, True
        try:
            yield
        finally:
            self.overrule = overrule

    def each(self, items: Iterable[T], step: Callable[[T], R]) -> list[R]:
        """Take independent steps, so that all their questions are asked together."""
        outer, batch = self._scope, self._numbered("batch")

        def in_scope(numbered: tuple[int, T]) -> R:
            # Each step counts its own rolls, so that one that stops early shifts no other's keys.
            self._scope = f"{batch}.{numbered[0]} "
            try:
                return step(numbered[1])
            finally:
                self._scope = outer

        return self.together(enumerate(items, 1), in_scope)

    def together(self, items: Iterable[T], step: Callable[[T], R]) -> list[R]:
        """Like `each`, for steps that roll nothing: it shifts the key of no later roll."""
        results: list[R] = []
        questions: dict[str, Question] = {}
        for item in items:
            try:
                results.append(step(item))
            except Waiting as waiting:
                questions |= {question.key: question for question in waiting.questions}
        if questions:
            raise Waiting(list(questions.values()))
        return results

    def _waiting(self, key: str, who: Seated, text: Why, **asked: Any) -> Waiting:
        worded, told = self.worded(text), None if isinstance(text, str) or self._is_unheard else text.for_players()
        if "options" not in asked:  # a roll's purpose follows its roller's name
            worded = f"{self.state.name_of(who.id)}: {worded}"
            told = told and Phrase("{}: " + told.template, (Who(who.id), *told.details))
        return Waiting([Question(key, who.id, worded, told=told, about=self._about, **asked)])

    def _key(self, who: Seated, why: str) -> str:
        return self._numbered(f"{who.id}: {why}")

    def _numbered(self, what: str) -> str:
        stem = self._scope + what
        self._asked[stem] = count = self._asked.get(stem, 0) + 1
        return f"{stem} #{count}"

    def _waits_for(self, who: Seated, expression: dice.Expression) -> bool:
        real = self.state.real_dice
        if not (self.attended and real) or any(self.state.dice.get(sides) for _, sides in expression.pools):
            return False
        return not real.isdisjoint(("all", who.id, self.state.sides().get(who.id)))

    def _drawer(self, key: str, taped: tuple[int, ...]) -> Callable[[int], int]:
        faces = iter(taped)
        generator: random.Random | None = None

        def draw(sides: int) -> int:
            nonlocal generator
            face = next(faces, None)
            if queue := self.state.dice.get(sides):
                self.emit(DiceQueued(sides, queue[1:]))
                return queue[0]
            if face is not None and face <= sides:
                return face
            # Seeded by the roll's own key, so that a pause for an answer moves no other die.
            generator = generator or random.Random(f"{self._seed} {key}")
            return generator.randint(1, sides)

        return draw


def _called(total: int) -> Rolled:
    return Rolled(Total.flat("called out", total), None)
