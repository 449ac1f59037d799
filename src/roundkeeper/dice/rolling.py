"""Rolls dice. A roll stores only its faces; which were kept, and the wording, are replayed from them on demand."""

import random
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from roundkeeper.dice.limits import MAX_THROWS
from roundkeeper.dice.notation import parse
from roundkeeper.dice.tree import (
    ARITHMETIC,
    Clamp,
    DiceError,
    Explode,
    Expression,
    KeepMatching,
    KeepRanked,
    Negation,
    Node,
    Operation,
    Pool,
    Reroll,
    pools_in,
    refusal,
    spell,
)

Draw: TypeAlias = Callable[[int], int]


class Die(NamedTuple):
    sides: int
    face: int
    """What the die showed."""
    kept: bool
    """False if it was dropped or rerolled."""
    value: int
    """What it counts as: its face, unless min or max moved it."""
    exploded: bool

    def describe(self) -> str:
        text = str(self.face) if self.value == self.face else f"{self.face}->{self.value}"
        if self.exploded:
            text += "!"
        return text if self.kept else f"~{text}~"


class Roll(NamedTuple):
    expression: Expression
    total: int
    faces: tuple[int, ...]
    """Every face, in the order drawn."""

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die in the order drawn, dropped and rerolled ones too."""
        replay = self._replay()
        return tuple(die for pool in pools_in(self.expression.root) for die in _Tray(pool, replay, []).dice())

    def describe(self) -> str:
        """The roll in a line, such as `4d6kh3 (6, 4, 3, ~1~) + 2 = 15`."""
        replay = self._replay()

        def with_faces(pool: Pool) -> str:
            return f"{pool.text} ({', '.join(die.describe() for die in _Tray(pool, replay, []).dice())})"

        return f"{spell(self.expression.root, with_faces, gap=' ')} = {self.total}"

    def _replay(self) -> Draw:
        faces = iter(self.faces)
        return lambda _sides: next(faces)


def drawing_from(rng: random.Random) -> Draw:
    """Fair dice from a generator."""
    # random() is the one method whose sequence Python keeps from version to version, so seeds stay good.
    fraction = rng.random
    return lambda sides: int(fraction() * sides) + 1


def _draw_unseeded(sides: int) -> int:
    return int(random.random() * sides) + 1


def roll(expression: str | Expression, draw: Draw | None = None) -> Roll:
    """Rolls dice. `draw(sides)` gives each face, pool by pool: its first dice, then its rerolls and explosions.

    >>> faces = iter([6, 4, 3, 1])
    >>> roll("4d6kh3+2", lambda sides: next(faces)).describe()
    '4d6kh3 (6, 4, 3, ~1~) + 2 = 15'
    """
    if isinstance(expression, str):
        expression = parse(expression)
    if draw is None:
        draw = _draw_unseeded
    faces: list[int] = []
    if expression.constant is None:
        total = _total(expression.root, draw, faces)
    else:
        for size, sides in expression.pools:
            _throw(size, sides, draw, faces)
        total = sum(faces, expression.constant)
    return Roll(expression, total, tuple(faces))


def _throw(size: int, sides: int, draw: Draw, faces: list[int]) -> None:
    while size:
        face = draw(sides)
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} cannot show {face}.")
        faces.append(face)
        size -= 1


def _total(node: Node, draw: Draw, faces: list[int]) -> int:
    if isinstance(node, Pool):
        return _pool_total(node, draw, faces)
    if isinstance(node, int):
        return node
    if isinstance(node, Operation):
        return ARITHMETIC[node.symbol](_total(node.left, draw, faces), _total(node.right, draw, faces))
    inner = _total(node.inner, draw, faces)
    return -inner if isinstance(node, Negation) else inner


def _pool_total(pool: Pool, draw: Draw, faces: list[int]) -> int:
    size, sides, modifiers, _, _ = pool
    if len(modifiers) > 1 or (modifiers and not isinstance(modifiers[0], KeepRanked)):
        return _Tray(pool, draw, faces).total()
    # Plain dice and a lone keep or drop need not know which die is which.
    thrown: list[int] = []
    _throw(size, sides, draw, thrown)
    faces += thrown
    if modifiers and isinstance(keep := modifiers[0], KeepRanked):
        thrown.sort()
        return sum(thrown[keep.survivors(size)])
    return sum(thrown)


class _Tray:
    """One pool, thrown and modified die by die. A die is known by its place in the order of throwing."""

    def __init__(self, pool: Pool, draw: Draw, all_faces: list[int]) -> None:
        self.pool = pool
        self.draw = draw
        self.faces: list[int] = []
        _throw(pool.size, pool.sides, draw, self.faces)
        self.values = self.faces.copy()
        self.kept = list(range(pool.size))
        self.exploded: set[int] = set()
        for modifier in pool.modifiers:
            match modifier:
                case KeepRanked():
                    self.keep_ranked(modifier)
                case KeepMatching(keep, selector):
                    self.kept = [die for die in self.kept if selector.matches(self.values[die]) == keep]
                case Reroll():
                    self.kept = sorted(self.rerolled(die, modifier) for die in self.kept)
                case Explode():
                    self.explode(modifier)
                case Clamp():
                    for die in self.kept:
                        self.values[die] = modifier.applied_to(self.values[die])
        all_faces += self.faces

    def throw_another(self) -> int:
        if len(self.faces) >= MAX_THROWS:
            raise refusal(self.pool.column, f"{self.pool.text} was still rolling at the limit of {MAX_THROWS:,} throws")
        _throw(1, self.pool.sides, self.draw, self.faces)
        self.values.append(self.faces[-1])
        return len(self.faces) - 1

    def keep_ranked(self, modifier: KeepRanked) -> None:
        # Of equal dice, the one thrown first stays.
        top_stays = modifier.keep == modifier.highest
        ascending = sorted(reversed(self.kept) if top_stays else self.kept, key=self.values.__getitem__)
        self.kept = sorted(ascending[modifier.survivors(len(ascending))])

    def rerolled(self, die: int, modifier: Reroll) -> int:
        while modifier.selector.matches(self.values[die]):
            die = self.throw_another()
            if modifier.once:
                break
        return die

    def explode(self, modifier: Explode) -> None:
        for die in self.kept:  # grows as it is read, so added dice explode too
            if modifier.selector.matches(self.values[die]):
                self.exploded.add(die)
                self.kept.append(self.throw_another())

    def total(self) -> int:
        return sum(self.values[die] for die in self.kept)

    def dice(self) -> list[Die]:
        kept = set(self.kept)
        return [
            Die(self.pool.sides, face, die in kept, self.values[die], die in self.exploded)
            for die, face in enumerate(self.faces)
        ]
