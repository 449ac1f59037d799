"""Formulas in content: whole-number arithmetic over named figures, and dice whose count is a formula.

>>> dice_of("min(cl, 10)d6 + cl/2", {"cl": 5})
'5d6+2'
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from roundkeeper.engine.clock import ROUNDS_IN


class _AnyFigures(dict[str, int]):
    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> int:
        return 4


Figures = Mapping[str, int]
SAMPLE_FIGURES: Figures = {"cl": 9, "level": 3, "ability": 3, "bab": 6, "hd": 6, "hp": 30, "speed": 30, "count": 2}
ANY_FIGURES: Figures = _AnyFigures()  # for a formula's form alone; its names are checked where it is loaded
LONGEST_FORMULA = 250  # which also bounds its nesting

_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}
_FUNCTIONS: dict[str, Callable[..., int]] = {"min": min, "max": max}
_DIE = re.compile(r"(?<=[\d)])d(?=[\d(])|(?<=cl)d(?=\d)")


@lru_cache(maxsize=2048)
def tree_of(formula: str) -> ast.expr:
    if len(formula) > LONGEST_FORMULA:
        raise ValueError(f'a formula has {LONGEST_FORMULA} characters at most, and "{formula[:30]}…" has more')
    try:
        # A die becomes the power operator, which binds as tightly and has no other use here.
        return ast.parse(_DIE.sub("**", formula.strip()), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f'"{formula}" is not a formula') from None


def _work_out(node: Any, figures: Figures) -> int | str:
    """A number, or dice notation where dice remain."""
    match node:
        case ast.Constant(value=int(value)):
            return value
        case ast.Name(id=name) if name in figures:
            return figures[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            value_or_dice = _work_out(operand, figures)
            return -value_or_dice if isinstance(value_or_dice, int) else f"0-({value_or_dice})"
        case ast.Call(func=ast.Name(id=name), args=[_, _, *_] as arguments, keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_number(argument, figures) for argument in arguments))
        case ast.BinOp(left=count, op=ast.Pow(), right=sides):
            number = _number(count, figures)
            return f"{number}d{_number(sides, figures)}" if number > 0 else 0
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _combine(_work_out(left, figures), op, _work_out(right, figures))
    raise ValueError(f'a formula cannot hold "{ast.unparse(node)}"')


def _combine(left: int | str, op: ast.operator, right: int | str) -> int | str:
    if isinstance(op, ast.Div) and right == 0:
        raise ValueError("a formula divides by zero")
    if isinstance(left, int) and isinstance(right, int):
        return _OPERATORS[type(op)](left, right)
    if isinstance(op, ast.Add):
        return f"{left}{right:+d}" if isinstance(right, int) else f"{left}+{right}"
    if isinstance(op, ast.Sub):
        return f"{left}{-right:+d}" if isinstance(right, int) else f"{left}-({right})"
    return f"({left}){'*' if isinstance(op, ast.Mult) else '/'}({right})"


def _number(node: Any, figures: Figures) -> int:
    value = _work_out(node, figures)
    if isinstance(value, str):
        raise ValueError(f"dice ({value}) cannot stand where a number is needed")
    return value


def number_of(formula: str | int, figures: Figures) -> int:
    return formula if isinstance(formula, int) else _number(tree_of(formula), figures)


def dice_of(formula: str | int, figures: Figures) -> str:
    return str(formula if isinstance(formula, int) else _work_out(tree_of(formula), figures))


def split_span(span: str) -> tuple[str, int]:
    """`10*cl minutes` as its formula and the rounds in its unit."""
    formula, _, unit = span.strip().rpartition(" ")
    if not formula or unit.lower().removesuffix("s") not in ROUNDS_IN:
        raise ValueError(f'"{span}" is not a span such as "3 rounds" or "cl minutes"')
    return formula, ROUNDS_IN[unit.lower().removesuffix("s")]


def word_rounds(rounds: int) -> str:
    """In the largest unit that fills twice over or exactly; a rest is rounded down."""
    for unit in ("day", "hour", "minute"):
        count, rest = divmod(rounds, ROUNDS_IN[unit])
        if count >= 3 or (count and not rest):
            return f"{count} {unit}{'s' * (count != 1)}"
    return f"{rounds} round{'s' * (rounds != 1)}"
