"""Reads dice notation.

sum      = product (("+" | "-") product)*
product  = signed (("*" | "/") signed)*
signed   = ("+" | "-") signed | (pool | number | "(" sum ")") label*
pool     = number? "d" (number | "%") modifier*
"""

import re
from functools import lru_cache
from typing import NamedTuple

from roundkeeper.dice.limits import (
    MAX_LENGTH,
    MAX_MODIFIERS,
    MAX_NESTING,
    MAX_NUMBER,
    MAX_SIDES,
    checked_bounds,
    checked_throws,
)
from roundkeeper.dice.tree import (
    Brackets,
    Clamp,
    DiceError,
    Explode,
    Expression,
    KeepMatching,
    KeepRanked,
    Labelled,
    Modifier,
    Negation,
    Node,
    Operation,
    Pool,
    Reroll,
    Selector,
    pools_in,
    refusal,
    spell,
)

_TOKEN = re.compile(r"(?P<number>[0-9]+)|(?P<label>\[[^\[\]]*\])|(?ai:[kd][hl]|r[ro]|min?|max?)|[<>]=|!!|\S")
_SYNONYMS = {
    **dict.fromkeys("‐‑‒–—−", "-"),
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "r": "ro",
    "!": "e",
    "mi": "min",
    "ma": "max",
}
_COMPARISONS = ("<", ">", "<=", ">=", "=")
_MODIFIERS = ("kh", "kl", "dh", "dl", "k", "d", "ro", "rr", "e", "min", "max")


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    """Reads dice, or raises DiceError with the column and the cause.

    >>> dice = parse("2D6 – 1")
    >>> dice.text, dice.pools, dice.constant
    ('2d6-1', ((2, 6),), -1)
    """
    if len(text) > MAX_LENGTH:
        raise refusal(MAX_LENGTH + 1, f"the text is longer than the limit of {MAX_LENGTH} characters")
    root = _Parser(text).whole()
    pools = pools_in(root)
    throws = checked_throws(pools)
    checked_bounds(root)
    return Expression(
        text=spell(root, lambda pool: pool.text, gap=""),
        pools=tuple((pool.size, pool.sides) for pool in pools),
        constant=_flat_amount(root, sign=1),
        expected_throws=throws,
        root=root,
    )


def _flat_amount(node: Node, sign: int) -> int | None:
    if isinstance(node, int):
        return sign * node
    if isinstance(node, Pool):
        return 0 if sign == 1 and not node.modifiers else None
    if not isinstance(node, Operation):
        return _flat_amount(node.inner, -sign if isinstance(node, Negation) else sign)
    if node.symbol not in "+-":
        return None
    left, right = _flat_amount(node.left, sign), _flat_amount(node.right, sign if node.symbol == "+" else -sign)
    return None if left is None or right is None else left + right


class _Token(NamedTuple):
    kind: str  # "number", "label", "end", or the usual spelling of a symbol
    text: str
    column: int


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        symbol = match[0].lower()
        tokens.append(_Token(match.lastgroup or _SYNONYMS.get(symbol, symbol), match[0], match.start() + 1))
    return [*tokens, _Token("end", "", len(text) + 1)]


def _selector(runs: list[range]) -> Selector:
    joined: list[range] = []
    for run in sorted(filter(None, runs), key=lambda run: run.start):
        if joined and run.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, run.stop))
        else:
            joined.append(run)
    return Selector(tuple(joined))


class _Parser:
    def __init__(self, text: str) -> None:
        self.unread = _tokens(text)[::-1]

    @property
    def next(self) -> _Token:
        return self.unread[-1]

    def take(self, *kinds: str) -> _Token | None:
        return self.unread.pop() if self.unread[-1].kind in kinds else None

    def expected(self, wanted: str) -> DiceError:
        if self.next.kind == "[":
            return refusal(self.next.column, "this label has no closing ']'")
        found = "nothing" if self.next.kind == "end" else repr(self.next.text)
        return refusal(self.next.column, f"expected {wanted}, but found {found}")

    def whole(self) -> Node:
        node = self.sum(depth=0)
        if self.next.kind != "end":
            raise self.expected("+, -, *, / or the end")
        return node

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.take("+", "-"):
            node = Operation(sign.kind, node, self.product(depth), sign.column)
        return node

    def product(self, depth: int) -> Node:
        node = self.signed(depth)
        # An x that follows dice has been refused by now; anywhere else it can only multiply.
        while sign := self.take("*", "/", "x"):
            node = Operation("/" if sign.kind == "/" else "*", node, self.signed(depth), sign.column)
        return node

    def signed(self, depth: int) -> Node:
        if depth > MAX_NESTING:
            raise refusal(self.next.column, f"brackets and signs nest deeper than the limit of {MAX_NESTING}")
        if sign := self.take("+", "-"):
            inner = self.signed(depth + 1)
            return Negation(inner) if sign.kind == "-" else inner
        node = self.term(depth)
        while label := self.take("label"):
            node = Labelled(node, _label_text(label))
        return node

    def term(self, depth: int) -> Node:
        column = self.next.column
        if self.take("("):
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise self.expected(f"')' to close the bracket at column {column}")
            return Brackets(inner)
        number = 1 if self.next.kind == "d" else self.number("a number or dice such as 2d6")
        return self.pool(number, column) if self.take("d") else number

    def number(self, wanted: str) -> int:
        token = self.take("number")
        if token is None:
            raise self.expected(wanted)
        if int(token.text) > MAX_NUMBER:
            raise refusal(token.column, f"this number is past the limit of {MAX_NUMBER:,}")
        return int(token.text)

    def pool(self, size: int, column: int) -> Pool:
        sides_column = self.next.column
        percentile = self.take("%")
        sides = 100 if percentile else self.number("the number of sides, or %")
        if sides == 0:
            raise refusal(sides_column, "a die needs at least 1 side")
        if sides > MAX_SIDES:
            raise refusal(sides_column, f"{sides:,} sides is past the limit of {MAX_SIDES:,}")

        text = f"{size}d{'%' if percentile else sides}"
        modifiers: list[Modifier] = []
        while word := self.take(*_MODIFIERS):
            if len(modifiers) == MAX_MODIFIERS:
                raise refusal(word.column, f"these dice have more modifiers than the limit of {MAX_MODIFIERS}")
            if word.kind == "e" and any(isinstance(earlier, Explode) for earlier in modifiers):
                raise refusal(word.column, "these dice explode already; name the faces together, as in 1d6e1e6")
            modifier, spelling = self.modifier(word, sides, text)
            modifiers.append(modifier)
            text += spelling
        self.refuse_ambiguity(text)
        return Pool(size, sides, tuple(modifiers), text, column)

    def modifier(self, word: _Token, sides: int, dice: str) -> tuple[Modifier, str]:
        """The modifier that `word` begins, and its normalised spelling."""
        kind = word.kind
        if kind in ("min", "max"):
            limit = self.number(f"a number after {word.text!r}")
            return Clamp(kind == "min", limit), f"{kind}{limit}"
        if kind in ("ro", "rr", "e"):
            return self.rethrow(word, sides, dice)
        if kind in ("k", "d") and self.next.kind in _COMPARISONS:
            run, spelling = self.faces()
            return KeepMatching(kind == "k", _selector([run])), kind + spelling
        if kind == "d":
            raise refusal(word.column, "write dl to drop the lowest dice, dh to drop the highest, or + to add more")
        kind = "kh" if kind == "k" else kind
        number = self.number("a number") if self.next.kind == "number" else 1
        return KeepRanked(keep=kind[0] == "k", highest=kind[1] == "h", number=number), f"{kind}{number}"

    def rethrow(self, word: _Token, sides: int, dice: str) -> tuple[Modifier, str]:
        """A reroll or an explosion. Repeats act as one, so that rr1rr2 ends on neither face."""
        explodes = word.kind == "e"
        runs: list[range] = []
        text = ""
        while not runs or self.take(word.kind):
            if explodes and self.next.kind not in ("number", *_COMPARISONS):
                run, spelling = range(sides, sides + 1), str(sides)
            else:
                run, spelling = self.faces()
            runs.append(run)
            text += word.kind + spelling.removeprefix("=")
        if text == f"e{sides}":
            text = "!"
        selector = _selector(runs)
        if word.kind != "ro" and selector.faces_matched(sides) == sides:
            fate = "explodes" if explodes else "is rerolled"
            raise refusal(word.column, f"{dice}{text} would never stop rolling, because every face {fate}")
        return Explode(selector) if explodes else Reroll(selector, once=word.kind == "ro"), text

    def faces(self) -> tuple[range, str]:
        comparison = token.kind if (token := self.take(*_COMPARISONS)) else "="
        number = self.number("the faces to match, such as 1, <3 or >=5")
        start = {"<": 0, "<=": 0, ">": number + 1}.get(comparison, number)
        stop = {"<": number, "<=": number + 1, "=": number + 1}.get(comparison, MAX_NUMBER + 1)
        return range(start, stop), f"{comparison}{number}"

    def refuse_ambiguity(self, dice: str) -> None:
        """Refuses what other rollers read in opposite ways after dice."""
        token = self.take("x", "!!", *_COMPARISONS)
        if token is None:
            return
        number = self.next.text if self.next.kind == "number" else "N"
        if token.kind == "x":
            meanings = f"write {dice}*{number} to multiply, or {dice}e{number} to explode on {number}"
        elif token.kind == "!!":
            meanings = f"it may explode twice or compound into one die; write {dice}! to explode"
        else:
            test = token.kind + number
            meanings = (
                f"to count the dice that show {test} as successes, roll {dice}k{test} and count those kept; "
                f"to compare the total with {number}, roll {dice} or ask for its odds"
            )
        raise refusal(token.column, f"{token.text!r} after dice has two meanings: {meanings}")


def _label_text(label: _Token) -> str:
    for offset, character in enumerate(label.text):
        if not (character.isprintable() or character.isspace()):
            raise refusal(label.column + offset, f"a label cannot hold the unprintable character {character!r}")
    return " ".join(label.text[1:-1].split())
