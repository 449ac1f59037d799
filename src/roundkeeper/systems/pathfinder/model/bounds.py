"""The least and the most that a formula can come to, so that one which could fail in play fails as it loads.

>>> bounds_of("max(1, cl / 2)d6", lambda name: (1, 20))
(1, 60)
"""

import ast
import operator
from collections.abc import Callable

from roundkeeper.dice.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES
from roundkeeper.systems.pathfinder.model.formulas import tree_of

Bounds = tuple[int, int]
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}


def bounds_of(formula: str | int, figure: Callable[[str], Bounds]) -> Bounds:
    """For a formula whose form has been checked. Raises ValueError."""

    def fault(what: str) -> ValueError:
        return ValueError(f'"{formula}" could {what}')

    def of(node: ast.expr) -> Bounds:
        match node:
            case ast.Constant(value=int(value)):
                return value, value
            case ast.Name(id=name):
                return figure(name)
            case ast.UnaryOp(operand=operand):
                least, most = of(operand)
                return -most, -least
            case ast.Call(func=ast.Name(id=name), args=arguments):
                choose, (lows, highs) = min if name == "min" else max, zip(*map(of, arguments), strict=True)
                return choose(lows), choose(highs)
            case ast.BinOp(left=count, op=ast.Pow(), right=sides):
                (fewest, most), (smallest, largest) = of(count), of(sides)
                if smallest < 1 or largest > MAX_SIDES:
                    raise fault(
                        f"roll a die of {smallest if smallest < 1 else largest} sides; bound them with max or min"
                    )
                if most > MAX_DICE // 2:  # a critical hit rolls them twice
                    raise fault(f"roll {most:,} dice; bound them, as in min(cl, 10)d6")
                return max(0, fewest), max(0, most) * largest
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                first, second = of(left), of(right)
                if isinstance(op, ast.Div) and second[0] <= 0 <= second[1]:
                    raise fault(f"divide by zero; write max(1, {ast.unparse(right).replace(' ** ', 'd')})")
                corners = [_OPERATORS[type(op)](one, other) for one in first for other in second]
                return min(corners), max(corners)
        raise ValueError(f'a formula cannot hold "{ast.unparse(node)}"')

    found = (formula, formula) if isinstance(formula, int) else of(tree_of(formula))
    if max(map(abs, found)) > MAX_NUMBER:
        raise fault("come to more than can be counted")
    return found


def names_in(formula: str | int) -> set[str]:
    nodes = ast.walk(tree_of(formula)) if isinstance(formula, str) else ()
    return {node.id for node in nodes if isinstance(node, ast.Name)} - {"min", "max"}
