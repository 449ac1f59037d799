"""Questions for people, and the reading of their answers."""

import re

from msgspec import Struct

from roundkeeper import dice
from roundkeeper.engine.errors import Refused, did_you_mean
from roundkeeper.engine.phrases import Phrase
from roundkeeper.engine.wording import counted


class Answer(Struct, frozen=True, omit_defaults=True):
    """One entry of a command's tape. An empty answer to a roll means "roll it for me"."""

    choice: str = ""
    faces: tuple[int, ...] = ()
    sum: int | None = None  # of the dice alone
    total: int | None = None  # with every bonus, as called out


class Question(Struct, frozen=True, omit_defaults=True):
    key: str  # who, what for, and how many such came before in this command
    who: str
    text: str
    options: tuple[str, ...] = ()  # a choice; without options it is a roll
    dice: str = ""  # empty where only a total will do
    bonus: int = 0
    id: str = ""  # given by the campaign, and never given twice
    told: Phrase | None = None  # as the player of `who` reads it; without one it is the GM's to answer
    told_options: tuple[str, ...] = ()  # likewise, where they differ
    about: tuple[str, ...] = ()  # creatures that it would give away without naming them
    usual: tuple[int, ...] = ()  # with these, it asks for a figure from a sheet, and they are offered as buttons
    allowed: tuple[int, int] = (-999, 999)  # of such a figure

    def read(self, reply: str) -> Answer:
        reply = reply.strip().lower().replace("−", "-").replace("–", "-")
        if self.usual:
            return self._read_figure(reply)
        return self._read_choice(reply) if self.options else self._read_roll(reply)

    def _read_figure(self, reply: str) -> Answer:
        least, most = self.allowed
        if not (re.fullmatch(r"[+-]?[0-9]{1,6}", reply) and least <= int(reply) <= most):
            raise Refused(f"Give the figure as a number from {least} to {most}.")
        return Answer(total=int(reply))

    def _read_choice(self, reply: str) -> Answer:
        fits = [option for option in self.options if option.lower() == reply]
        fits = fits or [option for option in self.options if reply and option.lower().startswith(reply)]
        if len(fits) != 1:
            raise Refused(f"Answer one of: {', '.join(self.options)}.{did_you_mean(reply, self.options)}")
        return Answer(choice=fits[0])

    def _read_roll(self, reply: str) -> Answer:
        number = re.fullmatch(r"(?P<called>total|t|=)?\s*(?P<value>-?[0-9]{1,6})", reply)
        if number and (number["called"] or not self.dice):
            return Answer(total=int(number["value"]))
        if not self.dice:
            raise Refused("Give the total, as a number.")
        if reply in ("roll", "r"):
            return Answer()
        if not re.fullmatch(r"[0-9]{1,6}(?:[\s,+]+[0-9]{1,6})*", reply):
            raise Refused(f'Give what the {self.dice} shows, or "total N", or "roll" to have it rolled.')
        return self._read_numbers([int(digits) for digits in re.findall("[0-9]+", reply)])

    def _read_numbers(self, numbers: list[int]) -> Answer:
        expression = dice.parse(self.dice)
        sizes = [sides for count, sides in expression.pools for _ in range(count)]
        if sizes == [100]:
            numbers = [_percentile(numbers)]
        if len(numbers) == len(sizes):
            return Answer(faces=tuple(map(_face, numbers, sizes)))
        faces = counted(len(sizes), "face")
        if expression.constant is None:  # dice that are dropped or multiplied cannot be told from their sum
            raise Refused(f'{self.dice} takes {faces}, or "total N".')
        if len(numbers) == 1 and len(sizes) <= numbers[0] <= sum(sizes):
            return Answer(sum=numbers[0])
        either = f", or their sum from {len(sizes)} to {sum(sizes)}" if len(sizes) > 1 else ""
        raise Refused(f"{self.dice} takes {faces}{either}.")


def _face(number: int, sides: int) -> int:
    if sides == 10 and number == 0:  # as most d10s print it
        return 10
    if not 1 <= number <= sides:
        raise Refused(f'A d{sides} cannot show {number}. For a finished total, say "total {number}".')
    return number


def _percentile(numbers: list[int]) -> int:
    """A d% as one number, or as its tens die (7 or 70) and its ones die. Two zeroes are 100."""
    if len(numbers) == 1:
        return numbers[0] or 100
    if len(numbers) != 2 or numbers[1] > 10 or (numbers[0] > 10 and numbers[0] not in range(20, 100, 10)):
        raise Refused("A d% is one number from 1 to 100, or the tens die and then the ones die: 70 3.")
    tens, ones = numbers
    return (tens if tens >= 10 else tens * 10) + ones % 10 or 100


class Waiting(Exception):
    """The command cannot go on until somebody answers. It unwinds, and later runs again from the start."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions
