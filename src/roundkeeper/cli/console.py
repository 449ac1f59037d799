"""Printing for people and for programs. Users' text is never read as markup or as terminal escapes."""

import json
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

    from roundkeeper.engine.listing import Listing
    from roundkeeper.engine.questions import Question
    from roundkeeper.engine.wording import Line

_STYLES = {"heading": "bold cyan", "good": "green", "bad": "red", "warning": "bold yellow", "reminder": "yellow"}
_PREFIXES = {"warning": "! ", "reminder": "Reminder: ", "heading": "— "}


def safe(text: str) -> str:
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


@cache
def console() -> "Console":
    from rich.console import Console

    made = Console(markup=False, emoji=False, highlight=False)
    made.soft_wrap = not made.is_terminal  # people get lines broken between words, and programs get them whole
    return made


def complain(message: str) -> None:
    print(safe(message), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_lines(lines: "Iterable[Line]") -> None:
    for line in lines:
        console().print(_PREFIXES.get(line.tone, "") + safe(line.text), style=_STYLES.get(line.tone))


def print_table(headings: Iterable[str], rows: Iterable[Iterable[object]], title: str | None = None) -> None:
    from rich import box
    from rich.table import Table

    table = Table(*headings, title=title and safe(title), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(safe(str(cell)) for cell in row))
    console().print(table, soft_wrap=False)


def print_questions(questions: "Iterable[Question]", chance_of: Callable[[str], str] = lambda _: "") -> None:
    for question in questions:
        odds = f" {chance} to succeed" if (chance := chance_of(question.id)) else ""
        console().print(safe(f"{question.id}  {_worded(question)}{odds}"), style="bold")


def _worded(question: "Question") -> str:
    if question.options:
        return f"{question.text} [{', '.join(question.options)}]"
    if not question.dice:
        return f"{question.text} [{'a number' if question.usual else 'the total'}]"
    bonus = f"{question.bonus:+d}" if question.bonus else ""
    return f"{question.text}, {question.dice}{bonus} [what the dice show, total N, or roll]"


def print_state(listing: "Listing") -> None:
    if listing.rows:
        print_table(listing.headings, listing.rows, listing.title)
    else:
        console().print("Nobody is at the table. Try: help add")
