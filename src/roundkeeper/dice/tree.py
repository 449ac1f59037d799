"""What a dice expression is made of, and how it is spelled."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class DiceError(ValueError):
    """Dice that cannot be read, rolled or worked out. The message gives the place and the cause."""


def refusal(column: int, cause: str) -> DiceError:
    return DiceError(f"Column {column} of the dice: {cause}.")


class Selector(NamedTuple):
    """The faces that a modifier acts on, as ascending runs that do not overlap."""

    runs: tuple[range, ...]

    def matches(self, value: int) -> bool:
        return any(value in run for run in self.runs)

    def faces_matched(self, sides: int) -> int:
        return sum(len(range(max(run.start, 1), min(run.stop, sides + 1))) for run in self.runs)


class KeepRanked(NamedTuple):
    """Keeps or drops so many of the highest or lowest dice."""

    keep: bool
    highest: bool
    number: int

    def survivors(self, size: int) -> slice:
        """The part that stays, of `size` dice in ascending order."""
        chosen = min(self.number, size)
        cut = size - chosen if self.highest else chosen
        return slice(cut, size) if self.keep == self.highest else slice(0, cut)


class KeepMatching(NamedTuple):
    """Keeps or drops dice by what they show."""

    keep: bool
    selector: Selector


class Reroll(NamedTuple):
    selector: Selector
    once: bool


class Explode(NamedTuple):
    """Each matching die adds another to the pool, which may explode in its turn."""

    selector: Selector


class Clamp(NamedTuple):
    """Counts a die as no less (`is_minimum`) or no more than `limit`."""

    is_minimum: bool
    limit: int

    def applied_to(self, value: int) -> int:
        return max(value, self.limit) if self.is_minimum else min(value, self.limit)


Modifier: TypeAlias = KeepRanked | KeepMatching | Reroll | Explode | Clamp


class Pool(NamedTuple):
    """Like dice thrown together. Each modifier acts on the dice that those before it kept."""

    size: int
    sides: int
    modifiers: tuple[Modifier, ...]
    text: str
    column: int


class Operation(NamedTuple):
    symbol: str
    left: "Node"
    right: "Node"
    column: int


class Negation(NamedTuple):
    inner: "Node"


class Brackets(NamedTuple):
    inner: "Node"


class Labelled(NamedTuple):
    inner: "Node"
    label: str


Node: TypeAlias = int | Pool | Operation | Negation | Brackets | Labelled


class Expression(NamedTuple):
    """Dice that have been read and found fit to roll."""

    text: str
    """The normalised spelling, with no spaces outside labels."""
    pools: tuple[tuple[int, int], ...]
    """The count and sides of the dice first thrown, left to right."""
    constant: int | None
    """The flat amount, when there is nothing here but added plain dice and whole numbers."""
    expected_throws: float
    """About how many dice one roll throws, with its rerolls and explosions."""
    root: Node

    def __str__(self) -> str:
        return self.text


def pools_in(node: Node) -> list[Pool]:
    """Every pool, left to right."""
    if isinstance(node, int):
        return []
    if isinstance(node, Pool):
        return [node]
    if isinstance(node, Operation):
        return pools_in(node.left) + pools_in(node.right)
    return pools_in(node.inner)


def spell(node: Node, spell_pool: Callable[[Pool], str], gap: str) -> str:
    """Writes a tree out from left to right, with `gap` around operators and before labels."""
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Pool):
        return spell_pool(node)
    if isinstance(node, Operation):
        return gap.join((spell(node.left, spell_pool, gap), node.symbol, spell(node.right, spell_pool, gap)))
    inner = spell(node.inner, spell_pool, gap)
    if isinstance(node, Labelled):
        return f"{inner}{gap}[{node.label}]"
    return f"-{inner}" if isinstance(node, Negation) else f"({inner})"
