"""Printing for people and for programs. Users' text is never read as markup or as terminal escapes."""

import json
import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

    from roundkeeper.engine.questions import Question
    from roundkeeper.engine.wording import Line

_STYLES = {"heading": "bold cyan", "good": "green", "bad": "red", "warning": "bold yellow", "reminder": "yellow"}
_PREFIXES = {"warning": "! ", "reminder": "Reminder: ", "heading": "— "}


def safe(text: str) -> str:
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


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


def print_questions(questions: "Iterable[Question]") -> None:
    for question in questions:
        console().print(safe(f"{question.id}  {_worded(question)}"), style="bold")


def _worded(question: "Question") -> str:
    if question.options:
        return f"{question.text} [{', '.join(question.options)}]"
    if not question.dice:
        return f"{question.text} [the total]"
    bonus = f"{question.bonus:+d}" if question.bonus else ""
    return f"{question.text}, {question.dice}{bonus} [what the dice show, total N, or roll]"


def round_name(state: dict[str, Any]) -> str:
    if not state["turn"]:
        return "No encounter"
    return f"Round {state['round']}" if state["round"] else "Surprise round"


def print_state(state: dict[str, Any]) -> None:
    if not state["creatures"]:
        console().print("Nobody is at the table. Try: help add")
        return
    everyone = dict.fromkeys([*state["order"], *state["creatures"]])
    rows = (_row(who, state["creatures"][who], who == state["turn"]) for who in everyone)
    print_table(("", "Init", "Id", "Name", "HP", "AC", "At", "Conditions"), rows, round_name(state))


def _row(who: str, creature: dict[str, Any], acting: bool) -> list[object]:
    return [
        ">" if acting else "",
        "" if creature["initiative"] is None else creature["initiative"],
        who,
        creature["name"],
        _hit_points(creature),
        "{normal}/{touch}/{flat_footed}".format(**creature["ac"]),
        ",".join(map(str, creature["at"] or ())),
        _conditions(creature),
    ]


def _hit_points(creature: dict[str, Any]) -> str:
    text = f"{creature['hp']}/{creature['max_hp']}"
    if creature["temp_hp"]:
        text += f", +{creature['temp_hp']} temp"
    if creature["nonlethal"]:
        text += f", {creature['nonlethal']} nonlethal"
    return text


def _conditions(creature: dict[str, Any]) -> str:
    """A condition that an effect names is shown once, with the rounds that it has left."""
    effects = creature["effects"]
    named = {each["name"] for each in effects}
    timed = [f"{each['name']} ({each['rounds']})" if each["rounds"] else each["name"] for each in effects]
    return ", ".join([*(name for name in creature["conditions"] if name not in named), *timed])
