"""Numbers that can show their parts."""

from collections.abc import Iterable

from msgspec import Struct


class Part(Struct, frozen=True, array_like=True, gc=False):
    label: str
    value: int | bool  # to the type checker a bool is an int, so one must be readable once stored
    type: str = ""
    ignored: str = ""  # why it does not count, if it does not


class Total(Struct, frozen=True, tag="total", gc=False):
    value: int
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, parts: Iterable[Part]) -> "Total":
        kept = tuple(parts)
        return cls(sum([part.value for part in kept if not part.ignored]), kept)

    @classmethod
    def flat(cls, label: str, value: int) -> "Total":
        return cls(value, (Part(label, value),))

    def plus(self, label: str, value: int) -> "Total":
        return Total(self.value + value, (*self.parts, Part(label, value))) if value else self

    def __add__(self, other: "Total") -> "Total":
        return Total(self.value + other.value, self.parts + other.parts)


NOTHING = Total(0)
