"""Questions for people, and the reading of their answers."""

import re

from msgspec import Struct

from roundkeeper import dice
from roundkeeper.engine.errors import Refused, did_you_mean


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

    def read(self, reply: str) -> Answer:
        reply = reply.strip().lower()
        return self._read_choice(reply) if self.options else self._read_roll(reply)

    def _read_choice(self, reply: str) -> Answer:
        fits = [option for option in self.options if option == reply]
        fits = fits or [option for option in self.options if reply and option.startswith(reply)]
        if len(fits) != 1:
            raise Refused(f"Answer one of: {', '.join(self.options)}.{did_you_mean(reply, self.options)}")
        return Answer(choice=fits[0])

    def _read_roll(self, reply: str) -> Answer:
        if called := re.fullmatch(r"(?:total|t|=)\s*(-?[0-9]{1,6})" if self.dice else r"\D*?(-?[0-9]{1,6})", reply):
            return Answer(total=int(called[1]))
        if not self.dice:
            raise Refused("Give the total, as a number.")
        if reply in ("roll", "r"):
            return Answer()
        if not re.fullmatch(r"[0-9]{1,6}(?:[\s,+]+[0-9]{1,6})*", reply):
            raise Refused(f'Give what the {self.dice} shows, or "total N", or "roll" to have it rolled.')
        return self._read_numbers([int(number) for number in re.findall("[0-9]+", reply)])

    def _read_numbers(self, numbers: list[int]) -> Answer:
        sizes = [sides for count, sides in dice.parse(self.dice).pools for _ in range(count)]
        if sizes == [100]:
            numbers = [_percentile(numbers)]
        if len(numbers) == len(sizes):
            for face, sides in zip(numbers, sizes, strict=True):
                if not 1 <= face <= sides:
                    raise Refused(f'A d{sides} cannot show {face}. For a finished total, say "total {face}".')
            return Answer(faces=tuple(numbers))
        if len(numbers) == 1 and len(sizes) <= numbers[0] <= sum(sizes):
            return Answer(sum=numbers[0])
        raise Refused(f"{self.dice} takes {len(sizes)} faces, or their sum from {len(sizes)} to {sum(sizes)}.")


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
